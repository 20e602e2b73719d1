//! The instructions that reach memory, atomic ones among them.

use chevronc_cir::{Align, Architecture, AtomicHints, Atomicity, MemoryOrder, SyncScope};
use inkwell::AtomicRMWBinOp;
use inkwell::llvm_sys::LLVMGEPNoWrapFlags;
use inkwell::types::BasicTypeEnum;
use inkwell::values::InstructionValue;

use super::{Builder, Value, built, instruction, ordering};
use crate::{gpu, raw};

impl<'ctx> Builder<'_, 'ctx> {
    pub fn alloca(&self, ty: BasicTypeEnum<'ctx>, count: Option<Value<'ctx>>, align: Align) -> Value<'ctx> {
        let slot = match count {
            None => built(self.inner.build_alloca(ty, "")).into(),
            Some(count) => built(self.inner.build_array_alloca(ty, count.into_int_value(), "")).into(),
        };
        set_align(instruction(slot), align);
        slot
    }

    pub fn load(&self, ty: BasicTypeEnum<'ctx>, address: Value<'ctx>, align: Align) -> Value<'ctx> {
        let value = built(self.inner.build_load(ty, address.into_pointer_value(), ""));
        set_align(instruction(value), align);
        value
    }

    pub fn store(&self, value: Value<'ctx>, address: Value<'ctx>, align: Align) -> InstructionValue<'ctx> {
        let store = built(self.inner.build_store(address.into_pointer_value(), value));
        set_align(store, align);
        store
    }

    pub fn element_address(
        &self,
        pointee: BasicTypeEnum<'ctx>,
        base: Value<'ctx>,
        indices: &[Value<'ctx>],
        flags: LLVMGEPNoWrapFlags,
    ) -> Value<'ctx> {
        // Hand-written `offsetof` macros start from null, which is in the bounds of nothing.
        let flags = if raw::is_zero(base) { 0 } else { flags };
        raw::element_address(&self.inner, pointee, base, indices, flags)
    }

    pub fn read_modify_write(
        &self,
        operation: AtomicRMWBinOp,
        address: Value<'ctx>,
        value: Value<'ctx>,
        atomicity: Atomicity,
    ) -> Value<'ctx> {
        let old = raw::read_modify_write(&self.inner, operation, address, value, ordering(atomicity.order));
        self.set_scope(instruction(old), atomicity);
        if self.unit.machine.is_amd() {
            let hints = atomicity.hints.unwrap_or(AtomicHints::implied_by(atomicity.scope));
            let marks = [
                (hints.no_fine_grained_memory, "amdgpu.no.fine.grained.memory"),
                (hints.no_remote_memory, "amdgpu.no.remote.memory"),
                (hints.ignore_denormal_mode, "amdgpu.ignore.denormal.mode"),
            ];
            for (_, kind) in marks.into_iter().filter(|&(is_set, _)| is_set) {
                self.mark(old, kind);
            }
        }
        old
    }

    /// Takes the address, the expected value and the desired one. Yields the old value and a flag, as a pair.
    pub fn compare_exchange(
        &self,
        operands: [Value<'ctx>; 3],
        atomicity: Atomicity,
        failure_order: MemoryOrder,
        weak: bool,
    ) -> Value<'ctx> {
        let orderings = [atomicity.order, failure_order].map(ordering);
        let pair = raw::compare_exchange(&self.inner, operands, orderings, weak);
        self.set_scope(instruction(pair), atomicity);
        instruction(pair).set_volatile(atomicity.volatile).expect("an exchange can be volatile");
        pair
    }

    pub fn fence(&self, atomicity: Atomicity) {
        match atomicity.order {
            MemoryOrder::Relaxed => {}
            _ if self.unit.machine.is_opencl() => gpu::spirv::fence(self, atomicity.scope),
            _ if self.unit.machine.architecture == Architecture::Nvptx
                && atomicity.scope == SyncScope::SingleThread =>
            {
                self.compiler_barrier();
            }
            order => self.set_scope(built(self.inner.build_fence(ordering(order), false, "")), atomicity),
        }
    }

    /// The back end for PTX has no fence for a single thread.
    fn compiler_barrier(&self) {
        let ty = self.unit.context.void_type().fn_type(&[], false);
        self.assembly(ty, String::new(), "~{memory}".to_owned(), &[]);
    }

    pub fn set_scope(&self, atomic: InstructionValue<'ctx>, atomicity: Atomicity) {
        let scope = gpu::scope_name(self.unit.machine, atomicity.scope);
        raw::set_sync_scope(self.unit.llvm.get_context(), atomic, scope);
    }

    /// Attaches metadata that has no operands.
    pub fn mark(&self, value: Value<'ctx>, kind: &str) {
        let context = self.unit.context;
        let marked = instruction(value).set_metadata(context.metadata_node(&[]), context.get_kind_id(kind));
        marked.expect("the metadata is a node");
    }
}

fn set_align(instruction: InstructionValue, align: Align) {
    instruction.set_alignment(align.bytes() as u32).expect("the instruction touches memory");
}
