//! Computes a [`Formula`] of the math library for a row, in a function that a module's kernels share.
//!
//! The lanes for which the formula does not hold call the runtime, as the general path does for every thread.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, Not};

use chevronc_cir::{
    BinaryKind, Body, CastKind, Inlining, Location, MathFunction, Module, Op, Predicate, Promise,
    ShiftDirection, Symbol, SymbolId, TypeId, UnaryKind, ValueId,
};
use chevronc_math::{Comparison, Formula, Number, Operation, PREFIX, Precision, Shift};

use super::lane_by_lane::each_lane;
use super::vectors::Vectors;
use super::{Emitter, Lanes};
use crate::cpu::vectorize::Rows;
use crate::cpu::vectorize::plan::Shape;
use crate::cpu::vectorize::program::Kind;
use crate::support::rewrite::edit;
use crate::support::symbols::make_local;

/// A formula is some 50 instructions for each register. A kernel with more than this calls them, to compile quickly.
const MOST_INLINED_REGISTERS: u32 = 32;

impl Emitter<'_, '_> {
    pub(super) fn elementary(&mut self, id: ValueId, formula: Formula, operands: &[ValueId]) -> Lanes {
        let ty = self.program[id].ty;
        if self.plan.shapes[id] == Shape::Uniform {
            let arguments: Vec<_> = operands.iter().map(|&operand| self.lanes(operand).first()).collect();
            return Lanes::Same(call_runtime(&mut self.code, formula, &arguments));
        }
        let inlining = self.inlining_of_formulas();
        let function = row_function(self.code.module, formula, ty, self.plan.rows, inlining);
        let mut arguments: Vec<_> = operands.iter().map(|&operand| self.vector(operand)).collect();
        arguments.push(self.mask);
        Lanes::Each(self.code.call(function, &arguments).expect("the function has a result"))
    }

    fn inlining_of_formulas(&self) -> Inlining {
        let is_for_row = |&id: &ValueId| {
            matches!(self.program[id].kind, Kind::Elementary { .. }) && self.plan.shapes[id] != Shape::Uniform
        };
        let size_of = |id: ValueId| self.code.module.types.size_of(self.program[id].ty) as u32;
        let bytes: u32 = self.program.values().filter(is_for_row).map(size_of).sum();
        let registers = bytes * self.plan.rows.lanes / self.plan.rows.level.register_bytes();
        if registers <= MOST_INLINED_REGISTERS { Inlining::AlwaysInline } else { Inlining::NoInline }
    }
}

fn runtime_name(formula: Formula, ty: TypeId) -> String {
    let (stem, suffix): (&str, _) = (formula.into(), if ty == TypeId::FLOAT { "f" } else { "" });
    format!("{PREFIX}{stem}{suffix}")
}

fn call_runtime(code: &mut Vectors, formula: Formula, arguments: &[ValueId]) -> ValueId {
    let ty = code.type_of(arguments[0]);
    code.call_library(&runtime_name(formula, ty), arguments, ty).expect("the function has a result")
}

/// The function takes the operands and the running lanes.
fn row_function(
    module: &mut Module,
    formula: Formula,
    ty: TypeId,
    rows: Rows,
    inlining: Inlining,
) -> SymbolId {
    let name = format!("{}.{}.{inlining}", runtime_name(formula, ty), rows.lanes);
    if let Some(function) = module.symbols.find(&name) {
        return function;
    }
    let vector = module.types.vector(ty, rows.lanes);
    let mut parameters = vec![vector; formula.operand_count()];
    parameters.push(module.types.vector(TypeId::BOOL, rows.lanes));
    let body = edit(module, Body::new(&parameters), |rewriter| {
        let parameters = rewriter.body.parameters().to_vec();
        let (&mask, operands) = parameters.split_last().expect("the mask is there");
        let code = &mut Vectors { rewriter, lanes: rows.lanes };
        let value = Some(compute(code, formula, ty, operands, mask));
        code.effect(Op::Return { value });
    });

    let mut symbol = Symbol::function(name, module.types.function(&parameters, vector), Location::UNKNOWN);
    make_local(&mut symbol);
    let function = symbol.function_mut();
    function.inlining = Some(inlining);
    function.attributes.target.insert("target-features".into(), rows.level.llvm_features().into());
    let function = module.symbols.add(symbol);
    module.symbols.set_body(function, body);
    function
}

fn compute(code: &mut Vectors, formula: Formula, ty: TypeId, operands: &[ValueId], mask: ValueId) -> ValueId {
    let (results, holds) = {
        let code = RefCell::new(&mut *code);
        let operands: Vec<_> = operands.iter().map(|&id| Value { code: &code, id }).collect();
        let (results, holds) = formula.apply(&operands);
        (results.id, holds.id)
    };
    let fails = code.unary(UnaryKind::Not, holds, Promise::None);
    let rare = code.only_in(mask, fails);
    let is_done = code.none(rare);
    let is_done = code.usually(is_done);
    let mend = |code: &mut Vectors| {
        let operands: Vec<_> = operands.iter().map(|&operand| (Lanes::Each(operand), ty)).collect();
        let mended =
            each_lane(code, rare, &operands, ty, |code, lane, _| Some(call_runtime(code, formula, lane)));
        mended.map(|mended| code.select(rare, mended, results))
    };
    code.either(is_done, |_| Some(results), mend).expect("both have a result")
}

/// A vector of floats or of truths. Computing with it writes code.
#[derive(Clone, Copy)]
struct Value<'c, 'r, 'm> {
    code: &'c RefCell<&'c mut Vectors<'r, 'm>>,
    id: ValueId,
}

impl Value<'_, '_, '_> {
    fn derive(self, write: impl FnOnce(&mut Vectors) -> ValueId) -> Self {
        Value { id: write(&mut self.code.borrow_mut()), ..self }
    }

    fn element(self) -> TypeId {
        let code = self.code.borrow();
        code.module.types.lane(code.type_of(self.id))
    }

    /// The unsigned integer as large as an element.
    fn word(self) -> TypeId {
        if self.element() == TypeId::FLOAT { TypeId::U32 } else { TypeId::U64 }
    }

    fn cast(self, kind: CastKind, element: TypeId) -> Self {
        self.derive(|code| code.convert(kind, self.id, element))
    }

    fn bits(self) -> Self {
        self.cast(CastKind::Bitcast, self.word())
    }

    fn binary(self, kind: BinaryKind, other: Self) -> Self {
        self.derive(|code| code.combine(kind, self.id, other.id))
    }
}

impl Number for Value<'_, '_, '_> {
    type Truth = Self;
    type Double = Self;

    fn precision(self) -> Precision {
        if self.element() == TypeId::FLOAT { Precision::Single } else { Precision::Double }
    }

    fn with_bits(self, bits: u64) -> Self {
        let word = self.word();
        self.derive(|code| code.splat_int(word, bits.into())).cast(CastKind::Bitcast, self.element())
    }

    fn combine(self, operation: Operation, other: Self) -> Self {
        let of_bits = |kind| self.bits().binary(kind, other.bits()).cast(CastKind::Bitcast, self.element());
        match operation {
            Operation::Add => self.binary(BinaryKind::Add, other),
            Operation::Subtract => self.binary(BinaryKind::Sub, other),
            Operation::Multiply => self.binary(BinaryKind::Mul, other),
            Operation::Divide => self.binary(BinaryKind::Div, other),
            Operation::AddBits => of_bits(BinaryKind::Add),
            Operation::SubtractBits => of_bits(BinaryKind::Sub),
            Operation::And => of_bits(BinaryKind::And),
            Operation::Or => of_bits(BinaryKind::Or),
            Operation::Xor => of_bits(BinaryKind::Xor),
        }
    }

    fn add_exact_product(self, left: Self, right: Self) -> Self {
        self.derive(|code| {
            let product = code.binary(BinaryKind::Mul, left.id, right.id, Promise::Contract);
            code.binary(BinaryKind::Add, self.id, product, Promise::Contract)
        })
    }

    fn compare(self, comparison: Comparison, other: Self) -> Self {
        let (predicate, left, right) = match comparison {
            Comparison::Less => (Predicate::Lt, self, other),
            Comparison::Equal => (Predicate::Eq, self, other),
            Comparison::BitsBelow => (Predicate::Lt, self.bits(), other.bits()),
        };
        self.derive(|code| code.compare(predicate, left.id, right.id))
    }

    fn shift(self, direction: Shift, places: u32) -> Self {
        let direction = match direction {
            Shift::Left => ShiftDirection::Left,
            Shift::Right => ShiftDirection::Right,
        };
        let (bits, places) = (self.bits(), self.with_bits(places.into()).bits());
        self.derive(|code| code.shift(direction, bits.id, places.id)).cast(CastKind::Bitcast, self.element())
    }

    fn select(condition: Self, if_true: Self, if_false: Self) -> Self {
        condition.derive(|code| code.select(condition.id, if_true.id, if_false.id))
    }

    fn sqrt(self) -> Self {
        self.derive(|code| {
            let ty = code.type_of(self.id);
            code.value(Op::Math { function: MathFunction::Sqrt, operands: [self.id][..].into() }, ty)
        })
    }

    fn to_double(self) -> Self {
        self.cast(CastKind::Floating, TypeId::DOUBLE)
    }

    fn with_double(self, value: Self) -> Self {
        value.cast(CastKind::Floating, self.element())
    }
}

impl BitAnd for Value<'_, '_, '_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.binary(BinaryKind::And, other)
    }
}

impl BitOr for Value<'_, '_, '_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.binary(BinaryKind::Or, other)
    }
}

impl Not for Value<'_, '_, '_> {
    type Output = Self;

    fn not(self) -> Self {
        self.derive(|code| code.unary(UnaryKind::Not, self.id, Promise::None))
    }
}
