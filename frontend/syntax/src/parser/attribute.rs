//! Attributes. They may stand almost anywhere, so the grammar never sees them: the feeder sets each one
//! aside, and the innermost construct around it that takes attributes claims it.

use std::ops::RangeBounds;

use super::error::Parsed;
use super::item::Item;
use super::terminal::Entry;
use crate::Punctuator::*;
use crate::ast::{Attribute, AttributeName, Operand, TokenRange};
use crate::attributes::{self, Arguments};
use crate::{Keyword, Symbol, TokenId, TokenKind, diag};

pub struct PendingAttribute<'a> {
    /// The start of the terminal that follows it.
    before: TokenId,
    attribute: Attribute<'a>,
}

impl<'a> Item<'a, '_> {
    /// Sets aside the attributes that start at `at`, and gives their end.
    pub(super) fn read_attributes(&self, mut at: TokenId) -> Parsed<TokenId> {
        let tokens = self.tokens;
        let before = tokens.skip_attributes(at);
        while let Some(end) = tokens.attribute_end(at) {
            let open = at.next();
            match tokens.keyword(at) {
                Some(Keyword::Extension | Keyword::Noreturn) => {}
                Some(_) if !tokens.is(open, LeftParenthesis) => {
                    return Err(self.expected(open, diag::Wanted::Token(LeftParenthesis)));
                }
                Some(Keyword::Alignas) => {
                    let arguments = self.attribute_arguments(open)?;
                    self.set_aside(before, Attribute { at, name: AttributeName::Alignas, arguments });
                }
                Some(Keyword::Attribute) if !tokens.is(open.next(), LeftParenthesis) => {
                    return Err(self.expected(open.next(), diag::Wanted::TwoParentheses));
                }
                Some(Keyword::Attribute) => self.attribute_list(before, tokens.contents(open.next()))?,
                _ => self.attribute_list(before, tokens.contents(open))?,
            }
            at = end;
        }
        Ok(at)
    }

    fn attribute_list(&self, before: TokenId, list: TokenRange) -> Parsed<()> {
        let tokens = self.tokens;
        let mut at = list.start;
        while at < list.end {
            let next = at.next();
            match tokens.kind(at) {
                // Another compiler's attribute, such as `msvc::no_unique_address`, means nothing here.
                TokenKind::Identifier(_)
                    if tokens.is(next, ColonColon)
                        && !matches!(
                            tokens.unit.spelling(at).trim_matches('_'),
                            "gnu" | "clang" | "Clang"
                        ) =>
                {
                    at = next.next();
                }
                // A namespace, as in `gnu::aligned` or `using gnu: aligned`.
                TokenKind::Identifier(_) if matches!(tokens.punctuator(next), Some(ColonColon | Colon)) => {}
                TokenKind::Identifier(symbol) => {
                    let has_arguments = tokens.is(next, LeftParenthesis) && self.arguments_matter(symbol);
                    let arguments = if has_arguments { self.attribute_arguments(next)? } else { &[] };
                    self.set_aside(before, Attribute { at, name: AttributeName::Word(symbol), arguments });
                }
                _ => {}
            }
            at = tokens.after(at);
        }
        Ok(())
    }

    fn arguments_matter(&self, attribute: Symbol) -> bool {
        matches!(attributes::look_up(self.tokens.unit.symbols.text(attribute)), Some((_, Arguments::Parsed)))
    }

    fn attribute_arguments(&self, open: TokenId) -> Parsed<&'a [Operand<'a>]> {
        Ok(self.run_from(Entry::AttributeArguments, open)?.0.operands())
    }

    fn set_aside(&self, before: TokenId, attribute: Attribute<'a>) {
        self.attributes.borrow_mut().push(PendingAttribute { before, attribute });
    }

    /// Takes the attributes that stand before any of the terminals in `span`.
    pub(super) fn claim_attributes(&self, span: impl RangeBounds<TokenId>) -> &'a [Attribute<'a>] {
        let mut pending = self.attributes.borrow_mut();
        if pending.is_empty() {
            return &[];
        }
        let claimed = pending.extract_if(.., |pending| span.contains(&pending.before));
        let attributes = claimed.map(|pending| pending.attribute);
        bumpalo::collections::Vec::from_iter_in(attributes, self.parser.arena).into_bump_slice()
    }

    /// Adds the attributes from `start` on to those that a construct has already claimed.
    pub(super) fn claim_more_attributes(&self, claimed: &mut &'a [Attribute<'a>], start: TokenId) {
        let more = self.claim_attributes(start..);
        if !more.is_empty() {
            *claimed = self.parser.arena.alloc_slice_copy(&[*claimed, more].concat());
        }
    }
}
