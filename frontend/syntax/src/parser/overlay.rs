//! The names that the item being parsed declares for the rest of itself, which sema has yet to see.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ast::NameKind;
use crate::{Symbol, TokenId};

#[derive(Default)]
pub struct Overlay {
    kinds: FxHashMap<Symbol, NameKind>,
    /// Where each name was declared, and what it meant before.
    history: SmallVec<[(TokenId, Symbol, Option<NameKind>); 8]>,
}

impl Overlay {
    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<NameKind> {
        self.kinds.get(&symbol).copied()
    }

    pub fn declare(&mut self, at: TokenId, symbol: Symbol, kind: NameKind) {
        self.history.push((at, symbol, self.kinds.insert(symbol, kind)));
    }

    /// Ends the scope of what was declared at `start` or later.
    pub fn forget_from(&mut self, start: TokenId) {
        while let Some(&(at, symbol, hidden)) = self.history.last()
            && at >= start
        {
            self.history.pop();
            match hidden {
                Some(kind) => self.kinds.insert(symbol, kind),
                None => self.kinds.remove(&symbol),
            };
        }
    }
}
