//! The grammar's actions for declarations and statements.

use super::declarator::DeclaratorBuilder;
use super::error::Parsed;
use super::item::{Context, Item};
use super::terminal::Site;
use crate::Punctuator::Greater;
use crate::ast::{
    Condition, Declaration, DeclarationKind, Definition, Derivation, Expression, Identifier, InitDeclarator,
    Initializer, Name, NameKind, NamespaceName, Parameter, Qualifier, ReferenceKind, Specifiers, Statement,
    StatementKind, StorageClass, StructuredBinding, TemplateArgument, TemplateParameter,
    TemplateParameterKind, TokenRange, TypeId,
};
use crate::{Keyword, Symbol, TokenId, diag};

impl<'a> Item<'a, '_> {
    pub(super) fn declaration(&self, at: TokenId, kind: DeclarationKind<'a>) -> Parsed<&'a Declaration<'a>> {
        use DeclarationKind::{InstantiationHead, Linkage, TemplateHead};
        match (kind, self.claim_attributes(at..=at)) {
            (Linkage(_, None), attributes @ [_, ..]) => {
                self.parser.linkage_attributes.borrow_mut().insert(at.next().next(), attributes);
            }
            // Dropping a `__global__` that stands too early would change the program in silence.
            (TemplateHead(_) | InstantiationHead { .. } | Linkage(..), [misplaced, ..]) => {
                return Err(self.failure(misplaced.at, diag::MisplacedAttribute));
            }
            _ => {}
        }
        Ok(self.keep(Declaration { at, kind }))
    }

    pub(super) fn statement(&self, at: TokenId, kind: StatementKind<'a>) -> Parsed<&'a Statement<'a>> {
        if let StatementKind::Declaration(Declaration { kind: DeclarationKind::Simple(_, [only]), .. }) = kind
            && let Definition::Body(body) = only.definition
        {
            return Err(self.failure(body.statements.start.previous(), diag::LocalFunctionDefinition));
        }
        Ok(self.keep(Statement { at, kind }))
    }

    pub(super) fn condition(&self, declaration: &'a Declaration<'a>) -> Parsed<Condition<'a>> {
        match declaration.kind {
            DeclarationKind::Simple(_, [only])
                if matches!(
                    only.definition,
                    Definition::Initializer(Initializer::Copy(_) | Initializer::Braced(_))
                ) =>
            {
                Ok(Condition::Declaration(declaration))
            }
            _ => Err(self.failure(declaration.at, diag::InvalidCondition)),
        }
    }

    pub(super) fn begin_declarators(&self, specifiers: &'a Specifiers<'a>) -> &'a Specifiers<'a> {
        let follows_template_head =
            self.tokens.is(self.range.start.previous(), Greater) && self.context != Context::Block;
        self.declared_kind.set(match specifiers.storage {
            Some(StorageClass::Typedef) => NameKind::Type,
            _ if follows_template_head => NameKind::ValueTemplate,
            _ => NameKind::Value,
        });
        match self.parser.linkage_attributes.borrow().get(&self.range.start) {
            Some(earlier) => {
                let attributes =
                    self.parser.arena.alloc_slice_copy(&[earlier, specifiers.attributes].concat());
                self.keep(Specifiers { attributes, ..*specifiers })
            }
            None => specifiers,
        }
    }

    pub(super) fn declared(
        &self,
        start: TokenId,
        builder: &'a mut DeclaratorBuilder<'a>,
        end: TokenId,
        asm_label: Option<TokenRange>,
    ) -> &'a mut InitDeclarator<'a> {
        let declarator = self.declarator(start, builder);
        if let Some(symbol) = declarator.identifier() {
            self.declare(declarator.at, symbol, self.declared_kind.get());
        }
        if declarator.function_suffix().is_some() {
            self.mark(Site::FunctionBody);
        }
        self.keep(InitDeclarator {
            declarator,
            end: end.previous(),
            asm_label,
            bit_width: None,
            requires: None,
            virtual_specifiers: self.virtual_specifiers.take(),
            definition: Definition::None,
        })
    }

    pub(super) fn set_aside_virtual_specifier(&self, at: TokenId) {
        let mut specifiers = self.virtual_specifiers.get();
        let word =
            if self.tokens.is_final(at) { &mut specifiers.final_at } else { &mut specifiers.override_at };
        *word = Some(at);
        self.virtual_specifiers.set(specifiers);
    }

    pub(super) fn defined(
        &self,
        declared: &'a mut InitDeclarator<'a>,
        definition: Definition<'a>,
    ) -> &'a InitDeclarator<'a> {
        self.within.set(Qualifier::default());
        declared.definition = definition;
        declared
    }

    pub(super) fn initialized(
        &self,
        declared: &'a mut InitDeclarator<'a>,
        initializer: Initializer<'a>,
    ) -> &'a InitDeclarator<'a> {
        self.defined(declared, Definition::Initializer(initializer))
    }

    pub(super) fn with_initializer(
        &self,
        declared: &'a mut InitDeclarator<'a>,
        initializer: Initializer<'a>,
    ) -> &'a mut InitDeclarator<'a> {
        declared.definition = Definition::Initializer(initializer);
        declared
    }

    pub(super) fn bit_field(
        &self,
        declared: &'a mut InitDeclarator<'a>,
        width: &'a Expression<'a>,
    ) -> &'a InitDeclarator<'a> {
        self.claim_more_attributes(&mut declared.declarator.attributes, width.at);
        declared.bit_width = Some(width);
        declared
    }

    pub(super) fn structured_binding(
        &self,
        specifiers: &'a Specifiers<'a>,
        at: TokenId,
        reference: Option<ReferenceKind>,
        names: &'a [(TokenId, Symbol)],
    ) -> &'a mut StructuredBinding<'a> {
        let builder = self.abstract_declarator(at);
        if let Some(reference) = reference {
            builder.derived(Derivation::Reference(reference));
        }
        let declarator = self.declarator(at, builder);
        for &(at, symbol) in names {
            self.declare(at, symbol, NameKind::Value);
        }
        self.keep(StructuredBinding { specifiers, declarator, names, initializer: None })
    }

    /// An attribute after the alias's name applies to its type.
    pub(super) fn alias(&self, (at, symbol): (TokenId, Symbol), ty: &'a TypeId<'a>) -> DeclarationKind<'a> {
        let ty = self.keep(*ty);
        self.claim_more_attributes(&mut ty.declarator.attributes, at);
        DeclarationKind::Alias(symbol, ty)
    }

    /// `at` is the keyword's position, and `is_inline` tells whether `inline` stands before it.
    pub(super) fn namespace(
        &self,
        at: TokenId,
        is_inline: bool,
        name: Option<&'a Name<'a>>,
        body: TokenRange,
    ) -> Parsed<DeclarationKind<'a>> {
        let mut path = Vec::new();
        for segment in name.iter().flat_map(|name| name.qualifier.segments.iter().chain([&name.last])) {
            let (Identifier::Plain(symbol), None) = (segment.id, segment.arguments) else {
                return Err(self.expected(segment.at, diag::Wanted::NamespaceName));
            };
            let is_inline = is_inline || self.tokens.is(segment.at.previous(), Keyword::Inline);
            path.push(NamespaceName { name: Some(symbol), is_inline });
        }
        if name.is_some_and(|name| name.qualifier.is_global) {
            return Err(self.expected(at.next(), diag::Wanted::NamespaceName));
        }
        if path.is_empty() {
            path.push(NamespaceName { name: None, is_inline });
        }
        let path = self.parser.arena.alloc_slice_copy(&path);
        Ok(DeclarationKind::Namespace { path, attributes: self.claim_attributes(at..), body })
    }

    pub(super) fn value_parameter(&self, parameter: &'a Parameter<'a>) -> &'a TemplateParameter<'a> {
        self.keep(TemplateParameter {
            at: parameter.declarator.at,
            name: parameter.declarator.identifier(),
            kind: TemplateParameterKind::Value(parameter),
            is_pack: parameter.declarator.is_pack,
            constraint: None,
            default: parameter.default.map(TemplateArgument::Value),
        })
    }

    /// With `parameters`, this is a template template parameter.
    pub(super) fn type_parameter(
        &self,
        start: TokenId,
        parameters: Option<&'a [TemplateParameter<'a>]>,
        constraint: Option<&'a Name<'a>>,
        is_pack: bool,
        name: Option<(TokenId, Symbol)>,
        default: Option<&'a TypeId<'a>>,
    ) -> &'a TemplateParameter<'a> {
        self.overlay.borrow_mut().forget_from(start);
        if let Some((at, symbol)) = name {
            self.declare(
                at,
                symbol,
                if parameters.is_some() { NameKind::TypeTemplate } else { NameKind::Type },
            );
        }
        self.keep(TemplateParameter {
            at: name.map_or(start, |(at, _)| at),
            name: name.map(|(_, symbol)| symbol),
            kind: parameters.map_or(TemplateParameterKind::Type, TemplateParameterKind::Template),
            is_pack,
            constraint,
            default: default.map(TemplateArgument::Type),
        })
    }
}
