//! The flags of `-cc1`, which compiles one side as clang's own front end does, with its defaults.

use std::env;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use chevronc_cir::{
    Architecture, AtomicHints, DebugDetail, DebugTable, Locations, Relocation, SdkVersion, Target,
};
use chevronc_llvm::{Format, Optimization};
use chevronc_passes::{Event, Image, Pass};
use chevronc_syntax::Language;
use chevronc_syntax::preprocessor::{MacroFlag, Prelude};
use clap::{ArgMatches, Args, ValueEnum};

use super::code::working_folder;
use super::rules::RuleFlags;
use super::shared::SharedFlags;
use super::verify::VerifyFlags;
use super::{DependencyFlags, Invocation};
use crate::failure::Failure;
use crate::input::{Input, Kind};
use crate::settings::{Goal, Sides};
use crate::target::OffloadArch;

#[derive(Args, Debug)]
pub struct Cc1Flags {
    #[command(flatten)]
    shared: SharedFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    pub verify: VerifyFlags,
    #[arg(long)]
    emit_llvm_bc: bool,
    #[arg(long)]
    emit_obj: bool,
    #[arg(long, value_name = "OPTION", value_parser = dumps)]
    mmlir: Vec<Dumps>,

    #[arg(long, value_parser = target)]
    triple: Option<Target>,
    #[arg(long, value_name = "CPU")]
    target_cpu: Option<String>,
    #[arg(long, value_name = "FEATURE")]
    target_feature: Vec<String>,
    #[arg(long, value_name = "MODEL")]
    mrelocation_model: Option<RelocationModel>,
    #[arg(long, value_name = "LEVEL", default_value_t = 0)]
    pic_level: u8,
    #[arg(long)]
    pic_is_pie: bool,
    #[arg(long)]
    fapply_global_visibility_to_externs: bool,

    #[arg(long)]
    fcuda_is_device: bool,
    #[arg(long, value_name = "VERSION")]
    target_sdk_version: Option<SdkVersion>,
    #[arg(long)]
    fhip_new_launch_api: bool,
    #[arg(long, value_name = "FILE")]
    fcuda_include_gpubinary: Option<PathBuf>,

    /// Leaves LLVM IR as it is generated, whatever `-O` says.
    #[arg(long, alias = "disable-llvm-optzns")]
    disable_llvm_passes: bool,
    #[arg(long, value_name = "KIND")]
    debug_info_kind: Option<DebugKind>,
    #[arg(long, value_name = "WHAT", value_parser = ["off", "marker"])]
    fembed_bitcode: Option<String>,
    #[arg(long, value_name = "FUNCTIONS", value_parser = ["all", "non-leaf", "none"])]
    mframe_pointer: Option<String>,
    #[arg(long, value_name = "MODE", value_parser = denormal_modes)]
    fdenormal_fp_math: Option<String>,
    #[arg(long, value_name = "MODE", value_parser = denormal_modes)]
    fdenormal_fp_math_f32: Option<String>,
    #[arg(long)]
    mamdgpu_expand_waitcnt_profiling: bool,
    #[arg(long)]
    fatomic_fine_grained_memory: bool,
    #[arg(long)]
    fatomic_remote_memory: bool,
    #[arg(long)]
    fatomic_ignore_denormal_mode: bool,

    /// The other side's target changes nothing here: built-ins and layouts are the same on every target.
    #[arg(long, aliases = ["aux-target-cpu", "main-file-name"], value_name = "NAME")]
    aux_triple: Option<String>,
    /// These ask for what chevronc always does.
    #[arg(long = "disable-O0-optnone", aliases = ["fcuda-allow-variadic-functions", "fdeclspec"])]
    #[arg(aliases = ["fclangir-call-conv-lowering", "disable-free", "discard-value-names", "fno-ident"])]
    disable_o0_optnone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum RelocationModel {
    Static,
    Pic,
}

/// Only the types that a unit uses are described, whichever of the full kinds is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum DebugKind {
    LineTablesOnly,
    #[value(aliases = ["constructor", "standalone"])]
    Limited,
}

#[derive(Clone, Debug)]
struct Dumps(Vec<(Event, Pass)>);

impl Cc1Flags {
    pub fn invocation(&self, matches: &ArgMatches) -> Result<Invocation, Failure> {
        let mut settings = self.shared.settings(self.goal(), Prelude::Builtins, matches);
        settings.only.check(settings.goal)?;
        settings.host = self.target();
        if self.fcuda_is_device {
            settings.sides = Sides::Device;
            if settings.host.architecture() != Some(Architecture::X86_64) {
                settings.device = OffloadArch::Gpu(self.target());
            }
        }
        self.adjust_generator(&mut settings.generator);
        if self.disable_llvm_passes {
            (settings.optimization, settings.states_optimization) = (Optimization::O0, true);
        }
        if self.debug_info_kind.is_some() {
            settings.locations = Locations::Shown;
        }
        settings.passes.image = self.fcuda_include_gpubinary.clone().map_or(Image::None, Image::File);
        settings.gpu.cuda_version = self.target_sdk_version;
        settings.gpu.clang_rules = Some(self.rules.rules(&settings));
        settings.gpu.hip_has_current_launch = self.fhip_new_launch_api;
        settings.dumps.extend(self.mmlir.iter().flat_map(|dumps| &dumps.0));
        let inputs: Vec<_> = self.shared.source.inputs(matches)?.into_iter().map(as_clang_reads).collect();
        if settings.gpu.has_stream_per_thread {
            let hip = ["HIP_API_PER_THREAD_DEFAULT_STREAM", "__HIP_API_PER_THREAD_DEFAULT_STREAM__"];
            let is_hip = inputs.iter().any(|input| input.kind == Kind::Source(Language::Hip));
            let switches = hip.into_iter().filter(|_| is_hip).chain(["CUDA_API_PER_THREAD_DEFAULT_STREAM"]);
            settings.preprocessor.macros.splice(..0, switches.map(|switch| MacroFlag::Define(switch.into())));
        }
        let names_files = self.shared.assembly || self.emit_obj || self.emit_llvm_bc;
        Ok(Invocation {
            inputs,
            output: self.shared.output.clone(),
            extension: names_files.then(|| settings.goal.extension()),
            dependencies: DependencyFlags::default(),
            settings,
        })
    }

    fn adjust_generator(&self, options: &mut chevronc_cirgen::Options) {
        options.visibility_covers_declarations = self.fapply_global_visibility_to_externs;
        options.allows_device_type_information = true;
        options.atomic_hints = Some(AtomicHints {
            ignore_denormal_mode: self.fatomic_ignore_denormal_mode,
            no_fine_grained_memory: !self.fatomic_fine_grained_memory,
            no_remote_memory: !self.fatomic_remote_memory,
        });
        if let Some(kind) = self.debug_info_kind {
            let detail = if kind == DebugKind::Limited { DebugDetail::Variables } else { DebugDetail::Lines };
            options.debug = Some(DebugTable::new(detail, working_folder()));
        }
        if self.fembed_bitcode.as_deref() == Some("marker") {
            let arguments = env::args_os().skip(2);
            options.embedded_command =
                Some(arguments.flat_map(|argument| argument.into_vec().into_iter().chain([0])).collect());
        }
        let attributes = [
            ("frame-pointer", self.mframe_pointer.as_deref()),
            ("denormal-fp-math", self.fdenormal_fp_math.as_deref()),
            ("denormal-fp-math-f32", self.fdenormal_fp_math_f32.as_deref()),
            ("amdgpu-expand-waitcnt-profiling", self.mamdgpu_expand_waitcnt_profiling.then_some("")),
        ];
        options
            .function_attributes
            .extend(attributes.into_iter().filter_map(|(name, value)| Some((name.into(), value?.into()))));
    }

    fn goal(&self) -> Goal {
        let formats = [
            (self.shared.emit_llvm, Format::Text),
            (self.emit_llvm_bc, Format::Bitcode),
            (self.shared.assembly, Format::Assembly),
            (self.emit_obj, Format::Object),
        ];
        let format =
            formats.into_iter().find(|&(is_asked, _)| is_asked).map(|(_, format)| Goal::Llvm(format));
        self.shared.early_goal().or(format).unwrap_or(Goal::Checked)
    }

    fn target(&self) -> Target {
        let relocation = match (self.mrelocation_model, self.pic_level, self.pic_is_pie) {
            (Some(RelocationModel::Static), ..) => Relocation::Static,
            (_, 0, _) => Relocation::Unspecified,
            (_, _, true) => Relocation::Pie,
            (_, _, false) => Relocation::Pic,
        };
        let target = self.triple.clone().unwrap_or_else(Target::host);
        Target { cpu: self.target_cpu.clone(), features: self.target_feature.clone(), relocation, ..target }
    }
}

/// clang goes by the extension alone: `.cu` is CUDA whatever it includes, and `.cpp` is plain C++.
fn as_clang_reads(input: Input) -> Input {
    let language = if input.has_cuda_extension() { Language::Cuda } else { Language::Cxx };
    if input.kind == Kind::GpuSource { Input { kind: Kind::Source(language), ..input } } else { input }
}

fn target(triple: &str) -> Result<Target, String> {
    // Like clang, fill in the parts that may be left out.
    let target = Target::new(match triple {
        "x86_64-linux-gnu" => Target::HOST_TRIPLE,
        other => other,
    });
    let is_foreign =
        ["windows", "win32", "apple", "darwin", "x32"].iter().any(|system| triple.contains(system));
    match target.architecture() {
        Some(_) if !is_foreign => Ok(target),
        _ => Err("chevronc compiles for x86_64 Linux, nvptx64, amdgcn and spirv64".into()),
    }
}

/// The modes for results and for operands. One stands for both.
fn denormal_modes(text: &str) -> Result<String, String> {
    let (results, operands) = text.split_once(',').unwrap_or((text, text));
    let is_known = |mode| ["ieee", "preserve-sign", "positive-zero", "dynamic"].contains(&mode);
    if !is_known(results) || !is_known(operands) {
        return Err("the modes are ieee, preserve-sign, positive-zero and dynamic".into());
    }
    Ok(format!("{results},{operands}"))
}

/// Reads the options of MLIR that print the module between passes.
fn dumps(option: &str) -> Result<Dumps, String> {
    let unknown = || "chevronc knows only --mlir-print-ir-{before,after}{=PASS,-all}".to_owned();
    let rest = option.trim_start_matches('-').strip_prefix("mlir-print-ir-").ok_or_else(unknown)?;
    let (event, passes) = match (rest.strip_prefix("before"), rest.strip_prefix("after")) {
        (Some(passes), _) => (Event::Before, passes),
        (_, Some(passes)) => (Event::After, passes),
        _ => return Err(unknown()),
    };
    if passes == "-all" {
        return Ok(Dumps(Pass::ALL.iter().map(|&pass| (event, pass)).collect()));
    }
    let names = passes.strip_prefix('=').ok_or_else(unknown)?.split(',');
    let dump =
        |name: &str| Ok((event, name.parse().map_err(|_| format!("there is no pass called '{name}'"))?));
    names.map(dump).collect::<Result<_, _>>().map(Dumps)
}
