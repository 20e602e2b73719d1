//! Chooses the GPU that the CPU plays.
//!
//! Of several architectures it takes the newest, so that no guard on `__CUDA_ARCH__` leaves a kernel empty. With
//! `--device` it takes the newest that runs there, as that GPU's driver would.

use chevronc_abi::{MODELS, Model, PlayedGpu, capability_of};

use super::Code;
use crate::failure::Failure;
use crate::target::OffloadArch;

/// A value of `--device`.
#[derive(Clone, Debug)]
pub enum NamedDevice {
    /// The CPU as itself, whatever GPUs the build names.
    Cpu,
    Gpu(PlayedGpu),
}

impl NamedDevice {
    pub fn parse(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_lowercase();
        if name == "cpu" {
            return Ok(Self::Cpu);
        }
        let product = MODELS.iter().find(|model| model.products.contains(&name.as_str()));
        let device = OffloadArch::from_name(product.map_or(&name, |model| model.architecture)).ok();
        let Some((model, architecture)) = device.and_then(|device| device.model().zip(device.architecture()))
        else {
            let products: Vec<_> = MODELS.iter().flat_map(|model| model.products).copied().collect();
            return Err(format!(
                "name an architecture such as sm_90 or gfx90a, or one of {}",
                products.join(", ")
            ));
        };
        Ok(Self::Gpu(PlayedGpu { model, device: Some(name), architecture, warp_size: model.warp_size }))
    }
}

pub fn choose(device: Option<&NamedDevice>, codes: &[Code]) -> Result<Option<PlayedGpu>, Failure> {
    let candidates: Vec<_> = codes.iter().filter_map(implied_by).collect();
    match device {
        Some(NamedDevice::Cpu) => Ok(None),
        Some(NamedDevice::Gpu(gpu)) if candidates.is_empty() => Ok(Some(gpu.clone())),
        Some(NamedDevice::Gpu(gpu)) => {
            let runs = |candidate: &&PlayedGpu| can_load(gpu.model, candidate);
            let best = newest(candidates.iter().filter(runs)).ok_or_else(|| unsuited(gpu, &candidates))?;
            Ok(Some(PlayedGpu { architecture: best.architecture.clone(), ..gpu.clone() }))
        }
        // Code for both vendors says nothing about which of them is meant.
        None if candidates.iter().any(|other| other.model.vendor != candidates[0].model.vendor) => Ok(None),
        None => Ok(newest(candidates.iter()).cloned()),
    }
}

fn implied_by(code: &Code) -> Option<PlayedGpu> {
    let model = code.device.model()?;
    Some(PlayedGpu { model, device: None, architecture: code.source()?, warp_size: model.warp_size })
}

/// `arch=compute_75,code=sm_86` leaves nothing for a GPU before `sm_86`.
fn can_load(model: &Model, candidate: &PlayedGpu) -> bool {
    model.runs(&candidate.architecture) && (model.is_amd() || model.runs(candidate.model.architecture))
}

fn newest<'a>(candidates: impl Iterator<Item = &'a PlayedGpu>) -> Option<&'a PlayedGpu> {
    candidates.max_by_key(|gpu| {
        let source = &gpu.architecture;
        (gpu.model.rank(), capability_of(source), source.ends_with('a'), source.ends_with('f'))
    })
}

fn unsuited(gpu: &PlayedGpu, candidates: &[PlayedGpu]) -> Failure {
    let name_of =
        |candidate: &PlayedGpu| match candidate.model.is_amd() || !gpu.model.runs(&candidate.architecture) {
            true => candidate.architecture.clone(),
            false => candidate.model.architecture.to_owned(),
        };
    let names: Vec<_> = candidates.iter().map(name_of).collect();
    Failure::usage(format!("code for {} does not run on {}", names.join(" or "), gpu.name()))
        .with_help(format!("name the architecture {}, or none", gpu.model.architecture))
}
