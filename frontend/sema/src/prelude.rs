//! The names that nearly every part of the analysis uses. Syntax is always spelled `ast::`.

pub(crate) use chevronc_diagnostics::Warning;
pub(crate) use chevronc_syntax::ast::{self, TokenRange};
pub(crate) use rustc_hash::FxHashMap;
pub(crate) use smallvec::SmallVec;

pub(crate) use crate::analysis::{Context, Sema};
pub(crate) use crate::diag::{self, Note, WarningText};
pub(crate) use crate::error::{Error, ErrorMode, Result, bail};
pub(crate) use crate::expressions::Clause;
pub(crate) use crate::limits::Limit;
pub(crate) use crate::names::{Entities, Entity, Key, ScopeId, ScopeKind};
pub(crate) use crate::tree::*;
