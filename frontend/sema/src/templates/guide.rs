//! Deduces a class template's arguments from an initialiser, by its deduction guides or its constructors.

use chevronc_syntax::Parser;

use super::unify::Deduced;
use super::{Pattern, Written, flattened};
use crate::initialization::Initializer;
use crate::names::{EVERYWHERE, Interest};
use crate::overload::Candidates;
use crate::prelude::*;

/// A constructor of the primary template, in terms of the class's parameters followed by its own.
#[derive(Clone, Copy)]
pub(super) struct ImplicitGuide<'a> {
    parameters: &'a [TemplateParameter<'a>],
    signature: &'a Signature<'a>,
}

impl<'a> Sema<'a> {
    /// The class template that the specifiers name with no arguments.
    pub fn deduced_template(&mut self, specifiers: &ast::Specifiers<'a>) -> Option<TemplateId> {
        let ast::TypeSpecifier::Named(name @ ast::Name { last: ast::Segment { arguments: None, .. }, .. }) =
            specifiers.ty
        else {
            return None;
        };
        match self.lookup_name(name, Interest::Anything).ok()?[..] {
            [Entity::TypeTemplate(TemplateName::Known(id))]
                if self.program[id].kind == TemplateKind::Class =>
            {
                Some(id)
            }
            _ => None,
        }
    }

    pub fn deduce_class(
        &mut self,
        template: TemplateId,
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<Type> {
        let (arguments, list): (Vec<Source<'a>>, _) = match initializer {
            None => (Vec::new(), None),
            Some(Initializer::DirectList(list) | Initializer::Copy(Source::List(list))) => {
                (list.elements.iter().map(|element| element.source).collect(), Some([Source::List(list)]))
            }
            Some(Initializer::Copy(source)) => (vec![source], None),
            Some(Initializer::Direct(arguments)) => (arguments.to_vec(), None),
        };
        if let [Source::Value(only)] = arguments[..]
            && self.template_of(only.ty) == Some(template)
        {
            return Ok(only.ty.unqualified());
        }
        // As in list-initialisation, whatever takes the whole list comes first.
        for arguments in list.iter().map(|list| &list[..]).chain([&arguments[..]]) {
            if let Some(ty) = self.unevaluated(|sema| {
                sema.by_written_guide(template, arguments, at)
                    .or_else(|| sema.by_constructor(template, arguments, at))
            }) {
                return Ok(ty);
            }
        }
        let error = self.error(
            at,
            format!("cannot deduce the template arguments of '{}'", self.program.display_template(template)),
        );
        Err(error.with_help("write them out"))
    }

    fn by_written_guide(
        &mut self,
        template: TemplateId,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Option<Type> {
        let FunctionName::Identifier(name) = self.program[template].name else { return None };
        let home = self.scopes.innermost(self.templates[template].declarations[0].head.scope, |kind| {
            kind != ScopeKind::TemplateParameters
        });
        let guides = self.lookup_in(home, Key::Guide(name), EVERYWHERE, Interest::Anything).ok()?;
        let mut candidates = Candidates::new(at);
        self.add_candidates(&mut candidates, &guides, None, arguments);
        self.best_candidate(&candidates).ok().map(|guide| self.program.signature(guide).result)
    }

    /// The first instance that a constructor leads to and that the arguments can construct.
    fn by_constructor(
        &mut self,
        template: TemplateId,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Option<Type> {
        let own = self.program[template].parameters;
        for guide in self.implicit_guides(template) {
            let mut deduced = Deduced::new(guide.parameters);
            let parameters = guide.signature.parameters;
            let is_unbounded = guide.signature.arity == Arity::Variadic
                || parameters.iter().any(|&ty| matches!(self.kind(ty), TypeKind::Expansion(_)));
            if (is_unbounded || arguments.len() <= parameters.len())
                && self.deduce_parameters(parameters, arguments, &mut deduced).is_ok()
                && let Some(ty) = self.class_from(template, &deduced.slots[..own.len()], at)
                && self.direct_initialize(ty, arguments, at).is_ok()
            {
                return Some(ty);
            }
        }
        arguments.is_empty().then(|| self.class_from(template, &[], at))?
    }

    fn class_from(
        &mut self,
        template: TemplateId,
        slots: &[Option<TemplateArgument<'a>>],
        at: TokenId,
    ) -> Option<Type> {
        let known: Vec<_> = slots.iter().map_while(|&slot| slot).collect();
        let written = |argument| match argument {
            TemplateArgument::Type(ty) => Some(Written::Type(ty)),
            TemplateArgument::Template(name) => Some(Written::Template(name)),
            TemplateArgument::Integer(ty, value) => {
                Some(Written::Value(Source::Value(self.integer(ty, value, at))))
            }
            _ => None,
        };
        let written: Vec<_> = flattened(&known).into_iter().map(written).collect::<Option<_>>()?;
        self.template_type(TemplateName::Known(template), &written, at).ok()
    }

    fn implicit_guides(&mut self, template: TemplateId) -> &'a [ImplicitGuide<'a>] {
        if let Some(guides) = self.templates[template].guides {
            return guides;
        }
        let Some(pattern) = self.templates[template].definition() else { return &[] };
        let scope = self.scopes.open(pattern.head.scope, ScopeKind::TemplateParameters);
        let guides =
            self.elsewhere(scope, |sema| sema.unevaluated(|sema| sema.read_constructors(template, pattern)));
        let guides = self.alloc_slice(&guides.unwrap_or_default());
        self.templates[template].guides = Some(guides);
        guides
    }

    /// Reads the class with its parameters unknown, for just its constructors and the typedefs that they use.
    /// Other members go undeclared, so this has a parser of its own, whose memory no instance shares.
    fn read_constructors(
        &mut self,
        template: TemplateId,
        pattern: Pattern<'a>,
    ) -> Option<Vec<ImplicitGuide<'a>>> {
        let (parser, mut cursor) =
            (Parser::new(self.program.unit, self.program.arena), pattern.record()?.members?);
        let FunctionName::Identifier(name) = self.program[template].name else { return None };
        let own = self.declare_template_parameters(pattern.head.parameters, 0).ok()?;
        let (class_scope, mut guides) = (self.scopes.open(self.context.scope, ScopeKind::Block), Vec::new());
        let mut parameters = own.to_vec();
        self.context.scope = class_scope;
        while !cursor.is_empty() {
            match parser.member(&mut cursor, Some(name), self).map(|member| member.kind) {
                Ok(ast::DeclarationKind::TemplateHead(head)) => {
                    self.context.scope = self.scopes.open(class_scope, ScopeKind::TemplateParameters);
                    parameters.extend(self.declare_template_parameters(head, own.len()).unwrap_or_default());
                    continue;
                }
                Ok(member) => {
                    guides.extend(self.read_member(member, name).map(|signature| ImplicitGuide {
                        parameters: self.alloc_slice(&parameters),
                        signature,
                    }))
                }
                Err(_) => {}
            }
            parameters.truncate(own.len());
            self.context.scope = class_scope;
        }
        Some(guides)
    }

    /// Declares a typedef, or gives a constructor's signature.
    fn read_member(&mut self, member: ast::DeclarationKind<'a>, class: Symbol) -> Option<&'a Signature<'a>> {
        let (name, ty, at) = match member {
            ast::DeclarationKind::Alias(name, id) => (name, self.type_id(id).ok()?, id.specifiers.at),
            ast::DeclarationKind::Simple(specifiers, [ast::InitDeclarator { declarator, .. }]) => {
                let is_constructor = declarator.identifier() == Some(class);
                let is_typedef = specifiers.storage == Some(ast::StorageClass::Typedef)
                    && !matches!(specifiers.ty, ast::TypeSpecifier::Record(_));
                let base = (is_constructor || is_typedef).then(|| self.specifier_type(specifiers))?.ok()?;
                let ty = self.declarator_type(base, declarator).ok()?;
                if is_constructor {
                    return self.program.types.signature(ty);
                }
                (declarator.identifier()?, ty, declarator.at)
            }
            _ => return None,
        };
        self.scopes.bind(self.context.scope, Key::Word(name), Entity::Alias(ty), at);
        None
    }
}
