//! Finds chevronc and has it answer one request.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, hint};

use chevronc_abi::rtc::{COMMAND, COMPILER_FIELD_MARK, COMPILER_FIELD_SIZE, Reply, Request};

const VARIABLE: &str = "CHEVRONC_COMPILER";
const NAME: &str = "chevronc";

/// Set when this process is the compiler, as under `chevronc run`.
static OWN_FILE: OnceLock<PathBuf> = OnceLock::new();

/// A link writes the compiler's path after the mark.
static COMPILER_FIELD: [u8; COMPILER_FIELD_SIZE] = {
    let mut field = [0; COMPILER_FIELD_SIZE];
    field.split_at_mut(COMPILER_FIELD_MARK.len()).0.copy_from_slice(COMPILER_FIELD_MARK);
    field
};

/// Tells the runtime that it is part of the compiler, which then also serves NVRTC and hipRTC.
pub fn use_own_compiler() {
    // This name holds even if the file has been replaced since.
    OWN_FILE.get_or_init(|| "/proc/self/exe".into());
}

/// Returns the reply and the log, or why there is no reply.
pub fn ask(request: &Request) -> Result<(Reply, Vec<u8>), String> {
    let compiler = find()?;
    let name = compiler.display();
    let (reply, log) = run(&compiler, &request.encode())
        .map_err(|error| format!("cannot start '{name}' to compile at run time: {error}"))?;
    match Reply::decode(&reply) {
        Some(reply) => Ok((reply, log)),
        None => {
            let log = String::from_utf8_lossy(&log);
            Err(format!("'{name}' gave no answer to a request to compile at run time\n{log}")
                .trim_end()
                .to_owned())
        }
    }
}

fn find() -> Result<PathBuf, String> {
    if let Some(named) = env::var_os(VARIABLE).filter(|named| !named.is_empty()) {
        return Ok(named.into());
    }
    if let Some(own) = OWN_FILE.get() {
        return Ok(own.clone());
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).map(|folder| folder.join(NAME));
    let mut candidates = linked_by().map(Path::to_owned).into_iter().chain(on_path);
    candidates.find(|file| file.is_file()).ok_or_else(|| {
        let earlier = linked_by().map(|file| format!(" no longer at '{}' and", file.display()));
        format!(
            "this program compiles kernels at run time with {NAME}, which is{} not on PATH; \
             install it, or name its file in {VARIABLE}",
            earlier.unwrap_or_default()
        )
    })
}

fn linked_by() -> Option<&'static Path> {
    // The field is written after the optimiser has seen it.
    let field = hint::black_box(&COMPILER_FIELD);
    let path = CStr::from_bytes_until_nul(&field[COMPILER_FIELD_MARK.len()..]).ok()?;
    (!path.is_empty()).then(|| Path::new(OsStr::from_bytes(path.to_bytes())))
}

/// Returns the standard output and error. Files in memory need neither a thread to drain them nor a folder, and
/// unlike pipes they cannot raise a signal in the program.
fn run(compiler: &Path, request: &[u8]) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let (mut input, output, error) = (file_in_memory()?, file_in_memory()?, file_in_memory()?);
    input.write_all(request)?;
    input.rewind()?;
    let mut command = Command::new(compiler);
    command.arg0(NAME).arg(COMMAND).stdin(input).stdout(output.try_clone()?).stderr(error.try_clone()?);
    // A program that ignores SIGCHLD, or reaps every child itself, makes this fail, but only once the child has ended.
    let _ = command.spawn()?.wait();
    Ok((contents(output)?, contents(error)?))
}

fn file_in_memory() -> io::Result<File> {
    // SAFETY: the name is a C string.
    match unsafe { libc::memfd_create(c"chevronc".as_ptr(), libc::MFD_CLOEXEC) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: the descriptor is new, so nothing else owns it.
        descriptor => Ok(unsafe { File::from_raw_fd(descriptor) }),
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
