//! The partial ordering of function templates, as [temp.deduct.partial] describes it.

use std::cmp::Ordering;

use super::unify::Deduced;
use crate::prelude::*;

/// What ordering needs to know of a function template or a deduction guide.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub parameters: &'a [TemplateParameter<'a>],
    pub signature: &'a Signature<'a>,
}

impl<'a> Sema<'a> {
    pub(super) fn shape_of(&self, template: TemplateId) -> Shape<'a> {
        Shape { parameters: self.program[template].parameters, signature: self.template_signature(template) }
    }
    /// `Less` when `left` is the more specialised. Each comes with the number of arguments that the call
    /// gives it, which is one less for an operator that is a member.
    pub fn order_function_templates(
        &self,
        left: (TemplateId, usize),
        right: (TemplateId, usize),
    ) -> Ordering {
        self.order_shapes((self.shape_of(left.0), left.1), (self.shape_of(right.0), right.1))
    }

    pub(super) fn order_shapes(&self, left: (Shape<'a>, usize), right: (Shape<'a>, usize)) -> Ordering {
        let used = |(shape, arity): (Shape<'a>, usize)| {
            let parameters = shape.signature.parameters;
            let end = arity.min(parameters.len());
            &parameters[(arity - left.1.min(right.1)).min(end)..end]
        };
        let (one, other) = (used(left), used(right));
        let has_pack = |shape: Shape<'a>| {
            shape.signature.parameters.iter().any(|&ty| matches!(self.kind(ty), TypeKind::Expansion(_)))
        };
        match (self.covers(right.0, other, one), self.covers(left.0, one, other)) {
            (true, true) => {
                let by_reference =
                    one.iter().zip(other).map(|(&left, &right)| self.order_references(left, right));
                by_reference
                    .fold(Ordering::Equal, Ordering::then)
                    .then(has_pack(left.0).cmp(&has_pack(right.0)))
            }
            (is_left_covered, is_right_covered) => is_right_covered.cmp(&is_left_covered),
        }
    }

    /// Whether a template, with these parameters, takes whatever `special` does.
    fn covers(&self, shape: Shape<'a>, general: &[Type], special: &[Type]) -> bool {
        let bare = |own: &[Type], other: &[Type]| -> Vec<TemplateArgument<'a>> {
            let is_compared = |&(index, &ty): &(usize, &Type)| {
                self.is_dependent(ty) || other.get(index).is_none_or(|&it| self.is_dependent(it))
            };
            own.iter()
                .enumerate()
                .filter(is_compared)
                .map(|(_, &ty)| self.bare(self.parameter_as_argument(ty)))
                .collect()
        };
        self.unify_arguments(
            &bare(general, special),
            &bare(special, general),
            &mut Deduced::new(shape.parameters),
        )
    }

    fn bare(&self, parameter: TemplateArgument<'a>) -> TemplateArgument<'a> {
        match parameter {
            TemplateArgument::Type(ty) => {
                TemplateArgument::Type(self.program.types.without_reference(ty).unqualified())
            }
            TemplateArgument::Expansion(&pattern) => {
                TemplateArgument::Expansion(self.alloc(self.bare(pattern)))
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
