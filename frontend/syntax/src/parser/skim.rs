//! Skims: what a declaration declares and where it ends, without a parse.
//!
//! The skims of a run of system headers are kept in the header cache, as words. Each takes its offset in the run, its
//! length, its role and the number of its names, and then the offset of each name.

use smallvec::SmallVec;

use super::Parser;
use super::outline::{Outline, Traits};
use crate::ast::{Identifier, TokenRange};
use crate::{Keyword, Punctuator, TokenId};

/// An unparsed declaration, and the last identifier of each name that it declares.
#[derive(Clone, Copy, Debug)]
pub struct Skimmed<'a> {
    /// Each is `Plain`, an `Operator` or a `LiteralOperator`. A destructor has the name of its class.
    pub names: &'a [Identifier<'a>],
    pub role: SkimmedRole,
    pub range: TokenRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum SkimmedRole {
    /// It declares its names in the scope where it stands.
    Declares,
    /// It adds to what is declared already: it is a specialisation, or a definition under a qualified name.
    Extends,
    /// It is a deduction guide for the template of its name.
    Guides,
    /// `extern template`
    Instantiates,
}

/// The part of a run's index that has not been passed yet.
#[derive(Clone, Copy, Default)]
pub(super) struct IndexReader<'a> {
    run: TokenRange,
    words: &'a [u32],
}

impl<'a> Parser<'a> {
    /// Takes the next declaration of a namespace without parsing it.
    ///
    /// Gives `None`, and leaves the cursor alone, for what cannot wait for a look-up: a namespace,
    /// `extern "C" {`, a using-directive, a `static_assert`, a definition that the unit must emit, or anything
    /// that tokens leave unclear.
    pub fn skim(&self, cursor: &mut TokenRange) -> Option<Skimmed<'a>> {
        let skimmed = self.indexed(*cursor).or_else(|| {
            let outline = self.tokens.outline(*cursor);
            self.skimmed(cursor.start, &outline).filter(|_| outline.is_inert())
        })?;
        cursor.start = skimmed.range.end;
        Some(skimmed)
    }

    /// As [`Self::skim`], for a member that is neither a field, a class, a friend nor `virtual`.
    /// The cursor stays where it is.
    pub fn skim_member(&self, cursor: TokenRange) -> Option<Skimmed<'a>> {
        let skim = || {
            let outline = self.tokens.outline(cursor);
            let has = |traits| outline.traits.intersects(traits);
            let is_plain_static = has(Traits::STATIC) && (has(Traits::CONSTEXPR) || !has(Traits::INLINE));
            let can_wait = (has(Traits::FUNCTION | Traits::ALIAS | Traits::TEMPLATE) || is_plain_static)
                && !has(Traits::FRIEND | Traits::VIRTUAL | Traits::TAG | Traits::EFFECT);
            let skimmed = self.skimmed(cursor.start, &outline).filter(|_| can_wait)?;
            let is_using_declaration =
                self.tokens.is(cursor.start, Keyword::Using) && outline.names[0].last != cursor.start.next();
            (skimmed.role == SkimmedRole::Declares && !is_using_declaration).then_some(skimmed)
        };
        *self.skimmed_members.borrow_mut().entry(cursor.start).or_insert_with(skim)
    }

    fn skimmed(&self, start: TokenId, outline: &Outline) -> Option<Skimmed<'a>> {
        let role = self.role(outline)?;
        let names = self.identifiers(outline.names.iter().map(|name| name.last))?;
        Some(Skimmed { names, role, range: TokenRange { start, end: outline.end } })
    }

    fn identifiers(&self, names: impl Iterator<Item = TokenId>) -> Option<&'a [Identifier<'a>]> {
        let names: SmallVec<[_; 2]> =
            names.map(|at| self.tokens.outlined_identifier(at)).collect::<Option<_>>()?;
        Some(self.arena.alloc_slice_copy(&names))
    }

    fn role(&self, outline: &Outline) -> Option<SkimmedRole> {
        let first = outline.names.first().filter(|_| outline.is_clear)?;
        let has_arguments = self.tokens.is(first.last.next(), Punctuator::Less)
            && self.tokens.identifier(first.last).is_some();
        let is_qualified = first.last > first.range.start;
        let role = if outline.traits.contains(Traits::INSTANTIATION) {
            SkimmedRole::Instantiates
        } else if is_qualified || has_arguments || outline.traits.contains(Traits::SPECIALIZATION) {
            SkimmedRole::Extends
        } else if outline.traits.contains(Traits::GUIDE) {
            SkimmedRole::Guides
        } else {
            return Some(SkimmedRole::Declares);
        };
        (outline.names.len() == 1).then_some(role)
    }

    /// The skim that the index has for the start of `cursor`. Namespaces are read in order, so the reader only advances.
    fn indexed(&self, cursor: TokenRange) -> Option<Skimmed<'a>> {
        let mut reader = self.index_reader.get();
        if cursor.start >= reader.run.end {
            let run = self.tokens.unit.header_run_at(cursor.start)?;
            reader = IndexReader { run: run.tokens, words: run.index(|| self.make_index(run.tokens)) };
            self.index_reader.set(reader);
        }
        let token = |offset: u32| TokenId(reader.run.start.0 + offset);
        while let &[start, length, role, count, ref rest @ ..] = reader.words
            && token(start) <= cursor.start
        {
            let (names, words) = rest.split_at(count as usize);
            reader.words = words;
            self.index_reader.set(reader);
            let range = TokenRange { start: token(start), end: token(start + length) };
            if range.start == cursor.start && range.end <= cursor.end {
                let names = self.identifiers(names.iter().map(|&name| token(name)))?;
                return Some(Skimmed { names, role: SkimmedRole::from_repr(role)?, range });
            }
        }
        None
    }

    fn make_index(&self, run: TokenRange) -> Vec<u32> {
        let offset = |at: TokenId| at.0 - run.start.0;
        let mut words = Vec::new();
        let mut at = run.start;
        while at < run.end {
            if let Some(inside) = self.past_scope_bracket(at, run.end) {
                at = inside;
                continue;
            }
            let outline = self.tokens.outline(TokenRange { start: at, end: run.end });
            if let Some(role) = self.role(&outline).filter(|_| outline.is_inert()) {
                words.extend([offset(at), outline.end.0 - at.0, role as u32, outline.names.len() as u32]);
                words.extend(outline.names.iter().map(|name| offset(name.last)));
            }
            at = outline.end.max(at.next());
        }
        words
    }

    /// The token after a `namespace n {`, an `extern "C" {` or a `}` that stands at `at`.
    fn past_scope_bracket(&self, at: TokenId, end: TokenId) -> Option<TokenId> {
        let tokens = &self.tokens;
        let is_linkage = tokens.is(at, Keyword::Extern) && tokens.is_string(at.next());
        let mut bracket = match tokens.skip(at, Keyword::Inline) {
            _ if is_linkage => {
                return tokens.is(at.next().next(), Punctuator::LeftBrace).then(|| TokenId(at.0 + 3));
            }
            head if tokens.is(head, Keyword::Namespace) => head,
            _ => return tokens.is(at, Punctuator::RightBrace).then(|| at.next()),
        };
        while bracket < end
            && !matches!(tokens.punctuator(bracket), Some(Punctuator::LeftBrace | Punctuator::Semicolon))
        {
            bracket = tokens.after(bracket);
        }
        Some(bracket.next())
    }
}
