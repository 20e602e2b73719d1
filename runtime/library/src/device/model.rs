//! The GPU that the devices play. Each unit that was compiled for one says so before it registers anything.
//!
//! A process has one model, so units that disagree get the one that serves them all, or end the program.

use std::ffi::CStr;
use std::sync::Mutex;

use chevronc_abi::{Model, PlayedGpu};

use crate::kernel::report;
use crate::{Dialect, lock};

const ADVICE: &str = "compile all of its files with the same --device or architecture";

struct Announced {
    gpus: Vec<PlayedGpu>,
    /// The one that serves them all.
    chosen: Option<PlayedGpu>,
    /// Of the kernels that have been registered, the latest last.
    warp_sizes: Vec<u32>,
}

static ANNOUNCED: Mutex<Announced> =
    Mutex::new(Announced { gpus: Vec::new(), chosen: None, warp_sizes: Vec::new() });

impl Announced {
    fn add_gpu(&mut self, gpu: PlayedGpu) -> Result<(), String> {
        if self.gpus.contains(&gpu) {
            return Ok(());
        }
        let mut chosen = &gpu;
        for other in &self.gpus {
            chosen = other.serving(chosen).ok_or_else(|| {
                let (one, another) = (describe(other), describe(chosen));
                format!("one part of this program is compiled for {one} and another for {another}; {ADVICE}")
            })?;
        }
        self.chosen = Some(chosen.clone());
        self.gpus.push(gpu);
        self.check_warp_sizes()
    }

    fn add_warp_size(&mut self, warp_size: u32) -> Result<(), String> {
        self.warp_sizes.retain(|&other| other != warp_size);
        self.warp_sizes.push(warp_size);
        self.check_warp_sizes()
    }

    /// The host sizes its arrays by the one width that the device reports.
    fn check_warp_sizes(&self) -> Result<(), String> {
        let Some(gpu) = &self.chosen else { return Ok(()) };
        match self.warp_sizes.iter().find(|&&lanes| lanes != gpu.warp_size) {
            Some(lanes) => Err(format!(
                "one part of this program is compiled for {} and another for warps of {lanes}; {ADVICE}",
                describe(gpu)
            )),
            None => Ok(()),
        }
    }
}

fn describe(gpu: &PlayedGpu) -> String {
    format!("{} (warps of {})", gpu.name(), gpu.warp_size)
}

/// `device` is empty unless `--device` named one.
pub fn announce(model: &CStr, device: &CStr, architecture: &CStr, warp_size: u32) {
    let text = |name: &CStr| name.to_string_lossy().into_owned();
    let model = Model::named(&text(model)).unwrap_or_else(|| {
        report::wrong_call(&format!(
            "this runtime does not know the GPU {}; link with a newer one",
            text(model)
        ))
    });
    let device = (!device.is_empty()).then(|| text(device));
    let outcome =
        lock(&ANNOUNCED).add_gpu(PlayedGpu { model, device, architecture: text(architecture), warp_size });
    outcome.unwrap_or_else(|problem| report::wrong_call(&problem));
}

/// Fails if kernels with such warps do not suit the model.
pub fn add_warp_size(warp_size: u32) -> Result<(), String> {
    lock(&ANNOUNCED).add_warp_size(warp_size)
}

pub fn played() -> Option<PlayedGpu> {
    lock(&ANNOUNCED).chosen.clone()
}

pub fn current(dialect: Dialect) -> &'static Model {
    match (&lock(&ANNOUNCED).chosen, dialect) {
        (Some(gpu), _) => gpu.model,
        (None, Dialect::Cuda) => &Model::CPU,
        (None, Dialect::Hip) => &Model::CPU_FOR_HIP,
    }
}

/// The width of a warp is chosen when kernels are compiled, so the device reports theirs.
pub fn warp_size() -> u32 {
    let announced = lock(&ANNOUNCED);
    let of_gpu = announced.chosen.as_ref().map(|gpu| gpu.warp_size);
    of_gpu.or(announced.warp_sizes.last().copied()).unwrap_or(Model::CPU.warp_size)
}
