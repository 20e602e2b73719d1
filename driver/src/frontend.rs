//! One run of the front end: one side of a source file becomes text, diagnostics or a CIR module.

use chevronc_cir::{Architecture, DebugDetail, Dialect, Module, Offload, SdkVersion, Side, Target};
use chevronc_cirgen::{Account, Generated, LaunchInterface};
use chevronc_diagnostics::{Diagnostic, SourceMap, SourceText};
use chevronc_sema::{DefaultStream, LaunchApi, tree};
use chevronc_syntax::Arena;
use chevronc_syntax::preprocessor::{self, Header, Printed, TextStyle};
use chevronc_syntax::{Language, Unit};

use crate::bug;
use crate::input::{Input, Kind};
use crate::link;
use crate::settings::Settings;
use crate::target;

const FIRST_CUDA_WITH_CURRENT_LAUNCH: SdkVersion = SdkVersion { major: 9, minor: 2 };

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub input: &'a Input,
    pub text: &'a SourceText,
    pub side: Side,
    pub settings: &'a Settings,
}

pub struct Outcome {
    /// Absent after an error.
    pub module: Option<Module>,
    pub account: Account,
    pub diagnostics: Vec<Diagnostic>,
    pub sources: SourceMap,
    pub headers: Vec<Header>,
}

impl Run<'_> {
    pub fn preprocessed(self, style: TextStyle) -> Printed {
        self.timed("preprocess", || preprocessor::print(&self.source(), &self.preprocessor_options(), style))
    }

    pub fn skipped_lines(self) -> Vec<std::ops::Range<u32>> {
        preprocessor::skipped_lines(&self.source(), &self.preprocessor_options())
    }

    pub fn compiled(self) -> Outcome {
        let (unit, mut diagnostics) = self
            .timed("preprocess", || preprocessor::preprocess(&self.source(), &self.preprocessor_options()));
        let (module, account) =
            bug::in_sources(&unit.sources, || self.module(&unit, &mut diagnostics)).unzip();
        if let Some(cache) = &self.settings.preprocessor.cache {
            cache.save(&unit);
        }
        Outcome {
            module,
            account: account.unwrap_or_default(),
            diagnostics,
            sources: unit.sources,
            headers: unit.headers,
        }
    }

    fn module(self, unit: &Unit, diagnostics: &mut Vec<Diagnostic>) -> Option<(Module, Account)> {
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        let arena = Arena::default();
        let (program, findings) = self.timed("parse and analyse", || {
            chevronc_sema::analyze(unit, &arena, self.analysis_options(unit.language))
        });
        diagnostics.extend(findings);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        let generated = self.timed("generate CIR", || {
            chevronc_cirgen::generate(&program, &self.generator_options(unit.language))
        });
        let Generated { mut module, warnings, account } =
            generated.map_err(|errors| diagnostics.extend(errors)).ok()?;
        diagnostics.extend(warnings);
        if let (Side::Host, Some(release)) = (self.side, self.settings.images.followed) {
            link::changed::record_release(&mut module, release);
        }
        Some((module, account))
    }

    fn timed<T>(self, phase: &str, work: impl FnOnce() -> T) -> T {
        self.settings.times.measure(self.side, phase, work)
    }

    fn source(self) -> preprocessor::Input {
        preprocessor::Input::new(self.input.name(), self.text.clone())
    }

    fn preprocessor_options(self) -> preprocessor::Options {
        preprocessor::Options {
            language: if let Kind::Source(language) = self.input.kind { language } else { Language::Cuda },
            detects_hip: self.input.kind == Kind::GpuSource,
            device: (self.side == Side::Device).then(|| target::device(self.settings)),
            warnings: self.settings.diagnostics.warnings,
            has_exceptions: self.settings.generator.exceptions,
            ..self.settings.preprocessor.clone()
        }
    }

    fn analysis_options(self, language: Language) -> chevronc_sema::Options {
        let has_stream_per_thread = self.settings.gpu.has_stream_per_thread;
        chevronc_sema::Options {
            side: if self.side == Side::Host { tree::Side::Host } else { tree::Side::Device },
            launch_api: if self.has_current_launch(language) { LaunchApi::Modern } else { LaunchApi::Legacy },
            default_stream: if has_stream_per_thread {
                DefaultStream::PerThread
            } else {
                DefaultStream::Shared
            },
            checks_bundled_headers: self.settings.checks_bundled_headers,
            optimizes: self.settings.optimization != Default::default(),
            allows_narrowing: self.settings.allows_narrowing,
            defaults_to_device: self.settings.gpu.defaults_to_device,
            clang: self.settings.gpu.clang_rules,
        }
    }

    fn generator_options(self, language: Language) -> chevronc_cirgen::Options {
        let settings = self.settings;
        let target = if self.side == Side::Host { &settings.host } else { settings.device_target() };
        let is_gpu = target.architecture() != Some(Architecture::X86_64);
        let mut debug = settings.generator.debug.clone();
        // Described variables stay in memory, which would slow an optimised kernel. For GPUs there are only lines.
        if self.side == Side::Device && (is_gpu || settings.generator.optimization_level > 0) {
            debug.iter_mut().for_each(|table| table.detail = DebugDetail::Lines);
        }
        let is_current = self.has_current_launch(language);
        chevronc_cirgen::Options {
            debug,
            name: self.input.name().to_string_lossy().into_owned(),
            target: Target { code_object_version: settings.images.mcode_object_version, ..target.clone() },
            offload: self.offload(language),
            launch_interface: if is_current { LaunchInterface::Current } else { LaunchInterface::Legacy },
            contracts_floats: settings.contracts_floats.unwrap_or(is_gpu),
            ..settings.generator.clone()
        }
    }

    fn offload(self, language: Language) -> Option<Offload> {
        let gpu = &self.settings.gpu;
        let (dialect, sdk_version) = match language {
            Language::Cuda => (Dialect::Cuda, gpu.cuda_version),
            Language::Hip => (Dialect::Hip, None),
            Language::C | Language::Cxx => return None,
        };
        let relocatable_device_code = gpu.has_relocatable_code;
        Some(Offload {
            sdk_version,
            unit_id: gpu.unit_id.clone().or_else(|| relocatable_device_code.then(|| self.own_unit_id())),
            relocatable_device_code,
            ..Offload::new(dialect, self.side)
        })
    }

    /// Differs between the units of a program, and is the same wherever and whenever one is compiled.
    fn own_unit_id(self) -> String {
        let preprocessor::Options { macros, include_folders, forced_includes, .. } =
            &self.settings.preprocessor;
        let mut digest = md5::Context::new();
        digest.consume(format!("{:?}", (self.input.name(), macros, include_folders, forced_includes)));
        digest.consume(&**self.text);
        format!("{:x}", digest.finalize())
    }

    fn has_current_launch(self, language: Language) -> bool {
        match language {
            Language::Hip => self.settings.gpu.hip_has_current_launch,
            _ => self.settings.gpu.cuda_version >= Some(FIRST_CUDA_WITH_CURRENT_LAUNCH),
        }
    }
}
