//! `new` and `delete`.

use super::Overloads;
use crate::initialization::Initializer;
use crate::names::{EVERYWHERE, Interest};
use crate::prelude::*;

/// What the plain `operator new` guarantees.
const DEFAULT_NEW_ALIGNMENT: u32 = 16;

impl<'a> Sema<'a> {
    pub(super) fn new_expression(&mut self, new: &'a ast::New<'a>, at: TokenId) -> Result<Operand<'a>> {
        let initializer =
            new.initializer.map(|initializer| self.analyze_initializer(initializer)).transpose()?;
        let (ty, length) = self.allocated_type(new.ty, initializer, at)?;
        self.require_concrete(ty, at, "allocation of")?;
        self.want_destructor(ty, at);
        let (operator, initializer) = match (length, initializer) {
            (Some(length), _) => {
                (Operator::NewArray, self.new_array_initializer(ty, length, initializer, at)?)
            }
            (None, Some(initializer)) => (Operator::New, Some(self.initialize(ty, initializer, at)?)),
            (None, None) => (Operator::New, self.default_initialize(ty, at)?),
        };
        let may_throw = initializer.is_some();
        let initializer = initializer.unwrap_or_else(|| self.placeholder(ty, at));

        let mut arguments = vec![Source::Value(self.placeholder(Type::SIZE, at))];
        arguments.extend(self.sources(new.placement)?);
        let class = self.element_record(ty).filter(|_| !new.is_global);
        self.add_alignment_argument(ty, operator, class, &mut arguments, at);
        let allocator = self.allocation_function(operator, class, &arguments, at)?;
        let placement = &self.prepare_call(allocator, &arguments, at)?[1..];
        let deallocator = may_throw
            .then(|| self.matching_deallocator(allocator, operator, class, &arguments, at))
            .flatten();
        let pointer = self.program.types.pointer_to(ty);
        Ok(self.prvalue(
            ExpressionKind::New(self.alloc(New { allocator, placement, deallocator, length, initializer })),
            pointer,
            at,
        ))
    }

    /// An over-aligned type passes its alignment after its size, if there is a function that takes it.
    /// Devices have none, as with nvcc.
    fn add_alignment_argument(
        &mut self,
        ty: Type,
        operator: Operator,
        class: Option<RecordId>,
        arguments: &mut Vec<Source<'a>>,
        at: TokenId,
    ) {
        let alignment = self.program.layout_of(ty).map_or(1, |layout| layout.alignment);
        if alignment > DEFAULT_NEW_ALIGNMENT
            && self.options.side == Side::Host
            && let Some(Entity::Tag(tag)) = self.standard_name("align_val_t")
        {
            arguments.insert(1, Source::Value(self.integer(tag, alignment.into(), at)));
            if self.allocation_function(operator, class, arguments, at).is_err() {
                arguments.remove(1);
            }
        }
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
            bail!(self, at, "cannot allocate objects of type {}", self.quoted(ty));
        }
        Ok(match (self.kind(ty), length) {
            (TypeKind::Array(element, Extent::Known(length)), None) => {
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
            Some(Initializer::DirectList(list)) => {
                let parts = self.array_elements(element, list)?;
                let is_full = self.fold(length) == Some(Constant::Integer(parts.len() as i128));
                (parts, if is_full { None } else { self.omitted_part(element, at)? })
            }
            Some(_) => bail!(self, at, "array 'new' cannot have initialization arguments"),
        };
        let ty = self.program.types.array_of(element, Extent::Unknown);
        Ok(Some(self.aggregate(ty, parts, filler, at)))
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
            bail!(self, at, "cannot delete expression of type {}", self.quoted(operand.ty));
        };
        if self.is_record(pointee) && !self.is_complete(pointee, at) {
            self.warn(
                at,
                format!("deleting a pointer to incomplete type {} runs no destructor", self.quoted(pointee)),
            );
        }
        self.use_destructor(pointee, at)?;
        let deallocator = self.deallocator(operator, Some(pointee).filter(|_| !is_global), at)?;
        self.use_function(deallocator, at)?;
        let delete = self.alloc(Delete { deallocator, pointer, is_array: operator == Operator::DeleteArray });
        Ok(self.prvalue(ExpressionKind::Delete(delete), Type::VOID, at))
    }

    /// The class's own `operator delete`, or else the global one.
    pub fn deallocator(
        &mut self,
        operator: Operator,
        object: Option<Type>,
        at: TokenId,
    ) -> Result<FunctionId> {
        let pointer = self.program.types.pointer_to(Type::VOID);
        let class = object.and_then(|object| self.element_record(object));
        self.allocation_function(operator, class, &[Source::Value(self.placeholder(pointer, at))], at)
    }

    /// The `operator delete` whose parameters after the first are those of `allocator`, if there is one.
    fn matching_deallocator(
        &mut self,
        allocator: FunctionId,
        operator: Operator,
        class: Option<RecordId>,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Option<FunctionId> {
        let operator = if operator == Operator::NewArray { Operator::DeleteArray } else { Operator::Delete };
        let mut arguments = arguments.to_vec();
        let memory = self.program.types.pointer_to(Type::VOID);
        arguments[0] = Source::Value(self.placeholder(memory, at));
        let found = self.allocation_function(operator, class, &arguments, at).ok()?;
        let placement_of = |function| self.program.signature(function).parameters.get(1..);
        (placement_of(found) == placement_of(allocator) && self.use_function(found, at).is_ok())
            .then_some(found)
    }

    fn allocation_function(
        &mut self,
        operator: Operator,
        class: Option<RecordId>,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Result<FunctionId> {
        let key = Key::Operator(operator);
        let mut found = class.map(|record| self.visible_members(record, key)).unwrap_or_default();
        if found.is_empty() {
            found = self.lookup_in(ScopeId::GLOBAL, key, EVERYWHERE, Interest::Anything)?;
        }
        if found.is_empty() {
            return Err(self.undeclared(None, key, at, "identifier"));
        }
        let overloads = Overloads::new(key, self.alloc_slice(&found), None, at);
        Ok(self.resolve_call(&overloads, arguments)?.0)
    }
}
