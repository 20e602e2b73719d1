//! Makes an executable or a shared library: compiles the sources to objects, and has the system's `cc` link.

mod runtime;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use chevronc_cir::Side;
use chevronc_llvm::Format;
use tempfile::TempDir;

use crate::failure::{Failure, reason};
use crate::flags::{Invocation, LinkFlags};
use crate::image::toolkit;
use crate::input::Kind;
use crate::output::{self, Destination};
use crate::program;
use crate::target::Runtime;

const LINKER: &str = "cc";
/// What compiled code and the runtime may call. A program records only those that it uses.
const SYSTEM_LIBRARIES: &[&str] = &["-Wl,--as-needed", "-l:libstdc++.so.6", "-lm", "-pthread", "-ldl"];

pub fn main(invocation: &Invocation, flags: &LinkFlags) -> Result<(), Failure> {
    let output = invocation.output.as_deref().unwrap_or(Path::new("a.out"));
    if Destination::named(output) == Destination::StandardOutput {
        return Err(Failure::usage("a program cannot be written to standard output"));
    }
    invocation.inputs.iter().try_for_each(|input| output::refuse_to_overwrite(output, input))?;
    link(invocation, flags, output)
}

pub fn link(invocation: &Invocation, flags: &LinkFlags, output: &Path) -> Result<(), Failure> {
    let (optimization, times) = (invocation.settings.optimization, &invocation.settings.times);
    let objects = program::compile_sources(invocation, |job, module| {
        flags.backend.compile(
            optimization,
            || times.measure(Side::Host, "Cranelift", || chevronc_cranelift::compile(&module)),
            || job.emit(&module, Format::Object),
        )
    })?;

    let scratch = scratch_folder()?;
    let mut linker = Command::new(LINKER);
    linker.args(flags.is_shared.then_some("-shared")).arg("-o").arg(output);
    linker.args(flags.linker_options.iter().flat_map(|option| [OsStr::new("-Xlinker"), option]));
    let inputs = write_inputs(invocation, objects, scratch.path())?;
    match invocation.settings.runtime() {
        Runtime::Vendor(dialect) => {
            let library =
                toolkit::vendor_runtime(dialect, &invocation.settings.images, &flags.library_folders)?;
            linker.args(inputs).args(library)
        }
        Runtime::Own if flags.is_shared => {
            linker.args(inputs).args(runtime::for_shared_library(output, scratch.path())?)
        }
        // The runtime's variables come first, so that a program's huge array cannot push them out of reach.
        Runtime::Own => linker.args(runtime::for_executable(scratch.path())?).args(inputs),
    };
    linker.args(flags.library_folders.iter().map(|folder| joined("-L", folder)));
    let libraries = flags.libraries.iter().filter(|library| !program::is_vendor_runtime(library));
    linker.args(libraries.map(|library| format!("-l{library}")));
    times.measure(Side::Host, "link", || run_linker(linker.args(SYSTEM_LIBRARIES)))
}

/// Returns the files to link, in the order of the command line. Each object is named after its source, since
/// the linker's messages show that name.
fn write_inputs(
    invocation: &Invocation,
    objects: Vec<Vec<u8>>,
    scratch: &Path,
) -> Result<Vec<PathBuf>, Failure> {
    let mut objects = objects.into_iter();
    let mut files = Vec::new();
    for (index, input) in invocation.inputs.iter().enumerate() {
        if input.kind == Kind::LinkerInput {
            files.push(as_argument(&input.path));
            continue;
        }
        let mut name = joined(&format!("{index}-"), Path::new(input.path.file_name().unwrap_or_default()));
        name.push(".o");
        let file = scratch.join(name);
        Destination::File(file.clone()).write(&objects.next().expect("each source gave an object"))?;
        files.push(file);
    }
    Ok(files)
}

/// `cc` would take `@name` for a file of flags, and `-name` for a flag.
fn as_argument(file: &Path) -> PathBuf {
    match file.as_os_str().as_encoded_bytes().first() {
        Some(b'@' | b'-') => Path::new(".").join(file),
        _ => file.into(),
    }
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}

pub fn scratch_folder() -> Result<TempDir, Failure> {
    TempDir::with_prefix("chevronc-")
        .map_err(|error| Failure::error(format!("cannot make a temporary folder: {}", reason(&error))))
}

/// The linker shows its own messages.
fn run_linker(linker: &mut Command) -> Result<(), Failure> {
    match linker.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(Failure::error("linking failed")),
        Err(error) => Err(Failure::error(format!("cannot run the linker '{LINKER}': {}", reason(&error)))
            .with_help("install gcc or clang; 'chevronc run' needs no linker for sources")),
    }
}
