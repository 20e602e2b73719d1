//! The conversion of a lambda with no captures to a function pointer.

use crate::declarations::BodySource;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn declare_pointer_conversion(&mut self, record: RecordId, call: FunctionId) {
        let signature = Signature { qualifiers: Qualifiers::NONE, ..*self.program.signature(call) };
        let invoker = self.add_generated(record, FunctionName::Invoker, signature, BodySource::Invoker(call));
        (self.program[invoker].has_this, self.program[invoker].target) = (false, self.program[call].target);

        let result = self.program.types.pointer_to(self.program[invoker].ty);
        let signature = Signature {
            result,
            parameters: &[],
            arity: Arity::Fixed,
            qualifiers: Qualifiers::CONST,
            reference: None,
        };
        let conversion =
            self.add_generated(record, FunctionName::Conversion, signature, BodySource::AddressOf(invoker));
        self.scopes.bind(
            self.records[record].scope,
            Key::Conversion,
            Entity::Function(conversion),
            self.program[call].at,
        );
    }

    /// `return Closure()(arguments...);`
    pub fn invoke_closure(&mut self, call: FunctionId, arguments: &[Source<'a>], at: TokenId) -> Result<()> {
        let Owner::Record(record) = self.program[call].owner else {
            unreachable!("a call operator is a member")
        };
        let value = self.call_function(call, Some(self.zero(self.program[record].ty, at)), arguments, at)?;
        self.push_statement(StatementKind::Return(Some(value)), at);
        Ok(())
    }

    pub fn return_address_of(&mut self, function: FunctionId, at: TokenId) -> Result<()> {
        let designator = self.function_designator(function, at)?;
        let address = self.address_of(designator, at);
        self.push_statement(StatementKind::Return(Some(address)), at);
        Ok(())
    }
}
