//! A function's body: tables of operations, values, blocks and regions.
//!
//! A region lists blocks, a block lists operations, and an operation may hold regions. Nothing points back
//! up, and a value is only a type, so a pass moves code by moving ids between lists, and may hand a value
//! from an operation to a block parameter. Entries that no list reaches are dead and ignored.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{Location, Op, TypeId, id};

id!(OpId, "op");
id!(ValueId, "value");
id!(BlockId, "block");
id!(RegionId, "region");

/// Half of all functions have no more.
const EXPECTED_OPS: usize = 16;

#[derive(Clone, Debug)]
pub struct Operation {
    pub op: Op,
    pub results: Results,
    pub location: Location,
}

/// The values that an operation defines. They have consecutive ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Results {
    first: u32,
    count: u8,
}

impl Results {
    pub const NONE: Results = Results { first: 0, count: 0 };

    pub fn one(value: ValueId) -> Results {
        Results { first: value.0, count: 1 }
    }

    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = ValueId> {
        (self.first..self.first + u32::from(self.count)).map(ValueId)
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<ValueId> {
        self.iter().nth(index)
    }

    #[inline]
    pub fn first(self) -> Option<ValueId> {
        self.get(0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub parameters: Vec<ValueId>,
    /// The last one is a terminator, and no other is.
    pub ops: Vec<OpId>,
}

#[derive(Clone, Debug, Default)]
pub struct Region {
    /// Control enters at the first.
    pub blocks: Vec<BlockId>,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub ops: PrimaryMap<OpId, Operation>,
    pub values: PrimaryMap<ValueId, TypeId>,
    pub blocks: PrimaryMap<BlockId, Block>,
    pub regions: PrimaryMap<RegionId, Region>,
}

impl Body {
    /// The function's own region.
    pub const ROOT: RegionId = RegionId(0);

    /// A body with one empty block, which takes the function's parameters.
    pub fn new(parameters: &[TypeId]) -> Body {
        let mut body = Body {
            ops: PrimaryMap::with_capacity(EXPECTED_OPS),
            values: PrimaryMap::with_capacity(EXPECTED_OPS),
            blocks: PrimaryMap::new(),
            regions: PrimaryMap::new(),
        };
        let root = body.new_region();
        let entry = body.new_block(root);
        for &ty in parameters {
            body.add_parameter(entry, ty);
        }
        body
    }

    #[inline]
    pub fn entry(&self) -> BlockId {
        self[Body::ROOT].blocks[0]
    }

    pub fn parameters(&self) -> &[ValueId] {
        &self[self.entry()].parameters
    }

    #[inline]
    pub fn type_of(&self, value: ValueId) -> TypeId {
        self.values[value]
    }

    /// # Panics
    /// If the operation has no result.
    #[inline]
    pub fn result(&self, op: OpId) -> ValueId {
        self[op].results.first().expect("the operation has a result")
    }

    #[inline]
    pub fn terminator(&self, block: BlockId) -> Option<&Op> {
        self[block].ops.last().map(|&last| &self[last].op).filter(|op| op.is_terminator())
    }

    /// A region with no blocks.
    pub fn new_region(&mut self) -> RegionId {
        self.regions.push(Region::default())
    }

    /// An empty block at the end of `region`.
    pub fn new_block(&mut self, region: RegionId) -> BlockId {
        let block = self.blocks.push(Block::default());
        self[region].blocks.push(block);
        block
    }

    pub fn add_parameter(&mut self, block: BlockId, ty: TypeId) -> ValueId {
        let value = self.values.push(ty);
        self[block].parameters.push(value);
        value
    }

    /// An operation with new results of these types. It is in no block yet.
    #[inline]
    pub fn new_op(&mut self, op: Op, result_types: &[TypeId], location: Location) -> OpId {
        location.mark_as_current();
        let results = Results { first: self.values.len() as u32, count: result_types.len() as u8 };
        for &ty in result_types {
            self.values.push(ty);
        }
        // Operations are most of a compile's memory, and doubling would leave a third of their room unused.
        let step = EXPECTED_OPS.max((self.ops.len() + 1).next_power_of_two() / 8);
        if self.ops.len() & (step - 1) == 0 {
            self.ops.reserve_exact(step);
        }
        self.ops.push(Operation { op, results, location })
    }

    /// Visits the operations in a region in printed order, each before those that it holds.
    pub fn walk(&self, region: RegionId, visit: &mut impl FnMut(OpId, &Operation)) {
        for &block in &self[region].blocks {
            for &op in &self[block].ops {
                let operation = &self[op];
                visit(op, operation);
                operation.op.for_each_region(|inner| self.walk(inner, visit));
            }
        }
    }

    /// Every live block, each before those that its operations hold.
    pub fn live_blocks(&self) -> Vec<BlockId> {
        let mut blocks = self[Body::ROOT].blocks.clone();
        self.walk(Body::ROOT, &mut |_, operation| {
            operation.op.for_each_region(|region| blocks.extend(&self[region].blocks));
        });
        blocks
    }

    /// The live operation that defines each value; `None` for block parameters.
    pub fn definitions(&self) -> SecondaryMap<ValueId, Option<OpId>> {
        let mut definitions = SecondaryMap::with_capacity(self.values.len());
        self.walk(Body::ROOT, &mut |op, operation| {
            operation.results.iter().for_each(|result| definitions[result] = Some(op));
        });
        definitions
    }

    /// Replaces every operand in one sweep. Collect a pass's replacements and call this once.
    pub fn remap_values(&mut self, mut replacement: impl FnMut(ValueId) -> ValueId) {
        for operation in self.ops.values_mut() {
            operation.op.for_each_operand_mut(|operand| *operand = replacement(*operand));
        }
    }
}

macro_rules! index_body {
    ($($id:ty => $table:ident: $entry:ty),*) => {$(
        impl std::ops::Index<$id> for Body {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.$table[id]
            }
        }

        impl std::ops::IndexMut<$id> for Body {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self.$table[id]
            }
        }
    )*};
}

index_body!(OpId => ops: Operation, BlockId => blocks: Block, RegionId => regions: Region);
