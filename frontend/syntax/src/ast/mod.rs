//! The syntax tree: what was written, with no meaning attached.
//!
//! C++ cannot be parsed without knowing what its names are, so the tree is built in instalments.
//! Whatever may declare names for what follows it (the body of a namespace, class or function, and
//! each substatement) is held as a [`TokenRange`]. Sema asks the parser for its contents one item at a
//! time, when it gets there. An item is parsed once, however many template instances analyse it.

mod declaration;
mod expression;
mod name;
mod operator;
mod statement;
mod types;

pub use declaration::*;
pub use expression::*;
pub use name::*;
pub use operator::*;
pub use statement::*;
pub use types::*;

use crate::TokenId;
pub use crate::builtins::traits::Trait;

/// Tokens that have yet to be parsed, without the brackets around them. It is also the cursor that the
/// parser advances as it hands out their items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TokenRange {
    pub start: TokenId,
    /// The first token after the range: the closing brace, for a body.
    pub end: TokenId,
}

impl TokenRange {
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }
}
