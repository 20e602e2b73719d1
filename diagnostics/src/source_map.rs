//! Gives every byte of every included file, and every token that a macro produced, a 32-bit location.
//!
//! Files are laid end to end in the lower half of the range, once per inclusion. The upper half
//! numbers the tokens that came out of macro bodies. A macro's arguments keep their own locations.
//!
//! Each half is shared between two [`Layer`]s. What the user's files hold therefore moves no location of a system
//! header, and a cache can keep those as they are.

use std::cell::Cell;
use std::collections::HashMap;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::OnceLock;

use crate::SourceText;

const EXPANDED_BIT: u32 = 1 << 31;
const SYSTEM_BIT: u32 = 1 << 30;
const OFFSET_MASK: u32 = SYSTEM_BIT - 1;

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
        self.0.get() & EXPANDED_BIT != 0
    }

    #[inline]
    pub fn layer(self) -> Layer {
        if self.0.get() & SYSTEM_BIT == 0 { Layer::User } else { Layer::System }
    }

    #[inline]
    pub fn to_bits(self) -> u32 {
        self.0.get()
    }

    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        Self(NonZeroU32::new(bits).unwrap_or(NonZeroU32::MIN))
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    User,
    /// The predefined macros, and whatever is read between the `#include` of a system header and its end.
    System,
}

impl Layer {
    #[inline]
    fn bit(self) -> u32 {
        if self == Self::System { SYSTEM_BIT } else { 0 }
    }
}

/// How much a layer held at some moment.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    layer: Layer,
    expansions: usize,
    expanded_tokens: usize,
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
pub struct ExpansionId(Layer, u32);

#[derive(Debug, Default)]
pub struct SourceMap {
    names: Vec<Box<str>>,
    ids_by_name: HashMap<Box<str>, FileId>,
    /// Indexed by [`Layer`].
    layers: [Tables; 2],
}

#[derive(Debug, Default)]
struct Tables {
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
    /// An index into the same layer's expansions.
    expansion: u32,
}

/// One step from a token in a macro's body towards the file that used the macro.
pub(crate) struct MacroStep {
    pub definition: Location,
    pub written_at: Location,
    pub used_at: Location,
}

impl SourceMap {
    pub fn add_file(
        &mut self,
        name: &str,
        text: SourceText,
        included_at: Option<Location>,
    ) -> Option<Location> {
        self.add_file_to(Layer::User, name, text, included_at)
    }

    /// Returns the location of the file's first byte, or `None` once the layer's 1 GiB is used up.
    pub fn add_file_to(
        &mut self,
        layer: Layer,
        name: &str,
        text: SourceText,
        included_at: Option<Location>,
    ) -> Option<Location> {
        // The extra byte gives the end of each file a location of its own.
        let offset = self.tables(layer).byte_count() + 1;
        if offset + text.size() >= OFFSET_MASK as usize {
            return None;
        }
        let start = Location::from_bits(layer.bit() | offset as u32);
        let file = self.file_id(name);
        let line_starts = OnceLock::new();
        self.tables_mut(layer).inclusions.push(Inclusion {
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
        let inclusion = &mut self.tables_mut(location.layer()).inclusions[index];
        let first_line = inclusion.line_index(location);
        inclusion.renumberings.push(Renumbering { first_line, number, file });
    }

    pub fn add_expansion(&mut self, definition: Location, used_at: Location) -> ExpansionId {
        let in_file = self.expansion_point(used_at);
        let expansions = &mut self.tables_mut(used_at.layer()).expansions;
        expansions.push(Expansion { definition, used_at, in_file });
        ExpansionId(used_at.layer(), expansions.len() as u32 - 1)
    }

    /// The location that the token written at `written_at` in a macro's body has in one expansion.
    #[inline]
    pub fn add_expanded_token(&mut self, written_at: Location, expansion: ExpansionId) -> Location {
        let ExpansionId(layer, expansion) = expansion;
        let tokens = &mut self.tables_mut(layer).expanded_tokens;
        tokens.push(ExpandedToken { written_at, expansion });
        Location::from_bits(EXPANDED_BIT | layer.bit() | (tokens.len() as u32 - 1))
    }

    pub fn extent(&self, layer: Layer) -> Extent {
        let Tables { expansions, expanded_tokens, .. } = self.tables(layer);
        Extent { layer, expansions: expansions.len(), expanded_tokens: expanded_tokens.len() }
    }

    /// Drops the expansions that were added since. Nothing may still hold one of their locations.
    pub fn forget_expansions(&mut self, since: Extent) {
        let tables = self.tables_mut(since.layer);
        tables.expansions.truncate(since.expansions);
        tables.expanded_tokens.truncate(since.expanded_tokens);
    }

    /// The expansions that were added since, and their tokens, as plain words.
    pub fn export_expansions(&self, since: Extent) -> [Vec<u32>; 2] {
        let tables = self.tables(since.layer);
        let expansions = tables.expansions[since.expansions..].iter();
        let tokens = tables.expanded_tokens[since.expanded_tokens..].iter();
        [
            expansions
                .flat_map(|it| [it.definition, it.used_at, it.in_file].map(Location::to_bits))
                .collect(),
            tokens.flat_map(|token| [token.written_at.to_bits(), token.expansion]).collect(),
        ]
    }

    /// The layer must hold what it held when those words' extent was taken.
    pub fn import_expansions(&mut self, layer: Layer, [expansions, tokens]: [&[u32]; 2]) {
        let tables = self.tables_mut(layer);
        tables.expansions.extend(expansions.as_chunks().0.iter().map(|&[definition, used_at, in_file]| {
            Expansion {
                definition: Location::from_bits(definition),
                used_at: Location::from_bits(used_at),
                in_file: Location::from_bits(in_file),
            }
        }));
        tables.expanded_tokens.extend(tokens.as_chunks().0.iter().map(|&[written_at, expansion]| {
            ExpandedToken { written_at: Location::from_bits(written_at), expansion }
        }));
    }

    /// The place in a file that a location stands for: itself, or the use of the outermost macro.
    #[inline]
    pub fn expansion_point(&self, location: Location) -> Location {
        self.expanded_token(location).map_or(location, |(_, expansion)| expansion.in_file)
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
        self.layers.iter().map(|tables| tables.inclusions.len()).sum()
    }

    pub fn byte_count(&self) -> usize {
        self.layers.iter().map(Tables::byte_count).sum()
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.ids_by_name.contains_key(name)
    }

    /// The lines of the file called `name`, without their ends, each with the position of its start.
    pub fn lines(&self, name: &str) -> impl Iterator<Item = (Position, &[u8])> {
        self.first_inclusion(name).into_iter().flat_map(|inclusion| {
            let starts =
                inclusion.line_starts().iter().filter(|&&start| (start as usize) < inclusion.text.len());
            let starts = starts.map(|&start| inclusion.start.advanced(start as usize));
            starts.map(|start| (self.position(start), self.line_around(start).1))
        })
    }

    /// The location of a line and column in the first inclusion of the file called `name`.
    pub(crate) fn find(&self, name: &str, line: u32, column: u32) -> Option<Location> {
        let inclusion = self.first_inclusion(name)?;
        let line_start = *inclusion.line_starts().get(line.checked_sub(1)? as usize)?;
        let offset = line_start as usize + column.saturating_sub(1) as usize;
        let location = (offset <= inclusion.text.len()).then(|| inclusion.start.advanced(offset))?;
        (self.position(location).line == line).then_some(location)
    }

    pub(crate) fn macro_step(&self, location: Location) -> Option<MacroStep> {
        let (token, &Expansion { definition, used_at, .. }) = self.expanded_token(location)?;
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
        if let Some(&known) = self.ids_by_name.get(name) {
            return known;
        }
        let id = FileId(self.names.len() as u32);
        self.names.push(name.into());
        self.ids_by_name.insert(name.into(), id);
        id
    }

    #[inline]
    fn tables(&self, layer: Layer) -> &Tables {
        &self.layers[layer as usize]
    }

    #[inline]
    fn tables_mut(&mut self, layer: Layer) -> &mut Tables {
        &mut self.layers[layer as usize]
    }

    #[inline]
    fn expanded_token(&self, location: Location) -> Option<(&ExpandedToken, &Expansion)> {
        if !location.is_in_macro() {
            return None;
        }
        let tables = self.tables(location.layer());
        let token = &tables.expanded_tokens[(location.0.get() & OFFSET_MASK) as usize];
        Some((token, &tables.expansions[token.expansion as usize]))
    }

    fn first_inclusion(&self, name: &str) -> Option<&Inclusion> {
        let file = *self.ids_by_name.get(name)?;
        self.layers.iter().flat_map(|tables| &tables.inclusions).find(|inclusion| inclusion.file == file)
    }

    fn inclusion_index(&self, location: Location) -> usize {
        self.tables(location.layer()).inclusions.partition_point(|inclusion| inclusion.start.0 <= location.0)
            - 1
    }

    fn inclusion(&self, location: Location) -> &Inclusion {
        &self.tables(location.layer()).inclusions[self.inclusion_index(location)]
    }
}

impl Tables {
    fn byte_count(&self) -> usize {
        self.inclusions
            .last()
            .map_or(0, |last| (last.start.0.get() & OFFSET_MASK) as usize + last.text.size())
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
