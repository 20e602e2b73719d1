//! Aggregate initialisation, with elided braces and C's designators.
//!
//! Designators may come back to a part, so the parts are gathered in a tree first, and that becomes
//! an expression at the end.

use std::ops::Range;

use super::InitializationStyle;
use crate::conversions::UserConversions;
use crate::expressions::{Element, List};
use crate::prelude::*;
use crate::tree::walk::has_effects;

const LONGEST_RANGE: u64 = 1 << 22;

/// The parts of one aggregate that have been given values, in order of position.
#[derive(Clone, Default)]
struct Parts<'a>(Vec<(u64, Part<'a>)>);

#[derive(Clone)]
enum Part<'a> {
    Whole(Operand<'a>),
    Open(Parts<'a>),
}

/// How the elements being read came to belong to the aggregate being filled.
#[derive(Clone, Copy)]
enum Entry<'a> {
    /// By its own braces.
    Braces,
    /// By the outermost braces of a static variable, which can grow to hold a flexible array.
    StaticBraces,
    /// From an outer list. These are the designators of the first element that are still unread.
    Outer(&'a [ast::Designator<'a>]),
}

impl<'a> Parts<'a> {
    fn slot(&mut self, index: u64) -> &mut Part<'a> {
        let position = match self.0.last() {
            Some(&(last, _)) if last >= index => self.0.partition_point(|&(other, _)| other < index),
            _ => self.0.len(),
        };
        if self.0.get(position).is_none_or(|&(other, _)| other != index) {
            self.0.insert(position, (index, Part::Open(Parts::default())));
        }
        &mut self.0[position].1
    }

    fn open(&mut self, index: u64) -> &mut Parts<'a> {
        let slot = self.slot(index);
        if let Part::Whole(value) = *slot {
            let parts =
                if let ExpressionKind::Aggregate(aggregate) = value.kind { aggregate.parts } else { &[] };
            *slot =
                Part::Open(Parts(parts.iter().map(|&(index, part)| (index, Part::Whole(part))).collect()));
        }
        let Part::Open(parts) = slot else { unreachable!("the part was just opened") };
        parts
    }
}

impl<'a> Sema<'a> {
    pub(super) fn aggregate_initialize(&mut self, ty: Type, list: &'a List<'a>) -> Result<Operand<'a>> {
        self.fill_from_list(ty, list, Entry::Braces)
    }

    /// C++20's `Aggregate(a, b)`, which elides no braces and allows narrowing.
    pub(super) fn parenthesized_aggregate(
        &mut self,
        ty: Type,
        arguments: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (mut parts, mut next) = (Parts::default(), 0);
        for &argument in arguments {
            let Some((index, part)) = self.part_from(ty, next) else {
                bail!(self, argument.at(), diag::ExcessElements(ty));
            };
            *parts.slot(index) = Part::Whole(self.copy_initialize(part, argument)?);
            next = index + 1;
        }
        let value = self.finish_aggregate(ty, parts, InitializationStyle::Direct, at)?;
        let ExpressionKind::Aggregate(&aggregate) = value.kind else { return Ok(value) };
        let kind = ExpressionKind::Aggregate(self.alloc(Aggregate { is_parenthesized: true, ..aggregate }));
        Ok(self.alloc(Expression { kind, ..*value }))
    }

    /// Initialises a static variable whose struct ends in a flexible array.
    pub fn flexible_initialize(&mut self, ty: Type, list: &'a List<'a>) -> Result<Operand<'a>> {
        self.fill_from_list(ty, list, Entry::StaticBraces)
    }

    fn fill_from_list(&mut self, ty: Type, list: &'a List<'a>, entry: Entry<'a>) -> Result<Operand<'a>> {
        if self.program.types.is_variable_length(ty) {
            return self.variable_length_initialize(ty, list);
        }
        let mut parts = Parts::default();
        self.fill(ty, &mut parts, &mut { list.elements }, entry)?;
        self.finish_aggregate(ty, parts, InitializationStyle::CopyList, list.at)
    }

    /// g++ takes any list. People write `{}` and `{0}`, which fit whatever the length turns out to be.
    fn variable_length_initialize(&mut self, ty: Type, list: &'a List<'a>) -> Result<Operand<'a>> {
        let element = self.program.types.innermost_element(ty);
        let is_plain = self.program.types.record(element).is_none_or(|record| self.is_plain(record));
        if is_plain && list.elements.len() <= 1 {
            let first = self.copy_initialize(element, Clause::List(list))?;
            if crate::fold(&self.program, first).is_some_and(is_zero) {
                return Ok(self.prvalue(ExpressionKind::Zero, ty, list.at));
            }
        }
        Err(self.error(list.at, diag::VariableLengthInitializer))
    }

    /// The elements that a list gives to an array of any length.
    pub fn array_elements(&mut self, element: Type, list: &'a List<'a>) -> Result<&'a [(u64, Operand<'a>)]> {
        let ty = self.program.types.array_of(element, Extent::Unknown);
        match self.aggregate_initialize(ty, list)?.kind {
            ExpressionKind::Aggregate(aggregate) => Ok(aggregate.parts),
            _ => Ok(&[]),
        }
    }

    /// Takes from `elements` those that belong to an aggregate of type `ty`.
    fn fill(
        &mut self,
        ty: Type,
        parts: &mut Parts<'a>,
        elements: &mut &'a [Element<'a>],
        entry: Entry<'a>,
    ) -> Result<()> {
        let is_union =
            self.program.types.record(ty).is_some_and(|record| self.program[record].key == RecordKey::Union);
        let mut unread = if let Entry::Outer(designators) = entry { Some(designators) } else { None };
        let mut next = 0;
        while let Some((&element, rest)) = elements.split_first() {
            let mut designators = match (unread.take(), entry) {
                (Some(unread), _) => unread,
                (None, Entry::Outer(_)) if !element.designators.is_empty() => break,
                (None, _) => element.designators,
            };
            let mut repeated = 0..0;
            if !designators.is_empty() {
                let designator = designators[0];
                let (first, last) = self.designated_positions(ty, &mut designators)?;
                if !is_union && first + 1 < next {
                    self.designator_out_of_order(designator)?;
                }
                (repeated, next) = (first..last, last);
            }
            let Some((index, part_type)) = self.part_from(ty, next) else {
                if let Entry::Outer(_) = entry {
                    break;
                }
                bail!(self, element.clause.at(), diag::ExcessElements(ty));
            };
            if let TypeKind::Array(_, Extent::Unknown) = self.kind(part_type)
                && (is_union || !matches!(entry, Entry::StaticBraces))
                && !matches!(element.clause, Clause::List(List { elements: [], .. }))
            {
                bail!(self, element.clause.at(), diag::FlexibleArrayInitializer);
            }
            if is_union {
                parts.0.retain(|&(other, _)| other == index);
            }
            if designators.is_empty() && self.takes_whole(part_type, element.clause)? {
                *parts.slot(index) = Part::Whole(self.initialize_element(part_type, element.clause)?);
                *elements = rest;
            } else {
                self.fill(part_type, parts.open(index), elements, Entry::Outer(designators))?;
                if elements.len() > rest.len() {
                    bail!(self, element.clause.at(), diag::EmptyAggregateWithoutBraces(part_type));
                }
            }
            if !repeated.is_empty() {
                self.repeat_part(parts, index, repeated, element.clause.at())?;
            }
            next = if is_union { u64::MAX } else { index + 1 };
        }
        Ok(())
    }

    /// C++ wants fields in the order of their declarations, in which they are initialised whatever the list says.
    fn designator_out_of_order(&mut self, designator: ast::Designator<'a>) -> Result<()> {
        let ast::Designator::Field(at, name) = designator else { return Ok(()) };
        if self.is_c() || self.context.errors == ErrorMode::Probe {
            return Ok(());
        }
        if self.context.errors.is_substitution() {
            bail!(self, at, diag::DesignatorOutOfOrder(name));
        }
        self.warn(Warning::ReorderInitList, at, diag::DesignatorOutOfOrder(name));
        Ok(())
    }

    /// GNU's `[first ... last]`: gives the elements at `positions` what the one at `last` has been given.
    fn repeat_part(
        &self,
        parts: &mut Parts<'a>,
        last: u64,
        positions: Range<u64>,
        at: TokenId,
    ) -> Result<()> {
        if positions.end - positions.start > LONGEST_RANGE {
            bail!(self, at, diag::DesignatorRangeTooLong(LONGEST_RANGE));
        }
        let part = parts.slot(last).clone();
        if self.has_effects(&part) {
            bail!(self, at, diag::UnsupportedRangeEffects);
        }
        for position in positions {
            *parts.slot(position) = part.clone();
        }
        Ok(())
    }

    fn has_effects(&self, part: &Part<'a>) -> bool {
        match *part {
            Part::Whole(value) => {
                crate::fold(&self.program, value).is_none() && has_effects(&self.program, value)
            }
            Part::Open(ref inner) => inner.0.iter().any(|(_, part)| self.has_effects(part)),
        }
    }

    /// Whether `clause` initialises all of a part, and not just that part's first scalar.
    fn takes_whole(&mut self, ty: Type, clause: Clause<'a>) -> Result<bool> {
        Ok(match clause {
            Clause::List(_) => true,
            Clause::Value(value) if self.is_vector(ty) => !self.is_arithmetic(value.ty),
            _ if !self.is_aggregate(ty, clause.at())? => true,
            Clause::Value(value) if self.is_array(ty) => self.is_string_for(ty, value),
            _ if self.part_from(ty, 0).is_none() => true,
            _ => self.conversion_sequence(clause, ty, UserConversions::Allowed).is_some(),
        })
    }

    /// Reads the first designator, unless it names something within an anonymous member, which reads it again.
    /// Gives the first and the last position that it covers.
    fn designated_positions(
        &mut self,
        ty: Type,
        designators: &mut &'a [ast::Designator<'a>],
    ) -> Result<(u64, u64)> {
        use ast::Designator::{Field, Index, Range};
        match (designators[0], self.kind(ty)) {
            (Field(at, name), TypeKind::Record(record)) => {
                let field = self.field_named(ty, name, at)?;
                let own = self.own_field(record, field);
                *designators = &designators[usize::from(own == field)..];
                let position = self.program[record].bases.len() as u64 + u64::from(self.program[own].index);
                Ok((position, position))
            }
            (Index(index), TypeKind::Array(..)) => {
                *designators = &designators[1..];
                self.designated_index(ty, index).map(|position| (position, position))
            }
            (Range(first, last), TypeKind::Array(..)) => {
                *designators = &designators[1..];
                let positions = (self.designated_index(ty, first)?, self.designated_index(ty, last)?);
                if positions.0 > positions.1 {
                    bail!(self, first.at, diag::EmptyDesignatorRange);
                }
                Ok(positions)
            }
            (
                Field(at, _) | Index(&ast::Expression { at, .. }) | Range(&ast::Expression { at, .. }, _),
                _,
            ) => {
                bail!(self, at, diag::DesignatorMismatch(ty))
            }
        }
    }

    fn designated_index(&mut self, array: Type, index: &'a ast::Expression<'a>) -> Result<u64> {
        let position =
            u32::try_from(self.integer_constant(index, diag::ConstantRole::Designator)?).map(u64::from);
        match position.ok().filter(|&position| self.part_from(array, position).is_some()) {
            Some(position) => Ok(position),
            None => {
                bail!(self, index.at, diag::DesignatorOutOfBounds(array))
            }
        }
    }

    /// The first part at or after `position` that takes an initialiser, and its type. Bases come first.
    fn part_from(&self, ty: Type, position: u64) -> Option<(u64, Type)> {
        match self.kind(ty) {
            TypeKind::Array(_, Extent::Known(length)) if position >= length => None,
            TypeKind::Array(element, _) => Some((position, element)),
            TypeKind::Vector(vector) => {
                (position < vector.length.into()).then_some((position, vector.element))
            }
            TypeKind::Record(record) => {
                let (Record { bases, fields, .. }, position) =
                    (&self.program[record], usize::try_from(position).ok()?);
                if let Some(base) = bases.get(position) {
                    return Some((position as u64, self.program[base.record].ty));
                }
                let mut fields = fields.iter().skip(position - bases.len()).map(|&id| &self.program[id]);
                let field = fields.find(|it| it.name.is_some() || it.bit_width.is_none())?;
                Some((bases.len() as u64 + u64::from(field.index), field.ty))
            }
            _ => None,
        }
    }

    /// The parts that are left out are initialised from `{}` in `style`.
    fn finish_aggregate(
        &mut self,
        mut ty: Type,
        given: Parts<'a>,
        style: InitializationStyle,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let mut parts = Vec::with_capacity(given.0.len());
        for (index, part) in given.0 {
            parts.push((
                index,
                match (part, self.part_from(ty, index)) {
                    (Part::Whole(value), _) => value,
                    (Part::Open(inner), Some((_, part_type))) => {
                        self.finish_aggregate(part_type, inner, style, at)?
                    }
                    (Part::Open(_), None) => unreachable!("only parts that exist are opened"),
                },
            ));
        }
        let (mut bases, mut filler) = (&[][..], None);
        self.mark_destructor_used(ty, at);
        match self.kind(ty) {
            TypeKind::Record(record) => {
                bases = self.take_bases(record, &mut parts, style, at)?;
                self.add_omitted_fields(record, &mut parts, style, at)?;
            }
            TypeKind::Array(element, extent) => {
                let length = parts.last().map_or(0, |&(last, _)| last + 1);
                let length = if let Extent::Known(known) = extent { known } else { length };
                ty = self.program.types.array_of(element, Extent::Known(length));
                if (parts.len() as u64) < length {
                    filler = self.omitted_part(element, style, at)?;
                }
            }
            _ => {}
        }
        if parts.is_empty() && bases.is_empty() && filler.is_none() {
            return Ok(self.zero(ty, at));
        }
        let aggregate =
            self.alloc(Aggregate { bases, parts: self.alloc_slice(&parts), filler, is_parenthesized: false });
        Ok(self.prvalue(ExpressionKind::Aggregate(aggregate), ty, at))
    }

    /// Takes the bases out of `parts`, which leaves the fields at their own positions.
    fn take_bases(
        &mut self,
        record: RecordId,
        parts: &mut Vec<(u64, Operand<'a>)>,
        style: InitializationStyle,
        at: TokenId,
    ) -> Result<&'a [Operand<'a>]> {
        let types: Vec<_> = (0..).zip(self.bases_of(record).map(|base| self.program[base].ty)).collect();
        let count = types.len() as u64;
        let given: Vec<_> = parts.extract_if(.., |&mut (index, _)| index < count).collect();
        parts.iter_mut().for_each(|(index, _)| *index -= count);
        self.map_slice(&types, |sema, (index, ty)| match given.iter().find(|&&(other, _)| other == index) {
            Some(&(_, value)) => Ok(value),
            None => Ok(sema.omitted_part(ty, style, at)?.unwrap_or_else(|| sema.zero(ty, at))),
        })
    }

    fn add_omitted_fields(
        &mut self,
        record: RecordId,
        parts: &mut Vec<(u64, Operand<'a>)>,
        style: InitializationStyle,
        at: TokenId,
    ) -> Result<()> {
        if self.is_plain(record) {
            return Ok(());
        }
        let is_union = self.program[record].key == RecordKey::Union;
        for (index, field) in (0..).zip(self.program[record].fields.clone()) {
            let Err(position) = parts.binary_search_by_key(&index, |&(index, _)| index) else { continue };
            let value = match self.default_member(field, at)? {
                _ if is_union && !parts.is_empty() => None,
                Some(value) => {
                    Some(self.alloc(Expression { kind: ExpressionKind::DefaultMember(value), ..*value }))
                }
                None if is_union => None,
                None => self.omitted_part(self.program[field].ty, style, at)?,
            };
            parts.splice(position..position, value.map(|value| (index, value)));
        }
        Ok(())
    }

    /// What initialises a part that a list leaves out, unless that is just zero.
    pub fn omitted_part(
        &mut self,
        ty: Type,
        style: InitializationStyle,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        if self.is_reference(ty) {
            bail!(self, at, diag::UninitializedReferenceMember(ty));
        }
        if self.element_record(ty).is_none_or(|record| self.is_plain(record)) {
            return Ok(None);
        }
        self.list_initialize(ty, self.alloc(List { at, elements: &[] }), style).map(Some)
    }
}

fn is_zero(constant: Constant) -> bool {
    match constant {
        Constant::Zero | Constant::Integer(0) | Constant::Float(FloatBits(0)) => true,
        Constant::Address(address) => address.base == AddressBase::Null && address.offset == 0,
        Constant::Aggregate(parts) => parts.iter().all(|&(_, part)| is_zero(part)),
        _ => false,
    }
}
