//! Every range of memory that the device knows: what kind it is, who owns it, and how much each device has in use.
#![allow(unsafe_code)]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard};

use crate::context::Context;
use crate::device::{self, Device};
use crate::error::{Error, Result, require};
use crate::{check, lock, platform, settings};

/// A pointer of the program's, which the runtime has no right to follow until it has been checked or vouched for.
pub type Address = usize;

/// What the vendors promise for every allocation and every pitch.
pub const ALIGNMENT: usize = 512;
/// At least this many bytes on each side of an allocation belong to nothing else.
pub const LEAST_MARGIN: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Device,
    Managed,
    Pinned,
    /// From `malloc` in a kernel.
    Heap,
    /// The program's own memory, after `cudaHostRegister`.
    Registered,
    /// A `__device__` or `__constant__` variable.
    Variable,
    ManagedVariable,
}

#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub start: Address,
    pub size: usize,
    pub kind: Kind,
    pub device: Device,
    pub context: Context,
    /// Those with which pinned memory was asked for.
    pub flags: u32,
}

impl Region {
    pub fn holds(&self, address: Address, size: usize) -> bool {
        size <= self.start + self.size - address
    }
}

/// A limited supply of memory on one device.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Supply {
    Global,
    Heap,
}

impl Supply {
    fn capacity(self, device: Device) -> usize {
        match self {
            Self::Global => settings::current().device_memory,
            Self::Heap => device.preferences(|preferences| preferences.use_limit(device::HEAP_LIMIT)),
        }
    }
}

impl Kind {
    fn supply(self) -> Option<Supply> {
        match self {
            Self::Device | Self::Managed => Some(Supply::Global),
            Self::Heap => Some(Supply::Heap),
            Self::Pinned | Self::Registered | Self::Variable | Self::ManagedVariable => None,
        }
    }
}

struct Memory {
    regions: BTreeMap<Address, (Region, Option<Storage>)>,
    used: BTreeMap<(Device, Supply), usize>,
    /// The allocations that outlast a reset.
    pooled: BTreeSet<Address>,
}

static MEMORY: Mutex<Memory> =
    Mutex::new(Memory { regions: BTreeMap::new(), used: BTreeMap::new(), pooled: BTreeSet::new() });

impl Memory {
    fn used(&mut self, device: Device, supply: Supply) -> &mut usize {
        self.used.entry((device, supply)).or_default()
    }

    /// The last region that starts at or before `address`.
    fn before(&self, address: Address) -> Option<Region> {
        self.regions.range(..=address).next_back().map(|(_, (region, _))| *region)
    }

    fn remove(&mut self, region: Region) -> Option<Storage> {
        if let Some(supply) = region.kind.supply() {
            *self.used(region.device, supply) -= region.size;
        }
        self.pooled.remove(&region.start);
        self.regions.remove(&region.start)?.1
    }
}

/// The address is null when the size is zero.
pub fn allocate(size: usize, kind: Kind) -> Result<Address> {
    allocate_with_flags(size, kind, 0)
}

pub fn allocate_with_flags(size: usize, kind: Kind, flags: u32) -> Result<Address> {
    device::require_healthy()?;
    if size == 0 {
        return Ok(0);
    }
    let device = Device::current();
    let (storage, start) = Storage::new(size).ok_or(Error::OutOfMemory)?;
    let mut memory = lock(&MEMORY);
    if let Some(supply) = kind.supply() {
        let used = memory.used(device, supply);
        require(size <= supply.capacity(device).saturating_sub(*used), Error::OutOfMemory)?;
        *used += size;
    }
    insert(memory, Region { start, size, kind, device, context: Context::owner(), flags }, Some(storage));
    Ok(start)
}

/// Device memory from a stream's pool.
pub fn allocate_pooled(size: usize) -> Result<Address> {
    allocate(size, Kind::Device).inspect(|&start| _ = lock(&MEMORY).pooled.insert(start))
}

/// The checker hears of each change after the lock is given up, since a checked kernel takes the locks the other way.
fn insert(mut memory: MutexGuard<Memory>, region: Region, storage: Option<Storage>) {
    memory.regions.insert(region.start, (region, storage));
    drop(memory);
    check::host::added(region);
}

/// Allocates rows that each start on an aligned address. Returns the first row and the distance between rows.
pub fn allocate_pitched(width: usize, rows: usize) -> Result<(Address, usize)> {
    let pitch = width.checked_next_multiple_of(ALIGNMENT).ok_or(Error::OutOfMemory)?;
    Ok((allocate(pitch.saturating_mul(rows), Kind::Device)?, pitch))
}

/// Releases the region that starts at `address`, which must be of one of these kinds. Null is accepted.
pub fn release(address: Address, kinds: &[Kind]) -> Result {
    if address == 0 {
        return Ok(());
    }
    let mut memory = lock(&MEMORY);
    let region =
        memory.before(address).filter(|region| region.start == address && kinds.contains(&region.kind));
    let storage = memory.remove(region.ok_or(Error::InvalidValue)?);
    drop(memory);
    check::host::removed(address, storage);
    Ok(())
}

/// As [`release`], at the program's request.
pub fn free(address: Address, kinds: &[Kind]) -> Result {
    release(address, kinds).inspect_err(|_| check::host::refused_release(address))
}

pub fn release_all(context: Context) {
    let memory = lock(&MEMORY);
    let regions = memory.regions.values().map(|(region, _)| *region);
    let regions: Vec<_> = regions.filter(|region| !memory.pooled.contains(&region.start)).collect();
    drop(memory);
    let is_variable = |region: &Region| matches!(region.kind, Kind::Variable | Kind::ManagedVariable);
    for region in regions.into_iter().filter(|region| region.context == context && !is_variable(region)) {
        // Another thread may have freed it since.
        let _ = release(region.start, &[region.kind]);
    }
}

/// Makes memory that the program owns known to the device.
pub fn adopt(start: Address, size: usize, kind: Kind) -> Result {
    require(start != 0 && size != 0, Error::InvalidValue)?;
    let last = start.checked_add(size - 1).ok_or(Error::InvalidValue)?;
    let memory = lock(&MEMORY);
    require(
        memory.before(last).is_none_or(|other| other.start + other.size <= start),
        Error::AlreadyRegistered,
    )?;
    let (device, context) = (Device::current(), Context::owner());
    insert(memory, Region { start, size, kind, device, context, flags: 0 }, None);
    Ok(())
}

pub fn find(address: Address) -> Option<Region> {
    lock(&MEMORY).before(address).filter(|region| address - region.start < region.size)
}

/// The region that holds all of the range, if it is of one of these kinds.
pub fn expect(address: Address, size: usize, kinds: &[Kind]) -> Result<Region> {
    let region = find(address).filter(|region| kinds.contains(&region.kind) && region.holds(address, size));
    region.ok_or(Error::InvalidValue)
}

pub fn available(device: Device) -> usize {
    settings::current().device_memory - *lock(&MEMORY).used(device, Supply::Global)
}

/// Zeroed bytes from the C library, so that pages which are never touched cost nothing.
pub struct Storage(Address);

impl Storage {
    /// A GPU forgives a kernel that strays a little past an array, and programs come to depend on it. A margin on
    /// both sides keeps such a kernel away from the C library's bookkeeping.
    fn new(size: usize) -> Option<(Self, Address)> {
        let margin = size.clamp(LEAST_MARGIN, 4096);
        // SAFETY: `calloc` has no preconditions.
        let block = unsafe { libc::calloc(1, size.checked_add(2 * margin + ALIGNMENT)?) } as Address;
        let storage = (block != 0).then(|| Self(block))?;
        platform::prefer_huge_pages(block, size);
        Some((storage, (block + margin).next_multiple_of(ALIGNMENT)))
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        // SAFETY: the block came from `calloc`, and this is its only owner.
        unsafe { libc::free(self.0 as *mut _) }
    }
}
