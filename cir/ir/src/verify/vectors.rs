//! The types of the operations that only vectors have.

use super::expectations::Typing;
use super::{Check, require};
use crate::{Op, Stage, TypeId, ValueId};

impl Typing<'_> {
    pub(super) fn vector_operation(&self, op: &Op) -> Check<TypeId> {
        let stated = self.stated;
        require!(
            !op.is_compound_vector_operation() || self.verifier.module.stage != Stage::Flat,
            "the operation remains at the flat stage"
        );
        Ok(match *op {
            Op::VecExtract { vector, index } => self.lane_at(vector, index)?,
            Op::VecInsert { vector, index, value } => {
                self.has("the inserted value", value, self.lane_at(vector, index)?)?;
                self.of(vector)
            }
            Op::VecSplat { value } => self.has("the value", value, self.vector(stated)?.0).map(|_| stated)?,
            Op::VecShuffle { first, second, ref indices } => {
                self.shuffle(self.alike(first, second)?, indices)?
            }
            Op::VecCreate { ref elements } => {
                let (element, length) = self.vector(stated)?;
                require!(
                    elements.len() == length as usize,
                    "the vector has {length} elements, not {}",
                    elements.len()
                );
                elements.iter().try_for_each(|&value| self.has("an element", value, element))?;
                stated
            }
            Op::VecCmp { left, right, .. } => self.integers_for(self.alike(left, right)?, stated)?,
            Op::VecTernary { condition, if_true, if_false } => {
                self.integers_for(self.of(if_true), self.of(condition))?;
                self.alike(if_true, if_false)?
            }
            Op::VecShuffleDynamic { vector, indices } => {
                self.integers_for(self.of(vector), self.of(indices))?;
                self.of(vector)
            }
            _ => unreachable!("{op:?} is no operation on vectors"),
        })
    }

    /// Checks that `integers` is a vector with an integer for each element of `vector`.
    fn integers_for(&self, vector: TypeId, integers: TypeId) -> Check<TypeId> {
        let ((_, length), (element, count)) = (self.vector(vector)?, self.vector(integers)?);
        if count == length && self.integer(element).is_ok() {
            Ok(integers)
        } else {
            self.wrong(integers, &format!("a vector of {length} integers"))
        }
    }

    fn lane_at(&self, vector: ValueId, index: ValueId) -> Check<TypeId> {
        self.integer(self.of(index))?;
        Ok(self.vector(self.of(vector))?.0)
    }

    fn shuffle(&self, source: TypeId, indices: &[u32]) -> Check<TypeId> {
        let ((element, length), result) = (self.vector(source)?, self.vector(self.stated)?);
        require!(indices.iter().all(|&index| index / 2 < length), "an index lies past both vectors");
        require!(
            result == (element, indices.len() as u32),
            "the result does not have one element for each index"
        );
        Ok(self.stated)
    }
}
