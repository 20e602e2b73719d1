//! Inlines calls in flat bodies.
//!
//! A callee's blocks take the call's place in the caller's order, and its slots join the caller's.

use chevronc_cir::{
    Align, BlockId, Body, DebugEntry, DebugId, DebugTable, DebugTag, Indirection, Location, Module, Name, Op,
    OpId, ParameterAttributes, SymbolId, ValueId,
};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::references::direct_callee;
use super::rewrite::Rewriter;

pub fn callees(body: &Body) -> impl Iterator<Item = SymbolId> {
    let ops = body[Body::ROOT].blocks.iter().flat_map(|&block| &body[block].ops);
    ops.filter_map(|&op| direct_callee(&body[op].op))
}

/// In a cycle of calls, one function comes before a function that it calls.
pub fn callees_first(module: &Module) -> Vec<SymbolId> {
    let callees_of =
        |function: SymbolId| module.symbols[function].body().into_iter().flat_map(callees).collect();
    let (mut order, mut seen) = (Vec::new(), EntitySet::new());
    let mut path: Vec<(Option<SymbolId>, Vec<SymbolId>)> = vec![(None, module.symbols.ids())];
    while let Some((function, unvisited)) = path.last_mut() {
        match unvisited.pop() {
            Some(callee) if seen.insert(callee) => path.push((Some(callee), callees_of(callee))),
            Some(_) => {}
            None => {
                order.extend(*function);
                path.pop();
            }
        }
    }
    order
}

/// Inlines the calls of the functions that `bodies` has.
pub fn inline_calls(rewriter: &mut Rewriter, bodies: &SecondaryMap<SymbolId, Option<Body>>) {
    let entry = rewriter.body.entry();
    let blocks = std::mem::replace(&mut rewriter.body[Body::ROOT].blocks, vec![entry]);
    let mut slots = Vec::new();
    for block in blocks {
        let ops = std::mem::take(&mut rewriter.body[block].ops);
        if block != entry {
            rewriter.body[Body::ROOT].blocks.push(block);
        }
        rewriter.switch_to(block);
        for op in ops {
            match direct_callee(&rewriter.body[op].op).and_then(|callee| bodies[callee].as_ref()) {
                Some(callee) => inline(rewriter, op, callee, &mut slots),
                None => rewriter.place(op),
            }
        }
    }
    rewriter.body[entry].ops.splice(0..0, slots);
}

fn inline(rewriter: &mut Rewriter, call: OpId, callee: &Body, slots: &mut Vec<OpId>) {
    rewriter.location = rewriter.body[call].location;
    let function = direct_callee(&rewriter.body[call].op).expect("only direct calls are inlined");
    let mut scopes = InlinedScopes::new(rewriter.module, function, rewriter.location);
    let mut values = bind_arguments(rewriter, call, callee);
    let mut blocks: SecondaryMap<BlockId, Option<BlockId>> = SecondaryMap::new();
    for &block in &callee[Body::ROOT].blocks {
        blocks[block] = Some(rewriter.new_block());
    }
    let copy_of = |block| blocks[block].expect("a branch stays in its function");
    let end = rewriter.new_block();
    rewriter.body[end].parameters = rewriter.body[call].results.iter().collect();
    rewriter.branch(copy_of(callee.entry()));

    let mut copies = Vec::new();
    for &block in &callee[Body::ROOT].blocks {
        for &parameter in callee[block].parameters.iter().filter(|_| block != callee.entry()) {
            values[parameter] = Some(rewriter.body.add_parameter(copy_of(block), callee.type_of(parameter)));
        }
        for &op in &callee[block].ops {
            let copy = copy_op(rewriter, callee, op, &mut values);
            rewriter.body[copy].location = scopes.relocated(rewriter.module, callee[op].location);
            match &mut rewriter.body[copy].op {
                &mut Op::Return { value } => {
                    rewriter.body[copy].op = Op::Br { target: end, arguments: value.into_iter().collect() };
                }
                op => op.for_each_successor_mut(|target| *target = copy_of(*target)),
            }
            let is_slot = matches!(callee[op].op, Op::Alloca { count: None, .. });
            if is_slot {
                slots.push(copy)
            } else {
                rewriter.body[copy_of(block)].ops.push(copy)
            }
            copies.push(copy);
        }
    }
    for copy in copies {
        let op = &mut rewriter.body[copy].op;
        op.for_each_operand_mut(|operand| *operand = values[*operand].expect("every operand is defined"));
    }
    rewriter.switch_to(end);
}

/// From the callee's values to the caller's.
type Values = SecondaryMap<ValueId, Option<ValueId>>;

fn bind_arguments(rewriter: &mut Rewriter, call: OpId, callee: &Body) -> Values {
    let Op::Call(call) = rewriter.body[call].op.clone() else { unreachable!("only calls have callees") };
    let mut values = Values::with_capacity(callee.values.len());
    for (index, (&parameter, &argument)) in callee.parameters().iter().zip(&call.arguments).enumerate() {
        values[parameter] = Some(own_copy(rewriter, argument, call.attributes.parameter(index)));
    }
    values
}

/// Makes the copy that a call would have made of a `byval` argument.
fn own_copy(rewriter: &mut Rewriter, source: ValueId, attributes: ParameterAttributes) -> ValueId {
    let Some((Indirection::ByValue, ty)) = attributes.indirection else { return source };
    let align = attributes.align;
    let destination = rewriter.stack_slot(ty, "byval", align.unwrap_or(Align::ONE));
    rewriter.effect(Op::Copy {
        source,
        destination,
        source_align: align,
        destination_align: align,
        volatile: false,
    });
    destination
}

/// The copy is in no block yet, and its operands are still the callee's.
fn copy_op(rewriter: &mut Rewriter, callee: &Body, op: OpId, values: &mut Values) -> OpId {
    let operation = &callee[op];
    let types: SmallVec<[_; 2]> = operation.results.iter().map(|result| callee.type_of(result)).collect();
    let copy = rewriter.body.new_op(operation.op.clone(), &types, operation.location);
    for (old, new) in operation.results.iter().zip(rewriter.body[copy].results.iter()) {
        values[old] = Some(new);
    }
    copy
}

/// Gives the scopes of a callee's code their place within one call.
pub struct InlinedScopes {
    call: Location,
    is_described: bool,
    scopes: FxHashMap<DebugId, DebugId>,
}

impl InlinedScopes {
    pub fn new(module: &Module, callee: SymbolId, call: Location) -> Self {
        let is_described = module.symbols[callee].location.scope != DebugId::NONE;
        InlinedScopes { call, is_described, scopes: FxHashMap::default() }
    }

    pub fn relocated(&mut self, module: &mut Module, location: Location) -> Location {
        match &mut module.debug {
            Some(table) if location.scope != DebugId::NONE || !self.is_described => {
                Location { scope: self.scope(table, location.scope), ..location }
            }
            _ => location,
        }
    }

    fn scope(&mut self, table: &mut DebugTable, original: DebugId) -> DebugId {
        if let Some(&inlined) = self.scopes.get(&original) {
            return inlined;
        }
        let (call, ty) = match table[original] {
            DebugEntry { tag: DebugTag::Inlined, location, ty, .. } => {
                (Location { scope: self.scope(table, location.scope), ..location }, ty)
            }
            _ => (self.call, original),
        };
        let inlined = table.add(DebugEntry { ty, ..DebugEntry::new(DebugTag::Inlined, Name::EMPTY, call) });
        self.scopes.insert(original, inlined);
        inlined
    }
}
