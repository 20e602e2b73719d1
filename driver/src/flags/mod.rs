//! Reads a command line in clang's spelling, where a long flag may have a single dash.
//!
//! clap does the parsing. It is handed each long flag as `--name=value`, whichever way it was written.

mod cc1;
mod driver;
mod images;
mod shared;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub use cc1::Cc1Flags;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};
pub use driver::{DriverFlags, LinkFlags};
pub use images::ImageFlags;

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
    /// `-S` or `-c`: without `-o`, each result goes to a file named after its input.
    pub names_files: bool,
    pub settings: Settings,
}

/// The matches tell in which order the flags came.
pub fn parse<Flags: Args>(arguments: &[OsString], help: &str) -> Result<(Flags, ArgMatches), Failure> {
    let command = Flags::augment_args(Command::new("chevronc"))
        .no_binary_name(true)
        .args_override_self(true)
        .override_help(help.to_owned())
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .arg(Arg::new("version").long("version").action(ArgAction::Version));
    let respelled = respell(&command, arguments)?;
    let parsed = command.try_get_matches_from(respelled);
    let parsed = parsed.and_then(|matches| Ok((Flags::from_arg_matches(&matches)?, matches)));
    parsed.map_err(|error| explain(&error, arguments))
}

fn respell(command: &Command, arguments: &[OsString]) -> Result<Vec<OsString>, Failure> {
    let mut respelled = Vec::new();
    let mut rest = arguments.iter();
    while let Some(argument) = rest.next() {
        let bytes = argument.as_bytes();
        if bytes == b"--" {
            respelled.extend([argument].into_iter().chain(rest.by_ref()).cloned());
        } else if bytes.len() < 2 || bytes[0] != b'-' {
            respelled.push(argument.clone());
        } else {
            let (mut spelling, needs_value) =
                recognize(command, argument).ok_or_else(|| unknown(command, argument))?;
            if needs_value {
                let missing = || Failure::usage(format!("'{}' needs a value", argument.display()));
                spelling.extend([OsStr::new("="), rest.next().ok_or_else(missing)?]);
            }
            respelled.push(spelling);
        }
    }
    Ok(respelled)
}

/// clap's spelling of a flag, and whether the next argument is its value.
fn recognize(command: &Command, argument: &OsStr) -> Option<(OsString, bool)> {
    let text = argument.to_string_lossy();
    let name = bare_name(&text);
    let needs_value = |flag: &Arg| {
        flag.get_action().takes_values() && flag.get_num_args().is_none_or(|count| count.min_values() > 0)
    };
    let long = command.get_arguments().find(|flag| long_names(flag).any(|long| long == name));
    if long.is_some() || name == "help" {
        let dash = if text.starts_with("--") { "" } else { "-" };
        let spelling = [OsStr::new(dash), argument].into_iter().collect();
        return Some((spelling, long.is_some_and(needs_value) && !text.contains('=')));
    }
    let mut letters = text.chars().skip(1);
    let (letter, is_alone) = (letters.next(), letters.next().is_none());
    match command.get_arguments().find(|flag| flag.get_short() == letter) {
        // The value of `-O` or `-g` is optional, so it is never the next argument.
        Some(flag) if is_alone && flag.get_action().takes_values() && !needs_value(flag) => {
            Some((format!("{text}=").into(), false))
        }
        Some(flag) if is_alone => Some((argument.into(), needs_value(flag))),
        Some(flag) if flag.get_action().takes_values() && !is_near_long_flag(command, name) => {
            Some((argument.into(), false))
        }
        _ => (text == "-h").then(|| (argument.into(), false)),
    }
}

/// `-offload-arc=sm_90` is a slip, not `-o` with the file name `ffload-arc=sm_90`.
fn is_near_long_flag(command: &Command, name: &str) -> bool {
    let mut names = command.get_arguments().flat_map(long_names);
    name.contains('-') && names.any(|long| strsim::damerau_levenshtein(long, name) <= 2)
}

fn bare_name(flag: &str) -> &str {
    let name = flag.strip_prefix("--").or(flag.strip_prefix('-')).unwrap_or(flag);
    name.split('=').next().unwrap_or(name)
}

fn long_names(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default())
}

fn unknown(command: &Command, argument: &OsStr) -> Failure {
    let text = argument.to_string_lossy();
    let name = bare_name(&text);
    let distances = command
        .get_arguments()
        .flat_map(long_names)
        .map(|long| (strsim::damerau_levenshtein(long, name), long));
    let help = match distances.min().filter(|&(distance, _)| distance <= name.len() / 3) {
        Some((_, nearest)) => format!("did you mean '{}'?", text.replacen(name, nearest, 1)),
        None => "'chevronc --help' lists the flags".into(),
    };
    Failure::usage(format!("unknown flag '{text}'")).with_help(help)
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
            message = message.replace(&format!("'--{}", bare_name(flag)), &format!("'-{}", bare_name(flag)));
        }
    }
    Failure::usage(message)
}
