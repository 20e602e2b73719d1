//! The components of an extended vector: `v.x`, `v.zyx`, `v.s01`, `v.lo` and `v.even`.
//!
//! One component is an element. Several are a shuffle of the vector, and an assignment to them is one to each of
//! their elements.

use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Nothing unless the glvalue `object` is an extended vector.
    pub(super) fn swizzle(
        &mut self,
        object: Operand<'a>,
        key: Key,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let vector = self.program.types.vector(object.ty).filter(|vector| vector.is_extended);
        let (Some(vector), Key::Word(name)) = (vector, key) else { return Ok(None) };
        let name = self.text(name);
        let Some(mut positions) = components(name, vector.length) else {
            bail!(self, at, diag::UnknownComponents(object.ty.unqualified(), name.into()));
        };
        let mut whole = object;
        if let ExpressionKind::Temporary(inner, _) = object.kind
            && let Some((outer, earlier)) = self.swizzled(inner)
        {
            whole = outer;
            positions.iter_mut().for_each(|position| *position = earlier[*position as usize]);
        }
        if let [position] = positions[..] {
            return Ok(Some(self.lane_at(whole, position, at)));
        }
        self.require_complete(whole.ty, at, diag::TypeUse::Read)?;
        self.check_read_side(whole);
        Ok(Some(self.shuffled(&[self.converted(Conversion::Load, whole, whole.ty)], &positions, at)))
    }

    /// The elements at these positions of one or two vectors of one type.
    pub(super) fn shuffled(
        &mut self,
        vectors: &[Operand<'a>],
        positions: &[u32],
        at: TokenId,
    ) -> Operand<'a> {
        let vector = VectorType { length: positions.len() as u32, ..self.vector_of(vectors[0]) };
        let ty = self.program.types.intern(TypeKind::Vector(vector));
        self.vector_operation(VectorOperation::Shuffle(self.alloc_slice(positions)), vectors, ty, at)
    }

    /// The vector of which `value` names several components, and their positions.
    pub(super) fn swizzled(&self, value: Operand<'a>) -> Option<(Operand<'a>, &'a [u32])> {
        let ExpressionKind::Vector(&VectorOperation::Shuffle(positions), [only]) = value.kind else {
            return None;
        };
        if let ExpressionKind::Convert(Conversion::Load, whole) = only.kind {
            Some((whole, positions))
        } else {
            None
        }
    }

    /// `target = value` or `target op= value`, where the target is [`Self::swizzled`].
    pub(super) fn assign_components(
        &mut self,
        operator: Option<ArithmeticOperator>,
        target: Operand<'a>,
        value: Clause<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (whole, positions) = self.swizzled(target).expect("the caller has checked the target");
        if (1..positions.len()).any(|index| positions[..index].contains(&positions[index])) {
            bail!(self, at, diag::RepeatedComponentAssignment);
        }
        let value = self.copy_initialize(target.ty, value)?;
        self.evaluating_once(value, |sema, value| {
            sema.evaluating_once(whole, |sema, whole| {
                let new = match operator {
                    Some(operator) => {
                        let old = sema.rvalue(whole)?;
                        let old = Clause::Value(sema.shuffled(&[old], positions, at));
                        sema.binary(BinaryOperator::Arithmetic(operator), old, Clause::Value(value), at)?
                    }
                    None => value,
                };
                sema.evaluating_once(new, |sema, new| {
                    let mut result = new;
                    for (index, &position) in (0..).zip(positions) {
                        let (to, from) = (sema.lane_at(whole, position, at), sema.lane_at(new, index, at));
                        let store = sema.assign(to, Clause::Value(from), at)?;
                        result = sema.comma(store, result, at);
                    }
                    Ok(result)
                })
            })
        })
    }
}

/// The positions that `name` picks from a vector of this length.
fn components(name: &str, length: u32) -> Option<Vec<u32>> {
    let half = length.div_ceil(2);
    let spelled_with =
        |letters: &str| name.chars().map(|letter| Some(letters.find(letter)? as u32)).collect();
    let positions: Option<Vec<u32>> = match name {
        "lo" => Some((0..half).collect()),
        "hi" => Some((half..2 * half).collect()),
        "even" => Some((0..half).map(|index| 2 * index).collect()),
        "odd" => Some((0..half).map(|index| 2 * index + 1).collect()),
        _ if let Some(digits) = name.strip_prefix(['s', 'S']) => {
            digits.chars().map(|it| it.to_digit(16)).collect()
        }
        _ if name.starts_with(['x', 'y', 'z', 'w']) => spelled_with("xyzw"),
        _ => spelled_with("rgba"),
    };
    positions.filter(|positions| !positions.is_empty() && positions.iter().all(|&position| position < length))
}
