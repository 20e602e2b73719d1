//! Types, interned so that equal types have equal ids.

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;

use crate::{FxIndexSet, Record, RecordBody, RecordId, RecordKind, id, keywords};

id! {
    /// A type in a module's [`Types`].
    TypeId, "type"
}

/// The types that every module has, in the order of [`Types::default`].
impl TypeId {
    pub const VOID: TypeId = TypeId(0);
    pub const BOOL: TypeId = TypeId(1);
    pub const S8: TypeId = TypeId(2);
    pub const U8: TypeId = TypeId(3);
    pub const S16: TypeId = TypeId(4);
    pub const U16: TypeId = TypeId(5);
    pub const S32: TypeId = TypeId(6);
    pub const U32: TypeId = TypeId(7);
    pub const S64: TypeId = TypeId(8);
    pub const U64: TypeId = TypeId(9);
    pub const S128: TypeId = TypeId(10);
    pub const U128: TypeId = TypeId(11);
    pub const F16: TypeId = TypeId(12);
    pub const BF16: TypeId = TypeId(13);
    pub const FLOAT: TypeId = TypeId(14);
    pub const DOUBLE: TypeId = TypeId(15);
    pub const LONG_DOUBLE: TypeId = TypeId(16);
    pub const F128: TypeId = TypeId(17);
    pub const VOID_POINTER: TypeId = TypeId(18);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// One bit as a value, one byte in memory.
    Bool,
    Int(IntType),
    Float(FloatKind),
    Pointer {
        pointee: TypeId,
        space: AddressSpace,
    },
    Array {
        element: TypeId,
        length: u64,
    },
    Vector {
        element: TypeId,
        length: u32,
    },
    Function(FunctionType),
    Record(RecordId),
    /// `member class::*`. It is laid out as a 64-bit offset, with -1 for null.
    DataMember {
        member: TypeId,
        class: TypeId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    pub signed: bool,
    /// From 1 to [`IntType::MAX_BITS`].
    pub bits: u8,
    /// `_BitInt`, which is aligned and passed differently from a standard integer of its width.
    pub bit_precise: bool,
}

impl IntType {
    pub const MAX_BITS: u8 = 128;

    pub const fn signed(bits: u8) -> IntType {
        IntType { signed: true, bits, bit_precise: false }
    }

    pub const fn unsigned(bits: u8) -> IntType {
        IntType { signed: false, bits, bit_precise: false }
    }

    /// Truncates to this width, then extends by this signedness.
    pub fn wrap(self, value: i128) -> i128 {
        let unused = u32::from(Self::MAX_BITS - self.bits);
        let high = value << unused;
        if self.signed { high >> unused } else { (high as u128 >> unused) as i128 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatKind {
    F16,
    BF16,
    Float,
    Double,
    /// The x87's 80-bit format.
    LongDouble,
    F128,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            FloatKind::F16 | FloatKind::BF16 => 16,
            FloatKind::Float => 32,
            FloatKind::Double => 64,
            FloatKind::LongDouble => 80,
            FloatKind::F128 => 128,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AddressSpace {
    /// LLVM's address space 0.
    #[default]
    Default,
    /// What the source asked for. Only in the `source` stage.
    Language(LanguageSpace),
    /// A number of the target's, never 0: see [`AddressSpace::target`].
    Target(u32),
}

impl AddressSpace {
    pub fn target(number: u32) -> AddressSpace {
        if number == 0 { AddressSpace::Default } else { AddressSpace::Target(number) }
    }
}

keywords! {
    pub enum LanguageSpace {
        /// The stack.
        OffloadPrivate,
        /// `__shared__`
        OffloadLocal,
        /// `__device__`
        OffloadGlobal,
        /// `__constant__`
        OffloadConstant,
        OffloadGeneric,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub parameters: Box<[TypeId]>,
    /// [`TypeId::VOID`] for none.
    pub result: TypeId,
    pub variadic: bool,
}

#[derive(Clone, Debug)]
pub struct Types {
    interned: FxIndexSet<Type>,
    pub(crate) records: PrimaryMap<RecordId, Record>,
    pub(crate) named_records: FxHashMap<Box<str>, TypeId>,
    pub(crate) anonymous_records: FxHashMap<(RecordKind, RecordBody), TypeId>,
    /// The last suffix given to each record name that was asked for twice.
    pub(crate) name_suffixes: FxHashMap<Box<str>, u32>,
}

impl Default for Types {
    fn default() -> Self {
        use FloatKind::*;
        let integers = [8, 16, 32, 64, 128].map(|bits| [IntType::signed(bits), IntType::unsigned(bits)]);
        let mut interned = FxIndexSet::from_iter([Type::Void, Type::Bool]);
        interned.extend(integers.into_iter().flatten().map(Type::Int));
        interned.extend([F16, BF16, Float, Double, LongDouble, F128].map(Type::Float));
        interned.insert(Type::Pointer { pointee: TypeId::VOID, space: AddressSpace::Default });
        Types {
            interned,
            records: PrimaryMap::new(),
            named_records: FxHashMap::default(),
            anonymous_records: FxHashMap::default(),
            name_suffixes: FxHashMap::default(),
        }
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, ty: TypeId) -> &Type {
        &self.interned[ty.index()]
    }
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        TypeId::new(self.interned.insert_full(ty).0)
    }

    /// Every type, in the order of creation.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = TypeId> + use<> {
        (0..self.interned.len()).map(TypeId::new)
    }

    pub fn int(&mut self, int: IntType) -> TypeId {
        self.intern(Type::Int(int))
    }

    pub fn pointer(&mut self, pointee: TypeId) -> TypeId {
        self.pointer_in(pointee, AddressSpace::Default)
    }

    pub fn pointer_in(&mut self, pointee: TypeId, space: AddressSpace) -> TypeId {
        self.intern(Type::Pointer { pointee, space })
    }

    pub fn array(&mut self, element: TypeId, length: u64) -> TypeId {
        self.intern(Type::Array { element, length })
    }

    pub fn vector(&mut self, element: TypeId, length: u32) -> TypeId {
        self.intern(Type::Vector { element, length })
    }

    pub fn function(&mut self, parameters: &[TypeId], result: TypeId) -> TypeId {
        self.intern(Type::Function(FunctionType { parameters: parameters.into(), result, variadic: false }))
    }

    pub fn variadic_function(&mut self, parameters: &[TypeId], result: TypeId) -> TypeId {
        self.intern(Type::Function(FunctionType { parameters: parameters.into(), result, variadic: true }))
    }

    #[inline]
    pub fn as_int(&self, ty: TypeId) -> Option<IntType> {
        if let Type::Int(int) = self[ty] { Some(int) } else { None }
    }

    #[inline]
    pub fn as_float(&self, ty: TypeId) -> Option<FloatKind> {
        if let Type::Float(kind) = self[ty] { Some(kind) } else { None }
    }

    #[inline]
    pub fn as_function(&self, ty: TypeId) -> Option<&FunctionType> {
        if let Type::Function(function) = &self[ty] { Some(function) } else { None }
    }

    #[inline]
    pub fn pointee(&self, pointer: TypeId) -> Option<TypeId> {
        if let Type::Pointer { pointee, .. } = self[pointer] { Some(pointee) } else { None }
    }

    pub fn address_space(&self, pointer: TypeId) -> Option<AddressSpace> {
        if let Type::Pointer { space, .. } = self[pointer] { Some(space) } else { None }
    }

    /// The element type and the length of an array or a vector.
    pub fn elements(&self, ty: TypeId) -> Option<(TypeId, u64)> {
        match self[ty] {
            Type::Array { element, length } => Some((element, length)),
            Type::Vector { element, length } => Some((element, length.into())),
            _ => None,
        }
    }

    /// `bool`, or for a vector as many of them.
    pub fn truth(&mut self, ty: TypeId) -> TypeId {
        if let Type::Vector { length, .. } = self[ty] {
            self.vector(TypeId::BOOL, length)
        } else {
            TypeId::BOOL
        }
    }

    /// A vector's element type, and any other type itself.
    #[inline]
    pub fn lane(&self, ty: TypeId) -> TypeId {
        if let Type::Vector { element, .. } = self[ty] { element } else { ty }
    }
}
