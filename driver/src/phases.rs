//! Takes one input through the phases: the front end of each side, the passes, and LLVM.

use std::thread;

use chevronc_cir::{Architecture, Location, Module, Side, Stage};
use chevronc_diagnostics::{Diagnostic, Place, SourceMap, SourceText};
use chevronc_llvm::Format;
use chevronc_passes::{Event, Image, Pass, PassError, Pipeline};
use chevronc_syntax::preprocessor::TextStyle;

use crate::failure::{self, Failure};
use crate::frontend::{Outcome, Run};
use crate::input::{Input, Kind};
use crate::report::Reporter;
use crate::settings::{Settings, Sides};
use crate::target::OffloadArch;
use crate::{output, stack};

/// The compilation of one input.
pub struct Job<'a> {
    input: &'a Input,
    settings: &'a Settings,
    text: SourceText,
    reporter: Reporter,
    /// Lets an error from a late phase show its source line.
    sources: SourceMap,
}

impl<'a> Job<'a> {
    pub fn new(input: &'a Input, settings: &'a Settings) -> Result<Self, Failure> {
        let reporter = Reporter::new(settings.diagnostics);
        Ok(Self { input, settings, text: input.read()?, reporter, sources: SourceMap::default() })
    }

    pub fn preprocess(&mut self, style: TextStyle) -> Result<Vec<u8>, Failure> {
        let printed = self.run(self.main_side()).preprocessed(style);
        self.reporter.show(&printed.sources, printed.diagnostics);
        self.reporter.verdict().map(|()| printed.text)
    }

    pub fn check(&mut self) -> Result<(), Failure> {
        self.read().map(drop)
    }

    /// The input's module at `stage`, or at the later stage that a `.cir` file has reached.
    pub fn module(&mut self, stage: Stage) -> Result<Module, Failure> {
        let (mut module, device) = self.read()?;
        if self.settings.traces && module.stage == Stage::Source && !module.is_device() {
            chevronc_passes::add_tracing(&mut module);
        }
        let mut options = self.settings.passes.clone();
        match (device, &self.settings.device) {
            (None, _) => {}
            (Some(device), OffloadArch::Cpu) => {
                self.with_pipeline(&options, &mut module, |pipeline, host| {
                    pipeline.join_cpu_device(host, device)
                })?;
            }
            (Some(device), OffloadArch::Gpu(_)) => {
                chevronc_passes::check_agreement(&module, &device)
                    .map_err(|error| self.pass_failure(&module, error))?;
                options.image = Image::Bytes(self.image(device)?);
            }
        }
        self.with_pipeline(&options, &mut module, |pipeline, module| pipeline.run_to(module, stage))?;
        Ok(module)
    }

    /// A `.cir` input's module after just these passes.
    pub fn after_passes(&mut self, passes: &[Pass]) -> Result<Module, Failure> {
        let mut module = self.read_cir()?;
        self.with_pipeline(&self.settings.passes, &mut module, |pipeline, module| {
            pipeline.run(module, passes)
        })?;
        Ok(module)
    }

    /// `module` must be flat.
    pub fn emit(&self, module: &Module, format: Format) -> Result<Vec<u8>, Failure> {
        let options = chevronc_llvm::Options { format, optimization: self.settings.optimization };
        chevronc_llvm::compile(module, &options)
            .map_err(|error| self.fail(module, error.location, error.message))
    }

    /// Shows an error that a late phase found in `module`.
    pub fn fail(&self, module: &Module, location: Location, message: String) -> Failure {
        self.reporter.fail_in(&self.sources, module, location, Diagnostic::error(None, message))
    }

    pub fn has_read(&self, file: &str) -> bool {
        self.sources.has_file(file)
    }

    fn has_device_side(&self) -> bool {
        !matches!(self.input.kind, Kind::Source(language) if !language.is_gpu())
    }

    fn main_side(&self) -> Side {
        if self.settings.sides == Sides::Device && self.has_device_side() { Side::Device } else { Side::Host }
    }

    fn run(&self, side: Side) -> Run<'_> {
        Run { input: self.input, text: &self.text, side, settings: self.settings }
    }

    /// The module of the main side, and that of the device when both sides are built.
    fn read(&mut self) -> Result<(Module, Option<Module>), Failure> {
        if self.input.kind == Kind::Cir {
            return Ok((self.read_cir()?, None));
        }
        let main = self.run(self.main_side());
        let device =
            (self.settings.sides == Sides::Both && self.has_device_side()).then(|| self.run(Side::Device));
        let (main, device) = thread::scope(|scope| {
            let device = device.map(|run| stack::spawn(scope, move || run.compiled()));
            (main.compiled(), device.map(stack::join))
        });
        let Outcome { module, diagnostics, sources, .. } = main;
        self.reporter.show(&sources, diagnostics);
        self.sources = sources;
        let device = device.and_then(|outcome| {
            self.reporter.show(&outcome.sources, outcome.diagnostics);
            outcome.module
        });
        self.reporter.verdict()?;
        Ok((module.expect("a front end that reports no error gives a module"), device))
    }

    fn read_cir(&mut self) -> Result<Module, Failure> {
        let file = &*self.input.name().to_string_lossy();
        self.sources.add_file(file, self.text.clone(), None);
        let module = chevronc_cir::parse(file, &String::from_utf8_lossy(&self.text)).map_err(|error| {
            let place = Place { file, line: error.line, column: error.column };
            self.reporter.fail_at(&self.sources, place, &Diagnostic::error(None, error.message))
        })?;
        if let Err(violations) = chevronc_cir::verify(&module) {
            for violation in violations {
                self.fail(&module, violation.location, violation.message).announce();
            }
            return Err(Failure::Reported);
        }
        Ok(module)
    }

    /// What a GPU's driver loads. NVIDIA's compiles PTX itself.
    fn image(&self, mut device: Module) -> Result<Vec<u8>, Failure> {
        self.with_pipeline(&self.settings.passes, &mut device, |pipeline, device| {
            pipeline.run_to(device, Stage::Flat)
        })?;
        let is_nvidia = device.target.architecture() == Some(Architecture::Nvptx);
        self.emit(&device, if is_nvidia { Format::Assembly } else { Format::Object })
    }

    fn with_pipeline(
        &self,
        options: &chevronc_passes::Options,
        module: &mut Module,
        work: impl FnOnce(&mut Pipeline<'_>, &mut Module) -> Result<(), PassError>,
    ) -> Result<(), Failure> {
        let mut dump = |event, pass, module: &Module| self.dump(event, pass, module);
        work(&mut Pipeline::new(options).observe(&mut dump), module)
            .map_err(|error| self.pass_failure(module, error))
    }

    fn dump(&self, event: Event, pass: Pass, module: &Module) {
        if self.settings.dumps.contains(&(event, pass)) {
            let moment = if event == Event::Before { "Before" } else { "After" };
            let text = chevronc_cir::print(module, self.settings.locations);
            output::to_standard_error(&format!("// -----// IR Dump {moment} {pass} //----- //\n{text}\n"));
        }
    }

    fn pass_failure(&self, module: &Module, error: PassError) -> Failure {
        let diagnostic = match &error {
            PassError::Input { .. } => Diagnostic::error(None, error.to_string()),
            PassError::Unreadable { .. } => Diagnostic::fatal(None, error.to_string()),
            PassError::Broken { .. } => {
                Diagnostic::fatal(None, error.to_string()).with_help(failure::BUG_HELP)
            }
        };
        self.reporter.fail_in(
            &self.sources,
            module,
            error.location().unwrap_or(Location::UNKNOWN),
            diagnostic,
        )
    }
}
