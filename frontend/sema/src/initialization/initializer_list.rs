//! `std::initializer_list`: a pointer to a temporary array, and its length.

use crate::expressions::List;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// `E`, for `std::initializer_list<E>` or a reference to one. It may be dependent.
    pub fn listed_type(&self, ty: Type) -> Option<Type> {
        let (template, arguments) = match self.kind(self.program.types.without_reference(ty)) {
            TypeKind::Record(record) => {
                self.program[record].instance.map(|it| (it.template, it.arguments))?
            }
            TypeKind::Specialization(TemplateName::Known(template), arguments) => (template, arguments),
            _ => return None,
        };
        let Template { name: FunctionName::Identifier(name), at, .. } = self.program[template] else {
            return None;
        };
        match *arguments {
            [TemplateArgument::Type(element)]
                if self.program.unit.is_system(at) && self.text(name) == "initializer_list" =>
            {
                Some(element)
            }
            _ => None,
        }
    }

    pub(super) fn initializer_list(
        &mut self,
        ty: Type,
        element: Type,
        list: &'a List<'a>,
    ) -> Result<Operand<'a>> {
        let at = list.at;
        self.require_complete(ty, at, diag::TypeUse::Initialization)?;
        if list.elements.is_empty() {
            return Ok(self.zero(ty, at));
        }
        let elements: Vec<_> = (0..).zip(list.elements.iter().map(|it| it.clause)).collect();
        let parts = self.map_slice(&elements, |sema, (index, clause)| {
            Ok((index, sema.initialize_element(element, clause)?))
        })?;
        let array =
            self.program.types.array_of(element.with(Qualifiers::CONST), Extent::Known(parts.len() as u64));
        let array = self.with_category(
            self.materialized(self.aggregate(array, parts, None, at)),
            array,
            Category::Xvalue,
        );
        let fields = [(0, self.rvalue(array)?), (1, self.integer(Type::SIZE, parts.len() as i128, at))];
        Ok(self.aggregate(ty, self.alloc_slice(&fields), None, at))
    }
}
