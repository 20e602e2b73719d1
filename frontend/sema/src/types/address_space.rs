//! clang's `address_space(N)`, which qualifies the type that a pointer points to.
//!
//! It tells types apart, in overloads and in symbols. The pointer itself stays a generic one, which reaches every
//! kind of memory.

use crate::declarations::Declared;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn in_address_space(&mut self, mut ty: Type, list: &'a [ast::Attribute<'a>]) -> Result<Type> {
        for attribute in list {
            if self.attribute_name(attribute) != "address_space" {
                continue;
            }
            let Some(number) = self.integer_argument::<u8>(attribute, 0)? else {
                bail!(self, attribute.at, diag::AttributeTakesOneNumber(attribute.name));
            };
            let Some(space) = Qualifiers::of_address_space(number) else {
                bail!(self, attribute.at, diag::AttributeArgumentRange(attribute.name));
            };
            if ty.qualifiers().address_space().is_some_and(|earlier| earlier != number) {
                bail!(self, attribute.at, diag::SeveralAddressSpaces);
            }
            ty = self.add_qualifiers(ty, space);
        }
        Ok(ty)
    }

    pub(super) fn refuse_object_in_address_space(&self, declared: &Declared<'a>) -> Result<()> {
        let is_typedef = declared.specifiers.storage == Some(ast::StorageClass::Typedef);
        if !is_typedef && declared.ty.qualifiers().address_space().is_some() {
            bail!(self, declared.at, diag::VariableInAddressSpace);
        }
        Ok(())
    }
}
