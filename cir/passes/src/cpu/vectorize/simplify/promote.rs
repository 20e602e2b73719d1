//! Replaces the slots that are reached only at known offsets by the values that are stored in them.
//!
//! A slot is cut wherever an access starts or ends, and each piece is a variable. An access that covers several
//! pieces, as with a union or a record on its way into a register, is put together from their bits.

use std::collections::BTreeSet;
use std::ops::Range;

use chevronc_cir::{BinaryKind, IntType, Module, ShiftDirection, TypeId, ValueId};
use rustc_hash::FxHashMap;

use super::places::{Access, Places, Uses};
use crate::cpu::vectorize::editor::{Change, Editor, rewrite};
use crate::cpu::vectorize::program::{Kind, Program, StepId};

/// An index into [`Promoter::pieces`].
type PieceIndex = usize;

#[derive(Clone, Copy)]
struct Piece {
    offset: u64,
    ty: TypeId,
}

#[derive(Default)]
struct Promoter {
    pieces: Vec<Piece>,
    /// The variables that each load and store covers.
    covered: FxHashMap<ValueId, Range<PieceIndex>>,
    /// A variable's value at the end of a step, or so far in the step that is being rewritten.
    latest: FxHashMap<(StepId, PieceIndex), ValueId>,
    /// The phis that have no operands yet.
    unfinished: Vec<(ValueId, StepId, PieceIndex)>,
}

/// Returns whether any slot could be replaced.
pub fn promote(module: &mut Module, program: &mut Program, places: &Places) -> bool {
    let mut promoter = Promoter::default();
    for uses in places.slots.values().filter(|uses| uses.is_only_accessed()) {
        promoter.cut(module, uses);
    }
    if promoter.covered.is_empty() {
        return false;
    }
    rewrite(module, program, |editor, id| promoter.replace(editor, id));
    promoter.finish_phis(&mut Editor::new(module, program, StepId::FIRST));
    true
}

/// `None` unless every access is at a known place within the slot.
fn accessed_bytes(module: &Module, uses: &Uses) -> Option<Vec<Range<u64>>> {
    let bytes_of = |access: &Access| {
        let start = u64::try_from(access.offset?).ok()?;
        Some(start..start + module.types.size_of(access.ty)).filter(|bytes| bytes.end <= uses.size)
    };
    uses.accesses.iter().map(bytes_of).collect()
}

impl Promoter {
    /// Does nothing to a slot that must stay in memory.
    fn cut(&mut self, module: &mut Module, uses: &Uses) {
        let Some(ranges) = accessed_bytes(module, uses) else { return };
        let cuts: BTreeSet<u64> = ranges.iter().flat_map(|bytes| [bytes.start, bytes.end]).collect();
        let cuts = Vec::from_iter(cuts);
        let piece_at = |offset| cuts.partition_point(|&cut| cut < offset);
        let spans: Vec<_> = ranges.iter().map(|bytes| piece_at(bytes.start)..piece_at(bytes.end)).collect();
        let size_of = |piece: usize| cuts[piece + 1] - cuts[piece];
        if !spans.iter().cloned().flatten().all(|piece| size_of(piece).is_power_of_two()) {
            return;
        }

        let first = self.pieces.len();
        self.pieces.extend(cuts.iter().map(|&offset| Piece { offset, ty: TypeId::VOID }));
        for (access, span) in uses.accesses.iter().zip(spans) {
            for piece in span.clone() {
                let ty = &mut self.pieces[first + piece].ty;
                if span.len() == 1 {
                    *ty = access.ty;
                } else if *ty == TypeId::VOID {
                    *ty = module.types.int(IntType::unsigned(size_of(piece) as u8 * 8));
                }
            }
            self.covered.insert(access.node, first + span.start..first + span.end);
        }
    }

    fn replace(&mut self, editor: &mut Editor, id: ValueId) -> Change {
        let Some(variables) = self.covered.get(&id).cloned() else { return Change::Keep };
        match editor.program[id].kind {
            Kind::Store { value, .. } => {
                self.write(editor, variables, value);
                Change::Remove
            }
            _ => Change::Replace(self.read(editor, variables, editor.type_of(id))),
        }
    }

    fn read(&mut self, editor: &mut Editor, variables: Range<PieceIndex>, ty: TypeId) -> ValueId {
        let first = self.value_in(editor, editor.step, variables.start);
        if variables.len() == 1 {
            return editor.reinterpret(first, ty);
        }
        let whole = editor.unsigned_of_size(editor.module.types.size_of(ty));
        let mut combined = editor.zero(whole);
        for variable in variables.clone() {
            let piece = self.value_in(editor, editor.step, variable);
            let bits = editor.bits(piece);
            let bits = editor.resize(bits, whole);
            let bits = editor.shift(ShiftDirection::Left, bits, self.bits_between(variables.start, variable));
            combined = editor.binary(BinaryKind::Or, combined, bits);
        }
        editor.reinterpret(combined, ty)
    }

    fn write(&mut self, editor: &mut Editor, variables: Range<PieceIndex>, value: ValueId) {
        for variable in variables.clone() {
            let ty = self.pieces[variable].ty;
            let mut piece = value;
            if variables.len() > 1 {
                let bits = editor.bits(value);
                let bits =
                    editor.shift(ShiftDirection::Right, bits, self.bits_between(variables.start, variable));
                let narrow = editor.unsigned_of_size(editor.module.types.size_of(ty));
                piece = editor.resize(bits, narrow);
            }
            self.latest.insert((editor.step, variable), editor.reinterpret(piece, ty));
        }
    }

    fn bits_between(&self, first: PieceIndex, second: PieceIndex) -> u64 {
        8 * (self.pieces[second].offset - self.pieces[first].offset)
    }

    /// A step that has not written the variable gets a phi, which may prove needless. It starts as zero.
    fn value_in(&mut self, editor: &mut Editor, step: StepId, variable: PieceIndex) -> ValueId {
        let ty = self.pieces[variable].ty;
        *self.latest.entry((step, variable)).or_insert_with(|| {
            if editor.program[step].predecessors.is_empty() {
                return Editor::new(editor.module, editor.program, step).zero(ty);
            }
            let phi = editor.phi(step, Vec::new(), ty);
            self.unfinished.push((phi, step, variable));
            phi
        })
    }

    fn finish_phis(&mut self, editor: &mut Editor) {
        while let Some((phi, step, variable)) = self.unfinished.pop() {
            let predecessors = editor.program[step].predecessors.clone();
            let operands =
                predecessors.into_iter().map(|from| self.value_in(editor, from, variable)).collect();
            editor.program[phi].kind = Kind::Phi(operands);
        }
    }
}
