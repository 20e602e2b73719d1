//! `new` and `delete`.
//!
//! An array whose elements must be destroyed has a *cookie* before it, which ends with its length.

use chevronc_cir::{Access, BinaryKind, Op, Predicate, Promise, TypeId, ValueId};
use chevronc_sema::tree::{
    Aggregate, Delete, Expression, ExpressionKind, FunctionId, New, Operand, Owner, Type,
};

use super::call::Argument;
use super::{BodyGenerator, Cleanup, Place};
use crate::variant::Variant;

const LENGTH_SIZE: u64 = 8;

/// The call that takes back what a `new` has allocated.
#[derive(Clone)]
pub struct Deallocation {
    deallocator: FunctionId,
    memory: ValueId,
    placement: Vec<Argument>,
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn new_expression(&mut self, new: &New<'a>, pointer: Type) -> ValueId {
        let element = self.program.types.pointee(pointer).expect("`new` yields a pointer");
        let length = new.length.map(|length| self.value(length));
        let has_cookie = length.is_some() && !self.constructs_in_place(new.allocator);
        let cookie = if has_cookie { self.cookie_size(element) } else { 0 };

        let mut invocation = self.invocation_of(new.allocator);
        let size = self.allocation_size(element, length, cookie);
        invocation.leading.push(self.unless_too_short(size, length, new.initializer));
        let placement = self.arguments(new.placement);
        let memory = self.invoke_with(invocation, &placement, None).expect("an allocator returns a pointer");
        let pointer = self.unit.lower_type(pointer);
        let initialize = |this: &mut Self, memory| {
            let address = this.displace(memory, cookie as i64);
            let object = Place::new(this.convert(address, pointer), this.unit.align_of(element));
            let construct = |this: &mut Self| match length {
                Some(length) => this.initialize_new_array(object, element, length, cookie, new.initializer),
                None => this.initialize(object, new.initializer),
            };
            match new.deallocator {
                Some(deallocator) => this.all_or_nothing(|this| {
                    this.undo_on_exception(Cleanup::Deallocate(Deallocation {
                        deallocator,
                        memory,
                        placement,
                    }));
                    construct(this);
                }),
                None => construct(this),
            }
            object.address
        };

        let may_be_null = self.program[new.allocator].attributes.never_throws || self.unit.is_device();
        let does_nothing = cookie == 0 && matches!(new.initializer.kind, ExpressionKind::Uninitialized);
        if may_be_null && !does_nothing && !self.constructs_in_place(new.allocator) {
            self.map_pointer(memory, pointer, initialize)
        } else {
            initialize(self, memory)
        }
    }

    /// Whether it is the standard `operator new(size_t, void *)`.
    fn constructs_in_place(&self, allocator: FunctionId) -> bool {
        let takes_address = match self.program.signature(allocator).parameters {
            &[_, address] => self.program.types.pointee(address) == Some(Type::VOID),
            _ => false,
        };
        takes_address && self.program[allocator].owner == Owner::GLOBAL
    }

    fn cookie_size(&self, element: Type) -> u64 {
        self.unit.destructor_of(element).map_or(0, |_| self.unit.align_of(element).bytes().max(LENGTH_SIZE))
    }

    /// A size that overflows becomes the largest one, which no allocator can provide.
    fn allocation_size(&mut self, element: Type, length: Option<ValueId>, cookie: u64) -> ValueId {
        let element_size = self.unit.size_of(element);
        let Some(length) = length else { return self.build().int(TypeId::U64, element_size.into()) };
        let size = self.saturate(BinaryKind::Mul, length, element_size);
        if cookie == 0 { size } else { self.saturate(BinaryKind::Add, size, cookie) }
    }

    /// An array with fewer elements than initialisers cannot be allocated either.
    fn unless_too_short(&mut self, size: ValueId, length: Option<ValueId>, initializer: Operand) -> ValueId {
        let (Some(length), ExpressionKind::Aggregate(&Aggregate { parts: &[.., (last, _)], .. })) =
            (length, initializer.kind)
        else {
            return size;
        };
        let mut builder = self.build();
        let [last, largest] = [last, u64::MAX].map(|value| builder.int(TypeId::U64, value.into()));
        let fits = builder.compare(Predicate::Gt, length, last);
        builder.select(fits, size, largest)
    }

    fn saturate(&mut self, kind: BinaryKind, left: ValueId, right: u64) -> ValueId {
        let mut builder = self.build();
        let right = builder.int(TypeId::U64, right.into());
        let op = builder.append(Op::Overflow { kind, left, right }, &[TypeId::U64, TypeId::BOOL]);
        let results = builder.body[op].results;
        let [wrapped, overflows] = [0, 1].map(|index| results.get(index).expect("it has two results"));
        let largest = builder.int(TypeId::U64, u64::MAX.into());
        builder.select(overflows, largest, wrapped)
    }

    /// The cookie counts the objects that have the destructor, even in an array of arrays.
    fn initialize_new_array(
        &mut self,
        first: Place,
        element: Type,
        length: ValueId,
        cookie: u64,
        initializer: Operand<'a>,
    ) {
        if cookie > 0 {
            let class = self.program.types.innermost_element(element);
            let count = self.scaled(length, self.unit.size_of(element) / self.unit.size_of(class));
            let slot = self.length_slot(first.address);
            self.build().store(count, slot, Access::NATURAL);
        }
        self.initialize_elements(first, element, length, initializer);
    }

    fn scaled(&mut self, length: ValueId, factor: u64) -> ValueId {
        let length = self.convert(length, TypeId::U64);
        if factor == 1 {
            return length;
        }
        let factor = self.build().int(TypeId::U64, factor.into());
        self.build().binary(BinaryKind::Mul, length, factor, Promise::None)
    }

    fn length_slot(&mut self, first: ValueId) -> ValueId {
        let slot = self.displace(first, -(LENGTH_SIZE as i64));
        self.build().cast_pointee(slot, TypeId::U64)
    }

    /// Initialises an array whose length is known only at run time.
    pub(super) fn initialize_elements(
        &mut self,
        first: Place,
        mut element: Type,
        length: ValueId,
        initializer: Operand<'a>,
    ) {
        let types = &self.program.types;
        while types.is_variable_length(element) {
            element = types.element(element).expect("it is an array");
        }
        let aggregate = match initializer.kind {
            ExpressionKind::Uninitialized => return,
            ExpressionKind::Aggregate(aggregate) => Some(aggregate),
            ExpressionKind::Zero => None,
            _ => {
                return self
                    .unit
                    .report(initializer.at, "this initializer needs an array of constant length");
            }
        };
        let filler = aggregate.and_then(|aggregate| aggregate.filler);
        self.element_by_element(first, element, |this, elements| {
            if filler.is_none() && this.unit.zero_has_no_bits_set(element) {
                let size = this.scaled(length, this.unit.size_of(element));
                this.clear_bytes(first.address, size);
            } else if filler.is_none() {
                let zero = Expression { kind: ExpressionKind::Zero, ty: element, ..*initializer };
                this.fill(elements, 0, length, this.program.arena.alloc(zero));
            }
            let filled = aggregate.map_or(0, |aggregate| this.build_elements(elements, aggregate));
            if let Some(filler) = filler {
                this.fill(elements, filled, length, filler);
            }
        });
    }

    pub(super) fn delete_expression(&mut self, delete: &Delete<'a>) {
        let pointee = self.program.types.pointee(delete.pointer.ty).expect("`delete` takes a pointer");
        let address = self.value(delete.pointer);
        let is_object = self.convert(address, TypeId::BOOL);
        self.when(is_object, |this| match this.unit.destructor_of(pointee) {
            None => this.deallocate(delete.deallocator, address),
            Some(_) if delete.is_array => this.delete_array(delete.deallocator, address, pointee),
            Some(destructor) if this.program[destructor].virtuality.is_some() => {
                let invocation = this.virtual_invocation(address, destructor, Some(Variant::Deleting));
                this.invoke(invocation, &[], None);
            }
            Some(_) => {
                this.destroy(Place::new(address, this.unit.align_of(pointee)), pointee);
                this.deallocate(delete.deallocator, address);
            }
        });
    }

    fn delete_array(&mut self, deallocator: FunctionId, first: ValueId, element: Type) {
        let class = self.program.types.innermost_element(element);
        let slot = self.length_slot(first);
        let count = self.build().load(slot, Access::NATURAL);
        let objects = self.reinterpret(Place::new(first, self.unit.align_of(class)), class);
        self.destroy_elements(objects, class, count);
        let memory = self.displace(first, -(self.cookie_size(class) as i64));
        self.deallocate(deallocator, memory);
    }

    pub fn destroy_and_free(&mut self, destructor: FunctionId) {
        let Owner::Record(class) = self.program[destructor].owner else { unreachable!("it is a member") };
        let this = self.parameters();
        let complete = self.unit.function_symbol(destructor);
        self.build().call(complete, &this);
        match self.program[class].deallocator.filter(|&it| self.unit.exists_on_this_side(it)) {
            Some(deallocator) => self.deallocate(deallocator, this[0]),
            // Nothing on this side can have allocated the object.
            None => self.build().effect(Op::Trap),
        }
    }

    pub fn deallocate(&mut self, deallocator: FunctionId, memory: ValueId) {
        self.undo_allocation(Deallocation { deallocator, memory, placement: Vec::new() });
    }

    pub(super) fn undo_allocation(&mut self, Deallocation { deallocator, memory, placement }: Deallocation) {
        let mut invocation = self.invocation_of(deallocator);
        invocation.leading.push(self.convert(memory, TypeId::VOID_POINTER));
        self.invoke_with(invocation, &placement, None);
    }
}
