//! Gives the target-neutral GPU operations their meaning, with a file for each family of GPUs.

pub mod amdgpu;
mod lockstep;
mod nvptx;
pub mod nvptx_atomics;
pub mod retired;
pub mod spirv;

use chevronc_cir::{Architecture, Axis, GpuOp, GridQuantity, SyncScope, ValueId};
use inkwell::values::InstructionOpcode as Opcode;

use crate::builder::{Builder, Value};
use crate::machine::Machine;

/// The operation's result, if it has one; or else what the target lacks.
type Lowered<'ctx> = Result<Option<Value<'ctx>>, String>;
type Operands<'a, 'ctx> = &'a dyn Fn(ValueId) -> Value<'ctx>;

pub fn lower<'ctx>(builder: &Builder<'_, 'ctx>, op: GpuOp, operand: Operands<'_, 'ctx>) -> Lowered<'ctx> {
    let machine = builder.unit.machine;
    match machine.architecture {
        Architecture::Nvptx => nvptx::lower(builder, op, operand),
        Architecture::Spirv if machine.is_opencl() => spirv::lower(builder, op, operand),
        Architecture::Amdgpu | Architecture::Spirv => Ok(amdgpu::lower(builder, op, operand)),
        Architecture::X86_64 => Err("this operation is available only in code that a kernel runs".to_owned()),
    }
}

fn read_register<'ctx>(
    builder: &Builder<'_, 'ctx>,
    quantity: GridQuantity,
    axis: Axis,
    architecture: Architecture,
) -> Value<'ctx> {
    let name = quantity.intrinsic(axis, architecture).expect("the target has a register for it");
    builder.intrinsic(&format!("llvm.{name}"), &[], &[])
}

/// The target's name for the narrowest of its scopes that covers `scope`.
pub fn scope_name(machine: &Machine, scope: SyncScope) -> &'static str {
    match (machine.architecture, scope) {
        (_, SyncScope::SingleThread) => "singlethread",
        (_, SyncScope::System) | (Architecture::X86_64, _) => "",
        (Architecture::Nvptx, SyncScope::Wavefront | SyncScope::Workgroup) => "block",
        (Architecture::Amdgpu, SyncScope::Wavefront) => "wavefront",
        (Architecture::Spirv, SyncScope::Wavefront) => "subgroup",
        (Architecture::Amdgpu | Architecture::Spirv, SyncScope::Workgroup) => "workgroup",
        (Architecture::Amdgpu, SyncScope::Device) => "agent",
        (Architecture::Nvptx | Architecture::Spirv, SyncScope::Device) => "device",
    }
}

/// Moves a number of 32 or 64 bits between lanes, which hardware does 32 bits at a time.
fn shuffle_words<'ctx>(
    builder: &Builder<'_, 'ctx>,
    value: Value<'ctx>,
    shuffle: impl Fn(Value<'ctx>) -> Value<'ctx>,
) -> Value<'ctx> {
    let (ty, word) = (value.get_type(), builder.unit.context.i32_type());
    if builder.unit.types.size_of(ty) == 4 {
        return builder.cast(Opcode::BitCast, shuffle(builder.cast(Opcode::BitCast, value, word)), ty);
    }
    let mut words = builder.cast(Opcode::BitCast, value, word.vec_type(2));
    for index in [builder.i32(0), builder.i32(1)] {
        words = builder.insert_lane(words, index, shuffle(builder.extract_lane(words, index)));
    }
    builder.cast(Opcode::BitCast, words, ty)
}
