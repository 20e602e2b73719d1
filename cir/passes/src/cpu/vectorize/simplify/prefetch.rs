//! Asks early for the memory that a later block will use.
//!
//! A block that is a tile touches a short piece of each of many rows of an array, which is more streams than the
//! processor follows by itself. A CPU thread runs neighbouring blocks one after another, so the addresses to come
//! are the present ones with a higher `blockIdx.x`.

use chevronc_cir::{Axis, BinaryKind, GridQuantity, Module, Op, TypeId, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cpu::vectorize::editor::{Change, Editor, rewrite};
use crate::cpu::vectorize::program::{Input, Kind, Loop, Program};

/// Far enough to cover a trip to memory, and near enough that the lines are still in the cache.
const BLOCKS_AHEAD: i128 = 2;

pub fn add(module: &mut Module, program: &mut Program) {
    let from_line =
        program.computed_from(module, |input| input == Input::Dimension(GridQuantity::ThreadId, Axis::Y));
    let from_block =
        program.computed_from(module, |input| input == Input::Dimension(GridQuantity::BlockId, Axis::X));
    let mut long_loops = program.loops();
    long_loops.retain(|&extent| !has_constant_bound(module, program, extent));

    rewrite(module, program, |editor, id| {
        if let Kind::Load { address, field, .. } | Kind::Store { address, field, .. } =
            editor.program[id].kind
            && field.index == 0
            && from_line.contains(&address)
            && from_block.contains(&address)
            && !long_loops.iter().any(|extent| extent.contains(editor.step))
        {
            let later = in_later_block(editor, address, &from_block, &mut FxHashMap::default());
            editor.add(Kind::Prefetch(later), TypeId::VOID);
        }
        Change::Keep
    });
}

fn has_constant_bound(module: &Module, program: &Program, extent: Loop) -> bool {
    program[extent.header].end.condition().is_some_and(|condition| {
        matches!(program[condition].kind, Kind::Pure(Op::Cmp { right, .. }) if program.constant(module, right).is_some())
    })
}

fn in_later_block(
    editor: &mut Editor,
    value: ValueId,
    from_block: &FxHashSet<ValueId>,
    copies: &mut FxHashMap<ValueId, ValueId>,
) -> ValueId {
    if !from_block.contains(&value) {
        return value;
    }
    if let Some(&copy) = copies.get(&value) {
        return copy;
    }
    let copy = match editor.program[value].kind.clone() {
        Kind::Input(_) => editor.with_constant(BinaryKind::Add, value, BLOCKS_AHEAD),
        mut kind => {
            kind.for_each_operand_mut(|operand| {
                *operand = in_later_block(editor, *operand, from_block, copies)
            });
            editor.add(kind, editor.type_of(value))
        }
    };
    copies.insert(value, copy);
    copy
}
