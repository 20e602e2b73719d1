//! Decodes the spellings of numbers, characters and strings. Choosing their types is left to sema.

mod number;
#[cfg(test)]
mod tests;
mod text;

pub use number::{Float, FloatSuffix, Integer, IntegerSuffix, Number, number};
pub use text::{Character, Encoding, Text, character, string};

/// Why a spelling is not a literal. Its text is the message for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LiteralError {
    #[error("invalid digit '{digit}' in {base} constant")]
    InvalidDigit { digit: char, base: &'static str },
    #[error("invalid suffix '{suffix}' on {kind} constant")]
    InvalidSuffix { suffix: String, kind: &'static str },
    /// Without its `i` or `j` it may be a number.
    #[error("an imaginary constant is not allowed here")]
    Imaginary,

    #[error("integer literal is too large to be represented in any integer type")]
    IntegerTooLarge,
    #[error("a digit separator must stand between two digits")]
    MisplacedSeparator,
    #[error("exponent has no digits")]
    EmptyExponent,
    #[error("hexadecimal floating constant requires an exponent, such as 'p0'")]
    MissingHexadecimalExponent,
    #[error("empty character constant")]
    EmptyCharacter,
    #[error("character too large for enclosing character literal type")]
    CharacterTooLarge,
    #[error("a wide or Unicode character literal may hold only one character")]
    SeveralWideCharacters,
    #[error("\\x used with no following hex digits")]
    EmptyHexadecimalEscape,
    #[error("escape sequence out of range")]
    EscapeOutOfRange,
    #[error("incomplete universal character name")]
    IncompleteUniversalName,
    #[error("invalid universal character")]
    InvalidUniversalName,
    #[error("a wide or Unicode literal holds a byte that is not UTF-8; save the file as UTF-8")]
    NotUnicode,
    #[error("string literals with different encoding prefixes cannot be joined")]
    MixedEncodings,
}
