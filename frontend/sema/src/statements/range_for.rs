//! The range-based `for`, rewritten as [stmt.ranged] says.

use crate::declarations::Head;
use crate::expressions::Overloads;
use crate::initialization::Initializer;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn range_for(
        &mut self,
        setup: Option<&'a ast::Statement<'a>>,
        variable: &'a ast::Declaration<'a>,
        range: &'a ast::Expression<'a>,
        body: TokenRange,
    ) -> Result<StatementKind<'a>> {
        let at = range.at;
        let (setup, head) = self.collect_statements(|sema| {
            setup.map(|setup| sema.statement(setup)).transpose()?;
            sema.range_head(range)
        });
        let head = self.recover(head);
        let (body, ()) = self.collect_statements(|sema| {
            let element = head
                .ok_or(Error::Reported)
                .and_then(|(_, _, begin)| sema.unary(UnaryOperator::Dereference, begin, at));
            let declared = sema.declare_element(variable, element);
            sema.recover(declared);
            let statements = sema.loop_body(body);
            sema.body.statements.extend(statements);
        });
        let (value, step, _) = head.ok_or(Error::Reported)?;
        let condition = Some(Condition { declarations: &[], value });
        Ok(StatementKind::For(self.alloc(Loop { setup, condition, step: Some(step), body })))
    }

    /// Declares the range and its ends, and gives the loop's test, its step and the iterator.
    fn range_head(
        &mut self,
        syntax: &'a ast::Expression<'a>,
    ) -> Result<(Operand<'a>, Operand<'a>, Operand<'a>)> {
        let at = syntax.at;
        let range = self.range_object(syntax)?;
        let (begin, end) = match self.kind(range.ty) {
            TypeKind::Array(_, extent) => {
                let length = match extent {
                    Extent::Known(length) => self.integer(Type::SIZE, length.into(), at),
                    Extent::Variable(length) => self.variable_length(length, at)?,
                    _ => {
                        bail!(self, at, diag::RangeOfUnknownLength(range.ty))
                    }
                };
                let first = self.rvalue(range)?;
                (
                    first,
                    self.pointer_offset(Step::Increment, first, length, at)?.expect("a length is an integer"),
                )
            }
            TypeKind::Record(_) => (self.range_end(range, "begin")?, self.range_end(range, "end")?),
            _ => bail!(self, at, diag::NotARange(range.ty)),
        };
        let (begin, end) = (self.copied_to_local(begin)?, self.copied_to_local(end)?);
        let test = self.binary(
            BinaryOperator::Compare(Comparison::NotEqual),
            Clause::Value(begin),
            Clause::Value(end),
            at,
        )?;
        Ok((
            self.condition_value(test)?,
            self.increment_or_decrement(Step::Increment, Fixity::Prefix, begin, at)?,
            begin,
        ))
    }

    /// `auto &&range = ...`. A braced list stands for a constant array.
    fn range_object(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Operand<'a>> {
        let range = match self.clause(syntax)? {
            clause @ Clause::List(list) if let Some(first) = list.elements.first() => {
                let element = self.deduce_placeholder(Type::AUTO, first.clause)?.with(Qualifiers::CONST);
                let array = self.program.types.array_of(element, Extent::Unknown);
                let value = self.copy_initialize(array, clause)?;
                self.with_category(
                    self.materialized(value),
                    value.ty.with(Qualifiers::CONST),
                    Category::Xvalue,
                )
            }
            clause => self.value_of(clause)?,
        };
        let range = self.extend_temporaries(self.materialized(range), Storage::Automatic)?;
        let reference = self.program.types.reference_to(range.ty, ReferenceKind::Lvalue);
        let variable = self.hidden_variable(reference, range);
        Ok(self.variable(variable, syntax.at))
    }

    /// `range.begin()`, or else `begin(range)`.
    fn range_end(&mut self, range: Operand<'a>, name: &str) -> Result<Operand<'a>> {
        let at = range.at;
        self.require_complete(range.ty, at, diag::TypeUse::Range)?;
        if let Some(key) = self.known_symbol(name).map(Key::Word) {
            let has_both =
                ["begin", "end"].map(|name| self.known_symbol(name).map(Key::Word)).into_iter().all(|key| {
                    key.is_some_and(|key| {
                        self.in_sfinae_context(|sema| sema.find_member(range.ty, key, at)).is_ok()
                    })
                });
            if has_both {
                let members = self.find_member(range.ty, key, at)?;
                return self.call_overloads(
                    &Overloads::new(key, self.alloc_slice(&members), Some(range), at),
                    &[],
                    at,
                );
            }
            let (mut found, arguments) = (Entities::new(), [Clause::Value(range)]);
            self.add_argument_dependent(key, &arguments, &mut found);
            if !found.is_empty() {
                return self.call_overloads(
                    &Overloads::new(key, self.alloc_slice(&found), None, at),
                    &arguments,
                    at,
                );
            }
        }
        bail!(self, at, diag::RangeWithoutMember(range.ty, name.into()))
    }

    fn copied_to_local(&mut self, value: Operand<'a>) -> Result<Operand<'a>> {
        let ty = self.decayed(value.ty).unqualified();
        let initializer = self.copy_initialize(ty, Clause::Value(value))?;
        let variable = self.hidden_variable(ty, initializer);
        Ok(self.variable(variable, value.at))
    }

    fn declare_element(
        &mut self,
        declaration: &'a ast::Declaration<'a>,
        element: Result<Operand<'a>>,
    ) -> Result<()> {
        let initializer = element.map(|element| Initializer::Copy(Clause::Value(element)));
        let (specifiers, syntax) = match declaration.kind {
            ast::DeclarationKind::Simple(specifiers, [syntax]) => (specifiers, syntax),
            ast::DeclarationKind::StructuredBinding(binding) => {
                return self.structured_binding(binding, initializer);
            }
            _ => unreachable!("the grammar has only these two forms"),
        };
        let declared = initializer.and_then(|initializer| {
            if specifiers.is_thread_local
                || specifiers.storage.is_some_and(|it| it != ast::StorageClass::Automatic)
            {
                bail!(self, declaration.at, diag::RangeVariableStorageClass);
            }
            let base = self.specifier_type(specifiers)?;
            let declared = self.analyze_declarator(specifiers, base, syntax)?;
            let variable = self.variable_from(&declared, Head::None)?;
            self.define_local(variable, initializer).map(drop)
        });
        declared.inspect_err(|_| self.abandon_declarator(specifiers, &syntax.declarator))
    }
}
