//! Moves the contents of one module into another, whose types, constants, names and symbols have other ids.
//!
//! On the way, address spaces are mapped and pointers to data members become offsets.

use chevronc_cir::{
    AddressSpace, Body, CallAttributes, Callee, ConstantId, ConstantValue, DebugEntry, DebugId, DebugTable,
    Displacement, FunctionType, Location, Member, Module, Name, Op, Record, RecordBody, Symbol, SymbolId,
    SymbolKind, Type, TypeId, VttSource,
};
use cranelift_entity::{EntityRef, SecondaryMap};

/// The offset that stands for a null pointer to a data member, since 0 is a member's.
const NULL_MEMBER: i128 = -1;

pub struct Translator<'a> {
    from: &'a mut Module,
    to: &'a mut Module,
    /// The space of a pointer, given its old space and its new pointee.
    pointer_space: &'a dyn Fn(AddressSpace, &Type) -> AddressSpace,
    /// Indexed by the old id.
    types: Vec<TypeId>,
    constants: SecondaryMap<ConstantId, Option<ConstantId>>,
    names: SecondaryMap<Name, Option<Name>>,
    symbols: SecondaryMap<SymbolId, Option<SymbolId>>,
    debug_entries: SecondaryMap<DebugId, DebugId>,
}

impl<'a> Translator<'a> {
    pub fn new(
        from: &'a mut Module,
        to: &'a mut Module,
        pointer_space: &'a dyn Fn(AddressSpace, &Type) -> AddressSpace,
    ) -> Self {
        let mut translator = Translator {
            from,
            to,
            pointer_space,
            types: Vec::new(),
            constants: SecondaryMap::new(),
            names: SecondaryMap::new(),
            symbols: SecondaryMap::new(),
            debug_entries: SecondaryMap::with_default(DebugId::NONE),
        };
        translator.translate_types();
        translator.move_debug_entries();
        translator
    }

    /// Moves every symbol, and returns their new ids. Two of one name become one, and a definition wins.
    pub fn move_symbols(mut self) -> SecondaryMap<SymbolId, Option<SymbolId>> {
        let mut added = Vec::new();
        for old in self.from.symbols.ids() {
            let symbol = &self.from.symbols[old];
            let existing = self.to.symbols.find(symbol.name());
            let placeholder =
                || self.to.symbols.add(Symbol::global(symbol.name(), TypeId::VOID, Location::UNKNOWN));
            let new = existing.unwrap_or_else(placeholder);
            if existing.is_none() || symbol.is_definition() {
                added.push((old, new));
            }
            self.symbols[old] = Some(new);
        }
        for (old, new) in added {
            self.to.symbols[new] = self.move_symbol(old);
        }
        self.symbols
    }

    fn move_symbol(&mut self, old: SymbolId) -> Symbol {
        let body = self.from.symbols.take_body(old);
        let mut symbol = self.from.symbols[old].clone();
        symbol.ty = self.ty(symbol.ty);
        symbol.aliasee = symbol.aliasee.map(|aliasee| self.symbol(aliasee));
        symbol.location = self.location(symbol.location);
        match &mut symbol.kind {
            SymbolKind::Global(global) => {
                global.initializer = global.initializer.map(|initializer| self.constant(initializer));
                if let Some(registration) = &mut global.registration {
                    registration.device_name = self.name(registration.device_name);
                }
            }
            SymbolKind::Function(function) => {
                self.attributes(&mut function.attributes);
                if let Some(execution) = &mut function.execution {
                    execution.hinted_type = execution.hinted_type.map(|ty| self.ty(ty));
                }
                function.body = body.map(|body| Box::new(self.body(body)));
            }
        }
        symbol
    }

    /// A type follows its parts, except that a named record is created first and completed later.
    fn translate_types(&mut self) {
        for old in self.from.types.ids() {
            let new = self.new_type(old);
            self.types.push(new);
        }
        for old in self.from.types.ids() {
            self.complete(old);
        }
    }

    fn new_type(&mut self, old: TypeId) -> TypeId {
        let new = match self.from.types[old].clone() {
            Type::Pointer { pointee, space } => {
                let pointee = self.ty(pointee);
                Type::Pointer { pointee, space: (self.pointer_space)(space, &self.to.types[pointee]) }
            }
            Type::Array { element, length } => Type::Array { element: self.ty(element), length },
            Type::Vector { element, length } => Type::Vector { element: self.ty(element), length },
            Type::Function(FunctionType { parameters, result, variadic }) => Type::Function(FunctionType {
                parameters: parameters.iter().map(|&parameter| self.ty(parameter)).collect(),
                result: self.ty(result),
                variadic,
            }),
            Type::Record(record) => return self.new_record(&self.from.types[record].clone()),
            Type::DataMember { .. } => return TypeId::S64,
            scalar => scalar,
        };
        self.to.types.intern(new)
    }

    fn new_record(&mut self, old: &Record) -> TypeId {
        let Some(name) = &old.name else {
            let body = self.record_body(old.body().expect("an anonymous record has members"));
            return self.to.types.anonymous_record(old.kind, body);
        };
        let new = self.to.types.new_record(name, old.kind);
        self.to.types.set_record_abi(new, old.abi);
        new
    }

    /// Gives the translation of `old` a size, if `old` has one.
    fn complete(&mut self, old: TypeId) {
        if let Some((element, _)) = self.from.types.elements(old) {
            return self.complete(element);
        }
        let new = self.ty(old);
        if self.to.types.layout(new).is_none()
            && let Some(body) = self.from.types.as_record(old).and_then(Record::body).cloned()
        {
            let body = self.record_body(&body);
            self.to.types.complete_record(new, body);
        }
    }

    fn record_body(&mut self, old: &RecordBody) -> RecordBody {
        old.members.iter().for_each(|member| self.complete(member.ty));
        RecordBody {
            members: old.members.iter().map(|&member| Member { ty: self.ty(member.ty), ..member }).collect(),
            packed: old.packed,
            union_padding: old.union_padding.map(|padding| self.ty(padding)),
        }
    }

    fn ty(&self, old: TypeId) -> TypeId {
        self.types[old.index()]
    }

    fn symbol(&self, old: SymbolId) -> SymbolId {
        self.symbols[old].expect("nothing refers to a removed symbol")
    }

    fn name(&mut self, old: Name) -> Name {
        *self.names[old].get_or_insert_with(|| self.to.names.intern(&self.from.names[old]))
    }

    fn location(&mut self, old: Location) -> Location {
        Location { file: self.name(old.file), scope: self.debug_entries[old.scope], ..old }
    }

    fn move_debug_entries(&mut self) {
        let Some(old) = self.from.debug.take() else { return };
        let table = self.to.debug.get_or_insert_with(|| DebugTable::new(old.detail, old.folder.clone()));
        table.detail = table.detail.max(old.detail);
        for (id, entry) in old.iter() {
            let moved = DebugEntry {
                name: self.name(entry.name),
                location: self.location(entry.location),
                ty: self.debug_entries[entry.ty],
                parts: entry.parts.iter().map(|&part| self.debug_entries[part]).collect(),
                ..*entry
            };
            self.debug_entries[id] = self.to.debug_mut().add(moved);
        }
    }

    fn constant(&mut self, old: ConstantId) -> ConstantId {
        if let Some(new) = self.constants[old] {
            return new;
        }
        let constant = self.from.constants[old].clone();
        let mut value = constant.value;
        match &mut value {
            ConstantValue::Array(parts) | ConstantValue::Record(parts) | ConstantValue::Vector(parts) => {
                parts.iter_mut().for_each(|part| *part = self.constant(*part));
            }
            ConstantValue::GlobalView(view) => {
                // The definition, which another module supplies, may have another type.
                if !self.from.symbols[view.symbol].is_definition() {
                    view.displacement = Displacement::Bytes(self.from.view_offset(view));
                }
                view.symbol = self.symbol(view.symbol);
            }
            &mut ConstantValue::DataMember(member) => {
                value = ConstantValue::Int(self.member_offset(constant.ty, member));
            }
            _ => {}
        }
        let new = self.to.constants.intern(self.ty(constant.ty), value);
        self.constants[old] = Some(new);
        new
    }

    fn member_offset(&self, pointer: TypeId, member: Option<u32>) -> i128 {
        let Type::DataMember { class, .. } = self.from.types[pointer] else {
            unreachable!("the verifier checks the types of constants")
        };
        member.map_or(NULL_MEMBER, |index| self.from.types.member_offset(class, index).into())
    }

    fn attributes(&mut self, attributes: &mut CallAttributes) {
        attributes.kernel_name = attributes.kernel_name.map(|name| self.name(name));
        for parameter in &mut attributes.parameters {
            if let Some((_, pointee)) = &mut parameter.indirection {
                *pointee = self.ty(*pointee);
            }
        }
    }

    fn body(&mut self, mut body: Body) -> Body {
        body.values.values_mut().for_each(|ty| *ty = self.ty(*ty));
        for block in body.live_blocks() {
            for &op in &body.blocks[block].ops {
                let operation = &mut body.ops[op];
                operation.location = self.location(operation.location);
                self.op(&mut operation.op);
            }
        }
        body
    }

    fn op(&mut self, op: &mut Op) {
        match op {
            Op::Alloca { name, .. }
            | Op::GetMember { name, .. }
            | Op::CallIntrinsic { name, .. }
            | Op::Label { name }
            | Op::Goto { label: name } => *name = self.name(*name),
            Op::GetBitfield { field, .. } | Op::SetBitfield { field, .. } => {
                field.name = self.name(field.name);
                field.storage = self.ty(field.storage);
            }
            Op::Describe { variable, .. } => *variable = self.debug_entries[*variable],
            Op::GetGlobal { symbol } | Op::VttAddressPoint { table: VttSource::Symbol(symbol), .. } => {
                *symbol = self.symbol(*symbol)
            }
            Op::DynamicCast { cast, .. } => {
                cast.classes = cast.classes.map(|classes| classes.map(|class| self.constant(class)));
                cast.runtime_function = self.symbol(cast.runtime_function);
                cast.bad_cast_function = self.symbol(cast.bad_cast_function);
                cast.offset_hint = self.constant(cast.offset_hint);
            }
            Op::Const { value } => *value = self.constant(*value),
            Op::Case { values, .. } => values.iter_mut().for_each(|value| *value = self.constant(*value)),
            Op::SwitchFlat { cases, .. } => {
                cases.iter_mut().for_each(|(value, _)| *value = self.constant(*value));
            }
            Op::Exception(op) => op.for_each_symbol_mut(|symbol| *symbol = self.symbol(*symbol)),
            _ => {}
        }
        if let Some(call) = op.as_call_mut() {
            if let Callee::Direct(callee) = &mut call.callee {
                *callee = self.symbol(*callee);
            }
            self.attributes(&mut call.attributes);
        }
    }
}
