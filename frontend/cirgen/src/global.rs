//! Variables with static storage, at namespace scope and in functions.
//!
//! A device variable lives in its address space on the device. The host gets a *shadow* of it: a variable
//! with no value, whose address the runtime takes as the name of the real one.

use chevronc_cir::{
    self as cir, AddressSpace, ConstantId, ConstantValue, DeviceVariableKind, LanguageSpace, Retention,
    Symbol, SymbolId, VariableRegistration,
};
use chevronc_sema::tree::{
    Definition, Extent, Linkage, MemorySpace, Owner, Storage, Type, TypeKind, Variable, VariableId,
};

use crate::generator::{Generator, Need};
use crate::linkage::{Exposure, is_always_emitted, lower_linkage};
use crate::mangle;
use crate::startup::is_initialized_at_run_time;
use crate::types::part_types;

impl<'a> Generator<'a> {
    pub fn must_emit_variable(&self, id: VariableId) -> bool {
        let variable = &self.program[id];
        let is_root = is_always_emitted(variable.linkage, &variable.symbol)
            || is_needed_by_host(variable) && variable.space != MemorySpace::Host
            || is_initialized_at_run_time(self.program, variable);
        is_root && self.can_define_variable(variable) && !self.is_copied_to_device(variable)
    }

    fn can_define_variable(&self, variable: &Variable) -> bool {
        let is_here = variable.is_defined && variable.linkage != Linkage::AvailableExternally;
        is_here || self.is_unit_private(variable) && variable.value.is_some()
    }

    /// Device code may use a constant of the host, and gets a copy of its own.
    fn is_copied_to_device(&self, variable: &Variable) -> bool {
        self.is_device() && variable.space == MemorySpace::Host
    }

    fn is_shadow(&self, variable: &Variable) -> bool {
        !self.is_device() && variable.space != MemorySpace::Host
    }

    /// An automatic variable is one when a local class or a constant refers to its constant value.
    fn is_unit_private(&self, variable: &Variable) -> bool {
        variable.name.is_none() || variable.is_automatic() || self.is_copied_to_device(variable)
    }

    /// The variable's symbol, whose type may be that of another declaration with the same name. If the unit
    /// defines the variable, the definition will be emitted.
    pub fn variable_symbol(&mut self, id: VariableId) -> SymbolId {
        if let Some(symbol) = self.variables[id] {
            return symbol;
        }
        let variable = &self.program[id];
        if variable.symbol.is_weak_reference {
            return self.weak_reference(Definition::Variable(id), |this, name| {
                this.declare_variable(variable, name)
            });
        }
        let name = if let Some((holder, position)) = self.shared_holder(variable) {
            mangle::temporary(self.program, holder, position)
        } else if variable.name.is_none() || variable.is_automatic() {
            self.unused_name(".object")
        } else if is_static_on_device(variable) {
            self.with_unit_suffix(mangle::variable(self.program, id), "static")
        } else {
            mangle::variable(self.program, id)
        };
        let symbol = match self.module.symbols.find(&name) {
            Some(symbol) if self.module.symbols[symbol].as_global().is_some() => symbol,
            taken => {
                if taken.is_some() {
                    self.report_clash(&name, variable.at);
                }
                self.declare_variable(variable, &name)
            }
        };
        if self.can_define_variable(variable) {
            self.needed.push_back(Need::Definition(Definition::Variable(id)));
        }
        self.variables[id] = Some(symbol);
        symbol
    }

    /// A variable of a runtime library, of which only the address is needed.
    pub fn runtime_variable(&mut self, name: &str) -> SymbolId {
        let found = self.module.symbols.find(name);
        found.unwrap_or_else(|| {
            self.module.symbols.add(Symbol::global(name, cir::TypeId::U8, cir::Location::UNKNOWN))
        })
    }

    fn declare_variable(&mut self, variable: &'a Variable<'a>, name: &str) -> SymbolId {
        let ty = self.lower_type(variable.ty);
        // `extern struct Opaque x;` and `extern void x;` have an address and nothing else.
        let ty = if self.module.types.layout(ty).is_some() { ty } else { cir::TypeId::U8 };
        let mut symbol = Symbol::global(self.unused_name(name), ty, self.location(variable.at));
        symbol.global_mut().space = self.address_space(variable);
        self.describe_variable(variable, &mut symbol);
        self.module.symbols.add(symbol)
    }

    fn describe_variable(&mut self, variable: &'a Variable<'a>, symbol: &mut Symbol) {
        symbol.align = Some(self.align_of_variable(variable));
        symbol.global_mut().thread_local = variable.storage == Storage::Thread;
        symbol.global_mut().constant = self.is_read_only(variable);
        symbol.global_mut().registration = self.registration(variable, symbol.name());
        let exposure = self.variable_exposure(variable);
        self.expose(symbol, exposure);
        if self.is_shadow(variable) {
            self.hide_shadow_if_asked(symbol, exposure);
        }
        self.place_in_object(symbol, exposure);
    }

    pub fn define_variable(&mut self, id: VariableId) {
        let variable = &self.program[id];

        // What the value refers to comes first.
        let value = self.initial_value(variable);
        let symbol = self.variable_symbol(id);
        if self.module.symbols[symbol].is_definition() {
            let name = self.module.symbols[symbol].name().to_owned();
            return self.report_clash(&name, variable.at);
        }

        // Another declaration of the same name may have made the symbol.
        let mut definition = self.module.symbols[symbol].clone();
        self.describe_variable(variable, &mut definition);
        definition.ty = self.module.constants[value].ty;
        definition.location.scope = self.global_description(id);
        definition.global_mut().initializer = Some(value);
        if self.is_device()
            && definition.global_mut().registration.is_some()
            && !definition.linkage.is_local()
        {
            definition.global_mut().externally_initialized = !variable.is_constexpr;
            if variable.is_constexpr && variable.is_used_by_host {
                definition.retention = Some(Retention::CompilerUsed);
            }
        }
        self.module.symbols[symbol] = definition;

        if is_initialized_at_run_time(self.program, variable) {
            self.initialize_at_run_time(id);
        }
    }

    fn initial_value(&mut self, variable: &Variable<'a>) -> ConstantId {
        let has_no_value = match variable.space {
            MemorySpace::Shared => true,
            MemorySpace::Device | MemorySpace::Constant => self.is_shadow(variable),
            MemorySpace::Host | MemorySpace::Managed => false,
        };
        let flexible =
            variable.value.zip(variable.initializer.and_then(|value| self.program.flexible_part(value)));
        let grown =
            flexible.map(|(value, array)| self.flexible_constant(value, variable.ty, array, variable.at));
        match variable.value {
            _ if has_no_value => {
                let ty = match grown {
                    Some(grown) => self.module.constants[grown].ty,
                    None => self.lower_type(variable.ty),
                };
                self.module.constants.intern(ty, ConstantValue::Undef)
            }
            Some(value) => grown.unwrap_or_else(|| self.lower_constant(value, variable.ty, variable.at)),
            // C's tentative `int table[];`
            None if let TypeKind::Array(element, Extent::Unknown) = self.program.types.kind(variable.ty) => {
                let element = self.lower_type(element);
                let array = self.module.types.array(element, 1);
                self.module.zero_constant(array)
            }
            None => self.zero_constant(variable.ty, variable.at),
        }
    }

    fn address_space(&self, variable: &Variable) -> AddressSpace {
        if !self.is_device() {
            return AddressSpace::Default;
        }
        AddressSpace::Language(match variable.space {
            MemorySpace::Shared => LanguageSpace::OffloadLocal,
            MemorySpace::Constant => LanguageSpace::OffloadConstant,
            MemorySpace::Host if self.is_read_only(variable) => LanguageSpace::OffloadConstant,
            MemorySpace::Host | MemorySpace::Device | MemorySpace::Managed => LanguageSpace::OffloadGlobal,
        })
    }

    fn is_read_only(&self, variable: &Variable) -> bool {
        match variable.space {
            _ if self.is_shadow(variable) => false,
            MemorySpace::Constant => true,
            MemorySpace::Shared | MemorySpace::Managed => false,
            MemorySpace::Host | MemorySpace::Device => {
                let is_reference = self.program.types.referent(variable.ty).is_some();
                variable.value.is_some() && (is_reference || self.never_changes(variable.ty))
            }
        }
    }

    fn never_changes(&self, ty: Type) -> bool {
        ty.is_const() && !ty.is_volatile() && !self.has_mutable_field(ty) && self.destructor_of(ty).is_none()
    }

    fn has_mutable_field(&self, ty: Type) -> bool {
        let types = &self.program.types;
        let TypeKind::Record(record) = types.kind(types.innermost_element(ty)) else { return false };
        self.program[record].fields.iter().any(|&field| self.program[field].is_mutable)
            || part_types(self.program, record).any(|part| self.has_mutable_field(part))
    }

    /// The unit that defines a variable registers it. A function's statics are for the device alone.
    fn registration(&mut self, variable: &Variable, name: &str) -> Option<VariableRegistration> {
        let kind = match variable.space {
            MemorySpace::Host | MemorySpace::Shared => return None,
            MemorySpace::Managed => DeviceVariableKind::Managed,
            _ if is_local(variable) || variable.name.is_none() || !self.can_define_variable(variable) => {
                return None;
            }
            MemorySpace::Device => DeviceVariableKind::Device,
            MemorySpace::Constant => DeviceVariableKind::Constant,
        };
        let external = !self.can_define_variable(variable);
        Some(VariableRegistration { device_name: self.module.names.intern(name), kind, external })
    }

    pub fn variable_exposure(&self, variable: &'a Variable<'a>) -> Exposure<'a> {
        let linkage = || lower_linkage(self.variable_linkage(variable), &variable.symbol);
        Exposure {
            definition: self.can_define_variable(variable).then(linkage),
            attributes: &variable.symbol,
            is_found_by_runtime: self.is_device() && variable.space != MemorySpace::Shared,
        }
    }

    /// The temporary of a reference that several units define is one object, as the reference is.
    pub fn shared_holder(&self, temporary: &Variable) -> Option<(VariableId, u32)> {
        temporary.holder.filter(|&(holder, _)| {
            matches!(self.variable_linkage(&self.program[holder]), Linkage::LinkonceOdr | Linkage::WeakOdr)
        })
    }

    fn variable_linkage(&self, variable: &Variable) -> Linkage {
        if self.shared_holder(variable).is_some() {
            return Linkage::LinkonceOdr;
        }
        // Each unit has a device image of its own, so its shadows must not merge with another unit's.
        if self.is_unit_private(variable) || self.is_shadow(variable) && !self.has_relocatable_device_code() {
            return Linkage::Internal;
        }
        let is_registered = is_needed_by_host(variable) && variable.space != MemorySpace::Shared;
        match variable.owner {
            Owner::Function(function) => match self.program[function].linkage {
                Linkage::External | Linkage::Internal => Linkage::Internal,
                Linkage::LinkonceOdr | Linkage::WeakOdr | Linkage::AvailableExternally => {
                    Linkage::LinkonceOdr
                }
            },
            _ if variable.linkage == Linkage::Internal && self.is_device() && is_registered => {
                Linkage::External
            }
            _ => variable.linkage,
        }
    }
}

/// A managed variable has no memory until the host has registered it, even if only kernels use it.
fn is_needed_by_host(variable: &Variable) -> bool {
    variable.is_used_by_host || variable.space == MemorySpace::Managed
}

fn is_static_on_device(variable: &Variable) -> bool {
    let is_registered =
        !matches!(variable.space, MemorySpace::Host | MemorySpace::Shared) && !is_local(variable);
    is_registered && variable.linkage == Linkage::Internal
}

pub fn is_local(variable: &Variable) -> bool {
    matches!(variable.owner, Owner::Function(_))
}
