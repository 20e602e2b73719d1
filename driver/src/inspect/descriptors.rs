//! Reads our descriptors out of a file, where no pointer can be trusted.

use std::mem::offset_of;

use chevronc_abi::{Entry, EntryKind, Format, ImportError, Property, PropertySet, Value, flat};

use super::memory::Memory;
use crate::image::{Damage, DeviceImage};

/// The address of a field of the `flat` struct at an address.
macro_rules! field {
    ($address:expr, $layout:ident.$field:ident) => {
        $address.wrapping_add(offset_of!(flat::$layout, $field) as u64)
    };
}

pub fn read(memory: &Memory, root: u64) -> Result<Vec<DeviceImage>, Damage> {
    let version = memory.number(field!(root, Binaries.version), 4)? as u32;
    if version != flat::VERSION {
        return Err(unreadable(ImportError::Version(version)));
    }
    each::<flat::Binary, _>(memory, field!(root, Binaries.binaries), binary)
}

fn binary(memory: &Memory, at: u64) -> Result<DeviceImage, Damage> {
    Ok(DeviceImage {
        target: memory.string(field!(at, Binary.target))?,
        format: Format::from_code(word(memory, field!(at, Binary.format))?).map_err(unreadable)?,
        bytes: span(memory, field!(at, Binary.bytes))?.1.to_vec(),
        entries: each::<flat::Entry, _>(memory, field!(at, Binary.entries), entry)?,
        property_sets: each::<flat::PropertySet, _>(memory, field!(at, Binary.property_sets), property_set)?,
    })
}

fn entry(memory: &Memory, at: u64) -> Result<Entry<()>, Damage> {
    Ok(Entry {
        address: (),
        name: memory.string(field!(at, Entry.name))?,
        size: memory.number(field!(at, Entry.size), 8)?,
        kind: EntryKind::from_code(word(memory, field!(at, Entry.flags))?).map_err(unreadable)?,
    })
}

fn property_set(memory: &Memory, at: u64) -> Result<PropertySet, Damage> {
    Ok(PropertySet {
        name: memory.string(field!(at, PropertySet.name))?,
        properties: each::<flat::Property, _>(memory, field!(at, PropertySet.properties), property)?,
    })
}

fn property(memory: &Memory, at: u64) -> Result<Property, Damage> {
    let value = match word(memory, field!(at, Property.kind))? {
        flat::INTEGER_PROPERTY => Value::Integer(word(memory, field!(at, Property.integer))?),
        _ => Value::Bytes(span(memory, field!(at, Property.bytes))?.1.to_vec()),
    };
    Ok(Property { name: memory.string(field!(at, Property.name))?, value })
}

fn each<Layout, Owned>(
    memory: &Memory,
    at: u64,
    read: fn(&Memory, u64) -> Result<Owned, Damage>,
) -> Result<Vec<Owned>, Damage> {
    let (start, bytes) = span(memory, at)?;
    (0..bytes.len() as u64).step_by(size_of::<Layout>()).map(|offset| read(memory, start + offset)).collect()
}

/// Where a span starts, and its bytes.
fn span<'a>(memory: &Memory<'a>, at: u64) -> Result<(u64, &'a [u8]), Damage> {
    let (start, end) = (memory.pointer(at)?, memory.pointer(at.wrapping_add(8))?);
    Ok((start, memory.bytes(start, end.wrapping_sub(start))?))
}

fn word(memory: &Memory, at: u64) -> Result<u32, Damage> {
    memory.number(at, 4).map(|word| word as u32)
}

fn unreadable(error: ImportError) -> Damage {
    format!("cannot be read: {error}")
}
