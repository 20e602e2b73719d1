//! The last step of preprocessing: lexemes become the parser's tokens.

use chevronc_diagnostics::WarningLevels;
use rustc_hash::FxHashSet;

use super::pragma::Pragmas;
use super::{Origin, Preprocessor};
use crate::lexer::{Kind, Lexeme, Marks, stray};
use crate::symbol::{Interner, Symbol};
use crate::token::{Keyword, Punctuator, Token, TokenFlags, TokenId, TokenKind};
use crate::unit::{Settings, Standard};

/// Enough for the runtime header and much of the standard library.
const EXPECTED_TOKENS: usize = 120_000;
/// In dense code.
const BYTES_PER_TOKEN: usize = 3;

const CXX_OPERATOR_NAMES: [(&str, Punctuator); 11] = [
    ("and", Punctuator::AmpersandAmpersand),
    ("and_eq", Punctuator::AmpersandEqual),
    ("bitand", Punctuator::Ampersand),
    ("bitor", Punctuator::Pipe),
    ("compl", Punctuator::Tilde),
    ("not", Punctuator::Exclamation),
    ("not_eq", Punctuator::ExclamationEqual),
    ("or", Punctuator::PipePipe),
    ("or_eq", Punctuator::PipeEqual),
    ("xor", Punctuator::Caret),
    ("xor_eq", Punctuator::CaretEqual),
];

/// Keywords and operator names. They are interned first, so a symbol's index finds them.
pub(super) struct ReservedWords(Vec<TokenKind>);

impl ReservedWords {
    pub fn new(standard: Standard, symbols: &mut Interner) -> Self {
        let keywords =
            Keyword::spellings(standard).map(|(word, keyword)| (word, TokenKind::Keyword(keyword)));
        let operators = CXX_OPERATOR_NAMES.into_iter().filter(|_| standard.is_cxx());
        let operators = operators.map(|(word, operator)| (word, TokenKind::Punctuator(operator)));
        let mut kinds = Vec::new();
        for (word, kind) in keywords.chain(operators) {
            assert_eq!(symbols.intern(word).index(), kinds.len(), "'{word}' is reserved twice");
            kinds.push(kind);
        }
        Self(kinds)
    }

    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<TokenKind> {
        self.0.get(symbol.index()).copied()
    }
}

pub(super) struct Tokens {
    pub tokens: Vec<Token>,
    pub setting_changes: Vec<(TokenId, Settings)>,
    pub warning_changes: Vec<(TokenId, WarningLevels)>,
}

impl Tokens {
    /// Adds `first` as a `>`, then the rest of its operator.
    fn push_split(&mut self, first: Token, rest: &[Punctuator]) {
        self.tokens.push(Token { kind: TokenKind::Punctuator(Punctuator::Greater), ..first });
        let flags = first.flags.without(TokenFlags::AFTER_SPACE.with(TokenFlags::STARTS_LINE));
        for (index, &punctuator) in rest.iter().enumerate() {
            let distance = if first.location.is_in_macro() { 0 } else { index + 1 };
            let location = first.location.advanced(distance);
            self.tokens.push(Token { kind: TokenKind::Punctuator(punctuator), location, flags });
        }
    }

    /// Notes what a pragma has changed.
    fn follow(&mut self, pragmas: &Pragmas) {
        fn note<T: PartialEq>(changes: &mut Vec<(TokenId, T)>, next: TokenId, value: T) {
            if changes.last().is_none_or(|(_, last)| *last != value) {
                changes.push((next, value));
            }
        }
        let next = TokenId::new(self.tokens.len());
        note(&mut self.setting_changes, next, pragmas.settings());
        note(&mut self.warning_changes, next, pragmas.warnings);
    }
}

impl Preprocessor<'_> {
    pub(super) fn tokens(&mut self) -> Tokens {
        use Punctuator::{Equal, Greater, GreaterEqual, GreaterGreater, GreaterGreaterEqual};
        let expected = EXPECTED_TOKENS + self.main_file_size() / BYTES_PER_TOKEN;
        let mut result = Tokens {
            tokens: Vec::with_capacity(expected),
            setting_changes: vec![(TokenId(0), Settings::default())],
            warning_changes: vec![(TokenId(0), self.options.warnings)],
        };
        let mut reported_strays = FxHashSet::default();
        loop {
            let lexeme = self.next();
            let flags = self.flags(lexeme);
            let token = |kind| Token { kind, location: lexeme.location, flags };
            match lexeme.kind {
                Kind::Identifier(name) => {
                    result
                        .tokens
                        .push(token(self.reserved_words.get(name).unwrap_or(TokenKind::Identifier(name))));
                }
                Kind::Punctuator(punctuator) => {
                    let token = token(TokenKind::Punctuator(punctuator));
                    match punctuator {
                        GreaterEqual => result.push_split(token, &[Equal]),
                        GreaterGreater => result.push_split(token, &[Greater]),
                        GreaterGreaterEqual => result.push_split(token, &[Greater, Equal]),
                        _ => result.tokens.push(token),
                    }
                }
                Kind::Number(spelling) => result.tokens.push(token(TokenKind::Number(spelling))),
                Kind::Character(spelling) => result.tokens.push(token(TokenKind::Character(spelling))),
                Kind::String(spelling) => result.tokens.push(token(TokenKind::String(spelling))),
                Kind::Pragma(_) => result.follow(&self.pragmas),
                Kind::Stray(spelling) => {
                    if reported_strays.insert(spelling) {
                        self.report(stray::error(self.symbols.text(spelling), lexeme.location));
                    }
                }
                Kind::End => {
                    result.tokens.push(token(TokenKind::End));
                    return result;
                }
                Kind::Directive | Kind::Parameter(_) | Kind::Optional(_) | Kind::MacroEnd(_) => {
                    unreachable!("{:?} left the preprocessor", lexeme.kind)
                }
            }
        }
    }

    #[inline]
    fn flags(&self, lexeme: Lexeme) -> TokenFlags {
        let flag = |mark, flag| if lexeme.marks.contains(mark) { flag } else { TokenFlags::NONE };
        let origin = match self.file.origin {
            Origin::User => TokenFlags::NONE,
            Origin::ThirdParty | Origin::Platform => TokenFlags::SYSTEM,
            Origin::Library => TokenFlags::SYSTEM.with(TokenFlags::LIBRARY),
        };
        origin
            .with(flag(Marks::AFTER_SPACE, TokenFlags::AFTER_SPACE))
            .with(flag(Marks::STARTS_LINE, TokenFlags::STARTS_LINE))
    }
}
