//! Reads the calls that inlining has left, which are of the C library and the runtime.

use chevronc_cir::{Call, Callee, CastKind, MathFunction, Op, Overlap, TypeId, ValueId};
use smallvec::{SmallVec, smallvec};

use super::Reader;
use crate::cpu::link::is_device_symbol;
use crate::cpu::vectorize::program::Kind;
use crate::cpu::vectorize::refusal::Reason;
use crate::printf::CPU_PRINTF;

/// The functions of which glibc's `libmvec` has vector forms, by their names for `double`.
const UNARY_FUNCTIONS: [&str; 23] = [
    "acos", "acosh", "asin", "asinh", "atan", "atanh", "cbrt", "cos", "cosh", "erf", "erfc", "exp", "exp10",
    "exp2", "expm1", "log", "log10", "log1p", "log2", "sin", "sinh", "tan", "tanh",
];
const BINARY_FUNCTIONS: [&str; 3] = ["atan2", "hypot", "pow"];

/// What the bundled `rsqrtf` calls. It is not inlined, since it need not be rounded as its body says.
pub const RECIPROCAL_ROOT: &str = "__chevronc_rsqrtf";

impl Reader<'_> {
    pub(super) fn call(&mut self, op: &Op, call: &Call, ty: TypeId) -> Result<ValueId, Reason> {
        let Callee::Direct(callee) = call.callee else { return Err(Reason::IndirectCall) };
        let symbol = &self.editor.module.symbols[callee];
        if let (RECIPROCAL_ROOT, &[operand]) = (symbol.name(), &call.arguments[..]) {
            return Ok(self.editor.add(Kind::ReciprocalRoot(self.value(operand)?), ty));
        }
        if is_device_symbol(symbol) {
            return Err(Reason::ForeignCall);
        }
        let name = symbol.name().to_owned();
        if name.starts_with(CPU_PRINTF) {
            return Err(Reason::Prints);
        }
        let arguments: Vec<_> =
            call.arguments.iter().map(|&argument| self.value(argument)).collect::<Result<_, _>>()?;
        let known = self.mathematics(&name, &arguments, ty).or_else(|| self.bytes(&name, &arguments));
        known.map_or_else(|| self.effect(op, ty), Ok)
    }

    fn mathematics(&mut self, name: &str, arguments: &[ValueId], result: TypeId) -> Option<ValueId> {
        let ty = self.editor.type_of(*arguments.first()?);
        let suffix = match ty {
            TypeId::FLOAT => "f",
            TypeId::DOUBLE => "",
            _ => return None,
        };
        let name = name.strip_suffix(suffix)?;
        if let ("sincos", &[angle, sine, cosine]) = (name, arguments) {
            for (name, address) in [("sin", sine), ("cos", cosine)] {
                let value = self.elementary(name, suffix, smallvec![angle]);
                self.editor.store(address, value);
            }
            return Some(angle);
        }
        if result != ty || arguments.iter().any(|&argument| self.editor.type_of(argument) != ty) {
            return None;
        }
        if let Some(function) =
            exact_function(name).filter(|function| function.operand_count() == arguments.len())
        {
            return Some(self.editor.pure(Op::Math { function, operands: arguments.into() }, ty));
        }
        let has_vector_form = match arguments.len() {
            1 => UNARY_FUNCTIONS.contains(&name),
            2 => BINARY_FUNCTIONS.contains(&name),
            _ => false,
        };
        has_vector_form.then(|| self.elementary(name, suffix, arguments.into()))
    }

    fn elementary(&mut self, name: &str, suffix: &str, operands: SmallVec<[ValueId; 2]>) -> ValueId {
        let ty = self.editor.type_of(operands[0]);
        let name = self.editor.module.names.intern(&format!("{name}{suffix}"));
        self.editor.add(Kind::Elementary { name, operands }, ty)
    }

    /// Copies and fills are told apart, so that those of variables can become assignments.
    fn bytes(&mut self, name: &str, arguments: &[ValueId]) -> Option<ValueId> {
        let &[destination, source, length] = arguments else { return None };
        let types = [destination, source, length].map(|argument| self.editor.type_of(argument));
        let op = match (name, types) {
            ("memcpy" | "memmove", [TypeId::VOID_POINTER, TypeId::VOID_POINTER, TypeId::U64]) => {
                Op::MemCopy { destination, source, length, overlap: Overlap::Allowed }
            }
            ("memset", [TypeId::VOID_POINTER, TypeId::S32, TypeId::U64]) => {
                Op::MemSet { destination, byte: self.editor.resize(source, TypeId::U8), length }
            }
            _ => return None,
        };
        self.editor.add(Kind::Effect(op), TypeId::VOID);
        Some(destination)
    }

    /// An operation that is emitted as it stands, so its pointers get their own types back.
    pub(super) fn effect(&mut self, op: &Op, result: TypeId) -> Result<ValueId, Reason> {
        let mut types = op.operands().into_iter().map(|operand| self.body.type_of(operand));
        let mut op = self.with_operands(op)?;
        op.for_each_operand_mut(|operand| {
            let ty = types.next().expect("the operands are the same");
            *operand = self.editor.cast(CastKind::Bitcast, *operand, ty);
        });
        let value = self.editor.add(Kind::Effect(op), result);
        let is_pointer = self.editor.module.types.pointee(result).is_some();
        Ok(if is_pointer { self.editor.cast(CastKind::Bitcast, value, TypeId::VOID_POINTER) } else { value })
    }
}

fn exact_function(name: &str) -> Option<MathFunction> {
    match name {
        "fmin" => Some(MathFunction::Fminnum),
        "fmax" => Some(MathFunction::Fmaxnum),
        "fminnum" | "fmaxnum" => None,
        name => name.parse().ok(),
    }
}
