//! Explicit conversions: casts, `T(...)` and compound literals.

use super::List;
use crate::initialization::Initializer;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn cast(
        &mut self,
        style: CastStyle,
        ty: Type,
        clause: Clause<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let value = match clause {
            Clause::Overloads(overloads) if let Some(function) = self.overload_for(overloads, ty) => {
                self.chosen_overload(overloads, function)?
            }
            _ => self.value_of(clause)?,
        };
        let result = match style {
            CastStyle::Static => {
                self.check_cast_access(ty, value, at)?;
                self.static_cast(ty, value, at)?
            }
            CastStyle::Const => self.const_cast(ty, value)?,
            CastStyle::Dynamic => Some(self.dynamic_cast(ty, value, at)?),
            CastStyle::Reinterpret => self.reinterpret_cast(ty, value)?,
            _ => self.c_cast(ty, value, at)?,
        };
        let keeps_qualifiers =
            matches!(style, CastStyle::C | CastStyle::Const) || !self.drops_qualifiers(value, ty);
        if let Some(result) = result.filter(|_| keeps_qualifiers) {
            return Ok(result);
        }
        if !keeps_qualifiers {
            bail!(self, at, diag::CastDropsQualifiers(style, value.ty, ty));
        }
        bail!(self, at, diag::InvalidCast(style, value.ty, ty))
    }

    /// Only a C cast may go through a base that is private.
    fn check_cast_access(&mut self, ty: Type, value: Operand<'a>, at: TokenId) -> Result<()> {
        let types = &self.program.types;
        let classes =
            types.referent(ty).map(|to| (value.ty, to)).or(types.pointee(value.ty).zip(types.pointee(ty)));
        match classes {
            Some((from, to)) if self.is_base_of(to, from, at) => self.check_base_access(from, to, at),
            Some((from, to)) if self.is_base_of(from, to, at) => self.check_base_access(to, from, at),
            _ => Ok(()),
        }
    }

    /// `__builtin_bit_cast(ty, value)`
    pub fn bit_cast(
        &mut self,
        ty: &'a ast::TypeId<'a>,
        value: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (ty, value) = (self.known_type(ty)?, self.expression(value)?);
        for part in [ty, value.ty] {
            self.require_complete(part, at, diag::TypeUse::BitCast)?;
        }
        if self.program.layout_of(ty).map(|it| it.size) != self.program.layout_of(value.ty).map(|it| it.size)
        {
            bail!(self, at, diag::BitCastSize(ty, value.ty));
        }
        let object = self.lvalue(ExpressionKind::Convert(Conversion::Bits, self.materialized(value)), ty, at);
        Ok(self.prvalue(ExpressionKind::Convert(Conversion::Load, object), ty, at))
    }

    fn c_cast(&mut self, ty: Type, value: Operand<'a>, at: TokenId) -> Result<Option<Operand<'a>>> {
        if self.is_reference(ty)
            && let Some(cast) = self.const_cast(ty, value)?
        {
            return Ok(Some(cast));
        }
        match self.static_cast(ty, value, at)? {
            Some(cast) => Ok(Some(cast)),
            None => self.reinterpret_cast(ty, value),
        }
    }

    fn static_cast(&mut self, ty: Type, value: Operand<'a>, at: TokenId) -> Result<Option<Operand<'a>>> {
        if ty.is_void() {
            return Ok(Some(self.discarded(value)));
        }
        let clause = Clause::Value(value);
        if let TypeKind::Reference(referent, kind) = self.kind(ty) {
            let object = if self.accepts_rvalues(ty) && self.is_base_of(value.ty, referent, at) {
                self.materialized(value)
            } else {
                value
            };
            if let Some(related) = self.related_object(referent, object)? {
                return Ok(Some(self.result_of(
                    ExpressionKind::Convert(Conversion::Identity, related),
                    ty,
                    at,
                )));
            }
            if kind == ReferenceKind::Rvalue
                && value.is_glvalue()
                && referent.unqualified() == value.ty.unqualified()
            {
                return Ok(Some(self.result_of(
                    ExpressionKind::Convert(Conversion::Identity, value),
                    ty,
                    at,
                )));
            }
            let bound = self.direct_initialize(ty, &[clause], at).ok();
            return Ok(bound
                .map(|bound| self.result_of(ExpressionKind::Convert(Conversion::Identity, bound), ty, at)));
        }
        if let Some(cast) = self.cast_to_union(ty, value, at)? {
            return Ok(Some(cast));
        }
        self.check_temporary(ty, at)?;
        if self.is_record(ty) || self.is_record(value.ty) {
            return self.direct_initialize(ty, &[clause], at).map(Some);
        }
        if self.has_lanes(ty) || self.has_lanes(value.ty) {
            return self.cast_lanes(value, ty);
        }
        let is_number = |ty| self.is_arithmetic(ty) || self.is_enum(ty);
        let from_void_pointer =
            self.program.types.pointee(value.ty).is_some_and(Type::is_void) && self.is_pointer(ty);
        let is_allowed = (is_number(ty) && is_number(value.ty))
            || from_void_pointer
            || (ty.unqualified() == Type::BOOL && self.is_nullable(value.ty))
            || self.standard_conversion(value, ty).is_some();
        let from = self.decayed(value.ty);
        let pointees = self.program.types.pointee(from).zip(self.program.types.pointee(ty));
        if pointees.is_some_and(|(from, to)| self.is_base_of(from, to, at) || self.is_base_of(to, from, at))
            || self.related_member_classes(from, ty, at).is_some()
        {
            let pointer = self.rvalue(value)?;
            return self.convert_related(pointer, ty).map(Some);
        }
        is_allowed.then(|| self.cast_scalar(value, ty)).transpose()
    }

    /// A cast to a class makes an object of it.
    fn check_temporary(&mut self, ty: Type, at: TokenId) -> Result<()> {
        let Some(class) = self.program.types.record(ty) else { return Ok(()) };
        self.require_concrete(ty, at, diag::TypeUse::Temporary)?;
        if self.context.errors.is_substitution() {
            self.check_destructor(class, at)?;
        }
        Ok(())
    }

    /// GNU C's `(union U)value`, which sets the member that has the value's type.
    fn cast_to_union(&mut self, ty: Type, value: Operand<'a>, at: TokenId) -> Result<Option<Operand<'a>>> {
        let is_union = |&id: &RecordId| self.is_c() && self.program[id].key == RecordKey::Union;
        let Some(union) = self.program.types.record(ty).filter(is_union) else { return Ok(None) };
        let from = self.decayed(value.ty).unqualified();
        let fits = |&field: &FieldId| self.are_compatible(self.program[field].ty.unqualified(), from);
        let Some(position) = self.program[union].fields.iter().position(fits) else { return Ok(None) };
        let member = self.program[self.program[union].fields[position]].ty;
        let value = self.copy_initialize(member, Clause::Value(value))?;
        Ok(Some(self.aggregate(ty, self.alloc_slice(&[(position as u64, value)]), None, at)))
    }

    /// A glvalue as its base or its derived class, if `class` is one of those.
    fn related_object(&mut self, class: Type, value: Operand<'a>) -> Result<Option<Operand<'a>>> {
        match self.program.types.record(class).filter(|_| value.is_glvalue()) {
            Some(base) if self.is_base_of(class, value.ty, value.at) => self.as_base(value, base).map(Some),
            Some(derived) if self.is_base_of(value.ty, class, value.at) => {
                self.as_derived(value, derived).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn const_cast(&mut self, ty: Type, value: Operand<'a>) -> Result<Option<Operand<'a>>> {
        if let Some(referent) = self.program.types.referent(ty) {
            let kind = ExpressionKind::Convert(Conversion::Reinterpret, value);
            return Ok((value.is_glvalue() && self.are_similar(referent, value.ty))
                .then(|| self.result_of(kind, ty, value.at)));
        }
        let from = self.decayed(value.ty);
        (self.is_nullable(ty) && self.are_similar(from, ty)).then(|| self.cast_scalar(value, ty)).transpose()
    }

    fn reinterpret_cast(&mut self, ty: Type, value: Operand<'a>) -> Result<Option<Operand<'a>>> {
        if self.is_reference(ty) {
            let kind = ExpressionKind::Convert(Conversion::Reinterpret, value);
            let has_address = value.is_glvalue() && !self.is_bit_field(value);
            return Ok(has_address.then(|| self.result_of(kind, ty, value.at)));
        }
        if self.is_vector(ty) || self.is_vector(value.ty) {
            return self.cast_lanes(value, ty);
        }
        let from = self.decayed(value.ty).unqualified();
        let is_integer = |ty| self.program.integer_shape(ty).is_some();
        let is_method = |ty| match self.kind(ty) {
            TypeKind::MemberPointer { member, .. } => Some(self.is_function(member)),
            _ => None,
        };
        if is_method(from).is_some() && is_method(from) == is_method(ty) {
            return self.cast_scalar(value, ty).map(Some);
        }
        let is_allowed = match (self.is_pointer(from) || from == Type::NULL_POINTER, self.is_pointer(ty)) {
            (true, true) => true,
            (true, false) => self
                .program
                .integer_shape(ty)
                .is_some_and(|shape| shape.bits >= u64::BITS || !self.context.errors.is_substitution()),
            (false, true) => is_integer(from),
            (false, false) => is_integer(ty) && from == ty.unqualified(),
        };
        is_allowed.then(|| self.cast_scalar(value, ty)).transpose()
    }

    fn cast_scalar(&mut self, value: Operand<'a>, ty: Type) -> Result<Operand<'a>> {
        let value = self.rvalue(value)?;
        let result = self.convert_scalar(value, ty);
        // `(unsigned)bits.field` no longer promotes as a bit-field does.
        Ok(if self.bit_width(result).is_some() {
            self.converted(Conversion::Arithmetic, result, ty)
        } else {
            result
        })
    }

    /// The same but for qualifiers, at any level.
    fn are_similar(&self, left: Type, right: Type) -> bool {
        match (self.kind(left), self.kind(right)) {
            (TypeKind::Pointer(left), TypeKind::Pointer(right)) => self.are_similar(left, right),
            (
                TypeKind::MemberPointer { class, member: left },
                TypeKind::MemberPointer { class: other, member: right },
            ) => class == other && self.are_similar(left, right),
            _ => left.unqualified() == right.unqualified(),
        }
    }

    fn drops_qualifiers(&mut self, value: Operand<'a>, ty: Type) -> bool {
        let from = self.decayed(value.ty);
        let (from, to) = match (self.kind(from), self.kind(ty)) {
            (_, TypeKind::Reference(to, _)) => (value.ty, to),
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => (from, to),
            _ => return false,
        };
        !self.is_function(to) && !(to.qualifiers() | Qualifiers::RESTRICT).contains(from.qualifiers())
    }

    pub(super) fn functional_cast(
        &mut self,
        ty: &'a ast::TypeId<'a>,
        initializer: ast::Initializer<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if let Some(template) = self.deduced_template(ty.specifiers) {
            let initializer = self.analyze_initializer(initializer)?;
            let ty = self.deduce_class(template, Some(initializer), at)?;
            return self.initialize(ty, initializer, at);
        }
        let ty = self.known_type(ty)?;
        self.check_temporary(ty, at)?;
        match self.analyze_initializer(initializer)? {
            Initializer::DirectList(List { elements: [], .. }) if ty.is_void() => Ok(self.void_value(at)),
            Initializer::Direct(&[clause @ (Clause::Value(_) | Clause::Overloads(_))]) => {
                self.cast(CastStyle::C, ty, clause, at)
            }
            Initializer::Direct([]) if ty.is_void() => Ok(self.void_value(at)),
            initializer => self.initialize(ty, initializer, at),
        }
    }

    /// An object with its block's lifetime in C, and a plain prvalue in C++.
    pub(super) fn compound_literal(
        &mut self,
        ty: &'a ast::TypeId<'a>,
        list: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (ty, list) = (self.known_type(ty)?, self.clause(list)?);
        let value = self.copy_initialize(ty, list)?;
        if !self.is_c() && !self.is_array(ty) {
            return Ok(value);
        }
        if self.context.function.is_none() {
            let variable = self.hidden_static(value)?;
            return Ok(self.variable(variable, at));
        }
        Ok(self.lvalue(ExpressionKind::Temporary(value, Lifetime::Block), value.ty.with(ty.qualifiers()), at))
    }
}
