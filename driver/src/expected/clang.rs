//! `-verify`: the expectations in a source file's comments, as `clang -cc1` reads them.
//!
//! ```text
//! int *pointer = 1;  // expected-error {{cannot initialize}}
//! // device-note@-1 0+ {{declared here}}
//! ```

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::comments::{Comment, comments};
use super::{Expectation, Mismatch, Target};
use crate::test::Message;

/// The word that opens an expectation, with any prefix.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"[\s/*]([A-Za-z][\w-]*)-(?:(error|warning|note|remark)(-re)?|no-diagnostics)(\d*)\b";
    Regex::new(pattern).expect("the pattern is valid")
});
/// What follows that word, up to the text: a place, a count and the opening braces.
static DETAILS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:@([^\s{]+))?\s*(\d+-\d+|\d*\+|\d+)?\s*(\{\{+)").expect("the pattern is valid")
});
static MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\s/*](#[A-Za-z_][\w-]*)").expect("the pattern is valid"));

/// What the flags ask for.
pub struct Request {
    pub prefixes: Vec<String>,
    /// The severities of which a message that nothing expects is no fault.
    pub ignored: Vec<String>,
    /// Only the set of lines that have errors is compared.
    pub compares_error_lines: bool,
}

impl Request {
    /// `printed` is what the compiler said about `file`, whose text is `source`. Comments on the `skipped` lines do
    /// not count.
    pub fn mismatches(
        &self,
        source: &str,
        skipped: &[Range<u32>],
        file: &str,
        printed: &str,
    ) -> Vec<Mismatch> {
        let mut comments = comments(source);
        comments.retain(|comment| !skipped.iter().any(|lines| lines.contains(&(comment.line as u32))));
        let (expectations, mut mismatches) = self.expectations(&comments);
        let mut messages = super::messages(printed);
        // These only trace the place of the message before them.
        messages.retain(|message| !(message.severity == "note" && message.text.starts_with("expanded from")));
        let unmet = match self.compares_error_lines {
            true => take_error_lines(&expectations, &mut messages, file),
            false => super::take_expected(&expectations, &mut messages, file),
        };
        messages.retain(|message| !self.ignored.iter().any(|severity| severity == message.severity));
        mismatches.extend(messages.iter().map(|message| super::unexpected(message, file)));
        mismatches.extend(unmet);
        mismatches
    }

    fn expectations(&self, comments: &[Comment]) -> (Vec<Expectation>, Vec<Mismatch>) {
        let (mut expectations, mut mismatches) = (Vec::new(), Vec::new());
        let mut expects_silence = None;
        for comment @ &Comment { line, .. } in comments {
            for opening in OPENING.captures_iter(comment.text) {
                if !self.prefixes.iter().any(|asked| *asked == opening[1]) {
                    continue;
                }
                if opening.get(2).is_none() {
                    expects_silence = Some(line);
                    continue;
                }
                match read(&opening, comment, comments) {
                    Ok(expectation) => expectations.push(expectation),
                    Err(problem) => mismatches.push((Some(line), problem)),
                }
            }
        }
        let silence = format!("{}-no-diagnostics", self.prefixes[0]);
        match (expects_silence, expectations.is_empty() && mismatches.is_empty()) {
            (None, true) => mismatches
                .push((None, format!("no comment expects anything; write '{silence}' if none should"))),
            (Some(line), false) => {
                mismatches.push((Some(line), format!("'{silence}' cannot stand with other expectations")))
            }
            _ => {}
        }
        (expectations, mismatches)
    }
}

/// Takes every message but the errors at lines where none is expected.
fn take_error_lines(expectations: &[Expectation], messages: &mut Vec<Message>, file: &str) -> Vec<Mismatch> {
    let errors = || expectations.iter().filter(|expectation| expectation.severity == "error");
    messages.retain(|message| message.severity == "error");
    let is_unmet = |expected: &&Expectation| {
        *expected.count.start() > 0 && !messages.iter().any(|it| expected.is_at(it, file))
    };
    let unmet = errors().filter(is_unmet).map(|expectation| expectation.unmet(0)).collect();
    messages.retain(|message| !errors().any(|expectation| expectation.is_at(message, file)));
    unmet
}

fn read(opening: &Captures, comment: &Comment, comments: &[Comment]) -> Result<Expectation, String> {
    // A count may be joined to the word, as in `expected-note2`.
    let rest = &comment.text[opening.get(4).expect("the digits may be empty").start()..];
    let details = DETAILS
        .captures(rest)
        .ok_or("cannot read this expectation; write it as 'expected-error@+1 2 {{TEXT}}'")?;
    let group = |index| details.get(index).map_or("", |group| group.as_str());
    let text = braced_text(&rest[details[0].len()..], group(3).len()).ok_or("'{{' is not closed")?;
    let target = target(group(1), comment.line, comments)?;
    let once = Expectation::once(comment.line, target, &opening[2], text.trim(), opening.get(3).is_some())?;
    Ok(Expectation { count: count(group(2)).ok_or("this count is not valid")?, ..once })
}

/// What stands before the braces that close the `width` opening ones. Such runs of braces nest.
fn braced_text(text: &str, width: usize) -> Option<&str> {
    let (opening, closing) = ("{".repeat(width), "}".repeat(width));
    let (mut depth, mut rest) = (0, text);
    loop {
        if let Some(after) = rest.strip_prefix(&opening) {
            (depth, rest) = (depth + 1, after);
        } else if let Some(after) = rest.strip_prefix(&closing) {
            if depth == 0 {
                return Some(&text[..text.len() - rest.len()]);
            }
            (depth, rest) = (depth - 1, after);
        } else {
            rest = &rest[rest.chars().next()?.len_utf8()..];
        }
    }
}

/// `place` is what follows the `@`.
fn target(place: &str, line: usize, comments: &[Comment]) -> Result<Target, String> {
    let number = |digits: &str| digits.parse().map_err(|_| format!("'{place}' names no line"));
    Ok(match place.rsplit_once(':') {
        Some(("*", "*")) => Target::File(None, None),
        Some((file, "*")) => Target::File(Some(file.into()), None),
        Some((file, digits)) => Target::File(Some(file.into()), Some(number(digits)?)),
        None if place.is_empty() => Target::Line(line),
        None if place == "*" => Target::AnyLine,
        None if place.starts_with(['+', '-']) => Target::relative(line, place)?,
        None if place.starts_with('#') => Target::Line(marked_line(place, comments)?),
        None => Target::Line(number(place)?),
    })
}

fn marked_line(marker: &str, comments: &[Comment]) -> Result<usize, String> {
    let has_marker = |comment: &&Comment| MARKER.captures_iter(comment.text).any(|found| found[1] == *marker);
    let lines: Vec<_> = comments.iter().filter(has_marker).map(|comment| comment.line).collect();
    match lines[..] {
        [line] => Ok(line),
        _ => Err(format!("exactly one comment must have the marker '{marker}'")),
    }
}

/// Such as `2`, `1-3`, `0+` or `+`.
fn count(written: &str) -> Option<RangeInclusive<usize>> {
    let count = match (written, written.strip_suffix('+'), written.split_once('-')) {
        ("", ..) => 1..=1,
        ("+", ..) => 1..=usize::MAX,
        (_, Some(least), _) => least.parse().ok()?..=usize::MAX,
        (_, _, Some((least, most))) => least.parse().ok()?..=most.parse().ok()?,
        _ => written.parse().ok()?..=written.parse().ok()?,
    };
    (!count.is_empty()).then_some(count)
}
