//! C++ exceptions, which only host code has.
//!
//! Before the `flat` stage a call unwinds to the `Try` or the cleanup scope around it, and an exception that
//! would leave a `nothrow` function ends the program. Flattening states those edges, and turns the rest into
//! calls of the Itanium ABI's functions.

use crate::{BlockId, Call, Op, RegionId, SymbolId, ValueId, keywords};

#[derive(Clone, Debug, PartialEq)]
pub enum ExceptionOp {
    // Absent from the `flat` stage.
    /// Yields the address of room for an object to throw.
    Allocate {
        size: u64,
    },
    /// It does not return, and neither does `Rethrow`.
    Throw {
        object: ValueId,
        type_info: SymbolId,
        destructor: Option<SymbolId>,
    },
    Rethrow,
    /// An exception that leaves `body` goes to the first handler that matches it, or else further out.
    Try {
        body: RegionId,
        handlers: Box<[Handler]>,
    },
    /// In a handler: yields the caught object's address, or the caught pointer itself.
    BeginCatch,
    /// Destroys the caught object, unless it is on its way again.
    EndCatch,

    // Made by flattening.
    /// A terminator. Its result exists only from `normal` on, and `unwind` starts with a `LandingPad`.
    TryCall {
        call: Box<Call>,
        normal: BlockId,
        unwind: BlockId,
    },
    /// Yields the exception in flight, and the selector of the type that it matched.
    LandingPad(Box<Clauses>),
    Selector {
        type_info: SymbolId,
    },
    /// A terminator: goes on unwinding, in the caller.
    Resume {
        exception: ValueId,
        selector: ValueId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handler {
    /// Absent for `catch (...)`, which is the last.
    pub type_info: Option<SymbolId>,
    pub body: RegionId,
}

/// Which exceptions stop at a landing pad.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clauses {
    /// What the handlers around it catch, innermost first.
    pub type_infos: Vec<SymbolId>,
    /// With none, other exceptions pass by.
    pub others: Option<Unmatched>,
}

keywords! {
    /// Why a landing pad wants the exceptions that match none of its types.
    pub enum Unmatched {
        /// To run cleanups, and resume.
        Cleanup,
        CatchAll,
        /// To end the program.
        Terminate,
    }
}

impl Clauses {
    /// Whether the program may carry on after an exception has landed.
    pub fn catches(&self) -> bool {
        !self.type_infos.is_empty() || self.others == Some(Unmatched::CatchAll)
    }
}

macro_rules! visit_symbols {
    ($op:expr, $visit:ident, $iterate:ident) => {
        match $op {
            ExceptionOp::Throw { type_info, destructor, .. } => {
                std::iter::once(type_info).chain(destructor).for_each($visit)
            }
            ExceptionOp::Try { handlers, .. } => {
                handlers.$iterate().flat_map(|handler| handler.type_info.$iterate()).for_each($visit)
            }
            ExceptionOp::LandingPad(clauses) => clauses.type_infos.$iterate().for_each($visit),
            ExceptionOp::Selector { type_info } => $visit(type_info),
            _ => {}
        }
    };
}

impl ExceptionOp {
    /// Visits the symbols that it names, other than a callee.
    pub fn for_each_symbol(&self, mut visit: impl FnMut(&SymbolId)) {
        visit_symbols!(self, visit, iter)
    }

    pub fn for_each_symbol_mut(&mut self, mut visit: impl FnMut(&mut SymbolId)) {
        visit_symbols!(self, visit, iter_mut)
    }

    pub fn is_flat(&self) -> bool {
        matches!(
            self,
            Self::TryCall { .. } | Self::LandingPad(_) | Self::Selector { .. } | Self::Resume { .. }
        )
    }
}

impl Op {
    /// The call that a `Call` or a `TryCall` makes.
    pub fn as_call(&self) -> Option<&Call> {
        match self {
            Op::Call(call) | Op::Exception(ExceptionOp::TryCall { call, .. }) => Some(call),
            _ => None,
        }
    }

    pub fn as_call_mut(&mut self) -> Option<&mut Call> {
        match self {
            Op::Call(call) | Op::Exception(ExceptionOp::TryCall { call, .. }) => Some(call),
            _ => None,
        }
    }
}
