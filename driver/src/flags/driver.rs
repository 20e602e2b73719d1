//! The flags of an ordinary call, which may build both sides and link.

use std::path::PathBuf;

use chevronc_abi::{Model, PlayedGpu, VectorLevel, capability_of};
use chevronc_cir::Relocation;
use chevronc_llvm::{Format, Optimization};
use chevronc_passes::Image;
use chevronc_syntax::preprocessor::{MacroFlag, Prelude};
use clap::{ArgMatches, Args};

use super::devices::{Code, DeviceFlags};
use super::linking::LinkFlags;
use super::processor::Processor;
use super::shared::SharedFlags;
use super::{DependencyFlags, Invocation, Linking};
use crate::backend::Backend;
use crate::failure::Failure;
use crate::image::release;
use crate::settings::{Goal, Registration, Settings, Sides};
use crate::target::OffloadArch;

#[derive(Args, Debug)]
#[command(next_help_heading = "What to make")]
pub struct DriverFlags {
    /// Make an object file
    #[arg(short = 'c', long = "compile")]
    object: bool,
    /// Make PTX of the device side alone
    #[arg(long, conflicts_with = "cubin")]
    ptx: bool,
    /// Make a cubin of the device side alone
    #[arg(long)]
    cubin: bool,
    /// Make a module of the device side alone, for cuModuleLoad or hipModuleLoad
    #[arg(long, alias = "fatbin", conflicts_with_all = ["ptx", "cubin", "assembly", "emit_llvm"])]
    genco: bool,
    /// Make code for a shared library
    #[arg(long = "fPIC", alias = "fpic")]
    position_independent: bool,
    /// The processor to compile for, such as x86-64-v3 or native
    #[arg(long, value_name = "PROCESSOR", value_parser = Processor::from_name)]
    march: Option<Processor>,
    /// Run the threads of a kernel one at a time, even with -O2
    #[arg(long)]
    fno_vectorize: bool,
    /// With vectorize, say which kernels run in vectors, and why the others do not
    #[arg(long = "Rpass", value_name = "PASS", value_parser = ["vectorize"])]
    remarks: Option<String>,
    /// Make a program that finds what would go wrong on a GPU
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    shared: SharedFlags,

    #[command(flatten)]
    devices: DeviceFlags,
    /// Compile only the host side
    #[arg(long, alias = "offload-host-only", overrides_with = "cuda_device_only")]
    cuda_host_only: bool,
    /// Compile only the device side; with -c, its image
    #[arg(long, alias = "offload-device-only")]
    cuda_device_only: bool,
    /// The lanes in a warp of the cpu device: 32 or 64; by default, as on the GPU that it plays
    #[arg(long, value_name = "LANES", value_parser = warp_size)]
    warp_size: Option<u32>,
    /// Embed a ready image, and compile only the host side
    #[arg(long, value_name = "FILE", conflicts_with = "cuda_device_only")]
    fcuda_include_gpubinary: Option<PathBuf>,
    /// The calls by which the program hands its image to the runtime
    #[arg(long, value_name = "CALLS", value_enum, default_value_t)]
    registration: Registration,

    #[command(flatten)]
    dependencies: DependencyFlags,
    #[command(flatten)]
    link: LinkFlags,
}

impl DriverFlags {
    pub fn invocation(&self, matches: &ArgMatches) -> Result<Invocation, Failure> {
        let goal = self.goal();
        let mut settings = self.shared.settings(goal, Prelude::Runtime, matches);
        settings.only.check(goal)?;
        settings.sides = self.sides(goal)?;
        settings.makes_module = self.genco;
        self.choose_devices(&mut settings)?;
        let is_for_library = self.position_independent || self.link.is_shared || self.genco;
        settings.host.relocation = if is_for_library { Relocation::Pic } else { Relocation::Pie };
        settings.generator.exceptions = !self.shared.code.fno_exceptions;
        settings.passes.image = Image::External;
        if self.check && settings.devices().any(|device| *device != OffloadArch::Cpu) {
            return Err(Failure::usage("--check works only on the cpu device")
                .with_help("name no GPU, or let the CPU play one, as with --device=h100"));
        }
        let has_gpu = settings.devices().any(|device| *device != OffloadArch::Cpu);
        if !has_gpu && settings.sides != Sides::Host && !settings.images.mlink_builtin_bitcode.is_empty() {
            return Err(Failure::usage("-mlink-builtin-bitcode does not work on the cpu device")
                .with_help("name a GPU with --offload-arch, or give the functions as source"));
        }
        settings.adds_checks = self.check;
        settings.host.cpu = self.march.as_ref().map(|processor| processor.name.clone());
        settings.passes.vectors = self.vectors(settings.optimization, matches);
        settings.shows_remarks = self.remarks.is_some();
        release::follow(&mut settings, &self.link.library_folders);
        settings.gpu.hip_has_current_launch = true;
        if settings.gpu.has_stream_per_thread {
            let switches = ["CUDA_API_PER_THREAD_DEFAULT_STREAM", "HIP_API_PER_THREAD_DEFAULT_STREAM"];
            settings.preprocessor.macros.splice(..0, switches.map(|switch| MacroFlag::Define(switch.into())));
        }
        if settings.gpu.has_relocatable_code {
            settings.preprocessor.macros.insert(0, MacroFlag::Define("__CUDACC_RDC__".into()));
        }
        Ok(Invocation {
            inputs: self.shared.source.inputs(matches)?,
            output: self.shared.output.clone(),
            extension: self.extension(goal),
            dependencies: self.dependencies.clone(),
            settings,
        })
    }

    pub fn linking(&self, matches: &ArgMatches) -> Linking {
        self.link.linking(matches)
    }

    /// Checks follow each thread by itself, and Cranelift has no wide vectors.
    fn vectors(&self, optimization: Optimization, matches: &ArgMatches) -> Option<VectorLevel> {
        let is_possible = !self.check && self.linking(matches).backend != Backend::Cranelift;
        let level = self.march.as_ref().map_or_else(VectorLevel::of_host, |processor| processor.vectors);
        (optimization >= Optimization::O2 && is_possible && !self.fno_vectorize).then_some(level)
    }

    fn extension(&self, goal: Goal) -> Option<&'static str> {
        match goal {
            Goal::Llvm(Format::Assembly) if self.ptx => Some("ptx"),
            Goal::Llvm(Format::Object) if self.cubin => Some("cubin"),
            Goal::Llvm(Format::Object) if self.genco => Some("fatbin"),
            Goal::Cir(_) | Goal::Llvm(_) if self.shared.assembly || self.object => Some(goal.extension()),
            _ => None,
        }
    }

    fn goal(&self) -> Goal {
        if self.dependencies.replace_result() {
            return Goal::Dependencies;
        }
        let (assembly, object) = (self.shared.assembly || self.ptx, self.object || self.cubin || self.genco);
        self.shared.early_goal().unwrap_or(match (self.shared.emit_llvm, assembly, object) {
            (true, false, true) => Goal::Llvm(Format::Bitcode),
            (true, _, _) => Goal::Llvm(Format::Text),
            (false, true, _) => Goal::Llvm(Format::Assembly),
            (false, false, true) => Goal::Llvm(Format::Object),
            (false, false, false) => Goal::Program,
        })
    }

    fn choose_devices(&self, settings: &mut Settings) -> Result<(), Failure> {
        settings.registration = self.registration;
        let choice = self.devices.choose(settings, &self.link.library_folders, self.ptx || self.cubin)?;
        let mut devices = choice.codes.iter().map(|code| code.device.clone());
        settings.device = devices.next().expect("something is built");
        settings.further_devices = devices.collect();
        let with_virtual = |code: Code| Some((code.device, code.virtual_architecture?));
        settings.virtual_architectures = choice.codes.into_iter().filter_map(with_virtual).collect();
        settings.stand_in = choice.stand_in;
        settings.preprocessor.capabilities = choice.capabilities;
        self.describe_devices(choice.played, settings);
        settings.ready_image.clone_from(&self.fcuda_include_gpubinary);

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

    /// Tells the passes and the preprocessor what the devices are like.
    fn describe_devices(&self, played: Option<PlayedGpu>, settings: &mut Settings) {
        let passes = &mut settings.passes;
        if let Some(gpu) = &played {
            passes.model = gpu.model;
            passes.capability = capability_of(&gpu.architecture);
        }
        let warp_size = self.warp_size.unwrap_or(passes.model.warp_size);
        passes.warp_size = warp_size;
        settings.played = played.map(|gpu| PlayedGpu { warp_size, ..gpu });
        // The host side goes by the code that will run, which is the CPU's if there is any.
        let has_cpu = settings.devices().any(|device| *device == OffloadArch::Cpu);
        let of_first_gpu = settings.device.model().unwrap_or(&Model::CPU).warp_size;
        settings.preprocessor.warp_size = if has_cpu { warp_size } else { of_first_gpu };
    }

    fn sides(&self, goal: Goal) -> Result<Sides, Failure> {
        Ok(match goal {
            Goal::Program if self.cuda_device_only => {
                return Err(Failure::usage("device code alone is no program")
                    .with_help("add -emit-cir, -emit-llvm, -S or -c to --cuda-device-only"));
            }
            _ if self.cuda_device_only || self.ptx || self.cubin || self.genco => Sides::Device,
            _ if self.cuda_host_only || self.fcuda_include_gpubinary.is_some() => Sides::Host,
            Goal::Cir(chevronc_cir::Stage::Source) => Sides::Host,
            Goal::Cir(_) | Goal::Llvm(Format::Text | Format::Bitcode) if self.devices.is_empty() => {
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
