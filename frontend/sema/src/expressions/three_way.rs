//! The built-in `<=>`, and the library's classes that it gives.

use crate::prelude::*;

/// The comparison categories, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ordering {
    Strong,
    Weak,
    Partial,
}

impl Ordering {
    const ALL: [Self; 3] = [Self::Strong, Self::Weak, Self::Partial];

    fn class_name(self) -> &'static str {
        match self {
            Self::Strong => "strong_ordering",
            Self::Weak => "weak_ordering",
            Self::Partial => "partial_ordering",
        }
    }
}

impl<'a> Sema<'a> {
    /// The category that `ty` is, if it is one.
    pub fn ordering_of(&self, ty: Type) -> Option<Ordering> {
        let record = &self.program[self.program.types.record(ty)?];
        let TagSpelling::Named(name) = record.name.spelling else { return None };
        let is_standard = self.program.unit.is_system(record.at);
        Ordering::ALL.into_iter().find(|ordering| is_standard && ordering.class_name() == self.text(name))
    }

    pub fn ordering_type(&mut self, ordering: Ordering, at: TokenId) -> Result<Type> {
        match self.standard_name(ordering.class_name()) {
            Some(Entity::Tag(ty)) => Ok(ty),
            _ => bail!(self, at, diag::ThreeWayWithoutHeader),
        }
    }

    /// A prvalue such as `std::strong_ordering::less`.
    pub fn ordering_value(&mut self, ordering: Ordering, name: &str, at: TokenId) -> Result<Operand<'a>> {
        let ty = self.ordering_type(ordering, at)?;
        let found =
            self.known_symbol(name).map(|name| self.find_member(ty, Key::Word(name), at)).transpose()?;
        let Some(&[Entity::Variable(constant)]) = found.as_deref() else {
            bail!(self, at, diag::MissingOrderingValue(ty, name.into()));
        };
        let constant = self.use_variable(constant, at)?;
        self.copy_initialize(ty, Clause::Value(constant))
    }

    /// Nothing if the operator does not apply to these prvalues.
    pub(super) fn three_way(
        &mut self,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let is_bool = |operand: Operand<'a>| operand.ty == Type::BOOL;
        let has_null = [left, right].iter().any(|&it| self.is_null_constant(it))
            && [left, right].iter().any(|it| self.is_nullable(it.ty));
        if is_bool(left) != is_bool(right) || has_null {
            return Ok(None);
        }
        let Some((left, right)) = self.with_common_type(left, right, at) else { return Ok(None) };
        let ordering = match self.kind(left.ty) {
            TypeKind::Float(_) => Ordering::Partial,
            TypeKind::Pointer(pointee) if !self.is_function(pointee) => Ordering::Strong,
            _ if self.program.integer_shape(left.ty).is_some() => Ordering::Strong,
            _ => return Ok(None),
        };
        self.synthesized_ordering(ordering, left, right, at).map(Some)
    }

    /// `a == b ? equivalent : a < b ? less : greater`, with each operand evaluated once.
    pub fn synthesized_ordering(
        &mut self,
        ordering: Ordering,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        self.evaluating_once(left, |sema, left| {
            sema.evaluating_once(right, |sema, right| {
                let mut tests = vec![
                    (Comparison::Equal, left, right, "equivalent"),
                    (Comparison::Less, left, right, "less"),
                ];
                let mut last = "greater";
                if ordering == Ordering::Partial {
                    tests.push((Comparison::Less, right, left, "greater"));
                    last = "unordered";
                }
                let mut result = sema.ordering_value(ordering, last, at)?;
                for (comparison, left, right, name) in tests.into_iter().rev() {
                    let test = sema.binary(
                        BinaryOperator::Compare(comparison),
                        Clause::Value(left),
                        Clause::Value(right),
                        at,
                    )?;
                    let (test, value) =
                        (sema.condition_value(test)?, sema.ordering_value(ordering, name, at)?);
                    result = sema.prvalue(ExpressionKind::Conditional(test, value, result), value.ty, at);
                }
                Ok(result)
            })
        })
    }
}
