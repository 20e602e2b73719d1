//! Spells types and names for people, as clang does.

use chevronc_syntax::ast::AttributeName;

use crate::tree::{
    Arity, Brackets, CastStyle, Constant, Dependent, DependentName, Exceptions, Extent, Fixity, FloatKind,
    FunctionId, FunctionName, Instance, IntegerKind, MemberOperator, Operator, Owner, Program, Qualifiers,
    RecordId, RecordKey, ReferenceKind, Signature, TagName, TagSpelling, TemplateArgument, TemplateId,
    TemplateName, TokenId, Type, TypeKind, UnresolvedId, UnresolvedName, VariableId, VectorType,
};

impl<'a> Program<'a> {
    pub fn display_type(&self, ty: Type) -> String {
        self.display_declaration(ty, String::new())
    }

    /// Qualified, and with its template arguments.
    pub fn display_record(&self, id: RecordId) -> String {
        let record = &self[id];
        self.display_tag(record.name, key_spelling(record.key), record.at)
            + &self.display_instance(record.instance)
    }

    /// As a debugger looks it up: with the inline namespaces of its template arguments.
    pub fn display_record_for_debugger(&self, id: RecordId) -> String {
        let record = &self[id];
        self.shows_inline_namespaces.set(true);
        let arguments = self.display_instance(record.instance);
        self.shows_inline_namespaces.set(false);
        // gdb parses the name for its template arguments, and takes `>>` for a shift.
        let arguments = arguments.replace(">>", "> >").replace(">>", "> >");
        self.display_tag(record.name, key_spelling(record.key), record.at) + &arguments
    }

    /// Qualified, with its template arguments, and without its parameters.
    pub fn display_function(&self, id: FunctionId) -> String {
        self.display_qualified_name(id) + &self.display_instance(self[id].instance)
    }

    /// With its result, parameters and qualifiers, and without its template arguments.
    pub(crate) fn display_prototype(&self, id: FunctionId) -> String {
        let signature = Signature { exceptions: Exceptions::MayThrow, ..*self.signature(id) };
        let declarator = self.display_qualified_name(id) + &self.display_parameters(&signature);
        match self[id].name {
            FunctionName::Constructor | FunctionName::Destructor | FunctionName::Conversion => declarator,
            _ => self.display_declaration(signature.result, declarator),
        }
    }

    fn display_qualified_name(&self, id: FunctionId) -> String {
        let function = &self[id];
        let name = match (function.name, function.owner) {
            (FunctionName::Conversion, _) => {
                format!("operator {}", self.display_type(self.signature(id).result))
            }
            (name, owner) => self.display_member_name(name, owner),
        };
        self.display_scope(function.owner) + &name
    }

    pub fn display_variable(&self, id: VariableId) -> String {
        let variable = &self[id];
        let name = variable.name.map_or("(unnamed)", |name| self.text(name));
        self.display_scope(variable.owner) + name + &self.display_instance(variable.instance)
    }

    pub fn display_function_name(&self, name: FunctionName) -> String {
        match name {
            FunctionName::Identifier(name) => self.text(name).to_owned(),
            FunctionName::Operator(operator) => format!("operator{}", operator.spelling()),
            FunctionName::Literal(suffix) => format!("operator\"\"{}", self.text(suffix)),
            FunctionName::Conversion => "conversion function".to_owned(),
            FunctionName::Constructor => "constructor".to_owned(),
            FunctionName::Destructor => "destructor".to_owned(),
            FunctionName::Invoker => "__invoke".to_owned(),
        }
    }

    /// Without the underscores that may surround it.
    pub(crate) fn attribute_name(&self, name: AttributeName) -> &'a str {
        match name {
            AttributeName::Alignas => "aligned",
            AttributeName::Word(word) => self.text(word).trim_matches('_'),
        }
    }

    pub fn display_template(&self, id: TemplateId) -> String {
        let template = &self[id];
        self.display_scope(template.owner) + &self.display_member_name(template.name, template.owner)
    }

    /// With the angle brackets.
    pub fn display_arguments(&self, arguments: &[TemplateArgument]) -> String {
        format!("<{}>", list(arguments, |argument| self.display_argument(argument)))
    }

    pub fn display_owner(&self, owner: Owner) -> String {
        match owner {
            Owner::Namespace(id) => match (self[id].parent, self[id].name) {
                (None, _) => "the global namespace".to_owned(),
                (Some(parent), name) => {
                    self.display_scope(Owner::Namespace(parent))
                        + name.map_or("(anonymous namespace)", |name| self.text(name))
                }
            },
            Owner::Record(record) => self.display_record(record),
            Owner::Function(function) => self.display_function(function),
        }
    }

    /// What precedes the name of a member of `owner`. Functions and inline namespaces are left out.
    pub fn display_scope(&self, owner: Owner) -> String {
        match owner {
            Owner::GLOBAL | Owner::Function(_) => String::new(),
            Owner::Namespace(id) if self[id].is_inline && !self.shows_inline_namespaces.get() => {
                self.parent(owner).map(|parent| self.display_scope(parent)).unwrap_or_default()
            }
            _ => self.display_owner(owner) + "::",
        }
    }

    fn display_member_name(&self, name: FunctionName, owner: Owner) -> String {
        if let (FunctionName::Constructor | FunctionName::Destructor, Owner::Record(record)) = (name, owner)
            && let TagSpelling::Named(class) = self[record].name.spelling
        {
            return if name == FunctionName::Destructor { "~" } else { "" }.to_owned() + self.text(class);
        }
        self.display_function_name(name)
    }

    fn display_tag(&self, name: TagName, keyword: &str, at: TokenId) -> String {
        let scope = self.display_scope(name.owner);
        match name.spelling {
            TagSpelling::Named(name) => scope + self.text(name),
            TagSpelling::VaList => "__va_list_tag".to_owned(),
            TagSpelling::Unnamed => format!("{scope}(unnamed {keyword} at {})", self.display_position(at)),
            TagSpelling::Closure(..) => format!("(lambda at {})", self.display_position(at)),
        }
    }

    fn display_position(&self, at: TokenId) -> String {
        let position = self.unit.sources.position(self.unit.location(at));
        format!("{}:{}:{}", self.unit.sources.name(position.file), position.line, position.column)
    }

    fn display_instance(&self, instance: Option<Instance>) -> String {
        instance.map(|instance| self.display_arguments(instance.arguments)).unwrap_or_default()
    }

    /// Declarators read inside out, so each layer of `ty` wraps the text of the layers outside it.
    fn display_declaration(&self, ty: Type, declarator: String) -> String {
        let indirect = |target: Type, sigil: &str| {
            let qualifiers = self.display_qualifiers(ty.qualifiers());
            let declarator = format!("{sigil}{}", join(&qualifiers, &declarator));
            let binds_tighter =
                matches!(self.types.kind(target), TypeKind::Array(..) | TypeKind::Function(_));
            self.display_declaration(
                target,
                if binds_tighter { format!("({declarator})") } else { declarator },
            )
        };
        match self.types.kind(ty) {
            TypeKind::Pointer(pointee) => indirect(pointee, "*"),
            TypeKind::Reference(referent, kind) => indirect(referent, reference_spelling(kind)),
            TypeKind::MemberPointer { class, member } => {
                indirect(member, &(self.display_type(class) + "::*"))
            }
            TypeKind::Array(element, extent) => {
                let declarator = format!("{declarator}[{}]", self.display_extent(extent));
                self.display_declaration(element.with(ty.qualifiers()), declarator)
            }
            TypeKind::Function(signature) => {
                self.display_declaration(signature.result, declarator + &self.display_parameters(signature))
            }
            kind => {
                let specifiers =
                    join(&self.display_qualifiers(ty.qualifiers()), &self.display_specifier(kind));
                join(&specifiers, &declarator)
            }
        }
    }

    fn display_specifier(&self, kind: TypeKind) -> String {
        let is_cxx = self.unit.language.is_cxx();
        let elaborated = |keyword: &str, name: TagName, text: String| {
            if is_cxx || name.spelling == TagSpelling::Unnamed { text } else { join(keyword, &text) }
        };
        match kind {
            TypeKind::Void => "void".to_owned(),
            TypeKind::Bool => if is_cxx { "bool" } else { "_Bool" }.to_owned(),
            TypeKind::NullPointer => if is_cxx { "std::nullptr_t" } else { "nullptr_t" }.to_owned(),
            TypeKind::Integer(kind) => integer_spelling(kind).to_owned(),
            TypeKind::BitInt(shape) if shape.is_signed() => format!("_BitInt({})", shape.bits),
            TypeKind::BitInt(shape) => format!("unsigned _BitInt({})", shape.bits),
            TypeKind::Float(kind) => float_spelling(kind).to_owned(),
            TypeKind::Complex(part) => format!("_Complex {}", self.display_type(part)),
            TypeKind::Vector(VectorType { element, length, is_extended }) => {
                let attribute = match self.layout_of(element) {
                    Some(layout) if !is_extended => {
                        format!("vector_size({})", layout.size * u64::from(length))
                    }
                    _ => format!("ext_vector_type({length})"),
                };
                format!("{} __attribute__(({attribute}))", self.display_type(element))
            }
            TypeKind::Record(id) => {
                elaborated(key_spelling(self[id].key), self[id].name, self.display_record(id))
            }
            TypeKind::Enum(id) => {
                elaborated("enum", self[id].name, self.display_tag(self[id].name, "enum", self[id].at))
            }
            TypeKind::Parameter(position) => format!("type-parameter-0-{position}"),
            TypeKind::Specialization(template, arguments) => {
                self.display_template_name(template) + &self.display_arguments(arguments)
            }
            TypeKind::Member(scope, name) => {
                format!("typename {}", self.display_dependent_member(scope, name))
            }
            TypeKind::Decltype(expression) => format!("decltype({})", self.display_dependent(expression)),
            TypeKind::Expansion(pattern) => self.display_type(pattern) + "...",
            TypeKind::Auto => "auto".to_owned(),
            TypeKind::DecltypeAuto => "decltype(auto)".to_owned(),
            TypeKind::Error => "<error type>".to_owned(),
            TypeKind::Pointer(_)
            | TypeKind::Reference(..)
            | TypeKind::MemberPointer { .. }
            | TypeKind::Array(..)
            | TypeKind::Function(_) => unreachable!("a declarator spells this type"),
        }
    }

    fn display_qualifiers(&self, qualifiers: Qualifiers) -> String {
        let restrict = if self.unit.language.is_cxx() { "__restrict" } else { "restrict" };
        let space =
            qualifiers.address_space().map(|number| format!("__attribute__((address_space({number})))"));
        [
            (Qualifiers::CONST, "const"),
            (Qualifiers::VOLATILE, "volatile"),
            (Qualifiers::RESTRICT, restrict),
            (Qualifiers::ATOMIC, "_Atomic"),
        ]
        .into_iter()
        .filter(|&(qualifier, _)| qualifiers.contains(qualifier))
        .fold(space.unwrap_or_default(), |text, (_, word)| join(&text, word))
    }

    fn display_extent(&self, extent: Extent) -> String {
        match extent {
            Extent::Known(length) => length.to_string(),
            Extent::Unknown => String::new(),
            Extent::Variable(_) => "*".to_owned(),
            Extent::Dependent(length) => self.display_dependent(length),
        }
    }

    fn display_parameters(&self, signature: &Signature) -> String {
        let mut parameters = list(signature.parameters, |&parameter| self.display_type(parameter));
        parameters += match (signature.arity, parameters.is_empty()) {
            (Arity::Variadic, true) => "...",
            (Arity::Variadic, false) => ", ...",
            (Arity::Fixed, true) if !self.unit.language.is_cxx() => "void",
            _ => "",
        };
        let qualified = join(&format!("({parameters})"), &self.display_qualifiers(signature.qualifiers));
        let exceptions = match signature.exceptions {
            Exceptions::MayThrow => String::new(),
            Exceptions::Never => "noexcept".to_owned(),
            Exceptions::NeverIf(condition) => format!("noexcept({})", self.display_dependent(condition)),
        };
        join(&join(&qualified, signature.reference.map_or("", reference_spelling)), &exceptions)
    }

    fn display_template_name(&self, name: TemplateName) -> String {
        match name {
            TemplateName::Known(template) => self.display_template(template),
            TemplateName::Parameter(position) => format!("template-parameter-0-{position}"),
        }
    }

    pub(crate) fn display_argument(&self, argument: &TemplateArgument) -> String {
        let address_of = |ty| if self.types.referent(ty).is_some() { "" } else { "&" }.to_owned();
        match *argument {
            TemplateArgument::Type(ty) => self.display_type(ty),
            TemplateArgument::Integer(ty, value) => self.display_integer(ty, value),
            TemplateArgument::Float(ty, bits) => format!("({}){:#x}", self.display_type(ty), bits.0),
            TemplateArgument::Object(ty, object) => {
                self.display_type(ty) + &self[object].value.map(display_constant).unwrap_or_default()
            }
            TemplateArgument::NullPointer(_) => "nullptr".to_owned(),
            TemplateArgument::Function(ty, function) => address_of(ty) + &self.display_function(function),
            TemplateArgument::Variable(ty, variable) => address_of(ty) + &self.display_variable(variable),
            TemplateArgument::Field(_, field) => {
                let name = self[field].name.map_or("(anonymous)", |name| self.text(name));
                format!("&{}::{name}", self.display_record(self[field].record))
            }
            TemplateArgument::Template(name) => self.display_template_name(name),
            TemplateArgument::Dependent(expression) => self.display_dependent(expression),
            TemplateArgument::Pack(elements) => list(elements, |element| self.display_argument(element)),
            TemplateArgument::Expansion(pattern) => self.display_argument(pattern) + "...",
        }
    }

    fn display_integer(&self, ty: Type, value: i128) -> String {
        match self.types.kind(ty) {
            TypeKind::Bool => (value != 0).to_string(),
            TypeKind::Integer(IntegerKind::Char) => format!("'{}'", (value as u8).escape_ascii()),
            TypeKind::Integer(IntegerKind::UnsignedInt128) => (value as u128).to_string(),
            TypeKind::Enum(_) => format!("({}){value}", self.display_type(ty)),
            _ => value.to_string(),
        }
    }

    fn display_dependent_name(&self, name: DependentName) -> String {
        let arguments = name.arguments.map(|arguments| self.display_arguments(arguments));
        self.text(name.name).to_owned() + &arguments.unwrap_or_default()
    }

    fn display_dependent_member(&self, scope: Type, name: DependentName) -> String {
        let scope = match self.types.kind(scope) {
            TypeKind::Member(outer, name) => self.display_dependent_member(outer, name),
            _ => self.display_type(scope),
        };
        format!("{scope}::{}", self.display_dependent_name(name))
    }

    fn display_unresolved_name(&self, name: UnresolvedName) -> String {
        let id = match name.id {
            UnresolvedId::Word(word) => self.text(word).to_owned(),
            UnresolvedId::Operator(operator) => format!("operator{}", operator.spelling()),
            UnresolvedId::Conversion(ty) => format!("operator {}", self.display_type(ty)),
            UnresolvedId::Destructor(ty) => format!("~{}", self.display_type(ty)),
            UnresolvedId::NamedDestructor(word) => format!("~{}", self.text(word)),
        };
        id + &name.arguments.map(|arguments| self.display_arguments(arguments)).unwrap_or_default()
    }

    fn display_dependent(&self, expression: &Dependent) -> String {
        let whole = |expression: &Dependent| self.display_dependent(expression);
        let operand = |expression: &Dependent| match expression {
            Dependent::Binary(..) | Dependent::Conditional(..) => format!("({})", whole(expression)),
            _ => whole(expression),
        };
        match *expression {
            Dependent::Parameter(position) => format!("value-parameter-0-{position}"),
            Dependent::FunctionParameter(position) => format!("function-parameter-0-{position}"),
            Dependent::Integer(ty, value) => self.display_integer(ty, value),
            Dependent::Float(ty, bits) => self.display_argument(&TemplateArgument::Float(ty, bits)),
            Dependent::NullPointer => "nullptr".to_owned(),
            Dependent::String(_, bytes) => format!("\"{}\"", bytes.trim_ascii_end().escape_ascii()),
            Dependent::This => "this".to_owned(),
            Dependent::Name(path, name) => {
                let path: String = path.names.iter().map(|&it| self.text(it).to_owned() + "::").collect();
                path + &self.display_unresolved_name(name)
            }
            Dependent::Member(scope, name) => {
                let scope = self.display_type(scope);
                format!("{}::{}", scope.trim_start_matches("typename "), self.display_unresolved_name(name))
            }
            Dependent::Access(object, operator, name) => {
                let operator = if operator == MemberOperator::Dot { "." } else { "->" };
                operand(object) + operator + &whole(name)
            }
            Dependent::Parenthesized(inner) => format!("({})", whole(inner)),
            Dependent::Step(step, Fixity::Prefix, value) => {
                Operator::Step(step).spelling().to_owned() + &operand(value)
            }
            Dependent::Step(step, Fixity::Postfix, value) => operand(value) + Operator::Step(step).spelling(),
            Dependent::List(elements) => format!("{{{}}}", list(elements, whole)),
            Dependent::Designated(field, value) => format!(".{} = {}", self.text(field), operand(value)),
            Dependent::New(new) => format!("new {}", self.display_type(new.ty)),
            Dependent::Delete { operand: value, .. } => format!("delete {}", operand(value)),
            Dependent::Throw(value) => join("throw", &value.map(operand).unwrap_or_default()),
            Dependent::Noexcept(value) => format!("noexcept({})", whole(value)),
            Dependent::TypeidOfType(ty) => format!("typeid({})", self.display_type(ty)),
            Dependent::Typeid(value) => format!("typeid({})", whole(value)),
            Dependent::Trait(which, operands) => {
                format!("{}({})", which.spelling(), list(operands, |it| self.display_argument(it)))
            }
            Dependent::Unique(at) => format!("(expression at {})", self.display_position(at)),
            Dependent::AlignOfValue(value) => format!("alignof({})", whole(value)),
            Dependent::Unary(operator, value) => {
                operator.overloaded_by().spelling().to_owned() + &operand(value)
            }
            Dependent::Binary(operator, left, right) => {
                format!("{} {} {}", operand(left), operator.spelling(), operand(right))
            }
            Dependent::Conditional(condition, then, otherwise) => {
                format!("{} ? {} : {}", operand(condition), operand(then), operand(otherwise))
            }
            Dependent::Index(array, index) => format!("{}[{}]", operand(array), whole(index)),
            Dependent::Call(callee, arguments) => format!("{}({})", operand(callee), list(arguments, whole)),
            Dependent::Cast(style, ty, value) => match cast_keyword(style) {
                Some(keyword) => format!("{keyword}<{}>({})", self.display_type(ty), whole(value)),
                None => format!("({}){}", self.display_type(ty), operand(value)),
            },
            Dependent::Construct(ty, Brackets::Braces, arguments) => {
                format!("{}{{{}}}", self.display_type(ty), list(arguments, whole))
            }
            Dependent::Construct(ty, Brackets::Parentheses, arguments) => {
                format!("{}({})", self.display_type(ty), list(arguments, whole))
            }
            Dependent::SizeOfType(ty) => format!("sizeof({})", self.display_type(ty)),
            Dependent::SizeOf(value) => format!("sizeof({})", whole(value)),
            Dependent::AlignOf(ty) => format!("alignof({})", self.display_type(ty)),
            Dependent::Expansion(pattern) => operand(pattern) + "...",
            Dependent::SizeOfPack([TemplateArgument::Expansion(pack)]) => {
                format!("sizeof...({})", self.display_argument(pack))
            }
            Dependent::SizeOfPack(elements) => {
                format!("sizeof...({})", self.display_argument(&TemplateArgument::Pack(elements)))
            }
            Dependent::Fold(operator, _, left, right) => {
                let terms = [left.map(operand), Some("...".to_owned()), right.map(operand)];
                let terms: Vec<_> = terms.into_iter().flatten().collect();
                format!("({})", terms.join(&format!(" {} ", operator.spelling())))
            }
        }
    }
}

/// Enough of a class's value to tell it from another.
fn display_constant(constant: Constant) -> String {
    match constant {
        Constant::Zero => "{}".to_owned(),
        Constant::Integer(value) => value.to_string(),
        Constant::String(bytes) => format!("\"{}\"", bytes.escape_ascii()),
        Constant::Aggregate(parts) => format!("{{{}}}", list(parts, |&(_, part)| display_constant(part))),
        _ => "...".to_owned(),
    }
}

/// Puts a space between two pieces of a declaration, unless one is empty or the second is an array's bound.
fn join(left: &str, right: &str) -> String {
    let touches = left.is_empty() || right.is_empty() || right.starts_with('[');
    [left, right].join(if touches { "" } else { " " })
}

/// Leaves out what has no text, which is an empty pack.
fn list<T>(items: &[T], display: impl Fn(&T) -> String) -> String {
    items.iter().map(display).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(", ")
}

fn key_spelling(key: RecordKey) -> &'static str {
    match key {
        RecordKey::Struct => "struct",
        RecordKey::Class => "class",
        RecordKey::Union => "union",
    }
}

fn reference_spelling(kind: ReferenceKind) -> &'static str {
    match kind {
        ReferenceKind::Lvalue => "&",
        ReferenceKind::Rvalue => "&&",
    }
}

pub(crate) fn cast_keyword(style: CastStyle) -> Option<&'static str> {
    match style {
        CastStyle::C => None,
        CastStyle::Static => Some("static_cast"),
        CastStyle::Const => Some("const_cast"),
        CastStyle::Reinterpret => Some("reinterpret_cast"),
        CastStyle::Dynamic => Some("dynamic_cast"),
    }
}

fn integer_spelling(kind: IntegerKind) -> &'static str {
    match kind {
        IntegerKind::Char => "char",
        IntegerKind::SignedChar => "signed char",
        IntegerKind::UnsignedChar => "unsigned char",
        IntegerKind::Short => "short",
        IntegerKind::UnsignedShort => "unsigned short",
        IntegerKind::Int => "int",
        IntegerKind::UnsignedInt => "unsigned int",
        IntegerKind::Long => "long",
        IntegerKind::UnsignedLong => "unsigned long",
        IntegerKind::LongLong => "long long",
        IntegerKind::UnsignedLongLong => "unsigned long long",
        IntegerKind::Int128 => "__int128",
        IntegerKind::UnsignedInt128 => "unsigned __int128",
        IntegerKind::WideChar => "wchar_t",
        IntegerKind::Char8 => "char8_t",
        IntegerKind::Char16 => "char16_t",
        IntegerKind::Char32 => "char32_t",
    }
}

fn float_spelling(kind: FloatKind) -> &'static str {
    match kind {
        FloatKind::BFloat16 => "__bf16",
        FloatKind::Half => "_Float16",
        FloatKind::Float => "float",
        FloatKind::Double => "double",
        FloatKind::LongDouble => "long double",
    }
}
