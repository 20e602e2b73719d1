//! Makes diagnostics fit for a golden.
//!
//! A message's place is shown by quoting its source line, not by a line number, so that adding a line to a case
//! changes nothing. Headers outside the case's folder differ between machines and versions, and are only named.

use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::read_text;

/// `file:line:column: severity: message`, `program: severity: message` or `severity: message`.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"^(?:([^ |][^|]*?):(\d+):(\d+): |[\w+.-]+: )?((?:fatal error|error|warning|note|help): .*)$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// A position that a message's own text mentions, as in `(lambda at a.cu:3:14)`.
static POSITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\.\w+):\d+(?::\d+)?\b").expect("the pattern is valid"));

/// `folder` is where the compiler ran.
pub fn normalize(printed: &str, folder: &Path) -> String {
    let mut text = String::new();
    for heading in printed.lines().filter_map(|line| HEADING.captures(line)) {
        let message = POSITION.replace_all(&heading[4], "$1");
        let Some(file) = heading.get(1).map(|file| Path::new(file.as_str())) else {
            let _ = writeln!(text, "{message}");
            continue;
        };
        let _ = writeln!(text, "{}: {message}", file.file_name().unwrap_or_default().display());
        if file.is_relative()
            && let (Ok(line), Ok(column), Ok(source)) =
                (heading[2].parse(), heading[3].parse(), read_text(&folder.join(file)))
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

/// Other compilers give no `help:` lines.
pub fn without_help(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with("help: ")).collect()
}
