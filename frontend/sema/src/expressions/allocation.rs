//! `new` and `delete`.

use super::{Element, List, Overloads};
use crate::initialization::{InitializationStyle, Initializer};
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;

/// What the plain `operator new` guarantees.
const DEFAULT_NEW_ALIGNMENT: u32 = 16;

/// What a usual `operator delete` takes after the memory.
#[derive(Clone, Copy)]
struct UsualForm {
    takes_size: bool,
    takes_alignment: bool,
}

impl Program<'_> {
    /// Whether it is the standard `operator new(size_t, void *)`.
    pub fn constructs_in_place(&self, allocator: FunctionId) -> bool {
        let takes_address = match self.signature(allocator).parameters {
            &[_, address] => self.types.pointee(address) == Some(Type::VOID),
            _ => false,
        };
        takes_address && self[allocator].owner == Owner::GLOBAL
    }

    /// The class of a destroying `operator delete`, which is given the object alive, and a tag after it.
    pub fn destroyed_by(&self, deallocator: FunctionId) -> Option<RecordId> {
        self.types.record(self.types.pointee(*self.signature(deallocator).parameters.first()?)?)
    }
}

impl<'a> Sema<'a> {
    pub(super) fn new_expression(&mut self, new: &'a ast::New<'a>, at: TokenId) -> Result<Operand<'a>> {
        let initializer =
            new.initializer.map(|initializer| self.analyze_initializer(initializer)).transpose()?;
        let (ty, length) = self.allocated_type(new.ty, initializer, at)?;
        self.require_concrete(ty, at, diag::TypeUse::Allocation)?;
        self.mark_destructor_used(ty, at);
        let (operator, initializer) = match (length, initializer) {
            (Some(length), _) => {
                (Operator::NewArray, self.new_array_initializer(ty, length, initializer, at)?)
            }
            (None, Some(initializer)) => (Operator::New, Some(self.initialize(ty, initializer, at)?)),
            (None, None) => (Operator::New, self.default_initialize(ty, at)?),
        };
        if initializer.is_none() && ty.is_const() && self.needs_initializer_if_const(ty) {
            bail!(self, at, diag::UninitializedConst(ty));
        }
        let may_throw = initializer.is_some();
        let initializer = initializer.unwrap_or_else(|| self.unevaluated_operand(ty, at));

        let mut arguments = vec![Clause::Value(self.unevaluated_operand(Type::SIZE, at))];
        arguments.extend(self.clauses(new.placement)?);
        let class = self.element_record(ty).filter(|_| !new.is_global);
        self.add_alignment_argument(ty, operator, class, &mut arguments, at);
        let allocator = self.allocation_function(operator, class, &arguments, at)?;
        let placement = &self.prepare_call(allocator, &arguments, at)?[1..];
        // An allocator that cannot throw may return null, which code generation must test for.
        self.never_throws(allocator);
        let opposite = if length.is_some() { Operator::DeleteArray } else { Operator::Delete };
        let deallocator = match placement {
            _ if !may_throw => None,
            [] => self.usual_deallocator(opposite, ty, class, false, at).ok(),
            _ => self.matching_deallocator(allocator, opposite, class, &arguments, at),
        };
        let deallocator = deallocator.filter(|&function| self.use_function(function, at).is_ok());
        let has_cookie =
            length.is_some() && !self.program.constructs_in_place(allocator) && self.needs_cookie(ty, at);
        let pointer = self.program.types.pointer_to(ty);
        Ok(self.prvalue(
            ExpressionKind::New(self.alloc(New {
                allocator,
                placement,
                deallocator,
                has_cookie,
                length,
                initializer,
            })),
            pointer,
            at,
        ))
    }

    /// For a type that default-initialisation leaves as it is. As for a variable, a class usually gets away with that.
    fn needs_initializer_if_const(&self, ty: Type) -> bool {
        self.element_record(ty).is_none_or(|class| {
            self.context.errors.is_substitution() && !self.program[class].as_base.is_empty
        })
    }

    /// An over-aligned type passes its alignment after its size, if there is a function that takes it.
    fn add_alignment_argument(
        &mut self,
        ty: Type,
        operator: Operator,
        class: Option<RecordId>,
        arguments: &mut Vec<Clause<'a>>,
        at: TokenId,
    ) {
        let alignment = self.program.layout_of(ty).map_or(1, |layout| layout.alignment);
        if self.passes_alignment(ty, operator, class)
            && let Some(Entity::Tag(tag)) = self.standard_name("align_val_t")
        {
            arguments.insert(1, Clause::Value(self.integer(tag, alignment.into(), at)));
            if self.allocation_function(operator, class, arguments, at).is_err() {
                arguments.remove(1);
            }
        }
    }

    /// The device has no global functions that take an alignment, as with nvcc.
    fn passes_alignment(&mut self, ty: Type, operator: Operator, class: Option<RecordId>) -> bool {
        self.program.layout_of(ty).is_some_and(|layout| layout.alignment > DEFAULT_NEW_ALIGNMENT)
            && (self.allocates_on_host()
                || class
                    .is_some_and(|class| !self.visible_members(class, Key::Operator(operator)).is_empty()))
    }

    fn allocates_on_host(&self) -> bool {
        self.options.side == Side::Host && self.context.space.runs_on(Side::Host)
    }

    /// `delete[]` needs an array's length to destroy its elements, or to tell their class the size.
    fn needs_cookie(&mut self, element: Type, at: TokenId) -> bool {
        let Some(class) = self.element_record(element) else { return false };
        self.destructor_of(element).is_some()
            || !self.visible_members(class, Key::Operator(Operator::DeleteArray)).is_empty()
                && (self.deallocator(Operator::DeleteArray, element, Some(class), at).ok())
                    .and_then(|function| self.usual_form(function))
                    .is_some_and(|form| form.takes_size)
    }

    /// The type of the object, or of the elements along with their number.
    fn allocated_type(
        &mut self,
        id: &'a ast::TypeId<'a>,
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<(Type, Option<Operand<'a>>)> {
        let base = match self.deduced_template(id.specifiers) {
            Some(template) => self.deduce_class(template, initializer, at)?,
            None => self.specifier_type(id.specifiers)?,
        };
        let (ty, length) = match id.declarator.derivations.split_last() {
            Some((&ast::Derivation::Array(Some(length), _), inner)) => {
                let length = self.expression(length)?;
                let length = self.integral_value(length)?;
                (self.derive_all(base, inner, at)?, Some(self.convert_arithmetic(length, Type::SIZE)))
            }
            _ => (self.declarator_type(base, &id.declarator)?, None),
        };
        let ty = if self.has_placeholder(ty) { self.deduce_variable_type(ty, initializer, at)? } else { ty };
        if self.is_dependent(ty) {
            return Err(Error::Dependent);
        }
        if self.is_reference(ty) || self.program.types.is_variable_length(ty) {
            bail!(self, at, diag::InvalidAllocatedType(ty));
        }
        Ok(match (self.kind(ty), length) {
            (TypeKind::Array(element, Extent::Known(length)), None) => {
                (element.with(ty.qualifiers()), Some(self.integer(Type::SIZE, length.into(), at)))
            }
            (TypeKind::Array(element, Extent::Unknown), None) if let Some(initializer) = initializer => {
                let value = self.unevaluated(|sema| sema.initialize(ty, initializer, at))?;
                let TypeKind::Array(_, Extent::Known(length)) = self.kind(value.ty) else {
                    bail!(self, at, diag::IncompleteType(diag::TypeUse::Allocation, ty));
                };
                (element.with(ty.qualifiers()), Some(self.integer(Type::SIZE, length.into(), at)))
            }
            _ => (ty, length),
        })
    }

    fn new_array_initializer(
        &mut self,
        element: Type,
        length: Operand<'a>,
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let (parts, filler) = match initializer {
            None => match self.default_initialize(element, at)? {
                None => return Ok(None),
                filler => (&[][..], filler),
            },
            Some(Initializer::Direct([])) => (&[][..], Some(self.value_initialize(element, at)?)),
            Some(
                Initializer::DirectList(&List { elements: &[Element { clause, .. }], .. })
                | Initializer::Direct(&[clause]),
            ) if let Clause::Value(string @ &Expression { kind: ExpressionKind::String(bytes), .. }) =
                clause
                && let Some(shape) = self.program.integer_shape(element)
                && self
                    .program
                    .types
                    .element(string.ty)
                    .and_then(|it| self.program.integer_shape(it))
                    .is_some_and(|it| it.bits == shape.bits) =>
            {
                (self.string_elements(element, shape, bytes, at), None)
            }
            Some(Initializer::DirectList(list)) => {
                let parts = self.array_elements(element, list)?;
                let is_full = self.fold(length) == Some(Constant::Integer(parts.len() as i128));
                (
                    parts,
                    if is_full {
                        None
                    } else {
                        self.omitted_part(element, InitializationStyle::CopyList, at)?
                    },
                )
            }
            Some(Initializer::Direct(arguments)) if self.is_cxx20() => {
                let listed: Vec<_> = (0..).zip(arguments.iter().copied()).collect();
                let parts = self.map_slice(&listed, |sema, (index, it)| {
                    Ok((index, sema.copy_initialize(element, it)?))
                })?;
                let is_full = self.fold(length) == Some(Constant::Integer(parts.len() as i128));
                (parts, if is_full { None } else { Some(self.value_initialize(element, at)?) })
            }
            Some(_) => bail!(self, at, diag::ArrayNewWithArguments),
        };
        let ty = self.program.types.array_of(element, Extent::Unknown);
        Ok(Some(self.aggregate(ty, parts, filler, at)))
    }

    /// A string literal as the elements of an array.
    fn string_elements(
        &self,
        ty: Type,
        shape: IntegerShape,
        bytes: &[u8],
        at: TokenId,
    ) -> &'a [(u64, Operand<'a>)] {
        let code = |unit: &[u8]| unit.iter().rev().fold(0, |code, &byte| code << 8 | i128::from(byte));
        let units =
            bytes.chunks(shape.bits as usize / 8).map(|unit| self.integer(ty, shape.wrap(code(unit)), at));
        self.alloc_slice(&(0..).zip(units).collect::<Vec<_>>())
    }

    pub(super) fn delete_expression(
        &mut self,
        operator: Operator,
        is_global: bool,
        operand: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let operand = self.expression(operand)?;
        let pointer = self.scalar_operand(operand)?;
        let Some(pointee) = self.program.types.pointee(pointer.ty) else {
            bail!(self, at, diag::DeleteOfNonPointer(operand.ty));
        };
        if self.is_function(pointee) || (pointee.is_void() && self.context.errors.is_substitution()) {
            bail!(self, at, diag::DeleteOfNonPointer(operand.ty));
        }
        if self.is_record(pointee) && !self.is_complete(pointee, at) {
            self.warn(Warning::DeleteIncomplete, at, WarningText::IncompleteDelete(pointee));
        }
        let class = self.element_record(pointee).filter(|_| !is_global);
        let deallocator = self.deallocator(operator, pointee, class, at)?;
        let is_virtual = self.destructor_of(pointee).is_some_and(|it| self.program[it].virtuality.is_some());
        if is_virtual || self.program.destroyed_by(deallocator).is_none() {
            self.use_destructor(pointee, at)?;
        }
        let is_array = operator == Operator::DeleteArray;
        let has_cookie = is_array && self.needs_cookie(pointee, at);
        self.use_function(deallocator, at)?;
        let delete = self.alloc(Delete { deallocator, pointer, is_array, has_cookie, is_global });
        Ok(self.prvalue(ExpressionKind::Delete(delete), Type::VOID, at))
    }

    /// The usual `operator delete` for an object: that of `class` if it has any, or else a global one.
    pub fn deallocator(
        &mut self,
        operator: Operator,
        object: Type,
        class: Option<RecordId>,
        at: TokenId,
    ) -> Result<FunctionId> {
        self.usual_deallocator(operator, object, class, true, at)
    }

    /// A destroying function is preferred, but only if the object `is_alive`: its constructor may have thrown.
    fn usual_deallocator(
        &mut self,
        operator: Operator,
        object: Type,
        class: Option<RecordId>,
        is_alive: bool,
        at: TokenId,
    ) -> Result<FunctionId> {
        let is_over_aligned = self.passes_alignment(object, operator, class);
        let knows_size = match operator {
            Operator::DeleteArray => self.destructor_of(object).is_some(),
            _ => self.program.layout_of(object).is_some(),
        };
        let mut ranked = Vec::new();
        for entity in self.allocation_functions(operator, class, at)? {
            let Entity::Function(id) = entity else { continue };
            let Some(form) = self.usual_form(id) else { continue };
            let destroys = self.program.destroyed_by(id).is_some();
            if destroys && !is_alive {
                continue;
            }
            // The library's sized function only calls the unsized one, so it is of use only if it is replaced.
            let wants_size = knows_size
                && self.program[id].owner == Owner::GLOBAL
                && !self.program.unit.is_system(self.program[id].at)
                && self.allocates_on_host();
            let is_unwanted = form.takes_size && !wants_size;
            ranked.push((
                (!destroys, form.takes_alignment != is_over_aligned, is_unwanted, !form.takes_size),
                id,
            ));
        }
        let memory = [self.program.types.pointer_to(Type::VOID)];
        // Overload resolution still chooses between the host's function and the device's.
        let types = ranked.iter().min().map_or(&memory[..], |&(_, id)| self.program.signature(id).parameters);
        let arguments: Vec<_> =
            types.iter().map(|&ty| Clause::Value(self.unevaluated_operand(ty, at))).collect();
        self.allocation_function(operator, class, &arguments, at)
    }

    fn usual_form(&self, deallocator: FunctionId) -> Option<UsualForm> {
        let is_alignment = |ty| {
            matches!(self.kind(ty), TypeKind::Enum(id)
                if matches!(self.program[id].name.spelling, TagSpelling::Named(name) if self.text(name) == "align_val_t"))
        };
        let leading = if self.program.destroyed_by(deallocator).is_some() { 2 } else { 1 };
        let (takes_size, takes_alignment) =
            match *self.program.signature(deallocator).parameters.get(leading..)? {
                [] => (false, false),
                [Type::SIZE] => (true, false),
                [alignment] if is_alignment(alignment) => (false, true),
                [Type::SIZE, alignment] if is_alignment(alignment) => (true, true),
                _ => return None,
            };
        Some(UsualForm { takes_size, takes_alignment })
    }

    /// The `operator delete` whose parameters after the first are those of `allocator`, if there is one.
    fn matching_deallocator(
        &mut self,
        allocator: FunctionId,
        operator: Operator,
        class: Option<RecordId>,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Option<FunctionId> {
        let mut arguments = arguments.to_vec();
        let memory = self.program.types.pointer_to(Type::VOID);
        arguments[0] = Clause::Value(self.unevaluated_operand(memory, at));
        let found = self.allocation_function(operator, class, &arguments, at).ok()?;
        let placement_of = |function| self.program.signature(function).parameters.get(1..);
        (placement_of(found) == placement_of(allocator)).then_some(found)
    }

    fn allocation_function(
        &mut self,
        operator: Operator,
        class: Option<RecordId>,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<FunctionId> {
        let found = self.allocation_functions(operator, class, at)?;
        let overloads = Overloads::new(Key::Operator(operator), self.alloc_slice(&found), None, at);
        Ok(self.resolve_call(&overloads, arguments)?.0)
    }

    fn allocation_functions(
        &mut self,
        operator: Operator,
        class: Option<RecordId>,
        at: TokenId,
    ) -> Result<Entities<'a>> {
        let key = Key::Operator(operator);
        let mut found = class.map(|record| self.visible_members(record, key)).unwrap_or_default();
        if found.is_empty() {
            found = self.lookup_in(ScopeId::GLOBAL, key, EVERYWHERE, LookupKind::Anything)?;
        }
        if found.is_empty() {
            return Err(self.undeclared(None, key, at));
        }
        Ok(found)
    }
}
