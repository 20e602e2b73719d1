//! Each operation's own syntax. Memory is in `memory.rs`; calls and control flow are in `control.rs`.

use smallvec::smallvec;

use super::regions::ResultTypes;
use super::{Parser, Result};
use crate::{BinaryKind, GpuOp, MathFunction, Op, Promise, TypeId, UnaryKind, ValueId};

pub(super) type Parsed = (Op, ResultTypes);

pub(super) fn effect(op: Op) -> Parsed {
    (op, ResultTypes::new())
}

/// An operation whose result has type `ty`, or that has none if that is `void`.
pub(super) fn yielding(op: Op, ty: TypeId) -> Parsed {
    (op, if ty == TypeId::VOID { ResultTypes::new() } else { smallvec![ty] })
}

/// Reads the rest of the operation with this name, or returns `None` if it is not of this family.
type Family<P> = fn(&mut P, &str) -> Result<Option<Parsed>>;

impl Parser<'_> {
    pub(super) fn op(&mut self) -> Result<Parsed> {
        let start = self.offset;
        let Ok(full_name) = self.word() else { return self.expected("an operation") };
        let families: [Family<Self>; 10] = [
            Self::memory_op,
            Self::address_op,
            Self::arithmetic_op,
            Self::value_op,
            Self::vector_op,
            Self::call_op,
            Self::control_op,
            Self::atomic_op,
            Self::gpu_op,
            Self::exception_op,
        ];
        if let Some(name) = full_name.strip_prefix("cir.") {
            for family in families {
                if let Some(parsed) = family(self, name)? {
                    return Ok(parsed);
                }
            }
        }
        self.fail_at(start, format!("unknown operation '{full_name}'"))
    }

    /// `%a, %b`
    pub(super) fn operands<const N: usize>(&mut self) -> Result<[ValueId; N]> {
        let mut operands = [self.value()?; N];
        for operand in &mut operands[1..] {
            *operand = self.after(",", Self::value)?;
        }
        Ok(operands)
    }

    /// Any number of operands, up to a `:`.
    pub(super) fn operand_list(&mut self) -> Result<Box<[ValueId]>> {
        let mut operands = Vec::new();
        while !self.is_at(":") {
            operands.push(self.after(if operands.is_empty() { "" } else { "," }, Self::value)?);
        }
        Ok(operands.into())
    }

    /// `: type`, where the type is that of `value`.
    pub(super) fn annotation(&mut self, value: ValueId) -> Result<TypeId> {
        self.after(":", |parser| parser.type_of(value))
    }

    /// `%value : type`
    pub(super) fn typed(&mut self) -> Result<ValueId> {
        let value = self.value()?;
        self.annotation(value)?;
        Ok(value)
    }

    /// `type, type`: one for each of `values`.
    pub(super) fn types_of(&mut self, values: &[ValueId]) -> Result<()> {
        for (index, &value) in values.iter().enumerate() {
            self.after(if index == 0 { "" } else { "," }, |parser| parser.type_of(value))?;
        }
        Ok(())
    }

    /// `: (operand types) -> result types`
    pub(super) fn signature(&mut self, op: Op) -> Result<Parsed> {
        self.between(": (", |parser| parser.types_of(&op.operands()), ") ->")?;
        if self.is_at("(") {
            let start = self.offset;
            let results = ResultTypes::from(self.list("(", Self::ty, ")")?);
            return if results.len() > 2 {
                self.fail_at(start, "no operation has more than two results")
            } else {
                Ok((op, results))
            };
        }
        Ok(yielding(op, self.ty()?))
    }

    /// `: operand type -> result type`
    pub(super) fn conversion(&mut self, op: Op, operand: ValueId) -> Result<Parsed> {
        self.annotation(operand)?;
        Ok(yielding(op, self.after("->", Self::ty)?))
    }

    /// `%base[%index : type]`
    pub(super) fn subscript(&mut self) -> Result<(ValueId, ValueId)> {
        Ok((self.value()?, self.between("[", Self::typed, "]")?))
    }

    /// `%base[3]`
    pub(super) fn numbered<N: std::str::FromStr>(&mut self) -> Result<(ValueId, N)> {
        Ok((self.value()?, self.between("[", Self::integer, "]")?))
    }

    fn arithmetic_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        let plain_name = match name {
            "fneg" => "minus",
            "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => &name[1..],
            _ => name,
        };
        Ok(Some(if let Ok(kind) = plain_name.parse::<UnaryKind>() {
            let ([operand], ty, promise) = self.promised_operands()?;
            yielding(Op::Unary { kind, operand, promise }, ty)
        } else if let Ok(kind) = plain_name.parse::<BinaryKind>() {
            let ([left, right], ty, promise) = self.promised_operands()?;
            yielding(Op::Binary { kind, left, right, promise }, ty)
        } else if let Some(Ok(kind)) = name.strip_suffix(".overflow").map(str::parse) {
            let [left, right] = self.operands()?;
            self.annotation(left)?;
            self.optional(",", |parser| parser.type_of(right))?;
            (Op::Overflow { kind, left, right }, smallvec![self.after("->", Self::ty)?, TypeId::BOOL])
        } else if let Ok(kind) = name.parse() {
            let (operand, poison_zero) = (self.value()?, self.eat("poison_zero"));
            yielding(Op::Bit { kind, operand, poison_zero }, self.annotation(operand)?)
        } else if let Ok(function) = name.parse::<MathFunction>() {
            yielding(Op::Math { function, operands: self.operand_list()? }, self.after(":", Self::ty)?)
        } else {
            return Ok(None);
        }))
    }

    fn promised_operands<const N: usize>(&mut self) -> Result<([ValueId; N], TypeId, Promise)> {
        let mut promise = if self.eat("nsw") {
            Promise::NoSignedWrap
        } else if self.eat("nuw") {
            Promise::NoUnsignedWrap
        } else {
            Promise::None
        };
        let operands = self.operands::<N>()?;
        let ty = self.annotation(operands[0])?;
        if self.eat("{") {
            self.expect("fastmath_flags = #cir.fastmath < contract > }")?;
            promise = Promise::Contract;
        }
        Ok((operands, ty, promise))
    }

    fn value_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        Ok(Some(match name {
            "const" => {
                let value = self.constant()?;
                yielding(Op::Const { value }, self.module.constants[value].ty)
            }
            "shift" => {
                let direction = self.after("(", Self::keyword)?;
                let (value, amount) = (self.after(",", Self::typed)?, self.after(",", Self::typed)?);
                yielding(Op::Shift { direction, value, amount }, self.after(") ->", Self::ty)?)
            }
            "cmp" => {
                let (predicate, [left, right]) = (self.keyword()?, self.operands()?);
                let compared = self.annotation(left)?;
                yielding(Op::Cmp { predicate, left, right }, self.module.types.truth(compared))
            }
            "cast" => {
                let (kind, operand) = (self.keyword()?, self.value()?);
                self.conversion(Op::Cast { kind, operand }, operand)?
            }
            "select" => {
                let condition = self.after("if", Self::value)?;
                let (if_true, if_false) =
                    (self.after("then", Self::value)?, self.after("else", Self::value)?);
                self.signature(Op::Select { condition, if_true, if_false })?
            }
            "is_fp_class" => {
                let op = Op::IsFpClass { operand: self.value()?, classes: self.after(",", Self::integer)? };
                self.signature(op)?
            }
            "extract_member" => {
                let (record, index) = self.numbered()?;
                self.conversion(Op::ExtractMember { record, index }, record)?
            }
            "insert_member" => {
                let ((record, index), value) = (self.numbered()?, self.after(",", Self::value)?);
                let ty = self.annotation(record)?;
                self.after(",", |parser| parser.type_of(value))?;
                yielding(Op::InsertMember { record, index, value }, ty)
            }
            "expect" => {
                let [value, expected] = self.between("(", Self::operands, ")")?;
                yielding(Op::Expect { value, expected }, self.annotation(value)?)
            }
            "assume" => effect(Op::Assume { condition: self.typed()? }),
            _ => return Ok(None),
        }))
    }

    fn vector_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        Ok(Some(match name {
            "vec.extract" => {
                let (vector, index) = self.subscript()?;
                let ty = self.annotation(vector)?;
                yielding(Op::VecExtract { vector, index }, self.module.types.lane(ty))
            }
            "vec.insert" => {
                let (value, (vector, index)) = (self.value()?, self.after(",", Self::subscript)?);
                yielding(Op::VecInsert { vector, index, value }, self.annotation(vector)?)
            }
            "vec.splat" => yielding(Op::VecSplat { value: self.typed()? }, self.after(",", Self::ty)?),
            "vec.shuffle" => {
                let (first, second) = (self.after("(", Self::value)?, self.between(",", Self::typed, ")")?);
                let indices = self.list("[", Self::integer, "]")?.into();
                yielding(Op::VecShuffle { first, second, indices }, self.after(":", Self::ty)?)
            }
            "vec.create" => {
                let elements = self.after("(", Self::operand_list)?;
                self.between(":", |parser| parser.types_of(&elements), ")")?;
                yielding(Op::VecCreate { elements }, self.after(":", Self::ty)?)
            }
            "vec.cmp" => {
                let predicate = self.after("(", Self::keyword)?;
                let [left, right] = self.between(",", Self::operands, ")")?;
                self.annotation(left)?;
                yielding(Op::VecCmp { predicate, left, right }, self.after(",", Self::ty)?)
            }
            "vec.ternary" => {
                let [condition, if_true, if_false] = self.between("(", Self::operands, ")")?;
                self.annotation(condition)?;
                yielding(Op::VecTernary { condition, if_true, if_false }, self.after(",", Self::ty)?)
            }
            "vec.shuffle.dynamic" => {
                let vector = self.value()?;
                let ty = self.annotation(vector)?;
                yielding(Op::VecShuffleDynamic { vector, indices: self.after(",", Self::typed)? }, ty)
            }
            _ => return Ok(None),
        }))
    }

    fn gpu_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        let Some(name) = name.strip_prefix("gpu.") else { return Ok(None) };
        let op = Op::Gpu(match name {
            "warp_size" => GpuOp::WarpSize,
            "lane_id" => GpuOp::LaneId,
            "active_mask" => GpuOp::ActiveMask,
            "clock" => GpuOp::Clock,
            "barrier" => GpuOp::Barrier,
            "barrier_reduce" => GpuOp::BarrierReduce { kind: self.keyword()?, predicate: self.value()? },
            "warp_sync" => GpuOp::WarpSync { mask: self.value()? },
            "shuffle" => {
                let (kind, [mask, value, lane, width]) = (self.keyword()?, self.operands()?);
                GpuOp::Shuffle { kind, mask, value, lane, width }
            }
            "vote" => {
                let (kind, [mask, predicate]) = (self.keyword()?, self.operands()?);
                GpuOp::Vote { kind, mask, predicate }
            }
            "match" => {
                let (kind, [mask, value]) = (self.keyword()?, self.operands()?);
                GpuOp::Match { kind, mask, value }
            }
            _ if let Ok(quantity) = name.parse() => GpuOp::Dimension { quantity, axis: self.keyword()? },
            _ => return Ok(None),
        });
        if op.operands().is_empty() { self.optional_result(op) } else { self.signature(op) }.map(Some)
    }

    /// `: type`, if the operation has a result.
    pub(super) fn optional_result(&mut self, op: Op) -> Result<Parsed> {
        Ok(yielding(op, self.optional(":", Self::ty)?.unwrap_or(TypeId::VOID)))
    }
}
