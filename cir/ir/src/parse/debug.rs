//! The table of debug information, whose entries are numbered in order and stand before their uses.

use super::{Parser, Result};
use crate::{DebugEntry, DebugId, DebugTable, Name};

impl Parser<'_> {
    pub(super) fn debug_table(&mut self) -> Result<DebugTable> {
        Ok(DebugTable::new(self.keyword()?, self.after(",", Self::string)?))
    }

    /// Reads what follows `cir.debug`.
    pub(super) fn debug_entry(&mut self) -> Result<()> {
        let start = self.offset;
        let Some(next) = self.module.debug.as_ref().map(|table| table.end().as_u32()) else {
            return self.fail("a module with debug entries needs the attribute 'cir.debug_info'");
        };
        if self.between("!", Self::integer::<u32>, "=")? != next {
            return self.fail_at(start, format!("the next debug entry is !{next}"));
        }
        let entry = DebugEntry {
            tag: self.keyword()?,
            name: if self.is_at("\"") { self.name()? } else { Name::EMPTY },
            ty: self.clause("type", Self::debug_id)?.unwrap_or(DebugId::NONE),
            parts: self
                .optional("parts", |parser| parser.list("(", Self::debug_id, ")"))?
                .unwrap_or_default(),
            size: self.clause("size", Self::integer)?.unwrap_or(0),
            number: self.clause("number", Self::integer)?.unwrap_or(0),
            location: self.location(start)?,
        };
        self.module.debug_mut().add(entry);
        Ok(())
    }

    pub(super) fn debug_id(&mut self) -> Result<DebugId> {
        let start = self.offset;
        let number: u32 = self.after("!", Self::integer)?;
        if self.module.debug.as_ref().is_none_or(|table| number >= table.end().as_u32()) {
            return self.fail_at(start, format!("the debug entry !{number} is not defined before this"));
        }
        Ok(DebugId::from_u32(number))
    }
}
