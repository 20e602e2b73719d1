//! How many blocks of a kernel a multiprocessor holds at once, as the vendors' occupancy functions count them.
//!
//! Threads and shared memory each set a bound. Registers set none here, since only a GPU's compiler knows how many a
//! kernel needs.

use super::Model;

/// HIP counts no more than these, even where a compute unit has room for more.
const MOST_COUNTED_THREADS: u32 = 2048;

/// What one block needs.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    /// At least one.
    pub threads: u32,
    pub warp_size: u32,
    /// Static and dynamic together, in bytes.
    pub shared: u32,
    /// The percentage of the multiprocessor's shared memory that the kernel prefers to have.
    pub carveout: Option<u32>,
}

impl Model {
    pub fn resident_blocks_of(&self, demand: Demand) -> u32 {
        let threads = demand.threads.next_multiple_of(demand.warp_size);
        let by_threads = self.resident_threads.min(MOST_COUNTED_THREADS) / threads;

        let shared = (demand.shared + self.reserved_shared).next_multiple_of(self.shared_granule);
        let preferred = self.resident_shared * demand.carveout.unwrap_or(100) / 100;
        let by_shared = self.carveout_for(preferred.max(shared)).checked_div(shared).unwrap_or(u32::MAX);

        self.resident_blocks.min(by_threads).min(by_shared)
    }

    /// The smallest size of shared memory that holds `bytes`.
    fn carveout_for(&self, bytes: u32) -> u32 {
        let mut sizes = self.carveouts.iter().map(|kilobytes| kilobytes * 1024);
        sizes.find(|&size| size >= bytes).unwrap_or(u32::MAX).min(self.resident_shared)
    }
}
