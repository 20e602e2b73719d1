//! Takes the landing pads out of a whole program that catches nothing.
//!
//! There, every exception ends in `std::terminate`, and C++ lets that happen with no destructor run. libstdc++'s
//! containers have handlers that only tidy up and throw again. They stand for destructors, so they do not count.

use chevronc_cir::{BlockId, Body, ExceptionOp, Module, Op, OpId};
use rustc_hash::FxHashSet;

use crate::support::rewrite::{Rewriter, edit, for_each_body};
use crate::support::tidy::tidy;

/// These unwind a thread's stack with no handler in sight, and its destructors must run.
const THREAD_ENDERS: [&str; 3] = ["pthread_exit", "pthread_cancel", "thrd_exit"];

/// The type_info of the stream buffers. `libstdc++.so` catches what a class derived from one throws.
const STREAM_BUFFERS: [&str; 3] =
    ["_ZTISt15basic_streambuf", "_ZTISt13basic_filebuf", "_ZTINSt7__cxx1115basic_stringbuf"];

/// How the symbols of namespace `std` begin.
const STANDARD_NAMES: [&str; 3] = ["_ZSt", "_ZNSt", "_ZNKSt"];

/// Returns whether the program has changed.
pub fn drop_needless_unwinding(program: &mut Module) -> bool {
    let needs_unwinding = program.symbols.iter().any(|(_, symbol)| {
        let begins_with =
            |prefixes: [&str; 3]| prefixes.iter().any(|prefix| symbol.name().starts_with(prefix));
        THREAD_ENDERS.contains(&symbol.name())
            || begins_with(STREAM_BUFFERS)
            || symbol.body().is_some_and(|body| catches(body, begins_with(STANDARD_NAMES)))
    });
    if needs_unwinding {
        return false;
    }
    let mut has_changed = false;
    for_each_body(program, |program, _, body| {
        if !body[Body::ROOT].blocks.iter().any(|&block| body.terminator(block).is_some_and(is_try_call)) {
            return body;
        }
        has_changed = true;
        let mut body = edit(program, body, |rewriter| rewriter.replace_each(is_try_call, call_plainly));
        tidy(&mut body);
        body
    });
    has_changed
}

fn catches(body: &Body, is_standard: bool) -> bool {
    let is_handler =
        |&op: &OpId| matches!(&body[op].op, Op::Exception(ExceptionOp::LandingPad(it)) if it.catches());
    let mut pads = body[Body::ROOT].blocks.iter().filter(|&&block| body[block].ops.iter().any(is_handler));
    pads.any(|&pad| !is_standard || can_return(body, pad))
}

fn can_return(body: &Body, start: BlockId) -> bool {
    let (mut pending, mut seen) = (vec![start], FxHashSet::default());
    while let Some(block) = pending.pop() {
        match body.terminator(block) {
            Some(Op::Return { .. }) => return true,
            Some(op) => pending.extend(op.successors().into_iter().filter(|&next| seen.insert(next))),
            None => {}
        }
    }
    false
}

fn is_try_call(op: &Op) -> bool {
    matches!(op, Op::Exception(ExceptionOp::TryCall { .. }))
}

fn call_plainly(rewriter: &mut Rewriter, op: OpId) {
    let old = std::mem::replace(&mut rewriter.body[op].op, Op::Unreachable);
    let Op::Exception(ExceptionOp::TryCall { call, normal, .. }) = old else { unreachable!("it was chosen") };
    rewriter.body[op].op = Op::Call(call);
    rewriter.place(op);
    rewriter.branch(normal);
}
