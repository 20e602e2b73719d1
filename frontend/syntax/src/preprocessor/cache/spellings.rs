//! Tokens and lexemes in an entry.
//!
//! An entry lists the run's spellings in the order in which they were interned, so a replay numbers symbols as reading
//! would. Then it lists each distinct kind of lexeme. A token or a lexeme is two words: the position of its kind
//! together with its marks, and its location.

use chevronc_diagnostics::Location;
use rustc_hash::FxHashMap;

use super::words::{Reader, Writer};
use crate::lexer::{self, Kind, Lexeme, Marks};
use crate::preprocessor::tokens::ReservedWords;
use crate::symbol::{Interner, Symbol, SymbolSet};
use crate::token::{Token, TokenFlags, TokenKind};
use crate::unit::Standard;

const MARK_BITS: u32 = u8::BITS;

/// A kind is one of these, and a number whose meaning depends on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Identifier,
    Number,
    Character,
    String,
    Stray,
    /// The number holds the bytes of its spelling.
    Punctuator,
    Parameter,
    Optional,
}

const CLASSES: [Class; 8] = {
    use Class::*;
    [Identifier, Number, Character, String, Stray, Punctuator, Parameter, Optional]
};

pub(super) struct Encoder<'a> {
    symbols: SymbolSet,
    kinds: Vec<Kind>,
    positions: FxHashMap<Kind, u32>,
    reserved_words: &'a ReservedWords,
}

impl<'a> Encoder<'a> {
    pub fn new(interned: SymbolSet, reserved_words: &'a ReservedWords) -> Self {
        Self { symbols: interned, kinds: Vec::new(), positions: FxHashMap::default(), reserved_words }
    }

    pub fn symbol(&mut self, symbol: Symbol) -> u32 {
        self.symbols.insert(symbol)
    }

    pub fn lexemes(&mut self, lexemes: &[Lexeme]) -> Vec<u32> {
        let mut words = Vec::with_capacity(2 * lexemes.len());
        for lexeme in lexemes {
            words.push(self.kind(lexeme.kind) << MARK_BITS | u32::from(lexeme.marks.bits()));
            words.push(lexeme.location.to_bits());
        }
        words
    }

    pub fn tokens(&mut self, tokens: &[Token]) -> Vec<u32> {
        let mut positions = FxHashMap::default();
        let mut words = Vec::with_capacity(2 * tokens.len());
        for token in tokens {
            let position =
                *positions.entry(token.kind).or_insert_with(|| self.kind(self.written_as(token.kind)));
            words.push(position << MARK_BITS | bits_of(token.flags));
            words.push(token.location.to_bits());
        }
        words
    }

    /// Writes the tables that [`Decoder::read`] reads.
    pub fn write(mut self, words: &mut Writer, interner: &Interner) {
        let mut kinds = Writer::default();
        kinds.count(self.kinds.len());
        for kind in std::mem::take(&mut self.kinds) {
            let (class, number) = match kind {
                Kind::Identifier(symbol) => (Class::Identifier, self.symbol(symbol)),
                Kind::Number(symbol) => (Class::Number, self.symbol(symbol)),
                Kind::Character(symbol) => (Class::Character, self.symbol(symbol)),
                Kind::String(symbol) => (Class::String, self.symbol(symbol)),
                Kind::Stray(symbol) => (Class::Stray, self.symbol(symbol)),
                Kind::Punctuator(punctuator) => {
                    let bytes = punctuator.spelling().bytes().rev();
                    (Class::Punctuator, bytes.fold(0, |number, byte| number << 8 | u32::from(byte)))
                }
                Kind::Parameter(index) => (Class::Parameter, index),
                Kind::Optional(length) => (Class::Optional, length),
                Kind::Directive | Kind::End | Kind::Pragma(_) | Kind::MacroEnd(_) => {
                    unreachable!("{kind:?} is in no macro's body, and is no token")
                }
            };
            kinds.choice(&CLASSES, class);
            kinds.word(number);
        }
        let spellings = self.symbols.members().iter().map(|&symbol| interner.text(symbol));
        words.bytes(spellings.clone().collect::<String>().as_bytes());
        words.words(&spellings.map(|spelling| spelling.len() as u32).collect::<Vec<_>>());
        words.0.extend(kinds.0);
    }

    fn kind(&mut self, kind: Kind) -> u32 {
        *self.positions.entry(kind).or_insert_with(|| {
            self.kinds.push(kind);
            self.kinds.len() as u32 - 1
        })
    }

    fn written_as(&self, kind: TokenKind) -> Kind {
        match kind {
            TokenKind::Identifier(symbol) => Kind::Identifier(symbol),
            TokenKind::Keyword(_) => Kind::Identifier(self.reserved_words.spelling_of(kind)),
            TokenKind::Punctuator(punctuator) => Kind::Punctuator(punctuator),
            TokenKind::Number(symbol) => Kind::Number(symbol),
            TokenKind::Character(symbol) => Kind::Character(symbol),
            TokenKind::String(symbol) => Kind::String(symbol),
            TokenKind::End => unreachable!("a run ends before its unit"),
        }
    }
}

pub(super) struct Decoder {
    symbols: Vec<Symbol>,
    kinds: Vec<Kind>,
}

impl Decoder {
    pub fn read(entry: &mut Reader<'_>, interner: &mut Interner, standard: Standard) -> Self {
        let (mut text, lengths) = (entry.text(), entry.words());
        let mut symbols = Vec::with_capacity(lengths.len());
        for &length in lengths {
            let spelling;
            (spelling, text) = text.split_at(length as usize);
            symbols.push(interner.intern(spelling));
        }
        let kinds = (0..entry.count()).map(|_| match (entry.choice(&CLASSES), entry.word()) {
            (Class::Identifier, symbol) => Kind::Identifier(symbols[symbol as usize]),
            (Class::Number, symbol) => Kind::Number(symbols[symbol as usize]),
            (Class::Character, symbol) => Kind::Character(symbols[symbol as usize]),
            (Class::String, symbol) => Kind::String(symbols[symbol as usize]),
            (Class::Stray, symbol) => Kind::Stray(symbols[symbol as usize]),
            (Class::Punctuator, bytes) => {
                let spelling: String =
                    bytes.to_le_bytes().into_iter().take_while(|&byte| byte != 0).map(char::from).collect();
                lexer::single_token(&spelling, standard, interner).expect("a punctuator is a token").0
            }
            (Class::Parameter, index) => Kind::Parameter(index),
            (Class::Optional, length) => Kind::Optional(length),
        });
        let kinds = kinds.collect();
        Self { symbols, kinds }
    }

    #[inline]
    pub fn symbol(&self, position: u32) -> Symbol {
        self.symbols[position as usize]
    }

    #[inline]
    pub fn lexemes(&self, words: &[u32]) -> impl Iterator<Item = Lexeme> {
        words.as_chunks().0.iter().map(|&[word, location]| Lexeme {
            kind: self.kinds[(word >> MARK_BITS) as usize],
            location: Location::from_bits(location),
            marks: Marks::from_bits_retain(word as u8),
        })
    }

    pub fn append_tokens(&self, words: &[u32], reserved_words: &ReservedWords, tokens: &mut Vec<Token>) {
        let token_kind = |&kind| reserved_words.token_kind(kind).unwrap_or(TokenKind::End);
        let kinds: Vec<_> = self.kinds.iter().map(token_kind).collect();
        tokens.extend(words.as_chunks().0.iter().map(|&[word, location]| Token {
            kind: kinds[(word >> MARK_BITS) as usize],
            location: Location::from_bits(location),
            flags: FLAGS_BY_BITS[word as usize % FLAGS_BY_BITS.len()],
        }));
    }
}

const FLAGS: [TokenFlags; 4] =
    [TokenFlags::AFTER_SPACE, TokenFlags::STARTS_LINE, TokenFlags::SYSTEM, TokenFlags::LIBRARY];

const FLAGS_BY_BITS: [TokenFlags; 1 << FLAGS.len()] = {
    let mut table = [TokenFlags::NONE; _];
    let mut bits = 1;
    while bits < table.len() {
        table[bits] = table[bits & (bits - 1)].with(FLAGS[bits.trailing_zeros() as usize]);
        bits += 1;
    }
    table
};

fn bits_of(flags: TokenFlags) -> u32 {
    FLAGS.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flags.has(flag)))
}
