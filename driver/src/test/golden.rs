//! Compiles one run, and compares the result with its golden or writes the golden.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use similar::TextDiff;

use super::case::{Case, Expectation, Run};
use super::compiler::{self, Compiler};
use super::summary::Outcome;
use super::{messages, portable, read_text, stable};
use crate::failure::{Failure, reason};
use crate::output::Destination;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Compare,
    /// Overlook what differs between compilers and has no meaning.
    ComparePortably,
    Bless,
}

/// An error is the explanation of a failure.
pub fn check(case: &Case, run: &Run, compiler: &Compiler, mode: Mode) -> Result<Outcome, String> {
    let Some(mut command) = compiler.command(case, run) else { return Ok(Outcome::Skipped) };
    let actual = result(case, run, &mut command)?;
    let path = case.golden(run);
    let expected = match read_text(&path) {
        Ok(text) => Some(text),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(format!("cannot read '{}': {}", path.display(), reason(&error))),
    };
    match (mode, expected) {
        (_, Some(expected)) if visible_lines(&expected).eq(visible_lines(&actual)) => Ok(Outcome::Passed),
        (Mode::Bless, _) => match Destination::File(path.clone()).write(actual.as_bytes()) {
            Err(Failure::Error(error)) => Err(error.message),
            _ => Ok(Outcome::Blessed(path)),
        },
        (_, None) => Err(format!("the golden '{}' is missing; --bless writes it", path.display())),
        (Mode::Compare, Some(expected)) => Err(difference(&path, &expected, &actual, &command)),
        (Mode::ComparePortably, Some(expected)) => {
            let [expected, actual] = [expected, actual].map(|text| match run.expects {
                Expectation::Diagnostics => messages::without_help(&text),
                Expectation::Output if run.prints_ir() => portable::normalize(&text),
                Expectation::Output => text,
            });
            if expected == actual {
                Ok(Outcome::Passed)
            } else {
                Err(difference(&path, &expected, &actual, &command))
            }
        }
    }
}

/// Leaves out what editors and web pages change unseen: blank lines, spaces at a line's end, and the kind of space.
fn visible_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| line.trim_end().replace('\u{a0}', " ")).filter(|line| !line.is_empty())
}

/// What the golden should hold. A compiler that fails when it should not gives no result, so none is blessed.
fn result(case: &Case, run: &Run, command: &mut Command) -> Result<String, String> {
    let Output { status, stdout, stderr } =
        command.output().map_err(|error| format!("cannot run the compiler: {}", reason(&error)))?;
    let [stdout, stderr] =
        [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n"));
    let complaint = |problem: &str| format!("{problem}\n$ {}\n{stderr}", compiler::spelling(command));
    match (run.expects, status.code()) {
        (Expectation::Output, Some(0)) if run.prints_ir() => stable::normalize(&stdout, &run.keep),
        (Expectation::Output, Some(0)) if !run.keep.is_empty() => {
            Err("KEEP applies only to CIR and LLVM IR".into())
        }
        (Expectation::Output, Some(0)) if stdout.is_empty() => {
            Err(complaint("there is no output to compare"))
        }
        (Expectation::Output, Some(0)) => Ok(stdout),
        (Expectation::Diagnostics, Some(0 | 1)) => Some(messages::normalize(&stderr, case.folder()))
            .filter(|messages| !messages.is_empty())
            .ok_or_else(|| complaint("the run expects diagnostics, and there are none")),
        _ => Err(complaint(&format!("the compiler failed ({status})"))),
    }
}

fn difference(golden: &Path, expected: &str, actual: &str, command: &Command) -> String {
    // Past the limit the diff is still right, only longer than it need be.
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(expected, actual);
    let mut unified = diff.unified_diff();
    unified.missing_newline_hint(false).header(&golden.to_string_lossy(), "actual");
    format!("the result differs from the golden\n$ {}\n{unified}", compiler::spelling(command))
}
