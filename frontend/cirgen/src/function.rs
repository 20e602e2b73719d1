//! The symbols of functions: which ones this side defines, and how they are declared.

use chevronc_cir::{
    self as cir, Architecture, CallAttributes, FunctionFlag, Structor, Symbol, SymbolId, TypeId,
};
use chevronc_sema::tree::{
    Definition, ExecutionSpace, FunctionId, FunctionName, Inlining, LanguageLinkage, Linkage, Owner,
    Qualifiers, TokenId,
};

use crate::body::BodyGenerator;
use crate::diag;
use crate::generator::{Generator, Need};
use crate::linkage::{Exposure, is_always_emitted, lower_linkage};
use crate::mangle::{self, Spelling};
use crate::method_pointer::METHOD_ALIGN;

impl<'a> Generator<'a> {
    /// Whether the function's symbol on this side is the stub of a kernel.
    pub fn is_stub(&self, id: FunctionId) -> bool {
        self.program[id].space == ExecutionSpace::Kernel && !self.is_device()
    }

    pub fn exists_on_this_side(&self, id: FunctionId) -> bool {
        self.program[id].space.runs_on(self.program.side) || self.is_stub(id)
    }

    pub fn can_define(&self, id: FunctionId) -> bool {
        let function = &self.program[id];
        // Another unit has the symbol, but a function that must be inlined is needed here as well.
        let is_wanted = function.linkage != Linkage::AvailableExternally
            || function.attributes.inlining == Some(Inlining::Always);
        function.body.is_some() && is_wanted && self.exists_on_this_side(id)
    }

    /// The device cannot know which kernels the host will launch, so it emits them all.
    pub fn must_emit_function(&self, id: FunctionId) -> bool {
        let function = &self.program[id];
        let is_root = is_always_emitted(function.linkage, &function.symbol)
            || function.attributes.runs_at_start.or(function.attributes.runs_at_exit).is_some()
            || self.is_device_kernel(id);
        is_root && self.can_define(id)
    }

    pub fn identifier(&self, id: FunctionId) -> Option<&'a str> {
        if let FunctionName::Identifier(name) = self.program[id].name {
            Some(self.program.text(name))
        } else {
            None
        }
    }

    fn function_name(&self, id: FunctionId) -> String {
        if self.is_device_kernel(id) {
            return self.kernel_name(id);
        }
        mangle::function(self.program, id, if self.is_stub(id) { Spelling::Stub } else { Spelling::Plain })
    }

    /// A symbol takes its type from its definition, even when another declaration is mentioned first.
    pub fn index_unmangled_definitions(&mut self) {
        for &definition in &self.program.definitions {
            let Definition::Function(id) = definition else { continue };
            let function = &self.program[id];
            if (function.language == LanguageLinkage::C || function.symbol.label.is_some())
                && self.can_define(id)
            {
                self.unmangled_definitions.entry(self.function_name(id)).or_insert(id);
            }
        }
    }

    /// The function's symbol, whose type may be that of another declaration with the same name. If the unit
    /// defines the function, the definition will be emitted.
    pub fn function_symbol(&mut self, id: FunctionId) -> SymbolId {
        if let Some(symbol) = self.functions[id] {
            return symbol;
        }
        if self.program[id].symbol.is_weak_reference {
            return self
                .weak_reference(Definition::Function(id), |this, name| this.declare_function(id, name));
        }
        let name = self.function_name(id);
        let symbol = match self.find_function(&name, Some(id), self.program[id].at) {
            Some(symbol) => symbol,
            None => self.declare_function(id, &name),
        };
        self.functions[id] = Some(symbol);
        symbol
    }

    /// A function of a runtime library, which the source need not declare.
    pub fn runtime_function(&mut self, name: &str, ty: TypeId, at: TokenId) -> SymbolId {
        self.find_function(name, None, at).unwrap_or_else(|| {
            let symbol = Symbol::function(self.unused_name(name), ty, self.location(at));
            self.module.symbols.add(symbol)
        })
    }

    /// The function called `name` that the module has, or that one other than `asker` will define.
    fn find_function(&mut self, name: &str, asker: Option<FunctionId>, at: TokenId) -> Option<SymbolId> {
        let Some(symbol) = self.module.symbols.find(name) else {
            let definition = self.unmangled_definitions.get(name).copied().filter(|&id| Some(id) != asker)?;
            return Some(self.function_symbol(definition));
        };
        if self.module.symbols[symbol].as_function().is_none() {
            self.report_clash(name, at);
            return None;
        }
        Some(symbol)
    }

    pub fn report_clash(&mut self, name: &str, at: TokenId) {
        self.report(at, diag::DuplicateSymbol(name.to_owned()));
    }

    fn declare_function(&mut self, id: FunctionId, name: &str) -> SymbolId {
        let function = &self.program[id];
        let lowered = self.lower_signature(self.program.signature(id), Some(id));
        let mut symbol = Symbol::function(self.unused_name(name), lowered.ty, self.location(function.at));
        let exposure = self.function_exposure(id);
        self.expose(&mut symbol, exposure);
        self.place_in_object(&mut symbol, exposure);
        symbol.dso_local |= self.is_in_another_units_cpu_code(id);
        symbol.function_mut().attributes = lowered.attributes;
        self.add_flags(id, name, &mut symbol.function_mut().attributes);
        if self.is_device_kernel(id) {
            self.describe_kernel(id, &mut symbol);
        }
        if self.can_define(id) {
            symbol.align = matches!(function.owner, Owner::Record(_)).then_some(METHOD_ALIGN);
            self.needed.push_back(Need::Definition(Definition::Function(id)));
        }
        let symbol = self.module.symbols.add(symbol);
        if self.is_stub(id) {
            self.declare_stub(id, symbol);
        }
        symbol
    }

    pub fn function_exposure(&self, id: FunctionId) -> Exposure<'a> {
        let function = &self.program[id];
        let is_kernel = self.is_device_kernel(id);
        let linkage = if is_kernel { self.kernel_linkage(function.linkage) } else { function.linkage };
        Exposure {
            definition: self.can_define(id).then(|| lower_linkage(linkage, &function.symbol)),
            attributes: &function.symbol,
            is_found_by_runtime: is_kernel,
        }
    }

    pub fn add_flags(&self, id: FunctionId, name: &str, attributes: &mut CallAttributes) {
        let declared = self.program[id].attributes;
        let returns_twice = declared.returns_twice
            || matches!(name.trim_start_matches('_'), "setjmp" | "sigsetjmp" | "vfork" | "getcontext");
        let flags = [
            (FunctionFlag::NoReturn, declared.never_returns),
            (FunctionFlag::NoThrow, declared.never_throws || !self.is_cxx()),
            (FunctionFlag::ReturnsTwice, returns_twice),
        ];
        attributes.flags.extend(flags.into_iter().filter_map(|(flag, applies)| applies.then_some(flag)));
        if self.is_device() {
            attributes.flags.extend(self.device_flags());
        }
        if self.targets(Architecture::Amdgpu) {
            self.state_processor(id, attributes);
        }
        attributes.target.extend(self.options.function_attributes.iter().cloned());
    }

    pub fn define_function(&mut self, id: FunctionId) {
        let function = &self.program[id];
        let symbol = self.function_symbol(id);
        let ty = self.name_function_type(self.program.signature(id), Some(id));
        let declared = &self.module.symbols[symbol];
        if declared.is_definition() || declared.ty != ty {
            let name = declared.name().to_owned();
            return self.report_clash(&name, function.at);
        }

        let mut generator = BodyGenerator::for_function(self, id, symbol, None);
        if generator.unit.is_stub(id) {
            generator.stub(id);
        } else {
            generator.function_body(id);
        }
        generator.finish();

        self.mark_parameters(id, symbol);
        self.module.symbols[symbol].function_mut().inlining = self.inlining(id);
        self.export_companions(id);
        if let Some(priority) = function.attributes.runs_at_start {
            self.module.constructors.push(Structor { function: symbol, priority });
        }
        if let Some(priority) = function.attributes.runs_at_exit {
            self.module.destructors.push(Structor { function: symbol, priority });
        }
    }

    /// `restrict` and `__grid_constant__` are promises of the definition, and no part of the function's type.
    fn mark_parameters(&mut self, id: FunctionId, symbol: SymbolId) {
        let parameters = self.program[id].body.map_or(&[][..], |body| body.parameters);
        let is_kernel = self.is_device_kernel(id);
        let attributes = &mut self.module.symbols[symbol].function_mut().attributes.parameters;
        for (&parameter, attributes) in parameters.iter().rev().zip(attributes.iter_mut().rev()) {
            attributes.noalias = self.program[parameter].ty.qualifiers().contains(Qualifiers::RESTRICT);
            attributes.grid_constant = is_kernel && self.program[parameter].symbol.is_grid_constant;
        }
    }

    pub fn inlining(&self, id: FunctionId) -> Option<cir::Inlining> {
        let function = &self.program[id];
        match function.attributes.inlining {
            Some(Inlining::Always) => Some(cir::Inlining::AlwaysInline),
            None if self.options.optimization_level > 0 => {
                function.is_inline.then_some(cir::Inlining::InlineHint)
            }
            Some(Inlining::Never) | None => Some(cir::Inlining::NoInline),
        }
    }
}
