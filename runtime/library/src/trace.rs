//! `--trace`: says on standard error what is registered, and each step of a launch.
//!
//! Code that is compiled for tracing supplies names and source lines. Without them, addresses are shown as numbers.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::sync::Mutex;

use chevronc_abi::Role;

use crate::error::{self, Error};
use crate::kernel::{Kernel, source_name};
use crate::launch::Configuration;
use crate::memory::Address;
use crate::vendor::Dim3;
use crate::{lock, platform, settings};

/// `file:line`
pub type Place = Option<&'static CStr>;

#[derive(Clone)]
struct Name {
    role: Role,
    symbol: CString,
    place: Place,
}

static NAMES: Mutex<BTreeMap<Address, Name>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// The source line whose call is in progress.
    static PLACE: Cell<Place> = const { Cell::new(None) };
}

pub fn name(address: Address, role: Role, symbol: &CStr, place: Place) {
    lock(&NAMES).insert(address, Name { role, symbol: symbol.to_owned(), place });
}

pub fn set_place(place: Place) {
    PLACE.set(place);
}

pub fn image_registered(kernels: usize) {
    say(|| None, || format!("register a device image with {}", counted(kernels as u64, "kernel")));
}

pub fn registered(address: Address, device_name: &CStr) {
    say(|| name_of(address)?.place, || format!("register {} as {device_name:?}", describe(address)));
}

pub fn managed_registered(device_name: &CStr) {
    say(
        || None,
        || format!("register the managed variable '{}' as {device_name:?}", source_name(device_name)),
    );
}

pub fn pushed(configuration: &Configuration) {
    say_here(|| {
        let Configuration { grid, block, shared_bytes, stream } = *configuration;
        let shape = |dimensions: Dim3| <(u32, u32, u32)>::from(dimensions.0);
        let mut text = format!("push the configuration: grid {:?}, block {:?}", shape(grid), shape(block));
        text.extend((shared_bytes != 0).then(|| format!(", {shared_bytes} shared bytes")));
        text.extend((stream.0 != 0).then(|| format!(", stream {:#x}", stream.0)));
        text
    });
}

pub fn loading_stub(handle: Address, place: Place) {
    let message = || match name_of(handle) {
        Some(name) if name.role != Role::Handle => {
            format!("load a stub from {}, which is not a handle", describe(handle))
        }
        _ => format!("load the stub from {}", describe(handle)),
    };
    say(|| place, message);
}

pub fn stub_called(stub: Address) {
    say_here(|| format!("call {}", describe(stub)));
}

pub fn looked_up(address: Address, error: Option<Error>) {
    say_here(|| match error {
        None => format!("look up {}: found", describe(address)),
        Some(Error::NoImageForDevice) => {
            format!("look-up fails: {} has no code for the CPU", describe(address))
        }
        Some(_) => format!("look-up fails: the address is {}; {}", describe(address), why_unknown(address)),
    });
}

pub fn refused(error: Error) {
    say_here(|| format!("refuse the launch: {}", error::description(error as error::Code).to_string_lossy()));
}

pub fn running(kernel: &Kernel, configuration: &Configuration) {
    say_here(|| {
        let (blocks, threads) = (configuration.grid.count(), configuration.block.count());
        format!("run '{}': {} of {}", kernel.name(), counted(blocks, "block"), counted(threads, "thread"))
    });
}

fn name_of(address: Address) -> Option<Name> {
    lock(&NAMES).get(&address).cloned()
}

fn describe(address: Address) -> String {
    let Some(name) = name_of(address) else {
        return if address == 0 { "null".into() } else { format!("{address:#x}") };
    };
    let role = match name.role {
        Role::Handle => "the handle of",
        Role::Stub => "the stub of",
        Role::Function => "the ordinary function",
        Role::Variable => "the variable",
    };
    format!("{role} '{}'", source_name(&name.symbol))
}

fn why_unknown(address: Address) -> &'static str {
    let names = lock(&NAMES);
    let has_handle =
        |stub: &Name| names.values().any(|it| it.role == Role::Handle && it.symbol == stub.symbol);
    match names.get(&address) {
        Some(name) if name.role == Role::Stub && has_handle(name) => "HIP registers the handle",
        Some(Name { role: Role::Handle | Role::Stub, .. }) => "its file is not registered at this moment",
        Some(_) => "only kernels are registered",
        None => "no kernel is registered under it",
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn say_here(message: impl FnOnce() -> String) {
    say(|| PLACE.get(), message);
}

/// Nothing is worked out unless tracing is on.
fn say(place: impl FnOnce() -> Place, message: impl FnOnce() -> String) {
    if !settings::current().traces {
        return;
    }
    let place = place().map(|place| format!("{}: ", place.to_string_lossy())).unwrap_or_default();
    // Where both streams go to one file, the program's own lines then stand where they happened.
    platform::flush_output();
    platform::write_error(format!("trace: {place}{}\n", message()).as_bytes());
}
