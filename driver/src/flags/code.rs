//! The flags that shape the generated code, with and without `-cc1`.

use std::env;

use chevronc_cir::{DebugDetail, DebugTable, Locations, Target, Visibility};
use chevronc_cirgen::{KernelAddress, KernelLinkage};
use chevronc_llvm::Optimization;
use clap::{Args, ValueEnum};

use super::Persona;
use crate::settings::GpuSettings;

#[derive(Args, Debug)]
#[command(next_help_heading = "Code")]
pub struct CodeFlags {
    /// How much to optimise: 0 (the default) to 3
    #[arg(short = 'O', value_name = "LEVEL", num_args = 0..=1, value_parser = level)]
    optimization: Option<Optimization>,
    /// Let a debugger stop at lines and print variables, and show source locations in CIR
    #[arg(short = 'g', value_name = "LEVEL", num_args = 0..=1, value_parser = debug_level)]
    debug_level: Option<DebugLevel>,
    /// Record lines alone, for a profiler or a backtrace
    #[arg(long, alias = "generate-line-info")]
    lineinfo: bool,
    /// With fast, a multiplication and an addition may fuse, as they do by default on GPUs
    #[arg(long, value_name = "MODE")]
    ffp_contract: Option<Contraction>,
    /// The same as -ffp-contract=fast
    #[arg(long, aliases = ["use_fast_math", "use-fast-math"])]
    ffast_math: bool,
    /// Let signed arithmetic wrap around
    #[arg(long, alias = "fno-strict-overflow", overrides_with = "fno_wrapv")]
    fwrapv: bool,
    /// Let the optimiser assume that signed arithmetic does not overflow, as it does by default
    #[arg(long, alias = "fstrict-overflow")]
    fno_wrapv: bool,
    /// The visibility of definitions: default, hidden or protected
    #[arg(long, value_name = "VISIBILITY")]
    fvisibility: Option<Visibility>,
    /// Give host code exceptions, as it has by default
    #[arg(long, alias = "fcxx-exceptions", overrides_with = "fno_exceptions")]
    fexceptions: bool,
    /// Compile host code without exceptions
    #[arg(long)]
    pub fno_exceptions: bool,
    /// Let libraries use typeid and dynamic_cast, as they do by default
    #[arg(long, overrides_with = "fno_rtti")]
    frtti: bool,
    /// Tell libraries not to use typeid and dynamic_cast
    #[arg(long)]
    pub fno_rtti: bool,

    /// Which stream the null stream is
    #[arg(long, alias = "default-stream", value_name = "STREAM")]
    fgpu_default_stream: Option<DefaultStream>,
    /// Let device code use the functions and variables of other files
    #[arg(long, overrides_with = "fno_gpu_rdc")]
    fgpu_rdc: bool,
    /// Keep each file's device code to itself, as is the default
    #[arg(long)]
    fno_gpu_rdc: bool,
    /// The text that tells this file's static device symbols from another's
    #[arg(long, value_name = "ID")]
    cuid: Option<String>,
    /// The limit for an AMD kernel without __launch_bounds__; 1024 by default
    #[arg(long, value_name = "THREADS")]
    gpu_max_threads_per_block: Option<u32>,
    /// Let AMD kernels assume full blocks, as they do by default
    #[arg(long, overrides_with = "fno_offload_uniform_block")]
    foffload_uniform_block: bool,
    /// Do not let AMD kernels assume full blocks
    #[arg(long)]
    fno_offload_uniform_block: bool,
    /// Miscompile HIP on purpose, for teaching: stub, handle-without-load or stub-with-load
    #[arg(long, value_name = "MODE")]
    kernel_address: Option<KernelAddress>,
    /// With true, each file keeps its instances of kernel templates to itself
    #[arg(long, value_name = "BOOL")]
    static_global_template_stub: Option<bool>,
    /// With true, a shared library keeps its kernels and device variables to itself
    #[arg(long, value_name = "BOOL")]
    device_entity_has_hidden_visibility: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Contraction {
    Off,
    On,
    #[value(alias = "fast-honor-pragmas")]
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum DefaultStream {
    #[value(alias = "null")]
    Legacy,
    PerThread,
}

#[derive(Clone, Copy, Debug)]
struct DebugLevel(Option<DebugDetail>);

impl CodeFlags {
    pub fn states_optimization(&self) -> bool {
        self.optimization.is_some()
    }

    pub fn optimization(&self) -> Optimization {
        self.optimization.unwrap_or_else(|| {
            Persona::current().optimization(self.debug_detail() == Some(DebugDetail::Variables))
        })
    }

    pub fn locations(&self) -> Locations {
        if self.debug_detail().is_some() { Locations::Shown } else { Locations::Hidden }
    }

    fn debug_detail(&self) -> Option<DebugDetail> {
        self.debug_level.and_then(|level| level.0).or(self.lineinfo.then_some(DebugDetail::Lines))
    }

    pub fn contracts_floats(&self) -> Option<bool> {
        let stated = self.ffp_contract.map(|contraction| contraction == Contraction::Fast);
        stated.or(self.ffast_math.then_some(true))
    }

    pub fn gpu(&self) -> GpuSettings {
        GpuSettings {
            has_stream_per_thread: self.fgpu_default_stream == Some(DefaultStream::PerThread),
            has_relocatable_code: self.fgpu_rdc,
            unit_id: self.cuid.clone(),
            ..GpuSettings::default()
        }
    }

    pub fn generator(&self) -> chevronc_cirgen::Options {
        let defaults = chevronc_cirgen::Options::new("", Target::host());
        chevronc_cirgen::Options {
            optimization_level: self.optimization() as u8,
            wraps_signed: self.fwrapv,
            exceptions: self.fexceptions,
            visibility: self.fvisibility.unwrap_or_default(),
            kernel_address: self.kernel_address.unwrap_or_default(),
            kernel_linkage: KernelLinkage {
                has_static_instances: self.static_global_template_stub == Some(true),
                is_hidden: self.device_entity_has_hidden_visibility,
            },
            uniform_blocks: !self.fno_offload_uniform_block,
            threads_per_block: self.gpu_max_threads_per_block.unwrap_or(defaults.threads_per_block),
            debug: self.debug_detail().map(|detail| DebugTable::new(detail, working_folder())),
            ..defaults
        }
    }
}

fn level(name: &str) -> Result<Optimization, String> {
    Ok(match name {
        "0" => Optimization::O0,
        "" | "1" | "g" => Optimization::O1,
        "2" | "s" | "z" => Optimization::O2,
        "3" | "4" | "fast" => Optimization::O3,
        _ => return Err("the levels are 0, 1, 2 and 3".into()),
    })
}

fn debug_level(level: &str) -> Result<DebugLevel, String> {
    Ok(DebugLevel(match level {
        "0" => None,
        "1" | "line-tables-only" => Some(DebugDetail::Lines),
        "" | "2" | "3" | "gdb" | "gdb3" | "dwarf" | "dwarf-4" | "dwarf-5" => Some(DebugDetail::Variables),
        _ => return Err("write -g, -g1 or -g0".into()),
    }))
}

/// Without it, a debugger looks for sources in its own.
pub fn working_folder() -> String {
    env::current_dir().unwrap_or_default().to_string_lossy().into_owned()
}
