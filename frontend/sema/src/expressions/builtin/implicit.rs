//! C89 lets a call declare its function.

use builtins::Typing;
use chevronc_syntax::unit::Standard;

use super::Instance;
use crate::declarations::FunctionFacts;
use crate::names::Interest;
use crate::prelude::*;

impl Sema<'_> {
    /// Gives an unknown callee the type `int()`. As in gcc, a function of the C library gets its real type.
    pub(super) fn declare_implicitly(&mut self, name: Symbol, at: TokenId) -> Result<()> {
        if self.program.unit.standard != Standard::C89
            || builtins::library_name(self.text(name)).is_some()
            || !self.lookup(Key::Word(name), at, Interest::Anything)?.is_empty()
        {
            return Ok(());
        }
        let entry = builtins::for_library_function(self.text(name));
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
