//! Operations on memory: slots, loads and stores, addresses and atomics.

use super::ops::{Parsed, effect, yielding};
use super::{Parser, Result};
use crate::{Access, Atomicity, Bitfield, Op, Overlap, SlotRole, SyncScope};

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
        let scope = self.clause("syncscope", Self::keyword)?.unwrap_or(SyncScope::System);
        let atomicity = self.clause("atomic", Self::keyword)?.map(|order| Atomicity { order, scope });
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
            "base_class_addr" => {
                let (nonnull, (derived, offset)) = (self.eat("nonnull"), self.numbered()?);
                self.conversion(Op::BaseClassAddr { derived, offset, nonnull }, derived)?
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn atomic_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        let scope = |parser: &mut Self| parser.between("syncscope (", Self::keyword, ")");
        let op = match name {
            "atomic.fetch" => {
                let (kind, atomicity) =
                    (self.keyword()?, Atomicity { order: self.keyword()?, scope: scope(self)? });
                let (fetch_first, [address, value]) = (self.eat("fetch_first"), self.operands()?);
                Op::AtomicFetch { kind, address, value, atomicity, fetch_first }
            }
            "atomic.xchg" => {
                let atomicity = Atomicity { order: self.keyword()?, scope: scope(self)? };
                let [address, value] = self.operands()?;
                Op::AtomicExchange { address, value, atomicity }
            }
            "atomic.cmpxchg" => {
                let (weak, order) = (self.eat("weak"), self.between("success (", Self::keyword, ")")?);
                let failure_order = self.between("failure (", Self::keyword, ")")?;
                let atomicity = Atomicity { order, scope: scope(self)? };
                let [address, expected, desired] = self.operands()?;
                Op::AtomicCompareExchange { address, expected, desired, atomicity, failure_order, weak }
            }
            "atomic.fence" => {
                let atomicity = Atomicity { scope: scope(self)?, order: self.keyword()? };
                return Ok(Some(effect(Op::AtomicFence { atomicity })));
            }
            _ => return Ok(None),
        };
        self.signature(op).map(Some)
    }
}
