//! Says what is wrong in the words that clang's users know, and finds where to carry on.

use chevronc_diagnostics::{Diagnostic, Location, NamedError};
use lalrpop_util::ParseError;

use super::SyntaxError;
use super::item::{Context, Item};
use super::terminal::Terminal;
use crate::Punctuator::*;
use crate::ast::{Identifier, Name, NameKind, Qualifier, TokenRange};
use crate::diag::{self, ParserError, SemicolonPlace, Wanted, Within};
use crate::{Keyword, TokenId, TokenKind};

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
    fn with_help(mut self, help: &str) -> Self {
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
const CLOSERS: [(&str, Wanted); 5] = [
    (")", Wanted::Token(RightParenthesis)),
    ("]", Wanted::Token(RightBracket)),
    (">>>", Wanted::LaunchEnd),
    ("close >", Wanted::Token(Greater)),
    ("}", Wanted::Token(RightBrace)),
];
const OTHERS: [(&str, Wanted); 9] = [
    (":", Wanted::Token(Colon)),
    ("BUILTIN_TYPE", Wanted::Type),
    ("TYPE", Wanted::Type),
    ("(", Wanted::Token(LeftParenthesis)),
    ("{", Wanted::Token(LeftBrace)),
    (",", Wanted::Token(Comma)),
    ("while", Wanted::While),
    ("catch", Wanted::Catch),
    ("STRING", Wanted::String),
];

const CXX20_WORDS: [&str; 5] = ["concept", "requires", "consteval", "constinit", "char8_t"];

impl<'a> Item<'a, '_> {
    pub(super) fn failure(&self, at: TokenId, problem: ParserError) -> Failure {
        let at = at.min(self.tokens.all().end);
        let diagnostic = self.diagnostic(self.tokens.unit.location(at), problem);
        Failure { diagnostic, at, remedy: Remedy::SkipItem }
    }

    pub(super) fn expected(&self, at: TokenId, wanted: Wanted) -> Failure {
        self.failure(at, diag::ExpectedSyntax(wanted))
    }

    fn diagnostic(&self, location: Location, problem: ParserError) -> Box<Diagnostic> {
        let is_once_per_file = matches!(problem, diag::UnsupportedCoroutines);
        Box::new(Diagnostic { is_once_per_file, ..problem.to_diagnostic(Some(location), self.tokens.unit) })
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
        let problem = match self.tokens.kind(at) {
            TokenKind::Keyword(Keyword::Float128 | Keyword::Export) => diag::UnsupportedKeyword(at),
            TokenKind::Keyword(Keyword::CoAwait | Keyword::CoReturn | Keyword::CoYield) => {
                diag::UnsupportedCoroutines
            }
            TokenKind::Keyword(Keyword::Else) if at == self.range.start => diag::ElseWithoutIf,
            _ => return None,
        };
        Some(self.failure(at, problem))
    }

    fn mismatch(&self, at: TokenId, expected: &Expected) -> Failure {
        let tokens = self.tokens;
        let first_of = |table: &[(&str, Wanted)]| {
            table.iter().find(|(terminal, _)| expected.has(terminal)).map(|&(_, wording)| wording)
        };
        let wanted = if expected.has("LITERAL") {
            Wanted::Expression
        } else if at == self.range.start
            && matches!(self.context, Context::Namespace | Context::Class(_) | Context::Block)
        {
            Wanted::Declaration
        } else if let Some(closer) = first_of(&CLOSERS) {
            closer
        } else if expected.has(";") && (!expected.has("VALUE_NAME") || tokens.is(at.previous(), RightBrace)) {
            return self.missing_semicolon(at);
        } else if expected.has("VALUE_NAME") {
            if tokens.is_cxx() && expected.has("(") { Wanted::UnqualifiedId } else { Wanted::Identifier }
        } else if expected.0.len() == 2 && expected.has("(") && expected.has("{") {
            if tokens.is_cxx() { Wanted::Construction } else { Wanted::Expression }
        } else if let Some(other) = first_of(&OTHERS) {
            other
        } else {
            return self.failure(at, diag::UnexpectedToken(at));
        };
        self.expected(at, wanted)
    }

    fn missing_semicolon(&self, at: TokenId) -> Failure {
        let tokens = self.tokens;
        let start = tokens.skip_attributes(self.range.start);
        let place = match (tokens.keyword(start), self.context) {
            (Some(Keyword::For), _) => return self.failure(at, diag::ExpectedSemicolon(SemicolonPlace::For)),
            (Some(Keyword::Do), _) => SemicolonPlace::Do,
            (Some(keyword @ (Keyword::Return | Keyword::Break | Keyword::Continue | Keyword::Goto)), _) => {
                SemicolonPlace::Jump(keyword)
            }
            (Some(key @ (Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum)), _)
                if tokens.is(at.previous(), RightBrace) =>
            {
                SemicolonPlace::Tag(key)
            }
            (_, Context::Block) if !self.is_declaring() => SemicolonPlace::Expression,
            (_, Context::Namespace) => SemicolonPlace::TopLevel,
            _ => SemicolonPlace::Declaration,
        };
        let diagnostic = self.diagnostic(self.end_of(at.previous()), diag::ExpectedSemicolon(place));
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

    /// A name makes no sense if the start of its qualifier makes none.
    fn undeclared_scope(&self, qualifier: Qualifier<'a>) -> Option<Failure> {
        qualifier.segments.iter().enumerate().find_map(|(index, segment)| {
            let Identifier::Plain(symbol) = segment.id else { return None };
            let outer = Qualifier { segments: &qualifier.segments[..index], ..qualifier };
            (self.classify(outer, symbol, segment.at) == NameKind::Undeclared)
                .then(|| self.undeclared(segment.at, diag::UndeclaredQualifier(symbol)))
        })
    }

    fn not_a_type(&self, name: &'a Name<'a>, end: TokenId) -> Failure {
        let (at, qualifier) = (name.last.at, name.qualifier);
        let lacks_type =
            matches!(self.tokens.punctuator(end), Some(LeftParenthesis | Equal | Semicolon | LeftBracket))
                && !matches!(self.tokens.keyword(at.previous()), Some(Keyword::New))
                && !self.tokens.is(at.previous(), Equal);
        let untyped = || self.failure(at, diag::UntypedDeclaration);
        let Identifier::Plain(symbol) = name.last.id else { return untyped() };

        self.undeclared_scope(qualifier).unwrap_or_else(|| match self.classify(qualifier, symbol, at) {
            NameKind::Invalid => Failure { remedy: Remedy::AssumeType, ..untyped() },
            // C++20 needs no `typename` where only a type fits.
            NameKind::Dependent if self.tokens.is_cxx20() => {
                Failure { remedy: Remedy::AssumeType, ..untyped() }
            }
            _ if lacks_type => untyped(),
            NameKind::Dependent => self.failure(at, diag::MissingTypename(symbol)),
            _ if qualifier.segments.is_empty() => self.undeclared(at, diag::UndeclaredTypeName(symbol)),
            _ => self.undeclared(at, diag::NoSuchMemberType(symbol, scope_of(qualifier))),
        })
    }

    pub(super) fn not_a_template(&self, qualifier: Qualifier<'a>, at: TokenId, kind: NameKind) -> Failure {
        let problem = match kind {
            NameKind::Dependent => diag::MissingTemplateKeyword(at),
            NameKind::Undeclared => diag::NoSuchTemplate(at, scope_of(qualifier)),
            _ => diag::ArgumentsAfterNonTemplate(at),
        };
        self.undeclared_scope(qualifier).unwrap_or_else(|| match kind {
            NameKind::Undeclared => self.undeclared(at, problem),
            _ => self.failure(at, problem),
        })
    }

    fn undeclared(&self, at: TokenId, problem: ParserError) -> Failure {
        match crate::standard_name_advice(self.tokens.unit.spelling(at)).filter(|_| self.tokens.is_cxx()) {
            Some(advice) => self.failure(at, problem).with_help(&advice),
            None => self.failure(at, problem),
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
            let problem = match spelling {
                "<=" if tokens.is_joined(at.next(), Greater) => diag::ThreeWayNeedsCxx20,
                _ if CXX20_WORDS.contains(&spelling) && !tokens.identifier(at).is_some_and(is_declared) => {
                    diag::KeywordNeedsCxx20(at)
                }
                _ => return None,
            };
            Some(self.failure(at, problem))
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

fn scope_of(qualifier: Qualifier) -> Option<Within> {
    qualifier.segments.last().map(|scope| Within::Scope(scope.at))
}
