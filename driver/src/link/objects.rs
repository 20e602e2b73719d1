//! What the objects of a link say about their device code and their calls.

use std::collections::HashSet;
use std::ffi::CStr;
use std::fmt::{self, Display};
use std::fs::File;
use std::path::{Path, PathBuf};

use chevronc_cir::{ConstantValue, Dialect, Linkage, Location, Module, Retention, Symbol, TypeId};
use object::read::archive::ArchiveFile;
use object::read::elf::ElfFile64;
use object::{
    LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, ReadCache, ReadCacheRange, ReadRef,
};

use crate::image;
use crate::target::Runtime;

const AMD_IMAGES: &str = ".hip_fatbin";
const IMAGE_SECTIONS: [(&str, Dialect); 2] = [(".nv_fatbin", Dialect::Cuda), (AMD_IMAGES, Dialect::Hip)];

pub type Elf<'a> = ElfFile64<'a, LittleEndian, ReadCacheRange<'a, File>>;

/// An object's file, and its name in that file if that is an archive.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    file: &'a Path,
    pub member: Option<&'a [u8]>,
}

impl Display for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.member {
            Some(member) => write!(formatter, "{}({})", self.file.display(), String::from_utf8_lossy(member)),
            None => self.file.display().fmt(formatter),
        }
    }
}

/// Visits each object, also those in archives.
pub fn for_each(files: &[PathBuf], mut visit: impl FnMut(Place, &Elf)) {
    for_each_with_shared(files, |place, object| {
        if object.kind() == ObjectKind::Relocatable {
            visit(place, object);
        }
    });
}

/// The same, and each shared library. Any other file is the linker's to judge.
pub fn for_each_with_shared(files: &[PathBuf], mut visit: impl FnMut(Place, &Elf)) {
    for file in files {
        let Ok(contents) = File::open(file).map(ReadCache::new) else { continue };
        let mut visit_part = |member, (offset, size)| {
            if let Ok(object) = Elf::parse(contents.range(offset, size)) {
                visit(Place { file, member }, &object);
            }
        };
        match ArchiveFile::parse(&contents) {
            Ok(archive) => {
                for member in archive.members().map_while(Result::ok) {
                    visit_part(Some(member.name()), member.file_range());
                }
            }
            Err(_) => visit_part(None, (0, (&contents).len().unwrap_or(0))),
        }
    }
}

/// A vendor's runtime, if an object has an image in that vendor's container. An archive's member may not be needed.
pub fn wanted_runtime(files: &[PathBuf]) -> Option<Runtime> {
    let mut wanted = None;
    for_each(files, |place, object| {
        for (name, dialect) in IMAGE_SECTIONS {
            if place.member.is_none() && section(object, name).is_some_and(image::is_container) {
                wanted.get_or_insert(Runtime::Vendor(dialect));
            }
        }
    });
    wanted
}

/// The latest version among the code objects for AMD's GPUs.
pub fn code_object_version(files: &[PathBuf]) -> Option<u32> {
    let mut latest = None;
    for_each(files, |_, object| {
        let images = section(object, AMD_IMAGES).and_then(|bundle| image::read(bundle).ok());
        latest = latest.max(images.iter().flatten().filter_map(image::code_object_version).max());
    });
    latest
}

/// Whether the device code of one object uses a symbol that no other defines.
pub fn lack_device_symbol(files: &[PathBuf]) -> bool {
    let (mut used, mut defined) = (HashSet::new(), HashSet::new());
    for_each(files, |_, object| {
        for symbol in object.symbols().filter(ObjectSymbol::is_global) {
            let name = symbol.name().ok().filter(|name| name.starts_with(chevronc_passes::DEVICE_PREFIX));
            if symbol.is_undefined() { &mut used } else { &mut defined }.extend(name.map(str::to_owned));
        }
    });
    !used.is_subset(&defined)
}

/// The symbols that an object leaves to others.
pub fn imports<'a>(object: &Elf<'a>) -> impl Iterator<Item = &'a str> {
    let symbols =
        if object.kind() == ObjectKind::Dynamic { object.dynamic_symbols() } else { object.symbols() };
    symbols.filter(ObjectSymbol::is_undefined).filter_map(|symbol| symbol.name().ok())
}

/// Whether a shared library names this other one.
pub fn needs(object: &Elf, library: &str) -> bool {
    let names = section(object, ".dynstr").unwrap_or_default();
    names.split(|&byte| byte == 0).any(|name| name == library.as_bytes())
}

pub fn has_section(object: &Elf, name: &str) -> bool {
    object.section_by_name(name).is_some()
}

fn section<'a>(object: &Elf<'a>, name: &str) -> Option<&'a [u8]> {
    object.section_by_name(name)?.data().ok()
}

/// Leaves a message for the link, in a section of the module's object such as `.chevronc.release`.
pub fn record(module: &mut Module, section: &str, text: &str) {
    let bytes = [text.as_bytes(), &[0]].concat();
    let ty = module.types.array(TypeId::U8, bytes.len() as u64);
    let mut record = Symbol::global(format!("_{}", section.replace('.', "_")), ty, Location::UNKNOWN);
    (record.linkage, record.private) = (Linkage::Internal, true);
    (record.section, record.retention) = (Some(section.into()), Some(Retention::Used));
    record.global_mut().constant = true;
    record.global_mut().initializer = Some(module.constants.intern(ty, ConstantValue::Bytes(bytes.into())));
    module.symbols.add(record);
}

pub fn recorded<'a>(object: &Elf<'a>, name: &str) -> Option<&'a str> {
    CStr::from_bytes_until_nul(section(object, name)?).ok()?.to_str().ok()
}
