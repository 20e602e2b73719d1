//! The last step of preprocessing: lexemes become the parser's tokens.

use chevronc_diagnostics::WarningLevels;
use rustc_hash::FxHashSet;

use super::contraction::Contraction;
use super::pragma::Pragmas;
use super::{HeaderRun, Origin, Preprocessor, UnsavedRun};
use crate::lexer::{Kind, Lexeme, Marks, stray};
use crate::symbol::{Interner, Symbol};
use crate::token::{Keyword, Punctuator, Token, TokenFlags, TokenId, TokenKind};
use crate::unit::{Settings, Standard};

/// Enough for the runtime header and much of the standard library. Room that stays unused is never touched.
const EXPECTED_TOKENS: usize = 500_000;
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
pub(super) struct ReservedWords {
    kinds: Vec<TokenKind>,
    symbols: Vec<Symbol>,
}

impl ReservedWords {
    pub fn new(standard: Standard, symbols: &mut Interner) -> Self {
        let keywords =
            Keyword::spellings(standard).map(|(word, keyword)| (word, TokenKind::Keyword(keyword)));
        let operators = CXX_OPERATOR_NAMES.into_iter().filter(|_| standard.is_cxx());
        let operators = operators.map(|(word, operator)| (word, TokenKind::Punctuator(operator)));
        let mut words = Self { kinds: Vec::new(), symbols: Vec::new() };
        for (word, kind) in keywords.chain(operators) {
            let symbol = symbols.intern(word);
            assert_eq!(symbol.index(), words.kinds.len(), "'{word}' is reserved twice");
            words.kinds.push(kind);
            words.symbols.push(symbol);
        }
        words
    }

    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<TokenKind> {
        self.kinds.get(symbol.index()).copied()
    }

    /// One of the words that stand for a keyword.
    pub fn spelling_of(&self, kind: TokenKind) -> Symbol {
        self.symbols[self.kinds.iter().position(|&each| each == kind).expect("a word gave this keyword")]
    }

    /// What a lexeme is to the parser, if it is anything.
    #[inline(always)]
    pub fn token_kind(&self, kind: Kind) -> Option<TokenKind> {
        Some(match kind {
            Kind::Identifier(name) => self.get(name).unwrap_or(TokenKind::Identifier(name)),
            Kind::Punctuator(punctuator) => TokenKind::Punctuator(punctuator),
            Kind::Number(spelling) => TokenKind::Number(spelling),
            Kind::Character(spelling) => TokenKind::Character(spelling),
            Kind::String(spelling) => TokenKind::String(spelling),
            _ => return None,
        })
    }
}

/// The parts of the unit that grow as it is read.
pub(super) struct Output {
    pub tokens: Vec<Token>,
    pub setting_changes: Vec<(TokenId, Settings)>,
    pub warning_changes: Vec<(TokenId, WarningLevels)>,
    pub contraction_pragmas: Vec<(TokenId, Contraction)>,
    pub runs: Vec<HeaderRun>,
    pub unsaved_runs: Vec<UnsavedRun>,
}

impl Output {
    pub fn new(warnings: WarningLevels) -> Self {
        Self {
            tokens: Vec::new(),
            setting_changes: vec![(TokenId(0), Settings::default())],
            warning_changes: vec![(TokenId(0), warnings)],
            contraction_pragmas: Vec::new(),
            runs: Vec::new(),
            unsaved_runs: Vec::new(),
        }
    }

    pub fn next_id(&self) -> TokenId {
        TokenId::new(self.tokens.len())
    }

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
    fn follow(&mut self, pragmas: &mut Pragmas) {
        fn note<T: PartialEq>(changes: &mut Vec<(TokenId, T)>, next: TokenId, value: T) {
            if changes.last().is_none_or(|(_, last)| *last != value) {
                changes.push((next, value));
            }
        }
        let next = self.next_id();
        note(&mut self.setting_changes, next, pragmas.settings());
        note(&mut self.warning_changes, next, pragmas.warnings);
        self.contraction_pragmas.extend(pragmas.contraction.take().map(|contraction| (next, contraction)));
    }
}

impl Preprocessor<'_> {
    pub(super) fn read_tokens(&mut self) {
        use Punctuator::{Equal, Greater, GreaterEqual, GreaterGreater, GreaterGreaterEqual};
        self.output.tokens.reserve(EXPECTED_TOKENS + self.main_file_size() / BYTES_PER_TOKEN);
        let mut reported_strays = FxHashSet::default();
        loop {
            let lexeme = self.next();
            let kind = self.reserved_words.token_kind(lexeme.kind).unwrap_or(TokenKind::End);
            let token = Token { kind, location: lexeme.location, flags: self.flags(lexeme) };
            match lexeme.kind {
                Kind::Punctuator(GreaterEqual) => self.output.push_split(token, &[Equal]),
                Kind::Punctuator(GreaterGreater) => self.output.push_split(token, &[Greater]),
                Kind::Punctuator(GreaterGreaterEqual) => self.output.push_split(token, &[Greater, Equal]),
                Kind::Identifier(_) | Kind::Punctuator(_) | Kind::Number(_) | Kind::Character(_) => {
                    self.output.tokens.push(token);
                }
                Kind::String(spelling) => {
                    self.intern_literal_suffix(spelling);
                    self.output.tokens.push(token);
                }
                Kind::Pragma(_) => self.output.follow(&mut self.pragmas),
                Kind::Stray(spelling) => {
                    self.spoil_run();
                    if reported_strays.insert(spelling) {
                        self.report(stray::error(self.symbols.text(spelling), lexeme.location));
                    }
                }
                Kind::End => return self.output.tokens.push(token),
                Kind::Directive | Kind::Parameter(_) | Kind::Optional(_) | Kind::MacroEnd(_) => {
                    unreachable!("{:?} left the preprocessor", lexeme.kind)
                }
            }
        }
    }

    /// The suffix in `operator""_km` is part of a string token, but is a name to the parser.
    fn intern_literal_suffix(&mut self, string: Symbol) {
        if self.output.tokens.last().is_some_and(|last| last.kind == TokenKind::Keyword(Keyword::Operator)) {
            let suffix = self.symbols.text(string).trim_start_matches('"').to_owned();
            self.symbols.intern(&suffix);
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
