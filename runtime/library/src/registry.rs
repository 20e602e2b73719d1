//! Maps the addresses by which host code names kernels and variables to what the device binaries hold.
//!
//! A unit's constructor registers its binaries, then each handle or shadow with the name that it has on the device.
//! Names are looked up within the unit, so equally named `static` kernels stay apart.
#![allow(unsafe_code)]

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString};
use std::sync::{Arc, Mutex};
use std::{env, mem};

use chevronc_abi::opencl::Convention;
use chevronc_abi::{Binaries, Binary, Entry, EntryKind, Format, KernelEntry, KernelFacts, PropertySet};

use crate::device::model;
use crate::error::{Error, Result};
use crate::kernel::{Code, Entries, Kernel};
use crate::memory::{self, Address, Kind};
use crate::opencl::{Function, Program};
use crate::{lock, trace};

/// Names the target to run, for a program that was built for several.
const TARGET_VARIABLE: &str = "CHEVRONC_TARGET";

/// The handle that `__cudaRegisterFatBinary` returns.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(usize);

impl UnitId {
    /// The null handle.
    pub const NONE: UnitId = UnitId(0);
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub address: Address,
    pub size: usize,
    is_constant: bool,
}

/// What a unit has for the device, by name. It is empty if the unit was compiled only for GPUs.
#[derive(Default)]
struct Unit {
    entries: BTreeMap<(CString, EntryKind), Entry>,
    properties: BTreeMap<CString, PropertySet>,
    /// The image, if the kernels are not linked into the program.
    program: Option<Arc<Program>>,
    /// The names that [`function`] has been asked for. The address of each is a handle.
    functions: BTreeSet<CString>,
}

/// Keyed by the host's address and then by unit: the linker merges a template's handles, so several units may register
/// one address, and any of them may be unloaded first. `None` stands for a name with no code for the device.
type Registrations<T> = BTreeMap<(Address, UnitId), Option<T>>;

struct Registry {
    last_unit: usize,
    units: BTreeMap<UnitId, Unit>,
    kernels: Registrations<Arc<Kernel>>,
    variables: Registrations<Variable>,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    last_unit: 0,
    units: BTreeMap::new(),
    kernels: BTreeMap::new(),
    variables: BTreeMap::new(),
});

impl Unit {
    fn new(mut binary: Binary) -> std::result::Result<Self, String> {
        let program = (binary.format == Format::SpirV).then(|| Program::load(&mut binary)).transpose()?;
        Ok(Self {
            properties: binary.property_sets.into_iter().map(|set| (set.name.clone(), set)).collect(),
            entries: binary
                .entries
                .into_iter()
                .map(|entry| ((entry.name.clone(), entry.kind), entry))
                .collect(),
            program,
            functions: BTreeSet::new(),
        })
    }

    fn entry(&self, name: &CStr, kind: EntryKind) -> Option<&Entry> {
        self.entries.get(&(name.to_owned(), kind)).filter(|entry| entry.address != 0)
    }

    fn kernel_entry(&self, name: &CStr, kind: EntryKind) -> Option<KernelEntry> {
        // SAFETY: whoever added the unit promised that a kernel's address is its entry.
        self.entry(name, kind).map(|entry| unsafe { mem::transmute::<Address, KernelEntry>(entry.address) })
    }

    fn kernel(&self, name: &CStr) -> Option<Kernel> {
        let properties = self.properties.get(name)?;
        let code = match &self.program {
            Some(program) => {
                Code::OpenCl(Function::new(program, name, Convention::from_properties(properties)?))
            }
            None => Code::Cpu(Entries {
                general: self.kernel_entry(name, EntryKind::Kernel)?,
                vector: self.kernel_entry(name, EntryKind::VectorKernel),
            }),
        };
        Some(Kernel::new(name, code, KernelFacts::from_properties(properties)?))
    }
}

/// The one that the environment asks for, or else the first. Code for the CPU comes first, as it needs no driver.
fn choose(binaries: Option<Binaries>) -> Option<Binary> {
    let all = binaries.into_iter().flat_map(|collection| collection.binaries);
    let mut runnable = all.filter(|binary| matches!(binary.format, Format::Linked | Format::SpirV));
    let wanted = env::var_os(TARGET_VARIABLE);
    runnable.find(|binary| {
        wanted.as_ref().is_none_or(|wanted| wanted.as_encoded_bytes() == binary.target.as_bytes())
    })
}

/// Fails if the unit's image cannot be loaded, or does not suit the GPU that is played.
///
/// # Safety
/// The CPU binary's addresses are what its entries say they are, until the unit is removed.
pub unsafe fn add_unit(binaries: Option<Binaries>) -> std::result::Result<UnitId, String> {
    let unit = choose(binaries).map(Unit::new).transpose()?.unwrap_or_default();
    trace::image_registered(unit.properties.len());

    if let Some(facts) = unit.properties.values().find_map(KernelFacts::from_properties) {
        model::add_warp_size(facts.warp_size)?;
    }
    let mut registry = lock(&REGISTRY);
    registry.last_unit += 1;
    let id = UnitId(registry.last_unit);
    registry.units.insert(id, unit);
    Ok(id)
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

/// Gives a kernel a handle of the runtime's own. The names in a GPU's image are not known, so any is accepted.
pub fn function(id: UnitId, name: &CStr) -> Option<Address> {
    let mut registry = lock(&REGISTRY);
    let unit = registry.units.get_mut(&id)?;
    if unit.program.is_some() && !unit.properties.contains_key(name) {
        return None;
    }
    let is_new = unit.functions.insert(name.to_owned());
    let handle = unit.functions.get(name)?.as_ptr() as Address;
    drop(registry);
    if is_new {
        add_kernel(id, handle, name);
    }
    Some(handle)
}

/// Makes `handle` stand for what [`function`] returned.
pub fn alias_kernel(id: UnitId, handle: Address, function: Address) {
    let mut registry = lock(&REGISTRY);
    let kernel = registry.kernels.get(&(function, id)).cloned().flatten();
    registry.kernels.insert((handle, id), kernel);
}

pub fn add_variable(id: UnitId, shadow: Address, name: &CStr) {
    trace::registered(shadow, name);
    let mut registry = lock(&REGISTRY);
    let entry = registry.units.get(&id).and_then(|unit| unit.entry(name, EntryKind::Variable));
    let variable = entry.map(|entry| adopt(entry.address, entry.size as usize, Kind::Variable));
    registry.variables.insert((shadow, id), variable);
}

/// The variable that has just been added is `__constant__`.
pub fn mark_constant(id: UnitId, shadow: Address) {
    if let Some(Some(variable)) = lock(&REGISTRY).variables.get_mut(&(shadow, id)) {
        variable.is_constant = true;
    }
}

pub fn is_constant(address: Address) -> bool {
    let holds = |it: &Variable| it.is_constant && (it.address..it.address + it.size).contains(&address);
    lock(&REGISTRY).variables.values().flatten().any(holds)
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
    Variable { address, size, is_constant: false }
}

pub fn kernel(handle: Address) -> Result<Arc<Kernel>> {
    let kernel = look_up(&lock(&REGISTRY).kernels, handle, Error::InvalidDeviceFunction);
    trace::looked_up(handle, kernel.as_ref().err().copied());
    kernel
}

/// As [`kernel`], but no part of a trace.
pub fn kernel_at(handle: Address) -> Option<Arc<Kernel>> {
    look_up(&lock(&REGISTRY).kernels, handle, Error::InvalidDeviceFunction).ok()
}

/// Each kernel, with the address that it is registered under.
pub fn kernels() -> Vec<(Address, Arc<Kernel>)> {
    lock(&REGISTRY)
        .kernels
        .iter()
        .filter_map(|(&(handle, _), kernel)| Some((handle, kernel.clone()?)))
        .collect()
}

/// The symbol of the device function that starts at `address`.
pub fn device_function_at(address: Address) -> Option<CString> {
    let registry = lock(&REGISTRY);
    let mut entries = registry.units.values().flat_map(|unit| unit.entries.values());
    entries
        .find(|entry| entry.kind == EntryKind::Function && entry.address == address)
        .map(|entry| entry.name.clone())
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
