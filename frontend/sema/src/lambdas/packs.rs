//! Generic lambdas in the pattern of an expansion, as in `([&](auto x) { use(x, pack); }(1), ...)`.
//!
//! Such a lambda's body is analysed when it is called, which may be after the expansion has moved on. So its closure
//! remembers the element that it was made for.

use std::cell::Cell;

use chevronc_syntax::{Punctuator, TokenKind};

use crate::names::LookupKind;
use crate::prelude::*;
use crate::templates::Expanding;

impl<'a> Sema<'a> {
    /// The expansion that a lambda around the current scope was made in, at that lambda's element.
    pub fn expansion_of_closure(&self) -> Option<&'a Cell<Expanding>> {
        self.scopes.outwards(self.context.scope).find_map(|scope| {
            let closure = self.records[self.record_of_scope(scope)?].closure.as_ref()?;
            let (live, then) = closure.outer.expansion.zip(closure.expanded)?;
            Some(if live.get().index == then.index { live } else { self.alloc(Cell::new(then)) })
        })
    }

    /// Shows the expansion in progress the packs that the body leaves to it. The body is not parsed, so this passes
    /// over each statement that has a `...` of its own.
    pub(super) fn meet_unexpanded_packs(&mut self, lambda: &ast::Lambda<'a>) -> Result<()> {
        use Punctuator::*;
        if self.context.expansion.is_none() {
            return Ok(());
        }
        let (mut depth, mut start, mut has_ellipsis) = (0, lambda.body.start, false);
        for at in (lambda.body.start.0..lambda.body.end.0).map(TokenId) {
            match self.program.unit[at].kind {
                TokenKind::Punctuator(LeftBrace | LeftParenthesis) => depth += 1,
                TokenKind::Punctuator(RightBrace | RightParenthesis) => depth -= 1,
                TokenKind::Punctuator(Ellipsis) => has_ellipsis = true,
                _ => {}
            }
            let is_semicolon = self.program.unit[at].kind == TokenKind::Punctuator(Semicolon);
            if depth == 0 && is_semicolon || at.next() == lambda.body.end {
                if !has_ellipsis {
                    (start.0..at.0).try_for_each(|word| self.meet_pack(lambda, TokenId(word)))?;
                }
                (start, has_ellipsis) = (at, false);
            }
        }
        Ok(())
    }

    fn meet_pack(&mut self, lambda: &ast::Lambda<'a>, at: TokenId) -> Result<()> {
        let Some(word) = self.unqualified_word(at) else { return Ok(()) };
        let mut parameters = lambda.suffix.iter().flat_map(|suffix| suffix.parameters);
        let is_hidden = parameters.any(|it| it.declarator.identifier() == Some(word))
            || lambda.template_parameters.iter().any(|it| it.name == Some(word));
        match self.lookup(Key::Word(word), at, LookupKind::WholePacks).as_deref() {
            Ok(&[Entity::Pack(pack)]) if !is_hidden => self.current_pack_element(pack, at).map(drop),
            _ => Ok(()),
        }
    }
}
