//! How much work it is to walk a type. Types share their parts, so a few typedefs can make an enormous one.

use super::{TemplateArgument, Type, TypeKind, Types};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Complexity {
    /// Through what it is derived from, its template arguments, and a class's bases and fields.
    pub depth: u32,
    /// When it is written out in full.
    pub parts: u32,
}

impl Complexity {
    pub const SIMPLE: Self = Self { depth: 1, parts: 1 };

    fn around(self, part: Self) -> Self {
        Self { depth: self.depth.max(part.depth + 1), parts: self.parts.saturating_add(part.parts) }
    }
}

impl<'a> Types<'a> {
    pub(crate) fn complexity(&self, ty: Type) -> Complexity {
        self.complexities[ty.index()]
    }

    /// Notes that a class is the instance of a template for `arguments`.
    pub(crate) fn count_arguments(&mut self, class: Type, arguments: &[TemplateArgument<'a>]) {
        self.complexities[class.index()] = self.with_arguments(self.complexity(class), arguments);
    }

    /// Notes that a class has a base or a field of type `member`.
    pub(crate) fn count_member(&mut self, class: Type, member: Type) {
        let member = Complexity { parts: 0, ..self.complexity(member) };
        self.complexities[class.index()] = self.complexity(class).around(member);
    }

    pub(super) fn measure(&self, kind: TypeKind<'a>) -> Complexity {
        let around = |whole: Complexity, &part: &Type| whole.around(self.complexity(part));
        match kind {
            TypeKind::Pointer(part)
            | TypeKind::Reference(part, _)
            | TypeKind::Array(part, _)
            | TypeKind::Expansion(part)
            | TypeKind::Member(part, _) => around(Complexity::SIMPLE, &part),
            TypeKind::MemberPointer { class, member } => {
                [class, member].iter().fold(Complexity::SIMPLE, around)
            }
            TypeKind::Function(signature) => {
                signature.parameters.iter().chain([&signature.result]).fold(Complexity::SIMPLE, around)
            }
            TypeKind::Specialization(_, arguments) => self.with_arguments(Complexity::SIMPLE, arguments),
            _ => Complexity::SIMPLE,
        }
    }

    fn with_arguments(&self, whole: Complexity, arguments: &[TemplateArgument<'a>]) -> Complexity {
        arguments.iter().fold(whole, |whole, argument| match *argument {
            TemplateArgument::Type(ty) => whole.around(self.complexity(ty)),
            TemplateArgument::Pack(elements) => self.with_arguments(whole, elements),
            _ => whole.around(Complexity::SIMPLE),
        })
    }
}
