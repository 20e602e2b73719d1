//! `new`, `delete` and `std::allocator`. What an evaluation allocates it must also free.
//!
//! Memory is typed here. `operator new` is told only a size, so it may be called only by
//! `std::allocator<T>::allocate`, whose `T` says what the memory will hold.

use super::place::Place;
use super::reason::Locate;
use super::value::{Base, Pointer, Value};
use super::{Evaluated, Evaluator, Reason};
use crate::tree::{
    Delete, ExpressionKind, FunctionId, FunctionName, New, Operand, Operator, Owner, TagSpelling,
    TemplateArgument, TokenId, Type,
};

const LENGTH_LIMIT: i128 = 1 << 22;
/// For a variable such as `std::vector<float> samples(1 << 20);`, which is only tried as a constant, and would be
/// filled in vain.
const TRIAL_LENGTH_LIMIT: i128 = 1 << 10;

pub(super) struct Allocation<'a> {
    pub element: Type,
    pub stride: u64,
    /// Absent once it has been freed.
    pub values: Option<Vec<Value<'a>>>,
    form: Form,
    at: TokenId,
}

/// How memory was allocated, which is how it must be freed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Single,
    Array,
    Allocator,
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn new_object(&mut self, new: &New<'a>, pointer: Type, at: TokenId) -> Evaluated<Value<'a>> {
        let element = self.program().types.pointee(pointer).ok_or(Reason::Erroneous).at(at)?;
        let is_in_place = self.program().constructs_in_place(new.allocator);
        if !self.may_allocate(new.allocator) || (is_in_place && !self.is_in_library()) {
            return Err(Reason::Allocation).at(at);
        }
        let length = new.length.map(|length| self.integer(length)).transpose()?;
        let start = if is_in_place {
            self.pointer(new.placement[0])?
        } else {
            new.placement.iter().try_for_each(|argument| self.value(argument).map(drop))?;
            let form = if length.is_some() { Form::Array } else { Form::Single };
            self.allocate_elements(element, length.unwrap_or(1), form, at).at(at)?
        };
        if let ExpressionKind::Aggregate(list) = new.initializer.kind
            && length.is_some_and(|length| length < list.parts.len() as i128)
        {
            return Err(Reason::OutOfBounds).at(at);
        }
        for position in 0..length.unwrap_or(1) {
            let place = Place::at(self.offset(start, pointer, position).at(at)?, element);
            self.write(place, Value::Uninitialized).at(at)?;
            let initializer = match new.initializer.kind {
                ExpressionKind::Aggregate(list) if length.is_some() => {
                    let listed = list.parts.binary_search_by_key(&(position as u64), |part| part.0);
                    listed.ok().map(|index| list.parts[index].1).or(list.filler)
                }
                ExpressionKind::Zero => None,
                _ => Some(new.initializer),
            };
            match initializer {
                Some(initializer) => self.initialize(place, initializer)?,
                None => self.write(place, Value::Zero).at(at)?,
            }
        }
        Ok(Value::Pointer(start))
    }

    pub(super) fn delete_object(&mut self, delete: &Delete<'a>, at: TokenId) -> Evaluated<()> {
        if !self.may_allocate(delete.deallocator) {
            return Err(Reason::Allocation).at(at);
        }
        let mut start = self.pointer(delete.pointer)?;
        if start == Base::NULL.start() {
            return Ok(());
        }
        let mut ty = self.program().types.pointee(delete.pointer.ty).ok_or(Reason::Erroneous).at(at)?;
        let is_virtual = self.destructor_of(ty).is_some_and(|id| self.program()[id].virtuality.is_some());
        if is_virtual && !delete.is_array {
            Place { pointer: start, ty, .. } = self.most_derived(start, ty).at(at)?;
        }
        let form = if delete.is_array { Form::Array } else { Form::Single };
        let (index, length) = self.allocation_at(start, ty, form).at(at)?;
        for position in (0..length).rev() {
            self.destroy(Place::at(start.advanced((position * self.heap[index].stride) as i64), ty), at)?;
        }
        self.heap[index].values.take().map(drop).ok_or(Reason::Freed).at(at)
    }

    /// Gives nothing unless this is `std::allocator` calling `operator new` or `operator delete`.
    pub(super) fn call_allocation_function(
        &mut self,
        function: FunctionId,
        arguments: &[Operand<'a>],
        at: TokenId,
    ) -> Evaluated<Option<Value<'a>>> {
        let FunctionName::Operator(operator @ (Operator::New | Operator::Delete)) =
            self.program()[function].name
        else {
            return Ok(None);
        };
        let Some(element) = self.allocator_element().filter(|_| self.may_allocate(function)) else {
            return Err(Reason::Allocation).at(at);
        };
        if operator == Operator::New {
            let length = self.integer(arguments[0])? / i128::from(self.size_of(element).at(at)?);
            return Ok(Some(Value::Pointer(
                self.allocate_elements(element, length, Form::Allocator, at).at(at)?,
            )));
        }
        let start = self.pointer(arguments[0])?;
        let (index, _) = self.allocation_at(start, element, Form::Allocator).at(at)?;
        self.heap[index].values = None;
        Ok(Some(Value::Zero))
    }

    pub(super) fn check_leaks(&self) -> Evaluated<()> {
        match self.heap.iter().find(|allocation| allocation.values.is_some()) {
            Some(leaked) => Err(Reason::Leak).at(leaked.at),
            None => Ok(()),
        }
    }

    /// A program can watch its allocations, so they are left out only where the language asks for a constant.
    fn may_allocate(&self, function: FunctionId) -> bool {
        let program = self.program();
        let is_from_library = |&ty: &Type| {
            let ty = program.types.without_reference(ty);
            program.integer_shape(ty).is_some() || program.types.record(ty).is_some()
        };
        let extra = &program.signature(function).parameters[1..];
        let is_standard = program.constructs_in_place(function)
            || extra.iter().all(|&ty| ty == Type::SIZE)
            || (extra.iter().all(is_from_library) && program.unit.is_system(program[function].at));
        self.is_manifest
            && program.unit.standard.year() >= 2020
            && program[function].owner == Owner::GLOBAL
            && is_standard
    }

    /// Some things are for the library alone, as placement `new` is for `std::construct_at` and its relatives.
    pub(super) fn is_in_library(&self) -> bool {
        self.frame.function.is_some_and(|function| self.program().unit.is_system(self.program()[function].at))
    }

    /// `T`, in a member of `std::allocator<T>`.
    fn allocator_element(&self) -> Option<Type> {
        let program = self.program();
        let Owner::Record(class) = program[self.frame.function?].owner else { return None };
        match (program[class].name.spelling, program[class].instance?.arguments) {
            (TagSpelling::Named(name), &[TemplateArgument::Type(element)])
                if program.text(name) == "allocator" && self.is_in_library() =>
            {
                Some(element)
            }
            _ => None,
        }
    }

    pub(super) fn size_of(&self, ty: Type) -> Result<u64, Reason> {
        self.program().layout_of(ty).map(|layout| layout.size.max(1)).ok_or(Reason::Erroneous)
    }

    fn allocate_elements(
        &mut self,
        element: Type,
        length: i128,
        form: Form,
        at: TokenId,
    ) -> Result<Pointer<'a>, Reason> {
        let subject = self.subject.map(|(variable, _)| &self.program()[variable]);
        let is_trial = subject.is_some_and(|it| !it.is_constexpr && self.destructor_of(it.ty).is_some());
        if !(0..=if is_trial { TRIAL_LENGTH_LIMIT } else { LENGTH_LIMIT }).contains(&length) {
            return Err(Reason::TooLarge);
        }
        self.charge(length as u64)?;
        let values = Some(vec![Value::Uninitialized; length as usize]);
        self.heap.push(Allocation { element, stride: self.size_of(element)?, values, form, at });
        Ok(Base::Heap(self.heap.len() - 1).start())
    }

    /// The position and the length of the allocation that is about to be freed.
    fn allocation_at(&self, start: Pointer, element: Type, form: Form) -> Result<(usize, u64), Reason> {
        let Pointer { base: Base::Heap(index), offset: 0 } = start else {
            return Err(Reason::WrongDeallocation);
        };
        let allocation = &self.heap[index];
        let values = allocation.values.as_ref().ok_or(Reason::Freed)?;
        if allocation.form != form || allocation.element.unqualified() != element.unqualified() {
            return Err(Reason::WrongDeallocation);
        }
        Ok((index, values.len() as u64))
    }
}
