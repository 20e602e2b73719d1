//! The types of the built-ins whose parameters are fixed.

use crate::ast::{FloatKind, IntegerKind};

#[derive(Clone, Copy, Debug)]
pub struct Prototype {
    pub result: CType,
    pub parameters: &'static [CType],
    pub is_variadic: bool,
    /// What [`CType::Varying`] stands for.
    pub varying: CType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CType {
    Void,
    Bool,
    Integer(IntegerKind),
    Float(FloatKind),
    Complex(&'static CType),
    Vector(&'static CType, u32),
    /// A parameter whose argument must be a constant, since it becomes a part of an instruction.
    Literal(&'static CType),
    Pointer(&'static CType),
    Const(&'static CType),
    Volatile(&'static CType),
    VaList,
    /// The type in which the members of a family differ: `float` for `sinf`, and `double` for `sin`.
    Varying,
}

pub(super) const T: CType = CType::Varying;
pub(super) const VOID: CType = CType::Void;
pub(super) const BOOL: CType = CType::Bool;
pub(super) const SHORT: CType = CType::Integer(IntegerKind::Short);
pub(super) const INT: CType = CType::Integer(IntegerKind::Int);
pub(super) const LONG: CType = CType::Integer(IntegerKind::Long);
pub(super) const LONG_LONG: CType = CType::Integer(IntegerKind::LongLong);
pub(super) const U8: CType = CType::Integer(IntegerKind::UnsignedChar);
pub(super) const U16: CType = CType::Integer(IntegerKind::UnsignedShort);
pub(super) const U32: CType = CType::Integer(IntegerKind::UnsignedInt);
pub(super) const U64: CType = CType::Integer(IntegerKind::UnsignedLong);
pub(super) const U128: CType = CType::Integer(IntegerKind::UnsignedInt128);
pub(super) const UNSIGNED_LONG_LONG: CType = CType::Integer(IntegerKind::UnsignedLongLong);
pub(super) const SIZE: CType = U64;
pub(super) const BFLOAT: CType = CType::Float(FloatKind::BFloat16);
pub(super) const HALF: CType = CType::Float(FloatKind::Half);
pub(super) const FLOAT: CType = CType::Float(FloatKind::Float);
pub(super) const DOUBLE: CType = CType::Float(FloatKind::Double);
pub(super) const LONG_DOUBLE: CType = CType::Float(FloatKind::LongDouble);
pub(super) const WIDE: CType = CType::Integer(IntegerKind::WideChar);
pub(super) const VA_LIST: CType = CType::VaList;

pub(super) const LITERAL: CType = CType::Literal(&INT);
pub(super) const FLAG: CType = CType::Literal(&BOOL);
pub(super) const HALF_PAIR: CType = CType::Vector(&HALF, 2);
pub(super) const BFLOAT_PAIR: CType = CType::Vector(&BFLOAT, 2);
pub(super) const COMPLEX_T: CType = CType::Complex(&T);
pub(super) const T_POINTER: CType = CType::Pointer(&T);
pub(super) const INT_POINTER: CType = CType::Pointer(&INT);
pub(super) const MEMORY: CType = CType::Pointer(&VOID);
pub(super) const CONST_MEMORY: CType = CType::Pointer(&CType::Const(&VOID));
pub(super) const VOLATILE_MEMORY: CType = CType::Pointer(&CType::Volatile(&VOID));
pub(super) const ANY_MEMORY: CType = CType::Pointer(&CType::Const(&CType::Volatile(&VOID)));
pub(super) const TEXT: CType = CType::Pointer(&CType::Integer(IntegerKind::Char));
pub(super) const CONST_TEXT: CType = CType::Pointer(&CType::Const(&CType::Integer(IntegerKind::Char)));
pub(super) const WIDE_TEXT: CType = CType::Pointer(&WIDE);
pub(super) const CONST_WIDE_TEXT: CType = CType::Pointer(&CType::Const(&WIDE));
/// A `FILE *`, whose struct may not be declared.
pub(super) const STREAM: CType = MEMORY;
