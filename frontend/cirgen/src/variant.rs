//! The other entry points that the Itanium ABI gives a method. Each one calls the method's own symbol.

use chevronc_cir::{self as cir, Op, Symbol, SymbolId};
use chevronc_sema::tree::{FunctionId, FunctionName, Linkage, Owner};

use crate::body::BodyGenerator;
use crate::generator::{Generator, Need};
use crate::linkage::Exposure;
use crate::mangle::{self, Spelling};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    /// A constructor or destructor for a base. With no virtual bases, it does what the complete one does.
    Base,
    /// A virtual destructor that also frees the object.
    Deleting,
    Thunk(Thunk),
}

/// Stands in a base's virtual table for an overrider that expects another `this`, or returns another class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Thunk {
    /// Subtracted from `this`.
    pub this_offset: u64,
    /// Added to the result.
    pub result_offset: u64,
    pub deletes: bool,
}

impl Generator<'_> {
    pub fn variant_symbol(&mut self, id: FunctionId, variant: Variant) -> SymbolId {
        if let Some(&symbol) = self.variants.get(&(id, variant)) {
            return symbol;
        }
        let name = self.variant_name(id, variant);
        let lowered = self.lower_signature(self.program.signature(id), Some(id));
        let mut symbol =
            Symbol::function(self.unused_name(&name), lowered.ty, self.location(self.program[id].at));
        symbol.function_mut().attributes = lowered.attributes;
        self.add_flags(id, &name, &mut symbol.function_mut().attributes);

        let method = self.function_exposure(id);
        // Any unit can write a thunk, so none has to rely on another for one.
        let definition = match (variant, method.definition) {
            (Variant::Thunk(_), Some(cir::Linkage::External)) => Some(cir::Linkage::WeakOdr),
            (Variant::Thunk(_), None | Some(cir::Linkage::AvailableExternally)) => {
                Some(cir::Linkage::LinkonceOdr)
            }
            (_, definition) => definition,
        };
        self.expose(&mut symbol, Exposure { definition, ..method });
        if definition.is_some() {
            self.needed.push_back(Need::Variant(id, variant));
        }
        let symbol = self.module.symbols.add(symbol);
        self.variants.insert((id, variant), symbol);
        symbol
    }

    fn variant_name(&self, id: FunctionId, variant: Variant) -> String {
        let mangled = |spelling| mangle::function(self.program, id, spelling);
        let Thunk { this_offset, result_offset, deletes } = match variant {
            Variant::Base => return mangled(Spelling::Base),
            Variant::Deleting => return mangled(Spelling::Deleting),
            Variant::Thunk(thunk) => thunk,
        };
        let spelling = if deletes { Spelling::Deleting } else { Spelling::Plain };
        let result_offset = (result_offset > 0).then_some(result_offset as i64);
        mangle::thunk(self.program, id, spelling, -(this_offset as i64), result_offset)
    }

    /// Emits what other units expect to find beside a method's definition.
    pub fn export_companions(&mut self, id: FunctionId) {
        let function = &self.program[id];
        let (Owner::Record(class), Linkage::External | Linkage::Merged) = (function.owner, function.linkage)
        else {
            return;
        };
        if matches!(function.name, FunctionName::Constructor | FunctionName::Destructor) {
            self.variant_symbol(id, Variant::Base);
        }
        if function.virtuality.is_some() {
            self.export_virtual_entries(class, id);
        }
    }

    pub fn define_variant(&mut self, id: FunctionId, variant: Variant) {
        let function = &self.program[id];
        let symbol = self.variant_symbol(id, variant);
        let is_variadic =
            self.module.types.as_function(self.module.symbols[symbol].ty).is_some_and(|ty| ty.variadic);
        let mut generator = match variant {
            // Variadic arguments cannot be passed on, so the body is generated once more.
            Variant::Base if is_variadic => BodyGenerator::for_function(self, id, symbol),
            _ => BodyGenerator::new(self, symbol, function.at),
        };
        match variant {
            Variant::Base if is_variadic => generator.function_body(id),
            Variant::Base => {
                generator.forward(id, Thunk { this_offset: 0, result_offset: 0, deletes: false })
            }
            Variant::Deleting => generator.destroy_and_free(id),
            Variant::Thunk(_) if is_variadic => {
                generator
                    .unit
                    .report(function.at, "a variadic function cannot override one of a secondary base");
            }
            Variant::Thunk(thunk) => generator.forward(id, thunk),
        }
        generator.finish();
    }
}

impl BodyGenerator<'_, '_> {
    fn forward(&mut self, id: FunctionId, thunk: Thunk) {
        let result = self.program.signature(id).result;
        let mut arguments = self.parameters();
        let this = &mut arguments[usize::from(self.unit.is_passed_by_address(result))];
        *this = self.displace(*this, -(thunk.this_offset as i64));

        let target = if thunk.deletes {
            self.unit.variant_symbol(id, Variant::Deleting)
        } else {
            self.unit.function_symbol(id)
        };
        let value = self.build().call(target, &arguments).map(|value| match thunk.result_offset {
            0 => value,
            offset => {
                let ty = self.build().type_of(value);
                self.map_pointer(value, ty, |this, derived| this.displace(derived, offset as i64))
            }
        });
        self.build().effect(Op::Return { value });
    }

    fn destroy_and_free(&mut self, destructor: FunctionId) {
        let this = self.parameters();
        let complete = self.unit.function_symbol(destructor);
        self.build().call(complete, &this);
        match self.unit.deallocator_of(destructor) {
            Some(deallocator) => self.deallocate(deallocator, this[0]),
            // Nothing on this side can have allocated the object.
            None => self.build().effect(Op::Trap),
        }
    }
}

impl Generator<'_> {
    fn deallocator_of(&self, destructor: FunctionId) -> Option<FunctionId> {
        let Owner::Record(class) = self.program[destructor].owner else { return None };
        self.program[class].deallocator.filter(|&deallocator| self.exists_on_this_side(deallocator))
    }
}
