//! `--verify-diagnostics`: compares the messages about a module with those that its comments expect, as `mlir-opt` does.
//!
//! ```text
//! // expected-error @below {{unknown operation}}
//! cir.leap
//! ```

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::test::Message;

/// Anything that was meant for an expectation.
static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\bexpected-(?:error|warning|note|remark)|\bexpected-\w+.*\{\{")
        .expect("the pattern is valid")
});
static EXPECTATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^expected-(error|warning|note|remark)(-re)?\s*(?:@([+-]\d+|above|below|unknown))?\s*\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

struct Expectation<'a> {
    /// Where the comment is.
    line: usize,
    /// Where the message must be. With none, it must be about no line of this file.
    target: Option<usize>,
    severity: &'a str,
    text: &'a str,
    pattern: Regex,
}

/// What is wrong, and at which line.
pub type Mismatch = (Option<usize>, String);

/// `printed` is what the compiler said about `file`, whose text is `source`.
pub fn mismatches(source: &str, file: &str, printed: &str) -> Vec<Mismatch> {
    let lines: Vec<_> = source.lines().collect();
    let mut mismatches = Vec::new();
    let mut open = Vec::new();
    for (line, text) in (1..).zip(&lines) {
        match attempt(text).map(|comment| Expectation::read(comment, line, &lines)) {
            Some(Ok(expectation)) => open.push(expectation),
            Some(Err(problem)) => mismatches.push((Some(line), problem)),
            None => {}
        }
    }
    for message in printed.lines().filter_map(Message::parse).filter(|message| message.severity != "help") {
        let line = message.place.filter(|place| place.file == file).map(|place| place.line);
        let severity = message.severity.trim_start_matches("fatal ");
        let is_met = |expected: &Expectation| {
            expected.target == line
                && expected.severity == severity
                && expected.pattern.is_match(message.text)
        };
        match open.iter().position(is_met) {
            Some(index) => _ = open.remove(index),
            None => mismatches.push((line, format!("unexpected {severity}: {}", message.text))),
        }
    }
    for Expectation { line, severity, text, .. } in open {
        mismatches.push((Some(line), format!("expected {severity} \"{text}\" was not produced")));
    }
    mismatches.sort_by_key(|&(line, _)| line);
    mismatches
}

fn attempt(line: &str) -> Option<&str> {
    let (_, comment) = line.split_once("//")?;
    Some(&comment[ATTEMPT.find(comment)?.start()..])
}

impl<'a> Expectation<'a> {
    fn read(comment: &'a str, line: usize, lines: &[&str]) -> Result<Self, String> {
        let found: Captures = EXPECTATION
            .captures(comment)
            .ok_or("cannot read this expectation; write it as 'expected-error @+1 {{TEXT}}'")?;
        let group = |index| found.get(index).map_or("", |group| group.as_str());
        let is_code = |&line: &usize| attempt(lines[line - 1]).is_none();
        let target = match group(3) {
            "unknown" => None,
            "" => Some(line),
            "above" => Some((1..line).rfind(is_code).ok_or("no line is above this expectation")?),
            "below" => {
                Some((line + 1..=lines.len()).find(is_code).ok_or("no line is below this expectation")?)
            }
            offset => {
                let target = offset.parse().ok().and_then(|offset| line.checked_add_signed(offset));
                Some(target.ok_or("this expectation points outside the file")?)
            }
        };
        let text = group(4);
        let pattern = if group(2).is_empty() { regex_lite::escape(text) } else { pattern(text)? };
        let pattern = Regex::new(&pattern).map_err(|error| error.to_string())?;
        Ok(Expectation { line, target, severity: group(1), text, pattern })
    }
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
