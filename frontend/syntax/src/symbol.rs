//! Interned spellings: equal text has equal ids, so nothing after the lexer compares strings.

use std::hash::Hasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHasher;

/// Symbols are dense, so they can index a side table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Interner {
    /// All spellings, end to end.
    text: String,
    /// Symbol `n` lies between bounds `n` and `n + 1`.
    bounds: Vec<u32>,
    table: HashTable<Symbol>,
}

impl Default for Interner {
    fn default() -> Self {
        // Enough for the C headers that nearly every program includes.
        const EXPECTED_SYMBOLS: usize = 7000;
        Self { text: String::new(), bounds: vec![0], table: HashTable::with_capacity(EXPECTED_SYMBOLS) }
    }
}

impl Interner {
    pub fn intern(&mut self, text: &str) -> Symbol {
        let spelling = |symbol: &Symbol| spelling(&self.text, &self.bounds, *symbol);
        let is_same = |symbol: &Symbol| spelling(symbol) == text.as_bytes();
        match self.table.entry(hash(text.as_bytes()), is_same, |symbol| hash(spelling(symbol))) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let symbol = Symbol(self.bounds.len() as u32 - 1);
                self.text.push_str(text);
                self.bounds.push(self.text.len() as u32);
                entry.insert(symbol);
                symbol
            }
        }
    }

    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.get_bytes(text.as_bytes())
    }

    /// Lets the lexer find a known spelling without first checking that it is UTF-8.
    #[inline]
    pub(crate) fn get_bytes(&self, bytes: &[u8]) -> Option<Symbol> {
        self.table.find(hash(bytes), |&symbol| spelling(&self.text, &self.bounds, symbol) == bytes).copied()
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        &self.text[self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize]
    }

    /// One more than the highest symbol's index.
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }
}

#[inline]
fn spelling<'a>(text: &'a str, bounds: &[u32], symbol: Symbol) -> &'a [u8] {
    &text.as_bytes()[bounds[symbol.index()] as usize..bounds[symbol.index() + 1] as usize]
}

#[inline]
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
