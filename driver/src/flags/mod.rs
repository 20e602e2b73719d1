//! Reads a command line in clang's spelling, or in that of nvcc, hipcc or gcc.
//!
//! clap does the parsing, after [`spelling`] has written each flag in the one way that clap knows. The comment on a
//! flag is its entry in the manual page and in the shells' completions.

mod cc1;
mod code;
mod dependencies;
mod devices;
mod driver;
mod foreign;
mod images;
mod linking;
mod messages;
mod persona;
mod processor;
mod response;
mod rules;
mod shared;
mod source;
mod spelling;
mod toolchain;
mod verify;

use std::ffi::OsString;
use std::path::PathBuf;

pub use cc1::Cc1Flags;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};
pub use dependencies::DependencyFlags;
pub use driver::DriverFlags;
pub use images::ImageFlags;
pub use linking::{Linking, Part, Product};
use persona::Persona;
pub use persona::version_macros;
pub use spelling::{bare_name, has_one_dash};

use crate::failure::Failure;
use crate::input::Input;
use crate::output;
use crate::settings::Settings;

pub const HELP: &str = include_str!("help.txt");

/// A command line that has been understood.
#[derive(Debug)]
pub struct Invocation {
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    /// Without `-o`, each result goes to a file that has its input's name and this extension. With none, it goes to
    /// standard output.
    pub extension: Option<&'static str>,
    pub dependencies: DependencyFlags,
    pub settings: Settings,
}

/// The matches tell in which order the flags came.
pub fn parse<Flags: Args>(arguments: &[OsString], help: &str) -> Result<(Flags, ArgMatches), Failure> {
    let persona = Persona::current();
    let command = command::<Flags>("chevronc")
        .no_binary_name(true)
        .args_override_self(true)
        .override_help(help.to_owned())
        .version(persona.version());
    let arguments = response::expand(persona.complete(arguments)?)?;
    let respelled = spelling::respell(&command, arguments.clone())?;
    let parsed = command.try_get_matches_from(respelled);
    let parsed = parsed.and_then(|matches| Ok((Flags::from_arg_matches(&matches)?, matches)));
    parsed.map_err(|error| explain(&error, &arguments))
}

pub fn command<Flags: Args>(name: &'static str) -> Command {
    let version = Arg::new("version").long("version").action(ArgAction::Version).help("Print the version");
    let command = Command::new(name).version(env!("CARGO_PKG_VERSION")).disable_version_flag(true);
    Flags::augment_args(command.arg(version))
}

/// Pairs the values of the flag `id` with their positions on the command line.
fn positioned<'a, T>(
    matches: &'a ArgMatches,
    id: &str,
    values: &'a [T],
) -> impl Iterator<Item = (usize, &'a T)> {
    matches.indices_of(id).into_iter().flatten().zip(values)
}

/// Words clap's error as chevronc's others are, with each flag as the user wrote it.
fn explain(error: &clap::Error, arguments: &[OsString]) -> Failure {
    let text = error.render().to_string();
    if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) {
        return output::to_standard_output(text.as_bytes()).err().unwrap_or(Failure::Done);
    }
    let paragraph = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let mut message = paragraph.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    for flag in arguments.iter().filter_map(|argument| argument.to_str()) {
        if flag.starts_with('-') && !flag.starts_with("--") {
            let name = spelling::bare_name(flag);
            message = message.replace(&format!("'--{name}"), &format!("'-{name}"));
        }
    }
    Failure::usage(message)
}
