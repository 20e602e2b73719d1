//! The flags of an ordinary call, which may build both sides and link.

use std::ffi::OsString;
use std::path::PathBuf;

use chevronc_cir::{Relocation, SdkVersion};
use chevronc_llvm::Format;
use chevronc_passes::Image;
use chevronc_syntax::preprocessor::{MacroFlag, Prelude};
use clap::{ArgMatches, Args};

use super::Invocation;
use super::shared::SharedFlags;
use crate::backend::Backend;
use crate::failure::Failure;
use crate::settings::{Goal, Registration, Settings, Sides};
use crate::target::OffloadArch;

/// The CUDA release whose runtime interface the bundled headers declare.
const CUDA_VERSION: SdkVersion = SdkVersion { major: 12, minor: 6 };

#[derive(Args, Debug)]
pub struct DriverFlags {
    #[command(flatten)]
    shared: SharedFlags,
    #[arg(short = 'c', long = "compile")]
    object: bool,

    #[arg(long, aliases = ["cuda-gpu-arch", "arch", "gpu-architecture"], value_name = "DEVICE")]
    #[arg(value_delimiter = ',', value_parser = OffloadArch::from_name)]
    offload_arch: Vec<OffloadArch>,
    #[arg(long, alias = "offload-host-only", overrides_with = "cuda_device_only")]
    cuda_host_only: bool,
    #[arg(long, alias = "offload-device-only")]
    cuda_device_only: bool,
    #[arg(long, value_name = "LANES", value_parser = warp_size)]
    warp_size: Option<u32>,
    #[arg(long, value_name = "FILE", conflicts_with = "cuda_device_only")]
    fcuda_include_gpubinary: Option<PathBuf>,
    #[arg(long, value_name = "CALLS", value_enum, default_value_t)]
    registration: Registration,
    #[arg(long)]
    check: bool,

    #[arg(long = "fPIC", alias = "fpic")]
    position_independent: bool,
    #[command(flatten)]
    link: LinkFlags,

    /// These ask for what chevronc always does.
    #[arg(long, aliases = ["fPIE", "fpie", "pthread", "pipe", "pedantic", "nogpulib", "nocudalib", "lineinfo"])]
    #[arg(aliases = ["expt-relaxed-constexpr", "fhip-new-launch-api"])]
    m64: bool,
}

#[derive(Args, Clone, Debug)]
pub struct LinkFlags {
    #[arg(short = 'l', value_name = "LIBRARY")]
    pub libraries: Vec<String>,
    #[arg(short = 'L', value_name = "FOLDER")]
    pub library_folders: Vec<PathBuf>,
    #[arg(long = "shared")]
    pub is_shared: bool,
    #[arg(long = "Xlinker", value_name = "OPTION")]
    pub linker_options: Vec<OsString>,
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub backend: Backend,
}

impl DriverFlags {
    pub fn invocation(&self, matches: &ArgMatches) -> Result<Invocation, Failure> {
        let goal = self.goal();
        let mut settings = self.shared.settings(goal, Prelude::Runtime, matches);
        settings.sides = self.sides(goal)?;
        self.choose_devices(&mut settings)?;
        let is_for_library = self.position_independent || self.link.is_shared;
        settings.host.relocation = if is_for_library { Relocation::Pic } else { Relocation::Pie };
        settings.generator.exceptions = !self.shared.fno_exceptions;
        settings.passes.image = Image::External;
        settings.passes.warp_size = self.warp_size.unwrap_or(settings.passes.warp_size);
        if self.check && self.offload_arch.iter().any(|device| *device != OffloadArch::Cpu) {
            return Err(
                Failure::usage("--check works only on the cpu device").with_help("leave out --offload-arch")
            );
        }
        settings.adds_checks = self.check;
        settings.gpu.cuda_version = Some(CUDA_VERSION);
        settings.gpu.hip_has_current_launch = true;
        if settings.gpu.has_stream_per_thread {
            let switches = ["CUDA_API_PER_THREAD_DEFAULT_STREAM", "HIP_API_PER_THREAD_DEFAULT_STREAM"];
            settings.preprocessor.macros.splice(..0, switches.map(|switch| MacroFlag::Define(switch.into())));
        }
        let names_files =
            (self.shared.assembly || self.object) && matches!(goal, Goal::Cir(_) | Goal::Llvm(_));
        Ok(Invocation {
            inputs: self.shared.inputs(matches)?,
            output: self.shared.output.clone(),
            names_files,
            settings,
        })
    }

    /// `-Wl,a,b` is `-Xlinker a -Xlinker b`.
    pub fn link_flags(&self) -> LinkFlags {
        let lists = self.shared.warnings.iter().filter_map(|flag| flag.strip_prefix("l,"));
        let mut flags = self.link.clone();
        flags.linker_options.extend(lists.flat_map(|list| list.split(',')).map(OsString::from));
        flags
    }

    fn goal(&self) -> Goal {
        self.shared.early_goal().unwrap_or(match (self.shared.emit_llvm, self.shared.assembly, self.object) {
            (true, false, true) => Goal::Llvm(Format::Bitcode),
            (true, _, _) => Goal::Llvm(Format::Text),
            (false, true, _) => Goal::Llvm(Format::Assembly),
            (false, false, true) => Goal::Llvm(Format::Object),
            (false, false, false) => Goal::Program,
        })
    }

    fn choose_devices(&self, settings: &mut Settings) -> Result<(), Failure> {
        let named = self.offload_arch.iter().enumerate();
        let distinct = named.filter(|&(index, device)| !self.offload_arch[..index].contains(device));
        let mut devices = distinct.map(|(_, device)| device.clone());
        settings.device = devices.next().unwrap_or(OffloadArch::Cpu);
        settings.further_devices = devices.collect();
        settings.ready_image.clone_from(&self.fcuda_include_gpubinary);
        settings.registration = self.registration;

        let is_single = settings.further_devices.is_empty();
        if settings.sides == Sides::Device && !is_single {
            return Err(Failure::usage("--cuda-device-only gives the code of one --offload-arch at a time"));
        }
        let builds_one_image =
            settings.sides == Sides::Both && is_single && settings.device != OffloadArch::Cpu;
        let has_image = builds_one_image || settings.ready_image.is_some() || settings.sides == Sides::Device;
        if self.registration == Registration::Mgpu && !has_image {
            return Err(Failure::usage("--registration=mgpu loads exactly one image")
                .with_help("build both sides for one GPU, as with --offload-arch=spirv64"));
        }
        Ok(())
    }

    fn sides(&self, goal: Goal) -> Result<Sides, Failure> {
        Ok(match goal {
            Goal::Program if self.cuda_device_only => {
                return Err(Failure::usage("device code alone is no program")
                    .with_help("add -emit-cir, -emit-llvm, -S or -c to --cuda-device-only"));
            }
            _ if self.cuda_device_only => Sides::Device,
            _ if self.cuda_host_only || self.fcuda_include_gpubinary.is_some() => Sides::Host,
            Goal::Preprocessed(_) | Goal::Cir(chevronc_cir::Stage::Source) => Sides::Host,
            Goal::Cir(_) | Goal::Llvm(Format::Text | Format::Bitcode) if self.offload_arch.is_empty() => {
                Sides::Host
            }
            _ => Sides::Both,
        })
    }
}

fn warp_size(lanes: &str) -> Result<u32, String> {
    lanes
        .parse()
        .ok()
        .filter(|lanes| matches!(lanes, 32 | 64))
        .ok_or_else(|| "a warp has 32 or 64 lanes".into())
}
