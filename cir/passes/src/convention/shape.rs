//! Questions about what an aggregate holds, which the targets' rules share.

use chevronc_cir::{Member, MemberKind, RecordKind, Type, TypeId, Types};

pub fn is_aggregate(types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Record(_) | Type::Array { .. })
}

/// The members of a record that stand for its fields, with their offsets.
pub fn data_members(types: &Types, record: TypeId) -> impl Iterator<Item = (u64, Member)> {
    let members = types.as_record(record).map_or(&[][..], |record| record.members());
    (0..).zip(members).filter_map(move |(index, &member)| {
        let is_data = matches!(member.kind, MemberKind::Data | MemberKind::Bitfield);
        (is_data && types.size_of(member.ty) > 0).then(|| (types.member_offset(record, index), member))
    })
}

/// Whether a type holds nothing but padding.
pub fn is_empty(types: &Types, ty: TypeId) -> bool {
    match types[ty] {
        Type::Array { element, length } => length == 0 || is_empty(types, element),
        Type::Record(_) => data_members(types, ty).next().is_none(),
        _ => false,
    }
}

/// The one scalar or vector that fills an aggregate, through any number of wrappers.
pub fn single_element(types: &Types, ty: TypeId) -> Option<TypeId> {
    let inner = match types[ty] {
        Type::Array { element, length: 1 } => element,
        Type::Array { .. } => return None,
        Type::Record(_) => {
            let mut members = data_members(types, ty);
            let (_, only) = members.next().filter(|_| members.next().is_none())?;
            // One member may hold any number of bit-fields.
            (only.kind != MemberKind::Bitfield).then_some(only.ty)?
        }
        _ => return Some(ty),
    };
    single_element(types, inner).filter(|&element| types.size_of(element) == types.size_of(ty))
}

/// The fields of the struct that stands for a record in LLVM, with their offsets: a union has one member.
pub fn stored_members(types: &Types, ty: TypeId) -> Vec<(u64, Member)> {
    let Some(record) = types.as_record(ty) else { return Vec::new() };
    let (Some(body), Some(layout)) = (record.body(), record.layout()) else { return Vec::new() };
    if record.kind != RecordKind::Union {
        return layout.offsets.iter().copied().zip(body.members.iter().copied()).collect();
    }
    let storage = layout.union_storage.map(|index| body.members[index as usize]);
    let end = storage.map_or(0, |member| types.size_of(member.ty));
    let padding = body.union_padding.map(|padding| (end, Member::pad(padding)));
    storage.map(|member| (0, member)).into_iter().chain(padding).collect()
}
