//! Moves a row's elements to and from one stretch of memory.

use chevronc_cir::{Op, TypeId, ValueId};

use super::vectors::{UNALIGNED, Vectors};

/// Evenly spaced records, one for each lane.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: ValueId,
    /// The elements from one lane's record to the next.
    pub spacing: u32,
    /// The elements of a record: either 1 or `spacing`.
    pub fields: u32,
    pub guard: Guard,
}

/// How the elements that are no running lane's are left alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// There are none, or nobody has a use for them.
    Needless,
    /// They are read, and written back.
    Rewriting,
    Masked,
}

impl Run {
    pub fn load(self, code: &mut Vectors, mask: ValueId, ty: TypeId, field: u32) -> ValueId {
        let (element, lanes) = (code.element_type(ty), code.lanes);
        let ty = code.module.types.vector(element, lanes * self.spacing);
        let before = -(code.module.types.size_of(element) as i128) * i128::from(field);
        let bytes = code.int(TypeId::S64, before);
        let start = code.value(Op::PtrOffset { base: self.start, bytes }, TypeId::VOID_POINTER);
        let records = if self.guard == Guard::Masked {
            let (mask, zeros) = (self.widen_mask(code, mask), code.zero(ty));
            code.intrinsic("masked.load", &[start, mask, zeros], ty).expect("a load has a result")
        } else {
            let address = code.cast_pointee(start, ty);
            code.load(address, UNALIGNED)
        };
        code.shuffle([records; 2], (0..lanes).map(|lane| lane * self.spacing + field))
    }

    /// Takes a vector for each field.
    pub fn store(self, code: &mut Vectors, mask: ValueId, fields: &[ValueId]) {
        let (records, wide_mask) = (self.interleave(code, fields), self.widen_mask(code, mask));
        let ty = code.type_of(records);
        let address = code.cast_pointee(self.start, ty);
        let plain = |code: &mut Vectors, value| {
            code.value_or_void(Op::Store { value, address, access: UNALIGNED }, TypeId::VOID)
        };
        let guarded = |code: &mut Vectors| {
            if self.guard == Guard::Masked {
                return code.intrinsic("masked.store", &[records, self.start, wide_mask], TypeId::VOID);
            }
            let old = code.load(address, UNALIGNED);
            let blended = code.select(wide_mask, records, old);
            plain(code, blended)
        };
        if self.guard == Guard::Needless {
            plain(code, records);
        } else if self.fields < self.spacing {
            guarded(code);
        } else {
            // Worth a test, since a load cannot take its value from a masked store that is still under way.
            let is_full = code.all(mask);
            let is_full = code.usually(is_full);
            code.either(is_full, |code| plain(code, records), guarded);
        }
    }

    fn interleave(self, code: &mut Vectors, fields: &[ValueId]) -> ValueId {
        let padded: Vec<_> =
            fields.iter().cycle().take(self.spacing.next_power_of_two() as usize).copied().collect();
        let (all, lanes) = (code.join(&padded), code.lanes);
        let source = |place: u32| place % self.spacing * lanes + place / self.spacing;
        code.shuffle([all; 2], (0..lanes * self.spacing).map(source))
    }

    fn widen_mask(self, code: &mut Vectors, mask: ValueId) -> ValueId {
        let (nobody, lanes) = (code.zeros(TypeId::BOOL), code.lanes);
        let source =
            |place: u32| if place % self.spacing < self.fields { place / self.spacing } else { lanes };
        code.shuffle([mask, nobody], (0..lanes * self.spacing).map(source))
    }
}
