//! Reads the directives in a case's comments, and refuses a comment that was meant for one.
//!
//! A slip must not pass for prose, or a check would silently be lost. Prose must not be taken for a slip either,
//! so unless a comment has a keyword's capitals and colon, its text has to look like that keyword's arguments.

use std::sync::LazyLock;

use regex_lite::Regex;
use strum::IntoEnumIterator;

use super::compiler::SUBCOMMANDS;
use super::filecheck::Prefixes;

/// `NAME: TEXT` or `: TEXT`, after a keyword.
static ARGUMENTS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:\s+([\w-]+))?\s*:(.*)$").expect("the pattern is valid"));

/// What a `RUN` line without `%s` or its like tends to start with.
const COMMANDS: [&str; 13] = [
    "true",
    "false",
    "not",
    "test",
    "exit",
    "echo",
    "cat",
    "grep",
    "diff",
    "cmp",
    "rm",
    "chevronc",
    "FileCheck",
];

/// How many of its first letters suggest a keyword, as `DIAG` does.
const ABBREVIATION: usize = 4;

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
pub struct Comment<'a> {
    line: usize,
    pub follows_code: bool,
    pub word: &'a str,
    pub rest: &'a str,
}

/// A directive that ends in `\` goes on in the next one, which has the same keyword.
pub fn read(text: &str) -> Result<Vec<Directive<'_>>, String> {
    let mut directives: Vec<Directive> = Vec::new();
    let mut others = Vec::new();
    let unfinished = |open: &Directive| {
        format!("line {}: the {} line ends in '\\', but nothing continues it", open.line, open.keyword)
    };
    for comment in comments(text) {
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
    let prefixes = Prefixes::new(commands.map(|directive| directive.text.as_str()), text);
    for comment in others {
        if let Some(slip) = comment.directive_slip(&prefixes).or_else(|| prefixes.slip(&comment)) {
            return Err(format!("line {}: {slip}", comment.line));
        }
    }
    match directives.last().filter(|last| last.text.ends_with('\\')) {
        Some(open) => Err(unfinished(open)),
        None => Ok(directives),
    }
}

fn comments(text: &str) -> Vec<Comment<'_>> {
    let mut comments = Vec::new();
    let mut is_in_block = false;
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        comments.extend(Comment::on(line, text, is_in_block));
        is_in_block = (is_in_block || text.starts_with("/*")) && !text.contains("*/");
    }
    comments
}

impl<'a> Comment<'a> {
    fn on(line: usize, text: &'a str, is_in_block: bool) -> Option<Self> {
        let start = if is_in_block || text.starts_with(['/', '*']) {
            0
        } else {
            text.find("//").or_else(|| text.find("/*"))?
        };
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

    fn directive_slip(&self, prefixes: &Prefixes) -> Option<String> {
        if self.follows_code {
            return self.directive().map(|found| format!("{} must begin its line", found.keyword));
        }
        // The name may have been joined to the keyword, as in `GOLDEN-hip:`.
        let word = self.word.split(['-', '_']).next().unwrap_or_default();
        let capitals = word.to_ascii_uppercase();
        let is_misspelt = |keyword: Keyword| resembles(&capitals, keyword.into());
        let keyword = Keyword::iter().find(|&keyword| is_misspelt(keyword) || keyword.starts_like(word))?;
        let is_exact = self.word.parse() == Ok(keyword);
        let could_take = |text| keyword.could_take(text) || keyword == Keyword::Run && is_command(text);
        let is_slip = match self.arguments() {
            _ if !is_exact && (prefixes.has(word) || prefixes.has(self.word)) => false,
            Some((_, text)) if word != capitals => {
                keyword != Keyword::Keep && !text.is_empty() && keyword.could_take(text)
            }
            Some(_) if is_misspelt(keyword) && !matches!(keyword, Keyword::Run | Keyword::Keep) => true,
            Some((_, text)) => could_take(text),
            None if !is_misspelt(keyword) && self.rest.trim().is_empty() => false,
            None => word == capitals && could_take(self.rest),
        };
        is_slip.then(|| {
            let problem = if is_exact { "is not followed by a colon" } else { "is no directive" };
            format!("'{}' {problem}; did you mean '{}'?", self.word, keyword.form())
        })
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

    /// Whether `word` may be a long keyword that was cut short.
    fn starts_like(self, word: &str) -> bool {
        let known: &str = self.into();
        !matches!(self, Keyword::Keep | Keyword::Xfail)
            && known.get(..ABBREVIATION).is_some_and(|start| word.starts_with(start))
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

fn is_command(text: &str) -> bool {
    text.contains(" | ") || text.split_whitespace().next().is_some_and(|first| COMMANDS.contains(&first))
}

/// Whether `word` is `known`, or that with a letter or two mistyped.
pub fn resembles(word: &str, known: &str) -> bool {
    let limit = if known.len() > 8 { 2 } else { 1 };
    word.len().abs_diff(known.len()) <= limit
        && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && strsim::damerau_levenshtein(word, known) <= limit
}
