//! Gives a function's instructions their lines, and tells a debugger the way to its variables.
//!
//! LLVM can follow a variable reliably only from a stack slot. So an address is traced back to a slot, or else to a
//! value that is copied into a slot of its own wherever it is defined.

use chevronc_cir::{
    self as cir, Align, Body, CastKind, ConstantValue, DebugId, Location, Op, OpId, Operation, ValueId,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use crate::builder::Value;
use crate::debug::{Debugging, Node, Step};

const POINTER_ALIGN: Align = Align::new(8);

/// What is kept while a function that has debug information is lowered.
pub struct Described<'a, 'ctx> {
    debugging: &'a Debugging<'ctx>,
    function: DebugId,
    definitions: SecondaryMap<ValueId, Option<OpId>>,
    /// The slots that hold copies of values, for the debugger alone.
    copies: FxHashMap<ValueId, Value<'ctx>>,
    declared: FxHashSet<(DebugId, Node)>,
}

impl<'a, 'ctx> Described<'a, 'ctx> {
    pub fn new(debugging: &'a Debugging<'ctx>, function: DebugId, body: &Body) -> Self {
        let (copies, declared) = Default::default();
        Described { debugging, function, definitions: body.definitions(), copies, declared }
    }

    /// The value that `address` is worked out from, and how.
    fn trace(&self, module: &cir::Module, body: &Body, mut address: ValueId) -> (ValueId, Vec<Step>) {
        let definition = |value| self.definitions[value].map(|op| &body[op].op);
        let mut steps = Vec::new();
        loop {
            address = match definition(address) {
                Some(&Op::Cast { kind: CastKind::Bitcast, operand }) => operand,
                Some(&Op::Load { address: holder, .. }) => {
                    steps.push(Step::Load);
                    holder
                }
                Some(&Op::PtrStride { base, stride })
                    if module.types.pointee(body.type_of(base)) == Some(cir::TypeId::U8)
                        && let Some(&Op::Const { value }) = definition(stride)
                        && let ConstantValue::Int(bytes) = module.constants[value].value =>
                {
                    steps.push(Step::Add(bytes as u64));
                    base
                }
                _ => break,
            };
        }
        steps.reverse();
        (address, steps)
    }

    fn is_slot(&self, body: &Body, value: ValueId) -> bool {
        self.definitions[value].is_some_and(|op| matches!(body[op].op, Op::Alloca { count: None, .. }))
    }
}

impl Lowering<'_, '_> {
    pub(super) fn create_slots_for_debugger(&mut self) {
        let Some(mut described) = self.described.take() else { return };
        self.body.walk(Body::ROOT, &mut |_, operation| {
            let Op::Describe { address, .. } = operation.op else { return };
            let (root, _) = described.trace(self.unit.cir, self.body, address);
            if !described.is_slot(self.body, root) {
                let slot = || self.builder.alloca(self.llvm_type(root), None, POINTER_ALIGN);
                described.copies.entry(root).or_insert_with(slot);
            }
        });
        self.described = Some(described);
    }

    /// Takes the values that have just been defined.
    pub(super) fn copy_for_debugger(&self, values: impl IntoIterator<Item = ValueId>) {
        let Some(described) = &self.described else { return };
        for (value, &slot) in
            values.into_iter().filter_map(|value| Some((value, described.copies.get(&value)?)))
        {
            self.builder.store(self.value(value), slot, POINTER_ALIGN);
        }
    }

    /// LLVM wants a location on every call, so one that lies nowhere is at line 0.
    pub(super) fn locate(&self, operation: &Operation) {
        let Some(Described { debugging, function, .. }) = self.described else { return };
        let no_line = || {
            operation.op.as_call()?;
            debugging
                .location(function, Location { line: 0, column: 0, scope: function, ..operation.location })
        };
        self.builder
            .locate(debugging.location(function, operation.location).or_else(no_line).unwrap_or(Node::NONE));
    }

    pub(super) fn describe(&mut self, variable: DebugId, address: ValueId, location: Location) {
        let Some(described) = &mut self.described else { return };
        let debugging = described.debugging;
        let Some(node) = debugging.location(described.function, location) else { return };
        if !described.declared.insert(debugging.instance(variable, location)) {
            return;
        }
        let (root, mut steps) = described.trace(self.unit.cir, self.body, address);
        let copy = described.copies.get(&root).copied().inspect(|_| steps.insert(0, Step::Load));
        debugging.declare(
            variable,
            copy.unwrap_or_else(|| self.value(root)),
            &steps,
            node,
            self.builder.block(),
        );
    }
}
