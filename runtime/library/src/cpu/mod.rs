//! Runs kernels on the host's processor.

mod arguments;
mod block;
mod grid;
mod kernel;
pub mod output;
pub mod platform;
pub mod printf;
mod rendezvous;
pub mod report;

pub use arguments::Arguments;
pub use block::{abandon_block, current_place};
pub use grid::run;
pub use kernel::{Code, Entries, Kernel, source_name};
pub use rendezvous::{lanes_in, lanes_where, source_lane};
