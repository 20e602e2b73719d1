//! Rewrites each flag as `--name=value` or `-n=value`, whichever way it was written, and refuses unknown ones.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use clap::{Arg, Command};

use super::foreign;
use crate::failure::Failure;

/// Long flags whose value may follow with nothing in between, as in `-isystem/opt/include`.
const JOINED_FLAGS: &[&str] = &["isystem", "MF", "MT", "MQ"];
/// The long flags that clang and nvcc write with one dash, besides those that start with `f`, `m` or a capital.
const SINGLE_DASH_FLAGS: &[&str] = &[
    "arch",
    "ccbin",
    "clangir-disable-passes",
    "code",
    "cubin",
    "cuid",
    "dlink",
    "dM",
    "emit-cir",
    "emit-llvm",
    "gencode",
    "include",
    "isystem",
    "lib",
    "lineinfo",
    "ptx",
    "shared",
    "std",
];

/// What a foreign flag stands for is read again, so `--options-file` could go round for ever.
const TRANSLATION_LIMIT: usize = 50_000;

pub fn respell(command: &Command, arguments: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    let is_driver = command.get_arguments().any(|flag| flag.get_long() == Some("offload-arch"));
    let mut respeller =
        Respeller { command, is_driver, translations: 0, rest: arguments.into(), respelled: Vec::new() };
    while let Some(argument) = respeller.rest.pop_front() {
        match argument.as_bytes() {
            b"--" => respeller.respelled.extend([argument].into_iter().chain(respeller.rest.drain(..))),
            b"-h" | b"-help" | b"--help" => respeller.respelled.push("--help".into()),
            [b'-', _, ..] => respeller.flag(&argument)?,
            _ => respeller.respelled.push(argument),
        }
    }
    Ok(respeller.respelled)
}

struct Respeller<'a> {
    command: &'a Command,
    /// Only the commands that take the place of another compiler's driver know its flags.
    is_driver: bool,
    translations: usize,
    rest: VecDeque<OsString>,
    respelled: Vec<OsString>,
}

impl<'a> Respeller<'a> {
    fn flag(&mut self, argument: &OsStr) -> Result<(), Failure> {
        let text = argument.to_string_lossy();
        let name = bare_name(&text);
        let attached = argument.as_bytes().splitn(2, |&byte| byte == b'=').nth(1).map(OsStr::from_bytes);
        if let Some(flag) = self.long_flag(name) {
            return self.own_flag(flag, argument, attached);
        }
        if self.is_driver
            && let Some(ours) = foreign::translate(argument, name, attached, &mut self.rest)?
        {
            self.translations += 1;
            if self.translations > TRANSLATION_LIMIT {
                return Err(Failure::usage(format!("'{text}' never ends"))
                    .with_help("an options file may not name itself"));
            }
            ours.into_iter().rev().for_each(|argument| self.rest.push_front(argument));
            return Ok(());
        }
        let (flag, attached) = self.joined_flag(argument, name).ok_or_else(|| self.unknown(&text))?;
        self.own_flag(flag, argument, attached)
    }

    fn own_flag(&mut self, flag: &Arg, argument: &OsStr, attached: Option<&OsStr>) -> Result<(), Failure> {
        let spelling = match (flag.get_long(), flag.get_short()) {
            (Some(long), _) => format!("--{long}"),
            (None, short) => format!("-{}", short.expect("a flag has a name")),
        };
        // The value of `-O` or `-g` is optional, so it is never the next argument.
        let is_optional = flag.get_num_args().is_some_and(|count| count.min_values() == 0);
        let value = match attached {
            None if !flag.get_action().takes_values() || is_optional && flag.get_short().is_none() => {
                self.respelled.push(spelling.into());
                return Ok(());
            }
            None if is_optional => OsString::new(),
            _ => value_of(argument, attached, &mut self.rest)?,
        };
        let values =
            if foreign::takes_list(&spelling, &value) { foreign::split_list(&value) } else { vec![value] };
        let with_value = |value: OsString| [spelling.as_ref(), OsStr::new("="), &value].into_iter().collect();
        self.respelled.extend(values.into_iter().map(with_value));
        Ok(())
    }

    fn long_flag(&self, name: &str) -> Option<&'a Arg> {
        self.command.get_arguments().find(|flag| long_names(flag).any(|long| long == name))
    }

    /// A flag such as `-c` or `-Ifolder`, and what follows its name.
    fn joined_flag<'b>(&self, argument: &'b OsStr, name: &str) -> Option<(&'a Arg, Option<&'b OsStr>)> {
        let bytes = &argument.as_bytes()[1..];
        let (flag, rest) = match JOINED_FLAGS.iter().find(|joined| bytes.starts_with(joined.as_bytes())) {
            Some(joined) => (self.long_flag(joined)?, &bytes[joined.len()..]),
            None => {
                let letter = Some(char::from(bytes[0]));
                (self.command.get_arguments().find(|flag| flag.get_short() == letter)?, &bytes[1..])
            }
        };
        if rest.is_empty() {
            return Some((flag, None));
        }
        let value = OsStr::from_bytes(rest.strip_prefix(b"=").unwrap_or(rest));
        (flag.get_action().takes_values() && !self.is_slip(name)).then_some((flag, Some(value)))
    }

    /// `-offload-arc=sm_90` is a slip, not `-o` with the file name `ffload-arc=sm_90`. So is `-gencod`.
    fn is_slip(&self, name: &str) -> bool {
        let is_near = |(distance, nearest): (usize, &str)| {
            distance <= 2 && nearest.bytes().next() == name.bytes().next()
        };
        (name.contains('-') || name.starts_with('g') && name.len() > 4)
            && self.nearest(name).is_some_and(is_near)
    }

    fn nearest(&self, name: &str) -> Option<(usize, &'a str)> {
        let own = self.command.get_arguments().flat_map(long_names);
        let foreign = foreign::names().filter(|_| self.is_driver).map(|name| -> &'a str { name });
        let distances = own.chain(foreign).map(|known| (strsim::damerau_levenshtein(known, name), known));
        // Of two that are as near, the one that the name is the start of.
        let nearest = distances.min_by_key(|&(distance, known)| (distance, !known.starts_with(name), known));
        nearest.filter(|&(distance, _)| distance <= name.len() / 3)
    }

    fn unknown(&self, flag: &str) -> Failure {
        let name = bare_name(flag);
        let help = match self.nearest(name) {
            Some((_, nearest)) => format!("did you mean '{}'?", flag.replacen(name, nearest, 1)),
            None => "'chevronc --help' lists the flags".into(),
        };
        Failure::usage(format!("unknown flag '{flag}'")).with_help(help)
    }
}

/// The value that is attached to `flag`, or else the next argument.
pub fn value_of(
    flag: &OsStr,
    attached: Option<&OsStr>,
    rest: &mut VecDeque<OsString>,
) -> Result<OsString, Failure> {
    let value = attached.map(OsStr::to_owned).or_else(|| rest.pop_front());
    value.ok_or_else(|| Failure::usage(format!("'{}' needs a value", flag.display())))
}

pub fn bare_name(flag: &str) -> &str {
    let name = flag.strip_prefix("--").or(flag.strip_prefix('-')).unwrap_or(flag);
    name.split('=').next().unwrap_or(name)
}

/// Whether people know a long flag with one dash.
pub fn has_one_dash(name: &str) -> bool {
    let is_plain_word = matches!(name, "feature" | "filter" | "follow-calls");
    (name.starts_with(|first: char| matches!(first, 'f' | 'm' | 'A'..='Z')) && !is_plain_word)
        || SINGLE_DASH_FLAGS.contains(&name)
}

fn long_names(flag: &Arg) -> impl Iterator<Item = &str> {
    flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default())
}
