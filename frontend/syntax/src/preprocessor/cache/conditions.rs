//! What a run depends on besides its key. An entry starts with these, in this order:
//!
//! 1. The names whose macros it looked up, and a digest of what the user had made of any of them.
//! 2. The value of `__COUNTER__`, if it used that.
//! 3. The names that it looked for in the `-I` folders, none of which may hold them.
//! 4. The stamps of the headers that it found.
//! 5. Stamps which show that the paths where it found nothing still lead nowhere.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use chevronc_diagnostics::Layer;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::words::{Reader, Writer};
use super::{Journal, ORIGINS};
use crate::lexer::{Kind, Marks};
use crate::preprocessor::macros::{Audience, Form, MacroId, Reads, UserMeaning};
use crate::preprocessor::search::{self, Probes};
use crate::preprocessor::stamp::Stamp;
use crate::preprocessor::{Origin, Preprocessor};
use crate::symbol::Symbol;

pub(super) enum Verdict<'a> {
    /// `identity` tells this entry from any other that has had its key.
    Usable {
        files: Vec<CheckedFile<'a>>,
        identity: &'a [u32],
    },
    /// The entry may be good, but not with these macros or `-I` folders.
    ForAnotherUnit,
    Stale,
}

/// A header that a run found. A bundled one has no stamp.
pub(super) struct CheckedFile<'a> {
    pub path: &'a Path,
    pub stamp: Option<Stamp>,
}

/// What the disk has already been asked for one unit.
#[derive(Default)]
pub(super) struct Checks {
    stamps: FxHashMap<Box<OsStr>, Option<Stamp>>,
    in_user_folders: FxHashMap<Box<str>, bool>,
}

impl Checks {
    fn stamp(&mut self, path: &Path) -> Option<Stamp> {
        match self.stamps.get(path.as_os_str()) {
            Some(&known) => known,
            None => *self.stamps.entry(path.as_os_str().into()).or_insert(Stamp::of(path)),
        }
    }
}

impl Preprocessor<'_> {
    /// Gives `None` if the run cannot be described by conditions.
    pub(super) fn conditions(
        &self,
        journal: &Journal,
        reads: &Reads,
        probes: &Probes,
        started: SystemTime,
    ) -> Option<Writer> {
        let mut words = Writer::default();
        let mut names = Vec::new();
        for audience in Audience::BOTH {
            names.extend(
                reads[audience as usize].members().iter().map(|&name| self.name_hash(name, audience)),
            );
        }
        names.sort_unstable();
        words.words(&names);
        words.wide(self.user_macro_digest(&names, journal.user_meanings.iter().copied()));
        words.word(journal.counter * u32::from(self.next_counter != journal.counter));
        words.word(self.next_counter - journal.counter);

        words.count(probes.searched_names.len());
        probes.searched_names.iter().for_each(|name| words.bytes(name.as_bytes()));

        let is_settled = |stamp: Option<Stamp>| !stamp.is_some_and(|stamp| stamp.is_unsettled(started));
        words.count(probes.found.len());
        for header in &probes.found {
            let content = self.headers.content(header.content);
            if !self.headers.is_in_system_folder(header)
                || content.is_read_as_users
                || !is_settled(content.stamp)
            {
                return None;
            }
            words.path(&header.path);
            words.wide(Stamp::digest(content.stamp));
        }

        let mut checks = Checks::default();
        let mut witnesses = BTreeMap::new();
        for (path, origin) in &probes.missing {
            let witness = witness_of_absence(path, *origin, &mut checks)?;
            witnesses.insert(witness, checks.stamp(witness));
        }
        words.count(witnesses.len());
        for (&path, &stamp) in &witnesses {
            words.path(path);
            words.wide(Stamp::digest(stamp));
        }
        witnesses.into_values().all(is_settled).then_some(words)
    }

    pub(super) fn check_conditions<'e>(&self, entry: &mut Reader<'e>, checks: &mut Checks) -> Verdict<'e> {
        let identity = entry.clone().words();
        entry.count();
        let names = entry.words();
        let has_same_macros = entry.wide() == self.user_macro_digest(names, self.macros.user_meanings());
        let (first_counter, counter_uses) = (entry.word(), entry.word());
        if !has_same_macros || counter_uses > 0 && first_counter != self.next_counter {
            return Verdict::ForAnotherUnit;
        }
        if (0..entry.count()).any(|_| self.is_in_user_folder(entry.text(), checks)) {
            return Verdict::ForAnotherUnit;
        }
        let mut files = Vec::new();
        for _ in 0..entry.count() {
            let (path, digest) = (entry.path(), entry.wide());
            let stamp = match self.headers.content_at(path) {
                Some(content) => content.stamp,
                None if search::is_bundled(path) => None,
                None => checks.stamp(path),
            };
            if Stamp::digest(stamp) != digest {
                return Verdict::Stale;
            }
            if stamp.is_some_and(|stamp| self.headers.is_read_as_users(stamp)) {
                return Verdict::ForAnotherUnit;
            }
            files.push(CheckedFile { path, stamp });
        }
        if (0..entry.count()).any(|_| Stamp::digest(checks.stamp(entry.path())) != entry.wide()) {
            return Verdict::Stale;
        }
        Verdict::Usable { files, identity }
    }

    /// Two names with one hash only make a run depend on more than it needs to.
    fn name_hash(&self, name: Symbol, audience: Audience) -> u32 {
        xxh3_64_with_seed(self.symbols.text(name).as_bytes(), audience as u64) as u32
    }

    /// Covers those of `meanings` whose hashes are among the sorted `names`, in any order.
    fn user_macro_digest(&self, names: &[u32], meanings: impl Iterator<Item = UserMeaning>) -> u64 {
        let mut sum = 0u64;
        for UserMeaning { name, audience, meaning } in meanings {
            if names.binary_search(&self.name_hash(name, audience)).is_ok() {
                let mut facts = Writer::default();
                facts.bytes(self.symbols.text(name).as_bytes());
                facts.word(audience as u32);
                meaning.inspect(|&id| self.describe_macro(id, &mut facts));
                sum = sum.wrapping_add(xxh3_64(bytemuck::cast_slice(&facts.0)));
            }
        }
        sum
    }

    fn describe_macro(&self, id: MacroId, facts: &mut Writer) {
        let definition = self.macros.get(id);
        facts.choice(&ORIGINS, definition.origin);
        if definition.location.layer() == Layer::System {
            return facts.word(definition.location.to_bits());
        }
        facts.word(0);
        match &definition.form {
            Form::Function(parameters) => {
                facts.words(&[parameters.names.len() as u32, parameters.is_variadic.into()])
            }
            Form::Object | Form::Builtin(_) => facts.words(&[]),
        }
        for &lexeme in &self.macros.bodies[definition.body.clone()] {
            facts.bytes(self.spelling(lexeme).as_bytes());
            facts.word((lexeme.marks - Marks::STARTS_LINE).bits().into());
            match lexeme.kind {
                Kind::Parameter(index) => facts.word(index),
                Kind::Optional(length) => facts.word(!length),
                _ => {}
            }
        }
    }

    /// One look for a folder called `bits` answers for all the headers in it.
    fn is_in_user_folder(&self, name: &str, checks: &mut Checks) -> bool {
        let folders = self.headers.user_folders();
        let may_exist = |name: &str| {
            folders.iter().any(|(folder, _)| match folder.join(search::path_of(name)).metadata() {
                Ok(metadata) => metadata.is_dir() == name.ends_with('/'),
                Err(error) => !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory),
            })
        };
        let mut is_there = |name: &str| match checks.in_user_folders.get(name) {
            Some(&known) => known,
            None => *checks.in_user_folders.entry(name.into()).or_insert(may_exist(name)),
        };
        !folders.is_empty() && name.find('/').is_none_or(|slash| is_there(&name[..=slash])) && is_there(name)
    }
}

/// A path whose stamp changes if a header appears at `path`, and that stands for as many others as it can. Gives
/// `None` if one has appeared already.
fn witness_of_absence<'p>(path: &'p Path, origin: Origin, checks: &mut Checks) -> Option<&'p Path> {
    let folders = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
    if let Some(missing) = folders.take_while(|folder| checks.stamp(folder).is_none()).last() {
        return Some(missing);
    }
    match path.symlink_metadata() {
        Ok(_) if path.is_file() => None,
        // A folder of the platform seldom changes. One from `-isystem` may be where a build writes.
        Err(_) if origin == Origin::Platform => path.parent(),
        _ => Some(path),
    }
}
