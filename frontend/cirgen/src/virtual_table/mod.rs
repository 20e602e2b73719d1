//! The symbols of virtual tables and VTTs, and which unit defines them.

mod construction;
mod layout;

use std::rc::Rc;

use chevronc_cir::{
    self as cir, AddressSpace, Align, Architecture, ConstantId, ConstantValue, LanguageSpace, Op, Symbol,
    SymbolId, TypeId,
};
use chevronc_sema::tree::{FunctionId, Linkage, Owner, RecordId, SymbolAttributes, TokenId};
pub use construction::Vtt;
use layout::{Group, Slot};
pub use layout::{Object, Tables};
use rustc_hash::FxHashMap;

use crate::body::BodyGenerator;
use crate::generator::{Generator, Need};
use crate::linkage::{Exposure, lower_linkage};
use crate::mangle;
use crate::variant::{Thunk, Variant};

pub const SLOT_SIZE: u64 = 8;

/// An object points to its table's first function, and these two slots come before that.
pub const OFFSET_TO_TOP_SLOT: i64 = -2;
pub const TYPE_INFO_SLOT: i64 = -1;
const HEADER_SLOTS: u64 = 2;

/// What has been worked out, and what has a symbol.
#[derive(Default)]
pub struct VirtualTables {
    groups: FxHashMap<Object, Rc<Group>>,
    symbols: FxHashMap<Object, SymbolId>,
    own_functions: FxHashMap<RecordId, Vec<(FunctionId, bool)>>,
    virtual_base_slots: FxHashMap<(RecordId, RecordId), i64>,
}

impl Generator<'_> {
    fn group(&mut self, object: Object) -> Rc<Group> {
        let lay_out = || Rc::new(Tables::new(self.program, object).group());
        self.virtual_tables.groups.entry(object).or_insert_with(lay_out).clone()
    }

    /// The slot of a virtual function in the first table of its own class.
    pub fn virtual_slot(&mut self, function: FunctionId, variant: Option<Variant>) -> u64 {
        let Owner::Record(class) = self.program[function].owner else { unreachable!("it is a method") };
        let list = || Tables::new(self.program, Object::complete(class)).own_functions();
        let functions = self.virtual_tables.own_functions.entry(class).or_insert_with(list);
        let slot =
            functions.iter().position(|&entry| entry == (function, variant == Some(Variant::Deleting)));
        slot.expect("a class has a slot for each of its virtual functions") as u64
    }

    /// The bytes from the address point of `class` to the slot that locates its virtual base.
    pub fn virtual_base_slot(&mut self, class: RecordId, base: RecordId) -> i64 {
        let find = || Tables::new(self.program, Object::complete(class)).virtual_base_slot(base);
        *self.virtual_tables.virtual_base_slots.entry((class, base)).or_insert_with(find)
    }

    /// The symbol and the slot that an object's vtable pointer at this offset points to.
    pub fn address_point(&mut self, object: Object, pointer_offset: u64) -> (SymbolId, u64) {
        (self.virtual_table(object), self.group(object).address_point(pointer_offset))
    }

    /// The linkage of a class's table and type information, if this unit defines them.
    pub fn class_data_linkage(&self, class: RecordId) -> Option<cir::Linkage> {
        let record = &self.program[class];
        match (record.key_function, record.linkage) {
            _ if self.is_local_type(record.ty) => Some(cir::Linkage::Internal),
            _ if self.is_device() || !record.is_dynamic() => Some(cir::Linkage::LinkonceOdr),
            (Some(key), _) if !self.can_define(key) => None,
            (Some(key), _) => Some(lower_linkage(self.program[key].linkage, &SymbolAttributes::default())),
            (None, Linkage::AvailableExternally) => None,
            (None, linkage) => Some(lower_linkage(linkage, &SymbolAttributes::default())),
        }
    }

    /// A constant of the ABI's, which only a `definition` gives a value later.
    pub fn add_class_data(
        &mut self,
        mut symbol: Symbol,
        class: Option<RecordId>,
        definition: Option<cir::Linkage>,
        align: Align,
    ) -> SymbolId {
        let attributes = class.map(|class| self.program[class].symbol).unwrap_or_default();
        self.expose(
            &mut symbol,
            Exposure { definition, attributes: &attributes, is_found_by_runtime: false },
        );
        symbol.align = Some(align);
        symbol.global_mut().constant = true;
        // LLVM moves NVIDIA's tables to global memory itself.
        if self.is_device() && !self.targets(Architecture::Nvptx) {
            symbol.global_mut().space = AddressSpace::Language(LanguageSpace::OffloadGlobal);
        }
        self.module.symbols.add(symbol)
    }

    fn add_table(
        &mut self,
        name: &str,
        class: RecordId,
        ty: TypeId,
        definition: Option<cir::Linkage>,
    ) -> SymbolId {
        let symbol = Symbol::global(self.unused_name(name), ty, self.location(self.program[class].at));
        self.add_class_data(symbol, Some(class), definition, Align::new(SLOT_SIZE))
    }

    fn slot_type(&mut self) -> TypeId {
        self.module.types.pointer(TypeId::U8)
    }

    fn table_type(&mut self, slots: usize) -> TypeId {
        let slot = self.slot_type();
        self.module.types.array(slot, slots as u64)
    }

    fn fill_table(&mut self, symbol: SymbolId, value: ConstantValue) {
        let value = self.module.constants.intern(self.module.symbols[symbol].ty, value);
        self.module.symbols[symbol].global_mut().initializer = Some(value);
    }

    /// Compilers lay construction vtables out differently, so each VTT keeps to those of its own unit.
    pub fn virtual_table(&mut self, object: Object) -> SymbolId {
        if let Some(&symbol) = self.virtual_tables.symbols.get(&object) {
            return symbol;
        }
        let Object { class, complete, offset } = object;
        let (name, definition) = if object.is_complete() {
            (mangle::vtable(self.program, class), self.class_data_linkage(class))
        } else {
            (mangle::construction_vtable(self.program, complete, offset, class), Some(cir::Linkage::Internal))
        };
        if definition.is_some() {
            self.needed.push_back(Need::VirtualTable(object));
        }
        let tables: Vec<_> =
            self.group(object).table_lengths.iter().map(|&slots| self.table_type(slots)).collect();
        let ty = self.module.types.tuple(&tables);
        let symbol = self.add_table(&name, complete, ty, definition);
        self.virtual_tables.symbols.insert(object, symbol);
        symbol
    }

    pub fn vtt_symbol(&mut self, class: RecordId) -> SymbolId {
        let name = mangle::vtt(self.program, class);
        if let Some(symbol) = self.module.symbols.find(&name) {
            return symbol;
        }
        let vtt = Vtt::new(self.program, class);
        let definition = self.class_data_linkage(class).map(|linkage| self.companion_linkage(linkage));
        let ty = self.module.types.array(TypeId::VOID_POINTER, vtt.entries.len() as u64);
        let symbol = self.add_table(&name, class, ty, definition);
        if definition.is_some() {
            let entry = |(object, offset)| {
                let (table, slot) = self.address_point(object, offset);
                self.module.address_constant(TypeId::VOID_POINTER, table, (slot * SLOT_SIZE) as i64)
            };
            let entries = vtt.entries.into_iter().map(entry).collect();
            self.fill_table(symbol, ConstantValue::Array(entries));
        }
        symbol
    }

    /// Emits the tables that other units rely on this one for.
    pub fn export_virtual_tables(&mut self) {
        for (class, record) in self.program.records.iter().filter(|(_, record)| record.is_dynamic()) {
            let is_chosen = record.key_function.is_some() || record.linkage == Linkage::WeakOdr;
            if is_chosen
                && matches!(
                    self.class_data_linkage(class),
                    Some(cir::Linkage::External | cir::Linkage::WeakOdr)
                )
            {
                self.virtual_table(Object::complete(class));
            }
        }
    }

    pub fn define_virtual_table(&mut self, object: Object) {
        let record = &self.program[object.class];
        let type_info = (!self.is_device()).then(|| self.type_info(record.ty, record.at));
        let group = self.group(object);
        let (mut slots, mut tables) = (group.slots.iter(), Vec::new());
        for &length in &group.table_lengths {
            let values = slots.by_ref().take(length).map(|&slot| self.slot_value(slot, type_info)).collect();
            let ty = self.table_type(length);
            tables.push(self.module.constants.intern(ty, ConstantValue::Array(values)));
        }
        let symbol = self.virtual_table(object);
        self.fill_table(symbol, ConstantValue::Record(tables.into()));
        if object.is_complete() && !record.virtual_bases.is_empty() {
            self.vtt_symbol(object.class);
        }
    }

    fn slot_value(&mut self, slot: Slot, type_info: Option<SymbolId>) -> ConstantId {
        let ty = self.slot_type();
        let symbol = match slot {
            Slot::Offset(bytes) => return self.integer_constant(ty, bytes.into()),
            Slot::TypeInfo => type_info,
            Slot::Unused => None,
            Slot::Function(overrider, thunk) => self.slot_contents(overrider, thunk),
        };
        match symbol {
            Some(symbol) => self.module.address_constant(ty, symbol, 0),
            None => self.module.zero_constant(ty),
        }
    }

    /// Each side's table holds only the functions of that side.
    fn slot_contents(&mut self, overrider: FunctionId, thunk: Thunk) -> Option<SymbolId> {
        let function = &self.program[overrider];
        if !self.exists_on_this_side(overrider) {
            None
        } else if let Some(missing) = function.virtuality.filter(|it| it.is_pure || it.is_deleted) {
            let name = if missing.is_pure { "__cxa_pure_virtual" } else { "__cxa_deleted_virtual" };
            (!self.is_device() || self.targets_vendor_gpu()).then(|| self.missing_function(name, function.at))
        } else if thunk.adjusts() {
            Some(self.variant_symbol(overrider, Variant::Thunk(thunk)))
        } else {
            Some(self.target_of(overrider, thunk))
        }
    }

    /// What stands for a pure or a deleted function. No library of a GPU has it, so there the unit defines it.
    fn missing_function(&mut self, name: &str, at: TokenId) -> SymbolId {
        let ty = self.module.types.function(&[], TypeId::VOID);
        let is_new =
            self.module.symbols.find(name).is_none() && !self.unmangled_definitions.contains_key(name);
        let symbol = self.runtime_function(name, ty, at);
        if is_new && self.is_device() {
            self.module.symbols[symbol].linkage = cir::Linkage::Weak;
            let mut generator = BodyGenerator::new(self, symbol, at);
            generator.build().effect(Op::Trap);
            generator.finish();
        }
        symbol
    }
}
