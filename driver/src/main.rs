//! The `chevronc` command: chooses a subcommand, and turns its outcome into an exit status.

mod backend;
mod bug;
mod compile;
mod console;
mod dependencies;
mod expected;
mod explain;
mod failure;
mod flags;
mod frontend;
mod generate;
mod header_cache;
mod image;
mod input;
mod inspect;
mod link;
mod listing;
mod memory;
mod names;
mod opt;
mod output;
mod parallel;
mod phases;
mod program;
mod report;
mod rtc;
mod run;
mod scratch;
mod settings;
mod stack;
mod stand_in;
mod target;
mod test;
mod times;

use std::env;
use std::ffi::OsString;

use crate::failure::Failure;

fn main() {
    bug::explain_panics();
    bug::explain_llvm_errors();
    memory::keep_freed_pages();
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    stack::on_large_stack(|| memory::exit(dispatch(&arguments).map_or_else(Failure::announce, |()| 0)))
}

fn dispatch(arguments: &[OsString]) -> Result<(), Failure> {
    let Some((first, rest)) = arguments.split_first() else {
        return Err(Failure::usage("no input files").with_help("'chevronc --help' shows how to call it"));
    };
    match first.to_str() {
        Some("-cc1") => compile::cc1(rest),
        Some(chevronc_abi::rtc::COMMAND) => rtc::main(),
        Some("explain") => explain::main(rest),
        Some("generate") => generate::main(rest),
        Some("inspect") => inspect::main(rest),
        Some("opt") => opt::main(rest),
        Some("test") => test::main(rest),
        Some("run") => run::main(rest),
        _ => compile::main(arguments),
    }
}
