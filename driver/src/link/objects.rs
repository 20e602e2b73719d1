//! What the objects of a link say about their device code. Archives are not opened.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use chevronc_cir::Dialect;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, ReadCache};

use crate::image;
use crate::target::Runtime;

const IMAGE_SECTIONS: [(&str, Dialect); 2] = [(".nv_fatbin", Dialect::Cuda), (".hip_fatbin", Dialect::Hip)];

type Elf<'a> = ElfFile64<'a, LittleEndian, &'a ReadCache<File>>;

/// A vendor's runtime, if an object has an image in that vendor's container.
pub fn wanted_runtime(files: &[PathBuf]) -> Option<Runtime> {
    let wanted_by = |object: &Elf| {
        IMAGE_SECTIONS.into_iter().find_map(|(section, dialect)| {
            image::is_container(object.section_by_name(section)?.data().ok()?)
                .then_some(Runtime::Vendor(dialect))
        })
    };
    files.iter().find_map(|file| with_object(file, wanted_by).flatten())
}

/// Whether the device code of one object uses a symbol that no other defines.
pub fn lack_device_symbol(files: &[PathBuf]) -> bool {
    let (mut used, mut defined) = (HashSet::new(), HashSet::new());
    for file in files {
        with_object(file, |object| {
            for symbol in object.symbols().filter(ObjectSymbol::is_global) {
                let name = symbol.name().ok().filter(|name| name.starts_with(chevronc_passes::DEVICE_PREFIX));
                if symbol.is_undefined() { &mut used } else { &mut defined }.extend(name.map(str::to_owned));
            }
        });
    }
    !used.is_subset(&defined)
}

/// `None` for any other file, which is the linker's to judge.
fn with_object<T>(file: &Path, read: impl FnOnce(&Elf) -> T) -> Option<T> {
    let file = ReadCache::new(File::open(file).ok()?);
    Elf::parse(&file).ok().filter(|elf| elf.kind() == ObjectKind::Relocatable).map(|object| read(&object))
}
