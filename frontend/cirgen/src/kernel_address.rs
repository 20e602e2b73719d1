//! Decides "handle or stub": what a mention of a kernel means on the host. Every context asks here.
//!
//! A kernel's address is the pointer that the runtime knows the kernel by. In CUDA that is the stub. In HIP
//! it is the handle, which is data and cannot be called.
//!
//! | Mention                                          | HIP                       | CUDA      |
//! |--------------------------------------------------|---------------------------|-----------|
//! | a value, a constant, the stub's own launch call  | the handle                | the stub  |
//! | a launch that names the kernel                   | the stub                  | the stub  |
//! | a launch through a pointer                       | the stub, from the handle | the value |
//!
//! Any [`KernelAddress`] but the default gives HIP a wrong answer on purpose, for teaching.

use std::str::FromStr;

use chevronc_cir::{Access, SymbolId, ValueId};
use chevronc_sema::tree::{Definition, FunctionId, TokenId};

use crate::body::BodyGenerator;
use crate::generator::Generator;
use crate::handle::HANDLE_ALIGN;
use crate::wrong_callee::Purpose;

/// What a HIP kernel's address is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KernelAddress {
    #[default]
    Handle,
    /// The bug that ClangIR had. Launches work, because a stub still passes its handle to the runtime, but the
    /// runtime knows no kernel by an address that the program takes.
    Stub,
    /// Only the first half of the fix. A launch through a pointer calls the handle.
    HandleWithoutLoad,
    /// Only the second half. A launch through a pointer takes the stub's first bytes for an address.
    StubWithLoad,
}

impl KernelAddress {
    pub fn is_handle(self) -> bool {
        matches!(self, Self::Handle | Self::HandleWithoutLoad)
    }

    /// Whether a launch through a pointer loads the stub from it.
    pub fn loads_stub(self) -> bool {
        matches!(self, Self::Handle | Self::StubWithLoad)
    }
}

impl FromStr for KernelAddress {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "handle" => Ok(Self::Handle),
            "stub" => Ok(Self::Stub),
            "handle-without-load" => Ok(Self::HandleWithoutLoad),
            "stub-with-load" => Ok(Self::StubWithLoad),
            _ => Err("write handle, or to show a bug, stub, handle-without-load or stub-with-load"),
        }
    }
}

/// The context in which host code mentions a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    /// In an expression: `k`, `&k`, a cast, a comparison, an argument or a reference.
    Value,
    /// In a constant initialiser.
    Constant,
    /// In its own stub, which tells the runtime what to launch.
    Stub,
    /// `k<<<grid, block>>>()`
    DirectLaunch,
    /// `pointer<<<grid, block>>>()`
    IndirectLaunch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Handle,
    Stub,
    /// The pointer is a handle's address, and the stub is loaded from it.
    StubFromHandle,
}

/// One answer that was given, kept for the [`Account`](crate::Account).
#[derive(Clone, Copy)]
pub struct Choice {
    pub mention: Mention,
    pub meaning: Meaning,
    /// A launch through a pointer does not know it.
    pub kernel: Option<FunctionId>,
    pub within: Option<Definition>,
    pub at: TokenId,
}

impl Generator<'_> {
    fn decide(&mut self, mention: Mention, kernel: Option<FunctionId>, at: TokenId) -> Meaning {
        let address = self.options.kernel_address;
        let meaning = match mention {
            _ if !self.is_hip() => Meaning::Stub,
            Mention::Stub => Meaning::Handle,
            Mention::Value | Mention::Constant if address.is_handle() => Meaning::Handle,
            Mention::IndirectLaunch if address.loads_stub() => Meaning::StubFromHandle,
            _ => Meaning::Stub,
        };
        self.choices.push(Choice { mention, meaning, kernel, within: self.current, at });
        meaning
    }

    /// The symbol that a mention of a function stands for. Only a kernel on the host has a choice.
    pub fn function_address(&mut self, function: FunctionId, mention: Mention, at: TokenId) -> SymbolId {
        let symbol = self.refer_to_function(function, at);
        if self.is_stub(function) && self.decide(mention, Some(function), at) == Meaning::Handle {
            self.handle_of(symbol)
        } else {
            symbol
        }
    }
}

impl BodyGenerator<'_, '_> {
    /// The stub to call for a launch through `pointer`, which holds some kernel's address.
    pub fn stub_behind(&mut self, pointer: ValueId) -> ValueId {
        self.check_callee_later(pointer, Purpose::Launch);
        if self.unit.decide(Mention::IndirectLaunch, None, self.at) != Meaning::StubFromHandle {
            return pointer;
        }
        let mut builder = self.build();
        let stub_pointer = builder.type_of(pointer);
        let handle = builder.cast_pointee(pointer, stub_pointer);
        builder.load(handle, Access::aligned(HANDLE_ALIGN))
    }
}
