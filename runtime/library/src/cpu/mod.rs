//! Runs kernels on the host's processor.

mod block;

mod grid;
pub mod misuse;
mod rendezvous;
pub mod spaces;

pub use block::{abandon_block, companions, current_place, with_current};
pub use grid::run;
pub use rendezvous::{is_shuffle, lanes_in, lanes_where, source_lane};
