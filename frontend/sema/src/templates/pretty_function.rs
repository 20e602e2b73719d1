//! `__PRETTY_FUNCTION__` in clang's form, which libraries parse for the names of types and enumerators:
//! `static int Box<char>::get() [T = char, V = Color::RED]`.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn pretty_function(&self, id: FunctionId) -> String {
        let Function { owner, has_this, virtuality, instance, .. } = self.program[id];
        let specifier = match owner {
            Owner::Record(_) if virtuality.is_some() => "virtual ",
            Owner::Record(_) if !has_this => "static ",
            _ => "",
        };
        let mut arguments = Vec::new();
        self.add_named_arguments(owner, instance, &mut arguments);
        let declaration = self.program.display_prototype(id);
        match arguments.is_empty() {
            true => format!("{specifier}{declaration}"),
            false => format!("{specifier}{declaration} [{}]", arguments.join(", ")),
        }
    }

    /// Those of the enclosing classes come first.
    fn add_named_arguments(&self, owner: Owner, instance: Option<Instance<'a>>, named: &mut Vec<String>) {
        if let Owner::Record(record) = owner {
            self.add_named_arguments(self.program[record].name.owner, self.program[record].instance, named);
        }
        let Some(Instance { template, arguments }) = instance else { return };
        let facts = &self.templates[template];
        let head = facts.definition().unwrap_or(facts.declarations[0]).head;
        for (parameter, argument) in head.parameters.iter().zip(arguments) {
            if let Some(name) = parameter.name {
                named.push(format!("{} = {}", self.text(name), self.pretty_argument(argument)));
            }
        }
    }

    fn pretty_argument(&self, argument: &TemplateArgument<'a>) -> String {
        match *argument {
            TemplateArgument::Pack(elements) => {
                let elements: Vec<_> = elements.iter().map(|it| self.pretty_argument(it)).collect();
                format!("<{}>", elements.join(", "))
            }
            TemplateArgument::Integer(ty, value)
                if let TypeKind::Enum(id) = self.kind(ty)
                    && let Some(name) = self.enumerator_with(id, value) =>
            {
                let scope = match self.program[id].is_scoped {
                    true => self.program.display_type(ty) + "::",
                    false => self.program.display_scope(self.program[id].name.owner),
                };
                scope + self.text(name)
            }
            _ => self.program.display_argument(argument),
        }
    }

    fn enumerator_with(&self, id: EnumId, value: i128) -> Option<Symbol> {
        self.scopes[self.scopes.of_enum[id]].in_order().into_iter().find_map(|(key, binding)| {
            match (key, binding.entity) {
                (Key::Word(name), Entity::Value(&TemplateArgument::Integer(_, own))) if own == value => {
                    Some(name)
                }
                _ => None,
            }
        })
    }
}
