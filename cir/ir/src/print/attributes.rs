//! Attribute dictionaries: those of the module, of symbols, of calls and of parameters.

use std::collections::BTreeMap;

use super::emit::{List, Quoted, Word};
use super::{Emit, Printer, emit};
use crate::{
    Architecture, CallAttributes, CallingConvention, DeviceImage, DeviceVariableKind, Dialect, FunctionFlag,
    Global, KernelExecution, ParameterAttributes, RecordAbi, Relocation, Structor,
};

/// Printed in the order of its keys, as MLIR does. A key with an empty value stands alone.
#[derive(Default)]
pub(super) struct Dictionary(BTreeMap<String, String>);

impl Dictionary {
    pub(super) fn flag(&mut self, key: &str) {
        self.0.insert(key.into(), String::new());
    }

    pub(super) fn set(&mut self, printer: &mut Printer, key: &str, value: impl Emit) {
        self.0.insert(key.into(), printer.capture(|printer| value.emit(printer)));
    }

    /// The dictionary after `prefix`, or nothing if it is empty.
    pub(super) fn after(self, prefix: &str) -> Option<(&str, Dictionary)> {
        (!self.0.is_empty()).then_some((prefix, self))
    }
}

impl Emit for Dictionary {
    fn emit(self, printer: &mut Printer) {
        let entries =
            self.0.iter().map(|(key, value)| (Word(key), (!value.is_empty()).then_some((" = ", &**value))));
        emit!(printer, "{", List(entries), "}");
    }
}

/// With the space that precedes it; nothing if there are none. The keys are written in sorted order.
impl Emit for ParameterAttributes {
    fn emit(self, printer: &mut Printer) {
        if self == ParameterAttributes::NOUNDEF {
            return emit!(printer, " {llvm.noundef}");
        }
        let mut separator = " {";
        let mut next = || std::mem::replace(&mut separator, ", ");
        emit!(printer, self.align.map(|align| (next(), "llvm.align = ", (align.bytes(), " : i64"))));
        emit!(printer, self.indirection.map(|(kind, ty)| (next(), kind, (" = ", ty))));
        emit!(
            printer,
            self.dereferenceable.map(|size| (next(), "llvm.dereferenceable = ", (size, " : i64")))
        );
        emit!(printer, self.noalias.then(|| (next(), "llvm.noalias")));
        emit!(printer, self.nonnull.then(|| (next(), "llvm.nonnull")));
        emit!(printer, self.noundef.then(|| (next(), "llvm.noundef")));
        emit!(printer, self.extension.map(|extension| (next(), extension)));
        emit!(printer, self.grid_constant.then(|| (next(), "nvvm.grid_constant")));
        emit!(printer, (self != ParameterAttributes::NONE).then_some("}"));
    }
}

impl Emit for &KernelExecution {
    fn emit(self, printer: &mut Printer) {
        let mut separator = "";
        let mut next = || std::mem::replace(&mut separator, ", ");
        emit!(printer, "#cir.cl.kernel_execution_metadata<");
        for (key, block) in [
            ("reqd_work_group_size = [", self.required_block),
            ("work_group_size_hint = [", self.hinted_block),
        ] {
            emit!(printer, block.map(|sizes| (next(), key, (List(sizes), "]"))));
        }
        emit!(printer, self.hinted_type.map(|ty| (next(), "vec_type_hint = ", ty)), ">");
    }
}

impl Printer<'_> {
    pub(super) fn convention(&mut self, convention: CallingConvention) {
        emit!(self, (convention != CallingConvention::C).then_some((" cc(", convention, ")")));
    }

    /// All but `except`, which the caller prints as keywords.
    pub(super) fn call_dictionary(
        &mut self,
        attributes: &CallAttributes,
        except: &[FunctionFlag],
    ) -> Dictionary {
        let mut dictionary = Dictionary::default();
        for &flag in attributes.flags.iter().filter(|flag| !except.contains(flag)) {
            dictionary.flag(flag.into());
        }
        if let Some(name) = attributes.kernel_name {
            dictionary.set(self, "cu.kernel_name", ("#cir.cu.kernel_name<", name, ">"));
        }
        for (key, value) in &attributes.target {
            dictionary.set(self, &format!("cir.{key}"), Quoted(&**value));
        }
        dictionary
    }

    pub(super) fn global_dictionary(&mut self, global: &Global) -> Dictionary {
        let mut dictionary = Dictionary::default();
        if global.externally_initialized {
            dictionary.set(self, "cu.externally_initialized", "#cir.cu.externally_initialized");
        }
        if let Some(registration) = global.registration {
            let name = Word(&self.module.names[registration.device_name]);
            let kind = (registration.kind != DeviceVariableKind::Device).then_some((", ", registration.kind));
            let flags = (", Variable", registration.external.then_some(", extern"), kind);
            dictionary.set(self, "cu.var_registration", (("#cir.cu.var_registration<", name), flags, ">"));
        }
        dictionary
    }

    pub(super) fn module_header(&mut self) {
        let module = self.module;
        let mut dictionary = Dictionary::default();
        dictionary.set(self, "cir.lang", ("#cir.lang<", module.language, ">"));
        dictionary.set(self, "cir.stage", ("#cir.stage<", module.stage, ">"));
        self.structors(&mut dictionary, "global_ctor", &module.constructors);
        self.structors(&mut dictionary, "global_dtor", &module.destructors);
        if let Some(table) = &module.debug {
            dictionary.set(
                self,
                "cir.debug_info",
                (("#cir.debug_info<", table.detail), (", ", Quoted(&table.folder)), ">"),
            );
        }
        if module.optimization_level > 0 {
            let level = u32::from(module.optimization_level);
            dictionary.set(self, "cir.opt_info", ("#cir.opt_info<level = ", level, ", size = 0>"));
        }
        self.language_options(&mut dictionary);
        self.offload(&mut dictionary);
        self.record_layouts(&mut dictionary);
        if !module.assembly.is_empty() {
            dictionary.set(self, "cir.module_asm", ("[", List(module.assembly.iter().map(Quoted)), "]"));
        }
        self.target(&mut dictionary);
        emit!(self, "module @", Quoted(&module.name), " attributes ", dictionary, " {\n");
    }

    fn structors(&mut self, dictionary: &mut Dictionary, kind: &str, structors: &[Structor]) {
        if structors.is_empty() {
            return;
        }
        let symbols = &self.module.symbols;
        let entries = structors.iter().map(|structor| {
            (("#cir.", kind, "<"), Quoted(symbols[structor.function].name()), (", ", structor.priority, ">"))
        });
        dictionary.set(self, &format!("cir.{kind}s"), ("[", List(entries), "]"));
    }

    fn language_options(&mut self, dictionary: &mut Dictionary) {
        let offload = self.module.offload.as_ref();
        let options = [
            ("exceptions", self.module.exceptions),
            // As in clang, HIP is a kind of CUDA.
            ("cuda", offload.is_some()),
            ("cuda_is_device", self.module.is_device()),
            ("hip", offload.is_some_and(|offload| offload.dialect == Dialect::Hip)),
            ("gpu_rdc", offload.is_some_and(|offload| offload.relocatable_device_code)),
        ];
        let options = List(options.map(|(name, value)| (name, " = ", value)));
        dictionary.set(self, "cir.lowering_lang_options", ("#cir.lowering_lang_options<", options, ">"));
    }

    fn offload(&mut self, dictionary: &mut Dictionary) {
        let Some(offload) = &self.module.offload else { return };
        if let Some(version) = offload.sdk_version {
            dictionary.set(self, "cir.sdk_version", Quoted(version.to_string()));
        }
        if let Some(id) = &offload.unit_id {
            dictionary.set(self, "cir.cu.unit_id", Quoted(id));
        }
        match &offload.image {
            Some(DeviceImage::External) => dictionary.set(self, "cir.cu.device_binary", "external"),
            Some(DeviceImage::Embedded(bytes)) => dictionary.set(self, "cir.cu.device_binary", Quoted(bytes)),
            None => {}
        }
    }

    fn record_layouts(&mut self, dictionary: &mut Dictionary) {
        let types = &self.module.types;
        let mut layouts = Dictionary::default();
        for record in self.aliases.records.keys().map(|&id| &types[id]).collect::<Vec<_>>() {
            if let Some(name) = &record.name
                && record.abi != RecordAbi::default()
            {
                let alignment = record.abi.alignment.map(|align| (", record_align = ", align.bytes()));
                let passing = ("#cir.record_layout<arg_passing_kind = ", record.abi.passing);
                layouts.set(self, name, (passing, alignment, ">"));
            }
        }
        if let Some(layouts) = layouts.after("") {
            dictionary.set(self, "cir.record_layouts", layouts);
        }
    }

    fn target(&mut self, dictionary: &mut Dictionary) {
        let target = &self.module.target;
        dictionary.set(self, "cir.triple", Quoted(&target.triple));
        if let Some(cpu) = &target.cpu {
            dictionary.set(self, "cir.target_cpu", Quoted(cpu));
        }
        if !target.features.is_empty() {
            dictionary.set(self, "cir.target_features", ("[", List(target.features.iter().map(Quoted)), "]"));
        }
        if let Some(version) = target.amd_code_object_version() {
            dictionary.set(self, "cir.amdhsa_code_object_version", (version * 100, " : i32"));
        }
        if target.architecture() == Some(Architecture::Amdgpu) {
            dictionary.set(self, "cir.amdgpu_printf_kind", Quoted("hostcall"));
        }
        if target.relocation != Relocation::default() {
            dictionary.set(self, "cir.relocation", ("#cir.relocation<", target.relocation, ">"));
        }
    }
}
