//! Whether a constant has the shape of its type.

use super::{Check, Verifier, require};
use crate::{
    Constant, ConstantId, ConstantValue, Displacement, GlobalView, Record, RecordKind, Type, TypeId,
};

impl Verifier<'_> {
    pub(super) fn constant(&mut self, id: ConstantId) -> Check {
        if self.sound_constants.contains(id) {
            return Ok(());
        }
        let types = &self.module.types;
        let Constant { ty, ref value } = self.module.constants[id];
        self.sized(ty)?;
        match (value, &types[ty]) {
            (ConstantValue::Zero | ConstantValue::Undef | ConstantValue::Poison, _)
            | (ConstantValue::Bool(_), Type::Bool)
            | (ConstantValue::Float(_), Type::Float(_))
            | (ConstantValue::Pointer(_), Type::Pointer { .. })
            | (ConstantValue::DataMember(None), Type::DataMember { .. }) => {}
            (&ConstantValue::Int(value), Type::Int(int)) => {
                require!(int.wrap(value) == value, "{value} is not a value of type {}", self.show(ty));
            }
            (ConstantValue::Array(elements), &Type::Array { element, length })
                if elements.len() as u64 <= length =>
            {
                elements.iter().try_for_each(|&part| self.part(part, element))?;
            }
            (ConstantValue::Bytes(bytes), &Type::Array { element: TypeId::S8 | TypeId::U8, length })
                if bytes.len() as u64 <= length => {}
            (ConstantValue::Vector(lanes), &Type::Vector { element, length })
                if lanes.len() == length as usize =>
            {
                lanes.iter().try_for_each(|&part| self.part(part, element))?;
            }
            (ConstantValue::Record(members), &Type::Record(record)) => {
                self.members(members, &types[record], ty)?
            }
            (ConstantValue::GlobalView(view), Type::Pointer { .. }) => self.view(view)?,
            (ConstantValue::GlobalView(view), Type::Int(int)) if int.bits == 64 => self.view(view)?,
            (&ConstantValue::DataMember(Some(index)), &Type::DataMember { class, .. })
                if types.member_type(class, index).is_some() => {}
            _ => return Err(format!("a constant does not have the shape of its type, {}", self.show(ty))),
        }
        self.sound_constants.insert(id);
        Ok(())
    }

    fn part(&mut self, part: ConstantId, expected: TypeId) -> Check {
        self.same("a part of a constant", self.module.constants[part].ty, expected)?;
        self.constant(part)
    }

    fn members(&mut self, given: &[ConstantId], record: &Record, ty: TypeId) -> Check {
        let members = record.members();
        if record.kind == RecordKind::Union {
            let fits =
                |&part: &ConstantId| members.iter().any(|member| member.ty == self.module.constants[part].ty);
            require!(
                given.len() == 1 && fits(&given[0]),
                "a constant of {} gives one of its members",
                self.show(ty)
            );
            return self.constant(given[0]);
        }
        require!(
            given.len() == members.len(),
            "{} has {} members, not {}",
            self.show(ty),
            members.len(),
            given.len()
        );
        given.iter().zip(members).try_for_each(|(&part, member)| self.part(part, member.ty))
    }

    fn view(&self, view: &GlobalView) -> Check {
        let symbol = self.referenced(view.symbol)?;
        if let Displacement::Path(path) = &view.displacement {
            let leads_somewhere = self.module.types.path_offset(symbol.ty, path).is_some();
            require!(leads_somewhere, "the indices {path:?} lead to no part of '@{}'", symbol.name());
        }
        Ok(())
    }
}
