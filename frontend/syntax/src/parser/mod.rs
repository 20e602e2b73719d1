//! The parser. Sema drives it, taking one item at a time.

use chevronc_diagnostics::Diagnostic;

use crate::ast::{Declaration, Identifier, MemberInitializer, Name, Names, Statement, TokenRange};
use crate::{Arena, Symbol, TokenId, Unit};

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub diagnostic: Box<Diagnostic>,
    /// Names that the broken item probably declares, so that sema can keep quiet about their uses.
    pub declared: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub struct Skimmed<'a> {
    pub names: &'a [Identifier<'a>],
    pub range: TokenRange,
}

#[derive(Clone, Copy, Debug)]
pub struct DependentMember<'a> {
    pub name: &'a Name<'a>,
    pub range: TokenRange,
}

pub struct Parser<'a> {
    unit: &'a Unit,
    _arena: std::cell::Cell<&'a Arena>,
}

impl<'a> Parser<'a> {
    pub fn new(unit: &'a Unit, arena: &'a Arena) -> Self {
        Self { unit, _arena: arena.into() }
    }

    pub fn whole_unit(&self) -> Result<TokenRange, Diagnostic> {
        Ok(TokenRange { start: TokenId(0), end: TokenId::new(self.unit.tokens.len() - 1) })
    }

    pub fn declaration(
        &self,
        cursor: &mut TokenRange,
        _: &mut dyn Names<'a>,
    ) -> Result<&'a Declaration<'a>, SyntaxError> {
        Err(self.refuse(cursor))
    }

    pub fn member(
        &self,
        cursor: &mut TokenRange,
        _: Option<Symbol>,
        _: &mut dyn Names<'a>,
    ) -> Result<&'a Declaration<'a>, SyntaxError> {
        Err(self.refuse(cursor))
    }

    pub fn statement(
        &self,
        cursor: &mut TokenRange,
        _: &mut dyn Names<'a>,
    ) -> Result<&'a Statement<'a>, SyntaxError> {
        Err(self.refuse(cursor))
    }

    pub fn member_initializer(
        &self,
        cursor: &mut TokenRange,
        _: &mut dyn Names<'a>,
    ) -> Result<&'a MemberInitializer<'a>, SyntaxError> {
        Err(self.refuse(cursor))
    }

    pub fn skim(&self, _: &mut TokenRange) -> Option<Skimmed<'a>> {
        None
    }

    pub fn dependent_member(&self, _: &mut TokenRange, _: &mut dyn Names<'a>) -> Option<DependentMember<'a>> {
        None
    }

    fn refuse(&self, cursor: &mut TokenRange) -> SyntaxError {
        let diagnostic = Diagnostic::error(self.unit.location(cursor.start), "the parser has no grammar");
        cursor.start = cursor.end;
        SyntaxError { diagnostic: Box::new(diagnostic), declared: Vec::new() }
    }
}
