//! Function pointers for OpenCL, which has none outside an extension that few devices implement.
//!
//! A function's address is a small number. An indirect call goes to a dispatcher, which chooses by that number among
//! the functions of its type whose addresses were taken.

use chevronc_cir::CallingConvention;
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage;
use inkwell::types::{BasicType, FunctionType};
use inkwell::values::{FunctionValue, GlobalValue, InstructionOpcode as Opcode, IntValue, PointerValue};
use rustc_hash::FxHashMap;

use crate::attributes::calling_convention;
use crate::builder::{Builder, Value};
use crate::raw;
use crate::unit::Unit;

/// Keeps an address's lowest bit clear, which marks a virtual function in a pointer to a member.
const SPACING: u64 = 16;

#[derive(Default)]
pub struct Dispatch<'ctx> {
    numbers: FxHashMap<FunctionValue<'ctx>, u64>,
    dispatchers: Vec<(FunctionType<'ctx>, FunctionValue<'ctx>)>,
}

impl<'ctx> Unit<'ctx> {
    /// A symbol's address, as a value that the program can keep.
    pub fn address_of(&self, symbol: GlobalValue<'ctx>) -> PointerValue<'ctx> {
        let address = symbol.as_pointer_value();
        self.number_of(symbol).map_or(address, |number| number.const_to_pointer(address.get_type()))
    }

    /// `None` unless the symbol is a function, and the target is OpenCL.
    pub fn number_of(&self, symbol: GlobalValue<'ctx>) -> Option<IntValue<'ctx>> {
        let function = raw::as_function(symbol).filter(|_| self.machine.is_opencl())?;
        let numbers = &mut self.dispatch.borrow_mut().numbers;
        let next = (numbers.len() as u64 + 1) * SPACING;
        Some(self.context.i64_type().const_int(*numbers.entry(function).or_insert(next), false))
    }

    /// Runs when every address has been taken.
    pub fn define_dispatchers(&self) {
        let Dispatch { numbers, dispatchers } = self.dispatch.take();
        let mut numbered: Vec<_> = numbers.into_iter().collect();
        numbered.sort_by_key(|&(_, number)| number);
        for (ty, dispatcher) in dispatchers {
            let builder = Builder::new(self);
            let [entry, unknown] = [(); 2].map(|()| self.context.append_basic_block(dispatcher, ""));
            let parameters = dispatcher.get_params();
            let case = |&(function, number): &(FunctionValue<'ctx>, u64)| {
                let block = self.context.append_basic_block(dispatcher, "");
                builder.enter(block);
                builder.return_with(builder.call_directly(function, &parameters[1..]));
                (builder.i64(number as i64), block)
            };
            let cases: Vec<_> =
                numbered.iter().filter(|(function, _)| function.get_type() == ty).map(case).collect();
            builder.enter(entry);
            builder.switch(parameters[0], unknown, cases.into_iter());
            builder.enter(unknown);
            builder.unreachable();
        }
    }
}

pub fn call<'ctx>(
    builder: &Builder<'_, 'ctx>,
    ty: FunctionType<'ctx>,
    address: Value<'ctx>,
    arguments: &[Value<'ctx>],
) -> Option<Value<'ctx>> {
    let number = builder.cast(Opcode::PtrToInt, address, builder.int_type(64));
    builder.call_directly(dispatcher(builder.unit, ty), &[&[number], arguments].concat())
}

fn dispatcher<'ctx>(unit: &Unit<'ctx>, ty: FunctionType<'ctx>) -> FunctionValue<'ctx> {
    let dispatchers = &mut unit.dispatch.borrow_mut().dispatchers;
    if let Some(&(_, dispatcher)) = dispatchers.iter().find(|(served, _)| *served == ty) {
        return dispatcher;
    }
    let parameters = [vec![unit.context.i64_type().into()], ty.get_param_types()].concat();
    let with_number = match ty.get_return_type() {
        Some(result) => result.fn_type(&parameters, false),
        None => unit.context.void_type().fn_type(&parameters, false),
    };
    let dispatcher = unit.llvm.add_function("__chevronc_dispatch", with_number, Some(Linkage::Internal));
    dispatcher.set_call_conventions(calling_convention(CallingConvention::SpirFunction));
    dispatcher.add_attribute(AttributeLoc::Function, unit.attribute("convergent"));
    dispatchers.push((ty, dispatcher));
    dispatcher
}
