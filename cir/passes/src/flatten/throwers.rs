//! Which calls an exception may come out of. The others need no landing pad, whatever is around them.

use chevronc_cir::{Body, Callee, ExceptionOp, FunctionFlag, Linkage, Module, Op, SymbolId};
use cranelift_entity::{EntitySet, SecondaryMap};

pub struct Throwers(EntitySet<SymbolId>);

impl Throwers {
    /// `None` if the module's code never unwinds.
    pub fn of(module: &Module) -> Option<Throwers> {
        if !module.exceptions || module.is_device() {
            return None;
        }
        let mut callers = SecondaryMap::<SymbolId, Vec<SymbolId>>::new();
        let mut found = Vec::new();
        for (id, symbol) in module.symbols.iter() {
            if symbol.as_function().is_none_or(|function| function.attributes.has(FunctionFlag::NoThrow)) {
                continue;
            }
            let may_be_replaced = matches!(symbol.linkage, Linkage::Weak | Linkage::Linkonce);
            let Some(body) = symbol.body().filter(|_| !may_be_replaced) else {
                found.push(id);
                continue;
            };
            body.walk(Body::ROOT, &mut |_, operation| match throws(&operation.op) {
                Throws::Never => {}
                Throws::Like(callee) => callers[callee].push(id),
                Throws::Perhaps => found.push(id),
            });
        }
        let mut throwers = EntitySet::new();
        while let Some(function) = found.pop() {
            if throwers.insert(function) {
                found.append(&mut callers[function]);
            }
        }
        Some(Throwers(throwers))
    }

    pub fn may_throw(&self, op: &Op) -> bool {
        match throws(op) {
            Throws::Never => false,
            Throws::Like(callee) => self.0.contains(callee),
            Throws::Perhaps => true,
        }
    }
}

enum Throws {
    Never,
    Like(SymbolId),
    Perhaps,
}

fn throws(op: &Op) -> Throws {
    match op {
        Op::Call(call) => match call.callee {
            _ if call.attributes.has(FunctionFlag::NoThrow) => Throws::Never,
            Callee::Direct(callee) => Throws::Like(callee),
            Callee::Indirect(_) => Throws::Perhaps,
        },
        Op::Exception(ExceptionOp::Allocate { .. } | ExceptionOp::Try { .. } | ExceptionOp::BeginCatch) => {
            Throws::Never
        }
        Op::Exception(_) => Throws::Perhaps,
        _ => Throws::Never,
    }
}
