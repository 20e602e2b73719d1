//! Calls: finding the function, and converting the arguments.

use super::Overloads;
use crate::declarations::Special;
use crate::names::Interest;
use crate::overload::Candidates;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn call(
        &mut self,
        callee: &'a ast::Expression<'a>,
        arguments: ast::Arguments<'a>,
    ) -> Result<Operand<'a>> {
        let at = callee.at;
        if let ast::ExpressionKind::Name(name) = callee.kind
            && let Some(word) = name.as_identifier()
            && let Some(builtin) = self.builtin_call(word, arguments, at)?
        {
            return Ok(builtin);
        }
        let (callee, arguments) = self.callee_and_arguments(callee, arguments)?;
        self.call_source(callee, arguments, at)
    }

    fn call_source(
        &mut self,
        callee: Source<'a>,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if let Source::Overloads(overloads) = callee {
            let (function, object) = self.resolve_call(overloads, arguments)?;
            self.check_not_kernel(function, at)?;
            return self.call_function(function, object, arguments, at);
        }
        let mut callee = self.value_of(callee)?;
        if self.is_record(callee.ty) {
            let operands: SmallVec<[_; 8]> =
                [Source::Value(callee)].iter().chain(arguments).copied().collect();
            match self.overloaded_operator(Operator::Call, &operands, at)? {
                Some(call) => return Ok(call),
                None => callee = self.scalar_operand(callee)?,
            }
        }
        let (call, result) = self.call_through(callee, arguments, at)?;
        self.call_result(call, result, at)
    }

    /// A call that the language writes, such as a range's `begin()`.
    pub fn call_found(
        &mut self,
        found: &[Entity<'a>],
        key: Key,
        object: Option<Operand<'a>>,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let functions = self.alloc_slice(found);
        let overloads = Overloads { at, key, functions, arguments: None, object, has_ampersand: false };
        self.call_source(Source::Overloads(self.alloc(overloads)), arguments, at)
    }

    /// An unqualified callee is also looked up among the namespaces of the arguments.
    pub(super) fn callee_and_arguments(
        &mut self,
        callee: &'a ast::Expression<'a>,
        arguments: ast::Arguments<'a>,
    ) -> Result<(Source<'a>, &'a [Source<'a>])> {
        let name = match callee.kind {
            ast::ExpressionKind::Name(name) if name.qualifier.is_empty() => name,
            _ => return Ok((self.source(callee)?, self.sources(arguments)?)),
        };
        let mut found = self.lookup_name(name, Interest::Anything)?;
        let arguments = self.sources(arguments)?;
        if found.iter().all(|&entity| self.is_free_function(entity)) && !self.is_c() {
            self.add_argument_dependent(self.key_of(&name.last)?, arguments, &mut found);
        }
        if let (true, Some(word)) = (found.is_empty(), name.as_identifier()) {
            found = self.library_function_behind(word)?;
        }
        if found.is_empty() {
            return Err(self.undeclared_name(name));
        }
        Ok((self.named_source(&found, &name.last, None)?, arguments))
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
        arguments: &[Source<'a>],
    ) -> Result<(FunctionId, Option<Operand<'a>>)> {
        let object = match self.owner_of_function(overloads.functions[0]) {
            Some(Owner::Record(record)) => {
                overloads.object.or_else(|| self.implicit_object(record, overloads.at))
            }
            _ => None,
        };
        let mut candidates = Candidates::new(overloads.at).with_template_arguments(overloads.arguments);
        self.add_candidates(&mut candidates, overloads.functions, object, arguments);
        let function = self.best_candidate(&candidates).map_err(|failure| {
            let subject = format!("call to '{}'", self.key_text(overloads.key));
            self.resolution_error(&candidates, failure, &subject, arguments)
        })?;
        Ok((function, object))
    }

    pub fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<Operand<'a>>,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let arguments = self.prepare_call(function, arguments, at)?;
        let result = self.program.signature(function).result;
        if !self.program[function].has_this {
            let call = self.call_result(Call { callee: Callee::Direct(function), arguments }, result, at)?;
            return Ok(self.after_object(object, call));
        }
        let Some(object) = object.map(|object| self.materialized(object)) else {
            bail!(self, at, "call to non-static member function without an object argument");
        };
        if let Some(Special::CopyAssignment | Special::MoveAssignment) = self.trivial_special(function) {
            let value = self.converted(Conversion::Load, arguments[0], object.ty.unqualified());
            return Ok(self.updated(ExpressionKind::Assign(object, value), object, at));
        }
        self.call_result(Call { callee: Callee::Method(function, object), arguments }, result, at)
    }

    /// Uses `function`, and gives its arguments, converted and completed with defaults.
    pub fn prepare_call(
        &mut self,
        function: FunctionId,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Result<&'a [Operand<'a>]> {
        self.check_access(Entity::Function(function), at)?;
        self.use_function(function, at)?;
        let signature = self.program.signature(function);
        let mut converted = self.convert_arguments(signature, arguments)?;
        for (index, &ty) in signature.parameters.iter().enumerate().skip(arguments.len()) {
            let default =
                self.functions[function].defaults[index].expect("a viable function has its defaults");
            converted.push(self.in_scope(default.scope, |sema| {
                let source = sema.source(default.syntax)?;
                sema.copy_initialize(ty, source)
            })?);
        }
        Ok(self.alloc_slice(&converted))
    }

    /// A call through a pointer or a reference, and its result's type.
    pub(super) fn call_through(
        &mut self,
        callee: Operand<'a>,
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> Result<(Call<'a>, Type)> {
        let pointer = self.rvalue(callee)?;
        let types = &self.program.types;
        let Some(signature) = types.pointee(pointer.ty).and_then(|pointee| types.signature(pointee)) else {
            bail!(
                self,
                at,
                "called object type {} is not a function or function pointer",
                self.quoted(callee.ty)
            );
        };
        let (expected, have) = (signature.parameters.len(), arguments.len());
        if have < expected || (have > expected && signature.arity == Arity::Fixed) {
            return Err(self.arity_error(expected, have, at));
        }
        let arguments = self.convert_arguments(signature, arguments)?;
        let callee = match callee.kind {
            // A template's parameter of reference type names its function.
            ExpressionKind::Function(function) => Callee::Direct(function),
            _ => Callee::Indirect(pointer),
        };
        Ok((Call { callee, arguments: self.alloc_slice(&arguments) }, signature.result))
    }

    pub fn arity_error(&self, expected: usize, have: usize, at: TokenId) -> Error {
        let amount = if have < expected { "few" } else { "many" };
        self.error(at, format!("too {amount} arguments to function call, expected {expected}, have {have}"))
    }

    fn convert_arguments(
        &mut self,
        signature: &Signature<'a>,
        arguments: &[Source<'a>],
    ) -> Result<SmallVec<[Operand<'a>; 8]>> {
        let convert = |(index, &argument)| match signature.parameters.get(index) {
            Some(&ty) => self.copy_initialize(ty, argument),
            None => self.variadic_argument(argument),
        };
        arguments.iter().enumerate().map(convert).collect()
    }

    fn variadic_argument(&mut self, argument: Source<'a>) -> Result<Operand<'a>> {
        let value = self.value_of(argument)?;
        let is_trivial =
            self.program.types.record(value.ty).is_none_or(|id| self.program[id].is_trivial_for_calls);
        if value.ty.is_void() || !is_trivial {
            bail!(self, value.at, "cannot pass a value of type {} through '...'", self.quoted(value.ty));
        }
        let value = self.rvalue(value)?;
        Ok(match self.kind(value.ty) {
            TypeKind::Enum(id) => self.convert_arithmetic(value, self.program[id].promoted),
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
            self.require_complete(result, at, "calling a function that returns")?;
        }
        Ok(self.result_of(ExpressionKind::Call(self.alloc(call)), result, at))
    }
}
