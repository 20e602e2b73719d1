//! The state that the feeder and the grammar's actions share while one item is parsed.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::Parser;
use super::attribute::PendingAttribute;
use super::error::Parsed;
use super::feeder::Feeder;
use super::grammar::GoalParser;
use super::name::Reading;
use super::overlay::Overlay;
use super::terminal::{Entry, Site};
use super::tokens::Tokens;
use crate::ast::{
    BinaryOperator, Declaration, Expression, ExpressionKind, FunctionSuffix, Identifier, MemberInitializer,
    NameKind, Names, Operand, Qualifier, Requirement, Statement, TemplateArgument, TokenRange, TypeId,
    VirtualSpecifiers,
};
use crate::{Punctuator, Symbol, TokenId, diag};

/// Parses within names recurse on the native stack.
const DEEPEST_NESTED_PARSE: u32 = 256;

/// A list under construction. It lives in the arena to keep the automaton's stack entries small.
pub type List<'a, T> = &'a mut bumpalo::collections::Vec<'a, T>;

/// What an item stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Namespace,
    Class(Option<Symbol>),
    Block,
    MemberInitializers,
    Requirements,
    /// The item is all of its range, which another item has left for later.
    Deferred(Entry),
}

/// What a parse yields: one variant for each [`Entry`].
#[derive(Clone, Copy)]
pub enum Tree<'a> {
    Declaration(&'a Declaration<'a>),
    Statement(&'a Statement<'a>),
    MemberInitializer(&'a MemberInitializer<'a>),
    TemplateArguments(&'a [TemplateArgument<'a>]),
    Operands(&'a [Operand<'a>]),
    Expression(&'a Expression<'a>),
    Type(&'a TypeId<'a>),
    Parameters(&'a FunctionSuffix<'a>),
    Requirement(&'a Requirement<'a>),
}

macro_rules! tree_accessors {
    ($($method:ident: $variant:ident -> $node:ty,)*) => {
        impl<'a> Tree<'a> {$(
            pub fn $method(self) -> &'a $node {
                let Self::$variant(node) = self else { unreachable!("the entry picks the kind of tree") };
                node
            }
        )*}
    };
}

tree_accessors! {
    declaration: Declaration -> Declaration<'a>,
    statement: Statement -> Statement<'a>,
    member_initializer: MemberInitializer -> MemberInitializer<'a>,
    template_arguments: TemplateArguments -> [TemplateArgument<'a>],
    operands: Operands -> [Operand<'a>],
    expression: Expression -> Expression<'a>,
    type_id: Type -> TypeId<'a>,
    parameters: Parameters -> FunctionSuffix<'a>,
    requirement: Requirement -> Requirement<'a>,
}

pub struct Item<'a, 'p> {
    pub(super) parser: &'p Parser<'a>,
    pub(super) tokens: &'p Tokens<'a>,
    /// From the item's first token to the end of what it stands in.
    pub(super) range: TokenRange,
    pub(super) context: Context,
    pub(super) names: RefCell<&'p mut dyn Names<'a>>,
    pub(super) overlay: RefCell<Overlay>,
    /// The invalid and dependent names that stand where only a type fits.
    pub(super) assumed_types: Vec<TokenId>,
    /// Where the names stand that depend on a template's parameters.
    dependent_names: RefCell<Vec<TokenId>>,
    /// Whether to ask about the member of a dependent class, which instantiates the class. The standard says that
    /// such a name is a value, so this serves only to accept a missing `typename` or `template`.
    pub(super) looks_into_instances: bool,
    pub(super) has_spared_instance: Cell<bool>,
    /// What stands before the `.` or `->` that was read last, unless sema cannot analyse it by itself.
    pub(super) object: Cell<Option<&'a Expression<'a>>>,
    pub(super) has_lambda: Cell<bool>,
    /// The qualifier of the declarator that is being parsed.
    pub(super) within: Cell<Qualifier<'a>>,
    /// What the declarators of the present declaration declare.
    pub(super) declared_kind: Cell<NameKind>,
    /// Set by the grammar, and taken by the feeder for its next terminal.
    pub(super) site: Cell<Option<Site>>,
    pub(super) attributes: RefCell<Vec<PendingAttribute<'a>>>,
    /// Set aside by the feeder, for the declarator that they follow.
    pub(super) virtual_specifiers: Cell<VirtualSpecifiers>,
    /// The `final` after the name of the class that is being defined.
    pub(super) class_final: Cell<Option<TokenId>>,
    /// Looking ahead reads names that the feeder then reads again. Without these two, each level of
    /// nesting would double the work. Most names are one word, for which the last is enough.
    pub(super) last_word: Cell<Option<(TokenId, Reading<'a>)>>,
    pub(super) long_names: RefCell<FxHashMap<TokenId, Reading<'a>>>,
    /// For each `(` that took more than a glance, whether it opens parameters.
    pub(super) parameter_lists: RefCell<FxHashMap<TokenId, bool>>,
    depth: Cell<u32>,
}

impl<'a, 'p> Item<'a, 'p> {
    pub(super) fn new(
        parser: &'p Parser<'a>,
        range: TokenRange,
        context: Context,
        names: &'p mut dyn Names<'a>,
    ) -> Self {
        Self {
            parser,
            tokens: &parser.tokens,
            range,
            context,
            names: RefCell::new(names),
            overlay: RefCell::default(),
            assumed_types: Vec::new(),
            dependent_names: RefCell::default(),
            looks_into_instances: false,
            has_spared_instance: Cell::new(false),
            object: Cell::new(None),
            has_lambda: Cell::new(false),
            within: Cell::default(),
            declared_kind: Cell::new(NameKind::Value),
            site: Cell::new(None),
            attributes: RefCell::default(),
            virtual_specifiers: Cell::default(),
            class_final: Cell::new(None),
            last_word: Cell::new(None),
            long_names: RefCell::default(),
            parameter_lists: RefCell::default(),
            depth: Cell::new(0),
        }
    }

    /// Runs the automaton from the start of `range`, and gives the tree and where it ends.
    pub(super) fn run(&self, entry: Entry, range: TokenRange) -> Parsed<(Tree<'a>, TokenId)> {
        if self.depth.get() > DEEPEST_NESTED_PARSE {
            let limit = diag::Nesting::Templates(DEEPEST_NESTED_PARSE);
            return Err(self.failure(range.start, diag::NestingLimit(limit)));
        }
        let outer_attributes = self.attributes.take();
        self.depth.update(|depth| depth + 1);
        // Looking ahead through broken code may have run past the end.
        let range = TokenRange { end: range.end.min(self.range.end), ..range };
        let mut feeder = Feeder::new(self, entry, range);
        let result = GoalParser::new().parse(self, &mut feeder);
        self.depth.update(|depth| depth - 1);
        self.attributes.replace(outer_attributes);
        self.site.set(None);
        match result {
            Ok(tree) => Ok((tree, feeder.position())),
            Err(error) => Err(self.explain(error, feeder.position())),
        }
    }

    /// Runs the automaton on a part of the item that marks its own end.
    pub(super) fn run_from(&self, entry: Entry, start: TokenId) -> Parsed<(Tree<'a>, TokenId)> {
        self.run(entry, TokenRange { start, end: self.range.end })
    }

    pub(super) fn classify(&self, qualifier: Qualifier<'a>, symbol: Symbol, at: TokenId) -> NameKind {
        let local = if qualifier.is_empty() { self.overlay.borrow().get(symbol) } else { None };
        let (kind, is_dependent) = match local {
            Some(kind) => (kind, true),
            None if self.spares_instance(qualifier, at) => (NameKind::Dependent, true),
            None => {
                let found = self.names.borrow_mut().classify(qualifier, symbol, at, self.within.get());
                (found.kind, found.is_dependent)
            }
        };
        if is_dependent {
            self.dependent_names.borrow_mut().push(at);
        }
        match kind {
            NameKind::Invalid | NameKind::Dependent if self.assumed_types.contains(&at) => {
                NameKind::TypeTemplate
            }
            NameKind::Invalid if self.tokens.is(at.next(), Punctuator::LeftBrace) => NameKind::Type,
            kind => kind,
        }
    }

    /// Whether the name at `at` is a member of a dependent class that is better left uninstantiated. In
    /// `template <class U, bool = Trait<T>::value> void f();`, nothing may ask for `Trait<T>` before `f` is called.
    fn spares_instance(&self, qualifier: Qualifier<'a>, at: TokenId) -> bool {
        let Some(first) = qualifier.segments.first().filter(|_| !self.looks_into_instances) else {
            return false;
        };
        if let (Identifier::Plain(symbol), false) = (first.id, qualifier.is_global) {
            self.classify(Qualifier::default(), symbol, first.at);
        }
        let is_dependent = self.dependent_names.borrow().iter().any(|name| (first.at..at).contains(name));
        let spares = is_dependent
            && !self.names.borrow_mut().may_be_current_instantiation(qualifier, self.within.get());
        self.has_spared_instance.update(|earlier| earlier || spares);
        spares
    }

    /// Notes the object of a member access. Analysing a lambda twice would give it two names.
    pub(super) fn member_of(&self, object: &'a Expression<'a>) -> &'a Expression<'a> {
        self.object.set(Some(object).filter(|_| !self.has_lambda.get()));
        self.mark(Site::Member);
        object
    }

    pub(super) fn declare(&self, at: TokenId, symbol: Symbol, kind: NameKind) {
        self.overlay.borrow_mut().declare(at, symbol, kind);
    }

    pub(super) fn mark(&self, site: Site) {
        self.site.set(Some(site));
    }

    pub(super) fn keep<T>(&self, node: T) -> &'a mut T {
        self.parser.arena.alloc(node)
    }

    pub(super) fn list<T>(&self, first: T) -> List<'a, T> {
        let list = self.keep(bumpalo::collections::Vec::with_capacity_in(2, self.parser.arena));
        list.push(first);
        list
    }

    /// Large nodes travel through the automaton by reference, and are gathered here.
    pub(super) fn copies<T: Copy>(&self, nodes: &[&'a T]) -> &'a [T] {
        match nodes {
            [only] => std::slice::from_ref(only),
            _ => self.parser.arena.alloc_slice_fill_iter(nodes.iter().map(|&&node| node)),
        }
    }

    #[inline]
    pub(super) fn expression(&self, at: TokenId, kind: ExpressionKind<'a>) -> &'a Expression<'a> {
        self.keep(Expression { at, kind })
    }

    pub(super) fn binary(
        &self,
        left: &'a Expression<'a>,
        at: TokenId,
        operator: BinaryOperator,
        right: &'a Expression<'a>,
    ) -> &'a Expression<'a> {
        self.expression(at, ExpressionKind::Binary(operator, left, right))
    }
}
