//! The flags that choose devices.
//!
//! A build file that was written for nvcc or hipcc makes a *request*, which the `cpu` device serves when the vendor's
//! SDK is not installed. chevronc's own `--offload-arch` is an *order*: the GPU's code is built even then, unless the
//! result is a program, which could not be linked.

use std::path::PathBuf;

use chevronc_cir::Dialect;
use chevronc_llvm::Format;
use clap::Args;

use super::Persona;
use crate::generate::sdk;
use crate::image::toolkit;
use crate::settings::{Goal, Registration, Settings, Sides};
use crate::stand_in::StandIn;
use crate::target::{OffloadArch, Runtime};

/// The oldest GPUs that NVIDIA's runtime serves. Their PTX also runs on every later one.
const OLDEST_CAPABILITY: u32 = 50;
/// What nvcc's `-arch=all` comes to.
const MAJOR_CAPABILITIES: [&str; 5] = ["sm_50", "sm_60", "sm_70", "sm_80", "sm_90"];
const NATIVE: &str = "native";

#[derive(Args, Debug)]
#[command(next_help_heading = "Host and device")]
pub struct DeviceFlags {
    /// Build kernels for cpu (the default), sm_90, gfx90a, spirv64, ...; may be repeated
    #[arg(long, alias = "cuda-gpu-arch", value_name = "DEVICE", value_delimiter = ',', value_parser = order)]
    offload_arch: Vec<Named>,
    /// Ask for a GPU, as of nvcc. Without its vendor's SDK, kernels run on the CPU
    #[arg(long, alias = "gpu-architecture", value_name = "GPU", value_delimiter = ',', value_parser = request)]
    arch: Vec<Named>,
    /// Ask for these GPUs in place of the one that -arch names
    #[arg(long, alias = "gpu-code", value_name = "GPU", value_delimiter = ',', value_parser = request)]
    code: Vec<Named>,
    /// Ask for GPUs as in arch=compute_80,code=sm_80
    #[arg(long, alias = "generate-code", value_name = "CHOICE", value_parser = code_choice)]
    gencode: Vec<Named>,
}

/// What one value of a flag names. `native` names nothing, since chevronc does not look for GPUs.
#[derive(Clone, Debug)]
struct Named {
    text: String,
    devices: Vec<OffloadArch>,
}

impl DeviceFlags {
    pub fn is_empty(&self) -> bool {
        self.offload_arch.is_empty() && self.requests().next().is_none()
    }

    /// The devices to build for, or why the CPU stands in for them. Orders, if there are any, set requests aside.
    pub fn choose(
        &self,
        settings: &Settings,
        library_folders: &[PathBuf],
    ) -> Result<Vec<OffloadArch>, StandIn> {
        let orders: Vec<_> = self.offload_arch.iter().filter(|named| named.is_order()).collect();
        let is_ordered = !orders.is_empty();
        let named =
            if is_ordered { orders } else { self.offload_arch.iter().chain(self.requests()).collect() };
        let devices = distinct(&named);
        let (gpu, dialect) = match (named.first(), Runtime::of(&devices)) {
            (Some(_), _) if devices.is_empty() => return Err(StandIn::native()),
            (Some(first), Runtime::Vendor(dialect))
                if is_part_of_build(settings) && settings.registration == Registration::Vendor =>
            {
                (&first.text, dialect)
            }
            _ => return Ok(devices),
        };
        let has_runtime = |folders| toolkit::find_vendor_runtime(dialect, &settings.images, folders).is_ok();
        let can_be_met = match is_ordered {
            true => settings.goal != Goal::Program || has_runtime(library_folders),
            // `-L` does not count, since only some commands of a build have it, and all must decide alike.
            false => has_runtime(&[]) || dialect == Dialect::Cuda && settings.images.ptxas_path.is_some(),
        };
        if !can_be_met {
            return Err(StandIn::without_sdk(gpu, dialect));
        }
        // The build links that folder's libraries, whatever else is installed.
        if !is_ordered && sdk::current().is_some() {
            return Err(StandIn::in_own_sdk(gpu));
        }
        Ok(devices)
    }

    fn requests(&self) -> impl Iterator<Item = &Named> {
        if self.code.is_empty() { &self.arch } else { &self.code }.iter().chain(&self.gencode)
    }
}

impl Named {
    /// Of a value of `--offload-arch`, which is hipcc's flag too.
    fn is_order(&self) -> bool {
        let is_own = |device: &OffloadArch| device.runtime() == Runtime::Own;
        self.devices.iter().any(|device| is_own(device) || Persona::current() == Persona::Chevronc)
    }
}

/// Whether the result leads to a program, or tells a build tool about one that does. The rest is there to be read.
fn is_part_of_build(settings: &Settings) -> bool {
    let is_for_reading = matches!(settings.goal, Goal::Cir(_) | Goal::Llvm(Format::Text | Format::Bitcode));
    settings.sides == Sides::Both && !is_for_reading
}

fn distinct(named: &[&Named]) -> Vec<OffloadArch> {
    let mut devices = Vec::new();
    for device in named.iter().flat_map(|named| &named.devices) {
        if !devices.contains(device) {
            devices.push(device.clone());
        }
    }
    devices
}

fn order(text: &str) -> Result<Named, String> {
    if text == NATIVE || Persona::current() != Persona::Chevronc {
        return request(text);
    }
    Ok(Named { text: text.into(), devices: vec![OffloadArch::from_name(text)?] })
}

fn request(text: &str) -> Result<Named, String> {
    let devices = match text {
        NATIVE => Ok(Vec::new()),
        "all" | "all-major" => MAJOR_CAPABILITIES.into_iter().map(OffloadArch::from_name).collect(),
        _ => requested_gpu(text).map(|device| vec![device]),
    };
    Ok(Named { text: text.into(), devices: devices? })
}

fn requested_gpu(text: &str) -> Result<OffloadArch, String> {
    let number = ["sm_", "compute_", "lto_"].iter().find_map(|prefix| text.strip_prefix(prefix));
    match number {
        Some(number) if number.parse().is_ok_and(|number| (10..OLDEST_CAPABILITY).contains(&number)) => {
            OffloadArch::from_name(&format!("sm_{OLDEST_CAPABILITY}"))
        }
        Some(number) => OffloadArch::from_name(&format!("sm_{number}")),
        // Code that states no feature, as `gfx90a:xnack+` does, runs with the feature on or off.
        None => OffloadArch::from_name(text.split(':').next().unwrap_or(text)),
    }
}

/// `arch=compute_80,code=sm_80`, where the code may be a list in quotes or brackets.
fn code_choice(text: &str) -> Result<Named, String> {
    let malformed = || "write it as in arch=compute_80,code=sm_80".to_owned();
    let (_, codes) = text.split_once("code=").filter(|_| text.contains("arch=")).ok_or_else(malformed)?;
    let codes =
        codes.split(['"', '\\', '[', ']', ',']).filter(|code| !code.is_empty() && !code.starts_with("arch="));
    let named: Vec<_> = codes.map(request).collect::<Result<_, _>>()?;
    let text = named.first().ok_or_else(malformed)?.text.clone();
    Ok(Named { text, devices: named.into_iter().flat_map(|named| named.devices).collect() })
}
