//! The type traits: built-ins that take types as well as values, and that no library could write.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// Each is spelled as its name in snake case, after two underscores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case", prefix = "__")]
pub enum Trait {
    // Of one type.
    HasNothrowAssign,
    HasNothrowConstructor,
    HasNothrowCopy,
    HasTrivialAssign,
    HasTrivialConstructor,
    HasTrivialCopy,
    HasTrivialDestructor,
    HasUniqueObjectRepresentations,
    HasVirtualDestructor,
    IsAbstract,
    IsAggregate,
    IsArray,
    IsClass,
    IsConst,
    IsDestructible,
    IsEmpty,
    IsEnum,
    IsFinal,
    IsFunction,
    IsLiteralType,
    IsMemberFunctionPointer,
    IsMemberObjectPointer,
    IsMemberPointer,
    IsNothrowDestructible,
    IsObject,
    IsPod,
    IsPointer,
    IsPolymorphic,
    IsReference,
    IsScopedEnum,
    IsSigned,
    IsStandardLayout,
    IsTrivial,
    IsTriviallyCopyable,
    IsTriviallyDestructible,
    IsUnion,
    IsUnsigned,
    IsVolatile,

    // Of two types.
    IsAssignable,
    IsBaseOf,
    IsConvertible,
    IsConvertibleTo,
    IsNothrowAssignable,
    IsNothrowConvertible,
    IsSame,
    IsSameAs,
    IsTriviallyAssignable,
    ReferenceBindsToTemporary,
    ReferenceConstructsFromTemporary,
    ReferenceConvertsFromTemporary,

    // Of a type and the types of any number of arguments.
    IsConstructible,
    IsNothrowConstructible,
    IsTriviallyConstructible,

    // Those that give a type.
    AddLvalueReference,
    AddPointer,
    AddRvalueReference,
    Decay,
    RemoveAllExtents,
    RemoveCv,
    RemoveCvref,
    RemoveExtent,
    RemovePointer,
    RemoveReference,
    UnderlyingType,

    /// `__builtin_bit_cast(Type, value)`
    BuiltinBitCast,
    /// `__integer_pack(n)...` expands to the integers below `n`.
    IntegerPack,
}

impl Trait {
    pub fn named(name: &str) -> Option<Self> {
        Self::iter().find(|candidate| candidate.spelling() == name)
    }

    pub fn spelling(self) -> &'static str {
        self.into()
    }

    pub fn gives_type(self) -> bool {
        (Self::AddLvalueReference as u8..=Self::UnderlyingType as u8).contains(&(self as u8))
    }

    /// How many operands it takes, unless that is any number from one up.
    pub fn arity(self) -> Option<usize> {
        match self {
            Self::IsConstructible | Self::IsNothrowConstructible | Self::IsTriviallyConstructible => None,
            Self::BuiltinBitCast => Some(2),
            _ if (Self::IsAssignable as u8..Self::IsConstructible as u8).contains(&(self as u8)) => Some(2),
            _ => Some(1),
        }
    }
}
