//! What the CPU device says about itself. The limits are those of a GPU of capability 7.0.

use std::ffi::CStr;

use crate::device::Device;
use crate::error::{Error, Result, require};
use crate::{Dialect, memory, registry, settings};

pub const NAME: &CStr = c"chevronc CPU device";
pub const MAJOR: u32 = 7;
pub const MINOR: u32 = 0;

pub const MAX_THREADS: u32 = 1024;
pub const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
/// The shared memory of a multiprocessor, all of which a kernel may ask for.
pub const MAX_SHARED: u32 = 96 << 10;
pub const RESIDENT_THREADS: u32 = 2048;
pub const RESIDENT_BLOCKS: u32 = 32;
pub const MAX_PITCH: u32 = i32::MAX as u32;

/// `clock64` counts nanoseconds.
pub const CLOCK_KILOHERTZ: u32 = 1_000_000;

// These describe nothing real, but programs print them and divide by them.
pub const CONSTANT_MEMORY: u32 = 64 << 10;
pub const REGISTERS: u32 = 64 << 10;
pub const REGISTERS_PER_THREAD: u32 = REGISTERS / RESIDENT_THREADS;
pub const CACHE_SIZE: u32 = 1 << 20;
pub const BUS_BITS: u32 = 128;
pub const COPY_ENGINES: u32 = 2;
pub const SINGLE_TO_DOUBLE: u32 = 2;

/// The shared memory that a block has without asking for more.
pub fn shared_per_block(dialect: Dialect) -> u32 {
    match dialect {
        Dialect::Cuda => 48 << 10,
        Dialect::Hip => 64 << 10,
    }
}

/// A multiprocessor is a thread that runs blocks.
pub fn multiprocessors() -> u32 {
    settings::threads() as u32
}

/// `CUDART_VERSION` or `HIP_VERSION` of the bundled headers.
pub fn version(dialect: Dialect) -> i32 {
    match dialect {
        Dialect::Cuda => 12060,
        Dialect::Hip => 50_700_000,
    }
}

pub fn attribute(dialect: Dialect, attribute: u32, device: Device) -> Result<u32> {
    const NONE: u32 = u32::MAX;
    require(attribute != NONE, Error::InvalidValue)?;
    // CUDA's number, HIP's number, and the value.
    let rows = [
        (1, 56, MAX_THREADS),               // MaxThreadsPerBlock
        (2, 26, MAX_BLOCK[0]),              // MaxBlockDimX
        (3, 27, MAX_BLOCK[1]),              // MaxBlockDimY
        (4, 28, MAX_BLOCK[2]),              // MaxBlockDimZ
        (5, 29, MAX_GRID[0]),               // MaxGridDimX
        (6, 30, MAX_GRID[1]),               // MaxGridDimY
        (7, 31, MAX_GRID[2]),               // MaxGridDimZ
        (8, 74, shared_per_block(dialect)), // MaxSharedMemoryPerBlock
        (9, 83, CONSTANT_MEMORY),           // TotalConstantMemory
        (10, 87, registry::warp_size()),    // WarpSize
        (11, 58, MAX_PITCH),                // MaxPitch
        (12, 71, REGISTERS),                // MaxRegistersPerBlock
        (13, 5, CLOCK_KILOHERTZ),           // ClockRate
        (14, 81, memory::ALIGNMENT as u32), // TextureAlignment
        (15, 12, 1),                        // GpuOverlap
        (16, 63, multiprocessors()),        // MultiProcessorCount
        (17, 18, 0),                        // KernelExecTimeout
        (18, 16, 0),                        // Integrated
        (19, 3, 1),                         // CanMapHostMemory
        (20, 6, 0),                         // ComputeMode
        (31, 8, 1),                         // ConcurrentKernels
        (32, 0, 0),                         // EccEnabled
        (33, 67, device.ordinal() as u32),  // PciBusId
        (34, 68, 0),                        // PciDeviceId
        (35, 80, 0),                        // TccDriver
        (36, 60, CLOCK_KILOHERTZ),          // MemoryClockRate
        (37, 59, BUS_BITS),                 // GlobalMemoryBusWidth
        (38, 19, CACHE_SIZE),               // L2CacheSize
        (39, 57, RESIDENT_THREADS),         // MaxThreadsPerMultiProcessor
        (40, 2, COPY_ENGINES),              // AsyncEngineCount
        (41, 85, 1),                        // UnifiedAddressing
        (50, 69, 0),                        // PciDomainId
        (51, 82, memory::ALIGNMENT as u32), // TexturePitchAlignment
        (75, 23, MAJOR),                    // ComputeCapabilityMajor
        (76, 61, MINOR),                    // ComputeCapabilityMinor
        (78, 78, 1),                        // StreamPrioritiesSupported
        (79, 14, 1),                        // GlobalL1CacheSupported
        (80, 20, 1),                        // LocalL1CacheSupported
        (81, 10002, MAX_SHARED),            // MaxSharedMemoryPerMultiprocessor
        (82, 72, REGISTERS),                // MaxRegistersPerMultiprocessor
        (83, 24, 1),                        // ManagedMemory
        (84, 17, 0),                        // IsMultiGpuBoard
        (85, 62, 0),                        // MultiGpuBoardGroupID
        (86, 15, 0),                        // HostNativeAtomicSupported
        (87, 77, SINGLE_TO_DOUBLE),         // SingleToDoublePrecisionPerfRatio
        (88, 65, 0),                        // PageableMemoryAccess
        (89, 9, 1),                         // ConcurrentManagedAccess
        (90, 7, 0),                         // ComputePreemptionSupported
        (91, 4, 1),                         // CanUseHostPointerForRegisteredMem
        (95, 10, 0),                        // CooperativeLaunch
        (96, 11, 0),                        // CooperativeMultiDeviceLaunch
        (97, 75, MAX_SHARED),               // MaxSharedMemoryPerBlockOptin
        (99, NONE, 1),                      // HostRegisterSupported
        (100, 66, 0),                       // PageableMemoryAccessUsesHostPageTables
        (101, 13, 0),                       // DirectManagedMemAccessFromHost
        (106, 25, RESIDENT_BLOCKS),         // MaxBlocksPerMultiprocessor
        (108, 70, 0),                       // MaxPersistingL2CacheSize
        (109, 1, 0),                        // MaxAccessPolicyWindowSize
        (111, 73, 0),                       // ReservedSharedMemoryPerBlock
        (113, NONE, 1),                     // HostRegisterReadOnlySupported
        (115, 88, 1),                       // MemoryPoolsSupported
        (120, NONE, 0),                     // ClusterLaunch
        (NONE, 10000, CLOCK_KILOHERTZ),     // ClockInstructionRate
        (NONE, 76, MAX_SHARED),             // SharedMemPerMultiprocessor
    ];
    let row = rows
        .into_iter()
        .find(|&(cuda, hip, _)| attribute == if dialect == Dialect::Cuda { cuda } else { hip });
    row.map(|(_, _, value)| value).ok_or(Error::InvalidValue)
}
