//! Which addresses lie in a thread's own slots, and how each slot is used.

use chevronc_cir::{Module, Op, TypeId, ValueId};
use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;

use crate::cpu::vectorize::program::{Kind, Program};

#[derive(Clone, Copy)]
pub struct Place {
    pub slot: ValueId,
    /// `None` if it is known only at run time.
    pub offset: Option<i64>,
}

#[derive(Clone, Copy)]
pub struct Access {
    /// The load or the store.
    pub node: ValueId,
    pub offset: Option<i64>,
    pub ty: TypeId,
}

pub struct Uses {
    pub size: u64,
    pub accesses: Vec<Access>,
    /// The long copies into it.
    pub fills: Vec<ValueId>,
    /// Its address is used in some other way, so not every access can be found.
    pub escapes: bool,
}

impl Uses {
    pub fn is_only_accessed(&self) -> bool {
        !self.escapes && self.fills.is_empty()
    }
}

pub struct Places {
    pub of: SecondaryMap<ValueId, Option<Place>>,
    pub slots: IndexMap<ValueId, Uses>,
}

impl Places {
    pub fn find(module: &Module, program: &Program) -> Places {
        let mut places = Places { of: SecondaryMap::new(), slots: IndexMap::new() };
        program.values().for_each(|id| places.follow(module, program, id));
        program.values().for_each(|id| places.note_uses(program, id));
        places
    }

    fn follow(&mut self, module: &Module, program: &Program, id: ValueId) {
        match program[id].kind {
            Kind::Slot { size, .. } => {
                self.slots.insert(id, Uses { size, accesses: Vec::new(), fills: Vec::new(), escapes: false });
                self.of[id] = Some(Place { slot: id, offset: Some(0) });
            }
            Kind::Pure(Op::PtrStride { base, stride }) => {
                let further =
                    |offset: i64| offset.checked_add(program.constant(module, stride)?.try_into().ok()?);
                self.of[id] =
                    self.of[base].map(|place| Place { offset: place.offset.and_then(further), ..place });
            }
            _ => {}
        }
    }

    fn note_uses(&mut self, program: &Program, node: ValueId) {
        match program[node].kind {
            Kind::Pure(Op::PtrStride { .. }) => {}
            Kind::Load { address, .. } => self.note_access(node, address, program[node].ty),
            Kind::Store { address, value, .. } => {
                self.note_access(node, address, program[value].ty);
                self.note_escape(value);
            }
            Kind::Effect(Op::MemCopy { destination, source, .. }) => {
                if let Some(place) = self.of[destination] {
                    self.slots[&place.slot].fills.push(node);
                }
                self.note_escape(source);
            }
            ref kind => kind.operands().into_iter().for_each(|operand| self.note_escape(operand)),
        }
    }

    fn note_access(&mut self, node: ValueId, address: ValueId, ty: TypeId) {
        if let Some(Place { slot, offset }) = self.of[address] {
            self.slots[&slot].accesses.push(Access { node, offset, ty });
        }
    }

    fn note_escape(&mut self, value: ValueId) {
        if let Some(place) = self.of[value] {
            self.slots[&place.slot].escapes = true;
        }
    }
}
