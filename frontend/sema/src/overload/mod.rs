//! Overload resolution, as [over.match] describes it, with the GPU's rule on where functions run.

mod address;
mod explain;

use std::cmp::Ordering;

use crate::conversions::{Rank, Sequence, Standard, UserConversions};
use crate::gpu::Preference;
use crate::prelude::*;
use crate::templates::Written;

pub(crate) struct Candidates<'a> {
    at: TokenId,
    template_arguments: Option<&'a [Written<'a>]>,
    users: UserConversions,
    viable: SmallVec<[Candidate; 2]>,
    rejected: SmallVec<[(Entity<'a>, Rejection); 4]>,
}

pub(crate) struct Candidate {
    pub function: FunctionId,
    /// The object's first, if the call has one.
    sequences: SmallVec<[Sequence; 4]>,
    arity: usize,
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
    CopiesByValue,
    /// It would do, but cannot be called from here.
    WrongSide(FunctionId),
}

#[derive(Clone, Copy)]
pub(crate) enum Failure {
    NoneViable,
    Ambiguous,
    WrongSide(FunctionId),
}

impl Candidate {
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
        Self { at, template_arguments: None, users, viable: SmallVec::new(), rejected: SmallVec::new() }
    }

    pub fn with_template_arguments(self, template_arguments: Option<&'a [Written<'a>]>) -> Self {
        Self { template_arguments, ..self }
    }

    pub fn with_user_conversions(self, users: UserConversions) -> Self {
        Self { users, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.viable.is_empty() && self.rejected.is_empty()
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
        arguments: &[Source<'a>],
    ) {
        for &entity in functions {
            let function = match (entity, candidates.template_arguments) {
                (Entity::Function(function), None) => Ok(function),
                (Entity::FunctionTemplate(template), written) => {
                    self.deduce_call(template, written.unwrap_or_default(), arguments, candidates.at)
                }
                _ => continue,
            };
            match function.and_then(|function| self.candidate(function, object, arguments, candidates.users))
            {
                Ok(candidate) => candidates.viable.push(candidate),
                Err(rejection) => candidates.rejected.push((entity, rejection)),
            }
        }
    }

    pub fn required_arguments(&self, function: FunctionId) -> usize {
        let defaults = &self.functions[function].defaults;
        defaults.iter().position(Option::is_some).unwrap_or(self.program.signature(function).parameters.len())
    }

    fn candidate(
        &mut self,
        function: FunctionId,
        object: Option<Operand<'a>>,
        arguments: &[Source<'a>],
        users: UserConversions,
    ) -> std::result::Result<Candidate, Rejection> {
        let signature = self.program.signature(function);
        let has_too_many = arguments.len() > signature.parameters.len() && signature.arity == Arity::Fixed;
        if has_too_many || arguments.len() < self.required_arguments(function) {
            return Err(Rejection::Arity);
        }
        if arguments.len() == 1 && self.copies_by_value(function) {
            return Err(Rejection::CopiesByValue);
        }
        let mut sequences = SmallVec::new();
        if let Some(object) = object {
            sequences.push(self.object_sequence(function, object).ok_or(Rejection::Object)?);
        }
        for (index, &argument) in arguments.iter().enumerate() {
            sequences.push(match signature.parameters.get(index) {
                // C has one function of each name, and looser conversions that are checked as they are made.
                Some(_) if self.is_c() => Sequence::Ignored,
                Some(&ty) => self.sequence(argument, ty, users).ok_or(Rejection::Argument(index, ty))?,
                None => Sequence::Ellipsis,
            });
        }
        self.settle_sides(function);
        match self.preference(function) {
            Preference::Never => Err(Rejection::WrongSide(function)),
            preference => {
                Ok(Candidate { function, sequences, arity: arguments.len(), preference, result: None })
            }
        }
    }

    fn object_sequence(&mut self, function: FunctionId, object: Operand<'a>) -> Option<Sequence> {
        if !self.program[function].has_this {
            return Some(Sequence::Ignored);
        }
        let signature = self.program.signature(function);
        let referent = object.ty.unqualified().with(signature.qualifiers);
        let to =
            self.program.types.reference_to(referent, signature.reference.unwrap_or(ReferenceKind::Lvalue));
        let binds = match signature.reference {
            Some(_) => self.binds_directly(to, object),
            None => signature.qualifiers.contains(object.ty.qualifiers()),
        };
        binds.then_some(Sequence::Standard(Standard { rank: Rank::Identity, to }))
    }

    pub fn best_candidate(
        &mut self,
        candidates: &Candidates<'a>,
    ) -> std::result::Result<FunctionId, Failure> {
        // From a `__host__ __device__` function, one side's functions are a last resort on the other.
        let has_own_side = candidates.viable.iter().any(|one| one.preference == Preference::SameSide);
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
        let is_unrivalled =
            viable().all(|other| other.function == best.function || self.is_better(best, other));
        if is_unrivalled { Ok(best.function) } else { Err(Failure::Ambiguous) }
    }

    fn is_better(&mut self, left: &Candidate, right: &Candidate) -> bool {
        let order = self.order_conversions(left, right);
        order.then_with(|| self.break_tie((left.function, left.arity), (right.function, right.arity))).is_lt()
    }

    /// `Less` if `left` converts better, and `Greater` if it converts any argument worse.
    pub fn order_conversions(&mut self, left: &Candidate, right: &Candidate) -> Ordering {
        let mut order = Ordering::Equal;
        // A constructor and a conversion function may compete, with one sequence each.
        for (&one, &other) in left.sequences.iter().zip(&right.sequences) {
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

    /// Orders two functions that suit a call equally, each with its number of arguments. `Less` is better.
    fn break_tie(
        &self,
        (left, left_arity): (FunctionId, usize),
        (right, right_arity): (FunctionId, usize),
    ) -> Ordering {
        let [one, other] =
            [left, right].map(|function| self.program[function].instance.map(|it| it.template));
        let by_template = match (one, other) {
            (Some(one), Some(other)) => {
                self.order_function_templates((one, left_arity), (other, right_arity))
            }
            _ => one.is_some().cmp(&other.is_some()),
        };
        // A class's own member hides one that a using-declaration brings from a base.
        let by_class = match (self.program[left].owner, self.program[right].owner) {
            (Owner::Record(one), Owner::Record(other)) => {
                self.derives_from(other, one).cmp(&self.derives_from(one, other))
            }
            _ => Ordering::Equal,
        };
        // Programs define their own `min` or `atomicAdd`, which then stands in for ours.
        let is_bundled = |function: FunctionId| self.program.unit.is_library(self.program[function].at);
        by_template
            .then(by_class)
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
