//! The devices that `--offload-arch` names, and what the preprocessor is told of each.

use chevronc_abi::{Model, capability_of};
use chevronc_cir::{Architecture, Dialect, Target};
use chevronc_syntax::preprocessor::Device;

use crate::settings::Settings;

/// What clang assumes when `-cc1` names no NVIDIA processor.
const DEFAULT_NVIDIA_PROCESSOR: &str = "sm_52";
/// LLVM still knows these, which have no model of their own.
const ANCIENT_CAPABILITIES: [u32; 6] = [20, 21, 30, 32, 35, 37];

/// The features that may follow the name of an AMD processor, in their proper order, and how the names of the
/// processors that have each begin.
const AMD_FEATURES: [(&str, &[&str]); 2] = [
    ("sramecc", &["gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx9-4-"]),
    ("xnack", &["gfx801", "gfx810", "gfx9", "gfx101", "gfx10-1-"]),
];

const UNKNOWN_DEVICE: &str = "name a device such as cpu, sm_90, gfx90a or spirv64";

/// The library that a program calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Own,
    Vendor(Dialect),
}

impl Runtime {
    /// A vendor's runtime serves a program whose devices are all that vendor's.
    pub fn of<'a>(devices: impl IntoIterator<Item = &'a OffloadArch>) -> Self {
        let runtimes = devices.into_iter().map(OffloadArch::runtime);
        runtimes.reduce(|one, other| if one == other { one } else { Self::Own }).unwrap_or(Self::Own)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OffloadArch {
    /// Kernels run on the host's processor, and share its target.
    Cpu,
    Gpu(Target),
}

impl OffloadArch {
    /// Takes only processors that LLVM knows. For any other, it would warn and make code for none.
    pub fn from_name(name: &str) -> Result<Self, String> {
        // nvcc's virtual architectures stand for the real ones of the same number.
        let name = name.replace("compute_", "sm_");
        match name.as_str() {
            "cpu" => Ok(Self::Cpu),
            "spirv64" => Ok(Self::Gpu(Target::new("spirv64-unknown-unknown"))),
            "amdgcnspirv" => Ok(Self::Gpu(Target::new("spirv64-amd-amdhsa"))),
            _ if name.starts_with("gfx") => amd_target(&name).map(Self::Gpu),
            _ if is_nvidia_processor(&name) => {
                Ok(Self::Gpu(Target { cpu: Some(name), ..Target::new("nvptx64-nvidia-cuda") }))
            }
            _ => Err(UNKNOWN_DEVICE.into()),
        }
    }

    pub fn runtime(&self) -> Runtime {
        let Self::Gpu(target) = self else { return Runtime::Own };
        match target.architecture() {
            Some(Architecture::Nvptx) => Runtime::Vendor(Dialect::Cuda),
            _ if target.amd_code_object_version().is_some() => Runtime::Vendor(Dialect::Hip),
            _ => Runtime::Own,
        }
    }

    /// Such as `sm_90a` or `gfx90a:xnack+`, if this is one processor of a vendor's.
    pub fn architecture(&self) -> Option<String> {
        let Self::Gpu(target) = self else { return None };
        architecture_of(target)
    }

    pub fn model(&self) -> Option<&'static Model> {
        Model::named(&self.architecture()?)
    }
}

fn is_nvidia_processor(name: &str) -> bool {
    let Some(capability) = capability_of(name) else { return false };
    let plain = format!("sm_{capability}");
    let is_known = ANCIENT_CAPABILITIES.contains(&capability)
        || Model::named(name).is_some_and(|model| model.architecture == plain);
    match name.strip_prefix(&plain) {
        Some("") => is_known,
        Some("a") => is_known && capability >= 90,
        Some("f") => is_known && capability >= 100,
        _ => false,
    }
}

/// Reads a processor and its features, as in `gfx90a:sramecc-:xnack+`.
fn amd_target(name: &str) -> Result<Target, String> {
    let mut parts = name.split(':');
    let processor = match parts.next().unwrap_or(name) {
        // These were the prototypes of gfx942. Builds for ROCm 6 list them, and LLVM has dropped them.
        "gfx940" | "gfx941" => "gfx942",
        other => other,
    };
    Model::named(processor).ok_or(UNKNOWN_DEVICE)?;
    let mut features: Vec<String> = Vec::new();
    for part in parts {
        let Some(feature) = part.strip_suffix(['+', '-']) else {
            return Err("a feature ends in + or -, as in gfx90a:xnack+".into());
        };
        let is_offered = AMD_FEATURES.iter().any(|(known, processors)| {
            *known == feature && processors.iter().any(|start| processor.starts_with(start))
        });
        if !is_offered {
            return Err(format!("{processor} has no feature '{feature}'"));
        }
        if features.iter().any(|earlier| earlier.ends_with(feature)) {
            return Err(format!("the feature '{feature}' is named twice"));
        }
        features.push(format!("{}{feature}", &part[feature.len()..]));
    }
    features.sort_by(|one, other| one[1..].cmp(&other[1..]));
    Ok(Target { cpu: Some(processor.into()), features, ..Target::new("amdgcn-amd-amdhsa") })
}

/// `-cc1` takes any text for a processor, and only a well-formed one is an architecture.
fn architecture_of(target: &Target) -> Option<String> {
    let processor = target.cpu.clone();
    match target.architecture()? {
        Architecture::Nvptx => {
            let is_plausible =
                |name: &String| capability_of(name).is_some_and(|number| (10..1000).contains(&number));
            Some(processor.filter(is_plausible).unwrap_or(DEFAULT_NVIDIA_PROCESSOR.into()))
        }
        Architecture::Amdgpu => {
            let mut name = processor.filter(|processor| is_amd_processor(processor))?;
            for (feature, _) in AMD_FEATURES {
                if let Some(sign) =
                    target.features.iter().rev().find_map(|stated| stated.strip_suffix(feature))
                {
                    name += &format!(":{feature}{sign}");
                }
            }
            Some(name)
        }
        Architecture::X86_64 | Architecture::Spirv => None,
    }
}

fn is_amd_processor(processor: &str) -> bool {
    let Some(version) = processor.strip_prefix("gfx") else { return false };
    let is_number =
        (3..=4).contains(&version.len()) && version.chars().all(|digit| digit.is_ascii_hexdigit());
    is_number || version.ends_with("-generic") && Model::named(processor).is_some()
}

/// Describes the device side that `settings` are for.
pub fn device(settings: &Settings) -> Device {
    let architecture = settings.source_architecture();
    let target = settings.device_target();
    match target.architecture() {
        Some(Architecture::Nvptx) => {
            Device::Nvptx { architecture: architecture.expect("NVIDIA's targets have a default processor") }
        }
        Some(Architecture::Amdgpu) => {
            let is_wide = target.features.iter().any(|feature| feature == "+wavefrontsize64");
            let model = settings.device.model().filter(|_| !is_wide);
            Device::Amdgpu { architecture, warp_size: model.map_or(64, |model| model.warp_size) }
        }
        Some(Architecture::Spirv) => Device::Spirv,
        Some(Architecture::X86_64) | None => Device::Cpu { architecture },
    }
}
