//! Says what is wrong in the words that clang's users know, and finds where to carry on.

use chevronc_diagnostics::{Diagnostic, Location};
use lalrpop_util::ParseError;

use super::SyntaxError;
use super::item::{Context, Item};
use super::terminal::Terminal;
use crate::Punctuator::*;
use crate::ast::{Identifier, Name, NameKind, Qualifier, TokenRange};
use crate::{Keyword, Symbol, TokenId, TokenKind};

pub type Parsed<T> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    diagnostic: Box<Diagnostic>,
    at: TokenId,
    remedy: Remedy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Remedy {
    SkipItem,
    /// All that is wrong is a missing `;`, so the next item starts where this one failed.
    InsertSemicolon,
    /// Sema answers for the name, so the item can be parsed again with it as a type.
    AssumeType,
}

impl Failure {
    pub fn with_help(mut self, help: &str) -> Self {
        self.diagnostic = Box::new(self.diagnostic.with_help(help));
        self
    }

    /// The [`NameKind::Invalid`] name that caused the failure by not being a type.
    pub fn invalid_type(&self) -> Option<TokenId> {
        (self.remedy == Remedy::AssumeType).then_some(self.at)
    }
}

/// The terminals that would have fitted, as LALRPOP spells them.
struct Expected(Vec<String>);

impl Expected {
    fn has(&self, terminal: &str) -> bool {
        self.0.iter().any(|expected| expected.trim_matches('"') == terminal)
    }
}

/// Each terminal, from the most telling to the least, with how a message calls it.
const CLOSERS: [(&str, &str); 5] =
    [(")", "')'"), ("]", "']'"), (">>>", "'>>>'"), ("close >", "'>'"), ("}", "'}'")];
const OTHERS: [(&str, &str); 9] = [
    (":", "':'"),
    ("BUILTIN_TYPE", "a type"),
    ("TYPE", "a type"),
    ("(", "'('"),
    ("{", "'{'"),
    (",", "','"),
    ("while", "'while' in do/while loop"),
    ("catch", "'catch'"),
    ("STRING", "string literal"),
];

const CXX20_WORDS: [&str; 5] = ["concept", "requires", "consteval", "constinit", "char8_t"];

impl<'a> Item<'a, '_> {
    pub(super) fn failure(&self, at: TokenId, message: impl Into<String>) -> Failure {
        let at = at.min(self.tokens.all().end);
        let diagnostic = Box::new(Diagnostic::error(self.tokens.unit.location(at), message));
        Failure { diagnostic, at, remedy: Remedy::SkipItem }
    }

    /// Puts the automaton's error into words. `end` is where its input ran out, if it did.
    pub(super) fn explain(&self, error: ParseError<TokenId, Terminal<'a>, Failure>, end: TokenId) -> Failure {
        match error {
            ParseError::User { error } => error,
            ParseError::UnrecognizedToken { token: (at, terminal, end), expected } => {
                let expected = Expected(expected);
                match terminal {
                    Terminal::ValueName(name) if expected.has("TYPE_NAME") && !expected.has("VALUE_NAME") => {
                        self.not_a_type(name, end)
                    }
                    _ => self.unsupported(at).unwrap_or_else(|| self.mismatch(at, &expected)),
                }
            }
            ParseError::UnrecognizedEof { expected, .. } => self.mismatch(end, &Expected(expected)),
            ParseError::InvalidToken { location: at } | ParseError::ExtraToken { token: (at, ..) } => {
                self.mismatch(at, &Expected(Vec::new()))
            }
        }
    }

    fn unsupported(&self, at: TokenId) -> Option<Failure> {
        let tokens = self.tokens;
        let message = match tokens.kind(at) {
            TokenKind::Keyword(Keyword::Float128 | Keyword::Export) => {
                format!("'{}' is not supported", tokens.unit.spelling(at))
            }
            TokenKind::Keyword(Keyword::CoAwait | Keyword::CoReturn | Keyword::CoYield) => {
                let mut failure = self.failure(at, "coroutines are not supported");
                failure.diagnostic.is_once_per_file = true;
                return Some(failure);
            }
            TokenKind::Keyword(Keyword::Else) if at == self.range.start => {
                "'else' without a previous 'if'".into()
            }
            _ => return None,
        };
        Some(self.failure(at, message))
    }

    fn mismatch(&self, at: TokenId, expected: &Expected) -> Failure {
        let tokens = self.tokens;
        let first_of = |table: &[(&str, &'static str)]| {
            table.iter().find(|(terminal, _)| expected.has(terminal)).map(|&(_, wording)| wording)
        };
        let wanted = if expected.has("LITERAL") {
            "expression"
        } else if at == self.range.start
            && matches!(self.context, Context::Namespace | Context::Class(_) | Context::Block)
        {
            "a declaration"
        } else if let Some(closer) = first_of(&CLOSERS) {
            closer
        } else if expected.has(";") && (!expected.has("VALUE_NAME") || tokens.is(at.previous(), RightBrace)) {
            return self.missing_semicolon(at);
        } else if expected.has("VALUE_NAME") {
            if tokens.is_cxx() && expected.has("(") { "unqualified-id" } else { "identifier" }
        } else if expected.0.len() == 2 && expected.has("(") && expected.has("{") {
            if tokens.is_cxx() { "'(' for function-style cast or type construction" } else { "expression" }
        } else if let Some(other) = first_of(&OTHERS) {
            other
        } else {
            return self.failure(at, format!("unexpected '{}'", tokens.unit.spelling(at)));
        };
        self.failure(at, format!("expected {wanted}"))
    }

    fn missing_semicolon(&self, at: TokenId) -> Failure {
        let tokens = self.tokens;
        let start = tokens.skip_attributes(self.range.start);
        let place = match (tokens.keyword(start), self.context) {
            (Some(Keyword::For), _) => return self.failure(at, "expected ';' in 'for' statement specifier"),
            (Some(Keyword::Do), _) => "after do/while statement".into(),
            (Some(keyword @ (Keyword::Return | Keyword::Break | Keyword::Continue | Keyword::Goto)), _) => {
                format!("after {} statement", keyword.spelling())
            }
            (Some(key @ (Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum)), _)
                if tokens.is(at.previous(), RightBrace) =>
            {
                format!("after {}", key.spelling())
            }
            (_, Context::Block) if !self.is_declaring() => "after expression".into(),
            (_, Context::Namespace) => "after top level declarator".into(),
            _ => "at end of declaration".into(),
        };
        let diagnostic =
            Box::new(Diagnostic::error(self.end_of(at.previous()), format!("expected ';' {place}")));
        let starts_item =
            tokens.unit[at].starts_line() && tokens.is_word(at) && !tokens.is(at, Keyword::Else);
        Failure {
            diagnostic,
            at,
            remedy: if starts_item { Remedy::InsertSemicolon } else { Remedy::SkipItem },
        }
    }

    fn end_of(&self, at: TokenId) -> Location {
        let location = self.tokens.unit.location(at);
        if location.is_in_macro() { location } else { location.advanced(self.tokens.unit.spelling(at).len()) }
    }

    fn text(&self, symbol: Symbol) -> &str {
        self.tokens.unit.symbols.text(symbol)
    }

    /// A name makes no sense if the start of its qualifier makes none.
    fn undeclared_scope(&self, qualifier: Qualifier<'a>) -> Option<Failure> {
        qualifier.segments.iter().enumerate().find_map(|(index, segment)| {
            let Identifier::Plain(symbol) = segment.id else { return None };
            let outer = Qualifier { segments: &qualifier.segments[..index], ..qualifier };
            (self.classify(outer, symbol, segment.at) == NameKind::Undeclared).then(|| {
                self.undeclared(segment.at, format!("use of undeclared identifier '{}'", self.text(symbol)))
            })
        })
    }

    /// Where a name was looked for, as the end of a message.
    fn scope_of(&self, qualifier: Qualifier<'a>) -> String {
        let scope = qualifier.segments.last().map(|scope| self.tokens.unit.spelling(scope.at));
        scope.map_or_else(String::new, |scope| format!(" in '{scope}'"))
    }

    fn not_a_type(&self, name: &'a Name<'a>, end: TokenId) -> Failure {
        let (at, qualifier) = (name.last.at, name.qualifier);
        let lacks_type =
            matches!(self.tokens.punctuator(end), Some(LeftParenthesis | Equal | Semicolon | LeftBracket))
                && !matches!(self.tokens.keyword(at.previous()), Some(Keyword::New))
                && !self.tokens.is(at.previous(), Equal);
        let untyped = || self.failure(at, "a type specifier is required for all declarations");
        let Identifier::Plain(symbol) = name.last.id else { return untyped() };
        let text = self.text(symbol);
        self.undeclared_scope(qualifier).unwrap_or_else(|| match self.classify(qualifier, symbol, at) {
            NameKind::Invalid => Failure { remedy: Remedy::AssumeType, ..untyped() },
            // C++20 needs no `typename` where only a type fits.
            NameKind::Dependent if self.tokens.is_cxx20() => {
                Failure { remedy: Remedy::AssumeType, ..untyped() }
            }
            _ if lacks_type => untyped(),
            NameKind::Dependent => {
                self.failure(at, format!("missing 'typename' prior to dependent type name '{text}'"))
            }
            _ if qualifier.segments.is_empty() => self.undeclared(at, format!("unknown type name '{text}'")),
            _ => self.undeclared(at, format!("no type named '{text}'{}", self.scope_of(qualifier))),
        })
    }

    pub(super) fn not_a_template(&self, qualifier: Qualifier<'a>, at: TokenId, kind: NameKind) -> Failure {
        let text = self.tokens.unit.spelling(at);
        let message = match kind {
            NameKind::Dependent => {
                format!("use 'template' keyword to treat '{text}' as a dependent template name")
            }
            NameKind::Undeclared => format!("no template named '{text}'{}", self.scope_of(qualifier)),
            _ => format!("'{text}' is not a template"),
        };
        self.undeclared_scope(qualifier).unwrap_or_else(|| match kind {
            NameKind::Undeclared => self.undeclared(at, message),
            _ => self.failure(at, message),
        })
    }

    fn undeclared(&self, at: TokenId, message: String) -> Failure {
        match crate::standard_name_advice(self.tokens.unit.spelling(at)).filter(|_| self.tokens.is_cxx()) {
            Some(advice) => self.failure(at, message).with_help(&advice),
            None => self.failure(at, message),
        }
    }

    /// Newer syntax trips the parser somewhere in or just after it; naming it is more use than saying where.
    fn newer_feature(&self, failed_at: TokenId) -> Option<Failure> {
        let tokens = self.tokens;
        let end = failed_at.next().next().min(self.range.end);
        (self.range.start.0..end.0).map(TokenId).find_map(|at| {
            let spelling = tokens.unit.spelling(at);
            let is_declared =
                |symbol| self.classify(Qualifier::default(), symbol, at) != NameKind::Undeclared;
            let feature = match spelling {
                "<=" if tokens.is_joined(at.next(), Greater) => "<=>",
                _ if CXX20_WORDS.contains(&spelling) && !tokens.identifier(at).is_some_and(is_declared) => {
                    spelling
                }
                _ => return None,
            };
            Some(self.failure(at, format!("'{feature}' needs C++20")).with_help("pass -std=c++20"))
        })
    }

    fn is_declaring(&self) -> bool {
        match self.context {
            Context::Namespace | Context::Class(_) => true,
            // Only the types in a declaration's specifiers can make the question fail.
            Context::Block => self.is_declaration(self.range.start).unwrap_or(true),
            Context::MemberInitializers | Context::Requirements | Context::Deferred(_) => false,
        }
    }

    /// Gives up on the item, and gives the token at which the next one starts.
    pub(super) fn recover(&self, failure: Failure) -> (SyntaxError, TokenId) {
        let (tokens, TokenRange { start, end: limit }) = (self.tokens, self.range);
        self.overlay.borrow_mut().forget_from(start);
        let newer = if tokens.is_cxx() && !tokens.is_cxx20() { self.newer_feature(failure.at) } else { None };
        let failure = newer.unwrap_or(failure);
        let range = TokenRange {
            start,
            end: if failure.remedy == Remedy::InsertSemicolon { failure.at } else { limit },
        };
        let (end, declared) = if self.is_declaring() {
            let outline = tokens.outline(range);
            let words =
                outline.names.iter().map(|name| name.range).filter(|name| name.end == name.start.next());
            let end = if self.is_in_old_style_definition(start, failure.at) {
                tokens.skip_through(LeftBrace, start, limit)
            } else {
                outline.end
            };
            (end, words.filter_map(|name| tokens.identifier(name.start)).collect())
        } else if self.context != Context::Block {
            (limit, Vec::new())
        } else if tokens.is(start, Keyword::Case) {
            (tokens.skip_case_label(start, limit), Vec::new())
        } else {
            (self.statement_end(range).unwrap_or(limit), Vec::new())
        };
        (SyntaxError { diagnostic: failure.diagnostic, declared }, end.max(tokens.after(start)).min(limit))
    }
}
