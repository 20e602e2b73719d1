//! `cir.switch`, whose cases may stand at any depth in its body.

use chevronc_cir::{
    BinaryKind, BlockId, CaseKind, CastKind, ConstantId, ConstantValue, IntType, Op, Predicate, RegionId,
    ValueId,
};

use super::Flattener;

#[derive(Default)]
pub struct Cases {
    values: Vec<(ConstantId, BlockId)>,
    ranges: Vec<Range>,
    default: Option<BlockId>,
}

struct Range {
    lowest: ConstantId,
    highest: ConstantId,
    target: BlockId,
}

impl Flattener<'_, '_> {
    pub(super) fn switch(&mut self, value: ValueId, body: RegionId) {
        let (head, location, place) =
            (self.rewriter.position.block, self.rewriter.location, self.order.len());
        let end = self.rewriter.new_block();
        self.breaks.push(self.destination(end));
        self.switches.push(Cases::default());
        self.region(body, self.yield_to(end));
        self.breaks.pop();
        let cases = self.switches.pop().expect("it was pushed above");

        self.rewriter.switch_to(head);
        self.rewriter.location = location;
        let tests: Vec<_> = cases.ranges.iter().filter_map(|range| self.test_range(value, range)).collect();
        self.order.splice(place..place, tests);
        let default = cases.default.unwrap_or(end);
        self.rewriter.effect(Op::SwitchFlat { value, default, cases: cases.values.into() });
        self.start(end);
    }

    pub(super) fn add_case(&mut self, kind: CaseKind, values: Vec<ConstantId>, body: RegionId) {
        let target = self.entry_of(body);
        let cases = self.switches.last_mut().expect("the verifier checks that a case is in a switch");
        match kind {
            CaseKind::Default => cases.default = Some(target),
            CaseKind::Equal | CaseKind::Anyof => {
                cases.values.extend(values.iter().map(|&value| (value, target)))
            }
            CaseKind::Range => cases.ranges.push(Range { lowest: values[0], highest: values[1], target }),
        }
    }

    /// Branches to the range's case, and moves to the new block for other values. An empty range needs none.
    fn test_range(&mut self, value: ValueId, range: &Range) -> Option<BlockId> {
        let rewriter = &mut *self.rewriter;
        let int = rewriter.module.types.as_int(rewriter.type_of(value))?;
        let [lowest, highest] =
            [range.lowest, range.highest].map(|bound| match rewriter.module.constants[bound].value {
                ConstantValue::Int(bound) => bound,
                _ => 0,
            });
        let is_empty = if int.signed { lowest > highest } else { lowest as u128 > highest as u128 };
        if is_empty {
            return None;
        }
        let unsigned = rewriter.module.types.int(IntType { signed: false, ..int });
        let value = rewriter.cast(CastKind::Integral, value, unsigned);
        let distance = rewriter.with_constant(BinaryKind::Sub, value, lowest);
        let span = rewriter.int(unsigned, highest.wrapping_sub(lowest));
        let condition = rewriter.compare(Predicate::Le, distance, span);
        let otherwise = rewriter.new_block();
        rewriter.effect(Op::BrCond { condition, if_true: range.target, if_false: otherwise });
        rewriter.switch_to(otherwise);
        Some(otherwise)
    }
}
