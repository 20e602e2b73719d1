//! Both ends of a call: passing arguments and taking results, and receiving parameters and returning.

use chevronc_cir::{Access, Align, Call, Callee, FunctionFlag, Indirection, TypeId, ValueId};
use cranelift_codegen::ir::{AbiParam, Inst, InstBuilder, Signature, Value};
use cranelift_codegen::isa::CallConv;
use cranelift_module::FuncId;
use smallvec::SmallVec;

use super::Lowering;
use super::memory::FLAGS;
use crate::signature::{STACK_WORD, register_type, result_pieces, signature};
use crate::{Result, needs_llvm};

type Values = SmallVec<[Value; 8]>;

impl Lowering<'_, '_> {
    pub(super) fn call(&mut self, call: &Call) -> Result<Option<Value>> {
        let module = self.unit.cir;
        let (ty, callee) = match call.callee {
            Callee::Direct(function) => (module.symbols[function].ty, call.callee),
            Callee::Indirect(pointer) => {
                (self.pointee(pointer), self.functions[pointer].map_or(call.callee, Callee::Direct))
            }
        };
        if let Callee::Direct(function) = callee
            && let Some(function) = module.symbols[function].as_function()
            && function.attributes.has(FunctionFlag::ReturnsTwice)
        {
            return needs_llvm("calls that return twice");
        }
        let ty = self.types.as_function(ty).expect("the callee is a function");
        let argument_types: SmallVec<[TypeId; 8]> =
            call.arguments.iter().map(|&value| self.body.type_of(value)).collect();
        let signature = signature(self.types, &argument_types, ty.result, &call.attributes)?;
        let arguments =
            (0..call.arguments.len()).map(|index| self.argument(call, index)).collect::<Result<Values>>()?;

        let instruction = match callee {
            Callee::Direct(callee) if ty.variadic => {
                let thunk = self.unit.variadic_thunk(callee)?;
                self.call_function(thunk, false, signature, &arguments)
            }
            Callee::Direct(callee) => self.call_function(
                self.unit.symbols.function(callee),
                self.unit.is_near(callee),
                signature,
                &arguments,
            ),
            Callee::Indirect(_) if ty.variadic => return needs_llvm("variadic calls through a pointer"),
            Callee::Indirect(pointer) => {
                let (signature, pointer) = (self.builder.import_signature(signature), self.value(pointer));
                self.ins().call_indirect(signature, pointer, &arguments)
            }
        };
        let registers = Values::from_slice(self.builder.inst_results(instruction));
        (ty.result != TypeId::VOID).then(|| self.assemble_result(ty.result, &registers)).transpose()
    }

    /// Calls a function of the C or compiler library whose result has the type of its first argument.
    pub(super) fn call_library(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let params: Vec<_> =
            arguments.iter().map(|&argument| AbiParam::new(self.machine_type(argument))).collect();
        let signature = Signature { returns: vec![params[0]], params, call_conv: CallConv::SystemV };
        let function = self.unit.library_function(name)?;
        let instruction = self.call_function(function, false, signature, arguments);
        Ok(self.builder.inst_results(instruction)[0])
    }

    fn call_function(
        &mut self,
        function: FuncId,
        is_near: bool,
        signature: Signature,
        arguments: &[Value],
    ) -> Inst {
        let function = self.import_function(function, is_near);
        let graph = &mut self.builder.func.dfg;
        graph.signatures[graph.ext_funcs[function].signature] = signature;
        self.ins().call(function, arguments)
    }

    fn argument(&mut self, call: &Call, index: usize) -> Result<Value> {
        let (value, ty) = (self.value(call.arguments[index]), self.body.type_of(call.arguments[index]));
        match call.attributes.parameter(index).indirection {
            // Cranelift copies whole words to the stack, and would read past the end of the object.
            Some((Indirection::ByValue, object))
                if !self.types.size_of(object).is_multiple_of(STACK_WORD) =>
            {
                let size = self.types.size_of(object);
                let padded = self.stack_slot(size.next_multiple_of(STACK_WORD), Align::new(STACK_WORD))?;
                self.copy(padded, value, size);
                Ok(padded)
            }
            _ => self.put_in_register(value, ty),
        }
    }

    pub(super) fn receive_parameters(&mut self) -> Result<()> {
        let registers = Values::from_slice(self.builder.block_params(self.block(self.body.entry())));
        for (&parameter, register) in self.body.parameters().iter().zip(registers) {
            self.values[parameter] = Some(self.take_from_register(register, self.body.type_of(parameter))?);
        }
        Ok(())
    }

    pub(super) fn return_with(&mut self, result: Option<ValueId>) -> Result<()> {
        let mut registers = Values::new();
        if let Some(result) = result {
            let ty = self.body.type_of(result);
            for piece in result_pieces(self.types, ty)? {
                let mut value = self.value(result);
                if piece.ty != ty {
                    let member = self.offset_by(value, piece.offset.into());
                    value = self.load_as(piece.ty, member, Access::NATURAL)?;
                }
                registers.push(self.put_in_register(value, piece.ty)?);
            }
        }
        self.ins().return_(&registers);
        Ok(())
    }

    fn assemble_result(&mut self, ty: TypeId, registers: &[Value]) -> Result<Value> {
        if self.types.as_record(ty).is_none() {
            return self.take_from_register(registers[0], ty);
        }
        let record = self.temporary(ty)?;
        for (piece, &register) in result_pieces(self.types, ty)?.into_iter().zip(registers) {
            self.ins().store(FLAGS, register, record, piece.offset);
        }
        Ok(record)
    }

    fn put_in_register(&mut self, value: Value, ty: TypeId) -> Result<Value> {
        let register = register_type(self.types, ty)?;
        Ok(if self.is_aggregate(ty) { self.ins().load(register, FLAGS, value, 0) } else { value })
    }

    fn take_from_register(&mut self, register: Value, ty: TypeId) -> Result<Value> {
        if !self.is_aggregate(ty) {
            return Ok(self.wrap(register, ty));
        }
        let vector = self.temporary(ty)?;
        self.ins().store(FLAGS, register, vector, 0);
        Ok(vector)
    }
}
