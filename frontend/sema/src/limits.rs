//! The limits that keep an analysis within its stack, its memory and a few seconds.
//!
//! Passing one is a fatal error. It is not a substitution failure, and nothing is analysed after it: a
//! recursion that branches would otherwise meet the limit again on each of its endless paths.

use chevronc_diagnostics::{Diagnostic, NamedError, Severity, Spell};

use crate::prelude::*;

/// Half of what the driver gives its threads.
const STACK_BYTES: usize = 128 << 20;
/// Macros, templates and default arguments make a program analyse more expressions than it spells out.
const EXPRESSIONS_PER_TOKEN: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    /// Each operator of a chain such as `a + b + c` is a level.
    ExpressionDepth,
    Expressions,
    /// Each link of an `else if` chain opens two.
    ScopeDepth,
    TypeDepth,
    TypeParts,
    Bases,
    InstantiationDepth,
    Instances,
    PackLength,
    ArrowChain,
    Errors,
    /// Depths that are each within their limits may multiply.
    Stack,
}

impl Limit {
    /// The greatest amount that is allowed, what has that amount, and its unit.
    const fn terms(self) -> (usize, &'static str, &'static str) {
        match self {
            Self::ExpressionDepth => (8192, "the nesting of this expression", "operators"),
            Self::Expressions => {
                (1 << 20, "the code that templates and default arguments make", "expressions")
            }
            Self::ScopeDepth => (8192, "the nesting of statements and namespaces", "scopes"),
            Self::TypeDepth => (2048, "the nesting of this type", "levels"),
            Self::TypeParts => (1 << 18, "this type, written out in full,", "parts"),
            Self::Bases => (16384, "this class", "direct and indirect bases"),
            Self::InstantiationDepth => (1024, "recursive template instantiation", "levels"),
            Self::Instances => (1 << 16, "template instantiation", "instances in one file"),
            Self::PackLength => (16384, "this pack", "elements"),
            Self::ArrowChain => (256, "this chain of 'operator->'", "calls"),
            Self::Errors => (1000, "this file", "errors"),
            Self::Stack => (STACK_BYTES >> 20, "the nesting of this code", "MiB of the compiler's stack"),
        }
    }
}

impl Spell<Program<'_>> for Limit {
    fn spell(&self, _: &Program<'_>) -> String {
        let (most, subject, unit) = self.terms();
        format!("{subject} exceeds the limit of {most} {unit}")
    }
}

/// Measures the stack of the thread that made it.
#[derive(Clone, Copy)]
pub(crate) struct StackGauge(usize);

impl StackGauge {
    pub fn here() -> Self {
        let on_stack = 0_u8;
        Self(std::hint::black_box(&raw const on_stack).addr())
    }

    pub fn is_exhausted(self) -> bool {
        self.0.abs_diff(Self::here().0) > STACK_BYTES
    }
}

#[derive(Default)]
pub(crate) struct Usage {
    expression_depth: usize,
    expressions: usize,
    /// Where the declaration or statement that was last started begins.
    pub latest_item: TokenId,
    /// A limit has been passed.
    pub has_stopped: bool,
}

impl<'a> Sema<'a> {
    pub fn check_limit(&mut self, limit: Limit, amount: usize, at: TokenId) -> Result<()> {
        if amount > limit.terms().0 || self.usage.has_stopped {
            Err(self.stop_at_limit(limit, at))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn stop_at_limit(&mut self, limit: Limit, at: TokenId) -> Error {
        if !std::mem::replace(&mut self.usage.has_stopped, true) {
            let error = diag::LimitExceeded(limit).to_diagnostic(Some(self.location(at)), &self.program);
            let diagnostic = self.with_instantiation_notes(Diagnostic { severity: Severity::Fatal, ..error });
            self.reports.diagnostics.push(diagnostic);
        }
        Error::Reported
    }

    /// Starts on a declaration or a statement, which may lie within others.
    pub fn begin_item(&mut self, at: TokenId) -> Result<()> {
        self.usage.latest_item = at;
        self.location(at).mark_as_current();
        self.check_limit(Limit::ScopeDepth, self.scopes[self.context.scope].depth as usize, at)?;
        self.check_stack(at)
    }

    pub fn check_stack(&mut self, at: TokenId) -> Result<()> {
        if self.program.stack.is_exhausted() { Err(self.stop_at_limit(Limit::Stack, at)) } else { Ok(()) }
    }

    /// Analyses an expression, as a part of whatever expression is being analysed.
    pub fn subexpression<T>(&mut self, at: TokenId, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.usage.expressions += 1;
        let written = EXPRESSIONS_PER_TOKEN * self.program.unit.tokens.len();
        self.check_limit(Limit::Expressions, self.usage.expressions.saturating_sub(written), at)?;
        self.check_limit(Limit::ExpressionDepth, self.usage.expression_depth, at)?;
        self.check_stack(at)?;
        self.usage.expression_depth += 1;
        let result = work(self);
        self.usage.expression_depth -= 1;
        result
    }

    /// Gives back a type that has just been made from others, unless it has grown too large to walk.
    pub fn check_type_complexity(&mut self, ty: Type, at: TokenId) -> Result<Type> {
        let Complexity { depth, parts } = self.program.types.complexity(ty);
        self.check_limit(Limit::TypeDepth, depth as usize, at)?;
        self.check_limit(Limit::TypeParts, parts as usize, at).map(|()| ty)
    }
}
