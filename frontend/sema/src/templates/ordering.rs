//! The partial ordering of function templates, as [temp.deduct.partial] describes it.
//!
//! One template is at least as specialised as another if the other's parameters can be deduced from its own, which
//! stand for unique types. `f(T *)` is more specialised than `f(T)`: `T` deduces from `U *`, but `T *` not from `U`.

use std::cmp::Ordering;

use super::unify::Deduced;
use crate::prelude::*;

/// What ordering needs to know of a function template or a deduction guide.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub parameters: &'a [TemplateParameter<'a>],
    pub signature: &'a Signature<'a>,
}

/// A function as it takes part in a call.
#[derive(Clone, Copy)]
pub(crate) struct Contender {
    pub function: FunctionId,
    /// How many arguments the call gives it, which is one less for an operator that is a member. Absent where its
    /// whole type is compared, as when its address is taken.
    pub arity: Option<usize>,
    /// It is a comparison that takes its operands the other way round.
    pub is_reversed: bool,
}

type Compared = SmallVec<[Type; 4]>;

impl<'a> Sema<'a> {
    pub(super) fn shape_of(&self, template: TemplateId) -> Shape<'a> {
        Shape { parameters: self.program[template].parameters, signature: self.template_signature(template) }
    }

    /// `Less` when `left` is the more specialised, or else the more constrained.
    pub fn order_function_templates(
        &mut self,
        left: (TemplateId, Contender),
        right: (TemplateId, Contender),
    ) -> Ordering {
        let shapes = (self.shape_of(left.0), self.shape_of(right.0));
        let (one, other) =
            (self.compared_types(shapes.0, left.1, right.1), self.compared_types(shapes.1, right.1, left.1));
        match self.order_types((shapes.0, &one), (shapes.1, &other)) {
            Some(Ordering::Equal) if one == other || left.1.is_reversed != right.1.is_reversed => {
                let patterns = [left.0, right.0].map(|template| self.templates[template].declarations[0]);
                self.order_by_constraints(patterns[0], patterns[1])
            }
            order => order.unwrap_or(Ordering::Equal),
        }
    }

    fn compared_types(&mut self, shape: Shape<'a>, own: Contender, rival: Contender) -> Compared {
        let Signature { parameters, result, qualifiers, reference, .. } = *shape.signature;
        let Function { name, owner, has_this, .. } = self.program[own.function];
        if name == FunctionName::Conversion {
            return Compared::from_slice(&[result]);
        }
        let Some(arity) = own.arity else {
            return parameters.iter().copied().rev().chain([result]).rev().collect();
        };
        let mut types = Compared::from_slice(&parameters[..arity.min(parameters.len())]);
        if let (true, Owner::Record(class)) = (has_this, owner)
            && (rival.arity > own.arity || own.is_reversed != rival.is_reversed)
        {
            let object = self.program[class].ty.with(qualifiers);
            types.insert(
                0,
                self.program.types.reference_to(object, reference.unwrap_or(ReferenceKind::Lvalue)),
            );
        }
        if own.is_reversed {
            types.reverse();
        }
        types
    }

    pub(super) fn order_guide_shapes(&self, left: Shape<'a>, right: Shape<'a>, arity: usize) -> Ordering {
        let used =
            |shape: Shape<'a>| &shape.signature.parameters[..arity.min(shape.signature.parameters.len())];
        self.order_types((left, used(left)), (right, used(right))).unwrap_or(Ordering::Equal)
    }

    /// Nothing if neither is at least as specialised as the other.
    fn order_types(
        &self,
        (left, one): (Shape<'a>, &[Type]),
        (right, other): (Shape<'a>, &[Type]),
    ) -> Option<Ordering> {
        match (self.takes_all_of(right, other, one), self.takes_all_of(left, one, other)) {
            (false, false) => None,
            (true, true) => {
                let mut order = Ordering::Equal;
                for (&left, &right) in one.iter().zip(other) {
                    match self.order_references(left, right) {
                        Ordering::Equal => {}
                        here if order == here.reverse() => return None,
                        here => order = here,
                    }
                }
                let has_pack = |shape: Shape<'a>| {
                    shape
                        .signature
                        .parameters
                        .iter()
                        .any(|&ty| matches!(self.kind(ty), TypeKind::Expansion(_)))
                };
                Some(order.then(has_pack(left).cmp(&has_pack(right))))
            }
            (is_left_covered, is_right_covered) => Some(is_right_covered.cmp(&is_left_covered)),
        }
    }

    /// Whether a template, with the parameter types `general`, takes whatever one with `special` does.
    fn takes_all_of(&self, shape: Shape<'a>, general: &[Type], special: &[Type]) -> bool {
        let compared = |own: &[Type], other: &[Type]| {
            let mut arguments = SmallVec::<[TemplateArgument<'a>; 4]>::new();
            for (index, &ty) in own.iter().enumerate() {
                if self.is_dependent(ty) || other.get(index).is_none_or(|&it| self.is_dependent(it)) {
                    arguments.push(self.without_reference_and_cv(self.parameter_as_argument(ty)));
                }
            }
            arguments
        };
        let patterns = compared(general, special);
        let mut deduced = Deduced::new(shape.parameters);
        if !self.unify_arguments(&patterns, &compared(special, general), &mut deduced) {
            return false;
        }
        // A parameter may go without a value only if the compared types do not use it.
        let is_missing = |position: usize| {
            deduced.slots.get(position).is_some_and(Option::is_none)
                && !matches!(shape.parameters[position], TemplateParameter::Pack(_))
        };
        general == special || !patterns.iter().any(|&pattern| self.uses_parameter(pattern, &is_missing))
    }

    fn uses_parameter(&self, argument: TemplateArgument<'a>, is_wanted: &dyn Fn(usize) -> bool) -> bool {
        let any = |arguments: &[TemplateArgument<'a>]| {
            arguments.iter().any(|&it| self.uses_parameter(it, is_wanted))
        };
        match argument {
            TemplateArgument::Type(ty) => self.type_mentions(ty, &|kind| match kind {
                TypeKind::Parameter(position) => is_wanted(position as usize),
                TypeKind::Specialization(_, arguments) => any(arguments),
                TypeKind::Member(scope, name) => {
                    any(&[TemplateArgument::Type(scope)]) || any(name.arguments.unwrap_or_default())
                }
                _ => false,
            }),
            TemplateArgument::Dependent(&Dependent::Parameter(position)) => is_wanted(position as usize),
            TemplateArgument::Pack(elements) => any(elements),
            TemplateArgument::Expansion(&pattern) => self.uses_parameter(pattern, is_wanted),
            _ => false,
        }
    }

    fn without_reference_and_cv(&self, parameter: TemplateArgument<'a>) -> TemplateArgument<'a> {
        match parameter {
            TemplateArgument::Type(ty) => {
                TemplateArgument::Type(self.program.types.without_reference(ty).unqualified())
            }
            TemplateArgument::Expansion(&pattern) => {
                TemplateArgument::Expansion(self.alloc(self.without_reference_and_cv(pattern)))
            }
            other => other,
        }
    }

    /// `T &` is more specialised than `T &&`, and `const T &` than `T &`.
    fn order_references(&self, left: Type, right: Type) -> Ordering {
        match (self.kind(left), self.kind(right)) {
            (TypeKind::Expansion(left), TypeKind::Expansion(right)) => self.order_references(left, right),
            (TypeKind::Reference(left, one), TypeKind::Reference(right, other)) => {
                let (left, right) = (left.qualifiers(), right.qualifiers());
                let by_kind = (one == ReferenceKind::Rvalue).cmp(&(other == ReferenceKind::Rvalue));
                by_kind.then(right.contains(left).cmp(&left.contains(right)))
            }
            _ => Ordering::Equal,
        }
    }
}
