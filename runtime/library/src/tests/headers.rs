//! Checks the runtime against the bundled headers, as the system's C compiler reads them.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::mem::offset_of;
use std::process::Command;

use crate::error::Code;
use crate::vendor::{Copy3d, cuda, hip};
use crate::{Dialect, error, properties};

/// Compiles `text` after both APIs, and returns the prototypes that it saw.
fn compile(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("check.c"), text).unwrap();
    let mut command = Command::new("cc");
    command.args(["-fsyntax-only", "-w", "-fno-builtin", "-aux-info", "prototypes", "check.c"]);
    command.args(["-I", concat!(env!("CARGO_MANIFEST_DIR"), "/../../frontend/include")]);
    for header in ["chevronc/builtins.h", "cuda_runtime_api.h", "hip/hip_runtime_api.h"] {
        command.args(["-include", header]);
    }
    let output = command.current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(folder.path().join("prototypes")).unwrap()
}

fn assert_in_c(facts: impl IntoIterator<Item = (String, usize)>) {
    let mut text = String::new();
    for (expression, value) in facts {
        writeln!(text, "_Static_assert({expression} == {value}, \"{expression} is not {value}\");").unwrap();
    }
    compile(&text);
}

#[test]
fn every_declared_function_is_defined() {
    let prototypes = compile("");
    let names = prototypes.lines().filter_map(|line| line.split_once(" (")?.0.rsplit([' ', '*']).next());
    let declared: BTreeSet<_> =
        names.filter(|name| name.starts_with("cuda") || name.starts_with("hip")).collect();
    assert!(declared.contains("cudaGetErrorString") && declared.contains("hipHostMalloc"));

    let defined = crate::symbols().map(|(name, _)| name).collect();
    assert_eq!(declared.difference(&defined).collect::<Vec<_>>(), [&""; 0]);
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
    assert!(facts.contains(&("hipErrorOutOfMemory".to_owned(), 2)));
    assert_in_c(facts);
}

/// Pairs the offset of each C field with that of the Rust field.
macro_rules! offsets {
    ($c_type:ident = $type:ty: $($c_field:ident = $field:ident),*) => {
        assert_in_c([$((format!("offsetof({}, {})", stringify!($c_type), stringify!($c_field)), offset_of!($type, $field))),*]);
        assert_in_c([(format!("(sizeof({}) >= {})", stringify!($c_type), size_of::<$type>()), 1)]);
    };
}

#[test]
fn structs_have_the_layouts_in_the_headers() {
    offsets!(cudaDeviceProp = cuda::DeviceProperties:
        totalGlobalMem = global_memory, warpSize = warp_size, maxGridSize = max_grid, major = capability,
        multiProcessorCount = multiprocessors, canMapHostMemory = maps_host_memory,
        concurrentKernels = concurrent_kernels, pciBusID = pci, l2CacheSize = cache_size,
        maxThreadsPerMultiProcessor = resident_threads, managedMemory = managed_memory,
        concurrentManagedAccess = concurrent_managed_access, sharedMemPerBlockOptin = max_shared,
        maxBlocksPerMultiProcessor = resident_blocks);
    offsets!(cudaDeviceProp = cuda::LaterDeviceProperties: memoryPoolsSupported = memory_pools);
    offsets!(hipDeviceProp_t = hip::DeviceProperties:
        totalGlobalMem = global_memory, warpSize = warp_size, major = capability, arch = features, pciDomainID = pci,
        maxSharedMemoryPerMultiProcessor = shared_per_multiprocessor, gcnArchName = architecture, memPitch = max_pitch,
        managedMemory = managed_memory, pageableMemoryAccess = pageable_access);
    offsets!(cudaFuncAttributes = cuda::KernelAttributes: maxThreadsPerBlock = max_threads, preferredShmemCarveout = carveout);
    offsets!(hipFuncAttributes = hip::KernelAttributes: maxThreadsPerBlock = max_threads, sharedSizeBytes = shared_size);
    offsets!(cudaPointerAttributes = cuda::PointerAttributes: hostPointer = on_host);
    offsets!(hipPointerAttribute_t = hip::PointerAttributes: isManaged = is_managed);
    offsets!(cudaMemcpy3DParms = Copy3d: dstPtr = to, kind = direction);
}
