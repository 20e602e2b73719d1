//! Registers the host's shadows of `__device__`, `__constant__` and `__managed__` variables.

use chevronc_cir::{DeviceVariableKind, Dialect, SymbolId, TypeId, ValueId};

use super::{Runtime, device_name};
use crate::offload::registered::{Variable, managed_pointer};
use crate::support::rewrite::Rewriter;
use crate::support::symbols::untyped_address;

pub(super) fn register(rewriter: &mut Rewriter, runtime: Runtime, binary: ValueId, variables: &[Variable]) {
    for variable in variables {
        rewriter.location = rewriter.module.symbols[variable.symbol].location;
        let name = device_name(rewriter, variable.device_name);
        let shadow = untyped_address(rewriter, variable.symbol);
        let (function, arguments) = match (variable.kind, runtime.dialect) {
            (DeviceVariableKind::Managed, dialect) => {
                let pointer = managed_pointer(rewriter.module, variable.symbol);
                let pointer = untyped_address(rewriter, pointer);
                let facts = match dialect {
                    Dialect::Cuda => facts(rewriter, runtime, variable),
                    Dialect::Hip => size_and_alignment(rewriter, variable.symbol),
                };
                ("RegisterManagedVar", [vec![binary, pointer, shadow, name], facts].concat())
            }
            _ => (
                "RegisterVar",
                [vec![binary, shadow, name, name], facts(rewriter, runtime, variable)].concat(),
            ),
        };
        rewriter.call_library(&runtime.name(function), &arguments, TypeId::VOID);
    }
}

/// Whether it is external, its size, whether it is `__constant__`, and a flag that only textures set.
fn facts(rewriter: &mut Rewriter, runtime: Runtime, variable: &Variable) -> Vec<ValueId> {
    let size = rewriter.module.types.size_of(rewriter.module.symbols[variable.symbol].ty);
    let is_wide = runtime.dialect == Dialect::Hip || runtime.is_cuda_since(9, 0);
    vec![
        rewriter.int(TypeId::S32, 0),
        rewriter.int(if is_wide { TypeId::U64 } else { TypeId::S32 }, size.into()),
        rewriter.int(TypeId::S32, (variable.kind == DeviceVariableKind::Constant).into()),
        rewriter.int(TypeId::S32, 0),
    ]
}

fn size_and_alignment(rewriter: &mut Rewriter, variable: SymbolId) -> Vec<ValueId> {
    let (symbol, types) = (&rewriter.module.symbols[variable], &rewriter.module.types);
    let (size, align) = (types.size_of(symbol.ty), symbol.align.unwrap_or(types.source_align_of(symbol.ty)));
    vec![rewriter.int(TypeId::U64, size.into()), rewriter.int(TypeId::S32, align.bytes().into())]
}
