//! The types that each operation takes and yields.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::expectations::Typing;
use super::{Check, Verifier, require};
use crate::{
    AddressSpace, BarrierReduction, BinaryKind, BitKind, Body, Call, Callee, ConstantId, ConstantValue,
    ExceptionOp, FetchKind, GpuOp, MemoryOrder, Op, Operation, Stage, Type, TypeId, ValueId, VoteKind,
    VttSource,
};

impl Verifier<'_> {
    pub(super) fn operation_types(&mut self, body: &Body, operation: &Operation) -> Check {
        let results: SmallVec<[TypeId; 2]> =
            operation.results.iter().map(|result| body.type_of(result)).collect();
        for &ty in &results {
            self.sized(ty)?;
            self.type_in_stage(ty)?;
        }
        match operation.op {
            Op::Const { value } => self.constant(value)?,
            Op::SwitchFlat { value, ref cases, .. } => {
                let mut seen = FxHashSet::default();
                for &(case, _) in cases {
                    self.case_value(case, body.type_of(value))?;
                    require!(seen.insert(case), "the switch has a case twice");
                }
            }
            _ => {}
        }
        let results = match (&operation.op, &results[..]) {
            (Op::Overflow { .. } | Op::AtomicCompareExchange { .. }, [value, TypeId::BOOL]) => {
                std::slice::from_ref(value)
            }
            (Op::Overflow { .. } | Op::AtomicCompareExchange { .. }, _) => {
                return Err("the operation yields a value and a !cir.bool".into());
            }
            (Op::Exception(ExceptionOp::LandingPad(_)), [exception, TypeId::U32]) => {
                std::slice::from_ref(exception)
            }
            (_, results) => results,
        };
        require!(results.len() < 2, "the operation cannot have {} results", results.len());
        let stated = results.first().copied().unwrap_or(TypeId::VOID);
        let expected = Typing { verifier: self, body, stated }.result(&operation.op)?;
        self.same("the result", stated, expected)
    }

    pub(super) fn case_value(&self, value: ConstantId, ty: TypeId) -> Check {
        let constant = &self.module.constants[value];
        require!(matches!(constant.value, ConstantValue::Int(_)), "a case's value is not an integer");
        self.same("a case's value", constant.ty, ty)
    }
}

impl Typing<'_> {
    /// Checks the operands, and returns the type that the result must have.
    fn result(&self, op: &Op) -> Check<TypeId> {
        let types = &self.verifier.module.types;
        let stated = self.stated;
        Ok(match *op {
            Op::Alloca { count, .. } => {
                count.map(|count| self.integer(self.of(count))).transpose()?;
                self.verifier.sized(self.pointer(stated)?.0)?;
                stated
            }
            Op::Load { address, access } => self.accessed(address, access, MemoryOrder::Release)?,
            Op::Store { value, address, access } => {
                self.has("the stored value", value, self.accessed(address, access, MemoryOrder::Acquire)?)?;
                TypeId::VOID
            }
            Op::Copy { source, destination, .. } => {
                let object = self.pointee(destination)?;
                self.verifier.same("the copied object", self.pointee(source)?, object)?;
                self.verifier.sized(object).map(|_| TypeId::VOID)?
            }
            Op::MemCopy { destination, source, length, .. } => {
                self.pointee(source)?;
                self.memory_range(destination, length)?
            }
            Op::MemSet { destination, byte, length } => {
                self.has("the byte", byte, TypeId::U8)?;
                self.memory_range(destination, length)?
            }
            Op::Describe { variable, address } => {
                self.verifier.debug_variable(variable)?;
                self.pointee(address).map(|_| TypeId::VOID)?
            }
            Op::StackSave => self.pointer(stated).map(|_| stated)?,
            Op::StackRestore { saved: list } | Op::VaStart { list } | Op::VaEnd { list } => {
                self.pointee(list).map(|_| TypeId::VOID)?
            }
            Op::GetBitfield { address, ref field, .. } => self.bitfield(address, field, stated)?,
            Op::SetBitfield { address, value, ref field, .. } => {
                self.bitfield(address, field, self.of(value))?
            }

            Op::GetGlobal { symbol } => {
                let symbol = self.verifier.referenced(symbol)?;
                let in_its_space =
                    self.pointer(stated)?.1 == symbol.space() || symbol.as_function().is_some();
                require!(in_its_space, "'@{}' is in another address space", symbol.name());
                stated
            }
            Op::PtrStride { base, stride } => {
                self.steps_over(self.pointee(base)?)?;
                self.integer(self.of(stride)).map(|_| self.of(base))?
            }
            Op::PtrOffset { base, bytes } => {
                self.pointee(base)?;
                self.has("the offset", bytes, TypeId::S64).map(|_| self.of(base))?
            }
            Op::PtrDiff { left, right } => {
                self.steps_over(self.pointee(left)?)?;
                self.has("the right operand", right, self.of(left))?;
                self.integer(stated)?
            }
            Op::GetElement { base, index } => {
                self.integer(self.of(index))?;
                self.verifier.sized(self.pointee(base)?)?;
                self.part_address(base, Some(self.element(self.pointee(base)?)?))?
            }
            Op::GetMember { base, index, .. } => {
                self.part_address(base, Some(self.member(self.pointee(base)?, index)?))?
            }
            Op::GetRuntimeMember { base, member } => {
                let Type::DataMember { member, class } = types[self.of(member)] else {
                    return self.wrong(self.of(member), "a pointer to a data member");
                };
                self.verifier.same("the object", self.pointee(base)?, class)?;
                self.part_address(base, Some(member))?
            }
            Op::DynamicCast { object, ref cast } => {
                let module = self.verifier.module;
                require!(module.stage == Stage::Source, "the operation remains after the source stage");
                for function in [cast.runtime_function, cast.bad_cast_function] {
                    let function = self.verifier.referenced(function)?;
                    require!(function.as_function().is_some(), "'@{}' is not a function", function.name());
                }
                for class in cast.classes.into_iter().flatten() {
                    self.pointer(module.constants[class].ty)?;
                }
                self.integer(module.constants[cast.offset_hint].ty)?;
                let spaces = [self.pointer(self.of(object))?.1, self.pointer(stated)?.1];
                require!(
                    spaces == [AddressSpace::Default; 2],
                    "the operation takes and yields generic pointers"
                );
                stated
            }
            Op::VttAddressPoint { table, .. } => {
                require!(
                    self.verifier.module.stage != Stage::Flat,
                    "the operation remains at the flat stage"
                );
                self.pointer(self.pointer(stated)?.0)?;
                match table {
                    VttSource::Symbol(symbol) => {
                        let symbol = self.verifier.referenced(symbol)?;
                        require!(types.elements(symbol.ty).is_some(), "'@{}' is not an array", symbol.name());
                        stated
                    }
                    VttSource::Address(address) => self.of(address),
                }
            }
            Op::BaseClassAddr { derived, .. } => self.part_address(derived, None)?,

            Op::Const { value } => self.verifier.module.constants[value].ty,
            Op::Unary { kind, operand, promise } => self.unary(kind, self.of(operand), promise)?,
            Op::Binary { kind, left, right, promise } => {
                self.binary(kind, self.alike(left, right)?, promise)?
            }
            Op::Overflow { kind, left, right } => {
                require!(kind <= BinaryKind::Mul, "'{kind}' has no form that reports overflow");
                self.integer(self.of(left))?;
                self.integer(self.of(right))?;
                self.integer(stated)?
            }
            Op::Shift { value, amount, .. } => {
                self.integer(types.lane(self.of(amount)))?;
                let length = |value| types.elements(self.of(value)).map(|(_, length)| length);
                require!(length(amount) == length(value), "a shift takes one amount for each element");
                self.integer(types.lane(self.of(value))).map(|_| self.of(value))?
            }
            Op::Cmp { left, right, .. } => {
                self.scalar(types.lane(self.alike(left, right)?))?;
                self.truth_of(self.of(left), stated)?
            }
            Op::Cast { kind, operand } => {
                let from = self.of(operand);
                let show = |ty| self.verifier.show(ty);
                require!(
                    self.converts(kind, from, stated),
                    "'{kind}' cannot convert {} to {}",
                    show(from),
                    show(stated)
                );
                stated
            }
            Op::Select { condition, if_true, if_false } => {
                if self.of(condition) != TypeId::BOOL {
                    self.has(
                        "the condition",
                        condition,
                        self.truth_of(self.of(if_true), self.of(condition))?,
                    )?;
                }
                self.alike(if_true, if_false)?
            }
            Op::Bit { kind, operand, .. } => {
                let bits =
                    types.as_int(self.integer(types.lane(self.of(operand)))?).map_or(0, |int| int.bits);
                require!(
                    kind != BitKind::ByteSwap || bits.is_multiple_of(16),
                    "'{kind}' needs an even number of bytes"
                );
                self.of(operand)
            }
            Op::Math { function, ref operands } => {
                require!(
                    operands.len() == function.operand_count(),
                    "'{function}' takes {} operands",
                    function.operand_count()
                );
                operands.iter().try_for_each(|&operand| self.has("an operand", operand, stated))?;
                self.float(types.lane(stated)).map(|_| stated)?
            }
            Op::IsFpClass { operand, classes } => {
                require!(classes < 1 << 10, "{classes} is not a mask of the ten floating-point classes");
                self.float(types.lane(self.of(operand)))?;
                self.truth_of(self.of(operand), stated)?
            }
            Op::ExtractMember { record, index } => self.struct_member(record, index)?,
            Op::InsertMember { record, index, value } => self
                .has("the inserted value", value, self.struct_member(record, index)?)
                .map(|_| self.of(record))?,
            Op::VecExtract { .. }
            | Op::VecInsert { .. }
            | Op::VecSplat { .. }
            | Op::VecShuffle { .. }
            | Op::VecCreate { .. }
            | Op::VecCmp { .. }
            | Op::VecTernary { .. }
            | Op::VecShuffleDynamic { .. } => self.vector_operation(op)?,
            Op::Expect { value, expected } => self.integer_or_bool(self.alike(value, expected)?)?,

            Op::Call(ref call) => self.call(call)?,
            Op::Asm(ref asm) => self.asm(asm)?,
            Op::CallIntrinsic { .. } | Op::Scope { .. } => stated,
            Op::Printf { ref arguments } => {
                self.pointee(*arguments.first().ok_or("'printf' needs a format")?).map(|_| TypeId::S32)?
            }
            Op::VaCopy { destination, source } => {
                self.pointer(self.alike(destination, source)?).map(|_| TypeId::VOID)?
            }
            Op::VaArg { list } => {
                self.pointee(list)?;
                self.verifier.sized(stated).map(|_| stated)?
            }

            Op::AtomicFetch { kind, address, value, .. } => {
                let ty = self.atomic(address, value)?;
                let takes_floats =
                    matches!(kind, FetchKind::Add | FetchKind::Sub | FetchKind::Min | FetchKind::Max);
                if takes_floats && types.as_float(ty).is_some() { ty } else { self.integer(ty)? }
            }
            Op::AtomicExchange { address, value, .. } => self.atomic(address, value)?,
            Op::AtomicCompareExchange { address, expected, desired, failure_order, .. } => {
                let stores = matches!(failure_order, MemoryOrder::Release | MemoryOrder::AcqRel);
                require!(!stores, "a failed exchange cannot have the order '{failure_order}'");
                self.alike(expected, desired)?;
                self.atomic(address, desired)?
            }
            Op::Gpu(op) => self.gpu(op)?,
            Op::Exception(ref op) => self.exception(op)?,

            Op::Ternary { condition, .. } => self.condition(condition).map(|_| stated)?,
            Op::Assume { condition }
            | Op::If { condition, .. }
            | Op::Condition { condition }
            | Op::BrCond { condition, .. } => self.condition(condition).map(|_| TypeId::VOID)?,
            Op::Switch { value, .. } | Op::SwitchFlat { value, .. } => {
                self.integer(self.of(value)).map(|_| TypeId::VOID)?
            }
            Op::AtomicFence { .. }
            | Op::CleanupScope { .. }
            | Op::While { .. }
            | Op::DoWhile { .. }
            | Op::For { .. }
            | Op::Case { .. }
            | Op::Label { .. }
            | Op::Yield { .. }
            | Op::Break
            | Op::Continue
            | Op::Goto { .. }
            | Op::Return { .. }
            | Op::Br { .. }
            | Op::Trap
            | Op::Unreachable => TypeId::VOID,
        })
    }

    /// A union's members overlap, so they are reached only through memory.
    fn struct_member(&self, record: ValueId, index: u32) -> Check<TypeId> {
        let kind = self.verifier.module.types.as_record(self.of(record)).map(|record| record.kind);
        require!(kind != Some(crate::RecordKind::Union), "a union's member cannot be taken from its value");
        self.member(self.of(record), index)
    }

    pub(super) fn call(&self, call: &Call) -> Check<TypeId> {
        let callee = match call.callee {
            Callee::Direct(id) => {
                let symbol = self.verifier.referenced(id)?;
                let Some(function) = symbol.as_function() else {
                    return Err(format!("'@{}' is not a function", symbol.name()));
                };
                let convention = function.attributes.convention;
                require!(
                    call.attributes.convention == convention,
                    "'@{}' has the convention '{convention}'",
                    symbol.name()
                );
                symbol.ty
            }
            Callee::Indirect(pointer) => self.pointee(pointer)?,
        };
        let Some(signature) = self.verifier.module.types.as_function(callee) else {
            return self.wrong(callee, "a function");
        };
        let (given, wanted) = (call.arguments.len(), signature.parameters.len());
        require!(
            given == wanted || signature.variadic && given > wanted,
            "the callee takes {wanted} arguments, not {given}"
        );
        let arguments: SmallVec<[TypeId; 8]> =
            call.arguments.iter().map(|&argument| self.of(argument)).collect();
        for (&argument, &parameter) in arguments.iter().zip(&signature.parameters) {
            self.verifier.same("an argument", argument, parameter)?;
        }
        self.verifier.parameter_attributes(&call.attributes, &arguments, signature.result)?;
        Ok(signature.result)
    }

    fn gpu(&self, op: GpuOp) -> Check<TypeId> {
        if let GpuOp::WarpSync { mask }
        | GpuOp::Shuffle { mask, .. }
        | GpuOp::Vote { mask, .. }
        | GpuOp::Match { mask, .. } = op
        {
            self.has("the mask", mask, TypeId::U64)?;
        }
        if let GpuOp::BarrierReduce { predicate, .. } | GpuOp::Vote { predicate, .. } = op {
            self.condition(predicate)?;
        }
        const WORDS: [TypeId; 6] =
            [TypeId::S32, TypeId::U32, TypeId::S64, TypeId::U64, TypeId::FLOAT, TypeId::DOUBLE];
        let among = |value, allowed: &[TypeId], what| match self.of(value) {
            ty if allowed.contains(&ty) => Ok(ty),
            ty => self.wrong(ty, what),
        };
        Ok(match op {
            GpuOp::Barrier | GpuOp::WarpSync { .. } => TypeId::VOID,
            GpuOp::Dimension { .. } | GpuOp::WarpSize | GpuOp::LaneId => TypeId::U32,
            GpuOp::BarrierReduce { kind: BarrierReduction::Count, .. } => TypeId::U32,
            GpuOp::ActiveMask | GpuOp::Clock | GpuOp::Vote { kind: VoteKind::Ballot, .. } => TypeId::U64,
            GpuOp::BarrierReduce { .. } | GpuOp::Vote { .. } => TypeId::BOOL,
            GpuOp::Shuffle { value, lane, width, .. } => {
                among(lane, &WORDS[..2], "a 32-bit integer")?;
                among(width, &WORDS[..2], "a 32-bit integer")?;
                among(value, &WORDS, "a number of 32 or 64 bits")?
            }
            GpuOp::Match { value, .. } => {
                among(value, &WORDS[..4], "an integer of 32 or 64 bits").map(|_| TypeId::U64)?
            }
        })
    }
}
