//! Matches a dependent type against a known one, as [temp.deduct.type] describes.

use super::flattened;
use crate::prelude::*;

/// What is known so far about each of a template's parameters.
#[derive(Clone)]
pub(super) struct Deduced<'a> {
    parameters: &'a [TemplateParameter<'a>],
    pub slots: SmallVec<[Option<TemplateArgument<'a>>; 4]>,
    /// The slots that were given explicitly, and so are not deduced.
    given: SmallVec<[bool; 8]>,
    /// A pack that was given explicitly, and that deduction may extend: its position and its elements.
    pub extensible: Option<(usize, &'a [TemplateArgument<'a>])>,
    /// For a constructor's guide, how many parameters are its class's. `T &&` does not forward for those.
    pub of_class: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeductionMode {
    Exact,
    /// The pattern may have more qualifiers, or be a base, as a parameter may for its argument.
    Convertible,
}

impl<'a> Deduced<'a> {
    pub fn new(parameters: &'a [TemplateParameter<'a>]) -> Self {
        Self {
            parameters,
            slots: SmallVec::from_elem(None, parameters.len()),
            given: SmallVec::from_elem(false, parameters.len()),
            extensible: None,
            of_class: 0,
        }
    }

    pub fn give(&mut self, position: usize, argument: TemplateArgument<'a>) {
        self.slots[position] = Some(argument);
        self.given[position] = true;
    }

    pub fn is_open(&self, position: usize) -> bool {
        self.given.get(position) != Some(&true)
    }

    fn bind(&mut self, index: u32, argument: TemplateArgument<'a>) -> bool {
        self.slots
            .get_mut(index as usize)
            .is_some_and(|slot| are_equal(*slot.get_or_insert(argument), argument))
    }

    fn pack_positions(&self) -> SmallVec<[usize; 2]> {
        (0..self.slots.len())
            .filter(|&index| matches!(self.parameters[index], TemplateParameter::Pack(_)))
            .collect()
    }

    /// Matches an expansion: `element` deduces from each of `count` elements, with the packs standing for one element
    /// at a time. It says whether the element fits, and whether it is itself an expansion.
    pub fn each_element(
        &mut self,
        arena: &'a chevronc_syntax::Arena,
        count: usize,
        mut element: impl FnMut(usize, &mut Self) -> (bool, bool),
    ) -> bool {
        let packs = self.pack_positions();
        let earlier: SmallVec<[_; 2]> = packs.iter().map(|&pack| self.slots[pack].take()).collect();
        let mut columns: SmallVec<[SmallVec<[TemplateArgument<'a>; 4]>; 2]> =
            packs.iter().map(|_| SmallVec::new()).collect();
        for index in 0..count {
            let (fits, is_open) = element(index, self);
            if !fits {
                return false;
            }
            for (&pack, column) in packs.iter().zip(&mut columns) {
                let found = self.slots[pack].take();
                column.extend(
                    found.map(|it| if is_open { TemplateArgument::Expansion(arena.alloc(it)) } else { it }),
                );
            }
        }
        for ((pack, earlier), column) in packs.into_iter().zip(earlier).zip(columns) {
            self.slots[pack] = earlier;
            if !column.is_empty()
                && !self.bind(pack as u32, TemplateArgument::Pack(arena.alloc_slice_copy(&column)))
            {
                return false;
            }
        }
        true
    }

    pub fn unify_extents(&mut self, pattern: Extent<'a>, actual: Extent<'a>) -> bool {
        match (pattern, actual) {
            (Extent::Dependent(&Dependent::Parameter(index)), Extent::Known(length)) => {
                self.bind(index, TemplateArgument::Integer(Type::SIZE, length.into()))
            }
            (Extent::Dependent(&Dependent::Parameter(index)), Extent::Dependent(length)) => {
                self.bind(index, TemplateArgument::Dependent(length))
            }
            (Extent::Dependent(_), Extent::Known(_)) => true,
            _ => pattern == actual,
        }
    }
}

impl<'a> Sema<'a> {
    /// Whether `actual` can be `pattern`. Parts from which nothing can be deduced always match: they are
    /// checked once the arguments have been substituted.
    pub(super) fn unify(
        &self,
        pattern: Type,
        actual: Type,
        mode: DeductionMode,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let (wanted, have) = (pattern.qualifiers(), actual.qualifiers());
        match (self.kind(pattern), self.kind(actual)) {
            (TypeKind::Member(..) | TypeKind::Decltype(_), _) => true,
            (TypeKind::Specialization(TemplateName::Known(id), _), _)
                if self.program[id].kind == TemplateKind::Alias =>
            {
                true
            }
            (TypeKind::Parameter(index), _) => {
                (mode == DeductionMode::Convertible || have.contains(wanted))
                    && deduced.bind(index, TemplateArgument::Type(actual.without(wanted)))
            }
            (TypeKind::Array(element, extent), TypeKind::Array(other, other_extent)) => {
                self.unify(element.with(wanted), other.with(have), mode, deduced)
                    && deduced.unify_extents(extent, other_extent)
            }
            _ if mode == DeductionMode::Exact && wanted != have => false,
            (TypeKind::Pointer(pattern), TypeKind::Pointer(actual)) => {
                self.unify(pattern, actual, mode, deduced)
            }
            (TypeKind::Reference(pattern, kind), TypeKind::Reference(actual, other)) => {
                kind == other && self.unify(pattern, actual, DeductionMode::Exact, deduced)
            }
            (
                TypeKind::MemberPointer { class, member },
                TypeKind::MemberPointer { class: other, member: actual },
            ) => {
                self.unify(class, other, DeductionMode::Exact, deduced)
                    && self.unify(member, actual, mode, deduced)
            }
            (TypeKind::Function(pattern), TypeKind::Function(actual)) => {
                let exceptions_fit = match (pattern.exceptions, actual.exceptions) {
                    (Exceptions::NeverIf(condition), Exceptions::NeverIf(other)) => self.unify_argument(
                        TemplateArgument::Dependent(condition),
                        TemplateArgument::Dependent(other),
                        deduced,
                    ),
                    (Exceptions::NeverIf(condition), known) => {
                        let value =
                            TemplateArgument::Integer(Type::BOOL, (known == Exceptions::Never).into());
                        self.unify_argument(TemplateArgument::Dependent(condition), value, deduced)
                    }
                    (wanted, have) => {
                        wanted == have
                            || (mode == DeductionMode::Convertible && wanted == Exceptions::MayThrow)
                    }
                };
                exceptions_fit && self.unify_signatures(pattern, actual, deduced)
            }
            (TypeKind::Specialization(..), TypeKind::Record(record))
                if mode == DeductionMode::Convertible =>
            {
                self.unify_with_bases(pattern, record, deduced)
            }
            (TypeKind::Specialization(name, patterns), _) => {
                self.as_specialization(actual).is_some_and(|(other, arguments)| {
                    let (patterns, mut arguments) = (flattened(patterns), flattened(arguments));
                    // A template that is a parameter may be given one with further, defaulted parameters.
                    if name != other
                        && !matches!(patterns.last(), Some(TemplateArgument::Expansion(_)))
                        && matches!(other, TemplateName::Known(_))
                    {
                        arguments.truncate(patterns.len());
                    }
                    self.unify_argument(
                        TemplateArgument::Template(name),
                        TemplateArgument::Template(other),
                        deduced,
                    ) && patterns
                        .iter()
                        .zip(&arguments)
                        .all(|(&it, &value)| self.has_type_of(it, value, deduced))
                        && self.unify_arguments(&patterns, &arguments, deduced)
                })
            }
            _ => pattern.unqualified() == actual.unqualified(),
        }
    }

    /// [temp.deduct.type]: a `long N` is not deduced from an `A<N>` that takes an `int`.
    fn has_type_of(
        &self,
        pattern: TemplateArgument<'a>,
        value: TemplateArgument<'a>,
        deduced: &Deduced<'a>,
    ) -> bool {
        match self.fixed_type(pattern, deduced).zip(value.type_of_value()) {
            Some((declared, own)) => declared.unqualified() == own.unqualified(),
            None => true,
        }
    }

    /// The type of the value parameter that `pattern` is, if that is still to be deduced and has one type for all instances.
    fn fixed_type(&self, pattern: TemplateArgument<'a>, deduced: &Deduced<'a>) -> Option<Type> {
        let TemplateArgument::Dependent(&Dependent::Parameter(index)) = pattern else { return None };
        let &TemplateParameter::Value(ty) = deduced.parameters.get(index as usize)? else { return None };
        (deduced.is_open(index as usize) && !self.is_dependent(ty) && !self.has_placeholder(ty)).then_some(ty)
    }

    /// The class itself if it fits, and else the nearest base that does, provided that no other base fits differently.
    fn unify_with_bases(&self, pattern: Type, record: RecordId, deduced: &mut Deduced<'a>) -> bool {
        let mut trial = deduced.clone();
        if self.unify(pattern.unqualified(), self.program[record].ty, DeductionMode::Exact, &mut trial) {
            *deduced = trial;
            return true;
        }
        let mut fitting: Option<Deduced<'a>> = None;
        for base in self.bases_of(record) {
            let mut trial = deduced.clone();
            if self.unify_with_bases(pattern, base, &mut trial) {
                if fitting.as_ref().is_some_and(|earlier| earlier.slots != trial.slots) {
                    return false;
                }
                fitting = Some(trial);
            }
        }
        fitting.map(|trial| *deduced = trial).is_some()
    }

    fn unify_signatures(
        &self,
        pattern: &Signature<'a>,
        actual: &Signature<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let shape = |it: &Signature<'a>| (it.arity, it.qualifiers, it.reference);
        let parameters = |it: &Signature<'a>| {
            it.parameters.iter().map(|&ty| self.parameter_as_argument(ty)).collect::<SmallVec<[_; 4]>>()
        };
        shape(pattern) == shape(actual)
            && self.unify_arguments(&parameters(pattern), &parameters(actual), deduced)
            && (self.has_placeholder(pattern.result)
                || self.unify(pattern.result, actual.result, DeductionMode::Exact, deduced))
    }

    pub(super) fn parameter_as_argument(&self, ty: Type) -> TemplateArgument<'a> {
        match self.kind(ty) {
            TypeKind::Expansion(pattern) => {
                TemplateArgument::Expansion(self.alloc(TemplateArgument::Type(pattern)))
            }
            _ => TemplateArgument::Type(ty),
        }
    }

    fn as_specialization(&self, ty: Type) -> Option<(TemplateName, &'a [TemplateArgument<'a>])> {
        match self.kind(ty) {
            TypeKind::Specialization(name, arguments) => Some((name, arguments)),
            TypeKind::Record(record) => {
                self.program[record].instance.map(|it| (TemplateName::Known(it.template), it.arguments))
            }
            _ => None,
        }
    }

    pub(super) fn unify_arguments(
        &self,
        patterns: &[TemplateArgument<'a>],
        arguments: &[TemplateArgument<'a>],
        deduced: &mut Deduced<'a>,
    ) -> bool {
        let (patterns, arguments) = (flattened(patterns), flattened(arguments));
        for (index, &pattern) in patterns.iter().enumerate() {
            match (pattern, arguments.get(index)) {
                (TemplateArgument::Expansion(_), _) if index + 1 < patterns.len() => return true,
                (TemplateArgument::Expansion(&pattern), _) => {
                    let rest = &arguments[index..];
                    return deduced.each_element(self.program.arena, rest.len(), |index, deduced| match rest
                        [index]
                    {
                        TemplateArgument::Expansion(&actual) => {
                            (self.unify_argument(pattern, actual, deduced), true)
                        }
                        actual => (self.unify_argument(pattern, actual, deduced), false),
                    });
                }
                (_, None | Some(TemplateArgument::Expansion(_))) => return false,
                (_, Some(&actual)) if !self.unify_argument(pattern, actual, deduced) => return false,
                _ => {}
            }
        }

        patterns.len() == arguments.len()
    }

    fn unify_argument(
        &self,
        pattern: TemplateArgument<'a>,
        actual: TemplateArgument<'a>,
        deduced: &mut Deduced<'a>,
    ) -> bool {
        match (pattern, actual) {
            (TemplateArgument::Type(pattern), TemplateArgument::Type(actual)) => {
                self.unify(pattern, actual, DeductionMode::Exact, deduced)
            }
            (TemplateArgument::Template(TemplateName::Parameter(index)), _) => deduced.bind(index, actual),
            (TemplateArgument::Dependent(&Dependent::Parameter(index)), _) => {
                if self.fixed_type(pattern, deduced).is_some_and(|ty| self.is_record(ty))
                    && !self.has_type_of(pattern, actual, deduced)
                {
                    return false;
                }
                // `template <class T, T value>` learns `T` from the value.
                if let Some(&TemplateParameter::Value(pattern)) = deduced.parameters.get(index as usize)
                    && let Some(own) = actual.type_of_value()
                    && self.is_deducible(pattern, &|position| deduced.slots[position].is_none())
                    && !self.unify(pattern, own, DeductionMode::Exact, deduced)
                {
                    return false;
                }
                deduced.bind(index, actual)
            }
            (TemplateArgument::Dependent(_), _)
            | (TemplateArgument::Type(_), TemplateArgument::Template(_)) => true,
            _ => are_equal(pattern, actual),
        }
    }

    /// Whether something can be deduced from `pattern` about a parameter whose position `is_open`.
    pub(super) fn is_deducible(&self, pattern: Type, is_open: &dyn Fn(usize) -> bool) -> bool {
        self.type_mentions(pattern, &|kind| match kind {
            TypeKind::Parameter(index)
            | TypeKind::Array(_, Extent::Dependent(&Dependent::Parameter(index))) => is_open(index as usize),
            TypeKind::Function(&Signature {
                exceptions: Exceptions::NeverIf(&Dependent::Parameter(index)),
                ..
            }) => is_open(index as usize),
            TypeKind::Specialization(name, arguments) => arguments
                .iter()
                .chain([&TemplateArgument::Template(name)])
                .any(|&argument| self.is_deducible_argument(argument, is_open)),
            _ => false,
        })
    }

    fn is_deducible_argument(&self, argument: TemplateArgument<'a>, is_open: &dyn Fn(usize) -> bool) -> bool {
        match argument {
            TemplateArgument::Type(ty) => self.is_deducible(ty, is_open),
            TemplateArgument::Template(TemplateName::Parameter(index))
            | TemplateArgument::Dependent(&Dependent::Parameter(index)) => is_open(index as usize),
            TemplateArgument::Expansion(&pattern) => self.is_deducible_argument(pattern, is_open),
            TemplateArgument::Pack(elements) => {
                elements.iter().any(|&element| self.is_deducible_argument(element, is_open))
            }
            _ => false,
        }
    }
}

/// An array's length is a `size_t`, whatever the type of the parameter that it is deduced for.
fn are_equal<'a>(left: TemplateArgument<'a>, right: TemplateArgument<'a>) -> bool {
    match (left, right) {
        (TemplateArgument::Integer(_, left), TemplateArgument::Integer(_, right)) => left == right,
        _ => left == right,
    }
}
