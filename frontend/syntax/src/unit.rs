//! One side of a source file after preprocessing: the input of the parser, which never changes it.

use std::ops::Index;

use chevronc_diagnostics::{Diagnostic, Location, SourceMap, Warning, WarningLevels};

use crate::preprocessor::Contraction;
use crate::preprocessor::{Header, HeaderRun, UnsavedRun};
use crate::symbol::{Interner, Symbol};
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
    /// In order. Any tokens between them may be from system headers too.
    pub header_runs: Vec<HeaderRun>,
    pub(crate) unsaved_runs: Vec<UnsavedRun>,
    pub language: Language,
    pub standard: Standard,
    /// The pragmas that name a symbol. Each holds for the whole unit.
    pub symbol_pragmas: Vec<SymbolPragma>,
    /// Each change that pragmas make, with the first token that it applies to, in order.
    pub(crate) setting_changes: Vec<(TokenId, Settings)>,
    /// The same for warnings. The first entry is what the flags have asked for.
    pub(crate) warning_changes: Vec<(TokenId, WarningLevels)>,
    pub(crate) contraction_changes: Vec<(TokenId, Contraction)>,
}

/// What pragmas say of the declarations that follow them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub packing: Option<u32>,
    pub visibility: Option<PragmaVisibility>,
    pub forces_both_sides: bool,
}

/// The operand of `#pragma GCC visibility push`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PragmaVisibility {
    Default,
    Hidden,
    Protected,
}

/// Such a pragma applies to the function or variable whose symbol is `name`: one with C's linkage, in C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolPragma {
    /// `#pragma weak name`
    Weak { name: Symbol },
    /// `#pragma redefine_extname name label`
    Renamed { name: Symbol, label: Symbol },
}

impl Unit {
    #[inline]
    pub fn location(&self, token: TokenId) -> Location {
        self[token].location
    }

    pub fn spelling(&self, token: TokenId) -> &str {
        self[token].kind.spelling(&self.symbols)
    }

    /// The arguments of a `[[clang::atomic(...)]]` that stands just before `brace`.
    pub fn atomic_options(&self, brace: TokenId) -> Vec<TokenId> {
        let mut before = (0..brace.0).rev().map(TokenId);
        let mut precedes = |words: &[&str]| {
            words.iter().all(|&word| before.next().is_some_and(|token| self.spelling(token) == word))
        };
        if !precedes(&["]", "]", ")"]) {
            return Vec::new();
        }
        let inside = before.by_ref().take_while(|&token| self.spelling(token) != "(");
        let mut options: Vec<_> = inside.filter(|&token| self.spelling(token) != ",").collect();
        options.reverse();
        let is_atomic = before.map(|token| self.spelling(token)).take(3).eq(["atomic", "::", "clang"]);
        if is_atomic { options } else { Vec::new() }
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

    pub fn header_run_at(&self, token: TokenId) -> Option<&HeaderRun> {
        let position = self.header_runs.partition_point(|run| run.tokens.end <= token);
        self.header_runs.get(position).filter(|run| run.tokens.start <= token)
    }

    /// The greatest alignment, in bytes, that `#pragma pack` allows for fields at this token.
    pub fn packing(&self, token: TokenId) -> Option<u32> {
        in_force(&self.setting_changes, token)?.packing
    }

    /// The visibility that `#pragma GCC visibility` gives to a declaration at this token.
    pub fn visibility(&self, token: TokenId) -> Option<PragmaVisibility> {
        in_force(&self.setting_changes, token)?.visibility
    }

    /// Whether this token is within `#pragma clang force_cuda_host_device begin` and `end`.
    pub fn forces_both_sides(&self, token: TokenId) -> bool {
        in_force(&self.setting_changes, token).is_some_and(|settings| settings.forces_both_sides)
    }

    /// Whether a pragma forbids fusing the floating-point operation at this token with another.
    pub fn forbids_contraction(&self, token: TokenId) -> bool {
        in_force(&self.contraction_changes, token) == Some(&Contraction::Off)
    }

    /// Whether this warning would be shown at this token. Those in system headers never are.
    pub fn warns(&self, warning: Warning, token: TokenId) -> bool {
        self.warning_levels(token).is_some_and(|levels| levels.severity(Some(warning)).is_some())
    }

    /// The warning as flags and pragmas want it shown, if they do.
    pub fn warning(
        &self,
        warning: Warning,
        token: TokenId,
        message: impl Into<String>,
    ) -> Option<Diagnostic> {
        self.warning_levels(token)?.diagnostic(warning, self.location(token), message)
    }

    fn warning_levels(&self, token: TokenId) -> Option<&WarningLevels> {
        in_force(&self.warning_changes, token).filter(|_| !self.is_system(token))
    }
}

fn in_force<T>(changes: &[(TokenId, T)], token: TokenId) -> Option<&T> {
    let count = changes.partition_point(|&(first, _)| first <= token);
    changes[..count].last().map(|(_, value)| value)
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
