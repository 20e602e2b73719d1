//! Operations on memory: slots, loads and stores, addresses and atomics.

use super::attributes::Key;
use super::ops::{Parsed, effect, yielding};
use super::{Parser, Result};
use crate::{
    Access, AtomicHints, Atomicity, Bitfield, DynamicCast, MemoryOrder, Op, Overlap, SlotRole, SyncScope,
    VttSource,
};

impl Parser<'_> {
    pub(super) fn memory_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        Ok(Some(match name {
            "alloca" => self.alloca()?,
            "load" => {
                let op = Op::Load { access: self.access()?, address: self.typed()? };
                yielding(op, self.after(",", Self::ty)?)
            }
            "store" => {
                let (access, [value, address]) = (self.access()?, self.operands()?);
                self.after(":", |parser| parser.types_of(&[value, address]))?;
                effect(Op::Store { value, address, access })
            }
            "copy" => {
                let (source, source_align) = (self.value()?, self.align_clause()?);
                let (destination, destination_align) = (self.after("to", Self::value)?, self.align_clause()?);
                let volatile = self.eat("volatile");
                self.annotation(destination)?;
                effect(Op::Copy { source, destination, source_align, destination_align, volatile })
            }
            "libc.memcpy" => self.memory_copy(Overlap::Disjoint)?,
            "libc.memmove" => self.memory_copy(Overlap::Allowed)?,
            "libc.memset" => {
                let length = self.value()?;
                let (destination, byte) =
                    (self.after("bytes at", Self::value)?, self.after("to", Self::value)?);
                self.after(":", |parser| parser.types_of(&[destination, byte, length]))?;
                effect(Op::MemSet { destination, byte, length })
            }
            "describe" => {
                effect(Op::Describe { variable: self.debug_id()?, address: self.after("at", Self::typed)? })
            }
            "stacksave" => yielding(Op::StackSave, self.after(":", Self::ty)?),
            "stackrestore" => effect(Op::StackRestore { saved: self.typed()? }),
            "get_bitfield" | "set_bitfield" => self.bitfield_op(name)?,
            _ => return Ok(None),
        }))
    }

    fn alloca(&mut self) -> Result<Parsed> {
        let (name, align) = (self.name()?, self.between("align (", Self::alignment, ")")?);
        let role = match (self.eat("init"), self.eat("const")) {
            (_, true) => SlotRole::Constant,
            (true, false) => SlotRole::Initialized,
            (false, false) => SlotRole::Plain,
        };
        let count = self.clause("size", Self::value)?;
        Ok(yielding(Op::Alloca { name, align, role, count }, self.after(":", Self::ty)?))
    }

    fn access(&mut self) -> Result<Access> {
        let (deref, volatile, align) = (self.eat("deref"), self.eat("volatile"), self.align_clause()?);
        let mut scoped = Atomicity::new(MemoryOrder::Relaxed, SyncScope::System);
        if self.is_at("syncscope") {
            scoped = self.scope_of(scoped.order)?;
        }
        let atomicity = self.clause("atomic", Self::keyword)?.map(|order| Atomicity { order, ..scoped });
        Ok(Access { align, volatile, deref, atomicity })
    }

    fn memory_copy(&mut self, overlap: Overlap) -> Result<Parsed> {
        let length = self.value()?;
        let (source, destination) = (self.after("bytes from", Self::value)?, self.after("to", Self::value)?);
        self.expect(":")?;
        if overlap == Overlap::Allowed {
            self.types_of(&[destination, length])?;
        } else {
            self.types_of(&[length, source])?;
            self.after("->", |parser| parser.type_of(destination))?;
        }
        Ok(effect(Op::MemCopy { destination, source, length, overlap }))
    }

    fn bitfield_op(&mut self, name: &str) -> Result<Parsed> {
        let align = self.align_clause()?;
        let field = Box::new(self.after("(", |parser| parser.through_alias(Self::bitfield))?);
        let address = self.after(",", Self::typed)?;
        let value = (name == "set_bitfield").then(|| self.after(",", Self::typed)).transpose()?;
        self.expect(")")?;
        let volatile = self.optional("{", |parser| parser.expect("is_volatile }"))?.is_some();
        let access = Access { align, volatile, ..Access::NATURAL };
        let op = match value {
            Some(value) => Op::SetBitfield { address, value, field, access },
            None => Op::GetBitfield { address, field, access },
        };
        Ok(yielding(op, self.after("->", Self::ty)?))
    }

    fn bitfield(&mut self) -> Result<Bitfield> {
        Ok(Bitfield {
            name: self.after("#cir.bitfield_info < name =", Self::name)?,
            storage: self.after(", storage_type =", Self::ty)?,
            width: self.after(", size =", Self::integer)?,
            offset: self.after(", offset =", Self::integer)?,
            signed: self.between(", is_signed =", Self::boolean, ">")?,
        })
    }

    pub(super) fn address_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        Ok(Some(match name {
            "get_global" => {
                self.eat("thread_local");
                yielding(Op::GetGlobal { symbol: self.symbol_use()? }, self.after(":", Self::ty)?)
            }
            "ptr_stride" => {
                let [base, stride] = self.operands()?;
                self.signature(Op::PtrStride { base, stride })?
            }
            "ptr_offset" => {
                let [base, bytes] = self.operands()?;
                self.signature(Op::PtrOffset { base, bytes })?
            }
            "ptr_diff" => {
                let [left, right] = self.operands()?;
                self.conversion(Op::PtrDiff { left, right }, left)?
            }
            "get_element" => {
                let (base, index) = self.subscript()?;
                self.conversion(Op::GetElement { base, index }, base)?
            }
            "get_runtime_member" => {
                let (base, member) = self.subscript()?;
                self.conversion(Op::GetRuntimeMember { base, member }, base)?
            }
            "get_member" => {
                let (base, index) = self.numbered()?;
                let name = self.between("{ name =", Self::name, "}")?;
                self.conversion(Op::GetMember { base, index, name }, base)?
            }
            "vtt.address_point" => {
                let table = if self.is_at("@") {
                    VttSource::Symbol(self.symbol_use()?)
                } else {
                    VttSource::Address(self.typed()?)
                };
                let offset = self.after(", offset =", Self::integer)?;
                yielding(Op::VttAddressPoint { table, offset }, self.after("->", Self::ty)?)
            }
            "dyn_cast" => self.dynamic_cast()?,
            "base_class_addr" => {
                let (nonnull, (derived, offset)) = (self.eat("nonnull"), self.numbered()?);
                self.conversion(Op::BaseClassAddr { derived, offset, nonnull }, derived)?
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn atomic_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        let op = match name {
            "atomic.fetch" => {
                let (kind, order) = (self.keyword()?, self.keyword()?);
                let atomicity = self.scope_of(order)?;
                let (fetch_first, [address, value]) = (self.eat("fetch_first"), self.operands()?);
                Op::AtomicFetch { kind, address, value, atomicity, fetch_first }
            }
            "atomic.xchg" => {
                let order = self.keyword()?;
                let (atomicity, [address, value]) = (self.scope_of(order)?, self.operands()?);
                Op::AtomicExchange { address, value, atomicity }
            }
            "atomic.cmpxchg" => {
                let (weak, order) = (self.eat("weak"), self.between("success (", Self::keyword, ")")?);
                let failure_order = self.between("failure (", Self::keyword, ")")?;
                let mut atomicity = self.scope_of(order)?;
                atomicity.volatile = self.eat("volatile");
                let [address, expected, desired] = self.operands()?;
                Op::AtomicCompareExchange { address, expected, desired, atomicity, failure_order, weak }
            }
            "atomic.fence" => {
                let scoped = self.scope_of(MemoryOrder::Relaxed)?;
                let atomicity = Atomicity { order: self.keyword()?, ..scoped };
                return Ok(Some(effect(Op::AtomicFence { atomicity })));
            }
            _ => return Ok(None),
        };
        let (mut op, results) = self.signature(op)?;
        if let Op::AtomicFetch { atomicity, .. } | Op::AtomicExchange { atomicity, .. } = &mut op
            && self.is_at("{")
        {
            atomicity.hints = Some(self.atomic_hints()?);
        }
        Ok(Some((op, results)))
    }

    /// `syncscope(scope)`
    fn scope_of(&mut self, order: MemoryOrder) -> Result<Atomicity> {
        let scope = |parser: &mut Self| match SyncScope::OF_HIP.into_iter().find(|(name, _)| parser.eat(name))
        {
            Some((_, scope)) => Ok(Atomicity { has_hip_scope: true, ..Atomicity::new(order, scope) }),
            None => Ok(Atomicity::new(order, parser.keyword()?)),
        };
        self.between("syncscope (", scope, ")")
    }

    fn atomic_hints(&mut self) -> Result<AtomicHints> {
        let mut hints = AtomicHints::default();
        self.dictionary(|_, key| {
            let Some((_, is_set)) = hints.entries().into_iter().find(|&(known, _)| known == key) else {
                return Ok(Key::Unknown);
            };
            *is_set = true;
            Ok(Key::Known)
        })?;
        Ok(hints)
    }

    fn dynamic_cast(&mut self) -> Result<Parsed> {
        let (kind, object, ty) = (self.keyword()?, self.typed()?, self.after("->", Self::ty)?);
        self.expect("#cir.dyn_cast_info <")?;
        let classes = |parser: &mut Self| -> Result<_> {
            Ok([parser.after("=", Self::constant)?, parser.between(", dest_rtti =", Self::constant, ",")?])
        };
        let cast = DynamicCast {
            kind,
            classes: self.optional("src_rtti", classes)?,
            runtime_function: self.after("runtime_func =", Self::symbol_use)?,
            bad_cast_function: self.after(", bad_cast_func =", Self::symbol_use)?,
            offset_hint: self.between(", offset_hint =", Self::constant, ">")?,
        };
        Ok(yielding(Op::DynamicCast { object, cast: Box::new(cast) }, ty))
    }
}
