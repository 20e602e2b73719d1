//! Reads a host file's data by address, with the pointers that a linker or a loader would write.

use std::collections::HashMap;
use std::ffi::{CStr, CString};

use chevronc_abi::CpuImage;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex};

use crate::image::{Damage, number, slice};

pub type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// An object's sections have no addresses yet, so each is given this much room.
const SECTION_SPACING: u64 = 1 << 36;

/// The file's data as a running program would see it.
pub struct Memory<'a> {
    is_object: bool,
    sections: Vec<(u64, &'a [u8])>,
    /// The pointers that a linker or a loader has yet to write, by where they go.
    relocated: HashMap<u64, u64>,
}

impl<'a> Memory<'a> {
    pub fn of(elf: &Elf<'a>) -> Result<Memory<'a>, Damage> {
        let is_object = elf.kind() == ObjectKind::Relocatable;
        let mut memory = Memory { is_object, sections: Vec::new(), relocated: HashMap::new() };
        for section in elf.sections().filter(|section| is_object || section.address() != 0) {
            let start = memory.start_of(elf, section.index());
            memory.sections.push((start, section.data().map_err(|_| damaged())?));
            for (offset, relocation) in section.relocations().filter(|_| is_object) {
                let RelocationTarget::Symbol(symbol) = relocation.target() else { continue };
                let symbol = elf.symbol_by_index(symbol).map_err(|_| damaged())?;
                let base = symbol.section_index().map(|section| memory.start_of(elf, section));
                let target = base
                    .map(|base| base.wrapping_add(symbol.address()).wrapping_add_signed(relocation.addend()));
                memory.relocated.insert(start.wrapping_add(offset), target.unwrap_or(0));
            }
        }
        let at_load = elf.dynamic_relocations().into_iter().flatten();
        let relative = at_load.filter(|(_, relocation)| relocation.target() == RelocationTarget::Absolute);
        memory.relocated.extend(relative.map(|(place, relocation)| (place, relocation.addend() as u64)));
        Ok(memory)
    }

    /// As if it were mapped at zero, where its pointers are right as they stand.
    pub fn of_image(image: &'a CpuImage) -> Memory<'a> {
        let sections = image.segments.iter().map(|segment| (segment.offset, &segment.bytes[..])).collect();
        Memory { is_object: false, sections, relocated: HashMap::new() }
    }

    pub fn start_of(&self, elf: &Elf, section: SectionIndex) -> u64 {
        match self.is_object {
            true => (section.0 as u64).wrapping_mul(SECTION_SPACING),
            false => elf.section_by_index(section).map_or(0, |section| section.address()),
        }
    }

    /// The bytes from an address to the end of its section.
    pub fn from(&self, address: u64) -> Result<&'a [u8], Damage> {
        let rest = |&(start, bytes): &(u64, &'a [u8])| bytes.get(address.checked_sub(start)? as usize..);
        self.sections.iter().filter_map(rest).find(|rest| !rest.is_empty()).ok_or_else(damaged)
    }

    pub fn bytes(&self, address: u64, size: u64) -> Result<&'a [u8], Damage> {
        if size == 0 { Ok(&[]) } else { slice(self.from(address)?, 0, size) }
    }

    pub fn number(&self, address: u64, size: u64) -> Result<u64, Damage> {
        number(self.from(address)?, 0, size)
    }

    pub fn pointer(&self, address: u64) -> Result<u64, Damage> {
        self.relocated.get(&address).map_or_else(|| self.number(address, 8), |&target| Ok(target))
    }

    /// The string that the pointer at `address` points to.
    pub fn string(&self, address: u64) -> Result<CString, Damage> {
        let text = CStr::from_bytes_until_nul(self.from(self.pointer(address)?)?);
        text.map(ToOwned::to_owned).map_err(|_| damaged())
    }
}

pub fn damaged() -> Damage {
    "is cut short or damaged".to_owned()
}
