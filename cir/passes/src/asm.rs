//! Inline assembly in device code.
//!
//! An empty template becomes what it means, whatever machine its constraints were written for: each output is the input
//! that is tied to it, and a fence keeps the optimiser from moving accesses to memory across it. Any other template is
//! left to LLVM if the device has an assembly language. If it has none, it can still read one of PTX's special registers.

use chevronc_cir::{
    Architecture, Atomicity, BinaryKind, GpuOp, MemoryOrder, Module, Op, OpId, ShiftDirection,
    SpecialRegister, SyncScope, TypeId, ValueId,
};

use crate::PassError;
use crate::support::platform::architecture;
use crate::support::rewrite::{Rewriter, any_op, replace_in_module};

pub fn is_needed(module: &Module) -> bool {
    module.is_device() && any_op(module, unfit_for(module))
}

fn unfit_for(module: &Module) -> impl Fn(&Op) -> bool + use<> {
    let has_assembler = matches!(architecture(module), Architecture::Nvptx | Architecture::Amdgpu);
    move |op| matches!(op, Op::Asm(asm) if asm.is_empty() || !has_assembler)
}

pub fn expand(module: &mut Module) -> Result<(), PassError> {
    let device = if architecture(module) == Architecture::Spirv { "spirv64" } else { "cpu" };
    let mut refused = None;
    replace_in_module(module, unfit_for(module), |rewriter, op| {
        if matches!(&rewriter.body[op].op, Op::Asm(asm) if asm.is_empty()) {
            return expand_empty(rewriter, op);
        }
        if let Some((register, result)) = special_move(rewriter, op) {
            let (bits, ty) = (read(rewriter, register), rewriter.type_of(result));
            let value = rewriter.narrow_bits(bits, ty);
            return rewriter.replace_value(result, value);
        }
        refused.get_or_insert(rewriter.location);
        rewriter.place(op);
    });
    refused.map_or(Ok(()), |location| {
        Err(PassError::at(
            location,
            format!("the {device} device cannot run inline assembly that has instructions"),
        ))
    })
}

/// The register that the assembly reads, and its one result.
fn special_move(rewriter: &Rewriter, op: OpId) -> Option<(SpecialRegister, ValueId)> {
    let Op::Asm(asm) = &rewriter.body[op].op else { return None };
    let result = rewriter.body[op].results.first().filter(|_| asm.outputs.is_empty())?;
    rewriter.module.types.as_int(rewriter.type_of(result))?;
    Some((SpecialRegister::moved_by(&asm.template)?, result))
}

/// Yields a `u64`.
fn read(rewriter: &mut Rewriter, register: SpecialRegister) -> ValueId {
    match register {
        SpecialRegister::Plain(op) => {
            let value =
                rewriter.value(Op::Gpu(op), if op == GpuOp::Clock { TypeId::U64 } else { TypeId::U32 });
            rewriter.widen_bits(value)
        }
        SpecialRegister::LaneMask { below, own, above } => {
            // A lane's mask is lane 0's, shifted up. To shift ones in, the bits are flipped before and after.
            let first = (if above { u64::MAX << 1 } else { 0 }) | u64::from(own);
            let flip = if below { u64::MAX } else { 0 };
            let lane = read(rewriter, SpecialRegister::Plain(GpuOp::LaneId));
            let start = rewriter.int(TypeId::U64, (first ^ flip).into());
            let shifted = rewriter.shift(ShiftDirection::Left, start, lane);
            rewriter.with_constant(BinaryKind::Xor, shifted, flip.into())
        }
    }
}

fn expand_empty(rewriter: &mut Rewriter, op: OpId) {
    let Op::Asm(asm) = &rewriter.body[op].op else { unreachable!("only assembly is replaced") };
    let (touches_memory, inputs) = (asm.touches_memory(), asm.tied_inputs());
    if touches_memory {
        let atomicity = Atomicity::new(MemoryOrder::SeqCst, SyncScope::SingleThread);
        rewriter.effect(Op::AtomicFence { atomicity });
    }
    let Some(result) = rewriter.body[op].results.first() else { return };
    if let [Some(input)] = inputs[..] {
        return rewriter.replace_value(result, input);
    }
    // An output that no input is tied to may have any value.
    let ty = rewriter.type_of(result);
    let mut record = rewriter.zero(ty);
    for (index, input) in (0..).zip(inputs) {
        if let Some(value) = input {
            record = rewriter.value(Op::InsertMember { record, index, value }, ty);
        }
    }
    rewriter.replace_value(result, record);
}
