//! `va_arg` on x86-64, for any type (section 3.5.7 of the psABI).
//!
//! An argument lies in the register save area if all of it fitted into registers, and on the stack otherwise.
//! The code selects between the two addresses and does not branch.

use chevronc_cir::{
    Access, Align, BinaryKind, CastKind, Module, Op, OpId, Predicate, Promise, TypeId, ValueId,
};

use super::x86_64::{Class, Classes, EIGHTBYTE, INTEGER_REGISTERS, SSE_REGISTERS, stack_align};
use crate::support::rewrite::{Rewriter, replace_in_module};

// The offsets of a `va_list`'s fields.
const NEXT_INTEGER: usize = 0;
const NEXT_SSE: usize = 4;
const STACK_AREA: usize = 8;
const SAVE_AREA: usize = 16;

const SSE_BYTES: u64 = 16;
const INTEGERS_END: u64 = INTEGER_REGISTERS * EIGHTBYTE;
const SSE_END: u64 = INTEGERS_END + SSE_REGISTERS * SSE_BYTES;

pub fn expand_va_arg(module: &mut Module) {
    replace_in_module(module, |op| matches!(op, Op::VaArg { .. }), expand);
}

fn expand(rewriter: &mut Rewriter, op: OpId) {
    let Op::VaArg { list } = rewriter.body[op].op else { unreachable!("only va_arg is replaced") };
    let ty = rewriter.type_of(rewriter.body.result(op));
    let classes = Classes::of(&rewriter.module.types, ty);
    let stack = Stack::read(rewriter, list, ty);
    let address = if classes.is_argument_in_memory() {
        rewriter.store_field(stack.after, list, STACK_AREA);
        stack.argument
    } else {
        gather(rewriter, list, classes, &stack)
    };
    let address = rewriter.cast_pointee(address, ty);
    let value = rewriter.load(address, Access::NATURAL);
    rewriter.replace_result(op, value);
}

/// Byte pointers into the caller's stack arguments.
struct Stack {
    before: ValueId,
    argument: ValueId,
    after: ValueId,
}

impl Stack {
    fn read(rewriter: &mut Rewriter, list: ValueId, ty: TypeId) -> Stack {
        let types = &mut rewriter.module.types;
        let (size, align) = (types.size_of(ty).next_multiple_of(EIGHTBYTE), stack_align(types, ty).bytes());
        let bytes = types.pointer(TypeId::U8);
        let before = rewriter.load_field(list, STACK_AREA, bytes);
        let argument = if align > EIGHTBYTE { align_up(rewriter, before, align) } else { before };
        Stack { before, argument, after: rewriter.at_offset(argument, size, TypeId::U8) }
    }
}

fn align_up(rewriter: &mut Rewriter, pointer: ValueId, align: u64) -> ValueId {
    let number = rewriter.cast(CastKind::PtrToInt, pointer, TypeId::U64);
    let zero = rewriter.zero(TypeId::U64);
    let negated = rewriter.binary(BinaryKind::Sub, zero, number, Promise::None);
    let gap = rewriter.with_constant(BinaryKind::And, negated, (align - 1).into());
    rewriter.ptr_stride(pointer, gap)
}

/// The saved registers of one class.
struct Bank {
    field: usize,
    /// The offset in the save area of the first that is not yet read.
    next: ValueId,
    needed_bytes: u64,
    has_room: ValueId,
}

impl Bank {
    fn read(rewriter: &mut Rewriter, list: ValueId, field: usize, needed_bytes: u64, end: u64) -> Bank {
        let next = rewriter.load_field(list, field, TypeId::U32);
        let last_start = rewriter.int(TypeId::U32, (end - needed_bytes).into());
        Bank { field, next, needed_bytes, has_room: rewriter.compare(Predicate::Le, next, last_start) }
    }

    fn advance(&self, rewriter: &mut Rewriter, list: ValueId, taken: ValueId) {
        let advanced = rewriter.with_constant(BinaryKind::Add, self.next, self.needed_bytes.into());
        let next = rewriter.select(taken, advanced, self.next);
        rewriter.store_field(next, list, self.field);
    }
}

/// Collects an argument's eightbytes, from registers or from the stack, and returns the address of the whole.
fn gather(rewriter: &mut Rewriter, list: ValueId, classes: Classes, stack: &Stack) -> ValueId {
    let integers =
        Bank::read(rewriter, list, NEXT_INTEGER, classes.count(Class::Integer) * EIGHTBYTE, INTEGERS_END);
    let sse = Bank::read(rewriter, list, NEXT_SSE, classes.count(Class::Sse) * SSE_BYTES, SSE_END);
    let in_registers = rewriter.binary(BinaryKind::And, integers.has_room, sse.has_room, Promise::None);
    let bytes = rewriter.type_of(stack.before);
    let save_area = rewriter.load_field(list, SAVE_AREA, bytes);
    let pair = rewriter.module.types.array(TypeId::U64, 2);
    let whole = rewriter.stack_slot(pair, "vaarg", Align::new(2 * EIGHTBYTE));
    for (index, class) in classes.0.into_iter().enumerate() {
        let follows_its_like = index == 1 && classes.0[0] == class;
        let (bank, skipped) = match class {
            Class::Integer => (&integers, if follows_its_like { EIGHTBYTE } else { 0 }),
            Class::Sse => (&sse, if follows_its_like { SSE_BYTES } else { 0 }),
            Class::SseUp => (&sse, EIGHTBYTE),
            _ => continue,
        };
        let offset = index as u64 * EIGHTBYTE;
        let next = rewriter.cast(CastKind::Integral, bank.next, TypeId::U64);
        let register = rewriter.ptr_stride(save_area, next);
        let saved = rewriter.at_offset(register, skipped, TypeId::U64);
        let stacked = rewriter.at_offset(stack.argument, offset, TypeId::U64);
        let source = rewriter.select(in_registers, saved, stacked);
        let eightbyte = rewriter.load(source, Access::NATURAL);
        rewriter.store_field(eightbyte, whole, offset as usize);
    }
    if classes != Classes([Class::None; 2]) {
        integers.advance(rewriter, list, in_registers);
        sse.advance(rewriter, list, in_registers);
        let stack_area = rewriter.select(in_registers, stack.before, stack.after);
        rewriter.store_field(stack_area, list, STACK_AREA);
    }
    whole
}
