//! Gives every byte of every included file, and every token that a macro produced, a 32-bit location.
//!
//! Files are laid end to end in the lower half of the range, once per inclusion. The upper half
//! numbers the tokens that came out of macro bodies. A macro's arguments keep their own locations.

use std::cell::Cell;
use std::collections::HashMap;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::OnceLock;

use crate::SourceText;

const FIRST_EXPANDED: u32 = 1 << 31;

thread_local! {
    static CURRENT: Cell<Option<Location>> = const { Cell::new(None) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(NonZeroU32);

impl Location {
    /// The location `bytes` further on in the same file.
    #[inline]
    #[must_use]
    pub fn advanced(self, bytes: usize) -> Self {
        Self(self.0.saturating_add(bytes as u32))
    }

    pub fn is_in_macro(self) -> bool {
        self.0.get() >= FIRST_EXPANDED
    }

    /// Says where this thread is working, for the report of a panic.
    #[inline]
    pub fn mark_as_current(self) {
        CURRENT.set(Some(self));
    }

    pub fn take_current() -> Option<Self> {
        CURRENT.take()
    }
}

/// A file name. Ids are dense, so they can index a side table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A location as people name it. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub file: FileId,
    pub line: u32,
    pub column: u32,
}

/// The line that was last asked for, which is most often the one that is asked for next.
#[derive(Clone, Debug, Default)]
pub struct RecentLine(Option<(Range<u32>, Position)>);

/// One use of a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpansionId(u32);

#[derive(Debug, Default)]
pub struct SourceMap {
    names: Vec<Box<str>>,
    ids_by_name: HashMap<Box<str>, FileId>,
    /// Ordered by `start`.
    inclusions: Vec<Inclusion>,
    expansions: Vec<Expansion>,
    expanded_tokens: Vec<ExpandedToken>,
}

#[derive(Debug)]
struct Inclusion {
    start: Location,
    file: FileId,
    text: SourceText,
    included_at: Option<Location>,
    /// Built at first use: most headers are never asked for a line number.
    line_starts: OnceLock<Vec<u32>>,
    /// Ordered by `first_line`.
    renumberings: Vec<Renumbering>,
}

/// The effect of one `#line`.
#[derive(Debug)]
struct Renumbering {
    first_line: usize,
    number: u32,
    file: FileId,
}

#[derive(Debug)]
struct Expansion {
    /// The macro's name where it is defined.
    definition: Location,
    /// The macro's name where it is used, which may be in another macro's body.
    used_at: Location,
    /// Where the chain of `used_at` ends.
    in_file: Location,
}

#[derive(Debug)]
struct ExpandedToken {
    written_at: Location,
    expansion: ExpansionId,
}

/// One step from a token in a macro's body towards the file that used the macro.
pub(crate) struct MacroStep {
    pub definition: Location,
    pub written_at: Location,
    pub used_at: Location,
}

impl SourceMap {
    /// Returns the location of the file's first byte, or `None` once a unit's 2 GiB are used up.
    pub fn add_file(
        &mut self,
        name: &str,
        text: SourceText,
        included_at: Option<Location>,
    ) -> Option<Location> {
        // The extra byte gives the end of each file a location of its own.
        let start = self
            .inclusions
            .last()
            .map_or(Location(NonZeroU32::MIN), |last| last.start.advanced(last.text.len() + 1));
        if start.0.get() as usize + text.len() >= FIRST_EXPANDED as usize {
            return None;
        }
        let file = self.file_id(name);
        let line_starts = OnceLock::new();
        self.inclusions.push(Inclusion {
            start,
            file,
            text,
            included_at,
            line_starts,
            renumberings: Vec::new(),
        });
        Some(start)
    }

    /// Gives the line that holds `location` a new number, and perhaps a new file name, as `#line` does.
    pub fn renumber(&mut self, location: Location, number: u32, name: Option<&str>) {
        let file = match name {
            Some(name) => self.file_id(name),
            None => self.position(location).file,
        };
        let index = self.inclusion_index(location);
        let inclusion = &mut self.inclusions[index];
        let first_line = inclusion.line_index(location);
        inclusion.renumberings.push(Renumbering { first_line, number, file });
    }

    pub fn add_expansion(&mut self, definition: Location, used_at: Location) -> ExpansionId {
        self.expansions.push(Expansion { definition, used_at, in_file: self.expansion_point(used_at) });
        ExpansionId(self.expansions.len() as u32 - 1)
    }

    /// The location that the token written at `written_at` in a macro's body has in one expansion.
    #[inline]
    pub fn add_expanded_token(&mut self, written_at: Location, expansion: ExpansionId) -> Location {
        self.expanded_tokens.push(ExpandedToken { written_at, expansion });
        Location(NonZeroU32::MIN).advanced(FIRST_EXPANDED as usize + self.expanded_tokens.len() - 2)
    }

    /// The place in a file that a location stands for: itself, or the use of the outermost macro.
    #[inline]
    pub fn expansion_point(&self, location: Location) -> Location {
        self.expanded_token(location).map_or(location, |token| self.expansion(token).in_file)
    }

    /// The file, line and column of the expansion point, honouring `#line`.
    pub fn position(&self, location: Location) -> Position {
        self.position_near(location, &mut RecentLine::default())
    }

    /// As [`Self::position`], with no search if the location is in the `recent` line.
    #[inline]
    pub fn position_near(&self, location: Location, recent: &mut RecentLine) -> Position {
        let location = self.expansion_point(location);
        let (line, position) = match &mut recent.0 {
            Some(known) if known.0.contains(&location.0.get()) => known,
            stale => stale.insert(self.line_of(location)),
        };
        Position { column: location.0.get() - line.start + 1, ..*position }
    }

    /// The locations in a line, and the position of the first.
    fn line_of(&self, location: Location) -> (Range<u32>, Position) {
        let inclusion = self.inclusion(location);
        let (line, starts) = (inclusion.line_index(location), inclusion.line_starts());
        let end = starts.get(line + 1).copied().unwrap_or(inclusion.text.len() as u32 + 1);
        let in_force = inclusion.renumberings.partition_point(|renumbering| renumbering.first_line <= line);
        let (file, number) = match inclusion.renumberings[..in_force].last() {
            Some(&Renumbering { first_line, number, file }) => {
                (file, number.saturating_add((line - first_line) as u32))
            }
            None => (inclusion.file, line as u32 + 1),
        };
        let first = inclusion.start.0.get();
        (first + starts[line]..first + end, Position { file, line: number, column: 1 })
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.names[file.index()]
    }

    /// The `#include` that brought in the file that holds `location`.
    pub fn included_at(&self, location: Location) -> Option<Location> {
        self.inclusion(self.expansion_point(location)).included_at
    }

    pub fn inclusion_count(&self) -> usize {
        self.inclusions.len()
    }

    pub fn byte_count(&self) -> usize {
        self.inclusions.last().map_or(0, |last| last.start.0.get() as usize + last.text.len())
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.ids_by_name.contains_key(name)
    }

    /// The lines of the file called `name`, without their ends, each with the position of its start.
    pub fn lines(&self, name: &str) -> impl Iterator<Item = (Position, &[u8])> {
        let file = self.ids_by_name.get(name).copied();
        let inclusion = self.inclusions.iter().find(|inclusion| Some(inclusion.file) == file);
        inclusion.into_iter().flat_map(|inclusion| {
            let starts =
                inclusion.line_starts().iter().filter(|&&start| (start as usize) < inclusion.text.len());
            let starts = starts.map(|&start| inclusion.start.advanced(start as usize));
            starts.map(|start| (self.position(start), self.line_around(start).1))
        })
    }

    /// The location of a line and column in the first inclusion of the file called `name`.
    pub(crate) fn find(&self, name: &str, line: u32, column: u32) -> Option<Location> {
        let file = *self.ids_by_name.get(name)?;
        let inclusion = self.inclusions.iter().find(|inclusion| inclusion.file == file)?;
        let line_start = *inclusion.line_starts().get(line.checked_sub(1)? as usize)?;
        let offset = line_start as usize + column.saturating_sub(1) as usize;
        let location = (offset <= inclusion.text.len()).then(|| inclusion.start.advanced(offset))?;
        (self.position(location).line == line).then_some(location)
    }

    pub(crate) fn macro_step(&self, location: Location) -> Option<MacroStep> {
        let token = self.expanded_token(location)?;
        let &Expansion { definition, used_at, .. } = self.expansion(token);
        Some(MacroStep { definition, written_at: token.written_at, used_at })
    }

    /// The line that holds the expansion point of `location`, split there and without its line end.
    pub(crate) fn line_around(&self, location: Location) -> (&[u8], &[u8]) {
        let location = self.expansion_point(location);
        let inclusion = self.inclusion(location);
        let start = inclusion.line_starts()[inclusion.line_index(location)] as usize;
        let (before, after) = inclusion.text.split_at(inclusion.offset(location) as usize);
        let end = memchr::memchr2(b'\r', b'\n', after).unwrap_or(after.len());
        (&before[start..], &after[..end])
    }

    fn file_id(&mut self, name: &str) -> FileId {
        *self.ids_by_name.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            FileId(self.names.len() as u32 - 1)
        })
    }

    #[inline]
    fn expanded_token(&self, location: Location) -> Option<&ExpandedToken> {
        let index = location.0.get().checked_sub(FIRST_EXPANDED)?;
        Some(&self.expanded_tokens[index as usize])
    }

    fn expansion(&self, token: &ExpandedToken) -> &Expansion {
        &self.expansions[token.expansion.0 as usize]
    }

    fn inclusion_index(&self, location: Location) -> usize {
        self.inclusions.partition_point(|inclusion| inclusion.start.0 <= location.0) - 1
    }

    fn inclusion(&self, location: Location) -> &Inclusion {
        &self.inclusions[self.inclusion_index(location)]
    }
}

impl Inclusion {
    fn offset(&self, location: Location) -> u32 {
        location.0.get() - self.start.0.get()
    }

    fn line_index(&self, location: Location) -> usize {
        let offset = self.offset(location);
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let text = &*self.text;
            let ends =
                memchr::memchr2_iter(b'\n', b'\r', text).filter(|&end| !text[end..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|end| end as u32 + 1)).collect()
        })
    }
}
