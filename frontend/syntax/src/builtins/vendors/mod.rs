//! clang's built-ins for the instructions of one vendor's GPUs: `__nvvm_*` and `__builtin_amdgcn_*`.
//!
//! Most are a call of the LLVM intrinsic that has their name with dots for underscores. A row's names may have
//! alternatives in braces, as in a shell: `{add,mul}_rn_f` is `add_rn_f` and `mul_rn_f`.

mod amdgcn;
mod nvvm;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::prototype::VOID;
use super::{Builtin, CType, Entry, Prototype, Typing};
use crate::preprocessor::Device;

/// The devices that have a built-in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Devices {
    All,
    /// From this compute capability on: 80 for `sm_80`.
    Nvidia(u32),
    /// The processors whose names start with one of these, or all of them if there is none.
    Amd(&'static [&'static str]),
}

impl Devices {
    pub fn has_nvidia(self, capability: u32) -> bool {
        self == Devices::All || matches!(self, Devices::Nvidia(first) if first <= capability)
    }

    /// Code for no processor in particular may use anything.
    pub fn has_amd(self, processor: Option<&str>) -> bool {
        match (self, processor) {
            (Devices::All | Devices::Amd([]), _) | (Devices::Amd(_), None) => true,
            (Devices::Amd(families), Some(name)) => families.iter().any(|family| name.starts_with(family)),
            (Devices::Nvidia(_), _) => false,
        }
    }

    pub fn has(self, device: &Device) -> bool {
        match device {
            Device::Nvptx { .. } => self.has_nvidia(device.capability().unwrap_or(u32::MAX)),
            Device::Amdgpu { .. } => self.has_amd(device.amd_processor()),
            _ => self == Devices::All,
        }
    }
}

struct Vendor {
    prefix: &'static str,
    /// What the names of its intrinsics start with.
    namespace: &'static str,
    devices: Devices,
    sections: &'static [&'static [Row]],
}

#[derive(Clone, Copy)]
struct Row {
    names: &'static str,
    builtin: Builtin,
    result: CType,
    parameters: &'static [CType],
    /// Without `llvm.`, if it is not the built-in's own name.
    intrinsic: Option<&'static str>,
    /// If they are not just the vendor's.
    devices: Option<Devices>,
}

const fn row(names: &'static str, result: CType, parameters: &'static [CType]) -> Row {
    Row { names, builtin: Builtin::Intrinsic, result, parameters, intrinsic: None, devices: None }
}

impl Row {
    const fn calls(self, intrinsic: &'static str) -> Self {
        Self { intrinsic: Some(intrinsic), ..self }
    }

    /// It is an operation of CIR, which every device has.
    const fn means(self, builtin: Builtin) -> Self {
        Self { builtin, devices: Some(Devices::All), ..self }
    }

    const fn since(self, capability: u32) -> Self {
        Self { devices: Some(Devices::Nvidia(capability)), ..self }
    }

    const fn on(self, processors: &'static [&'static str]) -> Self {
        Self { devices: Some(Devices::Amd(processors)), ..self }
    }

    fn entry(&self, vendor: &Vendor, name: &str) -> Entry {
        let intrinsic = match self.intrinsic {
            Some(intrinsic) => format!("llvm.{intrinsic}"),
            None => format!("llvm.{}.{}", vendor.namespace, name.replace('_', ".")),
        };
        let (result, parameters) = (self.result, self.parameters);
        let is_variadic = self.builtin == Builtin::NamedFence;
        Entry {
            builtin: self.builtin,
            typing: Typing::Fixed(Prototype { result, parameters, is_variadic, varying: VOID }),
            symbol: (self.builtin == Builtin::Intrinsic).then_some(intrinsic),
            folds: false,
            is_host_only: false,
            devices: Some(self.devices.unwrap_or(vendor.devices)),
            never_returns: false,
        }
    }
}

type Entries = FxHashMap<String, Entry>;

/// Each is made at the first question about its vendor.
static NVVM: LazyLock<Entries> = LazyLock::new(|| nvvm::VENDOR.entries());
static AMDGCN: LazyLock<Entries> = LazyLock::new(|| amdgcn::VENDOR.entries());

impl Vendor {
    fn entries(&self) -> Entries {
        let mut entries = Entries::default();
        for row in self.sections.iter().copied().flatten() {
            for name in row.names.split(' ').flat_map(alternatives) {
                let entry = row.entry(self, &name);
                let earlier = entries.insert(name, entry);
                debug_assert!(earlier.is_none(), "two rows have a name of {}", row.names);
            }
        }
        entries
    }
}

fn alternatives(pattern: &str) -> Vec<String> {
    let Some((before, rest)) = pattern.split_once('{') else { return vec![pattern.to_owned()] };
    let (choices, after) = rest.split_once('}').expect("the table closes its braces");
    choices.split(',').flat_map(|choice| alternatives(&[before, choice, after].concat())).collect()
}

pub(super) fn entry(name: &str) -> Option<&'static Entry> {
    match name.strip_prefix(nvvm::VENDOR.prefix) {
        Some(rest) => NVVM.get(rest),
        None => name.strip_prefix(amdgcn::VENDOR.prefix).and_then(|rest| AMDGCN.get(rest)),
    }
}
