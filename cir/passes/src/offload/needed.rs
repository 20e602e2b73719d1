//! Finds the symbols that a kernel still needs once a compiler has dropped the branches that constants rule out, and
//! the variables that are only written. The module is as the front end made it.

use chevronc_cir::{
    Body, CastKind, ConstantValue, Module, Op, OpId, RegionId, SymbolId, TypeId, UnaryKind, ValueId,
};
use cranelift_entity::SecondaryMap;

use crate::support::fold;
use crate::support::references::{SymbolSet, add_references, direct_callee};

pub fn needed_by(module: &Module, kernel: SymbolId) -> SymbolSet {
    let mut needed = SymbolSet::from_iter([kernel]);
    let mut next = 0;
    while let Some(&symbol) = needed.get_index(next) {
        match module.symbols[symbol].body() {
            Some(body) => {
                let (numbers, variables) = (SecondaryMap::new(), SecondaryMap::new());
                Walk { module, body, numbers, variables, needed: &mut needed }.region(Body::ROOT);
            }
            None => add_references(module, symbol, &mut needed),
        }
        next += 1;
    }
    needed
}

struct Walk<'a> {
    module: &'a Module,
    body: &'a Body,
    /// The values that are known.
    numbers: SecondaryMap<ValueId, Option<i128>>,
    /// For an address, the symbol that it points into.
    variables: SecondaryMap<ValueId, Option<SymbolId>>,
    needed: &'a mut SymbolSet,
}

impl Walk<'_> {
    /// Returns what the region yields, if that is known.
    fn region(&mut self, region: RegionId) -> Option<i128> {
        let (body, mut yielded) = (self.body, None);
        for &op in body[region].blocks.iter().flat_map(|&block| &body[block].ops) {
            self.follow_addresses(op);
            let number = self.evaluate(op);
            if let Some(result) = body[op].results.first() {
                let ty = body.type_of(result);
                self.numbers[result] = number.and_then(|number| match self.module.types.as_int(ty) {
                    Some(int) => (int.bits <= 64).then(|| int.wrap(number)),
                    None => (ty == TypeId::BOOL).then_some((number != 0).into()),
                });
            }
            if let Op::Yield { value: Some(value) } = body[op].op {
                yielded = self.numbers[value];
            }
        }
        yielded
    }

    fn follow_addresses(&mut self, id: OpId) {
        let op = &self.body[id].op;
        match *op {
            Op::GetGlobal { symbol } => self.variables[self.body.result(id)] = Some(symbol),
            Op::GetElement { base, .. }
            | Op::GetMember { base, .. }
            | Op::PtrStride { base, .. }
            | Op::Cast { kind: CastKind::ArrayToPtrdecay | CastKind::AddressSpace, operand: base } => {
                self.variables[self.body.result(id)] = self.variables[base];
            }
            Op::Store { value, access, .. } if !access.volatile => self.needed.extend(self.variables[value]),
            Op::Const { value } => {
                self.needed.extend(self.module.addresses_in(value).into_iter().map(|(_, symbol)| symbol));
            }
            _ => {
                self.needed.extend(direct_callee(op));
                op.for_each_operand(|operand| self.needed.extend(self.variables[operand]));
            }
        }
    }

    /// Also walks those of the operation's regions that may run.
    fn evaluate(&mut self, id: OpId) -> Option<i128> {
        match self.body[id].op {
            Op::Const { value } => match self.module.constants[value].value {
                ConstantValue::Int(number) => Some(number),
                ConstantValue::Bool(truth) => Some(truth.into()),
                _ => None,
            },
            Op::Cast { operand, .. } => self.numbers[operand],
            Op::Unary { kind: UnaryKind::Not, operand, .. } if self.body.type_of(operand) == TypeId::BOOL => {
                Some(self.numbers[operand]? ^ 1)
            }
            Op::Binary { kind, left, right, .. } => {
                fold::apply(kind, self.numbers[left]?, self.numbers[right]?)
            }
            Op::Cmp { predicate, left, right } => {
                Some(fold::holds(predicate, self.numbers[left]?, self.numbers[right]?).into())
            }
            Op::If { condition, then, otherwise } => self.choice(condition, Some(then), otherwise),
            Op::Ternary { condition, if_true, if_false } => {
                self.choice(condition, Some(if_true), Some(if_false))
            }
            ref op => {
                op.for_each_region(|region| _ = self.region(region));
                None
            }
        }
    }

    fn choice(
        &mut self,
        condition: ValueId,
        if_true: Option<RegionId>,
        if_false: Option<RegionId>,
    ) -> Option<i128> {
        match self.numbers[condition] {
            Some(0) => self.region(if_false?),
            Some(_) => self.region(if_true?),
            None => {
                let [one, other] = [if_true, if_false].map(|region| self.region(region?));
                one.filter(|_| one == other)
            }
        }
    }
}
