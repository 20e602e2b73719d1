//! What complex numbers and vectors have in common. To constants and to memory, each is a short array.

use crate::conversions::Rank;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// An element of a complex number or of a vector. It is a glvalue, even if the whole is not.
    pub(super) fn lane(&mut self, whole: Operand<'a>, index: Operand<'a>, at: TokenId) -> Operand<'a> {
        let (element, length) = self.program.types.lanes(whole.ty).expect("the caller has checked the type");
        let element = element.with(whole.ty.qualifiers().without(Qualifiers::ATOMIC));
        let (array, pointer) = (
            self.program.types.array_of(element, Extent::Known(length)),
            self.program.types.pointer_to(element),
        );
        let whole = self.materialized(whole);
        let array =
            self.node(ExpressionKind::Convert(Conversion::Reinterpret, whole), array, whole.category, at);
        let first = self.converted(Conversion::Decay, array, pointer);
        self.node(ExpressionKind::Index(first, index), element, whole.category, at)
    }

    pub(super) fn lane_at(&mut self, whole: Operand<'a>, position: u32, at: TokenId) -> Operand<'a> {
        self.lane(whole, self.integer(Type::INT, position.into(), at), at)
    }

    /// A complex number or a vector that starts with these elements. The rest are zero.
    pub(super) fn of_lanes(&self, ty: Type, elements: &[Operand<'a>], at: TokenId) -> Operand<'a> {
        let parts: SmallVec<[_; 4]> = (0..).zip(elements.iter().copied()).collect();
        self.aggregate(ty.unqualified(), self.alloc_slice(&parts), None, at)
    }

    /// `{a, b, ...}`
    pub fn lanes_from_list(&mut self, ty: Type, clauses: &[Clause<'a>], at: TokenId) -> Result<Operand<'a>> {
        let (element, length) = self.program.types.lanes(ty).expect("the caller has checked the type");
        if let Some(excess) = clauses.get(length as usize) {
            bail!(self, excess.at(), diag::ExcessElements(ty));
        }
        let elements = self.map_slice(clauses, |sema, clause| sema.initialize_element(element, clause))?;
        Ok(self.of_lanes(ty, elements, at))
    }

    /// The rank of the implicit conversion between two types that differ, at least one of which has lanes.
    pub fn lanes_conversion(&self, from: Type, to: Type) -> Option<Rank> {
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Complex(from), TypeKind::Complex(to)) => {
                let is_promotion = self.passed_without_prototype(from) == to;
                Some(if is_promotion { Rank::Promotion } else { Rank::Conversion })
            }
            (TypeKind::Complex(_), _) => {
                (to == Type::BOOL || (self.is_c() && self.is_arithmetic(to))).then_some(Rank::RealToComplex)
            }
            (_, TypeKind::Complex(_)) => self.is_arithmetic(from).then_some(Rank::RealToComplex),
            (TypeKind::Vector(_), TypeKind::Vector(_)) => {
                self.are_lax_vectors(from, to).then_some(Rank::Conversion)
            }
            (_, TypeKind::Vector(to)) => {
                (to.is_extended && self.is_arithmetic(from)).then_some(Rank::Conversion)
            }
            _ => None,
        }
    }

    /// Converts a prvalue to or from a type with lanes.
    pub fn convert_lanes(&mut self, value: Operand<'a>, to: Type) -> Result<Operand<'a>> {
        let to = to.unqualified();
        match self.program.types.vector(to) {
            _ if value.ty == to => Ok(value),
            Some(vector) if vector.is_extended && !self.is_vector(value.ty) => Ok(self.splat(value, to)),
            None if !self.is_vector(value.ty) => self.convert_complex(value, to),
            _ => Ok(self.vector_operation(VectorOperation::Bitcast, &[value], to, value.at)),
        }
    }

    /// Nothing if no cast leads from the value's type to `to`.
    pub(super) fn cast_lanes(&mut self, value: Operand<'a>, to: Type) -> Result<Option<Operand<'a>>> {
        let (from, to) = (value.ty.unqualified(), to.unqualified());
        let is_number = |ty| self.is_complex(ty) || self.is_arithmetic(ty);
        let has_bits = |ty| matches!(self.kind(ty), TypeKind::Vector(_) | TypeKind::Integer(_));
        let is_allowed = (is_number(from) && is_number(to))
            || (has_bits(from) && has_bits(to) && self.have_one_size(from, to))
            || self.lanes_conversion(from, to).is_some();
        if !is_allowed {
            return Ok(None);
        }
        let value = self.rvalue(value)?;
        self.convert_lanes(value, to).map(Some)
    }

    pub(super) fn have_one_size(&self, left: Type, right: Type) -> bool {
        let size = |ty| self.program.layout_of(ty).map(|layout| layout.size);
        size(left) == size(right)
    }

    /// `target = target op value`, with each evaluated once and the value first.
    pub(super) fn spelled_out_update(
        &mut self,
        operator: ArithmeticOperator,
        target: Operand<'a>,
        value: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if target.ty.is_atomic() {
            bail!(self, at, diag::UnsupportedAtomicLanes);
        }
        self.evaluating_once(value, |sema, value| {
            sema.evaluating_once(target, |sema, target| {
                let (old, value) = (Clause::Value(target), Clause::Value(value));
                let new = sema.binary(BinaryOperator::Arithmetic(operator), old, value, at)?;
                sema.assign(target, Clause::Value(new), at)
            })
        })
    }

    /// `++` or `--`
    pub(super) fn step_lanes(
        &mut self,
        step: Step,
        fixity: Fixity,
        target: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let operator =
            if step == Step::Increment { ArithmeticOperator::Add } else { ArithmeticOperator::Subtract };
        let one = self.integer(Type::INT, 1, at);
        if fixity == Fixity::Prefix {
            return self.spelled_out_update(operator, target, one, at);
        }
        self.evaluating_once(target, |sema, target| {
            let old = sema.rvalue(target)?;
            sema.evaluating_once(old, |sema, old| {
                let update = sema.spelled_out_update(operator, target, one, at)?;
                Ok(sema.comma(update, old, at))
            })
        })
    }
}
