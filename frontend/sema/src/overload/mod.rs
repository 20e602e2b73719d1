//! Overload resolution, as [over.match] describes it, with the GPU's rule on where functions run.

mod address;
mod explain;

use std::cmp::Ordering;

use crate::conversions::{Rank, Sequence, Standard, UserConversions};
use crate::declarations::BodySource;
use crate::gpu::Preference;
use crate::initialization::InitializationStyle;
use crate::prelude::*;
use crate::templates::{Contender, ExplicitArgument};

pub(crate) struct Candidates<'a> {
    at: TokenId,
    template_arguments: Option<&'a [ExplicitArgument<'a>]>,
    users: UserConversions,
    style: InitializationStyle,
    /// The form of the candidates that are added next.
    pub form: Form,
    /// The base that the object is converted to for the members that are added next. It matters only where they
    /// compete with functions that are no members.
    pub object_base: Option<Type>,
    viable: SmallVec<[Candidate; 2]>,
    rejected: SmallVec<[(Entity<'a>, Rejection); 4]>,
}

/// How a candidate stands for a comparison. Earlier forms win a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    AsWritten,
    /// `a != b` as `!(a == b)`, or `a < b` as `(a <=> b) < 0`.
    Rewritten,
    /// The same, with the operands exchanged.
    Reversed,
}

pub(crate) struct Candidate {
    pub function: FunctionId,
    pub form: Form,
    /// The object's first, if the call has one.
    sequences: SmallVec<[Sequence; 4]>,
    arity: usize,
    /// It is a method with no ref-qualifier.
    has_plain_object: bool,
    preference: Preference,
    /// What a conversion function's result still needs.
    result: Option<Standard>,
}

pub(crate) enum Rejection {
    Arity,
    Object,
    /// The argument at this position does not convert to this type.
    Argument(usize, Type),
    /// A template's arguments cannot be deduced from the argument at this position.
    Mismatch(usize),
    Deduction(Error),
    Unsatisfied,
    Explicit,
    /// A defaulted move that is deleted leaves the copy to be chosen.
    DeletedMove,
    CopiesByValue,
    /// It is viable, but its execution space does not allow a call from here.
    WrongSide(FunctionId),
}

#[derive(Clone, Copy)]
pub(crate) enum Failure {
    NoneViable,
    Ambiguous,
    WrongSide(FunctionId),
}

impl Candidate {
    fn has_plain_object_at(&self, index: usize) -> bool {
        self.has_plain_object && index == usize::from(self.form == Form::Reversed)
    }
    /// Whether every argument is taken as it is, or merely decays.
    pub fn is_exact(&self) -> bool {
        self.sequences
            .iter()
            .all(|sequence| matches!(sequence, Sequence::Standard(Standard { rank: Rank::Identity, .. })))
    }
}

impl<'a> Candidates<'a> {
    pub fn new(at: TokenId) -> Self {
        let users = UserConversions::Allowed;
        Self {
            at,
            template_arguments: None,
            users,
            style: InitializationStyle::Direct,
            form: Form::AsWritten,
            object_base: None,
            viable: SmallVec::new(),
            rejected: SmallVec::new(),
        }
    }

    pub fn with_template_arguments(self, template_arguments: Option<&'a [ExplicitArgument<'a>]>) -> Self {
        Self { template_arguments, ..self }
    }

    pub fn with_user_conversions(self, users: UserConversions) -> Self {
        Self { users, ..self }
    }

    pub fn with_style(self, style: InitializationStyle) -> Self {
        Self { style, ..self }
    }

    pub fn drop_reversed(&mut self) {
        self.viable.retain(|candidate| candidate.form != Form::Reversed);
    }

    pub fn is_empty(&self) -> bool {
        self.viable.is_empty() && self.rejected.is_empty()
    }

    pub fn viable(&self) -> impl Iterator<Item = &Candidate> {
        self.viable.iter()
    }

    pub fn into_viable(self) -> impl Iterator<Item = Candidate> {
        self.viable.into_iter()
    }

    pub fn set_result_conversion(&mut self, function: FunctionId, conversion: Standard) {
        if let Some(candidate) = self.viable.iter_mut().find(|candidate| candidate.function == function) {
            candidate.result = Some(conversion);
        }
    }

    pub fn result_conversion(&self, function: FunctionId) -> Option<Standard> {
        self.viable.iter().find(|candidate| candidate.function == function)?.result
    }
}

impl<'a> Sema<'a> {
    pub fn add_candidates(
        &mut self,
        candidates: &mut Candidates<'a>,
        functions: &[Entity<'a>],
        object: Option<Operand<'a>>,
        arguments: &[Clause<'a>],
    ) {
        let first = candidates.viable.len();
        for &entity in functions {
            if let (Entity::Function(function), None) = (entity, candidates.template_arguments) {
                self.add_candidate(candidates, entity, Ok(function), object, arguments);
            }
        }
        // A non-template that matches exactly beats every template, so templates are not even deduced for such a
        // call.
        if candidates.viable[first..].iter().any(|candidate| self.is_perfect(candidate, object, arguments)) {
            return;
        }
        for &entity in functions {
            if let Entity::FunctionTemplate(template) = entity {
                let Candidates { template_arguments, users, at, .. } = *candidates;
                let written = template_arguments.unwrap_or_default();
                let function =
                    self.in_sfinae_context(|sema| sema.deduce_call(template, written, arguments, users, at));
                self.add_candidate(candidates, entity, function, object, arguments);
            }
        }
    }

    fn add_candidate(
        &mut self,
        candidates: &mut Candidates<'a>,
        entity: Entity<'a>,
        function: std::result::Result<FunctionId, Rejection>,
        object: Option<Operand<'a>>,
        arguments: &[Clause<'a>],
    ) {
        match function.and_then(|function| self.candidate(candidates, function, object, arguments)) {
            Ok(candidate) => candidates.viable.push(candidate),
            Err(rejection) => candidates.rejected.push((entity, rejection)),
        }
    }

    fn is_perfect(
        &self,
        candidate: &Candidate,
        object: Option<Operand<'a>>,
        arguments: &[Clause<'a>],
    ) -> bool {
        let operands = object.map(Clause::Value).into_iter().chain(arguments.iter().copied());
        let takes_as_is = |(sequence, operand): (&Sequence, Clause<'a>)| match (*sequence, operand) {
            (Sequence::Standard(Standard { rank: Rank::Identity, to }), Clause::Value(value)) => {
                match self.kind(to) {
                    TypeKind::Reference(referent, kind) => {
                        referent == value.ty
                            && (kind == ReferenceKind::Lvalue) == (value.category == Category::Lvalue)
                    }
                    _ => true,
                }
            }
            _ => false,
        };
        candidate.form == Form::AsWritten
            && candidate.preference != Preference::WrongSide
            && candidate.sequences.iter().zip(operands).all(takes_as_is)
    }

    pub fn required_arguments(&self, function: FunctionId) -> usize {
        let defaults = &self.functions[function].defaults;
        defaults.iter().position(Option::is_some).unwrap_or(self.program.signature(function).parameters.len())
    }

    fn candidate(
        &mut self,
        candidates: &Candidates<'a>,
        function: FunctionId,
        object: Option<Operand<'a>>,
        arguments: &[Clause<'a>],
    ) -> std::result::Result<Candidate, Rejection> {
        let Candidates { users, style, form, .. } = *candidates;
        let signature = self.program.signature(function);
        let has_too_many = arguments.len() > signature.parameters.len() && signature.arity == Arity::Fixed;
        if has_too_many || arguments.len() < self.required_arguments(function) {
            return Err(Rejection::Arity);
        }
        if arguments.len() == 1 && self.copies_by_value(function) {
            return Err(Rejection::CopiesByValue);
        }
        if !self.is_function_satisfied(function) {
            return Err(Rejection::Unsatisfied);
        }
        if style == InitializationStyle::Copy && self.settle_explicit(function) {
            return Err(Rejection::Explicit);
        }
        let mut sequences = SmallVec::<[Sequence; 4]>::new();
        if let Some(object) = object {
            sequences.push(
                self.object_sequence(function, object, candidates.object_base).ok_or(Rejection::Object)?,
            );
        }
        for (index, &argument) in arguments.iter().enumerate() {
            sequences.push(match signature.parameters.get(index) {
                // C has one function of each name, and looser conversions that are checked as they are made.
                Some(_) if self.is_c() => Sequence::Ignored,
                Some(&ty) => {
                    self.conversion_sequence(argument, ty, users).ok_or(Rejection::Argument(index, ty))?
                }
                None => Sequence::Ellipsis,
            });
        }
        let facts = &self.functions[function];
        let is_defaulted = matches!(facts.source, Some(BodySource::Implicit | BodySource::Defaulted));
        if is_defaulted && facts.special.is_some_and(|special| special.moves()) && self.is_deleted(function) {
            return Err(Rejection::DeletedMove);
        }
        if form == Form::Reversed {
            sequences.reverse();
        }
        self.settle_sides(function);
        match self.preference(function) {
            Preference::Never => Err(Rejection::WrongSide(function)),
            preference => {
                let has_plain_object = object.is_some() && signature.reference.is_none();
                Ok(Candidate {
                    function,
                    form,
                    has_plain_object,
                    sequences,
                    arity: arguments.len(),
                    preference,
                    result: None,
                })
            }
        }
    }

    fn object_sequence(
        &mut self,
        function: FunctionId,
        object: Operand<'a>,
        base: Option<Type>,
    ) -> Option<Sequence> {
        if !self.program[function].has_this {
            return Some(Sequence::Ignored);
        }
        let signature = self.program.signature(function);
        let referent = base.unwrap_or(object.ty.unqualified()).with(signature.qualifiers);
        let to =
            self.program.types.reference_to(referent, signature.reference.unwrap_or(ReferenceKind::Lvalue));
        let binds = match signature.reference {
            Some(_) => self.binds_directly(to, object),
            None => (signature.qualifiers | Qualifiers::RESTRICT).contains(object.ty.qualifiers()),
        };
        let rank = if base.is_some() { Rank::Conversion } else { Rank::Identity };
        binds.then_some(Sequence::Standard(Standard { rank, to }))
    }

    pub fn best_candidate(
        &mut self,
        candidates: &Candidates<'a>,
    ) -> std::result::Result<FunctionId, Failure> {
        self.best_viable(candidates).map(|best| best.function)
    }

    pub fn best_viable<'c>(
        &mut self,
        candidates: &'c Candidates<'a>,
    ) -> std::result::Result<&'c Candidate, Failure> {
        // From a `__host__ __device__` function, one side's functions are a last resort on the other.
        let has_own_side =
            candidates.viable.iter().any(|one| self.excludes_wrong_side(one.function, one.preference));
        let viable = || {
            candidates.viable.iter().filter(|one| !has_own_side || one.preference != Preference::WrongSide)
        };
        let Some(best) =
            viable().reduce(|best, other| if self.is_better(other, best) { other } else { best })
        else {
            let wrong_side = candidates.rejected.iter().find_map(|(_, rejection)| match *rejection {
                Rejection::WrongSide(function) => Some(Failure::WrongSide(function)),
                _ => None,
            });
            return Err(wrong_side.unwrap_or(Failure::NoneViable));
        };
        let is_unrivalled = viable().all(|other| {
            (other.function, other.form) == (best.function, best.form) || self.is_better(best, other)
        });
        if is_unrivalled { Ok(best) } else { Err(Failure::Ambiguous) }
    }

    fn is_better(&mut self, left: &Candidate, right: &Candidate) -> bool {
        let contender = |it: &Candidate| Contender {
            function: it.function,
            arity: Some(it.arity),
            is_reversed: it.form == Form::Reversed,
        };
        self.order_conversions(left, right)
            .then_with(|| self.order_by_specificity(contender(left), contender(right)))
            .then(left.form.cmp(&right.form))
            .then_with(|| self.order_by_origin(left.function, right.function))
            .is_lt()
    }

    /// Whether a built-in operator, which converts its operands by `builtin`, is better than `best`.
    pub fn is_builtin_better(&self, builtin: &[Sequence], best: &Candidate) -> bool {
        let orders =
            || builtin.iter().zip(&best.sequences).map(|(&one, &other)| self.compare_sequences(one, other));
        let wins_tie = self.program[best.function].instance.is_some() || best.form != Form::AsWritten;
        orders().all(Ordering::is_le) && (wins_tie || orders().any(Ordering::is_lt))
    }

    /// `Less` if `left` converts better, and `Greater` if it converts any argument worse.
    pub fn order_conversions(&mut self, left: &Candidate, right: &Candidate) -> Ordering {
        let mut order = Ordering::Equal;
        // A constructor and a conversion function may compete, with one sequence each.
        for (index, (&one, &other)) in left.sequences.iter().zip(&right.sequences).enumerate() {
            // A method with no ref-qualifier takes an rvalue as well as any rvalue reference does.
            let (one, other) = match left.has_plain_object_at(index) || right.has_plain_object_at(index) {
                true => (self.as_lvalue_binding(one), self.as_lvalue_binding(other)),
                false => (one, other),
            };
            match self.compare_sequences(one, other) {
                _ if matches!((one, other), (Sequence::Ignored, _) | (_, Sequence::Ignored)) => {}
                Ordering::Greater => return Ordering::Greater,
                Ordering::Less => order = Ordering::Less,
                Ordering::Equal => {}
            }
        }
        if let (Some(one), Some(other)) = (left.result, right.result) {
            order = order.then(self.compare_standard(one, other));
        }
        order
    }

    fn as_lvalue_binding(&mut self, sequence: Sequence) -> Sequence {
        match sequence {
            Sequence::Standard(Standard { rank, to }) if self.is_reference(to) => {
                Sequence::Standard(Standard {
                    rank,
                    to: self.program.types.reference_to(to, ReferenceKind::Lvalue),
                })
            }
            other => other,
        }
    }

    /// Breaks a tie between equal conversions by partial ordering and by constraints. `Less` is better.
    fn order_by_specificity(&mut self, left: Contender, right: Contender) -> Ordering {
        let [one, other] = [left, right].map(|it| self.program[it.function].instance.map(|it| it.template));
        match (one, other) {
            (Some(one), Some(other)) => self.order_function_templates((one, left), (other, right)),
            (None, None)
                if self.program.signature(left.function).parameters
                    == self.program.signature(right.function).parameters =>
            {
                self.order_functions_by_constraints(left.function, right.function)
            }
            _ => one.is_some().cmp(&other.is_some()),
        }
    }

    /// The last tie-breaks, by where the two are declared and where they run.
    fn order_by_origin(&self, left: FunctionId, right: FunctionId) -> Ordering {
        // A class's own member hides one that a using-declaration brings from a base.
        let by_class = match (self.program[left].owner, self.program[right].owner) {
            (Owner::Record(one), Owner::Record(other)) => {
                self.derives_from(other, one).cmp(&self.derives_from(one, other))
            }
            _ => Ordering::Equal,
        };
        // Programs define their own `min` or `atomicAdd`, which then stands in for ours.
        let is_bundled = |function: FunctionId| self.program.unit.is_library(self.program[function].at);
        let is_system = |function: FunctionId| self.program.unit.is_system(self.program[function].at);
        by_class
            .then(is_system(left).cmp(&is_system(right)))
            .then(is_bundled(left).cmp(&is_bundled(right)))
            .then(self.preference(left).cmp(&self.preference(right)))
            .then_with(|| match self.are_one_c_function(left, right) {
                true => left.cmp(&right),
                false => Ordering::Equal,
            })
    }

    /// Declarations with C linkage in two namespaces name one function.
    fn are_one_c_function(&self, left: FunctionId, right: FunctionId) -> bool {
        let (left, right) = (&self.program[left], &self.program[right]);
        left.language == LanguageLinkage::C
            && (left.language, left.name, left.ty) == (right.language, right.name, right.ty)
    }
}
