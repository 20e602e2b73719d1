//! Turns the result of an evaluation into a constant, which outlives it.

use super::subobject::{Part, array_length};
use super::value::{Base, Parts, Pointer, Value};
use super::{Evaluator, Reason};
use crate::tree::{
    Address, AddressBase, Constant, FieldId, FloatBits, MemorySpace, RecordKey, Storage, Type, TypeKind,
    VariableId, VectorType,
};

/// How many elements of arrays, given once and not zero, a constant may spell out.
const REPETITION_LIMIT: u64 = 1 << 21;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn freeze(&self, value: &Value<'a>, ty: Type) -> Result<Constant<'a>, Reason> {
        let constant = self.freeze_data(value, ty)?;
        let is_dynamic =
            self.program().types.record(ty).is_some_and(|class| self.program()[class].is_dynamic());
        Ok(if is_dynamic && constant == Constant::Zero { Constant::Aggregate(&[]) } else { constant })
    }

    fn freeze_data(&self, value: &Value<'a>, ty: Type) -> Result<Constant<'a>, Reason> {
        Ok(match *value {
            Value::Zero => Constant::Zero,
            Value::Integer(value) => Constant::Integer(value),
            Value::Float(value) => Constant::Float(value),
            Value::Pointer(pointer) => Constant::Address(self.constant_address(pointer)?),
            Value::FieldPointer(field) => Constant::FieldPointer(field),
            Value::MethodPointer(method) => Constant::MethodPointer(method),
            Value::String(bytes) => Constant::String(bytes),
            Value::Frozen(parts) => Constant::Aggregate(parts),
            Value::Parts(ref parts) => self.freeze_parts(parts, ty)?,
            // A class with no data needs no initialiser.
            Value::Uninitialized if self.has_parts(ty) => {
                self.freeze_parts(&Parts { written: Default::default(), rest: Value::Uninitialized }, ty)?
            }
            Value::Uninitialized => return Err(Reason::UninitializedPart(ty)),
        })
    }

    /// A record or an array of these parts, less those that are zero.
    pub(super) fn aggregate_constant(&self, mut parts: Vec<(u64, Constant<'a>)>) -> Constant<'a> {
        parts.retain(|&(_, part)| !is_zero(part));
        if parts.is_empty() {
            return Constant::Zero;
        }
        Constant::Aggregate(self.program().arena.alloc_slice_copy(&parts))
    }

    fn freeze_parts(&self, parts: &Parts<'a>, ty: Type) -> Result<Constant<'a>, Reason> {
        let program = self.program();
        let positions: Vec<u64> = match program.types.kind(ty) {
            TypeKind::Record(record) if !program[record].virtual_bases.is_empty() => {
                return Err(Reason::NotLiteral(ty.unqualified()));
            }
            TypeKind::Record(record) if program[record].key != RecordKey::Union => {
                let is_padding =
                    |field: FieldId| program[field].name.is_none() && program[field].bit_width.is_some();
                let fields = program[record].fields.iter().filter(|&&field| !is_padding(field));
                let bases = (0..program[record].bases.len())
                    .map(|base| Part::of_base(program, record, base).position);
                fields.map(|&field| program[field].index.into()).chain(bases).collect()
            }
            TypeKind::Array(element, _)
            | TypeKind::Complex(element)
            | TypeKind::Vector(VectorType { element, .. }) => {
                return self.freeze_elements(parts, element, array_length(program, ty));
            }
            _ => parts.written.keys().copied().collect(),
        };
        let freeze_part = |position| {
            let part = parts.written.get(&position).unwrap_or(&parts.rest);
            Ok((position, self.freeze(part, Part::at(program, ty, position)?.ty)?))
        };
        Ok(self.aggregate_constant(positions.into_iter().map(freeze_part).collect::<Result<_, _>>()?))
    }

    /// What the unwritten elements hold is frozen once, and they share it.
    fn freeze_elements(
        &self,
        parts: &Parts<'a>,
        element: Type,
        length: Option<u64>,
    ) -> Result<Constant<'a>, Reason> {
        let freeze_written = |(&position, part)| Ok((position, self.freeze(part, element)?));
        let mut elements: Vec<_> = parts.written.iter().map(freeze_written).collect::<Result<_, _>>()?;
        let length = length.unwrap_or(0);
        let missing = length.saturating_sub(elements.len() as u64);
        let before = self.repeated.get();
        if missing > 0
            && let rest = self.freeze(&parts.rest, element)?
            && !is_zero(rest)
        {
            let each = self.repeated.get() - before + 1;
            self.repeated.set(each.saturating_mul(missing).saturating_add(before));
            if self.repeated.get() > REPETITION_LIMIT {
                return Err(Reason::TooLarge);
            }
            elements.extend(
                (0..length)
                    .filter(|position| !parts.written.contains_key(position))
                    .map(|position| (position, rest)),
            );
            elements.sort_by_key(|&(position, _)| position);
        }
        Ok(self.aggregate_constant(elements))
    }

    fn constant_address(&self, pointer: Pointer<'a>) -> Result<Address<'a>, Reason> {
        match pointer.base {
            Base::Outside(AddressBase::Variable(id)) if !self.has_fixed_address(id) => {
                Err(Reason::AddressOfVariable(id))
            }
            Base::Outside(base) => Ok(Address { base, offset: pointer.offset }),
            Base::Object(_) => Err(Reason::AddressOfTemporary),
            Base::Heap(_) => Err(Reason::Freed),
            Base::Referent(_) | Base::Unknown => Err(Reason::UnknownObject),
        }
    }

    /// The runtime chooses where a managed variable lives, and a built-in one lives nowhere.
    fn has_fixed_address(&self, id: VariableId) -> bool {
        let variable = &self.program()[id];
        variable.storage == Storage::Static
            && variable.space != MemorySpace::Managed
            && !variable.symbol.is_builtin
    }
}

fn is_zero(constant: Constant) -> bool {
    matches!(
        constant,
        Constant::Zero
            | Constant::Integer(0)
            | Constant::Float(FloatBits::ZERO)
            | Constant::Address(Address { base: AddressBase::Null, offset: 0 })
    )
}
