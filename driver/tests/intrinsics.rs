//! Device intrinsics: their answers on the CPU device, and their code for GPUs beside the vendors' compilers'.

use rayon::prelude::*;

use crate::support::{Workspace, test_file};

fn source(name: &str) -> String {
    test_file(&format!("intrinsics/{name}"))
}

/// The program prints each wrong answer, and then how many it has compared.
fn assert_right(program: &str, flags: &str) {
    ["--backend=cranelift", "-O2 --use_fast_math"].par_iter().for_each(|path| {
        let printed =
            Workspace::with(&[]).chevronc(&format!("run -w {path} {flags} {}", source(program))).success();
        let count = printed.strip_suffix(" answers compared\n").and_then(|count| count.parse::<u32>().ok());
        assert!(count.is_some_and(|count| count > 0), "{path}:\n{printed}");
    });
}

fn assembly(file: &str, device: &str, text: &str) -> String {
    Workspace::with(&[(file, text)])
        .chevronc(&format!("--cuda-device-only --offload-arch={device} -O2 -S {file} -o -"))
        .success()
}

#[test]
fn directed_rounding_is_the_host_processors() {
    assert_right("rounding.cu", "");
}

#[test]
fn hints_spaces_and_scoped_atomics_work_on_the_cpu() {
    assert_right("memory.cu", "");
}

#[test]
fn amds_builtins_work_on_the_cpu() {
    assert_right("amd.hip", "--warp-size=64");
}

#[test]
fn a_safe_addition_is_a_loop_and_an_unsafe_one_an_instruction() {
    for (ty, instruction) in [("float", "atomic_add_f32"), ("double", "atomic_add_f64")] {
        let [safe, not_safe] = ["safeAtomicAdd", "unsafeAtomicAdd"].map(|function| {
            assembly(
                "k.hip",
                "gfx90a",
                &format!("__global__ void k({ty} *p) {{ {function}(p + threadIdx.x, 1); }}"),
            )
        });
        assert!(safe.contains("atomic_cmpswap") && !safe.contains(instruction), "{safe}");
        assert!(not_safe.contains(instruction) && !not_safe.contains("atomic_cmpswap"), "{not_safe}");
    }
}

#[test]
fn amds_conversion_is_one_instruction_and_folds() {
    let code = assembly(
        "k.hip",
        "gfx90a",
        "__global__ void k(int *p, float x) { p[0] = x; p[9] = __float2int_rz(3e10f); }",
    );
    assert!(code.matches("v_cvt_i32_f32").count() == 1 && !code.contains("v_cmp"), "{code}");
}

#[test]
fn inline_ptx_and_attributes_reach_the_ptx() {
    let ptx = assembly(
        "k.cu",
        "sm_90",
        r#"__device__ float power(float) asm("llvm.nvvm.ex2.approx");
        __global__ void __maxnreg__(32) __cluster_dims__(2, 3) k(double *d, float *f) {
            asm("{ .reg .f64 t; abs.f64 t, %1; neg.f64 %0, t; }" : "=d"(d[0]) : "d"(d[1]));
            f[0] = power(atomicAdd_system(f + 1, 1));
        }"#,
    );
    let parts = [
        ".maxnreg 32",
        ".reqnctapercluster 2, 3, 1",
        "{ .reg .f64 t;",
        "ex2.approx.f32",
        "atom.sys.global.add.f32",
    ];
    for part in parts {
        assert!(ptx.contains(part), "{part} is not in:\n{ptx}");
    }
}

#[test]
fn an_intrinsic_gets_a_version_of_ptx_that_has_its_instruction() {
    for (call, version) in [("__vadd4(*p, 1)", "7.8"), ("__vadd2(*p, 1)", "8.0"), ("__vmaxu2(*p, 1)", "8.0")]
    {
        let ptx = assembly("k.cu", "sm_90", &format!("__global__ void k(unsigned *p) {{ *p = {call}; }}"));
        assert!(ptx.contains(&format!(".version {version}")), "{ptx}");
    }
}

#[test]
fn nvidias_atomics_have_the_systems_scope_by_default() {
    let kernel = "__global__ void k(int *p) {
        p[1] = __nv_atomic_fetch_add(p, 1, __NV_ATOMIC_RELAXED);
        __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST);
    }";
    let ptx = assembly("k.cu", "sm_90", kernel);
    assert!(ptx.contains(".sys.global.add") && ptx.contains("fence.sc.sys"), "{ptx}");
}

#[test]
fn a_builtin_that_the_gpu_lacks_is_an_error_at_its_line() {
    let cases = [
        ("k.cu", "sm_75", "__nvvm_redux_sync_add(*p, -1)", "needs an NVIDIA GPU of sm_80 or later"),
        ("k.hip", "gfx1100", "__builtin_amdgcn_s_memtime()", "needs an AMD GPU whose name starts with"),
        ("k.hip", "gfx90a", "__nvvm_activemask()", "needs an NVIDIA GPU"),
    ];
    for (file, device, call, message) in cases {
        let workspace =
            Workspace::with(&[(file, &format!("__global__ void k(int *p) {{\n*p = {call};\n}}"))]);
        let said =
            workspace.chevronc(&format!("--cuda-device-only --offload-arch={device} -S {file}")).failure(1);
        assert!(said.starts_with(&format!("{file}:2:")) && said.contains(message), "{said}");
    }
}

/// Each intrinsic is a kernel, whose machine code is compared with that of the vendor's compiler. The instructions
/// that carry a meaning must be the same, with all their suffixes, and the whole must not be much longer.
mod vendors {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::PathBuf;

    use super::source;
    use crate::support::Workspace;

    /// The instructions of each kernel, without their operands.
    type Kernels = BTreeMap<String, Vec<String>>;

    fn installed(variable: &str, file: &str) -> PathBuf {
        PathBuf::from(std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")))
            .join(file)
    }

    /// `known` lists the kernels that differ, in groups with a reason each.
    fn assert_alike(ours: &Kernels, theirs: &Kernels, has_meaning: fn(&str) -> bool, known: &[(&str, &str)]) {
        assert!(theirs.len() > 100 && ours.keys().eq(theirs.keys()));
        let meaning =
            |code: &[String]| code.iter().filter(|it| has_meaning(it)).cloned().collect::<BTreeSet<_>>();
        let mut faults = Vec::new();
        for (name, code) in ours {
            let reference = &theirs[name];
            let differs = meaning(code) != meaning(reference) || code.len() > reference.len() * 5 / 4 + 1;
            if differs != known.iter().any(|(kernels, _)| kernels.split(' ').any(|it| it == name)) {
                faults.push(format!(
                    "{name}\n  ours:   {}\n  theirs: {}",
                    code.join(" "),
                    reference.join(" ")
                ));
            }
        }
        assert!(
            faults.is_empty(),
            "these differ, or are listed as differing and do not:\n{}",
            faults.join("\n")
        );
    }

    fn read_sass(workspace: &Workspace, cubin: &str) -> Kernels {
        let listing = workspace.tool(installed("CUDA13", "bin/nvdisasm"), &format!("-c {cubin}")).success();
        read_kernels(&listing, ".text.k_", |line| {
            let (_, instruction) = line.strip_prefix("/*")?.split_once("*/")?;
            let name =
                instruction.split([' ', ';']).find(|word| !word.is_empty() && !word.starts_with('@'))?;
            // A sign means nothing to an addition, nor to a value that is only moved.
            let name = name.replace("ADD.S32", "ADD").replace(".S8", ".U8").replace(".S16", ".U16");
            // nvcc sometimes takes a generic address where LLVM knows that it is global.
            let name = name.replace("LDG.", "LD.").replace("STG.", "ST.").replace("ATOMG.", "ATOM.");
            (name != "NOP").then_some(name)
        })
    }

    fn read_amdgpu(listing: &str) -> Kernels {
        read_kernels(listing, "k_", |line| {
            let mut words = line.split_whitespace();
            let name =
                words.next().filter(|word| word.contains('_') && word.starts_with(char::is_lowercase))?;
            let name = name.trim_end_matches("_e32").trim_end_matches("_e64");
            let cache_policy = words.filter(|word| ["glc", "slc", "sc0", "sc1", "nt"].contains(word));
            let is_instruction = !name.ends_with(':') && !matches!(name, "s_nop" | "s_waitcnt");
            is_instruction.then(|| std::iter::once(name).chain(cache_policy).collect::<Vec<_>>().join("."))
        })
    }

    /// A kernel starts at a label with the prefix, and ends with its section.
    fn read_kernels(listing: &str, prefix: &str, instruction: impl Fn(&str) -> Option<String>) -> Kernels {
        let mut kernels = Kernels::new();
        let mut current = None;
        for line in listing.lines().map(str::trim) {
            if let Some((name, _)) = line.strip_prefix(prefix).and_then(|rest| rest.split_once(':')) {
                current = Some(kernels.entry(name.to_owned()).or_default());
            } else if line.starts_with(".section") {
                current = None;
            } else if let Some(code) = &mut current {
                code.extend(instruction(line));
            }
        }
        kernels
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn inline_ptx_gets_a_version_that_has_its_instructions() {
        let instructions = [
            "add.s16x2 r, r, r",
            "max.s32.relu r, r, r",
            "elect.sync r|p, -1",
            "cp.async.bulk.commit_group",
            "mbarrier.arrive.expect_tx.shared.b64 _, [r], r",
            "mbarrier.arrive.relaxed.cta.shared.b64 l, [r]",
            "fence.proxy.async",
            "barrier.cluster.wait.acquire",
            "red.global.add.v2.f32 [l], {r, r}",
            "multimem.st.relaxed.gpu.b32 [l], r",
            "cvt.rn.satfinite.f16x2.f32 r, r, r",
            "ld.mmio.relaxed.sys.u32 r, [l]",
            ".reg .b128 q; ld.relaxed.sys.b128 q, [l]",
            "fence.proxy.tensormap::generic.release.gpu",
        ];
        for instruction in instructions {
            let registers = ".reg .b32 r; .reg .b64 l; .reg .pred p;";
            let kernel =
                format!(r#"__global__ void k() {{ asm volatile("{{ {registers} {instruction}; }}"); }}"#);
            let workspace = Workspace::with(&[("k.ptx", &super::assembly("k.cu", "sm_90", &kernel))]);
            workspace.tool(installed("CUDA13", "bin/ptxas"), "-O0 -arch=sm_90 k.ptx").success();
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn nvcc_makes_the_same_instructions() {
        const MEANINGFUL: &str = "LD LDS LDL ST STS STL ATOM ATOMS RED REDG MEMBAR CCTL BAR SHFL VOTE MATCH \
            REDUX FADD FMUL FFMA DADD DMUL DFMA F2I I2F I2FP F2F MUFU NANOSLEEP QSPC BPT PMTRIG CS2R";
        let (workspace, kernels) = (Workspace::with(&[]), source("beside_nvcc.cu"));
        workspace
            .tool(installed("CUDA13", "bin/nvcc"), &format!("-w -arch=sm_90 -cubin {kernels} -o theirs"))
            .success();
        let flags = "-w --cuda-device-only --offload-arch=sm_90 -O2";
        workspace.chevronc(&format!("{flags} -S {kernels} -o ours.ptx")).success();
        workspace.tool(installed("CUDA13", "bin/ptxas"), "-arch=sm_90 ours.ptx -o ours").success();
        let has_meaning =
            |instruction: &str| MEANINGFUL.split(' ').any(|name| instruction.split('.').next() == Some(name));
        let known = [("__match_all_sync_u", "it is made of `match.any` and a ballot")];
        assert_alike(&read_sass(&workspace, "ours"), &read_sass(&workspace, "theirs"), has_meaning, &known);
    }

    /// ROCm's runtime holds all of its device headers as one text, for hipRTC.
    fn rocm_header() -> Vec<u8> {
        let library = std::fs::read(installed("ROCM6", "lib/libhiprtc-builtins.so")).unwrap();
        let text = library.split(|&byte| byte == 0).max_by_key(|text| text.len()).unwrap();
        text[..text.iter().rposition(|&byte| byte == b'\n').unwrap()].to_vec()
    }

    #[test]
    #[ignore = "needs ROCm 6"]
    fn clang_makes_the_same_instructions_with_rocms_headers() {
        const MEANINGFUL: &[&str] =
            &["atomic", ".glc", "flat_", "buffer_", "ds_", "s_barrier", "s_sleep", "s_mem", "v_cvt", "_dpp"];
        let (workspace, kernels) = (Workspace::with(&[]), source("beside_clang.hip"));
        workspace.write("rocm/hip/hip_runtime.h", rocm_header());
        let flags = format!("-w --cuda-device-only --offload-arch=gfx90a -O2 -S {kernels} -o -");
        let rocm = format!(
            "-nogpuinc -Irocm -D__HIPCC_RTC__ -D__AMDGCN_WAVEFRONT_SIZE=64 --rocm-device-lib-path={}",
            installed("ROCM6", "lib/amdgcn/bitcode").display()
        );
        let theirs = workspace.tool("clang-22", &format!("{flags} {rocm}")).success();
        let ours = workspace.chevronc(&flags).success();
        let has_meaning = |instruction: &str| MEANINGFUL.iter().any(|part| instruction.contains(part));
        let known = [
            ("__byte_perm", "ROCm's goes through memory"),
            ("__syncthreads_count __syncthreads_or", "ROCm's device library adds up in another way"),
            ("atomicSub_i", "ROCm adds the negated value"),
            (
                "atomicAdd_system_d atomicSub_system_i atomicMin_system_i atomicMin_system_u atomicMax_system_i \
                 atomicMax_system_u atomicAnd_system_i atomicAnd_system_u atomicOr_system_i atomicOr_system_u \
                 atomicXor_system_i atomicXor_system_u",
                "clang assumes that the host shares no memory; ours are loops of exchanges, which PCIe can carry",
            ),
        ];
        assert_alike(&read_amdgpu(&ours), &read_amdgpu(&theirs), has_meaning, &known);
    }
}
