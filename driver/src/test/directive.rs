//! Reads the directives in a case's comments, and refuses a comment that was meant for one.
//!
//! A slip must not pass for prose, or a check would silently be lost. Prose must not be taken for a slip either,
//! so unless a comment has a keyword's capitals and colon, its text has to look like that keyword's arguments.

use std::sync::LazyLock;

use regex_lite::Regex;
use strum::IntoEnumIterator;

use super::compiler::SUBCOMMANDS;

/// `NAME: TEXT` or `: TEXT`, after a keyword.
static ARGUMENTS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:\s+([\w-]+))?\s*:(.*)$").expect("the pattern is valid"));

const FILECHECK_SUFFIXES: [&str; 6] = ["NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY"];

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Keyword {
    Golden,
    Diagnostics,
    Keep,
    Run,
    Requires,
    Unsupported,
    Xfail,
}

pub struct Directive<'a> {
    pub line: usize,
    pub keyword: Keyword,
    pub name: Option<&'a str>,
    pub text: String,
}

/// A comment that begins with a word.
struct Comment<'a> {
    line: usize,
    follows_code: bool,
    word: &'a str,
    rest: &'a str,
}

/// A directive that ends in `\` goes on in the next one, which has the same keyword.
pub fn read(text: &str) -> Result<Vec<Directive<'_>>, String> {
    let mut directives: Vec<Directive> = Vec::new();
    let mut others = Vec::new();
    let unfinished = |open: &Directive| {
        format!("line {}: the {} line ends in '\\', but nothing continues it", open.line, open.keyword)
    };
    for comment in (1..).zip(text.lines()).filter_map(|(line, text)| Comment::on(line, text)) {
        let Some(directive) = comment.directive().filter(|_| !comment.follows_code) else {
            others.push(comment);
            continue;
        };
        match directives.last_mut().filter(|last| last.text.ends_with('\\')) {
            Some(open) if open.keyword != directive.keyword => return Err(unfinished(open)),
            Some(open) => {
                open.text.pop();
                open.text = format!("{} {}", open.text.trim_end(), directive.text);
            }
            None => directives.push(directive),
        }
    }
    let commands = directives.iter().filter(|directive| directive.keyword == Keyword::Run);
    let script = commands.map(|directive| directive.text.as_str()).collect::<Vec<_>>().join("\n");
    for comment in others {
        if let Some(slip) = comment.filecheck_slip(&script).or_else(|| comment.directive_slip(&script)) {
            return Err(format!("line {}: {slip}", comment.line));
        }
    }
    match directives.last().filter(|last| last.text.ends_with('\\')) {
        Some(open) => Err(unfinished(open)),
        None => Ok(directives),
    }
}

impl<'a> Comment<'a> {
    fn on(line: usize, text: &'a str) -> Option<Self> {
        let text = text.trim();
        let start =
            if text.starts_with(['/', '*']) { 0 } else { text.find("//").or_else(|| text.find("/*"))? };
        let (code, comment) = text.split_at(start);
        let comment = comment.trim_start_matches(['/', '*']).trim_start();
        let comment = comment.strip_suffix("*/").unwrap_or(comment);
        let is_in_word = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
        let (word, rest) = comment.split_at(comment.find(|next| !is_in_word(next)).unwrap_or(comment.len()));
        let is_in_string = code.matches('"').count() % 2 == 1;
        (!word.is_empty() && !is_in_string).then_some(Comment { line, follows_code: start > 0, word, rest })
    }

    fn directive(&self) -> Option<Directive<'a>> {
        let keyword = self.word.parse().ok()?;
        let (name, text) = self.arguments()?;
        Some(Directive { line: self.line, keyword, name, text: text.into() })
    }

    fn arguments(&self) -> Option<(Option<&'a str>, &'a str)> {
        let found = ARGUMENTS.captures(self.rest)?;
        Some((found.get(1).map(|name| name.as_str()), found.get(2)?.as_str().trim()))
    }

    fn directive_slip(&self, script: &str) -> Option<String> {
        if self.follows_code {
            return self.directive().map(|found| format!("{} must begin its line", found.keyword));
        }
        // The name may have been joined to the keyword, as in `GOLDEN-hip:`.
        let word = self.word.split(['-', '_']).next().unwrap_or_default();
        let capitals = word.to_ascii_uppercase();
        let keyword = Keyword::iter().find(|&keyword| resembles(&capitals, keyword.into()))?;
        let is_exact = self.word.parse() == Ok(keyword);
        let is_slip = match self.arguments() {
            _ if !is_exact && names_prefix(script, word) => false,
            Some((_, text)) if word != capitals => {
                keyword != Keyword::Keep && !text.is_empty() && keyword.could_take(text)
            }
            Some(_) if !matches!(keyword, Keyword::Run | Keyword::Keep) => true,
            Some((_, text)) => keyword.could_take(text),
            None => word == capitals && keyword.could_take(self.rest),
        };
        is_slip.then(|| {
            let problem = if is_exact { "is not followed by a colon" } else { "is no directive" };
            format!("'{}' {problem}; did you mean '{}'?", self.word, keyword.form())
        })
    }

    fn filecheck_slip(&self, script: &str) -> Option<String> {
        if !self.rest.starts_with(':') || self.word.bytes().any(|byte| byte.is_ascii_lowercase()) {
            return None;
        }
        let word = self.word;
        let (prefix, suffix) = word.rsplit_once('-').unwrap_or((word, ""));
        let has_suffix = FILECHECK_SUFFIXES.contains(&suffix);
        if !script.to_ascii_lowercase().contains("filecheck") {
            let is_check = has_suffix || word.split('-').next() == Some("CHECK");
            return is_check
                .then(|| format!("nothing checks this {word} line, since no RUN line calls FileCheck"));
        }
        if has_suffix && names_prefix(script, prefix) || names_prefix(script, word) {
            return None;
        }
        let is_prefix = prefix == "CHECK" || names_prefix(script, prefix);
        let meant = match FILECHECK_SUFFIXES.iter().find(|known| resembles(suffix, known)) {
            Some(known) if is_prefix && !has_suffix => format!("{prefix}-{known}"),
            _ if !is_prefix && resembles(prefix, "CHECK") => word.replacen(prefix, "CHECK", 1),
            _ => return None,
        };
        Some(format!("FileCheck does not read '{word}'; did you mean '{meant}'?"))
    }
}

impl Keyword {
    fn form(self) -> String {
        match self {
            Keyword::Golden | Keyword::Diagnostics => format!("{self} NAME: FLAGS"),
            Keyword::Keep => format!("{self}: PATTERN..."),
            Keyword::Run => format!("{self}: COMMAND"),
            Keyword::Requires | Keyword::Unsupported | Keyword::Xfail => format!("{self}: CONDITION"),
        }
    }

    /// Whether `text` reads as this directive's arguments, and not as a sentence.
    fn could_take(self, text: &str) -> bool {
        let words: Vec<_> = text.split_whitespace().collect();
        let is_flag = |word: &&str| {
            word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
        };
        let is_shouted = !text.contains(char::is_lowercase) && !text.contains('*');
        match self {
            Keyword::Golden | Keyword::Diagnostics => {
                words.is_empty() || words.iter().any(is_flag) || SUBCOMMANDS.contains(&words[0])
            }
            Keyword::Run => ["%s", "%t", "%clang", "%chevronc"].iter().any(|pattern| text.contains(pattern)),
            Keyword::Keep => !is_shouted && words.len() <= 2,
            Keyword::Requires | Keyword::Unsupported => text.contains("-registered-target"),
            Keyword::Xfail => true,
        }
    }
}

/// Whether `word` is `known`, or that with a letter or two mistyped.
fn resembles(word: &str, known: &str) -> bool {
    let limit = if known.len() > 8 { 2 } else { 1 };
    word.len().abs_diff(known.len()) <= limit
        && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && strsim::damerau_levenshtein(word, known) <= limit
}

/// Whether a command gives `word` to FileCheck, as in `--check-prefixes=HIP,CUDA`.
fn names_prefix(script: &str, word: &str) -> bool {
    script.split([' ', '\n', '=', ',', '"', '\'']).any(|part| part == word)
}
