//! What code that is compiled for `--trace` tells the runtime about an address.

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Handle,
    Stub,
    Function,
    Variable,
}
