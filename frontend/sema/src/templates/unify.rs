//! Matches a dependent type against a known one, as [temp.deduct.type] describes.

use crate::prelude::*;

/// What is known so far about each of a template's parameters.
pub(super) type Deduced<'a> = SmallVec<[Option<TemplateArgument<'a>>; 4]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Exact,
    /// The pattern may have more qualifiers, as a parameter may have more than its argument.
    Convertible,
}

impl<'a> Sema<'a> {
    /// Whether `actual` can be `pattern`. Parts from which nothing can be deduced always match: they are
    /// checked once the arguments have been substituted.
    pub(super) fn unify(&self, pattern: Type, actual: Type, fit: Fit, deduced: &mut Deduced<'a>) -> bool {
        let (wanted, have) = (pattern.qualifiers(), actual.qualifiers());
        match (self.kind(pattern), self.kind(actual)) {
            (TypeKind::Member(..) | TypeKind::Decltype(_), _) => true,
            (TypeKind::Parameter(index), _) => {
                (fit == Fit::Convertible || have.contains(wanted))
                    && bind(deduced, index, TemplateArgument::Type(actual.without(wanted)))
            }
            (TypeKind::Array(element, extent), TypeKind::Array(other, other_extent)) => {
                self.unify(element.with(wanted), other.with(have), fit, deduced)
                    && unify_extents(extent, other_extent, deduced)
            }
            _ if fit == Fit::Exact && wanted != have => false,
            (TypeKind::Pointer(pattern), TypeKind::Pointer(actual)) => {
                self.unify(pattern, actual, fit, deduced)
            }
            (TypeKind::Reference(pattern, kind), TypeKind::Reference(actual, other)) => {
                kind == other && self.unify(pattern, actual, Fit::Exact, deduced)
            }
            (
                TypeKind::MemberPointer { class, member },
                TypeKind::MemberPointer { class: other, member: actual },
            ) => self.unify(class, other, Fit::Exact, deduced) && self.unify(member, actual, fit, deduced),
            (TypeKind::Function(pattern), TypeKind::Function(actual)) => {
                self.unify_signatures(pattern, actual, deduced)
            }
            (TypeKind::Specialization(name, patterns), _) => {
                self.as_specialization(actual).is_some_and(|(other, arguments)| {
                    let template = TemplateArgument::Template;
                    self.unify_argument(template(name), template(other), deduced)
                        && self.unify_arguments(patterns, arguments, deduced)
                })
            }
            _ => pattern.unqualified() == actual.unqualified(),
        }
    }

    fn unify_signatures(
        &self,
        pattern: &Signature<'a>,
        actual: &Signature<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let shape = |it: &Signature<'a>| (it.parameters.len(), it.arity, it.qualifiers, it.reference);
        let mut parameters = pattern.parameters.iter().zip(actual.parameters);
        shape(pattern) == shape(actual)
            && parameters.all(|(&pattern, &actual)| self.unify(pattern, actual, Fit::Exact, deduced))
            && (self.has_placeholder(pattern.result)
                || self.unify(pattern.result, actual.result, Fit::Exact, deduced))
    }

    fn as_specialization(&self, ty: Type) -> Option<(TemplateName, &'a [TemplateArgument<'a>])> {
        match self.kind(ty) {
            TypeKind::Specialization(name, arguments) => Some((name, arguments)),
            TypeKind::Record(record) => {
                self.program[record].instance.map(|it| (TemplateName::Known(it.template), it.arguments))
            }
            _ => None,
        }
    }

    pub(super) fn unify_arguments(
        &self,
        patterns: &[TemplateArgument<'a>],
        arguments: &[TemplateArgument<'a>],
        deduced: &mut Deduced<'a>,
    ) -> bool {
        // A template that is a parameter may be given one with further, defaulted parameters.
        patterns.len() <= arguments.len()
            && patterns
                .iter()
                .zip(arguments)
                .all(|(&pattern, &actual)| self.unify_argument(pattern, actual, deduced))
    }

    fn unify_argument(
        &self,
        pattern: TemplateArgument<'a>,
        actual: TemplateArgument<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        match (pattern, actual) {
            (TemplateArgument::Type(pattern), TemplateArgument::Type(actual)) => {
                self.unify(pattern, actual, Fit::Exact, deduced)
            }
            (
                TemplateArgument::Template(TemplateName::Parameter(index))
                | TemplateArgument::Dependent(&Dependent::Parameter(index)),
                _,
            ) => bind(deduced, index, actual),
            (TemplateArgument::Dependent(_), _) => true,
            _ => are_equal(pattern, actual),
        }
    }

    /// Whether something can be deduced from `pattern` about a parameter at `first` or later.
    pub(super) fn is_deducible(&self, pattern: Type, first: usize) -> bool {
        let is_open = |index: u32| index as usize >= first;
        self.mentions(pattern, &|kind| match kind {
            TypeKind::Parameter(index)
            | TypeKind::Array(_, Extent::Dependent(&Dependent::Parameter(index))) => is_open(index),
            TypeKind::Specialization(name, arguments) => {
                arguments.iter().chain([&TemplateArgument::Template(name)]).any(|&argument| match argument {
                    TemplateArgument::Type(ty) => self.is_deducible(ty, first),
                    TemplateArgument::Template(TemplateName::Parameter(index))
                    | TemplateArgument::Dependent(&Dependent::Parameter(index)) => is_open(index),
                    _ => false,
                })
            }
            _ => false,
        })
    }
}

pub(super) fn unify_extents<'a>(pattern: Extent<'a>, actual: Extent<'a>, deduced: &mut Deduced<'a>) -> bool {
    match (pattern, actual) {
        (Extent::Dependent(&Dependent::Parameter(index)), Extent::Known(length)) => {
            bind(deduced, index, TemplateArgument::Integer(Type::SIZE, length.into()))
        }
        (Extent::Dependent(&Dependent::Parameter(index)), Extent::Dependent(length)) => {
            bind(deduced, index, TemplateArgument::Dependent(length))
        }
        (Extent::Dependent(_), Extent::Known(_)) => true,
        _ => pattern == actual,
    }
}

fn bind<'a>(deduced: &mut Deduced<'a>, index: u32, argument: TemplateArgument<'a>) -> bool {
    deduced.get_mut(index as usize).is_some_and(|slot| are_equal(*slot.get_or_insert(argument), argument))
}

/// An array's length is a `size_t`, whatever the type of the parameter that it is deduced for.
fn are_equal<'a>(left: TemplateArgument<'a>, right: TemplateArgument<'a>) -> bool {
    match (left, right) {
        (TemplateArgument::Integer(_, left), TemplateArgument::Integer(_, right)) => left == right,
        _ => left == right,
    }
}
