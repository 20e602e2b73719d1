//! The rows.
//!
//! NVIDIA's figures are those of `cuda_occupancy.h` and of libcu++'s `arch_traits`, with which the tests compare
//! them. AMD's come from ROCm's table of GPU specifications, from HIP's occupancy function and from LLVM's limits.

use super::{Model, Vendor};

const KB: u32 = 1024;

/// Each vendor's, from the oldest to the newest.
#[rustfmt::skip]
pub static MODELS: &[Model] = &[
    // The resident shared memory in KB, threads and blocks.
    maxwell("sm_50", 64),
    maxwell("sm_52", 96),
    Model { registers_per_block: 32 * KB, ..maxwell("sm_53", 64) },
    maxwell("sm_60", 64).sold_as(&["p100"]),
    maxwell("sm_61", 96).sold_as(&["gtx1080"]),
    Model { registers_per_block: 32 * KB, ..maxwell("sm_62", 64) },
    volta("sm_70", 96, 2048, 32).sold_as(&["v100"]),
    volta("sm_72", 96, 2048, 32),
    Model { carveouts: &[32], ..volta("sm_75", 64, 1024, 16) }.sold_as(&["t4", "rtx2080"]),
    ampere("sm_80", 164, 2048, 32).sold_as(&["a100"]),
    ampere("sm_86", 100, 1536, 16).sold_as(&["a10", "rtx3090"]),
    ampere("sm_87", 164, 1536, 16),
    ampere("sm_88", 100, 1536, 16),
    ampere("sm_89", 100, 1536, 24).sold_as(&["l4", "l40", "rtx4090"]),
    ampere("sm_90", 228, 2048, 32).sold_as(&["h100", "h200"]),
    ampere("sm_100", 228, 2048, 32).sold_as(&["b200"]),
    ampere("sm_101", 228, 1536, 24),
    ampere("sm_103", 228, 2048, 32).sold_as(&["b300"]),
    ampere("sm_110", 228, 1536, 24),
    ampere("sm_120", 100, 1536, 24).sold_as(&["rtx5090"]),
    ampere("sm_121", 100, 1536, 24),

    gcn("gfx700"), gcn("gfx701"), gcn("gfx702"), gcn("gfx703"), gcn("gfx704"), gcn("gfx705"),
    gcn("gfx801"), gcn("gfx802"), gcn("gfx803"), gcn("gfx805"), gcn("gfx810"),
    vega("gfx900"), vega("gfx902"), vega("gfx904"), vega("gfx906").sold_as(&["mi50"]), vega("gfx909"), vega("gfx90c"),
    rdna1("gfx1010"), rdna1("gfx1011"), rdna1("gfx1012"), rdna1("gfx1013"),
    rdna2("gfx1030").sold_as(&["rx6900"]), rdna2("gfx1031"), rdna2("gfx1032"), rdna2("gfx1033"),
    rdna2("gfx1034"), rdna2("gfx1035"), rdna2("gfx1036"),
    rdna3("gfx1100").sold_as(&["rx7900"]), rdna3("gfx1101"), rdna3("gfx1102"), rdna3("gfx1103"),
    rdna3("gfx1150"), rdna3("gfx1151"), rdna3("gfx1152"), rdna3("gfx1153"),
    rdna4("gfx1200"), rdna4("gfx1201").sold_as(&["rx9070"]),

    // AMD's accelerators come after its graphics cards, so that a build for both kinds plays an accelerator.
    gcn("gfx908").sold_as(&["mi100"]),
    amd("gfx90a", 64, 64).sold_as(&["mi210", "mi250"]),
    amd("gfx942", 64, 64).running("gfx9-4-generic").sold_as(&["mi300"]),
    amd("gfx950", 64, 160).running("gfx9-4-generic").sold_as(&["mi350"]),
    amd("gfx1250", 32, 320),
    amd("gfx1251", 32, 320),
];

impl Model {
    /// Older GPUs than this are played by its row.
    pub const OLDEST_CAPABILITY: u32 = 50;
    pub const CPU_CAPABILITY: u32 = 70;

    /// The CPU device when it plays no GPU.
    pub const CPU: Model =
        Model { vendor: None, shared_granule: 1, carveouts: &[], ..volta("cpu", 96, 2048, 32) };
    /// HIP's programs count on AMD's shared memory.
    pub const CPU_FOR_HIP: Model = Model { shared_per_block: 64 * KB, ..Model::CPU };

    /// The most shared memory that a block has on any model.
    pub const MOST_SHARED: u32 = {
        let (mut most, mut row) = (0, 0);
        while row < MODELS.len() {
            if MODELS[row].shared_opt_in > most {
                most = MODELS[row].shared_opt_in;
            }
            row += 1;
        }
        most
    };

    const fn sold_as(self, products: &'static [&'static str]) -> Model {
        Model { products, ..self }
    }

    const fn running(self, generic: &'static str) -> Model {
        Model { generic: Some(generic), ..self }
    }
}

/// Also Pascal.
const fn maxwell(architecture: &'static str, shared_kb: u32) -> Model {
    Model {
        architecture,
        products: &[],
        vendor: Some(Vendor::Nvidia),
        warp_size: 32,
        max_block: [1024, 1024, 64],
        registers_per_block: 64 * KB,
        constant_memory: 64 * KB,
        shared_per_block: 48 * KB,
        shared_opt_in: 48 * KB,
        resident_shared: shared_kb * KB,
        resident_threads: 2048,
        resident_blocks: 32,
        reserved_shared: 0,
        shared_granule: 256,
        carveouts: &[],
        generic: None,
    }
}

/// Also Turing. From here on, shared memory is carved out of the L1 cache, and a block can ask for all of it.
const fn volta(architecture: &'static str, shared_kb: u32, threads: u32, blocks: u32) -> Model {
    Model {
        shared_opt_in: shared_kb * KB,
        resident_threads: threads,
        resident_blocks: blocks,
        carveouts: &[0, 8, 16, 32, 64],
        ..maxwell(architecture, shared_kb)
    }
}

/// Also all that came later.
const fn ampere(architecture: &'static str, shared_kb: u32, threads: u32, blocks: u32) -> Model {
    Model {
        shared_opt_in: (shared_kb - 1) * KB,
        reserved_shared: KB,
        shared_granule: 128,
        carveouts: &[0, 8, 16, 32, 64, 100, 132, 164, 196],
        ..volta(architecture, shared_kb, threads, blocks)
    }
}

/// A block may use all of the local data share, and `__constant__` variables lie in global memory.
const fn amd(architecture: &'static str, warp_size: u32, shared_kb: u32) -> Model {
    Model {
        architecture,
        products: &[],
        vendor: Some(Vendor::Amd),
        warp_size,
        max_block: [1024; 3],
        registers_per_block: 64 * KB,
        constant_memory: i32::MAX as u32,
        shared_per_block: shared_kb * KB,
        shared_opt_in: shared_kb * KB,
        resident_shared: shared_kb * KB,
        resident_threads: 2048,
        resident_blocks: 2048 / warp_size,
        reserved_shared: 0,
        shared_granule: 1,
        carveouts: &[],
        generic: None,
    }
}

/// It has room for 40 wavefronts.
const fn gcn(architecture: &'static str) -> Model {
    Model { resident_threads: 2560, ..amd(architecture, 64, 64) }
}

const fn vega(architecture: &'static str) -> Model {
    gcn(architecture).running("gfx9-generic")
}

const fn rdna1(architecture: &'static str) -> Model {
    Model { resident_threads: 2560, ..amd(architecture, 32, 64) }.running("gfx10-1-generic")
}

const fn rdna2(architecture: &'static str) -> Model {
    amd(architecture, 32, 64).running("gfx10-3-generic")
}

const fn rdna3(architecture: &'static str) -> Model {
    amd(architecture, 32, 64).running("gfx11-generic")
}

const fn rdna4(architecture: &'static str) -> Model {
    amd(architecture, 32, 64).running("gfx12-generic")
}
