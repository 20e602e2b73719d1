//! Keeps aggregates in memory.
//!
//! In the source stage a record travels as one value. Back ends handle such values badly, and a union would
//! lose the bytes that its storage member treats as padding. So a value gets a *home* where it is defined, and
//! each store, call and return takes its bytes from there. Often the home is where it was loaded from.

use chevronc_cir::{Access, Align, Body, CastKind, Op, OpId, TypeId, ValueId};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::plan::{Piece, Pieces};
use crate::support::rewrite::{Rewriter, use_counts};
use crate::support::spaces::Spaces;

pub type Values = SmallVec<[ValueId; 2]>;

#[derive(Clone, Copy)]
pub struct Place {
    pub address: ValueId,
    pub align: Align,
}

#[derive(Clone)]
pub enum Home {
    Memory(Place),
    /// It arrived in pieces, and its one use is a store further down the same block.
    Registers(Pieces, Values),
}

pub struct Homes {
    homes: FxHashMap<ValueId, Home>,
    /// The uses of each value that need more than its bytes.
    uses_as_value: SecondaryMap<ValueId, u32>,
    /// Loaded values whose one use comes before anything may write memory.
    unchanged_until_use: FxHashSet<ValueId>,
    /// Values whose one use is a store in the block that defines them, with that store.
    only_stored: FxHashMap<ValueId, OpId>,
    /// Values with a use in another block, which may be rewritten before the block that defines them.
    used_elsewhere: FxHashSet<ValueId>,
}

impl Homes {
    /// `takes_bytes` lists the operands of a call or a return that travel through memory.
    pub fn new(body: &Body, takes_bytes: impl Fn(OpId) -> Values) -> Homes {
        let uses = use_counts(body);
        let mut homes = Homes {
            homes: FxHashMap::default(),
            uses_as_value: uses.clone(),
            unchanged_until_use: FxHashSet::default(),
            only_stored: FxHashMap::default(),
            used_elsewhere: FxHashSet::default(),
        };
        let mut defined_in = SecondaryMap::with_capacity(body.values.len());
        let mut loaded_at = SecondaryMap::with_capacity(body.values.len());
        defined_in.resize(body.values.len());
        loaded_at.resize(body.values.len());
        let mut writes = 0;
        for block in body.live_blocks() {
            body[block].parameters.iter().for_each(|&parameter| defined_in[parameter] = Some(block));
            for &op in &body[block].ops {
                let stored = plain_store(&body[op].op).map(|(value, ..)| value);
                for value in takes_bytes(op).into_iter().chain(stored) {
                    homes.uses_as_value[value] -= 1;
                    if defined_in[value] != Some(block) {
                        homes.used_elsewhere.insert(value);
                    } else if uses[value] == 1 && loaded_at[value] == Some(writes) {
                        homes.unchanged_until_use.insert(value);
                    } else if uses[value] == 1 && stored.is_some() {
                        homes.only_stored.insert(value, op);
                    }
                }
                writes += u32::from(may_write(&body[op].op));
                for result in body[op].results.iter() {
                    defined_in[result] = Some(block);
                    loaded_at[result] = matches!(body[op].op, Op::Load { .. }).then_some(writes);
                }
            }
        }
        homes
    }

    /// The store that is a value's only use.
    pub fn only_store_of(&self, value: ValueId) -> Option<OpId> {
        self.only_stored.get(&value).copied()
    }

    /// Replaces a load of an aggregate.
    pub fn load(&mut self, rewriter: &mut Rewriter, op: OpId, address: ValueId, access: Access) {
        let value = rewriter.body.result(op);
        let source = place(rewriter, address, access);
        if self.unchanged_until_use.contains(&value) {
            self.homes.insert(value, Home::Memory(source));
            return;
        }
        let home = self.slot_for(rewriter, value);
        copy(rewriter, source, home);
        self.settle(rewriter, value, home);
    }

    /// Defines a value that arrives in memory which nothing else will write.
    pub fn arrive_in_memory(&mut self, rewriter: &mut Rewriter, value: ValueId, source: Place) {
        if self.used_elsewhere.contains(&value) {
            let home = self.slot_for(rewriter, value);
            copy(rewriter, source, home);
            return self.settle(rewriter, value, home);
        }
        self.settle(rewriter, value, source);
    }

    pub fn arrive_in_pieces(
        &mut self,
        rewriter: &mut Rewriter,
        value: ValueId,
        pieces: &Pieces,
        parts: Values,
    ) {
        if self.only_stored.contains_key(&value) && fit(rewriter, pieces, rewriter.type_of(value)) {
            self.homes.insert(value, Home::Registers(pieces.clone(), parts));
            return;
        }
        let home = self.slot_for(rewriter, value);
        write_pieces(rewriter, home, pieces, &parts);
        self.settle(rewriter, value, home);
    }

    /// Gives a slot, ahead of the rewriting, to each of these values that another block takes bytes from.
    pub fn reserve(&mut self, rewriter: &mut Rewriter, values: impl IntoIterator<Item = ValueId>) {
        for value in values {
            if self.used_elsewhere.contains(&value) {
                self.slot_for(rewriter, value);
            }
        }
    }

    fn slot_for(&mut self, rewriter: &mut Rewriter, value: ValueId) -> Place {
        if let Some(&Home::Memory(reserved)) = self.homes.get(&value) {
            return reserved;
        }
        let slot = temporary(rewriter, rewriter.type_of(value), Align::ONE);
        self.homes.insert(value, Home::Memory(slot));
        slot
    }

    fn settle(&mut self, rewriter: &mut Rewriter, value: ValueId, home: Place) {
        self.homes.insert(value, Home::Memory(home));
        if self.uses_as_value[value] > 0 {
            let loaded = rewriter.load(home.address, Access::aligned(home.align));
            rewriter.replace_value(value, loaded);
        }
    }

    pub fn has_home(&self, value: ValueId) -> bool {
        self.homes.contains_key(&value)
    }

    pub fn store(&self, rewriter: &mut Rewriter, value: ValueId, destination: Place) {
        match self.homes.get(&value) {
            Some(&Home::Memory(source)) => copy(rewriter, source, destination),
            Some(Home::Registers(pieces, parts)) => write_pieces(rewriter, destination, pieces, parts),
            None => rewriter.store(value, destination.address, Access::aligned(destination.align)),
        }
    }

    /// Memory with at least this alignment that holds the value now.
    pub fn in_memory(&self, rewriter: &mut Rewriter, value: ValueId, align: Align) -> Place {
        match self.homes.get(&value) {
            Some(&Home::Memory(home)) if home.align >= align => home,
            _ => self.in_new_slot(rewriter, value, align),
        }
    }

    pub fn in_new_slot(&self, rewriter: &mut Rewriter, value: ValueId, align: Align) -> Place {
        let slot = temporary(rewriter, rewriter.type_of(value), align);
        self.store(rewriter, value, slot);
        slot
    }

    pub fn in_pieces(&self, rewriter: &mut Rewriter, value: ValueId, pieces: &Pieces) -> Values {
        let source = if fit(rewriter, pieces, rewriter.type_of(value)) {
            self.in_memory(rewriter, value, Align::ONE)
        } else {
            self.in_new_slot(rewriter, value, Align::ONE)
        };
        let read = |piece: &Piece| {
            let address = rewriter.at_offset(source.address, piece.offset, piece.ty);
            rewriter.load(address, Access::aligned(source.align.at_offset(piece.offset)))
        };
        pieces.iter().map(read).collect()
    }
}

/// The value, address and access of a store that a copy can stand for.
pub fn plain_store(op: &Op) -> Option<(ValueId, ValueId, Access)> {
    match *op {
        Op::Store { value, address, access } if is_plain(access) => Some((value, address, access)),
        _ => None,
    }
}

pub fn is_plain(access: Access) -> bool {
    !access.volatile && access.atomicity.is_none()
}

fn may_write(op: &Op) -> bool {
    !matches!(
        op,
        Op::Load { .. }
            | Op::Alloca { .. }
            | Op::Const { .. }
            | Op::GetGlobal { .. }
            | Op::GetMember { .. }
            | Op::GetElement { .. }
            | Op::PtrStride { .. }
            | Op::Cast { .. }
            | Op::Unary { .. }
            | Op::Binary { .. }
            | Op::Shift { .. }
            | Op::Cmp { .. }
    )
}

pub fn place(rewriter: &Rewriter, address: ValueId, access: Access) -> Place {
    let natural = || rewriter.module.types.align_of(rewriter.pointee_of(address));
    Place { address, align: access.align.unwrap_or_else(natural) }
}

/// A slot for a `ty`, with room for a last piece that reaches past the end of it.
pub fn temporary(rewriter: &mut Rewriter, ty: TypeId, align: Align) -> Place {
    let types = &mut rewriter.module.types;
    let (size, align) = (types.size_of(ty), align.max(types.source_align_of(ty)));
    let room = if size > 16 || size.is_multiple_of(4) { size } else { size.next_multiple_of(8) };
    if room == size {
        return Place { address: rewriter.stack_slot(ty, "coerce", align), align };
    }
    let bytes = types.array(TypeId::U8, room);
    let slot = rewriter.stack_slot(bytes, "coerce", align);
    let (entry, stack) = (rewriter.body.entry(), rewriter.space_of(slot));
    let pointer = rewriter.module.types.pointer_in(ty, stack);
    let cast = Op::Cast { kind: CastKind::Bitcast, operand: slot };
    Place { address: rewriter.hoist(entry, cast, pointer), align }
}

/// Whether the pieces can be read and written within an object of type `ty`.
fn fit(rewriter: &Rewriter, pieces: &Pieces, ty: TypeId) -> bool {
    let types = &rewriter.module.types;
    pieces.iter().all(|piece| piece.offset + types.size_of(piece.ty) <= types.size_of(ty))
}

fn write_pieces(rewriter: &mut Rewriter, destination: Place, pieces: &Pieces, parts: &[ValueId]) {
    for (piece, &part) in pieces.iter().zip(parts) {
        let address = rewriter.at_offset(destination.address, piece.offset, piece.ty);
        rewriter.store(part, address, Access::aligned(destination.align.at_offset(piece.offset)));
    }
}

fn copy(rewriter: &mut Rewriter, source: Place, destination: Place) {
    let mut addresses = [source.address, destination.address];
    if rewriter.space_of(source.address) != rewriter.space_of(destination.address) {
        let generic = Spaces::of(rewriter.module).generic;
        addresses = addresses.map(|address| rewriter.cast_space(address, generic));
    }
    rewriter.effect(Op::Copy {
        source: addresses[0],
        destination: addresses[1],
        source_align: Some(source.align),
        destination_align: Some(destination.align),
        volatile: false,
    });
}
