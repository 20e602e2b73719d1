//! The conditions of `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:`, in the language of LLVM's lit.
//!
//! ```text
//! either = both ("||" both)*
//! both   = term ("&&" term)*
//! term   = "!" term | "(" either ")" | "*" | FEATURE
//! ```
//!
//! A feature may hold a regular expression in double braces, as in `target={{.*}}-linux-gnu`.

use std::iter::Peekable;
use std::sync::LazyLock;

use chevronc_cir::Target;
use regex_lite::Regex;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"&&|\|\||(?:[-+=.\w]|\{\{.+?\}\})+|\S").expect("the pattern is valid"));

const ALWAYS: [&str; 7] = [
    "true",
    "shell",
    "system-linux",
    "x86-registered-target",
    "nvptx-registered-target",
    "amdgpu-registered-target",
    "spirv-registered-target",
];
pub const CHEVRONC: &str = "chevronc";
pub const CLANG: &str = "clang";
pub const CIR: [&str; 2] = ["cir-support", "cir-enabled"];

const NESTING_LIMIT: usize = 100;

/// What holds for this call of `chevronc test`.
pub struct Features(Vec<String>);

impl Features {
    pub fn new<'a>(more: impl IntoIterator<Item = &'a str>) -> Self {
        let target = format!("target={}", Target::HOST_TRIPLE);
        Features(ALWAYS.into_iter().chain(more).map(String::from).chain([target]).collect())
    }

    /// Whether each of the conditions holds. Commas stand between them.
    pub fn evaluate(&self, list: &str) -> Result<Vec<bool>, String> {
        let tokens = TOKEN.find_iter(list).map(|token| token.as_str()).peekable();
        let mut reader = Reader { features: self, tokens, depth: 0 };
        let mut values = Vec::new();
        loop {
            values.push(reader.either()?);
            match reader.tokens.next() {
                None => return Ok(values),
                Some(",") => {}
                Some(other) => return Err(format!("expected ',', '&&' or '||' before '{other}'")),
            }
        }
    }

    fn has(&self, feature: &str) -> Result<bool, String> {
        if feature.contains("{{") {
            let pattern = crate::expected::pattern(feature)?;
            let whole = Regex::new(&format!("^{pattern}$")).map_err(|error| error.to_string())?;
            return Ok(self.0.iter().any(|present| whole.is_match(present)));
        }
        if self.0.iter().any(|present| present == feature) {
            return Ok(true);
        }
        // A misspelt feature would skip its case for ever.
        let mut known = ALWAYS.into_iter().chain([CHEVRONC, CLANG]).chain(CIR);
        match known.find(|known| strsim::damerau_levenshtein(known, feature) == 1) {
            Some(meant) => Err(format!("there is no feature '{feature}'; did you mean '{meant}'?")),
            None => Ok(false),
        }
    }
}

struct Reader<'a, Tokens: Iterator> {
    features: &'a Features,
    tokens: Peekable<Tokens>,
    depth: usize,
}

impl<'a, Tokens: Iterator<Item = &'a str>> Reader<'a, Tokens> {
    fn either(&mut self) -> Result<bool, String> {
        let mut holds = self.both()?;
        while self.tokens.next_if_eq(&"||").is_some() {
            holds |= self.both()?;
        }
        Ok(holds)
    }

    fn both(&mut self) -> Result<bool, String> {
        let mut holds = self.term()?;
        while self.tokens.next_if_eq(&"&&").is_some() {
            holds &= self.term()?;
        }
        Ok(holds)
    }

    fn term(&mut self) -> Result<bool, String> {
        self.depth += 1;
        let holds = match self.tokens.next() {
            _ if self.depth > NESTING_LIMIT => return Err("the condition is nested too deeply".into()),
            Some("!") => !self.term()?,
            Some("(") => {
                let holds = self.either()?;
                self.tokens.next_if_eq(&")").ok_or("a parenthesis is not closed")?;
                holds
            }
            Some("*") => true,
            Some(feature) if feature.contains(char::is_alphanumeric) || feature.starts_with("{{") => {
                self.features.has(feature)?
            }
            Some(other) => return Err(format!("expected a feature, not '{other}'")),
            None => return Err("expected a feature, or * for always".into()),
        };
        self.depth -= 1;
        Ok(holds)
    }
}
