//! What goes where in a class's virtual tables, by sections 2.5 and 2.6 of the Itanium C++ ABI.
//!
//! A class has a *group* of tables in one symbol: one for each vtable pointer in its objects. A pointer points
//! to its table's *address point*, and the table reads:
//!
//! ```text
//! vcall and vbase offsets | offset to top | type_info | functions
//!                                                     ^ address point
//! ```
//!
//! A *vbase offset* leads from the subobject to a virtual base. A *vcall offset* leads from a virtual base to
//! the class that overrides one of its functions, for a thunk to use. A table extends that of its primary base
//! in both directions.

use chevronc_sema::tree::{
    BaseOffset, FunctionId, FunctionName, Hierarchy, Program, RecordId, SubobjectIndex,
};

use super::{HEADER_SLOTS, SLOT_SIZE};
use crate::types::class_behind;
use crate::variant::{Adjustment, Thunk};

/// An object whose dynamic type is `class`. While it is built or destroyed as a base, its virtual bases lie
/// where the complete object has them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Object {
    pub class: RecordId,
    pub complete: RecordId,
    /// Of `class` in `complete`.
    pub offset: u64,
}

impl Object {
    pub fn complete(class: RecordId) -> Self {
        Self { class, complete: class, offset: 0 }
    }

    pub fn is_complete(self) -> bool {
        self.class == self.complete
    }
}

#[derive(Clone, Copy)]
pub enum Slot {
    Offset(i64),
    TypeInfo,
    /// The final overrider, and what a call through the slot must adjust.
    Function(FunctionId, Thunk),
    /// It belongs to a primary base that lies elsewhere in this object, so no call reads it.
    Unused,
}

pub struct Group {
    pub slots: Vec<Slot>,
    /// How many of them each table has.
    pub table_lengths: Vec<usize>,
    /// Where each vtable pointer lies in the complete object, and which slot it points to.
    address_points: Vec<(u64, u64)>,
}

impl Group {
    pub fn address_point(&self, pointer_offset: u64) -> u64 {
        let found = self.address_points.iter().find(|&&(offset, _)| offset == pointer_offset);
        found.expect("a vtable pointer lies there").1
    }
}

/// What a slot before the offset to top holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offset {
    VirtualBase(RecordId),
    /// For a function that the subobject declares.
    VirtualCall(SubobjectIndex, FunctionId),
}

/// A slot for a function.
#[derive(Clone, Copy)]
struct Entry {
    /// The function that the slot was made for, whose result type its callers expect.
    introducer: FunctionId,
    /// The last function along the table's primary bases that has this slot as its own, and its subobject.
    declared: FunctionId,
    subobject: SubobjectIndex,
    /// The second of a destructor's two slots.
    deletes: bool,
}

pub struct Tables<'a> {
    program: &'a Program<'a>,
    object: Object,
    pub hierarchy: Hierarchy<'a, 'a>,
}

impl<'a> Tables<'a> {
    pub fn new(program: &'a Program<'a>, object: Object) -> Self {
        Self { program, object, hierarchy: Hierarchy::new(program, object.class) }
    }

    /// Where a subobject lies in the complete object.
    pub fn offset_of(&self, index: SubobjectIndex) -> u64 {
        let BaseOffset { within, bytes } = self.hierarchy[index].place;
        bytes + within.map_or(self.object.offset, |base| self.virtual_base_offset(base))
    }

    fn virtual_base_offset(&self, base: RecordId) -> u64 {
        self.program[self.object.complete].virtual_base_offset(base).expect("it is a virtual base")
    }

    /// The subobjects whose vtable pointers a constructor sets.
    pub fn pointers(&self) -> impl Iterator<Item = SubobjectIndex> {
        let is_dynamic = |&index: &SubobjectIndex| self.program[self.hierarchy[index].class].is_dynamic();
        self.hierarchy.indices().filter(is_dynamic).filter(|&index| !self.hierarchy.is_direct_primary(index))
    }

    /// Whether the subobject's table depends on where the virtual bases lie.
    pub fn depends_on_complete_object(&self, index: SubobjectIndex) -> bool {
        let subobject = &self.hierarchy[index];
        subobject.place.within.is_some() || !self.program[subobject.class].virtual_bases.is_empty()
    }

    pub fn group(&self) -> Group {
        let mut owners: Vec<_> = self.pointers().filter(|&index| self.has_table(index)).collect();
        owners.sort_by_key(|&index| {
            self.hierarchy[index].place.within.and_then(|base| self.hierarchy.virtual_base(base))
        });
        let mut group = Group { slots: Vec::new(), table_lengths: Vec::new(), address_points: Vec::new() };
        for owner in owners {
            let (start, first_slot) = (self.offset_of(owner), group.slots.len());
            let distance_to = |offset: u64| Slot::Offset(offset as i64 - start as i64);
            for offset in self.offsets(owner).into_iter().rev() {
                group.slots.push(distance_to(match offset {
                    Offset::VirtualBase(base) => self.virtual_base_offset(base),
                    Offset::VirtualCall(index, function) => {
                        self.offset_of(self.hierarchy.final_overriders(index, function)[0].subobject)
                    }
                }));
            }
            group.slots.extend([distance_to(self.object.offset), Slot::TypeInfo]);
            group.address_points.push((start, group.slots.len() as u64));
            group.slots.extend(self.entries(owner).into_iter().map(|entry| self.function_slot(entry, start)));
            group.table_lengths.push(group.slots.len() - first_slot);
        }
        group
    }

    fn has_table(&self, index: SubobjectIndex) -> bool {
        let shares_it = |other| {
            self.hierarchy.primary(other) == Some(index) && self.offset_of(other) == self.offset_of(index)
        };
        let is_shared = self.hierarchy[index].is_virtual && self.hierarchy.indices().any(shares_it);
        !is_shared && (self.object.is_complete() || self.depends_on_complete_object(index))
    }

    /// A subobject and its primary bases, the innermost first.
    fn primary_chain(&self, index: SubobjectIndex) -> Vec<SubobjectIndex> {
        let mut chain: Vec<_> =
            std::iter::successors(Some(index), |&outer| self.hierarchy.primary(outer)).collect();
        chain.reverse();
        chain
    }

    /// The offsets of a subobject's table, the nearest to the address point first.
    fn offsets(&self, owner: SubobjectIndex) -> Vec<Offset> {
        let mut offsets = Vec::new();
        for index in self.primary_chain(owner) {
            self.add_virtual_bases(self.hierarchy[index].class, &mut offsets);
            if self.hierarchy[index].is_virtual {
                self.add_virtual_calls(index, &mut offsets);
            }
        }
        offsets
    }

    fn add_virtual_bases(&self, class: RecordId, offsets: &mut Vec<Offset>) {
        for base in &self.program[class].bases {
            if base.is_virtual && !offsets.contains(&Offset::VirtualBase(base.record)) {
                offsets.push(Offset::VirtualBase(base.record));
            }
            self.add_virtual_bases(base.record, offsets);
        }
    }

    fn add_virtual_calls(&self, index: SubobjectIndex, offsets: &mut Vec<Offset>) {
        let bases =
            || self.hierarchy[index].bases.iter().copied().filter(|&base| !self.hierarchy[base].is_virtual);
        for primary in bases().filter(|&base| self.hierarchy.is_direct_primary(base)) {
            self.add_virtual_calls(primary, offsets);
        }
        for &function in &self.program[self.hierarchy[index].class].virtuals {
            if self.find_virtual_call(offsets, function).is_none() {
                offsets.push(Offset::VirtualCall(index, function));
            }
        }
        for other in bases().filter(|&base| !self.hierarchy.is_direct_primary(base)) {
            self.add_virtual_calls(other, offsets);
        }
    }

    fn find_virtual_call(&self, offsets: &[Offset], function: FunctionId) -> Option<usize> {
        offsets.iter().position(|&offset| {
            matches!(offset, Offset::VirtualCall(_, other) if self.program.have_same_virtual_signature(other, function))
        })
    }

    /// The bytes from the class's address point to the offset of a virtual base.
    pub fn virtual_base_slot(&self, base: RecordId) -> i64 {
        let position = self.offsets(0).iter().position(|&offset| offset == Offset::VirtualBase(base));
        offset_slot(position.expect("it is a virtual base"))
    }

    /// The slots for functions in a subobject's table. An overrider takes over the slot of a primary base's
    /// function, unless its result would need adjusting.
    fn entries(&self, owner: SubobjectIndex) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for subobject in self.primary_chain(owner) {
            for &declared in &self.program[self.hierarchy[subobject].class].virtuals {
                let is_destructor = self.program[declared].name == FunctionName::Destructor;
                for deletes in [false].into_iter().chain(is_destructor.then_some(true)) {
                    let entry = Entry { introducer: declared, declared, subobject, deletes };
                    let overridden = entries.iter_mut().rfind(|other| {
                        other.deletes == deletes
                            && self.program.have_same_virtual_signature(other.declared, declared)
                    });
                    match overridden {
                        Some(other) if self.result_adjustment(declared, other.declared).is_none() => {
                            *other = Entry { introducer: other.introducer, ..entry };
                        }
                        _ => entries.push(entry),
                    }
                }
            }
        }
        entries
    }

    /// For each function of the class's first table: the one that calls name, and whether it also deletes.
    pub fn own_functions(&self) -> Vec<(FunctionId, bool)> {
        self.entries(0).into_iter().map(|entry| (entry.declared, entry.deletes)).collect()
    }

    fn function_slot(&self, entry: Entry, table_offset: u64) -> Slot {
        if self.offset_of(entry.subobject) != table_offset {
            return Slot::Unused;
        }
        let overrider = self.hierarchy.final_overriders(entry.subobject, entry.declared)[0];
        let mut thunk = self.thunk(entry, overrider.function, overrider.subobject);
        if thunk.result.is_none() && self.offset_of(overrider.subobject) == table_offset {
            thunk.this = Adjustment::NONE;
        }
        Slot::Function(overrider.function, thunk)
    }

    /// Every way in which the tables of this class, or of one derived from it, may reach one of its functions.
    pub fn thunks_of(&self, function: FunctionId) -> Vec<Thunk> {
        let mut thunks = Vec::new();
        for owner in self.pointers() {
            for entry in self.entries(owner) {
                if self.program.have_same_virtual_signature(entry.declared, function) {
                    let thunk = self.thunk(entry, function, 0);
                    thunks.push(thunk);
                    // g++ may start a covariant thunk from the table's own subobject, and not its primary base.
                    if !thunk.result.is_none() {
                        thunks.push(self.thunk(Entry { subobject: owner, ..entry }, function, 0));
                    }
                }
            }
        }
        thunks
    }

    fn thunk(&self, entry: Entry, overrider: FunctionId, home: SubobjectIndex) -> Thunk {
        let (from, to) = (self.hierarchy[entry.subobject].place, self.hierarchy[home].place);
        let this = match from.within.filter(|_| from.within != to.within) {
            None => Adjustment { fixed: to.bytes as i64 - from.bytes as i64, slot: None },
            Some(base) => {
                let offsets = self.offsets(self.hierarchy.virtual_base(base).expect("it is a virtual base"));
                Adjustment {
                    fixed: -(from.bytes as i64),
                    slot: self.find_virtual_call(&offsets, overrider).map(offset_slot),
                }
            }
        };
        Thunk { this, result: self.result_adjustment(overrider, entry.introducer), deletes: entry.deletes }
    }

    /// From the class that an overrider returns to the one that callers of `overridden` expect.
    fn result_adjustment(&self, overrider: FunctionId, overridden: FunctionId) -> Adjustment {
        let program = self.program;
        let [derived, base] =
            [overrider, overridden].map(|it| class_behind(program, program.signature(it).result));
        let Some((derived, base)) = derived.zip(base) else { return Adjustment::NONE };
        let BaseOffset { within, bytes } = program.locate_base(derived, base).unwrap_or_default();
        let slot = within.map(|base| Tables::new(program, Object::complete(derived)).virtual_base_slot(base));
        Adjustment { fixed: bytes as i64, slot }
    }
}

/// The bytes from an address point to one of [`Tables::offsets`].
fn offset_slot(position: usize) -> i64 {
    -(((HEADER_SLOTS + 1 + position as u64) * SLOT_SIZE) as i64)
}
