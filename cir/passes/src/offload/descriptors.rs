//! Describes a module's kernels and variables to the runtime, as constants in the layouts of
//! [`chevronc_abi::flat`]. They stand where a GPU's image would.

use std::ffi::{CStr, CString};

use chevronc_abi::{Binaries, Binary, CPU_PREFIX, Entry, EntryKind, Property, PropertySet, Value, flat};
use chevronc_cir::{
    Align, Body, ConstantId, ConstantValue, DeviceVariableKind, Dialect, Location, Module, Op, Symbol,
    SymbolId, TypeId,
};
use rustc_hash::FxHashMap;

use super::kernel::is_kernel;
use super::registered::{Variable, managed_pointer};
use crate::support::references::SymbolSet;
use crate::support::symbols::private_constant;

/// The symbol under which a module finds an image that it does not embed.
pub fn external_image_name(dialect: Dialect) -> String {
    format!("__{dialect}_fatbin")
}

pub fn variable_entry(module: &Module, variable: &Variable) -> Entry<SymbolId> {
    let (address, kind) = match variable.kind {
        DeviceVariableKind::Managed => (managed_pointer(module, variable.symbol), EntryKind::ManagedVariable),
        DeviceVariableKind::Device | DeviceVariableKind::Constant => (variable.symbol, EntryKind::Variable),
    };
    let size = module.types.size_of(module.symbols[variable.symbol].ty);
    Entry { address, name: c_name(&module.names[variable.device_name]), size, kind }
}

/// As the runtime reads it from the registration call: up to the first zero.
pub fn c_name(name: &str) -> CString {
    CString::new(name.split('\0').next().unwrap_or(name)).expect("no zero is left")
}

/// Defines the symbol that the host's registration code names as its image, unless there is nothing to describe.
pub fn define(
    module: &mut Module,
    mut linked: Option<Binary<SymbolId>>,
    images: &[Binary<()>],
) -> Option<SymbolId> {
    let dialect = module.offload.as_ref()?.dialect;
    if linked.as_ref().is_some_and(|linked| linked.entries.is_empty()) {
        return None;
    }
    // The runtime writes to registered variables, whatever device code may do with them.
    for entry in linked.iter().flat_map(|linked| &linked.entries).filter(|entry| entry.kind.is_variable()) {
        let variable = module.symbols[entry.address].global_mut();
        variable.constant = false;
        variable.externally_initialized = true;
    }
    if let Some(linked) = &mut linked {
        add_function_entries(module, &mut linked.entries);
    }
    let linked = linked.map(|linked| linked.with_addresses(|&symbol| Some(symbol)));
    let images = images.iter().map(|image| image.clone().with_addresses(|()| None));
    let binaries = Binaries { binaries: linked.into_iter().chain(images).collect() };
    let value = Writer { module, arrays: FxHashMap::default() }.binaries(&binaries);
    let mut symbol =
        Symbol::global(external_image_name(dialect), module.constants[value].ty, Location::UNKNOWN);
    symbol.align = Some(Align::new(align_of::<flat::Binaries>() as u64));
    symbol.global_mut().constant = true;
    symbol.global_mut().initializer = Some(value);
    Some(module.symbols.add(symbol))
}

/// The host could run the `cpu` device's functions, so the runtime must know those whose addresses may reach it.
fn add_function_entries(module: &Module, entries: &mut Vec<Entry<SymbolId>>) {
    let listed: SymbolSet = entries.iter().map(|entry| entry.address).collect();
    for &address in addresses_taken(module).difference(&listed) {
        let symbol = &module.symbols[address];
        if let Some(name) = symbol.name().strip_prefix(CPU_PREFIX)
            && symbol.as_function().is_some()
            && !is_kernel(symbol)
        {
            entries.push(Entry { address, name: c_name(name), size: 0, kind: EntryKind::Function });
        }
    }
}

/// Virtual tables do not count: a program cannot name their slots, and the optimiser should stay free to drop them.
fn addresses_taken(module: &Module) -> SymbolSet {
    let held = |constant| module.addresses_in(constant).into_iter().map(|(_, symbol)| symbol);
    let mut taken = SymbolSet::default();
    for (_, symbol) in module.symbols.iter() {
        let name = symbol.name().trim_start_matches(CPU_PREFIX);
        let is_virtual_table = name.starts_with("_ZTV") || name.starts_with("_ZTC");
        if let Some(value) = symbol.as_global().and_then(|global| global.initializer)
            && !is_virtual_table
        {
            taken.extend(held(value));
        }
        let Some(body) = symbol.body() else { continue };
        body.walk(Body::ROOT, &mut |_, operation| match operation.op {
            Op::GetGlobal { symbol } => _ = taken.insert(symbol),
            Op::Const { value } => taken.extend(held(value)),
            _ => {}
        });
    }
    taken
}

struct Writer<'a> {
    module: &'a mut Module,
    /// The symbol that holds each array, so that equal ones are written once.
    arrays: FxHashMap<ConstantId, SymbolId>,
}

impl Writer<'_> {
    fn binaries(&mut self, binaries: &Binaries<Option<SymbolId>>) -> ConstantId {
        let magic = self.module.int_constant(TypeId::U64, flat::MAGIC.into());
        let fields = [magic, self.word(flat::VERSION), self.list(&binaries.binaries, Self::binary)];
        self.record::<flat::Binaries>(&fields)
    }

    fn binary(&mut self, binary: &Binary<Option<SymbolId>>) -> ConstantId {
        let fields = [
            self.text(&binary.target),
            self.word(binary.format as u32),
            self.bytes(&binary.bytes),
            self.list(&binary.entries, Self::entry),
            self.list(&binary.property_sets, Self::property_set),
        ];
        self.record::<flat::Binary>(&fields)
    }

    fn entry(&mut self, entry: &Entry<Option<SymbolId>>) -> ConstantId {
        let fields = [
            match entry.address {
                Some(symbol) => self.module.address_constant(TypeId::VOID_POINTER, symbol, 0),
                None => self.module.zero_constant(TypeId::VOID_POINTER),
            },
            self.text(&entry.name),
            self.module.int_constant(TypeId::U64, entry.size.into()),
            self.word(entry.kind as u32),
        ];
        self.record::<flat::Entry>(&fields)
    }

    fn property_set(&mut self, set: &PropertySet) -> ConstantId {
        let fields = [self.text(&set.name), self.list(&set.properties, Self::property)];
        self.record::<flat::PropertySet>(&fields)
    }

    fn property(&mut self, property: &Property) -> ConstantId {
        let (kind, integer, bytes) = match &property.value {
            Value::Integer(integer) => (flat::INTEGER_PROPERTY, *integer, &[][..]),
            Value::Bytes(bytes) => (flat::BYTES_PROPERTY, 0, &bytes[..]),
        };
        let fields = [self.text(&property.name), self.word(kind), self.word(integer), self.bytes(bytes)];
        self.record::<flat::Property>(&fields)
    }

    fn word(&mut self, value: u32) -> ConstantId {
        self.module.int_constant(TypeId::U32, value.into())
    }

    fn record<Layout>(&mut self, fields: &[ConstantId]) -> ConstantId {
        let types: Vec<_> = fields.iter().map(|&field| self.module.constants[field].ty).collect();
        let ty = self.module.types.tuple(&types);
        assert_eq!(self.module.types.size_of(ty), size_of::<Layout>() as u64, "the runtime's layout differs");
        self.module.constants.intern(ty, ConstantValue::Record(fields.into()))
    }

    fn text(&mut self, text: &CStr) -> ConstantId {
        let array = self.module.string_constant(TypeId::U8, text.to_bytes());
        self.address_in(array, 0)
    }

    fn bytes(&mut self, bytes: &[u8]) -> ConstantId {
        let ty = self.module.types.array(TypeId::U8, bytes.len() as u64);
        let array = self.module.constants.intern(ty, ConstantValue::Bytes(bytes.into()));
        self.span(array)
    }

    fn list<Item>(&mut self, items: &[Item], write: fn(&mut Self, &Item) -> ConstantId) -> ConstantId {
        let items: Box<[_]> = items.iter().map(|item| write(self, item)).collect();
        let element = items.first().map_or(TypeId::U8, |&first| self.module.constants[first].ty);
        let ty = self.module.types.array(element, items.len() as u64);
        let array = self.module.constants.intern(ty, ConstantValue::Array(items));
        self.span(array)
    }

    fn span(&mut self, array: ConstantId) -> ConstantId {
        let ends = match self.module.types.size_of(self.module.constants[array].ty) {
            0 => [self.module.zero_constant(TypeId::VOID_POINTER); 2],
            size => [0, size].map(|offset| self.address_in(array, offset)),
        };
        self.record::<flat::Span<u8>>(&ends)
    }

    fn address_in(&mut self, array: ConstantId, offset: u64) -> ConstantId {
        let number = self.arrays.len();
        let define = || private_constant(self.module, &format!("__chevronc_descriptor.{number}"), array);
        let symbol = *self.arrays.entry(array).or_insert_with(define);
        self.module.address_constant(TypeId::VOID_POINTER, symbol, offset as i64)
    }
}
