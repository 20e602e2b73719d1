//! What the flags come to: everything that decides how an input is compiled.

use chevronc_cir::{Locations, SdkVersion, Stage, Target};
use chevronc_llvm::{Format, Optimization};
use chevronc_passes::{Event, Pass};
use chevronc_syntax::preprocessor::{self, TextStyle};

use crate::report::Policy;
use crate::target::OffloadArch;

/// What is made of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Preprocessed(TextStyle),
    /// Only the diagnostics.
    Checked,
    Cir(Stage),
    Llvm(Format),
    /// Code that is linked, or run, together with that of the other inputs.
    Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Host,
    Device,
    /// The host's module, with the device's code inside it.
    Both,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub goal: Goal,
    pub sides: Sides,
    pub host: Target,
    pub device: OffloadArch,
    /// The front end fills in the language and the device of each run.
    pub preprocessor: preprocessor::Options,
    pub gpu: GpuSettings,
    /// The front end fills in the name, the target and what follows from the fields here.
    pub generator: chevronc_cirgen::Options,
    pub passes: chevronc_passes::Options,
    pub optimization: Optimization,
    /// `-ffp-contract`. Unless it is stated, only GPUs fuse multiplications and additions.
    pub contracts_floats: Option<bool>,
    pub locations: Locations,
    /// The moments at which the module is printed to standard error.
    pub dumps: Vec<(Event, Pass)>,
    pub diagnostics: Policy,
    /// Host code gives the runtime the names and lines for `--trace`.
    pub traces: bool,
    /// Analyse every bundled declaration, used or not.
    pub checks_bundled_headers: bool,
}

/// What matters only to CUDA and HIP.
#[derive(Clone, Debug, Default)]
pub struct GpuSettings {
    pub cuda_version: Option<SdkVersion>,
    pub hip_has_current_launch: bool,
    pub has_stream_per_thread: bool,
    pub has_relocatable_code: bool,
    /// `-cuid`
    pub unit_id: Option<String>,
}

impl Settings {
    pub fn device_target(&self) -> &Target {
        match &self.device {
            OffloadArch::Cpu => &self.host,
            OffloadArch::Gpu(target) => target,
        }
    }
}
