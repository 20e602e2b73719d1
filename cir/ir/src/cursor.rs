//! A body under construction, and the place where its next operation goes.

use rustc_hash::FxHashMap;

use crate::{BlockId, Body, Builder, Location, Module, Op, OpId, RegionId, TypeId, ValueId};

/// The end of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub region: RegionId,
    pub block: BlockId,
}

/// Borrows nothing, so it can live beside the module. [`Cursor::build`] joins the two for a moment.
#[derive(Debug)]
pub struct Cursor {
    pub body: Body,
    pub position: Position,
    /// The location that new operations get.
    pub location: Location,
    /// Slots that [`Cursor::finish`] puts at the top of their blocks, all at once to stay linear.
    hoisted: FxHashMap<BlockId, Vec<OpId>>,
}

impl Cursor {
    /// Starts at the end of the entry block.
    pub fn new(body: Body, location: Location) -> Cursor {
        let position = Position { region: Body::ROOT, block: body.entry() };
        Cursor { body, position, location, hoisted: FxHashMap::default() }
    }

    #[inline]
    pub fn build<'a>(&'a mut self, module: &'a mut Module) -> Builder<'a> {
        Builder { module, cursor: self }
    }

    pub fn finish(mut self) -> Body {
        for (block, slots) in self.hoisted {
            let is_slot = |op: &&OpId| matches!(self.body[**op].op, Op::Alloca { count: None, .. });
            let is_label = |op: &&OpId| matches!(self.body[**op].op, Op::Label { .. });
            let top = self.body[block].ops.iter().take_while(|op| is_label(op) || is_slot(op)).count();
            self.body[block].ops.splice(top..top, slots);
        }
        self.body
    }

    #[inline]
    pub fn type_of(&self, value: ValueId) -> TypeId {
        self.body.type_of(value)
    }

    /// Appends an operation. After a terminator it opens a new, unreachable block, as dead code needs.
    pub fn append(&mut self, op: Op, result_types: &[TypeId]) -> OpId {
        let op = self.body.new_op(op, result_types, self.location);
        self.place(op);
        op
    }

    /// Appends an operation that exists already. To rewrite a block, take its list and place what stays.
    #[inline]
    pub fn place(&mut self, op: OpId) {
        if self.is_terminated() {
            self.position.block = self.new_block();
        }
        self.body[self.position.block].ops.push(op);
    }

    /// Appends an operation with no result.
    pub fn effect(&mut self, op: Op) {
        self.append(op, &[]);
    }

    /// Appends an operation with one result.
    pub fn value(&mut self, op: Op, ty: TypeId) -> ValueId {
        let op = self.append(op, &[ty]);
        self.body.result(op)
    }

    /// Appends an operation with a result of type `ty`, or with none if that is `void`.
    pub fn value_or_void(&mut self, op: Op, ty: TypeId) -> Option<ValueId> {
        if ty == TypeId::VOID {
            self.effect(op);
            return None;
        }
        Some(self.value(op, ty))
    }

    /// Adds an operation after the slots at the top of `block`. It shows there once the body is finished.
    pub fn hoist(&mut self, block: BlockId, op: Op, ty: TypeId) -> ValueId {
        let op = self.body.new_op(op, &[ty], self.location);
        self.hoisted.entry(block).or_default().push(op);
        self.body.result(op)
    }

    #[inline]
    pub fn is_terminated(&self) -> bool {
        self.body.terminator(self.position.block).is_some()
    }

    /// Ends the current block with `terminator`, unless it has ended.
    pub fn terminate(&mut self, terminator: Op) {
        if !self.is_terminated() {
            self.effect(terminator);
        }
    }

    /// A block at the end of the current region. The cursor stays where it is.
    pub fn new_block(&mut self) -> BlockId {
        self.body.new_block(self.position.region)
    }

    /// Moves to the end of a block of the current region.
    pub fn switch_to(&mut self, block: BlockId) {
        self.position.block = block;
    }

    /// Moves into a new region, and returns the position to hand to [`Cursor::leave_region`].
    #[must_use]
    pub fn enter_region(&mut self) -> Position {
        let region = self.body.new_region();
        let block = self.body.new_block(region);
        std::mem::replace(&mut self.position, Position { region, block })
    }

    /// Ends the current region, with an empty `cir.yield` if its last block is open, and moves back out.
    pub fn leave_region(&mut self, outer: Position) -> RegionId {
        self.terminate(Op::Yield { value: None });
        std::mem::replace(&mut self.position, outer).region
    }

    pub fn branch(&mut self, target: BlockId) {
        self.effect(Op::Br { target, arguments: Box::new([]) });
    }
}
