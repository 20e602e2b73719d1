//! The parser. Sema drives it, taking one item at a time: a declaration, a member or a statement.
//!
//! An item is parsed by the LR automaton that LALRPOP generates from `grammar.lalrpop`. C++ is not LR,
//! so a hand-written `feeder` stands between the tokens and the automaton. It reads each whole `name`,
//! asking sema what it is, and wherever the text has two readings it picks one by `lookahead`. Nothing
//! is parsed on trial, so there is nothing to undo, and an error always belongs to the reading that won.
//!
//! Bodies are not parsed with their item: `extent` and `outline` find where they end from tokens alone.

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
mod operator;
mod outline;
mod overlay;
mod precedence;
mod specifiers;
mod terminal;
#[cfg(test)]
mod tests;
mod tokens;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar,
    "/parser/grammar.rs"
);

use std::cell::{OnceCell, RefCell};

use chevronc_diagnostics::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};

use self::item::{Context, Item, Tree};
use self::outline::Outline;
use self::terminal::{Entry, Terminal};
use self::tokens::Tokens;
use crate::ast::{Attribute, Declaration, Identifier, MemberInitializer, Name, Names, Statement, TokenRange};
use crate::{Arena, Symbol, TokenId, Unit};

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub diagnostic: Box<Diagnostic>,
    /// Names that the broken item probably declares, so that sema can keep quiet about their uses.
    pub declared: Vec<Symbol>,
}

/// An unparsed declaration, and the names that it declares in its namespace.
#[derive(Clone, Copy, Debug)]
pub struct Skimmed<'a> {
    /// Each is `Plain` or an `Operator`.
    pub names: &'a [Identifier<'a>],
    pub range: TokenRange,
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
    tokens: Tokens<'a>,
    arena: &'a Arena,
    /// By first token, so that all instances of a template share one tree.
    outcomes: RefCell<FxHashMap<TokenId, Outcome<'a>>>,
    /// Attributes that stand before `extern "C"`, by the first token of the declaration that it heads.
    linkage_attributes: RefCell<FxHashMap<TokenId, &'a [Attribute<'a>]>>,
    member_templates: OnceCell<FxHashSet<Symbol>>,
}

impl<'a> Parser<'a> {
    pub fn new(unit: &'a Unit, arena: &'a Arena) -> Self {
        Self {
            tokens: Tokens::new(unit),
            arena,
            outcomes: RefCell::default(),
            linkage_attributes: RefCell::default(),
            member_templates: OnceCell::new(),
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

    /// Takes the next declaration, with its template heads and its `extern "C"`, without parsing it.
    /// A specialisation or an out-of-line member counts as declaring its template or class.
    ///
    /// Gives `None`, and leaves the cursor alone, for what cannot wait for a look-up: a namespace,
    /// `extern "C" {`, a using-directive, a `static_assert`, or anything that tokens leave unclear.
    pub fn skim(&self, cursor: &mut TokenRange) -> Option<Skimmed<'a>> {
        self.take_outlined(cursor, &self.tokens.outline(*cursor))
    }

    /// As [`Self::skim`], for a declaration whose shape is beyond doubt in anyone's C header: one that starts with
    /// `extern` or `typedef`, defines nothing, and names no tag, which it might be the first to declare.
    pub fn skim_c_declaration(&self, cursor: &mut TokenRange) -> Option<Skimmed<'a>> {
        let outline = self.tokens.is_plain_c_declaration(*cursor).then(|| self.tokens.outline(*cursor))?;
        // In `typedef T (name);`, shape alone takes `T` for the name.
        let before_name =
            self.tokens.keyword(outline.names.first()?.start.previous()).and_then(Terminal::specifier);
        let lacks_type = matches!(before_name, Some(Terminal::Modifier(_) | Terminal::Qualifier(_)));
        if lacks_type { None } else { self.take_outlined(cursor, &outline) }
    }

    fn take_outlined(&self, cursor: &mut TokenRange, outline: &Outline) -> Option<Skimmed<'a>> {
        if !outline.is_clear || outline.names.is_empty() {
            return None;
        }
        let mut names = bumpalo::collections::Vec::with_capacity_in(outline.names.len(), self.arena);
        for name in &outline.names {
            names.push(self.tokens.first_identifier(name.start)?);
        }
        Some(Skimmed { names: names.into_bump_slice(), range: take_until(cursor, outline.end) })
    }

    /// Takes the next declaration without parsing it, if it defines a member of a class template out of
    /// line. The cursor stands after the first template head, whose parameters `names` knows.
    pub fn dependent_member(
        &self,
        cursor: &mut TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Option<DependentMember<'a>> {
        let outline = self.tokens.outline(*cursor);
        let declared = outline.names.first().filter(|&&name| self.tokens.is_qualified(name))?;
        let name = Item::new(self, *cursor, Context::Namespace, names).dependent_member(declared.start)?;
        Some(DependentMember { name, range: take_until(cursor, outline.end) })
    }

    fn take(
        &self,
        cursor: &mut TokenRange,
        context: Context,
        names: &mut dyn Names<'a>,
    ) -> Result<Tree<'a>, SyntaxError> {
        let known = self.outcomes.borrow().get(&cursor.start).cloned();
        let (result, end) = known.unwrap_or_else(|| {
            let outcome = self.parse(*cursor, context, names);
            // Classifying a name may have parsed this very item for another instance; that tree stands.
            self.outcomes.borrow_mut().entry(cursor.start).or_insert(outcome).clone()
        });
        cursor.start = end;
        result.map_err(|error| *error)
    }

    fn parse(&self, range: TokenRange, context: Context, names: &mut dyn Names<'a>) -> Outcome<'a> {
        let entry = match context {
            Context::Namespace | Context::Class(_) => Entry::Declaration,
            Context::Block => Entry::Statement,
            Context::MemberInitializers => Entry::MemberInitializer,
        };
        let mut assumed_types = Vec::new();
        loop {
            let mut item = Item::new(self, range, context, names);
            item.assumed_types = assumed_types;
            let failure = match item.run(entry, range) {
                Ok((tree, end)) => return (Ok(tree), end),
                Err(failure) => failure,
            };
            // Which invalid names stand for types shows only when the grammar asks for one.
            let Some(at) = failure.invalid_type().filter(|at| !item.assumed_types.contains(at)) else {
                let (error, end) = item.recover(failure);
                return (Err(Box::new(error)), end);
            };
            assumed_types = item.assumed_types;
            assumed_types.push(at);
        }
    }

    /// Whether any class has a member template of this name.
    fn is_member_template(&self, symbol: Symbol) -> bool {
        self.member_templates.get_or_init(|| self.tokens.member_templates()).contains(&symbol)
    }
}

fn take_until(cursor: &mut TokenRange, end: TokenId) -> TokenRange {
    TokenRange { start: std::mem::replace(&mut cursor.start, end), end }
}
