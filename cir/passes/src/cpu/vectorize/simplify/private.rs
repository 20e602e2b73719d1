//! Gives the slots that stay in memory, such as arrays, room for every lane of a row.

use chevronc_abi::AREA_ALIGNMENT;
use chevronc_cir::{BinaryKind, Module, Op, TypeId, ValueId};
use rustc_hash::FxHashMap;

use super::places::{Places, Uses};
use crate::cpu::vectorize::editor::{Change, rewrite};
use crate::cpu::vectorize::program::{Arrangement, Kind, Program};
use crate::cpu::vectorize::refusal::{Reason, Refusal};

/// For one thread. A row's then fit on any stack, and a block's in a few megabytes.
const MOST_BYTES: u64 = 16 << 10;

pub fn lay_out(module: &mut Module, program: &mut Program, lanes: u32) -> Result<(), Refusal> {
    let places = Places::find(module, program);
    refuse_large(program, &places)?;
    let element_of = |(&slot, uses)| Some((slot, element_size(module, program, uses)?));
    let elements: FxHashMap<ValueId, u64> = places.slots.iter().filter_map(element_of).collect();

    rewrite(module, program, |editor, id| match editor.program[id].kind {
        Kind::Slot { size, align } => {
            let (arrangement, distance) = match elements.get(&id) {
                Some(&element) => (Arrangement::Interleaved, element),
                None => (Arrangement::Apart, align.round_up(size)),
            };
            let size = align.round_up(size) * u64::from(lanes);
            let storage = editor.add(Kind::Storage { size, align, arrangement }, TypeId::VOID_POINTER);
            let lane = editor.lane(TypeId::S64);
            Change::Replace(editor.advance(storage, lane, distance))
        }
        Kind::Pure(Op::PtrStride { base, stride })
            if places.of[id].is_some_and(|place| elements.contains_key(&place.slot)) =>
        {
            Change::Replace(editor.advance(base, stride, lanes.into()))
        }
        _ => Change::Keep,
    });
    Ok(())
}

fn refuse_large(program: &Program, places: &Places) -> Result<(), Refusal> {
    let mut total = 0u64;
    for &slot in places.slots.keys() {
        let Kind::Slot { size, align } = program[slot].kind else { unreachable!("it is a slot") };
        total = total.saturating_add(align.round_up(size));
        if total > MOST_BYTES || align.bytes() > AREA_ALIGNMENT as u64 {
            return Err(Reason::LargeArrays.at(program[slot].location));
        }
    }
    Ok(())
}

/// The size of the slot's elements, if it is only ever used as an array of them.
fn element_size(module: &Module, program: &Program, uses: &Uses) -> Option<u64> {
    let size = module.types.size_of(uses.accesses.first().filter(|_| uses.is_only_accessed())?.ty);
    let is_multiple =
        |value| program.constant(module, value).is_some_and(|bytes| bytes % i128::from(size) == 0);
    let is_whole_stride = |stride: ValueId| match program[stride].kind {
        Kind::Pure(Op::Binary { kind: BinaryKind::Mul, right, .. }) => size == 1 || is_multiple(right),
        _ => size == 1 || is_multiple(stride),
    };
    let is_element = |access: ValueId| {
        let mut address = program[access].kind.operands()[0];
        while let Kind::Pure(Op::PtrStride { base, stride }) = program[address].kind
            && is_whole_stride(stride)
        {
            address = base;
        }
        matches!(program[address].kind, Kind::Slot { .. })
    };
    let fits =
        uses.accesses.iter().all(|access| module.types.size_of(access.ty) == size && is_element(access.node));
    fits.then_some(size)
}
