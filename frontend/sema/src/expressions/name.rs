//! Names in expressions, and `this`.

use super::Overloads;
use crate::lambdas::Captured;
use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn name(&mut self, name: &'a ast::Name<'a>) -> Result<Clause<'a>> {
        if let ast::Identifier::Trait(which, operands) = name.last.id {
            return self.trait_value(which, operands, name.last.at).map(Clause::Value);
        }

        let found = self.lookup_name(name, LookupKind::Anything)?;
        if !found.is_empty() {
            let object = self.qualified_object(name, &found)?;
            return self.named_clause(&found, name, object);
        }
        match name.as_identifier().and_then(|word| self.function_name_string(self.text(word), name.last.at)) {
            Some(string) => Ok(Clause::Value(string)),
            None => Err(self.undeclared_name(name)),
        }
    }

    /// In `Base::member`, `*this` goes by way of `Base`, which settles which one is meant if there are two.
    fn qualified_object(
        &mut self,
        name: &'a ast::Name<'a>,
        found: &[Entity<'a>],
    ) -> Result<Option<Operand<'a>>> {
        let needs_object = |&entity: &Entity<'a>| {
            matches!(entity, Entity::Field(_))
                || matches!(entity, Entity::Function(id) if self.program[id].has_this)
        };
        let Some(own) =
            self.context.object.filter(|_| !name.qualifier.is_empty() && found.iter().all(needs_object))
        else {
            return Ok(None);
        };
        let class = self.qualifying_class(own, name.qualifier)?;
        let Some(class) = self.program.types.record(class) else { return Ok(None) };
        // `&Class::method` needs no object, so one that a lambda cannot capture is no error yet.
        self.implicit_object(class, name.last.at)
            .ok()
            .flatten()
            .map(|object| self.as_base(object, class))
            .transpose()
    }

    pub fn undeclared_name(&mut self, name: &'a ast::Name<'a>) -> Error {
        let parts: Result<(Option<NestedName>, Key)> = self
            .nested_name(name.qualifier)
            .and_then(|nested_name| Ok((nested_name, self.key_of(&name.last)?)));
        parts.map_or_else(|error| error, |(nested_name, key)| self.undeclared(nested_name, key, name.last.at))
    }

    /// What look-up `found` for `name`, as a member of `object` if there is one.
    pub(super) fn named_clause(
        &mut self,
        found: &[Entity<'a>],
        name: &ast::Name<'a>,
        object: Option<Operand<'a>>,
    ) -> Result<Clause<'a>> {
        let (segment, at) = (&name.last, name.last.at);
        let arguments = segment.arguments.map(|arguments| self.written_arguments(arguments)).transpose()?;
        if arguments.is_some_and(|arguments| self.any_dependent(arguments)) {
            return Err(Error::Dependent);
        }
        if found.iter().all(|entity| entity.is_function()) {
            let (key, functions) = (self.key_of(segment)?, self.alloc_slice(found));
            let is_qualified = !name.qualifier.is_empty();
            let overloads =
                Overloads { arguments, is_qualified, ..Overloads::new(key, functions, object, at) };
            return Ok(Clause::Overloads(self.alloc(overloads)));
        }
        self.check_access(found[0], at)?;
        let value = match (found[0], arguments) {
            (Entity::Concept(concept), Some(arguments)) => {
                let holds = self.concept_holds(concept, arguments, at)?;
                self.integer(Type::BOOL, holds.into(), at)
            }
            (Entity::VariableTemplate(template), Some(arguments)) => {
                let variable = self.variable_instance(template, arguments, at)?;
                self.use_variable(variable, at)?
            }
            (Entity::VariableTemplate(_) | Entity::Concept(_), None) => {
                bail!(self, at, diag::MissingTemplateArguments(at))
            }
            (_, Some(_)) => bail!(self, at, diag::NotATemplate(at)),
            (Entity::Variable(variable), _) => {
                let value = self.use_variable(variable, at)?;
                self.variable_facts(variable).bit_field.map_or(value, |field| self.field(value, field, at))
            }
            (Entity::Value(&argument), _) => self.argument_value(argument, at)?,
            (Entity::Field(field), _) => return self.named_field(field, object, at).map(Clause::Value),
            (Entity::PrototypeParameter(_, ty), _) if self.is_dependent(ty) => return Err(Error::Dependent),
            (Entity::PrototypeParameter(_, ty), _) => {
                self.lvalue(ExpressionKind::Uninitialized, self.program.types.without_reference(ty), at)
            }
            _ => bail!(self, at, diag::NotAValue(at)),
        };
        Ok(Clause::Value(self.after_object(object, value)))
    }

    /// An enumerator, or the argument that a template's value parameter is bound to.
    fn argument_value(&mut self, argument: TemplateArgument<'a>, at: TokenId) -> Result<Operand<'a>> {
        let (ty, referent) = match argument {
            TemplateArgument::Integer(ty, value) => return Ok(self.integer(ty, value, at)),
            TemplateArgument::Float(ty, bits) => {
                return Ok(self.prvalue(ExpressionKind::Float(bits), ty, at));
            }
            TemplateArgument::Object(_, object) => return Ok(self.variable(object, at)),
            TemplateArgument::NullPointer(ty) => return Ok(self.zero(ty, at)),
            TemplateArgument::Field(ty, field) => {
                return Ok(self.prvalue(ExpressionKind::FieldPointer(field), ty, at));
            }
            TemplateArgument::Function(ty, method) if self.program[method].has_this => {
                self.use_function(method, at)?;
                return Ok(self.prvalue(ExpressionKind::MethodPointer(method), ty, at));
            }
            TemplateArgument::Function(ty, function) => (ty, self.function_designator(function, at)?),
            TemplateArgument::Variable(ty, variable) => (ty, self.use_variable(variable, at)?),
            _ => return Err(Error::Dependent),
        };
        if self.is_reference(ty) {
            return Ok(referent);
        }
        let address = self.address_of(referent, at);
        Ok(self.convert_scalar(address, ty))
    }

    pub fn use_variable(&mut self, id: VariableId, at: TokenId) -> Result<Operand<'a>> {
        if !self.program[id].is_automatic() {
            if let Variable { name: Some(name), owner: owner @ Owner::Record(_), is_defined: false, .. } =
                self.program[id]
            {
                self.load_definitions(owner, Key::Word(name));
            }
            self.mark_variable_used(id, at);
        }
        let variable = &self.program[id];
        if self.has_placeholder(variable.ty) {
            bail!(self, at, diag::AutoInOwnInitializer);
        }
        let is_foreign =
            variable.is_automatic() && Some(variable.owner) != self.context.function.map(Owner::Function);
        if is_foreign && self.context.is_evaluated && self.context.function.is_some() {
            return self.outer_variable(id, at);
        }
        if is_foreign && self.context.closure.is_some() {
            return Ok(self.lvalue(ExpressionKind::Variable(id), self.type_as_if_captured(id), at));
        }
        self.check_variable_side(id, at)?;
        Ok(self.variable(id, at))
    }

    /// A local of an enclosing function, seen from a lambda or a local class. Reading a constant needs no capture.
    fn outer_variable(&mut self, id: VariableId, at: TokenId) -> Result<Operand<'a>> {
        match (self.is_usable_constant(id), self.context.closure) {
            (true, Some(closure)) if self.refers_to_host_variable(id) && self.can_reach(id) => {
                self.capture(closure, Captured::Variable(id), at)
            }
            (true, Some(closure)) => {
                let stand_in = self.stand_in(closure, id);
                Ok(self.variable(stand_in, at))
            }
            (true, None) => Ok(self.variable(id, at)),
            (false, Some(closure)) => self.capture(closure, Captured::Variable(id), at),
            (false, None) => bail!(self, at, diag::LocalOfEnclosingFunction(at)),
        }
    }

    pub fn function_designator(&mut self, function: FunctionId, at: TokenId) -> Result<Operand<'a>> {
        self.use_function(function, at)?;
        let ty = self.type_of_function(function);
        Ok(self.lvalue(ExpressionKind::Function(function), ty, at))
    }

    /// The expression for `function`, which has been chosen from `overloads` for something other than a call.
    pub fn chosen_overload(
        &mut self,
        overloads: &Overloads<'a>,
        function: FunctionId,
    ) -> Result<Operand<'a>> {
        let at = overloads.at;
        if self.program[function].has_this && !(overloads.has_ampersand && overloads.is_qualified) {
            let error = self.error(at, diag::UncalledMethod);
            return Err(error.with_help(Note::CallOrTakeAddress(function)));
        }
        self.check_access(Entity::Function(function), at)?;
        // A constant outside functions may point to either side. CIR generation checks the code that uses it.
        if self.context.function.is_some() || !self.context.initializes_constant {
            self.check_function_side(function, at)?;
        }
        self.use_function(function, at)?;
        if self.program[function].space == ExecutionSpace::Kernel {
            self.program.kernel_mentions.push((Some(function), at));
        }
        let value = self.overload_value(overloads, function);
        Ok(self.after_object(overloads.object, value))
    }

    /// What `overloads` would be if it meant `function`.
    pub fn overload_value(&mut self, overloads: &Overloads<'a>, function: FunctionId) -> Operand<'a> {
        let (Function { owner, has_this, .. }, at) = (self.program[function], overloads.at);
        let ty = self.type_of_function(function);
        if let (Owner::Record(record), true) = (owner, has_this) {
            let ty = self
                .program
                .types
                .intern(TypeKind::MemberPointer { class: self.program[record].ty, member: ty });
            return self.prvalue(ExpressionKind::MethodPointer(function), ty, at);
        }
        let designator = self.lvalue(ExpressionKind::Function(function), ty, at);
        if overloads.has_ampersand { self.address_of(designator, at) } else { designator }
    }

    pub fn this(&mut self, at: TokenId) -> Result<Operand<'a>> {
        let Some(object) = self.context.object else {
            bail!(self, at, diag::InvalidThis);
        };
        if self.scopes[self.context.scope].is_templated {
            self.dependence.taint();
        }
        if let Some(closure) = self.context.closure.filter(|_| self.context.is_evaluated) {
            let field = self.capture(closure, Captured::This, at)?;
            return if self.is_pointer(field.ty) {
                self.rvalue(field)
            } else {
                Ok(self.address_of(field, at))
            };
        }
        let ty = self.program.types.pointer_to(object);
        Ok(self.prvalue(ExpressionKind::This, ty, at))
    }

    /// `*this`, if there is one and it is a `record`.
    pub(super) fn implicit_object(&mut self, record: RecordId, at: TokenId) -> Result<Option<Operand<'a>>> {
        let own = self.context.object.and_then(|object| self.program.types.record(object));
        if !own.is_some_and(|own| self.derives_from(own, record)) {
            return Ok(None);
        }
        let this = self.this(at)?;
        Ok(self
            .program
            .types
            .pointee(this.ty)
            .map(|object| self.lvalue(ExpressionKind::Dereference(this), object, at)))
    }

    /// `__func__` and its relatives.
    pub(super) fn function_name_string(&mut self, word: &str, at: TokenId) -> Option<Operand<'a>> {
        let mut text = match (word, self.context.function) {
            ("__func__" | "__FUNCTION__", Some(function)) => match self.program[function] {
                Function { name: FunctionName::Identifier(name), .. } => self.text(name).to_owned(),
                Function { name: FunctionName::Operator(operator), .. } => {
                    format!("operator{}", operator.spelling())
                }
                _ => {
                    self.program.display_function(function).rsplit("::").next().unwrap_or_default().to_owned()
                }
            },
            ("__PRETTY_FUNCTION__", Some(function)) => self.pretty_function(function),
            ("__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__", None) => String::new(),
            _ => return None,
        };
        text.push('\0');
        Some(self.string_of(text.as_bytes(), IntegerKind::Char, at))
    }
}
