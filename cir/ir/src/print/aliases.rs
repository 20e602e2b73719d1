//! Types, and the aliases that stand for common types and attributes at the top of the text.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::emit::{List, Quoted};
use super::{Emit, Printer, emit};
use crate::{
    AddressSpace, Bitfield, FloatKind, FxIndexMap, IntType, Record, RecordId, RecordKind, Type, TypeId,
};

#[derive(Clone, Default)]
pub(super) struct Aliases {
    spellings: SecondaryMap<TypeId, Option<Box<str>>>,
    /// The definitions that need no other alias before them, by alias.
    scalars: BTreeMap<String, String>,
    attributes: BTreeMap<String, String>,
    /// In order of first use.
    pub(super) records: FxIndexMap<RecordId, String>,
    bitfields: FxIndexMap<Bitfield, String>,
    taken: FxHashSet<String>,
    last_suffix: FxHashMap<String, u32>,
    /// While definitions are printed: the records whose aliases cannot be used yet.
    undefined: FxHashSet<RecordId>,
}

impl Aliases {
    /// `prefix` and `name` as an identifier, numbered if that is taken.
    fn fresh(&mut self, prefix: &str, name: &str) -> String {
        let mut stem = prefix.to_owned();
        for byte in name.bytes() {
            match byte {
                b' ' | b'_' => stem.push('_'),
                _ if byte.is_ascii_alphanumeric() => stem.push(byte.into()),
                _ => stem.push_str(&format!("{byte:02X}")),
            }
        }
        let mut alias = stem.clone();
        while !self.taken.insert(alias.clone()) {
            let suffix = self.last_suffix.entry(stem.clone()).or_default();
            *suffix += 1;
            alias = format!("{stem}{suffix}");
        }
        alias
    }
}

impl Emit for TypeId {
    fn emit(self, printer: &mut Printer) {
        if let Some(spelling) = &printer.aliases.spellings[self] {
            return printer.out.push_str(spelling);
        }
        let start = printer.out.len();
        printer.spell_type(self);
        if printer.aliases.undefined.is_empty() {
            printer.aliases.spellings[self] = Some(printer.out[start..].into());
        }
    }
}

/// Prints nothing for the default space, so the caller passes the separator that goes before the others.
pub(super) struct Space(pub &'static str, pub AddressSpace);

impl Emit for Space {
    fn emit(self, printer: &mut Printer) {
        match self.1 {
            AddressSpace::Default => {}
            AddressSpace::Language(space) => emit!(printer, self.0, "lang_address_space(", space, ")"),
            AddressSpace::Target(number) => emit!(printer, self.0, "target_address_space(", number, ")"),
        }
    }
}

impl Emit for &Bitfield {
    fn emit(self, printer: &mut Printer) {
        if !printer.aliases.bitfields.contains_key(self) {
            let alias = printer.aliases.fresh("#bfi_", &printer.module.names[self.name]);
            let definition = printer.capture(|printer| {
                emit!(printer, "#cir.bitfield_info<name = ", self.name, ", storage_type = ", self.storage);
                emit!(printer, ", size = ", self.width, ", offset = ", self.offset);
                emit!(printer, ", is_signed = ", self.signed, ">");
            });
            printer.aliases.attributes.insert(alias.clone(), definition);
            printer.aliases.bitfields.insert(*self, alias);
        }
        printer.out.push_str(&printer.aliases.bitfields[self]);
    }
}

impl Printer<'_> {
    /// Goes on as if this printer had printed what `other` named, and says whether it would have chosen alike.
    pub(super) fn adopt_aliases(&mut self, other: &Aliases) -> bool {
        let mut agrees = true;
        for (&id, alias) in &other.records {
            agrees &= self.capture(|printer| printer.spell_record(id)) == *alias;
        }
        for (field, alias) in &other.bitfields {
            agrees &= self.capture(|printer| field.emit(printer)) == *alias;
        }
        self.aliases.scalars.extend(other.scalars.clone());
        let others = other.attributes.iter().filter(|(alias, _)| !other.taken.contains(*alias));
        self.aliases.attributes.extend(others.map(|(alias, definition)| (alias.clone(), definition.clone())));
        agrees
    }

    pub(super) fn bool_alias(&mut self, value: bool) {
        let alias = if value { "#true" } else { "#false" };
        if !self.aliases.attributes.contains_key(alias) {
            self.aliases.attributes.insert(alias.into(), format!("#cir.bool<{value}> : !cir.bool"));
        }
        emit!(self, alias);
    }

    fn spell_type(&mut self, ty: TypeId) {
        match self.module.types[ty] {
            Type::Void => self.scalar_alias("!void".into(), "!cir.void".into()),
            Type::Bool => emit!(self, "!cir.bool"),
            Type::Int(int) => self.spell_int(int),
            Type::Float(kind) => emit!(self, float_spelling(kind)),
            Type::Pointer { pointee, space } => emit!(self, "!cir.ptr<", pointee, Space(", ", space), ">"),
            Type::Array { element, length } => emit!(self, "!cir.array<", element, " x ", length, ">"),
            Type::Vector { element, length } => emit!(self, "!cir.vector<", length, " x ", element, ">"),
            Type::Function(ref function) => {
                emit!(self, "!cir.func<(", List(function.parameters.iter().copied()));
                self.close_parameters(function);
                emit!(self, (function.result != TypeId::VOID).then_some((" -> ", function.result)), ">");
            }
            Type::Record(id) => self.spell_record(id),
            Type::DataMember { member, class } => {
                emit!(self, "!cir.data_member<", member, " in ", class, ">")
            }
        }
    }

    fn spell_int(&mut self, IntType { signed, bits, bit_precise }: IntType) {
        let sign = if signed { "s" } else { "u" };
        let spelling = format!("!cir.int<{sign}, {bits}{}>", if bit_precise { ", bitint" } else { "" });
        if !bit_precise && bits >= 8 && bits.is_power_of_two() {
            self.scalar_alias(format!("!{sign}{bits}i"), spelling);
        } else {
            emit!(self, spelling.as_str());
        }
    }

    fn scalar_alias(&mut self, alias: String, definition: String) {
        self.out.push_str(&alias);
        self.aliases.scalars.insert(alias, definition);
    }

    fn spell_record(&mut self, id: RecordId) {
        let record = &self.module.types[id];
        if self.aliases.undefined.contains(&id) {
            self.record_head(record);
            return emit!(self, ">");
        }
        if !self.aliases.records.contains_key(&id) {
            let name = record.name.as_deref().map_or_else(|| format!("anon_{}", record.kind), str::to_owned);
            let alias = self.aliases.fresh("!rec_", &name);
            self.aliases.records.insert(id, alias);
        }
        self.out.push_str(&self.aliases.records[&id]);
    }

    fn record_head(&mut self, record: &Record) {
        let head = match record.kind {
            RecordKind::Struct => "!cir.struct<",
            RecordKind::Class => "!cir.struct<class ",
            RecordKind::Union => "!cir.union<",
        };
        emit!(self, head, record.name.as_deref().map(Quoted));
    }

    fn record_definition(&mut self, record: &Record) {
        self.record_head(record);
        emit!(self, record.name.as_ref().map(|_| " "));
        let Some(body) = record.body() else { return emit!(self, "incomplete>") };
        let members = body.members.iter().map(|member| (member.kind, " ", member.ty));
        emit!(self, body.packed.then_some("packed "), "{", List(members), "}");
        emit!(self, body.union_padding.map(|padding| (", padding = {", padding, "}")), ">");
    }

    pub(super) fn alias_definitions(&mut self) {
        // Spelling a record's members may bring in more aliases.
        let mut next = 0;
        while let Some((&id, _)) = self.aliases.records.get_index(next) {
            self.capture(|printer| printer.record_definition(&printer.module.types[id]));
            next += 1;
        }
        let scalars = std::mem::take(&mut self.aliases.scalars);
        self.definitions(scalars);
        self.record_definitions();
        let attributes = std::mem::take(&mut self.aliases.attributes);
        self.definitions(attributes);
    }

    fn definitions(&mut self, definitions: BTreeMap<String, String>) {
        for (alias, definition) in definitions {
            emit!(self, alias.as_str(), " = ", definition.as_str(), "\n");
        }
    }

    /// A record follows those that it holds. One that it only points to may come later, and is then named.
    fn record_definitions(&mut self) {
        let mut depths = FxHashMap::default();
        let mut records: Vec<_> = (self.aliases.records.iter())
            .map(|(&id, alias)| (self.record_depth(id, &mut depths), alias.clone(), id))
            .collect();
        records.sort_unstable();
        self.aliases.spellings.clear();
        self.aliases.undefined = self.aliases.records.keys().copied().collect();
        for (_, alias, id) in records {
            emit!(self, alias.as_str(), " = ");
            self.record_definition(&self.module.types[id]);
            emit!(self, "\n");
            self.aliases.undefined.remove(&id);
        }
    }

    fn record_depth(&self, id: RecordId, depths: &mut FxHashMap<RecordId, u32>) -> u32 {
        if let Some(&depth) = depths.get(&id) {
            return depth;
        }
        let Some(body) = self.module.types[id].body() else { return 0 };
        let members = body.members.iter().map(|member| member.ty).chain(body.union_padding);
        let depth = 1 + members.map(|ty| self.type_depth(ty, Reached::ByValue, depths)).max().unwrap_or(0);
        depths.insert(id, depth);
        depth
    }

    fn type_depth(&self, ty: TypeId, reached: Reached, depths: &mut FxHashMap<RecordId, u32>) -> u32 {
        let mut indirect = |ty| self.type_depth(ty, Reached::Indirectly, depths);
        match self.module.types[ty] {
            Type::Record(id) if reached == Reached::ByValue || self.module.types[id].name.is_none() => {
                self.record_depth(id, depths)
            }
            Type::Array { element, .. } => self.type_depth(element, reached, depths),
            Type::Pointer { pointee, .. } => indirect(pointee),
            Type::DataMember { member, class } => indirect(member).max(indirect(class)),
            Type::Function(ref function) => {
                function.parameters.iter().copied().chain([function.result]).map(indirect).max().unwrap_or(0)
            }
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reached {
    ByValue,
    Indirectly,
}

fn float_spelling(kind: FloatKind) -> &'static str {
    match kind {
        FloatKind::F16 => "!cir.f16",
        FloatKind::BF16 => "!cir.bf16",
        FloatKind::Float => "!cir.float",
        FloatKind::Double => "!cir.double",
        FloatKind::LongDouble => "!cir.long_double<!cir.f80>",
        FloatKind::F128 => "!cir.f128",
    }
}
