//! The constraints of function templates, which may be all that two overloads differ in.

use chevronc_sema::tree::{Instance, RequiresClause, TemplateParameter, TokenId};

use super::Mangler;
use super::names::Entity;

impl<'a> Mangler<'_, 'a> {
    /// The declaration of a parameter such as `Concept<int> T` or `Concept auto N`.
    pub(super) fn constrained_parameter(&mut self, parameter: TemplateParameter, concept: Instance<'a>) {
        match parameter {
            TemplateParameter::Pack(&element) => {
                self.push("Tp");
                return self.constrained_parameter(element, concept);
            }
            TemplateParameter::Value(_) => self.push("TnDk"),
            TemplateParameter::Type | TemplateParameter::Template(_) => self.push("Tk"),
        }
        self.name(match concept.arguments {
            [] => Entity::Template(concept.template),
            _ => Entity::Specialization(concept),
        });
    }

    pub(super) fn requires_clause(&mut self, clause: Option<RequiresClause<'a>>) {
        let Some(clause) = clause else { return };
        self.push("Q");
        match clause {
            RequiresClause::Expression(expression) => self.expression(expression),
            // This is not the ABI's name, but every unit that sees the declaration agrees on it.
            RequiresClause::Tokens(range) => {
                let words = (range.start.0..range.end.0).map(|at| self.program.unit.spelling(TokenId(at)));
                let hash = fnv_1a(words.flat_map(|word| word.bytes().chain([b' '])));
                self.vendor_expression(&format!("clause_{hash:016x}"), &[]);
            }
        }
    }
}

/// Symbols outlive releases, so the hash must not depend on a library's choice.
fn fnv_1a(bytes: impl Iterator<Item = u8>) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    bytes.fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
