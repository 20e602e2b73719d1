//! Finds the images in an x86-64 object, program or library as a runtime does: by following what it registers.

use chevronc_abi::flat;
use object::{Object, ObjectSection};

use super::descriptors;
use super::memory::{Elf, Memory, damaged};
use crate::image::{self, Damage, DeviceImage, number};

const EM_X86_64: u64 = 62;
const MACHINE_OFFSET: u64 = 18;
const WRAPPER_SECTIONS: [&str; 2] = [".nvFatBinSegment", ".hipFatBinSegment"];
/// A wrapper is `{magic, version, image, unused}`.
const WRAPPER_SIZE: usize = 24;
const WRAPPER_IMAGE: u64 = 8;
const MGPU_RECORD_SIZE: usize = 16;

pub fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF") && number(bytes, MACHINE_OFFSET, 2) == Ok(EM_X86_64)
}

pub fn images(bytes: &[u8]) -> Result<Vec<DeviceImage>, Damage> {
    let elf = Elf::parse(bytes).map_err(|_| damaged())?;
    let memory = Memory::of(&elf)?;
    let mut images = Vec::new();
    for section in elf.sections() {
        let (name, start) = (section.name().unwrap_or_default(), memory.start_of(&elf, section.index()));
        let records = |size| (start..start.saturating_add(section.size())).step_by(size);
        if WRAPPER_SECTIONS.contains(&name) {
            for wrapper in records(WRAPPER_SIZE) {
                images.extend(registered(&memory, memory.pointer(wrapper + WRAPPER_IMAGE)?)?);
            }
        } else if name == chevronc_passes::MGPU_SECTION {
            for record in records(MGPU_RECORD_SIZE) {
                let bytes = memory.bytes(memory.pointer(record)?, memory.number(record + 8, 8)?)?;
                images.extend(image::read(without_terminator(bytes))?);
            }
        }
    }
    Ok(images)
}

/// Every image but PTX has whole words, and PTX does not mind its terminator.
fn without_terminator(bytes: &[u8]) -> &[u8] {
    if bytes.len() % 4 == 1 { bytes.strip_suffix(&[0]).unwrap_or(bytes) } else { bytes }
}

/// A host-only object leaves its image to another file.
fn registered(memory: &Memory, address: u64) -> Result<Vec<DeviceImage>, Damage> {
    match address {
        0 => Ok(Vec::new()),
        _ if memory.number(address, 8) == Ok(flat::MAGIC) => descriptors::read(memory, address),
        _ => image::read(memory.from(address)?),
    }
}
