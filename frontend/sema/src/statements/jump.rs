//! Labels and `return`.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn label(&mut self, name: Symbol, at: TokenId) -> Result<StatementKind<'a>> {
        match self.body.labels.insert(name, at) {
            Some(previous) => {
                Err(self.conflict(at, format!("redefinition of label '{}'", self.text(name)), previous))
            }
            None => Ok(StatementKind::Label(name)),
        }
    }

    pub fn check_labels(&mut self) {
        for (name, at) in std::mem::take(&mut self.body.gotos) {
            if !self.body.labels.contains_key(&name) {
                self.report(self.error(at, format!("use of undeclared label '{}'", self.text(name))));
            }
        }
    }

    pub(super) fn return_value(
        &mut self,
        syntax: Option<&'a ast::Expression<'a>>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let function = self.context.function.expect("statements stand in functions");
        let source = syntax.map(|syntax| self.source(syntax)).transpose()?;
        if self.program[function].has_deduced_result {
            let value = syntax.zip(source).map(|(syntax, source)| match source {
                Source::Value(value) => (source, self.declared_type(syntax, value)),
                _ => (source, Type::ERROR),
            });
            self.deduce_result(function, value, at)?;
        }
        let result = self.program.signature(function).result;
        let name = |sema: &Self| sema.program.display_function(function);
        match source {
            None if result.is_void() => Ok(None),
            None => bail!(self, at, "non-void function '{}' should return a value", name(self)),
            Some(Source::Value(value)) if result.is_void() && value.ty.is_void() => Ok(Some(value)),
            Some(_) if result.is_void() => {
                bail!(self, at, "void function '{}' should not return a value", name(self))
            }
            Some(source) => {
                match self.moved_local(source, result).map(|moved| self.copy_initialize(result, moved)) {
                    Some(Ok(value)) => Ok(Some(value)),
                    _ => self.copy_initialize(result, source).map(Some),
                }
            }
        }
    }

    /// A local that is returned by name is first tried as an rvalue.
    fn moved_local(&self, source: Source<'a>, result: Type) -> Option<Source<'a>> {
        let Source::Value(value @ &Expression { kind: ExpressionKind::Variable(id), .. }) = source else {
            return None;
        };
        let variable = &self.program[id];
        let needs_code =
            self.program.types.record(variable.ty).is_some_and(|record| !self.is_copied_as_bytes(record));
        (needs_code && variable.is_automatic() && self.is_record(result))
            .then(|| Source::Value(self.with_category(value, value.ty, Category::Xvalue)))
    }
}
