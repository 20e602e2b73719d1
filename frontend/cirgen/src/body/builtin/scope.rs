//! The scopes of atomic operations, which each family of built-ins writes in its own way.

use chevronc_cir::SyncScope::{self, Device, SingleThread, System, Wavefront, Workgroup};
use chevronc_sema::tree::builtins::{Scope, ScopeNumbers};
use chevronc_sema::tree::{Address, AddressBase, Constant, Operand};

use crate::body::BodyGenerator;
use crate::diag;

/// A cluster's scope is taken as the device's.
fn scopes(numbers: ScopeNumbers) -> &'static [SyncScope] {
    match numbers {
        ScopeNumbers::Clang => &[System, Device, Workgroup, Wavefront, SingleThread, Device],
        ScopeNumbers::Hip => &[System, SingleThread, Wavefront, Workgroup, Device, System, Device],
        ScopeNumbers::Opencl => &[SingleThread, Workgroup, Device, System, Wavefront],
        ScopeNumbers::Nvidia => &[SingleThread, Workgroup, Device, Device, System],
    }
}

pub(super) fn sync_scope(scope: Scope) -> SyncScope {
    match scope {
        Scope::Thread => SingleThread,
        Scope::Block => Workgroup,
        Scope::Device => Device,
        Scope::System => System,
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    /// The widest scope is never wrong, so it serves for a number that is not a constant.
    pub(super) fn numbered_scope(&mut self, numbers: ScopeNumbers, argument: Operand<'a>) -> SyncScope {
        let Some(number) = self.folded_integer(argument) else {
            self.discard(argument);
            return System;
        };
        scopes(numbers).get(number as usize).copied().unwrap_or(System)
    }

    /// A name that ends in `one-as` asks for less, which is to order only one address space.
    pub(super) fn named_scope(&mut self, argument: Operand<'a>) -> SyncScope {
        let name = match chevronc_sema::fold(self.program, argument) {
            Some(Constant::Address(Address { base: AddressBase::String(bytes, 1), offset: 0 })) => {
                str::from_utf8(bytes).ok()
            }
            _ => None,
        };
        match name.map(|name| name.trim_end_matches('\0').trim_end_matches("one-as").trim_end_matches('-')) {
            Some("") => System,
            Some("agent" | "cluster") => Device,
            Some("workgroup") => Workgroup,
            Some("wavefront") => Wavefront,
            Some("singlethread") => SingleThread,
            _ => {
                self.unit.report(argument.at, diag::UnknownScopeName);
                System
            }
        }
    }
}
