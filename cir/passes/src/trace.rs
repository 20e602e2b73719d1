//! `--trace`: makes a host module tell the runtime what only the compiler knows.
//!
//! The runtime sees registrations, look-ups and runs by itself. This adds names and source lines, and the two steps
//! of a launch that are compiled code: the load from a handle, and the call of the stub.

use chevronc_abi::Role;
use chevronc_cir::{
    Body, Callee, DeviceVariableKind, Linkage, Location, Module, Op, OpId, Structor, Symbol, SymbolId,
    TypeId, ValueId,
};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::offload::registered::{defined_kernels, handle_of};
use crate::offload::runtime_functions::KernelFunction;
use crate::support::rewrite::{Rewriter, edit, for_each_body};
use crate::support::symbols::{define, internal_function, private_constant, untyped_address};

/// Before registration, and before any priority that a program may ask for.
const NAMING_PRIORITY: u16 = 100;

/// The strings that have been added to the module.
pub struct Strings {
    /// Opens the name of each.
    prefix: &'static str,
    symbols: FxHashMap<String, SymbolId>,
}

/// `module` is a host module at the `source` stage.
pub fn add_tracing(module: &mut Module) {
    let mut strings = Strings::new(".trace");
    let named = worth_naming(module);
    for_each_body(module, |module, function, body| {
        if is_stub(&module.symbols[function]) {
            edit(module, body, |rewriter| announce_stub(rewriter, function))
        } else if KernelFunction::named(module.symbols[function].name()).is_some() {
            // A typed overload keeps the line of the user's call.
            body
        } else {
            edit(module, body, |rewriter| announce_steps(rewriter, &mut strings))
        }
    });
    add_names(module, &named, &mut strings);
}

fn is_stub(symbol: &Symbol) -> bool {
    symbol.as_function().is_some_and(|function| function.attributes.kernel_name.is_some())
}

fn announce_stub(rewriter: &mut Rewriter, stub: SymbolId) {
    rewriter.location = rewriter.module.symbols[stub].location;
    rewriter.prepend(rewriter.body.entry(), |rewriter| {
        let address = untyped_address(rewriter, stub);
        rewriter.call_library("__chevronc_trace_stub", &[address], TypeId::VOID);
    });
}

fn announce_steps(rewriter: &mut Rewriter, strings: &mut Strings) {
    let definitions = rewriter.body.definitions();
    let is_of_interest = |op: &Op| matches!(op, Op::Call(_) | Op::Load { .. });
    rewriter.replace_each(is_of_interest, |rewriter, op| {
        if let Op::Load { address, .. } = rewriter.body[op].op
            && let Some(handle) =
                definitions[address].and_then(|cast| handle_behind(rewriter.module, &rewriter.body, cast))
        {
            let arguments = [rewriter.bitcast(handle, TypeId::VOID_POINTER), strings.place(rewriter)];
            rewriter.call_library("__chevronc_trace_load", &arguments, TypeId::VOID);
            rewriter.place(op);
        } else if may_be_traced(rewriter, op) {
            let place = strings.place(rewriter);
            rewriter.call_library("__chevronc_trace_place", &[place], TypeId::VOID);
            rewriter.place(op);
            let nowhere = rewriter.zero(TypeId::VOID_POINTER);
            rewriter.call_library("__chevronc_trace_place", &[nowhere], TypeId::VOID);
        } else {
            rewriter.place(op);
        }
    });
}

/// A handle is read by taking a pointer to a function for a pointer to such a pointer.
pub fn handle_behind(module: &Module, body: &Body, cast: OpId) -> Option<ValueId> {
    let Op::Cast { operand, .. } = body[cast].op else { return None };
    let (types, pointer) = (&module.types, body.type_of(operand));
    types.as_function(types.pointee(pointer)?)?;
    (types.pointee(body.type_of(body.result(cast))) == Some(pointer)).then_some(operand)
}

/// Whether the runtime may have something to say during this operation.
fn may_be_traced(rewriter: &Rewriter, op: OpId) -> bool {
    let Op::Call(call) = &rewriter.body[op].op else { return false };
    let Callee::Direct(callee) = call.callee else { return rewriter.body[op].results.first().is_none() };
    let name = rewriter.module.symbols[callee].name();
    call.attributes.kernel_name.is_some()
        || matches!(name, "__hipPushCallConfiguration" | "__cudaPushCallConfiguration")
        || KernelFunction::named(name).is_some()
}

/// The definitions that are registered, or whose addresses a program may mistake for a kernel's.
fn worth_naming(module: &Module) -> IndexSet<SymbolId> {
    let mut symbols = IndexSet::new();
    for (id, symbol) in module.symbols.iter() {
        if let Some(global) = symbol.as_global() {
            let is_managed = global.registration.is_some_and(|it| it.kind == DeviceVariableKind::Managed);
            let has_own_address = !is_managed && !global.thread_local && symbol.linkage != Linkage::Private;
            symbols.extend(has_own_address.then_some(id));
            let held = global.initializer.into_iter().flat_map(|value| module.addresses_in(value));
            symbols.extend(held.map(|(_, it)| it).filter(|&it| module.symbols[it].as_function().is_some()));
        } else if let Some(body) = symbol.body() {
            symbols.extend(is_stub(symbol).then_some(id));
            body.walk(Body::ROOT, &mut |_, operation| match operation.op {
                Op::GetGlobal { symbol } if module.symbols[symbol].as_function().is_some() => {
                    symbols.insert(symbol);
                }
                _ => {}
            });
        }
    }
    symbols.retain(|&id| module.symbols[id].is_definition() && module.symbols[id].location.is_known());
    symbols
}

fn add_names(module: &mut Module, symbols: &IndexSet<SymbolId>, strings: &mut Strings) {
    // A stub goes by its kernel's name, which is also the handle's.
    let mut kernels = FxHashMap::default();
    for kernel in defined_kernels(module) {
        let name = module.names[kernel.device_name].to_owned();
        kernels.extend(handle_of(module, &kernel).map(|handle| (handle, (Role::Handle, name.clone()))));
        kernels.insert(kernel.stub, (Role::Stub, name));
    }
    let function = internal_function(module, "__chevronc_trace_names", &[], Location::UNKNOWN);
    define(module, function, |rewriter| {
        for &id in symbols {
            let symbol = &rewriter.module.symbols[id];
            let plain_role = if symbol.as_function().is_some() { Role::Function } else { Role::Variable };
            let (role, name) = kernels.remove(&id).unwrap_or_else(|| (plain_role, symbol.name().to_owned()));
            rewriter.location = symbol.location;
            let arguments = [
                untyped_address(rewriter, id),
                rewriter.int(TypeId::U32, role as i128),
                strings.address(rewriter, name),
                strings.place(rewriter),
            ];
            rewriter.call_library("__chevronc_trace_name", &arguments, TypeId::VOID);
        }
    });
    module.constructors.push(Structor { function, priority: NAMING_PRIORITY });
}

impl Strings {
    pub fn new(prefix: &'static str) -> Self {
        Self { prefix, symbols: FxHashMap::default() }
    }

    /// `file:line`, for where the rewriter is.
    pub fn place(&mut self, rewriter: &mut Rewriter) -> ValueId {
        let Location { file, line, .. } = rewriter.location;
        self.address(rewriter, format!("{}:{line}", &rewriter.module.names[file]))
    }

    fn address(&mut self, rewriter: &mut Rewriter, text: String) -> ValueId {
        let (prefix, number) = (self.prefix, self.symbols.len());
        let string = *self.symbols.entry(text).or_insert_with_key(|text| {
            let value = rewriter.module.string_constant(TypeId::U8, text.as_bytes());
            private_constant(rewriter.module, &format!("{prefix}.{number}"), value)
        });
        untyped_address(rewriter, string)
    }
}
