//! The answers of the type traits.
//!
//! A trait about an operation, such as `__is_constructible`, analyses that operation in a SFINAE context that has no
//! access to anything private, and looks at the expression that comes out.

use super::ExplicitArgument;
use crate::classes::Special;
use crate::prelude::*;

/// What a trait demands of an operation, beyond its being valid.
#[derive(Clone, Copy)]
enum Demand {
    Nothing,
    NoExceptions,
    Triviality,
}

impl<'a> Sema<'a> {
    fn trait_operands(&mut self, operands: &'a [ast::Operand<'a>]) -> Result<&'a [ExplicitArgument<'a>]> {
        let arguments = self.map_slice(operands, |_, operand| {
            Ok(match operand {
                ast::Operand::Type(ty) => ast::TemplateArgument::Type(ty),
                ast::Operand::Value(value) => ast::TemplateArgument::Value(value),
            })
        })?;
        self.written_arguments(arguments)
    }

    pub(super) fn dependent_trait(
        &mut self,
        which: Trait,
        operands: &'a [ast::Operand<'a>],
    ) -> Result<Dependent<'a>> {
        let mut arguments = Vec::new();
        for &written in self.trait_operands(operands)? {
            arguments.push(match written {
                ExplicitArgument::Value(Clause::Value(value)) if which == Trait::BuiltinBitCast => {
                    TemplateArgument::Type(value.ty)
                }
                _ => self.unchecked_argument(written)?,
            });
        }
        Ok(Dependent::Trait(which, self.alloc_slice(&arguments)))
    }

    fn trait_types(
        &mut self,
        which: Trait,
        operands: &'a [ast::Operand<'a>],
        at: TokenId,
    ) -> Result<SmallVec<[Type; 4]>> {
        let written = self.trait_operands(operands)?;
        if self.any_dependent(written) {
            return Err(Error::Dependent);
        }
        let types: SmallVec<_> = written
            .iter()
            .map_while(|it| if let ExplicitArgument::Type(ty) = it { Some(*ty) } else { None })
            .collect();
        if types.len() < written.len()
            || types.is_empty()
            || which.arity().is_some_and(|arity| arity != types.len())
        {
            let expected = match which.arity() {
                Some(1) => diag::TypeCount::One,
                Some(_) => diag::TypeCount::Two,
                None => diag::TypeCount::Any,
            };
            bail!(self, at, diag::TraitOperandCount(which, expected));
        }
        Ok(types)
    }

    /// The arguments that `__integer_pack(n)...` stands for, if that is what `syntax` is.
    pub(super) fn integer_pack(
        &mut self,
        syntax: &'a ast::Expression<'a>,
    ) -> Result<Option<Vec<ExplicitArgument<'a>>>> {
        let ast::ExpressionKind::Expansion(&ast::Expression { kind: ast::ExpressionKind::Name(name), at }) =
            syntax.kind
        else {
            return Ok(None);
        };
        let ast::Identifier::Trait(Trait::IntegerPack, operands) = name.last.id else { return Ok(None) };
        let count = match *self.trait_operands(operands)? {
            [ExplicitArgument::Value(Clause::Value(count))] => self.integral_value(count)?,
            [ExplicitArgument::Dependent(_)] => {
                let pattern = self.dependent_trait(Trait::IntegerPack, operands)?;
                return Ok(Some(vec![ExplicitArgument::Expansion(
                    self.alloc(ExplicitArgument::Dependent(self.alloc(pattern))),
                )]));
            }
            _ => bail!(self, at, diag::IntegerPackOperand),
        };
        let Ok(length) = usize::try_from(self.integer_of(count, diag::ConstantRole::SequenceLength)?) else {
            bail!(self, at, diag::NegativeSequenceLength);
        };
        self.check_limit(Limit::PackLength, length, at)?;
        Ok(Some(
            (0..length)
                .map(|it| ExplicitArgument::Value(Clause::Value(self.integer(count.ty, it as i128, at))))
                .collect(),
        ))
    }

    pub fn trait_type(
        &mut self,
        which: Trait,
        operands: &'a [ast::Operand<'a>],
        at: TokenId,
    ) -> Result<Type> {
        let ty = match self.trait_types(which, operands, at) {
            Err(Error::Dependent) => {
                let dependent = self.dependent_trait(which, operands)?;
                return Ok(self.program.types.intern(TypeKind::Decltype(self.alloc(dependent))));
            }
            types => types?[0],
        };
        let object = self.program.types.without_reference(ty);
        let without_cv = |ty: Type| ty.without(Qualifiers::CONST | Qualifiers::VOLATILE);
        let is_abominable = self.is_qualified_function(ty);
        Ok(match which {
            Trait::AddLvalueReference | Trait::AddRvalueReference if ty.is_void() || is_abominable => ty,
            Trait::AddPointer | Trait::Decay if is_abominable => ty,
            Trait::AddLvalueReference => self.program.types.reference_to(ty, ReferenceKind::Lvalue),
            Trait::AddRvalueReference => self.program.types.reference_to(ty, ReferenceKind::Rvalue),
            Trait::AddPointer => self.program.types.pointer_to(object),
            Trait::Decay => without_cv(self.decayed(object)),
            Trait::RemoveAllExtents => self.program.types.innermost_element(ty),
            Trait::RemoveCv => without_cv(ty),
            Trait::RemoveCvref => without_cv(object),
            Trait::RemoveExtent => self.program.types.element(ty).unwrap_or(ty),
            Trait::RemovePointer => self.program.types.pointee(ty).unwrap_or(ty),
            Trait::RemoveReference => object,
            Trait::UnderlyingType if let TypeKind::Enum(id) = self.kind(ty) => self.program[id].underlying,
            Trait::UnderlyingType => bail!(self, at, diag::NotAnEnumeration(ty)),
            _ => bail!(self, at, diag::TraitGivesNoType(which)),
        })
    }

    pub fn trait_value(
        &mut self,
        which: Trait,
        operands: &'a [ast::Operand<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if let (Trait::BuiltinBitCast, &[ast::Operand::Type(ty), ast::Operand::Value(value)]) =
            (which, operands)
        {
            return self.bit_cast(ty, value, at);
        }
        let types = self.trait_types(which, operands, at)?;
        let holds = match self.category_trait(which, &types) {
            Some(holds) => holds,
            None => {
                // Asking about an incomplete class is an error of the program, and no substitution failure.
                let is_complete = self.with_errors(ErrorMode::Report, |sema| {
                    let checked = sema.check_trait_operands(which, &types, at);
                    sema.recover(checked)
                });
                is_complete.ok_or(Error::Reported)?;
                self.switch_context(ScopeId::GLOBAL, |sema| {
                    sema.context =
                        Context { is_evaluated: false, errors: ErrorMode::Substitution, ..sema.context };
                    sema.operation_trait(which, &types, at)
                        .unwrap_or_else(|| sema.object_trait(which, types[0]))
                })
            }
        };
        Ok(self.integer(Type::BOOL, holds.into(), at))
    }

    fn check_trait_operands(&mut self, which: Trait, types: &[Type], at: TokenId) -> Result<()> {
        let subject = match (which, types) {
            _ if which.gives_type() || matches!(which, Trait::BuiltinBitCast | Trait::IntegerPack) => {
                bail!(self, at, diag::MisplacedTrait(which))
            }
            (Trait::IsBaseOf, &[base, derived])
                if self.is_record(base) && base.unqualified() != derived.unqualified() =>
            {
                derived
            }
            // Libraries ask these about classes that are still being defined, and take "no" for an answer.
            (
                Trait::IsBaseOf | Trait::IsConvertible | Trait::IsConvertibleTo | Trait::IsNothrowConvertible,
                _,
            ) => return Ok(()),
            _ => types[0],
        };
        match self.element_record(subject) {
            Some(record) if which == Trait::IsBaseOf && self.records[record].is_being_defined => Ok(()),
            Some(record) => self.require_complete(self.program[record].ty, at, diag::TypeUse::TypeTrait),
            None => Ok(()),
        }
    }

    /// The traits that need no class to be complete.
    fn category_trait(&self, which: Trait, types: &[Type]) -> Option<bool> {
        let ty = types[0];
        let key = self.program.types.record(ty).map(|record| self.program[record].key);
        let member =
            if let TypeKind::MemberPointer { member, .. } = self.kind(ty) { Some(member) } else { None };
        Some(match which {
            Trait::IsArray => {
                matches!(self.kind(ty), TypeKind::Array(_, extent) if extent != Extent::Known(0))
            }
            Trait::IsClass => key.is_some_and(|key| key != RecordKey::Union),
            Trait::IsConst => ty.is_const(),
            Trait::IsEnum => self.is_enum(ty),
            Trait::IsFunction => self.is_function(ty),
            Trait::IsMemberFunctionPointer => member.is_some_and(|member| self.is_function(member)),
            Trait::IsMemberObjectPointer => member.is_some_and(|member| !self.is_function(member)),
            Trait::IsMemberPointer => member.is_some(),
            Trait::IsObject => self.is_object(ty),
            Trait::IsPointer => self.is_pointer(ty),
            Trait::IsReference => self.is_reference(ty),
            Trait::IsSame | Trait::IsSameAs => ty == types[1],
            Trait::IsScopedEnum => self.is_enum(ty) && !self.is_integral(ty),
            Trait::IsSigned => self.is_float(ty) || self.signedness_of(ty) == Some(Signedness::Signed),
            Trait::IsUnsigned => self.signedness_of(ty) == Some(Signedness::Unsigned),
            Trait::IsUnion => key == Some(RecordKey::Union),
            Trait::IsVolatile => ty.is_volatile(),
            _ => return None,
        })
    }

    fn signedness_of(&self, ty: Type) -> Option<Signedness> {
        self.program.integer_shape(ty).filter(|_| !self.is_enum(ty)).map(|shape| shape.signedness)
    }

    fn is_object(&self, ty: Type) -> bool {
        !ty.is_void() && !self.is_function(ty) && !self.is_reference(ty)
    }

    fn operation_trait(&mut self, which: Trait, types: &[Type], at: TokenId) -> Option<bool> {
        use Demand::{NoExceptions, Nothing, Triviality};
        let (ty, rest) = (types[0], &types[1..]);
        let element = self.program.types.innermost_element(ty).unqualified();
        let mut copied =
            || self.program.types.reference_to(element.with(Qualifiers::CONST), ReferenceKind::Lvalue);
        let (operation, demand) = match which {
            Trait::IsBaseOf => {
                let is_class = self.category_trait(Trait::IsClass, types) == Some(true);
                return Some(
                    is_class
                        && (ty.unqualified() == rest[0].unqualified() || self.is_base_of(ty, rest[0], at)),
                );
            }
            Trait::IsConstructible => (self.construction(ty, rest, at), Nothing),
            Trait::IsNothrowConstructible => (self.construction(ty, rest, at), NoExceptions),
            Trait::IsTriviallyConstructible => (self.construction(ty, rest, at), Triviality),
            Trait::HasNothrowConstructor => (self.construction(element, &[], at), NoExceptions),
            Trait::HasNothrowCopy | Trait::HasTrivialCopy => {
                let source = copied();
                (
                    self.construction(element, &[source], at),
                    if which == Trait::HasTrivialCopy { Triviality } else { NoExceptions },
                )
            }
            Trait::HasNothrowAssign | Trait::HasTrivialAssign => {
                let source = copied();
                let target = self.program.types.reference_to(element, ReferenceKind::Lvalue);
                (
                    self.assignment(target, source, at),
                    if which == Trait::HasTrivialAssign { Triviality } else { NoExceptions },
                )
            }
            Trait::IsAssignable => (self.assignment(ty, rest[0], at), Nothing),
            Trait::IsNothrowAssignable => (self.assignment(ty, rest[0], at), NoExceptions),
            Trait::IsTriviallyAssignable => (self.assignment(ty, rest[0], at), Triviality),
            Trait::IsConvertible | Trait::IsConvertibleTo => {
                (self.implicit_conversion(ty, rest[0], at), Nothing)
            }
            Trait::IsNothrowConvertible => (self.implicit_conversion(ty, rest[0], at), NoExceptions),
            Trait::IsDestructible => return Some(self.is_destructible(ty, at)),
            Trait::IsNothrowDestructible => {
                return Some(self.is_destructible(ty, at) && !self.destruction_can_throw(ty));
            }
            Trait::IsTriviallyDestructible => {
                return Some(self.is_destructible(ty, at) && self.destructor_of(ty).is_none());
            }
            Trait::ReferenceBindsToTemporary
            | Trait::ReferenceConstructsFromTemporary
            | Trait::ReferenceConvertsFromTemporary => {
                return Some(self.binds_temporary(
                    ty,
                    rest[0],
                    which == Trait::ReferenceConvertsFromTemporary,
                    at,
                ));
            }
            _ => return None,
        };
        Some(operation.is_some_and(|operation| match demand {
            Nothing => true,
            NoExceptions => !self.can_throw(operation),
            Triviality => !self.runs_code(operation),
        }))
    }

    /// `std::declval<T>()`
    fn declval(&mut self, ty: Type, at: TokenId) -> Option<Clause<'a>> {
        let is_qualified = self.is_qualified_function(ty);
        let reference = (!ty.is_void() && !is_qualified)
            .then(|| self.program.types.reference_to(ty, ReferenceKind::Rvalue))?;
        Some(Clause::Value(self.unevaluated_operand(reference, at)))
    }

    fn construction(&mut self, ty: Type, arguments: &[Type], at: TokenId) -> Option<Operand<'a>> {
        let arguments: SmallVec<[_; 4]> =
            arguments.iter().map(|&it| self.declval(it, at)).collect::<Option<_>>()?;
        self.can_exist(ty, at).then(|| self.direct_initialize(ty, &arguments, at).ok())?
    }

    fn can_exist(&mut self, ty: Type, at: TokenId) -> bool {
        self.is_reference(ty)
            || (self.require_concrete(ty, at, diag::TypeUse::TypeTrait).is_ok()
                && self.is_destructible(ty, at))
    }

    fn assignment(&mut self, target: Type, source: Type, at: TokenId) -> Option<Operand<'a>> {
        let (target, source) = (self.declval(target, at)?, self.declval(source, at)?);
        self.binary(BinaryOperator::Assign, target, source, at).ok()
    }

    fn implicit_conversion(&mut self, from: Type, to: Type, at: TokenId) -> Option<Operand<'a>> {
        if from.is_void() && to.is_void() {
            return Some(self.void_value(at));
        }
        let clause = self.declval(from, at)?;
        (!self.is_array(to) && self.can_exist(to, at)).then(|| self.copy_initialize(to, clause).ok())?
    }

    fn binds_temporary(&mut self, reference: Type, from: Type, is_copy: bool, at: TokenId) -> bool {
        if !self.is_reference(reference) || from.is_void() {
            return false;
        }
        let source = match self.is_function(from) {
            true => self.lvalue(ExpressionKind::Uninitialized, from, at),
            false => self.unevaluated_operand(from, at),
        };
        let clause = Clause::Value(source);
        let bound = if is_copy {
            self.copy_initialize(reference, clause)
        } else {
            self.direct_initialize(reference, &[clause], at)
        };
        let Ok(mut bound) = bound else { return false };
        while let ExpressionKind::Convert(Conversion::Identity | Conversion::ToBase, inner) = bound.kind {
            bound = inner;
        }
        matches!(bound.kind, ExpressionKind::Temporary(..))
    }

    fn is_destructible(&mut self, ty: Type, at: TokenId) -> bool {
        match self.element_record(ty) {
            _ if self.is_reference(ty) => true,
            _ if !self.is_complete(ty, at) => false,
            Some(record) => self.check_destructor(record, at).is_ok(),
            None => true,
        }
    }

    /// The traits of a type's objects. An array has those of its elements.
    fn object_trait(&mut self, which: Trait, ty: Type) -> bool {
        let Some(record) = self.element_record(ty) else {
            return match which {
                Trait::IsAggregate => self.is_array(ty),
                Trait::IsAbstract
                | Trait::IsEmpty
                | Trait::IsFinal
                | Trait::IsPolymorphic
                | Trait::HasVirtualDestructor => false,
                Trait::IsLiteralType => !self.is_function(ty),
                Trait::HasTrivialDestructor => self.is_object(ty) || self.is_reference(ty),
                Trait::HasUniqueObjectRepresentations => {
                    self.value_bits(self.program.types.innermost_element(ty)).is_some()
                }
                _ => self.is_object(ty),
            };
        };
        let (entry, is_class) = (&self.program[record], self.is_record(ty));
        match which {
            Trait::IsAggregate => !is_class || self.records[record].is_aggregate,
            Trait::IsAbstract => is_class && !self.pure_functions(record).is_empty(),
            Trait::IsEmpty => is_class && entry.key != RecordKey::Union && entry.as_base.is_empty,
            Trait::IsFinal => is_class && self.records[record].is_final,
            Trait::IsPolymorphic => is_class && entry.is_polymorphic,
            Trait::HasVirtualDestructor => {
                is_class && entry.destructor.is_some_and(|it| self.program[it].virtuality.is_some())
            }
            Trait::HasTrivialDestructor => entry.destructor.is_none_or(|it| self.is_deleted(it)),
            Trait::HasTrivialConstructor => self.has_only_trivial(record, &[Special::DefaultConstructor]),
            Trait::IsTriviallyCopyable => self.is_trivially_copyable(record),
            Trait::IsTrivial => {
                self.is_trivially_copyable(record)
                    && self.has_only_trivial(record, &[Special::DefaultConstructor])
            }
            Trait::IsStandardLayout => self.is_standard_layout(record),
            Trait::IsPod => self.is_standard_layout(record) && self.object_trait(Trait::IsTrivial, ty),
            Trait::IsLiteralType => self.is_literal_class(record),
            Trait::HasUniqueObjectRepresentations => {
                let (class, size) = (entry.ty, entry.layout.map_or(0, |layout| layout.size));
                self.is_trivially_copyable(record) && self.value_bits(class) == Some(size * 8)
            }
            _ => unreachable!("'{}' is a trait of another kind", which.spelling()),
        }
    }

    /// How many bits of an object take part in its value, unless equal values may differ in those.
    fn value_bits(&self, ty: Type) -> Option<u64> {
        match self.kind(ty) {
            TypeKind::Float(_) | TypeKind::NullPointer | TypeKind::Reference(..) => None,
            TypeKind::Array(element, Extent::Known(length)) => Some(self.value_bits(element)? * length),
            TypeKind::Record(record) => {
                let entry = &self.program[record];
                let of_field = |&id: &FieldId| match self.program[id] {
                    Field { bit_width: Some(width), name, .. } => {
                        Some(if name.is_some() { width.into() } else { 0 })
                    }
                    Field { ty, .. } => self.value_bits(ty),
                };
                let bases = self.bases_of(record).map(|base| self.value_bits(self.program[base].ty));
                let parts: Vec<u64> =
                    bases.chain(entry.fields.iter().map(of_field)).collect::<Option<_>>()?;
                if entry.key == RecordKey::Union {
                    parts.into_iter().min()
                } else {
                    Some(parts.into_iter().sum())
                }
            }
            _ => Some(self.program.layout_of(ty)?.size * 8),
        }
    }

    fn is_literal_class(&mut self, record: RecordId) -> bool {
        let is_constexpr = |entity: Entity<'a>| match entity {
            Entity::Function(id) => {
                self.program[id].is_constexpr
                    && !matches!(
                        self.functions[id].special,
                        Some(Special::CopyConstructor | Special::MoveConstructor)
                    )
            }
            _ => true,
        };
        let constructors = self.declared_members(record, Key::Constructor);
        let entry = &self.program[record];
        entry.virtual_bases.is_empty()
            && entry.destructor.is_none_or(|it| self.is_cxx20() && self.program[it].is_constexpr)
            && (self.records[record].is_aggregate
                || constructors.is_empty()
                || constructors.into_iter().any(is_constexpr))
            && self.subobject_types(record).into_iter().all(|ty| self.object_trait(Trait::IsLiteralType, ty))
    }

    /// [class.prop]
    fn is_standard_layout(&self, record: RecordId) -> bool {
        let entry = &self.program[record];
        let holders = self.bases_of(record).filter(|&base| !self.program[base].as_base.is_empty).count()
            + usize::from(!entry.fields.is_empty());
        let is_standard = |ty| {
            !self.is_reference(ty)
                && self.element_record(ty).is_none_or(|inner| self.is_standard_layout(inner))
        };
        let first = entry.fields.first().and_then(|&field| self.element_record(self.program[field].ty));
        !entry.is_dynamic()
            && holders <= 1
            && first.is_none_or(|first| !self.derives_from(record, first))
            && entry
                .fields
                .windows(2)
                .all(|pair| self.program[pair[0]].access == self.program[pair[1]].access)
            && self.subobject_types(record).into_iter().all(is_standard)
    }
}
