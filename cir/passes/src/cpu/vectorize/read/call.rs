//! Reads the calls that inlining has left, which are of the C library and the runtime.

use chevronc_cir::{Call, Callee, CastKind, Op, Overlap, TypeId, ValueId};
use chevronc_math::{Formula, PREFIX};
use smallvec::smallvec;

use super::Reader;
use crate::cpu::link::is_device_symbol;
use crate::cpu::math::stem;
use crate::cpu::vectorize::program::Kind;
use crate::cpu::vectorize::refusal::Reason;
use crate::printf::CPU_PRINTF;

impl Reader<'_> {
    pub(super) fn call(&mut self, op: &Op, call: &Call, ty: TypeId) -> Result<ValueId, Reason> {
        let Callee::Direct(callee) = call.callee else { return Err(Reason::IndirectCall) };
        let symbol = &self.editor.module.symbols[callee];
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
        let name = stem(name.strip_prefix(PREFIX)?, ty)?;
        if let ("sincos", &[angle, sine, cosine]) = (name, arguments) {
            for (formula, address) in [(Formula::Sin, sine), (Formula::Cos, cosine)] {
                let value = self.editor.add(Kind::Elementary { formula, operands: smallvec![angle] }, ty);
                self.editor.store(address, value);
            }
            return Some(angle);
        }
        let formula: Formula = name.parse().ok()?;
        let has_its_type = result == ty
            && arguments.len() == formula.operand_count()
            && arguments.iter().all(|&argument| self.editor.type_of(argument) == ty);
        has_its_type.then(|| self.editor.add(Kind::Elementary { formula, operands: arguments.into() }, ty))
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
