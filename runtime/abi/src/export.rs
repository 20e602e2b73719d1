//! Turns owned binaries into C structs that point into them.

use std::any::Any;
use std::ffi::c_void;

use crate::{Binaries, Binary, Entry, Property, PropertySet, Value, flat};

/// A frozen collection. Its pointers stay valid for as long as it lives, wherever it moves.
///
/// Exporting consumes the collection, so nothing can be added afterwards:
///
/// ```compile_fail,E0382
/// let mut collection = chevronc_abi::Binaries { binaries: Vec::new() };
/// let exported = collection.export();
/// collection.binaries.clear();
/// ```
pub struct Exported {
    /// One item, on the heap so that its address survives a move.
    root: Vec<flat::Binaries>,
    _arrays: Arrays,
    _source: Binaries,
}

impl Exported {
    pub fn as_flat(&self) -> &flat::Binaries {
        &self.root[0]
    }
}

impl Binaries {
    pub fn export(self) -> Exported {
        let mut arrays = Arrays::default();
        let binaries = self.binaries.iter().map(|binary| arrays.binary(binary)).collect();
        let root =
            flat::Binaries { magic: flat::MAGIC, version: flat::VERSION, binaries: arrays.keep(binaries) };
        Exported { root: vec![root], _arrays: arrays, _source: self }
    }
}

/// Owns the arrays of C structs.
#[derive(Default)]
struct Arrays(Vec<Box<dyn Any>>);

impl Arrays {
    fn keep<T: 'static>(&mut self, items: Vec<T>) -> flat::Span<T> {
        let kept = span(&items);
        self.0.push(Box::new(items));
        kept
    }

    fn binary(&mut self, binary: &Binary) -> flat::Binary {
        let property_sets = binary.property_sets.iter().map(|set| self.property_set(set)).collect();
        flat::Binary {
            target: binary.target.as_ptr(),
            format: binary.format as u32,
            bytes: span(&binary.bytes),
            entries: self.keep(binary.entries.iter().map(entry).collect()),
            property_sets: self.keep(property_sets),
        }
    }

    fn property_set(&mut self, set: &PropertySet) -> flat::PropertySet {
        let properties = self.keep(set.properties.iter().map(property).collect());
        flat::PropertySet { name: set.name.as_ptr(), properties }
    }
}

fn entry(entry: &Entry) -> flat::Entry {
    flat::Entry {
        address: entry.address as *const c_void,
        name: entry.name.as_ptr(),
        size: entry.size,
        flags: entry.kind as u32,
    }
}

fn property(property: &Property) -> flat::Property {
    let (kind, integer, bytes) = match &property.value {
        Value::Integer(integer) => (flat::INTEGER_PROPERTY, *integer, span(&[])),
        Value::Bytes(bytes) => (flat::BYTES_PROPERTY, 0, span(bytes)),
    };
    flat::Property { name: property.name.as_ptr(), kind, integer, bytes }
}

fn span<T>(items: &[T]) -> flat::Span<T> {
    let range = items.as_ptr_range();
    flat::Span { start: range.start, end: range.end }
}
