//! Moves values between the lanes of a row.

use chevronc_abi::VectorLevel;
use chevronc_cir::{Op, Predicate, TypeId, ValueId};

use super::vectors::Vectors;
use super::{Emitter, Lanes};

impl Emitter<'_, '_> {
    pub(super) fn permute(&mut self, value: ValueId, source: ValueId) -> Lanes {
        let values = self.vector(value);
        let values = self.code.only_in(self.mask, values);
        if let Lanes::Same(source) = self.lanes(source) {
            return Lanes::Same(self.code.extract(values, source, TypeId::U32));
        }
        let sources = self.vector(source);
        let sources = self.code.only_in(self.mask, sources);
        let level = self.plan.rows.level;
        Lanes::Each(match level {
            VectorLevel::Sse2 => permute_by_lanes(&mut self.code, values, sources),
            VectorLevel::Avx2 => {
                permute_by_registers(&mut self.code, "x86.avx2.permd", level, values, sources)
            }
            VectorLevel::Avx512 => {
                permute_by_registers(&mut self.code, "x86.avx512.permvar.si.512", level, values, sources)
            }
        })
    }
}

fn permute_by_lanes(code: &mut Vectors, values: ValueId, sources: ValueId) -> ValueId {
    let ty = code.type_of(values);
    (0..code.lanes).fold(values, |vector, lane| {
        let index = code.int(TypeId::U32, lane.into());
        let source = code.extract(sources, index, TypeId::U32);
        let value = code.extract(values, source, TypeId::U32);
        code.value(Op::VecInsert { vector, index, value }, ty)
    })
}

/// The instruction permutes within one register, so each lane then chooses among the registers' answers.
fn permute_by_registers(
    code: &mut Vectors,
    instruction: &str,
    level: VectorLevel,
    values: ValueId,
    sources: ValueId,
) -> ValueId {
    let length = level.register_bytes() / size_of::<u32>() as u32;
    let source_registers = code.split(sources, length);
    let mut result = values;
    for (number, register) in (0..).zip(code.split(values, length)) {
        let ty = code.type_of(register);
        let permute = |&sources: &ValueId| code.intrinsic(instruction, &[register, sources], ty);
        let answers: Vec<_> = source_registers.iter().filter_map(permute).collect();
        let (answers, start) =
            (code.join(&answers), code.splat_int(TypeId::U32, number * i128::from(length)));
        let is_this_or_later = code.compare(Predicate::Ge, sources, start);
        result = code.select(is_this_or_later, answers, result);
    }
    result
}
