//! `--check`: makes a module tell the runtime of each access to memory that is not plainly its own.
//!
//! The pass runs at the `source` stage, where an address still shows what it was computed from and a copy what type
//! it moves. It serves both sides: [`device`] code asks before each access, and [`host`] code only tells.

mod accesses;
mod device;
mod host;
mod roots;
mod sites;

use chevronc_cir::{Body, Location, Module, Structor, SymbolId, TypeId, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};
pub use sites::Lines;
use sites::Sites;

use crate::support::references::direct_callee;
use crate::support::rewrite::{Rewriter, edit, for_each_body};
use crate::support::symbols::{define, internal_function};

/// Before registration, and before any priority that a program may ask for.
const START_PRIORITY: u16 = 100;

/// `module` is at the `source` stage. `lines_of` gives the text of a file of the user's, and `None` for a system
/// header, whose accesses are blamed on the line that called it.
pub fn add_checks(module: &mut Module, lines_of: &dyn Fn(&str) -> Option<Lines>) {
    let mut sites = Sites::new(lines_of);
    let blamed = blamed_on_callers(module, &mut sites);
    for_each_body(module, |module, function, body| {
        if module.is_device() {
            edit(module, body, |rewriter| device::instrument(rewriter, function, &mut sites, &blamed))
        } else if host::is_stub(&module.symbols[function]) {
            body
        } else {
            edit(module, body, |rewriter| host::instrument(rewriter, &mut sites, &blamed))
        }
    });
    if !module.is_device() {
        let function = internal_function(module, "__chevronc_check_constructor", &[], Location::UNKNOWN);
        define(module, function, |rewriter| tell(rewriter, "start", &[]));
        module.constructors.push(Structor { function, priority: START_PRIORITY });
    }
}

/// The functions of libraries in which something may be reported, so that their callers must say where they are.
fn blamed_on_callers(module: &Module, sites: &mut Sites) -> FxHashSet<SymbolId> {
    let (mut pending, mut callers) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    for (id, symbol) in module.symbols.iter() {
        match symbol.body() {
            None if host::is_runtime_function(symbol.name())
                || matches!(symbol.name(), "malloc" | "free") =>
            {
                pending.push(id);
            }
            Some(body) if !sites.is_users(module, symbol.location) => {
                let roots = roots::Roots::new(body);
                let mut is_blamed = false;
                body.walk(Body::ROOT, &mut |op, operation| {
                    let accesses = accesses::of(module, body, op);
                    is_blamed |= device::waits(&operation.op)
                        || module.is_device() && device::integer_divisor(module, body, op).is_some()
                        || accesses
                            .iter()
                            .any(|access| !roots.find(module, body, access.address).is_whole_slot());
                    direct_callee(&operation.op)
                        .inspect(|&callee| callers.entry(callee).or_default().push(id));
                });
                pending.extend(is_blamed.then_some(id));
            }
            _ => {}
        }
    }
    let mut blamed = FxHashSet::default();
    while let Some(function) = pending.pop() {
        if blamed.insert(function) {
            pending.extend(callers.remove(&function).into_iter().flatten());
        }
    }
    blamed
}

fn tell(rewriter: &mut Rewriter, hook: &str, arguments: &[ValueId]) {
    rewriter.call_library(&format!("__chevronc_check_{hook}"), arguments, TypeId::VOID);
}

fn ask(rewriter: &mut Rewriter, hook: &str, arguments: &[ValueId], result: TypeId) -> ValueId {
    let answer = rewriter.call_library(&format!("__chevronc_check_{hook}"), arguments, result);
    answer.expect("the function has a result")
}
