//! Prints syntax as compact S-expressions. A declarator reads `name: derivations`, from the name outwards.

use super::driver::Driver;
use crate::Symbol;
use crate::ast::*;

fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// Joins the parts that are not empty.
fn spaced<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn form<const N: usize>(parts: [&str; N]) -> String {
    format!("({})", spaced(parts))
}

fn lower(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn qualifiers(qualifiers: Qualifiers) -> String {
    let word = |qualifier, word| when(qualifiers.contains(qualifier), word);
    spaced([
        word(Qualifiers::CONST, "const"),
        word(Qualifiers::VOLATILE, "volatile"),
        word(Qualifiers::RESTRICT, "restrict"),
    ])
}

fn reference(kind: Option<ReferenceKind>) -> &'static str {
    kind.map_or("", |kind| if kind == ReferenceKind::Lvalue { "&" } else { "&&" })
}

impl<'a> Driver<'a, '_> {
    pub fn text(&self, symbol: Symbol) -> &'a str {
        self.unit.symbols.text(symbol)
    }

    fn tokens(&self, range: TokenRange) -> String {
        (range.start.0..range.end.0).map(|index| self.unit.spelling(crate::TokenId(index))).collect()
    }

    fn each<T>(
        &mut self,
        nodes: &'a [T],
        separator: &str,
        dump: impl Fn(&mut Self, &'a T) -> String,
    ) -> String {
        nodes.iter().map(|node| dump(self, node)).collect::<Vec<_>>().join(separator)
    }

    fn maybe<T>(&mut self, node: Option<T>, dump: impl FnOnce(&mut Self, T) -> String) -> String {
        node.map_or_else(String::new, |node| dump(self, node))
    }

    pub fn name(&mut self, name: &'a Name<'a>) -> String {
        self.qualifier(name.qualifier) + &self.segment(&name.last)
    }

    fn qualifier(&mut self, qualifier: Qualifier<'a>) -> String {
        when(qualifier.is_global, "::").to_owned()
            + &self.each(qualifier.segments, "", |this, scope| this.segment(scope) + "::")
    }

    fn segment(&mut self, segment: &'a Segment<'a>) -> String {
        let id = match segment.id {
            Identifier::Plain(symbol) => self.text(symbol).into(),
            Identifier::Operator(operator) => format!("operator{}", operator.spelling()),
            Identifier::Conversion(ty) => format!("operator{}", self.type_id(ty)),
            Identifier::LiteralOperator(suffix) => format!("operator\"\"{}", self.text(suffix)),
            Identifier::Destructor(class) => format!("~{}", self.text(class)),
            Identifier::Decltype(operand) => format!("decltype({})", self.expression(operand)),
        };
        id + &self.maybe(segment.arguments, |this, list| {
            format!("<{}>", this.each(list, " ", Self::template_argument))
        })
    }

    fn template_argument(&mut self, argument: &TemplateArgument<'a>) -> String {
        match *argument {
            TemplateArgument::Type(ty) => self.type_id(ty),
            TemplateArgument::Value(value) => self.expression(value),
        }
    }

    fn operand(&mut self, operand: &Operand<'a>) -> String {
        match *operand {
            Operand::Type(ty) => self.type_id(ty),
            Operand::Value(value) => self.expression(value),
        }
    }

    fn arguments(&mut self, arguments: Arguments<'a>) -> String {
        self.each(arguments, " ", |this, argument| this.expression(argument))
    }

    fn initializer(&mut self, initializer: Initializer<'a>) -> String {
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
        })
    }

    fn expression(&mut self, expression: &'a Expression<'a>) -> String {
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
            };
            reference(capture.reference).to_owned() + &subject
        });
        self.declare_parameters(lambda.suffix);
        let (attributes, suffix) =
            (self.attributes(lambda.attributes), self.maybe(lambda.suffix, Self::function));
        let body = format!("{{{}}}", self.substatement(lambda.body));
        form([
            "lambda",
            &format!("[{captures}]"),
            &attributes,
            &suffix,
            when(lambda.is_mutable, "mutable"),
            &body,
        ])
    }

    fn attributes(&mut self, attributes: &'a [Attribute<'a>]) -> String {
        self.each(attributes, " ", |this, attribute| {
            let name =
                if let AttributeName::Word(word) = attribute.name { this.text(word) } else { "alignas" };
            let arguments = this.each(attribute.arguments, " ", Self::operand);
            if arguments.is_empty() { format!("@{name}") } else { format!("@{name}({arguments})") }
        })
    }

    pub fn specifiers(&mut self, specifiers: &'a Specifiers<'a>) -> String {
        let ty = match specifiers.ty {
            TypeSpecifier::None => String::new(),
            TypeSpecifier::Integer(kind) => lower(kind),
            TypeSpecifier::Float(kind) => lower(kind),
            TypeSpecifier::BitInt(sign, width) => format!("{}({})", lower(sign), self.expression(width)),
            TypeSpecifier::Named(name) => self.name(name),
            TypeSpecifier::Record(record) => self.record(record),
            TypeSpecifier::Enum(enumeration) => self.enumeration(enumeration),
            TypeSpecifier::Decltype(operand) => format!("decltype({})", self.expression(operand)),
            TypeSpecifier::TypeOf(operand) => format!("typeof({})", self.operand(&operand)),
            other => lower(other),
        };
        spaced([
            &self.attributes(specifiers.attributes),
            &specifiers.storage.map_or_else(String::new, lower),
            when(specifiers.is_thread_local, "thread_local"),
            when(specifiers.is_inline, "inline"),
            when(specifiers.is_constexpr, "constexpr"),
            when(specifiers.is_explicit, "explicit"),
            when(specifiers.is_friend, "friend"),
            when(specifiers.is_virtual, "virtual"),
            &qualifiers(specifiers.qualifiers),
            &ty,
        ])
    }

    fn record(&mut self, record: &'a RecordSpecifier<'a>) -> String {
        let class = self.declare_tag(record.name);
        let bases = self.each(record.bases, " ", |this, base| {
            let name = this.name(base.name) + when(base.is_pack, "...");
            spaced([
                ":",
                when(base.is_virtual, "virtual"),
                &base.access.map_or_else(String::new, lower),
                &name,
            ])
        });
        let (attributes, name) = (self.attributes(record.attributes), self.maybe(record.name, Self::name));
        let body = self.maybe(record.members, |this, range| this.class_body(class, record.bases, range));
        spaced([&lower(record.key), &attributes, &name, &bases, &body])
    }

    fn enumeration(&mut self, enumeration: &'a EnumSpecifier<'a>) -> String {
        self.declare_tag(enumeration.name);
        let enumerator = |this: &mut Self, enumerator: &'a Enumerator<'a>| {
            if !enumeration.is_scoped {
                this.declare(enumerator.name, NameKind::Value);
            }
            this.text(enumerator.name).to_owned()
                + &this.maybe(enumerator.value, |this, value| format!("={}", this.expression(value)))
        };
        spaced([
            "enum",
            when(enumeration.is_scoped, "class"),
            &self.attributes(enumeration.attributes),
            &self.maybe(enumeration.name, Self::name),
            &self.maybe(enumeration.underlying, |this, underlying| {
                format!(": {}", this.specifiers(underlying))
            }),
            &self.maybe(enumeration.enumerators, |this, list| {
                format!("{{{}}}", this.each(list, " ", enumerator))
            }),
        ])
    }

    fn type_id(&mut self, ty: &'a TypeId<'a>) -> String {
        format!("[{}]", spaced([&self.specifiers(ty.specifiers), &self.declarator(&ty.declarator)]))
    }

    fn declarator(&mut self, declarator: &'a Declarator<'a>) -> String {
        let derivations: Vec<_> =
            declarator.derivations.iter().rev().map(|derivation| self.derivation(derivation)).collect();
        let colon = when(declarator.name.is_some() && !derivations.is_empty(), ":");
        let name =
            when(declarator.is_pack, "...").to_owned() + &self.maybe(declarator.name, Self::name) + colon;
        spaced([&name, &derivations.join(" "), &self.attributes(declarator.attributes)])
    }

    fn derivation(&mut self, derivation: &'a Derivation<'a>) -> String {
        match *derivation {
            Derivation::Pointer(set) => format!("*{}", qualifiers(set)),
            Derivation::Reference(kind) => reference(Some(kind)).into(),
            Derivation::MemberPointer(class, set) => format!("{}*{}", self.qualifier(class), qualifiers(set)),
            Derivation::Array(length, set) => {
                format!("[{}]", spaced([&qualifiers(set), &self.maybe(length, Self::expression)]))
            }
            Derivation::Function(suffix) => self.function(suffix),
        }
    }

    fn function(&mut self, suffix: &'a FunctionSuffix<'a>) -> String {
        let parameters =
            spaced([&self.each(suffix.parameters, ", ", Self::parameter), when(suffix.is_variadic, "etc")]);
        let exceptions = match suffix.exceptions {
            ExceptionSpecifier::None => String::new(),
            ExceptionSpecifier::Never => "noexcept".into(),
            ExceptionSpecifier::NeverIf(condition) => format!("noexcept({})", self.expression(condition)),
        };
        let result = self.maybe(suffix.trailing_result, |this, ty| format!("-> {}", this.type_id(ty)));
        spaced([
            &format!("fn({parameters})"),
            &qualifiers(suffix.qualifiers),
            reference(suffix.reference),
            &exceptions,
            &result,
        ])
    }

    fn parameter(&mut self, parameter: &'a Parameter<'a>) -> String {
        let default = self.maybe(parameter.default.map(Initializer::Copy), Self::initializer);
        spaced([&self.specifiers(parameter.specifiers), &self.declarator(&parameter.declarator), &default])
    }

    pub fn init_declarator(&mut self, declared: &'a InitDeclarator<'a>) -> String {
        spaced([
            &self.declarator(&declared.declarator),
            &self.maybe(declared.asm_label, |this, label| format!("asm({})", this.tokens(label))),
            &self.maybe(declared.bit_width, |this, width| format!("bits({})", this.expression(width))),
            &match declared.definition {
                Definition::None => String::new(),
                Definition::Initializer(initializer) => self.initializer(initializer),
                Definition::Body(body) => self.function_body(&declared.declarator, body),
                other => lower(other),
            },
        ])
    }

    pub fn member_initializer(&mut self, member: &'a MemberInitializer<'a>) -> String {
        form([&self.name(member.name), &self.initializer(member.initializer), when(member.is_pack, "...")])
    }

    pub fn template_parameters(&mut self, parameters: &'a [TemplateParameter<'a>]) -> String {
        let parameter = |this: &mut Self, parameter: &'a TemplateParameter<'a>| {
            let kind = match parameter.kind {
                TemplateParameterKind::Type => "type".into(),
                TemplateParameterKind::Value(value) => return this.parameter(value),
                TemplateParameterKind::Template(inner) => {
                    format!("template{}", this.template_parameters(inner))
                }
            };
            let default = this
                .maybe(parameter.default, |this, default| format!("= {}", this.template_argument(&default)));
            spaced([
                &kind,
                when(parameter.is_pack, "..."),
                parameter.name.map_or("", |name| this.text(name)),
                &default,
            ])
        };
        format!("<{}>", self.each(parameters, ", ", parameter))
    }

    /// The kinds whose dump needs no scope of its own.
    pub fn other_declaration(&mut self, declaration: &'a Declaration<'a>) -> String {
        use DeclarationKind::*;
        match declaration.kind {
            StructuredBinding(binding) => form([
                &self.specifiers(binding.specifiers),
                &self.declarator(&binding.declarator),
                &format!("bind[{}]", self.each(binding.names, " ", |this, name| this.text(name.1).into())),
                &self.maybe(binding.initializer, Self::initializer),
            ]),
            InstantiationHead { is_extern } => spaced([when(is_extern, "extern"), "instantiate"]),
            Linkage(language, body) => form([
                "extern",
                &lower(language),
                &self.maybe(body, |this, body| this.declarations(body).join(" ")),
            ]),
            NamespaceAlias(alias, target) => form(["namespace", self.text(alias), "=", &self.name(target)]),
            UsingDirective(name) => form(["using namespace", &self.name(name)]),
            Using(names) => form(["using", &self.each(names, " ", |this, name| this.name(name))]),
            Alias(name, ty) => form(["alias", self.text(name), &self.type_id(ty)]),
            StaticAssert { condition, message } => form([
                "assert",
                &self.expression(condition),
                &self.maybe(message, |this, text| this.tokens(text)),
            ]),
            Access(access) => lower(access),
            other => lower(other),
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
            RangeFor { variable, range, body } => form([
                "for",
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
            other => lower(other),
        }
    }
}
