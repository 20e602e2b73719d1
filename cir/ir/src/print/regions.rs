//! Regions and blocks, and the numbers that values and blocks are printed with.

use cranelift_entity::SecondaryMap;

use super::emit::List;
use super::{Emit, Origin, Printer, emit};
use crate::{BlockId, Body, Op, OpId, RegionId, ValueId};

#[derive(Clone, Copy, Default)]
enum ValueName {
    /// Nothing in the function defines the value.
    #[default]
    Missing,
    Argument(u32),
    Number(u32),
}

#[derive(Default)]
pub(super) struct Numbers {
    values: SecondaryMap<ValueId, ValueName>,
    blocks: SecondaryMap<BlockId, u32>,
}

impl Numbers {
    pub(super) fn of(body: Option<&Body>) -> Numbers {
        let mut numbers = Numbers::default();
        if let Some(body) = body {
            numbers.values.resize(body.values.len());
            numbers.blocks.resize(body.blocks.len());
            numbers.number_region(body, Body::ROOT, 0);
        }
        numbers
    }

    /// As in MLIR, a region's own values come first, and the regions inside it each continue from there.
    fn number_region(&mut self, body: &Body, region: RegionId, mut next: u32) {
        for (index, &block) in (0..).zip(&body[region].blocks) {
            self.blocks[block] = index;
            let mut parameters = body[block].parameters.iter().copied();
            if region == Body::ROOT && index == 0 {
                (0..)
                    .zip(&mut parameters)
                    .for_each(|(index, value)| self.values[value] = ValueName::Argument(index));
            }
            for value in parameters.chain(body[block].ops.iter().flat_map(|&op| body[op].results.iter())) {
                self.values[value] = ValueName::Number(next);
                next += 1;
            }
        }
        for &op in body[region].blocks.iter().flat_map(|&block| &body[block].ops) {
            body[op].op.for_each_region(|inner| self.number_region(body, inner, next));
        }
    }
}

impl Emit for ValueId {
    fn emit(self, printer: &mut Printer) {
        match printer.numbers.values[self] {
            ValueName::Missing => emit!(printer, "%undefined"),
            ValueName::Argument(index) => emit!(printer, "%arg", index),
            ValueName::Number(number) => emit!(printer, "%", number),
        }
    }
}

impl Emit for BlockId {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, "^bb", printer.numbers.blocks[self]);
    }
}

impl Emit for RegionId {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, "{\n");
        let body = printer.body();
        for (index, &block) in body[self].blocks.iter().enumerate() {
            if index > 0 {
                printer.block_label(block);
            }
            printer.ops(&body[block].ops);
        }
        printer.close_region();
    }
}

/// A region that leaves out an empty `cir.yield` at the end of its only block.
pub(super) struct Terse(pub RegionId);

impl Emit for Terse {
    fn emit(self, printer: &mut Printer) {
        let body = printer.body();
        if let [block] = body[self.0].blocks[..]
            && let [shown @ .., last] = &body[block].ops[..]
            && matches!(body[*last].op, Op::Yield { value: None })
        {
            emit!(printer, "{\n");
            printer.ops(shown);
            printer.close_region();
        } else {
            self.0.emit(printer);
        }
    }
}

impl Printer<'_> {
    fn block_label(&mut self, block: BlockId) {
        let body = self.body();
        let parameters = &body[block].parameters;
        let typed = List(parameters.iter().map(|&value| (value, ": ", body.type_of(value))));
        self.indent();
        emit!(self, block, (!parameters.is_empty()).then_some(("(", typed, ")")), ":\n");
    }

    fn ops(&mut self, ops: &[OpId]) {
        let outer = self.origin;
        self.depth += 1;
        for &op in ops {
            let operation = &self.body()[op];
            self.origin = Origin { op: Some(op), location: operation.location, ..outer };
            self.indent();
            emit!(self, operation.results.first().map(|_| (List(operation.results.iter()), " = ")), "cir.");
            self.operation(operation);
            self.end_line(operation.location);
        }
        self.depth -= 1;
        self.origin = outer;
    }

    fn close_region(&mut self) {
        self.indent();
        emit!(self, "}");
    }
}
