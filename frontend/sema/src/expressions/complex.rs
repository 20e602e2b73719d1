//! Complex numbers. Each operation is spelled out on the parts, so later stages only build, copy and pass pairs.
//!
//! As Annex G of the C standard has it, a real operand does not gain an imaginary zero: `2 * z` is two
//! multiplications. On the host, libgcc divides, and multiplies whenever the plain formula gives two NaNs. A device
//! and a constant expression use the formulas alone; for a quotient that is Smith's, which avoids squaring the divisor.

use ArithmeticOperator::{Add, Divide, Multiply, Subtract};

use crate::declarations::FunctionFacts;
use crate::prelude::*;

/// Prvalues that have no effects, and so may be used any number of times.
#[derive(Clone, Copy)]
struct Parts<'a> {
    real: Operand<'a>,
    /// Absent for a real number.
    imaginary: Option<Operand<'a>>,
}

/// `a`, `b`, `c` and `d`, of `a + bi` and `c + di`.
type Operands<'a> = [Operand<'a>; 4];

impl<'a> Sema<'a> {
    pub fn complex_of(&mut self, part: Type) -> Type {
        self.program.types.intern(TypeKind::Complex(part))
    }

    /// Both parts are prvalues of one type.
    pub(super) fn complex(&mut self, real: Operand<'a>, imaginary: Operand<'a>, at: TokenId) -> Operand<'a> {
        let ty = self.complex_of(real.ty);
        self.of_lanes(ty, &[real, imaginary], at)
    }

    /// `__real__` or `__imag__`, which also take a real number.
    pub(super) fn complex_part(
        &mut self,
        part: ast::ComplexPart,
        operand: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let operand = self.expression(operand)?;
        if self.is_complex(operand.ty) {
            let lane = self.lane_at(operand, part as u32, at);
            return if operand.is_glvalue() { Ok(lane) } else { self.rvalue(lane) };
        }
        if !self.is_arithmetic(operand.ty) {
            bail!(self, at, diag::InvalidComplexPart(operand.ty, at));
        }
        Ok(match part {
            ast::ComplexPart::Real => operand,
            ast::ComplexPart::Imaginary => self.comma(operand, self.zero(operand.ty, at), at),
        })
    }

    pub(super) fn convert_complex(&mut self, value: Operand<'a>, to: Type) -> Result<Operand<'a>> {
        let (types, at) = (&self.program.types, value.at);
        match (types.complex_part(value.ty), types.complex_part(to)) {
            (None, Some(part)) => {
                Ok(self.complex(self.convert_arithmetic(value, part), self.zero(part, at), at))
            }
            (_, Some(part)) => {
                self.with_parts(value, part, |sema, parts| Ok(sema.assemble_complex(parts, at)))
            }
            (Some(part), None) if to == Type::BOOL => {
                self.compare_complex(Comparison::NotEqual, value, self.zero(part, at), part, at)
            }
            (_, None) => {
                let real = self.lane_at(value, 0, at);
                let real = self.rvalue(real)?;
                Ok(self.convert_arithmetic(real, to))
            }
        }
    }

    /// The type of the parts in which two prvalues are combined, if both are numbers.
    pub(super) fn common_part(&self, left: Operand<'a>, right: Operand<'a>) -> Option<Type> {
        let part = |value: Operand<'a>| match self.program.types.complex_part(value.ty) {
            None => self.is_arithmetic(value.ty).then(|| self.promoted_type(value)),
            part => part,
        };
        Some(self.common_arithmetic(part(left)?, part(right)?))
    }

    /// `+`, `-`, or `~`, which is the conjugate.
    pub(super) fn complex_unary(
        &mut self,
        operator: UnaryOperator,
        value: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let part = self.program.types.complex_part(value.ty).expect("the caller has checked the type");
        self.with_parts(value, part, |sema, Parts { real, imaginary }| {
            let real = if operator == UnaryOperator::Minus { sema.negation_node(real) } else { real };
            let imaginary =
                imaginary.map(|it| if operator == UnaryOperator::Plus { it } else { sema.negation_node(it) });
            Ok(sema.assemble_complex(Parts { real, imaginary }, at))
        })
    }

    /// Nothing if the operator does not apply to these prvalues, at least one of which is complex.
    pub(super) fn complex_binary(
        &mut self,
        operator: BinaryOperator,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let Some(part) = self.common_part(left, right) else { return Ok(None) };
        Ok(Some(match operator {
            BinaryOperator::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)) => {
                let truth = self.compare_complex(comparison, left, right, part, at)?;
                self.truth_value(truth.kind, at)
            }
            BinaryOperator::Arithmetic(operator) if operator.takes_floats() => {
                self.with_parts(left, part, |sema, left| {
                    sema.with_parts(right, part, |sema, right| sema.combine_parts(operator, left, right, at))
                })?
            }
            _ => return Ok(None),
        }))
    }

    /// Evaluates a real or complex prvalue, and gives `user` its parts as numbers of type `part`.
    fn with_parts(
        &mut self,
        value: Operand<'a>,
        part: Type,
        user: impl FnOnce(&mut Self, Parts<'a>) -> Result<Operand<'a>>,
    ) -> Result<Operand<'a>> {
        self.evaluating_once(value, |sema, kept| {
            let parts = match kept.kind {
                ExpressionKind::Convert(Conversion::Load, variable) if sema.is_complex(kept.ty) => {
                    let [real, imaginary] = [0, 1].map(|position| {
                        let lane = sema.lane_at(variable, position, value.at);
                        sema.convert_arithmetic(sema.converted(Conversion::Load, lane, lane.ty), part)
                    });
                    Parts { real, imaginary: Some(imaginary) }
                }
                _ => Parts { real: sema.convert_arithmetic(kept, part), imaginary: None },
            };
            user(sema, parts)
        })
    }

    fn imaginary_of(&self, parts: Parts<'a>) -> Operand<'a> {
        parts.imaginary.unwrap_or_else(|| self.zero(parts.real.ty, parts.real.at))
    }

    fn assemble_complex(&mut self, parts: Parts<'a>, at: TokenId) -> Operand<'a> {
        self.complex(parts.real, self.imaginary_of(parts), at)
    }

    fn compare_complex(
        &mut self,
        comparison: Comparison,
        left: Operand<'a>,
        right: Operand<'a>,
        part: Type,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        self.with_parts(left, part, |sema, left| {
            sema.with_parts(right, part, |sema, right| {
                let reals = sema.comparison_node(comparison, left.real, right.real);
                let imaginaries =
                    sema.comparison_node(comparison, sema.imaginary_of(left), sema.imaginary_of(right));
                let both =
                    if comparison == Comparison::Equal { LogicalOperator::And } else { LogicalOperator::Or };
                Ok(sema.prvalue(ExpressionKind::Logical(both, reals, imaginaries), Type::BOOL, at))
            })
        })
    }

    fn combine_parts(
        &mut self,
        operator: ArithmeticOperator,
        left: Parts<'a>,
        right: Parts<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (a, c) = (left.real, right.real);
        let imaginary = match (operator, left.imaginary, right.imaginary) {
            (Multiply, Some(b), Some(d)) => return self.complex_product([a, b, c, d], at),
            (Divide, _, Some(d)) => return self.complex_quotient([a, self.imaginary_of(left), c, d], at),
            (_, Some(b), Some(d)) => Some(self.arithmetic_node(operator, b, d)),
            (Multiply | Divide, Some(b), None) => Some(self.arithmetic_node(operator, b, c)),
            (Multiply, None, Some(d)) => Some(self.arithmetic_node(operator, a, d)),
            (Subtract, None, Some(d)) => Some(self.negation_node(d)),
            (_, b, d) => b.or(d),
        };
        Ok(self.assemble_complex(Parts { real: self.arithmetic_node(operator, a, c), imaginary }, at))
    }

    fn complex_product(&mut self, operands @ [a, b, c, d]: Operands<'a>, at: TokenId) -> Result<Operand<'a>> {
        let product = self.complex(
            self.sum_of_products(Subtract, [a, c, b, d]),
            self.sum_of_products(Add, [a, d, b, c]),
            at,
        );
        let Some(careful) = self.libgcc_call(Multiply, operands, at) else { return Ok(product) };
        self.with_parts(product, a.ty, |sema, parts| {
            let [real, imaginary] = [parts.real, sema.imaginary_of(parts)]
                .map(|part| sema.comparison_node(Comparison::NotEqual, part, part));
            let is_lost =
                sema.prvalue(ExpressionKind::Logical(LogicalOperator::And, real, imaginary), Type::BOOL, at);
            let plain = sema.assemble_complex(parts, at);
            Ok(sema.conditional_node(is_lost, careful, plain))
        })
    }

    fn complex_quotient(&mut self, operands: Operands<'a>, at: TokenId) -> Result<Operand<'a>> {
        let part = operands[0].ty;
        let formula = match self.program.types.float(part) {
            Some(FloatKind::Double | FloatKind::LongDouble) => self.smiths_quotient(operands, at)?,
            // A square of these always fits in a double.
            Some(_) => self.plain_quotient(operands, Type::DOUBLE, at),
            None => self.plain_quotient(operands, self.promoted(part), at),
        };
        Ok(match self.libgcc_call(Divide, operands, at) {
            Some(call) => self.prvalue(
                ExpressionKind::ByEvaluation { at_compile_time: formula, at_run_time: call },
                call.ty,
                at,
            ),
            None => formula,
        })
    }

    fn plain_quotient(&mut self, operands: Operands<'a>, computation: Type, at: TokenId) -> Operand<'a> {
        let [a, b, c, d] = operands.map(|operand| self.convert_arithmetic(operand, computation));
        let norm = self.sum_of_products(Add, [c, c, d, d]);
        let [real, imaginary] =
            [self.sum_of_products(Add, [a, c, b, d]), self.sum_of_products(Subtract, [b, c, a, d])].map(
                |part| self.convert_arithmetic(self.arithmetic_node(Divide, part, norm), operands[0].ty),
            );
        self.complex(real, imaginary, at)
    }

    fn smiths_quotient(&mut self, [a, b, c, d]: Operands<'a>, at: TokenId) -> Result<Operand<'a>> {
        let [of_c, of_d] = [c, d].map(|part| {
            let is_negative = self.comparison_node(Comparison::Less, part, self.zero(part.ty, at));
            self.conditional_node(is_negative, self.negation_node(part), part)
        });
        let by_real = self.quotient_by_larger_real([a, b, c, d], at)?;
        // Multiplying both by -i makes the larger part the real one.
        let by_imaginary =
            self.quotient_by_larger_real([b, self.negation_node(a), d, self.negation_node(c)], at)?;
        Ok(self.conditional_node(self.comparison_node(Comparison::Less, of_c, of_d), by_imaginary, by_real))
    }

    fn quotient_by_larger_real(&mut self, [a, b, c, d]: Operands<'a>, at: TokenId) -> Result<Operand<'a>> {
        self.evaluating_once(self.arithmetic_node(Divide, d, c), |sema, ratio| {
            let [divisor, real, imaginary] =
                [(c, Add, d), (a, Add, b), (b, Subtract, a)].map(|(whole, operator, scaled)| {
                    sema.arithmetic_node(operator, whole, sema.arithmetic_node(Multiply, scaled, ratio))
                });
            Ok(sema.complex(
                sema.arithmetic_node(Divide, real, divisor),
                sema.arithmetic_node(Divide, imaginary, divisor),
                at,
            ))
        })
    }

    /// A call of `__muldc3` or one of its kin. Nothing where there is none, as on a device.
    fn libgcc_call(
        &mut self,
        operator: ArithmeticOperator,
        operands: Operands<'a>,
        at: TokenId,
    ) -> Option<Operand<'a>> {
        let part = operands[0].ty;
        let mode = match self.program.types.float(part).filter(|_| self.options.side == Side::Host)? {
            FloatKind::Float => 's',
            FloatKind::Double => 'd',
            FloatKind::LongDouble => 'x',
            FloatKind::Half | FloatKind::BFloat16 => return None,
        };
        let symbol = format!("__{}{mode}c3", if operator == Multiply { "mul" } else { "div" });
        let result = self.complex_of(part);
        let ty = self.function_of(Signature::new(result, self.alloc_slice(&[part; 4])));
        let name = FunctionName::Operator(Operator::Binary(BinaryOperator::Arithmetic(operator)));
        let mut function = Function::undeclared(name, ty, at);
        function.symbol.label = Some(self.program.arena.alloc_str(&symbol));
        function.attributes.never_throws = true;
        self.functions.push(FunctionFacts::new(ty));
        let call =
            Call::new(Callee::Direct(self.program.functions.push(function)), self.alloc_slice(&operands));
        Some(self.prvalue(ExpressionKind::Call(self.alloc(call)), result, at))
    }

    /// `a * b + c * d`, or minus.
    fn sum_of_products(&self, operator: ArithmeticOperator, [a, b, c, d]: Operands<'a>) -> Operand<'a> {
        self.arithmetic_node(
            operator,
            self.arithmetic_node(Multiply, a, b),
            self.arithmetic_node(Multiply, c, d),
        )
    }

    fn arithmetic_node(
        &self,
        operator: ArithmeticOperator,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Operand<'a> {
        self.prvalue(ExpressionKind::Arithmetic(operator, left, right), left.ty, left.at)
    }

    fn comparison_node(&self, comparison: Comparison, left: Operand<'a>, right: Operand<'a>) -> Operand<'a> {
        self.prvalue(ExpressionKind::Compare(comparison, left, right), Type::BOOL, left.at)
    }

    fn conditional_node(
        &self,
        condition: Operand<'a>,
        then: Operand<'a>,
        otherwise: Operand<'a>,
    ) -> Operand<'a> {
        self.prvalue(ExpressionKind::Conditional(condition, then, otherwise), then.ty, then.at)
    }

    fn negation_node(&self, value: Operand<'a>) -> Operand<'a> {
        self.prvalue(ExpressionKind::Negate(value), value.ty, value.at)
    }
}
