//! Reads the operations that compute values and addresses.

use chevronc_cir::{
    BinaryKind, CastKind, ConstantId, ConstantValue, GpuOp, Op, OpId, Predicate, Promise, SymbolId, TypeId,
    UnaryKind, ValueId,
};
use cranelift_entity::EntityRef;
use smallvec::smallvec;

use super::{Parts, Reader};
use crate::cpu::shared::Placement;
use crate::cpu::vectorize::program::{Input, Kind};
use crate::cpu::vectorize::refusal::Reason;
use crate::support::symbols::private_constant;

impl Reader<'_> {
    pub(super) fn operation(&mut self, id: OpId) -> Result<(), Reason> {
        let operation = &self.body[id];
        self.move_to(id);
        let Some(result) = operation.results.first() else { return self.perform(&operation.op) };
        let ty = self.body.type_of(result);
        self.values[result] = match operation.op {
            Op::Load { address, access } if access.atomicity.is_none() => {
                self.load(self.value(address)?, ty, access.volatile)?
            }
            Op::Const { value } if self.scalar_type(result).is_err() => self.aggregate_constant(value)?,
            Op::ExtractMember { record, index } => self.extract_member(record, index)?,
            Op::InsertMember { record, index, value } => self.insert_member(record, index, value)?,
            ref op => smallvec![self.scalar(op, result)?],
        };
        if let Op::AtomicCompareExchange { expected, .. } = operation.op {
            let [old, expected] =
                [self.value(result)?, self.value(expected)?].map(|value| self.editor.bits(value));
            let flag = operation.results.get(1).expect("an exchange tells whether it succeeded");
            self.values[flag] = smallvec![self.editor.compare(Predicate::Eq, old, expected)];
        }
        Ok(())
    }

    /// Reads an operation that has no result.
    fn perform(&mut self, op: &Op) -> Result<(), Reason> {
        match *op {
            Op::Store { value, address, access } if access.atomicity.is_none() => {
                self.store(self.value(address)?, value, access.volatile)?;
            }
            Op::Copy { source, destination, volatile, .. } => self.copy(destination, source, volatile)?,
            Op::MemCopy { .. } | Op::MemSet { .. } => {
                let op = self.with_operands(op)?;
                self.editor.add(Kind::Effect(op), TypeId::VOID);
            }
            Op::Store { .. } => _ = self.effect(op, TypeId::VOID)?,
            Op::Call(ref call) => _ = self.call(op, call, TypeId::VOID)?,
            Op::AtomicFence { .. } => _ = self.editor.add(Kind::Once(op.clone()), TypeId::VOID),
            Op::Gpu(GpuOp::Barrier) => self.barrier(),
            Op::Gpu(GpuOp::WarpSync { .. }) => _ = self.warp_operation(op, TypeId::VOID)?,
            Op::Assume { .. } | Op::Describe { .. } => {}
            _ => return Err(Reason::Operation),
        }
        Ok(())
    }

    fn scalar(&mut self, op: &Op, result: ValueId) -> Result<ValueId, Reason> {
        let (stated, ty) = (self.body.type_of(result), self.scalar_type(result)?);
        Ok(match *op {
            Op::Alloca { align, count: None, .. } => self.slot(self.pointee(result), align),
            Op::GetBitfield { address, ref field, .. } => {
                self.get_bitfield(self.value(address)?, field, ty)?
            }
            Op::SetBitfield { address, value, ref field, .. } => {
                self.set_bitfield(self.value(address)?, self.value(value)?, field)?
            }
            Op::Const { value } => self.scalar_constant(value, ty),
            Op::Expect { value, .. } => self.value(value)?,
            Op::Unary { kind, operand, .. } if self.editor.module.types.as_float(ty).is_none() => {
                self.integer_unary(kind, self.value(operand)?)
            }
            Op::Binary { kind, left, right, promise } if promise != Promise::Contract => {
                self.editor.binary(kind, self.value(left)?, self.value(right)?)
            }
            Op::Cast { operand, .. } if ty == TypeId::VOID_POINTER && self.scalar_type(operand)? == ty => {
                self.value(operand)?
            }
            Op::Unary { .. }
            | Op::Binary { .. }
            | Op::Cast { .. }
            | Op::Shift { .. }
            | Op::Cmp { .. }
            | Op::Select { .. }
            | Op::Bit { .. }
            | Op::Math { .. }
            | Op::IsFpClass { .. } => self.editor.pure(self.with_operands(op)?, ty),
            Op::Load { .. } | Op::AtomicFetch { .. } | Op::AtomicExchange { .. } => {
                self.effect(op, stated)?
            }
            Op::AtomicCompareExchange { address, expected, desired, atomicity, failure_order, .. } => {
                // Its success is told from the old value, so it must not fail for no reason.
                let weak = false;
                let op =
                    Op::AtomicCompareExchange { address, expected, desired, atomicity, failure_order, weak };
                self.effect(&op, stated)?
            }
            Op::Call(ref call) if let Some(converted) = self.half_conversion(call) => converted,
            Op::Call(ref call) => self.call(op, call, stated)?,
            Op::Gpu(query) => self.query(op, query, ty)?,
            _ => self.address(op, ty)?,
        })
    }

    fn integer_unary(&mut self, kind: UnaryKind, operand: ValueId) -> ValueId {
        match kind {
            UnaryKind::Inc => self.editor.with_constant(BinaryKind::Add, operand, 1),
            UnaryKind::Dec => self.editor.with_constant(BinaryKind::Sub, operand, 1),
            UnaryKind::Minus => self.editor.with_constant(BinaryKind::Mul, operand, -1),
            UnaryKind::Not => self.editor.not(operand),
        }
    }

    fn address(&mut self, op: &Op, ty: TypeId) -> Result<ValueId, Reason> {
        let types = &self.editor.module.types;
        let size_of = |ty| types.layout(ty).map_or(1, |layout| layout.size);
        Ok(match *op {
            Op::GetGlobal { symbol } => {
                self.shared_address(symbol).unwrap_or_else(|| self.editor.pure(op.clone(), ty))
            }
            Op::PtrStride { base, stride } => {
                let size = size_of(self.pointee(base));
                self.editor.advance(self.value(base)?, self.value(stride)?, size)
            }
            Op::GetElement { base, index } => {
                let size = size_of(types.elements(self.pointee(base)).ok_or(Reason::Type)?.0);
                self.editor.advance(self.value(base)?, self.value(index)?, size)
            }
            Op::GetMember { base, index, .. } => {
                let offset = types.member_offset(self.pointee(base), index);
                self.editor.offset(self.value(base)?, offset)
            }
            Op::BaseClassAddr { derived, offset, nonnull } => {
                let derived = self.value(derived)?;
                let base = self.editor.offset(derived, offset);
                if nonnull || offset == 0 {
                    return Ok(base);
                }
                let is_null = self.editor.compare_with_zero(Predicate::Eq, derived);
                self.editor.select(is_null, derived, base)
            }
            Op::PtrDiff { left, right } => {
                let size = size_of(self.pointee(left)).max(1);
                let [left, right] = [self.value(left)?, self.value(right)?]
                    .map(|end| self.editor.cast(CastKind::PtrToInt, end, ty));
                let bytes = self.editor.binary(BinaryKind::Sub, left, right);
                self.editor.with_constant(BinaryKind::Div, bytes, size.into())
            }
            _ => return Err(Reason::Operation),
        })
    }

    fn shared_address(&mut self, variable: SymbolId) -> Option<ValueId> {
        let (area, start) = match self.shared.placement(Some(self.kernel), variable)? {
            Placement::Static(start) => (Input::StaticShared, start),
            Placement::Dynamic => (Input::DynamicShared, 0),
        };
        let area = self.editor.add(Kind::Input(area), TypeId::VOID_POINTER);
        Some(self.editor.offset(area, start.into()))
    }

    fn scalar_constant(&mut self, constant: ConstantId, ty: TypeId) -> ValueId {
        match self.editor.module.constants[constant].value.clone() {
            ConstantValue::Zero | ConstantValue::Undef | ConstantValue::Poison => self.editor.zero(ty),
            ConstantValue::GlobalView(view) if let Some(variable) = self.shared_address(view.symbol) => {
                let address = self.editor.offset(variable, self.editor.module.view_offset(&view) as u64);
                self.editor.reinterpret(address, ty)
            }
            value => {
                let value = self.editor.module.constants.intern(ty, value);
                self.editor.pure(Op::Const { value }, ty)
            }
        }
    }

    /// It is read from memory, and LLVM works out the loads.
    fn aggregate_constant(&mut self, constant: ConstantId) -> Result<Parts, Reason> {
        let ty = self.editor.module.constants[constant].ty;
        let leaves = self.leaves(ty)?;
        if let ConstantValue::Zero | ConstantValue::Undef | ConstantValue::Poison =
            self.editor.module.constants[constant].value
        {
            return Ok(leaves.iter().map(|leaf| self.editor.zero(leaf.ty)).collect());
        }
        let module = &mut *self.editor.module;
        let name = format!("__chevronc_constant.{}", constant.index());
        let symbol = module.symbols.find(&name).unwrap_or_else(|| private_constant(module, &name, constant));
        let address = self.editor.pure(Op::GetGlobal { symbol }, TypeId::VOID_POINTER);
        self.load(address, ty, false)
    }

    fn query(&mut self, op: &Op, query: GpuOp, ty: TypeId) -> Result<ValueId, Reason> {
        Ok(match query {
            GpuOp::Dimension { quantity, axis } => {
                self.editor.add(Kind::Input(Input::Dimension(quantity, axis)), ty)
            }
            GpuOp::WarpSize => self.editor.int(ty, self.warp_size.into()),
            GpuOp::Clock => self.editor.add(Kind::Once(op.clone()), ty),
            GpuOp::BarrierReduce { kind, predicate } => self.counting_barrier(kind, self.value(predicate)?),
            _ => self.warp_operation(op, ty)?,
        })
    }

    fn warp_operation(&mut self, op: &Op, ty: TypeId) -> Result<ValueId, Reason> {
        match self.with_operands(op)? {
            Op::Gpu(op) if !matches!(op, GpuOp::Match { .. }) => Ok(self.editor.add(Kind::Warp(op), ty)),
            _ => Err(Reason::Operation),
        }
    }

    /// The operation with nodes for its operands.
    pub(super) fn with_operands(&self, op: &Op) -> Result<Op, Reason> {
        op.operands().into_iter().try_for_each(|operand| self.scalar_type(operand).map(drop))?;
        let mut op = op.clone();
        op.for_each_operand_mut(|operand| *operand = self.values[*operand][0]);
        Ok(op)
    }

    pub(super) fn pointee(&self, pointer: ValueId) -> TypeId {
        self.editor.module.types.pointee(self.body.type_of(pointer)).expect("the value is a pointer")
    }
}
