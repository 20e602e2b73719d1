//! Device images: how one is built for a GPU, and how a unit's images are handed to its host module.
//!
//! | Devices | Container | Runtime |
//! |---|---|---|
//! | only `sm_*`, from CUDA | [`fatbin`] | NVIDIA's |
//! | only `gfx*`, from HIP | [`bundle`] | AMD's |
//! | `cpu` or `spirv64`, and any others | our descriptors | ours |

mod bare;
mod build;
mod bundle;
mod fatbin;
pub mod for_cpu;
mod reading;
pub mod release;
mod spirv;
mod spirv_lines;
pub mod toolkit;

use std::fs;
use std::path::Path;

pub use bare::code_object_version;
pub use build::Build;
use chevronc_abi::Format;
use chevronc_cir::Dialect;
use chevronc_passes::{Image, MgpuImage};
use reading::{CUT_SHORT, c_string};
pub use reading::{Damage, DeviceImage, number, read, slice};

use crate::failure::{Failure, reason};
use crate::settings::{Registration, Settings};
use crate::target::Runtime;

/// How the host module of a `dialect` is to register `images`.
pub fn package(images: Vec<DeviceImage>, dialect: Dialect, settings: &Settings) -> Result<Image, Failure> {
    Ok(match settings.runtime() {
        _ if settings.registration == Registration::Mgpu => for_mgpu(images, settings),
        Runtime::Own => Image::Described(images),
        Runtime::Vendor(Dialect::Cuda) if dialect == Dialect::Cuda => Image::Bytes(fatbin::write(&images)),
        Runtime::Vendor(Dialect::Hip) if dialect == Dialect::Hip => Image::Bytes(bundle::write(&images)),
        Runtime::Vendor(_) => return Err(wrong_vendor(dialect)),
    })
}

/// The same for `-fcuda-include-gpubinary`. A container is taken as it is, and a bare image is put in one.
pub fn package_ready(file: &Path, dialect: Dialect, settings: &Settings) -> Result<Image, Failure> {
    let (bytes, name) = (read_file(file)?, file.display());
    let images = read(&bytes).map_err(|damage| Failure::error(format!("'{name}' {damage}")))?;
    let is_container = is_container(&bytes);
    Ok(match images.first().map(vendor_of) {
        None => return Err(Failure::error(format!("'{name}' holds no device image"))),
        _ if settings.registration == Registration::Mgpu && is_container => {
            Image::Mgpu(MgpuImage { bytes, jit_level: None })
        }
        _ if settings.registration == Registration::Mgpu => for_mgpu(images, settings),
        Some(None) => Image::Described(images),
        Some(Some(vendor)) if vendor != dialect => return Err(wrong_vendor(dialect)),
        _ if is_container => Image::Bytes(bytes),
        _ if dialect == Dialect::Cuda => Image::Bytes(fatbin::write(&images)),
        _ => Image::Bytes(bundle::write(&images)),
    })
}

/// One device's images as a file that its runtime loads as a module.
pub fn package_alone(mut images: Vec<DeviceImage>) -> Vec<u8> {
    match vendor_of(&images[0]) {
        Some(Dialect::Cuda) => fatbin::write(&images),
        Some(Dialect::Hip) => bundle::write(&images),
        None => images.swap_remove(0).bytes,
    }
}

pub fn is_container(bytes: &[u8]) -> bool {
    fatbin::starts(bytes) || bundle::starts(bytes)
}

pub fn read_file(file: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(file)
        .map_err(|error| Failure::error(format!("cannot read '{}': {}", file.display(), reason(&error))))
}

/// A module of that interface is one image, which is the first that was built for the one device.
fn for_mgpu(mut images: Vec<DeviceImage>, settings: &Settings) -> Image {
    let DeviceImage { format, bytes, .. } = images.swap_remove(0);
    let jit_level = matches!(format, Format::Ptx | Format::SpirV).then_some(settings.optimization as u8);
    Image::Mgpu(MgpuImage { bytes, jit_level })
}

fn vendor_of(image: &DeviceImage) -> Option<Dialect> {
    match image.format {
        Format::SpirV | Format::Linked => None,
        _ if image.target.as_bytes().starts_with(b"sm_") => Some(Dialect::Cuda),
        _ => Some(Dialect::Hip),
    }
}

fn wrong_vendor(dialect: Dialect) -> Failure {
    let (language, foreign, own) = match dialect {
        Dialect::Cuda => ("CUDA", "AMD", "sm_90"),
        Dialect::Hip => ("HIP", "NVIDIA", "gfx90a"),
    };
    Failure::error(format!(
        "this is a {language} source, and {language}'s runtime cannot load code for {foreign}'s GPUs"
    ))
    .with_help(format!("name a device such as {own}, or get the image alone with --cuda-device-only"))
}
