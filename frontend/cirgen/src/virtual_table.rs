//! Virtual tables, as the Itanium ABI lays them out for classes with no virtual bases.
//!
//! A class has a group of tables in one symbol. The first extends that of its primary base, the first that
//! is polymorphic. Every other polymorphic base brings its own, with the class's overriders put in.

use std::rc::Rc;

use chevronc_cir::{
    self as cir, AddressSpace, Align, ConstantId, ConstantValue, LanguageSpace, Symbol, SymbolId, TypeId,
};
use chevronc_sema::tree::{FunctionId, FunctionName, Linkage, Owner, RecordId, SymbolAttributes};
use rustc_hash::FxHashMap;

use crate::generator::{Generator, Need};
use crate::linkage::Exposure;
use crate::mangle;
use crate::variant::{Thunk, Variant};

pub const SLOT_SIZE: u64 = 8;

/// An object points to its table's first function, and these two slots come before that.
pub const OFFSET_TO_TOP_SLOT: i64 = -2;
pub const TYPE_INFO_SLOT: i64 = -1;
const HEADER_SLOTS: u64 = 2;

#[derive(Clone)]
pub struct Table {
    /// Where the base that uses this table lies in the class.
    offset: u64,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The function that the slot was made for, whose result type its callers expect.
    introducer: FunctionId,
    overrider: FunctionId,
    /// Where the overrider's own class lies in the class.
    overrider_offset: u64,
    /// The second of a destructor's two slots.
    deletes: bool,
}

impl Generator<'_> {
    fn virtual_layout(&mut self, class: RecordId) -> Rc<[Table]> {
        if let Some(tables) = self.virtual_layouts.get(&class) {
            return tables.clone();
        }
        let record = &self.program[class];
        let mut tables = self.inherited_tables(class);
        let overridden =
            |function: FunctionId| self.program[function].virtuality.map_or(&[][..], |it| it.overrides);
        let overriders: FxHashMap<FunctionId, FunctionId> = record
            .virtuals
            .iter()
            .flat_map(|&own| overridden(own).iter().map(move |&base| (base, own)))
            .collect();
        for entry in tables.iter_mut().flat_map(|table| &mut table.entries) {
            if let Some(&overrider) = overriders.get(&entry.overrider) {
                *entry = Entry { overrider, overrider_offset: 0, ..*entry };
            }
        }
        for &function in &record.virtuals {
            if overridden(function).is_empty() || self.find_slot(&tables[0], function, false).is_none() {
                let entry =
                    Entry { introducer: function, overrider: function, overrider_offset: 0, deletes: false };
                tables[0].entries.push(entry);
                if self.program[function].name == FunctionName::Destructor {
                    tables[0].entries.push(Entry { deletes: true, ..entry });
                }
            }
        }
        self.virtual_layouts.entry(class).or_insert(tables.into()).clone()
    }

    fn inherited_tables(&mut self, class: RecordId) -> Vec<Table> {
        let program = self.program;
        let mut tables = Vec::new();
        for base in program[class].bases.iter().filter(|base| program[base.record].is_polymorphic) {
            for mut table in self.virtual_layout(base.record).iter().cloned() {
                table.offset += base.offset;
                table.entries.iter_mut().for_each(|entry| entry.overrider_offset += base.offset);
                tables.push(table);
            }
        }
        if tables.is_empty() {
            tables.push(Table { offset: 0, entries: Vec::new() });
        }
        tables
    }

    /// A slot that calls `function` and returns its result as it is.
    fn find_slot(&self, table: &Table, function: FunctionId, deletes: bool) -> Option<usize> {
        let is_exact = |entry: &Entry| {
            entry.overrider == function && entry.deletes == deletes && self.result_offset(entry) == 0
        };
        table.entries.iter().position(is_exact)
    }

    /// How far the class that callers expect lies within the one that the overrider returns.
    fn result_offset(&self, entry: &Entry) -> u64 {
        let class = |function| self.class_behind(self.program.signature(function).result);
        class(entry.overrider)
            .zip(class(entry.introducer))
            .and_then(|(derived, base)| self.program.base_offset(derived, base))
            .unwrap_or(0)
    }

    /// The slot of a virtual function in the first table of its own class.
    pub fn virtual_slot(&mut self, function: FunctionId, variant: Option<Variant>) -> u64 {
        let Owner::Record(class) = self.program[function].owner else { unreachable!("it is a method") };
        let tables = self.virtual_layout(class);
        let slot = self.find_slot(&tables[0], function, variant == Some(Variant::Deleting));
        slot.expect("a class has a slot for each of its virtual functions") as u64
    }

    /// For each table, where its pointer lies in an object, and which slot of the group that points to.
    pub fn address_points(&mut self, class: RecordId) -> Vec<(u64, u64)> {
        let mut end = 0;
        let address_point = |table: &Table| {
            let first_function = end + HEADER_SLOTS;
            end = first_function + table.entries.len() as u64;
            (table.offset, first_function)
        };
        self.virtual_layout(class).iter().map(address_point).collect()
    }

    /// The first virtual function that one unit defines. That unit also defines the class's table.
    fn key_function(&self, class: RecordId) -> Option<FunctionId> {
        self.program[class].virtuals.iter().copied().find(|&id| {
            let function = &self.program[id];
            let is_pure = function.virtuality.is_some_and(|it| it.is_pure);
            function.linkage == Linkage::External
                && !function.is_inline
                && !is_pure
                && self.exists_on_this_side(id)
        })
    }

    /// The linkage of a class's table and type information, if this unit defines them.
    pub fn class_data_linkage(&self, class: RecordId) -> Option<cir::Linkage> {
        let record = &self.program[class];
        match self.key_function(class) {
            _ if self.is_local_type(record.ty) => Some(cir::Linkage::Internal),
            Some(key) if !self.is_device() => self.can_define(key).then_some(cir::Linkage::External),
            _ if record.virtuals.iter().any(|&id| self.program[id].linkage == Linkage::Merged) => {
                Some(cir::Linkage::WeakOdr)
            }
            _ => Some(cir::Linkage::LinkonceOdr),
        }
    }

    /// A constant of the ABI's, which only a `definition` gives a value later.
    pub fn add_class_data(
        &mut self,
        mut symbol: Symbol,
        definition: Option<cir::Linkage>,
        align: Align,
    ) -> SymbolId {
        let attributes = SymbolAttributes::default();
        self.expose(
            &mut symbol,
            Exposure { definition, attributes: &attributes, is_found_by_runtime: false },
        );
        symbol.align = Some(align);
        symbol.global_mut().constant = true;
        if self.is_device() {
            symbol.global_mut().space = AddressSpace::Language(LanguageSpace::OffloadGlobal);
        }
        self.module.symbols.add(symbol)
    }

    pub fn virtual_table(&mut self, class: RecordId) -> SymbolId {
        if let Some(&symbol) = self.virtual_tables.get(&class) {
            return symbol;
        }
        let record = &self.program[class];
        let slots =
            self.virtual_layout(class).iter().map(|table| HEADER_SLOTS + table.entries.len() as u64).sum();
        let ty = self.module.types.array(TypeId::VOID_POINTER, slots);
        let name = self.unused_name(&mangle::vtable(self.program, class));
        let symbol = Symbol::global(name, ty, self.location(record.at));
        let definition = self.class_data_linkage(class);
        if definition.is_some() {
            self.needed.push_back(Need::VirtualTable(class));
        }
        let symbol = self.add_class_data(symbol, definition, Align::new(SLOT_SIZE));
        self.virtual_tables.insert(class, symbol);
        symbol
    }

    /// Other units' tables may name the thunks of a function, and rely on this one for its class's table.
    pub fn export_virtual_entries(&mut self, class: RecordId, function: FunctionId) {
        for table in self.virtual_layout(class).iter() {
            for entry in table.entries.iter().filter(|entry| entry.overrider == function) {
                self.entry_symbol(table, entry);
            }
        }
        if matches!(self.class_data_linkage(class), Some(cir::Linkage::External | cir::Linkage::WeakOdr))
            && !self.is_device()
        {
            self.virtual_table(class);
        }
    }

    pub fn define_virtual_table(&mut self, class: RecordId) {
        let record = &self.program[class];
        let type_info = (!self.is_device()).then(|| self.type_info(record.ty, record.at));
        let mut slots = Vec::new();
        for table in self.virtual_layout(class).iter() {
            slots.push(self.integer_constant(TypeId::VOID_POINTER, -i128::from(table.offset)));
            slots.push(self.address_or_null(type_info));
            for entry in &table.entries {
                let symbol = self.slot_contents(table, entry);
                slots.push(self.address_or_null(symbol));
            }
        }
        let symbol = self.virtual_table(class);
        let value =
            self.module.constants.intern(self.module.symbols[symbol].ty, ConstantValue::Array(slots.into()));
        self.module.symbols[symbol].global_mut().initializer = Some(value);
    }

    pub fn address_or_null(&mut self, symbol: Option<SymbolId>) -> ConstantId {
        match symbol {
            Some(symbol) => self.module.address_constant(TypeId::VOID_POINTER, symbol, 0),
            None => self.module.zero_constant(TypeId::VOID_POINTER),
        }
    }

    /// Each side's table holds only the functions of that side.
    fn slot_contents(&mut self, table: &Table, entry: &Entry) -> Option<SymbolId> {
        let function = &self.program[entry.overrider];
        if !self.exists_on_this_side(entry.overrider) {
            None
        } else if function.virtuality.is_some_and(|it| it.is_pure) {
            let ty = self.module.types.function(&[], TypeId::VOID);
            (!self.is_device()).then(|| self.runtime_function("__cxa_pure_virtual", ty, function.at))
        } else {
            Some(self.entry_symbol(table, entry))
        }
    }

    fn entry_symbol(&mut self, table: &Table, entry: &Entry) -> SymbolId {
        let &Entry { overrider, deletes, .. } = entry;
        match (table.offset - entry.overrider_offset, self.result_offset(entry)) {
            (0, 0) if deletes => self.variant_symbol(overrider, Variant::Deleting),
            (0, 0) => self.function_symbol(overrider),
            (this_offset, result_offset) => {
                self.variant_symbol(overrider, Variant::Thunk(Thunk { this_offset, result_offset, deletes }))
            }
        }
    }
}
