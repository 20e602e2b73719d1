//! C's calls that have no prototype. In C89 such a call may also declare its function.

use builtins::Typing;
use chevronc_syntax::unit::Standard;

use super::Instance;
use crate::declarations::FunctionFacts;
use crate::expressions::Overloads;
use crate::names::LookupKind;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// A callee that lacks a prototype, and has another number of parameters than the call gives, as a pointer that
    /// takes any. Any other callee as it is.
    pub(in crate::expressions) fn unprototyped_callee(
        &mut self,
        callee: Clause<'a>,
        count: usize,
    ) -> Result<Clause<'a>> {
        let Clause::Overloads(&Overloads { functions: &[Entity::Function(id)], .. }) = callee else {
            return Ok(callee);
        };
        let signature = self.program.signature(id);
        if !self.program[id].attributes.lacks_prototype || signature.parameters.len() == count {
            return Ok(callee);
        }
        let ty = self
            .function_of(Signature { arity: Arity::Unspecified, ..Signature::new(signature.result, &[]) });
        let pointer = self.program.types.pointer_to(ty);
        self.cast(CastStyle::C, pointer, callee, callee.at()).map(Clause::Value)
    }

    /// Gives an unknown callee the type `int()`. As in gcc, a function of the C library gets its real type.
    pub(super) fn declare_implicitly(&mut self, name: Symbol, at: TokenId) -> Result<()> {
        if self.program.unit.standard != Standard::C89
            || builtins::library_name(self.text(name)).is_some()
            || !self.lookup(Key::Word(name), at, LookupKind::Anything)?.is_empty()
        {
            return Ok(());
        }
        let entry = match self.text(name) {
            "alloca" => builtins::entry("__builtin_alloca"),
            name => builtins::for_library_function(name),
        };
        let Instance { result, parameters, arity } = match entry.map(|entry| entry.typing) {
            Some(Typing::Fixed(prototype)) => self.fixed_instance(&prototype),
            _ => Instance { arity: Arity::Unspecified, ..Instance::new(Type::INT, &[]) },
        };
        let ty =
            self.function_of(Signature { arity, ..Signature::new(result, self.alloc_slice(&parameters)) });
        let mut function = Function::undeclared(FunctionName::Identifier(name), ty, at);
        function.attributes.never_returns = entry.is_some_and(|entry| entry.never_returns);
        self.functions.push(FunctionFacts::new(ty));
        let function = Entity::Function(self.program.functions.push(function));
        self.scopes.bind(self.context.scope, Key::Word(name), function, at.previous());
        Ok(())
    }
}
