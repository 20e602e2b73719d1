//! Deduces a function template's arguments from a call or a type, and the type that `auto` stands for.

use std::cmp::Ordering;

use super::Written;
use super::arguments::Arguments;
use super::unify::{Deduced, Fit, unify_extents};
use crate::expressions::Overloads;
use crate::initialization::Initializer;
use crate::overload::Rejection;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn deduce_call(
        &mut self,
        template: TemplateId,
        written: &[Written<'a>],
        arguments: &[Source<'a>],
        at: TokenId,
    ) -> std::result::Result<FunctionId, Rejection> {
        let signature = self.template_signature(template);
        let syntax = self.templates[template].declarations[0]
            .declarator()
            .and_then(|it| it.1.declarator.function_suffix());
        let has_default = |index| {
            syntax
                .and_then(|it| it.parameters.get(index))
                .is_some_and(|it: &ast::Parameter<'a>| it.default.is_some())
        };
        match arguments.len().cmp(&signature.parameters.len()) {
            Ordering::Greater if signature.arity == Arity::Fixed => return Err(Rejection::Arity),
            Ordering::Less if !has_default(arguments.len()) => return Err(Rejection::Arity),
            _ => {}
        }
        let mut deduced = self.start_deduction(template, written, at).map_err(Rejection::Deduction)?;
        for (index, (&parameter, &argument)) in signature.parameters.iter().zip(arguments).enumerate() {
            if self.is_deducible(parameter, written.len())
                && !self.deduce_from_argument(parameter, argument, &mut deduced)
            {
                return Err(Rejection::Mismatch(index));
            }
        }
        self.finish_deduction(template, &deduced, at).map_err(Rejection::Deduction)
    }

    /// The instance that has exactly the function type `wanted`.
    pub fn deduce_from_type(
        &mut self,
        template: TemplateId,
        written: &[Written<'a>],
        wanted: Type,
        at: TokenId,
    ) -> Option<FunctionId> {
        let TemplateKind::Function(pattern) = self.program[template].kind else { return None };
        let mut deduced = self.start_deduction(template, written, at).ok()?;
        if self.is_deducible(pattern, written.len()) && !self.unify(pattern, wanted, Fit::Exact, &mut deduced)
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
        let types = &self.program.types;
        let (pattern, to) =
            (types.without_reference(self.template_signature(template).result), types.without_reference(to));
        let mut deduced = self.start_deduction(template, &[], at).ok()?;
        self.unify(pattern, to.unqualified(), Fit::Convertible, &mut deduced).then_some(())?;
        self.finish_deduction(template, &deduced, at).ok()
    }

    pub fn instance_without_deduction(
        &mut self,
        template: TemplateId,
        written: &[Written<'a>],
        at: TokenId,
    ) -> Result<FunctionId> {
        let deduced = self.start_deduction(template, written, at)?;
        self.finish_deduction(template, &deduced, at)
    }

    fn start_deduction(
        &mut self,
        template: TemplateId,
        written: &[Written<'a>],
        at: TokenId,
    ) -> Result<Deduced<'a>> {
        let mut deduced: Deduced<'a> =
            self.explicit_arguments(template, written, at)?.into_iter().map(Some).collect();
        deduced.resize(self.program[template].parameters.len(), None);
        Ok(deduced)
    }

    fn finish_deduction(
        &mut self,
        template: TemplateId,
        deduced: &Deduced<'a>,
        at: TokenId,
    ) -> Result<FunctionId> {
        let mut arguments = Arguments::new();
        for &argument in deduced {
            let argument = match argument {
                Some(TemplateArgument::Integer(own, value)) => {
                    let ty = self.value_parameter_type(template, &arguments)?;
                    Some(TemplateArgument::Integer(if self.has_placeholder(ty) { own } else { ty }, value))
                }
                Some(argument) => Some(argument),
                None => self.default_argument(template, &arguments, at)?,
            };
            let Some(argument) = argument else {
                let parameter = self.templates[template].declarations[0].head.parameters[arguments.len()];
                bail!(
                    self,
                    at,
                    "couldn't infer template argument '{}'",
                    parameter.name.map_or("", |name| self.text(name))
                );
            };
            arguments.push(argument);
        }
        self.function_instance(template, &arguments, at)
    }

    /// [temp.deduct.call]
    fn deduce_from_argument(
        &mut self,
        parameter: Type,
        argument: Source<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let pattern = self.program.types.without_reference(parameter);
        let value = match (argument, self.kind(pattern)) {
            (Source::Value(value), _) => value,
            (Source::Overloads(overloads), _) => {
                return self.deduce_from_overloads(parameter, overloads, deduced);
            }
            (Source::List(list), TypeKind::Array(element, extent)) => {
                let has_open_length = matches!(extent, Extent::Dependent(_));
                return list.elements.iter().all(|it| {
                    !self.is_dependent(element) || self.deduce_from_argument(element, it.source, deduced)
                }) && (!has_open_length
                    || unify_extents(extent, Extent::Known(list.elements.len() as u64), deduced));
            }
            (Source::List(_), _) => return true,
        };
        let is_forwarding = matches!(self.kind(parameter), TypeKind::Reference(_, ReferenceKind::Rvalue))
            && matches!(self.kind(pattern), TypeKind::Parameter(_))
            && pattern == pattern.unqualified();
        let actual = match self.is_reference(parameter) {
            true if is_forwarding && value.category == Category::Lvalue => {
                self.program.types.reference_to(value.ty, ReferenceKind::Lvalue)
            }
            true => value.ty,
            false => self.decayed(value.ty).unqualified(),
        };
        self.unify(pattern, actual, Fit::Convertible, deduced)
    }

    /// An overloaded name tells something only if just one of its functions fits.
    fn deduce_from_overloads(
        &mut self,
        parameter: Type,
        overloads: &Overloads<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let functions: SmallVec<[FunctionId; 2]> = match self.only_overload(overloads) {
            Ok(only) => SmallVec::from_slice(&[only]),
            Err(_) => overloads
                .functions
                .iter()
                .filter_map(|it| if let Entity::Function(id) = it { Some(*id) } else { None })
                .collect(),
        };
        let mut fitting = Vec::new();
        for &function in &functions {
            let Ok(mut value) = self.unevaluated(|sema| sema.function_designator(function, overloads.at))
            else {
                continue;
            };
            if overloads.has_ampersand {
                value = self.address_of(value, overloads.at);
            }
            let mut trial = deduced.clone();
            if self.deduce_from_argument(parameter, Source::Value(value), &mut trial) {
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
        let source = match initializer {
            Some(Initializer::Copy(source) | Initializer::Direct(&[source])) => source,
            Some(Initializer::DirectList(list)) if list.elements.len() == 1 => list.elements[0].source,
            _ => bail!(self, at, "a declaration with 'auto' requires an initializer with one value"),
        };
        self.deduce_placeholder(ty, source)
    }

    /// `auto` is deduced as the parameter of an imagined function template is.
    pub fn deduce_placeholder(&mut self, ty: Type, source: Source<'a>) -> Result<Type> {
        let parameter = self.program.types.intern(TypeKind::Parameter(0));
        let (pattern, mut deduced) = (self.replace_placeholder(ty, parameter), Deduced::from_slice(&[None]));
        match (self.deduce_from_argument(pattern, source, &mut deduced), deduced[0]) {
            (true, Some(TemplateArgument::Type(found))) => Ok(self.replace_placeholder(ty, found)),
            _ => bail!(self, source.at(), "cannot deduce {} from {}", self.quoted(ty), self.describe(source)),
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
            _ => ty,
        };
        self.qualified(replaced, ty.qualifiers())
    }

    /// Partial ordering, over the first `arity` parameters. `Less` when `left` is the more specialised.
    pub fn order_function_templates(&self, left: TemplateId, right: TemplateId, arity: usize) -> Ordering {
        let pairs = || {
            let (left, right) =
                (self.template_signature(left).parameters, self.template_signature(right).parameters);
            let pairs = left.iter().copied().zip(right.iter().copied()).take(arity);
            pairs.filter(|&(left, right)| self.is_dependent(left) || self.is_dependent(right))
        };
        let bare = |ty| self.program.types.without_reference(ty).unqualified();
        let covers = |general: TemplateId, mut pairs: &mut dyn Iterator<Item = (Type, Type)>| {
            let mut deduced = Deduced::from_elem(None, self.program[general].parameters.len());
            (&mut pairs)
                .all(|(pattern, actual)| self.unify(bare(pattern), bare(actual), Fit::Exact, &mut deduced))
        };
        match (covers(right, &mut pairs().map(|(left, right)| (right, left))), covers(left, &mut pairs())) {
            (true, true) => pairs()
                .map(|(left, right)| self.order_references(left, right))
                .fold(Ordering::Equal, Ordering::then),
            (is_left_covered, is_right_covered) => is_right_covered.cmp(&is_left_covered),
        }
    }

    /// `T &` is more specialised than `T &&`, and `const T &` than `T &`.
    fn order_references(&self, left: Type, right: Type) -> Ordering {
        let (TypeKind::Reference(left, one), TypeKind::Reference(right, other)) =
            (self.kind(left), self.kind(right))
        else {
            return Ordering::Equal;
        };
        let (left, right) = (left.qualifiers(), right.qualifiers());
        (one == ReferenceKind::Rvalue)
            .cmp(&(other == ReferenceKind::Rvalue))
            .then(right.contains(left).cmp(&left.contains(right)))
    }
}
