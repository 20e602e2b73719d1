//! The dependent expressions in the signatures of function templates.

use chevronc_sema::tree::{
    CastStyle, Dependent, DependentName, MemberOperator, Owner, TagSpelling, TemplateName, Type, TypeKind,
};

use super::{Mangler, operators, owners};

impl<'a> Mangler<'_, 'a> {
    pub(super) fn expression(&mut self, expression: &Dependent<'a>) {
        match *expression {
            Dependent::Parameter(position) => self.template_parameter(position),
            Dependent::FunctionParameter(position) => self.function_parameter(position),
            Dependent::Integer(ty, value) => self.integer_literal(ty, value),
            Dependent::Name(name) => self.simple_id(name),
            Dependent::Member(scope, name) => self.unresolved_name(scope, name),
            Dependent::Access(object, operator, name) => {
                self.operation(if operator == MemberOperator::Dot { "dt" } else { "pt" }, [object]);
                self.simple_id(name);
            }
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
            Dependent::Construct(ty, [operand]) => {
                self.expression(&Dependent::Cast(CastStyle::C, ty, operand))
            }
            Dependent::Construct(ty, arguments) => {
                self.type_operation("cv", ty);
                self.operation("_", arguments);
                self.push("E");
            }
            Dependent::SizeOfType(ty) => self.type_operation("st", ty),
            Dependent::SizeOf(operand) => self.operation("sz", [operand]),
            Dependent::AlignOf(ty) => self.type_operation("at", ty),
            Dependent::Expansion(pattern) => self.operation("sp", [pattern]),
            Dependent::SizeOfPack(elements) => self.pack_size(elements),
            Dependent::Fold(operator, left, right) => {
                // The tree does not say which side of a binary fold holds the pack. A value cannot.
                self.push(match (left, right) {
                    (None, _) => "fl",
                    (_, None) => "fr",
                    (_, Some(Dependent::Integer(..))) => "fR",
                    _ => "fL",
                });
                self.operation(operators::binary_code(operator), left.into_iter().chain(right));
            }
        }
    }

    fn operation(&mut self, code: &str, operands: impl IntoIterator<Item = &'a Dependent<'a>>) {
        self.push(code);
        operands.into_iter().for_each(|operand| self.expression(operand));
    }

    fn type_operation(&mut self, code: &str, ty: Type) {
        self.push(code);
        self.ty(ty);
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
    fn unresolved_name(&mut self, scope: Type, name: DependentName<'a>) {
        self.push("sr");
        if self.is_unresolved_type(scope) {
            self.ty(scope.unqualified());
        } else {
            self.qualifier_levels(scope);
            self.push("E");
        }
        self.simple_id(name);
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
