//! Loads and stores for a row: one scalar, one [`Run`] of memory, or an element at each lane's own address.

use chevronc_abi::VectorLevel;
use chevronc_cir::{Access, BinaryKind, BitKind, CastKind, Op, Predicate, TypeId, ValueId};

use super::run::{Guard, Run};
use super::vectors::{UNALIGNED, VECTOR_ALIGN, Vectors};
use super::{Emitter, Lanes};
use crate::cpu::vectorize::plan::Company;
use crate::cpu::vectorize::program::{Arrangement, Field, Input, Kind};

/// Who else may touch the memory around an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// An interleaved array, where the neighbours are those of the row's other lanes.
    Row,
    /// Shared memory, which has margins and which only this CPU thread uses.
    Block,
    Anyone,
}

impl Emitter<'_, '_> {
    pub(super) fn owner(&self, address: ValueId) -> Owner {
        match self.program[self.program.origin(address)].kind {
            Kind::Storage { arrangement: Arrangement::Interleaved, .. } => Owner::Row,
            Kind::Input(Input::StaticShared | Input::DynamicShared) => Owner::Block,
            _ => Owner::Anyone,
        }
    }

    /// Only a scalar access stays `volatile`. A row keeps its own order, and waits for no other.
    pub(super) fn load(&mut self, address: ValueId, ty: TypeId, volatile: bool, field: Field) -> Lanes {
        let (addresses, mask) = (self.lanes(address), self.mask);
        if let Lanes::Same(address) = addresses {
            let address = self.code.cast_pointee(address, ty);
            return Lanes::Same(self.code.load(address, Access { volatile, ..UNALIGNED }));
        }
        let Field { index, count } = self.among_neighbours(addresses, ty, field);
        let gather = |code: &mut Vectors| {
            let (pointers, zeros) = (pointers(code, addresses), code.zeros(ty));
            let ty = code.type_of(zeros);
            code.intrinsic("masked.gather", &[pointers, mask, zeros], ty)
        };
        let loaded =
            self.access(address, ty, count, |code, run| Some(run.load(code, mask, ty, index)), gather);
        Lanes::Each(loaded.expect("a load has a result"))
    }

    /// The fields of neighbouring records are held back until the last, and stored together.
    pub(super) fn store(&mut self, address: ValueId, value: ValueId, volatile: bool, field: Field) {
        let (addresses, mask, ty) = (self.lanes(address), self.mask, self.program[value].ty);
        if let Lanes::Same(address) = addresses {
            let (value, address) = (self.of_last_lane(value), self.code.cast_pointee(address, ty));
            return self.code.store(value, address, Access { volatile, ..UNALIGNED });
        }
        let (Field { index, count }, values) =
            (self.among_neighbours(addresses, ty, field), self.vector(value));
        self.held_fields.push((address, values));
        if index + 1 < count {
            return;
        }
        let (addresses, fields): (Vec<_>, Vec<_>) = std::mem::take(&mut self.held_fields).into_iter().unzip();
        let places: Vec<_> = addresses.iter().map(|&address| self.lanes(address)).collect();
        let scatter = |code: &mut Vectors| {
            for (&place, &values) in places.iter().zip(&fields) {
                let pointers = pointers(code, place);
                code.intrinsic("masked.scatter", &[values, pointers, mask], TypeId::VOID);
            }
            None
        };
        let store_run = |code: &mut Vectors, run: Run| {
            run.store(code, mask, &fields);
            None
        };
        self.access(addresses[0], ty, count, store_run, scatter);
    }

    pub(super) fn prefetch(&mut self, address: ValueId) {
        let (Lanes::Linear { first, stride } | Lanes::Likely { first, stride, .. }) = self.lanes(address)
        else {
            return;
        };
        let line = VECTOR_ALIGN.bytes() as i64;
        let span = if stride < line { stride * i64::from(self.code.lanes) } else { 0 };
        let [for_reading, into_every_cache, is_data] =
            [0, 3, 1].map(|number| self.code.int(TypeId::S32, number));
        for offset in (0..span).step_by(line as usize) {
            let bytes = self.code.int(TypeId::S64, offset.into());
            let address = self.code.value(Op::PtrOffset { base: first, bytes }, TypeId::VOID_POINTER);
            self.code.intrinsic("prefetch", &[address, for_reading, into_every_cache, is_data], TypeId::VOID);
        }
    }

    /// A field stands alone unless the lanes' records lie side by side.
    fn among_neighbours(&self, addresses: Lanes, ty: TypeId, field: Field) -> Field {
        let size = self.code.module.types.size_of(ty) * u64::from(field.count);
        match addresses {
            Lanes::Linear { stride, .. } | Lanes::Likely { stride, .. } if stride == size as i64 => field,
            _ => Field::ALONE,
        }
    }

    /// On the general path too, the last thread's store is the one that stays.
    fn of_last_lane(&mut self, value: ValueId) -> ValueId {
        if let Lanes::Same(value) = self.lanes(value) {
            return value;
        }
        let (values, operand) = (self.vector(value), self.code.bits(self.mask));
        let above = self.code.value(Op::Bit { kind: BitKind::Clz, operand, poison_zero: true }, TypeId::U64);
        let last = self.code.with_constant(BinaryKind::Xor, above, (u64::BITS - 1).into());
        self.code.extract(values, last, self.program[value].ty)
    }

    fn access(
        &mut self,
        address: ValueId,
        ty: TypeId,
        fields: u32,
        in_run: impl FnOnce(&mut Vectors, Run) -> Option<ValueId>,
        scattered: impl FnOnce(&mut Vectors) -> Option<ValueId>,
    ) -> Option<ValueId> {
        match self.run(address, ty, fields) {
            None => scattered(&mut self.code),
            Some((run, None)) => in_run(&mut self.code, run),
            Some((run, Some(holds))) => {
                self.code.either(holds, |code| in_run(code, run), |code| scattered(code))
            }
        }
    }

    /// The run that the addresses may form, and unless they always do, whether they do.
    fn run(&mut self, address: ValueId, ty: TypeId, fields: u32) -> Option<(Run, Option<ValueId>)> {
        let size = self.code.module.types.size_of(ty) as i64;
        let (start, stride, mut holds) = match self.lanes(address) {
            Lanes::Linear { first, stride } => (first, stride, None),
            Lanes::Likely { first, stride, holds, .. } => (first, stride, Some(self.code.usually(holds))),
            addresses => {
                let (start, holds) = test_for_run(&mut self.code, self.mask, addresses, size);
                (start, size, Some(holds))
            }
        };
        let is_close = |spacing: &u32| stride % size == 0 && (1..=Field::MOST).contains(spacing);
        let spacing = u32::try_from(stride / size).ok().filter(is_close)?;
        let guard = match self.owner(address) {
            Owner::Row if self.plan.flow.company(self.step) == Company::WholeRow => Guard::Needless,
            // Idle lanes' bytes can be written back, since they lie in the same area or its margins, which no other
            // CPU thread uses and no other `noalias` pointer reaches.
            Owner::Row | Owner::Block => Guard::Rewriting,
            Owner::Anyone if self.plan.rows.level == VectorLevel::Avx512 => Guard::Masked,
            Owner::Anyone if fields == spacing => {
                let is_full = self.code.all(self.mask);
                let both = holds.map_or(is_full, |holds| self.code.combine(BinaryKind::And, holds, is_full));
                holds = Some(self.code.usually(both));
                Guard::Needless
            }
            Owner::Anyone => return None,
        };
        Some((Run { start, spacing, fields, guard }, holds))
    }
}

/// Addresses of which nothing is known are often neighbours all the same, as after clamping an index to a range.
/// Returns the first lane's, and whether the others follow it.
fn test_for_run(code: &mut Vectors, mask: ValueId, addresses: Lanes, size: i64) -> (ValueId, ValueId) {
    let addresses = addresses.vector(code);
    let (addresses, first_lane) = (code.only_in(mask, addresses), code.zero(TypeId::U32));
    let start = code.extract(addresses, first_lane, TypeId::VOID_POINTER);
    let expected = code.series(start, size);
    let differs = code.compare(Predicate::Ne, addresses, expected);
    let differs = code.only_in(mask, differs);
    (start, code.none(differs))
}

fn pointers(code: &mut Vectors, addresses: Lanes) -> ValueId {
    let (numbers, lanes) = (addresses.vector(code), code.lanes);
    let ty = code.module.types.vector(TypeId::VOID_POINTER, lanes);
    code.cast(CastKind::IntToPtr, numbers, ty)
}
