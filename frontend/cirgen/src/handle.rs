//! HIP's kernel handles, and the marker of a HIP unit.
//!
//! A handle is a constant that holds the address of a kernel's stub. It bears the name that the kernel has
//! on the device, and its own address is what the runtime knows the kernel by.

use chevronc_cir::{
    AddressSpace, Align, Architecture, LanguageSpace, Linkage, Location, Retention, Symbol, SymbolId, TypeId,
};
use chevronc_sema::tree::FunctionId;

use crate::generator::Generator;

pub const HANDLE_ALIGN: Align = Align::new(8);

impl Generator<'_> {
    /// Completes the symbol of a kernel's stub, which has just been declared.
    pub fn declare_stub(&mut self, kernel: FunctionId, stub: SymbolId) {
        let mut symbol = self.module.symbols[stub].clone();
        self.expose_kernel(kernel, &mut symbol);
        self.module.symbols[stub] = symbol;
        if self.is_hip() {
            self.add_handle(kernel, stub);
        }
    }

    /// The handle goes with its stub: the same unit defines both, with the same linkage and visibility.
    fn add_handle(&mut self, kernel: FunctionId, stub: SymbolId) {
        let name = self.kernel_name(kernel);
        // An assembler label names the stub, and the handle then gets `.1` after it, as with clang.
        if self.module.symbols.find(&name).is_some_and(|holder| holder != stub) {
            self.report_clash(&name, self.program[kernel].at);
        }
        let ty = self.module.types.pointer(self.module.symbols[stub].ty);
        let mut handle = Symbol::global(self.unused_name(&name), ty, self.module.symbols[stub].location);
        let exposure = self.function_exposure(kernel);
        self.expose_kernel(kernel, &mut handle);
        handle.align = Some(HANDLE_ALIGN);
        handle.global_mut().constant = true;
        handle.global_mut().initializer =
            exposure.definition.map(|_| self.module.address_constant(ty, stub, 0));
        self.handles.insert(stub, self.module.symbols.add(handle));
    }

    pub fn handle_of(&self, stub: SymbolId) -> SymbolId {
        // A plain function can only have taken the stub's name in a program that is being rejected.
        self.handles.get(&stub).copied().unwrap_or(stub)
    }

    /// Both sides of a HIP unit define `__hip_cuid_<hash>`, by which tools pair them.
    pub fn emit_unit_marker(&mut self) {
        let Some(offload) = self.module.offload.as_ref().filter(|_| self.is_hip()) else { return };
        let hash = offload.unit_hash();
        let name = self.unused_name(&format!("__hip_cuid_{}", hash.as_deref().unwrap_or_default()));
        let mut marker = Symbol::global(name, TypeId::U8, Location::UNKNOWN);
        marker.retention = Some(Retention::CompilerUsed);
        marker.global_mut().initializer = Some(self.module.zero_constant(TypeId::U8));
        if self.is_device() {
            marker.global_mut().space = AddressSpace::Language(LanguageSpace::OffloadGlobal);
        }
        // A GPU's image holds one unit, unless it is relocatable.
        let is_alone = !self.targets(Architecture::X86_64) && !self.has_relocatable_device_code();
        if hash.is_some() || is_alone {
            self.module.symbols.add(marker);
        } else {
            // Every unit without an id has this name.
            self.add_local_symbol(marker, Linkage::Internal);
        }
    }
}
