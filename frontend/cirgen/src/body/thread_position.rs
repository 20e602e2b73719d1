//! The built-in variables that say where a thread is: `threadIdx` and its like, and `warpSize`.
//!
//! They have no storage. Reading one is an operation, and taking its address makes a copy.

use chevronc_cir::{Axis, GpuOp, GridQuantity, Op, TypeId, ValueId};
use chevronc_sema::tree::{Expression, ExpressionKind, Lifetime, Type, VariableId};

use super::{BodyGenerator, Place, Temporary};

/// In the order of the fields of `uint3` and `dim3`.
pub(super) const AXES: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

impl BodyGenerator<'_, '_> {
    /// The value of `warpSize` or of a field such as `threadIdx.x`, if that is what `glvalue` is.
    pub(super) fn read_builtin_variable(&mut self, glvalue: &Expression) -> Option<ValueId> {
        let (variable, axis) = match glvalue.kind {
            ExpressionKind::Field(object, field) => (object, *AXES.get(self.program[field].index as usize)?),
            _ => (glvalue, Axis::X),
        };
        let ExpressionKind::Variable(id) = variable.kind else { return None };
        if !self.program[id].symbol.is_builtin {
            return None;
        }
        self.unit.check_variable_side(id, variable.at);
        Some(self.query(id, axis, glvalue.ty))
    }

    pub(super) fn builtin_variable_place(&mut self, id: VariableId) -> Place {
        self.unit.check_variable_side(id, self.at);
        let ty = self.program[id].ty;
        let copy = self.temporary_slot(ty, Temporary::Materialized(Lifetime::FullExpression));
        let Some(record) = self.program.types.record(ty) else {
            let value = self.query(id, Axis::X, ty);
            self.store(value, copy);
            return copy;
        };
        for (&field, axis) in self.program[record].fields.iter().zip(AXES) {
            let value = self.query(id, axis, self.program[field].ty);
            let field = self.field_storage(copy, field);
            self.store(value, field);
        }
        copy
    }

    /// `warpSize` has no use for the axis.
    fn query(&mut self, id: VariableId, axis: Axis, ty: Type) -> ValueId {
        let dimension = |quantity| GpuOp::Dimension { quantity, axis };
        let query = match self.program[id].name.map(|name| self.program.text(name)) {
            Some("threadIdx") => dimension(GridQuantity::ThreadId),
            Some("blockIdx") => dimension(GridQuantity::BlockId),
            Some("blockDim") => dimension(GridQuantity::BlockDim),
            Some("gridDim") => dimension(GridQuantity::GridDim),
            _ => GpuOp::WarpSize,
        };
        let (value, ty) = (self.build().value(Op::Gpu(query), TypeId::U32), self.unit.lower_type(ty));
        self.convert(value, ty)
    }
}
