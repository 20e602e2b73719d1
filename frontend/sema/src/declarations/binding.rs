//! Structured bindings. Each name is a reference to a part of one hidden variable, or for a bit-field to the whole.

use super::VariableFacts;
use crate::expressions::{Element, List, Overloads};
use crate::initialization::Initializer;
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;
use crate::templates::ExplicitArgument;

impl<'a> Sema<'a> {
    /// `initializer` is the declaration's own, or a range-based `for`'s element.
    pub fn structured_binding(
        &mut self,
        syntax: &'a ast::StructuredBinding<'a>,
        initializer: Result<Initializer<'a>>,
    ) -> Result<()> {
        let result = initializer.and_then(|initializer| self.bind_parts(syntax, initializer));
        result.inspect_err(|_| syntax.names.iter().for_each(|&(at, name)| self.declare_invalid(name, at)))
    }

    fn bind_parts(
        &mut self,
        syntax: &'a ast::StructuredBinding<'a>,
        initializer: Initializer<'a>,
    ) -> Result<()> {
        let at = syntax.specifiers.at;
        let storage = match syntax.specifiers.storage {
            Some(ast::StorageClass::Static) | None if syntax.specifiers.is_thread_local => Storage::Thread,
            Some(ast::StorageClass::Static) => Storage::Static,
            None if self.is_local_scope(self.context.scope) => Storage::Automatic,
            None => Storage::Static,
            Some(_) => bail!(self, at, diag::BindingStorageClass),
        };
        let whole = self.bound_object(syntax, storage, initializer)?;
        let parts = self.decompose(whole, at)?;
        if parts.len() != syntax.names.len() {
            bail!(self, at, diag::BindingCount(self.variable(whole, at).ty, parts.len(), syntax.names.len()));
        }
        for (&(at, name), (part, declared)) in syntax.names.iter().zip(parts) {
            let (part, bit_field) = match part.kind {
                ExpressionKind::Field(object, field) if self.is_bit_field(part) => (object, Some(field)),
                _ => (part, None),
            };
            let kind =
                if part.category == Category::Lvalue { ReferenceKind::Lvalue } else { ReferenceKind::Rvalue };
            let ty =
                self.program.types.reference_to(if bit_field.is_some() { part.ty } else { declared }, kind);
            let variable = self.binding_variable(Some(name), ty, storage, at);
            let id = self.define_local(variable, Initializer::Copy(Clause::Value(part)))?;
            self.variables.insert(
                id,
                VariableFacts { binding_type: Some(declared), bit_field, ..VariableFacts::default() },
            );
        }
        Ok(())
    }

    fn binding_variable(
        &mut self,
        name: Option<Symbol>,
        ty: Type,
        storage: Storage,
        at: TokenId,
    ) -> Variable<'a> {
        let variable = Variable { name, ..self.plain_variable(ty, storage, at) };
        if variable.is_automatic() {
            return variable;
        }
        let is_local = self.is_local_scope(self.context.scope);
        let ordinal = name.filter(|_| is_local).map_or(0, |name| self.next_static_ordinal(name));
        Variable { space: self.default_space(), ordinal, ..variable }
    }

    fn bound_object(
        &mut self,
        syntax: &'a ast::StructuredBinding<'a>,
        storage: Storage,
        initializer: Initializer<'a>,
    ) -> Result<VariableId> {
        let base = self.specifier_type(syntax.specifiers)?;
        let ty = self.declarator_type(base, &syntax.declarator)?;
        let mut variable = self.binding_variable(None, ty, storage, syntax.specifiers.at);
        variable.minimum_alignment =
            self.alignment_in(&[syntax.specifiers.attributes, syntax.declarator.attributes])?;
        let id = match initializer {
            Initializer::Copy(Clause::Value(array))
            | Initializer::Direct(&[Clause::Value(array)])
            | Initializer::DirectList(&List {
                elements: &[Element { designators: [], clause: Clause::Value(array) }],
                ..
            }) if self.is_array(array.ty) && !self.is_reference(ty) => {
                variable.ty = array.ty.with(ty.qualifiers());
                let (id, copy) = (self.program.variables.push(variable), self.copy_of(variable.ty, array)?);
                self.mark_destructor_used(variable.ty, variable.at);
                self.set_initializer(id, copy)?;
                self.publish_variable(id);
                id
            }
            _ => self.define_local(variable, initializer)?,
        };
        // The statics of an inline function are shared between units, so even this unnamed one needs a symbol.
        if storage != Storage::Automatic
            && self.is_local_scope(self.context.scope)
            && let Some(&(_, name)) = syntax.names.first()
        {
            (self.program[id].name, self.program[id].ordinal) = (Some(name), self.next_static_ordinal(name));
        }
        Ok(id)
    }

    /// Each with the type that `decltype` gives its name.
    fn decompose(&mut self, whole: VariableId, at: TokenId) -> Result<Vec<(Operand<'a>, Type)>> {
        let object = self.variable(whole, at);
        if self.is_array(object.ty) {
            return Ok(self.elements_of(object)?.into_iter().map(|element| (element, element.ty)).collect());
        }
        let Some(mut record) = self.program.types.record(object.ty) else {
            bail!(self, at, diag::NotDecomposable(object.ty));
        };
        if let Some(size) = self.tuple_size(object.ty.unqualified(), at)? {
            let is_lvalue =
                matches!(self.kind(self.program[whole].ty), TypeKind::Reference(_, ReferenceKind::Lvalue));
            let object =
                if is_lvalue { object } else { self.with_category(object, object.ty, Category::Xvalue) };
            return (0..size)
                .map(|index| Ok((self.tuple_element(object, index)?, self.element_type(object, index)?)))
                .collect();
        }
        self.require_complete(object.ty, at, diag::TypeUse::Decomposition)?;
        while let ([], [only]) = (&self.program[record].fields[..], &self.program[record].bases[..]) {
            record = only.record;
        }
        let object = self.as_base(object, record)?;
        let field = |&field: &FieldId| {
            self.check_access(Entity::Field(field), at)?;
            let (part, declared) = (self.field(object, field, at), self.program[field].ty);
            Ok((part, if self.is_reference(declared) { declared } else { part.ty }))
        };
        let is_padding =
            |field: FieldId| self.program[field].name.is_none() && self.program[field].bit_width.is_some();
        self.program[record].fields.iter().filter(|&&field| !is_padding(field)).map(field).collect()
    }

    /// `std::tuple_size<T>::value`, if that class is defined.
    fn tuple_size(&mut self, ty: Type, at: TokenId) -> Result<Option<i128>> {
        let Some(Entity::TypeTemplate(template)) = self.standard_name("tuple_size") else { return Ok(None) };
        let size = self.template_type(template, &[ExplicitArgument::Type(ty)], at)?;
        let Some(key) = self.known_symbol("value").map(Key::Word).filter(|_| self.is_complete(size, at))
        else {
            return Ok(None);
        };
        let value = match self.find_member(size, key, at)?[..] {
            [Entity::Variable(value)] => value,
            [Entity::Value(&TemplateArgument::Integer(_, enumerator))] => return Ok(Some(enumerator)),
            _ => return Ok(None),
        };
        let value = self
            .unevaluated(|sema| sema.use_variable(value, at).and_then(|value| sema.integral_value(value)))?;
        self.integer_of(value, diag::ConstantRole::TupleSize).map(Some)
    }

    /// `std::tuple_element<index, T>::type`
    fn element_type(&mut self, object: Operand<'a>, index: i128) -> Result<Type> {
        let at = object.at;
        if let Some(Entity::TypeTemplate(template)) = self.standard_name("tuple_element")
            && let Some(key) = self.known_symbol("type").map(Key::Word)
        {
            let position = ExplicitArgument::Value(Clause::Value(self.integer(Type::SIZE, index, at)));
            let class = self.template_type(template, &[position, ExplicitArgument::Type(object.ty)], at)?;
            self.require_complete(class, at, diag::TypeUse::TupleProtocol)?;
            if let [Entity::Alias(ty) | Entity::Tag(ty)] = self.find_member(class, key, at)?[..] {
                return Ok(ty);
            }
        }
        bail!(self, at, diag::MissingTupleElement(index, object.ty))
    }

    /// `object.get<index>()`, or else `get<index>(object)`.
    fn tuple_element(&mut self, object: Operand<'a>, index: i128) -> Result<Operand<'a>> {
        let (at, operand) = (object.at, [Clause::Value(object)]);
        let missing = |sema: &Self| sema.error(at, diag::MissingTupleGet(object.ty));
        let key = self.known_symbol("get").map(Key::Word).ok_or_else(|| missing(self))?;
        let scope =
            self.program.types.record(object.ty).map_or(ScopeId::GLOBAL, |record| self.records[record].scope);
        let mut found = self.lookup_in(scope, key, EVERYWHERE, LookupKind::Anything)?;
        found.retain(|entity| matches!(entity, Entity::FunctionTemplate(_)));
        let (member_of, operands) =
            if found.is_empty() { (None, &operand[..]) } else { (Some(object), &[][..]) };
        self.add_argument_dependent(key, operands, &mut found);
        if found.is_empty() {
            return Err(missing(self));
        }
        let arguments = Some(self.alloc_slice(&[ExplicitArgument::Value(Clause::Value(self.integer(
            Type::SIZE,
            index,
            at,
        )))]));
        let overloads =
            Overloads { arguments, ..Overloads::new(key, self.alloc_slice(&found), member_of, at) };
        self.call_overloads(&overloads, operands, at)
    }
}
