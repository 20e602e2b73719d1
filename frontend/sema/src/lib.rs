//! Turns syntax into a typed tree. Internal to chevronc.
//!
//! [`analyze`] drives the parser, one declaration or statement at a time, and builds a [`tree::Program`].
//! All of the analysis is methods of one `Sema`, in a module for each part of the language. `docs/sema.md` has a
//! glossary, and follows an instantiation from start to end.

mod analysis;
mod bundled;
mod clang_rules;
mod classes;
mod conversions;
mod declarations;
mod diag;
mod display;
mod error;
mod evaluate;
mod expressions;
mod float;
mod gpu;
mod initialization;
mod lambdas;
mod layout;
mod limits;
mod names;
mod options;
mod overload;
mod prelude;
mod statements;
mod templates;
pub mod tree;
mod types;
mod warnings;

pub use analysis::analyze;
pub use bundled::{bundled_header, bundled_headers};
pub use diag::error_names;
pub use evaluate::fold;
pub use options::{ClangRules, DefaultStream, LaunchApi, Options};
