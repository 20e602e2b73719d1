//! What most passes do alike: visit every body, replace some operations, and build small pieces of code.

use std::ops::{Deref, DerefMut};

use chevronc_cir::{
    Access, Align, BinaryKind, BlockId, Body, Builder, Call, CallAttributes, Callee, CastKind, Cursor,
    IntType, Location, Module, Op, OpId, Position, Promise, SlotRole, Symbol, SymbolId, TypeId, ValueId,
};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;

use super::platform::{architecture, function_convention};
use super::spaces::Spaces;

/// Hands each body to `change` apart from the module, so that the two can change together.
pub fn for_each_body(module: &mut Module, mut change: impl FnMut(&mut Module, SymbolId, Body) -> Body) {
    for function in module.symbols.ids() {
        if let Some(body) = module.symbols.take_body(function) {
            let body = change(module, function, body);
            module.symbols.set_body(function, body);
        }
    }
}

pub fn any_op(module: &Module, holds: impl Fn(&Op) -> bool) -> bool {
    let mut found = false;
    for body in module.symbols.iter().filter_map(|(_, symbol)| symbol.body()) {
        body.walk(Body::ROOT, &mut |_, operation| found |= holds(&operation.op));
    }
    found
}

/// Lets `replace` stand in for each operation of the module that is `wanted`.
pub fn replace_in_module(
    module: &mut Module,
    wanted: impl Fn(&Op) -> bool,
    mut replace: impl FnMut(&mut Rewriter, OpId),
) {
    for_each_body(module, |module, _, body| {
        if body.ops.values().any(|operation| wanted(&operation.op)) {
            edit(module, body, |rewriter| rewriter.replace_each(&wanted, &mut replace))
        } else {
            body
        }
    });
}

/// Runs `change` on a body, and then redirects the uses of the values that it replaced.
pub fn edit(module: &mut Module, body: Body, change: impl FnOnce(&mut Rewriter)) -> Body {
    let mut cursor = Cursor::new(body, Location::UNKNOWN);
    let mut rewriter = Rewriter { builder: cursor.build(module), replacements: SecondaryMap::new() };
    change(&mut rewriter);
    rewriter.apply_replacements();
    cursor.finish()
}

/// The function of this name, declared with type `ty` unless the module has it.
pub fn declare(module: &mut Module, name: &str, ty: TypeId) -> SymbolId {
    let existing = module.symbols.find(name);
    existing.unwrap_or_else(|| {
        let mut symbol = Symbol::function(name, ty, Location::UNKNOWN);
        symbol.function_mut().attributes.convention = function_convention(architecture(module));
        module.symbols.add(symbol)
    })
}

/// How often each value is an operand of a live operation.
pub fn use_counts(body: &Body) -> SecondaryMap<ValueId, u32> {
    let mut counts = SecondaryMap::with_capacity(body.values.len());
    body.walk(Body::ROOT, &mut |_, operation| operation.op.for_each_operand(|value| counts[value] += 1));
    counts
}

/// A builder that also collects replacements for values.
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    replacements: SecondaryMap<ValueId, PackedOption<ValueId>>,
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl Rewriter<'_> {
    /// Takes out each operation that is `wanted`, and calls `replace` with the cursor in its place and at its
    /// location. To keep the operation, `replace` places it again.
    pub fn replace_each(&mut self, wanted: impl Fn(&Op) -> bool, mut replace: impl FnMut(&mut Self, OpId)) {
        let mut regions = vec![Body::ROOT];
        self.body.walk(Body::ROOT, &mut |_, operation| {
            operation.op.for_each_region(|region| regions.push(region))
        });
        for region in regions {
            for block in SmallVec::<[BlockId; 4]>::from_slice(&self.body[region].blocks) {
                if self.body[block].ops.iter().any(|&op| wanted(&self.body[op].op)) {
                    self.replace_in_block(Position { region, block }, &wanted, &mut replace);
                }
            }
        }
    }

    fn replace_in_block(
        &mut self,
        position: Position,
        wanted: &impl Fn(&Op) -> bool,
        replace: &mut impl FnMut(&mut Self, OpId),
    ) {
        self.position = position;
        let ops = &mut self.body[position.block].ops;
        for op in std::mem::replace(ops, Vec::with_capacity(ops.len())) {
            if wanted(&self.body[op].op) {
                self.location = self.body[op].location;
                replace(self, op);
            } else {
                self.place(op);
            }
        }
    }

    /// Makes every use of `old`, wherever it is, a use of `new`.
    pub fn replace_value(&mut self, old: ValueId, new: ValueId) {
        if old != new {
            self.replacements[old] = new.into();
        }
    }

    /// Redirects the uses now, in one sweep over the body.
    pub fn apply_replacements(&mut self) {
        let replacements = std::mem::take(&mut self.replacements);
        if !replacements.is_empty() {
            self.body.remap_values(|mut value| {
                while let Some(replacement) = replacements[value].expand() {
                    value = replacement;
                }
                value
            });
        }
    }

    pub fn replace_result(&mut self, op: OpId, new: ValueId) {
        let old = self.body.result(op);
        self.replace_value(old, new);
    }

    /// Lets `fill` add operations at the start of a block of the function's own region.
    pub fn prepend<T>(&mut self, block: BlockId, fill: impl FnOnce(&mut Self) -> T) -> T {
        let rest = std::mem::take(&mut self.body[block].ops);
        self.position = Position { region: Body::ROOT, block };
        let made = fill(self);
        self.body[block].ops.extend(rest);
        made
    }

    /// Lets `fill` add operations before the terminator of a block of the function's own region.
    pub fn before_terminator(&mut self, block: BlockId, fill: impl FnOnce(&mut Self)) {
        let terminator = self.body[block].ops.pop().expect("a block ends in a terminator");
        self.position = Position { region: Body::ROOT, block };
        self.location = self.body[terminator].location;
        fill(self);
        self.place(terminator);
    }

    /// A slot for the whole call, addressed in the stack's own space.
    pub fn stack_slot(&mut self, ty: TypeId, name: &str, align: Align) -> ValueId {
        let stack = Spaces::of(self.module).stack;
        let pointer = self.module.types.pointer_in(ty, stack);
        let name = self.module.names.intern(name);
        let entry = self.body.entry();
        self.hoist(entry, Op::Alloca { name, align, role: SlotRole::Plain, count: None }, pointer)
    }

    /// The address of a `pointee` that lies `offset` bytes past `base`.
    pub fn at_offset(&mut self, base: ValueId, offset: u64, pointee: TypeId) -> ValueId {
        if offset == 0 {
            return self.cast_pointee(base, pointee);
        }
        let offset = self.int(TypeId::U64, offset.into());
        let address = self.add_bytes(base, offset);
        self.cast_pointee(address, pointee)
    }

    pub fn add_bytes(&mut self, base: ValueId, offset: ValueId) -> ValueId {
        let bytes = self.cast_pointee(base, TypeId::U8);
        self.ptr_stride(bytes, offset)
    }

    /// Casts a pointer to `ty`, which may differ in both its space and its pointee.
    pub fn convert_pointer(&mut self, pointer: ValueId, ty: TypeId) -> ValueId {
        let space = self.module.types.address_space(ty).expect("the type is a pointer");
        let moved = self.cast_space(pointer, space);
        self.bitcast(moved, ty)
    }

    /// The naturally aligned `ty` that lies `offset` bytes past `base`.
    pub fn load_field(&mut self, base: ValueId, offset: usize, ty: TypeId) -> ValueId {
        let address = self.at_offset(base, offset as u64, ty);
        self.load(address, Access::NATURAL)
    }

    pub fn store_field(&mut self, value: ValueId, base: ValueId, offset: usize) {
        let ty = self.type_of(value);
        let address = self.at_offset(base, offset as u64, ty);
        self.store(value, address, Access::NATURAL);
    }

    /// Wrapping arithmetic with a constant.
    pub fn with_constant(&mut self, kind: BinaryKind, left: ValueId, right: i128) -> ValueId {
        let ty = self.type_of(left);
        let right = self.int(ty, right);
        self.binary(kind, left, right, Promise::None)
    }

    /// The bits of a scalar of at most 64 bits, as a `u64`.
    pub fn widen_bits(&mut self, value: ValueId) -> ValueId {
        let ty = self.type_of(value);
        if ty == TypeId::BOOL {
            return self.cast(CastKind::BoolToInt, value, TypeId::U64);
        }
        if self.module.types.pointee(ty).is_some() {
            return self.cast(CastKind::PtrToInt, value, TypeId::U64);
        }
        let (kind, unsigned) = self.unsigned_view(ty);
        let bits = self.cast(kind, value, unsigned);
        self.cast(CastKind::Integral, bits, TypeId::U64)
    }

    /// The `bool`, integer or float whose bits are at the low end of a `u64`.
    pub fn narrow_bits(&mut self, bits: ValueId, ty: TypeId) -> ValueId {
        if ty == TypeId::BOOL {
            return self.cast(CastKind::IntToBool, bits, ty);
        }
        let (kind, unsigned) = self.unsigned_view(ty);
        let bits = self.cast(CastKind::Integral, bits, unsigned);
        self.cast(kind, bits, ty)
    }

    /// The unsigned integer as large as `ty`, and the cast between the two that keeps the bits.
    fn unsigned_view(&mut self, ty: TypeId) -> (CastKind, TypeId) {
        let types = &mut self.module.types;
        let kind = if types.as_int(ty).is_some() { CastKind::Integral } else { CastKind::Bitcast };
        (kind, types.int(IntType::unsigned(types.size_of(ty) as u8 * 8)))
    }

    /// Calls a library function as one of type `ty`, however the program may have declared it.
    pub fn call_as(&mut self, function: SymbolId, ty: TypeId, arguments: &[ValueId]) -> Option<ValueId> {
        if self.module.symbols[function].ty == ty {
            return self.call(function, arguments);
        }
        let declared = self.get_global(function);
        let callee = Callee::Indirect(self.cast_pointee(declared, ty));
        let attributes = CallAttributes::default();
        self.call_with(Call { callee, arguments: arguments.to_vec(), attributes })
    }

    /// Declares the library function that takes these arguments, and calls it.
    pub fn call_library(&mut self, name: &str, arguments: &[ValueId], result: TypeId) -> Option<ValueId> {
        let parameters: Vec<_> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let ty = self.module.types.function(&parameters, result);
        let function = declare(self.module, name, ty);
        self.call_as(function, ty, arguments)
    }
}
