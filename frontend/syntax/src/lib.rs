//! Turns bytes into tokens, and tokens into syntax. Internal to chevronc.

mod keyword;
pub mod literal;
mod spelling;
pub mod symbol;
pub mod token;
pub mod unit;

pub use symbol::{Interner, Symbol};
pub use token::{Keyword, Punctuator, Token, TokenFlags, TokenId, TokenKind};
pub use unit::{Language, Standard, Unit};
