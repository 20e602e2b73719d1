//! Modules: images that a program loads while it runs, and whose kernels and variables it asks for by name.
//!
//! A module is a unit of the [`registry`], like those that a program's constructors register, so its kernels are
//! launched in the same way. This table adds what the registry does not keep: who owns the unit, and its memory.
#![allow(unsafe_code)]

pub mod builder;
mod image;
pub mod launch;
mod mapping;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString};
use std::sync::Mutex;

use chevronc_abi::{Binaries, Binary, EntryKind, Format};
pub use image::{Image, Unloadable};
use mapping::Mapping;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::memory::Address;
use crate::registry::{self, UnitId, Variable};
use crate::{device, lock, settings};

struct Module {
    /// A library has none, and lives until it is unloaded.
    context: Option<Context>,
    kernels: BTreeSet<CString>,
    /// Each with the address by which the registry knows it.
    variables: BTreeMap<CString, Address>,
    _mapping: Option<Mapping>,
}

static MODULES: Mutex<BTreeMap<UnitId, Module>> = Mutex::new(BTreeMap::new());

/// # Safety
/// The image's code, and the addresses in its descriptors, are what a compiler made.
pub unsafe fn load(image: Image, context: Option<Context>) -> std::result::Result<UnitId, Unloadable> {
    settings::current();
    let (binary, mapping) = match image {
        Image::Described(binary) => (Some(binary), None),
        Image::Cpu(image) => {
            let mapping = Mapping::new(&image)?;
            // SAFETY: the caller vouches for the image.
            (unsafe { mapping.binary(&image) }?, Some(mapping))
        }
    };
    // SAFETY: the caller vouches for the addresses.
    let managed = binary.as_ref().map(|binary| unsafe { managed_storage(binary) }).transpose()?;
    let entries = binary.as_ref().map(|binary| binary.entries.clone()).unwrap_or_default();
    let binaries = binary.map(|binary| Binaries { binaries: vec![binary] });
    // SAFETY: the mapping lives until the unit has been removed.
    let unit = unsafe { registry::add_unit(binaries) }.map_err(Unloadable::Unsuited)?;

    let mut module =
        Module { context, kernels: BTreeSet::new(), variables: BTreeMap::new(), _mapping: mapping };
    for entry in entries {
        match entry.kind {
            EntryKind::Kernel => _ = module.kernels.insert(entry.name),
            EntryKind::Variable => {
                // With no host side there is no shadow, so the name's own address serves.
                let shadow = entry.name.as_ptr() as Address;
                registry::add_variable(unit, shadow, &entry.name);
                module.variables.insert(entry.name, shadow);
            }
            EntryKind::ManagedVariable | EntryKind::VectorKernel | EntryKind::Function => {}
        }
    }
    for (name, storage) in managed.unwrap_or_default() {
        registry::add_managed_variable(unit, storage, &name);
        module.variables.insert(name, storage);
    }
    lock(&MODULES).insert(unit, module);
    Ok(unit)
}

/// A `__managed__` variable usually lives on the host side. In a module, its pointer already leads to its storage.
///
/// # Safety
/// The addresses of a linked binary are what its entries say they are.
unsafe fn managed_storage(binary: &Binary) -> std::result::Result<Vec<(CString, Address)>, Unloadable> {
    let mut found = Vec::new();
    for entry in binary.entries.iter().filter(|entry| entry.kind == EntryKind::ManagedVariable) {
        let is_readable = binary.format == Format::Linked && entry.address != 0;
        // SAFETY: the entry of such a variable holds the address of a pointer.
        let storage = if is_readable { unsafe { (entry.address as *const Address).read() } } else { 0 };
        if storage == 0 {
            return Err(Unloadable::ManagedWithoutStorage(entry.name.clone()));
        }
        found.push((entry.name.clone(), storage));
    }
    Ok(found)
}

pub fn exists(unit: UnitId) -> bool {
    lock(&MODULES).contains_key(&unit)
}

/// The handle by which the kernel is launched.
pub fn function(unit: UnitId, name: &CStr) -> Result<Address> {
    let is_known = lock(&MODULES).get(&unit).ok_or(Error::InvalidHandle)?.kernels.contains(name);
    is_known.then(|| registry::function(unit, name)).flatten().ok_or(Error::NotFound)
}

pub fn variable(unit: UnitId, name: &CStr) -> Result<Variable> {
    let shadow = lock(&MODULES).get(&unit).ok_or(Error::InvalidHandle)?.variables.get(name).copied();
    registry::variable(shadow.ok_or(Error::NotFound)?)
}

pub fn unload(unit: UnitId) -> Result {
    let module = lock(&MODULES).remove(&unit).ok_or(Error::InvalidHandle)?;
    // No launch may be left that needs the code. A kernel's failure is no reason to keep it.
    device::drain();
    registry::remove_unit(unit);
    drop(module);
    Ok(())
}

pub fn unload_all(context: Context) {
    let is_owned = |(&unit, module): (&UnitId, &Module)| (module.context == Some(context)).then_some(unit);
    let owned: Vec<UnitId> = lock(&MODULES).iter().filter_map(is_owned).collect();
    for unit in owned {
        // Another thread may have unloaded it since.
        let _ = unload(unit);
    }
}
