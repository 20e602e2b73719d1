//! The builder of `<chevronc/images.h>`, with which a program makes a collection of binaries.
//!
//! Exporting hands out pointers into the collection. An addition could move what they point to, so it is refused.

use std::ffi::CStr;
use std::mem;

use chevronc_abi::{
    Binaries, Binary, Entry, EntryKind, Exported, Format, Property, PropertySet, Value, flat,
};

use crate::memory::Address;

pub enum Builder {
    Open(Vec<Binary>),
    Exported(Exported),
}

/// The failures of `chevroncResult`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    InvalidValue = 1,
    Exported = 2,
    Duplicate = 3,
}

pub type Result<T = ()> = std::result::Result<T, Refusal>;

impl Builder {
    /// Returns the binary's position.
    pub fn add_binary(&mut self, target: &CStr, format: u32, bytes: &[u8]) -> Result<usize> {
        let binaries = self.binaries()?;
        let format = Format::from_code(format).or(Err(Refusal::InvalidValue))?;
        if bytes.is_empty() != (format == Format::Linked) {
            return Err(Refusal::InvalidValue);
        }
        binaries.push(Binary::bare(target.to_owned(), format, bytes.to_vec()));
        Ok(binaries.len() - 1)
    }

    pub fn add_entry(
        &mut self,
        binary: usize,
        name: &CStr,
        address: Address,
        size: u64,
        kind: u32,
    ) -> Result {
        let entries = &mut self.binary(binary)?.entries;
        let kind = EntryKind::from_code(kind).or(Err(Refusal::InvalidValue))?;
        if entries.iter().any(|entry| *entry.name == *name && entry.kind == kind) {
            return Err(Refusal::Duplicate);
        }
        entries.push(Entry { address, name: name.to_owned(), size, kind });
        Ok(())
    }

    /// Makes the set if it is new.
    pub fn add_property(&mut self, binary: usize, set: &CStr, name: &CStr, value: Value) -> Result {
        let sets = &mut self.binary(binary)?.property_sets;
        let property = Property { name: name.to_owned(), value };
        match sets.iter_mut().find(|known| *known.name == *set) {
            Some(set) if set.get(name).is_some() => return Err(Refusal::Duplicate),
            Some(set) => set.properties.push(property),
            None => sets.push(PropertySet { name: set.to_owned(), properties: vec![property] }),
        }
        Ok(())
    }

    /// Gives the same collection each time.
    pub fn export(&mut self) -> *const flat::Binaries {
        match self {
            Self::Exported(exported) => exported.as_flat(),
            Self::Open(binaries) => {
                *self = Self::Exported(Binaries { binaries: mem::take(binaries) }.export());
                self.export()
            }
        }
    }

    fn binaries(&mut self) -> Result<&mut Vec<Binary>> {
        match self {
            Self::Open(binaries) => Ok(binaries),
            Self::Exported(_) => Err(Refusal::Exported),
        }
    }

    fn binary(&mut self, position: usize) -> Result<&mut Binary> {
        self.binaries()?.get_mut(position).ok_or(Refusal::InvalidValue)
    }
}
