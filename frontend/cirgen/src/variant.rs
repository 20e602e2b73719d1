//! The other entry points that the Itanium ABI gives a method. Most of them call the method's own symbol.

use chevronc_cir::{self as cir, Op, Symbol, SymbolId, ValueId};
use chevronc_sema::tree::{Arity, FunctionId, FunctionName, Linkage, Owner};

use crate::body::BodyGenerator;
use crate::diag;
use crate::generator::{Generator, Need};
use crate::linkage::Exposure;
use crate::mangle::{self, Spelling};
use crate::method_pointer::METHOD_ALIGN;
use crate::virtual_table::{Object, Tables};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    /// A constructor or destructor for a base. It leaves any virtual bases alone, and then takes a VTT after `this`.
    Base,
    /// A virtual destructor that also frees the object.
    Deleting,
    Thunk(Thunk),
}

/// Stands in a base's virtual table for an overrider that expects another `this`, or returns another class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Thunk {
    /// The fixed part comes first.
    pub this: Adjustment,
    /// The fixed part comes last.
    pub result: Adjustment,
    pub deletes: bool,
}

impl Thunk {
    /// If not, the table holds the function itself.
    pub fn adjusts(self) -> bool {
        !self.this.is_none() || !self.result.is_none()
    }
}

/// What is added to the address of an object, in bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Adjustment {
    pub fixed: i64,
    /// Where the rest is found, counting from the object's address point.
    pub slot: Option<i64>,
}

impl Adjustment {
    pub const NONE: Self = Self { fixed: 0, slot: None };

    pub fn is_none(self) -> bool {
        self == Self::NONE
    }
}

impl Generator<'_> {
    pub fn variant_symbol(&mut self, id: FunctionId, variant: Variant) -> SymbolId {
        if let Some(&symbol) = self.variants.get(&(id, variant)) {
            return symbol;
        }
        let name = match variant {
            Variant::Base => mangle::function(self.program, id, Spelling::Base),
            Variant::Deleting => mangle::function(self.program, id, Spelling::Deleting),
            Variant::Thunk(thunk) => mangle::thunk(self.program, id, thunk),
        };
        let mut lowered = self.lower_signature(self.program.signature(id), Some(id));
        if variant == Variant::Base && self.base_variant_takes_vtt(id) {
            self.insert_vtt(&mut lowered);
        }
        let mut symbol =
            Symbol::function(self.unused_name(&name), lowered.ty, self.location(self.program[id].at));
        symbol.function_mut().attributes = lowered.attributes;
        self.add_flags(id, &name, &mut symbol.function_mut().attributes);

        let method = self.function_exposure(id);
        // Any unit can write a thunk that only forwards, so none has to rely on another for one.
        let definition = match (variant, method.definition) {
            (Variant::Thunk(_), None | Some(cir::Linkage::AvailableExternally)) if !self.is_variadic(id) => {
                Some(cir::Linkage::LinkonceOdr)
            }
            (Variant::Thunk(_), Some(linkage)) => Some(self.companion_linkage(linkage)),
            (_, definition) => definition,
        };
        self.expose(&mut symbol, Exposure { definition, ..method });
        if definition.is_some() {
            symbol.align = Some(METHOD_ALIGN);
            self.needed.push_back(Need::Variant(id, variant));
        }
        let symbol = self.module.symbols.add(symbol);
        self.variants.insert((id, variant), symbol);
        symbol
    }

    pub fn base_variant_takes_vtt(&self, id: FunctionId) -> bool {
        let function = &self.program[id];
        matches!(function.name, FunctionName::Constructor | FunctionName::Destructor)
            && matches!(function.owner, Owner::Record(class) if !self.program[class].virtual_bases.is_empty())
    }

    fn is_variadic(&self, id: FunctionId) -> bool {
        self.program.signature(id).arity == Arity::Variadic
    }

    /// What a thunk calls.
    pub fn target_of(&mut self, id: FunctionId, thunk: Thunk) -> SymbolId {
        if thunk.deletes { self.variant_symbol(id, Variant::Deleting) } else { self.function_symbol(id) }
    }

    /// Emits what other units expect to find beside a method's definition.
    pub fn export_companions(&mut self, id: FunctionId) {
        let function = &self.program[id];
        let Owner::Record(class) = function.owner else { return };
        let is_exported = matches!(function.linkage, Linkage::External | Linkage::WeakOdr);
        if is_exported && matches!(function.name, FunctionName::Constructor | FunctionName::Destructor) {
            self.variant_symbol(id, Variant::Base);
        }
        let Some(virtuality) = function.virtuality else { return };
        if is_exported && function.name == FunctionName::Destructor {
            self.variant_symbol(id, Variant::Deleting);
        }
        let is_shared = function.linkage == Linkage::LinkonceOdr && !self.is_device();
        if (is_exported || is_shared) && !virtuality.overrides.is_empty() {
            for thunk in Tables::new(self.program, Object::complete(class)).thunks_of(id) {
                if thunk.adjusts() {
                    self.variant_symbol(id, Variant::Thunk(thunk));
                }
            }
        }
    }

    /// g++ puts thunks in the comdat group of their function, and a VTT in that of its vtable. If the linker picks
    /// our function or vtable, g++'s code needs our companions too, so the optimiser must not drop them.
    pub fn companion_linkage(&self, linkage: cir::Linkage) -> cir::Linkage {
        let may_be_dropped = linkage == cir::Linkage::LinkonceOdr && self.options.optimization_level > 0;
        if may_be_dropped && !self.is_device() { cir::Linkage::WeakOdr } else { linkage }
    }

    /// Variadic arguments cannot be passed on, so for those the body is generated once more.
    pub fn define_variant(&mut self, id: FunctionId, variant: Variant) {
        let (symbol, at) = (self.variant_symbol(id, variant), self.program[id].at);
        let has_own_body =
            self.is_variadic(id) || variant == Variant::Base && self.base_variant_takes_vtt(id);
        let mut generator = match has_own_body {
            true => BodyGenerator::for_function(self, id, symbol, Some(variant)),
            false => BodyGenerator::new(self, symbol, at),
        };
        match variant {
            Variant::Base if has_own_body => generator.function_body(id),
            Variant::Base => generator
                .forward(id, Thunk { this: Adjustment::NONE, result: Adjustment::NONE, deletes: false }),
            Variant::Deleting => generator.destroy_and_free(id),
            Variant::Thunk(thunk) if !has_own_body => generator.forward(id, thunk),
            Variant::Thunk(thunk) if thunk.result.is_none() => generator.function_body(id),
            Variant::Thunk(_) => {
                generator.unit.report(at, diag::VariadicCovariantThunk);
            }
        }
        generator.finish();
        if matches!(variant, Variant::Thunk(_)) {
            self.module.symbols[symbol].function_mut().inlining = self.inlining(id);
        }
    }
}

impl BodyGenerator<'_, '_> {
    fn forward(&mut self, id: FunctionId, thunk: Thunk) {
        let result = self.program.signature(id).result;
        let mut arguments = self.parameters();
        let this = &mut arguments[usize::from(self.unit.is_passed_by_address(result))];
        if !thunk.this.is_none() {
            self.receive_this(*this);
            let received = self.this();
            *this = self.adjust_this(received, thunk.this);
        }

        let target = self.unit.target_of(id, thunk);
        let mut value = self.build().call(target, &arguments);
        if let Some(derived) = value.filter(|_| !thunk.result.is_none()) {
            let ty = self.build().type_of(derived);
            value = Some(self.map_pointer(derived, ty, |this, derived| {
                let base = thunk.result.slot.map_or(derived, |slot| this.displace_by_slot(derived, slot));
                this.displace(base, thunk.result.fixed)
            }));
        }
        self.build().effect(Op::Return { value });
    }

    pub fn adjust_this(&mut self, this: ValueId, adjustment: Adjustment) -> ValueId {
        let base = self.displace(this, adjustment.fixed);
        adjustment.slot.map_or(base, |slot| self.displace_by_slot(base, slot))
    }
}
