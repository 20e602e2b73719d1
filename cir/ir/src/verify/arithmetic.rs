//! The types that operators and casts apply to.

use super::expectations::Typing;
use super::{Check, require};
use crate::{BinaryKind, CastKind, Promise, Type, TypeId, UnaryKind};

impl Typing<'_> {
    pub(super) fn unary(&self, kind: UnaryKind, ty: TypeId, promise: Promise) -> Check<TypeId> {
        let applies = match (self.lane_type(ty), kind) {
            (Type::Int(_), UnaryKind::Not) | (Type::Bool, UnaryKind::Not) => promise == Promise::None,
            (Type::Int(_), _) => promise != Promise::Contract,
            (Type::Float(_), UnaryKind::Minus) => matches!(promise, Promise::None | Promise::Contract),
            _ => false,
        };
        require!(applies, "'{kind}' with these flags does not apply to {}", self.verifier.show(ty));
        Ok(ty)
    }

    pub(super) fn binary(&self, kind: BinaryKind, ty: TypeId, promise: Promise) -> Check<TypeId> {
        use BinaryKind::*;
        let applies = match (self.lane_type(ty), kind) {
            (Type::Int(_), Add | Sub | Mul) => promise != Promise::Contract,
            (Type::Int(_), _) | (Type::Bool, And | Or | Xor) => promise == Promise::None,
            (Type::Float(_), Add | Sub | Mul | Div | Rem) => {
                matches!(promise, Promise::None | Promise::Contract)
            }
            _ => false,
        };
        require!(applies, "'{kind}' with these flags does not apply to {}", self.verifier.show(ty));
        Ok(ty)
    }

    pub(super) fn converts(&self, kind: CastKind, from: TypeId, to: TypeId) -> bool {
        use {CastKind as Kind, Type::*};
        let types = &self.verifier.module.types;
        let lanes = |ty| if let Vector { length, .. } = types[ty] { Some(length) } else { None };
        let bits = |ty| match self.lane_type(ty) {
            Bool => lanes(ty).map(u64::from),
            Int(int) => Some(u64::from(int.bits) * u64::from(lanes(ty).unwrap_or(1))),
            Float(kind) => Some(u64::from(kind.bits()) * u64::from(lanes(ty).unwrap_or(1))),
            _ => None,
        };
        match (kind, self.lane_type(from), self.lane_type(to)) {
            (Kind::Bitcast, Pointer { space: a, .. }, Pointer { space: b, .. }) => a == b,
            (Kind::Bitcast, ..) => bits(from).is_some() && bits(from) == bits(to),
            (Kind::AddressSpace, Pointer { .. }, Pointer { .. }) => true,
            (Kind::ArrayToPtrdecay, Pointer { pointee: array, space: a }, Pointer { pointee, space: b }) => {
                a == b && types.elements(*array).is_some_and(|(element, _)| element == *pointee)
            }
            (Kind::Integral, Int(_), Int(_))
            | (Kind::Floating, Float(_), Float(_))
            | (Kind::IntToBool, Int(_), Bool)
            | (Kind::IntToFloat, Int(_), Float(_))
            | (Kind::IntToPtr, Int(_), Pointer { .. })
            | (Kind::FloatToInt, Float(_), Int(_))
            | (Kind::FloatToBool, Float(_), Bool)
            | (Kind::BoolToInt, Bool, Int(_))
            | (Kind::BoolToFloat, Bool, Float(_))
            | (Kind::PtrToInt, Pointer { .. }, Int(_))
            | (Kind::PtrToBool, Pointer { .. }, Bool) => lanes(from) == lanes(to),
            _ => false,
        }
    }
}
