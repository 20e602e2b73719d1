//! Puts an image for the CPU into memory: copies its segments, completes its pointers, and sets the pages' access.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::{io, ptr};

use chevronc_abi::cpu_image::Access;
use chevronc_abi::{Binaries, Binary, CpuImage};

use super::Unloadable;
use crate::memory::Address;
use crate::{check, platform};

/// Where compiled code finds what the runtime lacks. A program need not have linked these.
const SYSTEM_LIBRARIES: [&CStr; 4] = [c"libm.so.6", c"libgcc_s.so.1", c"libatomic.so.1", c"libstdc++.so.6"];

pub struct Mapping {
    /// What the system gave, which has room to spare for the alignment.
    start: Address,
    size: usize,
}

impl Mapping {
    pub fn new(image: &CpuImage) -> Result<Self, Unloadable> {
        let mut imports = Vec::new();
        for name in &image.imports {
            imports.push(find_import(name).ok_or_else(|| Unloadable::Undefined(name.clone()))?);
        }
        let mapping = Self::reserve(image.size().saturating_add(CpuImage::ALIGNMENT) as usize)?;
        for segment in &image.segments {
            // SAFETY: the segments of an image lie within its size, and the pages are still writable.
            unsafe { mapping.at(segment.offset).copy_from(segment.bytes.as_ptr(), segment.bytes.len()) };
        }
        for pointer in &image.pointers {
            let address = pointer.import.map_or(mapping.base(), |import| imports[import as usize]);
            let place = mapping.at(pointer.offset).cast::<Address>();
            // SAFETY: so do its pointers.
            unsafe { place.write_unaligned(place.read_unaligned().wrapping_add(address)) };
        }
        for segment in &image.segments {
            mapping.protect(segment.offset, segment.size as usize, segment.access)?;
        }
        Ok(mapping)
    }

    /// The kernels and variables of `image`, at their places in this mapping of it.
    ///
    /// # Safety
    /// The image's descriptors are valid.
    pub unsafe fn binary(&self, image: &CpuImage) -> Result<Option<Binary>, Unloadable> {
        let Some(offset) = image.descriptors else { return Ok(None) };
        // SAFETY: the caller vouches for them, and their pointers have been completed.
        let mut collection =
            unsafe { Binaries::import(self.at(offset).cast()) }.map_err(Unloadable::Descriptors)?;
        Ok(collection.binaries.pop())
    }

    fn reserve(size: usize) -> Result<Self, Unloadable> {
        let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping touches no other memory.
        let start = unsafe { libc::mmap(ptr::null_mut(), size, access, kind, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(Unloadable::NoMemory(io::Error::last_os_error()));
        }
        platform::prefer_huge_pages(start as Address, size);
        Ok(Self { start: start as Address, size })
    }

    fn protect(&self, offset: u64, size: usize, access: Access) -> Result<(), Unloadable> {
        let access = match access {
            Access::Execute => libc::PROT_READ | libc::PROT_EXEC,
            Access::Read => libc::PROT_READ,
            Access::Write => return Ok(()),
        };
        // SAFETY: the pages are this mapping's, and nothing writes to them any more.
        match unsafe { libc::mprotect(self.at(offset).cast(), size, access) } {
            0 => Ok(()),
            _ => Err(Unloadable::NoMemory(io::Error::last_os_error())),
        }
    }

    fn base(&self) -> Address {
        self.start.next_multiple_of(CpuImage::ALIGNMENT as usize)
    }

    fn at(&self, offset: u64) -> *mut u8 {
        (self.base() + offset as usize) as *mut u8
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // The checker's history points to the source lines that checked code carries.
        if !check::is_on() {
            // SAFETY: the pages are this mapping's, and its module has been removed from the registry.
            unsafe { libc::munmap(self.start as *mut c_void, self.size) };
        }
    }
}

fn find_import(name: &CStr) -> Option<Address> {
    let in_library = |library: *mut c_void| {
        // SAFETY: the name is a C string, and the library is open or is the default.
        let address = unsafe { libc::dlsym(library, name.as_ptr()) };
        (!address.is_null()).then_some(address as Address)
    };
    let in_system = |library: &&CStr| {
        // SAFETY: the name is a C string. The library stays open, since the code needs it.
        let library = unsafe { libc::dlopen(library.as_ptr(), libc::RTLD_LAZY) };
        if library.is_null() { None } else { in_library(library) }
    };
    let own = crate::symbols().find(|(own, _)| own.as_bytes() == name.to_bytes()).map(|(_, address)| address);
    own.or_else(|| in_library(libc::RTLD_DEFAULT)).or_else(|| SYSTEM_LIBRARIES.iter().find_map(in_system))
}
