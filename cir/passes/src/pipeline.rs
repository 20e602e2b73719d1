//! Runs passes in order, with observers and the verifier around each.

use chevronc_cir::{DeviceImage, Location, Module, Stage, verify};

use crate::cpu::{self, is_cpu_device};
use crate::offload::agreement::check_agreement;
use crate::opencl::{self, is_opencl_device};
use crate::{
    Options, Pass, PassError, Remark, arithmetic, asm, convention, dynamic_cast, flatten, printf,
    registration, target, vectors,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Before,
    After,
}

type Observer<'a> = &'a mut dyn FnMut(Event, Pass, &Module);

pub struct Pipeline<'a> {
    options: &'a Options,
    observer: Option<Observer<'a>>,
    pub remarks: Vec<Remark>,
}

impl<'a> Pipeline<'a> {
    pub fn new(options: &'a Options) -> Self {
        Pipeline { options, observer: None, remarks: Vec::new() }
    }

    /// Shows the module to `observer` on both sides of each pass.
    pub fn observe(self, observer: Observer<'a>) -> Self {
        Pipeline { observer: Some(observer), ..self }
    }

    /// Takes a verified module from the stage that it records to `stage`.
    pub fn run_to(&mut self, module: &mut Module, stage: Stage) -> Result<(), PassError> {
        let start = module.stage;
        let mut remaining = Pass::ALL.iter().filter(|pass| start < pass.stage() && pass.stage() <= stage);
        remaining.try_for_each(|&pass| self.step(module, pass))
    }

    /// Runs just these passes on a verified module, which advances a stage when that stage's work is done.
    pub fn run(&mut self, module: &mut Module, passes: &[Pass]) -> Result<(), PassError> {
        passes.iter().try_for_each(|&pass| self.step(module, pass))
    }

    /// Takes both sides of a unit for the `cpu` device from the `source` stage to one `flat` module, `host`.
    /// The location of an error names a file of `host`.
    pub fn join_cpu_device(&mut self, host: &mut Module, mut device: Module) -> Result<(), PassError> {
        check_agreement(host, &device)?;
        if let Some(offload) = &mut host.offload {
            offload.image = Some(DeviceImage::External);
        }
        self.run_to(host, Stage::Flat)?;
        self.run_to(&mut device, Stage::Flat).map_err(|error| {
            error.relocated(|location| Location {
                file: host.names.intern(&device.names[location.file]),
                ..location
            })
        })?;
        cpu::join(host, device);
        check(host, Pass::CpuKernels)
    }

    fn step(&mut self, module: &mut Module, pass: Pass) -> Result<(), PassError> {
        if !applies(pass, module) {
            return Ok(());
        }
        self.notify(Event::Before, pass, module);
        if module.stage < pass.stage() {
            self.apply(module, pass)?;
        }
        self.notify(Event::After, pass, module);
        check(module, pass)
    }

    fn apply(&mut self, module: &mut Module, pass: Pass) -> Result<(), PassError> {
        if let Some(missing) = missing_before(pass, module) {
            let message = format!("the pass '{pass}' needs '{missing}' before it");
            return Err(PassError::Input { message, location: None });
        }
        match pass {
            Pass::CxxabiLowering => dynamic_cast::lower(module),
            Pass::TargetLowering => target::lower(module),
            Pass::Registration => registration::register(module, &self.options.image)?,
            Pass::CallConvLowering => convention::lower(module),
            Pass::ExpandPrintf => printf::expand(module)?,
            Pass::ExpandVectors => vectors::expand(module),
            Pass::ExpandAsm => asm::expand(module)?,
            Pass::DefineArithmetic => arithmetic::define(module, self.options.model),
            Pass::Flatten => flatten::flatten_module(module),
            Pass::CpuKernels => cpu::lower_kernels(module, self.options, &mut self.remarks)?,
            Pass::OpenclKernels => opencl::lower_kernels(module),
        }
        if completes_stage(pass, module) {
            module.stage = pass.stage();
        }
        Ok(())
    }

    fn notify(&mut self, event: Event, pass: Pass, module: &Module) {
        if let Some(observer) = &mut self.observer {
            observer(event, pass, module);
        }
    }
}

/// Whether the pass is for every module, or for one like this.
fn applies(pass: Pass, module: &Module) -> bool {
    match pass {
        Pass::CxxabiLowering => dynamic_cast::is_needed(module),
        Pass::ExpandVectors => vectors::is_needed(module),
        Pass::ExpandAsm => asm::is_needed(module),
        Pass::DefineArithmetic => module.is_device(),
        Pass::CpuKernels => is_cpu_device(module),
        Pass::OpenclKernels => is_opencl_device(module),
        _ => true,
    }
}

/// The pass whose work `pass` builds on, if the module lacks that work.
fn missing_before(pass: Pass, module: &Module) -> Option<Pass> {
    match pass {
        Pass::TargetLowering | Pass::CallConvLowering if dynamic_cast::is_needed(module) => {
            Some(Pass::CxxabiLowering)
        }
        Pass::CallConvLowering if !target::is_lowered(module) => Some(Pass::TargetLowering),
        Pass::ExpandPrintf | Pass::CpuKernels | Pass::OpenclKernels if module.stage == Stage::Source => {
            Some(Pass::CallConvLowering)
        }
        Pass::CpuKernels | Pass::OpenclKernels if let Some(pass) = missing_expansion(module) => Some(pass),
        Pass::CpuKernels | Pass::OpenclKernels if !flatten::is_flat(module) => Some(Pass::Flatten),
        _ => None,
    }
}

/// A pass that has yet to remove an operation that no back end knows.
fn missing_expansion(module: &Module) -> Option<Pass> {
    let printf = printf::is_needed(module).then_some(Pass::ExpandPrintf);
    printf.or_else(|| [Pass::ExpandVectors, Pass::ExpandAsm].into_iter().find(|&pass| applies(pass, module)))
}

fn completes_stage(pass: Pass, module: &Module) -> bool {
    match pass {
        Pass::CallConvLowering | Pass::CpuKernels | Pass::OpenclKernels => true,
        Pass::Flatten => {
            module.stage == Stage::Abi
                && !is_cpu_device(module)
                && !is_opencl_device(module)
                && missing_expansion(module).is_none()
        }
        Pass::CxxabiLowering
        | Pass::TargetLowering
        | Pass::Registration
        | Pass::ExpandPrintf
        | Pass::ExpandVectors
        | Pass::ExpandAsm
        | Pass::DefineArithmetic => false,
    }
}

/// In a debug build, blames `pass` for whatever the verifier finds.
fn check(module: &Module, pass: Pass) -> Result<(), PassError> {
    if !cfg!(debug_assertions) {
        return Ok(());
    }
    verify(module).map(drop).map_err(|mut violations| {
        let first = violations.swap_remove(0);
        let location = first.location.is_known().then_some(first.location);
        PassError::Broken { pass, message: first.message, location }
    })
}
