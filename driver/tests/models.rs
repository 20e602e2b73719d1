//! The GPUs that the CPU device plays.

use std::collections::BTreeSet;

use chevronc_abi::MODELS;

use crate::support::{Workspace, test_file};

/// Whatever this machine has installed, these flags find no SDK.
const NO_SDK: &str = "--cuda-path=nowhere --rocm-path=nowhere";

const NAME_OF_DEVICE: &str = r#"
    struct Early { cudaDeviceProp device; Early() { cudaGetDeviceProperties(&device, 0); } } early;
    int main() { puts(early.device.name); }"#;

/// The definitions in a `-dM` listing whose names hold one of `parts`.
fn macros(listing: &str, parts: &[&str]) -> BTreeSet<String> {
    let definitions = listing.lines().filter_map(|line| line.strip_prefix("#define "));
    let is_wanted = |definition: &&str| {
        let name = definition.split(' ').next().unwrap();
        parts.iter().any(|part| name.contains(part))
    };
    definitions.filter(is_wanted).map(str::to_owned).collect()
}

/// A kernel on the second line, with `bytes` of static shared memory on the third.
fn with_shared(bytes: u32) -> String {
    format!("\n__global__ void k(char *p) {{\n  __shared__ char s[{bytes}];\n  s[*p] = 1; *p = s[0]; }}")
}

#[test]
fn the_flags_choose_the_code_and_the_device() {
    let (workspace, source) = (Workspace::with(&[]), test_file("models/describe.cu"));
    let several = "-gencode arch=compute_90,code=sm_90 -gencode arch=compute_70,code=[sm_70,compute_70]";
    for (flags, expected) in [
        ("", "code 700, PTX 70, 32 lanes; device 7.0, 96 KB, 32 lanes"),
        ("--device=T4", "code 750, PTX 75, 32 lanes; device 7.5, 64 KB, 32 lanes"),
        ("-arch=sm_35", "code 500, PTX 50, 32 lanes; device 5.0, 48 KB, 32 lanes"),
        ("-arch=sm_80 --offload-arch=cpu", "code 800, PTX 80, 32 lanes; device 8.0, 163 KB, 32 lanes"),
        ("-gencode arch=compute_75,code=sm_86", "code 750, PTX 75, 32 lanes; device 8.6, 99 KB, 32 lanes"),
        (several, "code 900, PTX 90, 32 lanes; device 9.0, 227 KB, 32 lanes"),
        (&format!("{several} --device=a100"), "code 700, PTX 70, 32 lanes; device 8.0, 163 KB, 32 lanes"),
        ("-arch=sm_90 --device=cpu", "code 700, PTX 70, 32 lanes; device 7.0, 96 KB, 32 lanes"),
        ("--device=mi300", "code 700, PTX 94, 64 lanes; device 9.4, 64 KB, 64 lanes"),
    ] {
        assert_eq!(
            workspace.chevronc(&format!("run {NO_SDK} {flags} {source}")).success().trim(),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn amds_gpus_bring_their_wavefronts() {
    let (workspace, source) = (Workspace::with(&[]), test_file("models/describe.hip"));
    for (flags, expected) in [
        ("", "cpu 7.0, 64 KB, lanes 32 32 32"),
        ("--offload-arch=gfx1100,gfx90a:xnack-", "gfx90a 9.0, 64 KB, lanes 64 64 64"),
        ("--offload-arch=gfx11-generic", "gfx1100 11.0, 64 KB, lanes 32 32 32"),
        ("--device=rx7900 --warp-size=64", "gfx1100 11.0, 64 KB, lanes 64 64 64"),
        ("--device=mi350", "gfx950 9.5, 160 KB, lanes 64 64 64"),
    ] {
        assert_eq!(
            workspace.chevronc(&format!("run {NO_SDK} {flags} {source}")).success().trim(),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn flags_that_no_gpu_could_serve_are_refused() {
    let workspace = Workspace::with(&[("a.cu", "")]);
    for (flags, expected) in [
        ("--device=h1000", "one of p100,"),
        ("--device=t4 -arch=sm_80", "code for sm_80 does not run on t4"),
        ("--device=b200 -arch=sm_90a", "code for sm_90a does not run on b200"),
        ("--device=a100 -gencode arch=compute_75,code=sm_86", "code for sm_86 does not run on a100"),
        ("--device=mi300 -arch=gfx90a", "code for gfx90a does not run on mi300"),
        ("-gencode arch=compute_90,code=sm_80", "code for compute_90 does not run on sm_80"),
        ("--offload-arch=sm_80a", "name a device"),
        ("--offload-arch=gfx1100:xnack+", "gfx1100 has no feature 'xnack'"),
        ("--offload-arch=gfx90a:xnack", "ends in + or -"),
    ] {
        let message = workspace.chevronc(&format!("-c a.cu {flags}")).failure(2);
        assert!(message.contains(expected), "{flags}: {message}");
    }
}

#[test]
fn a_block_gets_the_models_shared_memory_and_a_full_grid_runs_at_once() {
    let (workspace, source) = (Workspace::with(&[]), test_file("models/largest_block.cu"));
    for (flags, kilobytes) in
        [("--device=h100", 227), ("--device=h100 --check --threads=1", 227), ("--device=t4", 64)]
    {
        assert_eq!(
            workspace.chevronc(&format!("run {flags} {source}")).stdout,
            format!("unasked: cudaErrorInvalidValue\ntoo much: cudaErrorInvalidValue\n{kilobytes} KB\n")
        );
    }
}

#[test]
fn the_parts_of_a_program_agree_on_one_model() {
    let workspace = Workspace::with(&[("main.cu", NAME_OF_DEVICE), ("part.cu", "__global__ void k() {}")]);
    for line in [
        "-c main.cu -o plain.o",
        "-c main.cu -o sm_80.o -arch=sm_80",
        "-c main.cu -o t4.o --device=t4",
        "-c part.cu -o sm_90.o -arch=sm_90",
        "-c part.cu -o narrow.o",
        "-shared part.cu -o libh100.so --device=h100",
    ] {
        workspace.chevronc(&format!("{NO_SDK} {line}")).success();
    }
    let run = |parts: &str| workspace.chevronc(&format!("run -w {parts}"));
    for (parts, played) in [
        ("sm_80.o narrow.o", "sm_80"),
        ("sm_80.o sm_90.o", "sm_90"),
        ("plain.o --device=l4", "l4"),
        ("sm_80.o -Wl,--no-as-needed libh100.so", "h100"),
    ] {
        assert_eq!(run(parts).success(), format!("chevronc CPU device as {played}\n"), "{parts}");
    }
    for (parts, names) in [
        ("t4.o sm_90.o", ["t4", "sm_90"]),
        ("t4.o -Wl,--no-as-needed libh100.so", ["t4", "h100"]),
        ("plain.o narrow.o --device=mi300", ["mi300", "warps of 32"]),
    ] {
        let message = run(parts).failure(2);
        assert!(names.iter().all(|name| message.contains(name)), "{parts}: {message}");
    }
}

#[test]
fn static_shared_memory_ends_at_the_limit() {
    let workspace = Workspace::with(&[]);
    for (flags, kilobytes) in [
        ("", 48),
        ("-x hip", 64),
        ("--device=h100", 48),
        ("--device=sm_90a", 227),
        ("--offload-arch=sm_90", 48),
        ("-x hip --offload-arch=gfx950", 160),
    ] {
        let compile = |bytes| {
            workspace.write("a.cu", with_shared(bytes));
            workspace.chevronc(&format!("-emit-cir --cuda-device-only {flags} a.cu"))
        };
        compile(kilobytes << 10).success();
        let message = compile((kilobytes << 10) + 1).failure(1);
        assert!(message.starts_with("a.cu:3:19: error: the kernel 'k(char*)' uses"), "{flags}: {message}");
    }
}

#[test]
fn memory_counts_where_it_is_used() {
    let fits = "
        const int table[20000] = {1};
        __constant__ char whole[65536];
        template <bool First> __global__ void k(int *p) {
            __shared__ int first[10000], second[10000], unused[10000];
            if (First) *p = first[*p]; else *p = second[*p] + table[*p];
        }
        template __global__ void k<true>(int *);
        template __global__ void k<false>(int *);
        template <int N> __global__ void compares(int *p) {
            __shared__ int first[10000], second[10000], only_written[10000];
            only_written[*p] = 1;
            if (*p > 0 && N % 2 == 1) *p = first[*p]; else *p = N < 2 ? first[0] : second[*p];
        }
        template __global__ void compares<1>(int *);
        template __global__ void compares<2>(int *);";
    let through_call = "__device__ int f(int i) { __shared__ int s[10000]; return s[i]; }
        __global__ void k(int *p) { __shared__ int t[10000]; *p = t[*p] + f(*p); }";
    let constants = "__constant__ int first[10000];\n__constant__ int second[10000];";
    let workspace =
        Workspace::with(&[("fits.cu", fits), ("call.cu", through_call), ("constants.cu", constants)]);
    workspace.chevronc("-c fits.cu").success();
    workspace.chevronc("-c -x hip constants.cu").success();
    assert!(workspace.chevronc("-c call.cu").failure(1).contains("80000 bytes of static shared memory"));
    let message = workspace.chevronc("-c constants.cu").failure(1);
    assert!(
        message.starts_with("constants.cu:2:18: error: this file uses 80000 bytes of constant"),
        "{message}"
    );
}

#[test]
fn a_played_gpu_limits_the_parameters() {
    let source = "struct Big { char bytes[5000]; };\n__global__ void k(char first, Big big) {}";
    let workspace = Workspace::with(&[("a.cu", source)]);
    workspace.chevronc("-c --device=h100 a.cu").success();
    let message = workspace.chevronc("-c --device=sm_60 a.cu").failure(1);
    assert!(message.contains("a.cu:2:17: error: this kernel's parameters take 5001 bytes"), "{message}");
}

#[test]
fn a_build_through_the_sdk_folder_plays_its_gpu_in_silence() {
    let workspace = Workspace::with(&[("main.cu", NAME_OF_DEVICE)]);
    workspace.chevronc("generate sdk -o sdk").success();
    for line in ["-O0 -arch=sm_86 -c main.cu", "-arch=native main.o"] {
        let finished = workspace.tool(workspace.path("sdk/bin/nvcc"), line);
        assert_eq!((finished.status, &*finished.stderr), (Some(0), ""));
    }
    workspace.tool("g++", "main.o -Lsdk/lib64 -lcudart").success();
    assert_eq!(workspace.tool(workspace.path("a.out"), "").success(), "chevronc CPU device as sm_86\n");
}

#[test]
fn printf_counts_arguments_in_cuda_and_characters_in_hip() {
    let source =
        r#"__global__ void k() { printf("%d\n", printf("%s ", "hello")); } int main() { k<<<1, 1>>>(); }"#;
    let workspace = Workspace::with(&[("a.cu", source), ("a.hip", source)]);
    assert_eq!(workspace.chevronc("run a.cu").success(), "hello 1\n");
    assert_eq!(workspace.chevronc("run a.hip").success(), "hello 6\n");
}

#[test]
fn amds_macros_are_clangs() {
    const PARTS: &[&str] = &["__gfx", "__GFX", "__amdgcn_", "UNSAFE_FP"];
    let workspace = Workspace::with(&[("a.hip", "")]);
    for target in ["gfx90a:xnack+:sramecc-", "gfx1201 -munsafe-fp-atomics", "gfx11-generic", "gfx9-4-generic"]
    {
        let line = format!("-E -dM --cuda-device-only --offload-arch={target} a.hip");
        let clangs = workspace.tool("clang-22", &format!("-nogpuinc -nogpulib {line}")).success();
        assert_eq!(macros(&workspace.chevronc(&line).success(), PARTS), macros(&clangs, PARTS));
    }
}

#[test]
fn amds_rows_agree_with_llvm() {
    let kernel = "@cells = addrspace(3) global [1000000 x i8] poison
        define amdgpu_kernel void @k(ptr %out) { store ptr addrspace(3) @cells, ptr %out ret void }";
    let workspace = Workspace::with(&[("a.ll", kernel)]);
    for model in MODELS.iter().filter(|model| model.is_amd()) {
        let llc = workspace
            .tool("llc-22", &format!("-mtriple=amdgcn-amd-amdhsa -mcpu={} a.ll -o -", model.architecture));
        let limit = format!("exceeds limit ({})", model.shared_per_block);
        assert!(llc.stderr.contains(&limit), "{}: {}", model.architecture, llc.stderr);
        let lanes = format!(".wavefront_size: {}", model.warp_size);
        assert!(llc.stdout.contains(&lanes), "{}: {}", model.architecture, llc.stdout);
    }
}

mod vendors {
    use chevronc_abi::Model;

    use super::*;

    fn toolkit(variable: &str) -> String {
        std::env::var(variable).unwrap_or_else(|_| panic!("{variable} names no toolkit"))
    }

    /// The macros of each device side that `nvcc --dryrun` shows.
    fn nvccs_macros(commands: &str) -> Vec<BTreeSet<String>> {
        let definition = |word: &str| {
            let definition = word.strip_prefix("-D").filter(|name| name.starts_with("__CUDA_ARCH"))?;
            Some(if definition.contains('=') {
                definition.replace('=', " ")
            } else {
                format!("{definition} 1")
            })
        };
        let sides =
            commands.lines().filter(|line| line.contains(" -E ") && line.contains("-D__CUDA_ARCH__="));
        sides.map(|line| line.split(' ').filter_map(definition).collect()).collect()
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn nvidias_macros_are_nvccs() {
        let (workspace, cuda) = (Workspace::with(&[("a.cu", "")]), toolkit("CUDA13"));
        for flags in [
            "-arch=sm_80",
            "-arch=sm_90a",
            "-arch=sm_100f",
            "-arch=compute_120a",
            "-gencode arch=compute_75,code=sm_86",
            "-arch=compute_80 -code=sm_89",
            "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90",
        ] {
            let commands =
                workspace.tool(format!("{cuda}/bin/nvcc"), &format!("--dryrun -c {flags} a.cu")).stderr;
            let expected = nvccs_macros(&commands).pop().unwrap();
            let gpu = (flags.matches("-gencode").count() < 2).then_some("");
            for device in gpu.into_iter().chain(["--offload-arch=cpu"]) {
                let listing =
                    workspace.chevronc(&format!("-E -dM --cuda-device-only {device} {flags} a.cu")).success();
                assert_eq!(macros(&listing, &["__CUDA_ARCH"]), expected, "{device} {flags}");
            }
        }
    }

    #[test]
    #[ignore = "needs CUDA 12 and 13"]
    fn the_default_and_all_follow_the_toolkit() {
        let workspace = Workspace::with(&[("a.cu", "")]);
        for cuda in [toolkit("CUDA12"), toolkit("CUDA13")] {
            for flags in ["-cubin", "-c -arch=all", "-c -arch=all-major"] {
                let commands =
                    workspace.tool(format!("{cuda}/bin/nvcc"), &format!("--dryrun {flags} a.cu")).stderr;
                let mut expected = nvccs_macros(&commands).pop().unwrap();
                expected.retain(|definition| definition.contains("LIST"));
                let listing =
                    workspace.chevronc(&format!("-E -dM --cuda-path={cuda} {flags} a.cu")).success();
                assert_eq!(macros(&listing, &["__CUDA_ARCH_LIST"]), expected, "{cuda} {flags}");
            }
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn a_gpu_that_the_toolkit_has_dropped_is_replaced_with_a_warning() {
        let (workspace, cuda) = (Workspace::with(&[("a.cu", "__global__ void k() {}")]), toolkit("CUDA13"));
        for flags in ["-c -arch=sm_35", "-cubin -arch=sm_70", "-c --offload-arch=sm_70,sm_90"] {
            let finished = workspace.chevronc(&format!("--cuda-path={cuda} {flags} a.cu"));
            assert!(finished.stderr.contains("so the code is for sm_75"), "{flags}: {}", finished.stderr);
            finished.success();
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn nvidias_rows_agree_with_libcudacxx() {
        let (workspace, cuda) = (Workspace::with(&[]), toolkit("CUDA13"));
        let (headers, source) =
            (format!("{cuda}/targets/x86_64-linux/include"), test_file("models/traits.cpp"));
        workspace
            .tool(
                "g++",
                &format!("-std=c++17 -I{headers} -I{headers}/cccl {source} -L{cuda}/lib -lcudart_static"),
            )
            .success();
        let table = workspace.tool(workspace.path("a.out"), "").success();
        assert_eq!(table.lines().count(), 16);
        for row in table.lines() {
            let (name, figures) = row.split_once(' ').unwrap();
            let model = Model::named(name).unwrap();
            let ours = [
                model.shared_per_block,
                model.shared_opt_in,
                model.resident_shared,
                model.reserved_shared,
                model.resident_threads,
                model.resident_blocks,
                model.registers_per_block,
                model.constant_memory,
            ];
            assert_eq!(ours.map(|figure| figure.to_string()).join(" "), figures, "{name}");
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn occupancy_agrees_with_nvidias_calculator() {
        let (workspace, cuda) = (Workspace::with(&[]), toolkit("CUDA13"));
        let calculator =
            std::fs::read(format!("{cuda}/targets/x86_64-linux/include/cuda_occupancy.h")).unwrap();
        workspace.write("cuda_occupancy.h", calculator);
        workspace.chevronc(&format!("-c -I. {}", test_file("models/occupancy.cu"))).success();
        for model in MODELS.iter().filter(|model| !model.is_amd()) {
            let finished = workspace.chevronc(&format!("run occupancy.o --device={}", model.architecture));
            assert_eq!(finished.status, Some(0), "{}: {}", model.architecture, finished.stdout);
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn the_limit_on_static_shared_memory_is_that_of_ptxas() {
        let (workspace, cuda) = (Workspace::with(&[]), toolkit("CUDA13"));
        for architecture in ["sm_75", "sm_90", "sm_90a", "sm_100f", "sm_100a", "sm_120a"] {
            let ptx = format!(
                ".version 9.0\n.target {architecture}\n.address_size 64\n.visible .entry k() {{
                .shared .b8 s[400000]; st.volatile.shared.u8 [s], 1; ret; }}"
            );
            workspace.write("a.ptx", ptx);
            let ptxas = workspace.tool(format!("{cuda}/bin/ptxas"), &format!("-arch={architecture} a.ptx"));
            let limit = Model::named(architecture).unwrap().static_shared_limit(architecture);
            assert!(ptxas.stderr.contains(&format!("{limit:#x} max")), "{architecture}: {}", ptxas.stderr);
        }
    }
}
