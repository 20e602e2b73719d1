//! Finds LLVM and links the parts that chevronc uses, statically, and packages device libraries.
//!
//! A static binary starts about twenty times sooner than one that loads `libLLVM.so`, and start-up is most
//! of a small compile.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const MAJOR_VERSION: &str = "22";
const PREFIX_VARIABLE: &str = "LLVM_SYS_221_PREFIX";
/// The vendors' bitcode files to package inside chevronc, as a list like `PATH`.
const LIBRARIES_VARIABLE: &str = "CHEVRONC_DEVICE_LIBRARIES";
const COMPONENTS: &[&str] =
    &["x86", "nvptx", "amdgpu", "spirv", "passes", "mcjit", "linker", "irreader", "bitwriter"];
/// What LLVM's archives need. They come last, because a linker reads archives in order.
const SYSTEM_LIBRARIES: &[&str] = &["z", "zstd", "stdc++"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed={PREFIX_VARIABLE}");
    if let Err(problem) = package_libraries() {
        println!("cargo::error={problem}");
    }
    if let Err(problem) = link_llvm() {
        println!(
            "cargo::error={problem}. On Debian or Ubuntu, run `sudo apt-get install \
             llvm-{MAJOR_VERSION}-dev libzstd-dev zlib1g-dev g++`; elsewhere, set {PREFIX_VARIABLE} to the \
             folder that holds bin/llvm-config"
        );
    }
}

/// Lists the files for `src/libraries/mod.rs` to include.
fn package_libraries() -> Result<(), String> {
    println!("cargo::rerun-if-env-changed={LIBRARIES_VARIABLE}");
    let files = env::var_os(LIBRARIES_VARIABLE).unwrap_or_default();
    let mut entries = String::new();
    for file in env::split_paths(&files).filter(|file| !file.as_os_str().is_empty()) {
        let name = file.file_name().filter(|_| file.is_absolute() && file.is_file());
        let name =
            name.ok_or(format!("{LIBRARIES_VARIABLE}: {file:?} is not the absolute path of a file"))?;
        println!("cargo::rerun-if-changed={}", file.display());
        entries += &format!("({name:?}, include_bytes!({file:?})),");
    }
    let list = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("packaged_libraries.rs");
    fs::write(list, format!("&[{entries}]")).map_err(|error| error.to_string())
}

fn link_llvm() -> Result<(), String> {
    let llvm_config = find_llvm_config().ok_or(format!("LLVM {MAJOR_VERSION} was not found"))?;
    let folder = output(Command::new(&llvm_config).arg("--libdir"));
    let archives = output(Command::new(&llvm_config).args(["--link-static", "--libs"]).args(COMPONENTS));
    let (Some(folder), Some(archives)) = (folder, archives) else {
        return Err(format!("{} has no static libraries for {COMPONENTS:?}", llvm_config.display()));
    };

    println!("cargo::rustc-link-search=native={folder}");
    let llvm_libraries = archives.split_whitespace().filter_map(|flag| flag.strip_prefix("-l"));
    for library in llvm_libraries.chain(SYSTEM_LIBRARIES.iter().copied()) {
        // Without `-bundle`, rustc would copy hundreds of megabytes into this crate's own archive.
        println!("cargo::rustc-link-lib=static:-bundle={library}");
    }
    Ok(())
}

fn find_llvm_config() -> Option<PathBuf> {
    let candidates = match env::var_os(PREFIX_VARIABLE) {
        Some(prefix) => vec![PathBuf::from(prefix).join("bin/llvm-config")],
        None => vec![format!("llvm-config-{MAJOR_VERSION}").into(), "llvm-config".into()],
    };
    candidates.into_iter().find(|candidate| {
        let version = output(Command::new(candidate).arg("--version"));
        version.is_some_and(|version| version.split('.').next() == Some(MAJOR_VERSION))
    })
}

/// What a command prints, if it exists and succeeds.
fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
