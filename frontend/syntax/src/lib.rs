//! Turns bytes into tokens, and tokens into syntax. Internal to chevronc.

pub mod ast;
pub mod attributes;
pub mod builtins;
mod diag;
mod keyword;
mod lexer;
pub mod literal;
mod parser;
pub mod preprocessor;
mod spelling;
mod standard_names;
pub mod symbol;
pub mod token;
pub mod unit;

pub use diag::error_names;
pub use lexer::stray::lookalike_advice;
pub use parser::{DependentMember, Parser, Skimmed, SkimmedRole, SyntaxError};
pub use preprocessor::preprocess;
pub use standard_names::standard_name_advice;
pub use symbol::{Interner, Symbol};
pub use token::{Keyword, Punctuator, Token, TokenFlags, TokenId, TokenKind};
pub use unit::{Language, Standard, Unit};

/// Holds the syntax tree and the typed tree of one unit.
pub type Arena = bumpalo::Bump;
