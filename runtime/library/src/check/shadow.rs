//! Remembers, for each few bytes of an object, the last write and two of the accesses since.
//!
//! Atomic operations do not conflict with one another, so they are kept with the reads. The three tables are
//! zeroed pages until they are written, so an object pays only for the ways in which it is used.

use std::ops::Range;

use chevronc_abi::check::Strength;

use super::Tick;

pub const MOST_SITES: usize = 0xffff;
/// Before any access. It dates contents whose writer does not matter.
pub const DAWN: Tick = 1;

/// One access. From the low end: whether it wrote, a mark, its strength, its site, its thread and its tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record(u64);

const WROTE: u64 = 1;
/// On a first read: the table of second reads has one too.
const HAS_SECOND: u64 = 2;
const STRENGTH_BITS: u64 = 12;

impl Record {
    #[inline]
    pub fn new(tick: Tick, thread: u32, site: u32, strength: Strength, wrote: bool) -> Self {
        Self(
            tick << 30
                | u64::from(thread) << 20
                | u64::from(site) << 4
                | (strength as u64) << 2
                | u64::from(wrote),
        )
    }

    pub fn tick(self) -> Tick {
        self.0 >> 30
    }

    pub fn thread(self) -> u32 {
        (self.0 >> 20) as u32 & 0x3ff
    }

    pub fn site(self) -> u32 {
        (self.0 >> 4) as u32 & 0xffff
    }

    pub fn strength(self) -> Strength {
        use Strength::{Atomic, CompareAndSwap, Plain, Volatile};
        [Plain, Volatile, Atomic, CompareAndSwap][(self.0 & STRENGTH_BITS) as usize >> 2]
    }

    pub fn wrote(self) -> bool {
        self.0 & WROTE != 0
    }

    /// A write that is not atomic.
    pub fn is_store(self) -> bool {
        self.wrote() && matches!(self.strength(), Strength::Plain | Strength::Volatile)
    }

    /// Whether the two must be ordered.
    #[inline]
    pub fn conflicts_with(self, other: Self) -> bool {
        (self.wrote() || other.wrote())
            && match (self.strength(), other.strength()) {
                // A loop around `atomicCAS` starts with a plain read, and copes with a stale value.
                (Strength::Plain, Strength::CompareAndSwap) => self.wrote(),
                (Strength::CompareAndSwap, Strength::Plain) => other.wrote(),
                (Strength::Plain, _) | (_, Strength::Plain) | (Strength::Volatile, Strength::Volatile) => {
                    true
                }
                _ => false,
            }
    }

    fn is_like(self, other: Self) -> bool {
        (self.0 ^ other.0) & (WROTE | STRENGTH_BITS) == 0
    }
}

/// What an access knows of those before it.
pub struct Past<Precedes> {
    /// Writes before this tick were to an earlier block's shared memory.
    pub birth: Tick,
    /// Every access before this tick happened before.
    pub settled: Tick,
    /// Decides for a later access.
    pub precedes: Precedes,
}

impl<Precedes: Fn(Record) -> bool> Past<Precedes> {
    #[inline]
    fn is_concurrent(&self, earlier: Record) -> bool {
        earlier.tick() >= self.settled && !(self.precedes)(earlier)
    }
}

#[derive(Default)]
pub struct Findings {
    /// An unordered access that conflicts. A store is preferred.
    pub rival: Option<Record>,
    pub has_written: bool,
    pub has_unwritten: bool,
}

impl Findings {
    #[inline]
    fn weigh(&mut self, earlier: Record, now: Record, past: &Past<impl Fn(Record) -> bool>) {
        if earlier.tick() >= past.settled
            && earlier.conflicts_with(now)
            && past.is_concurrent(earlier)
            && !self.rival.is_some_and(Record::is_store)
        {
            self.rival = Some(earlier);
        }
    }
}

pub struct Shadow {
    size: usize,
    /// A cell covers `1 << shift` bytes. Cells get smaller when smaller accesses come.
    shift: u32,
    writes: Vec<u64>,
    first_reads: Vec<u64>,
    second_reads: Vec<u64>,
}

impl Shadow {
    pub fn new(size: usize) -> Self {
        let table = || vec![0; size.div_ceil(4)];
        Self { size, shift: 2, writes: table(), first_reads: table(), second_reads: table() }
    }

    /// Compares an access with those before it, and remembers it.
    #[inline]
    pub fn visit(
        &mut self,
        bytes: Range<usize>,
        now: Record,
        past: &Past<impl Fn(Record) -> bool>,
    ) -> Findings {
        let mut findings = Findings::default();
        for cell in self.exact_cells(bytes) {
            let (write, first) = (Record(self.writes[cell]), Record(self.first_reads[cell]));
            let is_written = write.tick() >= past.birth;
            findings.has_written |= is_written;
            findings.has_unwritten |= !is_written;
            findings.weigh(write, now, past);
            findings.weigh(first, now, past);
            if first.0 & HAS_SECOND != 0 {
                findings.weigh(Record(self.second_reads[cell]), now, past);
            }
            if now.is_store() {
                self.note_store(cell, now, findings.rival);
                continue;
            }
            if now.wrote() && !is_written {
                self.writes[cell] = now.0;
            }
            self.note_read(cell, now, past);
        }
        findings
    }

    /// A rival store is kept, since it is harmless only for as long as the values agree.
    #[inline]
    fn note_store(&mut self, cell: usize, now: Record, rival: Option<Record>) {
        self.writes[cell] = now.0;
        let kept = rival.filter(|rival| rival.is_store()).map_or(0, |rival| rival.0 & !HAS_SECOND);
        if self.first_reads[cell] != kept {
            self.first_reads[cell] = kept;
        }
    }

    /// Keeps the oldest read that is still of interest and the newest, since a later write is likeliest to be
    /// concurrent with one of two threads that are far apart.
    #[inline]
    fn note_read(&mut self, cell: usize, now: Record, past: &Past<impl Fn(Record) -> bool>) {
        let first = Record(self.first_reads[cell]);
        let mark = first.0 & HAS_SECOND;
        if first.tick() < past.settled || (first.is_like(now) && (past.precedes)(first)) {
            self.first_reads[cell] = now.0 | mark;
        } else {
            self.first_reads[cell] = first.0 | HAS_SECOND;
            self.second_reads[cell] = now.0;
        }
    }

    /// The accesses that are remembered for these bytes.
    pub fn records(&self, bytes: Range<usize>) -> impl Iterator<Item = Record> {
        self.cells(bytes).flat_map(|cell| {
            let second = if self.first_reads[cell] & HAS_SECOND == 0 { 0 } else { self.second_reads[cell] };
            [self.writes[cell], self.first_reads[cell], second].map(Record)
        })
    }

    pub fn is_unwritten(&self, bytes: Range<usize>) -> bool {
        self.writes[self.cells(bytes)].iter().all(|&write| write == 0)
    }

    pub fn unwritten_runs(&self, bytes: Range<usize>) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for cell in self.cells(bytes.clone()).filter(|&cell| self.writes[cell] == 0) {
            let run = (cell << self.shift).max(bytes.start)..((cell + 1) << self.shift).min(bytes.end);
            match runs.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => runs.push(run),
            }
        }
        runs
    }

    /// Sets the last write without a look at the past. The default record marks bytes as unwritten.
    pub fn overwrite(&mut self, bytes: Range<usize>, write: Record) {
        let cells = self.exact_cells(bytes);
        self.writes[cells].fill(write.0);
    }

    #[inline]
    fn cells(&self, bytes: Range<usize>) -> Range<usize> {
        bytes.start >> self.shift..((bytes.end - 1) >> self.shift) + 1
    }

    /// Cells that cover these bytes and no others.
    #[inline]
    fn exact_cells(&mut self, bytes: Range<usize>) -> Range<usize> {
        let edges = bytes.start | if bytes.end == self.size { 0 } else { bytes.end };
        if edges.trailing_zeros() < self.shift {
            self.split(edges.trailing_zeros());
        }
        self.cells(bytes)
    }

    #[cold]
    fn split(&mut self, shift: u32) {
        let parts = 1 << (self.shift - shift);
        for table in [&mut self.writes, &mut self.first_reads, &mut self.second_reads] {
            let mut finer = vec![0; table.len() * parts];
            for (cells, &record) in finer.chunks_mut(parts).zip(&*table).filter(|(_, record)| **record != 0) {
                cells.fill(record);
            }
            *table = finer;
        }
        self.shift = shift;
    }
}
