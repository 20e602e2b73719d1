//! GPU operations as AMDGCN's intrinsics, for wavefronts of 32 or 64 lanes and with no device library.

use chevronc_cir::{Align, Architecture, Atomicity, Axis, GpuOp, GridQuantity, MemoryOrder, SyncScope};
use inkwell::llvm_sys::LLVMGEPFlagInBounds;
use inkwell::types::{BasicType, BasicTypeEnum};
use inkwell::values::InstructionOpcode as Opcode;

use super::Operands;
use super::lockstep::{self, Lockstep};
use crate::builder::{Builder, Value, instruction};

const FIRST_VERSION_WITH_SIZE_ARGUMENTS: u32 = 5;
const GRID_SIZE: Triple = Triple { base: "llvm.amdgcn.implicitarg.ptr", offset: 0, size: 4 };
const BLOCK_SIZE: Triple = Triple { base: "llvm.amdgcn.implicitarg.ptr", offset: 12, size: 2 };
/// Older code objects read HSA's dispatch packet, which counts a grid in threads.
const PACKET_BLOCK_SIZE: Triple = Triple { base: "llvm.amdgcn.dispatch.ptr", offset: 4, size: 2 };
const PACKET_THREADS: Triple = Triple { base: "llvm.amdgcn.dispatch.ptr", offset: 12, size: 4 };

/// Where a launch keeps a number for each axis.
struct Triple {
    base: &'static str,
    offset: u64,
    size: u64,
}

pub fn lower<'ctx>(
    builder: &Builder<'_, 'ctx>,
    op: GpuOp,
    operand: Operands<'_, 'ctx>,
) -> Option<Value<'ctx>> {
    match op {
        GpuOp::Dimension { quantity, axis } => Some(dimension(builder, quantity, axis)),
        GpuOp::WarpSize => Some(builder.intrinsic("llvm.amdgcn.wavefrontsize", &[], &[])),
        GpuOp::Clock => Some(builder.intrinsic("llvm.readcyclecounter", &[], &[])),
        _ => lockstep::lower::<Wavefront>(builder, op, operand),
    }
}

fn dimension<'ctx>(builder: &Builder<'_, 'ctx>, quantity: GridQuantity, axis: Axis) -> Value<'ctx> {
    let has_arguments = builder.unit.machine.code_object_version >= FIRST_VERSION_WITH_SIZE_ARGUMENTS;
    let read = |triple| read(builder, triple, axis);
    match quantity {
        GridQuantity::ThreadId => builder.intrinsic(&format!("llvm.amdgcn.workitem.id.{axis}"), &[], &[]),
        GridQuantity::BlockId => builder.intrinsic(&format!("llvm.amdgcn.workgroup.id.{axis}"), &[], &[]),
        GridQuantity::BlockDim if has_arguments => read(BLOCK_SIZE),
        GridQuantity::GridDim if has_arguments => read(GRID_SIZE),
        GridQuantity::BlockDim => read(PACKET_BLOCK_SIZE),
        GridQuantity::GridDim => {
            // A launch has whole blocks, so `gridDim.x * blockDim.x` needs no division.
            let blocks = builder.binary(Opcode::UDiv, read(PACKET_THREADS), read(PACKET_BLOCK_SIZE));
            instruction(blocks).set_exact_flag(true).expect("a division can be exact");
            blocks
        }
    }
}

fn read<'ctx>(builder: &Builder<'_, 'ctx>, triple: Triple, axis: Axis) -> Value<'ctx> {
    let base = builder.intrinsic(triple.base, &[], &[]);
    let offset = builder.i64((triple.offset + triple.size * axis as u64) as i64);
    let address = builder.element_address(builder.int_type(8), base, &[offset], LLVMGEPFlagInBounds);
    let number = builder.load(builder.unit.types.int_of_size(triple.size), address, Align::new(triple.size));
    builder.mark(number, "invariant.load");
    builder.resize_unsigned(number, 32)
}

/// `llvm.fptosi.sat` or `llvm.fptoui.sat` to 32 bits, or nothing for another call. The hardware's conversion does just
/// that, but LLVM 22 puts five more instructions around it. A constant keeps the intrinsic, which folds.
pub fn clamping_conversion<'ctx>(
    builder: &Builder<'_, 'ctx>,
    name: &str,
    operands: &[Value<'ctx>],
    result: Option<BasicTypeEnum<'ctx>>,
) -> Option<Value<'ctx>> {
    let (context, word) = (builder.unit.context, builder.int_type(32));
    let to = match name {
        _ if builder.unit.machine.architecture != Architecture::Amdgpu || result != Some(word) => return None,
        "fptosi.sat" => "i32",
        "fptoui.sat" => "u32",
        _ => return None,
    };
    let &[operand] = operands else { return None };
    let from = match operand.get_type() {
        ty if ty == context.f32_type().into() => "f32",
        ty if ty == context.f64_type().into() => "f64",
        _ => return None,
    };
    let ty = word.fn_type(&[operand.get_type().into()], false);
    let converted = builder.pure_assembly(ty, format!("v_cvt_{to}_{from} $0, $1"), "=v,v".to_owned(), operands);
    let folded = builder.intrinsic(&format!("llvm.{name}"), &[word, operand.get_type()], operands);
    Some(builder.select(builder.generic_intrinsic("llvm.is.constant", operands), folded, converted))
}

struct Wavefront;

impl Lockstep for Wavefront {
    /// Counts the lanes below this one, in the low half of the wavefront and then in the high half.
    fn lane_id<'ctx>(builder: &Builder<'_, 'ctx>) -> Value<'ctx> {
        let low = builder.intrinsic("llvm.amdgcn.mbcnt.lo", &[], &[builder.i32(-1), builder.i32(0)]);
        builder.intrinsic("llvm.amdgcn.mbcnt.hi", &[], &[builder.i32(-1), low])
    }

    fn ballot<'ctx>(builder: &Builder<'_, 'ctx>, predicate: Value<'ctx>) -> Value<'ctx> {
        builder.intrinsic("llvm.amdgcn.ballot", &[builder.int_type(64)], &[predicate])
    }

    fn read_lane<'ctx>(builder: &Builder<'_, 'ctx>, word: Value<'ctx>, lane: Value<'ctx>) -> Value<'ctx> {
        let byte_address = builder.binary(Opcode::Shl, lane, builder.i32(2));
        builder.intrinsic("llvm.amdgcn.ds.bpermute", &[], &[byte_address, word])
    }

    /// The hardware's barriers only wait. The fences order memory.
    fn barrier(builder: &Builder, scope: SyncScope) {
        let is_for_block = scope == SyncScope::Workgroup;
        builder.fence(Atomicity { order: MemoryOrder::Release, scope });
        builder.call_intrinsic(
            if is_for_block { "llvm.amdgcn.s.barrier" } else { "llvm.amdgcn.wave.barrier" },
            &[],
            &[],
        );
        builder.fence(Atomicity { order: MemoryOrder::Acquire, scope });
    }
}
