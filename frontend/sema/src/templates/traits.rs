//! The type traits that a library cannot write. `chevronc/builtins.h` declares each as a variable template.

use super::Written;
use crate::prelude::*;

const PREFIX: &str = "__chevronc_trait_";

impl<'a> Sema<'a> {
    /// The value of the variable template `name`, if it is a trait.
    pub fn type_trait(
        &mut self,
        name: &str,
        arguments: &[Written<'a>],
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let (Some(name), Some(&Written::Type(ty))) = (name.strip_prefix(PREFIX), arguments.last()) else {
            return Ok(None);
        };
        let record = self.program.types.record(ty);
        let key = record.map(|record| self.program[record].key);
        let holds = match (name, arguments[0], self.kind(ty)) {
            ("underlying_type", _, TypeKind::Enum(id)) => {
                return Ok(Some(self.integer(self.program[id].underlying, 0, at)));
            }
            ("underlying_type", ..) => bail!(self, at, "{} is not an enumeration", self.quoted(ty)),
            ("is_class", ..) => key.is_some_and(|key| key != RecordKey::Union),
            ("is_union", ..) => key == Some(RecordKey::Union),
            ("is_enum", ..) => self.is_enum(ty),
            ("is_base_of", Written::Type(base), _) => {
                (record.is_some() && base.unqualified() == ty.unqualified()) || self.is_base_of(base, ty, at)
            }
            _ => self.object_trait(name, ty, at)?,
        };
        Ok(Some(self.integer(Type::BOOL, holds.into(), at)))
    }

    fn object_trait(&mut self, name: &str, ty: Type, at: TokenId) -> Result<bool> {
        let Some(record) = self.element_record(ty) else {
            let is_object = !ty.is_void() && !self.is_function(ty) && !self.is_reference(ty);
            return Ok(match name {
                "is_aggregate" => self.is_array(ty),
                "is_empty" | "is_polymorphic" | "is_abstract" | "is_final" => false,
                "is_trivially_destructible" => is_object || self.is_reference(ty),
                _ => is_object,
            });
        };
        self.require_complete(self.program[record].ty, at, "a type trait is applied to")?;
        let (entry, facts, is_class) = (&self.program[record], &self.records[record], self.is_record(ty));
        let is_trivially_copyable =
            facts.triviality.copies && facts.triviality.assigns && entry.destructor.is_none();
        Ok(match name {
            "is_aggregate" => !is_class || facts.is_aggregate,
            "is_empty" => is_class && self.is_empty_class(record),
            "is_polymorphic" => is_class && entry.is_polymorphic,
            "is_abstract" => is_class && !self.pure_functions(record).is_empty(),
            "is_trivially_destructible" => entry.destructor.is_none(),
            "is_trivially_copyable" => is_trivially_copyable,
            "is_trivial" => is_trivially_copyable && facts.triviality.creates,
            "is_standard_layout" => self.is_standard_layout(record),
            _ => bail!(self, at, "the type trait '{name}' is not supported"),
        })
    }

    fn is_empty_class(&self, record: RecordId) -> bool {
        let entry = &self.program[record];
        entry.fields.is_empty()
            && !entry.is_polymorphic
            && self.bases_of(record).all(|base| self.is_empty_class(base))
    }

    fn is_standard_layout(&self, record: RecordId) -> bool {
        let entry = &self.program[record];
        let holders = self.bases_of(record).filter(|&base| !self.is_empty_class(base)).count()
            + usize::from(!entry.fields.is_empty());
        let is_standard = |ty| {
            !self.is_reference(ty)
                && self.element_record(ty).is_none_or(|inner| self.is_standard_layout(inner))
        };
        !entry.is_polymorphic
            && holders <= 1
            && entry
                .fields
                .windows(2)
                .all(|pair| self.program[pair[0]].access == self.program[pair[1]].access)
            && self.subobject_types(record).into_iter().all(is_standard)
    }
}
