//! How types are written: specifiers, declarators and attributes.

use super::{Expression, Name, Qualifier, TokenRange};
use crate::{Symbol, TokenId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers(u8);

impl Qualifiers {
    pub const NONE: Self = Self(0);
    pub const CONST: Self = Self(1);
    pub const VOLATILE: Self = Self(2);
    pub const RESTRICT: Self = Self(4);
    /// C's `_Atomic`.
    pub const ATOMIC: Self = Self(8);
    /// These bits hold the number of an `address_space` attribute, or 0.
    const ADDRESS_SPACE: Self = Self(0xf0);
    pub const BITS: u32 = 8;

    /// Nothing if the number is too large.
    pub fn of_address_space(number: u8) -> Option<Self> {
        number.checked_mul(1 << Self::ADDRESS_SPACE.0.trailing_zeros()).map(Self)
    }

    pub fn address_space(self) -> Option<u8> {
        Some(self.0 >> Self::ADDRESS_SPACE.0.trailing_zeros()).filter(|&number| number != 0)
    }

    pub fn bits(self) -> u32 {
        self.0.into()
    }

    /// Takes the low [`Self::BITS`] bits.
    pub fn from_bits(bits: u32) -> Self {
        Self((bits % (1 << Self::BITS)) as u8)
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0 && other.address_space().is_none_or(|it| self.address_space() == Some(it))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitOr for Qualifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum IntegerKind {
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    WideChar,
    Char8,
    Char16,
    Char32,
}

/// In order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::EnumIter)]
pub enum FloatKind {
    BFloat16,
    Half,
    Float,
    Double,
    LongDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReferenceKind {
    Lvalue,
    Rvalue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    Mutable,
    /// `register`, or C's `auto`.
    Automatic,
}

/// What comes before the declarators. Keywords such as `unsigned long` are already combined.
#[derive(Clone, Copy, Debug)]
pub struct Specifiers<'a> {
    pub at: TokenId,
    pub ty: TypeSpecifier<'a>,
    pub qualifiers: Qualifiers,
    pub storage: Option<StorageClass>,
    pub is_thread_local: bool,
    pub is_inline: bool,
    pub is_constexpr: bool,
    /// `is_constexpr` is set along with it.
    pub is_consteval: bool,
    pub is_constinit: bool,
    pub is_explicit: bool,
    /// The condition of `explicit(condition)`, for which `is_explicit` is not set.
    pub explicit_if: Option<&'a Expression<'a>>,
    /// The concept before `auto`.
    pub constraint: Option<&'a Name<'a>>,
    pub is_friend: bool,
    pub is_virtual: bool,
    pub attributes: &'a [Attribute<'a>],
}

#[derive(Clone, Copy, Debug)]
pub enum TypeSpecifier<'a> {
    /// Constructors, destructors and conversion functions have none.
    None,
    /// Left out in C, where it means `int`.
    ImplicitInt,
    Void,
    Bool,
    Integer(IntegerKind),
    BitInt(Signedness, &'a Expression<'a>),
    Float(FloatKind),
    Complex(FloatKind),
    ComplexInteger(IntegerKind),
    Named(&'a Name<'a>),
    Record(&'a RecordSpecifier<'a>),
    Enum(&'a EnumSpecifier<'a>),
    /// C++'s `auto`, and `__auto_type`.
    Auto,
    DecltypeAuto,
    Decltype(&'a Expression<'a>),
    TypeOf(Operand<'a>),
    /// `_Atomic(T)`
    Atomic(&'a TypeId<'a>),
}

/// The operand of `sizeof`, `alignof`, `alignas` and `typeof`, and an attribute's argument.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    Type(&'a TypeId<'a>),
    Value(&'a Expression<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKey {
    Struct,
    Class,
    Union,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Public,
    Protected,
    Private,
}

#[derive(Clone, Copy, Debug)]
pub struct RecordSpecifier<'a> {
    pub at: TokenId,
    pub key: RecordKey,
    pub name: Option<&'a Name<'a>>,
    /// Those after the key, and the GNU ones straight after the body.
    pub attributes: &'a [Attribute<'a>],
    pub is_final: bool,
    pub bases: &'a [Base<'a>],
    pub members: Option<TokenRange>,
}

#[derive(Clone, Copy, Debug)]
pub struct Base<'a> {
    pub name: &'a Name<'a>,
    pub access: Option<Access>,
    pub is_virtual: bool,
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct EnumSpecifier<'a> {
    pub at: TokenId,
    pub name: Option<&'a Name<'a>>,
    pub is_scoped: bool,
    /// As for a record.
    pub attributes: &'a [Attribute<'a>],
    pub underlying: Option<&'a Specifiers<'a>>,
    pub enumerators: Option<&'a [Enumerator<'a>]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a> {
    pub at: TokenId,
    pub name: Symbol,
    pub value: Option<&'a Expression<'a>>,
}

/// `__attribute__((name(arguments)))`, `[[name(arguments)]]`, or `alignas(argument)`.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub at: TokenId,
    pub name: AttributeName,
    pub arguments: &'a [Operand<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeName {
    Alignas,
    /// Without its namespace, but with any underscores. Attributes named by a keyword, such as `const`,
    /// change nothing that we emit and are left out of the tree; `_Noreturn` is left out too.
    Word(Symbol),
}

#[derive(Clone, Copy, Debug)]
pub struct TypeId<'a> {
    pub specifiers: &'a Specifiers<'a>,
    /// With no name. `is_pack` marks the expansion `T...`.
    pub declarator: Declarator<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator<'a> {
    /// The name's last segment, or where the name would stand.
    pub at: TokenId,
    pub name: Option<&'a Name<'a>>,
    /// In the order in which they apply to the specifiers' type: `*a[3]` has a pointer, then an array.
    pub derivations: &'a [Derivation<'a>],
    /// From anywhere in or after the declarator.
    pub attributes: &'a [Attribute<'a>],
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Derivation<'a> {
    Pointer(Qualifiers),
    Reference(ReferenceKind),
    MemberPointer(Qualifier<'a>, Qualifiers),
    /// The qualifiers are C's, as in `int a[restrict 4]`.
    Array(Option<&'a Expression<'a>>, Qualifiers),
    Function(&'a FunctionSuffix<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionSuffix<'a> {
    /// As written: `(void)` has one.
    pub parameters: &'a [Parameter<'a>],
    pub is_variadic: bool,
    /// From a K&R definition, whose callers promote the arguments.
    pub is_old_style: bool,
    pub qualifiers: Qualifiers,
    pub reference: Option<ReferenceKind>,
    pub exceptions: ExceptionSpecifier<'a>,
    pub trailing_result: Option<&'a TypeId<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum ExceptionSpecifier<'a> {
    None,
    /// `noexcept` or `throw()`.
    Never,
    NeverIf(&'a Expression<'a>),
    /// `throw(A, B)`, with the unparsed types.
    Only(TokenRange),
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub specifiers: &'a Specifiers<'a>,
    pub declarator: Declarator<'a>,
    pub default: Option<&'a Expression<'a>>,
}

impl Specifiers<'_> {
    /// An empty list.
    pub fn at(at: TokenId) -> Self {
        Self {
            at,
            ty: TypeSpecifier::None,
            qualifiers: Qualifiers::NONE,
            storage: None,
            is_thread_local: false,
            is_inline: false,
            is_constexpr: false,
            is_consteval: false,
            is_constinit: false,
            is_explicit: false,
            explicit_if: None,
            constraint: None,
            is_friend: false,
            is_virtual: false,
            attributes: &[],
        }
    }
}

impl<'a> Declarator<'a> {
    /// The parameter list of the function that this declarator declares.
    pub fn function_suffix(&self) -> Option<&'a FunctionSuffix<'a>> {
        match self.derivations.last() {
            Some(Derivation::Function(suffix)) => Some(suffix),
            _ => None,
        }
    }

    pub fn identifier(&self) -> Option<Symbol> {
        self.name.and_then(Name::as_identifier)
    }
}
