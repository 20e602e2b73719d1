//! The GPUs that each release of CUDA serves, which decide the default, `-arch=all`, and what is too old.

use std::path::PathBuf;

use chevronc_abi::capability_of;
use chevronc_cir::{Dialect, SdkVersion};
use chevronc_diagnostics::Diagnostic;
use chevronc_llvm::Format;

use super::names::{Code, Meaning, Named};
use crate::image::release;
use crate::image::release::OWN_CUDA;
use crate::settings::{Goal, Settings, Sides};
use crate::stand_in;

/// Releases, and the capabilities that each added.
const ADDITIONS: [(SdkVersion, &[u32]); 7] = [
    (SdkVersion { major: 0, minor: 0 }, &[50, 52, 53, 60, 61, 62, 70, 72, 75, 80]),
    (SdkVersion { major: 11, minor: 1 }, &[86]),
    (SdkVersion { major: 11, minor: 4 }, &[87]),
    (SdkVersion { major: 11, minor: 8 }, &[89, 90]),
    (SdkVersion { major: 12, minor: 8 }, &[100, 101, 120]),
    (SdkVersion { major: 12, minor: 9 }, &[103, 121]),
    (SdkVersion { major: 13, minor: 0 }, &[88, 110]),
];

/// CUDA 13 serves nothing older than this, and builds for it by default.
const OLDEST_OF_CUDA_13: u32 = 75;
const EARLIER_DEFAULT: u32 = 52;
/// CUDA 13 gave this GPU a new number.
const RENUMBERED: (u32, u32) = (101, 110);

pub struct Toolkit {
    release: SdkVersion,
    /// What is built goes through its ptxas.
    assembles: bool,
}

impl Toolkit {
    /// The release that chevronc presents itself as.
    pub const OWN: Self = Self { release: OWN_CUDA, assembles: false };

    pub fn installed(settings: &Settings, library_folders: &[PathBuf]) -> Self {
        let flags = &settings.images;
        let assembles = match settings.sides {
            Sides::Host => false,
            Sides::Device => settings.goal == Goal::Llvm(Format::Object),
            Sides::Both => flags.cuda_path.is_some() || flags.ptxas_path.is_some(),
        };
        // What is only read is the same on every machine.
        let found = match super::is_for_reading(settings.goal) {
            true => release::named(Dialect::Cuda, flags),
            false => release::installed(Dialect::Cuda, flags, library_folders),
        };
        Self { release: found.unwrap_or(Self::OWN.release), assembles }
    }

    pub fn default_code(&self) -> Code {
        Code::of_capability(self.successor(EARLIER_DEFAULT).unwrap_or(EARLIER_DEFAULT))
    }

    /// What is built for these names, each device once.
    pub fn codes(&self, names: &[Named]) -> Vec<Code> {
        let mut codes: Vec<Code> = Vec::new();
        for code in names.iter().flat_map(|named| self.codes_of(named)) {
            match codes.iter_mut().find(|earlier| earlier.device == code.device) {
                Some(earlier) if capability(earlier.source()) < capability(code.source()) => *earlier = code,
                Some(_) => {}
                None => codes.push(code),
            }
        }
        codes
    }

    pub fn warn_of_dropped(&self, names: &[Named], settings: &Settings) {
        let Some((named, successor)) = names.iter().find_map(|named| Some((named, self.replacement(named)?)))
        else {
            return;
        };
        let message = format!(
            "CUDA {} does not serve {}, so the code is for sm_{successor}",
            self.release.major, named.text
        );
        stand_in::warn(Diagnostic::warning(None, message), settings.diagnostics);
    }

    fn codes_of(&self, named: &Named) -> Vec<Code> {
        let served = || self.capabilities().into_iter();
        match &named.meaning {
            Meaning::Native => Vec::new(),
            Meaning::All => served().map(Code::of_capability).collect(),
            Meaning::AllMajor => {
                let is_first =
                    |number: &u32| !served().any(|other| other / 10 == number / 10 && other < *number);
                served().filter(is_first).map(Code::of_capability).collect()
            }
            Meaning::One(code) => {
                vec![self.replacement(named).map_or_else(|| code.clone(), Code::of_capability)]
            }
        }
    }

    fn capabilities(&self) -> Vec<u32> {
        let added = ADDITIONS.iter().filter(|(release, _)| *release <= self.release);
        let mut capabilities: Vec<u32> = added.flat_map(|(_, added)| *added).copied().collect();
        capabilities.retain(|&capability| self.successor(capability).is_none());
        capabilities.sort_unstable();
        capabilities
    }

    /// The capability to build in place of one that this release has dropped. An order is left alone where it can be
    /// met.
    fn replacement(&self, named: &Named) -> Option<u32> {
        let Meaning::One(code) = &named.meaning else { return None };
        self.successor(capability(code.device.architecture())?)
            .filter(|_| self.assembles || !named.is_order())
    }

    fn successor(&self, capability: u32) -> Option<u32> {
        match capability {
            _ if self.release.major < 13 => None,
            ..OLDEST_OF_CUDA_13 => Some(OLDEST_OF_CUDA_13),
            _ => (capability == RENUMBERED.0).then_some(RENUMBERED.1),
        }
    }
}

fn capability(architecture: Option<String>) -> Option<u32> {
    capability_of(&architecture?)
}
