//! The stack slots that carry values and masks from one step to another.

use chevronc_cir::{Access, ConstantValue, TypeId, ValueId};
use indexmap::IndexMap;
use smallvec::{SmallVec, smallvec};

use super::{Emitter, Lanes};
use crate::cpu::vectorize::plan::{Linearity, Shape, Variable};

type Slots = SmallVec<[ValueId; 3]>;

pub type Variables = IndexMap<Variable, Slots>;

impl Emitter<'_, '_> {
    /// One for each part of the variable's [`Lanes`].
    pub(super) fn slots(&mut self, variable: Variable) -> Slots {
        if let Some(slots) = self.variables.get(&variable) {
            return slots.clone();
        }
        let (ty, shape) = match variable {
            Variable::Value(id) => (self.program[id].ty, self.plan.shapes[id]),
            Variable::Arriving(_) | Variable::Entered(_) => (TypeId::BOOL, Shape::Varying),
            Variable::Missed | Variable::Stranded => (TypeId::U64, Shape::Uniform),
        };
        let types: SmallVec<[TypeId; 3]> = match shape {
            Shape::Uniform | Shape::Linear { linearity: Linearity::Certain, .. } => smallvec![ty],
            Shape::Linear { .. } => smallvec![ty, TypeId::BOOL, self.code.vector_type(ty)],
            Shape::Varying => smallvec![self.code.vector_type(ty)],
        };
        let slot_for = |ty| {
            let align = self.code.module.types.align_of(ty);
            self.code.stack_slot(ty, "row", align)
        };
        let slots: Slots = types.into_iter().map(slot_for).collect();
        self.variables.insert(variable, slots.clone());
        slots
    }

    pub(super) fn read_mask(&mut self, variable: Variable) -> ValueId {
        let slot = self.slots(variable)[0];
        self.code.load(slot, Access::NATURAL)
    }

    pub(super) fn write_mask(&mut self, variable: Variable, mask: ValueId) {
        let slot = self.slots(variable)[0];
        self.code.store(mask, slot, Access::NATURAL);
    }

    pub(super) fn read_value(&mut self, id: ValueId) -> Lanes {
        let slots = self.slots(Variable::Value(id));
        let parts: Slots = slots.into_iter().map(|slot| self.code.load(slot, Access::NATURAL)).collect();
        match (self.plan.shapes[id], &parts[..]) {
            (Shape::Linear { stride, .. }, &[first, holds, each]) => {
                Lanes::Likely { first, stride, holds, each }
            }
            (Shape::Linear { stride, .. }, _) => Lanes::Linear { first: parts[0], stride },
            (Shape::Uniform, _) => Lanes::Same(parts[0]),
            (Shape::Varying, _) => Lanes::Each(parts[0]),
        }
    }

    /// With `only`, the other lanes keep what they have.
    pub(super) fn write_value(&mut self, id: ValueId, lanes: Lanes, only: Option<ValueId>) {
        let slots = self.slots(Variable::Value(id));
        let parts: Slots = match (self.plan.shapes[id], lanes) {
            (Shape::Uniform | Shape::Linear { linearity: Linearity::Certain, .. }, _) => {
                smallvec![lanes.first()]
            }
            (Shape::Linear { .. }, Lanes::Likely { first, holds, each, .. }) => smallvec![first, holds, each],
            (Shape::Linear { .. }, _) => {
                smallvec![lanes.first(), self.code.bool(true), lanes.vector(&mut self.code)]
            }
            (Shape::Varying, _) => {
                let new = lanes.vector(&mut self.code);
                smallvec![only.map_or(new, |mask| {
                    let old = self.code.load(slots[0], Access::NATURAL);
                    self.code.select(mask, new, old)
                })]
            }
        };
        parts.into_iter().zip(slots).for_each(|(part, slot)| self.code.store(part, slot, Access::NATURAL));
    }

    /// No lane waits anywhere yet. The rest is poison, so that LLVM carries nothing over from the row before.
    pub(super) fn clear_variables(&mut self) {
        for (variable, slots) in &self.variables {
            for &slot in slots {
                let start = match variable {
                    Variable::Arriving(_) | Variable::Missed | Variable::Stranded => ConstantValue::Zero,
                    Variable::Value(_) | Variable::Entered(_) => ConstantValue::Poison,
                };
                let ty = self.code.pointee_of(slot);
                let start = self.code.module.constants.intern(ty, start);
                let start = self.code.constant(start);
                self.code.store(start, slot, Access::NATURAL);
            }
        }
    }
}
