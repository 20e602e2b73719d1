//! Reads the runtime's conversions between `half` and `float` as casts, of which F16C does a vector at a time.

use chevronc_abi::VectorLevel;
use chevronc_cir::{Call, Callee, CastKind, Predicate, TypeId, ValueId};

use super::Reader;

const WIDEN: &str = "__chevronc_widen_half";
const NARROW: &str = "__chevronc_narrow_half";

/// NVIDIA's instructions give this for any NaN, where F16C would keep its sign and leading bits.
const NAN: i128 = 0x7fff;

impl Reader<'_> {
    pub(super) fn half_conversion(&mut self, call: &Call) -> Option<ValueId> {
        let (Callee::Direct(callee), &[argument]) = (call.callee, &call.arguments[..]) else { return None };
        // Without F16C, LLVM would call a library that only recent releases of GCC have.
        if self.level == VectorLevel::Sse2 {
            return None;
        }
        let operand = self.value(argument).ok()?;
        match (self.editor.module.symbols[callee].name(), self.editor.type_of(operand)) {
            (WIDEN, TypeId::U16) => {
                let half = self.editor.cast(CastKind::Bitcast, operand, TypeId::F16);
                Some(self.editor.cast(CastKind::Floating, half, TypeId::FLOAT))
            }
            (NARROW, TypeId::FLOAT) => {
                let half = self.editor.cast(CastKind::Floating, operand, TypeId::F16);
                let bits = self.editor.cast(CastKind::Bitcast, half, TypeId::U16);
                let is_nan = self.editor.compare(Predicate::Ne, operand, operand);
                let nan = self.editor.int(TypeId::U16, NAN);
                Some(self.editor.select(is_nan, nan, bits))
            }
            _ => None,
        }
    }
}
