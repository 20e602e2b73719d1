//! Parameters and local variables.

use chevronc_cir::{Access, AddressSpace, Op, SlotRole, SymbolId, TypeId, ValueId};
use chevronc_sema::tree::{
    Address, AddressBase, Constant, Expression, ExpressionKind, FunctionId, MemorySpace, Operand, Variable,
    VariableId,
};

use super::{BodyGenerator, Cleanup, NamedResult, Outcome, Place};
use crate::diag;
use crate::startup::is_initialized_at_run_time;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn receive_parameter(&mut self, function: FunctionId, id: VariableId, value: ValueId) {
        let parameter = &self.program[id];
        let place = if self.unit.receives_by_address(Some(function), parameter.ty) {
            Place::new(value, self.unit.align_of(parameter.ty))
        } else {
            self.located(parameter.at, |this| {
                let place = this.variable_slot(parameter, true);
                let value = this.fit(value, place);
                this.build().store(value, place.address, Access::NATURAL);
                place
            })
        };
        self.locals.insert(id, place);
    }

    pub(super) fn declare(&mut self, id: VariableId) {
        let variable = &self.program[id];
        if !variable.is_automatic() {
            return self.declare_static(id);
        }
        let initializer =
            variable.initializer.filter(|value| !matches!(value.kind, ExpressionKind::Uninitialized));
        let length = variable.dynamic_length.map(|length| self.full_value(length));
        let named_result = self.named_result.filter(|named| named.variable == id);
        let place = match (length, self.result) {
            (Some(length), _) => self.variable_length_array(variable, length),
            (None, Outcome::Value(result) | Outcome::InPlace(result)) if named_result.is_some() => result,
            (None, _) => self.variable_slot(variable, initializer.is_some()),
        };
        self.introduce_variable(id);
        self.describe_variable(id, place.address);
        self.locals.insert(id, place);
        if let Some(initializer) = initializer {
            self.initialize_local(place.qualified_as(variable.ty), variable, initializer, length);
        }
        if self.unit.destructor_of(variable.ty).is_some() {
            let cleanup = match length {
                Some(length) => Cleanup::DestroyElements(place, variable.ty, length),
                None => Cleanup::Destroy(place, variable.ty),
            };
            let is_owned = named_result.map(|_| self.raised_flag("result.owned"));
            if named_result.is_some() {
                self.named_result = Some(NamedResult { variable: id, is_owned });
            }
            self.open_cleanup(cleanup, is_owned);
        }
        if let Some(function) = variable.symbol.cleanup {
            self.open_cleanup(Cleanup::Call(function, place.address), None);
        }
    }

    /// Unlike a declaration, this leaves the initialiser's temporaries to the full expression around it.
    pub(super) fn keep(&mut self, id: VariableId) {
        let variable = &self.program[id];
        let place = self.variable_slot(variable, false);
        self.locals.insert(id, place);
        self.initialize(place, variable.initializer.expect("a kept value has an initialiser"));
    }

    fn initialize_local(
        &mut self,
        place: Place,
        variable: &Variable<'a>,
        initializer: Operand<'a>,
        length: Option<ValueId>,
    ) {
        if let Some(length) = length {
            self.full_expression(|this| this.initialize_elements(place, variable.ty, length, initializer));
        } else if let Some(constant) = self.constant_aggregate(variable, initializer) {
            let name = format!(
                "__const.{}.{}",
                self.unit.module.symbols[self.symbol].name(),
                self.name_of(variable)
            );
            self.copy_constant(place, constant, variable.ty, &name);
        } else if let Some(number @ (Constant::Integer(_) | Constant::Float(_))) = variable.value {
            // At run time `std::is_constant_evaluated()` would give another value.
            let number = self.located(initializer.at, |this| this.constant(number, variable.ty));
            self.store(number, place);
        } else {
            self.full_expression(|this| this.initialize(place, initializer));
        }
    }

    fn declare_static(&mut self, id: VariableId) {
        let variable = &self.program[id];
        if variable.space == MemorySpace::Shared {
            self.introduce_variable(id);
        }
        if !variable.is_defined {
            return;
        }
        self.unit.refer_to_variable(id, self.at);
        if !is_initialized_at_run_time(self.program, variable) {
            self.unit.emit_static_local(id);
        } else if variable.space == MemorySpace::Host {
            self.initialize_once(id);
        }
        // Upstream takes the address here. That is sound where no jump can pass the declaration by.
        let is_always_passed = self.cursor.position.block == self.cursor.body.entry();
        if variable.space == MemorySpace::Shared && self.unit.targets_vendor_gpu() && is_always_passed {
            let place = self.storage_of(id);
            self.locals.insert(id, place);
        }
    }

    pub(super) fn name_of(&self, variable: &Variable) -> &'a str {
        variable.name.map_or("", |name| self.program.text(name))
    }

    fn variable_slot(&mut self, variable: &Variable, is_initialized: bool) -> Place {
        let never_changes = variable.ty.is_const() || self.program.types.referent(variable.ty).is_some();
        let role = match (is_initialized, never_changes) {
            (false, _) => SlotRole::Plain,
            (true, false) => SlotRole::Initialized,
            (true, true) => SlotRole::Constant,
        };
        let (ty, align) = (self.unit.lower_type(variable.ty), self.unit.align_of_variable(variable));
        Place::new(self.raw_slot(ty, self.name_of(variable), align, role), align)
    }

    fn variable_length_array(&mut self, variable: &Variable, length: ValueId) -> Place {
        self.unit.reject_on_device(variable.at, diag::DeviceVariableLengthArray);
        let count = Some(self.convert(length, TypeId::U64));
        let byte_pointer = self.unit.module.types.pointer(TypeId::U8);
        let saved = self.build().value(Op::StackSave, byte_pointer);
        self.open_cleanup(Cleanup::RestoreStack(saved), None);

        let (ty, align) = (self.unit.lower_pointer_to(variable.ty), self.unit.align_of_variable(variable));
        let name = self.unit.module.names.intern(self.name_of(variable));
        Place::new(self.build().value(Op::Alloca { name, align, role: SlotRole::Plain, count }, ty), align)
    }

    /// The value of a braced list or a string, if it is known now.
    fn constant_aggregate(
        &self,
        variable: &Variable<'a>,
        initializer: &'a Expression<'a>,
    ) -> Option<Constant<'a>> {
        if !self.unit.is_aggregate(variable.ty) {
            return None;
        }
        let is_braced = matches!(initializer.kind, ExpressionKind::Aggregate(_) | ExpressionKind::String(_));
        let folded = || is_braced.then(|| chevronc_sema::fold(self.program, initializer)).flatten();
        variable.value.or_else(folded).filter(|&value| !self.points_to_shared(value))
    }

    /// Each block has its own `__shared__` variables, so no table in memory can hold their addresses.
    fn points_to_shared(&self, constant: Constant) -> bool {
        match constant {
            Constant::Address(Address { base: AddressBase::Variable(variable), .. }) => {
                self.program[variable].space == MemorySpace::Shared
            }
            Constant::Aggregate(parts) => parts.iter().any(|&(_, part)| self.points_to_shared(part)),
            _ => false,
        }
    }

    /// Where a variable is stored. For a reference, that is the pointer.
    pub fn storage_of(&mut self, id: VariableId) -> Place {
        if let Some(&place) = self.locals.get(&id) {
            return place;
        }
        let variable = &self.program[id];
        let symbol = self.unit.refer_to_variable(id, self.at);
        let ty = self.unit.lower_type(variable.ty);
        let address = self.symbol_address(symbol, ty);
        if variable.space == MemorySpace::Shared {
            self.describe_variable(id, address);
        }
        Place::new(address, self.unit.align_of_variable(variable))
    }

    /// A symbol's address, as a generic pointer to `pointee`.
    pub fn symbol_address(&mut self, symbol: SymbolId, pointee: TypeId) -> ValueId {
        let mut builder = self.build();
        let address = builder.get_global(symbol);
        let generic = builder.cast_space(address, AddressSpace::Default);
        builder.cast_pointee(generic, pointee)
    }
}
