//! Rewrites one function's parameters, returns and calls to follow their plans.

use std::rc::Rc;

use chevronc_cir::{
    Body, Call, Callee, CastKind, ConstantValue, Indirection, Module, Op, OpId, SlotRole, SymbolId, TypeId,
    ValueId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::homes::{Homes, Place, Values, is_plain, place, plain_store, temporary};
use super::plan::{Passing, Plan, Signature, function_type};
use super::planner::Planner;
use super::shape::is_aggregate;
use crate::support::rewrite::{Rewriter, edit};

pub fn lower(module: &mut Module, planner: &mut Planner, function: SymbolId, mut body: Body) -> Body {
    let own = planner.function(module, function);
    let Survey { calls, loads } = survey(module, planner, &mut body);
    if own.is_direct() && calls.is_empty() && loads.is_empty() {
        return body;
    }
    let homes = Homes::new(&body, |op| match &body[op].op {
        Op::Call(call) => {
            calls.get(&op).map_or_else(Values::new, |plan| by_bytes(&call.arguments, &plan.arguments))
        }
        Op::Return { value } => by_bytes(value.as_slice(), std::slice::from_ref(&own.result)),
        _ => Values::new(),
    });
    let result = function_type(&module.types, module.symbols[function].ty).result;
    let location = module.symbols[function].location.without_scope();
    let mut lowering =
        Lowering { own, calls, loads, homes, result_address: None, dropped: FxHashSet::default() };
    edit(module, body, |rewriter| {
        rewriter.location = location;
        lowering.reserve_homes(rewriter);
        lowering.receive_parameters(rewriter, result);
        let is_affected = |op: &Op| {
            matches!(
                op,
                Op::Call(_) | Op::Return { .. } | Op::Load { .. } | Op::Store { .. } | Op::Alloca { .. }
            )
        };
        rewriter.replace_each(is_affected, |rewriter, op| lowering.operation(rewriter, op));
    })
}

struct Survey {
    /// The calls in which some value does not stay as it is.
    calls: FxHashMap<OpId, Rc<Plan>>,
    /// The loads of aggregates.
    loads: FxHashSet<OpId>,
}

/// Plans every call and restates its attributes, which for most calls is all.
fn survey(module: &mut Module, planner: &mut Planner, body: &mut Body) -> Survey {
    let mut survey = Survey { calls: FxHashMap::default(), loads: FxHashSet::default() };
    for &op in body.live_blocks().into_iter().flat_map(|block| &body.blocks[block].ops) {
        let operation = &mut body.ops[op];
        match &mut operation.op {
            Op::Call(call) => {
                let callee = callee_type(module, |value| body.values[value], call.callee);
                let arguments = call.arguments.iter().map(|&argument| body.values[argument]);
                let plan =
                    planner.plan(module, Signature::new(&module.types, callee, arguments, &call.attributes));
                plan.lower_attributes(&mut call.attributes);
                if !plan.is_direct() {
                    survey.calls.insert(op, plan);
                }
            }
            Op::Load { access, .. }
                if is_plain(*access)
                    && operation
                        .results
                        .iter()
                        .any(|value| is_aggregate(&module.types, body.values[value])) =>
            {
                survey.loads.insert(op);
            }
            _ => {}
        }
    }
    survey
}

fn callee_type(module: &Module, type_of: impl Fn(ValueId) -> TypeId, callee: Callee) -> TypeId {
    match callee {
        Callee::Direct(function) => module.symbols[function].ty,
        Callee::Indirect(pointer) => module.types.pointee(type_of(pointer)).expect("a callee is a pointer"),
    }
}

fn by_bytes(values: &[ValueId], passings: &[Passing]) -> Values {
    let pairs = values.iter().zip(passings);
    pairs.filter(|(_, passing)| passing.goes_through_memory()).map(|(&value, _)| value).collect()
}

struct Lowering {
    own: Rc<Plan>,
    calls: FxHashMap<OpId, Rc<Plan>>,
    loads: FxHashSet<OpId>,
    homes: Homes,
    result_address: Option<ValueId>,
    /// The slot and the store of each parameter that is used where the caller put it.
    dropped: FxHashSet<OpId>,
}

impl Lowering {
    fn reserve_homes(&mut self, rewriter: &mut Rewriter) {
        let mut values = Vec::new();
        rewriter.body.walk(Body::ROOT, &mut |op, operation| {
            let returns_bytes = self.calls.get(&op).is_some_and(|plan| plan.result.goes_through_memory());
            if returns_bytes || self.loads.contains(&op) {
                values.extend(operation.results.first());
            }
        });
        self.homes.reserve(rewriter, values);
    }

    fn receive_parameters(&mut self, rewriter: &mut Rewriter, result: TypeId) {
        let entry = rewriter.body.entry();
        let is_slot = |&op: &OpId| matches!(rewriter.body[op].op, Op::Alloca { count: None, .. });
        let slots = rewriter.body[entry].ops.iter().copied().filter(is_slot);
        let mut slots: FxHashMap<_, _> = slots.map(|slot| (rewriter.body.result(slot), slot)).collect();
        // Where the stack is a space of its own, code reaches a slot through a cast.
        for &op in &rewriter.body[entry].ops {
            if let Op::Cast { kind: CastKind::AddressSpace, operand } = rewriter.body[op].op
                && let Some(&slot) = slots.get(&operand)
            {
                slots.insert(rewriter.body.result(op), slot);
            }
        }
        let parameters = std::mem::take(&mut rewriter.body[entry].parameters);
        let plan = Rc::clone(&self.own);
        rewriter.prepend(entry, |rewriter| {
            if plan.returns_in_memory() {
                self.result_address = add_parameters(rewriter, &plan.result, result).first().copied();
            }
            for (parameter, passing) in parameters.into_iter().zip(&plan.arguments) {
                self.receive(rewriter, parameter, passing, &slots);
            }
        });
    }

    fn receive(
        &mut self,
        rewriter: &mut Rewriter,
        parameter: ValueId,
        passing: &Passing,
        slots: &FxHashMap<ValueId, OpId>,
    ) {
        let ty = rewriter.type_of(parameter);
        let parts = add_parameters(rewriter, passing, ty);
        match *passing {
            Passing::Direct(_) => rewriter.replace_value(parameter, parts[0]),
            Passing::Converted(_) => {
                let generic = rewriter.convert_pointer(parts[0], ty);
                rewriter.replace_value(parameter, generic);
            }
            Passing::Pieces(ref pieces) => self.homes.arrive_in_pieces(rewriter, parameter, pieces, parts),
            Passing::Memory { indirection, align, is_constant, .. } => {
                let copy = Place { address: parts[0], align };
                let is_usable = indirection == Indirection::ByValue || is_constant;
                if !is_usable || !self.use_in_place(rewriter, parameter, copy, slots) {
                    self.homes.arrive_in_memory(rewriter, parameter, copy);
                }
            }
        }
    }

    /// Lets the callee's own copy of an argument, or one that never changes, be the parameter's variable, if it only fills that.
    fn use_in_place(
        &mut self,
        rewriter: &mut Rewriter,
        parameter: ValueId,
        copy: Place,
        slots: &FxHashMap<ValueId, OpId>,
    ) -> bool {
        let Some(store) = self.homes.only_store_of(parameter) else { return false };
        let Op::Store { address, .. } = rewriter.body[store].op else { return false };
        let Some(&slot) = slots.get(&address) else { return false };
        let suits = matches!(rewriter.body[slot].op, Op::Alloca { align, role, .. }
            if align <= copy.align && role != SlotRole::Plain);
        let is_cast = address != rewriter.body.result(slot);
        if !suits || !is_cast && !self.dropped.insert(slot) {
            return false;
        }
        self.dropped.insert(store);
        let space = rewriter.space_of(address);
        let place = rewriter.cast_space(copy.address, space);
        rewriter.replace_value(address, place);
        true
    }

    fn operation(&mut self, rewriter: &mut Rewriter, op: OpId) {
        if let Some(plan) = self.calls.remove(&op) {
            return self.call(rewriter, op, &plan);
        }
        let stored = plain_store(&rewriter.body[op].op).filter(|&(value, ..)| self.homes.has_home(value));
        match (&rewriter.body[op].op, stored) {
            _ if self.dropped.contains(&op) => {}
            (_, Some((value, address, access))) => {
                let destination = place(rewriter, address, access);
                self.homes.store(rewriter, value, destination);
            }
            (&Op::Load { address, access }, _) if self.loads.contains(&op) => {
                self.homes.load(rewriter, op, address, access);
            }
            (&Op::Return { value: Some(value) }, _) => {
                let value = self.give_result(rewriter, value);
                rewriter.effect(Op::Return { value });
            }
            _ => rewriter.place(op),
        }
    }

    fn give_result(&self, rewriter: &mut Rewriter, value: ValueId) -> Option<ValueId> {
        match (&self.own.result, self.result_address) {
            (&Passing::Memory { align, .. }, Some(address)) => {
                self.homes.store(rewriter, value, Place { address, align });
                None
            }
            (Passing::Pieces(pieces), _) => {
                let parts = self.homes.in_pieces(rewriter, value, pieces);
                join(rewriter, &parts)
            }
            _ => Some(value),
        }
    }

    fn call(&mut self, rewriter: &mut Rewriter, op: OpId, plan: &Plan) {
        let Op::Call(source) = std::mem::replace(&mut rewriter.body[op].op, Op::Unreachable) else {
            unreachable!("only calls have plans")
        };
        let Call { callee, arguments: values, attributes } = *source;
        let source_type = callee_type(rewriter.module, |value| rewriter.type_of(value), callee);
        let ty = plan.lower_type(&mut rewriter.module.types, source_type);
        let result_slot = match plan.result {
            Passing::Memory { ty, align, .. } => Some(temporary(rewriter, ty, align)),
            _ => None,
        };
        let mut arguments = Vec::from_iter(result_slot.map(|slot| slot.address));
        for (&value, passing) in values.iter().zip(&plan.arguments) {
            arguments.extend(self.pass(rewriter, value, passing));
        }
        let callee = match callee {
            Callee::Indirect(pointer) => Callee::Indirect(rewriter.cast_pointee(pointer, ty)),
            direct => direct,
        };
        let result_type = function_type(&rewriter.module.types, ty).result;
        let returned =
            rewriter.value_or_void(Op::Call(Box::new(Call { callee, arguments, attributes })), result_type);
        let Some(result) = rewriter.body[op].results.first() else { return };
        match (&plan.result, result_slot, returned) {
            (_, Some(slot), _) => self.homes.arrive_in_memory(rewriter, result, slot),
            (Passing::Pieces(pieces), ..) => {
                let parts = returned.map_or_else(Values::new, |whole| split(rewriter, whole, pieces.len()));
                self.homes.arrive_in_pieces(rewriter, result, pieces, parts);
            }
            (.., returned) => rewriter.replace_value(result, returned.expect("a direct result is returned")),
        }
    }

    fn pass(&self, rewriter: &mut Rewriter, value: ValueId, passing: &Passing) -> Values {
        match *passing {
            Passing::Direct(_) => smallvec![value],
            Passing::Converted(ty) => smallvec![rewriter.convert_pointer(value, ty)],
            Passing::Pieces(ref pieces) => self.homes.in_pieces(rewriter, value, pieces),
            // The call itself copies a `byval` argument.
            Passing::Memory { indirection: Indirection::ByValue, align, space, .. } => {
                let address = self.homes.in_memory(rewriter, value, align).address;
                smallvec![rewriter.cast_space(address, space)]
            }
            Passing::Memory { align, .. } => {
                smallvec![self.homes.in_new_slot(rewriter, value, align).address]
            }
        }
    }
}

fn add_parameters(rewriter: &mut Rewriter, passing: &Passing, ty: TypeId) -> Values {
    let entry = rewriter.body.entry();
    let types = passing.argument_types(&mut rewriter.module.types, ty);
    types.into_iter().map(|ty| rewriter.body.add_parameter(entry, ty)).collect()
}

/// The one value that returns these pieces.
fn join(rewriter: &mut Rewriter, parts: &[ValueId]) -> Option<ValueId> {
    if parts.len() < 2 {
        return parts.first().copied();
    }
    let types: Vec<_> = parts.iter().map(|&part| rewriter.type_of(part)).collect();
    let tuple = rewriter.module.types.tuple(&types);
    let blank = rewriter.module.constants.intern(tuple, ConstantValue::Poison);
    let blank = rewriter.constant(blank);
    let insert = |record, (index, &value)| rewriter.value(Op::InsertMember { record, index, value }, tuple);
    Some((0..).zip(parts).fold(blank, insert))
}

fn split(rewriter: &mut Rewriter, whole: ValueId, count: usize) -> Values {
    if count == 1 {
        return smallvec![whole];
    }
    let tuple = rewriter.type_of(whole);
    let extract = |index| {
        let ty =
            rewriter.module.types.member_type(tuple, index).expect("the tuple has a member for each piece");
        rewriter.value(Op::ExtractMember { record: whole, index }, ty)
    };
    (0..count as u32).map(extract).collect()
}
