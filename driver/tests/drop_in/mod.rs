//! chevronc in the place of nvcc and hipcc, in builds that were written for them.

mod build_tools;
mod dependencies;
mod flags;
mod generated;
mod header_cache;
mod outputs;
mod relocatable;
mod saved_files;
mod sdk;
mod toolchain;
mod warnings;

use std::os::unix::fs::symlink;
use std::process::Command;
use std::{env, fs};

use crate::support::{Finished, Workspace};

/// Whatever this machine has installed, these flags find no SDK.
const NO_SDK: &str = "--cuda-path=nowhere --rocm-path=nowhere";

const HELLO: &str = r#"
    __global__ void greet() { printf("hello\n"); }
    int main() { greet<<<1, 1>>>(); cudaDeviceSynchronize(); }"#;

/// A workspace whose `bin` folder has chevronc under each of its names.
fn with_names(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(files);
    fs::create_dir(workspace.path("bin")).unwrap();
    for name in ["chevronc", "nvcc", "hipcc"] {
        symlink(env!("CARGO_BIN_EXE_chevronc"), workspace.path("bin").join(name)).unwrap();
    }
    workspace
}

/// A shell command that finds those names first.
fn shell_command(workspace: &Workspace, line: &str) -> Command {
    let path = format!("{}:{}", workspace.path("bin").display(), env::var("PATH").unwrap());
    let mut command = workspace.command("bash", "-c");
    command.arg(line).env("PATH", path);
    command
}

fn shell(workspace: &Workspace, line: &str) -> Finished {
    Finished::run(&mut shell_command(workspace, line))
}
