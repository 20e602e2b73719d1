//! Links one position-independent x86-64 object into a [`CpuImage`], so that neither compiling nor loading a module
//! needs the system's linker. The relocations are those of the System V ABI for x86-64, section 4.4.
//!
//! | Segment | Holds |
//! |---|---|
//! | code | a *stub* for each import, which jumps through its slot, and then the text sections |
//! | constants | a *slot* for each address that code loads, and then the read-only sections |
//! | variables | the other sections, with the zeroed ones last |
//!
//! A reference that is relative to its place is settled here. An absolute one is left to the loader as a [`Pointer`].

use std::collections::HashMap;
use std::ffi::CString;

use chevronc_abi::CpuImage;
use chevronc_abi::cpu_image::{Access, Pointer, Segment};
use indexmap::IndexSet;
use object::read::elf::{ElfFile64, ElfSection64};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags, RelocationTarget,
    SectionFlags, SectionIndex, SectionKind, SymbolIndex, elf,
};

type Elf<'a> = ElfFile64<'a, LittleEndian>;
type Section<'a> = ElfSection64<'a, 'a, LittleEndian>;
type Result<T = ()> = std::result::Result<T, LinkError>;

/// `jmp *slot(%rip)` with its displacement still zero, and two traps.
const STUB: [u8; 8] = [0xff, 0x25, 0, 0, 0, 0, 0xcc, 0xcc];
const STUB_DISPLACEMENT: u64 = 2;
const SLOT_SIZE: u64 = 8;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("its code and variables take more than 2 GB")]
    TooLarge,
    #[error("something in it is aligned to more than {} bytes", CpuImage::ALIGNMENT)]
    TooAligned,
    #[error("it has a relocation that a module cannot hold: {0:?}")]
    Relocation(RelocationFlags),
    #[error("it refers to '{0}', which is in no section that is loaded")]
    NotLoaded(String),
    #[error(transparent)]
    Unreadable(#[from] object::Error),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reference {
    Absolute,
    Relative,
    /// Relative, to the slot that holds the address.
    ThroughSlot,
}

struct Linker<'a> {
    elf: &'a Elf<'a>,
    imports: IndexSet<SymbolIndex>,
    slots: IndexSet<SymbolIndex>,
    offsets: HashMap<SectionIndex, u64>,
    /// In the order of [`Access::ALL`].
    segments: Vec<Segment>,
    pointers: Vec<Pointer>,
}

/// `descriptors` names the symbol that describes the kernels and variables, if there are any.
pub fn link(object: &[u8], descriptors: Option<&str>, architecture: String) -> Result<CpuImage> {
    let elf = &Elf::parse(object)?;
    let sections: Vec<Section> = elf.sections().filter(|section| access_of(section).is_some()).collect();
    let mut linker = Linker::new(elf);
    linker.find_imports_and_slots(&sections)?;
    for access in Access::ALL {
        linker.lay_out(access, &sections)?;
    }
    linker.fill_stubs_and_slots()?;
    for section in &sections {
        for (offset, relocation) in section.relocations() {
            linker.relocate(linker.offsets[&section.index()] + offset, &relocation)?;
        }
    }

    let descriptors = descriptors.and_then(|name| elf.symbol_by_name(name));
    let descriptors = descriptors.map(|symbol| linker.offset_of(symbol.index())).transpose()?;
    let mut imports = Vec::new();
    for &import in &linker.imports {
        imports.push(CString::new(elf.symbol_by_index(import)?.name_bytes()?).expect("a zero ends the name"));
    }
    Ok(CpuImage { architecture, segments: linker.segments, imports, pointers: linker.pointers, descriptors })
}

impl<'a> Linker<'a> {
    fn new(elf: &'a Elf<'a>) -> Self {
        let (imports, slots) = (IndexSet::new(), IndexSet::new());
        Self { elf, imports, slots, offsets: HashMap::new(), segments: Vec::new(), pointers: Vec::new() }
    }

    fn find_imports_and_slots(&mut self, sections: &[Section]) -> Result {
        for (_, relocation) in sections.iter().flat_map(Section::relocations) {
            let (symbol, reference) = read(&relocation)?;
            let is_import = self.elf.symbol_by_index(symbol)?.is_undefined();
            self.imports.extend(is_import.then_some(symbol));
            self.slots.extend((is_import || reference == Reference::ThroughSlot).then_some(symbol));
        }
        Ok(())
    }

    fn lay_out(&mut self, access: Access, sections: &[Section]) -> Result {
        let offset = self.segments.last().map_or(0, |last| last.offset + last.size);
        let offset = offset.next_multiple_of(CpuImage::ALIGNMENT);
        let mut bytes = match access {
            Access::Execute => STUB.repeat(self.imports.len()),
            Access::Read => vec![0; self.slots.len() * SLOT_SIZE as usize],
            Access::Write => Vec::new(),
        };
        let mut own: Vec<_> = sections.iter().filter(|section| access_of(section) == Some(access)).collect();
        own.sort_by_key(|section| section.kind() == SectionKind::UninitializedData);

        let mut size = bytes.len() as u64;
        for section in own {
            if section.align() > CpuImage::ALIGNMENT {
                return Err(LinkError::TooAligned);
            }
            let start = size.next_multiple_of(section.align().max(1));
            size = start + section.size();
            self.offsets.insert(section.index(), offset + start);
            if let data @ [_, ..] = section.data()? {
                bytes.resize(start as usize, 0);
                bytes.extend(data);
            }
        }
        self.segments.push(Segment { access, offset, size, bytes });
        Ok(())
    }

    fn fill_stubs_and_slots(&mut self) -> Result {
        for symbol in self.slots.clone() {
            let slot = self.slot_of(symbol);
            self.point(slot, symbol, 0)?;
            if self.imports.contains(&symbol) {
                self.write_distance(self.offset_of(symbol)? + STUB_DISPLACEMENT, slot, -4)?;
            }
        }
        Ok(())
    }

    fn relocate(&mut self, place: u64, relocation: &Relocation) -> Result {
        match read(relocation)? {
            (symbol, Reference::Absolute) => self.point(place, symbol, relocation.addend()),
            (symbol, Reference::Relative) => {
                self.write_distance(place, self.offset_of(symbol)?, relocation.addend())
            }
            (symbol, Reference::ThroughSlot) => {
                self.write_distance(place, self.slot_of(symbol), relocation.addend())
            }
        }
    }

    fn point(&mut self, place: u64, symbol: SymbolIndex, addend: i64) -> Result {
        let import = self.imports.get_index_of(&symbol).map(|position| position as u64);
        let start = if import.is_some() { 0 } else { self.offset_of(symbol)? };
        self.write(place, &start.wrapping_add_signed(addend).to_le_bytes());
        self.pointers.push(Pointer { offset: place, import });
        Ok(())
    }

    fn write_distance(&mut self, place: u64, target: u64, addend: i64) -> Result {
        let distance = i32::try_from(target as i64 + addend - place as i64).or(Err(LinkError::TooLarge))?;
        self.write(place, &distance.to_le_bytes());
        Ok(())
    }

    fn write(&mut self, place: u64, bytes: &[u8]) {
        let segment = self.segments.iter_mut().rfind(|segment| segment.offset <= place);
        let segment = segment.expect("the first segment is at zero");
        segment.bytes[(place - segment.offset) as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// For an import, that of its stub.
    fn offset_of(&self, symbol: SymbolIndex) -> Result<u64> {
        if let Some(position) = self.imports.get_index_of(&symbol) {
            return Ok((position * STUB.len()) as u64);
        }
        let symbol = self.elf.symbol_by_index(symbol)?;
        match symbol.section_index().and_then(|section| self.offsets.get(&section)) {
            Some(section) => Ok(section + symbol.address()),
            None => Err(LinkError::NotLoaded(symbol.name()?.to_owned())),
        }
    }

    fn slot_of(&self, symbol: SymbolIndex) -> u64 {
        let position =
            self.slots.get_index_of(&symbol).expect("the slots were found from the same relocations");
        self.segments[Access::Read as usize].offset + position as u64 * SLOT_SIZE
    }
}

/// `None` for a section that is not loaded. Nothing unwinds through a kernel, so that includes the unwind tables.
fn access_of(section: &Section) -> Option<Access> {
    let SectionFlags::Elf { sh_flags } = section.flags() else { return None };
    let has = |flag: u32| sh_flags & u64::from(flag) != 0;
    let name = section.name().ok()?;
    match name {
        _ if !has(elf::SHF_ALLOC) || has(elf::SHF_TLS) || name == ".eh_frame" => None,
        _ if has(elf::SHF_EXECINSTR) => Some(Access::Execute),
        _ if has(elf::SHF_WRITE) && !name.starts_with(".data.rel.ro") => Some(Access::Write),
        _ => Some(Access::Read),
    }
}

fn read(relocation: &Relocation) -> Result<(SymbolIndex, Reference)> {
    let unknown = || LinkError::Relocation(relocation.flags());
    let (RelocationTarget::Symbol(symbol), RelocationFlags::Elf { r_type }) =
        (relocation.target(), relocation.flags())
    else {
        return Err(unknown());
    };
    let reference = match r_type {
        elf::R_X86_64_64 => Reference::Absolute,
        elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 => Reference::Relative,
        elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
            Reference::ThroughSlot
        }
        _ => return Err(unknown()),
    };
    Ok((symbol, reference))
}
