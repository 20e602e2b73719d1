//! The grammar's actions for declarators, parameters and lambdas.

use bumpalo::collections::Vec;

use super::error::Parsed;
use super::item::Item;
use crate::ast::{
    Capture, CaptureSubject, Declarator, Derivation, ExceptionSpecifier, FunctionSuffix, Lambda, Name,
    NameKind, Parameter, Qualifier, Qualifiers, ReferenceKind, Specifiers, TokenRange, TypeId,
};
use crate::{Keyword, TokenId, diag};

pub struct DeclaratorBuilder<'a> {
    at: TokenId,
    name: Option<&'a Name<'a>>,
    /// From the name outwards, which is the order in which they are reduced.
    derivations: Vec<'a, Derivation<'a>>,
    is_pack: bool,
}

impl<'a> DeclaratorBuilder<'a> {
    pub fn derived(&mut self, derivation: Derivation<'a>) -> &mut Self {
        self.derivations.push(derivation);
        self
    }

    pub fn packed(&mut self) -> &mut Self {
        self.is_pack = true;
        self
    }
}

impl<'a> Item<'a, '_> {
    pub(super) fn abstract_declarator(&self, at: TokenId) -> &'a mut DeclaratorBuilder<'a> {
        self.keep(DeclaratorBuilder {
            at,
            name: None,
            derivations: Vec::new_in(self.parser.arena),
            is_pack: false,
        })
    }

    pub(super) fn named_declarator(&self, name: &'a Name<'a>) -> &'a mut DeclaratorBuilder<'a> {
        if !name.qualifier.is_empty() {
            self.within.set(name.qualifier);
        }
        let builder = self.abstract_declarator(name.last.at);
        builder.name = Some(name);
        builder
    }

    /// Ends the declarator that began at `start`, and with it the scope of its parameters.
    pub(super) fn declarator(
        &self,
        start: TokenId,
        builder: &'a mut DeclaratorBuilder<'a>,
    ) -> Declarator<'a> {
        self.overlay.borrow_mut().forget_from(start);
        builder.derivations.reverse();
        let DeclaratorBuilder { at, name, is_pack, ref derivations } = *builder;
        Declarator { at, name, derivations, attributes: self.claim_attributes(start..), is_pack }
    }

    pub(super) fn member_pointer(&self, class: &'a Name<'a>, qualifiers: Qualifiers) -> &'a Derivation<'a> {
        let segments =
            self.parser.arena.alloc_slice_copy(&[class.qualifier.segments, &[class.last]].concat());
        self.keep(Derivation::MemberPointer(Qualifier { segments, ..class.qualifier }, qualifiers))
    }

    /// A reference's `__restrict` is only a promise to the optimiser.
    pub(super) fn qualified_reference(
        &self,
        kind: ReferenceKind,
        at: TokenId,
        qualifiers: Qualifiers,
    ) -> Parsed<&'a Derivation<'a>> {
        if qualifiers != Qualifiers::RESTRICT {
            return Err(self.failure(at, diag::QualifiedReference(at)));
        }
        Ok(self.keep(Derivation::Reference(kind)))
    }

    /// C's `int a[static 4]` is only a promise to the optimiser.
    pub(super) fn array_modifier(&self, at: TokenId, keyword: Keyword) -> Parsed<()> {
        if keyword == Keyword::Static { Ok(()) } else { Err(self.expected(at, diag::Wanted::Expression)) }
    }

    pub(super) fn trailing_result(
        &self,
        builder: &'a mut DeclaratorBuilder<'a>,
        arrow: TokenId,
        result: &'a TypeId<'a>,
    ) -> Parsed<&'a mut DeclaratorBuilder<'a>> {
        let Some(Derivation::Function(suffix)) = builder.derivations.last_mut() else {
            return Err(self.failure(arrow, diag::MisplacedTrailingReturn));
        };
        *suffix = self.keep(FunctionSuffix { trailing_result: Some(result), ..**suffix });
        Ok(builder)
    }

    pub(super) fn type_id(
        &self,
        specifiers: &'a Specifiers<'a>,
        start: TokenId,
        builder: &'a mut DeclaratorBuilder<'a>,
    ) -> Parsed<&'a TypeId<'a>> {
        let declarator = self.declarator(start, builder);
        if declarator.name.is_some() {
            return Err(self.failure(declarator.at, diag::NamedTypeId));
        }
        if specifiers.storage.is_some() {
            return Err(self.failure(specifiers.at, diag::StorageClassInTypeId));
        }
        Ok(self.keep(TypeId { specifiers, declarator }))
    }

    pub(super) fn parameter(
        &self,
        specifiers: &'a Specifiers<'a>,
        start: TokenId,
        builder: &'a mut DeclaratorBuilder<'a>,
    ) -> &'a mut Parameter<'a> {
        let declarator = self.declarator(start, builder);
        if let Some(symbol) = declarator.identifier() {
            self.declare(declarator.at, symbol, NameKind::Value);
        }
        self.keep(Parameter { specifiers, declarator, default: None })
    }

    /// The parameter of a handler, whose scope ends within the item.
    pub(super) fn caught(&self, parameter: &'a Parameter<'a>) -> &'a Parameter<'a> {
        self.overlay.borrow_mut().forget_from(parameter.specifiers.at);
        parameter
    }

    pub(super) fn parameters(
        &self,
        list: &[&'a Parameter<'a>],
        is_variadic: bool,
    ) -> &'a mut FunctionSuffix<'a> {
        self.keep(FunctionSuffix {
            parameters: self.copies(list),
            is_variadic,
            is_old_style: false,
            qualifiers: Qualifiers::NONE,
            reference: None,
            exceptions: ExceptionSpecifier::None,
            trailing_result: None,
        })
    }

    pub(super) fn capture(
        &self,
        at: TokenId,
        subject: CaptureSubject<'a>,
        reference: Option<ReferenceKind>,
    ) -> &'a Capture<'a> {
        self.keep(Capture { at, subject, reference })
    }

    pub(super) fn begin_lambda(&self, captures: &'a [Capture<'a>]) -> &'a mut Lambda<'a> {
        self.has_lambda.set(true);
        self.keep(Lambda {
            captures,
            template_parameters: &[],
            leading_requires: None,
            trailing_requires: None,
            suffix: None,
            is_mutable: false,
            is_consteval: false,
            attributes: &[],
            body: self.range,
        })
    }

    /// Applies the keywords that follow a lambda's parameters.
    pub(super) fn modify_lambda(
        &self,
        lambda: &mut Lambda<'a>,
        keywords: &[(TokenId, Keyword)],
    ) -> Parsed<()> {
        for &(at, keyword) in keywords {
            match keyword {
                Keyword::Mutable => lambda.is_mutable = true,
                Keyword::Consteval => lambda.is_consteval = true,
                // A lambda is `constexpr` whenever it can be.
                Keyword::Constexpr => {}
                _ => return Err(self.expected(at, diag::Wanted::LambdaBody)),
            }
        }
        Ok(())
    }

    pub(super) fn lambda(&self, at: TokenId, lambda: &'a mut Lambda<'a>, body: TokenRange) -> &'a Lambda<'a> {
        self.overlay.borrow_mut().forget_from(at);
        lambda.attributes = self.claim_attributes(at..=body.end);
        lambda.body = body;
        lambda
    }
}
