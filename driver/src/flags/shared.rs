//! The flags that mean the same with and without `-cc1`.

use std::path::PathBuf;

use chevronc_cir::{Stage, Target};
use chevronc_passes::{Event, Pass};
use chevronc_syntax::preprocessor::{self, Prelude, TextStyle};
use clap::{ArgMatches, Args};

use super::ImageFlags;
use super::code::CodeFlags;
use super::messages::MessageFlags;
use super::source::SourceFlags;
use crate::listing::OnlyFlags;
use crate::settings::{Goal, Registration, Settings, Sides};
use crate::target::OffloadArch;
use crate::times::Times;

#[derive(Args, Debug)]
#[command(next_help_heading = "What to make")]
pub struct SharedFlags {
    /// Write the result to FILE; - is standard output
    #[arg(short = 'o', long = "output-file", value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print the preprocessed source
    #[arg(short = 'E')]
    preprocess: bool,
    /// With -E, print one side and no line markers
    #[arg(short = 'P')]
    no_line_markers: bool,
    /// With -E, print only the macros
    #[arg(long = "dM")]
    print_macros: bool,
    /// Only check the source
    #[arg(long)]
    fsyntax_only: bool,
    /// Print CIR
    #[arg(long, conflicts_with = "emit_llvm")]
    emit_cir: bool,
    /// Print LLVM IR; with -c, make bitcode
    #[arg(long)]
    pub emit_llvm: bool,
    /// Make assembly, or PTX
    #[arg(short = 'S')]
    pub assembly: bool,
    /// With -emit-cir, print the module as it was generated
    #[arg(long)]
    clangir_disable_passes: bool,
    /// Show the module after each pass, on standard error
    #[arg(long)]
    print_after_all: bool,
    /// Show how long each phase takes
    #[arg(long)]
    ftime_report: bool,
    /// Check every declaration in the included bundled headers, used or not
    #[arg(long)]
    fcheck_bundled_headers: bool,
    /// Let AMD's GPUs add floats with instructions that some kinds of memory ignore
    #[arg(long, overrides_with = "mno_unsafe_fp_atomics", help_heading = "GPU images")]
    munsafe_fp_atomics: bool,
    #[arg(long, hide = true)]
    mno_unsafe_fp_atomics: bool,
    /// These ask for what chevronc always does.
    #[arg(long, alias = "fno-strict-aliasing", hide = true)]
    fclangir: bool,

    #[command(flatten)]
    only: OnlyFlags,
    #[command(flatten)]
    pub source: SourceFlags,
    #[command(flatten)]
    pub code: CodeFlags,
    #[command(flatten)]
    messages: MessageFlags,
    #[command(flatten)]
    images: ImageFlags,
}

impl SharedFlags {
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
        Settings {
            goal,
            sides: Sides::Host,
            host: Target::host(),
            device: OffloadArch::Cpu,
            further_devices: Vec::new(),
            virtual_architectures: Vec::new(),
            played: None,
            stand_in: None,
            images: self.images.clone(),
            ready_image: None,
            registration: Registration::default(),
            makes_module: false,
            preprocessor: preprocessor::Options {
                has_unsafe_float_atomics: self.munsafe_fp_atomics,
                has_rtti: !self.code.fno_rtti,
                ..self.source.preprocessor(prelude, matches)
            },
            gpu: self.code.gpu(),
            generator: self.code.generator(),
            passes: chevronc_passes::Options::default(),
            optimization: self.code.optimization(),
            states_optimization: self.code.states_optimization(),
            contracts_floats: self.code.contracts_floats(),
            only: self.only.clone(),
            locations: self.code.locations(),
            dumps: Pass::ALL
                .iter()
                .filter(|_| self.print_after_all)
                .map(|&pass| (Event::After, pass))
                .collect(),
            diagnostics: self.messages.policy(),
            traces: false,
            adds_checks: false,
            shows_remarks: false,
            times: if self.ftime_report { Times::start() } else { Times::default() },
            checks_bundled_headers: self.fcheck_bundled_headers,
            allows_narrowing: self.messages.allows_narrowing(),
        }
    }
}
