//! Device `printf`, which no device takes as a variadic call.

mod hostcall;

use chevronc_cir::{Access, Align, Architecture, Body, Dialect, Module, Op, OpId, Type, TypeId, ValueId};

use crate::PassError;
use crate::support::platform::architecture;
use crate::support::rewrite::{Rewriter, any_op, replace_in_module};

/// The runtime's function that prints for the `cpu` device. The name of HIP's, which has another result, starts alike.
pub const CPU_PRINTF: &str = "__chevronc_printf";
const CPU_PRINTF_FOR_HIP: &str = "__chevronc_printf_hip";

pub fn is_printf(op: &Op) -> bool {
    matches!(op, Op::Printf { .. })
}

pub fn is_needed(module: &Module) -> bool {
    module.is_device() && any_op(module, is_printf)
}

pub fn expand(module: &mut Module) -> Result<(), PassError> {
    if !is_needed(module) {
        return Ok(());
    }
    refuse_aggregates(module)?;
    match architecture(module) {
        Architecture::Nvptx => {
            replace_in_module(module, is_printf, |rewriter, op| pack(rewriter, op, "vprintf"))
        }
        Architecture::X86_64 => {
            let is_hip = module.offload.as_ref().is_some_and(|offload| offload.dialect == Dialect::Hip);
            let function = if is_hip { CPU_PRINTF_FOR_HIP } else { CPU_PRINTF };
            replace_in_module(module, is_printf, |rewriter, op| pack(rewriter, op, function));
        }
        Architecture::Amdgpu | Architecture::Spirv => hostcall::expand(module),
    }
    Ok(())
}

fn refuse_aggregates(module: &Module) -> Result<(), PassError> {
    let is_printable = |ty| {
        let types = &module.types;
        let is_scalar =
            types.as_int(ty).is_some() || types.as_float(ty).is_some() || types.pointee(ty).is_some();
        // NVIDIA's `vprintf` is only handed the bytes.
        let is_vector = matches!(types[ty], Type::Vector { .. });
        is_scalar && types.size_of(ty) <= 8 || is_vector && architecture(module) == Architecture::Nvptx
    };
    let mut refused = None;
    for body in module.symbols.iter().filter_map(|(_, symbol)| symbol.body()) {
        body.walk(Body::ROOT, &mut |_, operation| {
            if let Op::Printf { arguments } = &operation.op
                && let Some(index) = arguments.iter().position(|&value| !is_printable(body.type_of(value)))
            {
                let message = format!(
                    "argument {} of printf in device code is not a number or a pointer of at most 64 bits",
                    index + 1
                );
                refused.get_or_insert(PassError::at(operation.location, message));
            }
        });
    }
    refused.map_or(Ok(()), Err)
}

/// Calls `function(format, arguments)`, where the arguments lie in a struct at their natural alignment.
fn pack(rewriter: &mut Rewriter, op: OpId, function: &str) {
    let operands = rewriter.body[op].op.operands();
    let text = rewriter.module.types.pointer(TypeId::S8);
    let format = rewriter.convert_pointer(operands[0], text);
    let buffer = match &operands[1..] {
        [] => rewriter.zero(TypeId::VOID_POINTER),
        values => buffer_of(rewriter, values),
    };
    let count = rewriter.call_library(function, &[format, buffer], TypeId::S32);
    rewriter.replace_result(op, count.expect("the function has a result"));
}

fn buffer_of(rewriter: &mut Rewriter, values: &[ValueId]) -> ValueId {
    let types: Vec<_> = values.iter().map(|&value| rewriter.type_of(value)).collect();
    let tuple = rewriter.module.types.tuple(&types);
    let align = rewriter.module.types.align_of(tuple).max(Align::new(8));
    let buffer = rewriter.stack_slot(tuple, "printf_args", align);
    for (index, &value) in (0..).zip(values) {
        let member = rewriter.get_member(buffer, index, "");
        rewriter.store(value, member, Access::NATURAL);
    }
    rewriter.bitcast(buffer, TypeId::VOID_POINTER)
}
