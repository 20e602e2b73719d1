//! Types, the dependent ones of template signatures included.

use chevronc_sema::tree::{
    Arity, Dependent, DependentName, Exceptions, Extent, FloatKind, Instance, IntegerKind, Owner, Qualifiers,
    ReferenceKind, Signature, TemplateName, Type, TypeKind,
};

use super::Mangler;
use super::names::Entity;
use super::substitution::Candidate;

impl<'a> Mangler<'_, 'a> {
    pub(super) fn ty(&mut self, ty: Type) {
        let kind = self.program.types.kind(ty);
        // An array's qualifiers are written on its element.
        if ty != ty.unqualified() && !matches!(kind, TypeKind::Array(..)) {
            self.substitutable(Candidate::Type(ty), |this| {
                let outer = ty.qualifiers().without(Qualifiers::ATOMIC);
                let atomic = ty.unqualified().with(Qualifiers::ATOMIC);
                // `_Atomic` makes a type of its own, which the qualifiers then apply to.
                if ty == atomic {
                    this.push("U7_Atomic");
                }
                this.qualifiers(outer);
                this.ty(if ty.is_atomic() && ty != atomic { atomic } else { ty.unqualified() });
            });
        } else if let TypeKind::Expansion(pattern) = kind {
            self.type_expansion(pattern);
        } else if let Some(code) = builtin_code(kind) {
            self.push(code);
        } else {
            self.substitutable(Candidate::Type(ty), |this| this.compound_type(kind, ty.qualifiers()));
        }
    }

    pub(super) fn type_expansion(&mut self, pattern: Type) {
        self.substitutable(Candidate::Expansion(pattern), |this| {
            this.push("Dp");
            this.ty(pattern);
        });
    }

    pub(super) fn parameters(&mut self, signature: &Signature) {
        self.parameter_depth += 1;
        for &parameter in signature.parameters {
            self.ty(parameter);
        }
        self.parameter_depth -= 1;
        if signature.arity == Arity::Variadic {
            self.push("z");
        } else if signature.parameters.is_empty() {
            self.push("v");
        }
    }

    /// A method cannot be overloaded on `__restrict`, so its name does not show it.
    pub(super) fn method_qualifiers(&mut self, signature: &Signature) {
        self.qualifiers(signature.qualifiers.without(Qualifiers::RESTRICT));
    }

    pub(super) fn reference_qualifier(&mut self, signature: &Signature) {
        self.push(signature.reference.map_or("", reference_code));
    }

    pub(super) fn template_parameter(&mut self, position: u32) {
        self.push("T");
        self.position(position);
    }

    pub(super) fn template_name(&mut self, name: TemplateName) {
        self.substitutable(Candidate::Template(name), |this| match name {
            TemplateName::Known(template) => this.name(Entity::Template(template)),
            TemplateName::Parameter(position) => this.template_parameter(position),
        });
    }

    fn qualifiers(&mut self, qualifiers: Qualifiers) {
        if let Some(number) = qualifiers.address_space() {
            self.push("U");
            self.source_name(&format!("AS{number}"));
        }
        for (qualifier, code) in
            [(Qualifiers::RESTRICT, "r"), (Qualifiers::VOLATILE, "V"), (Qualifiers::CONST, "K")]
        {
            if qualifiers.contains(qualifier) {
                self.push(code);
            }
        }
    }

    fn compound_type(&mut self, kind: TypeKind<'a>, element_qualifiers: Qualifiers) {
        match kind {
            TypeKind::BitInt(shape) => {
                self.push(if shape.is_signed() { "DB" } else { "DU" });
                self.number(shape.bits);
                self.push("_");
            }
            TypeKind::Complex(part) => {
                self.push("C");
                self.ty(part);
            }
            TypeKind::Vector(vector) => {
                self.push("Dv");
                self.number(vector.length);
                self.push("_");
                self.ty(vector.element);
            }
            TypeKind::Pointer(pointee) => {
                self.push("P");
                self.ty(pointee);
            }
            TypeKind::Reference(referent, kind) => {
                self.push(reference_code(kind));
                self.ty(referent);
            }
            TypeKind::MemberPointer { class, member } => self.member_pointer_type(class, member),
            TypeKind::Array(element, extent) => self.array_type(element.with(element_qualifiers), extent),
            TypeKind::Function(signature) => self.function_type(signature),
            TypeKind::Record(id) => self.name(Entity::Record(id)),
            TypeKind::Enum(id) => self.name(Entity::Enum(id)),
            TypeKind::Parameter(position) => self.template_parameter(position),
            TypeKind::Specialization(TemplateName::Known(template), arguments) => {
                self.name(Entity::Specialization(Instance { template, arguments }));
            }
            TypeKind::Specialization(name @ TemplateName::Parameter(position), arguments) => {
                self.template_name(name);
                self.arguments_of_parameter(position, arguments);
            }
            TypeKind::Member(scope, name) => {
                self.push("N");
                self.member_components(scope, name);
                self.push("E");
            }
            TypeKind::Decltype(expression) => self.decltype(expression),
            _ => unreachable!("{kind:?} is built in, or has been reported"),
        }
    }

    fn member_pointer_type(&mut self, class: Type, member: Type) {
        self.push("M");
        self.ty(class);
        match self.program.types.signature(member) {
            Some(signature) => {
                self.function_type(signature);
                self.candidates.push(Candidate::MethodType);
            }
            None => self.ty(member),
        }
    }

    fn array_type(&mut self, element: Type, extent: Extent<'a>) {
        self.push("A");
        match extent {
            Extent::Known(length) => self.number(length),
            Extent::Dependent(length) => self.expression(length),
            Extent::Unknown | Extent::Variable(_) => {}
        }
        self.push("_");
        self.ty(element);
    }

    fn function_type(&mut self, signature: &Signature<'a>) {
        self.qualifiers(signature.qualifiers);
        match signature.exceptions {
            Exceptions::MayThrow => {}
            Exceptions::Never => self.push("Do"),
            Exceptions::NeverIf(condition) => {
                self.push("DO");
                self.expression(condition);
                self.push("E");
            }
        }
        self.push("F");
        self.ty(signature.result);
        self.parameters(signature);
        self.reference_qualifier(signature);
        self.push("E");
    }

    fn decltype(&mut self, expression: &Dependent<'a>) {
        let names_an_entity = matches!(
            expression,
            Dependent::Parameter(_)
                | Dependent::FunctionParameter(_)
                | Dependent::Name(..)
                | Dependent::Member(..)
                | Dependent::Access(..)
        );
        self.push(if names_an_entity { "Dt" } else { "DT" });
        self.expression(expression);
        self.push("E");
    }

    /// `scope::name`, with no brackets around it.
    fn member_components(&mut self, scope: Type, name: DependentName<'a>) {
        let write_name = |this: &mut Self| {
            this.type_prefix(scope.unqualified());
            this.source_name(this.program.text(name.name));
        };
        let Some(arguments) = name.arguments else { return write_name(self) };
        self.substitutable(Candidate::MemberTemplate(scope, name.name), write_name);
        self.template_arguments(None, arguments);
    }

    /// A type as the scope of a nested name.
    fn type_prefix(&mut self, ty: Type) {
        match self.program.types.kind(ty) {
            TypeKind::Record(id) => self.prefix(Owner::Record(id)),
            TypeKind::Specialization(TemplateName::Known(template), arguments) => {
                let entity = Entity::Specialization(Instance { template, arguments });
                self.substitutable(Candidate::Type(ty), |this| this.components(entity));
            }
            TypeKind::Member(scope, name) => {
                self.substitutable(Candidate::Type(ty), |this| this.member_components(scope, name));
            }
            _ => self.ty(ty),
        }
    }
}

fn reference_code(kind: ReferenceKind) -> &'static str {
    match kind {
        ReferenceKind::Lvalue => "R",
        ReferenceKind::Rvalue => "O",
    }
}

/// The code of a type that is never substituted.
fn builtin_code(kind: TypeKind) -> Option<&'static str> {
    Some(match kind {
        TypeKind::Void => "v",
        TypeKind::Bool => "b",
        TypeKind::NullPointer => "Dn",
        TypeKind::Auto => "Da",
        TypeKind::DecltypeAuto => "Dc",
        TypeKind::Integer(kind) => integer_code(kind),
        TypeKind::Float(FloatKind::BFloat16) => "DF16b",
        TypeKind::Float(FloatKind::Half) => "DF16_",
        TypeKind::Float(FloatKind::Float) => "f",
        TypeKind::Float(FloatKind::Double) => "d",
        TypeKind::Float(FloatKind::LongDouble) => "e",
        _ => return None,
    })
}

fn integer_code(kind: IntegerKind) -> &'static str {
    match kind {
        IntegerKind::Char => "c",
        IntegerKind::SignedChar => "a",
        IntegerKind::UnsignedChar => "h",
        IntegerKind::Short => "s",
        IntegerKind::UnsignedShort => "t",
        IntegerKind::Int => "i",
        IntegerKind::UnsignedInt => "j",
        IntegerKind::Long => "l",
        IntegerKind::UnsignedLong => "m",
        IntegerKind::LongLong => "x",
        IntegerKind::UnsignedLongLong => "y",
        IntegerKind::Int128 => "n",
        IntegerKind::UnsignedInt128 => "o",
        IntegerKind::WideChar => "w",
        IntegerKind::Char8 => "Du",
        IntegerKind::Char16 => "Ds",
        IntegerKind::Char32 => "Di",
    }
}
