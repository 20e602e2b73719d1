//! The ways in which an operation touches memory.

use chevronc_abi::check::{Action, Manner, Strength};
use chevronc_cir::{Access, Align, Body, Module, Name, Op, OpId, Type, TypeId, ValueId};
use smallvec::{SmallVec, smallvec};

use super::roots::{Root, Source, untyped};
use super::sites::Sites;
use crate::support::rewrite::Rewriter;

#[derive(Clone, Copy)]
pub enum Size {
    Fixed(u64),
    /// A `u64`.
    Given(ValueId),
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub address: ValueId,
    pub size: Size,
    pub manner: Manner,
}

impl Touch {
    pub fn bytes(address: ValueId, size: Size, action: Action) -> Self {
        Self { address, size, manner: Manner::of_bytes(action) }
    }

    /// The first arguments of every call that tells of an access.
    pub fn arguments(self, rewriter: &mut Rewriter, root: Root, sites: &mut Sites) -> [ValueId; 5] {
        let manner = Manner { is_in_variable: root.source != Source::Pointer, ..self.manner };
        [
            untyped(rewriter, self.address),
            untyped(rewriter, root.value),
            match self.size {
                Size::Fixed(size) => rewriter.int(TypeId::U64, size.into()),
                Size::Given(size) => size,
            },
            rewriter.int(TypeId::U64, manner.to_bits().into()),
            sites.here(rewriter, Name::EMPTY),
        ]
    }
}

/// Reads come first.
pub fn of(module: &Module, body: &Body, op: OpId) -> SmallVec<[Touch; 2]> {
    use Action::{Read, Update, Write};
    let whole = |address: ValueId, action, strength, align: Option<Align>| {
        let ty = module.types.pointee(body.type_of(address)).expect("an address is a pointer");
        let manner = Manner {
            action,
            strength,
            alignment_log2: align.unwrap_or_else(|| module.types.align_of(ty)).bytes().ilog2() as u8,
            is_aggregate: matches!(module.types[ty], Type::Record(_) | Type::Array { .. }),
            is_in_variable: false,
        };
        Touch { address, size: Size::Fixed(module.types.size_of(ty)), manner }
    };
    let plain = |address, action, access: Access| whole(address, action, strength_of(access), access.align);
    match body[op].op {
        Op::Load { address, access } => smallvec![plain(address, Read, access)],
        Op::Store { address, access, .. } => smallvec![plain(address, Write, access)],
        Op::GetBitfield { address, ref field, .. } => {
            smallvec![Touch::bytes(address, Size::Fixed(module.types.size_of(field.storage)), Read)]
        }
        Op::SetBitfield { address, ref field, .. } => {
            smallvec![Touch::bytes(address, Size::Fixed(module.types.size_of(field.storage)), Write)]
        }
        Op::Copy { source, destination, source_align, destination_align, volatile } => {
            let access = |align| Access { align, volatile, ..Access::NATURAL };
            smallvec![
                plain(source, Read, access(source_align)),
                plain(destination, Write, access(destination_align))
            ]
        }
        Op::MemCopy { destination, source, length, .. } => [(source, Read), (destination, Write)]
            .map(|(end, action)| Touch::bytes(end, Size::Given(length), action))
            .into(),
        Op::MemSet { destination, length, .. } => {
            smallvec![Touch::bytes(destination, Size::Given(length), Write)]
        }
        Op::AtomicFetch { address, .. } => smallvec![whole(address, Update, Strength::Atomic, None)],
        Op::AtomicExchange { address, .. } => smallvec![whole(address, Write, Strength::Atomic, None)],
        Op::AtomicCompareExchange { address, .. } => {
            smallvec![whole(address, Update, Strength::CompareAndSwap, None)]
        }
        _ => SmallVec::new(),
    }
}

fn strength_of(access: Access) -> Strength {
    match access.atomicity {
        Some(_) => Strength::Atomic,
        None if access.volatile => Strength::Volatile,
        None => Strength::Plain,
    }
}

/// Gives the operation another address for one of its accesses.
pub fn redirect(op: &mut Op, action: Action, to: ValueId) {
    match op {
        Op::Copy { source, .. } | Op::MemCopy { source, .. } if action == Action::Read => *source = to,
        Op::Copy { destination: address, .. }
        | Op::MemCopy { destination: address, .. }
        | Op::MemSet { destination: address, .. }
        | Op::Load { address, .. }
        | Op::Store { address, .. }
        | Op::GetBitfield { address, .. }
        | Op::SetBitfield { address, .. }
        | Op::AtomicFetch { address, .. }
        | Op::AtomicExchange { address, .. }
        | Op::AtomicCompareExchange { address, .. } => *address = to,
        _ => unreachable!("the operation makes no access"),
    }
}
