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

use chevronc_cir::{Access, Location, SymbolId, ValueId};
use chevronc_sema::tree::{FunctionId, TokenId};

use crate::body::BodyGenerator;
use crate::generator::Generator;
use crate::handle::HANDLE_ALIGN;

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

/// What one mention of a kernel became.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub mention: Mention,
    pub meaning: Meaning,
    /// The kernel's stub. A launch through a pointer does not know it.
    pub stub: Option<SymbolId>,
    pub location: Location,
}

impl Generator<'_> {
    fn decide(&mut self, mention: Mention, stub: Option<SymbolId>, at: TokenId) -> Meaning {
        let meaning = match mention {
            _ if !self.is_hip() => Meaning::Stub,
            Mention::Value | Mention::Constant | Mention::Stub => Meaning::Handle,
            Mention::DirectLaunch => Meaning::Stub,
            Mention::IndirectLaunch => Meaning::StubFromHandle,
        };
        let location = self.location(at);
        self.decisions.push(Decision { mention, meaning, stub, location });
        meaning
    }

    /// The symbol that a mention of a function stands for. Only a kernel on the host has a choice.
    pub fn function_address(&mut self, function: FunctionId, mention: Mention, at: TokenId) -> SymbolId {
        let symbol = self.refer_to_function(function, at);
        if self.is_stub(function) && self.decide(mention, Some(symbol), at) == Meaning::Handle {
            self.handle_of(symbol)
        } else {
            symbol
        }
    }
}

impl BodyGenerator<'_, '_> {
    /// The stub to call for a launch through `pointer`, which holds some kernel's address.
    pub fn stub_behind(&mut self, pointer: ValueId) -> ValueId {
        if self.unit.decide(Mention::IndirectLaunch, None, self.at) != Meaning::StubFromHandle {
            return pointer;
        }
        let mut builder = self.build();
        let stub_pointer = builder.type_of(pointer);
        let handle = builder.cast_pointee(pointer, stub_pointer);
        builder.load(handle, Access::aligned(HANDLE_ALIGN))
    }
}
