//! Which symbols a pointer may be the address of, where the function's own text settles it.
//!
//! It sees through casts, conditionals, constant tables, and local variables whose address is not taken. The order
//! of a variable's assignments is ignored, so the answer may hold more symbols than one run could meet.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Body, CastKind, ConstantId, ConstantValue, FxIndexSet, Linkage, Module, Op, OpId, RegionId, SymbolId,
    ValueId,
};

/// A pointer that is computed from more values than this counts as unknown, which keeps the work linear.
const MOST_VALUES: usize = 256;

pub struct KnownAddresses<'m> {
    module: &'m Module,
    body: &'m Body,
    definitions: SecondaryMap<ValueId, Option<OpId>>,
    /// What is stored in each stack slot that is only loaded and stored.
    slots: FxHashMap<ValueId, Vec<ValueId>>,
}

/// The bytes at `offset` in a symbol, or any multiple of `stride` away from there.
#[derive(Clone, Copy)]
struct Positions {
    symbol: SymbolId,
    offset: i128,
    stride: Option<i128>,
}

impl<'m> KnownAddresses<'m> {
    pub fn new(module: &'m Module, body: &'m Body) -> Self {
        let mut slots = FxHashMap::<_, Vec<_>>::default();
        let mut escaped = FxHashSet::default();
        let definitions = body.definitions();
        body.walk(Body::ROOT, &mut |_, operation| match operation.op {
            Op::Load { .. } | Op::Describe { .. } => {}
            Op::Store { value, address, .. } => {
                slots.entry(address).or_default().push(value);
                escaped.insert(value);
            }
            ref op => op.for_each_operand(|operand| _ = escaped.insert(operand)),
        });
        slots.retain(|&address, _| {
            let is_slot = definitions[address].is_some_and(|op| matches!(body[op].op, Op::Alloca { .. }));
            is_slot && !escaped.contains(&address)
        });
        Self { module, body, definitions, slots }
    }

    pub fn definition(&self, value: ValueId) -> Option<&'m Op> {
        self.definitions[value].map(|op| &self.body[op].op)
    }

    /// Every symbol that `pointer` may point to unless it is null. Empty if that is not known.
    pub fn of(&self, pointer: ValueId) -> Vec<SymbolId> {
        self.search(pointer).into_iter().flatten().collect()
    }

    fn search(&self, pointer: ValueId) -> Option<FxIndexSet<SymbolId>> {
        let mut found = FxIndexSet::default();
        let mut values = FxIndexSet::from_iter([pointer]);
        for next in 0..MOST_VALUES {
            let Some(&value) = values.get_index(next) else { return Some(found) };
            match *self.definition(value)? {
                Op::GetGlobal { symbol } => _ = found.insert(symbol),
                Op::Const { value } => match &self.module.constants[value].value {
                    ConstantValue::GlobalView(view) => _ = found.insert(view.symbol),
                    ConstantValue::Pointer(0) => {}
                    _ => return None,
                },
                Op::Cast { operand, .. } => _ = values.insert(operand),
                Op::Select { if_true, if_false, .. } => values.extend([if_true, if_false]),
                Op::Ternary { if_true, if_false, .. } => {
                    values.extend(self.yielded(if_true).chain(self.yielded(if_false)));
                }
                Op::Load { address, .. } => match self.slots.get(&address) {
                    Some(stored) => values.extend(stored.iter().take(MOST_VALUES)),
                    None => found.extend(self.held_at(self.positions(address)?)?),
                },
                _ => return None,
            }
        }
        None
    }

    fn yielded(&self, region: RegionId) -> impl Iterator<Item = ValueId> {
        self.body[region].blocks.iter().filter_map(|&block| match self.body.terminator(block)? {
            Op::Yield { value } => *value,
            _ => None,
        })
    }

    fn positions(&self, address: ValueId) -> Option<Positions> {
        let types = &self.module.types;
        match *self.definition(address)? {
            Op::GetGlobal { symbol } => Some(Positions { symbol, offset: 0, stride: None }),
            Op::Cast { operand, .. } => self.positions(operand),
            Op::GetMember { base, index, .. } => {
                let member = types.member_offset(types.pointee(self.body.type_of(base))?, index);
                self.positions(base)
                    .map(|base| Positions { offset: base.offset + i128::from(member), ..base })
            }
            Op::PtrStride { base, stride: index } | Op::GetElement { base, index } => {
                let size = i128::from(types.layout(types.pointee(self.body.type_of(address))?)?.size.max(1));
                let base = self.positions(base)?;
                Some(match (self.integer(index), base.stride) {
                    (Some(index), _) => Positions { offset: base.offset + index.checked_mul(size)?, ..base },
                    (None, None) => Positions { stride: Some(size), ..base },
                    (None, Some(_)) => Positions { stride: Some(1), ..base },
                })
            }
            _ => None,
        }
    }

    /// Only small numbers pass through a cast, since no cast changes those.
    fn integer(&self, value: ValueId) -> Option<i128> {
        match *self.definition(value)? {
            Op::Const { value } => match self.module.constants[value].value {
                ConstantValue::Int(number) => i64::try_from(number).ok().map(i128::from),
                _ => None,
            },
            Op::Cast { kind: CastKind::Integral, operand } => {
                self.integer(operand).filter(|number| (0..=i8::MAX.into()).contains(number))
            }
            _ => None,
        }
    }

    fn held_at(&self, positions: Positions) -> Option<impl Iterator<Item = SymbolId>> {
        let symbol = &self.module.symbols[positions.symbol];
        let global =
            symbol.as_global().filter(|global| global.constant && symbol.linkage != Linkage::Weak)?;
        let addresses = self.module.addresses_in(global.initializer?).into_iter();
        Some(addresses.filter_map(move |(offset, target)| {
            let distance = i128::from(offset) - positions.offset;
            (positions.stride.map_or(distance, |stride| distance % stride) == 0).then_some(target)
        }))
    }
}

impl Module {
    /// The symbols whose addresses a constant holds, each with the offset in bytes at which it is held.
    pub fn addresses_in(&self, constant: ConstantId) -> Vec<(u64, SymbolId)> {
        let mut addresses = Vec::new();
        self.collect_addresses(constant, 0, &mut addresses);
        addresses
    }

    fn collect_addresses(&self, constant: ConstantId, offset: u64, addresses: &mut Vec<(u64, SymbolId)>) {
        let constant = &self.constants[constant];
        match &constant.value {
            ConstantValue::GlobalView(view) => addresses.push((offset, view.symbol)),
            ConstantValue::Array(elements) => {
                for (index, &element) in (0..).zip(elements) {
                    let size = self.types.size_of(self.constants[element].ty);
                    self.collect_addresses(element, offset + index * size, addresses);
                }
            }
            ConstantValue::Record(members) => {
                for (index, &member) in (0..).zip(members) {
                    let start = self.types.member_offset(constant.ty, index);
                    self.collect_addresses(member, offset + start, addresses);
                }
            }
            _ => {}
        }
    }
}
