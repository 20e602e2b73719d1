//! Evaluates a prvalue into the object that it initialises.

use super::place::Place;
use super::reason::Locate;
use super::subobject::{Part, array_length, fitted};
use super::value::Value;
use super::{Evaluated, Evaluator, Reason};
use crate::tree::{Aggregate, Conversion, ExpressionKind, Operand, TokenId, Type};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn initialize(&mut self, place: Place<'a>, initializer: Operand<'a>) -> Evaluated<()> {
        let (ty, at) = (place.object_type(self.program()), initializer.at);
        let value = match initializer.kind {
            _ if initializer.ty.is_error() => return Err(Reason::Erroneous).at(at),
            ExpressionKind::DefaultMember(value) => {
                return self.in_default_member(|this| this.initialize(place, value));
            }
            _ if initializer.is_glvalue() => self.value(initializer)?,
            ExpressionKind::Uninitialized => return Ok(()),
            _ if !self.has_parts(initializer.ty) || is_literal(initializer) => {
                self.literal(initializer, ty)?
            }
            ExpressionKind::Aggregate(aggregate) => {
                return self.while_changing(place, |this| this.initialize_parts(place, aggregate, at));
            }
            ExpressionKind::Construct(construct) => {
                return self.while_changing(place, |this| this.construct(place, construct, at));
            }
            ExpressionKind::Call(call) => return self.call(call, Some(place), at).map(drop),
            ExpressionKind::Convert(Conversion::Identity, value) => return self.initialize(place, value),
            ExpressionKind::Conditional(..) | ExpressionKind::Comma(..) => {
                return self.deciding_operand(initializer).and_then(|value| self.initialize(place, value));
            }
            _ => self.prvalue(initializer)?,
        };
        self.write(place, value).at(at)
    }

    /// Runs `run` with the nearest enclosing aggregate as `this`.
    pub(super) fn in_default_member<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame.this, self.frame.aggregate);
        let result = run(self);
        self.frame.this = outer;
        result
    }

    /// The value of a scalar, or of an initialiser that [`is_literal`], for an object of type `ty`. A
    /// table goes straight to its final form, and is never an object of the evaluation.
    fn literal(&mut self, initializer: Operand<'a>, ty: Type) -> Evaluated<Value<'a>> {
        match initializer.kind {
            ExpressionKind::String(bytes) => {
                let room = self.program().layout_of(ty).map_or(usize::MAX, |layout| layout.size as usize);
                Ok(Value::String(&bytes[..bytes.len().min(room)]))
            }
            ExpressionKind::Aggregate(aggregate) => {
                let mut parts = Vec::with_capacity(aggregate.parts.len());
                for &(position, initializer) in aggregate.parts {
                    let part = Part::at(self.program(), ty, position).at(initializer.at)?;
                    let value = self.literal(initializer, part.ty)?;
                    let value = fitted(self.program(), part.field, value);
                    parts.push((
                        position,
                        value.and_then(|value| self.freeze(&value, part.ty)).at(initializer.at)?,
                    ));
                }
                Ok(self.aggregate_constant(parts).into())
            }
            _ => self.prvalue(initializer),
        }
    }

    fn initialize_parts(
        &mut self,
        place: Place<'a>,
        aggregate: &Aggregate<'a>,
        at: TokenId,
    ) -> Evaluated<()> {
        self.write(place, Value::Zero).at(at)?;
        let outer = self.frame.aggregate;
        if let Some(class) = self.program().types.record(place.object_type(self.program())) {
            self.frame.aggregate = place.address(self.program());
            for (position, &initializer) in aggregate.bases.iter().enumerate() {
                let base = Part::of_base(self.program(), class, position);
                self.initialize(place.part(self.program(), base), initializer)?;
            }
        }
        for &(position, initializer) in aggregate.parts {
            let part = self.part_place(place, position).at(initializer.at)?;
            self.initialize(part, initializer)?;
        }
        self.frame.aggregate = outer;
        aggregate.filler.map_or(Ok(()), |filler| self.fill_elements(place, aggregate, filler))
    }

    /// Initialises the elements that an aggregate leaves out. Unless the first of them points into the
    /// array, the others are all the same as it, and their number does not matter.
    fn fill_elements(
        &mut self,
        array: Place<'a>,
        aggregate: &Aggregate<'a>,
        filler: Operand<'a>,
    ) -> Evaluated<()> {
        let at = filler.at;
        let length = array_length(self.program(), array.object_type(self.program()));
        let length = length.ok_or(Reason::InvalidExpression).at(at)?;
        let is_missing =
            |position: &u64| aggregate.parts.binary_search_by_key(position, |part| part.0).is_err();
        for position in (0..length).filter(is_missing) {
            self.step(at)?;
            let element = self.part_place(array, position).at(at)?;
            self.initialize(element, filler)?;
            let value = self.open(element).at(at)?.clone();
            if !value.points_into(array.pointer.base) {
                return self.fill(array, value).at(at);
            }
        }
        Ok(())
    }

    pub(super) fn part_place(&self, whole: Place<'a>, position: u64) -> Result<Place<'a>, Reason> {
        let program = self.program();
        Ok(whole.part(program, Part::at(program, whole.object_type(program), position)?))
    }
}

/// Whether an initialiser is made of literals alone, so that it cannot refer to the object being made.
fn is_literal(initializer: Operand) -> bool {
    match initializer.kind {
        ExpressionKind::Integer(_) | ExpressionKind::Float(_) | ExpressionKind::Zero => true,
        ExpressionKind::String(_) => !initializer.is_glvalue(),
        ExpressionKind::Convert(Conversion::Decay, array) => matches!(array.kind, ExpressionKind::String(_)),
        ExpressionKind::Convert(Conversion::Arithmetic | Conversion::Pointer, operand)
        | ExpressionKind::Negate(operand)
        | ExpressionKind::Not(operand) => is_literal(operand),
        ExpressionKind::Arithmetic(_, left, right) => is_literal(left) && is_literal(right),
        ExpressionKind::Aggregate(aggregate) => {
            aggregate.bases.is_empty()
                && aggregate.filler.is_none()
                && aggregate.parts.iter().all(|(_, part)| is_literal(part))
        }
        _ => false,
    }
}
