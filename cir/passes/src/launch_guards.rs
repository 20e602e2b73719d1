//! Shows our runtime the pointer of each `pointer<<<...>>>()` before the launch uses it, so that a wrong one ends in a
//! report with a source line and not in a crash.

use chevronc_cir::{Body, Callee, Module, Op, OpId, RegionId, TypeId, ValueId};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::support::rewrite::{edit, for_each_body};
use crate::trace::{Strings, handle_behind};

type Definitions = SecondaryMap<ValueId, Option<OpId>>;

/// `module` is a host module at the `source` stage.
pub fn add_launch_guards(module: &mut Module) {
    let Some(offload) = &module.offload else { return };
    let Some(push) = module.symbols.find(&format!("__{}PushCallConfiguration", offload.dialect)) else {
        return;
    };
    let mut strings = Strings::new(".launch");
    for_each_body(module, |module, _, body| {
        let is_push = |op: &Op| matches!(op, Op::Call(call) if call.callee == Callee::Direct(push));
        if !body.ops.values().any(|operation| is_push(&operation.op)) {
            return body;
        }
        let definitions = body.definitions();
        // The operation that first uses each pointer, and whether that loads a stub from it.
        let mut first_uses = FxHashMap::default();
        body.walk(Body::ROOT, &mut |_, operation| {
            if let Op::If { condition, otherwise: Some(launch), .. } = operation.op
                && uncast(&body, &definitions, condition).is_some_and(is_push)
                && let Some((call, callee)) = indirect_call(&body, launch)
            {
                match loaded_handle(module, &body, &definitions, callee) {
                    Some((load, handle)) => first_uses.insert(load, (handle, true)),
                    None => first_uses.insert(call, (callee, false)),
                };
            }
        });
        if first_uses.is_empty() {
            return body;
        }
        edit(module, body, |rewriter| {
            let may_be_first_use = |op: &Op| matches!(op, Op::Call(_) | Op::Load { .. });
            rewriter.replace_each(may_be_first_use, |rewriter, op| {
                if let Some(&(pointer, loads_stub)) = first_uses.get(&op) {
                    let arguments = [
                        rewriter.bitcast(pointer, TypeId::VOID_POINTER),
                        rewriter.int(TypeId::U32, loads_stub.into()),
                        strings.place(rewriter),
                    ];
                    rewriter.call_library("__chevronc_guard_launch", &arguments, TypeId::VOID);
                }
                rewriter.place(op);
            });
        })
    });
}

fn uncast<'b>(body: &'b Body, definitions: &Definitions, value: ValueId) -> Option<&'b Op> {
    match &body[definitions[value]?].op {
        &Op::Cast { operand, .. } => uncast(body, definitions, operand),
        op => Some(op),
    }
}

/// The call of the stub comes after any that compute its arguments, and bears the kernel's name unless it is indirect.
fn indirect_call(body: &Body, launch: RegionId) -> Option<(OpId, ValueId)> {
    let mut last = None;
    body.walk(launch, &mut |id, operation| match &operation.op {
        Op::Call(call) if let Callee::Indirect(callee) = call.callee => last = Some((id, callee)),
        Op::Call(call) if call.attributes.kernel_name.is_some() => last = None,
        _ => {}
    });
    last
}

fn loaded_handle(
    module: &Module,
    body: &Body,
    definitions: &Definitions,
    callee: ValueId,
) -> Option<(OpId, ValueId)> {
    let load = definitions[callee]?;
    let Op::Load { address, .. } = body[load].op else { return None };
    Some((load, handle_behind(module, body, definitions[address]?)?))
}
