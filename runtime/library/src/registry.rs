//! Maps the addresses by which host code names kernels and variables to what the device binaries hold.
//!
//! A unit's constructor registers its binaries, then each handle or shadow with the name that it has on the device.
//! Names are looked up within the unit, so equally named `static` kernels stay apart.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::mem;
use std::sync::{Arc, Mutex};

use chevronc_abi::{Binaries, Binary, CPU_TARGET, Entry, EntryKind, KernelEntry, KernelFacts};

use crate::cpu::Kernel;
use crate::error::{Error, Result};
use crate::memory::{self, Address, Kind};
use crate::{lock, trace};

/// The handle that `__cudaRegisterFatBinary` returns.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(usize);

#[derive(Clone, Copy)]
pub struct Variable {
    pub address: Address,
    pub size: usize,
}

/// What a unit has for the CPU, by name. It is empty if the unit was compiled only for GPUs.
#[derive(Default)]
struct Unit {
    entries: BTreeMap<CString, Entry>,
    facts: BTreeMap<CString, KernelFacts>,
}

/// Keyed by the host's address and then by unit: the linker merges a template's handles, so several units may register
/// one address, and any of them may be unloaded first. `None` stands for a name with no code for the CPU.
type Registrations<T> = BTreeMap<(Address, UnitId), Option<T>>;

struct Registry {
    last_unit: usize,
    units: BTreeMap<UnitId, Unit>,
    kernels: Registrations<Arc<Kernel>>,
    variables: Registrations<Variable>,
    warp_size: u32,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    last_unit: 0,
    units: BTreeMap::new(),
    kernels: BTreeMap::new(),
    variables: BTreeMap::new(),
    warp_size: 32,
});

impl Unit {
    fn new(binary: Binary) -> Self {
        let sets = binary.property_sets.iter();
        Self {
            facts: sets
                .filter_map(|set| Some((set.name.clone(), KernelFacts::from_properties(set)?)))
                .collect(),
            entries: binary.entries.into_iter().map(|entry| (entry.name.clone(), entry)).collect(),
        }
    }

    fn entry(&self, name: &CStr, kind: EntryKind) -> Option<&Entry> {
        self.entries.get(name).filter(|entry| entry.kind == kind && entry.address != 0)
    }

    fn kernel(&self, name: &CStr) -> Option<Kernel> {
        let address = self.entry(name, EntryKind::Kernel)?.address;
        // SAFETY: whoever added the unit promised that a kernel's address is its entry.
        let entry = unsafe { mem::transmute::<Address, KernelEntry>(address) };
        Some(Kernel::new(name, entry, self.facts.get(name)?.clone()))
    }
}

/// # Safety
/// The CPU binary's addresses are what its entries say they are, until the unit is removed.
pub unsafe fn add_unit(binaries: Option<Binaries>) -> UnitId {
    let mut binaries = binaries.into_iter().flat_map(|collection| collection.binaries);
    let unit = binaries.find(|binary| *binary.target == *CPU_TARGET).map(Unit::new).unwrap_or_default();
    trace::image_registered(unit.facts.len());

    let mut registry = lock(&REGISTRY);
    if let Some(facts) = unit.facts.values().next() {
        registry.warp_size = facts.warp_size;
    }
    registry.last_unit += 1;
    let id = UnitId(registry.last_unit);
    registry.units.insert(id, unit);
    id
}

pub fn remove_unit(id: UnitId) {
    let mut registry = lock(&REGISTRY);
    registry.units.remove(&id);
    registry.kernels.retain(|(_, unit), _| *unit != id);

    let removed: Vec<_> = registry.variables.extract_if(.., |(_, unit), _| *unit == id).collect();
    for variable in removed.into_iter().filter_map(|(_, variable)| variable) {
        if !registry.variables.values().flatten().any(|other| other.address == variable.address) {
            // A variable of no size was never adopted.
            let _ = memory::release(variable.address, &[Kind::Variable, Kind::ManagedVariable]);
        }
    }
}

pub fn add_kernel(id: UnitId, handle: Address, name: &CStr) {
    trace::registered(handle, name);
    let mut registry = lock(&REGISTRY);
    let kernel = registry.units.get(&id).and_then(|unit| unit.kernel(name));
    registry.kernels.insert((handle, id), kernel.map(Arc::new));
}

pub fn add_variable(id: UnitId, shadow: Address, name: &CStr) {
    trace::registered(shadow, name);
    let mut registry = lock(&REGISTRY);
    let entry = registry.units.get(&id).and_then(|unit| unit.entry(name, EntryKind::Variable));
    let variable = entry.map(|entry| adopt(entry.address, entry.size as usize, Kind::Variable));
    registry.variables.insert((shadow, id), variable);
}

/// Both sides reach a managed variable through a pointer. This aims the device's at the host's storage.
pub fn add_managed_variable(id: UnitId, storage: Address, name: &CStr) {
    trace::managed_registered(name);
    let mut registry = lock(&REGISTRY);
    let entry = registry.units.get(&id).and_then(|unit| unit.entry(name, EntryKind::ManagedVariable));
    let variable = entry.map(|entry| {
        // SAFETY: whoever added the unit promised that this is the address of the device's pointer.
        unsafe { (entry.address as *mut Address).write(storage) };
        adopt(storage, entry.size as usize, Kind::ManagedVariable)
    });
    registry.variables.insert((storage, id), variable);
}

fn adopt(address: Address, size: usize, kind: Kind) -> Variable {
    // A variable that the linker has merged is already known from another unit.
    let _ = memory::adopt(address, size, kind);
    Variable { address, size }
}

pub fn kernel(handle: Address) -> Result<Arc<Kernel>> {
    let kernel = look_up(&lock(&REGISTRY).kernels, handle, Error::InvalidDeviceFunction);
    trace::looked_up(handle, kernel.as_ref().err().copied());
    kernel
}

pub fn variable(shadow: Address) -> Result<Variable> {
    look_up(&lock(&REGISTRY).variables, shadow, Error::InvalidSymbol)
}

fn look_up<T: Clone>(registrations: &Registrations<T>, address: Address, unknown: Error) -> Result<T> {
    let mut found = registrations.range((address, UnitId(0))..=(address, UnitId(usize::MAX))).peekable();
    found.peek().ok_or(unknown)?;
    found.find_map(|(_, item)| item.clone()).ok_or(Error::NoImageForDevice)
}

pub fn running_kernels() -> Vec<Arc<Kernel>> {
    lock(&REGISTRY).kernels.values().flatten().filter(|kernel| kernel.is_running()).cloned().collect()
}

/// The width of a warp is chosen when kernels are compiled, so the device reports theirs.
pub fn warp_size() -> u32 {
    lock(&REGISTRY).warp_size
}
