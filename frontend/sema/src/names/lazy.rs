//! The declarations of system headers, which are indexed by a skim of their tokens and analysed when needed.
//!
//! A skim gives the names that a declaration declares and the part that it plays. Each part is pulled in by the first
//! thing that it could change:
//!
//! | Declaration | Analysed |
//! |---|---|
//! | `template <class T> struct hash;` | at a look-up of `hash` that stands after it |
//! | a later definition of that name | when the entity must be complete, or needs its body |
//! | `template <> struct hash<int>`, `void list<T>::sort() {}` | when a `hash` is instantiated, or a `sort` defined |
//! | `extern template` | when an instance of that name is about to be made |
//! | a class's method, member template or typedef | at the first look-up of its name in that class |
//!
//! Three invariants make the result that of reading the headers in order:
//!
//! 1. Bindings carry positions, so a late analysis sees only what stood before the declaration.
//! 2. The declarations under one name are analysed in order.
//! 3. While a namespace's declaration is analysed, none that follows it is pulled in. Otherwise a later one could
//!    need the very entity that is half made.

use chevronc_syntax::SkimmedRole;
use cranelift_entity::{PrimaryMap, entity_impl};

use super::EVERYWHERE;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
struct ItemId(u32);
entity_impl!(ItemId);

#[derive(Clone, Copy)]
struct Item {
    range: TokenRange,
    scope: ScopeId,
    language: LanguageLinkage,
    access: Access,
    is_analyzed: bool,
}

/// What pulls a declaration in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trigger {
    Lookup(ScopeId, Key),
    /// Out-of-line definitions and specialisations. Finding the scope of a qualified name would take a look-up, so
    /// they are filed under the name's last component alone.
    Definition(Key),
    Instantiation(Key),
}

/// The declarations of one trigger, in order.
#[derive(Default)]
struct Queue {
    items: SmallVec<[ItemId; 4]>,
    taken: u32,
}

#[derive(Default)]
pub(crate) struct LazyDeclarations {
    items: PrimaryMap<ItemId, Item>,
    queues: FxHashMap<Trigger, Queue>,
    /// The namespace-scope declaration that is being loaded. Nothing after it may be loaded meanwhile (invariant
    /// 3).
    horizon: Option<TokenRange>,
}

impl LazyDeclarations {
    /// The names that wait in `scope`.
    pub fn keys(&self, scope: ScopeId) -> impl Iterator<Item = Key> {
        self.queues.keys().filter_map(move |&trigger| match trigger {
            Trigger::Lookup(home, key) if home == scope => Some(key),
            _ => None,
        })
    }

    /// Whether the declaration being analysed was put off.
    pub fn is_loading(&self) -> bool {
        self.horizon.is_some()
    }

    /// Whether reading in order would have come to `at` by now.
    pub fn has_reached(&self, at: TokenId) -> bool {
        self.horizon.is_none_or(|horizon| at < horizon.end)
    }

    /// Takes the trigger's next declaration, if it lies wholly before `at`.
    fn take(&mut self, trigger: Trigger, at: TokenId) -> Option<Item> {
        let queue = self.queues.get_mut(&trigger)?;
        loop {
            let item = &mut self.items[*queue.items.get(queue.taken as usize)?];
            if item.range.end > at {
                return None;
            }
            queue.taken += 1;
            if !std::mem::replace(&mut item.is_analyzed, true) {
                return Some(*item);
            }
        }
    }
}

impl Sema<'_> {
    /// Puts off the declaration at the cursor, if it is one that can wait.
    pub fn put_off_declaration(&mut self, cursor: &mut TokenRange) -> bool {
        if !self.program.unit.is_system(cursor.start) || self.options.checks_bundled_headers {
            return false;
        }
        let scope = self.context.scope;
        let (skimmed, access) = match self.scopes[scope].kind {
            ScopeKind::Namespace(_) => (self.parser.skim(cursor), Access::Public),
            ScopeKind::Record(record) if !self.is_c() => {
                let skimmed = self.parser.skim_member(*cursor);
                let can_wait = |name| key_of(name).is_some_and(|key| !self.shapes_class(record, key));
                (skimmed.filter(|it| it.names.iter().all(can_wait)), self.records[record].access)
            }
            _ => return false,
        };
        let Some(skimmed) = skimmed else { return false };
        cursor.start = skimmed.range.end;
        let language = self.context.language;
        let item =
            self.lazy.items.push(Item { range: skimmed.range, scope, language, access, is_analyzed: false });
        for key in skimmed.names.iter().filter_map(key_of) {
            let trigger = match (skimmed.role, key) {
                (SkimmedRole::Guides, Key::Word(name)) => Trigger::Lookup(scope, Key::Guide(name)),
                (SkimmedRole::Declares | SkimmedRole::Guides, _) => Trigger::Lookup(scope, key),
                (SkimmedRole::Extends, _) => Trigger::Definition(key),
                (SkimmedRole::Instantiates, _) => Trigger::Instantiation(key),
            };
            if let Trigger::Lookup(scope, key) = trigger {
                self.scopes.note_lazy_declaration(scope, key);
            }
            self.lazy.queues.entry(trigger).or_default().items.push(item);
        }
        true
    }

    /// Whether a member of this name could be a special one, or override a virtual function.
    fn shapes_class(&self, record: RecordId, key: Key) -> bool {
        match key {
            Key::Operator(Operator::Binary(BinaryOperator::Assign | BinaryOperator::ThreeWay)) => true,
            Key::Word(word) if self.records[record].own_name == Some(word) => true,
            _ => self.bases_of(record).any(|base| self.has_virtual_named(base, key.function_name())),
        }
    }

    fn has_virtual_named(&self, record: RecordId, name: FunctionName) -> bool {
        let entry = &self.program[record];
        entry.is_polymorphic
            && (entry.virtuals.iter().any(|&function| self.program[function].name == name)
                || self.bases_of(record).any(|base| self.has_virtual_named(base, name)))
    }

    /// Analyses what `scope` declares under `key`, before `at`.
    #[inline]
    pub fn load_declarations(&mut self, scope: ScopeId, key: Key, at: TokenId) {
        if self.scopes[scope].has_lazy_declarations && self.scopes[scope].may_declare(key) {
            self.load_triggered(Trigger::Lookup(scope, key), at);
        }
    }

    /// Analyses what a look-up of `key` in a class could find.
    pub(super) fn load_members(&mut self, record: RecordId, key: Key) {
        let scope = self.records[record].scope;
        self.load_declarations(scope, key, EVERYWHERE);
        if self.scopes[scope].bindings(key).is_empty() {
            for position in 0..self.program[record].bases.len() {
                self.load_members(self.program[record].bases[position].record, key);
            }
        }
    }

    /// Analyses whatever may define or specialise the entity that `owner` has under `key`.
    pub fn load_definitions(&mut self, owner: Owner, key: Key) {
        if let Owner::Namespace(namespace) = owner {
            self.load_declarations(self.scopes.of_namespace[namespace], key, EVERYWHERE);
        }
        self.load_triggered(Trigger::Definition(key), EVERYWHERE);
    }

    /// Analyses the `extern template` declarations of templates called `key`.
    pub fn load_instantiations(&mut self, key: Key) {
        self.load_triggered(Trigger::Instantiation(key), EVERYWHERE);
    }

    fn load_triggered(&mut self, trigger: Trigger, at: TokenId) {
        let class = if let Trigger::Lookup(scope, _) = trigger { self.record_of_scope(scope) } else { None };
        let horizon = self.lazy.horizon;
        let limit = if class.is_some() { at } else { at.min(horizon.map_or(EVERYWHERE, |it| it.start)) };
        while let Some(mut item) = self.lazy.take(trigger, limit) {
            let outer_access =
                class.map(|class| std::mem::replace(&mut self.records[class].access, item.access));
            if class.is_none() {
                self.lazy.horizon = Some(item.range);
            }
            self.switch_context(item.scope, |sema| {
                sema.context.language = item.language;
                sema.context.is_redoing_declaration = class.is_some();
                let result = sema.next_declaration(&mut item.range);
                sema.recover(result);
            });
            self.lazy.horizon = horizon;
            if let Some((class, access)) = class.zip(outer_access) {
                self.records[class].access = access;
            }
        }
    }
}

fn key_of(name: &ast::Identifier) -> Option<Key> {
    match *name {
        ast::Identifier::Plain(symbol) => Some(Key::Word(symbol)),
        ast::Identifier::Operator(operator) => Some(Key::Operator(operator)),
        ast::Identifier::LiteralOperator(suffix) => Some(Key::Literal(suffix)),
        _ => None,
    }
}
