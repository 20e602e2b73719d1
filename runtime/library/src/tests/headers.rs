//! Checks the runtime against the bundled headers, as the system's C compiler reads them.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::mem::offset_of;
use std::process::Command;

use crate::error::Code;
use crate::vendor::{Copy3d, cuda, driver, hip};
use crate::{Dialect, error, properties};

/// Compiles `text` after both APIs, and returns the prototypes that it saw.
fn compile(text: &str, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("check.c"), text).unwrap();
    let mut command = Command::new("cc");
    command.args(["-fsyntax-only", "-w", "-fno-builtin", "-aux-info", "prototypes", "check.c"]);
    command.args(["-I", concat!(env!("CARGO_MANIFEST_DIR"), "/../../frontend/include")]);
    command.args(flags);
    for header in [
        "chevronc/builtins.h",
        "cuda.h",
        "nvrtc.h",
        "hip/hip_runtime_api.h",
        "hip/hiprtc.h",
        "chevronc/images.h",
        "chevronc/mgpu.h",
    ] {
        command.args(["-include", header]);
    }
    let output = command.current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(folder.path().join("prototypes")).unwrap()
}

fn assert_in_c(flags: &[&str], facts: impl IntoIterator<Item = (String, usize)>) {
    let mut text = String::new();
    for (expression, value) in facts {
        writeln!(text, "_Static_assert({expression} == {value}, \"{expression} is not {value}\");").unwrap();
    }
    compile(&text, flags);
}

#[test]
fn every_declared_function_is_defined() {
    let prototypes = compile("", &[]);
    let prototypes = prototypes.lines().filter(|line| line.contains(" extern "));
    let names = prototypes.filter_map(|line| line.split_once(" (")?.0.rsplit([' ', '*']).next());
    let declared: BTreeSet<_> = names
        .filter(|name| {
            ["cu", "hip", "nvrtc", "chevronc", "mgpu"].iter().any(|prefix| name.starts_with(prefix))
        })
        .collect();
    assert!(declared.contains("cudaGetErrorString") && declared.contains("hipHostMalloc"));
    assert!(declared.contains("cuMemAlloc_v2") && declared.contains("chevroncBuilderExport"));

    let defined = crate::symbols().map(|(name, _)| name).collect();
    // That name has another's symbol.
    assert_eq!(declared.difference(&defined).collect::<Vec<_>>(), [&"cuCtxCreate"]);
}

#[test]
fn errors_and_versions_have_the_values_in_the_headers() {
    let mut facts = Vec::new();
    for (dialect, version) in [(Dialect::Cuda, "CUDART_VERSION"), (Dialect::Hip, "HIP_VERSION")] {
        let names =
            (0..1000).map(|code| (error::name(dialect, code).to_str().unwrap().to_owned(), code as usize));
        facts.extend(names.filter(|(name, code)| {
            name != error::name(dialect, Code::MAX).to_str().unwrap() || *code == 999
        }));
        facts.push((version.to_owned(), properties::version(dialect) as usize));
    }
    for code in 0..1000 {
        let name = crate::api::driver::errors::texts(code).map(|(name, _)| name.to_str().unwrap().to_owned());
        facts.extend(name.map(|name| (name, code as usize)));
    }
    assert!(facts.contains(&("hipErrorOutOfMemory".to_owned(), 2)));
    assert_in_c(&[], facts);
}

/// Pairs the offset of each C field with that of the Rust field. Flags in brackets choose the headers' release.
macro_rules! offsets {
    ($([$($flag:literal),*])? $c_type:ident = $type:ty: $($c_field:ident = $($field:ident).+),*) => {
        assert_in_c(&[$($($flag),*)?], [
            (format!("sizeof({})", stringify!($c_type)), size_of::<$type>()),
            $((format!("offsetof({}, {})", stringify!($c_type), stringify!($c_field)), offset_of!($type, $($field).+))),*
        ]);
    };
}

#[test]
fn structs_have_the_layouts_in_the_headers() {
    offsets!(cudaDeviceProp = cuda::PropertiesOf12:
        totalGlobalMem = global_memory, warpSize = warp_size, maxGridSize = max_grid, major = capability,
        multiProcessorCount = multiprocessors, canMapHostMemory = maps_host_memory,
        concurrentKernels = concurrent_kernels, pciBusID = pci, l2CacheSize = cache_size,
        maxThreadsPerMultiProcessor = resident_threads, managedMemory = managed_memory,
        concurrentManagedAccess = concurrent_managed_access, sharedMemPerBlockOptin = max_shared,
        maxBlocksPerMultiProcessor = resident_blocks, memoryPoolsSupported = memory_pools, deviceNumaId = numa_node);
    offsets!(["-D__CHEVRONC_CUDA_RELEASE=13000"] cudaDeviceProp = cuda::PropertiesOf13:
        totalConstMem = constant_memory, multiProcessorCount = multiprocessors, canMapHostMemory = maps_host_memory,
        concurrentKernels = concurrent_kernels, memoryBusWidth = bus_bits,
        sharedMemPerMultiprocessor = shared_per_multiprocessor, concurrentManagedAccess = concurrent_managed_access,
        sharedMemPerBlockOptin = max_shared, memoryPoolsSupported = memory_pools, deviceNumaId = numa_node);
    offsets!(["-D__CHEVRONC_HIP_MAJOR=5", "-D__CHEVRONC_HIP_MINOR=7"] hipDeviceProp_t = hip::PropertiesOf5:
        totalGlobalMem = global_memory, warpSize = warp_size, major = capability, arch = features, pciDomainID = pci,
        maxSharedMemoryPerMultiProcessor = shared_per_multiprocessor, gcnArchName = architecture, memPitch = max_pitch,
        managedMemory = managed_memory, pageableMemoryAccess = pageable_access);
    offsets!(hipDeviceProp_t = hip::PropertiesOf6:
        memoryPoolsSupported = common.memory_pools, gcnArchName = architecture, arch = features,
        maxSharedMemoryPerMultiProcessor = shared_per_multiprocessor);
    offsets!(cudaFuncAttributes = cuda::KernelAttributes: maxThreadsPerBlock = max_threads, preferredShmemCarveout = carveout);
    offsets!(hipFuncAttributes = hip::KernelAttributes: maxThreadsPerBlock = max_threads, sharedSizeBytes = shared_size);
    offsets!(cudaPointerAttributes = cuda::PointerAttributes: hostPointer = on_host);
    offsets!(hipPointerAttribute_t = hip::PointerAttributes: isManaged = is_managed);
    offsets!(CUDA_MEMCPY2D = driver::Copy2d: srcDevice = from.place.on_device, dstPitch = to.pitch, Height = height);
    offsets!(CUDA_MEMCPY3D = driver::Copy3d: srcHost = from.place.on_host, dstHeight = to.height, WidthInBytes = extent);
    offsets!(cudaMemcpy3DParms = Copy3d: dstPtr = to, kind = direction);
}
