//! Builds operations on vectors that have one element for each lane of a row.

use std::ops::{Deref, DerefMut};

use chevronc_cir::{
    Access, Align, BinaryKind, CastKind, ConstantValue, IntType, Op, Predicate, Promise, TypeId, ValueId,
};

use crate::support::rewrite::Rewriter;

/// A vector starts wherever its first element may.
pub const UNALIGNED: Access = Access::aligned(Align::ONE);

/// Of the widest register, and of a cache line.
pub const VECTOR_ALIGN: Align = Align::new(64);

pub struct Vectors<'r, 'm> {
    pub rewriter: &'r mut Rewriter<'m>,
    pub lanes: u32,
}

impl<'m> Deref for Vectors<'_, 'm> {
    type Target = Rewriter<'m>;

    fn deref(&self) -> &Rewriter<'m> {
        self.rewriter
    }
}

impl DerefMut for Vectors<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.rewriter
    }
}

impl Vectors<'_, '_> {
    /// A vector holds pointers as numbers.
    pub fn element_type(&self, scalar: TypeId) -> TypeId {
        if self.module.types.pointee(scalar).is_some() { TypeId::U64 } else { scalar }
    }

    pub fn vector_type(&mut self, scalar: TypeId) -> TypeId {
        let (element, lanes) = (self.element_type(scalar), self.lanes);
        self.module.types.vector(element, lanes)
    }

    pub fn as_element(&mut self, scalar: ValueId) -> ValueId {
        let ty = self.element_type(self.type_of(scalar));
        self.cast(CastKind::PtrToInt, scalar, ty)
    }

    pub fn splat(&mut self, scalar: ValueId) -> ValueId {
        let (ty, value) = (self.vector_type(self.type_of(scalar)), self.as_element(scalar));
        self.value(Op::VecSplat { value }, ty)
    }

    pub fn splat_int(&mut self, ty: TypeId, number: i128) -> ValueId {
        let scalar = self.int(ty, number);
        self.splat(scalar)
    }

    pub fn zeros(&mut self, scalar: TypeId) -> ValueId {
        let ty = self.vector_type(scalar);
        self.zero(ty)
    }

    /// `first`, `first + stride` and so on.
    pub fn series(&mut self, first: ValueId, stride: i64) -> ValueId {
        let firsts = self.splat(first);
        let (ty, lanes) = (self.type_of(firsts), i64::from(self.lanes));
        let module = &mut *self.module;
        let steps = (0..lanes).map(|lane| module.int_constant(module.types.lane(ty), (lane * stride).into()));
        let steps = ConstantValue::Vector(steps.collect());
        let steps = module.constants.intern(ty, steps);
        let steps = self.constant(steps);
        self.combine(BinaryKind::Add, firsts, steps)
    }

    /// Wrapping arithmetic.
    pub fn combine(&mut self, kind: BinaryKind, left: ValueId, right: ValueId) -> ValueId {
        self.binary(kind, left, right, Promise::None)
    }

    pub fn convert(&mut self, kind: CastKind, vector: ValueId, element: TypeId) -> ValueId {
        let ty = self.vector_type(element);
        self.cast(kind, vector, ty)
    }

    pub fn extract(&mut self, vector: ValueId, index: ValueId, ty: TypeId) -> ValueId {
        let element = self.element_type(ty);
        let value = self.value(Op::VecExtract { vector, index }, element);
        self.cast(CastKind::IntToPtr, value, ty)
    }

    /// Picks elements from `first` followed by `second`.
    pub fn shuffle(&mut self, [first, second]: [ValueId; 2], indices: impl Iterator<Item = u32>) -> ValueId {
        let indices: Box<[u32]> = indices.collect();
        let element = self.module.types.lane(self.type_of(first));
        let ty = self.module.types.vector(element, indices.len() as u32);
        self.value(Op::VecShuffle { first, second, indices }, ty)
    }

    pub fn split(&mut self, vector: ValueId, length: u32) -> Vec<ValueId> {
        let starts = (0..self.lanes).step_by(length as usize);
        starts.map(|start| self.shuffle([vector; 2], start..start + length)).collect()
    }

    /// Undoes [`Self::split`].
    pub fn join(&mut self, pieces: &[ValueId]) -> ValueId {
        if let &[whole] = pieces {
            return whole;
        }
        let halves: [_; 2] = pieces.split_at(pieces.len() / 2).into();
        let halves = halves.map(|half| self.join(half));
        let (_, length) = self.module.types.elements(self.type_of(halves[0])).expect("a piece is a vector");
        self.shuffle(halves, 0..2 * length as u32)
    }

    /// Zero in the lanes outside `mask`. Whatever those held, even poison, has no effect on the result.
    pub fn only_in(&mut self, mask: ValueId, vector: ValueId) -> ValueId {
        let ty = self.type_of(vector);
        let zeros = self.zero(ty);
        self.select(mask, vector, zeros)
    }

    /// A `u64` with one bit for each lane.
    pub fn bits(&mut self, mask: ValueId) -> ValueId {
        let packed = IntType::unsigned(self.lanes as u8);
        let packed = self.module.types.int(packed);
        let bits = self.bitcast(mask, packed);
        self.cast(CastKind::Integral, bits, TypeId::U64)
    }

    pub fn any(&mut self, mask: ValueId) -> ValueId {
        self.compare_bits(Predicate::Ne, mask, 0)
    }

    pub fn none(&mut self, mask: ValueId) -> ValueId {
        self.compare_bits(Predicate::Eq, mask, 0)
    }

    pub fn all(&mut self, mask: ValueId) -> ValueId {
        self.compare_bits(Predicate::Eq, mask, u64::MAX >> (u64::BITS - self.lanes))
    }

    fn compare_bits(&mut self, predicate: Predicate, mask: ValueId, other: u64) -> ValueId {
        let (bits, other) = (self.bits(mask), self.int(TypeId::U64, other.into()));
        self.compare(predicate, bits, other)
    }

    pub fn intrinsic(&mut self, name: &str, arguments: &[ValueId], result: TypeId) -> Option<ValueId> {
        let name = self.module.names.intern(name);
        self.value_or_void(Op::CallIntrinsic { name, arguments: arguments.into() }, result)
    }

    /// Tells LLVM to lay out the code for a condition that holds.
    pub fn usually(&mut self, value: ValueId) -> ValueId {
        let expected = self.bool(true);
        self.value(Op::Expect { value, expected }, TypeId::BOOL)
    }

    /// Runs one of two pieces of code, and returns its result.
    pub fn either(
        &mut self,
        condition: ValueId,
        first: impl FnOnce(&mut Self) -> Option<ValueId>,
        second: impl FnOnce(&mut Self) -> Option<ValueId>,
    ) -> Option<ValueId> {
        let [if_true, if_false, target] = [(); 3].map(|()| self.new_block());
        self.effect(Op::BrCond { condition, if_true, if_false });
        self.switch_to(if_true);
        let result = first(self);
        self.effect(Op::Br { target, arguments: result.into_iter().collect() });
        self.switch_to(if_false);
        let arguments = second(self).into_iter().collect();
        self.effect(Op::Br { target, arguments });
        self.switch_to(target);
        let ty = result.map(|result| self.type_of(result))?;
        Some(self.body.add_parameter(target, ty))
    }
}
