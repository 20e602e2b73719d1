//! Lowers a whole module: its symbols, then their bodies, then what LLVM wants said about the module itself.

use std::borrow::Borrow;
use std::cell::RefCell;

use chevronc_cir::{
    self as cir, Architecture, Body, ParameterAttributes, Relocation, Retention, Stage, Structor, SymbolId,
};
use cranelift_entity::SecondaryMap;
use inkwell::AddressSpace;
use inkwell::attributes::Attribute;
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetTriple;
use inkwell::values::{BasicMetadataValueEnum, GlobalValue};
use rustc_hash::FxHashMap;

use crate::assembly::Statements;
use crate::builder::Value;
use crate::debug::Debugging;
use crate::dispatch::Dispatch;
use crate::listing::Milestones;
use crate::machine::Machine;
use crate::types::Types;
use crate::{Error, Result, constants, function, raw};

/// How the linker merges two modules' values for a flag. LLVM's C interface lacks the last two.
#[derive(Clone, Copy)]
enum FlagMerge {
    MustAgree = 1,
    Highest = 7,
    Lowest = 8,
}

pub struct Unit<'ctx> {
    pub cir: &'ctx cir::Module,
    pub machine: &'ctx Machine,
    pub context: &'ctx Context,
    pub llvm: Module<'ctx>,
    pub types: Types<'ctx>,
    pub symbols: SecondaryMap<SymbolId, Option<GlobalValue<'ctx>>>,
    /// Kept only for a listing.
    pub milestones: Option<Milestones<'ctx>>,
    pub dispatch: RefCell<Dispatch<'ctx>>,
    /// A module has few different ones, and LLVM finds each by its name.
    pub parameter_attributes: RefCell<FxHashMap<ParameterAttributes, Vec<Attribute>>>,
    pub debugging: Option<Debugging<'ctx>>,
    pub assembly: RefCell<Statements>,
}

pub struct Lowered<'ctx> {
    pub llvm: Module<'ctx>,
    pub milestones: Option<Milestones<'ctx>>,
    pub assembly: Statements,
}

pub fn lower<'ctx>(
    context: &'ctx Context,
    cir: &'ctx cir::Module,
    machine: &'ctx Machine,
) -> Result<Lowered<'ctx>> {
    let lowered = lower_with(context, cir, cir.symbols.bodies(), machine, None)?;
    verify(&lowered.llvm).map(|()| lowered)
}

/// As [`lower`] without verifying, and fills `milestones` if there are any.
pub fn lower_with<'ctx>(
    context: &'ctx Context,
    cir: &'ctx cir::Module,
    bodies: impl IntoIterator<Item = (SymbolId, impl Borrow<Body>)>,
    machine: &'ctx Machine,
    milestones: Option<Milestones<'ctx>>,
) -> Result<Lowered<'ctx>> {
    assert_eq!(cir.stage, Stage::Flat, "the back ends read only the flat stage");
    let types = Types::new(context, &cir.types, machine.data_layout());
    let llvm = context.create_module(&cir.name);
    llvm.set_triple(&TargetTriple::create(&machine.triple));
    llvm.set_data_layout(&types.layout.get_data_layout());
    if !cir.assembly.is_empty() {
        llvm.set_inline_assembly(&cir.assembly.join("\n"));
    }

    let mut unit = Unit {
        debugging: Debugging::new(&llvm, cir, machine),
        cir,
        machine,
        context,
        llvm,
        types,
        symbols: SecondaryMap::new(),
        milestones,
        dispatch: RefCell::default(),
        assembly: RefCell::default(),
        parameter_attributes: RefCell::default(),
    };
    unit.declare_symbols();
    let lowered = bodies.into_iter().try_for_each(|(id, body)| function::lower(&unit, id, body.borrow()));
    unit.debugging.take().into_iter().for_each(Debugging::finish);
    lowered?;
    unit.define_dispatchers();
    unit.list_structors("llvm.global_ctors", &cir.constructors);
    unit.list_structors("llvm.global_dtors", &cir.destructors);
    unit.list_retained("llvm.used", Retention::Used);
    unit.list_retained("llvm.compiler.used", Retention::CompilerUsed);
    unit.add_flags();
    Ok(Lowered { llvm: unit.llvm, milestones: unit.milestones, assembly: unit.assembly.into_inner() })
}

pub fn verify(llvm: &Module) -> Result<()> {
    llvm.verify().map_err(|problem| {
        Error::general(format!("LLVM rejects the module: {}", problem.to_string().trim_end()))
    })
}

impl<'ctx> Unit<'ctx> {
    pub fn symbol(&self, id: SymbolId) -> GlobalValue<'ctx> {
        self.symbols[id].expect("every symbol is declared before the bodies are lowered")
    }

    fn list_structors(&self, name: &str, structors: &[Structor]) {
        let no_data = self.context.ptr_type(AddressSpace::default()).const_null();
        let entry = |structor: &Structor| {
            let priority = self.context.i32_type().const_int(structor.priority.into(), false);
            let function = self.symbol(structor.function).as_pointer_value();
            self.context.const_struct(&[priority.into(), function.into(), no_data.into()], false).into()
        };
        self.add_list(name, &structors.iter().map(entry).collect::<Vec<_>>());
    }

    fn list_retained(&self, name: &str, retention: Retention) {
        let generic = self.context.ptr_type(AddressSpace::default());
        // The runtime looks a device's variables up by name, even those that no kernel uses.
        let is_set_by_runtime = |symbol: &cir::Symbol| {
            self.cir.is_device()
                && symbol.is_definition()
                && symbol.as_global().is_some_and(|global| global.externally_initialized)
        };
        let retention_of = |symbol: &cir::Symbol| {
            symbol.retention.or(is_set_by_runtime(symbol).then_some(Retention::CompilerUsed))
        };
        let retained = self.cir.symbols.iter().filter(|(_, symbol)| retention_of(symbol) == Some(retention));
        let addresses =
            retained.map(|(id, _)| constants::in_space(self.symbol(id).as_pointer_value(), generic));
        if let Some(list) = self.add_list(name, &addresses.collect::<Vec<_>>()) {
            list.set_section(Some("llvm.metadata"));
        }
    }

    fn add_list(&self, name: &str, entries: &[Value<'ctx>]) -> Option<GlobalValue<'ctx>> {
        let entries = raw::constant_array(entries.first()?.get_type(), entries);
        let list = self.llvm.add_global(entries.get_type(), Some(self.machine.global_space().into()), name);
        list.set_linkage(Linkage::Appending);
        list.set_initializer(&entries);
        Some(list)
    }

    fn add_flags(&self) {
        let number = |number| self.context.i32_type().const_int(number, false).into();
        if self.machine.is_amd() && !self.machine.is_version_open {
            self.add_flag(
                FlagMerge::MustAgree,
                "amdhsa_code_object_version",
                number(u64::from(self.machine.code_object_version) * 100),
            );
        }
        if self.machine.architecture == Architecture::Amdgpu {
            let kind = self.context.metadata_string("hostcall");
            self.add_flag(FlagMerge::MustAgree, "amdgpu_printf_kind", kind.into());
        }
        let relocation = self.cir.target.relocation;
        if matches!(relocation, Relocation::Pic | Relocation::Pie) {
            self.add_flag(FlagMerge::Lowest, "PIC Level", number(2));
        }
        if relocation == Relocation::Pie {
            self.add_flag(FlagMerge::Highest, "PIE Level", number(2));
        }
    }

    fn add_flag(&self, merge: FlagMerge, name: &str, value: BasicMetadataValueEnum<'ctx>) {
        let merge = self.context.i32_type().const_int(merge as u64, false);
        let flag =
            self.context.metadata_node(&[merge.into(), self.context.metadata_string(name).into(), value]);
        self.llvm.add_global_metadata("llvm.module.flags", &flag).expect("a flag is a node");
    }
}
