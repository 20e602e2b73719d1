//! `new` and `delete`.

use super::Overloads;
use crate::initialization::Initializer;
use crate::names::{EVERYWHERE, Interest};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn new_expression(&mut self, new: &'a ast::New<'a>, at: TokenId) -> Result<Operand<'a>> {
        let initializer =
            new.initializer.map(|initializer| self.analyze_initializer(initializer)).transpose()?;
        let (ty, length) = self.allocated_type(new.ty, initializer, at)?;
        self.require_complete(ty, at, "allocation of")?;
        let (operator, initializer) = match (length, initializer) {
            (Some(_), _) => (Operator::NewArray, self.new_array_initializer(ty, initializer, at)?),
            (None, Some(initializer)) => (Operator::New, Some(self.initialize(ty, initializer, at)?)),
            (None, None) => (Operator::New, self.default_initialize(ty, at)?),
        };
        let initializer = initializer.unwrap_or_else(|| self.placeholder(ty, at));

        let mut arguments = vec![Source::Value(self.placeholder(Type::SIZE, at))];
        arguments.extend(self.sources(new.placement)?);
        let class = self.element_record(ty).filter(|_| !new.is_global);
        let allocator = self.allocation_function(operator, class, &arguments, at)?;
        let placement = &self.prepare_call(allocator, &arguments, at)?[1..];
        let pointer = self.program.types.pointer_to(ty);
        Ok(self.prvalue(
            ExpressionKind::New(self.alloc(New { allocator, placement, length, initializer })),
            pointer,
            at,
        ))
    }

    /// The type of the object, or of the elements along with their number.
    fn allocated_type(
        &mut self,
        id: &'a ast::TypeId<'a>,
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<(Type, Option<Operand<'a>>)> {
        let base = self.specifier_type(id.specifiers)?;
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
                (self.array_elements(element, list)?, self.omitted_part(element, at)?)
            }
            Some(_) => bail!(self, at, "array 'new' cannot have initialization arguments"),
        };
        let ty = self.program.types.array_of(element, Extent::Unknown);
        Ok(Some(self.prvalue(
            ExpressionKind::Aggregate(self.alloc(Aggregate { bases: &[], parts, filler })),
            ty,
            at,
        )))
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
        let void_pointer = self.program.types.pointer_to(Type::VOID);
        let pointer = self.convert_scalar(pointer, void_pointer);
        let class = self.element_record(pointee).filter(|_| !is_global && self.is_complete(pointee, at));
        let deallocator = self.allocation_function(operator, class, &[Source::Value(pointer)], at)?;
        self.use_function(deallocator, at)?;
        Ok(self.prvalue(
            ExpressionKind::Delete(self.alloc(Delete {
                deallocator,
                pointer,
                is_array: operator == Operator::DeleteArray,
            })),
            Type::VOID,
            at,
        ))
    }

    fn allocation_function(
        &mut self,
        operator: Operator,
        class: Option<RecordId>,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Result<FunctionId> {
        let key = Key::Operator(operator);
        let mut found = class.map(|record| self.members(record, key)).unwrap_or_default();
        if found.is_empty() {
            found = self.lookup_in(ScopeId::GLOBAL, key, EVERYWHERE, Interest::Anything)?;
        }
        if found.is_empty() {
            return Err(self.undeclared(None, key, at, "identifier"));
        }
        let functions = self.alloc_slice(&found);
        let overloads = Overloads { at, key, functions, arguments: None, object: None, has_ampersand: false };
        Ok(self.resolve_call(&overloads, arguments)?.0)
    }
}
