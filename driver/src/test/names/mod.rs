//! Gives values, blocks, registers, literals and metadata names that outlast an edit.
//!
//! A compiler numbers these in order, so one more local renumbers all that follow it. Here each such thing takes the
//! name that it has in the golden, by the method of LLVM's `update_test_checks.py`:
//!
//! 1. Both texts are written with each name replaced by its stem, which tells only what kind of thing it is:
//!    `%7 = add i32 %5, %6` becomes `%add = add i32 %load, %load`.
//! 2. A diff pairs the lines. Each name on a paired line votes for the name at the same place in the golden.
//! 3. Names are given out, those with the most votes first, and never to two things that one line could mean.
//! 4. What is left gets its stem and the lowest free number: `%add`, `%add.1`.
//!
//! The result is the same program with other names, so no change can hide in it. It equals the golden exactly when the
//! two differ in names alone.

mod resolve;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp};

use self::resolve::{Part, Resolved, Thing, ThingId};
use crate::listing::Syntax;

/// Past this limit the pairing is still right, but fewer names are kept.
const DIFF_LIMIT: Duration = Duration::from_secs(5);

/// `text` with the names of `golden`, which may be empty.
pub fn adopt(text: &str, golden: &str, syntax: Syntax) -> String {
    let (new, old) = (Resolved::of(text, syntax), Resolved::of(golden, syntax));
    let mut naming = Naming::default();
    for (id, name) in elect(&new, &old) {
        naming.offer(id, &new.things[id.0], name);
    }
    for (index, thing) in new.things.iter().enumerate() {
        naming.invent(ThingId(index), thing);
    }
    new.lines.iter().map(|line| spell(line, |id| &naming.given[&id]) + "\n").collect()
}

/// Things of `new`, each with a name from `old`, in falling order of votes.
fn elect<'a>(new: &Resolved, old: &Resolved<'a>) -> Vec<(ThingId, &'a str)> {
    let (new_lines, old_lines) = (outline(new), outline(old));
    let texts = |lines: &[(usize, String)]| lines.iter().map(|(_, text)| text.clone()).collect::<Vec<_>>();
    let deadline = Some(Instant::now() + DIFF_LIMIT);
    let diff = similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        &texts(&old_lines),
        &texts(&new_lines),
        deadline,
    );
    let mut votes: BTreeMap<(ThingId, &str), usize> = BTreeMap::new();
    for step in diff {
        let DiffOp::Equal { old_index, new_index, len } = step else { continue };
        for ((new_line, _), (old_line, _)) in
            new_lines[new_index..][..len].iter().zip(&old_lines[old_index..])
        {
            for (new_id, old_id) in things(&new.lines[*new_line]).zip(things(&old.lines[*old_line])) {
                // A long stretch of equal lines is less likely to be a coincidence.
                *votes.entry((new_id, old.things[old_id.0].name)).or_default() += len;
            }
        }
    }
    let mut ranking: Vec<_> = votes.into_iter().collect();
    ranking.sort_by_key(|&(_, count)| Reverse(count));
    ranking.into_iter().map(|(candidate, _)| candidate).collect()
}

/// The index and text of each line that is not blank, with stems for names.
fn outline(resolved: &Resolved) -> Vec<(usize, String)> {
    let lines = resolved.lines.iter().enumerate().filter(|(_, line)| !line.is_empty());
    lines.map(|(index, line)| (index, spell(line, |id| &resolved.things[id.0].stem))).collect()
}

fn things(line: &[Part]) -> impl Iterator<Item = ThingId> {
    line.iter().filter_map(|part| if let Part::Thing(id) = part { Some(*id) } else { None })
}

fn spell<'a>(line: &[Part<'a>], name: impl Fn(ThingId) -> &'a str) -> String {
    let spell_part = |part: &Part<'a>| match *part {
        Part::Text(text) => text,
        Part::Thing(id) => name(id),
    };
    line.iter().map(spell_part).collect()
}

#[derive(Default)]
struct Naming {
    given: HashMap<ThingId, String>,
    /// For each sigil and name, the first line and the end of each scope in which it is taken.
    taken: HashMap<(char, String), BTreeMap<usize, usize>>,
    /// The next number to try for a stem in a scope.
    numbers: HashMap<(String, Range<usize>), usize>,
}

impl Naming {
    /// Gives the name, unless the thing has one or the name is taken.
    fn offer(&mut self, id: ThingId, thing: &Thing, name: &str) {
        if self.given.contains_key(&id) {
            return;
        }
        let scopes = self.taken.entry((thing.sigil, name.into())).or_default();
        let is_taken =
            scopes.range(..thing.scope.end).next_back().is_some_and(|(_, &end)| end > thing.scope.start);
        if !is_taken {
            scopes.insert(thing.scope.start, thing.scope.end);
            self.given.insert(id, name.into());
        }
    }

    fn invent(&mut self, id: ThingId, thing: &Thing) {
        if thing.is_well_named {
            self.offer(id, thing, thing.name);
        }
        while !self.given.contains_key(&id) {
            let next = self.numbers.entry((thing.stem.clone(), thing.scope.clone())).or_default();
            let name = thing.numbered(*next);
            *next += 1;
            self.offer(id, thing, &name);
        }
    }
}
