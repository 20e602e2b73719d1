//! What the CPU device says about itself. Its limits are those of the GPU that it plays, and its size is the host's.

use std::ffi::CString;

use chevronc_abi::Model;

use crate::device::{Device, model};
use crate::error::{Error, Result, require};
use crate::kernel::Kernel;
use crate::{Dialect, memory, settings};

const NAME: &str = "chevronc CPU device";

pub const MAX_THREADS: u32 = 1024;
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
/// The dynamic shared memory that a block can have on any model.
pub const MAX_SHARED: u32 = Model::MOST_SHARED;
pub const MAX_PITCH: u32 = i32::MAX as u32;
pub const REGISTERS: u32 = 64 << 10;

/// `clock64` counts nanoseconds.
pub const CLOCK_KILOHERTZ: u32 = 1_000_000;

// These describe nothing real, but programs print them and divide by them.
pub const REGISTERS_PER_THREAD: u32 = 32;
pub const CACHE_SIZE: u32 = 1 << 20;
pub const BUS_BITS: u32 = 128;
pub const COPY_ENGINES: u32 = 2;
pub const SINGLE_TO_DOUBLE: u32 = 2;

pub fn name() -> CString {
    let name = match model::played() {
        Some(gpu) => format!("{NAME} as {}", gpu.name()),
        None => NAME.to_owned(),
    };
    CString::new(name).expect("a model's name comes from a C string")
}

/// HIP's `gcnArchName`.
pub fn architecture() -> CString {
    CString::new(model::current(Dialect::Hip).architecture).expect("no architecture's name has a zero")
}

/// The capability that a kernel was compiled for, and that of the device, each as 90 for 9.0.
pub fn kernel_versions(dialect: Dialect, kernel: &Kernel) -> [u32; 2] {
    let model = model::current(dialect);
    let [major, minor] = model.version();
    let of_device = 10 * major + minor;
    let default = if model.is_amd() { of_device } else { Model::CPU_CAPABILITY };
    [kernel.facts.capability.unwrap_or(default), of_device]
}

/// A multiprocessor is a thread that runs blocks, whatever the model: a grid of one block for each must run at once.
pub fn multiprocessors() -> u32 {
    settings::threads() as u32
}

/// `CUDART_VERSION` or `HIP_VERSION` of the bundled headers.
pub fn version(dialect: Dialect) -> i32 {
    match dialect {
        Dialect::Cuda => 12060,
        Dialect::Hip => 60_300_000,
    }
}

pub fn attribute(dialect: Dialect, attribute: u32, device: Device) -> Result<u32> {
    const NONE: u32 = u32::MAX;
    const NO_NODE: u32 = -1_i32 as u32;
    require(attribute != NONE, Error::InvalidValue)?;
    let model = model::current(dialect);
    let [major, minor] = model.version();
    // CUDA's number, HIP's number, and the value.
    let rows = [
        (1, 56, MAX_THREADS),                // MaxThreadsPerBlock
        (2, 26, model.max_block[0]),         // MaxBlockDimX
        (3, 27, model.max_block[1]),         // MaxBlockDimY
        (4, 28, model.max_block[2]),         // MaxBlockDimZ
        (5, 29, MAX_GRID[0]),                // MaxGridDimX
        (6, 30, MAX_GRID[1]),                // MaxGridDimY
        (7, 31, MAX_GRID[2]),                // MaxGridDimZ
        (8, 74, model.shared_per_block),     // MaxSharedMemoryPerBlock
        (9, 83, model.constant_memory),      // TotalConstantMemory
        (10, 87, model::warp_size()),        // WarpSize
        (11, 58, MAX_PITCH),                 // MaxPitch
        (12, 71, model.registers_per_block), // MaxRegistersPerBlock
        (13, 5, CLOCK_KILOHERTZ),            // ClockRate
        (14, 81, memory::ALIGNMENT as u32),  // TextureAlignment
        (15, 12, 1),                         // GpuOverlap
        (16, 63, multiprocessors()),         // MultiProcessorCount
        (17, 18, 0),                         // KernelExecTimeout
        (18, 16, 0),                         // Integrated
        (19, 3, 1),                          // CanMapHostMemory
        (20, 6, 0),                          // ComputeMode
        (31, 8, 1),                          // ConcurrentKernels
        (32, 0, 0),                          // EccEnabled
        (33, 67, device.ordinal() as u32),   // PciBusId
        (34, 68, 0),                         // PciDeviceId
        (35, 80, 0),                         // TccDriver
        (36, 60, CLOCK_KILOHERTZ),           // MemoryClockRate
        (37, 59, BUS_BITS),                  // GlobalMemoryBusWidth
        (38, 19, CACHE_SIZE),                // L2CacheSize
        (39, 57, model.resident_threads),    // MaxThreadsPerMultiProcessor
        (40, 2, COPY_ENGINES),               // AsyncEngineCount
        (41, 85, 1),                         // UnifiedAddressing
        (50, 69, 0),                         // PciDomainId
        (51, 82, memory::ALIGNMENT as u32),  // TexturePitchAlignment
        (75, 23, major),                     // ComputeCapabilityMajor
        (76, 61, minor),                     // ComputeCapabilityMinor
        (78, 78, 1),                         // StreamPrioritiesSupported
        (79, 14, 1),                         // GlobalL1CacheSupported
        (80, 20, 1),                         // LocalL1CacheSupported
        (81, 10002, model.resident_shared),  // MaxSharedMemoryPerMultiprocessor
        (82, 72, REGISTERS),                 // MaxRegistersPerMultiprocessor
        (83, 24, 1),                         // ManagedMemory
        (84, 17, 0),                         // IsMultiGpuBoard
        (85, 62, 0),                         // MultiGpuBoardGroupID
        (86, 15, 0),                         // HostNativeAtomicSupported
        (87, 77, SINGLE_TO_DOUBLE),          // SingleToDoublePrecisionPerfRatio
        (88, 65, 0),                         // PageableMemoryAccess
        (89, 9, 1),                          // ConcurrentManagedAccess
        (90, 7, 0),                          // ComputePreemptionSupported
        (91, 4, 1),                          // CanUseHostPointerForRegisteredMem
        (95, 10, 0),                         // CooperativeLaunch
        (96, 11, 0),                         // CooperativeMultiDeviceLaunch
        (97, 75, model.shared_opt_in),       // MaxSharedMemoryPerBlockOptin
        (99, 90, 1),                         // HostRegisterSupported
        (100, 66, 0),                        // PageableMemoryAccessUsesHostPageTables
        (101, 13, 0),                        // DirectManagedMemAccessFromHost
        (106, 25, model.resident_blocks),    // MaxBlocksPerMultiprocessor
        (108, 70, 0),                        // MaxPersistingL2CacheSize
        (109, 1, 0),                         // MaxAccessPolicyWindowSize
        (111, 73, model.reserved_shared),    // ReservedSharedMemoryPerBlock
        (113, NONE, 1),                      // HostRegisterReadOnlySupported
        (115, 88, 1),                        // MemoryPoolsSupported
        (120, NONE, 0),                      // ClusterLaunch
        (130, NONE, 0),                      // NumaConfig
        (131, NONE, NO_NODE),                // NumaId
        (133, NONE, 0),                      // MpsEnabled
        (134, 92, 0),                        // HostNumaId
        (NONE, 10015, multiprocessors()),    // PhysicalMultiProcessorCount
        (NONE, 10017, CLOCK_KILOHERTZ),      // WallClockRate
        (NONE, 10018, 1),                    // NumberOfXccs
        (NONE, 10000, CLOCK_KILOHERTZ),      // ClockInstructionRate
        (NONE, 76, model.resident_shared),   // SharedMemPerMultiprocessor
    ];
    let row = rows
        .into_iter()
        .find(|&(cuda, hip, _)| attribute == if dialect == Dialect::Cuda { cuda } else { hip });
    row.map(|(_, _, value)| value).ok_or(Error::InvalidValue)
}
