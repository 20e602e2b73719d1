//! GPU operations as SPIR-V's instructions for OpenCL, where a warp is a subgroup of 32 work-items.
//!
//! LLVM's back end makes an instruction of each call of a C++ function that bears its name.

use chevronc_cir::{CallingConvention, GpuOp, GridQuantity, SyncScope};
use inkwell::attributes::AttributeLoc;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum};
use inkwell::values::InstructionOpcode as Opcode;

use super::lockstep::{self, Lockstep};
use super::{Lowered, Operands};
use crate::attributes::calling_convention;
use crate::builder::{Builder, Value};

const WARP_SIZE: i32 = 32;
/// `SequentiallyConsistent | WorkgroupMemory | CrossWorkgroupMemory`
const ORDER_ALL_MEMORY: i32 = 0x10 | 0x100 | 0x200;

pub fn lower<'ctx>(builder: &Builder<'_, 'ctx>, op: GpuOp, operand: Operands<'_, 'ctx>) -> Lowered<'ctx> {
    match op {
        GpuOp::Dimension { quantity, axis } => {
            let variable = match quantity {
                GridQuantity::ThreadId => "BuiltInLocalInvocationId",
                GridQuantity::BlockId => "BuiltInWorkgroupId",
                GridQuantity::BlockDim => "BuiltInWorkgroupSize",
                GridQuantity::GridDim => "BuiltInNumWorkgroups",
            };
            let number = value_of(builder, variable, "i", builder.int_type(64), &[builder.i32(axis as i32)]);
            Ok(Some(builder.resize_unsigned(number, 32)))
        }
        GpuOp::WarpSize => Ok(Some(builder.i32(WARP_SIZE))),
        GpuOp::Clock => Err("reading the clock is not supported on spirv64".to_owned()),
        _ => Ok(lockstep::lower::<Subgroup>(builder, op, operand)),
    }
}

/// LLVM's own `fence` would name no memory to order.
pub fn fence(builder: &Builder, scope: SyncScope) {
    instruction(
        builder,
        "MemoryBarrier",
        "ii",
        None,
        &[scope_id(builder, scope), builder.i32(ORDER_ALL_MEMORY)],
    );
}

/// OpenCL's SPIR-V has no instruction for it. Each round swaps neighbouring runs of bits, twice as long as before.
pub fn reverse_bits<'ctx>(builder: &Builder<'_, 'ctx>, value: Value<'ctx>) -> Value<'ctx> {
    let ty = value.get_type().into_int_type();
    (0..ty.get_bit_width().ilog2()).map(|round| 1 << round).fold(value, |value, length: u64| {
        let lower_runs = ty.const_int((u64::MAX >> (64 - ty.get_bit_width())) / ((1 << length) + 1), false);
        let (mask, length) = (lower_runs.into(), ty.const_int(length, false).into());
        let up = builder.binary(Opcode::Shl, builder.binary(Opcode::And, value, mask), length);
        let down = builder.binary(Opcode::And, builder.binary(Opcode::LShr, value, length), mask);
        builder.binary(Opcode::Or, up, down)
    })
}

struct Subgroup;

impl Lockstep for Subgroup {
    fn lane_id<'ctx>(builder: &Builder<'_, 'ctx>) -> Value<'ctx> {
        value_of(builder, "BuiltInSubgroupLocalInvocationId", "v", builder.int_type(32), &[])
    }

    fn ballot<'ctx>(builder: &Builder<'_, 'ctx>, predicate: Value<'ctx>) -> Value<'ctx> {
        let words = builder.unit.context.i32_type().vec_type(4).into();
        let arguments = [scope_id(builder, SyncScope::Wavefront), predicate];
        let words = value_of(builder, "GroupNonUniformBallot", "ib", words, &arguments);
        builder.resize_unsigned(builder.extract_lane(words, builder.i32(0)), 64)
    }

    fn read_lane<'ctx>(builder: &Builder<'_, 'ctx>, word: Value<'ctx>, lane: Value<'ctx>) -> Value<'ctx> {
        let arguments = [scope_id(builder, SyncScope::Wavefront), word, lane];
        value_of(builder, "GroupNonUniformShuffle", "ijj", word.get_type(), &arguments)
    }

    fn barrier(builder: &Builder, scope: SyncScope) {
        let scope = scope_id(builder, scope);
        instruction(builder, "ControlBarrier", "iii", None, &[scope, scope, builder.i32(ORDER_ALL_MEMORY)]);
    }
}

fn scope_id<'ctx>(builder: &Builder<'_, 'ctx>, scope: SyncScope) -> Value<'ctx> {
    builder.i32(match scope {
        SyncScope::System => 0,
        SyncScope::Device => 1,
        SyncScope::Workgroup => 2,
        SyncScope::Wavefront => 3,
        SyncScope::SingleThread => 4,
    })
}

fn value_of<'ctx>(
    builder: &Builder<'_, 'ctx>,
    name: &str,
    mangled_parameters: &str,
    result: BasicTypeEnum<'ctx>,
    arguments: &[Value<'ctx>],
) -> Value<'ctx> {
    instruction(builder, name, mangled_parameters, Some(result), arguments).expect("it has a result")
}

fn instruction<'ctx>(
    builder: &Builder<'_, 'ctx>,
    name: &str,
    mangled_parameters: &str,
    result: Option<BasicTypeEnum<'ctx>>,
    arguments: &[Value<'ctx>],
) -> Option<Value<'ctx>> {
    let (unit, name) = (builder.unit, format!("__spirv_{name}"));
    let symbol = format!("_Z{}{name}{mangled_parameters}", name.len());
    let function = unit.llvm.get_function(&symbol).unwrap_or_else(|| {
        let parameters: Vec<BasicMetadataTypeEnum> =
            arguments.iter().map(|argument| argument.get_type().into()).collect();
        let ty = match result {
            Some(result) => result.fn_type(&parameters, false),
            None => unit.context.void_type().fn_type(&parameters, false),
        };
        let function = unit.llvm.add_function(&symbol, ty, None);
        function.set_call_conventions(calling_convention(CallingConvention::SpirFunction));
        function.add_attribute(AttributeLoc::Function, unit.attribute("convergent"));
        function
    });
    builder.call_directly(function, arguments)
}
