//! Copies a region within its body.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Body, OpId, RegionId, TypeId, ValueId};

#[derive(Default)]
struct Copies {
    values: FxHashMap<ValueId, ValueId>,
    ops: Vec<OpId>,
}

impl Body {
    /// The copy defines values of its own, and shares those from outside the region. No operation holds it yet.
    pub fn copy_region(&mut self, region: RegionId) -> RegionId {
        let mut copies = Copies::default();
        let copy = self.copy_blocks(region, &mut copies);
        for op in copies.ops {
            self[op].op.for_each_operand_mut(|value| *value = *copies.values.get(value).unwrap_or(value));
        }
        copy
    }

    fn copy_blocks(&mut self, region: RegionId, copies: &mut Copies) -> RegionId {
        let copy = self.new_region();
        let originals = self[region].blocks.clone();
        let blocks: FxHashMap<_, _> = originals.iter().map(|&block| (block, self.new_block(copy))).collect();
        for block in originals {
            let original = self[block].clone();
            for parameter in original.parameters {
                copies.values.insert(parameter, self.add_parameter(blocks[&block], self.type_of(parameter)));
            }
            for op in original.ops {
                let op = self.copy_op(op, copies);
                self[op].op.for_each_successor_mut(|target| *target = blocks[target]);
                self[blocks[&block]].ops.push(op);
            }
        }
        copy
    }

    fn copy_op(&mut self, original: OpId, copies: &mut Copies) -> OpId {
        let mut operation = self[original].clone();
        operation.op.for_each_region_mut(|region| *region = self.copy_blocks(*region, copies));
        let types: SmallVec<[TypeId; 2]> =
            operation.results.iter().map(|value| self.type_of(value)).collect();
        let copy = self.new_op(operation.op, &types, operation.location);
        copies.values.extend(operation.results.iter().zip(self[copy].results.iter()));
        copies.ops.push(copy);
        copy
    }
}
