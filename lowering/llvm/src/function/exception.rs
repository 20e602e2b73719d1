//! Calls that unwind, and landing pads, for the system's C++ personality routine.

use chevronc_cir::{Clauses, ExceptionOp, Operation, SymbolId, Unmatched};
use inkwell::AddressSpace;
use inkwell::types::BasicTypeEnum;
use inkwell::values::FunctionValue;

use super::Lowering;
use crate::builder::Value;
use crate::raw;

const PERSONALITY: &str = "__gxx_personality_v0";

impl<'ctx> Lowering<'_, 'ctx> {
    /// Returns the first result.
    pub(super) fn exception(&mut self, op: &ExceptionOp, operation: &Operation) -> Option<Value<'ctx>> {
        match *op {
            ExceptionOp::TryCall { ref call, normal, unwind } => {
                self.call_with(call, |ty, callee, arguments| {
                    self.builder.invoke(ty, callee, arguments, [self.block(normal), self.block(unwind)])
                })
            }
            ExceptionOp::LandingPad(ref clauses) => {
                let in_flight = self.landing_pad(clauses);
                let exception = self.builder.extract_field(in_flight, 0);
                let selector = operation.results.get(1).expect("a landing pad yields a selector");
                self.values[selector] = Some(self.builder.extract_field(in_flight, 1));
                Some(exception)
            }
            ExceptionOp::Selector { type_info } => {
                let address = self.type_info(type_info);
                Some(self.builder.generic_intrinsic("llvm.eh.typeid.for", &[address]))
            }
            ExceptionOp::Resume { exception, selector } => {
                let in_flight =
                    self.builder.insert_field(raw::poison(self.in_flight_type()), 0, self.value(exception));
                self.builder.resume(self.builder.insert_field(in_flight, 1, self.value(selector)));
                None
            }
            _ => panic!("{op:?} reached the flat stage"),
        }
    }

    fn landing_pad(&self, clauses: &Clauses) -> Value<'ctx> {
        let is_cleanup = clauses.others == Some(Unmatched::Cleanup);
        let any_type = self.unit.context.ptr_type(AddressSpace::default()).const_null().into();
        let types = clauses.type_infos.iter().map(|&type_info| self.type_info(type_info));
        let types: Vec<_> = types.chain(clauses.others.filter(|_| !is_cleanup).map(|_| any_type)).collect();
        self.builder.landing_pad(self.in_flight_type(), self.personality(), &types, is_cleanup)
    }

    fn type_info(&self, symbol: SymbolId) -> Value<'ctx> {
        self.unit.symbol(symbol).as_pointer_value().into()
    }

    fn in_flight_type(&self) -> BasicTypeEnum<'ctx> {
        let context = self.unit.context;
        context
            .struct_type(
                &[context.ptr_type(AddressSpace::default()).into(), context.i32_type().into()],
                false,
            )
            .into()
    }

    fn personality(&self) -> FunctionValue<'ctx> {
        let module = &self.unit.llvm;
        module.get_function(PERSONALITY).unwrap_or_else(|| {
            module.add_function(PERSONALITY, self.unit.context.i32_type().fn_type(&[], true), None)
        })
    }
}
