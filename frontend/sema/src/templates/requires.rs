//! Requires-expressions. Each requirement is analysed in turn, and the first that is not valid makes the whole false.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn requires_expression(&mut self, syntax: &ast::Requires, at: TokenId) -> Result<Operand<'a>> {
        // Outside a template, a requirement that is not valid is an error of the program. g++ lets that pass.
        let context = Context { is_evaluated: false, errors: ErrorMode::Substitution, ..self.context };
        let outcome = self.in_context(context, |sema| {
            sema.in_new_scope(ScopeKind::Prototype, |sema| sema.check_requirements(syntax))
        });
        let holds = match outcome {
            Ok(()) => true,
            Err(Error::Rejected) => false,
            Err(error) => return Err(error),
        };
        Ok(self.integer(Type::BOOL, holds.into(), at))
    }

    fn check_requirements(&mut self, syntax: &ast::Requires) -> Result<()> {
        if let Some(range) = syntax.parameters.filter(|range| !range.is_empty()) {
            let parameters = self.parser.clone().parameters(range, self);
            let parameters = parameters.map_err(|error| self.report_syntax_error(error))?;
            self.declare_prototype_parameters(parameters)?;
        }
        let mut cursor = syntax.requirements;
        while !cursor.is_empty() {
            let requirement = self.parser.clone().requirement(&mut cursor, self);
            let requirement = requirement.map_err(|error| self.report_syntax_error(error))?;
            self.check_requirement(*requirement)?;
        }
        Ok(())
    }

    fn check_requirement(&mut self, requirement: ast::Requirement<'a>) -> Result<()> {
        match requirement {
            ast::Requirement::Type(ty) => self.known_type(ty).map(drop),
            ast::Requirement::Nested(constraint) if self.constraint_holds(constraint)? => Ok(()),
            ast::Requirement::Nested(_) => Err(Error::Rejected),
            ast::Requirement::Expression { value, is_noexcept, constraint } => {
                let value = self.expression(value)?;
                if is_noexcept && self.can_throw(value) {
                    return Err(Error::Rejected);
                }
                let Some(concept) = constraint else { return Ok(()) };
                let ty = self.type_with_category(value);
                self.check_type_constraint(concept, ty, value.at)
            }
        }
    }
}
