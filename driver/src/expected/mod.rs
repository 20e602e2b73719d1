//! Compares the messages about a file with those that its comments expect.
//!
//! `mlir` reads the comments for `opt --verify-diagnostics`, and `clang` those for `-cc1 -verify`.

pub mod clang;
mod comments;
pub mod mlir;

use std::ops::RangeInclusive;
use std::path::Path;

use chevronc_diagnostics::{Diagnostic, Place, SourceMap, SourceText};
use regex_lite::Regex;

use crate::failure::Failure;
use crate::report::{Policy, Reporter};
use crate::test::Message;

struct Expectation {
    /// Where the comment is.
    line: usize,
    target: Target,
    severity: String,
    text: String,
    pattern: Regex,
    count: RangeInclusive<usize>,
}

/// Where a message must be.
#[derive(PartialEq)]
enum Target {
    Line(usize),
    /// At no line of this file.
    Elsewhere,
    AnyLine,
    /// In the file whose path ends so, or else in any. With no line, at any.
    File(Option<String>, Option<usize>),
}

/// What is wrong, and at which line.
pub type Mismatch = (Option<usize>, String);

impl Target {
    /// `offset` is such as `+1` or `-2`.
    fn relative(line: usize, offset: &str) -> Result<Self, &'static str> {
        let target = offset.parse().ok().and_then(|offset| line.checked_add_signed(offset));
        target.map(Self::Line).ok_or("this expectation points outside the file")
    }
}

impl Expectation {
    fn once(line: usize, target: Target, severity: &str, text: &str, is_regex: bool) -> Result<Self, String> {
        let pattern = if is_regex { pattern(text)? } else { regex_lite::escape(text) };
        let pattern = Regex::new(&pattern).map_err(|error| error.to_string())?;
        Ok(Self { line, target, severity: severity.into(), text: text.into(), pattern, count: 1..=1 })
    }

    fn is_met_by(&self, message: &Message, file: &str) -> bool {
        self.is_at(message, file) && self.severity == message.severity && self.pattern.is_match(message.text)
    }

    fn is_at(&self, message: &Message, file: &str) -> bool {
        match &self.target {
            Target::Line(line) => line_in(file, message) == Some(*line),
            Target::Elsewhere => line_in(file, message).is_none(),
            Target::AnyLine => line_in(file, message).is_some(),
            Target::File(None, _) => true,
            Target::File(Some(name), line) => message.place.is_some_and(|place| {
                Path::new(place.file).ends_with(name) && line.is_none_or(|line| line == place.line)
            }),
        }
    }

    fn unmet(&self, found: usize) -> Mismatch {
        let Self { severity, text, .. } = self;
        let problem = match found {
            0 => "was not produced".to_owned(),
            _ => format!("was produced only {found} of {} times", self.count.start()),
        };
        (Some(self.line), format!("expected {severity} \"{text}\" {problem}"))
    }
}

/// The messages in what the compiler printed, without its advice.
fn messages(printed: &str) -> Vec<Message<'_>> {
    let messages = printed.lines().filter_map(Message::parse).filter(|message| message.severity != "help");
    messages
        .map(|message| Message { severity: message.severity.trim_start_matches("fatal "), ..message })
        .collect()
}

fn line_in(file: &str, message: &Message) -> Option<usize> {
    message.place.filter(|place| place.file == file).map(|place| place.line)
}

fn unexpected(message: &Message, file: &str) -> Mismatch {
    (line_in(file, message), format!("unexpected {}: {}", message.severity, message.text))
}

/// Each expectation in turn takes as many of the messages as it may. Returns what is wrong with those that get too few.
fn take_expected(expectations: &[Expectation], messages: &mut Vec<Message>, file: &str) -> Vec<Mismatch> {
    let mut unmet = Vec::new();
    for expectation in expectations {
        let matching = messages.extract_if(.., |message| expectation.is_met_by(message, file));
        let found = matching.take(*expectation.count.end()).count();
        if found < *expectation.count.start() {
            unmet.push(expectation.unmet(found));
        }
    }
    unmet
}

/// Shows each mismatch at its line of `file`, and fails if there is one.
pub fn report(
    mut mismatches: Vec<Mismatch>,
    file: &str,
    source: SourceText,
    policy: Policy,
) -> Result<(), Failure> {
    if mismatches.is_empty() {
        return Ok(());
    }
    mismatches.sort_by_key(|&(line, _)| line);
    let mut sources = SourceMap::default();
    sources.add_file(file, source, None);
    let reporter = Reporter::new(policy);
    for (line, problem) in mismatches {
        let error = Diagnostic::error(None, problem);
        let failure = match line {
            Some(line) => reporter.fail_at(&sources, Place { file, line: line as u32, column: 1 }, &error),
            None => Failure::Error(error),
        };
        failure.announce();
    }
    Err(Failure::Reported)
}

/// The regular expression for plain text that has regular expressions in double braces, as LLVM's tools write them.
pub fn pattern(mut text: &str) -> Result<String, String> {
    let mut pattern = String::new();
    while let Some((plain, rest)) = text.split_once("{{") {
        let (expression, rest) = rest.split_once("}}").ok_or("'{{' is not closed")?;
        pattern += &format!("{}(?:{expression})", regex_lite::escape(plain));
        text = rest;
    }
    Ok(pattern + &regex_lite::escape(text))
}
