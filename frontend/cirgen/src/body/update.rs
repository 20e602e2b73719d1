//! Assignments, increments and decrements of scalars.

use chevronc_cir::{Type as CirType, TypeId, UnaryKind, ValueId};
use chevronc_sema::tree::{ArithmeticOperator, CompoundAssign, Expression, ExpressionKind, Fixity, Step};

use super::{BodyGenerator, Place};

impl<'a> BodyGenerator<'_, 'a> {
    /// Performs an update, and returns its target and its value.
    pub(super) fn update(&mut self, update: &Expression<'a>) -> (Place, ValueId) {
        match update.kind {
            ExpressionKind::Assign(target, value) => {
                let value = self.value(value);
                let place = self.place(target);
                (place, self.store(value, place))
            }
            ExpressionKind::CompoundAssign(assignment) => self.compound_assign(assignment),
            ExpressionKind::Step(step, fixity, target) => {
                let place = self.place(target);
                let (old, stored) = self.modify(place, &|this, old| this.step(step, old));
                (place, if fixity == Fixity::Prefix { stored } else { old })
            }
            kind => unreachable!("{kind:?} is not an update"),
        }
    }

    fn compound_assign(&mut self, assignment: &CompoundAssign<'a>) -> (Place, ValueId) {
        let &CompoundAssign { operator, target, value, computation } = assignment;
        let is_pointer = self.program.types.pointee(target.ty).is_some();
        let operand = if is_pointer { self.index(value) } else { self.value(value) };
        let place = self.place(target);
        let (_, stored) = self.modify(place, &|this, old| {
            if is_pointer {
                let step =
                    if operator == ArithmeticOperator::Add { Step::Increment } else { Step::Decrement };
                return this.offset(step, old, operand);
            }
            let computation = this.unit.lower_type(computation);
            let widened = this.convert(old, computation);
            let result = this.arithmetic(operator, widened, operand);
            this.convert(result, this.cursor.type_of(old))
        });
        (place, stored)
    }

    /// Returns what the place held, and what it holds now.
    fn modify(
        &mut self,
        place: Place,
        compute: &dyn Fn(&mut Self, ValueId) -> ValueId,
    ) -> (ValueId, ValueId) {
        if place.atomic {
            return self.modify_atomic(place, compute);
        }
        let old = self.load(place);
        let new = compute(self, old);
        (old, self.store(new, place))
    }

    fn step(&mut self, step: Step, old: ValueId) -> ValueId {
        let ty = self.cursor.type_of(old);
        let (kind, amount) = match step {
            Step::Increment => (UnaryKind::Inc, 1),
            Step::Decrement => (UnaryKind::Dec, -1),
        };
        match self.unit.module.types[ty] {
            CirType::Pointer { .. } => {
                let stride = self.build().int(TypeId::S64, amount.into());
                self.build().ptr_stride(old, stride)
            }
            CirType::Float(_) => {
                let amount = self.build().float(ty, amount.into());
                self.arithmetic(ArithmeticOperator::Add, old, amount)
            }
            CirType::Bool => {
                let promoted = self.convert(old, TypeId::S32);
                let stepped = self.step(step, promoted);
                self.convert(stepped, ty)
            }
            _ => {
                let promise = self.promise(old);
                self.build().unary(kind, old, promise)
            }
        }
    }
}
