//! Stack slots. Cranelift does not move memory to registers by itself, so a scalar slot that is only loaded
//! and stored becomes an SSA variable here.

use chevronc_cir::{Access, Align, Body, Op, TypeId, ValueId};
use cranelift_codegen::ir::{InstBuilder, StackSlotData, StackSlotKind, Value};
use cranelift_entity::EntitySet;

use super::Lowering;
use crate::types::POINTER;
use crate::{Result, needs_llvm};

/// What the System V ABI promises of the stack pointer.
const STACK_ALIGN: Align = Align::new(16);
/// Building SSA form takes a table of variables by blocks. In a huge function, slots stay in memory once the
/// table has this many entries.
const MOST_VARIABLES_TIMES_BLOCKS: usize = 1 << 22;

impl Lowering<'_, '_> {
    pub(super) fn create_stack_slots(&mut self) -> Result<()> {
        let (slots, in_memory) = survey(self.body);
        let mut variables_left = MOST_VARIABLES_TIMES_BLOCKS / self.body[Body::ROOT].blocks.len();
        for (slot, align) in slots {
            let ty = self.pointee(slot);
            match self.scalar(ty) {
                Ok(scalar) if variables_left > 0 && !in_memory.contains(slot) => {
                    self.variables[slot] = Some(self.builder.declare_var(scalar));
                    variables_left -= 1;
                }
                _ => self.values[slot] = Some(self.stack_slot(self.types.size_of(ty), align)?),
            }
        }
        Ok(())
    }

    /// Room for an aggregate value.
    pub(super) fn temporary(&mut self, ty: TypeId) -> Result<Value> {
        self.stack_slot(self.types.size_of(ty), self.types.align_of(ty))
    }

    pub(super) fn stack_slot(&mut self, size: u64, align: Align) -> Result<Value> {
        let slack = align.bytes().saturating_sub(STACK_ALIGN.bytes());
        // Even an empty object has an address of its own.
        let size = u32::try_from(size.max(1) + slack).or(needs_llvm("a stack slot this large"))?;
        let align_shift = align.min(STACK_ALIGN).bytes().ilog2() as u8;
        let slot = self.builder.create_sized_stack_slot(StackSlotData::new(
            StackSlotKind::ExplicitSlot,
            size,
            align_shift,
        ));
        let start = self.ins().stack_addr(POINTER, slot, 0);
        if slack == 0 {
            return Ok(start);
        }
        let last_candidate = self.offset_by(start, slack as i64);
        Ok(self.ins().band_imm_s(last_candidate, -(align.bytes() as i64)))
    }
}

/// The slots of a fixed size, and the addresses that are used for more than plain loads and stores.
fn survey(body: &Body) -> (Vec<(ValueId, Align)>, EntitySet<ValueId>) {
    let is_plain = |access: Access| !access.volatile && access.atomicity.is_none();
    let (mut slots, mut in_memory) = (Vec::new(), EntitySet::with_capacity(body.values.len()));
    body.walk(Body::ROOT, &mut |op, operation| match operation.op {
        Op::Alloca { align, count: None, .. } => slots.push((body.result(op), align)),
        Op::Load { access, .. } if is_plain(access) => {}
        Op::Store { value, access, .. } if is_plain(access) => _ = in_memory.insert(value),
        ref op => op.for_each_operand(|operand| _ = in_memory.insert(operand)),
    });
    (slots, in_memory)
}
