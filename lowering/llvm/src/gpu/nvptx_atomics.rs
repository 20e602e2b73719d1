//! Atomic updates as PTX's `atom`, with their order and scope.
//!
//! LLVM 22 drops both from an `atomicrmw` that the hardware has, which leaves it relaxed and atomic for one GPU only.
//! So any other update is inline assembly, such as `atom.acquire.sys.add.u32`. Those that the hardware lacks become
//! loops of `cmpxchg`, which keeps its scope.

use chevronc_cir::{Atomicity, MemoryOrder, SyncScope};
use inkwell::AtomicRMWBinOp as Change;
use inkwell::types::{BasicType, BasicTypeEnum};
use inkwell::values::InstructionOpcode as Opcode;

use crate::builder::{Builder, Value};

const FIRST_GENERATION_WITH_SCOPES: u32 = 60;
const FIRST_GENERATION_WITH_ORDERS: u32 = 70;

pub fn read_modify_write<'ctx>(
    builder: &Builder<'_, 'ctx>,
    change: Change,
    address: Value<'ctx>,
    value: Value<'ctx>,
    atomicity: Atomicity,
) -> Value<'ctx> {
    let generation = builder.unit.machine.nvidia_generation();
    let is_default = atomicity == Atomicity { order: MemoryOrder::Relaxed, scope: SyncScope::Device };
    let is_generic = address.into_pointer_value().get_type().get_address_space() == Default::default();
    let operation = operation(builder, change, value.get_type(), generation)
        .filter(|_| !is_default && is_generic && generation >= FIRST_GENERATION_WITH_SCOPES);
    let states_order = operation.is_some() && generation >= FIRST_GENERATION_WITH_ORDERS;

    if atomicity.order == MemoryOrder::SeqCst || !states_order && atomicity.order != MemoryOrder::Acquire {
        builder.fence(atomicity);
    }
    let old = match operation {
        Some(operation) => {
            let order = if states_order { order_suffix(atomicity.order) } else { "" };
            let value = if change == Change::Sub {
                builder.binary(Opcode::Sub, value.get_type().const_zero(), value)
            } else {
                value
            };
            let instruction = format!("atom{order}{}.{operation}", scope_suffix(atomicity.scope));
            assemble(builder, &instruction, address, value)
        }
        None => builder.read_modify_write(change, address, value, atomicity),
    };
    if !states_order && atomicity.order != MemoryOrder::Release {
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
        MemoryOrder::Acquire => ".acquire",
        MemoryOrder::Release => ".release",
        MemoryOrder::AcqRel | MemoryOrder::SeqCst => ".acq_rel",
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
    instruction: &str,
    address: Value<'ctx>,
    value: Value<'ctx>,
) -> Value<'ctx> {
    let register = |value: Value| match builder.unit.types.size_of(value.get_type()) {
        2 => 'h',
        4 => 'r',
        _ => 'l',
    };
    let constraints = format!("={0},{1},{0},~{{memory}}", register(value), register(address));
    let ty = value.get_type().fn_type(&[address.get_type().into(), value.get_type().into()], false);
    let site = builder.assembly(ty, format!("{instruction} $0, [$1], $2;"), constraints, &[address, value]);
    site.try_as_basic_value().unwrap_basic()
}
