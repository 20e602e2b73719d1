//! Declares and defines a module's symbols, whether they are bound for memory or for an object file.

use std::cmp::Reverse;

use chevronc_cir::{self as cir, Architecture, ConstantId, Stage, Symbol, SymbolId, SymbolKind};
use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::Signature;
use cranelift_codegen::isa::unwind::systemv;
use cranelift_codegen::isa::{self, CallConv, OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_entity::SecondaryMap;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_module::{DataId, FuncId, FuncOrDataId, Linkage, Module, ModuleReloc, ModuleRelocTarget};

use crate::{Result, data, function, needs_llvm, workers};

/// `mov $8, %al`, an upper bound on the vector registers in use, and then `jmp` through the linkage table.
const RELATIVE_THUNK: [u8; 7] = [0xb0, 8, 0xe9, 0, 0, 0, 0];
/// `mov $8, %al`, then `jmp *0(%rip)` and the address that it reads.
const ABSOLUTE_THUNK: [u8; 16] = [0xb0, 8, 0xff, 0x25, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

#[derive(Default)]
pub struct Symbols(SecondaryMap<SymbolId, Option<FuncOrDataId>>);

impl Symbols {
    pub fn get(&self, symbol: SymbolId) -> FuncOrDataId {
        self.0[symbol].expect("every symbol is declared before any is defined")
    }

    pub fn function(&self, symbol: SymbolId) -> FuncId {
        let FuncOrDataId::Func(function) = self.get(symbol) else { panic!("{symbol} is not a function") };
        function
    }

    pub fn target(&self, symbol: SymbolId) -> ModuleRelocTarget {
        self.get(symbol).into()
    }
}

pub struct Unit<'a> {
    pub cir: &'a cir::Module,
    pub output: &'a mut dyn Module,
    pub symbols: Symbols,
    /// How to unwind each function, in an object file.
    pub frames: Vec<(FuncId, systemv::UnwindInfo)>,
    thunks: SecondaryMap<SymbolId, Option<FuncId>>,
}

/// Completes the description of a processor with our settings.
pub fn instruction_set(processor: isa::Builder, position_independent: bool) -> OwnedTargetIsa {
    let switch = |on| if on { "true" } else { "false" };
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("is_pic", switch(position_independent)),
        ("unwind_info", switch(position_independent)),
        ("enable_verifier", switch(cfg!(debug_assertions))),
        // A pointer to a method marks a virtual one by being odd.
        ("log2_min_function_alignment", "1"),
        // For 128-bit arguments.
        ("enable_llvm_abi_extensions", "true"),
        // So that a large frame cannot step over the guard page.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).expect("Cranelift has the setting");
    }
    processor.finish(settings::Flags::new(flags)).expect("the settings suit x86-64")
}

/// Each call states its own signature, so a declaration needs none.
fn no_signature() -> Signature {
    Signature::new(CallConv::SystemV)
}

impl<'a> Unit<'a> {
    /// Defines the symbols whose `linkage` allows it.
    pub fn lower(
        cir: &'a cir::Module,
        isa: &dyn TargetIsa,
        output: &'a mut dyn Module,
        linkage: impl Fn(&Symbol) -> Result<Linkage>,
    ) -> Result<Unit<'a>> {
        assert_eq!(cir.stage, Stage::Flat, "the back ends read only the flat stage");
        if cir.target.architecture() != Some(Architecture::X86_64) {
            return needs_llvm("code for a GPU");
        }
        if cir.debug.is_some() {
            return needs_llvm("debug information");
        }
        if !cir.assembly.is_empty() {
            return needs_llvm("inline assembly");
        }
        let mut unit = Unit {
            cir,
            output,
            symbols: Symbols::default(),
            frames: Vec::new(),
            thunks: SecondaryMap::new(),
        };
        // Whether the linker may put another file's definition, which does something else, in its place.
        let may_be_replaced = |symbol: &Symbol| -> Result<bool> {
            let may_differ = matches!(symbol.linkage, cir::Linkage::Weak | cir::Linkage::Linkonce);
            Ok(may_differ && linkage(symbol)? == Linkage::Preemptible)
        };
        let mut definitions = Vec::new();
        let mut aliases = Vec::new();
        for (id, symbol) in cir.symbols.iter() {
            let own = linkage(symbol)?;
            match symbol.aliasee {
                Some(aliasee) if may_be_replaced(symbol)? || may_be_replaced(&cir.symbols[aliasee])? => {
                    return needs_llvm("an alias that the linker may part from its definition");
                }
                Some(aliasee) => {
                    aliases.push((id, aliasee));
                    continue;
                }
                None => {}
            }
            unit.symbols.0[id] = Some(unit.declare(symbol, own)?);
            definitions.extend(own.is_definable().then_some((id, symbol)));
        }
        for (alias, aliasee) in aliases {
            unit.symbols.0[alias] = Some(unit.symbols.get(aliasee));
        }

        let mut functions = Vec::new();
        for (id, symbol) in definitions {
            match unit.symbols.get(id) {
                FuncOrDataId::Data(data) => unit.define_global(data, symbol)?,
                FuncOrDataId::Func(function) => functions.push((function, symbol)),
            }
        }
        unit.define_functions(isa, functions)?;
        Ok(unit)
    }

    fn define_functions(&mut self, isa: &dyn TargetIsa, mut functions: Vec<(FuncId, &Symbol)>) -> Result<()> {
        let size = |(_, symbol): &(FuncId, &Symbol)| symbol.body().map_or(0, |body| body.ops.len());
        // With the largest first, no core is left to finish one alone.
        functions.sort_by_key(|function| Reverse(size(function)));
        let op_count = functions.iter().map(size).sum();
        let mut scratch = FunctionBuilderContext::new();
        let lowered =
            functions.into_iter().map(|(id, symbol)| Ok((id, function::lower(self, symbol, &mut scratch)?)));
        for code in workers::compile_all(isa, op_count, lowered)? {
            self.output.define_function_bytes(code.function, code.align, &code.bytes, &code.relocations)?;
            self.frames.extend(code.frame.map(|frame| (code.function, frame)));
        }
        Ok(())
    }

    fn declare(&mut self, symbol: &Symbol, linkage: Linkage) -> Result<FuncOrDataId> {
        Ok(match &symbol.kind {
            SymbolKind::Global(global) if global.thread_local => return needs_llvm("thread-local variables"),
            SymbolKind::Global(global) => {
                let writable = !global.constant || global.externally_initialized;
                FuncOrDataId::Data(self.output.declare_data(symbol.name(), linkage, writable, false)?)
            }
            SymbolKind::Function(_)
                if symbol.section.is_some() || symbol.align > Some(cir::Align::new(2)) =>
            {
                return needs_llvm("a function with a section or an alignment");
            }
            SymbolKind::Function(_) => {
                FuncOrDataId::Func(self.output.declare_function(symbol.name(), linkage, &no_signature())?)
            }
        })
    }

    fn define_global(&mut self, data: DataId, symbol: &Symbol) -> Result<()> {
        let initializer =
            symbol.as_global().and_then(|global| global.initializer).expect("it is a definition");
        let mut description =
            data::describe(self.cir, &self.symbols, initializer, global_align(self.cir, symbol))?;
        if let Some(section) = &symbol.section {
            description.set_custom_section(section);
        }
        Ok(self.output.define_data(data, &description)?)
    }

    pub fn constant_data(&mut self, constant: ConstantId) -> Result<DataId> {
        let align = self.cir.types.align_of(self.cir.constants[constant].ty);
        let data = self.output.declare_anonymous_data(false, false)?;
        self.output.define_data(data, &data::describe(self.cir, &self.symbols, constant, align)?)?;
        Ok(data)
    }

    pub fn library_function(&mut self, name: &str) -> Result<FuncId> {
        Ok(self.output.declare_function(name, Linkage::Import, &no_signature())?)
    }

    /// What to call in place of a variadic function, which reads `%al`. Cranelift does not set that.
    pub fn variadic_thunk(&mut self, callee: SymbolId) -> Result<FuncId> {
        if let Some(thunk) = self.thunks[callee] {
            return Ok(thunk);
        }
        let name = self.symbols.target(callee);
        let (code, relocation): (&[u8], _) = match self.output.isa().flags().is_pic() {
            true => {
                (&RELATIVE_THUNK, ModuleReloc { offset: 3, kind: Reloc::X86CallPLTRel4, name, addend: -4 })
            }
            false => (&ABSOLUTE_THUNK, ModuleReloc { offset: 8, kind: Reloc::Abs8, name, addend: 0 }),
        };
        let thunk = self.output.declare_anonymous_function(&no_signature())?;
        self.output.define_function_bytes(thunk, 1, code, &[relocation])?;
        self.thunks[callee] = Some(thunk);
        Ok(thunk)
    }

    /// Whether a 32-bit displacement reaches the symbol. In memory, pieces of code may lie anywhere.
    pub fn is_near(&self, symbol: SymbolId) -> bool {
        let symbol = &self.cir.symbols[self.cir.symbols[symbol].aliasee.unwrap_or(symbol)];
        let is_bound_here = symbol.dso_local || symbol.linkage.is_local();
        self.output.isa().flags().is_pic() && symbol.is_definition() && is_bound_here
    }
}

pub fn global_align(module: &cir::Module, global: &Symbol) -> cir::Align {
    global.align.unwrap_or_else(|| module.types.source_align_of(global.ty))
}
