//! The dependent expressions in the signatures of function templates.

use chevronc_sema::tree::{
    Brackets, CastStyle, Dependent, DependentName, DependentNew, Fixity, MemberOperator, NamespacePath,
    Operator, Owner, PackSide, Symbol, TagSpelling, TemplateArgument, TemplateName, Type, TypeKind,
    UnresolvedId, UnresolvedName,
};

use super::{Mangler, operators, owners};

impl<'a> Mangler<'_, 'a> {
    pub(super) fn expression(&mut self, expression: &Dependent<'a>) {
        match *expression {
            Dependent::Parameter(position) => self.template_parameter(position),
            Dependent::FunctionParameter(position) => self.function_parameter(position),
            Dependent::Integer(ty, value) => self.integer_literal(ty, value),
            Dependent::Float(ty, bits) => self.float_literal(ty, bits),
            Dependent::NullPointer => self.push("LDnE"),
            Dependent::String(ty, _) => {
                self.type_operation("L", ty);
                self.push("E");
            }
            Dependent::This => self.push("fpT"),
            Dependent::Name(path, name) => self.qualified_name(path, name),
            Dependent::Member(scope, name) => self.unresolved_name(scope, name),
            Dependent::Access(object, operator, name) => {
                self.operation(if operator == MemberOperator::Dot { "dt" } else { "pt" }, [object, name]);
            }
            Dependent::Parenthesized(inner) => self.expression(inner),
            Dependent::Step(step, fixity, operand) => {
                self.push(operators::code(Operator::Step(step), 1));
                self.operation(if fixity == Fixity::Prefix { "_" } else { "" }, [operand]);
            }
            Dependent::Designated(field, value) => {
                self.designator(field);
                self.expression(value);
            }
            Dependent::List(elements) => {
                self.operation("il", elements);
                self.push("E");
            }
            Dependent::New(new) => self.new_expression(new),
            Dependent::Delete { is_global, is_array, operand } => {
                self.push(if is_global { "gs" } else { "" });
                self.operation(if is_array { "da" } else { "dl" }, [operand]);
            }
            Dependent::Throw(operand) => self.operation(if operand.is_some() { "tw" } else { "tr" }, operand),
            Dependent::Noexcept(operand) => self.operation("nx", [operand]),
            Dependent::TypeidOfType(ty) => self.type_operation("ti", ty),
            Dependent::Typeid(operand) => self.operation("te", [operand]),
            Dependent::AlignOfValue(operand) => self.operation("az", [operand]),
            Dependent::Trait(which, operands) => self.vendor_expression(which.spelling(), operands),
            // The ABI has no spelling for a lambda here. Its tokens' place would differ between units.
            Dependent::Unique(_) => self.vendor_expression("unique", &[]),
            Dependent::Unary(operator, operand) => {
                self.operation(operators::code(operator.overloaded_by(), 1), [operand]);
            }
            Dependent::Binary(operator, left, right) => {
                self.operation(operators::binary_code(operator), [left, right]);
            }
            Dependent::Conditional(condition, then, otherwise) => {
                self.operation("qu", [condition, then, otherwise]);
            }
            Dependent::Index(array, index) => self.operation("ix", [array, index]),
            Dependent::Call(callee, arguments) => {
                self.operation("cl", std::iter::once(callee).chain(arguments));
                self.push("E");
            }
            Dependent::Cast(style, ty, operand) => {
                self.type_operation(cast_code(style), ty);
                self.expression(operand);
            }
            Dependent::Construct(ty, Brackets::Braces, elements) => {
                self.type_operation("tl", ty);
                self.operation("", elements);
                self.push("E");
            }
            Dependent::Construct(ty, _, [operand]) => {
                self.expression(&Dependent::Cast(CastStyle::C, ty, operand))
            }
            Dependent::Construct(ty, _, arguments) => {
                self.type_operation("cv", ty);
                self.operation("_", arguments);
                self.push("E");
            }
            Dependent::SizeOfType(ty) => self.type_operation("st", ty),
            Dependent::SizeOf(operand) => self.operation("sz", [operand]),
            Dependent::AlignOf(ty) => self.type_operation("at", ty),
            Dependent::Expansion(pattern) => self.operation("sp", [pattern]),
            Dependent::SizeOfPack(elements) => self.pack_size(elements),
            Dependent::Fold(operator, side, left, right) => {
                self.push(match (left, right) {
                    (None, _) => "fl",
                    (_, None) => "fr",
                    _ if side == PackSide::Left => "fR",
                    _ => "fL",
                });
                self.operation(operators::binary_code(operator), left.into_iter().chain(right));
            }
        }
    }

    pub(super) fn designator(&mut self, field: Symbol) {
        self.push("di");
        self.source_name(self.program.text(field));
    }

    fn operation(&mut self, code: &str, operands: impl IntoIterator<Item = &'a Dependent<'a>>) {
        self.push(code);
        operands.into_iter().for_each(|operand| self.expression(operand));
    }

    fn type_operation(&mut self, code: &str, ty: Type) {
        self.push(code);
        self.ty(ty);
    }

    pub(super) fn vendor_expression(&mut self, name: &str, operands: &[TemplateArgument<'a>]) {
        self.push("u");
        self.source_name(name);
        self.bare_arguments(operands);
        self.push("E");
    }

    fn new_expression(&mut self, new: &DependentNew<'a>) {
        let element = self.program.types.element(new.ty);
        self.push(if new.is_global { "gs" } else { "" });
        self.operation(if element.is_some() { "na" } else { "nw" }, new.placement);
        self.type_operation("_", element.unwrap_or(new.ty));
        if let Some((brackets, arguments)) = new.initializer {
            self.operation(if brackets == Brackets::Braces { "il" } else { "pi" }, arguments);
        }
        self.push("E");
    }

    fn qualified_name(&mut self, path: NamespacePath<'a>, name: UnresolvedName<'a>) {
        self.push(if path.is_global { "gs" } else { "" });
        if !path.names.is_empty() {
            self.push("sr");
            for &namespace in path.names {
                self.source_name(self.program.text(namespace));
            }
            self.push("E");
        }
        self.base_unresolved_name(name);
    }

    fn base_unresolved_name(&mut self, name: UnresolvedName<'a>) {
        match name.id {
            UnresolvedId::Word(word) => self.source_name(self.program.text(word)),
            UnresolvedId::Operator(operator) => {
                self.push("on");
                self.push(operators::code(operator, 2));
            }
            UnresolvedId::Conversion(ty) => self.type_operation("oncv", ty),
            UnresolvedId::Destructor(ty) => self.type_operation("dn", ty),
            UnresolvedId::NamedDestructor(word) => {
                self.push("dn");
                self.source_name(self.program.text(word));
            }
        }
        if let Some(arguments) = name.arguments {
            self.template_arguments(None, arguments);
        }
    }

    fn function_parameter(&mut self, position: u32) {
        match self.parameter_depth.checked_sub(1) {
            Some(level) => self.number(format_args!("fL{level}p")),
            None => self.push("fp"),
        }
        self.position(position);
    }

    fn simple_id(&mut self, name: DependentName<'a>) {
        self.source_name(self.program.text(name.name));
        if let Some(arguments) = name.arguments {
            self.template_arguments(None, arguments);
        }
    }

    /// `scope::name`. Unlike a type's name, it is written much as in the source, with no substitutions.
    fn unresolved_name(&mut self, scope: Type, name: UnresolvedName<'a>) {
        self.push("sr");
        if self.is_unresolved_type(scope) {
            self.ty(scope.unqualified());
        } else {
            self.qualifier_levels(scope);
            self.push("E");
        }
        self.base_unresolved_name(name);
    }

    /// Whether the type has no name of its own to be written by.
    fn is_unresolved_type(&self, ty: Type) -> bool {
        !matches!(
            self.program.types.kind(ty),
            TypeKind::Record(_) | TypeKind::Member(..) | TypeKind::Specialization(TemplateName::Known(_), _)
        )
    }

    fn qualifier_levels(&mut self, scope: Type) {
        match self.program.types.kind(scope) {
            TypeKind::Member(outer, name) => {
                self.qualifier_levels(outer);
                self.simple_id(name);
            }
            TypeKind::Specialization(TemplateName::Known(template), arguments) => {
                self.needed_qualifier(self.program[template].owner);
                self.template_identifier(template);
                self.template_arguments(Some(template), arguments);
            }
            TypeKind::Record(id) => self.owner_level(Owner::Record(id)),
            _ => {
                self.push("N");
                self.ty(scope.unqualified());
            }
        }
    }

    /// The ABI wants the qualifier that the source has, which the typed tree does not keep. This is the
    /// shortest one that reaches `owner` from the symbol's scope.
    fn needed_qualifier(&mut self, owner: Owner) {
        if !owners(self.program, self.scope).any(|visible| visible == owner) {
            self.owner_level(owner);
        }
    }

    fn owner_level(&mut self, owner: Owner) {
        let program = self.program;
        if let Some(parent) = program.parent(owner) {
            self.needed_qualifier(parent);
        }
        match owner {
            Owner::Namespace(id) => {
                if let Some(name) = program[id].name.filter(|_| !program[id].is_inline) {
                    self.source_name(program.text(name));
                }
            }
            Owner::Record(id) => {
                if let TagSpelling::Named(name) = program[id].name.spelling {
                    let arguments = program[id].instance.map(|instance| instance.arguments);
                    self.simple_id(DependentName { name, arguments });
                }
            }
            Owner::Function(_) => {}
        }
    }
}

fn cast_code(style: CastStyle) -> &'static str {
    match style {
        CastStyle::C => "cv",
        CastStyle::Static => "sc",
        CastStyle::Const => "cc",
        CastStyle::Reinterpret => "rc",
        CastStyle::Dynamic => "dc",
    }
}
