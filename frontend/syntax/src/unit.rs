//! One side of a source file after preprocessing: the input of the parser, which never changes it.

use std::ops::Index;

use chevronc_diagnostics::{Location, SourceMap};

use crate::preprocessor::Header;
use crate::symbol::Interner;
use crate::token::{Token, TokenFlags, TokenId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    C,
    Cxx,
    Cuda,
    Hip,
}

impl Language {
    /// True for C++ and for its GPU dialects.
    pub fn is_cxx(self) -> bool {
        self != Self::C
    }

    pub fn is_gpu(self) -> bool {
        matches!(self, Self::Cuda | Self::Hip)
    }
}

/// The edition of C or C++. GNU extensions are always on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standard {
    C89,
    C99,
    C11,
    C17,
    C23,
    Cxx11,
    Cxx14,
    Cxx17,
    Cxx20,
    Cxx23,
}

impl Standard {
    pub fn default_for(language: Language) -> Self {
        if language.is_cxx() { Self::Cxx17 } else { Self::C17 }
    }

    pub fn is_cxx(self) -> bool {
        matches!(self, Self::Cxx11 | Self::Cxx14 | Self::Cxx17 | Self::Cxx20 | Self::Cxx23)
    }

    pub fn year(self) -> u32 {
        match self {
            Self::C89 => 1989,
            Self::C99 => 1999,
            Self::C11 | Self::Cxx11 => 2011,
            Self::Cxx14 => 2014,
            Self::C17 | Self::Cxx17 => 2017,
            Self::Cxx20 => 2020,
            Self::C23 | Self::Cxx23 => 2023,
        }
    }
}

#[derive(Debug)]
pub struct Unit {
    /// Ends with one [`crate::TokenKind::End`].
    pub tokens: Vec<Token>,
    pub symbols: Interner,
    pub sources: SourceMap,
    pub headers: Vec<Header>,
    pub language: Language,
    pub standard: Standard,
    /// Each change made by `#pragma pack`, with the first token that it applies to, in order.
    pub(crate) packing_changes: Vec<(TokenId, Option<u32>)>,
}

impl Unit {
    #[inline]
    pub fn location(&self, token: TokenId) -> Location {
        self[token].location
    }

    pub fn spelling(&self, token: TokenId) -> &str {
        self[token].kind.spelling(&self.symbols)
    }

    /// Whether the token stands in a bundled header. A token from a macro stands where the macro is used.
    #[inline]
    pub fn is_library(&self, token: TokenId) -> bool {
        self[token].flags.has(TokenFlags::LIBRARY)
    }

    /// Whether the token stands in a bundled or a system header.
    #[inline]
    pub fn is_system(&self, token: TokenId) -> bool {
        self[token].flags.has(TokenFlags::SYSTEM)
    }

    /// The greatest alignment, in bytes, that `#pragma pack` allows for fields at this token.
    pub fn packing(&self, token: TokenId) -> Option<u32> {
        let in_force = self.packing_changes.partition_point(|&(first, _)| first <= token);
        self.packing_changes[..in_force].last()?.1
    }
}

impl Index<TokenId> for Unit {
    type Output = Token;

    #[inline]
    fn index(&self, token: TokenId) -> &Token {
        &self.tokens[token.index()]
    }
}

impl Index<TokenId> for Vec<Token> {
    type Output = Token;

    #[inline]
    fn index(&self, token: TokenId) -> &Token {
        &self[token.index()]
    }
}
