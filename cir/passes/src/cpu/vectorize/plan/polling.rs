//! Finds the loops that branch on what another thread stores. Such a loop may be waiting for a lane that cannot
//! run until it ends.

use chevronc_cir::{CastKind, Op, Predicate, ValueId};
use rustc_hash::FxHashSet;

use crate::cpu::vectorize::program::{End, Kind, Loop, Pause, Program};
use crate::cpu::vectorize::refusal::{Reason, Refusal};

pub fn refuse_waiting_loops(program: &Program) -> Result<(), Refusal> {
    for extent in program.loops().into_iter().filter(|&extent| !is_retry(program, extent)) {
        let observed = observed_in(program, extent);
        let mut steps = extent.steps().map(|step| &program[step]);
        if let Some(step) =
            steps.find(|step| step.end.condition().is_some_and(|value| observed.contains(&value)))
        {
            return Err(Reason::WaitingLoop.at(step.location));
        }
    }
    Ok(())
}

/// What the loop learns from other threads, and all that follows from it. A pointer is among these once such a
/// value has been stored behind it.
fn observed_in(program: &Program, extent: Loop) -> FxHashSet<ValueId> {
    let in_loop = || extent.steps().flat_map(|step| program[step].values());
    // A block that passes a value on across a barrier lets all its rows run meanwhile.
    let has_barrier = extent.steps().any(|step| matches!(program[step].end, End::Pause(Pause::Barrier, _)));
    let is_private = |origin: ValueId| matches!(program[origin].kind, Kind::Storage { .. });

    let mut found: FxHashSet<_> = in_loop().filter(|&id| observes(&program[id].kind)).collect();
    let mut known = 0;
    while std::mem::replace(&mut known, found.len()) < found.len() {
        for id in program.values() {
            if program[id].kind.operands().iter().any(|operand| found.contains(operand)) {
                found.insert(id);
            }
        }
        for id in in_loop() {
            let Kind::Store { address, value, .. } = program[id].kind else { continue };
            for origin in origins(program, address) {
                let marks_own_array = is_private(origin) && found.contains(&id);
                if !found.contains(&origin) && (marks_own_array || (found.contains(&value) && !has_barrier)) {
                    found.extend(program.values().filter(|&other| is_same_pointer(program, origin, other)));
                }
            }
        }
    }
    found
}

/// Every pointer from which an address may be derived.
fn origins(program: &Program, address: ValueId) -> FxHashSet<ValueId> {
    let (mut found, mut pending) = (FxHashSet::default(), vec![address]);
    while let Some(origin) = pending.pop().map(|address| program.origin(address)) {
        match &program[origin].kind {
            _ if !found.insert(origin) => {}
            Kind::Phi(choices) => pending.extend(choices),
            &Kind::Pure(Op::Select { if_true, if_false, .. }) => pending.extend([if_true, if_false]),
            _ => {}
        }
    }
    found
}

/// An input or a global has a node for each mention.
fn is_same_pointer(program: &Program, first: ValueId, second: ValueId) -> bool {
    match (&program[first].kind, &program[second].kind) {
        (Kind::Input(first), Kind::Input(second)) => first == second,
        (Kind::Pure(Op::GetGlobal { symbol: first }), Kind::Pure(Op::GetGlobal { symbol: second })) => {
            first == second
        }
        _ => first == second,
    }
}

fn observes(kind: &Kind) -> bool {
    match kind {
        Kind::Load { volatile, .. } => *volatile,
        Kind::Effect(op) => matches!(
            op,
            Op::Load { .. }
                | Op::AtomicFetch { .. }
                | Op::AtomicExchange { .. }
                | Op::AtomicCompareExchange { .. }
        ),
        _ => false,
    }
}

/// `do { assumed = old; old = atomicCAS(p, assumed, ...); } while (assumed != old);` waits for nobody: in each
/// trip the exchange fails only if another has succeeded.
fn is_retry(program: &Program, extent: Loop) -> bool {
    let bits = |mut value: ValueId| {
        while let Kind::Pure(Op::Cast { kind: CastKind::Bitcast | CastKind::Integral, operand }) =
            program[value].kind
        {
            value = operand;
        }
        value
    };
    let (header, &[last]) = (&program[extent.header], &program[extent.latch].predecessors[..]) else {
        return false;
    };
    let End::Branch { condition, if_false, .. } = program[last].end else { return false };
    let Kind::Pure(Op::Cmp { predicate: Predicate::Ne, left, right }) = program[condition].kind else {
        return false;
    };
    let retries = |assumed: ValueId, old: ValueId| {
        matches!(program[old].kind, Kind::Effect(Op::AtomicCompareExchange { expected, .. }) if bits(expected) == assumed)
            && header.phis.contains(&assumed)
            && bits(program.incoming(assumed, extent.header, extent.latch)) == old
    };
    !extent.contains(if_false) && (retries(bits(left), bits(right)) || retries(bits(right), bits(left)))
}
