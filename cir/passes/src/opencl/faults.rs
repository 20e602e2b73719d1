//! OpenCL cannot stop a kernel. A trap or a failed assertion tells the host, and the function then returns.

use chevronc_cir::{FunctionFlag, Module, Op, SymbolKind, TypeId};

use crate::support::rewrite::{edit, for_each_body};

pub const ASSERTION: &str = "__assert_fail";
pub const TRAP: &str = "__chevronc_trap";

pub fn return_after_faults(module: &mut Module) {
    for id in module.symbols.ids() {
        if let SymbolKind::Function(function) = &mut module.symbols[id].kind {
            function.attributes.flags.remove(&FunctionFlag::NoReturn);
        }
    }
    for_each_body(module, |module, function, mut body| {
        for operation in body.ops.values_mut() {
            if let Op::Call(call) = &mut operation.op {
                call.attributes.flags.remove(&FunctionFlag::NoReturn);
            }
        }
        let result = module.types.as_function(module.symbols[function].ty).expect("it is a function").result;
        edit(module, body, |rewriter| {
            let never_returns = |op: &Op| matches!(op, Op::Trap | Op::Unreachable);
            rewriter.replace_each(never_returns, |rewriter, op| {
                if rewriter.body[op].op == Op::Trap {
                    rewriter.call_library(TRAP, &[], TypeId::VOID);
                }
                let value = (result != TypeId::VOID).then(|| rewriter.zero(result));
                rewriter.effect(Op::Return { value });
            });
        })
    });
}
