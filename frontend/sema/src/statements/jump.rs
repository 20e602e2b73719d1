//! What a jump may skip, and `return`.

use chevronc_syntax::unit::Standard;

use crate::prelude::*;
use crate::tree::walk::{Node, walk};

/// A local that must not be in scope unless its declaration has run, and those around it.
pub(super) struct Barrier<'a> {
    variable: VariableId,
    outer: Option<&'a Barrier<'a>>,
}

/// Where a jump starts or ends.
#[derive(Clone, Copy)]
pub(super) struct JumpPoint<'a> {
    pub at: TokenId,
    barrier: Option<&'a Barrier<'a>>,
    protected: Option<TokenRange>,
}

impl<'a> Sema<'a> {
    pub(super) fn jump_point(&self, at: TokenId) -> JumpPoint<'a> {
        JumpPoint { at, barrier: self.body.barrier, protected: self.body.protected }
    }

    pub(super) fn guard_declaration(&mut self, id: VariableId) {
        let variable = &self.program[id];
        let is_initialized = !self.is_c() && variable.initializer.is_some();
        if variable.is_automatic() && (is_initialized || self.needs_its_declaration(id)) {
            self.body.barrier = Some(self.alloc(Barrier { variable: id, outer: self.body.barrier }));
        }
    }

    fn needs_its_declaration(&self, id: VariableId) -> bool {
        let Variable { ty, dynamic_length, .. } = self.program[id];
        let is_constructed = self.element_record(ty).is_some_and(|record| !self.is_plain(record));
        is_constructed
            || dynamic_length.is_some()
            || self.program[id].symbol.cleanup.is_some()
            || self.is_reference(ty)
            || self.destructor_of(ty).is_some()
    }

    /// Whether a jump from here to the start of the function would run code, or leave a `try` block.
    pub(super) fn has_cleanups(&self, point: JumpPoint<'a>) -> bool {
        let mut locals =
            std::iter::successors(point.barrier, |it| it.outer).map(|it| &self.program[it.variable]);
        point.protected.is_some()
            || locals.any(|local| {
                local.dynamic_length.is_some()
                    || local.symbol.cleanup.is_some()
                    || self.destructor_of(local.ty).is_some()
                    || local.initializer.is_some_and(|value| self.extends_a_destructor(value))
            })
    }

    fn extends_a_destructor(&self, initializer: Operand<'a>) -> bool {
        let mut found = false;
        walk(&self.program, Node::Expression(initializer), &mut |node| {
            found |= matches!(node, Node::Expression(&Expression { kind: ExpressionKind::Temporary(_, Lifetime::Block), ty, .. }) if self.destructor_of(ty).is_some());
        });
        found
    }

    /// nvcc lets device code skip the initialiser of a plain variable, so there that is only a warning.
    pub(super) fn check_jump(&mut self, from: JumpPoint<'a>, to: JumpPoint<'a>, at: TokenId) {
        if to.protected.is_some_and(|block| !(block.start..block.end).contains(&from.at)) {
            return self.report(self.error(at, diag::JumpIntoTry));
        }
        let locals =
            |point: JumpPoint<'a>| std::iter::successors(point.barrier, |it| it.outer).map(|it| it.variable);
        let skipped = || locals(to).take_while(|&local| !locals(from).any(|known| known == local));
        let Some(local) =
            skipped().find(|&local| self.needs_its_declaration(local)).or_else(|| skipped().next())
        else {
            return;
        };
        let problem = diag::JumpBypassesInitialization(local);
        if self.context.space != ExecutionSpace::Host && !self.needs_its_declaration(local) {
            return self.warn(Warning::JumpMissesInit, at, problem);
        }
        let error = self.error(at, problem).with_note(self.program[local].at, Note::DeclaredHere);
        self.report(error.with_help(Note::BraceDeclaration));
    }

    pub(super) fn return_value(
        &mut self,
        syntax: Option<&'a ast::Expression<'a>>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let function = self.context.function.expect("statements stand in functions");
        let clause = syntax.map(|syntax| self.clause(syntax)).transpose()?;
        if self.program[function].has_deduced_result {
            let value = syntax.zip(clause).map(|(syntax, clause)| match clause {
                Clause::Value(value) => (clause, self.declared_type(syntax, value)),
                _ => (clause, Type::ERROR),
            });
            self.deduce_result(function, value, at)?;
        }
        let result = self.program.signature(function).result;
        let local = clause.and_then(|clause| self.movable_local(clause, result));
        self.body.returned.push(local.filter(|&id| {
            self.program[id].storage == Storage::Automatic
                && self.program[id].ty.unqualified() == result.unqualified()
        }));
        let is_c89 = self.program.unit.standard == Standard::C89;

        match clause {
            None if result.is_void() || is_c89 => Ok(None),
            None => bail!(self, at, diag::MissingReturnValue(function)),
            Some(Clause::Value(value)) if result.is_void() && value.ty.is_void() => Ok(Some(value)),
            Some(Clause::Value(value)) if result.is_void() && is_c89 => Ok(Some(self.discarded(value))),
            Some(_) if result.is_void() => {
                bail!(self, at, diag::ReturnValueInVoidFunction(function))
            }
            Some(clause) => self.move_or_copy(result, clause, local, at).map(Some),
        }
    }

    /// The local object that a `return` or a `throw` names, if copying it would run code.
    pub(super) fn movable_local(&self, clause: Clause<'a>, result: Type) -> Option<VariableId> {
        let Clause::Value(&Expression { kind: ExpressionKind::Variable(id), .. }) = clause else {
            return None;
        };
        let variable = &self.program[id];
        // C++20 also moves from an rvalue reference.
        let ty = match self.kind(variable.ty) {
            TypeKind::Reference(referent, ReferenceKind::Rvalue) if self.is_cxx20() => referent,
            _ => variable.ty,
        };
        let record = self.program.types.record(ty)?;
        let needs_code = ty.unqualified() != result.unqualified()
            || !self.is_copied_as_bytes(record)
            || !self.program[record].is_trivial_for_calls;
        (needs_code && variable.is_automatic() && self.is_record(result)).then_some(id)
    }

    /// Such a local is first tried as an rvalue.
    pub(super) fn move_or_copy(
        &mut self,
        ty: Type,
        clause: Clause<'a>,
        local: Option<VariableId>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if let Some(local) = local {
            let local = self.variable(local, at);
            let moved = Clause::Value(self.with_category(local, local.ty, Category::Xvalue));
            if let Ok(value) = self.with_errors(ErrorMode::Probe, |sema| sema.copy_initialize(ty, moved)) {
                return Ok(value);
            }
        }
        self.copy_initialize(ty, clause)
    }

    /// As with gcc, the local must be of the function's outermost block.
    pub fn named_result(&self, body: Block<'a>) -> Option<VariableId> {
        let first = (*self.body.returned.first()?)?;
        let is_outermost = body.iter().any(|it| matches!(it.kind, StatementKind::Declare(id) if id == first));
        (is_outermost && self.body.returned.iter().all(|&local| local == Some(first))).then_some(first)
    }
}
