//! Visits the statements and expressions of a body.

use super::*;

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Statement(&'a Statement<'a>),
    Expression(Operand<'a>),
}

/// Visits `node`, and then everything within it. A lambda's body is a function of its own, and is not within.
pub(crate) fn walk<'a>(program: &Program<'a>, node: Node<'a>, visit: &mut dyn FnMut(Node<'a>)) {
    visit(node);
    for_each_child(program, node, &mut |child| walk(program, child, visit));
}

/// Visits what is directly within `node`, in the order of evaluation where there is one.
pub(crate) fn for_each_child<'a>(program: &Program<'a>, node: Node<'a>, visit: &mut dyn FnMut(Node<'a>)) {
    let mut children = Children { program, visit };
    match node {
        Node::Statement(statement) => children.of_statement(statement),
        Node::Expression(expression) => children.of_expression(expression),
    }
}

/// Whether evaluating `expression` may do more than yield a value.
pub(crate) fn has_effects<'a>(program: &Program<'a>, expression: Operand<'a>) -> bool {
    use ExpressionKind::*;
    let mut found = false;
    walk(program, Node::Expression(expression), &mut |node| {
        found |= match node {
            Node::Expression(inner) => matches!(
                inner.kind,
                Assign(..)
                    | CompoundAssign(_)
                    | Step(..)
                    | Call(_)
                    | Construct(_)
                    | VaArg(_)
                    | New(_)
                    | Delete(_)
            ),
            Node::Statement(_) => true,
        }
    });
    found
}

/// `expression` without the conversions around it.
pub(crate) fn unconverted<'a>(mut expression: Operand<'a>) -> Operand<'a> {
    while let ExpressionKind::Convert(_, operand) = expression.kind {
        expression = operand;
    }
    expression
}

struct Children<'v, 'a> {
    program: &'v Program<'a>,
    visit: &'v mut dyn FnMut(Node<'a>),
}

impl<'a> Children<'_, 'a> {
    fn of_statement(&mut self, statement: &'a Statement<'a>) {
        use StatementKind::*;
        match statement.kind {
            Block(block) => self.block(block),
            Expression(value) | InitializeBase(_, value) | Delegate(value) => self.operands([value]),
            InitializeField { object, value, .. } => self.operands([object, value]),
            Declare(variable) => self.variable(variable),
            Return(value) => self.operands(value),
            If(branch) => {
                self.condition(branch.condition);
                self.block(branch.then);
                self.block(branch.otherwise.unwrap_or_default());
            }
            While(repeated) | DoWhile(repeated) | For(repeated) => {
                self.block(repeated.setup);
                if let Some(condition) = repeated.condition {
                    self.condition(condition);
                }
                self.block(repeated.body);
                self.operands(repeated.step);
            }
            Switch(switch) => {
                self.condition(switch.condition);
                self.block(switch.body);
            }
            Try(body, handlers) => {
                self.block(body);
                for handler in handlers {
                    self.block(handler.body);
                }
            }
            Asm(asm) => self.operands(asm.outputs.iter().chain(asm.inputs).map(|operand| operand.value)),
            Case { .. } | Default | Label(_) | Goto(_) | Break | Continue => {}
        }
    }

    fn of_expression(&mut self, expression: Operand<'a>) {
        use ExpressionKind::*;
        match expression.kind {
            Variable(_) | Function(_) | String(_) | CaughtException | TypeInfo(_) | Integer(_) | Float(_)
            | This | FieldPointer(_) | MethodPointer(_) | Zero | Uninitialized => {}
            Field(operand, _)
            | Dereference(operand)
            | Temporary(operand, _)
            | DynamicTypeInfo(operand)
            | AddressOf(operand)
            | Convert(_, operand)
            | Negate(operand)
            | Not(operand)
            | Step(_, _, operand)
            | VaStart(operand)
            | VaArg(operand)
            | VaEnd(operand)
            | DefaultMember(operand) => self.operands([operand]),
            Index(first, second)
            | FieldThroughPointer(first, second)
            | Arithmetic(_, first, second)
            | Offset(_, first, second)
            | PointerDifference(first, second)
            | Compare(_, first, second)
            | Logical(_, first, second)
            | Comma(first, second)
            | Assign(second, first)
            | VaCopy { to: first, from: second } => self.operands([first, second]),
            CompoundAssign(update) => self.operands([update.value, update.target]),
            Conditional(condition, then, otherwise) => self.operands([condition, then, otherwise]),
            Vector(_, operands) => self.operands(operands.iter().copied()),
            ByEvaluation { at_run_time, .. } => self.operands([at_run_time]),
            Keep(variable) => self.variable(variable),
            Call(call) => self.call(call),
            Launch(launch) => {
                self.operands([launch.configure]);
                self.call(&launch.call);
            }
            Throw(operand) => self.operands(operand),
            Statements(block, result) => {
                self.block(block);
                self.operands(result);
            }
            Aggregate(aggregate) => {
                self.operands(aggregate.bases.iter().copied());
                self.operands(aggregate.parts.iter().map(|&(_, part)| part));
                self.operands(aggregate.filler);
            }
            Construct(construct) => self.operands(construct.arguments.iter().copied()),
            New(new) => {
                self.operands(new.length);
                self.operands(new.placement.iter().copied());
                self.operands([new.initializer]);
            }
            Delete(delete) => self.operands([delete.pointer]),
        }
    }

    fn call(&mut self, call: &Call<'a>) {
        let callee = match call.callee {
            Callee::Direct(_) => [None, None],
            Callee::Method(_, operand) | Callee::Virtual(_, operand) | Callee::Indirect(operand) => {
                [Some(operand), None]
            }
            Callee::MethodPointer(object, pointer) => [Some(object), Some(pointer)],
        };
        let operands = callee.into_iter().flatten().chain(call.arguments.iter().copied());
        match call.order {
            Order::LeftToRight => self.operands(operands),
            Order::RightToLeft => self.operands(operands.rev()),
        }
    }

    fn variable(&mut self, variable: VariableId) {
        self.operands(self.program[variable].dynamic_length);
        self.operands(self.program[variable].initializer);
    }

    fn condition(&mut self, condition: Condition<'a>) {
        self.block(condition.declarations);
        self.operands([condition.value]);
    }

    fn block(&mut self, block: Block<'a>) {
        for statement in block {
            (self.visit)(Node::Statement(statement));
        }
    }

    fn operands(&mut self, operands: impl IntoIterator<Item = Operand<'a>>) {
        for operand in operands {
            (self.visit)(Node::Expression(operand));
        }
    }
}
