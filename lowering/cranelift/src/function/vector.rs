//! Operations on vectors, one lane at a time. A vector is in memory, and each result is a new temporary.

use chevronc_cir::{Access, BinaryKind, CastKind, Op, Type, TypeId, ValueId};
use cranelift_codegen::ir::{InstBuilder, Value};
use smallvec::SmallVec;

use super::Lowering;
use crate::types::POINTER;
use crate::{Result, needs_llvm};

impl Lowering<'_, '_> {
    pub(super) fn is_vector(&self, ty: TypeId) -> bool {
        matches!(self.types[ty], Type::Vector { .. })
    }

    /// Whether `op`, which yields a `ty`, works on each lane of its operands alone.
    pub(super) fn is_lane_wise(&self, op: &Op, ty: TypeId) -> bool {
        self.is_vector(ty)
            && match *op {
                Op::Cast { kind, .. } => kind != CastKind::Bitcast,
                Op::Select { condition, .. } => self.is_vector(self.body.type_of(condition)),
                Op::Unary { .. } | Op::Binary { .. } | Op::Shift { .. } | Op::Cmp { .. } => true,
                Op::Bit { .. } | Op::Math { .. } | Op::IsFpClass { .. } | Op::VecSplat { .. } => true,
                _ => false,
            }
    }

    pub(super) fn lane_wise(&mut self, op: &Op, ty: TypeId) -> Result<Value> {
        let (element, operands) = (self.types.lane(ty), op.operands());
        let first = self.types.lane(self.body.type_of(operands[0]));
        self.fill_vector(ty, |this, lane| {
            let lanes: SmallVec<[Value; 3]> =
                operands.iter().map(|&operand| this.lane(operand, lane)).collect::<Result<_>>()?;
            Ok(match *op {
                Op::Unary { kind, .. } => this.unary(kind, element, lanes[0])?,
                Op::Binary { kind, .. } => this.binary(kind, element, lanes[0], lanes[1])?,
                Op::Shift { direction, .. } => this.shift(direction, element, lanes[0], lanes[1])?,
                Op::Cmp { predicate, .. } => this.compare(predicate, first, lanes[0], lanes[1]),
                Op::Cast { kind, .. } => this.cast(kind, lanes[0], first, element)?,
                Op::Select { .. } => this.ins().select(lanes[0], lanes[1], lanes[2]),
                Op::Bit { kind, .. } => this.bit(kind, element, lanes[0])?,
                Op::Math { function, .. } => this.math(function, element, &lanes)?,
                Op::IsFpClass { classes, .. } => this.is_in_classes(lanes[0], classes),
                _ => lanes[0],
            })
        })
    }

    pub(super) fn shuffle(&mut self, sources: [ValueId; 2], indices: &[u32], ty: TypeId) -> Result<Value> {
        let (_, length) = self.lanes_of(self.body.type_of(sources[0]))?;
        self.fill_vector(ty, |this, lane| {
            let index = u64::from(indices[lane as usize]);
            this.lane(sources[(index / length) as usize], index % length)
        })
    }

    pub(super) fn extract_lane(&mut self, vector: ValueId, index: ValueId) -> Result<Value> {
        let ty = self.body.type_of(vector);
        let address = self.lane_address(self.value(vector), ty, index)?;
        self.load_as(self.types.lane(ty), address, Access::NATURAL)
    }

    pub(super) fn insert_lane(&mut self, vector: ValueId, index: ValueId, value: ValueId) -> Result<Value> {
        let ty = self.body.type_of(vector);
        let changed = self.load_as(ty, self.value(vector), Access::NATURAL)?;
        let address = self.lane_address(changed, ty, index)?;
        self.store_as(self.types.lane(ty), self.value(value), address, Access::NATURAL)?;
        Ok(changed)
    }

    /// An index that is out of range gives any result, but it must not reach other memory.
    fn lane_address(&mut self, vector: Value, ty: TypeId, index: ValueId) -> Result<Value> {
        let (element, length) = self.lanes_of(ty)?;
        let (index, last) =
            (self.resize(self.value(index), false, POINTER), self.integer(POINTER, (length - 1).into()));
        let index = self.binary(BinaryKind::Min, TypeId::U64, index, last)?;
        let stride = self.types.size_of(element) as i64;
        let offset = self.ins().imul_imm_s(index, stride);
        Ok(self.ins().iadd(vector, offset))
    }

    /// A scalar is the same in every lane.
    fn lane(&mut self, value: ValueId, lane: u64) -> Result<Value> {
        let ty = self.body.type_of(value);
        if !self.is_vector(ty) {
            return Ok(self.value(value));
        }
        let (element, _) = self.lanes_of(ty)?;
        let address = self.offset_by(self.value(value), (lane * self.types.size_of(element)) as i64);
        self.load_as(element, address, Access::NATURAL)
    }

    fn fill_vector(
        &mut self,
        ty: TypeId,
        mut compute: impl FnMut(&mut Self, u64) -> Result<Value>,
    ) -> Result<Value> {
        let ((element, length), vector) = (self.lanes_of(ty)?, self.temporary(ty)?);
        for lane in 0..length {
            let value = compute(self, lane)?;
            let address = self.offset_by(vector, (lane * self.types.size_of(element)) as i64);
            self.store_as(element, value, address, Access::NATURAL)?;
        }
        Ok(vector)
    }

    /// The element type and the length.
    fn lanes_of(&self, ty: TypeId) -> Result<(TypeId, u64)> {
        /// Beyond this, the code for each lane would outgrow LLVM's for the whole.
        const MOST_LANES: u64 = 64;
        match self.types.elements(ty) {
            Some(lanes @ (_, ..=MOST_LANES)) => Ok(lanes),
            _ => needs_llvm("vectors this long"),
        }
    }

    /// LLVM packs a vector of `bool` or of odd integers, so its bytes must never be seen.
    pub(super) fn refuse_packed_vector(&self, ty: TypeId) -> Result<()> {
        let element = self.types.lane(ty);
        let is_odd = |bits: u8| u64::from(bits) != 8 * self.types.size_of(element);
        let is_packed =
            element == TypeId::BOOL || self.types.as_int(element).is_some_and(|int| is_odd(int.bits));
        if element != ty && is_packed {
            needs_llvm("vectors whose elements are not whole bytes")
        } else {
            Ok(())
        }
    }
}
