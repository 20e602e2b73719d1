//! Compression: a component that has appeared before is written as its position, and some members of
//! `std` have fixed abbreviations.

use chevronc_sema::tree::{
    ClosureContext, FunctionName, NamespaceId, Owner, Symbol, TemplateArgument, TemplateId, TemplateName,
    Type,
};

use super::Mangler;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Candidate {
    Namespace(NamespaceId),
    Type(Type),
    Template(TemplateName),
    /// `T::template name`
    MemberTemplate(Type, Symbol),
    /// `T...`, by its pattern.
    Expansion(Type),
    /// The variable or field before a closure's name.
    Initialized(ClosureContext),
    /// The type of a method takes a position, yet is the same as no other type.
    MethodType,
}

impl<'a> Mangler<'_, 'a> {
    /// Refers to `candidate` if it can, and otherwise has `write` spell it out.
    pub(super) fn substitutable(&mut self, candidate: Candidate, write: impl FnOnce(&mut Self)) {
        if let Some(abbreviation) = self.abbreviation(candidate) {
            self.push(abbreviation);
        } else if let Some(position) = self.candidates.iter().position(|&earlier| earlier == candidate) {
            self.push("S");
            if let Some(previous) = position.checked_sub(1) {
                self.base_36(previous);
            }
            self.push("_");
        } else {
            write(self);
            self.candidates.push(candidate);
        }
    }

    pub(super) fn base_36(&mut self, number: usize) {
        const DIGITS: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        if number >= DIGITS.len() {
            self.base_36(number / DIGITS.len());
        }
        self.text.push(DIGITS[number % DIGITS.len()].into());
    }

    pub(super) fn is_std(&self, owner: Owner) -> bool {
        let Owner::Namespace(id) = owner else { return false };
        let namespace = &self.program[id];
        namespace.parent == Some(NamespaceId::GLOBAL)
            && namespace.name.is_some_and(|name| self.program.text(name) == "std")
    }

    fn abbreviation(&self, candidate: Candidate) -> Option<&'static str> {
        match candidate {
            Candidate::Namespace(id) => self.is_std(Owner::Namespace(id)).then_some("St"),
            Candidate::Template(TemplateName::Known(template)) => match self.std_template_name(template)? {
                "allocator" => Some("Sa"),
                "basic_string" => Some("Sb"),
                _ => None,
            },
            Candidate::Type(ty) => {
                let (name, [traits, rest @ ..]) = self.std_instance_for_char(ty)? else { return None };
                let abbreviation = match (name, rest) {
                    ("basic_string", [allocator]) if self.is_char_helper(allocator, "allocator") => "Ss",
                    ("basic_istream", []) => "Si",
                    ("basic_ostream", []) => "So",
                    ("basic_iostream", []) => "Sd",
                    _ => return None,
                };
                self.is_char_helper(traits, "char_traits").then_some(abbreviation)
            }
            _ => None,
        }
    }

    fn std_template_name(&self, id: TemplateId) -> Option<&'a str> {
        match self.program[id].name {
            FunctionName::Identifier(name) if self.is_std(self.program[id].owner) => {
                Some(self.program.text(name))
            }
            _ => None,
        }
    }

    /// For the unqualified `std::name<char, rest...>`, the name and the rest.
    fn std_instance_for_char(&self, ty: Type) -> Option<(&'a str, &'a [TemplateArgument<'a>])> {
        let instance = self.program[self.program.types.record(ty)?].instance?;
        match instance.arguments {
            [TemplateArgument::Type(Type::CHAR), rest @ ..] if ty == ty.unqualified() => {
                Some((self.std_template_name(instance.template)?, rest))
            }
            _ => None,
        }
    }

    /// Whether the argument is `std::name<char>`.
    fn is_char_helper(&self, argument: &TemplateArgument, name: &str) -> bool {
        matches!(*argument, TemplateArgument::Type(ty) if self.std_instance_for_char(ty) == Some((name, &[])))
    }
}
