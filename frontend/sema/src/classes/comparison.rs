//! Defaulted comparisons, as [class.compare] describes them. Each compares the bases and then the fields, in order.

use crate::declarations::{BodySource, FunctionFacts, PendingExceptions};
use crate::expressions::Ordering;
use crate::names::{EVERYWHERE, Friend};
use crate::prelude::*;

const EQUAL: BinaryOperator = BinaryOperator::Compare(Comparison::Equal);

impl<'a> Sema<'a> {
    /// The class that a function compares, if it is one that may be defaulted.
    pub fn compared_class(&self, id: FunctionId) -> Option<RecordId> {
        let FunctionName::Operator(Operator::Binary(BinaryOperator::Compare(_) | BinaryOperator::ThreeWay)) =
            self.program[id].name
        else {
            return None;
        };
        self.program
            .types
            .record(self.program.types.without_reference(*self.program.signature(id).parameters.first()?))
    }

    /// A class that defaults `<=>`, and declares no `==`, gets one that is like it.
    pub(super) fn declare_implicit_equality(&mut self, record: RecordId) {
        let (equal, three_way) = (
            Key::Operator(Operator::Binary(EQUAL)),
            Key::Operator(Operator::Binary(BinaryOperator::ThreeWay)),
        );
        let scope = self.records[record].scope;
        let declared = |sema: &Self, key: Key| -> Vec<FunctionId> {
            let members = sema
                .declared_members(record, key)
                .into_iter()
                .filter_map(|it| if let Entity::Function(id) = it { Some(id) } else { None });
            let friends = sema.records[record]
                .friends
                .iter()
                .filter_map(|it| if let Friend::Function(id) = it { Some(*id) } else { None });
            members.chain(friends).filter(|&id| sema.program[id].name == key.function_name()).collect()
        };
        for model in declared(self, three_way) {
            let Some(source @ BodySource::Comparison(_)) = self.functions[model].source else { continue };
            self.load_declarations(scope, equal, EVERYWHERE);
            if !self.declared_members(record, equal).is_empty() || !declared(self, equal).is_empty() {
                return;
            }
            let ty = self.function_of(Signature { result: Type::BOOL, ..*self.program.signature(model) });
            let function = Function {
                name: equal.function_name(),
                ty,
                has_deduced_result: false,
                virtuality: None,
                ..self.program[model]
            };
            let id = self.program.functions.push(function);
            let requires = self.functions[model].requires;
            let exceptions = PendingExceptions::Implicit;
            self.functions.push(FunctionFacts {
                source: Some(source),
                requires,
                exceptions,
                ..FunctionFacts::new(ty)
            });
            match function.has_this {
                true => self.scopes.bind(scope, equal, Entity::Function(id), function.at),
                false => self.in_scope(scope, |sema| sema.befriend(Friend::Function(id))),
            }
        }
    }

    pub(super) fn is_comparison_deleted(&mut self, id: FunctionId) -> bool {
        self.trial_comparisons(id).is_none()
    }

    /// The comparisons that the function makes, if all are valid.
    pub fn trial_comparisons(&mut self, id: FunctionId) -> Option<&'a [Operand<'a>]> {
        if let Some(known) = self.functions[id].comparisons {
            return known;
        }
        let (record, at) = (self.compared_class(id)?, self.program[id].at);
        // While its comparisons are being resolved, the function must not be chosen for one of them.
        self.functions[id].comparisons = Some(None);
        let comparisons = self.switch_context(self.records[record].scope, |sema| {
            sema.context = Context { is_evaluated: false, errors: ErrorMode::Substitution, ..sema.context };
            let object = sema.lvalue(
                ExpressionKind::Uninitialized,
                sema.program[record].ty.with(Qualifiers::CONST),
                at,
            );
            sema.comparisons(id, object, object).ok()
        });
        self.functions[id].comparisons = Some(comparisons);
        comparisons
    }

    fn comparisons(
        &mut self,
        id: FunctionId,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Result<&'a [Operand<'a>]> {
        let Function {
            name: FunctionName::Operator(Operator::Binary(operator)), at, has_deduced_result, ..
        } = self.program[id]
        else {
            unreachable!("only a comparison is defaulted")
        };
        if !matches!(operator, EQUAL | BinaryOperator::ThreeWay) {
            let rewritten = self.rewritten_comparison(operator, left, right, at)?;
            return Ok(self.alloc_slice(&[rewritten]));
        }
        let result = self.program.signature(id).result;
        let pairs: Vec<_> = self.compared_parts(left)?.into_iter().zip(self.compared_parts(right)?).collect();
        self.map_slice(&pairs, |sema, (left, right)| {
            let compared = sema.binary(operator, Clause::Value(left), Clause::Value(right), at);
            match compared {
                _ if operator == EQUAL => sema.condition_value(compared?),
                Ok(compared) if has_deduced_result => {
                    sema.ordering_of(compared.ty).map(|_| compared).ok_or(Error::Rejected)
                }
                Ok(compared) => sema.cast(CastStyle::Static, result, Clause::Value(compared), at),
                Err(error) => {
                    sema.synthesized_ordering(sema.ordering_of(result).ok_or(error)?, left, right, at)
                }
            }
        })
    }

    /// The bases and fields of an object, with each array spelled out.
    fn compared_parts(&mut self, object: Operand<'a>) -> Result<Vec<Operand<'a>>> {
        let record = self.program.types.record(object.ty).expect("a class is compared");
        let mut pending = Vec::new();
        for base in self.bases_of(record).collect::<Vec<_>>() {
            pending.push(self.as_base(object, base)?);
        }
        for &id in &self.program[record].fields {
            let Field { ty, name, bit_width, .. } = self.program[id];
            let is_variant =
                self.program[record].key == RecordKey::Union || (name.is_none() && bit_width.is_none());
            if is_variant || self.is_reference(ty) {
                return Err(Error::Rejected);
            }
            pending.extend(name.map(|_| self.field(object, id, object.at)));
        }
        pending.reverse();
        let mut parts = Vec::new();
        while let Some(part) = pending.pop() {
            match self.is_array(part.ty) {
                true => pending.extend(self.elements_of(part)?.into_iter().rev()),
                false => parts.push(part),
            }
        }
        Ok(parts)
    }

    pub fn comparison_body(&mut self, id: FunctionId) -> Result<Body<'a>> {
        let (Function { at, name, has_deduced_result, has_this, .. }, signature) =
            (self.program[id], *self.program.signature(id));
        let parameters = self.map_slice(signature.parameters, |sema, ty| {
            Ok(sema.program.variables.push(sema.plain_variable(ty, Storage::Parameter, at)))
        })?;
        let right = self.variable(parameters[parameters.len() - 1], at);
        let left = if has_this { self.own_object(at).1 } else { self.variable(parameters[0], at) };
        let comparisons = self.comparisons(id, left, right)?;
        let last = if name == FunctionName::Operator(Operator::Binary(BinaryOperator::ThreeWay)) {
            let weakest =
                comparisons.iter().filter_map(|it| self.ordering_of(it.ty)).max().unwrap_or(Ordering::Strong);
            let result = if has_deduced_result { self.ordering_type(weakest, at)? } else { signature.result };
            self.program[id].ty = self.function_of(Signature { result, ..signature });
            for &comparison in comparisons {
                self.return_unless_equivalent(comparison, result)?;
            }
            let equal = self.ordering_value(Ordering::Strong, "equal", at)?;
            self.cast(CastStyle::Static, result, Clause::Value(equal), at)?
        } else {
            let both = |left, right| {
                self.prvalue(ExpressionKind::Logical(LogicalOperator::And, left, right), Type::BOOL, at)
            };
            comparisons.iter().copied().reduce(both).unwrap_or_else(|| self.integer(Type::BOOL, 1, at))
        };
        self.push_statement(StatementKind::Return(Some(last)), at);
        Ok(Body {
            parameters,
            statements: self.take_statements(0),
            handlers: &[],
            exception_list: &[],
            named_result: None,
            closing_brace: at,
        })
    }

    /// `auto order = comparison; if (order != 0) return order;`
    fn return_unless_equivalent(&mut self, comparison: Operand<'a>, result: Type) -> Result<()> {
        let at = comparison.at;
        let order = self.hidden_variable(comparison.ty.unqualified(), comparison);
        let (order, zero) =
            (Clause::Value(self.variable(order, at)), Clause::Value(self.integer(Type::INT, 0, at)));
        let differs = self.binary(BinaryOperator::Compare(Comparison::NotEqual), order, zero, at)?;
        let condition = Condition { declarations: &[], value: self.condition_value(differs)? };
        let value = self.copy_initialize(result, order)?;
        let then = self.alloc_slice(&[Statement { kind: StatementKind::Return(Some(value)), at }]);
        self.push_statement(StatementKind::If(self.alloc(If { condition, then, otherwise: None })), at);
        Ok(())
    }
}
