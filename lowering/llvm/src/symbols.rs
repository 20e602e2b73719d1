//! Declares a module's functions and globals, with their linkage and their initial values.

use chevronc_cir::{
    self as cir, Architecture, ConstantId, DeviceVariableKind, Function, Global, KernelExecution, Relocation,
    Symbol, Visibility,
};
use inkwell::GlobalVisibility;
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage;
use inkwell::types::AnyType;
use inkwell::values::{FunctionValue, GlobalValue};

use crate::attributes::calling_convention;
use crate::constants::Constants;
use crate::types::address_space;
use crate::unit::Unit;
use crate::{Optimization, raw};

/// An attribute in CIR, which LLVM takes as metadata.
const SUBGROUP_SIZE: &str = "intel_reqd_sub_group_size";

impl<'ctx> Unit<'ctx> {
    pub fn declare_symbols(&mut self) {
        let originals = || self.cir.symbols.iter().filter(|(_, symbol)| symbol.aliasee.is_none());
        for (id, symbol) in originals() {
            if let Some(function) = symbol.as_function() {
                let declared = self.declare_function(symbol, function);
                self.symbols[id] = Some(declared.as_global_value());
            }
        }

        let mut unfinished = Vec::new();
        for (id, symbol) in originals() {
            if let Some(global) = symbol.as_global() {
                self.symbols[id] = Some(self.declare_global(symbol, global, &mut unfinished));
            }
        }
        for (id, symbol) in self.cir.symbols.iter() {
            if let Some(aliasee) = symbol.aliasee {
                self.symbols[id] = Some(self.declare_alias(symbol, self.symbol(aliasee)));
            }
        }
        for (global, initializer) in unfinished {
            global.set_initializer(&Constants::new(self).in_memory(initializer));
        }
    }

    fn declare_function(&self, symbol: &Symbol, function: &Function) -> FunctionValue<'ctx> {
        let declared = self.llvm.add_function(symbol.name(), self.types.function(symbol.ty), None);
        declared.set_call_conventions(calling_convention(function.attributes.convention));
        self.for_each_attribute(&function.attributes, |place, attribute| {
            declared.add_attribute(place, attribute)
        });
        if let Some(inlining) = function.inlining {
            declared.add_attribute(AttributeLoc::Function, self.inlining_attribute(inlining));
        }
        let add_string = |key, value: &str| {
            declared.add_attribute(AttributeLoc::Function, self.context.create_string_attribute(key, value));
        };
        // gdb finds the end of a prologue by its frame pointer.
        if self.debugging.is_some()
            && self.machine.optimization == Optimization::O0
            && self.machine.architecture == Architecture::X86_64
        {
            add_string("frame-pointer", "all");
        }
        if let Some(cpu) = &self.machine.cpu {
            add_string("target-cpu", cpu);
        }
        let own_features =
            function.attributes.target.get("target-features").into_iter().flat_map(|list| list.split(','));
        let mut features: Vec<_> = own_features.collect();
        let of_module: Vec<_> = self
            .machine
            .features
            .iter()
            .map(String::as_str)
            .filter(|feature| !features.contains(feature))
            .collect();
        features.splice(..0, of_module);
        if !features.is_empty() {
            add_string("target-features", &features.join(","));
        }
        if let Some(lanes) = function.attributes.target.get(SUBGROUP_SIZE).and_then(|size| size.parse().ok())
        {
            let lanes = self.context.i32_type().const_int(lanes, false).into();
            raw::attach_constants(
                self.llvm.get_context(),
                declared.as_global_value(),
                SUBGROUP_SIZE,
                &[lanes],
            );
        }
        // OpenCL's launches give a block another shape than the source's.
        if let Some(execution) = function.execution.as_deref().filter(|_| !self.machine.is_opencl()) {
            self.describe_execution(declared.as_global_value(), execution);
        }
        self.describe(declared.as_global_value(), symbol);
        declared
    }

    fn describe_execution(&self, kernel: GlobalValue, execution: &KernelExecution) {
        let number = |number: u32| self.context.i32_type().const_int(number.into(), false).into();
        let context = self.llvm.get_context();
        for (kind, block) in [
            ("reqd_work_group_size", execution.required_block),
            ("work_group_size_hint", execution.hinted_block),
        ] {
            if let Some(sizes) = block {
                raw::attach_constants(context, kernel, kind, &sizes.map(number));
            }
        }
        if let Some(ty) = execution.hinted_type {
            let types = &self.cir.types;
            let is_signed = types.as_int(types.lane(ty)).is_some_and(|int| int.signed);
            raw::attach_constants(
                context,
                kernel,
                "vec_type_hint",
                &[raw::poison(self.types.memory(ty)), number(is_signed.into())],
            );
        }
    }

    /// A global takes its type from its initializer, which may name globals that come later. Such an
    /// initializer is added to `unfinished`, to be made again.
    fn declare_global(
        &self,
        symbol: &Symbol,
        global: &Global,
        unfinished: &mut Vec<(GlobalValue<'ctx>, ConstantId)>,
    ) -> GlobalValue<'ctx> {
        let constants = Constants::new(self);
        let initializer = global.initializer.map(|initializer| constants.in_memory(initializer));
        let ty =
            initializer.map_or_else(|| self.types.memory(symbol.ty), |initializer| initializer.get_type());
        let declared = self.llvm.add_global(ty, Some(address_space(global.space)), symbol.name());
        if constants.used_placeholder() {
            unfinished.extend(global.initializer.map(|initializer| (declared, initializer)));
        } else if let Some(initializer) = initializer {
            declared.set_initializer(&initializer);
        }

        declared.set_constant(global.constant);
        declared.set_thread_local(global.thread_local);
        declared.set_externally_initialized(global.externally_initialized);
        if let Some(layout) = self.cir.types.layout(symbol.ty)
            && u64::from(self.types.layout.get_abi_alignment(&ty)) < layout.align.bytes()
        {
            declared.set_alignment(layout.align.bytes() as u32);
        }
        let is_managed = global.registration.is_some_and(|mark| mark.kind == DeviceVariableKind::Managed);
        if is_managed && self.machine.architecture == Architecture::Nvptx {
            self.annotate(declared, "managed");
        }
        if let Some(debugging) = self.debugging.as_ref().filter(|_| symbol.is_definition()) {
            debugging.attach_to_global(declared, symbol.location.scope);
        }
        self.describe(declared, symbol);
        declared
    }

    fn declare_alias(&self, symbol: &Symbol, aliasee: GlobalValue<'ctx>) -> GlobalValue<'ctx> {
        let ty = match symbol.as_function() {
            Some(_) => self.types.function(symbol.ty).as_any_type_enum(),
            None => self.types.memory(symbol.ty).as_any_type_enum(),
        };
        let alias = raw::add_alias(&self.llvm, symbol.name(), ty, aliasee);
        alias.set_thread_local(symbol.as_global().is_some_and(|global| global.thread_local));
        // Without a relocation model, LLVM takes only a function's own name to be local.
        let is_local = symbol.dso_local && self.cir.target.relocation != Relocation::Unspecified;
        describe_name(alias, symbol, is_local);
        alias
    }

    fn annotate(&self, global: GlobalValue<'ctx>, property: &str) {
        let (property, yes) =
            (self.context.metadata_string(property), self.context.i32_type().const_int(1, false));
        let node =
            self.context.metadata_node(&[global.as_pointer_value().into(), property.into(), yes.into()]);
        self.llvm.add_global_metadata("nvvm.annotations", &node).expect("an annotation is a node");
    }

    fn describe(&self, declared: GlobalValue, symbol: &Symbol) {
        describe_name(declared, symbol, symbol.dso_local);
        if symbol.comdat && symbol.is_definition() {
            let group = symbol.comdat_name.as_deref().unwrap_or(symbol.name());
            declared.set_comdat(self.llvm.get_or_insert_comdat(group));
        }
        if let Some(align) = symbol.align {
            declared.set_alignment(align.bytes() as u32);
        }
        if let Some(section) = &symbol.section {
            declared.set_section(Some(section));
        }
    }
}

/// What an alias has too.
fn describe_name(declared: GlobalValue, symbol: &Symbol, is_local: bool) {
    // LLVM's C interface has no other way to say `dso_local`: hiding implies it, and it outlasts that.
    if is_local {
        declared.set_visibility(GlobalVisibility::Hidden);
    }
    declared.set_visibility(match symbol.visibility {
        Visibility::Default => GlobalVisibility::Default,
        Visibility::Hidden => GlobalVisibility::Hidden,
        Visibility::Protected => GlobalVisibility::Protected,
    });
    if symbol.is_definition() || symbol.linkage == cir::Linkage::ExternWeak {
        declared.set_linkage(linkage(symbol.linkage));
    }
    if symbol.unnamed_addr {
        declared.set_unnamed_addr(true);
    }
}

fn linkage(linkage: cir::Linkage) -> Linkage {
    match linkage {
        cir::Linkage::External => Linkage::External,
        cir::Linkage::AvailableExternally => Linkage::AvailableExternally,
        cir::Linkage::Linkonce => Linkage::LinkOnceAny,
        cir::Linkage::LinkonceOdr => Linkage::LinkOnceODR,
        cir::Linkage::Weak => Linkage::WeakAny,
        cir::Linkage::WeakOdr => Linkage::WeakODR,
        cir::Linkage::Appending => Linkage::Appending,
        cir::Linkage::Internal => Linkage::Internal,
        cir::Linkage::Private => Linkage::Private,
        cir::Linkage::ExternWeak => Linkage::ExternalWeak,
        cir::Linkage::Common => Linkage::Common,
    }
}
