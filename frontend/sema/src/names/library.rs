//! The declarations of bundled headers, and the plain ones of system headers, which are indexed by name and
//! analysed at first look-up.

use cranelift_entity::{PrimaryMap, entity_impl};

use super::EVERYWHERE;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
struct ItemId(u32);
entity_impl!(ItemId);

struct Item {
    range: TokenRange,
    language: LanguageLinkage,
    is_declared: bool,
}

/// The declarations of one name, in order.
#[derive(Default)]
struct Queue {
    items: SmallVec<[ItemId; 4]>,
    taken: usize,
}

#[derive(Default)]
pub(crate) struct Library {
    items: PrimaryMap<ItemId, Item>,
    waiting: FxHashMap<(ScopeId, Key), Queue>,
    /// Names whose later declarations must follow once the current one is done: a type reached through
    /// a forward declaration may never be looked up again.
    unfinished: Vec<(ScopeId, Key)>,
    /// The start of the declaration being analysed. Later ones must not overtake it.
    loading: Option<TokenId>,
}

impl Library {
    pub fn words(&self, scope: ScopeId) -> impl Iterator<Item = Symbol> {
        self.waiting.keys().filter_map(move |&(home, key)| match key {
            Key::Word(symbol) if home == scope => Some(symbol),
            _ => None,
        })
    }

    /// Takes the next declaration of a name that lies wholly before `at`.
    fn take(&mut self, name: (ScopeId, Key), at: TokenId) -> Option<(TokenRange, LanguageLinkage)> {
        loop {
            let queue = self.waiting.get_mut(&name)?;
            let item = &mut self.items[*queue.items.get(queue.taken)?];
            if item.range.end > at {
                self.unfinished.push(name);
                return None;
            }
            queue.taken += 1;
            if !std::mem::replace(&mut item.is_declared, true) {
                return Some((item.range, item.language));
            }
        }
    }
}

impl<'a> Sema<'a> {
    /// Puts off the declaration at the cursor, if it is one that can wait.
    pub fn index_library_declaration(&mut self, cursor: &mut TokenRange) -> bool {
        let (scope, unit) = (self.context.scope, self.program.unit);
        if !unit.is_system(cursor.start) || self.options.checks_bundled_headers {
            return false;
        }
        let skimmed = match (self.scopes[scope].kind, unit.is_library(cursor.start)) {
            (ScopeKind::Namespace(_), true) => self.parser.skim(cursor),
            (ScopeKind::Namespace(_), false) => self.parser.skim_c_declaration(cursor),
            _ => None,
        };
        let Some(skimmed) = skimmed else { return false };
        let item = Item { range: skimmed.range, language: self.context.language, is_declared: false };
        let item = self.library.items.push(item);
        for name in skimmed.names {
            let key = match *name {
                ast::Identifier::Plain(symbol) => Key::Word(symbol),
                ast::Identifier::Operator(operator) => Key::Operator(operator),
                ast::Identifier::LiteralOperator(suffix) => Key::Literal(suffix),
                _ => continue,
            };
            self.library.waiting.entry((scope, key)).or_default().items.push(item);
        }
        true
    }

    /// Analyses what the bundled headers declare under `key` in `scope`, before `at`.
    #[inline]
    pub fn load_library(&mut self, scope: ScopeId, key: Key, at: TokenId) {
        if matches!(self.scopes[scope].kind, ScopeKind::Namespace(_)) {
            self.load_into_namespace(scope, key, at);
        }
    }

    fn load_into_namespace(&mut self, scope: ScopeId, key: Key, at: TokenId) {
        let (limit, first_own) = (self.library.loading.unwrap_or(EVERYWHERE), self.library.unfinished.len());
        self.declare_waiting((scope, key), limit.min(at));
        // What even this limit holds back is left to the look-up around this one.
        let mut held_back = Vec::new();
        while self.library.unfinished.len() > first_own
            && let Some(name) = self.library.unfinished.pop()
        {
            let count = self.library.unfinished.len();
            self.declare_waiting(name, limit);
            held_back.extend(self.library.unfinished.extract_if(count.., |&mut other| other == name).last());
        }
        self.library.unfinished.extend(held_back);
    }

    fn declare_waiting(&mut self, name: (ScopeId, Key), at: TokenId) {
        while let Some((mut range, language)) = self.library.take(name, at) {
            let outer = self.library.loading.replace(range.start);
            self.elsewhere(name.0, |sema| {
                sema.context.language = language;
                let result = sema.next_declaration(&mut range);
                sema.recover(result);
            });
            self.library.loading = outer;
        }
    }
}
