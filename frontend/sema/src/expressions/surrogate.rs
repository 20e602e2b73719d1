//! [over.call.object]: calling an object through one of its conversions to a pointer or a reference to a function.

use crate::conversions::{Sequence, UserConversions};
use crate::initialization::InitializationStyle;
use crate::prelude::*;

struct Surrogate {
    conversion: FunctionId,
    sequences: Vec<Sequence>,
}

impl<'a> Sema<'a> {
    /// What `object` converts to, to be called with `arguments`. It stays as it is if no one conversion is best.
    pub(super) fn surrogate_callee(
        &mut self,
        object: Operand<'a>,
        arguments: &[Clause<'a>],
    ) -> Result<Operand<'a>> {
        let mut viable = Vec::new();
        for entity in self.conversion_functions(object, InitializationStyle::Copy) {
            if let Entity::Function(conversion) = entity {
                viable.extend(self.surrogate(conversion, object, arguments));
            }
        }
        let beats = |one: &Surrogate, other: &Surrogate| {
            let mut orders =
                one.sequences.iter().zip(&other.sequences).map(|(&a, &b)| self.compare_sequences(a, b));
            orders.clone().all(|order| order.is_le()) && orders.any(|order| order.is_lt())
        };
        let is_best =
            |one: &&Surrogate| viable.iter().all(|it| it.conversion == one.conversion || beats(one, it));
        match viable.iter().find(is_best) {
            Some(best) => self.call_function(best.conversion, Some(object), &[], object.at),
            None => self.scalar_operand(object),
        }
    }

    fn surrogate(
        &mut self,
        conversion: FunctionId,
        object: Operand<'a>,
        arguments: &[Clause<'a>],
    ) -> Option<Surrogate> {
        let (types, method) = (&self.program.types, self.program.signature(conversion));
        let result = types.without_reference(method.result);
        let callee = types.signature(types.pointee(result).unwrap_or(result))?;
        let (wanted, given) = (callee.parameters.len(), arguments.len());
        let takes_count = given == wanted || (given > wanted && callee.arity != Arity::Fixed);
        if !takes_count || !self.takes_object(method, self.materialized(object)) {
            return None;
        }
        let mut sequences = vec![Sequence::Ellipsis; given];
        for (position, &parameter) in callee.parameters.iter().enumerate() {
            sequences[position] =
                self.conversion_sequence(arguments[position], parameter, UserConversions::Allowed)?;
        }
        Some(Surrogate { conversion, sequences })
    }
}
