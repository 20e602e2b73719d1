//! Runs a program that has objects, archives or libraries among its parts, which only a linker can join.

use std::ffi::OsString;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::Command;

use chevronc_runtime::Settings;

use crate::failure::{Failure, reason};
use crate::flags::{Invocation, Linking, Part};
use crate::input::Kind;
use crate::link;
use crate::scratch::Scratch;

/// Returns only if the program cannot be started.
pub fn run(
    invocation: &Invocation,
    linking: &Linking,
    device: &Settings,
    command_line: &[OsString],
) -> Result<(), Failure> {
    let cannot_start = |error| Failure::error(format!("cannot start the program: {}", reason(&error)));
    let objects = link::compile(invocation, linking, None)?;
    let scratch = Scratch::new()?;
    let executable = scratch.join("program");
    link::link(invocation, &with_search_path(invocation, linking), objects, &executable)?;

    // An open file can be executed after its name has gone, so nothing is left to clean up.
    let executable = File::open(executable).map_err(cannot_start)?;
    drop(scratch);
    let mut program = Command::new(format!("/proc/self/fd/{}", executable.as_raw_fd()));
    Err(cannot_start(
        program.arg0(&command_line[0]).args(&command_line[1..]).envs(device.to_environment()).exec(),
    ))
}

/// Lets the program find its shared libraries where the linker found them.
fn with_search_path(invocation: &Invocation, linking: &Linking) -> Linking {
    let named = invocation.inputs.iter().filter(|input| input.kind == Kind::LinkerInput);
    let named = named.filter_map(|input| path::absolute(&input.path).ok()?.parent().map(Path::to_owned));
    let searched = linking.library_folders.iter().filter_map(|folder| path::absolute(folder).ok());
    let mut linking = linking.clone();
    for folder in named.chain(searched) {
        linking.parts.extend(["-rpath".into(), folder.into()].map(Part::LinkerOption));
    }
    linking
}
