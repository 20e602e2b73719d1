//! Preprocessing tokens. Unlike the parser's tokens they know no keywords and remember their spelling.

use chevronc_diagnostics::Location;

use crate::symbol::{Interner, Symbol};
use crate::token::Punctuator;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub kind: Kind,
    pub location: Location,
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Identifier(Symbol),
    Punctuator(Punctuator),
    Number(Symbol),
    Character(Symbol),
    String(Symbol),
    /// A character that starts no token, or a literal that never closes. An error only if it reaches the parser.
    Stray(Symbol),
    /// A `#` that starts a line.
    Directive,
    /// The end of a file, of a directive's line, or of a macro's argument.
    End,
    /// A pragma that has been obeyed, with its text.
    Pragma(Symbol),
    /// In a macro's body: the parameter with this index.
    Parameter(u32),
    /// In a macro's body: a `__VA_OPT__` that holds this many of the following lexemes.
    Optional(u32),
    /// Follows an expansion: from here on the macro with this index may expand again.
    MacroEnd(u32),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Marks: u8 {
        const AFTER_SPACE = 1;
        const STARTS_LINE = 1 << 1;
        /// Written in a bundled header, so a user's macro of the same name does not apply.
        const FROM_LIBRARY = 1 << 2;
        /// A macro's name that was met inside its own expansion, and never expands.
        const PAINTED = 1 << 3;
        const DIGRAPH = 1 << 4;
        /// In a macro's body: `##` follows.
        const PASTES = 1 << 5;
        /// In a macro's body: `#` precedes.
        const STRINGIFIED = 1 << 6;

        const SPACING = Self::AFTER_SPACE.bits() | Self::STARTS_LINE.bits();
    }
}

impl Lexeme {
    #[inline]
    pub fn is(self, punctuator: Punctuator) -> bool {
        self.kind == Kind::Punctuator(punctuator)
    }

    #[inline]
    pub fn is_end(self) -> bool {
        self.kind == Kind::End
    }

    pub fn is_spaced(self) -> bool {
        self.marks.intersects(Marks::SPACING)
    }

    /// Takes over the white space before the lexeme that this one replaces.
    #[inline]
    pub fn set_spacing(&mut self, marks: Marks) {
        self.marks = (self.marks - Marks::SPACING) | (marks & Marks::SPACING);
    }

    /// A lexeme of another kind in the same place.
    pub fn replaced_by(self, kind: Kind) -> Self {
        Self { kind, location: self.location, marks: self.marks & Marks::SPACING }
    }

    pub fn spelling(self, symbols: &Interner) -> &str {
        match self.kind {
            Kind::Identifier(symbol)
            | Kind::Number(symbol)
            | Kind::Character(symbol)
            | Kind::String(symbol)
            | Kind::Stray(symbol) => symbols.text(symbol),
            Kind::Punctuator(punctuator) if self.marks.contains(Marks::DIGRAPH) => digraph(punctuator),
            Kind::Punctuator(punctuator) => punctuator.spelling(),
            Kind::Directive => "#",
            Kind::End | Kind::Pragma(_) | Kind::Parameter(_) | Kind::Optional(_) | Kind::MacroEnd(_) => "",
        }
    }
}

fn digraph(punctuator: Punctuator) -> &'static str {
    match punctuator {
        Punctuator::LeftBracket => "<:",
        Punctuator::RightBracket => ":>",
        Punctuator::LeftBrace => "<%",
        Punctuator::RightBrace => "%>",
        Punctuator::Hash => "%:",
        _ => "%:%:",
    }
}

/// The lexemes' spellings, with one space wherever any white space was written between two.
pub(crate) fn spell(lexemes: &[Lexeme], symbols: &Interner) -> String {
    let mut text = String::new();
    for lexeme in lexemes {
        if lexeme.is_spaced() && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(lexeme.spelling(symbols));
    }
    text
}
