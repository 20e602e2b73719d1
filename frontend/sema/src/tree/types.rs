//! Interned types. Two types are the same exactly when their [`Type`]s are equal; typedefs leave no trace.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use strum::IntoEnumIterator;

use super::{
    Complexity, Dependent, DependentName, EnumId, FloatKind, IntegerKind, Qualifiers, RecordId,
    ReferenceKind, Signedness, TemplateArgument, TemplateName, VariableId,
};

/// An index into [`Types`], with the qualifiers in the low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    Void,
    Bool,
    NullPointer,
    Integer(IntegerKind),
    BitInt(IntegerShape),
    Float(FloatKind),
    /// Of an integer type or a float.
    Complex(Type),
    Vector(VectorType),
    Pointer(Type),
    Reference(Type, ReferenceKind),
    MemberPointer {
        class: Type,
        member: Type,
    },
    /// The element is unqualified: its qualifiers are the array's. [`Types::element`] puts them back.
    Array(Type, Extent<'a>),
    Function(&'a Signature<'a>),
    Record(RecordId),
    Enum(EnumId),

    // These appear only in the signatures of templates.
    /// A template's parameter, by position. Members of a class template are declared per instance,
    /// so a signature never mentions the parameters of two templates.
    Parameter(u32),
    /// `X<T>`
    Specialization(TemplateName, &'a [TemplateArgument<'a>]),
    /// `typename T::name`
    Member(Type, DependentName<'a>),
    Decltype(&'a Dependent<'a>),
    /// `T...`, as a function's parameter.
    Expansion(Type),
    Auto,
    DecltypeAuto,

    /// Stands for a type whose error has been reported. A program with no errors has none.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    /// An integer type or a float.
    pub element: Type,
    pub length: u32,
    /// From `ext_vector_type`: it has components such as `.xy`, and a scalar converts to it.
    pub is_extended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent<'a> {
    Known(u64),
    Unknown,
    /// A variable-length array, whose length a hidden variable holds. Sema spells out every size and
    /// stride that depends on one, so later stages treat the type as its innermost fixed-size element.
    Variable(VariableId),
    Dependent(&'a Dependent<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature<'a> {
    pub result: Type,
    /// Decayed and unqualified, and without `this`.
    pub parameters: &'a [Type],
    pub arity: Arity,
    /// A method's.
    pub qualifiers: Qualifiers,
    pub reference: Option<ReferenceKind>,
    /// The type of a [`super::Function`] always says `MayThrow`, since the condition of its `noexcept` waits until
    /// it is needed. An expression that names the function has the full type.
    pub exceptions: Exceptions<'a>,
}

impl<'a> Signature<'a> {
    /// `result(parameters)` and nothing more.
    pub fn new(result: Type, parameters: &'a [Type]) -> Self {
        let (arity, qualifiers) = (Arity::Fixed, Qualifiers::NONE);
        Self { result, parameters, arity, qualifiers, reference: None, exceptions: Exceptions::MayThrow }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exceptions<'a> {
    MayThrow,
    Never,
    /// Only in the signature of a template.
    NeverIf(&'a Dependent<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    Fixed,
    Variadic,
    /// C's `f()` outside a definition: a call passes whatever it likes, promoted.
    Unspecified,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerShape {
    pub bits: u32,
    pub signedness: Signedness,
}

impl IntegerShape {
    pub fn of(kind: IntegerKind) -> Self {
        use IntegerKind::*;
        let bits = match kind {
            Char | SignedChar | UnsignedChar | Char8 => 8,
            Short | UnsignedShort | Char16 => 16,
            Int | UnsignedInt | WideChar | Char32 => 32,
            Long | UnsignedLong | LongLong | UnsignedLongLong => 64,
            Int128 | UnsignedInt128 => 128,
        };
        let is_signed = matches!(kind, Char | SignedChar | Short | Int | Long | LongLong | Int128 | WideChar);
        Self { bits, signedness: if is_signed { Signedness::Signed } else { Signedness::Unsigned } }
    }

    pub fn is_signed(self) -> bool {
        self.signedness == Signedness::Signed
    }

    /// `value` modulo two to the width. An `unsigned __int128` keeps its bits, so it may look negative.
    pub fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits;
        if self.is_signed() {
            value << unused >> unused
        } else {
            ((value as u128) << unused >> unused) as i128
        }
    }

    pub fn holds(self, value: i128) -> bool {
        self.wrap(value) == value && (self.is_signed() || value >= 0)
    }
}

/// The types that have no parts, in the order of their fixed ids. Integers and floats follow them.
const SIMPLE_TYPES: [TypeKind<'static>; 6] = [
    TypeKind::Error,
    TypeKind::Void,
    TypeKind::Bool,
    TypeKind::NullPointer,
    TypeKind::Auto,
    TypeKind::DecltypeAuto,
];

impl Type {
    pub const ERROR: Self = Self::at(0);
    pub const VOID: Self = Self::at(1);
    pub const BOOL: Self = Self::at(2);
    pub const NULL_POINTER: Self = Self::at(3);
    pub const AUTO: Self = Self::at(4);
    pub const DECLTYPE_AUTO: Self = Self::at(5);
    pub const CHAR: Self = Self::integer(IntegerKind::Char);
    pub const INT: Self = Self::integer(IntegerKind::Int);
    pub const UNSIGNED: Self = Self::integer(IntegerKind::UnsignedInt);
    /// `size_t`
    pub const SIZE: Self = Self::integer(IntegerKind::UnsignedLong);
    /// `ptrdiff_t`
    pub const DIFFERENCE: Self = Self::integer(IntegerKind::Long);
    pub const DOUBLE: Self = Self::float(FloatKind::Double);

    const fn at(index: usize) -> Self {
        Self((index as u32) << Qualifiers::BITS)
    }

    pub const fn integer(kind: IntegerKind) -> Self {
        Self::at(SIMPLE_TYPES.len() + kind as usize)
    }

    pub const fn float(kind: FloatKind) -> Self {
        Self::at(SIMPLE_TYPES.len() + IntegerKind::Char32 as usize + 1 + kind as usize)
    }

    /// Dense, and the same whatever the qualifiers: a key for side tables.
    pub fn index(self) -> usize {
        (self.0 >> Qualifiers::BITS) as usize
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits(self.0)
    }

    pub fn with(self, qualifiers: Qualifiers) -> Self {
        Self(self.0 | qualifiers.bits())
    }

    pub fn without(self, qualifiers: Qualifiers) -> Self {
        Self(self.0 & !qualifiers.bits())
    }

    pub fn unqualified(self) -> Self {
        Self::at(self.index())
    }

    pub fn is_const(self) -> bool {
        self.qualifiers().contains(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.qualifiers().contains(Qualifiers::VOLATILE)
    }

    pub fn is_atomic(self) -> bool {
        self.qualifiers().contains(Qualifiers::ATOMIC)
    }

    pub fn is_void(self) -> bool {
        self.unqualified() == Self::VOID
    }

    pub fn is_error(self) -> bool {
        self.unqualified() == Self::ERROR
    }
}

pub struct Types<'a> {
    kinds: IndexSet<TypeKind<'a>, FxBuildHasher>,
    /// In step with `kinds`.
    pub(super) complexities: Vec<Complexity>,
}

impl<'a> Types<'a> {
    pub(super) fn new() -> Self {
        let integers = IntegerKind::iter().map(TypeKind::Integer);
        let floats = FloatKind::iter().map(TypeKind::Float);
        let kinds: IndexSet<_, _> = SIMPLE_TYPES.into_iter().chain(integers).chain(floats).collect();
        Self { complexities: vec![Complexity::SIMPLE; kinds.len()], kinds }
    }

    pub(crate) fn intern(&mut self, kind: TypeKind<'a>) -> Type {
        let (index, is_new) = self.kinds.insert_full(kind);
        if is_new {
            self.complexities.push(self.measure(kind));
        }
        Type::at(index)
    }

    pub(crate) fn pointer_to(&mut self, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer(pointee))
    }

    pub(crate) fn array_of(&mut self, element: Type, extent: Extent<'a>) -> Type {
        self.intern(TypeKind::Array(element.unqualified(), extent)).with(element.qualifiers())
    }

    /// A reference to a reference collapses.
    pub(crate) fn reference_to(&mut self, referent: Type, kind: ReferenceKind) -> Type {
        match self.kind(referent) {
            TypeKind::Reference(_, ReferenceKind::Lvalue) => referent,
            TypeKind::Reference(inner, _) => self.intern(TypeKind::Reference(inner, kind)),
            _ => self.intern(TypeKind::Reference(referent, kind)),
        }
    }

    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.kinds[ty.index()]
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    pub fn referent(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Reference(referent, _) = self.kind(ty) { Some(referent) } else { None }
    }

    pub fn without_reference(&self, ty: Type) -> Type {
        self.referent(ty).unwrap_or(ty)
    }

    pub fn element(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Array(element, _) = self.kind(ty) {
            Some(element.with(ty.qualifiers()))
        } else {
            None
        }
    }

    /// What is left of `ty` without any of its array dimensions.
    pub fn innermost_element(&self, ty: Type) -> Type {
        self.element(ty).map_or(ty, |element| self.innermost_element(element))
    }

    pub fn signature(&self, ty: Type) -> Option<&'a Signature<'a>> {
        if let TypeKind::Function(signature) = self.kind(ty) { Some(signature) } else { None }
    }

    pub fn record(&self, ty: Type) -> Option<RecordId> {
        if let TypeKind::Record(record) = self.kind(ty) { Some(record) } else { None }
    }

    /// The class that a pointer to member points into.
    pub fn member_class(&self, ty: Type) -> Option<RecordId> {
        if let TypeKind::MemberPointer { class, .. } = self.kind(ty) { self.record(class) } else { None }
    }

    pub fn float(&self, ty: Type) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.kind(ty) { Some(kind) } else { None }
    }

    /// The type of the parts of a complex number.
    pub fn complex_part(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Complex(part) = self.kind(ty) { Some(part) } else { None }
    }

    pub fn vector(&self, ty: Type) -> Option<VectorType> {
        if let TypeKind::Vector(vector) = self.kind(ty) { Some(vector) } else { None }
    }

    /// A complex number or a vector as the array that it is in memory: the element, and the length.
    pub fn lanes(&self, ty: Type) -> Option<(Type, u64)> {
        match self.kind(ty) {
            TypeKind::Complex(part) => Some((part, 2)),
            TypeKind::Vector(vector) => Some((vector.element, vector.length.into())),
            _ => None,
        }
    }

    pub fn is_variable_length(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Array(_, Extent::Variable(_)) => true,
            TypeKind::Array(element, _) => self.is_variable_length(element),
            _ => false,
        }
    }
}
