//! Each operation's own syntax, from just after `cir.`.

use super::constants::Digits;
use super::emit::{List, Quoted};
use super::pieces::{Of, Operands, ScopeOf, Signature, Typed};
use super::regions::Terse;
use super::{Emit, Printer, emit};
use crate::{
    Asm, AsmOperand, BlockId, Call, Callee, ConstantId, FunctionFlag, GpuOp, Op, Operation, Overlap, Promise,
    UnaryKind, ValueId, VttSource,
};

impl Printer<'_> {
    pub(super) fn operation(&mut self, operation: &Operation) {
        let result = operation.results.first().map(Of);
        let (operands, signature) = (Operands(operation), Signature(operation));
        match operation.op {
            Op::Alloca { name, align, role, count } => {
                emit!(self, "alloca ", name, align, role, count.map(|count| (" size(", count, ")")));
                emit!(self, " : ", result);
            }
            Op::Load { address, access } => emit!(self, "load", access, " ", Typed(address), ", ", result),
            Op::Store { value, address, access } => {
                emit!(self, "store", access, operands, " : ", Of(value), ", ", Of(address));
            }
            Op::Copy { source, destination, source_align, destination_align, volatile } => {
                emit!(self, "copy ", source, source_align, " to ", destination, destination_align);
                emit!(self, volatile.then_some(" volatile"), " : ", Of(destination));
            }
            Op::MemCopy { destination, source, length, overlap } => {
                let name = if overlap == Overlap::Allowed { "libc.memmove " } else { "libc.memcpy " };
                emit!(self, name, length, " bytes from ", source, " to ", destination, " : ");
                match overlap {
                    Overlap::Allowed => emit!(self, Of(destination), ", ", Of(length)),
                    Overlap::Disjoint => emit!(self, Of(length), ", ", Of(source), " -> ", Of(destination)),
                }
            }
            Op::MemSet { destination, byte, length } => {
                emit!(self, "libc.memset ", length, " bytes at ", destination, " to ", byte);
                emit!(self, " : ", List([destination, byte, length].map(Of)));
            }
            Op::Describe { variable, address } => emit!(self, "describe ", variable, " at ", Typed(address)),
            Op::StackSave => emit!(self, "stacksave : ", result),
            Op::StackRestore { saved } => emit!(self, "stackrestore ", Typed(saved)),
            Op::GetBitfield { address, ref field, access } => {
                emit!(self, "get_bitfield", access.align, " (", &**field, ", ", Typed(address), ")");
                emit!(self, access.volatile.then_some(" {is_volatile}"), " -> ", result);
            }
            Op::SetBitfield { address, value, ref field, access } => {
                emit!(self, "set_bitfield", access.align, " (", &**field, ", ");
                emit!(self, Typed(address), ", ", Typed(value));
                emit!(self, ")", access.volatile.then_some(" {is_volatile}"), " -> ", result);
            }

            Op::GetGlobal { symbol } => {
                let thread_local =
                    self.module.symbols[symbol].as_global().is_some_and(|global| global.thread_local);
                emit!(self, "get_global ", thread_local.then_some("thread_local "), symbol, " : ", result);
            }
            Op::PtrStride { .. } => emit!(self, "ptr_stride", operands, signature),
            Op::PtrOffset { .. } => emit!(self, "ptr_offset", operands, signature),
            Op::PtrDiff { left, .. } => emit!(self, "ptr_diff", operands, " : ", Of(left), " -> ", result),
            Op::GetElement { base, index } => {
                emit!(self, "get_element ", base, "[", Typed(index), "] : ", Of(base), " -> ", result);
            }
            Op::GetMember { base, index, name } => {
                emit!(self, "get_member ", base, "[", index, "] {name = ", name);
                emit!(self, "} : ", Of(base), " -> ", result);
            }
            Op::GetRuntimeMember { base, member } => {
                emit!(self, "get_runtime_member ", base, "[", Typed(member));
                emit!(self, "] : ", Of(base), " -> ", result);
            }
            Op::DynamicCast { object, ref cast } => {
                emit!(
                    self,
                    "dyn_cast ",
                    cast.kind,
                    " ",
                    Typed(object),
                    " -> ",
                    result,
                    " #cir.dyn_cast_info<"
                );
                emit!(
                    self,
                    cast.classes.map(|[from, to]| (("src_rtti = ", from), (", dest_rtti = ", to), ", "))
                );
                emit!(
                    self,
                    "runtime_func = ",
                    cast.runtime_function,
                    ", bad_cast_func = ",
                    cast.bad_cast_function
                );
                emit!(self, ", offset_hint = ", cast.offset_hint, ">");
            }
            Op::VttAddressPoint { table, offset } => {
                match table {
                    VttSource::Symbol(symbol) => emit!(self, "vtt.address_point ", symbol),
                    VttSource::Address(address) => emit!(self, "vtt.address_point ", Typed(address)),
                }
                emit!(self, ", offset = ", offset, " -> ", result);
            }
            Op::BaseClassAddr { derived, offset, nonnull } => {
                emit!(self, "base_class_addr ", nonnull.then_some("nonnull "), derived, " [", offset, "] : ");
                emit!(self, Of(derived), " -> ", result);
            }

            Op::Const { value } => emit!(self, "const ", value),
            Op::Unary { kind: UnaryKind::Minus, operand, promise } if self.is_float(operand) => {
                self.arithmetic("fneg", promise, operation);
            }
            Op::Unary { kind, promise, .. } => self.arithmetic(kind, promise, operation),
            Op::Binary { kind, left, promise, .. } => {
                self.arithmetic((self.is_float(left).then_some("f"), kind), promise, operation);
            }
            Op::Overflow { kind, left, right } => {
                emit!(self, kind, ".overflow", operands, " : ", Of(left));
                if self.body().type_of(left) != self.body().type_of(right) {
                    emit!(self, ", ", Of(right));
                }
                emit!(self, " -> ", result)
            }
            Op::Shift { direction, value, amount } => {
                emit!(self, "shift(", direction, ", ", Typed(value), ", ", Typed(amount), ") -> ", result);
            }
            Op::Cmp { predicate, left, .. } => emit!(self, "cmp ", predicate, operands, " : ", Of(left)),
            Op::Cast { kind, operand } => emit!(self, "cast ", kind, " ", Typed(operand), " -> ", result),
            Op::Select { condition, if_true, if_false } => {
                emit!(self, "select if ", condition, " then ", if_true, " else ", if_false, signature);
            }
            Op::Bit { kind, poison_zero, .. } => {
                emit!(self, kind, operands, poison_zero.then_some(" poison_zero"), " : ", result);
            }
            Op::Math { function, .. } => emit!(self, function, operands, " : ", result),
            Op::IsFpClass { classes, .. } => emit!(self, "is_fp_class", operands, ", ", classes, signature),
            Op::ExtractMember { record, index } => {
                emit!(self, "extract_member ", record, "[", index, "] : ", Of(record), " -> ", result);
            }
            Op::InsertMember { record, index, value } => {
                emit!(self, "insert_member ", record, "[", index, "], ", value);
                emit!(self, " : ", Of(record), ", ", Of(value));
            }
            Op::VecExtract { vector, index } => {
                emit!(self, "vec.extract ", vector, "[", Typed(index), "] : ", Of(vector))
            }
            Op::VecInsert { vector, index, value } => {
                emit!(self, "vec.insert ", value, ", ", vector, "[", Typed(index), "] : ", Of(vector));
            }
            Op::VecSplat { value } => emit!(self, "vec.splat ", Typed(value), ", ", result),
            Op::VecShuffle { first, second, ref indices } => {
                let indices = List(indices.iter().copied());
                emit!(self, "vec.shuffle(", first, ", ", Typed(second), ") [", indices, "] : ", result);
            }
            Op::VecCreate { ref elements } => {
                let (values, types) =
                    (List(elements.iter().copied()), List(elements.iter().copied().map(Of)));
                emit!(self, "vec.create(", values, " : ", types, ") : ", result);
            }
            Op::VecCmp { predicate, left, right } => {
                emit!(self, "vec.cmp(", predicate, ", ", left, ", ", right, ") : ", Of(left), ", ", result);
            }
            Op::VecTernary { condition, if_true, if_false } => {
                emit!(
                    self,
                    "vec.ternary(",
                    List([condition, if_true, if_false]),
                    ") : ",
                    Of(condition),
                    ", ",
                    result
                );
            }
            Op::VecShuffleDynamic { vector, indices } => {
                emit!(self, "vec.shuffle.dynamic ", Typed(vector), ", ", Typed(indices));
            }
            Op::Expect { value, expected } => emit!(self, "expect(", value, ", ", expected, ") : ", result),
            Op::Assume { condition } => emit!(self, "assume ", Typed(condition)),

            Op::Call(ref call) => self.call(call, "", operation),
            Op::CallIntrinsic { name, .. } => emit!(self, "call_llvm_intrinsic ", name, operands, signature),
            Op::Asm(ref asm) => self.asm(asm, operation),
            Op::Printf { ref arguments } => {
                emit!(self, "offload.printf(", List(arguments.iter().copied()), ")", signature)
            }
            Op::VaStart { list } => emit!(self, "va_start ", Typed(list)),
            Op::VaEnd { list } => emit!(self, "va_end ", Typed(list)),
            Op::VaCopy { destination, source } => {
                emit!(self, "va_copy ", source, " to ", destination);
                emit!(self, " : ", Of(destination), ", ", Of(source));
            }
            Op::VaArg { .. } => emit!(self, "va_arg", operands, signature),

            Op::AtomicFetch { kind, atomicity, fetch_first, .. } => {
                emit!(self, "atomic.fetch ", kind, atomicity, fetch_first.then_some(" fetch_first"));
                emit!(self, operands, signature, atomicity.hints);
            }
            Op::AtomicExchange { atomicity, .. } => {
                emit!(self, "atomic.xchg", atomicity, operands, signature, atomicity.hints)
            }
            Op::AtomicCompareExchange { atomicity, failure_order, weak, .. } => {
                emit!(self, "atomic.cmpxchg", weak.then_some(" weak"), " success(", atomicity.order, ")");
                emit!(self, " failure(", failure_order, ")", ScopeOf(atomicity));
                emit!(self, atomicity.volatile.then_some(" volatile"), operands, signature);
            }
            Op::AtomicFence { atomicity } => {
                emit!(self, "atomic.fence syncscope(", atomicity.scope, ") ", atomicity.order)
            }

            Op::Gpu(op) => self.gpu(op, operation),
            Op::Exception(ref op) => self.exception(op, operation),

            Op::Scope { body } => emit!(self, "scope ", Terse(body), result.map(|ty| (" : ", ty))),
            Op::CleanupScope { body, cleanup, kind } => {
                emit!(self, "cleanup.scope ", body, " cleanup ", kind, " ", cleanup)
            }
            Op::If { condition, then, otherwise } => {
                emit!(self, "if ", condition);
                emit!(self, " ", Terse(then), otherwise.map(|region| (" else ", Terse(region))));
            }
            Op::Ternary { condition, if_true, if_false } => {
                emit!(self, "ternary(", condition, ", true ", if_true, ", false ", if_false, ")", signature);
            }
            Op::While { condition, body } => emit!(self, "while ", condition, " do ", body),
            Op::DoWhile { body, condition } => emit!(self, "do ", body, " while ", condition),
            Op::For { condition, body, step } => {
                emit!(self, "for : cond ", condition, " body ", body, " step ", step)
            }
            Op::Switch { value, body } => emit!(self, "switch(", Typed(value), ") ", body),
            Op::Case { kind, ref values, body } => {
                emit!(self, "case(", kind, ", [", List(values.iter().copied()), "]) ", body)
            }
            Op::Label { name } => emit!(self, "label ", name),

            Op::Yield { value } => emit!(self, "yield", value.map(|value| (" ", Typed(value)))),
            Op::Condition { condition } => emit!(self, "condition(", condition, ")"),
            Op::Break => emit!(self, "break"),
            Op::Continue => emit!(self, "continue"),
            Op::Goto { label } => emit!(self, "goto ", label),
            Op::Return { value } => emit!(self, "return", value.map(|value| (" ", Typed(value)))),
            Op::Br { target, ref arguments } => {
                let typed = (List(arguments.iter().copied()), " : ", List(arguments.iter().copied().map(Of)));
                emit!(self, "br ", target, (!arguments.is_empty()).then_some(("(", typed, ")")));
            }
            Op::BrCond { condition, if_true, if_false } => {
                emit!(self, "brcond ", condition, " ", if_true, ", ", if_false)
            }
            Op::SwitchFlat { value, default, ref cases } => self.flat_switch(value, default, cases),
            Op::Trap => emit!(self, "trap"),
            Op::Unreachable => emit!(self, "unreachable"),
        }
    }

    fn is_float(&self, value: ValueId) -> bool {
        let types = &self.module.types;
        types.as_float(types.lane(self.body().type_of(value))).is_some()
    }

    fn arithmetic(&mut self, name: impl Emit, promise: Promise, operation: &Operation) {
        let (before, after) = match promise {
            Promise::None => ("", ""),
            Promise::NoSignedWrap => (" nsw", ""),
            Promise::NoUnsignedWrap => (" nuw", ""),
            Promise::Contract => ("", " {fastmath_flags = #cir.fastmath<contract>}"),
        };
        emit!(self, name, before, Operands(operation), " : ", operation.results.first().map(Of), after);
    }

    pub(super) fn call(&mut self, call: &Call, successors: impl Emit, operation: &Operation) {
        let attributes = &call.attributes;
        match call.callee {
            Callee::Direct(function) => emit!(self, "call ", function),
            Callee::Indirect(pointer) => emit!(self, "call ", pointer),
        }
        emit!(self, "(", List(call.arguments.iter().copied()), ")", successors);
        for flag in FunctionFlag::CALL_KEYWORDS {
            emit!(self, attributes.has(flag).then_some((" ", flag)));
        }
        self.convention(attributes.convention);
        let dictionary = self.call_dictionary(attributes, &FunctionFlag::CALL_KEYWORDS);
        emit!(self, dictionary.after(" "), " : (");
        if let Callee::Indirect(pointer) = call.callee {
            emit!(self, Of(pointer), (!call.arguments.is_empty()).then_some(", "));
        }
        let arguments = call.arguments.iter().enumerate();
        emit!(self, List(arguments.map(|(index, &value)| (Of(value), attributes.parameter(index)))), ")");
        match operation.results.first() {
            Some(result) => self.result(self.body().type_of(result), attributes.result),
            None => emit!(self, " -> ()"),
        }
    }

    fn asm(&mut self, asm: &Asm, operation: &Operation) {
        let operand =
            |operand: &AsmOperand| (Typed(operand.value), operand.is_in_memory.then_some(" (maybe_memory)"));
        emit!(self, "asm(", asm.flavor, ",\n");
        for (name, operands) in [("out", &asm.outputs), ("in", &asm.inputs), ("in_out", &asm.in_outs)] {
            self.indent();
            emit!(self, "  ", name, " = [", List(operands.iter().map(operand)), "],\n");
        }
        self.indent();
        emit!(self, "  {", Quoted(&asm.template), " ", Quoted(&asm.constraints), "})");
        emit!(self, asm.side_effects.then_some(" side_effects"));
        emit!(self, operation.results.first().map(|result| (" -> ", Of(result))));
    }

    fn gpu(&mut self, op: GpuOp, operation: &Operation) {
        emit!(self, "gpu.");
        match op {
            GpuOp::Dimension { quantity, axis } => emit!(self, quantity, " ", axis),
            GpuOp::WarpSize => emit!(self, "warp_size"),
            GpuOp::LaneId => emit!(self, "lane_id"),
            GpuOp::ActiveMask => emit!(self, "active_mask"),
            GpuOp::Clock => emit!(self, "clock"),
            GpuOp::Barrier => emit!(self, "barrier"),
            GpuOp::BarrierReduce { kind, .. } => emit!(self, "barrier_reduce ", kind),
            GpuOp::WarpSync { .. } => emit!(self, "warp_sync"),
            GpuOp::Shuffle { kind, .. } => emit!(self, "shuffle ", kind),
            GpuOp::Vote { kind, .. } => emit!(self, "vote ", kind),
            GpuOp::Match { kind, .. } => emit!(self, "match ", kind),
        }
        if operation.op.operands().is_empty() {
            emit!(self, operation.results.first().map(|result| (" : ", Of(result))));
        } else {
            emit!(self, Operands(operation), Signature(operation));
        }
    }

    fn flat_switch(&mut self, value: ValueId, default: BlockId, cases: &[(ConstantId, BlockId)]) {
        emit!(self, "switch.flat ", Typed(value), ", ", default, " [");
        for (index, &(case, target)) in cases.iter().enumerate() {
            emit!(self, if index == 0 { "\n" } else { ",\n" });
            self.indent();
            emit!(self, "  ", Digits(case), ": ", target);
        }
        emit!(self, "\n");
        self.indent();
        emit!(self, "]");
    }
}
