//! Checks that each debug entry refers to earlier entries of the right kinds.

use super::{Check, Verifier, require};
use crate::DebugTag::{self, *};
use crate::{DebugEntry, DebugId, DebugTable};

impl Verifier<'_> {
    pub(super) fn debug_entries(&mut self) {
        let Some(table) = &self.module.debug else { return };
        for (id, entry) in table.iter() {
            self.report(entry.location, check_entry(table, id, entry));
        }
    }

    pub(super) fn debug_variable(&self, variable: DebugId) -> Check {
        let tag = self.module.debug.as_ref().map(|table| table[variable].tag);
        require!(matches!(tag, Some(Variable | Parameter)), "!{} is no variable", variable.as_u32());
        Ok(())
    }
}

fn check_entry(table: &DebugTable, id: DebugId, entry: &DebugEntry) -> Check {
    let (tag, number) = (entry.tag, id.as_u32());
    let check = |role: &str, other: DebugId, fits: fn(DebugTag, DebugTag) -> bool| {
        require!(other < id, "the debug entry !{number} refers to a later one");
        let other = table[other].tag;
        require!(fits(tag, other), "the debug entry !{number} ({tag}) cannot have '{other}' as {role}");
        Ok(())
    };
    check("its scope", entry.location.scope, may_lie_in)?;
    check("its type", entry.ty, may_have_type)?;
    entry.parts.iter().try_for_each(|&part| check("a part", part, may_have_part))?;
    let is_numbered = (1..=u16::MAX.into()).contains(&entry.number);
    require!(tag != Parameter || is_numbered, "the parameter !{number} needs a number from 1 to 65535");
    Ok(())
}

fn may_lie_in(tag: DebugTag, scope: DebugTag) -> bool {
    match tag {
        Unit => false,
        Namespace => matches!(scope, Unit | Namespace),
        Function | Enumeration | Struct | Union | Opaque => {
            matches!(scope, Unit | Namespace | Struct | Union)
        }
        Global => matches!(scope, Unit | Namespace | Struct | Union | Function),
        Block | Variable | Parameter => matches!(scope, Function | Block),
        Inlined => matches!(scope, Unit | Function | Block | Inlined),
        Member | BitField | Base => matches!(scope, Struct | Union),
        _ => scope == Unit,
    }
}

fn may_have_type(tag: DebugTag, ty: DebugTag) -> bool {
    match tag {
        Inlined => matches!(ty, Unit | Function | Block),
        Function | Signature | Pointer | Const | Volatile => ty == Unit || ty.is_type(),
        Global | Variable | Parameter | Reference | Array | Member | BitField => ty.is_type(),
        Enumeration => (Boolean..=UnsignedCharacter).contains(&ty),
        Base => matches!(ty, Struct | Opaque),
        _ => ty == Unit,
    }
}

fn may_have_part(tag: DebugTag, part: DebugTag) -> bool {
    match tag {
        Signature => part.is_type(),
        Enumeration => part == Enumerator,
        _ => false,
    }
}
