//! Compiles the file that is being explained: as it is, as the other dialect, or for a GPU.

use chevronc_cir::{Architecture, Dialect, Line, Module, Side, Stage};
use chevronc_cirgen::{Account, KernelAddress};
use chevronc_diagnostics::{Colour, Diagnostic, Renderer, SourceMap, SourceText};
use chevronc_passes::{PassError, Pipeline};
use chevronc_syntax::Language;

use crate::failure::Failure;
use crate::frontend::{Outcome, Run};
use crate::input::{Input, Kind};
use crate::report::Reporter;
use crate::settings::Settings;
use crate::target::OffloadArch;

/// The GPUs whose code is shown unless `--offload-arch` names one of the same vendor.
const HIP_DEVICE: &str = "gfx90a";
const CUDA_DEVICE: &str = "sm_90";

/// A source, and how to compile it.
#[derive(Clone)]
pub struct Subject {
    input: Input,
    text: SourceText,
    pub settings: Settings,
}

pub struct Compilation {
    /// What `-emit-cir` prints.
    pub module: Module,
    pub cir: Vec<Line>,
    pub account: Account,
    pub sources: SourceMap,
    pub kernel_address: KernelAddress,
}

impl Subject {
    pub fn read(input: &Input, mut settings: Settings) -> Result<Self, Failure> {
        // The listings are for people, who see each line's source beside it.
        settings.generator.debug = None;
        Ok(Self { input: input.clone(), text: input.read()?, settings })
    }

    /// The same source in another dialect. It keeps the runtime API that it was written for.
    pub fn translated(&self, from: Dialect, to: Dialect) -> Self {
        let mut subject = self.clone();
        subject.input.kind = Kind::Source(if to == Dialect::Hip { Language::Hip } else { Language::Cuda });
        if from != to {
            let header = if from == Dialect::Hip { "hip/hip_runtime.h" } else { "cuda_runtime.h" };
            subject.settings.preprocessor.forced_includes.insert(0, header.into());
        }
        subject
    }

    pub fn with_kernel_address(mut self, kernel_address: KernelAddress) -> Self {
        self.settings.generator.kernel_address = kernel_address;
        self
    }

    pub fn without_warnings(mut self) -> Self {
        self.settings.diagnostics.warnings.hide_all();
        self
    }

    /// The `cpu` device's IR is mostly the loops that stand in for threads, so a GPU's is shown in its place.
    pub fn for_gpu(mut self, dialect: Dialect) -> Self {
        let fits = matches!(&self.settings.device, OffloadArch::Gpu(target)
            if (target.architecture() == Some(Architecture::Nvptx)) == (dialect == Dialect::Cuda));
        if !fits {
            let name = if dialect == Dialect::Hip { HIP_DEVICE } else { CUDA_DEVICE };
            self.settings.device = OffloadArch::from_name(name).expect("the default is a device");
        }
        self
    }

    /// Shows the diagnostics as a compilation would.
    pub fn host_or_report(&self) -> Result<Compilation, Failure> {
        let mut outcome = self.to_abi(Side::Host);
        let mut reporter = Reporter::new(self.settings.diagnostics);
        reporter.show(&outcome.sources, std::mem::take(&mut outcome.diagnostics));
        reporter.verdict()?;
        Ok(self.finish(outcome).expect("a compilation with no error gives a module"))
    }

    /// Shows nothing. A failure is the text of the first error.
    pub fn quietly(&self, side: Side) -> Result<Compilation, String> {
        self.finish(self.to_abi(side))
    }

    /// `module` is at the `abi` stage, and comes back flat.
    pub fn llvm_listing(&self, mut module: Module) -> Result<(Module, Vec<Line>), String> {
        self.run_passes(&mut module, Stage::Flat).map_err(|error| error.to_string())?;
        let lines = chevronc_llvm::listing(&module).map_err(|error| error.to_string())?;
        Ok((module, lines))
    }

    fn to_abi(&self, side: Side) -> Outcome {
        let mut outcome =
            Run { input: &self.input, text: &self.text, side, settings: &self.settings }.compiled();
        if let Some(Err(error)) = outcome.module.as_mut().map(|module| self.run_passes(module, Stage::Abi)) {
            outcome.diagnostics.push(Diagnostic::error(None, error.to_string()));
            outcome.module = None;
        }
        outcome
    }

    fn run_passes(&self, module: &mut Module, stage: Stage) -> Result<(), PassError> {
        Pipeline::new(&self.settings.passes).run_to(module, stage)
    }

    fn finish(&self, outcome: Outcome) -> Result<Compilation, String> {
        let Outcome { module, account, diagnostics, sources, .. } = outcome;
        let Some(module) = module else {
            let renderer = Renderer::new(&sources, Colour::Never);
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            return Err(errors.take(1).map(|error| renderer.render(error)).collect());
        };
        let (cir, kernel_address) = (chevronc_cir::listing(&module), self.settings.generator.kernel_address);
        Ok(Compilation { module, cir, account, sources, kernel_address })
    }
}

impl Compilation {
    pub fn dialect(&self) -> Dialect {
        self.module.offload.as_ref().expect("only CUDA and HIP are explained").dialect
    }
}
