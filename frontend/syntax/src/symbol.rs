//! Interned spellings: equal text has equal ids, so nothing after the lexer compares strings.

use std::hash::Hasher;
use std::ops::Range;

use hashbrown::HashTable;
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
    table: HashTable<Entry>,
    log: Option<SymbolSet>,
}

/// Distinct symbols, in the order in which they came.
#[derive(Clone, Debug, Default)]
pub(crate) struct SymbolSet {
    members: Vec<Symbol>,
    /// Indexed by symbol: one more than its position among the members, or zero.
    places: Vec<u32>,
}

impl SymbolSet {
    /// Returns the symbol's position.
    #[inline]
    pub fn insert(&mut self, symbol: Symbol) -> u32 {
        match self.places.get(symbol.index()) {
            Some(&place @ 1..) => place - 1,
            _ => self.add(symbol),
        }
    }

    #[inline(never)]
    fn add(&mut self, symbol: Symbol) -> u32 {
        if self.places.len() <= symbol.index() {
            self.places.resize((symbol.index() + 1).next_power_of_two(), 0);
        }
        self.members.push(symbol);
        self.places[symbol.index()] = self.members.len() as u32;
        self.members.len() as u32 - 1
    }

    pub fn members(&self) -> &[Symbol] {
        &self.members
    }
}

/// With its hash, so that the table grows without reading the spellings again.
#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u32,
    symbol: Symbol,
}

impl Default for Interner {
    fn default() -> Self {
        // Enough for the headers that nearly every program includes.
        const EXPECTED_SYMBOLS: usize = 14_000;
        Self {
            text: String::new(),
            bounds: vec![0],
            table: HashTable::with_capacity(EXPECTED_SYMBOLS),
            log: None,
        }
    }
}

impl Interner {
    pub fn intern(&mut self, text: &str) -> Symbol {
        let hash = hash(text.as_bytes());
        let symbol = self.find(hash, text.as_bytes()).unwrap_or_else(|| self.add(hash, text));
        self.logged(symbol)
    }

    /// Lets the lexer find a known spelling without first checking that it is UTF-8.
    #[inline]
    pub(crate) fn intern_ascii(&mut self, bytes: &[u8]) -> Symbol {
        let hash = hash(bytes);
        let known = self.find(hash, bytes);
        let symbol = known.unwrap_or_else(|| self.add(hash, str::from_utf8(bytes).expect("it is ASCII")));
        self.logged(symbol)
    }

    /// From now on, notes each spelling that is interned, new or not.
    pub(crate) fn start_log(&mut self) {
        self.log = Some(SymbolSet::default());
    }

    pub(crate) fn end_log(&mut self) -> SymbolSet {
        self.log.take().unwrap_or_default()
    }

    #[inline]
    fn logged(&mut self, symbol: Symbol) -> Symbol {
        if let Some(log) = &mut self.log {
            log.insert(symbol);
        }
        symbol
    }

    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.find(hash(text.as_bytes()), text.as_bytes())
    }

    #[inline]
    fn find(&self, hash: u32, bytes: &[u8]) -> Option<Symbol> {
        let is_same = |entry: &Entry| entry.hash == hash && self.bytes(entry.symbol) == bytes;
        self.table.find(spread(hash), is_same).map(|entry| entry.symbol)
    }

    #[inline(never)]
    fn add(&mut self, hash: u32, text: &str) -> Symbol {
        let symbol = Symbol(self.count() as u32);
        self.text.push_str(text);
        self.bounds.push(self.text.len() as u32);
        self.table.insert_unique(spread(hash), Entry { hash, symbol }, |entry| spread(entry.hash));
        symbol
    }

    #[inline]
    fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.text.as_bytes()[self.range(symbol)]
    }

    #[inline]
    fn range(&self, symbol: Symbol) -> Range<usize> {
        self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.text[self.range(symbol)]
    }

    /// One more than the highest symbol's index.
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }
}

#[inline]
fn hash(bytes: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(bytes);
    hasher.finish() as u32
}

/// The table looks at both ends of a hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
