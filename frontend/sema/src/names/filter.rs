//! A quick way to learn that a scope has no such name, which is what most steps of a look-up find.

use smallvec::smallvec;

use crate::prelude::*;

/// A Bloom filter with one bit for each key. Symbols are dense, so their numbers serve as hashes.
#[derive(Clone)]
pub(super) struct KeyFilter(SmallVec<[u64; 2]>);

impl KeyFilter {
    pub fn for_scope(kind: ScopeKind) -> Self {
        Self(smallvec![0; if matches!(kind, ScopeKind::Namespace(_)) { 256 } else { 2 }])
    }

    pub fn insert(&mut self, key: Key) {
        let (word, bit) = self.place(key);
        self.0[word] |= bit;
    }

    /// Both must be for the same kind of scope.
    pub fn insert_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    #[inline]
    pub fn may_contain(&self, key: Key) -> bool {
        let (word, bit) = self.place(key);
        self.0[word] & bit != 0
    }

    #[inline]
    fn place(&self, key: Key) -> (usize, u64) {
        let hash = if let Key::Word(symbol) = key { symbol.index() } else { 0 };
        ((hash / 64) & (self.0.len() - 1), 1 << (hash % 64))
    }
}
