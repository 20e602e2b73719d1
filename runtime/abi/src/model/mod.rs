//! The GPUs that the CPU device can play: what each allows a kernel, and what it says about itself.
//!
//! A model is an architecture, so it holds what decides whether a program works. The size and speed of a board are
//! not here, since those remain the host's.

mod occupancy;
mod table;

pub use occupancy::Demand;
pub use table::MODELS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    Nvidia,
    Amd,
}

/// Sizes are in bytes. What is "resident" is on one multiprocessor, or on one of AMD's compute units.
#[derive(Debug, PartialEq, Eq)]
pub struct Model {
    /// As `--offload-arch` spells it.
    pub architecture: &'static str,
    /// The boards that `--device` knows by name.
    pub products: &'static [&'static str],
    /// `None` for the CPU device as itself.
    pub vendor: Option<Vendor>,
    pub warp_size: u32,
    pub max_block: [u32; 3],
    pub registers_per_block: u32,
    pub constant_memory: u32,
    /// What a block has without asking for more.
    pub shared_per_block: u32,
    /// What it can ask for.
    pub shared_opt_in: u32,
    pub resident_shared: u32,
    pub resident_threads: u32,
    pub resident_blocks: u32,
    /// What the driver keeps for itself in each block's shared memory.
    pub reserved_shared: u32,
    /// A block's shared memory is allocated in these units.
    pub shared_granule: u32,
    /// The sizes, in KB and below the whole, to which shared memory can shrink in favour of the L1 cache.
    pub carveouts: &'static [u32],
    /// AMD's name for code that runs on this processor and its kin.
    pub generic: Option<&'static str>,
}

impl Model {
    /// Finds a product such as `h100`, or the model that runs code for `sm_90a`, `gfx90a:xnack+` or `gfx11-generic`.
    pub fn named(name: &str) -> Option<&'static Model> {
        let processor = processor_of(name);
        let is_meant = |model: &&Model| {
            model.architecture == processor
                || model.products.contains(&name)
                || model.generic == Some(processor)
        };
        match capability_of(name) {
            Some(..Self::OLDEST_CAPABILITY) => MODELS.first(),
            _ => MODELS.iter().find(is_meant),
        }
    }

    pub fn is_amd(&self) -> bool {
        self.vendor == Some(Vendor::Amd)
    }

    /// The major and the minor version: 8.6 for `sm_86`, 9.0 for `gfx90a` and 10.3 for `gfx1030`.
    pub fn version(&self) -> [u32; 2] {
        let number = match self.architecture.strip_prefix("gfx") {
            // The last character is the stepping.
            Some(digits) => digits[..digits.len() - 1].parse().ok(),
            None => capability_of(self.architecture),
        };
        let number = number.unwrap_or(Self::CPU_CAPABILITY);
        [number / 10, number % 10]
    }

    /// Whether the real GPU could run code that was compiled for `architecture`.
    ///
    /// NVIDIA's PTX runs on every later GPU, unless its suffix ties it to one architecture (`a`) or family (`f`).
    pub fn runs(&self, architecture: &str) -> bool {
        let processor = processor_of(architecture);
        match (capability_of(self.architecture), capability_of(architecture)) {
            (Some(own), Some(wanted)) if architecture.ends_with('a') => wanted == own,
            (Some(own), Some(wanted)) if architecture.ends_with('f') => {
                wanted <= own && wanted / 10 == own / 10
            }
            (Some(own), Some(wanted)) => wanted <= own,
            _ => processor == self.architecture || Some(processor) == self.generic,
        }
    }

    /// The most that a kernel's `__shared__` variables may take in code for `architecture`. ptxas lifts the usual limit
    /// for code that runs on one architecture only.
    pub fn static_shared_limit(&self, architecture: &str) -> u32 {
        let is_specific = self.vendor == Some(Vendor::Nvidia) && architecture.ends_with('a');
        if is_specific { self.shared_opt_in } else { self.shared_per_block }
    }

    /// Greater for a later model of the same vendor.
    pub fn rank(&self) -> Option<usize> {
        MODELS.iter().position(|model| model.architecture == self.architecture)
    }
}

/// 90 for `sm_90` and `sm_90a`.
pub fn capability_of(architecture: &str) -> Option<u32> {
    processor_of(architecture).strip_prefix("sm_")?.parse().ok()
}

/// The name without NVIDIA's suffix or AMD's features.
fn processor_of(architecture: &str) -> &str {
    if architecture.starts_with("sm_") {
        return architecture.strip_suffix(['a', 'f']).unwrap_or(architecture);
    }
    architecture.split_once(':').map_or(architecture, |(processor, _)| processor)
}

/// The GPU that a unit is compiled to see. The unit tells the runtime of it when the program starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGpu {
    pub model: &'static Model,
    /// As `--device` named it. Otherwise the model follows from the code, and a later one would do as well.
    pub device: Option<String>,
    /// What the source saw in its macros, which may be older than the model.
    pub architecture: String,
    pub warp_size: u32,
}

impl PlayedGpu {
    pub fn name(&self) -> &str {
        self.device.as_deref().unwrap_or(self.model.architecture)
    }

    /// The one that can stand for both, if there is one.
    pub fn serving<'a>(&'a self, other: &'a Self) -> Option<&'a Self> {
        if self.model.vendor != other.model.vendor || self.warp_size != other.warp_size {
            return None;
        }
        match (&self.device, &other.device) {
            (Some(_), Some(_)) => (self.model == other.model).then_some(self),
            (Some(_), None) => self.model.runs(&other.architecture).then_some(self),
            (None, Some(_)) => other.serving(self),
            (None, None) => Some(if other.model.rank() > self.model.rank() { other } else { self }),
        }
    }
}
