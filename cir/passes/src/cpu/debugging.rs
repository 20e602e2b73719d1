//! Keeps debug information true while kernels become loops over threads.
//!
//! A debugger sees a kernel as inlined into its entry, so a breakpoint on it stops once for each thread. Variables
//! need no help: a slot that is described moves into the thread's frame, and its description follows.

use std::mem::offset_of;

use chevronc_abi::{Block, KernelFacts};
use chevronc_cir::{
    Body, DebugDetail, DebugEntry, DebugId, DebugTable, DebugTag, Location, Module, Op, SymbolId, TypeId,
    ValueId,
};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::support::inline::InlinedScopes;
use crate::support::rewrite::{Rewriter, edit, for_each_body};

/// What a backtrace calls every entry.
const ENTRY_NAME: &str = "__chevronc_run_block";

const POSITIONS: [(&str, usize); 4] = [
    ("threadIdx", offset_of!(Block, thread_index)),
    ("blockIdx", offset_of!(Block, block_index)),
    ("blockDim", offset_of!(Block, block_size)),
    ("gridDim", offset_of!(Block, grid_size)),
];

fn describes_variables(module: &Module) -> bool {
    module.debug.as_ref().is_some_and(|table| table.detail == DebugDetail::Variables)
}

/// Makes the kernel's own scope one that is inlined into the entry, which has no lines.
pub fn inline_into_entry(module: &mut Module, kernel: SymbolId, body: &mut Body) {
    if describes_variables(module) {
        module.symbols[kernel].location.scope = inline_into_new_function(module, kernel, body);
    }
}

/// Returns the new function's scope. The module has debug information.
pub fn inline_into_new_function(module: &mut Module, kernel: SymbolId, body: &mut Body) -> DebugId {
    let nowhere = Location { file: module.symbols[kernel].location.file, ..Location::UNKNOWN };
    let entry = DebugEntry::new(DebugTag::Function, module.names.intern(ENTRY_NAME), nowhere);
    let scope = module.debug_mut().add(entry);
    let mut scopes = InlinedScopes::new(module, kernel, Location { scope, ..nowhere });
    for &op in body.live_blocks().into_iter().flat_map(|block| &body.blocks[block].ops) {
        body.ops[op].location = scopes.relocated(module, body.ops[op].location);
    }
    scope
}

/// Shows `threadIdx` and its kin in every function, once each has been given the block.
pub fn describe_positions(module: &mut Module, kernels: &[(SymbolId, KernelFacts)]) {
    if !describes_variables(module) {
        return;
    }
    let entries: FxHashSet<_> = kernels.iter().map(|&(kernel, _)| kernel).collect();
    let triple = describe_triple(module);
    for_each_body(module, |module, function, body| {
        let parameters = body.parameters();
        let block = parameters[if entries.contains(&function) { 0 } else { parameters.len() - 1 }];
        let (entry, frames) = (body.entry(), frames_in(module.debug_mut(), &body));
        edit(module, body, |rewriter| {
            rewriter.prepend(entry, |rewriter| {
                for (function, location) in frames {
                    describe_in(rewriter, block, triple, function, location);
                }
            })
        })
    });
}

/// What a backtrace can show of a body: each function that it holds, with a location in that one's own scope.
fn frames_in(table: &DebugTable, body: &Body) -> Vec<(DebugId, Location)> {
    let mut frames = IndexMap::new();
    body.walk(Body::ROOT, &mut |_, operation| {
        let scope = operation.location.scope;
        let origin = if table[scope].tag == DebugTag::Inlined { table[scope].ty } else { scope };
        if table[origin].tag == DebugTag::Function {
            frames.entry(scope).or_insert((origin, operation.location));
        }
    });
    frames.into_values().collect()
}

fn describe_in(rewriter: &mut Rewriter, block: ValueId, ty: DebugId, function: DebugId, location: Location) {
    for (name, offset) in POSITIONS {
        let name = rewriter.module.names.intern(name);
        let entry = DebugEntry::new(DebugTag::Variable, name, Location { scope: function, ..location });
        let variable = rewriter.module.debug_mut().add(DebugEntry { ty, ..entry });
        rewriter.location = location.without_scope();
        let address = rewriter.at_offset(block, offset as u64, TypeId::U32);
        rewriter.location = location;
        rewriter.effect(Op::Describe { variable, address });
    }
}

fn describe_triple(module: &mut Module) -> DebugId {
    let mut add = |tag, name, scope, ty, size, number| {
        let entry = DebugEntry::new(tag, module.names.intern(name), Location { scope, ..Location::UNKNOWN });
        module.debug_mut().add(DebugEntry { ty, size, number, ..entry })
    };
    let (none, bits) = (DebugId::NONE, u64::from(u32::BITS));
    let unsigned = add(DebugTag::Unsigned, "unsigned int", none, none, bits, 0);
    let triple = add(DebugTag::Struct, "uint3", none, none, 3 * bits, 0);
    for (index, axis) in (0..).zip(["x", "y", "z"]) {
        add(DebugTag::Member, axis, triple, unsigned, bits, index * bits as i64);
    }
    triple
}
