//! Extends the lives of the temporaries that a variable's references are bound to, by [class.temporary].
//!
//! The walk goes from the initialiser through whatever still denotes the same object or a part of it, and through
//! the braces of aggregates. In `const int &n = flag ? Pair().first : f(Pair()).first`, it reaches the first `Pair`.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn extend_temporaries(&mut self, initializer: Operand<'a>, storage: Storage) -> Result<Operand<'a>> {
        use Conversion::*;
        let mut extend = |inner| self.extend_temporaries(inner, storage);
        let kind = match initializer.kind {
            ExpressionKind::Temporary(value, _) => {
                let value = extend(value)?;
                let value = self.alloc(Expression { ty: initializer.ty, ..*value });
                match storage {
                    Storage::Automatic => ExpressionKind::Temporary(value, Lifetime::Block),
                    _ => return self.static_temporary(initializer, value, storage),
                }
            }
            ExpressionKind::Field(object, field) => match self.is_reference(self.program[field].ty) {
                true => return Ok(initializer),
                false => ExpressionKind::Field(self.extend_temporaries(object, storage)?, field),
            },
            ExpressionKind::FieldThroughPointer(object, pointer) => {
                ExpressionKind::FieldThroughPointer(extend(object)?, pointer)
            }
            ExpressionKind::Index(first, index) => {
                ExpressionKind::Index(self.extend_array(first, storage)?, index)
            }
            ExpressionKind::Convert(
                conversion @ (ToBase | ToDerived | Dynamic | Reinterpret | Pointer),
                inner,
            ) if initializer.is_glvalue() => ExpressionKind::Convert(conversion, extend(inner)?),
            ExpressionKind::Convert(Identity, inner) => ExpressionKind::Convert(Identity, extend(inner)?),
            ExpressionKind::Comma(first, second) => ExpressionKind::Comma(first, extend(second)?),
            ExpressionKind::Conditional(condition, then, otherwise) => {
                ExpressionKind::Conditional(condition, extend(then)?, extend(otherwise)?)
            }
            ExpressionKind::DefaultMember(value) => ExpressionKind::DefaultMember(extend(value)?),
            ExpressionKind::Aggregate(aggregate) if !aggregate.is_parenthesized => {
                return self.extend_parts(initializer, aggregate, storage);
            }
            _ => return Ok(initializer),
        };
        Ok(self.alloc(Expression { kind, ..*initializer }))
    }

    /// Gives `holder` the temporaries that follow the first `known` variables, in the order of the source.
    pub fn number_temporaries(&mut self, holder: VariableId, known: usize) {
        let count = self.program.variables.len() - known;
        let made = self.program.variables.values_mut().rev().take(count);
        let mut own: Vec<_> = made.filter(|it| it.is_extended_temporary && it.holder.is_none()).collect();
        own.sort_by_key(|it| it.at);
        (0..).zip(own).for_each(|(position, it)| it.holder = Some((holder, position)));
    }

    /// `first` may be an array that has decayed.
    fn extend_array(&mut self, first: Operand<'a>, storage: Storage) -> Result<Operand<'a>> {
        let ExpressionKind::Convert(Conversion::Decay, array) = first.kind else { return Ok(first) };
        let kind = ExpressionKind::Convert(Conversion::Decay, self.extend_temporaries(array, storage)?);
        Ok(self.alloc(Expression { kind, ..*first }))
    }

    /// An `initializer_list` holds its array as a reference would.
    fn extend_parts(
        &mut self,
        whole: Operand<'a>,
        aggregate: &Aggregate<'a>,
        storage: Storage,
    ) -> Result<Operand<'a>> {
        if self.element_record(whole.ty).is_none() || self.is_c() {
            return Ok(whole);
        }
        let is_list = self.listed_type(whole.ty).is_some();
        let bases = self.map_slice(aggregate.bases, |sema, base| sema.extend_temporaries(base, storage))?;
        let parts = self.map_slice(aggregate.parts, |sema, (position, part)| {
            let part = if is_list {
                sema.extend_array(part, storage)
            } else {
                sema.extend_temporaries(part, storage)
            };
            Ok((position, part?))
        })?;
        let kind = ExpressionKind::Aggregate(self.alloc(Aggregate { bases, parts, ..*aggregate }));
        Ok(self.alloc(Expression { kind, ..*whole }))
    }

    /// An unnamed variable in place of `temporary`. It is initialised where that stands, and only if control gets there.
    fn static_temporary(
        &mut self,
        temporary: Operand<'a>,
        value: Operand<'a>,
        storage: Storage,
    ) -> Result<Operand<'a>> {
        let at = temporary.at;
        let id = self.program.variables.push(Variable {
            space: self.default_space(),
            is_extended_temporary: true,
            ..self.plain_variable(value.ty, storage, at)
        });
        self.set_initializer(id, value)?;
        let object = self.alloc(Expression { kind: ExpressionKind::Variable(id), ..*temporary });
        if self.program[id].value.is_some() && self.destructor_of(value.ty).is_none() {
            return Ok(object);
        }
        let declaration = self.alloc_slice(&[Statement { kind: StatementKind::Declare(id), at }]);
        let declaration = self.prvalue(ExpressionKind::Statements(declaration, None), Type::VOID, at);
        Ok(self.alloc(Expression { kind: ExpressionKind::Comma(declaration, object), ..*temporary }))
    }
}
