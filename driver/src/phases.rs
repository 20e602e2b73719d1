//! Takes one input through the phases: the front end of each side, the passes, and LLVM.

use std::thread;
use std::time::Instant;

use chevronc_abi::Model;
use chevronc_cir::{Architecture, Dialect, Location, Locations, Module, Side, Stage};
use chevronc_diagnostics::{Diagnostic, Place, SourceMap, SourceText};
use chevronc_llvm::Format;
use chevronc_passes::{Event, Image, Pass, PassError, Pipeline};
use chevronc_syntax::preprocessor::{Header, TextStyle};

use crate::failure::{self, Failure};
use crate::frontend::{Outcome, Run};
use crate::input::{Input, Kind};
use crate::report::Reporter;
use crate::settings::{Goal, Settings, Sides};
use crate::target::{OffloadArch, Runtime};
use crate::{bug, console, image, names, stack};

/// The compilation of one input.
pub struct Job<'a> {
    input: &'a Input,
    settings: &'a Settings,
    text: SourceText,
    reporter: Reporter,
    /// Lets an error from a late phase show its source line.
    sources: SourceMap,
    /// Nothing follows it, so its memory is left to the system, which frees that faster.
    pub ends_process: bool,
    /// No other file is linked with it.
    pub is_only_input: bool,
    /// Of every side that has been read.
    headers: Vec<Header>,
}

impl<'a> Job<'a> {
    pub fn new(input: &'a Input, settings: &'a Settings) -> Result<Self, Failure> {
        Ok(Self::of_text(input, input.read()?, settings))
    }

    /// For an input that is no file, and only lends its name and kind.
    pub fn of_text(input: &'a Input, text: SourceText, settings: &'a Settings) -> Self {
        Self {
            input,
            settings,
            text,
            reporter: Reporter::new(settings.diagnostics),
            sources: SourceMap::default(),
            ends_process: false,
            is_only_input: false,
            headers: Vec::new(),
        }
    }

    /// With line markers, the text of each device comes first, inside `#if 0`. A cache then sees all that matters.
    pub fn preprocess(&mut self, style: TextStyle) -> Result<Vec<u8>, Failure> {
        let (main, devices) = self.on_each_side(|run| run.preprocessed(style));
        let mut text = Vec::new();
        for device in devices.iter().filter(|_| style == TextStyle::WithLineMarkers) {
            text.extend([&b"#if 0 /* the device side */\n"[..], &device.text, b"#endif\n"].concat());
        }
        text.extend(&main.text);
        for side in [main].into_iter().chain(devices) {
            self.reporter.show(&side.sources, side.diagnostics);
            self.headers.extend(side.headers);
        }
        self.reporter.verdict().map(|()| text)
    }

    pub fn check(&mut self) -> Result<(), Failure> {
        self.read().map(drop)
    }

    /// The input's module at `stage`, or at the later stage that a `.cir` file has reached.
    pub fn module(&mut self, stage: Stage) -> Result<Module, Failure> {
        let (mut module, mut devices) = self.read()?;
        devices.iter().chain([&module]).try_for_each(|side| self.check_memory_limits(side))?;
        if self.settings.adds_checks {
            devices.iter_mut().chain([&mut module]).try_for_each(|side| self.add_checks(side))?;
        }
        if self.settings.traces && module.stage == Stage::Source && !module.is_device() {
            chevronc_passes::add_tracing(&mut module);
        }
        self.announce_gpu(&mut module);
        if module.stage == Stage::Source && !module.is_device() && self.builds_whole_unit() {
            // Only other files need those names, and a debugger stops at each as well as in its kernel.
            let is_whole_program = self.is_only_input && module.symbols.find("main").is_some();
            if !(is_whole_program && self.settings.locations == Locations::Shown) {
                chevronc_passes::add_kernel_names(&mut module);
            }
            if self.settings.runtime() == Runtime::Own {
                chevronc_passes::add_launch_guards(&mut module);
            }
        }
        let mut options = self.settings.passes.clone();
        let (gpus, cpu): (Vec<_>, Vec<_>) = devices.into_iter().partition(is_for_gpu);
        if let Some(image) = self.image(&module, gpus)? {
            options.image = image;
        }
        self.with_pipeline(&options, &mut module, |pipeline, module| {
            cpu.into_iter().try_for_each(|device| pipeline.join_cpu_device(module, device))?;
            pipeline.run_to(module, stage)
        })?;
        Ok(module)
    }

    /// The device side, at the first stage, for a program that loads it while it runs.
    pub fn detached_module(&mut self) -> Result<Module, Failure> {
        let mut module = self.module(Stage::Source)?;
        match module.offload.as_ref().filter(|_| module.is_device()).map(|offload| offload.dialect) {
            Some(Dialect::Cuda) => chevronc_passes::name_statics_plainly(&mut module),
            Some(Dialect::Hip) => {}
            None => {
                return Err(Failure::error(format!("'{}' has no device side", self.input.name().display())));
            }
        }
        Ok(module)
    }

    /// Takes a device module through the passes that remain.
    pub fn lower(&self, module: &mut Module) -> Result<(), Failure> {
        self.with_pipeline(&self.settings.passes, module, |pipeline, module| {
            pipeline.run_to(module, Stage::Flat)
        })
    }

    /// A `.cir` input's module after just these passes.
    pub fn after_passes(&mut self, passes: &[Pass]) -> Result<Module, Failure> {
        let mut module = self.read_cir()?;
        self.with_pipeline(&self.settings.passes, &mut module, |pipeline, module| {
            pipeline.run(module, passes)
        })?;
        Ok(module)
    }

    /// `module` must be flat, and may lose its bodies.
    pub fn emit(&self, module: &mut Module, format: Format) -> Result<Vec<u8>, Failure> {
        self.settings.times.measure(side_of(module), "LLVM", || {
            if is_for_gpu(module) {
                return self.build_image(module, |build| build.compile(format));
            }
            let options = chevronc_llvm::Options {
                // Whatever reads the text verifies it. That leaves only CIR from outside to be refused here.
                verifies: format != Format::Text || self.input.kind == Kind::Cir || cfg!(debug_assertions),
                frees_memory: !self.ends_process,
                ..chevronc_llvm::Options::new(format, self.settings.optimization_of(module))
            };
            bug::in_module(&mut *module, |module| chevronc_llvm::compile_and_empty(module, &options))
                .map_err(|error| self.fail(module, error.location, error.message))
        })
    }

    /// A flat device module as a file that a program loads while it runs.
    pub fn loadable(&self, module: &mut Module) -> Result<Vec<u8>, Failure> {
        match is_for_gpu(module) {
            true => self.build_image(module, |build| build.embedded()).map(image::package_alone),
            false => image::for_cpu::build(self, module, self.settings),
        }
    }

    pub fn print(&self, module: &Module) -> Vec<String> {
        let print = || chevronc_cir::print_in_parts(module, self.settings.locations);
        self.settings.times.measure(side_of(module), "print CIR", print)
    }

    /// Shows an error that a late phase found in `module`.
    pub fn fail(&self, module: &Module, location: Location, message: String) -> Failure {
        self.reporter.fail_in(&self.sources, module, location, Diagnostic::error(None, message))
    }

    pub fn has_read(&self, file: &str) -> bool {
        self.sources.has_file(file)
    }

    pub fn headers(&self) -> &[Header] {
        &self.headers
    }

    fn add_checks(&self, module: &mut Module) -> Result<(), Failure> {
        if module.stage != Stage::Source || is_for_gpu(module) {
            return Err(Failure::error(
                "--check needs a source file, or the host's CIR at the 'source' stage",
            ));
        }
        chevronc_passes::add_checks(module, &|file| {
            let lines = self.sources.lines(file);
            let lines = lines
                .map(|(position, text)| (position.line, String::from_utf8_lossy(text).trim_end().to_owned()));
            (!self.settings.preprocessor.is_system_header(file.as_ref())).then(|| lines.collect())
        });
        Ok(())
    }

    fn check_memory_limits(&self, module: &Module) -> Result<(), Failure> {
        let is_unlowered_device = module.is_device() && module.stage == Stage::Source;
        let Some(offload) = module.offload.as_ref().filter(|_| is_unlowered_device) else { return Ok(()) };
        let (model, architecture) = match &self.settings.played {
            _ if is_for_gpu(module) => {
                let device = OffloadArch::Gpu(module.target.clone());
                // For SPIR-V, only the driver that loads it knows the limits.
                let Some(known) = device.model().zip(device.architecture()) else { return Ok(()) };
                known
            }
            Some(gpu) => (gpu.model, gpu.architecture.clone()),
            None if offload.dialect == Dialect::Hip => (&Model::CPU_FOR_HIP, String::new()),
            None => (&Model::CPU, String::new()),
        };
        chevronc_passes::check_memory_limits(module, model, &architecture)
            .map_err(|error| self.pass_failure(module, error))
    }

    /// A plain C or C++ file gets no tie to the runtime, unless it is compiled straight into a program.
    fn announce_gpu(&self, module: &mut Module) {
        let has_runtime = module.offload.is_some() || self.settings.goal == Goal::Program;
        if let Some(gpu) = &self.settings.played
            && has_runtime
            && module.stage == Stage::Source
            && !module.is_device()
        {
            chevronc_passes::announce_gpu(module, gpu);
        }
    }

    /// Printed IR, and a side by itself, have only what clang's would.
    fn builds_whole_unit(&self) -> bool {
        let is_machine_code =
            matches!(self.settings.goal, Goal::Program | Goal::Llvm(Format::Object | Format::Assembly));
        is_machine_code && self.settings.sides == Sides::Both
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

    /// The outcome for the main side, and that for each device when both sides are built.
    fn on_each_side<T: Send>(&self, work: impl Fn(Run<'_>) -> T + Copy + Send) -> (T, Vec<T>) {
        let builds_devices = self.settings.sides == Sides::Both && self.has_device_side();
        let for_device = |device: &OffloadArch| Settings { device: device.clone(), ..self.settings.clone() };
        let each_device: Vec<_> =
            self.settings.devices().filter(|_| builds_devices).map(for_device).collect();
        thread::scope(|scope| {
            let runs = each_device.iter().map(|settings| Run { settings, ..self.run(Side::Device) });
            let devices: Vec<_> = runs.map(|run| stack::spawn(scope, move || work(run))).collect();
            (work(self.run(self.main_side())), devices.into_iter().map(stack::join).collect())
        })
    }

    /// The module of the main side, and that of each device when both sides are built.
    fn read(&mut self) -> Result<(Module, Vec<Module>), Failure> {
        if self.input.kind == Kind::Cir {
            return Ok((self.read_cir()?, Vec::new()));
        }
        let (main, devices) = self.on_each_side(|run| run.compiled());
        let Outcome { module, diagnostics, sources, headers, .. } = main;
        self.reporter.show(&sources, diagnostics);
        (self.sources, self.headers) = (sources, headers);
        let devices = devices.into_iter().filter_map(|outcome| {
            self.reporter.show(&outcome.sources, outcome.diagnostics);
            self.headers.extend(outcome.headers);
            outcome.module
        });
        let devices = devices.collect();
        self.reporter.verdict()?;
        Ok((module.expect("a front end that reports no error gives a module"), devices))
    }

    fn read_cir(&mut self) -> Result<Module, Failure> {
        let file = &*self.input.name().to_string_lossy();
        self.sources.add_file(file, self.text.clone(), None);
        let text = self.text.to_text();
        let parse = || chevronc_cir::parse(file, &text);
        let module = self.settings.times.measure(Side::Host, "read CIR", parse).map_err(|error| {
            let place = Place { file, line: error.line, column: error.column };
            let line = text.lines().nth(error.line as usize - 1).unwrap_or_default();
            let mut diagnostic = Diagnostic::error(None, error.message);
            if let Some(advice) =
                line.get(error.column as usize - 1..).and_then(chevronc_syntax::lookalike_advice)
            {
                diagnostic = diagnostic.with_help(advice);
            }
            self.reporter.fail_at(&self.sources, place, &diagnostic)
        })?;
        if let Err(violations) = chevronc_cir::verify(&module) {
            for violation in violations {
                self.fail(&module, violation.location, violation.message).announce();
            }
            return Err(Failure::Reported);
        }
        Ok(module)
    }

    /// What `host` registers for GPUs, if anything.
    fn image(&self, host: &Module, gpus: Vec<Module>) -> Result<Option<Image>, Failure> {
        let Some(dialect) = host.offload.as_ref().map(|offload| offload.dialect) else { return Ok(None) };
        if let Some(file) = &self.settings.ready_image {
            return image::package_ready(file, dialect, self.settings).map(Some);
        }
        let mut images = Vec::new();
        for mut device in gpus {
            chevronc_passes::check_agreement(host, &device)
                .map_err(|error| self.pass_failure(host, error))?;
            self.with_pipeline(&self.settings.passes, &mut device, |pipeline, device| {
                pipeline.run_to(device, Stage::Flat)
            })?;
            images.extend(
                self.settings
                    .times
                    .measure(Side::Device, "LLVM", || self.build_image(&device, |build| build.embedded()))?,
            );
        }
        (!images.is_empty()).then(|| image::package(images, dialect, self.settings)).transpose()
    }

    fn build_image<T>(&self, module: &Module, work: impl FnOnce(image::Build<'_>) -> T) -> T {
        let fail = |location, error| self.reporter.fail_in(&self.sources, module, location, error);
        work(image::Build { module, settings: self.settings, fail: &fail })
    }

    fn with_pipeline(
        &self,
        options: &chevronc_passes::Options,
        module: &mut Module,
        work: impl FnOnce(&mut Pipeline<'_>, &mut Module) -> Result<(), PassError>,
    ) -> Result<(), Failure> {
        let mut start = Instant::now();
        let mut observe = |event, pass, module: &Module| {
            if event == Event::After {
                self.settings.times.add(side_of(module), pass, start.elapsed());
            }
            self.dump(event, pass, module);
            start = Instant::now();
        };
        let mut pipeline = Pipeline::new(options).observe(&mut observe);
        bug::in_module(&mut *module, |module| work(&mut pipeline, module))
            .map_err(|error| self.pass_failure(module, error))?;
        if self.settings.shows_remarks {
            pipeline.remarks.iter().for_each(|remark| self.reporter.remark(&self.sources, remark));
        }
        Ok(())
    }

    fn dump(&self, event: Event, pass: Pass, module: &Module) {
        if self.settings.dumps.contains(&(event, pass)) {
            let moment = if event == Event::Before { "Before" } else { "After" };
            let text = self.print(module).concat();
            console::show(&format!("// -----// IR Dump {moment} {pass} //----- //\n{text}\n"));
        }
    }

    fn pass_failure(&self, module: &Module, error: PassError) -> Failure {
        let diagnostic = match &error {
            PassError::Input { .. } => Diagnostic::error(None, names::demangle_quoted(&error.to_string())),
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

fn is_for_gpu(module: &Module) -> bool {
    module.target.architecture() != Some(Architecture::X86_64)
}

fn side_of(module: &Module) -> Side {
    if module.is_device() { Side::Device } else { Side::Host }
}
