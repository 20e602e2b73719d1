//! Reads a module for the CPU, whose descriptors lie among its segments.

use chevronc_abi::{CPU_TARGET, CpuImage, Format};

use super::descriptors;
use super::memory::Memory;
use crate::image::{Damage, DeviceImage};

pub fn images(text: &[u8]) -> Result<Vec<DeviceImage>, Damage> {
    let image = CpuImage::from_text(text).map_err(|error| error.to_string())?;
    let mut listed = DeviceImage::bare(CPU_TARGET.to_owned(), Format::Native, text.to_vec());
    let described =
        image.descriptors.map(|root| descriptors::read(&Memory::of_image(&image), root)).transpose()?;
    for binary in described.into_iter().flatten() {
        listed.entries.extend(binary.entries);
        listed.property_sets.extend(binary.property_sets);
    }
    Ok(vec![listed])
}
