//! The flags that choose devices.
//!
//! A build file that was written for nvcc or hipcc makes a *request*, which the `cpu` device serves when the vendor's
//! SDK is not installed. chevronc's own `--offload-arch` is an *order*: the GPU's code is built even then, unless the
//! result is a program, which could not be linked.

mod names;
mod played;
mod toolkit;

use std::path::PathBuf;

use chevronc_abi::PlayedGpu;
use chevronc_cir::Dialect;
use chevronc_llvm::Format;
use clap::Args;
pub use names::Code;
use names::{CodeChoice, Named};
use played::NamedDevice;
use toolkit::Toolkit;

use crate::failure::Failure;
use crate::generate::sdk;
use crate::image::toolkit::find_vendor_runtime;
use crate::settings::{Goal, Registration, Settings, Sides};
use crate::stand_in::StandIn;
use crate::target::{OffloadArch, Runtime};

#[derive(Args, Debug)]
#[command(next_help_heading = "Host and device")]
pub struct DeviceFlags {
    /// Build kernels for cpu (the default), sm_90, gfx90a, spirv64, ...; may be repeated
    #[arg(long, alias = "cuda-gpu-arch", value_name = "DEVICE", value_delimiter = ',', value_parser = names::order)]
    offload_arch: Vec<Named>,
    /// Run kernels on the CPU, which plays this GPU: t4, a100, h100, mi300, sm_86, gfx1100, ...
    #[arg(long, value_name = "GPU", value_parser = NamedDevice::parse, conflicts_with_all = ["ptx", "cubin"])]
    device: Option<NamedDevice>,
    /// Ask for a GPU, as of nvcc. Without its vendor's SDK, the CPU plays it
    #[arg(long, alias = "gpu-architecture", value_name = "GPU", value_delimiter = ',', value_parser = names::request)]
    arch: Vec<Named>,
    /// Ask for these GPUs, with the macros of the one that -arch names
    #[arg(long, alias = "gpu-code", value_name = "GPU", value_delimiter = ',', value_parser = names::request)]
    code: Vec<Named>,
    /// Ask for GPUs as in arch=compute_80,code=sm_80
    #[arg(long, alias = "generate-code", value_name = "CHOICE", value_parser = CodeChoice::parse)]
    gencode: Vec<CodeChoice>,
}

/// What the flags come to.
pub struct Choice {
    /// What is built, which is never nothing.
    pub codes: Vec<Code>,
    /// The GPU that the CPU plays, if it is among those.
    pub played: Option<PlayedGpu>,
    /// For `__CUDA_ARCH_LIST__`.
    pub capabilities: Vec<u32>,
    pub stand_in: Option<StandIn>,
}

/// Whether the devices that were named are built.
enum Outcome {
    Built,
    /// With the reason, unless the user knows it.
    CpuStandsIn(Option<StandIn>),
}

impl DeviceFlags {
    pub fn is_empty(&self) -> bool {
        self.offload_arch.is_empty()
            && self.device.is_none()
            && self.arch.is_empty()
            && self.code.is_empty()
            && self.gencode.is_empty()
    }

    /// Orders, if there are any, set requests aside, which then only tell the CPU what to play.
    /// `is_for_nvidia` says that the result is PTX or a cubin.
    pub fn choose(
        &self,
        settings: &Settings,
        library_folders: &[PathBuf],
        is_for_nvidia: bool,
    ) -> Result<Choice, Failure> {
        let named = self.named().map_err(Failure::usage)?;
        let cpu = self.device.as_ref().map(|_| Named::cpu());
        let orders: Vec<_> =
            cpu.into_iter().chain(named.iter().filter(|it| it.is_order()).cloned()).collect();
        let wanted = if orders.is_empty() { &named } else { &orders };

        let (mut codes, stand_in) = match outcome(wanted, settings, library_folders) {
            Outcome::CpuStandsIn(reason) if !is_for_nvidia => (Vec::new(), reason),
            _ if is_for_nvidia || wanted.iter().any(Named::is_nvidia) => {
                let toolkit = Toolkit::installed(settings, library_folders);
                toolkit.warn_of_dropped(wanted, settings);
                let codes = toolkit.codes(wanted);
                (if codes.is_empty() && is_for_nvidia { vec![toolkit.default_code()] } else { codes }, None)
            }
            _ => (Toolkit::OWN.codes(wanted), None),
        };
        if codes.is_empty() {
            codes.push(Code::new(OffloadArch::Cpu));
        }
        if codes.iter().all(|code| code.device != OffloadArch::Cpu) {
            return Ok(Choice { capabilities: capabilities(&codes, None), codes, played: None, stand_in });
        }
        let candidates = Toolkit::OWN.codes(&named);
        let played = played::choose(self.device.as_ref(), &candidates)?;
        let listed = if played.is_some() { &candidates } else { &codes };
        Ok(Choice { capabilities: capabilities(listed, played.as_ref()), codes, played, stand_in })
    }

    fn named(&self) -> Result<Vec<Named>, String> {
        let mut named = self.offload_arch.clone();
        match self.arch.last() {
            Some(source) if !self.code.is_empty() => {
                for code in &self.code {
                    named.push(code.clone().compiled_as(source)?);
                }
            }
            _ => named.extend(self.arch.iter().chain(&self.code).cloned()),
        }
        named.extend(self.gencode.iter().flat_map(|choice| choice.0.clone()));
        Ok(named)
    }
}

fn outcome(wanted: &[Named], settings: &Settings, library_folders: &[PathBuf]) -> Outcome {
    let Some(first) = wanted.first() else { return Outcome::Built };
    let codes = Toolkit::OWN.codes(wanted);
    // A build through that folder links its libraries, whatever else is installed, and has asked for the CPU.
    let is_in_own_sdk = || !first.is_order() && sdk::current().is_some();
    if codes.is_empty() {
        return Outcome::CpuStandsIn((!is_in_own_sdk()).then(StandIn::native));
    }
    let dialect = match Runtime::of(codes.iter().map(|code| &code.device)) {
        Runtime::Vendor(dialect)
            if is_part_of_build(settings) && settings.registration == Registration::Vendor =>
        {
            dialect
        }
        _ => return Outcome::Built,
    };
    if is_in_own_sdk() {
        return Outcome::CpuStandsIn(None);
    }
    let has_runtime = |folders| find_vendor_runtime(dialect, &settings.images, folders).is_ok();
    let can_be_met = match first.is_order() {
        true => settings.goal != Goal::Program || has_runtime(library_folders),
        // `-L` does not count, since only some commands of a build have it, and all must decide alike.
        false => has_runtime(&[]) || dialect == Dialect::Cuda && settings.images.ptxas_path.is_some(),
    };
    if can_be_met {
        Outcome::Built
    } else {
        Outcome::CpuStandsIn(Some(StandIn::without_sdk(&first.text, dialect)))
    }
}

/// Whether the result leads to a program, or tells a build tool about one that does. The rest is there to be read.
fn is_part_of_build(settings: &Settings) -> bool {
    (settings.sides == Sides::Both || settings.makes_module) && !is_for_reading(settings.goal)
}

fn is_for_reading(goal: Goal) -> bool {
    matches!(goal, Goal::Cir(_) | Goal::Llvm(Format::Text | Format::Bitcode))
}

fn capabilities(codes: &[Code], played: Option<&PlayedGpu>) -> Vec<u32> {
    let sources = codes.iter().filter_map(Code::source).chain(played.map(|gpu| gpu.architecture.clone()));
    let mut capabilities: Vec<_> =
        sources.filter_map(|source| chevronc_abi::capability_of(&source)).collect();
    capabilities.sort_unstable();
    capabilities.dedup();
    capabilities
}
