//! The base subobjects of a class, and which function a virtual call on each of them reaches.
//!
//! A base that is inherited twice is two subobjects, unless it is virtual. With `struct B : virtual A`,
//! `struct C : virtual A` and `struct D : B, C`, the subobjects of `D` are `D`, `B`, `A` and `C`, in what the
//! Itanium ABI calls inheritance graph order.

use smallvec::SmallVec;

use super::BaseOffset;
use crate::tree::{FunctionId, FunctionName, PrimaryBase, Program, RecordId};

/// A position in [`Hierarchy::subobjects`]. The class itself is at zero.
pub type SubobjectIndex = usize;

#[derive(Debug)]
pub struct Subobject {
    pub class: RecordId,
    pub is_virtual: bool,
    pub place: BaseOffset,
    /// One for each direct base of its class.
    pub bases: SmallVec<[SubobjectIndex; 2]>,
    /// Those that have it as a direct base. Only a virtual base has several.
    pub derived: SmallVec<[SubobjectIndex; 2]>,
}

/// A virtual function, and the subobject of the class that declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrider {
    pub function: FunctionId,
    pub subobject: SubobjectIndex,
}

pub struct Hierarchy<'p, 'a> {
    program: &'p Program<'a>,
    pub subobjects: Vec<Subobject>,
}

impl<'p, 'a> Hierarchy<'p, 'a> {
    /// The offsets of the class's direct bases are known once it is laid out.
    pub fn new(program: &'p Program<'a>, class: RecordId) -> Self {
        let mut hierarchy = Self { program, subobjects: Vec::new() };
        hierarchy.add(class, false, BaseOffset::default());
        hierarchy
    }

    fn add(&mut self, class: RecordId, is_virtual: bool, place: BaseOffset) -> SubobjectIndex {
        let index = self.subobjects.len();
        let (bases, derived) = (SmallVec::new(), SmallVec::new());
        self.subobjects.push(Subobject { class, is_virtual, place, bases, derived });
        for base in &self.program[class].bases {
            let base = match base.is_virtual.then(|| self.virtual_base(base.record)) {
                None => {
                    self.add(base.record, false, BaseOffset { bytes: place.bytes + base.offset, ..place })
                }
                Some(None) => self.add(base.record, true, BaseOffset { within: Some(base.record), bytes: 0 }),
                Some(Some(shared)) => shared,
            };
            self.subobjects[index].bases.push(base);
            self.subobjects[base].derived.push(index);
        }
        index
    }

    pub fn indices(&self) -> std::ops::Range<SubobjectIndex> {
        0..self.subobjects.len()
    }

    pub fn virtual_base(&self, class: RecordId) -> Option<SubobjectIndex> {
        self.subobjects.iter().position(|subobject| subobject.is_virtual && subobject.class == class)
    }

    /// The subobject of the primary base of this one's class.
    pub fn primary(&self, index: SubobjectIndex) -> Option<SubobjectIndex> {
        match self.program[self[index].class].as_base.primary? {
            PrimaryBase::Direct(class) => {
                self[index].bases.iter().copied().find(|&base| self[base].class == class)
            }
            PrimaryBase::Virtual(class) => self.virtual_base(class),
        }
    }

    /// Whether it shares the vtable pointer of the subobject around it, whatever the complete object is.
    pub fn is_direct_primary(&self, index: SubobjectIndex) -> bool {
        !self[index].is_virtual
            && self[index].derived.first().is_some_and(|&outer| self.primary(outer) == Some(index))
    }

    /// The overriders of a subobject's `function` that nothing overrides in turn. A valid class has just one.
    pub fn final_overriders(&self, index: SubobjectIndex, function: FunctionId) -> SmallVec<[Overrider; 2]> {
        let mut found = SmallVec::<[Overrider; 2]>::new();
        for &outer in &self[index].derived {
            for overrider in self.final_overriders(outer, function) {
                if !found.contains(&overrider) {
                    found.push(overrider);
                }
            }
        }
        if found.is_empty() {
            let declared = self.program[self[index].class].virtuals.iter();
            let own = declared.copied().find(|&own| self.program.have_same_virtual_signature(own, function));
            found.extend(own.map(|function| Overrider { function, subobject: index }));
        }
        found
    }
}

impl std::ops::Index<SubobjectIndex> for Hierarchy<'_, '_> {
    type Output = Subobject;

    fn index(&self, index: SubobjectIndex) -> &Subobject {
        &self.subobjects[index]
    }
}

impl Program<'_> {
    /// Whether one of the methods would override the other, if its class derived from the other's.
    pub fn have_same_virtual_signature(&self, one: FunctionId, other: FunctionId) -> bool {
        let name = self[one].name;
        if name != self[other].name {
            return false;
        }
        let (left, right) = (self.signature(one), self.signature(other));
        (left.parameters, left.arity) == (right.parameters, right.arity)
            && (left.qualifiers, left.reference) == (right.qualifiers, right.reference)
            && (name != FunctionName::Conversion || left.result == right.result)
    }
}
