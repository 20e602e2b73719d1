//! Links the `chevronc` binary so that it starts quickly, and builds the runtime object that it carries.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The names under which the runtime's entry points stay visible.
const RUNTIME_PREFIXES: &[&str] =
    &["cuda", "hip", "__cuda", "__hip", "__chevronc_", "mgpu", "cu[A-Z]", "nvrtc", "chevronc"];
/// Programs that load a vendor's library themselves define pointers with these names, which must not clash.
const WEAK_PREFIXES: &[&str] = &["cu[A-Z]", "nvrtc", "hiprtc"];

fn main() {
    let folder = path_from("CARGO_MANIFEST_DIR");
    for input in ["build.rs", "llvm_constructors.ld", "runtime_object.ld", "../runtime"] {
        println!("cargo::rerun-if-changed={input}");
    }
    link_for_fast_start(&folder);
    if let Err(problem) = build_runtime_object(&folder, &path_from("OUT_DIR")) {
        println!("cargo::error=cannot build the runtime: {problem}");
    }
}

fn link_for_fast_start(folder: &Path) {
    // A position-independent binary would apply some 88,000 relocations, nearly all LLVM's, at each start.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    println!("cargo::rustc-link-arg-bins=-T{}", folder.join("llvm_constructors.ld").display());
}

/// The runtime's archive, with Rust's standard library, is 20 MB and slow to link. What its entry points
/// reach is one object of about 1 MB, whose other symbols cannot clash with a program's.
fn build_runtime_object(folder: &Path, out: &Path) -> Result<(), String> {
    let (target, object) = (env::var("TARGET").expect("cargo names the target"), out.join("runtime.o"));
    run(Command::new(path_from("CARGO"))
        .args(["rustc", "--quiet", "--locked", "--package=chevronc-runtime", "--profile=embedded"])
        .args(["--crate-type=staticlib", "--target", &target, "--target-dir"])
        .arg(out)
        // Clippy and coverage tools are meant for the outer build.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_ENCODED_RUSTFLAGS"))?;
    run(Command::new("ld")
        .args(["-r", "-S", "--gc-sections", "--force-group-allocation"])
        .args(["-u", "CHEVRONC_SYMBOLS", "-u", "CHEVRONC_MATH_SYMBOLS", "-T"])
        .arg(folder.join("runtime_object.ld"))
        .arg(out.join(target).join("embedded/libchevronc_runtime.a"))
        .arg("-o")
        .arg(&object))?;
    run(Command::new("objcopy")
        .args(["--wildcard", "--strip-unneeded"])
        .args(RUNTIME_PREFIXES.iter().map(|prefix| format!("--keep-global-symbol={prefix}*")))
        .args(WEAK_PREFIXES.iter().map(|prefix| format!("--weaken-symbol={prefix}*")))
        .arg(&object))?;
    println!("cargo::rustc-env=RUNTIME_OBJECT={}", object.display());
    println!("cargo::rustc-env=RUNTIME_PREFIXES={}", RUNTIME_PREFIXES.join(" "));
    Ok(())
}

fn path_from(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("cargo sets {variable}")).into()
}

fn run(command: &mut Command) -> Result<(), String> {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{program} failed ({status})")),
        Err(error) => Err(format!("cannot run {program}: {error}")),
    }
}
