//! Gets rid of the copies and fills that each thread would otherwise make by itself.

use chevronc_cir::{Module, Op, SymbolId, TypeId, ValueId};
use rustc_hash::FxHashMap;

use super::places::{Places, Uses};
use crate::cpu::vectorize::editor::{Change, Editor, rewrite};
use crate::cpu::vectorize::program::{Input, Kind, Program};
use crate::cpu::vectorize::read::leaves::{most_in_copy, words};

/// Whether this is the address of a constant, or of an aggregate among the kernel's arguments.
pub fn is_read_only(module: &Module, program: &Program, kernel: SymbolId, address: ValueId) -> bool {
    match program[address].kind {
        Kind::Pure(Op::GetGlobal { symbol }) => {
            module.symbols[symbol].as_global().is_some_and(|global| global.constant)
        }
        Kind::Input(Input::Argument(index)) => {
            let function = module.symbols[kernel].as_function().expect("a kernel is a function");
            function.attributes.parameter(index).indirection.is_some()
        }
        _ => false,
    }
}

/// A slot that is a copy of something read-only, and is never written again, need not be made.
/// Returns whether there was one.
pub fn read_originals(module: &mut Module, program: &mut Program, places: &Places, kernel: SymbolId) -> bool {
    let original_of = |slot: ValueId, uses: &Uses| {
        let &[fill] = &uses.fills[..] else { return None };
        let Kind::Effect(Op::MemCopy { destination, source, length, .. }) = program[fill].kind else {
            return None;
        };
        let is_whole = destination == slot && program.constant(module, length) == Some(uses.size.into());
        let is_only_read =
            uses.accesses.iter().all(|access| matches!(program[access.node].kind, Kind::Load { .. }));
        (is_whole && is_only_read && !uses.escapes && is_read_only(module, program, kernel, source))
            .then(|| [(slot, Some(program[source].kind.clone())), (fill, None)])
    };
    let changes: FxHashMap<_, _> =
        places.slots.iter().filter_map(|(&slot, uses)| original_of(slot, uses)).flatten().collect();
    if !changes.is_empty() {
        rewrite(module, program, |editor, id| match changes.get(&id) {
            Some(Some(original)) => Change::Replace(editor.add(original.clone(), TypeId::VOID_POINTER)),
            Some(None) => Change::Remove,
            None => Change::Keep,
        });
    }
    !changes.is_empty()
}

/// Turns copies and fills of a small, known length into loads and stores. Returns whether there was one.
pub fn expand_short(module: &mut Module, program: &mut Program) -> bool {
    let mut has_changed = false;
    rewrite(module, program, |editor, id| {
        let change = expand(editor, id).map_or(Change::Keep, |()| Change::Remove);
        has_changed |= matches!(change, Change::Remove);
        change
    });
    has_changed
}

fn expand(editor: &mut Editor, id: ValueId) -> Option<()> {
    let Kind::Effect(op @ (Op::MemCopy { destination, length, .. } | Op::MemSet { destination, length, .. })) =
        editor.program[id].kind.clone()
    else {
        return None;
    };
    let most = most_in_copy(editor.program, &editor.program[id].kind.operands());
    let leaves: Vec<_> = words(0, editor.constant(length)?.try_into().ok()?).take(most + 1).collect();
    if leaves.len() > most {
        return None;
    }
    let mut values = Vec::new();
    for leaf in &leaves {
        values.push(match op {
            Op::MemSet { byte, .. } => editor.int(leaf.ty, editor.constant(byte)? * 0x0101_0101),
            Op::MemCopy { source, .. } => {
                let address = editor.offset(source, leaf.offset);
                editor.load(address, leaf.ty)
            }
            _ => unreachable!("it is a copy or a fill"),
        });
    }
    for (leaf, value) in leaves.iter().zip(values) {
        let address = editor.offset(destination, leaf.offset);
        editor.store(address, value);
    }
    Some(())
}
