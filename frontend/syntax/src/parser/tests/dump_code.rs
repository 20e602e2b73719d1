//! Prints expressions and statements, in the style of `dump`.

use super::driver::Driver;
use super::dump::{form, lower, reference, spaced, when};
use crate::ast::*;

impl<'a> Driver<'a, '_> {
    fn arguments(&mut self, arguments: Arguments<'a>) -> String {
        self.each(arguments, " ", |this, argument| this.expression(argument))
    }

    pub fn initializer(&mut self, initializer: Initializer<'a>) -> String {
        match initializer {
            Initializer::Copy(value) => format!("= {}", self.expression(value)),
            Initializer::Parenthesized(arguments) => format!("init({})", self.arguments(arguments)),
            Initializer::Braced(list) => format!("init{}", self.expression(list)),
        }
    }

    fn designators(&mut self, designators: &'a [Designator<'a>]) -> String {
        self.each(designators, "", |this, designator| match *designator {
            Designator::Field(_, field) => format!(".{}", this.text(field)),
            Designator::Index(index) => format!("[{}]", this.expression(index)),
            Designator::Range(first, last) => {
                format!("[{} ... {}]", this.expression(first), this.expression(last))
            }
        })
    }

    pub fn expression(&mut self, expression: &'a Expression<'a>) -> String {
        use ExpressionKind::*;
        let value = Self::expression;
        match expression.kind {
            Number(spelling) | Character(spelling) => self.text(spelling).into(),
            String(range) => self.tokens(range),
            Bool(truth) => truth.to_string(),
            Nullptr | GnuNull | This => lower(expression.kind),
            Name(name) => self.name(name),
            Parenthesized(inner) => value(self, inner),
            Unary(operator, operand) => form([operator.overloaded_by().spelling(), &value(self, operand)]),
            Step(step, fixity, operand) => form([&lower(fixity), &lower(step), &value(self, operand)]),
            Binary(operator, left, right) => {
                form([operator.spelling(), &value(self, left), &value(self, right)])
            }
            Conditional { condition, then, otherwise } => {
                form(["?", &value(self, condition), &self.maybe(then, value), &value(self, otherwise)])
            }
            Call(callee, arguments) => form(["call", &value(self, callee), &self.arguments(arguments)]),
            Launch(launch) => {
                let configuration = format!("[{}]", self.arguments(launch.configuration));
                form([
                    "launch",
                    &value(self, launch.callee),
                    &configuration,
                    &self.arguments(launch.arguments),
                ])
            }
            Index(base, index) => form(["index", &value(self, base), &value(self, index)]),
            Member(object, operator, name) => {
                form([&lower(operator), &value(self, object), &self.name(name)])
            }
            Cast(style, ty, operand) => {
                form([&(lower(style) + "-cast"), &self.type_id(ty), &value(self, operand)])
            }
            Construct(ty, initializer) => form([&self.type_id(ty), &self.initializer(*initializer)]),
            CompoundLiteral(ty, list) => form(["literal", &self.type_id(ty), &value(self, list)]),
            List(elements) => {
                let element = |this: &mut Self, element: &'a Element<'a>| {
                    let equals = when(!element.designators.is_empty(), "=");
                    this.designators(element.designators) + equals + &value(this, element.value)
                };
                format!("{{{}}}", self.each(elements, " ", element))
            }
            SizeOf(operand) => form(["sizeof", &self.operand(&operand)]),
            AlignOf(operand) => form(["alignof", &self.operand(&operand)]),
            Typeid(operand) => form(["typeid", &self.operand(&operand)]),
            SizeOfPack(pack) => form(["sizeof...", self.text(pack)]),
            Noexcept(operand) => form(["noexcept", &value(self, operand)]),
            New(new) => {
                let initializer = self.maybe(new.initializer, Self::initializer);
                form([
                    when(new.is_global, "::"),
                    "new",
                    &self.arguments(new.placement),
                    &self.type_id(new.ty),
                    &initializer,
                ])
            }
            Delete { is_global, is_array, operand } => {
                form([when(is_global, "::"), "delete", when(is_array, "[]"), &value(self, operand)])
            }
            Throw(operand) => form(["throw", &self.maybe(operand, value)]),
            Lambda(lambda) => self.scoped(|this| this.lambda(lambda)),
            Requires(requires) => self.scoped(|this| this.requires_expression(requires)),
            Deferred(range) => self.deferred(range),
            Expansion(pattern) => value(self, pattern) + "...",
            Fold(operator, left, right) => form([
                "fold",
                operator.spelling(),
                &self.maybe(left, value),
                "...",
                &self.maybe(right, value),
            ]),
            Statements(range) => format!("({{{}}})", self.substatement(range)),
            Generic(subject, cases) => {
                let case = |this: &mut Self, case: &'a Association<'a>| {
                    this.maybe(case.ty, Self::type_id) + ":" + &value(this, case.value)
                };
                form(["generic", &value(self, subject), &self.each(cases, " ", case)])
            }
            VaArg(list, ty) => form(["va_arg", &value(self, list), &self.type_id(ty)]),
            ConvertVector(vector, ty) => form(["convertvector", &value(self, vector), &self.type_id(ty)]),
            ComplexPart(part, operand) => form([&lower(part), &value(self, operand)]),
            LabelAddress(label) => form(["&&", self.text(label)]),
            OffsetOf(ty, path) => form(["offsetof", &self.type_id(ty), &self.designators(path)]),
            TypesCompatible(left, right) => form(["compatible", &self.type_id(left), &self.type_id(right)]),
        }
    }

    fn lambda(&mut self, lambda: &'a Lambda<'a>) -> String {
        let captures = self.each(lambda.captures, ", ", |this, capture| {
            let subject = match capture.subject {
                CaptureSubject::Default | CaptureSubject::This => lower(capture.subject),
                CaptureSubject::Variable(name) => this.text(name).into(),
                CaptureSubject::Pack(name) => format!("{}...", this.text(name)),
                CaptureSubject::Initialized(name, value) => {
                    spaced([this.text(name), &this.initializer(value)])
                }
                CaptureSubject::InitializedPack(name, value) => {
                    format!("...{} {}", this.text(name), this.initializer(value))
                }
            };
            reference(capture.reference).to_owned() + &subject
        });
        self.declare_template_parameters(lambda.template_parameters);
        self.declare_parameters(lambda.suffix);
        let head = Some(lambda.template_parameters).filter(|head| !head.is_empty());
        let head = self.maybe(head, Self::template_parameters);
        let (attributes, suffix) =
            (self.attributes(lambda.attributes), self.maybe(lambda.suffix, Self::function));
        let body = format!("{{{}}}", self.substatement(lambda.body));
        form([
            "lambda",
            &format!("[{captures}]"),
            &head,
            &self.maybe(lambda.leading_requires, Self::requires_clause),
            &attributes,
            &suffix,
            when(lambda.is_mutable, "mutable"),
            when(lambda.is_consteval, "consteval"),
            &self.maybe(lambda.trailing_requires, Self::requires_clause),
            &body,
        ])
    }

    pub fn requirement(&mut self, requirement: &'a Requirement<'a>) -> String {
        match *requirement {
            Requirement::Expression { value, is_noexcept, constraint } => spaced([
                &self.expression(value),
                when(is_noexcept, "noexcept"),
                &self.maybe(constraint, |this, concept| format!("-> {}", this.name(concept))),
            ]),
            Requirement::Type(ty) => self.type_id(ty),
            Requirement::Nested(value) => format!("requires {}", self.expression(value)),
        }
    }

    fn condition(&mut self, condition: Condition<'a>) -> String {
        match condition {
            Condition::Expression(value) => self.expression(value),
            Condition::Declaration(variable) => self.declaration(variable),
        }
    }

    pub fn statement(&mut self, statement: &'a Statement<'a>) -> String {
        use StatementKind::*;
        match statement.kind {
            Block(range) => format!("{{{}}}", self.substatement(range)),
            Declaration(declaration) => self.declaration(declaration),
            Expression(value) => self.expression(value),
            Label(label) => format!("{}:", self.text(label)),
            Case { value, last } => {
                form(["case", &self.expression(value), &self.maybe(last, Self::expression)])
            }
            Goto(label) => form(["goto", self.text(label)]),
            ComputedGoto(address) => form(["goto *", &self.expression(address)]),
            LocalLabels(labels) => {
                form(["labels", &self.each(labels, " ", |this, label| this.text(label.1).into())])
            }
            Asm(asm) => {
                let operand = |this: &mut Self, operand: &'a AsmOperand<'a>| {
                    this.tokens(operand.constraint) + &this.expression(operand.value)
                };
                form([
                    "asm",
                    &self.tokens(asm.template),
                    &self.each(asm.outputs, " ", operand),
                    &self.each(asm.inputs, " ", operand),
                ])
            }
            Return(value) => form(["return", &self.maybe(value, Self::expression)]),
            _ => self.scoped(|this| this.scoping_statement(statement)),
        }
    }

    fn scoping_statement(&mut self, statement: &'a Statement<'a>) -> String {
        use StatementKind::*;
        let setup = |this: &mut Self, setup| this.maybe(setup, |this, setup| this.statement(setup) + ";");
        match statement.kind {
            If(branch) => form([
                "if",
                when(branch.is_constexpr, "constexpr"),
                &setup(self, branch.setup),
                &self.condition(branch.condition),
                &self.substatement(branch.then),
                &self.maybe(branch.otherwise, |this, range| format!("else {}", this.substatement(range))),
            ]),
            Switch { setup: first, condition, body } => {
                form(["switch", &setup(self, first), &self.condition(condition), &self.substatement(body)])
            }
            While { condition, body } => {
                form(["while", &self.condition(condition), &self.substatement(body)])
            }
            DoWhile { body, condition } => {
                form(["do", &self.substatement(body), &self.expression(condition)])
            }
            For(repeat) => {
                let first = self.maybe(repeat.setup, Self::statement);
                let (test, step) = (
                    self.maybe(repeat.condition, Self::condition),
                    self.maybe(repeat.step, Self::expression),
                );
                form(["for", &format!("{first};{test};{step}"), &self.substatement(repeat.body)])
            }
            RangeFor { setup: first, variable, range, body } => form([
                "for",
                &setup(self, first),
                &self.declaration(variable),
                "in",
                &self.expression(range),
                &self.substatement(body),
            ]),
            Try { body, handlers } => {
                let handler = |this: &mut Self, handler: &'a Handler<'a>| {
                    form([
                        "catch",
                        &this.maybe(handler.parameter, Self::parameter),
                        &this.substatement(handler.body),
                    ])
                };
                form(["try", &self.substatement(body), &self.each(handlers, " ", handler)])
            }
            Asm(_) => "asm".into(),
            other => lower(other),
        }
    }
}
