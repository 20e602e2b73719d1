//! Values known at compile time. A constant is read together with the type of what it initialises.

use super::{FieldId, FunctionId, Type, VariableId};

/// A float's bits, in the format of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatBits(pub u128);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant<'a> {
    /// A record or an array that is all zero, `nullptr` itself, or a null pointer to member.
    Zero,
    Integer(i128),
    Float(FloatBits),
    /// A pointer, what a reference is bound to, or a pointer cast to a 64-bit integer.
    Address(Address<'a>),
    /// The member may be of a base of the pointer's class, or of a class derived from it.
    FieldPointer(FieldId),
    MethodPointer(FunctionId),
    /// The first bytes of an array of characters. The rest are zero.
    String(&'a [u8]),
    /// Elements or fields by position, in order. Those left out are zero, and a union has at most one.
    /// The bases of a class are numbered after its fields. A polymorphic object is never `Zero`, as it
    /// also holds its vtable pointers.
    Aggregate(&'a [(u64, Constant<'a>)]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address<'a> {
    pub base: AddressBase<'a>,
    /// In bytes.
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddressBase<'a> {
    Null,
    /// One with static storage.
    Variable(VariableId),
    Function(FunctionId),
    /// A string literal's bytes, and the size of its characters.
    String(&'a [u8], u8),
    /// The `std::type_info` of this type.
    TypeInfo(Type),
}
