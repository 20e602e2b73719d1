//! The dynamic exception specifications of C++14 and before. The body of `void f() throw(A)` becomes:
//!
//! ```text
//! try { body } catch (A &) { throw; } catch (...) {
//!   try { std::unexpected(); } catch (A &) { throw; } catch (...) {
//!     try { throw std::bad_exception(); } catch (A &) { throw; } catch (...) { std::terminate(); } } }
//! ```

use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The handlers around a function that let only exceptions of the listed `types` escape.
    pub fn exception_list(&mut self, types: TokenRange) -> Result<&'a [Handler<'a>]> {
        let at = types.start;
        if self.options.side == Side::Device {
            return Ok(&[]);
        }
        let rethrow = self.block_of(self.prvalue(ExpressionKind::Throw(None), Type::VOID, at));
        let allowed = self.listed_exceptions(types)?;
        let mut handlers: Vec<_> = allowed
            .into_iter()
            .map(|ty| Handler { ty: Some(ty), body: rethrow, copy_can_throw: false })
            .collect();

        let mut attempts = vec![self.support_call("__chevronc_unexpected", at)?];
        if let Some(Entity::Tag(class)) = self.standard_name("bad_exception") {
            let exception = self.direct_initialize(class, &[], at)?;
            attempts.push(self.block_of(self.prvalue(
                ExpressionKind::Throw(Some(exception)),
                Type::VOID,
                at,
            )));
        }
        let mut otherwise = self.support_call("__chevronc_terminate", at)?;
        for attempt in attempts.into_iter().rev() {
            handlers.push(Handler { ty: None, body: otherwise, copy_can_throw: false });
            let kind = StatementKind::Try(attempt, self.alloc_slice(&handlers));
            otherwise = self.alloc_slice(&[Statement { kind, at }]);
            handlers.pop();
        }
        handlers.push(Handler { ty: None, body: otherwise, copy_can_throw: false });
        Ok(self.alloc_slice(&handlers))
    }

    fn listed_exceptions(&mut self, types: TokenRange) -> Result<Vec<Type>> {
        let parsed = self.parser.clone().parameters(types, self);
        let mut listed = Vec::new();
        for parameter in parsed.map_err(|error| self.report_syntax_error(error))?.parameters {
            self.declare_parameter(parameter, |sema, ty| {
                let caught = sema.program.types.without_reference(ty.item).unqualified();
                sema.require_complete(caught, types.start, diag::TypeUse::Catch)?;
                listed.push(caught);
                Ok(Entity::Alias(caught))
            })?;
        }
        Ok(listed)
    }

    fn support_call(&mut self, name: &str, at: TokenId) -> Result<Block<'a>> {
        let function = self.runtime_function(name, at)?;
        let call = self.call_function(function, None, &[], at)?;
        Ok(self.block_of(call))
    }

    fn block_of(&self, expression: Operand<'a>) -> Block<'a> {
        self.alloc_slice(&[Statement { kind: StatementKind::Expression(expression), at: expression.at }])
    }
}
