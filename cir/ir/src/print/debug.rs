//! The table of debug information.

use super::emit::List;
use super::{Emit, Printer, emit};
use crate::{DebugId, Name};

impl Emit for DebugId {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, "!", self.as_u32());
    }
}

impl Printer<'_> {
    pub(super) fn debug_entries(&mut self) {
        for (id, entry) in self.module.debug.iter().flat_map(|table| table.iter()) {
            self.indent();
            emit!(self, "cir.debug ", id, " = ", entry.tag);
            emit!(self, (entry.name != Name::EMPTY).then_some((" ", entry.name)));
            emit!(self, (entry.ty != DebugId::NONE).then_some((" type(", entry.ty, ")")));
            emit!(
                self,
                (!entry.parts.is_empty()).then_some((" parts(", List(entry.parts.iter().copied()), ")"))
            );
            emit!(self, (entry.size != 0).then_some((" size(", entry.size, ")")));
            emit!(self, (entry.number != 0).then_some((" number(", entry.number, ")")));
            self.end_line(entry.location);
        }
    }
}
