//! The types that `vector_size` and `ext_vector_type` make.

use crate::prelude::*;

const MOST_ELEMENTS: u64 = 1 << 16;

impl<'a> Sema<'a> {
    /// As in gcc, the attribute reaches through pointers, arrays and results to the specifiers' type.
    pub(super) fn with_vector_attribute(&mut self, ty: Type, attribute: &ast::Attribute<'a>) -> Result<Type> {
        let kind = self.kind(ty);
        let mut inner = |ty| self.with_vector_attribute(ty, attribute);
        let kind = match kind {
            TypeKind::Pointer(pointee) => TypeKind::Pointer(inner(pointee)?),
            TypeKind::Reference(referent, kind) => TypeKind::Reference(inner(referent)?, kind),
            TypeKind::Array(element, extent) => TypeKind::Array(inner(element)?, extent),
            TypeKind::Function(&signature) => {
                let result = inner(signature.result)?;
                TypeKind::Function(self.alloc(Signature { result, ..signature }))
            }
            _ => self.vector_kind(ty.unqualified(), attribute)?,
        };
        Ok(self.program.types.intern(kind).with(ty.qualifiers()))
    }

    fn vector_kind(&mut self, element: Type, attribute: &ast::Attribute<'a>) -> Result<TypeKind<'a>> {
        let (name, at) = (self.attribute_name(attribute), attribute.at);
        let &[ast::Operand::Value(size)] = attribute.arguments else {
            bail!(self, at, diag::AttributeTakesOneNumber(attribute.name))
        };
        let number = match self.integer_argument::<u64>(attribute, 0) {
            Ok(number) if !self.is_dependent(element) => number.unwrap_or_default(),
            // Nothing is deduced from such a type, so it only has to tell templates apart.
            Ok(_) | Err(Error::Dependent) => {
                let size = self.dependent_expression(size)?;
                let identity = Dependent::Cast(CastStyle::C, element, self.alloc(size));
                return Ok(TypeKind::Decltype(self.alloc(identity)));
            }
            Err(error) => return Err(error),
        };
        let is_number = match self.kind(element) {
            TypeKind::Float(kind) => kind != FloatKind::LongDouble,
            kind => matches!(kind, TypeKind::Integer(_)),
        };
        let Some(layout) = self.program.layout_of(element).filter(|_| is_number) else {
            bail!(self, at, diag::InvalidVectorElement(element));
        };
        let is_extended = name == "ext_vector_type";
        let length = if is_extended { number } else { number / layout.size };
        if !is_extended && (!length.is_power_of_two() || length * layout.size != number) {
            bail!(self, at, diag::VectorSize);
        }
        if !(1..=MOST_ELEMENTS).contains(&length) {
            bail!(self, at, diag::VectorLength(MOST_ELEMENTS));
        }
        Ok(TypeKind::Vector(VectorType { element, length: length as u32, is_extended }))
    }
}
