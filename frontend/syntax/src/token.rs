//! The tokens that the parser reads.

use chevronc_diagnostics::Location;

pub use crate::keyword::Keyword;
use crate::symbol::{Interner, Symbol};

/// A position in a unit's tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TokenId(pub u32);

impl TokenId {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The token before this one; the first token is its own.
    #[inline]
    #[must_use]
    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub location: Location,
    pub flags: TokenFlags,
}

impl Token {
    /// Whether nothing separates this token from the one before, as in the second half of `>>`.
    #[inline]
    pub fn touches_previous(self) -> bool {
        !self.flags.has(TokenFlags::AFTER_SPACE.with(TokenFlags::STARTS_LINE))
    }

    #[inline]
    pub fn starts_line(self) -> bool {
        self.flags.has(TokenFlags::STARTS_LINE)
    }
}

/// The symbol of a literal is its whole spelling, with prefix, quotes and suffix: see [`crate::literal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Identifier(Symbol),
    Keyword(Keyword),
    Punctuator(Punctuator),
    Number(Symbol),
    Character(Symbol),
    String(Symbol),
    End,
}

impl TokenKind {
    pub fn spelling(self, symbols: &Interner) -> &str {
        match self {
            Self::Identifier(symbol)
            | Self::Number(symbol)
            | Self::Character(symbol)
            | Self::String(symbol) => symbols.text(symbol),
            Self::Keyword(keyword) => keyword.spelling(),
            Self::Punctuator(punctuator) => punctuator.spelling(),
            Self::End => "",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TokenFlags(u8);

impl TokenFlags {
    pub const NONE: Self = Self(0);
    pub const AFTER_SPACE: Self = Self(1);
    pub const STARTS_LINE: Self = Self(1 << 1);
    /// The token stands in a bundled or system header.
    pub const SYSTEM: Self = Self(1 << 2);
    /// The token stands in a bundled header.
    pub const LIBRARY: Self = Self(1 << 3);

    /// Whether any of `flags` is set.
    #[inline]
    pub const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    #[inline]
    #[must_use]
    pub const fn with(self, flags: Self) -> Self {
        Self(self.0 | flags.0)
    }

    #[inline]
    #[must_use]
    pub const fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }
}

macro_rules! punctuators {
    ($($punctuator:ident $spelling:literal,)*) => {
        /// A unit's tokens never hold `>>`, `>=` or `>>=`, because their `>` may close a template
        /// argument list. They arrive as `>` and `=` tokens that touch, for the parser to join.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Punctuator {
            $($punctuator,)*
        }

        impl Punctuator {
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$punctuator => $spelling,)*
                }
            }
        }
    };
}

punctuators! {
    LeftParenthesis "(",
    RightParenthesis ")",
    LeftBracket "[",
    RightBracket "]",
    LeftBrace "{",
    RightBrace "}",
    Comma ",",
    Semicolon ";",
    Colon ":",
    ColonColon "::",
    Question "?",
    Dot ".",
    DotStar ".*",
    Ellipsis "...",
    Arrow "->",
    ArrowStar "->*",
    Plus "+",
    PlusPlus "++",
    PlusEqual "+=",
    Minus "-",
    MinusMinus "--",
    MinusEqual "-=",
    Star "*",
    StarEqual "*=",
    Slash "/",
    SlashEqual "/=",
    Percent "%",
    PercentEqual "%=",
    Ampersand "&",
    AmpersandAmpersand "&&",
    AmpersandEqual "&=",
    Pipe "|",
    PipePipe "||",
    PipeEqual "|=",
    Caret "^",
    CaretEqual "^=",
    Tilde "~",
    Exclamation "!",
    ExclamationEqual "!=",
    Equal "=",
    EqualEqual "==",
    Less "<",
    LessEqual "<=",
    LessLess "<<",
    LessLessEqual "<<=",
    Greater ">",
    GreaterEqual ">=",
    GreaterGreater ">>",
    GreaterGreaterEqual ">>=",
    Hash "#",
    HashHash "##",
}
