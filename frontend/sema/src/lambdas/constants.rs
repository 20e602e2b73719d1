//! The constants of the function around a lambda. Reading one needs no capture, but using its address does.
//!
//! Which of the two a name is for shows only in the expression around it. So the body names a stand-in that has the
//! constant's value. Once the body is complete, a stand-in whose address it needs becomes a reference to a capture.

use super::Captured;
use crate::prelude::*;
use crate::tree::walk::{Node, for_each_child};

#[derive(Clone, Copy)]
pub(super) struct StandIn {
    /// The lambda's call operator, or an instance of it.
    function: FunctionId,
    constant: VariableId,
    variable: VariableId,
}

impl<'a> Sema<'a> {
    pub fn is_usable_constant(&self, id: VariableId) -> bool {
        let variable = &self.program[id];
        variable.value.is_some() && !variable.ty.is_volatile()
    }

    /// Whether `id` is a constant reference to a variable that the device cannot reach. A lambda may run there, so it
    /// captures such a reference after all, as clang's does.
    pub fn refers_to_host_variable(&self, id: VariableId) -> bool {
        let Variable { ty, value, is_constexpr, .. } = self.program[id];
        let Some(Constant::Address(Address { base: AddressBase::Variable(referent), .. })) = value else {
            return false;
        };
        self.program.unit.language.is_gpu()
            && self.is_reference(ty)
            && !is_constexpr
            && self.program[referent].space == MemorySpace::Host
    }

    /// What the body of the lambda `record` names in place of `constant`.
    pub fn stand_in(&mut self, record: RecordId, constant: VariableId) -> VariableId {
        let function = self.context.function.expect("this is the lambda's body");
        let known = self
            .closure(record)
            .stand_ins
            .iter()
            .find(|it| (it.function, it.constant) == (function, constant));
        if let Some(known) = known {
            return known.variable;
        }
        self.program[constant].symbol.may_be_unused = true;
        let variable = Variable { owner: Owner::Function(function), ..self.program[constant] };
        let variable = self.program.variables.push(variable);
        self.closure(record).stand_ins.push(StandIn { function, constant, variable });
        variable
    }

    /// A function's body, after the declarations of the stand-ins that must refer to captures.
    pub fn with_captured_constants(&mut self, body: Block<'a>) -> Block<'a> {
        let Some((record, function)) = self.context.closure.zip(self.context.function) else { return body };
        let stand_ins: Vec<_> =
            self.closure(record).stand_ins.extract_if(.., |it| it.function == function).collect();
        if stand_ins.is_empty() {
            return body;
        }
        let mut needed = Vec::new();
        for statement in body {
            find_addresses(&self.program, Node::Statement(statement), &mut needed);
        }
        let mut statements = Vec::new();
        for StandIn { constant, variable, .. } in stand_ins {
            let Some(&(_, at)) = needed.iter().find(|&&(used, _)| used == variable) else { continue };
            let (ty, subject) = (self.program[variable].ty, Captured::Variable(constant));
            // It is too late for a generic lambda to capture what its body named only where a constant is required.
            let is_too_late =
                !self.records[record].is_being_defined && self.closure(record).default.is_some();
            if self.is_reference(ty) || (is_too_late && self.closure(record).position_of(subject).is_none()) {
                continue;
            }
            let field = self.capture(record, subject, at);
            let Some(field) = self.recover(field) else { continue };
            let ty = self.program.types.reference_to(ty, ReferenceKind::Lvalue);
            let initializer = Some(field);
            self.program[variable] =
                Variable { ty, is_constexpr: false, initializer, value: None, ..self.program[variable] };
            statements.push(Statement { kind: StatementKind::Declare(variable), at });
        }
        statements.extend(body);
        self.alloc_slice(&statements)
    }
}

/// The variables that are odr-used within `node`.
fn find_addresses<'a>(program: &Program<'a>, node: Node<'a>, found: &mut Vec<(VariableId, TokenId)>) {
    match node {
        Node::Expression(&Expression { kind: ExpressionKind::Variable(id), at, .. }) => found.push((id, at)),
        Node::Expression(&Expression {
            kind: ExpressionKind::Convert(Conversion::Load | Conversion::Discard, read),
            ..
        })
        | Node::Statement(&Statement { kind: StatementKind::Expression(read), .. }) => {
            find_in_read(program, read, found)
        }
        // Its value is known, so its initialiser need not run.
        Node::Statement(&Statement { kind: StatementKind::Declare(id), .. })
            if program[id].value.is_some() => {}
        _ => for_each_child(program, node, &mut |child| find_addresses(program, child, found)),
    }
}

/// The same for a glvalue that is only read or discarded, which does not use what [basic.def.odr] calls its
/// potential results.
fn find_in_read<'a>(program: &Program<'a>, glvalue: Operand<'a>, found: &mut Vec<(VariableId, TokenId)>) {
    let (results, other) = match glvalue.kind {
        ExpressionKind::Variable(_) => return,
        ExpressionKind::Field(object, field) if !program[field].is_mutable => ([Some(object), None], None),
        ExpressionKind::Convert(Conversion::Identity | Conversion::ToBase, object) => {
            ([Some(object), None], None)
        }
        ExpressionKind::Index(
            &Expression { kind: ExpressionKind::Convert(Conversion::Decay, result), .. },
            other,
        )
        | ExpressionKind::FieldThroughPointer(result, other) => ([Some(result), None], Some(other)),
        ExpressionKind::Comma(first, second) => ([Some(first), Some(second)], None),
        ExpressionKind::Conditional(condition, then, otherwise) => {
            ([Some(then), Some(otherwise)], Some(condition))
        }
        _ => ([None, None], Some(glvalue)),
    };
    results.into_iter().flatten().for_each(|result| find_in_read(program, result, found));
    other.into_iter().for_each(|other| find_addresses(program, Node::Expression(other), found));
}
