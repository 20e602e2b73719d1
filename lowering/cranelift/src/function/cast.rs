//! Conversions between scalar types.

use chevronc_cir::{Access, CastKind, Predicate, TypeId};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData, Value, types};

use super::Lowering;
use crate::{Result, needs_llvm};

impl Lowering<'_, '_> {
    pub(super) fn cast(&mut self, kind: CastKind, value: Value, from: TypeId, to: TypeId) -> Result<Value> {
        if kind == CastKind::Bitcast && (self.is_aggregate(from) || self.is_aggregate(to)) {
            self.refuse_packed_vector(from).and(self.refuse_packed_vector(to))?;
            let temporary = self.temporary(from)?;
            self.store_as(from, value, temporary, Access::NATURAL)?;
            return self.load_as(to, temporary, Access::NATURAL);
        }
        let (source, target) = (self.scalar(from)?, self.scalar(to)?);
        let is_wide = source == types::I128 || target == types::I128;
        Ok(match kind {
            CastKind::Bitcast | CastKind::ArrayToPtrdecay | CastKind::AddressSpace => {
                let bits = self.reinterpret(value, target);
                self.wrap(bits, to)
            }
            CastKind::Integral | CastKind::BoolToInt | CastKind::IntToPtr | CastKind::PtrToInt => {
                self.convert_int(value, self.is_signed(from), to)?
            }
            CastKind::IntToBool | CastKind::PtrToBool | CastKind::FloatToBool => {
                let zero = self.integer(source.as_int(), 0);
                let zero = self.reinterpret(zero, source);
                self.compare(Predicate::Ne, from, value, zero)
            }
            CastKind::Floating if source == target => value,
            CastKind::Floating if target == types::F64 => self.ins().fpromote(target, value),
            CastKind::Floating => self.ins().fdemote(target, value),
            _ if is_wide => return needs_llvm("conversions between floats and 128-bit integers"),
            CastKind::IntToFloat | CastKind::BoolToFloat => {
                self.int_to_float(value, self.is_signed(from), target)
            }
            CastKind::FloatToInt => self.float_to_int(value, to)?,
        })
    }

    fn int_to_float(&mut self, value: Value, signed: bool, float: ir::Type) -> Value {
        if !signed && self.machine_type(value) == types::I64 {
            return self.ins().fcvt_from_uint(float, value);
        }
        let wide = self.resize(value, signed, types::I64);
        self.ins().fcvt_from_sint(float, wide)
    }

    /// C leaves a value that is out of range undefined. Cranelift's other conversions would trap on it.
    fn float_to_int(&mut self, value: Value, to: TypeId) -> Result<Value> {
        let int = match (self.scalar(to)?, self.is_signed(to)) {
            (types::I64, false) => self.ins().fcvt_to_uint_sat(types::I64, value),
            (types::I64, true) | (types::I32, false) => self.ins().fcvt_to_sint_sat(types::I64, value),
            _ => self.ins().fcvt_to_sint_sat(types::I32, value),
        };
        self.convert_int(int, true, to)
    }

    pub(super) fn convert_int(&mut self, value: Value, signed: bool, to: TypeId) -> Result<Value> {
        let resized = self.resize(value, signed, self.scalar(to)?);
        Ok(self.wrap(resized, to))
    }

    pub(super) fn resize(&mut self, value: Value, signed: bool, to: ir::Type) -> Value {
        let from = self.machine_type(value);
        match from.bits().cmp(&to.bits()) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.ins().ireduce(to, value),
            std::cmp::Ordering::Less if signed => self.ins().sextend(to, value),
            std::cmp::Ordering::Less => self.ins().uextend(to, value),
        }
    }

    /// The same bits, as a type of the same size.
    pub(super) fn reinterpret(&mut self, value: Value, to: ir::Type) -> Value {
        if self.machine_type(value) == to {
            value
        } else {
            self.ins().bitcast(to, MemFlagsData::new(), value)
        }
    }

    /// Restores the upper bits of an integer of an odd width. Any other value is returned as it is.
    pub(super) fn wrap(&mut self, value: Value, ty: TypeId) -> Value {
        match self.types.as_int(ty) {
            Some(int) => self.extract_bits(value, 0, int.bits.into(), int.signed),
            None => value,
        }
    }

    pub(super) fn extract_bits(&mut self, value: Value, offset: u32, width: u32, signed: bool) -> Value {
        let unused = i64::from(self.machine_type(value).bits() - width);
        if unused == 0 {
            return value;
        }
        let at_top = self.ins().ishl_imm_u(value, unused - i64::from(offset));
        if signed { self.ins().sshr_imm_u(at_top, unused) } else { self.ins().ushr_imm_u(at_top, unused) }
    }
}
