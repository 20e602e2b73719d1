//! Checks a module, so that passes and back ends can rely on these rules:
//!
//! 1. **Symbols.** Whatever is referred to is in the module. A global has its initializer's type, and a body
//!    has its function's parameters. A declaration is `external` or `extern_weak`. An alias is for the host, and
//!    names a definition of its own kind that is no alias.
//! 2. **Constants** have the shape of their types.
//! 3. **Types.** Each operation's operands and results have the types that it is documented to take.
//! 4. **Blocks** end in exactly one terminator, which suits the region: `cir.yield` gives what the owner
//!    expects, `cir.condition` ends a loop's condition, and `cir.break`, `cir.continue` and `cir.case` have
//!    something to refer to. Branches stay in their region and never target its first block.
//! 5. **Values** are defined once, in the region of their use or one around it, and dominate their uses.
//!    Before the `flat` stage, a slot of fixed size need only be in such a region: a jump may pass over it.
//! 6. **Stages.** Language address spaces end with `source`. Regions, labels and their terminators end with
//!    `abi`, and so do the compound operations on vectors.
//! 7. **Exceptions** are for the host. `cir.begin_catch` is in a handler, and no label is in a cleanup. A landing
//!    pad starts its block, which only unwinding leads to.
//! 8. **Debug entries** refer to earlier entries of the kinds that their tags call for.
//!
//! All violations are collected, but at most one for each operation's types.

mod arithmetic;
mod asm;
mod constants;
mod debug;
mod dominance;
mod exceptions;
mod expectations;
mod memory;
mod regions;
mod typing;
mod vectors;

use crate::{
    AddressSpace, Architecture, Function, Global, Linkage, Location, Module, Stage, Symbol, SymbolId,
    SymbolKind, Type, TypeId, print_type,
};

/// A module that has passed [`verify`], and cannot change while this exists.
#[derive(Clone, Copy, Debug)]
pub struct Verified<'m>(&'m Module);

impl<'m> Verified<'m> {
    pub fn module(self) -> &'m Module {
        self.0
    }
}

impl std::ops::Deref for Verified<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    pub location: Location,
    /// It names the symbol that it was found in.
    pub message: String,
}

pub fn verify(module: &Module) -> Result<Verified<'_>, Vec<Violation>> {
    let mut verifier = Verifier {
        module,
        symbol: None,
        sound_constants: cranelift_entity::EntitySet::new(),
        sound_types: cranelift_entity::EntitySet::new(),
        violations: Vec::new(),
    };
    verifier.check(Location::UNKNOWN, Verifier::module_attributes);
    verifier.debug_entries();
    for (_, symbol) in module.symbols.iter() {
        verifier.symbol = Some(symbol);
        verifier.check(symbol.location, |verifier| verifier.symbol(symbol));
    }
    if verifier.violations.is_empty() { Ok(Verified(module)) } else { Err(verifier.violations) }
}

/// A rule's outcome: its complaint, if it has one.
type Check<T = ()> = Result<T, String>;

/// Returns the formatted complaint unless the condition holds.
macro_rules! require {
    ($condition:expr, $($complaint:tt)+) => {
        if !$condition {
            return Err(format!($($complaint)+));
        }
    };
}

use require;

struct Verifier<'m> {
    module: &'m Module,
    symbol: Option<&'m Symbol>,
    sound_constants: cranelift_entity::EntitySet<crate::ConstantId>,
    sound_types: cranelift_entity::EntitySet<TypeId>,
    violations: Vec<Violation>,
}

impl<'m> Verifier<'m> {
    fn check(&mut self, location: Location, rule: impl FnOnce(&mut Self) -> Check) {
        let outcome = rule(self);
        self.report(location, outcome);
    }

    fn report(&mut self, location: Location, outcome: Check) {
        if let Err(complaint) = outcome {
            let place = self.symbol.map(|symbol| format!("in '@{}': ", symbol.name())).unwrap_or_default();
            self.violations.push(Violation { location, message: place + &complaint });
        }
    }

    fn show(&self, ty: TypeId) -> String {
        print_type(self.module, ty)
    }

    fn same(&self, what: &str, actual: TypeId, expected: TypeId) -> Check {
        require!(actual == expected, "{what} has type {}, not {}", self.show(actual), self.show(expected));
        Ok(())
    }

    fn sized(&self, ty: TypeId) -> Check<u64> {
        let Some(layout) = self.module.types.layout(ty) else {
            return Err(format!("{} has no size", self.show(ty)));
        };
        require!(i64::try_from(layout.size).is_ok(), "{} is too large", self.show(ty));
        Ok(layout.size)
    }

    fn referenced(&self, id: SymbolId) -> Check<&'m Symbol> {
        let symbol = &self.module.symbols[id];
        require!(self.module.symbols.contains(id), "'@{}' has been removed from the module", symbol.name());
        Ok(symbol)
    }

    fn module_attributes(&mut self) -> Check {
        let module = self.module;
        require!(module.target.architecture().is_some(), "unsupported target '{}'", module.target.triple);
        for structor in module.constructors.iter().chain(&module.destructors) {
            let symbol = self.referenced(structor.function)?;
            require!(
                symbol.as_function().is_some(),
                "'@{}' must be a function to run at start or exit",
                symbol.name()
            );
        }
        Ok(())
    }

    fn symbol(&mut self, symbol: &'m Symbol) -> Check {
        require!(
            !symbol.name().is_empty() && !symbol.name().contains('\0'),
            "a symbol needs a name with no zero byte"
        );
        if symbol.is_definition() {
            require!(symbol.linkage != Linkage::ExternWeak, "a definition cannot be extern_weak");
        } else {
            let is_external = matches!(symbol.linkage, Linkage::External | Linkage::ExternWeak);
            require!(is_external, "a declaration cannot have {} linkage", symbol.linkage);
            require!(!symbol.comdat, "a declaration cannot be in a comdat");
        }
        self.type_in_stage(symbol.ty)?;
        if let Some(aliasee) = symbol.aliasee {
            self.alias(symbol, self.referenced(aliasee)?)?;
        }
        match &symbol.kind {
            SymbolKind::Global(global) => self.global(symbol, global),
            SymbolKind::Function(function) => self.function(symbol, function),
        }
    }

    fn alias(&self, alias: &Symbol, aliasee: &Symbol) -> Check {
        let is_amd = self.module.target.architecture() == Some(Architecture::Amdgpu);
        require!(!self.module.is_device() || is_amd, "this device's code cannot have an alias");
        require!(!alias.has_contents(), "an alias cannot have a body or an initializer");
        require!(
            aliasee.has_contents() && aliasee.linkage != Linkage::AvailableExternally,
            "an alias must name a definition, and '@{}' is not one",
            aliasee.name()
        );
        let kind = |symbol: &Symbol| symbol.as_global().map(|global| global.thread_local);
        require!(kind(alias) == kind(aliasee), "'@{}' is another kind of symbol", aliasee.name());
        Ok(())
    }

    fn global(&mut self, symbol: &Symbol, global: &Global) -> Check {
        self.space_in_stage(global.space)?;
        require!(self.module.types.as_function(symbol.ty).is_none(), "a global cannot have a function type");
        let Some(initializer) = global.initializer else { return Ok(()) };
        self.same("the initializer", self.module.constants[initializer].ty, symbol.ty)?;
        self.constant(initializer)
    }

    fn function(&mut self, symbol: &Symbol, function: &'m Function) -> Check {
        let Some(signature) = self.module.types.as_function(symbol.ty) else {
            return Err(format!("a function cannot have type {}", self.show(symbol.ty)));
        };
        self.parameter_attributes(&function.attributes, &signature.parameters, signature.result)?;
        let returns_void = signature.result == TypeId::VOID;
        require!(
            returns_void || !function.attributes.convention.is_kernel(),
            "a kernel cannot return a value"
        );
        let Some(body) = &function.body else { return Ok(()) };
        require!(!body[crate::Body::ROOT].blocks.is_empty(), "the body has no block");
        let parameters = body.parameters().iter().map(|&value| body.type_of(value));
        require!(
            parameters.eq(signature.parameters.iter().copied()),
            "the body's parameters are not the function's"
        );
        regions::check_body(self, body, signature.result, symbol.location);
        Ok(())
    }

    fn parameter_attributes(
        &self,
        attributes: &crate::CallAttributes,
        parameters: &[TypeId],
        result: TypeId,
    ) -> Check {
        require!(
            attributes.parameters.len() <= parameters.len(),
            "there are attributes for more parameters than exist"
        );
        let pairs = attributes.parameters.iter().zip(parameters).chain([(&attributes.result, &result)]);
        for (attributes, &ty) in pairs {
            let fits = match self.module.types[ty] {
                Type::Void => *attributes == crate::ParameterAttributes::NONE,
                Type::Pointer { .. } => attributes.extension.is_none(),
                Type::Bool | Type::Int(_) => !attributes.needs_pointer(),
                _ => !attributes.needs_pointer() && attributes.extension.is_none(),
            };
            require!(fits, "an attribute does not apply to a parameter or result of type {}", self.show(ty));
            if let Some((_, pointee)) = attributes.indirection {
                self.sized(pointee)?;
            }
        }
        Ok(())
    }

    fn space_in_stage(&self, space: AddressSpace) -> Check {
        let stage = self.module.stage;
        let is_lowered = !matches!(space, AddressSpace::Language(_));
        require!(
            is_lowered || stage == Stage::Source,
            "a language address space remains at the {stage} stage"
        );
        Ok(())
    }

    /// Looks through pointers, arrays and functions. A record's members are checked where they are used.
    fn type_in_stage(&mut self, ty: TypeId) -> Check {
        if self.sound_types.contains(ty) {
            return Ok(());
        }
        match &self.module.types[ty] {
            &Type::Pointer { pointee, space } => {
                self.space_in_stage(space)?;
                self.type_in_stage(pointee)?;
            }
            &Type::Array { element, .. } => self.type_in_stage(element)?,
            Type::Function(function) => {
                require!(!function.parameters.contains(&TypeId::VOID), "a parameter cannot have type !void");
                function
                    .parameters
                    .iter()
                    .chain([&function.result])
                    .try_for_each(|&ty| self.type_in_stage(ty))?;
            }
            _ => {}
        }
        self.sound_types.insert(ty);
        Ok(())
    }
}
