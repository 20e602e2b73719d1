//! The parser. Sema drives it, taking one item at a time: a declaration, a member or a statement.
//!
//! An item is parsed by the LR automaton that LALRPOP generates from `grammar.lalrpop`. C++ is not LR,
//! so a hand-written `feeder` stands between the tokens and the automaton. It reads each whole `name`,
//! asking sema what it is, and wherever the text has two readings it picks one by `lookahead`. Nothing
//! is parsed on trial, so there is nothing to undo, and an error always belongs to the reading that won.
//!
//! Bodies are not parsed with their item: `extent` and `outline` find where they end from tokens alone.

mod asm;
mod attribute;
mod brackets;
mod declaration;
mod declarator;
mod error;
mod extent;
mod feeder;
mod item;
mod lookahead;
mod name;
mod old_style;
mod operator;
mod outline;
mod overlay;
mod precedence;
mod requirement;
mod skim;
mod specifiers;
mod terminal;
#[cfg(test)]
mod tests;
mod tokens;
mod try_block;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/parser/grammar.rs"
);

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use chevronc_diagnostics::Diagnostic;
use rustc_hash::FxHashMap;

use self::item::{Context, Item, Tree};
use self::skim::IndexReader;
pub use self::skim::{Skimmed, SkimmedRole};
use self::terminal::Entry;
use self::tokens::Tokens;
use crate::ast::{
    Attribute, Declaration, Expression, FunctionSuffix, MemberInitializer, Name, Names, Requirement,
    Statement, TokenRange,
};
use crate::{Arena, Keyword, Symbol, TokenId, Unit};

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub diagnostic: Box<Diagnostic>,
    /// Names that the broken item probably declares, so that sema can keep quiet about their uses.
    pub declared: Vec<Symbol>,
}

/// The unparsed out-of-line definition of a class template's member.
#[derive(Clone, Copy, Debug)]
pub struct DependentMember<'a> {
    pub name: &'a Name<'a>,
    pub range: TokenRange,
}

/// What came of parsing an item, and where the next one starts.
type Outcome<'a> = (Result<Tree<'a>, Box<SyntaxError>>, TokenId);

/// Each method that parses takes the next item from a cursor that is not empty, and advances the cursor
/// past it even if it is broken. [`Names::classify`] may call any of them again.
pub struct Parser<'a> {
    tokens: Rc<Tokens<'a>>,
    arena: &'a Arena,
    /// By first token, so that all instances of a template share one tree.
    outcomes: RefCell<FxHashMap<TokenId, Outcome<'a>>>,
    /// Attributes that stand before `extern "C"`, by the first token of the declaration that it heads.
    linkage_attributes: RefCell<FxHashMap<TokenId, &'a [Attribute<'a>]>>,
    /// The same for the parts that an item leaves for later, which may start where an item does.
    deferred: RefCell<FxHashMap<TokenId, Outcome<'a>>>,
    /// The skims of the members of classes, which every instance of a template asks for.
    skimmed_members: RefCell<FxHashMap<TokenId, Option<Skimmed<'a>>>>,
    index_reader: Cell<IndexReader<'a>>,
}

impl<'a> Parser<'a> {
    pub fn new(unit: &'a Unit, arena: &'a Arena) -> Self {
        Self::over(Rc::new(Tokens::new(unit)), arena)
    }

    /// A parser of the same tokens that shares no memory with this one, for reading a template without its arguments.
    pub fn forgetful(&self) -> Self {
        Self::over(self.tokens.clone(), self.arena)
    }

    fn over(tokens: Rc<Tokens<'a>>, arena: &'a Arena) -> Self {
        Self {
            tokens,
            arena,
            outcomes: RefCell::default(),
            linkage_attributes: RefCell::default(),
            deferred: RefCell::default(),
            index_reader: Cell::default(),
            skimmed_members: RefCell::default(),
        }
    }

    /// A cursor over all the tokens, provided that their brackets match.
    pub fn whole_unit(&self) -> Result<TokenRange, Diagnostic> {
        match &self.tokens.bracket_error {
            Some(error) => Err(error.clone()),
            None => Ok(self.tokens.all()),
        }
    }

    pub fn declaration(
        &self,
        cursor: &mut TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a Declaration<'a>, SyntaxError> {
        self.take(cursor, Context::Namespace, names).map(Tree::declaration)
    }

    /// `class` is the name that the class's constructors bear.
    pub fn member(
        &self,
        cursor: &mut TokenRange,
        class: Option<Symbol>,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a Declaration<'a>, SyntaxError> {
        self.take(cursor, Context::Class(class), names).map(Tree::declaration)
    }

    pub fn statement(
        &self,
        cursor: &mut TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a Statement<'a>, SyntaxError> {
        self.take(cursor, Context::Block, names).map(Tree::statement)
    }

    pub fn member_initializer(
        &self,
        cursor: &mut TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a MemberInitializer<'a>, SyntaxError> {
        self.take(cursor, Context::MemberInitializers, names).map(Tree::member_initializer)
    }

    /// The expression or braced list that is all of `range`.
    pub fn expression(
        &self,
        mut range: TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a Expression<'a>, SyntaxError> {
        self.take(&mut range, Context::Deferred(Entry::Expression), names).map(Tree::expression)
    }

    /// The parameters that are all of `range`.
    pub fn parameters(
        &self,
        mut range: TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a FunctionSuffix<'a>, SyntaxError> {
        self.take(&mut range, Context::Deferred(Entry::Parameters), names).map(Tree::parameters)
    }

    pub fn requirement(
        &self,
        cursor: &mut TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<&'a Requirement<'a>, SyntaxError> {
        self.take(cursor, Context::Requirements, names).map(Tree::requirement)
    }

    /// Takes the requires-clause that may follow a template head, and gives its expression unparsed.
    pub fn requires_clause(&self, cursor: &mut TokenRange) -> Option<TokenRange> {
        if cursor.is_empty() || !self.tokens.is(cursor.start, Keyword::Requires) {
            return None;
        }
        cursor.start = cursor.start.next();
        Some(take_until(cursor, self.tokens.requires_clause_end(cursor.start).min(cursor.end)))
    }

    /// Takes the next declaration without parsing it, if it defines a member of a class template out of
    /// line. The cursor stands after the first template head, whose parameters `names` knows.
    pub fn dependent_member(
        &self,
        cursor: &mut TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Option<DependentMember<'a>> {
        let outline = self.tokens.outline(*cursor);
        let declared = outline.names.first().filter(|name| name.last > name.range.start)?;
        let mut item = Item::new(self, *cursor, Context::Namespace, names);
        item.looks_into_instances = true;
        let name = item.dependent_member(declared.range.start)?;
        Some(DependentMember { name, range: take_until(cursor, outline.end) })
    }

    fn take(
        &self,
        cursor: &mut TokenRange,
        context: Context,
        names: &mut dyn Names<'a>,
    ) -> Result<Tree<'a>, SyntaxError> {
        let outcomes = if matches!(context, Context::Deferred(_)) { &self.deferred } else { &self.outcomes };
        let known = outcomes.borrow().get(&cursor.start).cloned();
        let (result, end) = known.unwrap_or_else(|| {
            let outcome = self.parse(*cursor, context, names);
            // Classifying a name may have parsed this very item for another instance; that tree stands.
            outcomes.borrow_mut().entry(cursor.start).or_insert(outcome).clone()
        });
        cursor.start = end;
        result.map_err(|error| *error)
    }

    fn parse(&self, range: TokenRange, context: Context, names: &mut dyn Names<'a>) -> Outcome<'a> {
        let mut assumed_types = Vec::new();
        // A statement is about to be analysed, so reading it instantiates nothing that would not be.
        let mut looks_into_instances = context == Context::Block;
        loop {
            let mut item = Item::new(self, range, context, names);
            item.assumed_types = assumed_types;
            item.looks_into_instances = looks_into_instances;
            let result = match context {
                Context::Namespace | Context::Class(_) => item.run(Entry::Declaration, range),
                Context::Block => item.run(Entry::Statement, range),
                Context::MemberInitializers => item.run(Entry::MemberInitializer, range),
                Context::Requirements => item.requirement(),
                Context::Deferred(entry) => item.run(entry, range),
            };
            let failure = match result {
                Ok((tree, end)) => return (Ok(tree), end),
                Err(failure) => failure,
            };
            // Which names stand for types shows only when the grammar asks for one.
            match failure.invalid_type().filter(|at| !item.assumed_types.contains(at)) {
                Some(at) => item.assumed_types.push(at),
                None if item.has_spared_instance.get() => looks_into_instances = true,
                None => {
                    let (error, end) = item.recover(failure);
                    return (Err(Box::new(error)), end);
                }
            }
            assumed_types = item.assumed_types;
        }
    }
}

fn take_until(cursor: &mut TokenRange, end: TokenId) -> TokenRange {
    TokenRange { start: std::mem::replace(&mut cursor.start, end), end }
}
