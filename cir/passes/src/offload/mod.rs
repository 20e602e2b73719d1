//! What registration and the devices' passes must see alike: kernels, device variables, and how the runtime
//! learns of them.

pub mod agreement;
pub mod descriptors;
pub mod detached;
pub mod kernel;
pub mod limits;
mod needed;
pub mod pauses;
pub mod played;
pub mod registered;
pub mod runtime_functions;
pub mod unused;
