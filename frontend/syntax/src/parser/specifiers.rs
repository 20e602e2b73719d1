//! The grammar's actions for specifiers, including the heads of classes and enums.

use super::error::Parsed;
use super::item::Item;
use crate::ast::{
    Base, Declarator, EnumSpecifier, Enumerator, Expression, FloatKind, Identifier, IntegerKind, Name,
    NameKind, Qualifiers, RecordKey, RecordSpecifier, Signedness, Specifiers, StorageClass, TokenRange,
    TypeId, TypeSpecifier,
};
use crate::{Keyword, Symbol, TokenId, diag};

/// Gathers specifiers, which may come in any order.
pub struct SpecifierBuilder<'a> {
    specifiers: Specifiers<'a>,
    /// The keyword that `signed`, `long` and the like adjust.
    base: Option<Keyword>,
    sign: Option<Keyword>,
    /// `short` or `long`.
    length: Option<Keyword>,
    is_long_long: bool,
    is_complex: bool,
    bit_width: Option<&'a Expression<'a>>,
    storage: Option<Keyword>,
    /// The first specifier that clashes with an earlier one, and that one.
    clash: Option<(TokenId, Keyword)>,
}

impl<'a> SpecifierBuilder<'a> {
    pub fn new(at: TokenId) -> Self {
        Self {
            specifiers: Specifiers::at(at),
            base: None,
            sign: None,
            length: None,
            is_long_long: false,
            is_complex: false,
            bit_width: None,
            storage: None,
            clash: None,
        }
    }

    pub fn of_type(&mut self, ty: TypeSpecifier<'a>) -> &mut Self {
        self.specifiers.ty = ty;
        self
    }

    pub fn constrained(&mut self, concept: &'a Name<'a>) -> &mut Self {
        self.specifiers.constraint = Some(concept);
        self
    }

    pub fn explicit_if(&mut self, condition: &'a Expression<'a>) -> &mut Self {
        self.specifiers.explicit_if = Some(condition);
        self
    }

    pub fn qualified(&mut self, qualifiers: Qualifiers) -> &mut Self {
        self.specifiers.qualifiers = self.specifiers.qualifiers | qualifiers;
        self
    }

    pub fn modified(&mut self, at: TokenId, keyword: Keyword) -> &mut Self {
        let specifiers = &mut self.specifiers;
        match keyword {
            Keyword::ThreadLocal => specifiers.is_thread_local = true,
            Keyword::Inline => specifiers.is_inline = true,
            Keyword::Constexpr => specifiers.is_constexpr = true,
            Keyword::Consteval => (specifiers.is_consteval, specifiers.is_constexpr) = (true, true),
            Keyword::Constinit => specifiers.is_constinit = true,
            Keyword::Explicit => specifiers.is_explicit = true,
            Keyword::Friend => specifiers.is_friend = true,
            Keyword::Virtual => specifiers.is_virtual = true,
            _ => {
                let earlier = self.storage.replace(keyword).filter(|&earlier| earlier != keyword);
                self.note_clash(at, earlier);
            }
        }
        self
    }

    /// Adds a keyword of a built-in type.
    pub fn extended(&mut self, at: TokenId, keyword: Keyword) -> &mut Self {
        let earlier = match keyword {
            Keyword::Signed | Keyword::Unsigned => {
                self.sign.replace(keyword).filter(|&earlier| earlier != keyword)
            }
            Keyword::Long if self.length == Some(keyword) && !self.is_long_long => {
                self.is_long_long = true;
                None
            }
            Keyword::Short | Keyword::Long => self.length.replace(keyword),
            Keyword::Complex => std::mem::replace(&mut self.is_complex, true).then_some(keyword),
            _ => self.base.replace(keyword),
        };
        self.note_clash(at, earlier);
        self
    }

    pub fn of_width(&mut self, at: TokenId, width: &'a Expression<'a>) -> &mut Self {
        self.bit_width = Some(width);
        self.extended(at, Keyword::BitInt)
    }

    fn note_clash(&mut self, at: TokenId, earlier: Option<Keyword>) {
        self.clash = self.clash.or(earlier.map(|earlier| (at, earlier)));
    }

    fn keywords(&self) -> impl Iterator<Item = Keyword> {
        let (second_long, complex) =
            (self.is_long_long.then_some(Keyword::Long), self.is_complex.then_some(Keyword::Complex));
        [complex, self.sign, self.length, second_long, self.base].into_iter().flatten()
    }

    /// Gives `None` if the keywords make no type.
    fn ty(&self) -> Option<TypeSpecifier<'a>> {
        if self.base.is_none() && self.sign.is_none() && self.length.is_none() {
            return Some(if self.is_complex {
                TypeSpecifier::Complex(FloatKind::Double)
            } else {
                self.specifiers.ty
            });
        }
        if let Some(kind) = self.float_kind() {
            return Some(if self.is_complex {
                TypeSpecifier::Complex(kind)
            } else {
                TypeSpecifier::Float(kind)
            });
        }
        if self.is_complex {
            return self.integer_kind().map(TypeSpecifier::ComplexInteger);
        }
        Some(match (self.base, self.sign, self.length) {
            (Some(Keyword::Void), None, None) => TypeSpecifier::Void,
            (Some(Keyword::Bool), None, None) => TypeSpecifier::Bool,
            (Some(Keyword::Auto | Keyword::AutoType), None, None) => TypeSpecifier::Auto,
            (Some(Keyword::BitInt), sign, None) => {
                let is_unsigned = sign == Some(Keyword::Unsigned);
                let signedness = if is_unsigned { Signedness::Unsigned } else { Signedness::Signed };
                TypeSpecifier::BitInt(signedness, self.bit_width?)
            }
            _ => TypeSpecifier::Integer(self.integer_kind()?),
        })
    }

    fn float_kind(&self) -> Option<FloatKind> {
        Some(match (self.base?, self.sign, self.length) {
            (Keyword::Float, None, None) => FloatKind::Float,
            (Keyword::Double, None, None) => FloatKind::Double,
            (Keyword::Double, None, Some(Keyword::Long)) if !self.is_long_long => FloatKind::LongDouble,
            (Keyword::Float16, None, None) => FloatKind::Half,
            (Keyword::Bfloat16, None, None) => FloatKind::BFloat16,
            _ => return None,
        })
    }

    fn integer_kind(&self) -> Option<IntegerKind> {
        use IntegerKind::*;
        let (signed, unsigned) = match (self.base.unwrap_or(Keyword::Int), self.sign, self.length) {
            (Keyword::Char, None, None) => return Some(Char),
            (Keyword::Wchar, None, None) => return Some(WideChar),
            (Keyword::Char8, None, None) => return Some(Char8),
            (Keyword::Char16, None, None) => return Some(Char16),
            (Keyword::Char32, None, None) => return Some(Char32),
            (Keyword::Char, _, None) => (SignedChar, UnsignedChar),
            (Keyword::Int128, _, None) => (Int128, UnsignedInt128),
            (Keyword::Int, _, None) => (Int, UnsignedInt),
            (Keyword::Int, _, Some(Keyword::Short)) => (Short, UnsignedShort),
            (Keyword::Int, _, _) if self.is_long_long => (LongLong, UnsignedLongLong),
            (Keyword::Int, _, _) => (Long, UnsignedLong),
            _ => return None,
        };
        Some(if self.sign == Some(Keyword::Unsigned) { unsigned } else { signed })
    }
}

impl<'a> Item<'a, '_> {
    pub(super) fn specifiers(&self, builder: &'a mut SpecifierBuilder<'a>) -> Parsed<&'a Specifiers<'a>> {
        let at = builder.specifiers.at;
        if let Some((at, earlier)) = builder.clash {
            return Err(self.failure(at, diag::ConflictingSpecifier(earlier)));
        }
        builder.specifiers.ty = builder.ty().ok_or_else(|| {
            let words: Vec<_> = builder.keywords().map(Keyword::spelling).collect();
            self.failure(at, diag::InvalidTypeSpecifiers(words.join(" ")))
        })?;
        if let (TypeSpecifier::None, true) = (builder.specifiers.ty, !self.tokens.is_cxx()) {
            builder.specifiers.ty = TypeSpecifier::ImplicitInt;
        }
        builder.specifiers.storage = builder.storage.map(|keyword| match keyword {
            Keyword::Typedef => StorageClass::Typedef,
            Keyword::Extern => StorageClass::Extern,
            Keyword::Static => StorageClass::Static,
            Keyword::Mutable => StorageClass::Mutable,
            _ => StorageClass::Automatic,
        });
        builder.specifiers.attributes = self.claim_attributes(at..);
        Ok(&builder.specifiers)
    }

    /// The `T` of `T(a, b)` or `T{a, b}`.
    pub(super) fn constructed_type(&self, builder: &'a mut SpecifierBuilder<'a>) -> Parsed<&'a TypeId<'a>> {
        let specifiers = self.specifiers(builder)?;
        if !self.tokens.is_cxx() {
            return Err(self.expected(specifiers.at, diag::Wanted::Expression));
        }
        let declarator =
            Declarator { at: specifiers.at, name: None, derivations: &[], attributes: &[], is_pack: false };
        Ok(self.keep(TypeId { specifiers, declarator }))
    }

    /// Makes a class's or an enum's name known to its own bases and to the declarators after its body.
    pub(super) fn define_tag(&self, name: Option<&'a Name<'a>>) -> Option<&'a Name<'a>> {
        if let Some(Name { last, .. }) = name
            && let Identifier::Plain(symbol) = last.id
            && self.tokens.is_cxx()
        {
            // Only a template's name is ever followed by `<`, so it does no harm to take each for one.
            self.declare(last.at, symbol, NameKind::TypeTemplate);
        }
        name
    }

    pub(super) fn record_reference(
        &self,
        at: TokenId,
        key: RecordKey,
        name: &'a Name<'a>,
    ) -> &'a RecordSpecifier<'a> {
        let attributes = self.claim_attributes(at.next()..=name.last.at);
        self.keep(RecordSpecifier {
            at,
            key,
            name: Some(name),
            attributes,
            is_final: false,
            bases: &[],
            members: None,
        })
    }

    pub(super) fn record(
        &self,
        at: TokenId,
        key: RecordKey,
        name: Option<&'a Name<'a>>,
        bases: &'a [Base<'a>],
        members: TokenRange,
    ) -> &'a RecordSpecifier<'a> {
        let attributes = self.claim_attributes(at.next()..);
        let is_final = self.class_final.take().is_some_and(|word| word > at);
        self.keep(RecordSpecifier { at, key, name, attributes, is_final, bases, members: Some(members) })
    }

    pub(super) fn base_modifier(&self, at: TokenId, keyword: Keyword) -> Parsed<()> {
        if keyword == Keyword::Virtual { Ok(()) } else { Err(self.expected(at, diag::Wanted::ClassName)) }
    }

    pub(super) fn enum_reference(
        &self,
        at: TokenId,
        is_scoped: bool,
        name: &'a Name<'a>,
    ) -> &'a EnumSpecifier<'a> {
        let attributes = self.claim_attributes(at.next()..=name.last.at);
        self.keep(EnumSpecifier {
            at,
            name: Some(name),
            is_scoped,
            attributes,
            underlying: None,
            enumerators: None,
        })
    }

    pub(super) fn enumeration(
        &self,
        head: &'a mut EnumSpecifier<'a>,
        enumerators: Option<&'a [Enumerator<'a>]>,
    ) -> &'a EnumSpecifier<'a> {
        if let (true, Some([first, ..])) = (head.is_scoped, enumerators) {
            self.overlay.borrow_mut().forget_from(first.at);
        }
        head.attributes = self.claim_attributes(head.at.next()..);
        head.enumerators = enumerators;
        head
    }

    pub(super) fn enumerator(
        &self,
        (at, name): (TokenId, Symbol),
        value: Option<&'a Expression<'a>>,
    ) -> Enumerator<'a> {
        self.declare(at, name, NameKind::Value);
        // An enumerator's attributes change nothing that we emit, and must not pass to the enum.
        self.claim_attributes(at..);
        Enumerator { at, name, value }
    }
}
