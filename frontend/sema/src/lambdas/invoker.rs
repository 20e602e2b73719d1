//! The conversion of a lambda with no captures to a function pointer.

use super::CALL;
use crate::declarations::{BodySource, PendingExceptions};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn declare_pointer_conversion(&mut self, record: RecordId, call: FunctionId) {
        let signature = Signature { qualifiers: Qualifiers::NONE, ..*self.program.signature(call) };
        let invoker = self.add_generated(record, FunctionName::Invoker, signature, BodySource::Invoker(call));
        (self.program[invoker].has_this, self.program[invoker].space) = (false, self.program[call].space);

        self.functions[invoker].exceptions = PendingExceptions::Implicit;
        let invoked = self.type_of_function(invoker);
        let result = self.program.types.pointer_to(invoked);
        let signature = Signature { qualifiers: Qualifiers::CONST, ..Signature::new(result, &[]) };
        let conversion =
            self.add_generated(record, FunctionName::Conversion, signature, BodySource::AddressOf(invoker));
        self.program[conversion].attributes.never_throws = true;
        self.scopes.bind(
            self.records[record].scope,
            Key::Conversion,
            Entity::Function(conversion),
            self.program[call].at,
        );
    }

    /// A generic lambda gets a conversion for each type of pointer that it is asked to become.
    pub fn declare_generic_conversion(&mut self, closure: Operand<'a>, pointer: Type) -> Option<()> {
        let (record, types) = (self.program.types.record(closure.ty)?, &self.program.types);
        self.records[record].closure.as_ref().filter(|closure| closure.is_convertible)?;
        let wanted = *types.signature(types.pointee(types.without_reference(pointer))?)?;
        let [Entity::FunctionTemplate(template)] = self.declared_members(record, CALL)[..] else {
            return None;
        };
        // The lambda's own result takes no part in deduction, and is compared when the conversion is ranked.
        let Signature { result, qualifiers, .. } = *self.template_signature(template);
        let result = if self.has_placeholder(result) { result } else { wanted.result };
        let method = self.function_of(Signature { result, qualifiers, ..wanted });
        let call = self.deduce_from_type(template, &[], method, closure.at)?;
        self.define_function_now(call, closure.at);
        let converted = &mut self.records[record].closure.as_mut()?.converted;
        if !converted.contains(&call) {
            converted.push(call);
            self.declare_pointer_conversion(record, call);
        }
        Some(())
    }

    /// `return Closure()(arguments...);`
    pub fn invoke_closure(&mut self, call: FunctionId, arguments: &[Clause<'a>], at: TokenId) -> Result<()> {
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
