//! `--verify-diagnostics`: the expectations in a module's comments, as `mlir-opt` reads them.
//!
//! ```text
//! // expected-error @below {{unknown operation}}
//! cir.leap
//! ```

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::{Expectation, Mismatch, Target};

/// Anything that was meant for an expectation.
static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\bexpected-(?:error|warning|note|remark)|\bexpected-\w+.*\{\{")
        .expect("the pattern is valid")
});
static EXPECTATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^expected-(error|warning|note|remark)(-re)?\s*(?:@([+-]\d+|above|below|unknown))?\s*\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// `printed` is what the compiler said about `file`, whose text is `source`.
pub fn mismatches(source: &str, file: &str, printed: &str) -> Vec<Mismatch> {
    let lines: Vec<_> = source.lines().collect();
    let mut mismatches = Vec::new();
    let mut expectations = Vec::new();
    for (line, text) in (1..).zip(&lines) {
        match attempt(text).map(|comment| read(comment, line, &lines)) {
            Some(Ok(expectation)) => expectations.push(expectation),
            Some(Err(problem)) => mismatches.push((Some(line), problem)),
            None => {}
        }
    }
    let mut messages = super::messages(printed);
    let unmet = super::take_expected(&expectations, &mut messages, file);
    mismatches.extend(messages.iter().map(|message| super::unexpected(message, file)));
    mismatches.extend(unmet);
    mismatches
}

fn attempt(line: &str) -> Option<&str> {
    let (_, comment) = line.split_once("//")?;
    Some(&comment[ATTEMPT.find(comment)?.start()..])
}

fn read(comment: &str, line: usize, lines: &[&str]) -> Result<Expectation, String> {
    let found: Captures = EXPECTATION
        .captures(comment)
        .ok_or("cannot read this expectation; write it as 'expected-error @+1 {{TEXT}}'")?;
    let group = |index| found.get(index).map_or("", |group| group.as_str());
    let is_code = |&line: &usize| attempt(lines[line - 1]).is_none();
    let target = match group(3) {
        "unknown" => Target::Elsewhere,
        "" => Target::Line(line),
        "above" => Target::Line((1..line).rfind(is_code).ok_or("no line is above this expectation")?),
        "below" => {
            Target::Line((line + 1..=lines.len()).find(is_code).ok_or("no line is below this expectation")?)
        }
        offset => Target::relative(line, offset)?,
    };
    Expectation::once(line, target, group(1), group(4), !group(2).is_empty())
}
