//! Compiles one run, and compares the result with its golden or writes the golden.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use similar::TextDiff;

use super::case::{Case, Expectation, Run};
use super::compiler::{self, Compiler};
use super::process::{Deadline, Finished};
use super::summary::Outcome;
use super::{clang, interface, message, messages, names, read_text, stable};
use crate::failure::reason;
use crate::listing::{Keep, Syntax};
use crate::output::Destination;

/// The first line of a golden of IR or PTX, after the comment's own sign. One without it is of form 1.
const MARK: &str = "chevronc golden, form ";
const FORM: &str = "2";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Compare,
    Bless,
}

/// An error is a failure that `XFAIL` does not excuse, since it is not the compiler's.
pub fn check(
    case: &Case,
    run: &Run,
    compiler: &Compiler,
    mode: Mode,
    deadline: Deadline,
) -> Result<Outcome, String> {
    if let Some(obstacle) = compiler.clang.as_ref().and_then(|clang| clang.obstacle(case, run)) {
        return Ok(Outcome::Skipped(obstacle.into()));
    }
    let (command, finished) = compile(case, run, compiler, deadline)?;
    if compiler.clang.is_some()
        && let Some(refusal) = clang::refusal(&finished)
    {
        return Ok(Outcome::Skipped(format!("clang says: {refusal}")));
    }
    let syntax = run.syntax(&finished.stdout);
    let actual = match result(case, run, &finished, syntax, compiler) {
        Ok(text) => text,
        Err(problem) => {
            return Ok(Outcome::Failed(format!(
                "{problem}\n$ {}\n{}",
                compiler::spelling(&command),
                finished.stderr
            )));
        }
    };
    let path = case.golden(run);
    let golden = match read_text(&path) {
        Ok(text) => Some(Golden::new(&text, syntax)?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(format!("cannot read '{}': {}", path.display(), reason(&error))),
    };
    // The golden of a run that must fail holds what the compiler should print, and does not yet.
    let may_write = mode == Mode::Bless && !run.conditions.must_fail;
    let Some(golden) = golden else {
        return match syntax {
            _ if run.conditions.must_fail => {
                Err(format!("the golden '{}' is missing; under XFAIL, write it by hand", path.display()))
            }
            _ if !may_write => Err(format!("the golden '{}' is missing; --bless writes it", path.display())),
            Some(syntax) => bless(&path, &marked(&names::adopt(&actual, "", syntax))),
            None => bless(&path, &actual),
        };
    };
    if compiler.clang.is_some() {
        let [expected, actual] = match (run.expects, syntax) {
            (Expectation::Diagnostics, _) => {
                [&golden.text, &actual].map(|text| messages::lines_with_errors(text))
            }
            (_, Some(syntax)) => interface::of_both(&golden.text, &actual, &finished.stdout, syntax),
            (_, None) => [golden.text, tidy(&actual)],
        };
        return Ok(compare(&path, &expected, &actual, &command));
    }
    let actual = syntax.map_or_else(|| actual.clone(), |syntax| names::adopt(&actual, &golden.text, syntax));
    if may_write && !is_same(&golden.text, &tidy(&actual)) {
        return bless(&path, &if syntax.is_some() { marked(&actual) } else { actual });
    }
    // With the mark, the diff's line numbers are those of the file.
    let [expected, actual] = [&golden.text, &tidy(&actual)].map(|text| format!("{}{text}", golden.mark));
    Ok(compare(&path, &expected, &actual, &command))
}

struct Golden {
    /// Its first line, or nothing.
    mark: String,
    text: String,
}

impl Golden {
    fn new(stored: &str, syntax: Option<Syntax>) -> Result<Self, String> {
        let stored = tidy(stored);
        let Some(syntax) = syntax else { return Ok(Golden { mark: String::new(), text: stored }) };
        let (first, rest) = stored.trim_start_matches('\n').split_once('\n').unwrap_or_default();
        let text = match (first.split_once(MARK), syntax) {
            (Some((_, FORM)), _) => return Ok(Golden { mark: format!("{first}\n"), text: rest.into() }),
            (Some((_, form)), _) => {
                return Err(format!("the golden has form {form}, which needs a newer chevronc"));
            }
            (None, Syntax::Ir) => stable::without_temporary_numbers(&stored),
            // Form 1 has PTX as it was printed.
            (None, Syntax::Ptx) => stable::normalize(&stored, syntax, &Keep::default())?,
        };
        Ok(Golden { mark: String::new(), text })
    }
}

fn marked(text: &str) -> String {
    format!("// {MARK}{FORM}\n{text}")
}

fn compile(
    case: &Case,
    run: &Run,
    compiler: &Compiler,
    deadline: Deadline,
) -> Result<(Command, Finished), String> {
    if compiler.clang.is_some() {
        return clang::compile(case, run, compiler, deadline);
    }
    let mut command = compiler.command(case, run);
    let finished = compiler::execute(&mut command, deadline)?;
    Ok((command, finished))
}

/// What the golden should hold. A compiler that fails when it should not gives no result, so none is blessed.
fn result(
    case: &Case,
    run: &Run,
    finished: &Finished,
    syntax: Option<Syntax>,
    compiler: &Compiler,
) -> Result<String, String> {
    let Finished { status, stdout, stderr } = finished;
    match (run.expects, status.code(), syntax) {
        (Expectation::Output, Some(0), Some(syntax)) => stable::normalize(stdout, syntax, &run.keep),
        (Expectation::Output, Some(0), None) if !run.keep.is_everything() => {
            Err("KEEP applies only to CIR, LLVM IR and PTX".into())
        }
        (Expectation::Output, Some(0), None) if stdout.is_empty() => {
            Err("there is no output to compare".into())
        }
        (Expectation::Output, Some(0), None) => Ok(stdout.clone()),
        (Expectation::Diagnostics, Some(0 | 1), _) => Some(messages::normalize(stderr, case.folder()))
            .filter(|messages| !messages.is_empty() || compiler.clang.is_some())
            .ok_or_else(|| "the run expects diagnostics, and there are none".into()),
        _ => Err(format!("the compiler failed ({status})")),
    }
}

fn bless(path: &Path, text: &str) -> Result<Outcome, String> {
    Destination::File(path.into()).write(text.as_bytes()).map_err(message)?;
    Ok(Outcome::Blessed(path.into()))
}

/// Leaves out what editors and web pages change unseen: spaces at a line's end, and the kind of space.
fn tidy(text: &str) -> String {
    text.replace('\u{a0}', " ").lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Blank lines make no difference.
fn is_same(expected: &str, actual: &str) -> bool {
    let is_visible = |line: &&str| !line.is_empty();
    expected.lines().filter(is_visible).eq(actual.lines().filter(is_visible))
}

fn compare(golden: &Path, expected: &str, actual: &str, command: &Command) -> Outcome {
    if is_same(expected, actual) {
        return Outcome::Passed;
    }
    // Past the limit the diff is still right, only longer than it need be.
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(expected, actual);
    let mut unified = diff.unified_diff();
    unified.missing_newline_hint(false).header(&golden.to_string_lossy(), "actual");
    Outcome::Failed(format!(
        "the result differs from the golden\n$ {}\n{unified}",
        compiler::spelling(command)
    ))
}
