//! Keeps each thread's values apart while other threads run the same code.
//!
//! A value that leaves its block first gets a slot. A scalar slot that is only loaded and stored stays on the
//! stack, where a back end can keep it in a register: it is saved to the thread's frame at a cut if it is needed
//! later and may have changed, and restored where it is read. Every other slot moves into the frame.

use chevronc_cir::{Access, Align, BlockId, Body, Location, Op, OpId, SlotRole, Type, ValueId};
use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::area::Area;
use super::cut::Cut;
use crate::PassError;
use crate::support::rewrite::Rewriter;

/// `frame` is the address of the running thread's frame. Returns the frame's size.
pub fn keep_across_cuts(
    rewriter: &mut Rewriter,
    code: &[BlockId],
    cuts: &[Cut],
    frame: ValueId,
) -> Result<u32, PassError> {
    refuse_sized_slots(&rewriter.body, code)?;
    rewriter.apply_replacements();
    give_slots_to_values(rewriter, code);
    let slots = survey_slots(rewriter, code);
    let flow = Flow::new(&rewriter.body, code, cuts);
    let mut area = Area::EMPTY;
    let mut moved = FxHashMap::default();
    let (mut saves, mut restores) = (Transfers::default(), Transfers::default());
    for (&address, slot) in &slots {
        let size = rewriter.module.types.size_of(rewriter.pointee_of(address));
        if slot.moves {
            moved.insert(address, area.reserve(size, slot.align, slot.location)?);
            continue;
        }
        let (saving, restoring) = flow.transfers(slot);
        if !saving.is_empty() {
            let align = rewriter.module.types.align_of(rewriter.pointee_of(address));
            let kept = Kept { address, offset: area.reserve(size, align, slot.location)? };
            saving.into_iter().for_each(|block| saves.entry(block).or_default().push(kept));
            restoring.into_iter().for_each(|block| restores.entry(block).or_default().push(kept));
        }
    }
    move_into_frame(rewriter, code, frame, &moved);
    add_transfers(rewriter, frame, saves, restores);
    Ok(area.stride())
}

fn refuse_sized_slots(body: &Body, code: &[BlockId]) -> Result<(), PassError> {
    let mut ops = code.iter().flat_map(|&block| &body[block].ops);
    ops.find(|&&op| matches!(body[op].op, Op::Alloca { .. })).map_or(Ok(()), |&op| {
        let message = "the cpu device cannot keep an array of variable length in a kernel whose threads wait";
        Err(PassError::at(body[op].location, message))
    })
}

/// Lets `reload` supply, just before each use, the operands for which it has something.
fn reload_operands(
    rewriter: &mut Rewriter,
    op: OpId,
    mut reload: impl FnMut(&mut Rewriter, ValueId) -> Option<ValueId>,
) {
    rewriter.location = rewriter.body[op].location;
    let mut edited = std::mem::replace(&mut rewriter.body[op].op, Op::Unreachable);
    edited.for_each_operand_mut(|operand| *operand = reload(rewriter, *operand).unwrap_or(*operand));
    rewriter.body[op].op = edited;
    rewriter.place(op);
}

/// Afterwards no value that the kernel's code defines is used outside its block.
fn give_slots_to_values(rewriter: &mut Rewriter, code: &[BlockId]) {
    let escaping = values_leaving_their_blocks(&rewriter.body, code);
    let mut slots = FxHashMap::default();
    let mut allocas = Vec::new();
    let name = rewriter.module.names.intern("kept");
    for (value, home) in escaping {
        let ty = rewriter.type_of(value);
        let (align, pointer) = (rewriter.module.types.align_of(ty), rewriter.module.types.pointer(ty));
        let (op, location) =
            (Op::Alloca { name, align, role: SlotRole::Plain, count: None }, rewriter.location);
        allocas.push(rewriter.body.new_op(op, &[pointer], location));
        slots.insert(value, (rewriter.body.result(allocas[allocas.len() - 1]), home));
    }
    let entry = rewriter.body.entry();
    rewriter.body[entry].ops.splice(0..0, allocas);

    let spill = |rewriter: &mut Rewriter, value| {
        if let Some(&(slot, _)) = slots.get(&value) {
            rewriter.store(value, slot, Access::NATURAL);
        }
    };
    for &block in code {
        let ops = std::mem::take(&mut rewriter.body[block].ops);
        rewriter.switch_to(block);
        rewriter.body[block].parameters.clone().into_iter().for_each(|parameter| spill(rewriter, parameter));
        for op in ops {
            reload_operands(rewriter, op, |rewriter, value| {
                let &(slot, _) = slots.get(&value).filter(|&&(_, home)| home != block)?;
                Some(rewriter.load(slot, Access::NATURAL))
            });
            rewriter.body[op].results.iter().for_each(|result| spill(rewriter, result));
        }
    }
}

/// Each with the block that defines it.
fn values_leaving_their_blocks(body: &Body, code: &[BlockId]) -> IndexMap<ValueId, BlockId, FxBuildHasher> {
    let mut homes = SecondaryMap::new();
    for &block in code {
        let results = body[block].ops.iter().flat_map(|&op| body[op].results.iter());
        results.chain(body[block].parameters.iter().copied()).for_each(|value| homes[value] = Some(block));
    }
    let mut leaving = IndexMap::default();
    for &block in code {
        for &op in &body[block].ops {
            body[op].op.for_each_operand(|value| {
                leaving.extend(homes[value].filter(|&home| home != block).map(|home| (value, home)));
            });
        }
    }
    leaving
}

struct Slot {
    align: Align,
    location: Location,
    /// It is an aggregate, or its address is used for more than loads and stores.
    moves: bool,
    /// The blocks that load it before they store it.
    readers: Vec<BlockId>,
    writers: Vec<BlockId>,
}

fn survey_slots(rewriter: &Rewriter, code: &[BlockId]) -> IndexMap<ValueId, Slot, FxBuildHasher> {
    let body = &rewriter.body;
    let mut slots = IndexMap::default();
    for &op in &body[body.entry()].ops {
        let Op::Alloca { align, .. } = body[op].op else { continue };
        let address = body.result(op);
        let moves = matches!(
            rewriter.module.types[rewriter.pointee_of(address)],
            Type::Record(_) | Type::Array { .. }
        );
        let location = body[op].location;
        slots.insert(address, Slot { align, location, moves, readers: Vec::new(), writers: Vec::new() });
    }
    for &block in code {
        body[block].ops.iter().for_each(|&op| note_uses(&body[op].op, block, &mut slots));
    }
    slots
}

fn note_uses(op: &Op, block: BlockId, slots: &mut IndexMap<ValueId, Slot, FxBuildHasher>) {
    op.for_each_operand(|operand| {
        let Some(slot) = slots.get_mut(&operand) else { return };
        let is_written = slot.writers.last() == Some(&block);
        match *op {
            Op::Load { .. } if !is_written && slot.readers.last() != Some(&block) => slot.readers.push(block),
            Op::Store { value, .. } if value == operand => slot.moves = true,
            Op::Store { .. } if !is_written => slot.writers.push(block),
            Op::Load { .. } | Op::Store { .. } => {}
            _ => slot.moves = true,
        }
    });
}

type Blocks = FxHashSet<BlockId>;

/// The flow graph as one thread sees it, with an edge across each cut.
struct Flow {
    predecessors: SecondaryMap<BlockId, Vec<BlockId>>,
    successors: SecondaryMap<BlockId, Vec<BlockId>>,
    before_cuts: Blocks,
    after_cuts: Blocks,
}

impl Flow {
    fn new(body: &Body, code: &[BlockId], cuts: &[Cut]) -> Flow {
        let mut flow = Flow {
            predecessors: SecondaryMap::new(),
            successors: SecondaryMap::new(),
            before_cuts: cuts.iter().map(|cut| cut.before).collect(),
            after_cuts: cuts.iter().map(|cut| cut.after).collect(),
        };
        for &block in code {
            for successor in body.terminator(block).into_iter().flat_map(Op::successors) {
                flow.predecessors[successor].push(block);
                flow.successors[block].push(successor);
            }
        }
        flow
    }

    /// The blocks that save a slot at their end, and those that restore it at their start. Each search stays
    /// within the blocks where the slot is live.
    fn transfers(&self, slot: &Slot) -> (Vec<BlockId>, Vec<BlockId>) {
        let writers: Blocks = slot.writers.iter().copied().collect();
        let unwritten_before =
            |block| self.predecessors[block].iter().copied().filter(|from| !writers.contains(from));
        let live = search(slot.readers.clone(), unwritten_before);

        let live_after = |block| self.successors[block].iter().copied().filter(|to| live.contains(to));
        let changed = search(slot.writers.clone(), |block| {
            live_after(block).filter(move |_| !self.before_cuts.contains(&block))
        });
        let saves = |block: &BlockId| self.before_cuts.contains(block) && live_after(*block).next().is_some();
        let saving: Vec<_> = changed.into_iter().filter(saves).collect();

        // A save reads the slot too, and may be reached by a way that has not written it.
        let readers = saving.iter().filter(|block| !writers.contains(block)).chain(&slot.readers);
        let needed = search(readers.copied().collect(), |block| {
            unwritten_before(block).filter(move |_| !self.after_cuts.contains(&block))
        });
        (saving, needed.into_iter().filter(|block| self.after_cuts.contains(block)).collect())
    }
}

fn search<Next: Iterator<Item = BlockId>>(
    mut pending: Vec<BlockId>,
    next: impl Fn(BlockId) -> Next,
) -> Blocks {
    let mut found = Blocks::default();
    while let Some(block) = pending.pop() {
        if found.insert(block) {
            pending.extend(next(block));
        }
    }
    found
}

fn move_into_frame(
    rewriter: &mut Rewriter,
    code: &[BlockId],
    frame: ValueId,
    offsets: &FxHashMap<ValueId, u32>,
) {
    for &block in code {
        rewriter.switch_to(block);
        for op in std::mem::take(&mut rewriter.body[block].ops) {
            reload_operands(rewriter, op, |rewriter, slot| {
                let (&offset, ty) = (offsets.get(&slot)?, rewriter.pointee_of(slot));
                Some(rewriter.at_offset(frame, offset.into(), ty))
            });
        }
    }
    let entry = rewriter.body.entry();
    let Body { blocks, ops, .. } = &mut rewriter.body;
    blocks[entry].ops.retain(|&op| ops[op].results.first().is_none_or(|slot| !offsets.contains_key(&slot)));
}

#[derive(Clone, Copy)]
struct Kept {
    address: ValueId,
    offset: u32,
}

type Transfers = IndexMap<BlockId, Vec<Kept>, FxBuildHasher>;

fn add_transfers(rewriter: &mut Rewriter, frame: ValueId, saves: Transfers, restores: Transfers) {
    for (block, slots) in saves {
        rewriter.before_terminator(block, |rewriter| {
            for Kept { address, offset } in slots {
                let value = rewriter.load(address, Access::NATURAL);
                rewriter.store_field(value, frame, offset as usize);
            }
        });
    }
    for (block, slots) in restores {
        rewriter.location = rewriter.body[rewriter.body[block].ops[0]].location;
        rewriter.prepend(block, |rewriter| {
            for Kept { address, offset } in slots {
                let ty = rewriter.pointee_of(address);
                let value = rewriter.load_field(frame, offset as usize, ty);
                rewriter.store(value, address, Access::NATURAL);
            }
        });
    }
}
