//! The catalogue of the errors of the preprocessor and the parser. `docs/sema.md` says how to add one.

mod parser;
mod preprocessor;

pub(crate) use parser::ParserError::*;
pub(crate) use parser::{Nesting, ParserError, SemicolonPlace, Wanted, Within};
pub(crate) use preprocessor::PreprocessorError::*;
pub(crate) use preprocessor::{Absence, Excess, PreprocessorError, Stray, user_message};
use strum::VariantNames;

/// The name of every error that the preprocessor or the parser can report.
pub fn error_names() -> Vec<&'static str> {
    [PreprocessorError::VARIANTS, ParserError::VARIANTS].concat()
}
