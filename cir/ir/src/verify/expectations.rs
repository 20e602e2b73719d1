//! The questions that typing rules ask of an operand. Each gives the answer, or says what is wrong.

use super::{Check, Verifier};
use crate::{AddressSpace, Body, Type, TypeId, ValueId};

/// One operation under examination.
pub(super) struct Typing<'a> {
    pub verifier: &'a Verifier<'a>,
    pub body: &'a Body,
    /// The type that the operation says its result has, or `void`.
    pub stated: TypeId,
}

impl Typing<'_> {
    pub(super) fn of(&self, value: ValueId) -> TypeId {
        self.body.type_of(value)
    }

    pub(super) fn lane_type(&self, ty: TypeId) -> &Type {
        let types = &self.verifier.module.types;
        &types[types.lane(ty)]
    }

    pub(super) fn wrong<T>(&self, ty: TypeId, expected: &str) -> Check<T> {
        Err(format!("expected {expected}, found {}", self.verifier.show(ty)))
    }

    pub(super) fn has(&self, what: &str, value: ValueId, expected: TypeId) -> Check {
        self.verifier.same(what, self.of(value), expected)
    }

    /// The type that both values have.
    pub(super) fn alike(&self, first: ValueId, second: ValueId) -> Check<TypeId> {
        self.has("the second operand", second, self.of(first)).map(|()| self.of(first))
    }

    pub(super) fn condition(&self, value: ValueId) -> Check {
        self.has("the condition", value, TypeId::BOOL)
    }

    /// Checks that `truth` is `bool`, or a vector with one for each element of `compared`.
    pub(super) fn truth_of(&self, compared: TypeId, truth: TypeId) -> Check<TypeId> {
        let types = &self.verifier.module.types;
        match types[compared] {
            Type::Vector { length, .. }
                if types[truth] == (Type::Vector { element: TypeId::BOOL, length }) =>
            {
                Ok(truth)
            }
            Type::Vector { length, .. } => self.wrong(truth, &format!("a vector of {length} !cir.bool")),
            _ => Ok(TypeId::BOOL),
        }
    }

    /// A vector's element type and length.
    pub(super) fn vector(&self, ty: TypeId) -> Check<(TypeId, u32)> {
        match self.verifier.module.types[ty] {
            Type::Vector { element, length } => Ok((element, length)),
            _ => self.wrong(ty, "a vector"),
        }
    }

    fn of_kind(&self, ty: TypeId, kind: &str, belongs: impl FnOnce(&Type) -> bool) -> Check<TypeId> {
        if belongs(&self.verifier.module.types[ty]) { Ok(ty) } else { self.wrong(ty, kind) }
    }

    pub(super) fn integer(&self, ty: TypeId) -> Check<TypeId> {
        self.of_kind(ty, "an integer", |ty| matches!(ty, Type::Int(_)))
    }

    pub(super) fn integer_or_bool(&self, ty: TypeId) -> Check<TypeId> {
        self.of_kind(ty, "an integer", |ty| matches!(ty, Type::Int(_) | Type::Bool))
    }

    pub(super) fn float(&self, ty: TypeId) -> Check<TypeId> {
        self.of_kind(ty, "a floating-point type", |ty| matches!(ty, Type::Float(_)))
    }

    pub(super) fn scalar(&self, ty: TypeId) -> Check<TypeId> {
        self.of_kind(ty, "a scalar", |ty| {
            matches!(
                ty,
                Type::Bool | Type::Int(_) | Type::Float(_) | Type::Pointer { .. } | Type::DataMember { .. }
            )
        })
    }

    pub(super) fn pointer(&self, ty: TypeId) -> Check<(TypeId, AddressSpace)> {
        match self.verifier.module.types[ty] {
            Type::Pointer { pointee, space } => Ok((pointee, space)),
            _ => self.wrong(ty, "a pointer"),
        }
    }

    pub(super) fn pointee(&self, value: ValueId) -> Check<TypeId> {
        Ok(self.pointer(self.of(value))?.0)
    }

    pub(super) fn element(&self, ty: TypeId) -> Check<TypeId> {
        self.verifier
            .module
            .types
            .elements(ty)
            .map_or_else(|| self.wrong(ty, "an array"), |(element, _)| Ok(element))
    }

    pub(super) fn member(&self, record: TypeId, index: u32) -> Check<TypeId> {
        let member = self.verifier.module.types.member_type(record, index);
        member.ok_or_else(|| format!("{} has no member {index}", self.verifier.show(record)))
    }
}
