//! Traces an address back to the variable or pointer from which it was computed.

use chevronc_cir::{
    Body, CastKind, ConstantValue, Location, Module, Name, Op, OpId, SymbolId, TypeId, ValueId,
};
use cranelift_entity::SecondaryMap;

use super::sites::Sites;
use crate::support::rewrite::Rewriter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Slot(OpId),
    Global(SymbolId),
    Pointer,
}

#[derive(Clone, Copy)]
pub struct Root {
    pub value: ValueId,
    pub source: Source,
    /// An index on the way may lead outside.
    pub may_stray: bool,
}

impl Root {
    /// The address is certain to lie within one of the function's own variables.
    pub fn is_whole_slot(self) -> bool {
        matches!(self.source, Source::Slot(_)) && !self.may_stray
    }

    /// What the runtime is told of the variable: its address, its size, and the site of its declaration.
    /// `None` for a pointer, and for an array of variable length.
    pub fn describe(self, rewriter: &mut Rewriter, sites: &mut Sites) -> Option<[ValueId; 3]> {
        let (ty, location, name) = match self.source {
            Source::Slot(slot) => {
                let Op::Alloca { name, count: None, .. } = rewriter.body[slot].op else { return None };
                (rewriter.pointee_of(self.value), rewriter.body[slot].location, name)
            }
            Source::Global(id) => {
                let Module { symbols, names, .. } = &mut *rewriter.module;
                let symbol = &symbols[id];
                (symbol.ty, symbol.location, names.intern(symbol.name()))
            }
            Source::Pointer => return None,
        };
        let size = rewriter.module.types.layout(ty).map_or(0, |layout| layout.size);
        let location = if location == Location::UNKNOWN { rewriter.location } else { location };
        Some([
            untyped(rewriter, self.value),
            rewriter.int(TypeId::U64, size.into()),
            sites.at(rewriter, location, name),
        ])
    }
}

pub fn untyped(rewriter: &mut Rewriter, pointer: ValueId) -> ValueId {
    rewriter.convert_pointer(pointer, TypeId::VOID_POINTER)
}

pub struct Roots(SecondaryMap<ValueId, Option<OpId>>);

impl Roots {
    pub fn new(body: &Body) -> Self {
        Self(body.definitions())
    }

    pub fn find(&self, module: &Module, body: &Body, mut value: ValueId) -> Root {
        let mut may_stray = false;
        let source = loop {
            let Some(op) = self.0[value] else { break Source::Pointer };
            value = match body[op].op {
                Op::Alloca { .. } => break Source::Slot(op),
                Op::GetGlobal { symbol } if module.symbols[symbol].as_global().is_some() => {
                    break Source::Global(symbol);
                }
                Op::Cast {
                    kind: CastKind::Bitcast | CastKind::ArrayToPtrdecay | CastKind::AddressSpace,
                    operand,
                } => operand,
                Op::GetMember { base, .. } | Op::BaseClassAddr { derived: base, .. } => base,
                Op::GetElement { base, index } => {
                    may_stray |= !self.is_within(module, body, base, index);
                    base
                }
                Op::PtrStride { base, .. } => {
                    may_stray = true;
                    base
                }
                _ => break Source::Pointer,
            };
        };
        Root { value, source, may_stray }
    }

    fn is_within(&self, module: &Module, body: &Body, array: ValueId, index: ValueId) -> bool {
        let Some(&Op::Const { value }) = self.0[index].map(|op| &body[op].op) else { return false };
        let ConstantValue::Int(index) = module.constants[value].value else { return false };
        let elements = module.types.pointee(body.type_of(array)).and_then(|ty| module.types.elements(ty));
        elements.is_some_and(|(_, length)| (0..length.into()).contains(&index))
    }

    /// The name of the variable or member that `pointer` is the address of, or is read from.
    pub fn name(&self, module: &mut Module, body: &Body, mut pointer: ValueId) -> Name {
        while let Some(op) = self.0[pointer] {
            pointer = match body[op].op {
                Op::Alloca { name, .. } | Op::GetMember { name, .. } => return name,
                Op::GetGlobal { symbol } => return module.names.intern(module.symbols[symbol].name()),
                Op::Cast { operand: inner, .. }
                | Op::Load { address: inner, .. }
                | Op::GetElement { base: inner, .. }
                | Op::PtrStride { base: inner, .. } => inner,
                _ => break,
            };
        }
        Name::EMPTY
    }
}
