//! What the flags come to: everything that decides how an input is compiled.

use std::path::PathBuf;

use chevronc_abi::PlayedGpu;
use chevronc_cir::{Locations, Module, SdkVersion, Stage, Target};
use chevronc_llvm::{Format, Optimization};
use chevronc_passes::{Event, Pass};
use chevronc_syntax::preprocessor::{self, TextStyle};

use crate::flags::ImageFlags;
use crate::listing::OnlyFlags;
use crate::report::Policy;
use crate::stand_in::StandIn;
use crate::target::{OffloadArch, Runtime};
use crate::times::Times;

/// What is made of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Preprocessed(TextStyle),
    /// A rule for `make`.
    Dependencies,
    /// Only the diagnostics.
    Checked,
    Cir(Stage),
    Llvm(Format),
    /// Code that is linked, or run, together with that of the other inputs.
    Program,
}

impl Goal {
    /// Of a result that is named after its input, as in clang.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Llvm(Format::Text) => "ll",
            Self::Llvm(Format::Bitcode) => "bc",
            Self::Llvm(Format::Assembly) => "s",
            Self::Llvm(Format::Object) | Self::Program => "o",
            Self::Dependencies => "d",
            Self::Cir(_) => "cir",
            Self::Preprocessed(_) | Self::Checked => "i",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Host,
    Device,
    /// The host's module, with the device's code inside it.
    Both,
}

/// The calls by which a program hands its images to the runtime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Registration {
    #[default]
    Vendor,
    /// MLIR's, which state each image's size.
    Mgpu,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub goal: Goal,
    pub sides: Sides,
    pub host: Target,
    /// The device that the device side is compiled for.
    pub device: OffloadArch,
    /// When both sides are built, the device side is compiled again for each of these.
    pub further_devices: Vec<OffloadArch>,
    /// The devices whose source sees the macros of another architecture, as under `-gencode`.
    pub virtual_architectures: Vec<(OffloadArch, String)>,
    /// The GPU that the `cpu` device plays.
    pub played: Option<PlayedGpu>,
    /// Why the device is `cpu`, when a GPU was asked for.
    pub stand_in: Option<StandIn>,
    pub images: ImageFlags,
    /// `-fcuda-include-gpubinary`, in place of a device side.
    pub ready_image: Option<PathBuf>,
    pub registration: Registration,
    /// `--genco`: the device side becomes a file that a program loads while it runs.
    pub makes_module: bool,
    /// The front end fills in the language and the device of each run.
    pub preprocessor: preprocessor::Options,
    pub gpu: GpuSettings,
    /// The front end fills in the name, the target and what follows from the fields here.
    pub generator: chevronc_cirgen::Options,
    pub passes: chevronc_passes::Options,
    pub optimization: Optimization,
    /// That level comes from an `-O`, and is not a default.
    pub states_optimization: bool,
    /// `-ffp-contract`. Unless it is stated, only GPUs fuse multiplications and additions.
    pub contracts_floats: Option<bool>,
    pub locations: Locations,
    pub only: OnlyFlags,
    /// The moments at which the module is printed to standard error.
    pub dumps: Vec<(Event, Pass)>,
    pub diagnostics: Policy,
    /// Host code gives the runtime the names and lines for `--trace`.
    pub traces: bool,
    /// `--check`
    pub adds_checks: bool,
    /// `-Rpass=vectorize`
    pub shows_remarks: bool,
    /// Analyse every bundled declaration, used or not.
    pub checks_bundled_headers: bool,
    pub allows_narrowing: bool,
    pub times: Times,
}

/// What matters only to CUDA and HIP.
#[derive(Clone, Debug, Default)]
pub struct GpuSettings {
    pub cuda_version: Option<SdkVersion>,
    pub hip_has_current_launch: bool,
    pub has_stream_per_thread: bool,
    pub has_relocatable_code: bool,
    /// NVRTC's `-default-device`
    pub defaults_to_device: bool,
    /// Only `-cc1` has them.
    pub clang_rules: Option<chevronc_sema::ClangRules>,
    /// `-cuid`
    pub unit_id: Option<String>,
}

impl Settings {
    /// Without an `-O`, a module that is read from a file keeps the level that it was made with.
    pub fn optimization_of(&self, module: &Module) -> Optimization {
        match module.optimization_level {
            _ if self.states_optimization => self.optimization,
            0 => Optimization::O0,
            1 => Optimization::O1,
            2 => Optimization::O2,
            _ => Optimization::O3,
        }
    }

    /// The shared libstdc++ that a flag has chosen in place of the system's.
    pub fn own_cxx_library(&self) -> Option<PathBuf> {
        self.preprocessor.cxx_library.as_ref()?.own_shared_library()
    }

    pub fn devices(&self) -> impl Iterator<Item = &OffloadArch> {
        std::iter::once(&self.device).chain(&self.further_devices)
    }

    pub fn runtime(&self) -> Runtime {
        if self.registration == Registration::Vendor { Runtime::of(self.devices()) } else { Runtime::Own }
    }

    /// The architecture that the macros of the device side describe.
    pub fn source_architecture(&self) -> Option<String> {
        if self.device == OffloadArch::Cpu {
            return self.played.as_ref().map(|gpu| gpu.architecture.clone());
        }
        let stated = self.virtual_architectures.iter().find(|(device, _)| *device == self.device);
        stated.map(|(_, architecture)| architecture.clone()).or_else(|| self.device.architecture())
    }

    pub fn device_target(&self) -> &Target {
        match &self.device {
            OffloadArch::Cpu => &self.host,
            OffloadArch::Gpu(target) => target,
        }
    }
}
