//! Template arguments.
//!
//! Function templates can be overloaded on their parameter lists alone. So where an argument does not
//! imply its parameter's declaration, that declaration is written before it.

use chevronc_sema::tree::{
    Address, AddressBase, Constant, Dependent, Extent, FloatBits, FloatKind, Record, RecordKey,
    TemplateArgument, TemplateId, TemplateKind, TemplateName, TemplateParameter, Type, TypeKind,
};

use super::names::Entity;
use super::{Mangler, Spelling};

/// Whether a pointer or reference argument must show a type that differs from its target's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typing {
    Exact,
    Implied,
}

impl<'a> Mangler<'_, 'a> {
    /// The template is absent when it is only known per instance.
    pub(super) fn template_arguments(
        &mut self,
        template: Option<TemplateId>,
        arguments: &[TemplateArgument<'a>],
    ) {
        let template = template.map(|id| self.program[id]);
        let is_overloadable =
            template.is_some_and(|template| matches!(template.kind, TemplateKind::Function(_)));
        let constraints = template.and_then(|template| template.constraints);
        self.push("I");
        for (position, &argument) in arguments.iter().enumerate() {
            let parameter = template.and_then(|template| template.parameters.get(position).copied());
            let unimplied = parameter.filter(|&parameter| !self.implies(argument, parameter));
            let concept = constraints.and_then(|constraints| *constraints.concepts.get(position)?);
            if let Some((parameter, concept)) = parameter.zip(concept) {
                self.constrained_parameter(parameter, concept);
            } else if let Some(parameter) = unimplied.filter(|_| is_overloadable) {
                self.parameter_declaration(parameter);
            }
            let is_exact = is_overloadable || parameter.is_none() || unimplied.is_some();
            self.template_argument(argument, if is_exact { Typing::Exact } else { Typing::Implied });
        }
        self.requires_clause(constraints.and_then(|constraints| constraints.leading));
        self.push("E");
    }

    /// The arguments of a template that is itself a parameter. Those for its pack are written as one.
    pub(super) fn arguments_of_parameter(&mut self, position: u32, arguments: &'a [TemplateArgument<'a>]) {
        let pack = match self.template_parameters.get(position as usize) {
            Some(TemplateParameter::Template([single @ .., TemplateParameter::Pack(_)])) => {
                arguments.split_at_checked(single.len())
            }
            _ => None,
        };
        match pack {
            Some((single, pack)) => {
                self.template_arguments(None, &[single, &[TemplateArgument::Pack(pack)]].concat())
            }
            None => self.template_arguments(None, arguments),
        }
    }

    pub(super) fn integer_literal(&mut self, ty: Type, value: i128) {
        self.push("L");
        self.ty(ty.unqualified());
        if value < 0 && self.program.integer_shape(ty).is_none_or(|shape| shape.is_signed()) {
            self.push("n");
            self.number(value.unsigned_abs());
        } else {
            self.number(value as u128);
        }
        self.push("E");
    }

    pub(super) fn float_literal(&mut self, ty: Type, bits: FloatBits) {
        let digits = match self.program.types.float(ty) {
            Some(FloatKind::LongDouble) => 20,
            _ => self.program.layout_of(ty).map_or(0, |layout| 2 * layout.size as usize),
        };
        self.push("L");
        self.ty(ty.unqualified());
        self.number(format_args!("{:0digits$x}E", bits.0));
    }

    /// A class's value is written as the braced list that would make it, less the zeros at its end.
    fn constant(&mut self, ty: Type, value: Constant<'a>) {
        let program = self.program;
        let parts: Vec<(Type, Constant<'a>)> = match (program.types.kind(ty), value) {
            (_, Constant::Integer(integer)) => return self.integer_literal(ty, integer),
            (_, Constant::Float(bits)) => return self.float_literal(ty, bits),
            (TypeKind::Float(_), _) => return self.float_literal(ty, FloatBits(0)),
            (TypeKind::Array(element, _), Constant::String(bytes)) => {
                let width = program.layout_of(element).map_or(1, |layout| layout.size as usize);
                let unit =
                    |unit: &[u8]| unit.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
                bytes.chunks(width).map(|it| (element, Constant::Integer(unit(it)))).collect()
            }
            (TypeKind::Array(element, _), Constant::Aggregate(parts)) => {
                (0..parts.last().map_or(0, |&(last, _)| last + 1))
                    .map(|position| (element, part(parts, position)))
                    .collect()
            }
            (TypeKind::Record(record), Constant::Aggregate(&[(position, member)]))
                if program[record].key == RecordKey::Union =>
            {
                let field = &program[program[record].fields[position as usize]];
                self.push("tl");
                self.ty(ty.unqualified());
                if position != 0 || !matches!(member, Constant::Zero | Constant::Integer(0)) {
                    if let Some(name) = field.name {
                        self.designator(name);
                    }
                    self.constant(field.ty, member);
                }
                return self.push("E");
            }
            (TypeKind::Record(record), Constant::Aggregate(parts)) => {
                let Record { bases, fields, .. } = &program[record];
                let bases = (fields.len() as u64..)
                    .zip(bases)
                    .map(|(position, base)| (program[base.record].ty, part(parts, position)));
                bases
                    .chain(
                        (0..)
                            .zip(fields)
                            .map(|(position, &field)| (program[field].ty, part(parts, position))),
                    )
                    .collect()
            }
            (TypeKind::Array(..) | TypeKind::Record(_), _) => Vec::new(),
            (
                _,
                Constant::Address(Address { base: AddressBase::Function(id), .. })
                | Constant::MethodPointer(id),
            ) => {
                return self.template_argument(TemplateArgument::Function(ty, id), Typing::Implied);
            }
            (_, Constant::Address(Address { base: AddressBase::Variable(id), .. })) => {
                return self.template_argument(TemplateArgument::Variable(ty, id), Typing::Implied);
            }
            (_, Constant::FieldPointer(id)) => {
                return self.template_argument(TemplateArgument::Field(ty, id), Typing::Implied);
            }
            _ => return self.integer_literal(ty, 0),
        };
        let used = parts.iter().rposition(|(_, part)| !matches!(part, Constant::Zero | Constant::Integer(0)));
        self.push("tl");
        self.ty(ty.unqualified());
        for &(ty, part) in &parts[..used.map_or(0, |last| last + 1)] {
            self.constant(ty, part);
        }
        self.push("E");
    }

    pub(super) fn bare_arguments(&mut self, arguments: &[TemplateArgument<'a>]) {
        for &argument in arguments {
            self.template_argument(argument, Typing::Exact);
        }
    }

    /// `sizeof...` of a pack with these elements.
    pub(super) fn pack_size(&mut self, elements: &[TemplateArgument<'a>]) {
        if let [TemplateArgument::Expansion(pattern)] = elements {
            match **pattern {
                TemplateArgument::Type(ty)
                    if let TypeKind::Parameter(position) = self.program.types.kind(ty) =>
                {
                    self.push("sZ");
                    return self.template_parameter(position);
                }
                TemplateArgument::Dependent(
                    pack @ (Dependent::Parameter(_) | Dependent::FunctionParameter(_)),
                ) => {
                    self.push("sZ");
                    return self.expression(pack);
                }
                _ => {}
            }
        }
        self.push("sP");
        self.bare_arguments(elements);
        self.push("E");
    }

    fn implies(&self, argument: TemplateArgument, parameter: TemplateParameter) -> bool {
        match (parameter, argument) {
            (TemplateParameter::Pack(&element), TemplateArgument::Pack(elements)) => match elements.first() {
                Some(&first) => self.implies(first, element),
                None => element == TemplateParameter::Type,
            },
            (TemplateParameter::Value(ty), _) => !self.varies_by_instance(ty),
            (
                TemplateParameter::Template(parameters),
                TemplateArgument::Template(TemplateName::Known(id)),
            ) => self.program[id].parameters == parameters,
            _ => true,
        }
    }

    fn varies_by_instance(&self, ty: Type) -> bool {
        let varies = |ty| self.varies_by_instance(ty);
        match self.program.types.kind(ty) {
            TypeKind::Parameter(_)
            | TypeKind::Specialization(..)
            | TypeKind::Member(..)
            | TypeKind::Decltype(_)
            | TypeKind::Expansion(_)
            | TypeKind::Auto
            | TypeKind::DecltypeAuto
            | TypeKind::Array(_, Extent::Dependent(_)) => true,
            TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                varies(inner)
            }
            TypeKind::MemberPointer { class, member } => varies(class) || varies(member),
            TypeKind::Function(signature) => {
                varies(signature.result) || signature.parameters.iter().copied().any(varies)
            }
            _ => false,
        }
    }

    pub(super) fn parameter_declaration(&mut self, parameter: TemplateParameter) {
        match parameter {
            TemplateParameter::Type => self.push("Ty"),
            TemplateParameter::Value(ty) => {
                self.push("Tn");
                self.ty(ty);
            }
            TemplateParameter::Template(parameters) => {
                self.push("Tt");
                parameters.iter().for_each(|&parameter| self.parameter_declaration(parameter));
                self.push("E");
            }
            TemplateParameter::Pack(element) => {
                self.push("Tp");
                self.parameter_declaration(*element);
            }
        }
    }

    fn template_argument(&mut self, argument: TemplateArgument<'a>, typing: Typing) {
        match argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Integer(ty, value)
            | TemplateArgument::Dependent(&Dependent::Integer(ty, value)) => {
                self.integer_literal(ty, value);
            }
            TemplateArgument::Float(ty, bits) => self.float_literal(ty, bits),
            TemplateArgument::Object(ty, object) => {
                self.push("X");
                self.constant(ty, self.program[object].value.unwrap_or(Constant::Zero));
                self.push("E");
            }
            TemplateArgument::NullPointer(ty) => self.integer_literal(ty, 0),
            TemplateArgument::Function(ty, id) => {
                self.address_argument(ty, self.program[id].ty, typing, |this| {
                    this.function_encoding(id, Spelling::Plain);
                });
            }
            TemplateArgument::Variable(ty, id) => {
                self.address_argument(ty, self.program[id].ty, typing, |this| {
                    this.name(Entity::Variable(id))
                });
            }
            TemplateArgument::Field(ty, id) => {
                self.address_argument(ty, self.program[id].ty, typing, |this| this.name(Entity::Field(id)));
            }
            TemplateArgument::Template(name) => self.template_name(name),
            TemplateArgument::Dependent(expression) => {
                self.push("X");
                self.expression(expression);
                self.push("E");
            }
            TemplateArgument::Pack(elements) => {
                self.push("J");
                elements.iter().for_each(|&element| self.template_argument(element, typing));
                self.push("E");
            }
            TemplateArgument::Expansion(&TemplateArgument::Type(pattern)) => self.type_expansion(pattern),
            TemplateArgument::Expansion(&TemplateArgument::Dependent(pattern)) => {
                self.push("Xsp");
                self.expression(pattern);
                self.push("E");
            }
            TemplateArgument::Expansion(&pattern) => {
                self.push("Dp");
                self.template_argument(pattern, typing);
            }
        }
    }

    /// A pointer or reference of type `ty` to an entity of type `target`, whose name `encode` writes.
    fn address_argument(&mut self, ty: Type, target: Type, typing: Typing, encode: impl FnOnce(&mut Self)) {
        let types = &self.program.types;
        let referent = types.referent(ty);
        let seen_as = referent.or(types.pointee(ty)).unwrap_or(target);
        let is_decayed =
            types.element(target).is_some_and(|first| first.unqualified() == seen_as.unqualified());
        let is_function = types.signature(target).is_some();
        let is_converted = !is_decayed && !is_function && typing == Typing::Exact && seen_as != target;
        let is_expression = referent.is_none() || is_converted;

        if is_expression {
            self.push("X");
        }
        if is_converted {
            self.push("cv");
            self.ty(ty);
        }
        if referent.is_none() {
            self.push("ad");
        }
        if is_decayed {
            self.push("so");
            self.ty(seen_as);
        }
        self.push("L_Z");
        encode(self);
        self.push(if is_decayed { "EE" } else { "E" });
        if is_expression {
            self.push("E");
        }
    }
}

fn part<'a>(parts: &[(u64, Constant<'a>)], position: u64) -> Constant<'a> {
    parts.iter().find(|&&(other, _)| other == position).map_or(Constant::Zero, |&(_, part)| part)
}
