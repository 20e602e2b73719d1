//! Takes the landing pads out of a whole program that catches nothing.
//!
//! There, every exception ends in `std::terminate`, and C++ lets that happen with no destructor run.

use chevronc_cir::{Body, ExceptionOp, Module, Op, OpId};

use crate::support::rewrite::{Rewriter, any_op, edit, for_each_body};
use crate::support::tidy::tidy;

/// These unwind a thread's stack with no handler in sight, and its destructors must run.
const THREAD_ENDERS: [&str; 3] = ["pthread_exit", "pthread_cancel", "thrd_exit"];

/// Returns whether the program has changed.
pub fn drop_needless_unwinding(program: &mut Module) -> bool {
    let catches =
        |op: &Op| matches!(op, Op::Exception(ExceptionOp::LandingPad(clauses)) if clauses.catches());
    let unwinds_threads = THREAD_ENDERS.iter().any(|name| program.symbols.find(name).is_some());
    if unwinds_threads || any_op(program, catches) {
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
