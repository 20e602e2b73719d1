//! What a variable in device memory may need. No code runs when the device starts or stops, so CUDA allows only
//! constant initialisers, "empty constructors" and "empty destructors".

use super::*;

impl Program<'_> {
    pub fn needs_code_on_device(&self, variable: &Variable) -> bool {
        let has_value = variable.value.is_some() && variable.space != MemorySpace::Shared;
        let is_constructed = variable.initializer.is_some_and(|initializer| !self.does_nothing(initializer));
        !self.is_destroyed_by_nothing(variable.ty) || (is_constructed && !has_value)
    }

    /// Whether a type has at most an empty destructor.
    pub fn is_destroyed_by_nothing(&self, ty: Type) -> bool {
        let Some(class) = self.types.record(self.types.innermost_element(ty)).map(|id| &self[id]) else {
            return true;
        };
        let Some(destructor) = class.destructor.map(|id| &self[id]) else { return true };
        let fields = class.fields.iter().map(|&field| self[field].ty);
        let mut parts = fields.chain(class.bases.iter().map(|base| self[base.record].ty));
        destructor.virtuality.is_none()
            && destructor.body.is_some_and(|body| body.statements.is_empty())
            && (class.key == RecordKey::Union || parts.all(|part| self.is_destroyed_by_nothing(part)))
    }

    /// Whether an initialiser is at most an empty constructor.
    fn does_nothing(&self, initializer: &Expression) -> bool {
        match initializer.kind {
            ExpressionKind::Uninitialized => true,
            ExpressionKind::Aggregate(aggregate) => {
                aggregate.parts.is_empty() && aggregate.filler.is_some_and(|filler| self.does_nothing(filler))
            }
            ExpressionKind::Construct(construct) if construct.arguments.is_empty() => {
                let is_dynamic =
                    self.types.record(initializer.ty).is_some_and(|class| self[class].is_dynamic());
                self[construct.constructor].body.filter(|_| !is_dynamic).is_some_and(|body| {
                    body.statements.iter().all(|statement| match statement.kind {
                        StatementKind::InitializeField { value, .. }
                        | StatementKind::InitializeBase(_, value) => self.does_nothing(value),
                        StatementKind::Block(statements) => statements.is_empty(),
                        _ => false,
                    })
                })
            }
            _ => false,
        }
    }
}
