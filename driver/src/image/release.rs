//! Tells which release of CUDA or ROCm is installed, without starting a process, and makes a build follow it.
//!
//! The runtime library decides, since it is what a program's calls must suit. Its real name holds the release, as in
//! `libcudart.so.13.2.51`. A copy that has lost that name still has the major version in its `SONAME`.

use std::fs::File;
use std::path::{Path, PathBuf};

use chevronc_cir::{Dialect, SdkVersion};
use chevronc_llvm::Format;
use chevronc_syntax::preprocessor::MacroFlag;
use object::elf::{DT_SONAME, FileHeader64};
use object::read::elf::{Dyn, FileHeader};
use object::{LittleEndian, ReadCache};

use super::toolkit;
use crate::flags::ImageFlags;
use crate::settings::{Goal, Settings, Sides};
use crate::target::{OffloadArch, Runtime};

/// The releases whose layouts chevronc's own runtime has. They are also assumed when no toolkit is installed.
pub const OWN_CUDA: SdkVersion = SdkVersion { major: 12, minor: 6 };
const OWN_ROCM: SdkVersion = SdkVersion { major: 6, minor: 3 };

pub fn name_of(dialect: Dialect) -> &'static str {
    if dialect == Dialect::Cuda { "CUDA" } else { "ROCm" }
}

/// Suits the headers and the images to the runtime that will be linked. A build for our own looks at no file.
pub fn follow(settings: &mut Settings, folders: &[PathBuf]) {
    settings.gpu.cuda_version = Some(OWN_CUDA);
    let Runtime::Vendor(dialect) = Runtime::of(settings.devices()) else { return };
    let found = match is_only_read(settings, dialect) {
        true => named(dialect, &settings.images),
        false => installed(dialect, &settings.images, folders),
    };
    let release = found.unwrap_or(if dialect == Dialect::Cuda { OWN_CUDA } else { OWN_ROCM });
    if dialect == Dialect::Hip {
        choose_code_objects(settings, release);
    }
    // With MLIR's calls, a program for the vendor's GPU still links our runtime.
    if settings.runtime() != Runtime::Own {
        settings.images.followed = Some(release);
        match dialect {
            Dialect::Cuda => follow_cuda(settings, release),
            Dialect::Hip => follow_rocm(settings, release),
        }
    }
}

/// Such a result is the same on every machine, whatever is installed.
fn is_only_read(settings: &Settings, dialect: Dialect) -> bool {
    match settings.goal {
        Goal::Cir(_) | Goal::Llvm(Format::Text | Format::Bitcode) => true,
        Goal::Llvm(Format::Assembly) => settings.sides == Sides::Device && dialect == Dialect::Hip,
        _ => false,
    }
}

fn follow_cuda(settings: &mut Settings, release: SdkVersion) {
    let SdkVersion { major, minor } = release;
    settings.gpu.cuda_version = Some(release);
    let macros = &mut settings.preprocessor.macros;
    macros.insert(0, MacroFlag::Define(format!("__CHEVRONC_CUDA_RELEASE={}", major * 1000 + minor * 10)));
    // Under the name `nvcc`, the compiler has the release of its toolkit. Libraries insist on that.
    for (name, own, number) in [("MAJOR", OWN_CUDA.major, major), ("MINOR", OWN_CUDA.minor, minor)] {
        let definition = |number| format!("__CUDACC_VER_{name}__={number}");
        for flag in macros.iter_mut() {
            if matches!(flag, MacroFlag::Define(text) if *text == definition(own)) {
                *flag = MacroFlag::Define(definition(number));
            }
        }
    }
}

fn follow_rocm(settings: &mut Settings, release: SdkVersion) {
    let numbers = [("MAJOR", release.major), ("MINOR", release.minor)];
    let definitions =
        numbers.map(|(name, number)| MacroFlag::Define(format!("__CHEVRONC_HIP_{name}={number}")));
    settings.preprocessor.macros.splice(..0, definitions);
}

fn choose_code_objects(settings: &mut Settings, release: SdkVersion) {
    // Only the latest format can name a family of processors. The link then says that the runtime is too old.
    let is_generic = |device: &OffloadArch| matches!(device, OffloadArch::Gpu(gpu) if gpu.cpu.as_ref().is_some_and(|name| name.ends_with("-generic")));
    if !settings.devices().any(is_generic) {
        settings.images.mcode_object_version.get_or_insert(latest_code_object(release));
    }
}

/// The latest version of code objects that a release of ROCm loads.
pub fn latest_code_object(rocm: SdkVersion) -> u32 {
    match (rocm.major, rocm.minor) {
        (..5, _) | (5, ..6) => 4,
        (5, _) | (6, ..3) => 5,
        _ => 6,
    }
}

/// The release of the toolkit that a flag names.
pub fn named(dialect: Dialect, flags: &ImageFlags) -> Option<SdkVersion> {
    let folder = if dialect == Dialect::Cuda { &flags.cuda_path } else { &flags.rocm_path };
    folder.as_ref().and_then(|_| installed(dialect, flags, &[]))
}

/// The release of the runtime that a link would take, if there is one. `folders` are those of `-L`.
pub fn installed(dialect: Dialect, flags: &ImageFlags, folders: &[PathBuf]) -> Option<SdkVersion> {
    of_library(&toolkit::find_vendor_runtime(dialect, flags, folders).ok()?)
}

pub fn of_library(library: &Path) -> Option<SdkVersion> {
    let file = library.canonicalize().ok()?;
    in_name(&file.file_name()?.to_string_lossy()).or_else(|| in_name(&soname(&file)?))
}

fn in_name(name: &str) -> Option<SdkVersion> {
    name.split_once(".so.")?.1.parse().ok()
}

fn soname(library: &Path) -> Option<String> {
    let file = &ReadCache::new(File::open(library).ok()?);
    let sections = FileHeader64::<LittleEndian>::parse(file).ok()?.sections(LittleEndian, file).ok()?;
    let (entries, strings) = sections.dynamic(LittleEndian, file).ok()??;
    let strings = sections.strings(LittleEndian, file, strings).ok()?;
    let entry = entries.iter().find(|entry| entry.tag32(LittleEndian) == DT_SONAME.try_into().ok())?;
    Some(String::from_utf8_lossy(entry.string(LittleEndian, strings).ok()?).into_owned())
}
