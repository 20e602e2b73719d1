//! The devices that `--offload-arch` names, and what the preprocessor is told of each.

use chevronc_cir::{Architecture, Target};
use chevronc_syntax::preprocessor::Device;

/// What clang assumes when `-cc1` names no NVIDIA processor.
const DEFAULT_CAPABILITY: u32 = 52;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OffloadArch {
    /// Kernels run on the host's processor, and share its target.
    Cpu,
    Gpu(Target),
}

impl OffloadArch {
    pub fn from_name(name: &str) -> Result<Self, String> {
        let gpu = |triple: &str, cpu: Option<String>| Ok(Self::Gpu(Target { cpu, ..Target::new(triple) }));
        // nvcc's virtual architectures stand for the real ones of the same number.
        let name = name.replace("compute_", "sm_");
        match name.as_str() {
            "cpu" => Ok(Self::Cpu),
            "spirv64" => gpu("spirv64-unknown-unknown", None),
            _ if capability(&name).is_some() => gpu("nvptx64-nvidia-cuda", Some(name)),
            _ if is_amd_processor(&name) => gpu("amdgcn-amd-amdhsa", Some(name)),
            _ => Err("name a device such as cpu, sm_90, gfx90a or spirv64".into()),
        }
    }
}

/// 90 for `sm_90` and `sm_90a`.
fn capability(processor: &str) -> Option<u32> {
    let number = processor.strip_prefix("sm_")?;
    number
        .strip_suffix(['a', 'f'])
        .unwrap_or(number)
        .parse()
        .ok()
        .filter(|number| (10..1000).contains(number))
}

fn is_amd_processor(processor: &str) -> bool {
    let version = processor.strip_prefix("gfx").unwrap_or_default();
    (3..=4).contains(&version.len()) && version.chars().all(|digit| digit.is_ascii_hexdigit())
}

/// Describes the target of a device side.
pub fn device(target: &Target) -> Device {
    match target.architecture() {
        Some(Architecture::Nvptx) => Device::Nvptx {
            capability: target.cpu.as_deref().and_then(capability).unwrap_or(DEFAULT_CAPABILITY),
        },
        Some(Architecture::Amdgpu) => {
            Device::Amdgpu { processor: target.cpu.clone().filter(|processor| is_amd_processor(processor)) }
        }
        Some(Architecture::Spirv) => Device::Spirv,
        Some(Architecture::X86_64) | None => Device::Cpu,
    }
}
