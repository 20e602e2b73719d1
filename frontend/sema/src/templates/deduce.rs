//! Deduces a function template's arguments from a call or a type, and the type that `auto` stands for.

use super::ExplicitArgument;
use super::arguments::Arguments;
use super::unify::{Deduced, DeductionMode};
use crate::conversions::UserConversions;
use crate::expressions::Overloads;
use crate::initialization::Initializer;
use crate::overload::Rejection;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn deduce_call(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        arguments: &[Clause<'a>],
        users: UserConversions,
        at: TokenId,
    ) -> std::result::Result<FunctionId, Rejection> {
        if !self.may_take(template, arguments.len()) {
            return Err(Rejection::Arity);
        }
        let parameters = self.template_signature(template).parameters;
        let mut deduced = self.start_deduction(template, written, at).map_err(Rejection::Deduction)?;
        self.deduce_parameters(parameters, arguments, &mut deduced)?;
        let instance = self.deduced_arguments(template, &deduced, at).map_err(Rejection::Deduction)?;
        if let Some(known) = self.known_function_instance(template, &instance) {
            return Ok(known);
        }
        self.require_satisfied(template, &instance, at).map_err(Rejection::Deduction)?;
        // CWG 1391: an argument that cannot convert spares the template a substitution that might be a hard error.
        for (index, (&ty, &argument)) in parameters.iter().zip(arguments).enumerate() {
            if let TypeKind::Expansion(_) = self.kind(ty) {
                break;
            }
            if !self.is_dependent(ty) && self.conversion_sequence(argument, ty, users).is_none() {
                return Err(Rejection::Argument(index, ty));
            }
        }
        self.function_instance(template, &instance, at).map_err(Rejection::Deduction)
    }

    /// Rejects a call that no instance could accept, before anything is deduced.
    fn may_take(&self, template: TemplateId, count: usize) -> bool {
        let signature = self.template_signature(template);
        let suffix = self.templates[template].declarations[0]
            .declarator()
            .and_then(|it| it.1.declarator.function_suffix());
        let written = suffix.map_or(&[][..], |suffix| suffix.parameters);
        let is_open = signature.arity != Arity::Fixed || written.iter().any(|it| it.declarator.is_pack);
        let required = written
            .iter()
            .take(signature.parameters.len())
            .filter(|it| it.default.is_none() && !it.declarator.is_pack);
        count >= required.count() && (is_open || count <= signature.parameters.len())
    }

    pub(super) fn deduce_parameters(
        &mut self,
        parameters: &[Type],
        arguments: &[Clause<'a>],
        deduced: &mut Deduced<'a>,
    ) -> std::result::Result<(), Rejection> {
        let mut index = 0;
        for (position, &parameter) in parameters.iter().enumerate() {
            let Some(&argument) = arguments.get(index) else { break };
            let fits = match self.kind(parameter) {
                // A pack that is not last takes only as many arguments as it was given explicitly.
                TypeKind::Expansion(_) if position + 1 < parameters.len() => {
                    index += deduced.extensible.map_or(0, |(_, elements)| elements.len());
                    continue;
                }
                TypeKind::Expansion(pattern) => self.deduce_pack(pattern, &arguments[index..], deduced),
                _ => {
                    !self.is_deducible(parameter, &|position| deduced.is_open(position))
                        || self.deduce_from_argument(parameter, argument, deduced)
                }
            };
            if !fits {
                return Err(Rejection::Mismatch(index));
            }
            index += 1;
        }
        Ok(())
    }

    /// The arguments that a function's last parameter, a pack, takes. Its first elements may have been given.
    fn deduce_pack(&mut self, pattern: Type, arguments: &[Clause<'a>], deduced: &mut Deduced<'a>) -> bool {
        let extensible =
            deduced.extensible.filter(|&(pack, _)| self.is_deducible(pattern, &|position| position == pack));

        if extensible.is_none() && !self.is_deducible(pattern, &|position| deduced.is_open(position)) {
            return true;
        }
        let rest = arguments.get(extensible.map_or(0, |(_, given)| given.len())..).unwrap_or_default();
        if let Some((pack, _)) = extensible {
            deduced.slots[pack] = None;
        }
        let fits = deduced.each_element(self.program.arena, rest.len(), |index, deduced| {
            (self.deduce_from_argument(pattern, rest[index], deduced), false)
        });
        if let Some((pack, given)) = extensible {
            let more = super::flattened(deduced.slots[pack].as_slice());
            deduced.slots[pack] = Some(TemplateArgument::Pack(self.alloc_slice(&[given, &more].concat())));
        }
        fits
    }

    /// The instance that has exactly the function type `wanted`, whatever it says about exceptions.
    pub fn deduce_from_type(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        wanted: Type,
        at: TokenId,
    ) -> Option<FunctionId> {
        let wanted = self.with_exceptions(wanted, Exceptions::MayThrow);
        self.in_sfinae_context(|sema| sema.instance_of_type(template, written, wanted, at))
    }

    fn instance_of_type(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        wanted: Type,
        at: TokenId,
    ) -> Option<FunctionId> {
        let TemplateKind::Function(pattern) = self.program[template].kind else { return None };
        let mut deduced = self.start_deduction(template, written, at).ok()?;

        if self.is_deducible(pattern, &|position| deduced.is_open(position))
            && !self.unify(pattern, wanted, DeductionMode::Exact, &mut deduced)
        {
            return None;
        }
        let function = self.finish_deduction(template, &deduced, at).ok()?;
        if self.program[function].has_deduced_result && !self.has_placeholder(wanted) {
            self.define_function_now(function, at);
        }
        [self.program[function].ty, self.functions[function].declared_type]
            .contains(&wanted)
            .then_some(function)
    }

    /// `template <class T> operator T *()`
    pub fn deduce_conversion(&mut self, template: TemplateId, to: Type, at: TokenId) -> Option<FunctionId> {
        let result = self.template_signature(template).result;
        let mut pattern = self.program.types.without_reference(result);
        let mut actual = self.program.types.without_reference(to);
        if !self.is_reference(to) {
            pattern = self.decayed(pattern).unqualified();
        }
        if !self.is_reference(to) || !self.is_reference(result) {
            actual = actual.unqualified();
        }
        let mut deduced = Deduced::new(self.program[template].parameters);
        self.unify(pattern, actual, DeductionMode::Convertible, &mut deduced).then_some(())?;
        self.in_sfinae_context(|sema| sema.finish_deduction(template, &deduced, at)).ok()
    }

    pub fn instance_without_deduction(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        at: TokenId,
    ) -> Result<FunctionId> {
        let deduced = self.start_deduction(template, written, at)?;
        self.finish_deduction(template, &deduced, at)
    }

    fn start_deduction(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        at: TokenId,
    ) -> Result<Deduced<'a>> {
        let mut deduced = Deduced::new(self.program[template].parameters);
        let given = self.explicit_arguments(template, written, at)?;
        for (position, &argument) in given.iter().enumerate() {
            deduced.give(position, argument);
        }
        if let Some(&TemplateArgument::Pack(elements)) = given.last() {
            deduced.extensible = Some((given.len() - 1, elements));
        }
        Ok(deduced)
    }

    /// A deduced integer takes its parameter's type, unless that is `auto` or not known yet.
    pub(super) fn with_parameter_type(
        &self,
        argument: TemplateArgument<'a>,
        ty: Type,
    ) -> TemplateArgument<'a> {
        match argument {
            TemplateArgument::Integer(_, value) if self.program.integer_shape(ty).is_some() => {
                TemplateArgument::Integer(ty, value)
            }
            TemplateArgument::Pack(elements) => TemplateArgument::Pack(
                self.program
                    .arena
                    .alloc_slice_fill_iter(elements.iter().map(|&it| self.with_parameter_type(it, ty))),
            ),
            _ => argument,
        }
    }

    fn is_representable(&self, argument: TemplateArgument<'a>, ty: Type) -> bool {
        super::flattened(&[argument]).into_iter().all(|element| match element {
            TemplateArgument::Integer(_, value) => {
                self.program.integer_shape(ty).is_none_or(|shape| shape.holds(value))
            }
            _ => true,
        })
    }

    fn finish_deduction(
        &mut self,
        template: TemplateId,
        deduced: &Deduced<'a>,
        at: TokenId,
    ) -> Result<FunctionId> {
        let arguments = self.deduced_arguments(template, deduced, at)?;
        if let Some(known) = self.known_function_instance(template, &arguments) {
            return Ok(known);
        }
        self.require_satisfied(template, &arguments, at)?;
        self.function_instance(template, &arguments, at)
    }

    /// The arguments that have been deduced, with defaults for the others.
    fn deduced_arguments(
        &mut self,
        template: TemplateId,
        deduced: &Deduced<'a>,
        at: TokenId,
    ) -> Result<Arguments<'a>> {
        let mut arguments = Arguments::new();
        for (&argument, parameter) in deduced.slots.iter().zip(self.program[template].parameters) {
            let argument = match argument {
                Some(argument) if let TemplateParameter::Value(_) = parameter.element() => {
                    let ty = self.value_parameter_type(template, &arguments)?;
                    if !self.is_representable(argument, ty) {
                        bail!(self, at, diag::DeducedValueOutOfRange(ty));
                    }
                    Some(self.with_parameter_type(argument, ty))
                }
                Some(argument) => Some(argument),
                None => self.default_argument(template, &arguments, at)?,
            };
            let Some(argument) = argument else {
                let parameter = self.templates[template].declarations[0].head.parameters[arguments.len()];
                bail!(self, at, diag::UndeducedParameter(parameter.name));
            };
            arguments.push(argument);
        }
        Ok(arguments)
    }

    /// [temp.deduct.call]
    fn deduce_from_argument(
        &mut self,
        parameter: Type,
        argument: Clause<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let pattern = self.program.types.without_reference(parameter);
        let value = match (argument, self.kind(pattern)) {
            (Clause::Value(value), _) => value,
            (Clause::Overloads(overloads), _) => {
                return self.deduce_from_overloads(parameter, overloads, deduced);
            }
            (Clause::List(list), _) if let Some(element) = self.listed_type(pattern) => {
                return list.elements.iter().all(|it| self.deduce_from_argument(element, it.clause, deduced));
            }
            (Clause::List(list), TypeKind::Array(element, extent)) => {
                let has_open_length = matches!(extent, Extent::Dependent(_));
                return list.elements.iter().all(|it| {
                    !self.is_dependent(element) || self.deduce_from_argument(element, it.clause, deduced)
                }) && (!has_open_length
                    || deduced.unify_extents(extent, Extent::Known(list.elements.len() as u64)));
            }
            (Clause::List(_), _) => return true,
        };
        let is_forwarding = matches!(self.kind(parameter), TypeKind::Reference(_, ReferenceKind::Rvalue))
            && matches!(self.kind(pattern), TypeKind::Parameter(position) if position >= deduced.of_class)
            && pattern == pattern.unqualified();
        let actual = match self.is_reference(parameter) {
            true if is_forwarding && value.category == Category::Lvalue => {
                self.program.types.reference_to(value.ty, ReferenceKind::Lvalue)
            }
            true => value.ty,
            false => self.decayed(value.ty).unqualified(),
        };
        let types = &self.program.types;
        if let TypeKind::Specialization(..) = self.kind(types.pointee(pattern).unwrap_or(pattern)) {
            // The parameter may match a base of the argument's class.
            self.is_complete(types.pointee(actual).unwrap_or(actual), value.at);
        }
        self.unify(pattern, actual, DeductionMode::Convertible, deduced)
    }

    /// An overload set is deduced from only if exactly one of its functions matches.
    fn deduce_from_overloads(
        &mut self,
        parameter: Type,
        overloads: &Overloads<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let functions: SmallVec<[FunctionId; 2]> =
            match self.in_sfinae_context(|sema| sema.only_overload(overloads)) {
                Ok(only) => SmallVec::from_slice(&[only]),
                Err(_) if overloads.functions.iter().any(|it| matches!(it, Entity::FunctionTemplate(_))) => {
                    return true;
                }
                Err(_) => overloads
                    .functions
                    .iter()
                    .filter_map(|it| if let Entity::Function(id) = it { Some(*id) } else { None })
                    .collect(),
            };
        let mut fitting = Vec::new();
        for &function in &functions {
            if self.unevaluated(|sema| sema.use_function(function, overloads.at)).is_err() {
                continue;
            }
            let value = self.overload_value(overloads, function);
            let mut trial = deduced.clone();
            if self.deduce_from_argument(parameter, Clause::Value(value), &mut trial) {
                fitting.push(trial);
            }
        }
        match <[_; 1]>::try_from(fitting) {
            Ok([only]) => *deduced = only,
            Err(_) => return functions.len() != 1,
        }
        true
    }

    pub fn deduce_variable_type(
        &mut self,
        ty: Type,
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<Type> {
        let clause = match initializer {
            Some(Initializer::Copy(clause @ Clause::List(_)))
                if let Some(Entity::TypeTemplate(list)) = self.standard_name("initializer_list") =>
            {
                let element = self.program.types.intern(TypeKind::Parameter(0));
                let pattern = self.template_type(list, &[ExplicitArgument::Type(element)], at)?;
                let element = self.deduce_single(pattern, clause, ty)?;
                let list = self.template_type(list, &[ExplicitArgument::Type(element)], at)?;
                return Ok(self.replace_placeholder(ty, list));
            }
            Some(Initializer::Copy(clause) | Initializer::Direct(&[clause])) => clause,
            Some(Initializer::DirectList(list)) if list.elements.len() == 1 => list.elements[0].clause,
            _ => bail!(self, at, diag::AutoWithoutInitializer),
        };
        self.deduce_placeholder(ty, clause)
    }

    /// `auto` is deduced as the parameter of an imagined function template is.
    pub fn deduce_placeholder(&mut self, ty: Type, clause: Clause<'a>) -> Result<Type> {
        if let (Type::DECLTYPE_AUTO, Clause::Value(value)) = (ty, clause) {
            return Ok(self.type_with_category(value));
        }
        let parameter = self.program.types.intern(TypeKind::Parameter(0));
        let pattern = self.replace_placeholder(ty, parameter);
        let found = self.deduce_single(pattern, clause, ty)?;
        Ok(self.replace_placeholder(ty, found))
    }

    /// The only parameter of `pattern`, which the source wrote as `written`.
    fn deduce_single(&mut self, pattern: Type, clause: Clause<'a>, written: Type) -> Result<Type> {
        let mut deduced = Deduced::new(&[TemplateParameter::Type]);
        match (self.deduce_from_argument(pattern, clause, &mut deduced), deduced.slots[0]) {
            (true, Some(TemplateArgument::Type(found))) => Ok(found),
            _ => bail!(self, clause.at(), diag::AutoDeduction(written, self.describe_clause(clause))),
        }
    }

    fn replace_placeholder(&mut self, ty: Type, with: Type) -> Type {
        let replaced = match self.kind(ty) {
            TypeKind::Auto | TypeKind::DecltypeAuto => with,
            TypeKind::Pointer(pointee) => {
                let pointee = self.replace_placeholder(pointee, with);
                self.program.types.pointer_to(pointee)
            }
            TypeKind::Reference(referent, kind) => {
                let referent = self.replace_placeholder(referent, with);
                self.program.types.reference_to(referent, kind)
            }
            TypeKind::Function(&signature) => {
                let result = self.replace_placeholder(signature.result, with);
                self.function_of(Signature { result, ..signature })
            }
            TypeKind::Array(element, extent) => {
                let element = self.replace_placeholder(element, with);
                self.program.types.array_of(element, extent)
            }
            _ => ty,
        };
        self.add_qualifiers(replaced, ty.qualifiers())
    }
}
