//! Implicit conversion sequences and their order, as [over.best.ics] and [over.ics.rank] give them.

use std::cmp::Ordering;

use crate::expressions::{Element, List};
use crate::initialization::InitializationStyle;
use crate::overload::Failure;
use crate::prelude::*;

/// Best first. The standard has three ranks; its tie-breaks within a rank split them further.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Identity,
    Qualification,
    /// From an enumeration to its narrow underlying type.
    UnderlyingType,
    Promotion,
    Conversion,
    PointerToBool,
    /// Or back, where that is allowed.
    RealToComplex,
}

#[derive(Clone, Copy)]
pub(crate) struct Standard {
    pub rank: Rank,
    /// The result's type, which may be a reference.
    pub to: Type,
}

#[derive(Clone, Copy)]
pub(crate) enum Sequence {
    Standard(Standard),
    /// The function is absent for an aggregate's braces, and when several are equally good.
    User(Option<FunctionId>, Standard),
    Ellipsis,
    /// A static member's object, which takes no part in ranking.
    Ignored,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UserConversions {
    Allowed,
    Forbidden,
}

impl<'a> Sema<'a> {
    /// How `clause` would initialise a parameter of type `to`.
    pub fn conversion_sequence(
        &mut self,
        clause: Clause<'a>,
        to: Type,
        users: UserConversions,
    ) -> Option<Sequence> {
        let identity = Standard { rank: Rank::Identity, to };
        let value = match clause {
            Clause::Value(value) => value,
            Clause::List(list) => return self.list_sequence(list, to, users),
            Clause::Overloads(overloads) => {
                let function = self
                    .overload_for(overloads, to)
                    .or_else(|| self.in_sfinae_context(|sema| sema.only_overload(overloads)).ok())?;
                self.overload_value(overloads, function)
            }
        };
        let object = self.program.types.without_reference(to);
        if self.is_reference(to) && self.is_reference_related(object, value.ty) {
            return self.binds_directly(to, value).then_some(Sequence::Standard(identity));
        }
        if self.is_record(object) && self.is_base_of(object, value.ty, value.at) {
            let is_viable = !self.is_reference(to) || self.binds_directly(to, value);
            return is_viable.then_some(Sequence::Standard(Standard { rank: Rank::Conversion, to }));
        }
        if !self.is_record(object) && !self.is_record(value.ty) {
            let rank = self.standard_conversion(value, object).filter(|_| self.accepts_rvalues(to))?;
            return Some(Sequence::Standard(Standard { rank, to }));
        }
        if object.unqualified() == value.ty.unqualified() {
            return Some(Sequence::Standard(identity));
        }
        if users == UserConversions::Forbidden || self.is_c() {
            return None;
        }
        match self.user_conversion(value, to, InitializationStyle::Copy) {
            Ok((function, after)) => Some(Sequence::User(Some(function), after.unwrap_or(identity))),
            Err(Failure::Ambiguous) => Some(Sequence::User(None, identity)),
            Err(_) => None,
        }
    }

    fn list_sequence(&mut self, list: &'a List<'a>, to: Type, users: UserConversions) -> Option<Sequence> {
        let (object, identity) =
            (self.program.types.without_reference(to), Standard { rank: Rank::Identity, to });
        if let Some(element) = self.listed_type(to) {
            let sequences = list
                .elements
                .iter()
                .map(|it| self.conversion_sequence(it.clause, element, UserConversions::Allowed));
            let sequences: Vec<_> = sequences.collect::<Option<_>>()?;
            let ranks = sequences
                .into_iter()
                .map(|it| if let Sequence::Standard(it) = it { Some(it.rank) } else { None });
            let worst = ranks
                .collect::<Option<Vec<_>>>()
                .map(|ranks| ranks.into_iter().max().unwrap_or(Rank::Identity));
            let sequence = worst
                .map_or(Sequence::User(None, identity), |rank| Sequence::Standard(Standard { rank, to }));
            return self.accepts_rvalues(to).then_some(sequence);
        }
        if let [only @ Element { designators: [], .. }] = list.elements
            && let Clause::Value(value) = only.clause
            && (value.ty.unqualified() == object.unqualified()
                || !(self.is_record(object) || self.is_array(object)))
        {
            return self.conversion_sequence(only.clause, to, users);
        }
        if !self.accepts_rvalues(to) || (self.is_record(object) && users == UserConversions::Forbidden) {
            return None;
        }
        if let Some(element) =
            self.program.types.element(object).filter(|&it| !self.is_array(it) && !self.is_record(it))
            && let Some(worst) = self.worst_rank(list, element)
        {
            let room =
                if let TypeKind::Array(_, Extent::Known(room)) = self.kind(object) { room } else { u64::MAX };
            return (list.elements.len() as u64 <= room)
                .then_some(Sequence::Standard(Standard { rank: worst, to }));
        }
        let context = Context { is_evaluated: false, errors: ErrorMode::Probe, ..self.context };
        self.in_context(context, |sema| sema.list_initialize(object, list, InitializationStyle::CopyList))
            .ok()?;
        Some(if self.is_record(object) {
            Sequence::User(None, identity)
        } else {
            Sequence::Standard(identity)
        })
    }

    /// Nothing unless each element has a standard conversion.
    fn worst_rank(&mut self, list: &'a List<'a>, element: Type) -> Option<Rank> {
        let mut worst = Rank::Identity;
        for item in list.elements {
            let Sequence::Standard(standard) =
                self.conversion_sequence(item.clause, element, UserConversions::Forbidden)?
            else {
                return None;
            };
            worst = worst.max(standard.rank);
        }
        Some(worst)
    }

    pub fn is_reference_related(&self, referent: Type, ty: Type) -> bool {
        if let (TypeKind::Pointer(to), TypeKind::Pointer(from)) = (self.kind(referent), self.kind(ty))
            && referent.is_const()
        {
            // A function pointer that loses its `noexcept` is a new value.
            return to == from || (!self.is_function(to) && self.only_adds_qualifiers(from, to));
        }
        let adds_bound = matches!(
            (self.kind(referent), self.kind(ty)),
            (TypeKind::Array(_, Extent::Known(_)), TypeKind::Array(_, Extent::Unknown))
        );
        (self.are_compatible(referent.unqualified(), ty.unqualified()) && (self.is_c() || !adds_bound))
            || self.drops_noexcept(ty, referent)
    }

    /// Whether a reference may bind to `value`, whose type is related to its referent.
    pub fn binds_directly(&self, reference: Type, value: Operand<'a>) -> bool {
        let TypeKind::Reference(referent, kind) = self.kind(reference) else { return false };
        let suits_category = match (value.category, kind) {
            (Category::Lvalue, ReferenceKind::Rvalue) => self.is_function(referent),
            (Category::Lvalue, ReferenceKind::Lvalue) if !self.is_bit_field(value) => true,
            _ => self.accepts_rvalues(reference),
        };
        suits_category && (referent.qualifiers() | Qualifiers::RESTRICT).contains(value.ty.qualifiers())
    }

    /// True of any type but a reference to a modifiable lvalue.
    pub fn accepts_rvalues(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Reference(referent, ReferenceKind::Lvalue) => {
                referent.is_const() && !referent.is_volatile()
            }
            _ => true,
        }
    }

    /// The rank of the standard conversion from `value` to the scalar type `to`.
    pub fn standard_conversion(&mut self, value: Operand<'a>, to: Type) -> Option<Rank> {
        let (from, to) = (self.decayed(value.ty).unqualified(), to.unqualified());
        if from == to {
            return (!to.is_void()).then_some(Rank::Identity);
        }
        match (self.kind(from), self.kind(to)) {
            _ if self.has_lanes(from) || self.has_lanes(to) => self.lanes_conversion(from, to),
            _ if self.is_nullable(to) && self.is_null_constant(value) => Some(Rank::Conversion),
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => self.pointer_conversion(value, from, to),
            (
                TypeKind::MemberPointer { class, member },
                TypeKind::MemberPointer { class: other, member: to },
            ) if self.only_adds_qualifiers(member, to) => match class == other {
                true => Some(Rank::Qualification),
                false => self.is_base_of(class, other, value.at).then_some(Rank::Conversion),
            },
            (TypeKind::Pointer(_) | TypeKind::MemberPointer { .. }, TypeKind::Bool) => {
                Some(Rank::PointerToBool)
            }
            _ if !self.is_arithmetic(from) || !self.is_arithmetic(to) => None,
            (_, TypeKind::Enum(_)) => self.is_c().then_some(Rank::Conversion),
            (TypeKind::Float(FloatKind::Float), TypeKind::Float(FloatKind::Double)) => Some(Rank::Promotion),
            (TypeKind::Float(FloatKind::Half), TypeKind::Float(FloatKind::BFloat16))
            | (TypeKind::Float(FloatKind::BFloat16), TypeKind::Float(FloatKind::Half))
                if self.follows_clang() && !self.program.unit.is_library(value.at) =>
            {
                None
            }
            _ if self.promoted_type(value) == to => Some(Rank::Promotion),
            (TypeKind::Enum(id), _) if self.program[id].underlying == to && self.promoted(to) != to => {
                Some(Rank::UnderlyingType)
            }
            _ => Some(Rank::Conversion),
        }
    }

    fn pointer_conversion(&mut self, value: Operand<'a>, from: Type, to: Type) -> Option<Rank> {
        if self.only_adds_qualifiers(from, to) {
            return Some(Rank::Qualification);
        }
        let keeps_qualifiers = (to.qualifiers() | Qualifiers::RESTRICT).contains(from.qualifiers());
        let through_void = match self.is_c() {
            true => to.is_void() || from.is_void(),
            false => to.is_void() && !self.is_function(from),
        };
        // C++11 removed this one, but nvcc, gcc and clang keep it, and programs rely on it.
        let is_writable_literal = matches!(value.kind, ExpressionKind::String(_)) && from.unqualified() == to;
        let is_allowed = is_writable_literal
            || (keeps_qualifiers && (through_void || self.is_base_of(to, from, value.at)));
        is_allowed.then_some(Rank::Conversion)
    }

    /// Whether a pointer to `from` converts to a pointer to `to` by a qualification conversion.
    fn only_adds_qualifiers(&self, from: Type, to: Type) -> bool {
        let (from, to) = (from.without(Qualifiers::RESTRICT), to.without(Qualifiers::RESTRICT));
        to.qualifiers().contains(from.qualifiers()) && self.is_reference_related(to, from)
    }

    /// `Less` when `left` is the better sequence.
    pub fn compare_sequences(&self, left: Sequence, right: Sequence) -> Ordering {
        let class = |sequence| match sequence {
            Sequence::Standard(_) | Sequence::Ignored => 0,
            Sequence::User(..) => 1,
            Sequence::Ellipsis => 2,
        };
        let object = |standard: Standard| self.program.types.without_reference(standard.to).unqualified();
        let takes_list = |sequence| matches!(sequence, Sequence::Standard(it) | Sequence::User(_, it) if self.listed_type(it.to).is_some());
        match (left, right) {
            _ if takes_list(left) != takes_list(right) => takes_list(right).cmp(&takes_list(left)),
            (Sequence::Standard(left), Sequence::Standard(right)) => self.compare_standard(left, right),
            (Sequence::User(one, left), Sequence::User(other, right))
                if one == other && (one.is_some() || object(left) == object(right)) =>
            {
                self.compare_standard(left, right)
            }
            _ => class(left).cmp(&class(right)),
        }
    }

    pub fn compare_standard(&self, left: Standard, right: Standard) -> Ordering {
        let types = &self.program.types;
        let (left_object, right_object) =
            (types.without_reference(left.to), types.without_reference(right.to));
        let by_reference = || match (self.kind(left.to), self.kind(right.to)) {
            // Both are viable, so the source is an rvalue, unless it is a function.
            (TypeKind::Reference(referent, one), TypeKind::Reference(_, other)) if one != other => {
                let is_better = (one == ReferenceKind::Rvalue) != self.is_function(referent);
                if is_better { Ordering::Less } else { Ordering::Greater }
            }
            (TypeKind::Reference(left, _), TypeKind::Reference(right, _)) => {
                self.compare_qualification(left, right)
            }
            _ => Ordering::Equal,
        };
        let target = |ty| match self.kind(ty) {
            TypeKind::Pointer(target) | TypeKind::MemberPointer { member: target, .. } => Some(target),
            _ => None,
        };
        let by_pointee = || match (target(left_object), target(right_object)) {
            (Some(left), Some(right)) => self.compare_qualification(left, right),
            _ => Ordering::Equal,
        };
        let by_base = || {
            let [left, right] = [left_object, right_object].map(|ty| types.pointee(ty).unwrap_or(ty));
            match (types.record(left), types.record(right)) {
                (Some(left), Some(right)) => {
                    self.derives_from(right, left).cmp(&self.derives_from(left, right))
                }
                (Some(_), None) if right.is_void() => Ordering::Less,
                (None, Some(_)) if left.is_void() => Ordering::Greater,
                _ => Ordering::Equal,
            }
        };
        // A pointer to a base's member converts best to the nearest derived class.
        let by_class = || match (types.member_class(left_object), types.member_class(right_object)) {
            (Some(left), Some(right)) => self.derives_from(left, right).cmp(&self.derives_from(right, left)),
            _ => Ordering::Equal,
        };
        // A braced list prefers the shortest array that holds it, and then one whose bound is known.
        let by_length = || match (self.kind(left_object), self.kind(right_object)) {
            (TypeKind::Array(one, Extent::Known(left)), TypeKind::Array(other, Extent::Known(right)))
                if one == other =>
            {
                left.cmp(&right)
            }
            (TypeKind::Array(_, left), TypeKind::Array(_, right)) => {
                (left == Extent::Unknown).cmp(&(right == Extent::Unknown))
            }
            _ => Ordering::Equal,
        };
        left.rank
            .cmp(&right.rank)
            .then_with(by_length)
            .then_with(by_class)
            .then_with(by_base)
            .then_with(by_pointee)
            .then_with(by_reference)
    }

    /// `Less` when `left` is `right` with fewer qualifiers.
    fn compare_qualification(&self, left: Type, right: Type) -> Ordering {
        self.only_adds_qualifiers(right, left).cmp(&self.only_adds_qualifiers(left, right))
    }
}
