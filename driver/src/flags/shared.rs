//! The flags that mean the same with and without `-cc1`.

use std::env;
use std::path::PathBuf;
use std::time::SystemTime;

use chevronc_cir::{Locations, Stage, Target, Visibility};
use chevronc_cirgen::KernelAddress;
use chevronc_diagnostics::Colour;
use chevronc_llvm::Optimization;
use chevronc_passes::{Event, Pass};
use chevronc_syntax::preprocessor::{self, MacroFlag, Prelude, TextStyle};
use chevronc_syntax::{Language, Standard};
use clap::{ArgMatches, Args, ValueEnum};

use super::ImageFlags;
use crate::failure::Failure;
use crate::input::{Input, Kind};
use crate::report::{Policy, Warnings};
use crate::settings::{Goal, GpuSettings, Registration, Settings, Sides};
use crate::target::OffloadArch;
use crate::times::Times;

#[derive(Args, Debug)]
pub struct SharedFlags {
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    #[arg(short = 'x', long = "language", value_parser = Kind::from_name)]
    language: Vec<Kind>,
    #[arg(short = 'o', long = "output-file", value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[arg(short = 'E')]
    preprocess: bool,
    #[arg(short = 'P')]
    no_line_markers: bool,
    #[arg(long = "dM")]
    print_macros: bool,
    #[arg(long)]
    fsyntax_only: bool,
    #[arg(long, conflicts_with = "emit_llvm")]
    emit_cir: bool,
    #[arg(long)]
    pub emit_llvm: bool,
    #[arg(short = 'S')]
    pub assembly: bool,
    #[arg(long)]
    clangir_disable_passes: bool,
    #[arg(long)]
    print_after_all: bool,
    #[arg(long)]
    ftime_report: bool,
    #[arg(long)]
    fcheck_bundled_headers: bool,

    #[arg(short = 'I', value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    #[arg(long, value_name = "FOLDER")]
    isystem: Vec<PathBuf>,
    #[arg(long, value_name = "FILE")]
    include: Vec<PathBuf>,
    #[arg(short = 'D', value_name = "MACRO")]
    define: Vec<String>,
    #[arg(short = 'U', value_name = "MACRO")]
    undefine: Vec<String>,
    #[arg(long, value_name = "STANDARD", value_parser = standard)]
    std: Option<Standard>,

    #[arg(short = 'O', value_name = "LEVEL", num_args = 0..=1, value_parser = level)]
    optimization: Option<Optimization>,
    #[arg(short = 'g', value_name = "LEVEL", num_args = 0..=1, value_parser = locations)]
    locations: Option<Locations>,
    #[arg(long, value_name = "MODE")]
    ffp_contract: Option<Contraction>,
    #[arg(long, aliases = ["use_fast_math", "use-fast-math"])]
    ffast_math: bool,
    #[arg(long, value_name = "VISIBILITY")]
    fvisibility: Option<Visibility>,
    #[arg(long, alias = "fcxx-exceptions", overrides_with = "fno_exceptions")]
    fexceptions: bool,
    #[arg(long)]
    pub fno_exceptions: bool,

    #[arg(long, alias = "default-stream", value_name = "STREAM")]
    fgpu_default_stream: Option<DefaultStream>,
    #[arg(long, overrides_with = "fno_gpu_rdc")]
    fgpu_rdc: bool,
    #[arg(long)]
    fno_gpu_rdc: bool,
    #[arg(long, value_name = "ID")]
    cuid: Option<String>,
    #[arg(long, value_name = "THREADS")]
    gpu_max_threads_per_block: Option<u32>,
    #[arg(long, overrides_with = "fno_offload_uniform_block")]
    foffload_uniform_block: bool,
    #[arg(long)]
    fno_offload_uniform_block: bool,
    #[arg(long, value_name = "SYMBOL", value_parser = kernel_address)]
    kernel_address: Option<KernelAddress>,

    #[command(flatten)]
    images: ImageFlags,

    #[arg(short = 'w')]
    no_warnings: bool,
    #[arg(short = 'W', value_name = "WARNING", num_args = 0..=1, value_parser = warning)]
    pub warnings: Vec<String>,
    #[arg(long, value_name = "COUNT")]
    ferror_limit: Option<usize>,
    #[arg(long, overrides_with = "fno_color_diagnostics")]
    fcolor_diagnostics: bool,
    #[arg(long)]
    fno_color_diagnostics: bool,

    /// These ask for what chevronc always does.
    #[arg(long, aliases = ["fno-strict-aliasing", "fno-rtti"])]
    fclangir: bool,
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

impl SharedFlags {
    /// A `-x` holds for the files after it, as in clang, and the first also for those before it, as in nvcc.
    pub fn inputs(&self, matches: &ArgMatches) -> Result<Vec<Input>, Failure> {
        if self.inputs.is_empty() {
            return Err(Failure::usage("no input files"));
        }
        let languages: Vec<_> = positioned(matches, "language", &self.language).collect();
        let inputs = positioned(matches, "inputs", &self.inputs).map(|(position, path)| {
            let stated = languages.iter().rfind(|&&(flag, _)| flag < position).or(languages.first());
            Input::new(path.clone(), stated.map(|&(_, &kind)| kind))
        });
        inputs.collect()
    }

    /// The goal, if a flag stops compilation before LLVM.
    pub fn early_goal(&self) -> Option<Goal> {
        if self.preprocess {
            return Some(Goal::Preprocessed(match (self.print_macros, self.no_line_markers) {
                (true, _) => TextStyle::Macros,
                (false, true) => TextStyle::Plain,
                (false, false) => TextStyle::WithLineMarkers,
            }));
        }
        let stage = if self.clangir_disable_passes { Stage::Source } else { Stage::Abi };
        self.fsyntax_only.then_some(Goal::Checked).or(self.emit_cir.then_some(Goal::Cir(stage)))
    }

    /// The settings for the host side alone, which each mode then adjusts.
    pub fn settings(&self, goal: Goal, prelude: Prelude, matches: &ArgMatches) -> Settings {
        let optimization = self.optimization.unwrap_or_default();
        let defaults = chevronc_cirgen::Options::new("", Target::host());
        let stated_contraction = self.ffp_contract.map(|contraction| contraction == Contraction::Fast);
        Settings {
            goal,
            sides: Sides::Host,
            host: Target::host(),
            device: OffloadArch::Cpu,
            further_devices: Vec::new(),
            images: self.images.clone(),
            ready_image: None,
            registration: Registration::default(),
            preprocessor: self.preprocessor(prelude, matches),
            gpu: GpuSettings {
                has_stream_per_thread: self.fgpu_default_stream == Some(DefaultStream::PerThread),
                has_relocatable_code: self.fgpu_rdc,
                unit_id: self.cuid.clone(),
                ..GpuSettings::default()
            },
            generator: chevronc_cirgen::Options {
                optimizes: optimization > Optimization::O0,
                exceptions: self.fexceptions,
                visibility: self.fvisibility.unwrap_or_default(),
                kernel_address: self.kernel_address.unwrap_or_default(),
                uniform_blocks: !self.fno_offload_uniform_block,
                threads_per_block: self.gpu_max_threads_per_block.unwrap_or(defaults.threads_per_block),
                ..defaults
            },
            passes: chevronc_passes::Options::default(),
            optimization,
            contracts_floats: stated_contraction.or(self.ffast_math.then_some(true)),
            locations: self.locations.unwrap_or(Locations::Hidden),
            dumps: Pass::ALL
                .iter()
                .filter(|_| self.print_after_all)
                .map(|&pass| (Event::After, pass))
                .collect(),
            diagnostics: self.policy(),
            traces: false,
            adds_checks: false,
            times: if self.ftime_report { Times::start() } else { Times::default() },
            checks_bundled_headers: self.fcheck_bundled_headers,
            allows_narrowing: self
                .warnings
                .iter()
                .any(|it| it == "no-narrowing" || it == "no-c++11-narrowing"),
        }
    }

    fn preprocessor(&self, prelude: Prelude, matches: &ArgMatches) -> preprocessor::Options {
        let defined = positioned(matches, "define", &self.define)
            .map(|(at, text)| (at, MacroFlag::Define(text.clone())));
        let undefined = positioned(matches, "undefine", &self.undefine)
            .map(|(at, text)| (at, MacroFlag::Undefine(text.clone())));
        let mut macros: Vec<_> = defined.chain(undefined).collect();
        macros.sort_by_key(|&(position, _)| position);
        preprocessor::Options {
            standard: self.std,
            prelude,
            bundled_headers: chevronc_sema::bundled_header,
            include_folders: self.include_folders.clone(),
            system_folders: self.isystem.clone(),
            forced_includes: self.include.clone(),
            macros: macros.into_iter().map(|(_, flag)| flag).collect(),
            time: time_of_compilation(),
            ..preprocessor::Options::new(Language::Cuda)
        }
    }

    fn policy(&self) -> Policy {
        let defaults = Policy::default();
        let last_word =
            self.warnings.iter().rfind(|warning| matches!(warning.as_str(), "error" | "no-error"));
        let warnings = match last_word {
            _ if self.no_warnings => Warnings::Hidden,
            Some(word) if word == "error" => Warnings::AsErrors,
            _ => Warnings::Shown,
        };
        let colour = match (self.fcolor_diagnostics, self.fno_color_diagnostics) {
            (true, _) => Colour::Always,
            (_, true) => Colour::Never,
            _ => defaults.colour,
        };
        Policy { warnings, colour, error_limit: self.ferror_limit.unwrap_or(defaults.error_limit) }
    }
}

/// Pairs the values of the flag `id` with their positions on the command line.
fn positioned<'a, T>(
    matches: &'a ArgMatches,
    id: &str,
    values: &'a [T],
) -> impl Iterator<Item = (usize, &'a T)> {
    matches.indices_of(id).into_iter().flatten().zip(values)
}

/// Reproducible builds fix the time through `SOURCE_DATE_EPOCH`.
fn time_of_compilation() -> u64 {
    let fixed = env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.parse().ok());
    fixed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs()))
}

fn standard(name: &str) -> Result<Standard, String> {
    Ok(match name.strip_prefix("gnu").or(name.strip_prefix('c')).unwrap_or_default() {
        "89" | "90" => Standard::C89,
        "99" => Standard::C99,
        "11" => Standard::C11,
        "17" | "18" => Standard::C17,
        "23" | "2x" => Standard::C23,
        // Programs in the older C++ are compiled as the C++11 programs that nearly all of them also are.
        "++98" | "++03" | "++0x" | "++11" => Standard::Cxx11,
        "++14" | "++1y" => Standard::Cxx14,
        "++17" | "++1z" => Standard::Cxx17,
        "++20" | "++2a" => Standard::Cxx20,
        "++23" | "++2b" => Standard::Cxx23,
        _ => return Err("name a standard such as c++17 or c11".into()),
    })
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

fn kernel_address(symbol: &str) -> Result<KernelAddress, String> {
    match symbol {
        "handle" => Ok(KernelAddress::Handle),
        "stub" => Ok(KernelAddress::Stub),
        _ => Err("a HIP kernel's address is its handle or, to show the bug, its stub".into()),
    }
}

fn locations(level: &str) -> Result<Locations, String> {
    match level {
        "0" => Ok(Locations::Hidden),
        "" | "1" | "2" | "3" | "gdb" | "gdb3" | "line-tables-only" => Ok(Locations::Shown),
        _ => Err("write -g or -g0".into()),
    }
}

/// `-Wp,` and `-Wa,` only look like warnings, and ignoring them would change the program.
fn warning(name: &str) -> Result<String, String> {
    if name.starts_with("p,") || name.starts_with("a,") {
        return Err("chevronc runs no separate preprocessor or assembler; give it the flags directly".into());
    }
    Ok(name.into())
}
