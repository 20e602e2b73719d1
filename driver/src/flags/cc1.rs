//! The flags of `-cc1`, which compiles one side as clang's own front end does, with its defaults.

use std::path::PathBuf;

use chevronc_cir::{Architecture, Relocation, SdkVersion, Target};
use chevronc_llvm::Format;
use chevronc_passes::{Event, Image, Pass};
use chevronc_syntax::Language;
use chevronc_syntax::preprocessor::{MacroFlag, Prelude};
use clap::{ArgMatches, Args, ValueEnum};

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

    /// The other side's target changes nothing here: built-ins and layouts are the same on every target.
    #[arg(long, aliases = ["aux-target-cpu", "main-file-name"], value_name = "NAME")]
    aux_triple: Option<String>,
    /// These ask for what chevronc always does.
    #[arg(long = "disable-O0-optnone", aliases = ["fcuda-allow-variadic-functions", "fdeclspec"])]
    #[arg(alias = "fclangir-call-conv-lowering")]
    disable_o0_optnone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum RelocationModel {
    Static,
    Pic,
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
        settings.generator.visibility_covers_declarations = self.fapply_global_visibility_to_externs;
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
