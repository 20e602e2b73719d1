//! The names of the device library, its 16-bit floats, and SIMD in a word.

use std::fs;

use rayon::prelude::*;

use crate::support::{Workspace, repository, test_file};

fn source(name: &str) -> String {
    test_file(&format!("device_library/{name}"))
}

/// Names only the lines that differ, since there are hundreds.
#[track_caller]
fn assert_is_stored(output: &str, name: &str, how: &str) {
    let stored = fs::read_to_string(repository().join("tests/device_library").join(name)).unwrap();
    let wrong: Vec<_> = output.lines().zip(stored.lines()).filter(|(got, wanted)| got != wanted).collect();
    assert!(output == stored, "{how} gives {} lines, and these differ: {wrong:#?}", output.lines().count());
}

fn assert_runs(name: &str, stored: &str, ways: &[&str]) {
    ways.par_iter().for_each(|flags| {
        let output = Workspace::with(&[]).chevronc(&format!("run {flags} {}", source(name))).success();
        assert_is_stored(&output, stored, flags);
    });
}

#[test]
fn every_half_and_bfloat16_gets_nvidias_bits() {
    assert_runs("float16.cu", "float16.out", &["--backend=cranelift", "-O2"]);
}

#[test]
fn the_sdk_folder_gives_gcc_nvidias_bits() {
    let workspace = Workspace::with(&[]);
    workspace.chevronc("generate sdk -o sdk").success();
    let flags = "-O1 -frounding-math -Wall -Werror -Isdk/include -x c++";
    workspace.tool("g++", &format!("{flags} {}", source("float16.cu"))).success();
    assert_is_stored(&workspace.tool(workspace.path("a.out"), "").success(), "float16.out", "g++");
}

#[test]
fn simd_in_a_word() {
    assert_runs("simd.cu", "simd.out", &["--backend=cranelift", "-O2"]);
}

#[test]
fn the_forms_of_cuda_and_hip() {
    assert_runs("forms.cu", "forms.out", &["--backend=cranelift", "-O2"]);
    assert_runs("forms.hip", "forms.hip.out", &["", "-O2"]);
}

#[test]
fn gcc_and_chevronc_mangle_hips_types_alike() {
    let declaration = "#include <hip/hip_bf16.h>\n#include <hip/hip_fp16.h>\nfloat sum(float4 v, half2 h, __hip_bfloat16 b)";
    let workspace = Workspace::with(&[
        ("sum.cpp", &format!("{declaration} {{ return (v + v).w + __high2float(h) + float(b); }}")),
        (
            "main.hip",
            &format!("{declaration};\nint main() {{ return sum({{1, 2, 3, 4}}, {{5, 6}}, 7) != 21; }}"),
        ),
    ]);
    workspace.chevronc("generate sdk -o sdk").success();
    workspace.tool("g++", "-Isdk/include -c sum.cpp").success();
    workspace.chevronc("main.hip sum.o").success();
    workspace.tool(workspace.path("a.out"), "").success();
}

#[test]
fn a_long_chain_of_fused_operations_stays_small() {
    let steps = "x = __hfma2(x, p[1], p[2]);".repeat(256);
    let chain =
        format!("#include <cuda_fp16.h>\n__global__ void k(half2 *p) {{ half2 x = *p; {steps} *p = x; }}");
    let workspace = Workspace::with(&[("chain.cu", &chain)]);
    let lines = workspace.chevronc("--cuda-device-only -O2 -S -o - chain.cu").success().lines().count();
    assert!(lines < 256 * 20, "{lines} lines of assembly");
}

#[test]
fn a_program_can_write_its_own_operators() {
    Workspace::with(&[]).chevronc(&format!("-c {}", source("own_operators.cu"))).success();
}

#[test]
fn each_target_uses_its_own_instructions() {
    let targets: [(&str, &[&str]); 5] = [
        ("--offload-arch=sm_75", &["add.f16 ", "add.f16x2", "mul.rn.f16x2", "fma.rn.f16x2", "setp.gt.f16"]),
        ("--offload-arch=sm_80", &["max.f16x2", "fma.rn.bf16x2", "dp4a.s32.s32", "atom.add.noftz.f16x2"]),
        ("--offload-arch=sm_90", &["add.bf16x2"]),
        (
            "-x hip --offload-arch=gfx950",
            &[
                "v_add_f16",
                "v_pk_add_f16",
                "v_pk_fma_f16",
                "v_pk_max_f16",
                "v_cvt_pk_bf16_f32",
                "v_dot4",
                "flat_atomic_pk_add_f16",
            ],
        ),
        ("-march=x86-64-v3", &["vcvtph2ps", "vcvtps2ph"]),
    ];
    targets.par_iter().for_each(|(flags, instructions)| {
        let arguments = format!("--cuda-device-only -O2 -S -o - {flags} {}", source("instructions.cu"));
        let assembly = Workspace::with(&[]).chevronc(&arguments).success();
        for instruction in *instructions {
            assert!(assembly.contains(instruction), "no {instruction} with {flags}:\n{assembly}");
        }
    });
}

mod vendors {
    use std::collections::BTreeSet;
    use std::path::PathBuf;

    use regex_lite::Regex;

    use super::*;
    use crate::support::Finished;

    fn toolkit() -> PathBuf {
        std::env::var_os("CUDA13").expect("CUDA13 names a toolkit").into()
    }

    fn cuda(tool: &str) -> PathBuf {
        toolkit().join("bin").join(tool)
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn the_stored_bits_are_those_of_nvidias_host_code() {
        let workspace = Workspace::with(&[]);
        let flags = "-x c++ -O1 -Xcompiler -frounding-math -cudart none";
        workspace.tool(cuda("nvcc"), &format!("{flags} {}", source("float16.cu"))).success();
        assert_is_stored(&workspace.tool(workspace.path("a.out"), "").success(), "float16.out", "nvcc");
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn a_pair_passes_by_value_to_and_from_nvidias_host_code() {
        let headers = "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n";
        let ours = "__half2 narrow(__nv_bfloat162 pair) { return __floats2half2_rn(pair.y, pair.x); }";
        let theirs = "__half2 narrow(__nv_bfloat162);
            int main() { return __low2float(narrow(__floats2bfloat162_rn(1, 3))) != 3; }";
        let workspace = Workspace::with(&[]);
        workspace.write("ours.cu", [headers, ours].concat());
        workspace.write("theirs.cpp", [headers, theirs].concat());
        workspace.tool(cuda("nvcc"), "-c theirs.cpp").success();
        workspace.chevronc("ours.cu theirs.o").success();
        workspace.tool(workspace.path("a.out"), "").success();
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn nvcc_takes_the_same_forms() {
        for name in ["forms.cu", "own_operators.cu"] {
            Workspace::with(&[]).tool(cuda("nvcc"), &format!("-arch=sm_90 -ptx {}", source(name))).success();
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn ptxas_takes_every_function_for_each_generation() {
        ["sm_75", "sm_80", "sm_90"].par_iter().for_each(|architecture| {
            let workspace = Workspace::with(&[]);
            let flags = format!("--cuda-device-only --offload-arch={architecture} -O1 -S -o a.ptx");
            let mut compile = workspace.chevronc_command(&format!("{flags} {}", source("float16.cu")));
            Finished::run(compile.arg(format!("--cuda-path={}", toolkit().display()))).success();
            workspace.tool(cuda("ptxas"), &format!("-O0 -arch={architecture} a.ptx")).success();
        });
    }

    /// The headers whose functions are counted, and the functions of theirs that we lack on purpose.
    const COUNTED: &str =
        r"/(device_(double_)?functions|math_functions|sm_\d+_intrinsics|cuda_fp16|cuda_bf16)\.h$";
    const LACKED: &[(&str, &str)] = &[
        ("__cmath_power __pow_helper __nv_aligned_device_malloc_impl", "undocumented helpers of the headers"),
        ("__nv_aligned_device_malloc", "the device's heap has one alignment"),
    ];

    fn declared_functions(preprocessed: &str) -> BTreeSet<&str> {
        let counted = Regex::new(COUNTED).unwrap();
        let declaration =
            Regex::new(r"__attribute__\(\((device|device_builtin)\)\).*? \*?(\w+) ?\([^(]").unwrap();
        let (mut names, mut is_counted) = (BTreeSet::new(), false);
        for line in preprocessed.lines() {
            if line.starts_with("# ") {
                is_counted = line.split('"').nth(1).is_some_and(|file| counted.is_match(file));
            } else if is_counted && !line.contains("operator") {
                names.extend(declaration.captures(line).map(|found| found.get(2).unwrap().as_str()));
            }
        }
        names
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn under_three_in_a_hundred_of_cudas_functions_are_lacking() {
        let includes = "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n";
        let workspace = Workspace::with(&[("theirs.cu", includes)]);
        let preprocessed = workspace.tool(cuda("nvcc"), "-arch=sm_90 -E theirs.cu").success();
        let names = declared_functions(&preprocessed);
        assert!(names.len() > 800, "only {} functions were found", names.len());

        // Each name is the file name of its line, so that an error says which it is.
        let uses = names.iter().map(|name| {
            format!("#ifndef {name}\n#line 1 \"{name}\"\nnamespace probe {{ using ::{name}; }}\n#endif\n")
        });
        workspace.write("ours.cu", includes.to_owned() + &uses.collect::<String>());
        let errors = workspace
            .chevronc("--cuda-device-only --offload-arch=sm_90 -fsyntax-only -ferror-limit=0 ours.cu");
        let lacking: BTreeSet<_> = errors
            .stderr
            .lines()
            .filter(|line| line.contains(": error:"))
            .filter_map(|line| line.split(':').next())
            .collect();

        let excused: BTreeSet<_> = LACKED.iter().flat_map(|(names, _reason)| names.split(' ')).collect();
        assert_eq!(lacking, excused, "of {} functions", names.len());
        assert!(lacking.len() * 100 < names.len() * 3);
    }
}
