//! Reads C structs back into owned binaries.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};

use crate::{Binaries, Binary, Entry, EntryKind, Format, Property, PropertySet, Value, flat};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the device image was not made by chevronc")]
    Foreign,
    #[error("the device image has version {0}, and this runtime reads version {expected}", expected = flat::VERSION)]
    Version(u32),
    #[error("the device image has an unknown {field}, {value}")]
    Unknown { field: &'static str, value: u32 },
}

impl Binaries {
    /// Copies the collection at `image`, which may also be one of the vendors' formats.
    ///
    /// # Safety
    /// `image` points to at least eight bytes. If they are [`flat::MAGIC`], it points to a [`flat::Binaries`]
    /// whose spans and strings are all valid.
    pub unsafe fn import(image: *const c_void) -> Result<Self, ImportError> {
        // SAFETY: the caller promises eight bytes, and a whole collection if they match.
        unsafe {
            if image.cast::<u64>().read_unaligned() != flat::MAGIC {
                return Err(ImportError::Foreign);
            }
            Valid(()).binaries(&*image.cast())
        }
    }
}

impl Format {
    pub fn from_code(code: u32) -> Result<Self, ImportError> {
        let formats = [Format::Linked, Format::Native, Format::SpirV, Format::Bitcode, Format::Ptx];
        let format = formats.into_iter().find(|&format| format as u32 == code);
        format.ok_or(ImportError::Unknown { field: "format", value: code })
    }
}

impl EntryKind {
    pub fn from_code(code: u32) -> Result<Self, ImportError> {
        let kinds = [
            EntryKind::Kernel,
            EntryKind::Variable,
            EntryKind::ManagedVariable,
            EntryKind::VectorKernel,
            EntryKind::Function,
        ];
        let kind = kinds.into_iter().find(|&kind| kind as u32 == code);
        kind.ok_or(ImportError::Unknown { field: "kind of entry", value: code })
    }
}

/// Stands for the promise that the pointers of the collection being read are valid.
struct Valid(());

impl Valid {
    fn binaries(&self, root: &flat::Binaries) -> Result<Binaries, ImportError> {
        if root.version != flat::VERSION {
            return Err(ImportError::Version(root.version));
        }
        Ok(Binaries { binaries: self.each(&root.binaries, Self::binary)? })
    }

    fn binary(&self, binary: &flat::Binary) -> Result<Binary, ImportError> {
        Ok(Binary {
            target: self.string(binary.target),
            format: Format::from_code(binary.format)?,
            bytes: self.slice(&binary.bytes).to_vec(),
            entries: self.each(&binary.entries, Self::entry)?,
            property_sets: self.each(&binary.property_sets, Self::property_set)?,
        })
    }

    fn entry(&self, entry: &flat::Entry) -> Result<Entry, ImportError> {
        Ok(Entry {
            address: entry.address as usize,
            name: self.string(entry.name),
            size: entry.size,
            kind: EntryKind::from_code(entry.flags)?,
        })
    }

    fn property_set(&self, set: &flat::PropertySet) -> Result<PropertySet, ImportError> {
        Ok(PropertySet {
            name: self.string(set.name),
            properties: self.each(&set.properties, Self::property)?,
        })
    }

    fn property(&self, property: &flat::Property) -> Result<Property, ImportError> {
        let value = match property.kind {
            flat::INTEGER_PROPERTY => Value::Integer(property.integer),
            flat::BYTES_PROPERTY => Value::Bytes(self.slice(&property.bytes).to_vec()),
            value => return Err(ImportError::Unknown { field: "kind of property", value }),
        };
        Ok(Property { name: self.string(property.name), value })
    }

    fn each<Flat, Owned>(
        &self,
        span: &flat::Span<Flat>,
        read: fn(&Self, &Flat) -> Result<Owned, ImportError>,
    ) -> Result<Vec<Owned>, ImportError> {
        self.slice(span).iter().map(|item| read(self, item)).collect()
    }

    fn slice<T>(&self, span: &flat::Span<T>) -> &[T] {
        if span.start == span.end {
            return &[];
        }
        // SAFETY: the span is valid, and not empty, so both ends lie in one array.
        unsafe { std::slice::from_raw_parts(span.start, span.end.offset_from_unsigned(span.start)) }
    }

    fn string(&self, string: *const c_char) -> CString {
        // SAFETY: the string is valid.
        unsafe { CStr::from_ptr(string) }.to_owned()
    }
}
