//! Prints syntax as compact S-expressions. A declarator reads `name: derivations`, from the name outwards.

use super::driver::Driver;
use crate::Symbol;
use crate::ast::*;

pub fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// Joins the parts that are not empty.
pub fn spaced<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn form<const N: usize>(parts: [&str; N]) -> String {
    format!("({})", spaced(parts))
}

pub fn lower(value: impl std::fmt::Debug) -> String {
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

pub fn reference(kind: Option<ReferenceKind>) -> &'static str {
    kind.map_or("", |kind| if kind == ReferenceKind::Lvalue { "&" } else { "&&" })
}

impl<'a> Driver<'a, '_> {
    pub fn text(&self, symbol: Symbol) -> &'a str {
        self.unit.symbols.text(symbol)
    }

    pub fn tokens(&self, range: TokenRange) -> String {
        (range.start.0..range.end.0).map(|index| self.unit.spelling(crate::TokenId(index))).collect()
    }

    pub fn each<T>(
        &mut self,
        nodes: &'a [T],
        separator: &str,
        dump: impl Fn(&mut Self, &'a T) -> String,
    ) -> String {
        nodes.iter().map(|node| dump(self, node)).collect::<Vec<_>>().join(separator)
    }

    pub fn maybe<T>(&mut self, node: Option<T>, dump: impl FnOnce(&mut Self, T) -> String) -> String {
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
            Identifier::Trait(which, operands) => {
                format!("{}({})", lower(which), self.each(operands, " ", Self::operand))
            }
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

    pub fn operand(&mut self, operand: &Operand<'a>) -> String {
        match *operand {
            Operand::Type(ty) => self.type_id(ty),
            Operand::Value(value) => self.expression(value),
        }
    }

    pub fn attributes(&mut self, attributes: &'a [Attribute<'a>]) -> String {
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
            TypeSpecifier::ImplicitInt => "int".into(),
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
            when(specifiers.is_consteval, "consteval"),
            when(specifiers.is_constinit, "constinit"),
            when(specifiers.is_explicit, "explicit"),
            &self.maybe(specifiers.explicit_if, |this, condition| {
                format!("explicit({})", this.expression(condition))
            }),
            when(specifiers.is_friend, "friend"),
            when(specifiers.is_virtual, "virtual"),
            &qualifiers(specifiers.qualifiers),
            &self.maybe(specifiers.constraint, Self::name),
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

    pub fn type_id(&mut self, ty: &'a TypeId<'a>) -> String {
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

    pub fn function(&mut self, suffix: &'a FunctionSuffix<'a>) -> String {
        let parameters =
            spaced([&self.each(suffix.parameters, ", ", Self::parameter), when(suffix.is_variadic, "etc")]);
        let exceptions = match suffix.exceptions {
            ExceptionSpecifier::None => String::new(),
            ExceptionSpecifier::Only(_) => "throw(...)".into(),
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

    pub fn parameter(&mut self, parameter: &'a Parameter<'a>) -> String {
        let default = self.maybe(parameter.default.map(Initializer::Copy), Self::initializer);
        spaced([&self.specifiers(parameter.specifiers), &self.declarator(&parameter.declarator), &default])
    }

    pub fn init_declarator(&mut self, declared: &'a InitDeclarator<'a>) -> String {
        spaced([
            &self.declarator(&declared.declarator),
            &self.maybe(declared.asm_label, |this, label| format!("asm({})", this.tokens(label))),
            &self.maybe(declared.bit_width, |this, width| format!("bits({})", this.expression(width))),
            &self.maybe(declared.requires, |this, clause| {
                this.scoped(|this| {
                    this.declare_parameters(declared.declarator.function_suffix());
                    this.requires_clause(clause)
                })
            }),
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
                TemplateParameterKind::Type => {
                    spaced([&this.maybe(parameter.constraint, Self::name), "type"])
                }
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
            Using(names) => form([
                "using",
                &self.each(names, " ", |this, used| {
                    this.name(used.name) + if used.is_pack { "..." } else { "" }
                }),
            ]),
            UsingEnum(name) => form(["using enum", &self.name(name)]),
            Concept(name, value) => form(["concept", self.text(name), &self.expression(value)]),
            Alias(name, ty) => form(["alias", self.text(name), &self.type_id(ty)]),
            StaticAssert { condition, message } => form([
                "assert",
                &self.expression(condition),
                &self.maybe(message, |this, text| this.tokens(text)),
            ]),
            Asm(text) => form(["asm", &self.tokens(text)]),
            Access(access) => lower(access),
            other => lower(other),
        }
    }
}
