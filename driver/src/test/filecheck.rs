//! Finds the comments that look like FileCheck's lines, but that no `RUN` line has it read.
//!
//! `CHECK` and suffixes such as `-NEXT` give such a line away. Any other word in capitals may as well open a remark, as in
//! `HIP: the handle is data`, so there the text decides.

use super::directive::{Comment, resembles};

const DEFAULT: &str = "CHECK";
const SUFFIXES: [&str; 7] = ["NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY", "COUNT"];
/// Prefixes that upstream's tests are full of.
const USUAL: [&str; 4] = ["CIR", "LLVM", "OGCG", "PTX"];
/// These open a remark, whatever follows.
const REMARKS: &str =
    "COM TODO FIXME XXX NOTE NOTES NB BUG HACK WARNING IMPORTANT SEE EXAMPLE USAGE SAFETY END";
/// Words that sentences have and IR does not.
const ENGLISH: &str = "the a an is are was be it its this that these of we has have no with when should must";
/// Words that a line of IR often has, even one without a name in it.
const IR_WORDS: &str = "define declare call ret br load store alloca void ptr float double label unreachable";

/// The prefixes that a case gives to FileCheck.
pub struct Prefixes<'a> {
    is_called: bool,
    has_default: bool,
    /// Every word that may be one, since a command can pass it on through a variable or a loop.
    words: Vec<&'a str>,
}

impl<'a> Prefixes<'a> {
    pub fn new(commands: impl Iterator<Item = &'a str>, case: &'a str) -> Self {
        let mut lines: Vec<_> = commands.collect();
        let calls_filecheck = |text: &&str| text.to_ascii_lowercase().contains("filecheck");
        let is_called = lines.iter().any(calls_filecheck);
        let mut calls = lines.iter().flat_map(|line| line.split(['|', '&', ';'])).filter(calls_filecheck);
        let has_default = calls.any(|call| !call.contains("-check-prefix"));
        // Upstream keeps the checks of a RUN line that it has switched off, as with `COM:`.
        lines.extend(case.lines().filter(|line| is_called && line.contains("-check-prefix")));
        let words =
            lines.iter().flat_map(|line| line.split([' ', '\t', '=', ',', ';', ')', '"', '\''])).collect();
        Self { is_called, has_default, words }
    }

    pub fn has(&self, prefix: &str) -> bool {
        self.is_called && self.words.contains(&prefix) || self.has_default && prefix == DEFAULT
    }

    /// What is wrong with a comment that was meant for FileCheck.
    pub fn slip(&self, comment: &Comment) -> Option<String> {
        let (word, rest) = (comment.word, comment.rest.trim_start_matches("{LITERAL}"));
        let Some(text) = rest.strip_prefix(':').map(str::trim) else {
            return self.lacks_colon(word, rest).then(|| format!("'{word}' is not followed by a colon"));
        };
        if self.reads(word) {
            return None;
        }
        if let Some(meant) = self.correction(word, text) {
            return Some(format!("FileCheck does not read '{word}'; did you mean '{meant}'?"));
        }
        let reason = match self.is_called {
            true => format!("gives FileCheck the prefix {}", prefix_of(word)),
            false => "calls FileCheck".into(),
        };
        self.is_check(comment, text)
            .then(|| format!("nothing checks this {word} line, since no RUN line {reason}"))
    }

    fn reads(&self, word: &str) -> bool {
        self.has(word) || self.has(prefix_of(word))
    }

    fn lacks_colon(&self, word: &str, rest: &str) -> bool {
        let is_usual = USUAL.contains(&word);
        let is_certain = is_capitals(word) && (word == DEFAULT || prefix_of(word) != word);
        let is_prefix = is_certain || is_usual || is_capitals(word) && self.reads(word);
        if !is_prefix || !rest.starts_with([' ', '\t', ';', '\u{ff1a}']) {
            return false;
        }
        let text = rest.trim();
        match text.strip_prefix([':', ';', '\u{ff1a}']) {
            Some(text) => is_certain || !is_prose(text),
            None if is_prose(text) || is_capitals(text) => false,
            None => is_certain || has_names(text) && text.split(' ').next().is_some_and(is_ir),
        }
    }

    /// What FileCheck would have read, if `word` is that mistyped.
    fn correction(&self, word: &str, text: &str) -> Option<String> {
        if !is_capitals(word) {
            let meant = word.to_ascii_uppercase();
            return (self.reads(&meant) && has_names(text) && !is_prose(text)).then_some(meant);
        }
        let (prefix, suffix) = word.rsplit_once(['-', '_']).unwrap_or((word, ""));
        let meant = match SUFFIXES.iter().find(|known| resembles(suffix, known)) {
            Some(known) if self.has(prefix) => format!("{prefix}-{known}"),
            _ if resembles(prefix, DEFAULT) => word.replacen(prefix, DEFAULT, 1),
            _ => return None,
        };
        self.reads(&meant).then_some(meant)
    }

    fn is_check(&self, comment: &Comment, text: &str) -> bool {
        let word = comment.word;
        let mut parts = word.split(['-', '_']);
        if !is_capitals(word) || !word.starts_with(char::is_alphabetic) {
            return false;
        }
        if prefix_of(word) != word || parts.clone().next() == Some(DEFAULT) {
            return true;
        }
        if text.is_empty() || is_prose(text) || parts.clone().any(|part| is_among(part, REMARKS)) {
            return false;
        }
        parts.any(|part| USUAL.contains(&part)) || has_names(text) || self.is_called && !comment.follows_code
    }
}

/// `HIP-NEXT` and `HIP-COUNT-2` give `HIP`.
fn prefix_of(word: &str) -> &str {
    let uncounted = word.rsplit_once('-').filter(|(rest, _)| rest.ends_with("-COUNT"));
    let parts = uncounted.map_or(word, |(rest, _)| rest).rsplit_once('-');
    parts.filter(|(_, suffix)| SUFFIXES.contains(suffix)).map_or(word, |(prefix, _)| prefix)
}

fn is_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// FileCheck's patterns and variables, and the start of a diagnostic.
fn has_pattern(text: &str) -> bool {
    ["{{", "[[", "error: ", "warning: "].iter().any(|mark| text.contains(mark))
}

/// Whether it has a pattern, or names a symbol, a value or an operation of CIR.
fn has_names(text: &str) -> bool {
    let is_name = |word: &str| {
        let name = ["@", "%", "cir.", "!cir.", "#cir."].iter().find_map(|sigil| word.strip_prefix(sigil));
        name.is_some_and(|name| !name.is_empty()) && word != "%s"
    };
    has_pattern(text) || text.split_whitespace().any(is_name)
}

fn is_ir(word: &str) -> bool {
    is_among(word, IR_WORDS) || has_names(word)
}

fn is_prose(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_plain = |word: &&str| word.trim_end_matches(',').chars().all(char::is_alphabetic) && !is_ir(word);
    let is_sentence = text.ends_with('.') || words.iter().any(|word| is_among(word, ENGLISH));
    !has_pattern(text) && words.len() > 1 && (is_sentence || words.iter().all(is_plain))
}
