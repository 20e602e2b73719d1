//! The devices that `--offload-arch` names, and what the preprocessor is told of each.

use chevronc_cir::{Architecture, Dialect, Target};
use chevronc_syntax::preprocessor::Device;

/// What clang assumes when `-cc1` names no NVIDIA processor.
const DEFAULT_CAPABILITY: u32 = 52;

/// The processors that LLVM knows. For any other, it would warn and make code for none.
const NVIDIA_PROCESSORS: &str = "20 21 30 32 35 37 50 52 53 60 61 62 70 72 75 80 86 87 88 89 90 90a 100 100a 100f \
                                 101 101a 101f 103 103a 103f 110 110a 110f 120 120a 120f 121 121a 121f";
const AMD_PROCESSORS: &str = "700 701 702 703 704 705 801 802 803 805 810 900 902 904 906 908 909 90a 90c 942 950 \
                              1010 1011 1012 1013 1030 1031 1032 1033 1034 1035 1036 1100 1101 1102 1103 1150 \
                              1151 1152 1153 1200 1201 1250 1251";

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
    pub fn from_name(name: &str) -> Result<Self, String> {
        let gpu = |triple: &str, cpu: Option<String>| Ok(Self::Gpu(Target { cpu, ..Target::new(triple) }));
        // nvcc's virtual architectures stand for the real ones of the same number.
        let name = name.replace("compute_", "sm_");
        let is_one_of = |prefix, known: &str| {
            name.strip_prefix(prefix).is_some_and(|number| known.split(' ').any(|known| known == number))
        };
        match name.as_str() {
            "cpu" => Ok(Self::Cpu),
            "spirv64" => gpu("spirv64-unknown-unknown", None),
            _ if is_one_of("sm_", NVIDIA_PROCESSORS) => gpu("nvptx64-nvidia-cuda", Some(name)),
            _ if is_one_of("gfx", AMD_PROCESSORS) => gpu("amdgcn-amd-amdhsa", Some(name)),
            _ => Err("name a device such as cpu, sm_90, gfx90a or spirv64".into()),
        }
    }

    pub fn runtime(&self) -> Runtime {
        let Self::Gpu(target) = self else { return Runtime::Own };
        match target.architecture() {
            Some(Architecture::Nvptx) => Runtime::Vendor(Dialect::Cuda),
            Some(Architecture::Amdgpu) => Runtime::Vendor(Dialect::Hip),
            _ => Runtime::Own,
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
