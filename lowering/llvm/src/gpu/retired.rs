//! Intrinsics that LLVM has replaced with instructions for which CIR has no form. Its own reader upgrades them alike.

use chevronc_cir::{Atomicity, MemoryOrder, SyncScope};
use inkwell::AtomicRMWBinOp;
use inkwell::values::InstructionOpcode as Opcode;

use crate::builder::{Builder, Value};

const NVPTX_SPACES: [(&str, u16); 4] = [("global", 1), ("shared", 3), ("constant", 4), ("local", 5)];

/// Nothing for any other name.
pub fn lower<'ctx>(builder: &Builder<'_, 'ctx>, name: &str, operands: &[Value<'ctx>]) -> Option<Value<'ctx>> {
    if let ("amdgcn.flat.atomic.fadd", &[address, value]) = (name, operands) {
        return Some(hardware_add(builder, address, value));
    }
    let (conversion, &[operand]) = (name.strip_prefix("nvvm.ptr.")?, operands) else { return None };
    let (from, to) = conversion.split_once(".to.")?;
    let pointer_into = |space: u16| builder.unit.context.ptr_type(space.into());
    let space = |name| NVPTX_SPACES.iter().find(|(known, _)| *known == name).map(|&(_, number)| number);
    match (from, to) {
        ("gen", _) if operand.is_pointer_value() => {
            let address = builder.cast(Opcode::AddrSpaceCast, operand, pointer_into(space(to)?));
            Some(builder.cast(Opcode::PtrToInt, address, builder.int_type(64)))
        }
        (_, "gen") if operand.is_int_value() => {
            let address = builder.cast(Opcode::IntToPtr, operand, pointer_into(space(from)?));
            Some(builder.cast(Opcode::AddrSpaceCast, address, pointer_into(0)))
        }
        _ => None,
    }
}

/// The addition that HIP calls unsafe: it flushes subnormals, and does nothing to memory that the host shares.
fn hardware_add<'ctx>(builder: &Builder<'_, 'ctx>, address: Value<'ctx>, value: Value<'ctx>) -> Value<'ctx> {
    let relaxed = Atomicity::new(MemoryOrder::Relaxed, SyncScope::Device);
    let old = builder.read_modify_write(AtomicRMWBinOp::FAdd, address, value, relaxed);
    builder.mark(old, "amdgpu.ignore.denormal.mode");
    old
}
