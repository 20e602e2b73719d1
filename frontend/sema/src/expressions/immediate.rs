//! Calls of `consteval` functions, each of which is replaced by its value.
//!
//! A call with no value of its own may still be part of a larger constant: in `size(make_vector())`, the inner call's
//! memory is freed within the outer one. So it stays as it is, and is an error only if it is left in the finished code.

use crate::prelude::*;
use crate::tree::walk::{Node, for_each_child};

impl<'a> Sema<'a> {
    /// `call` calls or constructs with `function`.
    pub fn immediate_if_needed(&mut self, function: FunctionId, call: Operand<'a>) -> Result<Operand<'a>> {
        if !self.functions[function].is_consteval
            || !self.context.is_evaluated
            || self.is_in_immediate_function()
        {
            return Ok(call);
        }
        let (ty, at) = (call.ty, call.at);
        let Ok(value) = crate::evaluate::evaluate(self, call) else { return Ok(call) };
        Ok(match value {
            _ if self.immediate_address_in(value).is_some() => call,
            _ if ty.is_void() => self.void_value(at),
            _ if call.is_glvalue() => {
                let reference = self.program.types.reference_to(ty, ReferenceKind::Lvalue);
                let variable = self.program.variables.push(Variable {
                    is_constexpr: true,
                    value: Some(value),
                    ..self.plain_variable(reference, Storage::Static, at)
                });
                self.alloc(Expression { kind: ExpressionKind::Variable(variable), ..*call })
            }
            Constant::Integer(integer) => self.integer(ty, integer, at),
            Constant::Float(bits) => self.prvalue(ExpressionKind::Float(bits), ty, at),
            _ => {
                let object = self.constant_object(call, value);
                self.converted(Conversion::Load, self.variable(object, at), ty)
            }
        })
    }

    /// Checks the finished body of the current function.
    pub fn check_immediate_calls_in(&mut self, body: Block<'a>) {
        let Some(function) =
            self.context.function.filter(|_| self.is_cxx20() && !self.is_in_immediate_function())
        else {
            return;
        };
        let mut uses = Vec::new();
        body.iter().for_each(|statement| self.find_immediate_uses(Node::Statement(statement), &mut uses));
        // [expr.const]: a lambda or a constexpr template that cannot make a call becomes `consteval` itself.
        uses.retain(|&(_, used)| !self.is_immediate_invocation(used));
        if !uses.is_empty() && self.may_escalate(function) {
            (self.functions[function].is_consteval, self.has_escalated) = (true, true);
            return;
        }
        for (callee, used) in uses {
            let result = self.check_immediate_use(callee, used);
            self.recover(result);
        }
    }

    /// A template's body is analysed after the calls of it, which may so have become immediate ones unnoticed.
    pub fn check_escalated_calls(&mut self) {
        while std::mem::take(&mut self.has_escalated) && self.reports.error_count == 0 {
            for id in self.program.functions.keys() {
                let Function { body: Some(body), owner, .. } = self.program[id] else { continue };
                let closure = if let Owner::Record(class) = owner {
                    self.records[class].closure.as_ref().map(|_| class)
                } else {
                    None
                };
                let context = Context { function: Some(id), closure, ..self.context };
                self.in_context(context, |sema| sema.check_immediate_calls_in(body.statements));
            }
        }
    }

    /// Checks code outside any function that is to run.
    pub fn check_immediate_calls(&mut self, node: Node<'a>) -> Result<()> {
        let mut uses = Vec::new();
        if self.is_cxx20() {
            self.find_immediate_uses(node, &mut uses);
        }
        uses.into_iter().try_for_each(|(callee, used)| self.check_immediate_use(callee, used))
    }

    pub fn check_no_immediate_address(&self, value: Constant<'a>, at: TokenId) -> Result<()> {
        let is_allowed = !self.is_cxx20() || self.is_in_immediate_function();
        match (!is_allowed).then(|| self.immediate_address_in(value)).flatten() {
            Some(function) => Err(self.immediate_address_error(function, at)),
            None => Ok(()),
        }
    }

    /// Whether it is a call that has a value by itself.
    fn is_immediate_invocation(&mut self, used: Operand<'a>) -> bool {
        matches!(used.kind, ExpressionKind::Call(_) | ExpressionKind::Construct(_))
            && crate::evaluate::evaluate(self, used)
                .is_ok_and(|value| self.immediate_address_in(value).is_none())
    }

    fn check_immediate_use(&mut self, function: FunctionId, used: Operand<'a>) -> Result<()> {
        if let ExpressionKind::Function(_) | ExpressionKind::MethodPointer(_) = used.kind {
            return Err(self.immediate_address_error(function, used.at));
        }
        let value = self.constant(used, diag::ConstantRole::ImmediateCall)?;
        self.check_no_immediate_address(value, used.at)
    }

    fn immediate_address_error(&self, function: FunctionId, at: TokenId) -> Error {
        self.error(at, diag::ConstevalAddress(function))
    }

    /// The outermost calls and mentions of `consteval` functions.
    fn find_immediate_uses(&self, node: Node<'a>, found: &mut Vec<(FunctionId, Operand<'a>)>) {
        match node {
            Node::Statement(&Statement { kind: StatementKind::Declare(id), .. })
                if self.program[id].value.is_some() => {}
            Node::Expression(used)
                if let Some(function) =
                    named_function(used).filter(|&it| self.functions[it].is_consteval) =>
            {
                found.push((function, used));
            }
            _ => for_each_child(&self.program, node, &mut |child| self.find_immediate_uses(child, found)),
        }
    }

    fn immediate_address_in(&self, value: Constant) -> Option<FunctionId> {
        match value {
            Constant::Address(Address { base: AddressBase::Function(function), .. })
            | Constant::MethodPointer(function) => self.functions[function].is_consteval.then_some(function),
            Constant::Aggregate(parts) => parts.iter().find_map(|&(_, part)| self.immediate_address_in(part)),
            _ => None,
        }
    }

    fn is_in_immediate_function(&self) -> bool {
        self.context.function.is_some_and(|function| self.functions[function].is_consteval)
    }

    fn may_escalate(&self, function: FunctionId) -> bool {
        self.program[function].is_constexpr
            && (self.functions[function].is_instantiated || self.context.closure.is_some())
    }
}

fn named_function(expression: Operand) -> Option<FunctionId> {
    match expression.kind {
        ExpressionKind::Call(&Call {
            callee: Callee::Direct(id) | Callee::Method(id, _) | Callee::Virtual(id, _),
            ..
        })
        | ExpressionKind::Construct(&Construct { constructor: id, .. })
        | ExpressionKind::Function(id)
        | ExpressionKind::MethodPointer(id) => Some(id),
        _ => None,
    }
}
