//! `new` and `delete`.

use chevronc_cir::{BinaryKind, Op, TypeId, ValueId};
use chevronc_sema::tree::{Expression, ExpressionKind, FunctionId, New, Operand, Type};

use super::{BodyGenerator, Place};

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn new_expression(&mut self, new: &New<'a>, pointer: Type) -> ValueId {
        let element = self.program.types.pointee(pointer).expect("`new` yields a pointer");
        let length = new.length.map(|length| self.value(length));
        let size = self.allocation_size(element, length);

        let mut invocation = self.invocation_of(new.allocator);
        invocation.leading.push(size);
        let memory = self.invoke(invocation, new.placement, None).expect("an allocator returns a pointer");
        let pointer = self.unit.lower_type(pointer);
        let object = Place::new(self.convert(memory, pointer), self.unit.align_of(element));

        let initialize = |this: &mut Self| match length {
            Some(length) => this.initialize_new_array(object, element, length, size, new.initializer),
            None => this.initialize(object, new.initializer),
        };
        let may_be_null = self.program[new.allocator].attributes.never_throws || self.unit.is_device();
        if may_be_null && !matches!(new.initializer.kind, ExpressionKind::Uninitialized) {
            let succeeded = self.convert(memory, TypeId::BOOL);
            self.when(succeeded, initialize);
        } else {
            initialize(self);
        }
        object.address
    }

    /// A size that overflows becomes the largest one, which no allocator can provide.
    fn allocation_size(&mut self, element: Type, length: Option<ValueId>) -> ValueId {
        let element_size = self.unit.size_of(element);
        let mut builder = self.build();
        let right = builder.int(TypeId::U64, element_size.into());
        let Some(left) = length else { return right };
        let product =
            builder.append(Op::Overflow { kind: BinaryKind::Mul, left, right }, &[TypeId::U64, TypeId::BOOL]);
        let results = builder.body[product].results;
        let [size, overflows] = [0, 1].map(|index| results.get(index).expect("it has two results"));
        let largest = builder.int(TypeId::U64, u64::MAX.into());
        builder.select(overflows, largest, size)
    }

    fn initialize_new_array(
        &mut self,
        first: Place,
        element: Type,
        length: ValueId,
        size: ValueId,
        initializer: Operand<'a>,
    ) {
        let aggregate = match initializer.kind {
            ExpressionKind::Uninitialized => return,
            ExpressionKind::Aggregate(aggregate) => Some(aggregate),
            ExpressionKind::Zero => None,
            _ => {
                return self.unit.report(initializer.at, "this initializer is not supported for a new array");
            }
        };
        let filler = aggregate.and_then(|aggregate| aggregate.filler);
        if filler.is_none() && self.unit.zero_has_no_bits_set(element) {
            self.clear_bytes(first.address, size);
        } else if filler.is_none() {
            let zero = self.program.arena.alloc(Expression {
                kind: ExpressionKind::Zero,
                ty: element,
                ..*initializer
            });
            self.fill(first, element, 0, length, zero);
        }
        let filled = aggregate.map_or(0, |aggregate| self.build_elements(first, element, aggregate));
        if let Some(filler) = filler {
            self.fill(first, element, filled, length, filler);
        }
    }

    pub(super) fn delete_expression(&mut self, deallocator: FunctionId, pointer: Operand<'a>) {
        let pointer = self.value(pointer);
        let is_object = self.convert(pointer, TypeId::BOOL);
        self.when(is_object, |this| {
            let mut invocation = this.invocation_of(deallocator);
            invocation.leading.push(this.convert(pointer, TypeId::VOID_POINTER));
            this.invoke(invocation, &[], None);
        });
    }
}
