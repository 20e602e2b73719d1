//! Every allocation and variable that a kernel may touch, and those that were freed not long ago.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut, Range};

use super::report::Report;
use super::shadow::Shadow;
use super::site::{self, Site};
use crate::memory::{Address, Kind, Storage};

/// Freed memory is not handed out again until this many bytes have been freed after it.
const QUARANTINE_SIZE: usize = 256 << 20;
/// What a freed allocation costs at least, with its margins.
const OVERHEAD: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Region(Kind),
    Constant,
    Shared,
}

impl Space {
    pub fn is_device_only(self) -> bool {
        !matches!(self, Self::Region(Kind::Managed | Kind::ManagedVariable | Kind::Pinned | Kind::Registered))
    }

    /// The host may fill its own kinds of memory through the C library, unseen.
    pub fn starts_unwritten(self) -> bool {
        matches!(self, Self::Region(Kind::Device | Kind::Heap) | Self::Shared)
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Region(Kind::Device | Kind::Heap) => "device allocation",
            Self::Region(Kind::Managed) => "managed allocation",
            Self::Region(Kind::Pinned) => "pinned allocation",
            Self::Region(Kind::Registered) => "registered memory",
            Self::Region(Kind::Variable) => "device variable",
            Self::Region(Kind::ManagedVariable) => "managed variable",
            Self::Constant => "constant",
            Self::Shared => "shared variable",
        }
    }
}

/// A range of memory that has a name, and a line that made it.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: Address,
    pub size: usize,
    pub made_at: Site,
}

impl Extent {
    #[inline]
    pub fn contains(&self, address: Address) -> bool {
        address.wrapping_sub(self.start) < self.size
    }

    #[inline]
    pub fn holds(&self, address: Address, size: usize) -> bool {
        self.contains(address) && size <= self.end() - address
    }

    pub fn end(&self) -> Address {
        self.start + self.size
    }

    #[inline]
    pub fn bytes(&self, address: Address, size: usize) -> Range<usize> {
        address - self.start..address - self.start + size
    }

    pub fn offset(&self, address: Address) -> isize {
        address.wrapping_sub(self.start) as isize
    }

    /// Such as `shared variable 'tile'`.
    pub fn name(&self, noun: &str) -> String {
        site::subject(self.made_at).map_or_else(|| format!("a {noun}"), |name| format!("{noun} '{name}'"))
    }

    /// Adds the note that says where it comes from.
    pub fn introduce(&self, noun: &str, report: Report) -> Report {
        report.note(self.made_at, format!("{} of {} is made here", self.name(noun), byte_count(self.size)))
    }
}

pub fn byte_count(size: usize) -> String {
    format!("{size} byte{}", if size == 1 { "" } else { "s" })
}

pub struct Object {
    pub extent: Extent,
    pub space: Space,
    pub freed_at: Option<Site>,
    pub shadow: Shadow,
}

impl Object {
    fn new(extent: Extent, space: Space) -> Self {
        Self { extent, space, freed_at: None, shadow: Shadow::new(extent.size) }
    }

    /// It holds no address, so a stale id is harmless.
    fn vacant() -> Self {
        Self::new(Extent { start: 0, size: 0, made_at: None }, Space::Constant)
    }

    pub fn name(&self) -> String {
        self.extent.name(self.space.noun())
    }

    /// Such as `offset 8 of shared variable 'tile'`.
    pub fn spot(&self, address: Address) -> String {
        format!("offset {} of {}", self.extent.offset(address), self.name())
    }

    pub fn introduce(&self, report: Report) -> Report {
        let report = self.extent.introduce(self.space.noun(), report);
        match self.freed_at {
            Some(site) => report.note(site, "it is freed here".to_owned()),
            None => report,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ObjectId(pub u32);

pub struct Objects {
    table: Vec<Object>,
    vacancies: Vec<ObjectId>,
    by_start: BTreeMap<Address, ObjectId>,
    quarantine: VecDeque<(ObjectId, Storage)>,
    quarantine_size: usize,
}

impl Default for Objects {
    /// The first entry stays vacant, for the sites that have touched nothing yet.
    fn default() -> Self {
        Self {
            table: vec![Object::vacant()],
            vacancies: Vec::new(),
            by_start: BTreeMap::new(),
            quarantine: VecDeque::new(),
            quarantine_size: 0,
        }
    }
}

impl Objects {
    pub fn add(&mut self, extent: Extent, space: Space) -> ObjectId {
        let id = self.vacancies.pop().unwrap_or_else(|| {
            self.table.push(Object::vacant());
            ObjectId(self.table.len() as u32 - 1)
        });
        self[id] = Object::new(extent, space);
        self.by_start.insert(extent.start, id);
        id
    }

    pub fn remove(&mut self, id: ObjectId) {
        let object = std::mem::replace(&mut self[id], Object::vacant());
        self.by_start.remove(&object.extent.start);
        self.vacancies.push(id);
    }

    /// Keeps the memory, so that a stale pointer cannot come to mean another object.
    pub fn retire(&mut self, id: ObjectId, storage: Storage, site: Site) {
        self[id].freed_at = Some(site);
        self[id].shadow = Shadow::new(0);
        while self.quarantine_size > QUARANTINE_SIZE
            && let Some((oldest, _storage)) = self.quarantine.pop_front()
        {
            self.quarantine_size -= self[oldest].extent.size + OVERHEAD;
            self.remove(oldest);
        }
        self.quarantine_size += self[id].extent.size + OVERHEAD;
        self.quarantine.push_back((id, storage));
    }

    pub fn starting_at(&self, address: Address) -> Option<ObjectId> {
        self.by_start.get(&address).copied()
    }

    /// The last object that starts at or before `address`.
    pub fn before(&self, address: Address) -> Option<ObjectId> {
        self.by_start.range(..=address).next_back().map(|(_, &id)| id)
    }

    pub fn containing(&self, address: Address) -> Option<ObjectId> {
        self.before(address).filter(|&id| self[id].extent.contains(address))
    }

    /// The object that contains `address`, or else the closest one within `reach` bytes.
    pub fn near(&self, address: Address, reach: usize) -> Option<ObjectId> {
        let below = self.before(address).map(|id| (address.saturating_sub(self[id].extent.end()), id));
        let above = self.by_start.range(address..).next().map(|(start, &id)| (start - address, id));
        let closest = below.into_iter().chain(above).min_by_key(|&(distance, _)| distance);
        closest.filter(|&(distance, _)| distance <= reach).map(|(_, id)| id)
    }

    pub fn live(&self) -> impl Iterator<Item = &Object> {
        self.table.iter().filter(|object| object.extent.size > 0 && object.freed_at.is_none())
    }
}

impl Index<ObjectId> for Objects {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        &self.table[id.0 as usize]
    }
}

impl IndexMut<ObjectId> for Objects {
    #[inline]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.table[id.0 as usize]
    }
}
