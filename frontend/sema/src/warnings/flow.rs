//! `-Wreturn-type` and `-Wuninitialized`, from one forward pass over a body.
//!
//! The pass carries a [`State`]: whether control can be here, and which locals are unset on every path that leads
//! here. Where paths meet, their sets are intersected. It needs no graph and no fixed point, because a backward edge
//! can only set more variables: at the head of a loop it drops those that the loop may set, and at a label all.
//!
//! ```c
//! int sum, last;                    // unset: sum, last
//! for (int i = 0; i < n; i++) {     // unset: sum, since the loop assigns to last
//!   if (i > 0) sum += last;         // warns of sum
//!   last = i;
//! }
//! ```
//!
//! Any mention of a variable but a read may set it, as `&x` or a reference argument does. `x += 1` and `x++` are
//! reads. A branch on a constant goes one way, so `while (true)` and `assert(false)` have no way out.

use chevronc_diagnostics::Warning;
use rustc_hash::FxHashSet;

use super::Findings;
use crate::evaluate::fold;
use crate::tree::walk::{Node, for_each_child, unconverted};
use crate::tree::*;

pub(super) fn check<'a>(findings: &mut Findings<'_, 'a>, function: FunctionId, body: &Body<'a>) {
    let program = findings.program;
    let end = body.closing_brace;
    let ends_with_return =
        matches!(body.statements.last(), Some(Statement { kind: StatementKind::Return(_), .. }));
    let checks_return = !ends_with_return
        && needs_a_return(program, function)
        && program.unit.warns(Warning::ReturnType, end);
    let tracks_variables = program.unit.warns(Warning::Uninitialized, end);
    if !checks_return && !tracks_variables {
        return;
    }
    let mut flow = Flow {
        program,
        tracks_variables,
        state: State::nothing_unset(),
        breaks: State::Unreachable,
        continues: State::Unreachable,
        switches: Vec::new(),
        jump_targets: FxHashSet::default(),
        has_return: false,
        unset_reads: Vec::new(),
    };
    flow.block(body.statements);

    for (variable, at) in flow.unset_reads {
        let message =
            format!("variable '{}' is uninitialized when used here", program.display_variable(variable));
        findings.warn(Warning::Uninitialized, at, message, None);
    }
    if checks_return && flow.state.is_reachable() {
        let message = match flow.has_return {
            true => "non-void function does not return a value on every path",
            false => "non-void function does not return a value",
        };
        findings.warn(Warning::ReturnType, end, message, None);
    }
}

fn needs_a_return(program: &Program, id: FunctionId) -> bool {
    let function = &program[id];
    let is_main = function.owner == Owner::GLOBAL
        && matches!(function.name, FunctionName::Identifier(name) if program.text(name) == "main");
    !is_main && !function.attributes.never_returns && !program.signature(id).result.is_void()
}

/// Old programs declare the C library's ways out themselves, without the attribute.
fn never_returns(program: &Program, id: FunctionId) -> bool {
    let function = &program[id];
    let is_way_out =
        |name| matches!(program.text(name), "abort" | "exit" | "_Exit" | "_exit" | "longjmp" | "siglongjmp");
    function.attributes.never_returns
        || function.language == LanguageLinkage::C
            && matches!(function.name, FunctionName::Identifier(name) if is_way_out(name))
}

#[derive(Clone)]
enum State {
    Unreachable,
    Reachable { unset: Vec<VariableId> },
}

impl State {
    fn nothing_unset() -> Self {
        Self::Reachable { unset: Vec::new() }
    }

    fn is_reachable(&self) -> bool {
        matches!(self, Self::Reachable { .. })
    }

    fn unset(&self) -> &[VariableId] {
        match self {
            Self::Reachable { unset } => unset,
            Self::Unreachable => &[],
        }
    }

    fn mark_set(&mut self, variable: VariableId) {
        if let Self::Reachable { unset } = self {
            unset.retain(|&other| other != variable);
        }
    }

    /// Control leaves this point, and takes what is known with it.
    fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Unreachable)
    }

    /// Control also arrives by another path.
    fn join(&mut self, other: Self) {
        match (&mut *self, other) {
            (_, Self::Unreachable) => {}
            (Self::Unreachable, other) => *self = other,
            (Self::Reachable { unset }, other) => unset.retain(|variable| other.unset().contains(variable)),
        }
    }
}

struct OpenSwitch {
    /// The state in which control jumps to a case.
    entry: State,
    constant: Option<i128>,
    cases: Vec<(i128, i128)>,
    has_default: bool,
}

struct Flow<'p, 'a> {
    program: &'p Program<'a>,
    tracks_variables: bool,
    state: State,
    /// What the `break`s and the `continue`s of the innermost statements that take them have gathered so far.
    breaks: State,
    continues: State,
    switches: Vec<OpenSwitch>,
    /// The labels of the `goto`s that have been reached.
    jump_targets: FxHashSet<Label>,
    has_return: bool,
    /// The first one of each variable.
    unset_reads: Vec<(VariableId, TokenId)>,
}

impl<'a> Flow<'_, 'a> {
    fn children(&mut self, node: Node<'a>) {
        for_each_child(self.program, node, &mut |child| match child {
            Node::Statement(statement) => self.statement(statement),
            Node::Expression(expression) => self.expression(expression),
        });
    }

    fn block(&mut self, block: Block<'a>) {
        for statement in block {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Statement<'a>) {
        let node = Node::Statement(statement);
        match statement.kind {
            StatementKind::Declare(variable) => self.declare(variable, node),
            StatementKind::If(branch) => {
                self.block(branch.condition.declarations);
                let when_false = self.branch(branch.condition.value);
                self.block(branch.then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                self.block(branch.otherwise.unwrap_or_default());
                self.state.join(after_then);
            }
            StatementKind::While(repeated)
            | StatementKind::For(repeated)
            | StatementKind::DoWhile(repeated) => {
                self.repeat(statement, repeated);
            }
            StatementKind::Switch(switch) => self.switch(switch),
            StatementKind::Case { first, last } => {
                let switch = self.switches.last_mut().expect("a case is in a switch");
                switch.cases.push((first, last));
                if switch.constant.is_none_or(|value| (first..=last).contains(&value)) {
                    self.state.join(switch.entry.clone());
                }
            }
            StatementKind::Default => {
                let switch = self.switches.last_mut().expect("a default is in a switch");
                switch.has_default = true;
                if switch.constant.is_none() {
                    self.state.join(switch.entry.clone());
                }
            }
            StatementKind::Label(label) => {
                if self.state.is_reachable() || self.jump_targets.contains(&label) {
                    self.state = State::nothing_unset();
                }
            }
            StatementKind::Goto(label) => {
                if self.state.take().is_reachable() {
                    self.jump_targets.insert(label);
                }
            }
            StatementKind::Break => self.breaks.join(self.state.take()),
            StatementKind::Continue => self.continues.join(self.state.take()),
            StatementKind::Return(_) => {
                self.children(node);
                self.has_return = true;
                self.state = State::Unreachable;
            }
            StatementKind::Try(body, handlers) => {
                let mut thrown = self.state.clone();
                self.mark_what_may_be_set(node, &mut thrown);
                self.block(body);
                for handler in handlers {
                    let finished = std::mem::replace(&mut self.state, thrown.clone());
                    self.block(handler.body);
                    self.state.join(finished);
                }
            }
            _ => self.children(node),
        }
    }

    fn declare(&mut self, id: VariableId, declaration: Node<'a>) {
        let variable = &self.program[id];
        // `int x = x;` is a known way to silence the warning.
        let is_self_initialized =
            variable.initializer.is_some_and(|value| variable_read_by(value) == Some(id));
        if let State::Reachable { unset } = &mut self.state
            && self.tracks_variables
            && is_tracked(self.program, variable)
            && !is_self_initialized
        {
            unset.push(id);
        }
        self.children(declaration);
        if variable.initializer.is_some() {
            self.state.mark_set(id);
        }
        self.end_if_destructor_never_returns(variable.ty);
    }

    fn repeat(&mut self, statement: &'a Statement<'a>, repeated: &Loop<'a>) {
        self.block(repeated.setup);
        let mut head = self.state.take();
        self.mark_what_may_be_set(Node::Statement(statement), &mut head);
        self.state = head;

        let outer_breaks = self.breaks.take();
        let outer_continues = self.continues.take();
        let tests_last = matches!(statement.kind, StatementKind::DoWhile(_));
        if !tests_last {
            self.test_loop(repeated);
        }
        self.block(repeated.body);
        self.state.join(self.continues.take());
        if let Some(step) = repeated.step {
            self.expression(step);
        }
        if tests_last {
            self.test_loop(repeated);
        }
        self.state = std::mem::replace(&mut self.breaks, outer_breaks);
        self.continues = outer_continues;
    }

    fn test_loop(&mut self, repeated: &Loop<'a>) {
        if let Some(condition) = repeated.condition {
            self.block(condition.declarations);
            let when_false = self.branch(condition.value);
            self.breaks.join(when_false);
        }
    }

    fn switch(&mut self, switch: &Switch<'a>) {
        let value = switch.condition.value;
        self.block(switch.condition.declarations);
        self.expression(value);
        let constant = self.constant(value);
        self.switches.push(OpenSwitch {
            entry: self.state.take(),
            constant,
            cases: Vec::new(),
            has_default: false,
        });
        let outer_breaks = self.breaks.take();
        self.block(switch.body);
        self.state.join(std::mem::replace(&mut self.breaks, outer_breaks));

        let open = self.switches.pop().expect("it was pushed above");
        let has_case = |value: i128| open.cases.iter().any(|&(first, last)| (first..=last).contains(&value));
        let always_matches = match (constant, self.program.types.kind(unconverted(value).ty)) {
            (Some(value), _) => has_case(value),
            (None, TypeKind::Enum(id)) => {
                self.program.enumerators(id).iter().all(|&(_, value)| has_case(value))
            }
            (None, _) => false,
        };
        if !open.has_default && !always_matches {
            self.state.join(open.entry);
        }
    }

    /// Evaluates a condition. The state becomes that where it holds, and the result is that where it does not.
    fn branch(&mut self, condition: Operand<'a>) -> State {
        match condition.kind {
            ExpressionKind::Logical(LogicalOperator::And, left, right) => {
                let mut when_false = self.branch(left);
                when_false.join(self.branch(right));
                when_false
            }
            ExpressionKind::Logical(LogicalOperator::Or, left, right) => {
                let left_is_false = self.branch(left);
                let left_is_true = std::mem::replace(&mut self.state, left_is_false);
                let when_false = self.branch(right);
                self.state.join(left_is_true);
                when_false
            }
            _ => {
                self.expression(condition);
                match self.constant(condition) {
                    Some(0) => self.state.take(),
                    Some(_) => State::Unreachable,
                    None => self.state.clone(),
                }
            }
        }
    }

    fn constant(&self, expression: Operand<'a>) -> Option<i128> {
        if let Constant::Integer(value) = fold(self.program, expression)? { Some(value) } else { None }
    }

    fn expression(&mut self, expression: Operand<'a>) {
        if let Some(variable) = variable_read_by(expression) {
            if let ExpressionKind::CompoundAssign(update) = expression.kind {
                self.expression(update.value);
            }
            return self.read(variable, expression.at);
        }
        match expression.kind {
            ExpressionKind::Variable(variable) => self.state.mark_set(variable),
            ExpressionKind::Convert(Conversion::Discard, operand) if is_only_named(operand) => {}
            ExpressionKind::Logical(..) => {
                let when_false = self.branch(expression);
                self.state.join(when_false);
            }
            ExpressionKind::Conditional(condition, then, otherwise) => {
                let when_false = self.branch(condition);
                self.expression(then);
                let after_then = std::mem::replace(&mut self.state, when_false);
                self.expression(otherwise);
                self.state.join(after_then);
            }
            _ => {
                self.children(Node::Expression(expression));
                if self.never_finishes(expression) {
                    self.state = State::Unreachable;
                }
                if !expression.is_glvalue() {
                    self.end_if_destructor_never_returns(expression.ty);
                }
            }
        }
    }

    fn read(&mut self, variable: VariableId, at: TokenId) {
        if self.state.unset().contains(&variable)
            && self.unset_reads.iter().all(|&(other, _)| other != variable)
        {
            self.unset_reads.push((variable, at));
        }
    }

    fn never_finishes(&self, expression: Operand<'a>) -> bool {
        match expression.kind {
            ExpressionKind::Throw(_) => true,
            ExpressionKind::Call(call) => match call.callee {
                Callee::Direct(callee) | Callee::Method(callee, _) | Callee::Virtual(callee, _) => {
                    never_returns(self.program, callee)
                }
                Callee::MethodPointer(..) | Callee::Indirect(_) => false,
            },
            _ => false,
        }
    }

    /// Logging libraries end the program in this way. Control stops here, a little before it really does.
    fn end_if_destructor_never_returns(&mut self, ty: Type) {
        let destructor = self.program.types.record(ty).and_then(|record| self.program[record].destructor);
        if destructor.is_some_and(|destructor| self.program[destructor].attributes.never_returns) {
            self.state = State::Unreachable;
        }
    }

    fn mark_what_may_be_set(&self, node: Node<'a>, state: &mut State) {
        if state.unset().is_empty() {
            return;
        }
        match node {
            Node::Expression(&Expression { kind: ExpressionKind::Variable(variable), .. }) => {
                state.mark_set(variable)
            }
            Node::Expression(expression) if variable_read_by(expression).is_some() => {
                if let ExpressionKind::CompoundAssign(update) = expression.kind {
                    self.mark_what_may_be_set(Node::Expression(update.value), state);
                }
            }
            _ => for_each_child(self.program, node, &mut |child| self.mark_what_may_be_set(child, state)),
        }
    }
}

/// Arrays and classes are set a part at a time, which this analysis does not follow.
fn is_tracked(program: &Program, variable: &Variable) -> bool {
    let is_scalar = matches!(
        program.types.kind(variable.ty),
        TypeKind::Bool | TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Pointer(_) | TypeKind::Enum(_)
    );
    is_scalar
        && variable.name.is_some()
        && variable.storage == Storage::Automatic
        && !variable.ty.is_volatile()
}

fn variable_read_by(expression: Operand) -> Option<VariableId> {
    let place = match expression.kind {
        ExpressionKind::Convert(Conversion::Load, place) | ExpressionKind::Step(_, _, place) => place,
        ExpressionKind::CompoundAssign(update) => update.target,
        _ => return None,
    };
    if let ExpressionKind::Variable(variable) = place.kind { Some(variable) } else { None }
}

/// As in `(void)x`.
fn is_only_named(expression: Operand) -> bool {
    matches!(unconverted(expression).kind, ExpressionKind::Variable(_))
}
