//! GPU operations as AMDGCN's intrinsics, for wavefronts of 32 or 64 lanes and with no device library.

use chevronc_cir::{Align, Architecture, Atomicity, Axis, GpuOp, GridQuantity, MemoryOrder, SyncScope};
use inkwell::IntPredicate;
use inkwell::llvm_sys::LLVMGEPFlagInBounds;
use inkwell::types::{BasicType, BasicTypeEnum};
use inkwell::values::InstructionOpcode as Opcode;

use super::lockstep::{self, Lockstep};
use super::{Operands, read_register};
use crate::builder::{Builder, Value, instruction};

const FIRST_VERSION_WITH_SIZE_ARGUMENTS: u32 = 5;
const CONSTANT_SPACE: u16 = 4;
const SPIRV_CONSTANT_SPACE: u16 = 1;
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
    let machine = builder.unit.machine;
    let from_arguments = |triple| read(builder, triple, axis);
    let argument = match quantity {
        GridQuantity::ThreadId | GridQuantity::BlockId => {
            return read_register(builder, quantity, axis, Architecture::Amdgpu);
        }
        GridQuantity::BlockDim => BLOCK_SIZE,
        GridQuantity::GridDim => GRID_SIZE,
    };
    if machine.is_version_open {
        let has_arguments = has_size_arguments(builder);
        builder.select(has_arguments, from_arguments(argument), from_packet(builder, quantity, axis))
    } else if machine.code_object_version >= FIRST_VERSION_WITH_SIZE_ARGUMENTS {
        from_arguments(argument)
    } else {
        from_packet(builder, quantity, axis)
    }
}

fn from_packet<'ctx>(builder: &Builder<'_, 'ctx>, quantity: GridQuantity, axis: Axis) -> Value<'ctx> {
    let read = |triple| read(builder, triple, axis);
    if quantity == GridQuantity::BlockDim {
        return read(PACKET_BLOCK_SIZE);
    }
    // A launch has whole blocks, so `gridDim.x * blockDim.x` needs no division.
    let blocks = builder.binary(Opcode::UDiv, read(PACKET_THREADS), read(PACKET_BLOCK_SIZE));
    instruction(blocks).set_exact_flag(true).expect("a division can be exact");
    blocks
}

/// Asks the constant that the code will be linked with.
fn has_size_arguments<'ctx>(builder: &Builder<'_, 'ctx>) -> Value<'ctx> {
    const NAME: &str = "__oclc_ABI_version";
    let (module, word) = (&builder.unit.llvm, builder.int_type(32));
    let space = if builder.unit.machine.architecture == Architecture::Amdgpu {
        CONSTANT_SPACE
    } else {
        SPIRV_CONSTANT_SPACE
    };
    let constant =
        module.get_global(NAME).unwrap_or_else(|| module.add_global(word, Some(space.into()), NAME));
    let version = builder.load(word, constant.as_pointer_value().into(), Align::new(4));
    builder.compare(IntPredicate::SGE, version, builder.i32(FIRST_VERSION_WITH_SIZE_ARGUMENTS as i32 * 100))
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
        _ if builder.unit.machine.architecture != Architecture::Amdgpu || result != Some(word) => {
            return None;
        }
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
    let converted =
        builder.pure_assembly(ty, format!("v_cvt_{to}_{from} $0, $1"), "=v,v".to_owned(), operands);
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
        builder.fence(Atomicity::new(MemoryOrder::Release, scope));
        builder.call_intrinsic(
            if is_for_block { "llvm.amdgcn.s.barrier" } else { "llvm.amdgcn.wave.barrier" },
            &[],
            &[],
        );
        builder.fence(Atomicity::new(MemoryOrder::Acquire, scope));
    }
}
