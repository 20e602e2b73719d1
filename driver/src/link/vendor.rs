//! A link with a vendor's runtime: the vendor's other libraries, and what the user is told when the objects were made
//! for another release.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use chevronc_cir::SdkVersion;
use chevronc_diagnostics::Diagnostic;

use super::{joined, objects};
use crate::flags::Part;
use crate::image::release;
use crate::report::Policy;
use crate::stand_in;

/// How the symbols end that only some releases have.
const VERSIONED: [&str; 3] = ["_v2", "_v2_ptsz", "R0600"];

/// The arguments for those of the driver API, NVRTC and hipRTC that `-l` names. They lie near the `runtime`.
pub fn companions(parts: &[Part], runtime: &Path) -> Vec<OsString> {
    let folder = runtime.parent().expect("it was found in a folder");
    let mut arguments = Vec::new();
    for part in parts {
        let Part::Library(name) = part else { continue };
        match name.to_str() {
            // The real one comes with the GPU's driver, which a machine that builds need not have.
            Some("cuda") => arguments.extend([joined("-L", folder.join("stubs")), joined("-l", name)]),
            // Before ROCm 5.3 it was part of the runtime.
            Some("hiprtc") if !folder.join("libhiprtc.so").exists() => {}
            Some("nvrtc" | "hiprtc") => arguments.extend([joined("-L", folder), joined("-l", name)]),
            _ => {}
        }
    }
    arguments
}

pub fn warn_of_unloadable_code(files: &[PathBuf], rocm: SdkVersion, policy: Policy) {
    let latest = release::latest_code_object(rocm);
    let Some(version) = objects::code_object_version(files).filter(|&version| version > latest) else {
        return;
    };
    let message = format!("ROCm {rocm} cannot load the program's code objects, which have version {version}");
    let help = format!("compile with -mcode-object-version={latest}, or name a later ROCm with --rocm-path");
    stand_in::warn(Diagnostic::warning(None, message).with_help(help), policy);
}

/// For a link that has failed.
pub fn help(files: &[PathBuf]) -> Option<String> {
    let is_versioned = |symbol: &str| {
        (symbol.starts_with("cuda") || symbol.starts_with("hip"))
            && VERSIONED.iter().any(|ending| symbol.ends_with(ending))
    };
    let mut help = None;
    objects::for_each(files, |place, object| {
        if let Some(symbol) = objects::imports(object).find(|symbol| is_versioned(symbol)) {
            help.get_or_insert(format!(
                "if {symbol} is missing, compile the source of '{place}' for the same GPU and toolkit as this link"
            ));
        }
    });
    help
}
