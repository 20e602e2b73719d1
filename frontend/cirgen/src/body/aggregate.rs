//! Initialises objects. Records and arrays are built where they will live, and are copied only when the
//! source says so.

use chevronc_cir::{Access, ConstantId, Op, Predicate, SlotRole, TypeId, ValueId};
use chevronc_sema::tree::{
    Aggregate, Constant, Construct, Conversion, Expression, ExpressionKind, Extent, Operand, RecordId, Type,
    TypeKind,
};

use super::{BodyGenerator, Place, Temporary, This};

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
    fn fit(&mut self, value: ValueId, object: Place) -> ValueId {
        let ty = self.build().pointee_of(object.address);
        if self.unit.module.types.pointee(ty).is_some() { self.convert(value, ty) } else { value }
    }

    fn build_aggregate(&mut self, object: Place, prvalue: &Expression<'a>) {
        use ExpressionKind::*;
        let ty = prvalue.ty;
        match prvalue.kind {
            Zero => self.clear(object, ty),
            String(bytes) => {
                let text = self.unit.lower_constant(Constant::String(bytes), ty, self.at);
                self.copy_constant(object, text, ".str");
            }
            Convert(Conversion::Load, source) => {
                let source = self.place(source);
                self.copy(source, object);
            }
            Convert(Conversion::Identity, operand) => self.initialize(object, operand),
            Assign(target, value) => {
                let assigned = self.assign_aggregate(target, value);
                self.copy(assigned, object);
            }
            Conditional(condition, first, second) => {
                self.branch(condition, [first, second], |this, arm| this.initialize(object, arm));
            }
            Comma(first, second) => {
                self.discard(first);
                self.initialize(object, second);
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
                _ => self
                    .unit
                    .report(self.at, "initialization of an array of no fixed length is not supported"),
            },
            Construct(construct) => self.construct(object, construct, ty),
            DefaultMember(initializer) => self.in_default_member(|this| this.initialize(object, initializer)),
            kind => unreachable!("{kind:?} does not initialise an aggregate"),
        }
    }

    /// The value may read the target, so it is complete before the target is written.
    pub(super) fn assign_aggregate(&mut self, target: Operand<'a>, value: Operand<'a>) -> Place {
        let source = self.aggregate_in_memory(value);
        let target = self.place(target);
        self.copy(source, target);
        target
    }

    /// An object that holds the value of a prvalue, to be read at once and never written.
    pub(super) fn aggregate_in_memory(&mut self, prvalue: Operand<'a>) -> Place {
        match prvalue.kind {
            ExpressionKind::Convert(Conversion::Load, source) => self.place(source),
            _ => self.temporary(prvalue, Temporary::Aggregate),
        }
    }

    fn construct(&mut self, object: Place, construct: &Construct<'a>, ty: Type) {
        if construct.clears_first {
            self.clear(object, ty);
        }
        let mut invocation = self.invocation_of(construct.constructor);
        invocation.leading.push(object.address);
        self.invoke(invocation, construct.arguments, None);
    }

    fn build_record(&mut self, object: Place, id: RecordId, aggregate: &Aggregate<'a>) {
        let record = &self.program[id];
        let is_covered = match aggregate.parts {
            [(_, part)] if self.unit.is_union(record.ty) => {
                self.unit.size_of(part.ty) == self.unit.size_of(record.ty)
            }
            parts => parts.len() == record.fields.len(),
        };
        if !is_covered {
            self.clear(object, record.ty);
        }
        let outer = self.enclosing_aggregate.replace(object.address);
        for &(position, part) in aggregate.parts {
            let field = self.field_storage(object, record.fields[position as usize]);
            self.initialize(field, part);
        }
        self.enclosing_aggregate = outer;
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
        let filled = self.build_elements(first, element, aggregate);
        if let Some(filler) = aggregate.filler.filter(|_| filled < length) {
            let end = self.build().int(TypeId::U64, length.into());
            self.fill(first, element, filled, end, filler);
        }
    }

    /// Initialises the elements up to the last one that has an initialiser of its own, and returns how many.
    pub(super) fn build_elements(&mut self, first: Place, element: Type, aggregate: &Aggregate<'a>) -> u64 {
        let mut next = 0;
        for &(position, part) in aggregate.parts {
            if let Some(filler) = aggregate.filler.filter(|_| next < position) {
                let end = self.build().int(TypeId::U64, position.into());
                self.fill(first, element, next, end, filler);
            }
            let address = self.element_at(first, position);
            let align = first.align.at_offset(position * self.unit.size_of(element));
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
        first: Place,
        element: Type,
        start: u64,
        end: ValueId,
        filler: Operand<'a>,
    ) {
        if matches!(filler.kind, ExpressionKind::Uninitialized) {
            return;
        }
        let pointer = self.cursor.type_of(first.address);
        let next = self.raw_slot(
            pointer,
            "arrayinit.temp",
            self.unit.module.types.align_of(pointer),
            SlotRole::Plain,
        );
        let start = self.element_at(first, start);
        let end = self.build().ptr_stride(first.address, end);
        self.build().store(start, next, Access::NATURAL);

        let condition = self.build().region(|builder| {
            let current = builder.load(next, Access::NATURAL);
            let condition = builder.compare(Predicate::Lt, current, end);
            builder.effect(Op::Condition { condition });
        });
        let body = self.region(|this| {
            let address = this.build().load(next, Access::NATURAL);
            let current =
                Place { address, align: first.align.at_offset(this.unit.size_of(element)), ..first };
            this.initialize(current, filler);
            let following = this.element_at(current, 1);
            this.build().store(following, next, Access::NATURAL);
        });
        self.build().effect(Op::While { condition, body });
    }

    fn copy(&mut self, source: Place, destination: Place) {
        let mut builder = self.build();
        let ty = builder.type_of(destination.address);
        let source_address = builder.bitcast(source.address, ty);
        builder.effect(Op::Copy {
            source: source_address,
            destination: destination.address,
            source_align: Some(source.align),
            destination_align: Some(destination.align),
            volatile: source.volatile || destination.volatile,
        });
    }

    fn clear(&mut self, object: Place, ty: Type) {
        let zero = self.unit.zero_constant(ty, self.at);
        self.copy_constant(object, zero, "__const.null");
    }

    /// Gives an aggregate a constant value. Unless that is all zeros, it comes from a global called `name`.
    pub(super) fn copy_constant(&mut self, object: Place, value: ConstantId, name: &str) {
        let ty = self.unit.module.constants[value].ty;
        if self.unit.is_zero(value) {
            let size = self.unit.module.types.size_of(ty);
            let length = self.build().int(TypeId::U64, size.into());
            return self.clear_bytes(object.address, length);
        }
        let symbol = self.unit.private_constant(name, value, object.align, self.at);
        let source = Place::new(self.symbol_address(symbol, ty), object.align);
        self.copy(source, object);
    }

    pub(super) fn clear_bytes(&mut self, address: ValueId, length: ValueId) {
        let mut builder = self.build();
        let destination = builder.bitcast(address, TypeId::VOID_POINTER);
        let byte = builder.zero(TypeId::U8);
        builder.effect(Op::MemSet { destination, byte, length });
    }
}
