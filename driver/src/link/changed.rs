//! Keeps a call from reaching a function that reads its arguments otherwise.
//!
//! CUDA 13 and ROCm 6 gave a few symbols a new meaning, and a linker cannot tell. So each link finds the release for
//! which the callers of those symbols were compiled:
//!
//! | The object | Its release |
//! |---|---|
//! | is ours, for a vendor's runtime | is recorded in a section |
//! | is ours, and has no record | is one of before the change. The headers for our own runtime now use other symbols |
//! | comes from another compiler | is that of the toolkit that the link takes, or that a flag names; else unknown |

use std::ffi::OsString;
use std::path::PathBuf;

use chevronc_cir::{Dialect, Module, SdkVersion};

use super::objects::{self, Elf};
use super::runtime::SHARED_NAME;
use crate::failure::Failure;
use crate::flags::ImageFlags;
use crate::image::release::{self, name_of};

const SECTION: &str = ".chevronc.release";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Earlier,
    Later,
}

struct Changed {
    symbol: &'static str,
    dialect: Dialect,
    in_own_runtime: Meaning,
}

const CHANGED: [Changed; 5] = [
    Changed { symbol: "cudaGetDeviceProperties", dialect: Dialect::Cuda, in_own_runtime: Meaning::Later },
    Changed { symbol: "cudaMemAdvise", dialect: Dialect::Cuda, in_own_runtime: Meaning::Earlier },
    Changed { symbol: "cudaMemPrefetchAsync", dialect: Dialect::Cuda, in_own_runtime: Meaning::Earlier },
    Changed { symbol: "cudaMemPrefetchAsync_ptsz", dialect: Dialect::Cuda, in_own_runtime: Meaning::Earlier },
    Changed { symbol: "hipPointerGetAttributes", dialect: Dialect::Hip, in_own_runtime: Meaning::Earlier },
];

impl Changed {
    fn meaning_in(&self, release: SdkVersion) -> Meaning {
        let first_later = if self.dialect == Dialect::Cuda { 13 } else { 6 };
        if release.major < first_later { Meaning::Earlier } else { Meaning::Later }
    }
}

pub fn symbols() -> impl Iterator<Item = &'static str> {
    CHANGED.iter().map(|changed| changed.symbol)
}

/// Notes in a host module the release whose headers it was compiled with, if that matters.
pub fn record_release(module: &mut Module, release: SdkVersion) {
    if symbols().any(|symbol| module.symbols.find(symbol).is_some()) {
        objects::record(module, SECTION, &release.to_string());
    }
}

/// The runtime that a link takes.
pub enum Linked {
    Own,
    /// With its release, if the library tells that.
    Vendor(Dialect, Option<SdkVersion>),
}

/// Refuses an object whose calls the runtime would misread. An archive may hold one that the program does not need,
/// so for those it returns arguments that make the linker refuse.
pub fn check(files: &[PathBuf], linked: &Linked, flags: &ImageFlags) -> Result<Doubts, Failure> {
    let mut doubts = Doubts::default();
    let mut refusal = None;
    objects::for_each_with_shared(files, |place, object| {
        // A shared library that uses our runtime was judged when it was linked.
        if objects::needs(object, SHARED_NAME) {
            return;
        }
        for changed in
            CHANGED.iter().filter(|changed| objects::imports(object).any(|it| it == changed.symbol))
        {
            let Some(help) = mismatch(changed, object, linked, flags) else { continue };
            let message = format!(
                "'{place}' calls {}, whose meaning differs between releases of {}",
                changed.symbol,
                name_of(changed.dialect)
            );
            if place.member.is_none() {
                refusal.get_or_insert(Failure::error(message).with_help(help));
            } else {
                doubts.arguments.push(format!("-Wl,--wrap={}", changed.symbol).into());
                doubts.help = Some(format!("{message}; {help}"));
            }
        }
    });
    refusal.map_or(Ok(doubts), Err)
}

#[derive(Default)]
pub struct Doubts {
    pub arguments: Vec<OsString>,
    /// For a link that then fails.
    pub help: Option<String>,
}

/// What to do, if the object and the runtime may mean different things by the symbol.
fn mismatch(changed: &Changed, object: &Elf, linked: &Linked, flags: &ImageFlags) -> Option<String> {
    let vendor = name_of(changed.dialect);
    let (served, runtime) = match *linked {
        Linked::Own => (changed.in_own_runtime, "the CPU".to_owned()),
        Linked::Vendor(dialect, Some(release)) if dialect == changed.dialect => {
            (changed.meaning_in(release), format!("{vendor} {release}"))
        }
        Linked::Vendor(..) => return None,
    };
    // gcc and clang sign their objects, and chevronc does not.
    if !objects::has_section(object, ".comment") || objects::has_section(object, SECTION) {
        let release = objects::recorded(object, SECTION).and_then(|text| text.parse().ok());
        let meant = release.map_or(Meaning::Earlier, |release| changed.meaning_in(release));
        return (meant != served).then(|| format!("compile its source again, for {runtime}"));
    }
    let named = release::named(changed.dialect, flags).map(|release| changed.meaning_in(release));
    if matches!(linked, Linked::Vendor(..)) || named == Some(served) {
        return None;
    }
    let advice = "compile it with the headers that 'chevronc generate sdk' writes";
    if named.is_some() {
        return Some(advice.to_owned());
    }
    let releases = match (changed.dialect, served) {
        (Dialect::Cuda, Meaning::Earlier) => "CUDA 12's, name that toolkit with --cuda-path",
        (Dialect::Cuda, Meaning::Later) => "CUDA 13's, name that toolkit with --cuda-path",
        (Dialect::Hip, _) => "ROCm 5's, name that toolkit with --rocm-path",
    };
    Some(format!("{advice}. If it had {releases}"))
}
