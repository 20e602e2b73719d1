//! `new` and `delete`.
//!
//! An array whose length `delete[]` will need has a *cookie* before it, which ends with that length.

use chevronc_cir::{Access, BinaryKind, Op, Predicate, Promise, TypeId, ValueId};
use chevronc_sema::tree::{
    Aggregate, Delete, Expression, ExpressionKind, FunctionId, New, Operand, Owner, Type,
};

use super::aggregate::Count;
use super::call::Argument;
use super::{BodyGenerator, Cleanup, Place};
use crate::diag;
use crate::variant::Variant;

const LENGTH_SIZE: u64 = 8;

/// The call that takes back what a `new` has allocated.
#[derive(Clone)]
pub struct Deallocation {
    deallocator: FunctionId,
    memory: ValueId,
    details: Details,
}

/// What a deallocator is told besides the memory.
#[derive(Clone)]
enum Details {
    /// Its size and its alignment, as far as the function takes them. With no size, it is that of one `object`.
    Usual {
        object: Type,
        size: Option<ValueId>,
    },
    Placement(Vec<Argument>),
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn new_expression(&mut self, new: &New<'a>, pointer: Type) -> ValueId {
        let element = self.program.types.pointee(pointer).expect("`new` yields a pointer");
        let length = new.length.map(|length| self.value(length));
        let cookie = if new.has_cookie { self.cookie_size(element) } else { 0 };

        let mut invocation = self.invocation_of(new.allocator);
        let size = self.allocation_size(element, length, cookie);
        let size = self.unless_too_short(size, length, new.initializer);
        if new.length.is_some_and(|length| !self.is_plainly_valid(length, element, new.initializer)) {
            self.check_array_size(size, new.allocator);
        }
        invocation.leading.push(size);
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
                    let details = match new.placement {
                        [] => Details::Usual { object: element, size: Some(size) },
                        _ => Details::Placement(placement),
                    };
                    this.undo_on_exception(Cleanup::Deallocate(Deallocation {
                        deallocator,
                        memory,
                        details,
                    }));
                    construct(this);
                }),
                None => construct(this),
            }
            object.address
        };

        let may_be_null = self.program[new.allocator].attributes.never_throws || self.unit.is_device();
        let does_nothing = cookie == 0 && matches!(new.initializer.kind, ExpressionKind::Uninitialized);
        if may_be_null && !does_nothing && !self.program.constructs_in_place(new.allocator) {
            self.map_pointer(memory, pointer, initialize)
        } else {
            initialize(self, memory)
        }
    }

    fn is_plainly_valid(&self, length: Operand<'a>, element: Type, initializer: Operand) -> bool {
        let given = if let ExpressionKind::Aggregate(aggregate) = initializer.kind {
            aggregate.parts.len()
        } else {
            0
        };
        let most = i128::from(i32::MAX) / i128::from(self.unit.size_of(element).max(1));
        self.known_integer(length).is_some_and(|length| (given as i128..=most).contains(&length))
    }

    /// Throws `std::bad_array_new_length`. An allocator that cannot throw is left to return null.
    fn check_array_size(&mut self, size: ValueId, allocator: FunctionId) {
        if !self.has_exceptions() || self.program[allocator].attributes.never_throws {
            return;
        }
        let largest = self.build().int(TypeId::U64, i64::MAX.into());
        let is_invalid = self.build().compare(Predicate::Gt, size, largest);
        self.when(is_invalid, |this| {
            this.call_runtime("__cxa_throw_bad_array_new_length", &[], TypeId::VOID);
            this.build().effect(Op::Unreachable);
        });
    }

    fn cookie_size(&self, element: Type) -> u64 {
        self.unit.align_of(element).bytes().max(LENGTH_SIZE)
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
                return self.unit.report(initializer.at, diag::UnsizedArrayInitializer);
            }
        };
        let filler = aggregate.and_then(|aggregate| aggregate.filler);
        self.element_by_element(first, element, |this, elements| {
            if filler.is_none() && this.unit.zero_has_no_bits_set(element) {
                let size = this.scaled(length, this.unit.size_of(element));
                this.clear_bytes(first.address, size);
            } else if filler.is_none() {
                let zero = Expression { kind: ExpressionKind::Zero, ty: element, ..*initializer };
                this.fill(elements, 0, length, Count::Any, this.program.arena.alloc(zero));
            }
            let filled = aggregate.map_or(0, |aggregate| this.build_elements(elements, aggregate));
            if let Some(filler) = filler {
                this.fill(elements, filled, length, Count::Any, filler);
            }
        });
    }

    pub(super) fn delete_expression(&mut self, delete: &Delete<'a>) {
        let pointee = self.program.types.pointee(delete.pointer.ty).expect("`delete` takes a pointer");
        let address = self.value(delete.pointer);
        let is_object = self.convert(address, TypeId::BOOL);
        let destructor = self.unit.destructor_of(pointee);
        self.when(is_object, |this| match destructor {
            _ if delete.is_array => this.delete_array(delete, address, pointee),
            Some(destructor) if this.program[destructor].virtuality.is_some() => {
                this.delete_virtually(delete, address, destructor)
            }
            _ if let Some(home) = this.program.destroyed_by(delete.deallocator) => {
                let class = this.program.types.record(pointee).expect("it has a member");
                this.destroying_delete(delete.deallocator, home, address, class)
            }
            _ => {
                let object = Place::new(address, this.unit.align_of(pointee));
                let deallocation = Deallocation::usual(delete.deallocator, address, pointee, None);
                this.free_after(deallocation, destructor, |this| this.destroy(object, pointee));
            }
        });
    }

    fn delete_virtually(&mut self, delete: &Delete<'a>, object: ValueId, destructor: FunctionId) {
        if !delete.is_global {
            let invocation = self.virtual_invocation(object, destructor, Some(Variant::Deleting));
            self.invoke(invocation, &[], None);
            return;
        }
        let (memory, class) = (self.complete_object(object), self.unit.this_class(destructor));
        let deallocation =
            Deallocation::usual(delete.deallocator, memory, class.expect("it is a method"), None);
        self.free_after(deallocation, Some(destructor), |this| {
            let invocation = this.virtual_invocation(object, destructor, None);
            this.invoke(invocation, &[], None);
        });
    }

    fn delete_array(&mut self, delete: &Delete<'a>, first: ValueId, element: Type) {
        let class = self.program.types.innermost_element(element);
        if !delete.has_cookie {
            return self.deallocate(Deallocation::usual(delete.deallocator, first, class, None));
        }
        let (slot, cookie) = (self.length_slot(first), self.cookie_size(class));
        let count = self.build().load(slot, Access::NATURAL);
        let takes_size = self.program.signature(delete.deallocator).parameters.get(1) == Some(&Type::SIZE);
        let size = takes_size.then(|| self.allocation_size(class, Some(count), cookie));
        let memory = self.displace(first, -(cookie as i64));
        let destructor = self.unit.destructor_of(class);
        self.free_after(Deallocation::usual(delete.deallocator, memory, class, size), destructor, |this| {
            if destructor.is_some() {
                let objects = this.reinterpret(Place::new(first, this.unit.align_of(class)), class);
                this.destroy_elements(objects, class, count, Count::Any);
            }
        });
    }

    /// The body of a deleting destructor.
    pub fn destroy_and_free(&mut self, destructor: FunctionId) {
        let Owner::Record(class) = self.program[destructor].owner else { unreachable!("it is a member") };
        let (object, complete) = (self.parameters()[0], self.unit.function_symbol(destructor));
        let destroy = |this: &mut Self| _ = this.build().call(complete, &[object]);
        match self.program[class].deallocator.filter(|&it| self.unit.exists_on_this_side(it)) {
            Some(deallocator) if let Some(home) = self.program.destroyed_by(deallocator) => {
                self.destroying_delete(deallocator, home, object, class)
            }
            Some(deallocator) => {
                let deallocation = Deallocation::usual(deallocator, object, self.program[class].ty, None);
                self.free_after(deallocation, Some(destructor), destroy);
            }
            // Nothing on this side can have allocated the object.
            None => {
                destroy(self);
                self.build().effect(Op::Trap);
            }
        }
    }

    /// The memory is freed even if the destructor throws.
    fn free_after(
        &mut self,
        deallocation: Deallocation,
        destructor: Option<FunctionId>,
        destroy: impl FnOnce(&mut Self),
    ) {
        if destructor.is_some_and(|destructor| !self.program[destructor].attributes.never_throws) {
            self.all_or_nothing(|this| {
                this.undo_on_exception(Cleanup::Deallocate(deallocation.clone()));
                destroy(this);
            });
        } else {
            destroy(self);
        }
        self.deallocate(deallocation);
    }

    pub(super) fn deallocate(&mut self, Deallocation { deallocator, memory, details }: Deallocation) {
        let mut invocation = self.invocation_of(deallocator);
        invocation.leading.push(self.convert(memory, TypeId::VOID_POINTER));
        let placement = match details {
            Details::Placement(arguments) => arguments,
            Details::Usual { object, size } => {
                for &parameter in &invocation.signature.parameters[1..] {
                    let bytes = if parameter == Type::SIZE {
                        self.unit.size_of(object)
                    } else {
                        self.unit.align_of(object).bytes()
                    };
                    let given = size.filter(|_| parameter == Type::SIZE);
                    invocation
                        .leading
                        .push(given.unwrap_or_else(|| self.build().int(TypeId::U64, bytes.into())));
                }
                Vec::new()
            }
        };
        self.invoke_with(invocation, &placement, None);
    }
}

impl Deallocation {
    fn usual(deallocator: FunctionId, memory: ValueId, object: Type, size: Option<ValueId>) -> Self {
        Self { deallocator, memory, details: Details::Usual { object, size } }
    }
}
