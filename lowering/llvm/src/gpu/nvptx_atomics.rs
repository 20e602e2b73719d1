//! Atomic updates as PTX's `atom`, with their order and scope.
//!
//! LLVM 22 drops both from an `atomicrmw` that the hardware has, which leaves it relaxed and atomic for one GPU only.
//! So any other update of global memory is inline assembly, such as `atom.acquire.sys.global.add.u32`. In shared memory
//! the scope makes no difference, and fences give the order. LLVM removes the test that chooses between the two
//! wherever it knows the address's space. An update that the hardware lacks becomes a loop of `cmpxchg`, which keeps its
//! scope.

use chevronc_cir::{Atomicity, MemoryOrder, SyncScope};
use inkwell::AtomicRMWBinOp as Change;
use inkwell::types::{BasicType, BasicTypeEnum};
use inkwell::values::InstructionOpcode as Opcode;

use crate::builder::{Builder, Value};

const FIRST_GENERATION_WITH_SCOPES: u32 = 60;
const FIRST_GENERATION_WITH_ORDERS: u32 = 70;
const GLOBAL_SPACE: u16 = 1;

#[derive(Clone, Copy)]
pub struct Update<'ctx> {
    pub change: Change,
    pub address: Value<'ctx>,
    pub value: Value<'ctx>,
    pub atomicity: Atomicity,
}

/// Yields the old value.
pub fn lower<'ctx>(builder: &Builder<'_, 'ctx>, update: Update<'ctx>) -> Value<'ctx> {
    let generation = builder.unit.machine.nvidia_generation();
    let is_default =
        matches!(update.atomicity, Atomicity { order: MemoryOrder::Relaxed, scope: SyncScope::Device, .. });
    let operation = operation(builder, update.change, update.value.get_type(), generation);
    let Some(operation) = operation.filter(|_| !is_default && generation >= FIRST_GENERATION_WITH_SCOPES)
    else {
        return between_fences(builder, update.atomicity, || plain(builder, update));
    };

    let global = builder.new_block_after(builder.block());
    let other = builder.new_block_after(global);
    let after = builder.new_block_after(other);
    let generic =
        builder.cast(Opcode::AddrSpaceCast, update.address, builder.unit.context.ptr_type(0.into()));
    builder.branch(builder.intrinsic("llvm.nvvm.isspacep.global", &[], &[generic]), global, other);

    builder.enter(global);
    let from_global = if generation >= FIRST_GENERATION_WITH_ORDERS {
        if update.atomicity.order == MemoryOrder::SeqCst {
            builder.fence(update.atomicity);
        }
        assemble(builder, order_suffix(update.atomicity.order), &operation, update)
    } else {
        between_fences(builder, update.atomicity, || assemble(builder, "", &operation, update))
    };
    builder.jump(after);

    builder.enter(other);
    let from_other = between_fences(builder, update.atomicity, || plain(builder, update));
    builder.jump(after);

    builder.enter(after);
    let old = builder.phi(update.value.get_type());
    old.add_incoming(&[(&from_global, global), (&from_other, other)]);
    old.as_basic_value()
}

fn plain<'ctx>(builder: &Builder<'_, 'ctx>, update: Update<'ctx>) -> Value<'ctx> {
    builder.read_modify_write(update.change, update.address, update.value, update.atomicity)
}

fn between_fences<'ctx>(
    builder: &Builder,
    atomicity: Atomicity,
    update: impl FnOnce() -> Value<'ctx>,
) -> Value<'ctx> {
    if atomicity.order != MemoryOrder::Acquire {
        builder.fence(atomicity);
    }
    let old = update();
    if atomicity.order != MemoryOrder::Release {
        builder.fence(atomicity);
    }
    old
}

/// The end of the instruction's name, if the GPU has one for this change.
fn operation(builder: &Builder, change: Change, ty: BasicTypeEnum, generation: u32) -> Option<String> {
    let bits = 8 * builder.unit.types.size_of(ty);
    let is_half = ty == builder.unit.context.f16_type().into();
    let (name, kind) = match (change, bits) {
        _ if ty.is_vector_type() => return None,
        (Change::FAdd, 16) if is_half && generation >= 70 => ("add.noftz", "f"),
        (Change::FAdd, 16) if !is_half && generation >= 90 => ("add.noftz", "bf"),
        (_, ..32 | 65..) => return None,
        (Change::FAdd, _) => ("add", "f"),
        (Change::Add | Change::Sub, _) => ("add", "u"),
        (Change::Xchg, _) => ("exch", "b"),
        (Change::And, _) => ("and", "b"),
        (Change::Or, _) => ("or", "b"),
        (Change::Xor, _) => ("xor", "b"),
        (Change::Min, _) => ("min", "s"),
        (Change::Max, _) => ("max", "s"),
        (Change::UMin, _) => ("min", "u"),
        (Change::UMax, _) => ("max", "u"),
        (Change::UIncWrap, 32) => ("inc", "u"),
        (Change::UDecWrap, 32) => ("dec", "u"),
        _ => return None,
    };
    Some(format!("{name}.{kind}{bits}"))
}

fn order_suffix(order: MemoryOrder) -> &'static str {
    match order {
        MemoryOrder::Relaxed => "",
        // A fence has gone before the second.
        MemoryOrder::Acquire | MemoryOrder::SeqCst => ".acquire",
        MemoryOrder::Release => ".release",
        MemoryOrder::AcqRel => ".acq_rel",
    }
}

fn scope_suffix(scope: SyncScope) -> &'static str {
    match scope {
        SyncScope::SingleThread | SyncScope::Wavefront | SyncScope::Workgroup => ".cta",
        SyncScope::Device => ".gpu",
        SyncScope::System => ".sys",
    }
}

fn assemble<'ctx>(
    builder: &Builder<'_, 'ctx>,
    order: &str,
    operation: &str,
    update: Update<'ctx>,
) -> Value<'ctx> {
    let address = builder.cast(
        Opcode::AddrSpaceCast,
        update.address,
        builder.unit.context.ptr_type(GLOBAL_SPACE.into()),
    );
    let value = match update.change {
        Change::Sub => builder.binary(Opcode::Sub, update.value.get_type().const_zero(), update.value),
        _ => update.value,
    };
    let register = |value: Value| match builder.unit.types.size_of(value.get_type()) {
        2 => 'h',
        4 => 'r',
        _ => 'l',
    };
    let template =
        format!("atom{order}{}.global.{operation} $0, [$1], $2;", scope_suffix(update.atomicity.scope));
    let constraints = format!("={0},{1},{0},~{{memory}}", register(value), register(address));
    let ty = value.get_type().fn_type(&[address.get_type().into(), value.get_type().into()], false);
    builder.assembly(ty, template, constraints, &[address, value]).try_as_basic_value().unwrap_basic()
}
