//! Under `-O2`, kernels run as the lanes of vectors, and give what the general path gives.

use std::fs;

use chevronc_abi::VectorLevel;

use crate::support::{Workspace, repository, test_file};

/// A value of `-march` for each width of vector that this machine can run.
pub fn processors() -> Vec<&'static str> {
    let all =
        [(VectorLevel::Sse2, "x86-64"), (VectorLevel::Avx2, "x86-64-v3"), (VectorLevel::Avx512, "x86-64-v4")];
    all.into_iter().filter(|&(level, _)| level <= VectorLevel::of_host()).map(|(_, name)| name).collect()
}

/// Runs a program of `tests/vectorize`, all of whose kernels must be vectorised.
fn run_vectorised(name: &str, flags: &str) -> String {
    let source = test_file(&format!("vectorize/{name}"));
    let finished = Workspace::with(&[]).chevronc(&format!("run -O2 -Rpass=vectorize {flags} {source}"));
    assert!(
        finished.stderr.contains("is vectorised") && !finished.stderr.contains("is not"),
        "{}",
        finished.stderr
    );
    finished.success()
}

#[test]
fn corner_cases_match_the_general_path() {
    let general =
        Workspace::with(&[]).chevronc(&format!("run {}", test_file("vectorize/corners.cu"))).success();
    for processor in processors() {
        assert_eq!(run_vectorised("corners.cu", &format!("-march={processor}")), general, "{processor}");
    }
}

#[test]
fn a_refused_kernel_is_explained_at_its_line_and_still_runs() {
    let source = fs::read_to_string(repository().join("tests/vectorize/refusals.cu")).unwrap();
    let workspace = Workspace::with(&[("refusals.cu", &source)]);
    let finished = workspace.chevronc("run -O2 -Rpass=vectorize refusals.cu");
    let remarks: Vec<_> = finished.stderr.lines().filter(|line| line.contains(": remark: kernel")).collect();
    let expected: Vec<_> = (1..)
        .zip(source.lines())
        .filter_map(|(line, text)| Some((line, text.split_once("// remark: ")?.1)))
        .collect();
    assert_eq!(remarks.len(), expected.len(), "{}", finished.stderr);
    for (line, words) in expected {
        let is_it =
            |remark: &&str| remark.starts_with(&format!("refusals.cu:{line}:")) && remark.contains(words);
        assert!(remarks.iter().any(is_it), "line {line} lacks '{words}':\n{}", finished.stderr);
    }
    assert_eq!(finished.success(), workspace.chevronc("run refusals.cu").success());
}

const SCALE: &str = "__global__ void scale(float *values, int n) {
    if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n) values[i] = 2 * expf(values[i]);
}
int main() {
    float *values;
    cudaMallocManaged(&values, 100 * sizeof(float));
    scale<<<2, 64>>>(values, 100);
    return cudaDeviceSynchronize() || values[99] != 2;
}";

#[test]
fn march_chooses_the_registers() {
    let workspace = Workspace::with(&[("scale.cu", SCALE)]);
    let widest = |flags: &str| {
        let assembly = workspace.chevronc(&format!("-S -o - -O2 {flags} scale.cu")).success();
        ["%zmm", "%ymm", "%xmm"].into_iter().find(|register| assembly.contains(register))
    };
    assert_eq!(widest("-march=x86-64"), Some("%xmm"));
    assert_eq!(widest("-march=haswell"), Some("%ymm"));
    assert_eq!(widest("-march=znver4"), Some("%zmm"));
    assert_eq!(widest("-fno-vectorize"), Some("%xmm"));
    assert!(workspace.chevronc("-march=pentium9 scale.cu").failure(2).contains("x86-64-v4"));
}

/// Valgrind's processor has no AVX-512, whatever the host's has.
#[test]
fn a_program_runs_on_a_processor_with_narrower_vectors() {
    let workspace = Workspace::with(&[("scale.cu", SCALE)]);
    workspace.chevronc("-O2 scale.cu -o scale").success();
    assert!(workspace.chevronc("inspect scale").success().contains("vector_lanes"));
    workspace.tool(workspace.path("scale"), "").success();
    workspace.tool("valgrind", "--tool=none ./scale").success();
}

#[test]
fn gdb_stops_in_vector_code() {
    let workspace = Workspace::with(&[("scale.cu", SCALE)]);
    workspace.chevronc("-O2 -g scale.cu -o scale").success();
    let session =
        workspace.tool("gdb", "-batch -nx -ex 'break scale' -ex run -ex 'info symbol $pc' ./scale").success();
    assert!(session.contains("at scale.cu:") && session.contains(".rows"), "{session}");
}

#[test]
fn printed_cir_keeps_its_optimisation_level_unless_another_is_stated() {
    let workspace = Workspace::with(&[("scale.cu", SCALE)]);
    for side in ["--cuda-host-only", "--cuda-device-only --offload-arch=sm_70"] {
        workspace.chevronc(&format!("-O2 -emit-cir {side} scale.cu -o scale.cir")).success();
        let direct = workspace.chevronc(&format!("-O2 -emit-llvm {side} scale.cu")).success();
        assert_eq!(workspace.chevronc("-emit-llvm scale.cir").success(), direct);
        assert_ne!(workspace.chevronc("-O0 -emit-llvm scale.cir").success(), direct);
    }
}

#[test]
fn vector_code_reads_back() {
    let workspace = Workspace::with(&[]);
    let flags =
        format!("-O2 -march=x86-64-v4 --cuda-device-only -emit-llvm {}", test_file("vectorize/corners.cu"));
    let dumps = workspace.chevronc(&format!("{flags} --print-after-all")).stderr;
    let (_, printed) = dumps.split_once("After cpu-kernels //----- //\n").unwrap();
    assert!(printed.contains("cir.vec.splat") && printed.contains("cir.vec.shuffle"));
    workspace.write("vectors.cir", printed);
    assert_eq!(workspace.chevronc("opt vectors.cir").success().trim(), printed.trim());
}

#[test]
fn a_warp_of_64_is_one_row() {
    let source = "#include <cstdio>
        __global__ void sum(unsigned long long *out) {
            int value = threadIdx.x;
            for (int distance = warpSize / 2; distance > 0; distance /= 2) value += __shfl_xor(value, distance);
            out[threadIdx.x] = value + __ballot(threadIdx.x % 64 == 62);
        }
        int main() {
            unsigned long long *out;
            hipMallocManaged(&out, 1024);
            sum<<<1, 128>>>(out);
            hipDeviceSynchronize();
            printf(\"%llx %llx\", out[0], out[127]);
        }";
    let workspace = Workspace::with(&[("sum.hip", source)]);
    for processor in processors() {
        let finished = workspace
            .chevronc(&format!("run -O2 -march={processor} --warp-size=64 -Rpass=vectorize sum.hip"));
        assert!(finished.stderr.contains("64 threads at a time"), "{}", finished.stderr);
        assert_eq!(finished.success(), "40000000000007e0 40000000000017e0");
    }
}

#[test]
fn a_grid_stride_loop_walks_memory_in_order() {
    let source = "__global__ void stamp(int *order, int *clock, int n) {
            for (int i = threadIdx.x; i < n; i += blockDim.x * gridDim.x) order[i] = atomicAdd(clock, 1);
        }
        int main() {
            int *order;
            cudaMallocManaged(&order, 1001 * sizeof(int));
            stamp<<<1, 96>>>(order, order + 1000, 1000);
            cudaDeviceSynchronize();
            for (int i = 0; i < 1000; i++)
                if (order[i] != i) return 1;
        }";
    Workspace::with(&[("stamp.cu", source)]).chevronc("run -O2 stamp.cu").success();
}

#[test]
fn a_failed_assertion_names_its_thread_and_a_crash_its_row() {
    let source = "#include <cassert>
        __global__ void fail(int **pointers, bool asserts) {
            assert(!asserts || threadIdx.x != 37);
            if (threadIdx.x == 37) *pointers[threadIdx.x] = 1;
        }
        int main(int count, char **) {
            int **pointers;
            cudaMallocManaged(&pointers, 64 * sizeof *pointers);
            fail<<<1, 64>>>(pointers, count > 1);
        }";
    let workspace = Workspace::with(&[("fail.cu", source)]);
    let report = |arguments: &str| {
        workspace.chevronc(&format!("run -O2 -march=x86-64 fail.cu {arguments}")).failure(70)
    };
    assert!(report("-- asserts").contains("thread (37, 0, 0): assertion"));
    assert!(report("").contains(
        "thread (32, 0, 0): illegal memory access at address 0x0 (in this thread or one of the next 7"
    ));
    assert!(report("-fno-vectorize").contains("thread (37, 0, 0): illegal memory access at address 0x0\n"));
}
