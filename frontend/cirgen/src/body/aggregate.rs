//! Initialises objects. Records and arrays are built where they will live, and are copied only when the
//! source says so.

use chevronc_cir::{Access, Op, Predicate, TypeId, ValueId};
use chevronc_sema::tree::{
    Aggregate, Constant, Construct, Conversion, Expression, ExpressionKind, Extent, Operand, RecordId, Step,
    Type, TypeKind,
};

use super::unfinished::Elements;
use super::{BodyGenerator, Place, Role, Temporary, This};
use crate::diag;

/// What is known of how many elements a loop visits.
#[derive(Clone, Copy)]
pub(super) enum Count {
    AtLeastOne,
    Any,
}

impl<'a> BodyGenerator<'_, 'a> {
    /// Initialises a new object, which `initializer` does not read. A glvalue initialises a reference.
    pub fn initialize(&mut self, object: Place, initializer: &Expression<'a>) {
        if matches!(initializer.kind, ExpressionKind::Uninitialized) {
            return;
        }
        if initializer.is_glvalue() || !self.unit.is_aggregate(initializer.ty) {
            let value = self.value_or_address(initializer);
            let value = self.fit(value, object);
            self.store(value, object);
        } else {
            self.located(initializer.at, |this| this.build_aggregate(object, initializer));
        }
    }

    /// A pointer to an array of unknown length may be given one whose length is known.
    pub(super) fn fit(&mut self, value: ValueId, object: Place) -> ValueId {
        let ty = self.build().pointee_of(object.address);
        if self.unit.module.types.pointee(ty).is_some() { self.convert(value, ty) } else { value }
    }

    fn build_aggregate(&mut self, object: Place, prvalue: &Expression<'a>) {
        use ExpressionKind::*;
        let ty = prvalue.ty;
        match prvalue.kind {
            Zero => self.clear(object, ty),
            String(bytes) => self.copy_constant(object, Constant::String(bytes), ty, ".str"),
            Convert(Conversion::Load, source) => {
                let source = self.place(source);
                self.copy(source, object, ty);
            }
            Convert(Conversion::Identity, operand) => self.initialize(object, operand),
            Convert(Conversion::MemberPointer, operand) => self.convert_method_pointer(operand, object, ty),
            MethodPointer(method) => {
                let pointer = self.unit.method_pointer(method, ty, self.at);
                let pointer = self.build().constant(pointer);
                self.store(pointer, object);
            }
            Throw(exception) => self.throw(exception),
            Assign(target, value) => {
                let assigned = self.assign_aggregate(target, value);
                self.copy(assigned, object, ty);
            }
            Conditional(condition, first, second) => {
                self.branch(condition, [first, second], |this, arm| this.initialize(object, arm));
            }
            Comma(first, second) => {
                self.discard(first);
                self.initialize(object, second);
            }
            Call(_) | VaArg(_)
                if self.bytes_of_base(object, ty).is_some() && !self.unit.is_passed_by_address(ty) =>
            {
                let whole = self.temporary(prvalue, super::Temporary::Aggregate);
                self.copy(whole, object, ty);
            }
            Call(call) => _ = self.call(call, Some(object)),
            Statements(statements, result) => self.statement_expression(statements, result, Some(object)),
            VaArg(list) => {
                let value = self.next_variadic_argument(list, ty);
                self.store(value, object);
            }
            Aggregate(aggregate) => match self.program.types.kind(ty) {
                TypeKind::Record(record) => self.build_record(object, record, aggregate),
                TypeKind::Array(element, Extent::Known(length)) => {
                    self.build_array(object, ty, element, length, aggregate)
                }
                TypeKind::Complex(_) => self.build_complex(object, aggregate),
                _ => self.unit.report(self.at, diag::UnsizedArrayInitializer),
            },
            Construct(construct) => self.construct(object, construct, ty),
            ByEvaluation { at_run_time, .. } => self.initialize(object, at_run_time),
            DefaultMember(initializer) => self.in_default_member(|this| this.initialize(object, initializer)),
            kind => unreachable!("{kind:?} does not initialise an aggregate"),
        }
    }

    /// The value may read the target, so it is complete before the target is written.
    pub(super) fn assign_aggregate(&mut self, target: Operand<'a>, value: Operand<'a>) -> Place {
        let source = self.aggregate_in_memory(value);
        let place = self.place(target);
        // What a reference or a pointer leads to may be a base.
        let role = if self.unit.is_cxx() { Role::Overlapping } else { Role::Whole };
        self.copy(source, Place { role, ..place }, target.ty);
        place
    }

    /// An object that holds the value of a prvalue, to be read at once and never written.
    pub fn aggregate_in_memory(&mut self, prvalue: Operand<'a>) -> Place {
        match prvalue.kind {
            ExpressionKind::Convert(Conversion::Load, source) if !source.ty.is_atomic() => self.place(source),
            _ => self.temporary(prvalue, Temporary::Aggregate),
        }
    }

    fn construct(&mut self, object: Place, construct: &Construct<'a>, ty: Type) {
        if construct.clears_first {
            self.clear(object, ty);
        }
        let invocation = self.invocation_on(object, construct.constructor);
        self.invoke(invocation, construct.arguments, None);
    }

    fn build_record(&mut self, object: Place, id: RecordId, aggregate: &Aggregate<'a>) {
        let record = &self.program[id];
        let is_covered = match aggregate.parts {
            [(_, part)] if self.unit.is_union(record.ty) => {
                self.unit.size_of(part.ty) == self.unit.size_of(record.ty)
            }
            parts => parts.len() == record.fields.len() && aggregate.bases.len() == record.bases.len(),
        };
        if !is_covered {
            self.clear(object, record.ty);
        }
        let outer = self.enclosing_aggregate.replace(object.address);
        self.part_by_part(record.ty, |this| {
            for (position, value) in aggregate.bases.iter().enumerate() {
                let (base, _) = this.base_part(object, id, position);
                this.initialize(base, value);
                this.finish_part(base, value);
            }
            for &(position, value) in aggregate.parts {
                let field = this.field_storage(object, record.fields[position as usize]);
                this.initialize(field, value);
                this.finish_part(field, value);
            }
        });
        self.enclosing_aggregate = outer;
    }

    fn build_complex(&mut self, object: Place, aggregate: &Aggregate<'a>) {
        for (&(position, part), name) in aggregate.parts.iter().zip(["real", "imag"]) {
            let address = self.build().get_member(object.address, position as u32, name);
            let align = object.align.at_offset(position * self.unit.size_of(part.ty));
            self.initialize(Place { address, align, ..object }, part);
        }
    }

    pub(super) fn in_default_member<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.this;
        self.this = self.enclosing_aggregate.map(This::Object).or(outer);
        let result = generate(self);
        self.this = outer;
        result
    }

    fn build_array(&mut self, array: Place, ty: Type, element: Type, length: u64, aggregate: &Aggregate<'a>) {
        let is_covered = aggregate.parts.len() as u64 == length;
        if !is_covered && aggregate.filler.is_none() {
            self.clear(array, ty);
        }
        let first = Place { address: self.build().decay(array.address), ..array };
        self.element_by_element(first, element, |this, elements| {
            let filled = this.build_elements(elements, aggregate);
            if let Some(filler) = aggregate.filler.filter(|_| filled < length) {
                let end = this.build().int(TypeId::U64, length.into());
                this.fill(elements, filled, end, Count::AtLeastOne, filler);
            }
        });
    }

    /// Initialises the elements up to the last one that has an initialiser of its own, and returns how many.
    pub(super) fn build_elements(&mut self, elements: Elements, aggregate: &Aggregate<'a>) -> u64 {
        let Elements { first, element, .. } = elements;
        let mut next = 0;
        for &(position, part) in aggregate.parts {
            if let Some(filler) = aggregate.filler.filter(|_| next < position) {
                let end = self.build().int(TypeId::U64, position.into());
                self.fill(elements, next, end, Count::AtLeastOne, filler);
            }
            let address = self.element_at(first, position);
            let align = first.align.at_offset(position * self.unit.size_of(element));
            self.begin_element(elements, address);
            self.initialize(Place { address, align, ..first }, part);
            next = position + 1;
        }
        next
    }

    fn element_at(&mut self, first: Place, position: u64) -> ValueId {
        if position == 0 {
            return first.address;
        }
        let stride = self.build().int(TypeId::S64, position.into());
        self.build().ptr_stride(first.address, stride)
    }

    /// A loop that initialises each element from `start` up to `end` with `filler`.
    pub(super) fn fill(
        &mut self,
        elements: Elements,
        start: u64,
        end: ValueId,
        count: Count,
        filler: Operand<'a>,
    ) {
        let Elements { first, element, .. } = elements;
        if matches!(filler.kind, ExpressionKind::Uninitialized) {
            return;
        }
        let start = self.element_at(first, start);
        let end = self.build().ptr_stride(first.address, end);
        let align = first.align.at_offset(self.unit.size_of(element));
        self.for_each_element(start, end, count, Step::Increment, |this, address| {
            this.begin_element(elements, address);
            this.full_expression(|this| this.initialize(Place { address, align, ..first }, filler));
        });
    }

    /// A loop over the elements from `start` up to `end`, or over the same ones backwards.
    pub(super) fn for_each_element(
        &mut self,
        start: ValueId,
        end: ValueId,
        count: Count,
        direction: Step,
        visit: impl FnOnce(&mut Self, ValueId),
    ) {
        let (from, predicate, to, stride) = match direction {
            Step::Increment => (start, Predicate::Lt, end, 1),
            Step::Decrement => (end, Predicate::Gt, start, -1),
        };
        let pointer = self.cursor.type_of(start);
        let position = self.private_slot(self.cursor.position.block, pointer, "__array_idx");
        self.build().store(from, position, Access::NATURAL);
        let condition = self.build().region(|builder| {
            let current = builder.load(position, Access::NATURAL);
            let condition = builder.compare(predicate, current, to);
            builder.effect(Op::Condition { condition });
        });
        let body = self.region(|this| {
            let mut builder = this.build();
            let (current, stride) =
                (builder.load(position, Access::NATURAL), builder.int(TypeId::S64, stride));
            let next = builder.ptr_stride(current, stride);
            builder.store(next, position, Access::NATURAL);
            visit(this, if direction == Step::Increment { current } else { next });
        });
        self.build().effect(match count {
            Count::AtLeastOne => Op::DoWhile { body, condition },
            Count::Any => Op::While { condition, body },
        });
    }
}
