//! Instruments a host function: its accesses through pointers, and the lines from which it calls the runtime.

use chevronc_abi::check::Action;
use chevronc_cir::{
    BinaryKind, Callee, ConstantValue, DeviceVariableKind, Module, Name, Op, OpId, Promise, Symbol, SymbolId,
    TypeId, ValueId,
};
use rustc_hash::FxHashSet;

use super::accesses::{self, Size, Touch};
use super::roots::{Root, Roots, Source, untyped};
use super::sites::Sites;
use super::tell;
use crate::support::references::direct_callee;
use crate::support::rewrite::Rewriter;

pub fn is_stub(symbol: &Symbol) -> bool {
    symbol.as_function().is_some_and(|function| function.attributes.kernel_name.is_some())
}

pub fn is_runtime_function(name: &str) -> bool {
    name.starts_with("cuda") || name.starts_with("hip")
}

pub fn instrument(rewriter: &mut Rewriter, sites: &mut Sites, blamed: &FxHashSet<SymbolId>) {
    let roots = Roots::new(&rewriter.body);
    rewriter.replace_each(
        |_| true,
        |rewriter, op| {
            let mut touches = accesses::of(rewriter.module, &rewriter.body, op);
            touches.extend(library_accesses(rewriter, op));
            for touch in touches {
                let root = roots.find(rewriter.module, &rewriter.body, touch.address);
                if may_be_devices(rewriter.module, root) {
                    let arguments = touch.arguments(rewriter, root, sites);
                    tell(rewriter, "host_access", &arguments);
                } else if let Some(name) = stand_in_name(rewriter.module, root) {
                    let site = sites.here(rewriter, name);
                    tell(rewriter, "host_stand_in", &[site]);
                }
            }
            if matches!(rewriter.body[op].op, Op::Call(_))
                && sites.is_users(rewriter.module, rewriter.location)
            {
                announce_call(rewriter, op, &roots, sites, blamed);
            }
            place_following_heap(rewriter, op, sites);
        },
    );
}

/// Places the operation, and tells of it if it allocates or frees memory of the host's.
fn place_following_heap(rewriter: &mut Rewriter, op: OpId, sites: &mut Sites) {
    let Some((name, arguments)) = library_call(rewriter, op) else { return rewriter.place(op) };
    let frees = matches!(&*name, "free" | "realloc") || name.starts_with("_Zdl") || name.starts_with("_Zda");
    if let Some(&pointer) = arguments.first().filter(|&&first| frees && is_pointer(rewriter, first)) {
        let arguments = [untyped(rewriter, pointer), sites.here(rewriter, Name::EMPTY)];
        tell(rewriter, "host_releasing", &arguments);
    }
    rewriter.place(op);
    let size = match (&*name, &arguments[..]) {
        ("malloc" | "_Znwm" | "_Znam", &[size]) | ("realloc", &[_, size]) if is_size(rewriter, size) => size,
        ("calloc", &[count, size]) if is_size(rewriter, count) && is_size(rewriter, size) => {
            rewriter.binary(BinaryKind::Mul, count, size, Promise::None)
        }
        _ => return,
    };
    if let Some(block) = rewriter.body[op].results.first().filter(|&block| is_pointer(rewriter, block)) {
        let arguments = [untyped(rewriter, block), size, sites.here(rewriter, Name::EMPTY)];
        tell(rewriter, "host_allocated", &arguments);
    }
}

/// The name and the arguments of a function that the module does not define. It may be declared in any way.
fn library_call(rewriter: &Rewriter, op: OpId) -> Option<(String, Vec<ValueId>)> {
    let Op::Call(call) = &rewriter.body[op].op else { return None };
    let callee = &rewriter.module.symbols[direct_callee(&rewriter.body[op].op)?];
    (!callee.is_definition()).then(|| (callee.name().to_owned(), call.arguments.clone()))
}

fn is_size(rewriter: &Rewriter, value: ValueId) -> bool {
    rewriter.type_of(value) == TypeId::U64
}

fn may_be_devices(module: &Module, root: Root) -> bool {
    match root.source {
        Source::Slot(_) => false,
        Source::Global(id) => {
            let mark = module.symbols[id].as_global().and_then(|global| global.registration);
            mark.is_some_and(|mark| mark.kind == DeviceVariableKind::Managed)
        }
        Source::Pointer => true,
    }
}

/// The device variable that the root stands for, if the host's version of it has no value.
fn stand_in_name(module: &Module, root: Root) -> Option<Name> {
    let Source::Global(id) = root.source else { return None };
    let global = module.symbols[id].as_global()?;
    let is_empty = module.constants[global.initializer?].value == ConstantValue::Undef;
    global.registration.filter(|_| is_empty).map(|mark| mark.device_name)
}

/// What the C library's functions on bytes do, since they are not compiled with the program.
fn library_accesses(rewriter: &Rewriter, op: OpId) -> Vec<Touch> {
    use Action::{Read, Write};
    let Some((name, arguments)) = library_call(rewriter, op) else { return Vec::new() };
    let (ends, size) = match (&*name, &arguments[..]) {
        ("memcpy" | "memmove", &[to, from, size]) => (vec![(from, Read), (to, Write)], size),
        ("memcmp", &[left, right, size]) => (vec![(left, Read), (right, Read)], size),
        ("memset", &[to, _, size]) => (vec![(to, Write)], size),
        _ => return Vec::new(),
    };
    let ends = ends.into_iter().filter(|&(end, _)| is_size(rewriter, size) && is_pointer(rewriter, end));
    ends.map(|(end, action)| Touch::bytes(end, Size::Given(size), action)).collect()
}

fn is_pointer(rewriter: &Rewriter, value: ValueId) -> bool {
    rewriter.module.types.pointee(rewriter.type_of(value)).is_some()
}

fn announce_call(
    rewriter: &mut Rewriter,
    op: OpId,
    roots: &Roots,
    sites: &mut Sites,
    blamed: &FxHashSet<SymbolId>,
) {
    let Op::Call(call) = rewriter.body[op].op.clone() else { return };
    let callee = match call.callee {
        Callee::Direct(callee) if blamed.contains(&callee) => callee,
        Callee::Direct(callee)
            if call.attributes.kernel_name.is_none() && !is_stub(&rewriter.module.symbols[callee]) =>
        {
            return;
        }
        // A call through a pointer may be a launch too.
        _ => {
            let site = sites.here(rewriter, Name::EMPTY);
            return tell(rewriter, "host_launch", &[site]);
        }
    };
    let builder = &mut **rewriter;
    let subject =
        call.arguments.first().map(|&first| roots.name(builder.module, &builder.cursor.body, first));
    let site = sites.here(rewriter, subject.unwrap_or(Name::EMPTY));
    tell(rewriter, "host_call", &[site]);

    if rewriter.module.symbols[callee].name().contains("Memcpy") {
        for &argument in &call.arguments {
            let root = roots.find(rewriter.module, &rewriter.body, argument);
            let is_sized =
                !matches!(root.source, Source::Global(id) if !rewriter.module.symbols[id].is_definition());
            if is_sized && let Some(variable) = root.describe(rewriter, sites) {
                tell(rewriter, "host_variable", &variable);
            }
        }
    }
}
