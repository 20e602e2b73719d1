//! Calls.

use chevronc_cir::{self as cir, CallAttributes, Op, TypeId, ValueId};
use chevronc_sema::tree::{
    Address, AddressBase, Arity, Call, Callee, Constant, Conversion, ExpressionKind, FunctionId,
    FunctionName, Operand, Operator, Order, Owner, Signature, Type,
};

use super::{BodyGenerator, Place, Role, Temporary};
use crate::signature::LoweredSignature;
use crate::variant::Variant;
use crate::wrong_callee::Purpose;

/// A callee that has been evaluated, and waits for its arguments.
pub struct Invocation<'a> {
    pub callee: cir::Callee,
    pub signature: &'a Signature<'a>,
    /// Absent for a call through a pointer.
    pub function: Option<FunctionId>,
    /// Arguments that come before the written ones: `this` and a VTT, or an allocation's size.
    pub leading: Vec<ValueId>,
}

/// An argument that has been evaluated.
#[derive(Clone, Copy)]
pub struct Argument {
    pub(super) ty: Type,
    pub(super) passed: Passed,
}

#[derive(Clone, Copy)]
pub(super) enum Passed {
    Value(ValueId),
    /// It is loaded right before the call, where the calling convention can do without the load.
    Record(Place),
}

impl<'a> BodyGenerator<'_, 'a> {
    /// Returns a scalar result, or the address that a reference is bound to. A record goes to `destination`.
    pub(super) fn call(&mut self, call: &Call<'a>, destination: Option<Place>) -> Option<ValueId> {
        if let Some(object) = self.only_passes_on(call) {
            return Some(self.address(object));
        }
        let early = (call.order == Order::RightToLeft).then(|| self.arguments_backwards(call.arguments));
        let invocation = match call.callee {
            Callee::Direct(function) if let Some(name) = self.labelled_intrinsic(function) => {
                return self.call_labelled_intrinsic(name, function, call.arguments);
            }
            Callee::Direct(function) => match self.builtin(function) {
                Some(builtin) => return self.call_builtin(builtin, function, call.arguments),
                None => self.invocation_of(function),
            },
            Callee::Method(function, object) if self.program[function].has_this => {
                let this = self.address(object);
                Invocation { leading: vec![this], ..self.invocation_of(function) }
            }
            Callee::Method(function, object) => {
                self.discard(object);
                self.invocation_of(function)
            }
            Callee::Indirect(pointer) if let Some(function) = self.named_function(pointer) => {
                self.invocation_of(function)
            }
            Callee::Indirect(pointer) => {
                let address = self.value(pointer);
                self.check_callee_later(address, Purpose::Call);
                self.invocation_through(address, pointer.ty)
            }
            Callee::Virtual(function, object) => {
                let object = self.address(object);
                self.virtual_invocation(object, function, None)
            }
            Callee::MethodPointer(object, pointer) => self.invocation_through_member(object, pointer),
        };
        match early {
            Some(arguments) => self.invoke_with(invocation, &arguments, destination),
            None => self.invoke(invocation, call.arguments, destination),
        }
    }

    /// The function behind a template's argument or a `constexpr` pointer. A direct call of it can be inlined, which
    /// the `cpu` device needs for one that has a barrier or a warp operation.
    fn named_function(&self, pointer: Operand<'a>) -> Option<FunctionId> {
        if !self.unit.is_device() {
            return None;
        }
        let Constant::Address(Address { base: AddressBase::Function(function), offset: 0 }) =
            chevronc_sema::fold(self.program, pointer)?
        else {
            return None;
        };
        let called = self.program.types.signature(self.program.types.pointee(pointer.ty)?)?;
        let own = self.program.signature(function);
        let is_same = (called.result, called.parameters) == (own.result, own.parameters);
        (is_same && self.builtin(function).is_none()).then_some(function)
    }

    /// The operand of `std::move` or one of its kind, which is worth no call even without optimisation.
    fn only_passes_on(&self, call: &Call<'a>) -> Option<Operand<'a>> {
        let (Callee::Direct(id), &[operand]) = (call.callee, call.arguments) else { return None };
        let (function, types) = (&self.program[id], &self.program.types);
        let Owner::Namespace(namespace) = function.owner else { return None };
        let is_cast = function.instance.is_some()
            && matches!(self.unit.identifier(id)?, "move" | "forward" | "move_if_noexcept" | "as_const")
            && self.program[namespace].name.is_some_and(|name| self.program.text(name) == "std")
            && self.program.unit.is_system(function.at)
            && types.referent(self.program.signature(id).result)?.unqualified() == operand.ty.unqualified();
        (is_cast && operand.is_glvalue()).then_some(operand)
    }

    pub(super) fn invocation_of(&mut self, function: FunctionId) -> Invocation<'a> {
        Invocation {
            callee: cir::Callee::Direct(self.unit.refer_to_function(function, self.at)),
            signature: self.program.signature(function),
            function: Some(function),
            leading: Vec::new(),
        }
    }

    /// Prepares a call of a constructor or a destructor.
    pub(super) fn invocation_on(&mut self, object: Place, function: FunctionId) -> Invocation<'a> {
        let (symbol, vtt) = match object.role {
            Role::Base { vtt } if vtt.is_some() || !self.unit.can_define(function) => {
                self.unit.note_reference(function, self.at);
                (self.unit.variant_symbol(function, Variant::Base), vtt)
            }
            _ => (self.unit.refer_to_function(function, self.at), None),
        };
        Invocation {
            callee: cir::Callee::Direct(symbol),
            signature: self.program.signature(function),
            function: Some(function),
            leading: [object.address].into_iter().chain(vtt).collect(),
        }
    }

    pub fn invocation_through(&self, address: ValueId, pointer: Type) -> Invocation<'a> {
        let types = &self.program.types;
        let signature = types.pointee(pointer).and_then(|pointee| types.signature(pointee));
        Invocation {
            callee: cir::Callee::Indirect(address),
            signature: signature.expect("the callee points to a function"),
            function: None,
            leading: Vec::new(),
        }
    }

    pub fn invoke(
        &mut self,
        invocation: Invocation<'a>,
        arguments: &[Operand<'a>],
        destination: Option<Place>,
    ) -> Option<ValueId> {
        // Braces and operators order their operands, so a later one must not change the value of an earlier one.
        let name = invocation.function.map(|function| self.program[function].name);
        let is_ordered = matches!(name, Some(FunctionName::Constructor | FunctionName::Operator(_)));
        let last_change = arguments.iter().rposition(|argument| is_ordered && may_have_effects(argument));
        let (settled, rest) = arguments.split_at(last_change.unwrap_or(0));
        let mut arguments: Vec<_> = settled.iter().map(|argument| self.settled_argument(argument)).collect();
        arguments.extend(self.arguments(rest));
        let must_stay = invocation.function.is_some_and(|function| self.is_explicit_allocation(function));
        self.invoke_flagged(
            invocation,
            &arguments,
            destination,
            must_stay.then_some(cir::FunctionFlag::NoBuiltin),
        )
    }

    /// Only a `new` expression or the library's allocator may leave out a call of `::operator new`.
    fn is_explicit_allocation(&self, callee: FunctionId) -> bool {
        use Operator::{Delete, DeleteArray, New, NewArray};
        matches!(self.program[callee].name, FunctionName::Operator(New | NewArray | Delete | DeleteArray))
            && self.program[callee].owner == Owner::GLOBAL
            && !self.program.unit.is_system(self.at)
    }

    pub(super) fn invoke_with(
        &mut self,
        invocation: Invocation<'a>,
        arguments: &[Argument],
        destination: Option<Place>,
    ) -> Option<ValueId> {
        self.invoke_flagged(invocation, arguments, destination, None)
    }

    fn invoke_flagged(
        &mut self,
        invocation: Invocation<'a>,
        arguments: &[Argument],
        destination: Option<Place>,
        flag: Option<cir::FunctionFlag>,
    ) -> Option<ValueId> {
        let Invocation { callee, signature, function, leading: mut values } = invocation;
        let mut lowered = self.call_signature(signature, function, arguments);
        lowered.attributes.flags.extend(flag);
        match (function, &values[..]) {
            (None, &[this]) => self.unit.insert_this(&mut lowered, self.cursor.type_of(this)),
            (Some(function), [_, _]) if self.unit.base_variant_takes_vtt(function) => {
                self.unit.insert_vtt(&mut lowered)
            }
            _ => {}
        }
        if let Some(kernel) = function.filter(|&function| self.unit.is_stub(function)) {
            lowered.attributes.kernel_name = Some(self.unit.device_name(kernel));
        }
        if self.unit.is_passed_by_address(signature.result) {
            let object =
                destination.unwrap_or_else(|| self.temporary_slot(signature.result, Temporary::Aggregate));
            values.insert(0, object.address);
        }

        let passed = if self.unit.is_device() { signature.parameters.len() } else { arguments.len() };
        for argument in arguments.iter().take(passed) {
            if values.len() == lowered.attributes.parameters.len() {
                lowered.attributes.parameters.push(self.unit.value_attributes(argument.ty));
            }
            values.push(match argument.passed {
                Passed::Value(value) => value,
                Passed::Record(place) => self.load(place),
            });
        }
        let result = self.emit_call(callee, lowered, values);
        if let (Some(record), Some(destination)) = (result, destination) {
            self.store(record, destination);
        }
        // An overrider may return even if the function that it overrides does not.
        let is_direct = matches!(callee, cir::Callee::Direct(_));
        if is_direct && function.is_some_and(|function| self.program[function].attributes.never_returns) {
            self.build().effect(Op::Unreachable);
        }
        result
    }

    /// In C, a call that saw no prototype passes its own arguments, whatever is declared later.
    fn call_signature(
        &mut self,
        signature: &Signature,
        function: Option<FunctionId>,
        arguments: &[Argument],
    ) -> LoweredSignature {
        let mut passed = arguments.iter().map(|argument| argument.ty);
        let mut agrees = |&parameter: &Type| {
            passed.next().is_some_and(|ty| self.unit.lower_type(ty) == self.unit.lower_type(parameter))
        };
        let has_prototype = self.program.unit.language.is_cxx()
            || signature.parameters.iter().all(&mut agrees)
                && (signature.arity == Arity::Variadic
                    || signature.arity == Arity::Fixed && passed.next().is_none());
        if has_prototype {
            return self.unit.lower_signature(signature, function);
        }
        let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
        self.unit.lower_signature(&Signature { parameters: &parameters, ..*signature }, function)
    }

    pub(super) fn arguments(&mut self, arguments: &[Operand<'a>]) -> Vec<Argument> {
        arguments
            .iter()
            .map(|argument| Argument { ty: argument.ty, passed: self.argument(argument) })
            .collect()
    }

    fn arguments_backwards(&mut self, arguments: &[Operand<'a>]) -> Vec<Argument> {
        let mut arguments: Vec<_> =
            arguments.iter().rev().map(|argument| self.settled_argument(argument)).collect();
        arguments.reverse();
        arguments
    }

    /// An argument whose value is taken now, and not right before the call.
    fn settled_argument(&mut self, argument: Operand<'a>) -> Argument {
        let is_read_late = matches!(argument.kind, ExpressionKind::Convert(Conversion::Load, _))
            && self.unit.is_aggregate(argument.ty)
            && !self.unit.is_passed_by_address(argument.ty);
        let passed = match is_read_late {
            true => Passed::Record(self.temporary(argument, Temporary::Aggregate)),
            false => self.argument(argument),
        };
        Argument { ty: argument.ty, passed }
    }

    fn argument(&mut self, argument: Operand<'a>) -> Passed {
        if argument.is_glvalue() || !self.unit.is_aggregate(argument.ty) {
            Passed::Value(self.value_or_address(argument))
        } else if self.unit.is_passed_by_address(argument.ty) {
            Passed::Value(self.temporary(argument, Temporary::Aggregate).address)
        } else {
            Passed::Record(self.aggregate_in_memory(argument))
        }
    }

    /// Calls a runtime library's function whose parameters have the types of `arguments`.
    pub fn call_runtime(&mut self, name: &str, arguments: &[ValueId], result: TypeId) -> Option<ValueId> {
        let parameters: Vec<_> = arguments.iter().map(|&argument| self.cursor.type_of(argument)).collect();
        let ty = self.unit.module.types.function(&parameters, result);
        let callee = cir::Callee::Direct(self.unit.runtime_function(name, ty, self.at));
        self.emit_call(
            callee,
            LoweredSignature { ty, attributes: CallAttributes::default() },
            arguments.to_vec(),
        )
    }

    /// A callee whose own type is not the call's is cast first.
    pub fn emit_call(
        &mut self,
        callee: cir::Callee,
        signature: LoweredSignature,
        arguments: Vec<ValueId>,
    ) -> Option<ValueId> {
        let LoweredSignature { ty, mut attributes } = signature;
        let callee = match callee {
            cir::Callee::Direct(symbol) if self.unit.module.symbols[symbol].ty == ty => callee,
            cir::Callee::Direct(symbol) => cir::Callee::Indirect(self.symbol_address(symbol, ty)),
            cir::Callee::Indirect(address) => cir::Callee::Indirect(self.build().cast_pointee(address, ty)),
        };
        if self.unit.is_device() {
            attributes.flags.extend(self.unit.device_flags());
        }
        self.build().call_with(cir::Call { callee, arguments, attributes })
    }
}

/// False only for what plainly has none.
fn may_have_effects(operand: Operand) -> bool {
    use ExpressionKind::*;
    match operand.kind {
        Variable(_) | Integer(_) | Float(_) | String(_) | This | Zero => false,
        Convert(_, inner) | Field(inner, _) | Dereference(inner) | AddressOf(inner) | Negate(inner) => {
            may_have_effects(inner)
        }
        Index(left, right) | Arithmetic(_, left, right) => may_have_effects(left) || may_have_effects(right),
        _ => true,
    }
}
