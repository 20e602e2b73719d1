//! The members that the compiler writes, and their bodies.

use super::Special;
use super::constructor::Named;
use crate::clang_rules::SpaceOrigin;
use crate::declarations::{BodySource, FunctionFacts, PendingExceptions};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn add_generated(
        &mut self,
        record: RecordId,
        name: FunctionName,
        signature: Signature<'a>,
        source: BodySource<'a>,
    ) -> FunctionId {
        let ty = self.function_of(signature);
        let is_implicit = matches!(source, BodySource::Implicit);
        let space_origin = if is_implicit { SpaceOrigin::Inferred } else { SpaceOrigin::Implied };
        self.functions.push(FunctionFacts { source: Some(source), space_origin, ..FunctionFacts::new(ty) });
        self.program.functions.push(Function {
            name,
            owner: Owner::Record(record),
            at: self.program[record].at,
            ty,
            space: ExecutionSpace::HostDevice,
            linkage: Linkage::LinkonceOdr,
            language: LanguageLinkage::Cxx,
            access: Access::Public,
            has_this: true,
            virtuality: None,
            is_static: false,
            is_inline: true,
            is_constexpr: self.program[record].virtual_bases.is_empty(),
            has_deduced_result: false,
            instance: None,
            attributes: FunctionAttributes::default(),
            symbol: SymbolAttributes::default(),
            body: None,
        })
    }

    /// `using Base::Base;`. The base's constructors compete as they are, and the winner is wrapped.
    pub fn inherit_constructors(&mut self, record: RecordId, base: RecordId, at: TokenId) -> Result<()> {
        if !self.bases_of(record).any(|direct| direct == base) {
            if self.records[record].has_errors {
                return Err(Error::Reported);
            }
            bail!(self, at, diag::InheritFromIndirectBase(base, record));
        }
        for constructor in self.declared_members(base, Key::Constructor) {
            let special =
                if let Entity::Function(id) = constructor { self.functions[id].special } else { None };
            if matches!(special, None | Some(Special::DefaultConstructor)) {
                self.scopes.bind(self.records[record].scope, Key::Constructor, constructor, at);
            }
        }
        Ok(())
    }

    /// The constructor of `record` that stands for `chosen`, which may be an inherited one.
    pub fn own_constructor(&mut self, record: RecordId, chosen: FunctionId) -> FunctionId {
        if self.program[chosen].owner == Owner::Record(record) {
            return chosen;
        }
        if let Some(&(_, own)) = self.records[record].inherited.iter().find(|&&(base, _)| base == chosen) {
            return own;
        }
        let own = self.add_generated(
            record,
            FunctionName::Constructor,
            *self.program.signature(chosen),
            BodySource::Inherited(chosen),
        );
        self.program[own].space = self.program[chosen].space;
        self.functions[own].defaults = self.functions[chosen].defaults.clone();
        self.functions[own].exceptions = PendingExceptions::Implicit;
        self.records[record].inherited.push((chosen, own));
        self.program.inherited_constructors.insert(own, chosen);
        own
    }

    pub fn generated_body(&mut self, id: FunctionId) -> Result<Body<'a>> {
        let Function { at, name, .. } = self.program[id];
        let types = self.program.signature(id).parameters;
        let parameters = self.map_slice(types, |sema, ty| {
            Ok(sema.program.variables.push(sema.plain_variable(ty, Storage::Parameter, at)))
        })?;
        let forwarded = self.map_slice(parameters, |sema, parameter| {
            Ok(Clause::Value(sema.forwarded_parameter(parameter)))
        })?;
        match (self.functions[id].source, name, forwarded) {
            (Some(BodySource::Invoker(call)), ..) => self.invoke_closure(call, forwarded, at)?,
            (Some(BodySource::AddressOf(function)), ..) => self.return_address_of(function, at)?,
            (Some(BodySource::Inherited(constructor)), ..) => self.pass_to_base(constructor, parameters, at),
            (_, FunctionName::Destructor, _) => {}
            (_, _, &[Clause::Value(other)]) => self.memberwise(id, other)?,
            _ => self.initialize_members(&Named::new(), at),
        }
        Ok(Body {
            parameters,
            statements: self.take_statements(0),
            handlers: &[],
            exception_list: &[],
            named_result: None,
            closing_brace: at,
        })
    }

    /// A parameter as `std::forward` would pass it on.
    fn forwarded_parameter(&self, parameter: VariableId) -> Operand<'a> {
        let value = self.variable(parameter, self.program[parameter].at);
        let is_lvalue =
            matches!(self.kind(self.program[parameter].ty), TypeKind::Reference(_, ReferenceKind::Lvalue));
        if is_lvalue { value } else { self.with_category(value, value.ty, Category::Xvalue) }
    }

    fn pass_to_base(&mut self, constructor: FunctionId, parameters: &[VariableId], at: TokenId) {
        // A virtual base on the way gets the arguments from the complete object, and not from the classes between.
        self.initialize_subobjects(&Named::new(), at, |sema, base| {
            sema.is_heir(base, constructor).then(|| sema.construct_heir(base, constructor, parameters, at))
        });
    }

    fn construct_heir(
        &mut self,
        base: RecordId,
        inherited: FunctionId,
        parameters: &[VariableId],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let constructor = self.own_constructor(base, inherited);
        self.use_function(constructor, at)?;
        let arguments = self.map_slice(parameters, |sema, parameter| {
            let (value, ty) = (sema.forwarded_parameter(parameter), sema.program[parameter].ty);
            // A class that is passed by address is handed on as the very object, which is neither copied nor moved.
            let is_by_address =
                sema.program.types.record(ty).is_some_and(|it| !sema.program[it].is_trivial_for_calls);
            if is_by_address || sema.is_reference(ty) { Ok(value) } else { sema.rvalue(value) }
        })?;
        let construct = self.alloc(Construct { constructor, arguments, clears_first: false });
        Ok(self.prvalue(ExpressionKind::Construct(construct), self.program[base].ty, at))
    }

    /// Whether the class declares the constructor or inherits it.
    pub(super) fn is_heir(&self, record: RecordId, constructor: FunctionId) -> bool {
        let template = self.program[constructor].instance.map(|it| Entity::FunctionTemplate(it.template));
        self.program[constructor].owner == Owner::Record(record)
            || self
                .declared_members(record, Key::Constructor)
                .contains(&template.unwrap_or(Entity::Function(constructor)))
    }

    /// Copies, moves or assigns each base and field from `other`.
    fn memberwise(&mut self, id: FunctionId, other: Operand<'a>) -> Result<()> {
        let (at, is_constructor) = (other.at, self.program[id].name == FunctionName::Constructor);
        let (record, object) = self.own_object(at);
        if self.program[record].key == RecordKey::Union && self.trivial_special(id).is_none() {
            bail!(self, at, diag::NontrivialUnionCopy);
        }
        if is_constructor {
            for (position, base) in self.constructed_bases(record) {
                let from = self.as_base_at(other, position as usize);
                let value = self.copy_of(self.program[base].ty, from)?;
                self.push_statement(StatementKind::InitializeBase(position, value), at);
            }
        } else {
            for position in 0..self.program[record].bases.len() {
                let (to, from) = (self.as_base_at(object, position), self.as_base_at(other, position));
                self.assign_each(to, from)?;
            }
        }
        for field in self.program[record].fields.clone() {
            let (declared, from) = (self.program[field], self.field(other, field, at));
            match is_constructor {
                _ if declared.name.is_none() && declared.bit_width.is_some() => {}
                true => {
                    let value =
                        if self.is_reference(declared.ty) { from } else { self.copy_of(declared.ty, from)? };
                    self.push_statement(StatementKind::InitializeField { object, field, value }, at);
                }
                false => self.assign_each(self.field(object, field, at), from)?,
            }
        }
        if !is_constructor {
            self.push_statement(StatementKind::Return(Some(object)), at);
        }
        Ok(())
    }

    pub fn copy_of(&mut self, ty: Type, from: Operand<'a>) -> Result<Operand<'a>> {
        let Some(element) = self.program.types.element(ty) else {
            return self.direct_initialize(ty, &[Clause::Value(from)], from.at);
        };
        if self.element_record(ty).is_none_or(|record| self.records[record].triviality.copies) {
            return Ok(self.converted(Conversion::Load, from, ty));
        }
        let elements: Vec<_> = (0..).zip(self.elements_of(from)?).collect();
        let parts =
            self.map_slice(&elements, |sema, (index, from)| Ok((index, sema.copy_of(element, from)?)))?;
        Ok(self.aggregate(ty, parts, None, from.at))
    }

    fn assign_each(&mut self, to: Operand<'a>, from: Operand<'a>) -> Result<()> {
        let assignment = if !self.is_array(to.ty) {
            self.binary(BinaryOperator::Assign, Clause::Value(to), Clause::Value(from), to.at)?
        } else if self.element_record(to.ty).is_none_or(|record| self.records[record].triviality.assigns) {
            self.lvalue(
                ExpressionKind::Assign(to, self.converted(Conversion::Load, from, to.ty)),
                to.ty,
                to.at,
            )
        } else {
            let mut pairs = self.elements_of(to)?.into_iter().zip(self.elements_of(from)?);
            return pairs.try_for_each(|(to, from)| self.assign_each(to, from));
        };
        self.push_statement(StatementKind::Expression(assignment), to.at);
        Ok(())
    }

    pub fn elements_of(&mut self, array: Operand<'a>) -> Result<Vec<Operand<'a>>> {
        let TypeKind::Array(element, Extent::Known(length)) = self.kind(array.ty) else {
            return Ok(Vec::new());
        };
        let (first, ty, at) = (self.rvalue(array)?, element.with(array.ty.qualifiers()), array.at);
        let index =
            |index: u64| ExpressionKind::Index(first, self.integer(Type::DIFFERENCE, index.into(), at));
        Ok((0..length).map(|position| self.node(index(position), ty, array.category, at)).collect())
    }
}
