//! Runs kernels on the host's processor.

mod block;
mod grid;
mod rendezvous;

pub use block::{abandon_block, companions, current_place, with_current};
pub use grid::run;
pub use rendezvous::{lanes_in, lanes_where, source_lane};
