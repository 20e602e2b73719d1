//! Makes diagnostics fit for a golden.
//!
//! A message's place is shown by quoting its source line, not by a line number, so that adding a line to a case
//! changes nothing. Headers outside the case's folder differ between machines and versions, and are only named.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::read_text;

/// `file:line:column: severity: message`, `program: severity: message` or `severity: message`.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"^(?:([^ |][^|]*?):(\d+):(\d+): |[\w+.-]+: )?(fatal error|error|warning|note|remark|help): (.*)$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// A position that a message's own text mentions, as in `(lambda at a.cu:3:14)`.
static POSITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\.\w+):\d+(?::\d+)?\b").expect("the pattern is valid"));

/// The first line of a diagnostic.
pub struct Message<'a> {
    pub place: Option<Place<'a>>,
    pub severity: &'a str,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let heading = HEADING.captures(line)?;
        let group = |index| heading.get(index).map(|group| group.as_str());
        let place = || {
            Some(Place { file: group(1)?, line: group(2)?.parse().ok()?, column: group(3)?.parse().ok()? })
        };
        Some(Message { place: place(), severity: group(4)?, text: group(5)? })
    }
}

/// `folder` is where the compiler ran.
pub fn normalize(printed: &str, folder: &Path) -> String {
    let mut text = String::new();
    for message in printed.lines().filter_map(Message::parse).filter(|message| message.severity != "remark") {
        let heading = format!("{}: {}", message.severity, POSITION.replace_all(message.text, "$1"));
        let Some(Place { file, line, column }) = message.place else {
            let _ = writeln!(text, "{heading}");
            continue;
        };
        let file = Path::new(file);
        let _ = writeln!(text, "{}: {heading}", file.file_name().unwrap_or_default().display());
        if file.is_relative()
            && let Ok(source) = read_text(&folder.join(file))
        {
            text.extend(quotation(&source, line, column));
        }
    }
    text
}

/// A source line without its indentation, and a caret under the byte at `column`.
fn quotation(source: &str, line: usize, column: usize) -> Option<String> {
    let line = source.lines().nth(line.checked_sub(1)?)?;
    let before = &line[..line.floor_char_boundary(column.saturating_sub(1))];
    let padding = " ".repeat(before.trim_start().chars().count());
    Some(format!("    {}\n    {padding}^\n", line.trim().replace('\t', " ")))
}

/// What two compilers must agree on, of normalized messages. Their words and their warnings are their own.
pub fn lines_with_errors(text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let is_error = |heading: &str| !heading.starts_with(' ') && heading.contains("error: ");
    let quoted = lines.windows(2).filter(|pair| is_error(pair[0]) && pair[1].starts_with(' '));
    let mut places: BTreeSet<_> = quoted.map(|pair| format!("an error at: {}\n", pair[1].trim())).collect();
    if places.is_empty() && lines.iter().any(|line| is_error(line)) {
        places.insert("an error\n".into());
    }
    places.into_iter().collect()
}
