//! Calls: finding the function, and converting the arguments.

use super::Overloads;
use crate::classes::Special;
use crate::names::LookupKind;
use crate::overload::{Candidates, Failure};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn call(
        &mut self,
        callee: &'a ast::Expression<'a>,
        arguments: ast::Arguments<'a>,
    ) -> Result<Operand<'a>> {
        let at = callee.at;
        if let ast::ExpressionKind::Name(name) = callee.without_parentheses().kind
            && let (ast::Identifier::Plain(word), []) = (name.last.id, name.qualifier.segments)
            && let Some(builtin) = self.builtin_call(word, arguments, at)?
        {
            return Ok(builtin);
        }
        if let ast::ExpressionKind::Member(object, operator, name) = callee.without_parentheses().kind
            && let ast::Identifier::Destructor(_) = name.last.id
        {
            return self.destructor_call(object, operator, name);
        }
        let (callee, arguments) = self.callee_and_arguments(callee, arguments)?;
        self.call_clause(callee, arguments, at)
    }

    fn call_clause(
        &mut self,
        callee: Clause<'a>,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let callee = self.unprototyped_callee(callee, arguments.len())?;
        if let Clause::Overloads(overloads) = callee {
            return self.call_overloads(overloads, arguments, at);
        }
        let mut callee = self.value_of(callee)?;
        if self.is_record(callee.ty) {
            let operands: SmallVec<[_; 8]> =
                [Clause::Value(callee)].iter().chain(arguments).copied().collect();
            match self.overloaded_operator(Operator::Call, &operands, at)? {
                Some(call) => return Ok(call),
                None => callee = self.surrogate_callee(callee, arguments)?,
            }
        }
        let (call, result) = self.call_through(callee, arguments, at)?;
        self.call_result(call, result, at)
    }

    /// A call that the language writes, such as a range's `begin()`.
    pub fn call_overloads(
        &mut self,
        overloads: &Overloads<'a>,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (function, object) = self.resolve_call(overloads, arguments)?;
        self.check_not_kernel(function, at)?;
        if let Some(object) = overloads.object.filter(|_| !overloads.is_qualified) {
            self.check_protected_object(Entity::Function(function), object.ty, at)?;
        }
        let call = self.call_function(function, object, arguments, at)?;
        Ok(if overloads.is_qualified { self.without_dispatch(call) } else { call })
    }

    fn without_dispatch(&self, call: Operand<'a>) -> Operand<'a> {
        let ExpressionKind::Call(&Call { callee: Callee::Virtual(function, object), arguments, .. }) =
            call.kind
        else {
            return call;
        };
        let kind = ExpressionKind::Call(self.alloc(Call::new(Callee::Method(function, object), arguments)));
        self.alloc(Expression { kind, ..*call })
    }

    /// `object.~T()`, where `T` need not be a class.
    fn destructor_call(
        &mut self,
        object: &'a ast::Expression<'a>,
        operator: MemberOperator,
        name: &'a ast::Name<'a>,
    ) -> Result<Operand<'a>> {
        let (object, at) = (self.member_object(object, operator)?, name.last.at);
        let class = self.qualifying_class(object.ty, name.qualifier)?;
        self.require_complete(class, at, diag::TypeUse::Destruction)?;
        self.check_destructor_name(class, name)?;
        if let Some(record) = self.program.types.record(class) {
            self.check_destructor(record, at)?;
        } else if self.is_array(class) || self.is_function(class) {
            bail!(self, at, diag::InvalidDestructorCall(class));
        }
        let Some(destructor) = self.destructor_of(class).filter(|_| self.is_record(class)) else {
            return Ok(self.discarded(object));
        };
        let call = self.call_function(destructor, Some(object), &[], at)?;
        Ok(if name.qualifier.is_empty() { call } else { self.without_dispatch(call) })
    }

    /// The name after `~` is looked up where it stands, and in the object's class.
    fn check_destructor_name(&mut self, class: Type, name: &ast::Name<'a>) -> Result<()> {
        let (ast::Identifier::Destructor(word), at) = (name.last.id, name.last.at) else { return Ok(()) };
        let mut found = self.lookup(Key::Word(word), at, LookupKind::NestedNames)?;
        if let Some(record) = self.program.types.record(class) {
            found.extend(self.visible_members(record, Key::Word(word)));
        }
        let names_class = |entity: &Entity<'a>| matches!(*entity, Entity::Tag(ty) | Entity::Alias(ty) if ty.unqualified() == class.unqualified());
        if name.qualifier.is_empty() && !found.iter().any(names_class) {
            bail!(self, at, diag::WrongDestructorName(word, class));
        }
        Ok(())
    }

    /// An unqualified callee is also looked up among the namespaces of the arguments.
    pub(super) fn callee_and_arguments(
        &mut self,
        callee: &'a ast::Expression<'a>,
        arguments: ast::Arguments<'a>,
    ) -> Result<(Clause<'a>, &'a [Clause<'a>])> {
        let name = match callee.kind {
            ast::ExpressionKind::Name(name)
                if name.qualifier.is_empty() && !matches!(name.last.id, ast::Identifier::Trait(..)) =>
            {
                name
            }
            _ => return Ok((self.clause(callee)?, self.clauses(arguments)?)),
        };
        let mut found = self.lookup_name(name, LookupKind::Anything)?;
        let arguments = self.clauses(arguments)?;
        // Explicit template arguments may make the call dependent too.
        if name.last.arguments.is_some() && self.scopes[self.context.scope].is_templated {
            self.dependence.taint();
        }
        let key = self.key_of(&name.last)?;
        if found.iter().all(|&entity| self.is_free_function(entity))
            && !self.is_c()
            && !self.is_declared_in_block(key)
        {
            self.add_argument_dependent(key, arguments, &mut found);
        }
        if let (true, Some(word)) = (found.is_empty(), name.as_identifier()) {
            found = self.library_function_behind(word)?;
        }
        if found.is_empty() {
            return Err(self.undeclared_name(name));
        }
        Ok((self.named_clause(&found, name, None)?, arguments))
    }

    pub fn owner_of_function(&self, entity: Entity<'a>) -> Option<Owner> {
        match entity {
            Entity::Function(function) => Some(self.program[function].owner),
            Entity::FunctionTemplate(template) => Some(self.program[template].owner),
            _ => None,
        }
    }

    pub fn is_free_function(&self, entity: Entity<'a>) -> bool {
        matches!(self.owner_of_function(entity), Some(Owner::Namespace(_)))
    }

    /// The best of `overloads` for these arguments, and its object, written or implied.
    pub(super) fn resolve_call(
        &mut self,
        overloads: &Overloads<'a>,
        arguments: &[Clause<'a>],
    ) -> Result<(FunctionId, Option<Operand<'a>>)> {
        let object = match self.owner_of_function(overloads.functions[0]) {
            Some(Owner::Record(record)) => self.object_for(overloads, record)?,
            _ => None,
        };
        let mut candidates = Candidates::new(overloads.at).with_template_arguments(overloads.arguments);
        self.add_candidates(&mut candidates, overloads.functions, object, arguments);
        let best = self.best_candidate(&candidates);
        if let Err(Failure::WrongSide(only)) = best
            && self.needs_no_resolution(overloads.functions)
        {
            return self.check_function_side(only, overloads.at).map(|()| (only, object));
        }
        let function = best.map_err(|failure| {
            let subject = |_: &Self| diag::Resolving::Call(overloads.key);
            self.resolution_error(&candidates, failure, subject, arguments)
        })?;
        Ok((function, object))
    }

    /// `this` is left alone for static functions, since in a lambda mentioning it would capture it.
    fn object_for(&mut self, overloads: &Overloads<'a>, record: RecordId) -> Result<Option<Operand<'a>>> {
        let is_static =
            |&entity: &Entity<'a>| matches!(entity, Entity::Function(id) if !self.program[id].has_this);
        if overloads.object.is_some() || overloads.functions.iter().all(is_static) {
            return Ok(overloads.object);
        }
        match self.implicit_object(record, overloads.at) {
            Err(_)
                if overloads.functions.iter().any(|entity| matches!(entity, Entity::FunctionTemplate(_))) =>
            {
                Ok(None)
            }
            object => object,
        }
    }

    pub fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<Operand<'a>>,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let arguments = self.prepare_call(function, arguments, at)?;
        let result = self.program.signature(function).result;
        if !self.program[function].has_this {
            let call = self.call_result(Call::new(Callee::Direct(function), arguments), result, at)?;
            let call = self.immediate_if_needed(function, call)?;
            return Ok(self.after_object(object, call));
        }
        let Some(object) = object.map(|object| self.materialized(object)) else {
            bail!(self, at, diag::MethodWithoutObject);
        };
        let Owner::Record(class) = self.program[function].owner else { unreachable!("a method is a member") };
        let object = self.as_base(object, class)?;
        if let Some(Special::CopyAssignment | Special::MoveAssignment) = self.elided_special(function) {
            let value = self.converted(Conversion::Load, arguments[0], object.ty.unqualified());
            return Ok(self.update_result(ExpressionKind::Assign(object, value), object, at));
        }
        let callee =
            if self.program[function].virtuality.is_some() { Callee::Virtual } else { Callee::Method };
        let call = self.call_result(Call::new(callee(function, object), arguments), result, at)?;
        self.immediate_if_needed(function, call)
    }

    /// Uses `function`, and gives its arguments, converted and completed with defaults.
    pub fn prepare_call(
        &mut self,
        function: FunctionId,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<&'a [Operand<'a>]> {
        self.check_access(Entity::Function(function), at)?;
        self.use_function(function, at)?;
        let signature = self.program.signature(function);
        let mut converted = self.convert_arguments(signature, arguments)?;
        for (index, &ty) in signature.parameters.iter().enumerate().skip(arguments.len()) {
            let default =
                self.functions[function].defaults[index].expect("a viable function has its defaults");
            let call_site = self.context.call_site.or(Some(at));

            let context = Context {
                scope: default.scope,
                call_site,
                initialized: self.default_argument_context(function, index),
                is_redoing_declaration: false,
                expansion: None,
                ..self.context
            };
            converted.push(self.in_context(context, |sema| {
                let clause = sema.clause(default.syntax)?;
                sema.copy_initialize(ty, clause)
            })?);
        }
        Ok(self.alloc_slice(&converted))
    }

    /// A call through a pointer or a reference, and its result's type.
    pub(super) fn call_through(
        &mut self,
        callee: Operand<'a>,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<(Call<'a>, Type)> {
        // A method that is bound to its object has no address, and only a call may take it.
        let is_bound =
            matches!(callee.kind, ExpressionKind::FieldThroughPointer(..)) && self.is_function(callee.ty);
        let pointer = if is_bound { self.address_of(callee, at) } else { self.rvalue(callee)? };
        let types = &self.program.types;
        let Some(signature) = types.pointee(pointer.ty).and_then(|pointee| types.signature(pointee)) else {
            bail!(self, at, diag::NotCallable(callee.ty));
        };
        let (expected, have) = (signature.parameters.len(), arguments.len());
        if have < expected || (have > expected && signature.arity == Arity::Fixed) {
            return Err(self.arity_error(expected, have, at));
        }
        if let ExpressionKind::FieldThroughPointer(object, _) = callee.kind
            && is_bound
            && !self.takes_object(signature, object)
        {
            bail!(self, at, diag::MethodQualifiers(callee.ty));
        }
        let arguments = self.convert_arguments(signature, arguments)?;
        let callee = match callee.kind {
            // A template's parameter of reference type names its function.
            ExpressionKind::Function(function) => Callee::Direct(function),
            ExpressionKind::FieldThroughPointer(object, method) if is_bound => {
                Callee::MethodPointer(object, method)
            }
            _ => Callee::Indirect(pointer),
        };
        Ok((Call::new(callee, self.alloc_slice(&arguments)), signature.result))
    }

    /// [expr.mptr.oper]
    pub(super) fn takes_object(&self, method: &Signature<'a>, object: Operand<'a>) -> bool {
        let suits_category = match (method.reference, object.category) {
            (Some(ReferenceKind::Lvalue), Category::Xvalue) => method.qualifiers == Qualifiers::CONST,
            (Some(ReferenceKind::Rvalue), Category::Lvalue) => false,
            _ => true,
        };
        suits_category && method.qualifiers.contains(object.ty.qualifiers().without(Qualifiers::RESTRICT))
    }

    pub(super) fn arity_error(&self, expected: usize, have: usize, at: TokenId) -> Error {
        self.error(at, diag::ArgumentCount(diag::Amount::of(have, expected), expected, have))
    }

    fn convert_arguments(
        &mut self,
        signature: &Signature<'a>,
        arguments: &[Clause<'a>],
    ) -> Result<SmallVec<[Operand<'a>; 8]>> {
        let convert = |(index, &argument)| match signature.parameters.get(index) {
            Some(&ty) => self.copy_initialize(ty, argument),
            None => self.variadic_argument(argument),
        };
        arguments.iter().enumerate().map(convert).collect()
    }

    fn variadic_argument(&mut self, argument: Clause<'a>) -> Result<Operand<'a>> {
        let value = self.value_of(argument)?;
        let is_trivial =
            self.program.types.record(value.ty).is_none_or(|id| self.program[id].is_trivial_for_calls);
        if !self.context.is_evaluated && !value.ty.is_void() {
            return Ok(value);
        }
        if value.ty.is_void() || !is_trivial {
            bail!(self, value.at, diag::InvalidVariadicArgument(value.ty));
        }
        let value = self.rvalue(value)?;
        Ok(match self.kind(value.ty) {
            TypeKind::Enum(id) => self.convert_arithmetic(value, self.program[id].promoted),
            _ if self.is_integral(value.ty) => self.promote(value),
            _ if self.is_arithmetic(value.ty) => {
                self.convert_arithmetic(value, self.variadic_promotion(value.ty))
            }
            _ => value,
        })
    }

    pub(super) fn variadic_promotion(&self, ty: Type) -> Type {
        if self.program.types.float(ty) == Some(FloatKind::Float) { Type::DOUBLE } else { self.promoted(ty) }
    }

    fn call_result(&mut self, call: Call<'a>, result: Type, at: TokenId) -> Result<Operand<'a>> {
        if self.is_record(result) && self.context.is_evaluated {
            self.require_complete(result, at, diag::TypeUse::Call)?;
            self.mark_destructor_used(result, at);
        }
        Ok(self.result_of(ExpressionKind::Call(self.alloc(call)), result, at))
    }
}
