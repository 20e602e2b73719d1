//! Lets a program in memory use the thread-local variables of a library, as `std::call_once` does.
//!
//! Only the dynamic linker knows where such a variable lies in each thread. So the variable's symbol is bound to its
//! own name, as a C string, and each use passes that to a function which asks the dynamic linker.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ffi::{CString, c_char, c_void};

use chevronc_cir::{Body, Call, CallAttributes, Callee, Linkage, Location, Module, Op, Symbol, SymbolId};

use super::imports::Libraries;

/// Returns the addresses that the variables, and the functions that find them, are to be bound to.
pub fn redirect(module: &mut Module, libraries: &Libraries) -> HashMap<SymbolId, usize> {
    let (mut finders, mut addresses) = (HashMap::new(), HashMap::new());
    for variable in module.symbols.ids() {
        let symbol = &module.symbols[variable];
        let is_imported =
            !symbol.is_definition() && symbol.as_global().is_some_and(|global| global.thread_local);
        if !is_imported || libraries.find(symbol.name()).is_none() {
            continue;
        }
        let name = CString::new(symbol.name()).expect("it was found by this name");
        let finder_name = format!("{}.in_this_thread", symbol.name());
        let pointer = module.types.pointer(symbol.ty);
        let ty = module.types.function(&[pointer], pointer);
        let finder = module.symbols.add(Symbol::function(finder_name, ty, Location::UNKNOWN));
        module.symbols[variable].global_mut().thread_local = false;
        module.symbols[variable].linkage = Linkage::External;
        finders.insert(variable, finder);
        addresses.insert(variable, name.into_raw().expose_provenance());
        addresses.insert(finder, find_in_this_thread as *const () as usize);
    }
    if !finders.is_empty() {
        for (function, mut body) in module.symbols.take_bodies() {
            call_finders(&mut body, &finders);
            module.symbols.set_body(function, body);
        }
    }
    addresses
}

fn call_finders(body: &mut Body, finders: &HashMap<SymbolId, SymbolId>) {
    for block in body.live_blocks() {
        for op in std::mem::take(&mut body[block].ops) {
            if let Op::GetGlobal { symbol } = body[op].op
                && let Some(&finder) = finders.get(&symbol)
            {
                let name = body.new_op(
                    Op::GetGlobal { symbol },
                    &[body.type_of(body.result(op))],
                    body[op].location,
                );
                body[block].ops.push(name);
                let (callee, arguments) = (Callee::Direct(finder), vec![body.result(name)]);
                body[op].op =
                    Op::Call(Box::new(Call { callee, arguments, attributes: CallAttributes::default() }));
            }
            body[block].ops.push(op);
        }
    }
}

unsafe extern "C" fn find_in_this_thread(name: *const c_char) -> *mut c_void {
    // SAFETY: the program passes one of the C strings that `redirect` has made.
    unsafe { libc::dlsym(libc::RTLD_DEFAULT, name) }
}
