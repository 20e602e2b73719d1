//! Keeps what the preprocessor makes of system headers, so that the next compile need not read them.
//!
//! An entry holds the effects of one [run](super::header_run): its tokens, its changes to macros, its part of the
//! source map and its brackets. To replay an entry leaves the preprocessor just as reading the headers would have.
//!
//! A run depends on the runs before it, so entries form chains. The first link is a digest of the compiler's build,
//! the predefined macros and the system folders. An entry's key is a digest of the link before it and of its header's
//! path. What the user writes between two includes has no part in this:
//!
//! ```text
//! (the prelude)           key 1 = (first link, cuda_runtime.h)    link 1 = (key 1, conditions of entry 1)
//! #include <vector>       key 2 = (link 1, .../vector)            link 2 = (key 2, conditions of entry 2)
//! #define N 1024
//! struct Mine {};
//! #include <iostream>     key 3 = (link 2, .../iostream)
//! ```
//!
//! That works because runs take their locations from a layer of the source map that the user's files do not touch,
//! and because symbols are stored by their spelling. All else that can change a run is among the entry's
//! [`conditions`], which are checked before each use, as in the direct mode of ccache. A key has room for a few
//! variants, so that builds with and without `NDEBUG` do not push each other out.
//!
//! A run is not kept if it draws a message, takes text from the user's files or macros, or depends on something that
//! the conditions do not cover. The chain ends there, and the rest of the unit is read from its files.

mod conditions;
mod effects;
mod folder;
mod spellings;
mod words;

use std::sync::OnceLock;
use std::time::SystemTime;

use chevronc_diagnostics::{Extent, Layer, Location};
use conditions::{Checks, Verdict};
pub use folder::HeaderCache;
use folder::Slot;
pub(crate) use folder::UnsavedRun;
pub(super) use words::Words;
use words::{Reader, Writer};
use xxhash_rust::xxh3::xxh3_128;

use super::macros::{Change, UserMeaning};
use super::search::Found;
use super::{HeaderRun, Origin, Preprocessor};
use crate::ast::TokenRange;
use crate::token::TokenId;

/// How many entries one key may have.
const VARIANTS: u32 = 8;

const ORIGINS: [Origin; 4] = [Origin::User, Origin::ThirdParty, Origin::Platform, Origin::Library];

/// Where a unit stands among the entries.
pub(super) struct Chain<'a> {
    cache: &'a HeaderCache,
    link: u128,
    /// Where the run that has just been looked for in vain is to go.
    vacancy: Option<Slot>,
    started: SystemTime,
    checks: Checks,
}

/// What a run found at its start, and what it has done since.
pub(super) struct Journal {
    slot: Slot,
    extent: Extent,
    counter: u32,
    symbol_pragma_count: usize,
    setting_change_count: usize,
    contraction_pragma_count: usize,
    user_meanings: Vec<UserMeaning>,
    /// Each header that was opened, by its position among those that were found, and the place of its `#include`.
    inclusions: Vec<(usize, Option<Location>)>,
    changes: Vec<Change>,
}

impl Preprocessor<'_> {
    pub(super) fn start_chain(&mut self, predefined: &str) {
        let Some(cache) = &self.options.cache else { return };
        let mut facts = Writer::default();
        facts.bytes(cache.build.as_bytes());
        facts.bytes(predefined.as_bytes());
        facts.flag(self.options.detects_hip);
        for (folder, origin) in self.headers.system_folders() {
            facts.path(folder);
            facts.choice(&ORIGINS, *origin);
            if *origin == Origin::ThirdParty && folder.is_relative() {
                facts.path(&std::env::current_dir().unwrap_or_default());
            }
        }
        let (link, checks) = (digest(0, &facts.0), Checks::default());
        self.chain = Some(Chain { cache, link, vacancy: None, started: SystemTime::now(), checks });
    }

    /// Does the work of the run that `header` starts, if an entry is good for it.
    pub(super) fn replay_cached_run(&mut self, header: &Found, included_at: Option<Location>) -> bool {
        let Some(mut chain) = self.chain.take().filter(|_| self.has_no_open_pragma()) else { return false };
        let mut facts = Writer::default();
        facts.path(&header.path);
        facts.choice(&ORIGINS, header.origin);
        facts.count(header.next_folder - self.headers.bundled_folder);
        let key = digest(chain.link, &facts.0);

        let mut is_replayed = false;
        // If every variant is taken, any of them may go.
        chain.vacancy = Some(Slot { key, variant: std::process::id() % VARIANTS });
        for slot in (0..VARIANTS).map(|variant| Slot { key, variant }) {
            let file = chain.cache.load(slot);
            let mut reader = file.as_ref().map(Reader::new);
            let verdict = reader.as_mut().map(|reader| self.check_conditions(reader, &mut chain.checks));
            match (verdict, reader) {
                (Some(Verdict::Usable { files, identity }), Some(mut reader)) => {
                    let start = self.output.next_id();
                    self.replay_effects(&mut reader, files, included_at);
                    self.list_replayed_run(reader, slot, start);
                    chain.link = digest(key, identity);
                    is_replayed = true;
                }
                (Some(Verdict::ForAnotherUnit), _) => continue,
                _ => chain.vacancy = Some(slot),
            }
            break;
        }
        self.chain = Some(chain);
        is_replayed
    }

    /// An entry ends with its run's brackets and index, if it has them.
    fn list_replayed_run(&mut self, mut entry: Reader<'_>, slot: Slot, start: TokenId) {
        let Some(brackets) = entry.optional_words() else { return };
        let words = entry.read_so_far();
        let index = entry.optional_words();
        if index.is_none() {
            self.output.unsaved_runs.push(UnsavedRun { slot, words, run: Some(self.output.runs.len()) });
        }
        let tokens = TokenRange { start, end: self.output.next_id() };
        self.output.runs.push(HeaderRun {
            tokens,
            brackets,
            index: index.map_or_else(OnceLock::new, OnceLock::from),
        });
    }

    pub(super) fn start_journal(&mut self, header: &Found) -> Option<Journal> {
        self.chain.take_if(|chain| chain.cache.size_limit == 0);
        let slot = self.chain.as_mut()?.vacancy.take()?;
        self.symbols.start_log();
        self.macros.start_log();
        self.headers.start_log(header);
        Some(Journal {
            slot,
            extent: self.sources.extent(Layer::System),
            counter: self.next_counter,
            symbol_pragma_count: self.pragmas.on_symbols.len(),
            setting_change_count: self.output.setting_changes.len(),
            contraction_pragma_count: self.output.contraction_pragmas.len(),
            user_meanings: self.macros.user_meanings().collect(),
            inclusions: Vec::new(),
            changes: Vec::new(),
        })
    }

    pub(super) fn journal_inclusion(&mut self, header: &Found, included_at: Option<Location>) {
        if let Some(position) = self.headers.position_in_log(&header.path)
            && let Some(journal) = self.journal()
        {
            // The run's own `#include` is the user's affair.
            journal.inclusions.push((position, included_at.filter(|_| !journal.inclusions.is_empty())));
        }
    }

    pub(super) fn journal_change(&mut self, change: Change) {
        if let Some(journal) = self.journal() {
            journal.changes.push(change);
        }
    }

    /// Says that the run being read, if there is one, has done something that no entry can hold.
    pub(super) fn spoil_run(&mut self) {
        if self.run.is_some() {
            self.chain = None;
        }
    }

    /// Makes an entry of the run that has just ended. If `brackets` are given, it is about to join the unit's runs.
    pub(super) fn end_journal(&mut self, journal: Journal, tokens: TokenRange, brackets: Option<&[u32]>) {
        let (symbols, reads, probes) =
            (self.symbols.end_log(), self.macros.end_log(), self.headers.end_log());
        let Some(mut chain) = self.chain.take() else { return };
        if !self.has_no_open_pragma() || self.pragmas.on_symbols.len() != journal.symbol_pragma_count {
            return;
        }
        let Some(conditions) = self.conditions(&journal, &reads, &probes, chain.started) else { return };
        let mut words = Writer::default();
        words.words(&conditions.0);
        self.write_effects(&mut words, &journal, symbols, &probes, tokens);
        words.optional_words(brackets);
        let run = brackets.map(|_| self.output.runs.len());
        self.output.unsaved_runs.push(UnsavedRun { slot: journal.slot, words: words.0.into(), run });
        chain.link = digest(journal.slot.key, &conditions.0);
        self.chain = Some(chain);
    }

    fn journal(&mut self) -> Option<&mut Journal> {
        self.run.as_mut()?.journal.as_mut()
    }

    fn has_no_open_pragma(&self) -> bool {
        self.pragmas.are_at_rest() && !self.macros.has_saved()
    }
}

fn digest(earlier: u128, words: &[u32]) -> u128 {
    xxh3_128(bytemuck::cast_slice(&[earlier, xxh3_128(bytemuck::cast_slice(words))]))
}
