//! Labels and `goto`, with GNU's local labels and labels as values.
//!
//! The address of a label is only a number, and so a constant. `goto *address` stores it and goes to a `switch` at the
//! start of the function, which has a `goto` for each label whose address is taken.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::jump::JumpPoint;
use crate::prelude::*;

/// Those of the function body being analysed.
#[derive(Default)]
pub(super) struct Labels<'a> {
    defined: FxHashMap<Label, JumpPoint<'a>>,
    gotos: Vec<(Label, JumpPoint<'a>)>,
    /// What `__label__` has declared in the open blocks, outermost first.
    pub local: Vec<(TokenId, Symbol)>,
    /// Where each address is first taken. It is one more than the position here.
    addressed: IndexMap<Label, JumpPoint<'a>, FxBuildHasher>,
    computed: Vec<JumpPoint<'a>>,
    /// The variable in which a computed `goto` leaves its address.
    destination: Option<VariableId>,
}

impl<'a> Sema<'a> {
    pub(super) fn declare_local_labels(&mut self, names: &[(TokenId, Symbol)]) {
        self.body.labels.local.extend(names);
    }

    fn label_named(&self, name: Symbol) -> Label {
        let local = self.body.labels.local.iter().rfind(|&&(_, other)| other == name);
        local.map_or(Label::Named(name), |&(at, _)| Label::Local(name, at))
    }

    pub(super) fn label(&mut self, name: Symbol, at: TokenId) -> Result<StatementKind<'a>> {
        let label = self.label_named(name);
        match self.body.labels.defined.insert(label, self.jump_point(at)) {
            Some(previous) => Err(self.conflict(at, diag::LabelRedefinition(name), previous.at)),
            None => Ok(StatementKind::Label(label)),
        }
    }

    pub(super) fn goto(&mut self, name: Symbol, at: TokenId) -> StatementKind<'a> {
        let label = self.label_named(name);
        self.body.labels.gotos.push((label, self.jump_point(at)));
        StatementKind::Goto(label)
    }

    /// `&&name`
    pub fn label_address(&mut self, name: Symbol, at: TokenId) -> Result<Operand<'a>> {
        if self.context.function.is_none() {
            bail!(self, at, diag::LabelAddressOutsideFunction);
        }
        let label = self.label_named(name);
        let point = self.jump_point(at);
        let entry = self.body.labels.addressed.entry(label);
        let number = entry.index() + 1;
        entry.or_insert(point);
        let pointer = self.program.types.pointer_to(Type::VOID);
        Ok(self.convert_scalar(self.integer(Type::SIZE, number as i128, at), pointer))
    }

    pub(super) fn computed_goto(
        &mut self,
        address: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<StatementKind<'a>> {
        let (pointer, address) =
            (self.program.types.pointer_to(Type::VOID.with(Qualifiers::CONST)), self.clause(address)?);
        let address = self.copy_initialize(pointer, address)?;
        let point = self.jump_point(at);
        if self.has_cleanups(point) {
            bail!(self, at, diag::UnsupportedComputedJump);
        }
        self.body.labels.computed.push(point);
        let destination = match self.body.labels.destination {
            Some(destination) => destination,
            None => self.program.variables.push(self.plain_variable(Type::SIZE, Storage::Automatic, at)),
        };
        self.body.labels.destination = Some(destination);
        let store =
            ExpressionKind::Assign(self.variable(destination, at), self.convert_scalar(address, Type::SIZE));
        self.push_statement(StatementKind::Expression(self.prvalue(store, Type::SIZE, at)), at);
        Ok(StatementKind::Goto(Label::Dispatch))
    }

    /// Checks the jumps of a finished body, and adds the `switch` that its computed ones need.
    pub fn check_labels(&mut self) {
        let Labels { defined, mut gotos, addressed, computed, destination, .. } =
            std::mem::take(&mut self.body.labels);
        for (&label, &point) in &addressed {
            match defined.get(&label) {
                Some(_) => gotos.extend(computed.iter().map(|&from| (label, from))),
                None => gotos.push((label, point)),
            }
        }
        for (label, from) in gotos {
            match (defined.get(&label), label) {
                (Some(&to), _) => self.check_jump(from, to, from.at),
                (None, Label::Named(name) | Label::Local(name, _)) => {
                    self.report(self.error(from.at, diag::UndeclaredLabel(name)))
                }
                (None, Label::Dispatch) => unreachable!("no source names it"),
            }
        }
        if let Some(destination) = destination {
            self.add_dispatch(destination, addressed.into_keys());
        }
    }

    /// Puts `if (0) dispatch: switch (destination) { case 1: goto first; ... }` before all that the body declares.
    fn add_dispatch(&mut self, destination: VariableId, labels: impl Iterator<Item = Label>) {
        let at = self.program[destination].at;
        let block = |kinds: &[StatementKind<'a>]| {
            self.alloc_slice(&kinds.iter().map(|&kind| Statement { kind, at }).collect::<Vec<_>>())
        };
        // Any other address is undefined, so the first label is also the default.
        let mut cases = vec![StatementKind::Default];
        for (number, label) in (1..).zip(labels) {
            cases.extend([StatementKind::Case { first: number, last: number }, StatementKind::Goto(label)]);
        }
        let value = self.converted(Conversion::Load, self.variable(destination, at), Type::SIZE);
        let switch = Switch { condition: Condition { declarations: &[], value }, body: block(&cases) };
        let then = block(&[StatementKind::Label(Label::Dispatch), StatementKind::Switch(self.alloc(switch))]);
        let never = Condition { declarations: &[], value: self.integer(Type::BOOL, 0, at) };
        let skipped = StatementKind::If(self.alloc(If { condition: never, then, otherwise: None }));
        let prologue = block(&[StatementKind::Declare(destination), skipped]);
        let is_initializer = |it: &&Statement| {
            matches!(
                it.kind,
                StatementKind::InitializeBase(..)
                    | StatementKind::InitializeField { .. }
                    | StatementKind::Delegate(_)
            )
        };
        let start = self.body.statements.iter().take_while(is_initializer).count();
        self.body.statements.splice(start..start, prologue.iter().copied());
    }
}
