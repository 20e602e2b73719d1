//! The categories of types, their promotions, and their completeness.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn is_reference(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Reference(..))
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_))
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array(..))
    }

    pub fn is_function(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Function(_))
    }

    /// A function type such as `void() const`, which only a method can have.
    pub fn is_qualified_function(&self, ty: Type) -> bool {
        self.program
            .types
            .signature(ty)
            .is_some_and(|it| it.qualifiers != Qualifiers::NONE || it.reference.is_some())
    }

    pub fn is_record(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Record(_))
    }

    pub fn is_enum(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Enum(_))
    }

    pub fn is_float(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Float(_))
    }

    pub fn is_complex(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Complex(_))
    }

    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Vector(_))
    }

    pub fn has_lanes(&self, ty: Type) -> bool {
        self.program.types.lanes(ty).is_some()
    }

    /// `bool`, an integer type, or an enumeration that converts to one.
    pub fn is_integral(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Bool | TypeKind::Integer(_) | TypeKind::BitInt(_) => true,
            TypeKind::Enum(id) => !self.program[id].is_scoped,
            _ => false,
        }
    }

    pub fn is_arithmetic(&self, ty: Type) -> bool {
        self.is_integral(ty) || self.is_float(ty)
    }

    /// A pointer of any kind, or `nullptr`'s type.
    pub fn is_nullable(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::NullPointer | TypeKind::MemberPointer { .. })
    }

    /// The class of an object, or of an array's elements.
    pub fn element_record(&self, ty: Type) -> Option<RecordId> {
        self.program.types.record(self.program.types.innermost_element(ty))
    }

    /// Whether `found` holds for `ty` or for any type that it is derived from.
    pub fn type_mentions(&self, ty: Type, found: &impl Fn(TypeKind<'a>) -> bool) -> bool {
        let kind = self.kind(ty);
        found(kind)
            || match kind {
                TypeKind::Pointer(inner)
                | TypeKind::Reference(inner, _)
                | TypeKind::Array(inner, _)
                | TypeKind::Expansion(inner) => self.type_mentions(inner, found),
                TypeKind::MemberPointer { class, member } => {
                    self.type_mentions(class, found) || self.type_mentions(member, found)
                }
                TypeKind::Function(signature) => signature
                    .parameters
                    .iter()
                    .chain([&signature.result])
                    .any(|&part| self.type_mentions(part, found)),
                _ => false,
            }
    }

    pub fn is_dependent(&self, ty: Type) -> bool {
        self.type_mentions(ty, &|kind| {
            matches!(
                kind,
                TypeKind::Parameter(_)
                    | TypeKind::Specialization(..)
                    | TypeKind::Member(..)
                    | TypeKind::Decltype(_)
                    | TypeKind::Expansion(_)
                    | TypeKind::Array(_, Extent::Dependent(_))
                    | TypeKind::Function(Signature { exceptions: Exceptions::NeverIf(_), .. })
            )
        })
    }

    pub fn has_placeholder(&self, ty: Type) -> bool {
        self.type_mentions(ty, &|kind| matches!(kind, TypeKind::Auto | TypeKind::DecltypeAuto))
    }

    /// An array or a function as a pointer, and any other type as it is.
    pub fn decayed(&mut self, ty: Type) -> Type {
        match self.program.types.element(ty) {
            Some(element) => self.program.types.pointer_to(element),
            None if self.is_function(ty) => self.program.types.pointer_to(ty),
            None => ty,
        }
    }

    /// The integral promotion of an arithmetic type.
    pub fn promoted(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Bool | TypeKind::Integer(IntegerKind::WideChar) => Type::INT,
            TypeKind::Integer(IntegerKind::Char32) => Type::UNSIGNED,
            TypeKind::Integer(kind) if IntegerShape::of(kind).bits < 32 => Type::INT,
            TypeKind::Enum(id) if !self.program[id].is_scoped => self.program[id].promoted,
            _ => ty.unqualified(),
        }
    }

    /// The usual arithmetic conversions of two promoted types.
    pub fn common_arithmetic(&self, left: Type, right: Type) -> Type {
        if let Some(kind) = self.program.types.float(left).max(self.program.types.float(right)) {
            return Type::float(kind);
        }
        let rank = |ty| {
            let shape =
                self.program.integer_shape(ty).expect("an arithmetic type that is no float is integral");
            let tie = match self.kind(ty) {
                TypeKind::BitInt(_) => 0,
                TypeKind::Integer(IntegerKind::LongLong | IntegerKind::UnsignedLongLong) => 2,
                _ => 1,
            };
            (shape.bits, tie, !shape.is_signed())
        };
        let (higher, lower) = if rank(left) >= rank(right) { (left, right) } else { (right, left) };
        if higher == Type::integer(IntegerKind::LongLong) && lower == Type::SIZE {
            return Type::integer(IntegerKind::UnsignedLongLong);
        }
        higher
    }

    /// Whether objects of `ty` can exist. Asking instantiates a class template's instance.
    pub fn is_complete(&mut self, ty: Type, at: TokenId) -> bool {
        match self.kind(ty) {
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Array(_, Extent::Unknown) => false,
            TypeKind::Array(element, _) => self.is_complete(element, at),
            TypeKind::Record(record) => {
                if self.program[record].layout.is_none() {
                    self.instantiate_record(record, at);
                }
                self.program[record].layout.is_some()
            }
            _ => true,
        }
    }

    pub fn require_complete(&mut self, ty: Type, at: TokenId, usage: diag::TypeUse) -> Result<()> {
        if self.is_complete(ty, at) {
            return Ok(());
        }
        if self.context.errors.is_quiet() {
            return Err(Error::Rejected);
        }
        let error = self.error(at, diag::IncompleteType(usage, ty));
        Err(match self.element_record(ty) {
            Some(record) if self.records[record].has_errors => Error::Reported,
            Some(record) if self.program[record].layout.is_none() => {
                error.with_note(self.program[record].at, Note::NotYetDefined)
            }
            _ => error,
        })
    }

    /// Whether two declarations may give one entity these types. In C++ only an array's length may be
    /// missing from one; C also lets a function's parameters be, and takes an enumeration for its integer.
    pub fn are_compatible(&self, left: Type, right: Type) -> bool {
        if left == right {
            return true;
        }
        left.qualifiers() == right.qualifiers()
            && match (self.kind(left), self.kind(right)) {
                (TypeKind::Array(left, one), TypeKind::Array(right, other)) => {
                    let differ =
                        matches!((one, other), (Extent::Known(one), Extent::Known(other)) if one != other);
                    !differ && self.are_compatible(left, right)
                }
                (TypeKind::Pointer(left), TypeKind::Pointer(right)) => {
                    self.is_c() && self.are_compatible(left, right)
                }
                (TypeKind::Function(left), TypeKind::Function(right)) if self.is_c() => {
                    let mut pairs = left.parameters.iter().zip(right.parameters);
                    let agree = (left.arity, left.parameters.len()) == (right.arity, right.parameters.len())
                        && pairs.all(|(&left, &right)| self.are_compatible(left, right));
                    self.are_compatible(left.result, right.result)
                        && (agree || left.arity == Arity::Unspecified || right.arity == Arity::Unspecified)
                }
                (TypeKind::Enum(id), TypeKind::Integer(kind))
                | (TypeKind::Integer(kind), TypeKind::Enum(id)) => {
                    self.is_c() && self.program[id].underlying == Type::integer(kind)
                }
                _ => false,
            }
    }
}
