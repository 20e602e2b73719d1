//! The flags that say how a GPU's image is built.

use std::path::PathBuf;

use chevronc_cir::{SdkVersion, Target};
use clap::Args;

/// The extensions of SPIR-V that LLVM 22 or SPIRV-Tools know, one on each line.
const EXTENSIONS: &str = include_str!("spirv_extensions.txt");

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "GPU images")]
pub struct ImageFlags {
    /// Where the CUDA toolkit is
    #[arg(long, value_name = "FOLDER")]
    pub cuda_path: Option<PathBuf>,
    /// Where ptxas is
    #[arg(long, value_name = "FILE")]
    pub ptxas_path: Option<PathBuf>,
    /// Where ROCm is
    #[arg(long, value_name = "FOLDER")]
    pub rocm_path: Option<PathBuf>,
    /// Where OCML and OCKL are
    #[arg(long, alias = "hip-device-lib-path", value_name = "FOLDER")]
    pub rocm_device_lib_path: Option<PathBuf>,
    /// Link a library of LLVM IR into a GPU's code
    #[arg(long, value_name = "FILE")]
    pub mlink_builtin_bitcode: Vec<PathBuf>,
    /// The format of AMD's code objects: 4, 5 or 6; by default the latest that ROCm loads
    #[arg(long, value_name = "VERSION", value_parser = code_object_version)]
    pub mcode_object_version: Option<u32>,
    /// Which extensions of SPIR-V the target has, as +NAME or -NAME
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = extension_choice)]
    spirv_ext: Vec<ExtensionChoice>,

    /// The release that the headers follow, if they are for a vendor's runtime.
    #[arg(skip)]
    pub followed: Option<SdkVersion>,
}

#[derive(Clone, Debug)]
struct ExtensionChoice {
    /// `None` stands for all.
    name: Option<String>,
    is_available: bool,
}

impl ImageFlags {
    /// The last word on an extension holds, and the target has any that is not mentioned.
    pub fn has_spirv_extension(&self, name: &str) -> bool {
        let mut choices = self.spirv_ext.iter();
        let last = choices.rfind(|choice| choice.name.as_deref().is_none_or(|named| named == name));
        last.is_none_or(|choice| choice.is_available)
    }
}

fn code_object_version(number: &str) -> Result<u32, String> {
    if number == "none" {
        return Ok(Target::NO_CODE_OBJECT_VERSION);
    }
    let version = number.parse().ok().filter(|version| (4..=6).contains(version));
    version.ok_or_else(|| "the versions are 4, 5, 6 and none".into())
}

fn extension_choice(text: &str) -> Result<ExtensionChoice, String> {
    match text.split_at_checked(1) {
        _ if text == "all" => Ok(ExtensionChoice { name: None, is_available: true }),
        Some(("+" | "-", name)) if name != "all" && !EXTENSIONS.lines().any(|known| known == name) => {
            let nearest = EXTENSIONS.lines().min_by_key(|known| strsim::levenshtein(known, name));
            Err(format!("SPIR-V has no such extension; the nearest is {}", nearest.unwrap_or_default()))
        }
        Some((sign @ ("+" | "-"), name)) => {
            Ok(ExtensionChoice { name: (name != "all").then(|| name.to_owned()), is_available: sign == "+" })
        }
        _ => Err("write + or - and an extension's name, as in -SPV_KHR_non_semantic_info".into()),
    }
}
