//! SPIR-V modules and their debug information.

use std::collections::BTreeSet;
use std::fs;

use rayon::prelude::*;

use super::{assert_has, build_image, workspace};
use crate::support::{Finished, Workspace, repository, test_file};

const EXTENSION: &str = "SPV_KHR_non_semantic_info";

fn validated(flags: &str) -> String {
    let workspace = workspace();
    build_image(&workspace, "spirv64", &format!("{flags} {}", test_file("gpu/services.cu")));
    workspace.tool("spirv-val", "spirv64").success();
    workspace.tool("spirv-dis", "spirv64").success()
}

#[test]
fn a_module_is_valid_and_needs_no_extension() {
    for flags in ["-O0", "-O2", &format!("--spirv-ext=+{EXTENSION}"), &format!("--spirv-ext=-{EXTENSION}")] {
        let text = validated(flags);
        assert_has(&text, &["OpEntryPoint Kernel", "OpMemoryModel Physical64 OpenCL"]);
        assert!(!text.contains("OpExtension") && !text.contains("NonSemantic"), "{text}");
    }
}

/// The program has a recursive type.
#[test]
fn debug_information_names_the_file_and_its_extension_once() {
    for flags in ["-g".to_owned(), format!("-g --spirv-ext=-{EXTENSION},+{EXTENSION}")] {
        let text = validated(&flags);
        assert_eq!(text.matches(&format!("OpExtension \"{EXTENSION}\"")).count(), 1);
        let file = text.lines().find(|line| line.contains("OpString") && line.ends_with("services.cu\""));
        let strings = text.lines().filter(|line| line.contains("DebugSource"));
        let id = file.unwrap().split_whitespace().next().unwrap();
        assert_eq!(strings.filter(|line| line.ends_with(id)).count(), 1, "{text}");
    }
}

#[test]
fn debug_information_has_functions_and_lines() {
    let files = [
        ("twice.h", "__device__ __noinline__ int twice(int n) {\n\n\n\n\n\n\n\n  return 2 * n;\n}"),
        (
            "k.cu",
            "#include \"twice.h\"\n__global__ void k(int *p) {\n  if (*p)\n\n\n\n    p[1] = twice(*p);\n}",
        ),
    ];
    let workspace = Workspace::with(&files);
    for level in ["-O0", "-O2"] {
        build_image(&workspace, "spirv64", &format!("-g {level} k.cu"));
        workspace.tool("spirv-val", "spirv64").success();
        let text = workspace.tool("spirv-dis", "spirv64").success();
        assert_has(&text, &["OpString \"k\"", "OpString \"twice\"", "twice.h\""]);
        assert_eq!(text.matches("DebugFunctionDefinition").count(), 2, "{text}");
        let lines = text.lines().filter_map(|line| line.split_once("DebugLine ")?.1.split(' ').nth(1));
        let lines: BTreeSet<_> = lines.collect();
        assert_eq!(lines, ["%uint_1", "%uint_2", "%uint_3", "%uint_7", "%uint_9"].into(), "{text}");
        assert!(!text.contains("__chevronc_line"), "{text}");
    }
}

#[test]
fn a_misspelt_extension_is_an_error() {
    let call = "-c --offload-arch=spirv64 --spirv-ext=-SPV_KHR_nonsemantic_info fill.cu";
    assert_has(&workspace().chevronc(call).failure(2), &["no such extension", EXTENSION]);
}

#[test]
fn debug_information_needs_its_extension() {
    let workspace = workspace();
    let errors = workspace
        .chevronc(&format!("-c -g --offload-arch=spirv64 --spirv-ext=-{EXTENSION} fill.cu"))
        .failure(1);
    assert_has(&errors, &["SPV_KHR_non_semantic_info extension not available"]);
    assert!(!workspace.path("fill.o").exists());
}

#[test]
fn a_program_with_no_device_says_what_to_install() {
    let workspace = Workspace::with(&[("k.cu", "__global__ void k() {} int main() { k<<<1, 1>>>(); }")]);
    let mut command = workspace.chevronc_command("run --offload-arch=spirv64 k.cu");
    command.env("OCL_ICD_VENDORS", workspace.path("")).env_remove("OCL_ICD_FILENAMES");
    assert_has(&Finished::run(&mut command).failure(2), &["OpenCL", "intel-opencl-rt"]);
}

mod vendors {
    use super::*;

    #[test]
    #[ignore = "needs OpenCL"]
    fn programs_print_what_they_do_on_the_cpu() {
        let is_chosen = |name: &str| {
            ["builtins", "c_", "handle_", "services"].iter().any(|start| name.starts_with(start))
        };
        let files =
            ["tests/programs", "tests/gpu"].map(|folder| fs::read_dir(repository().join(folder)).unwrap());
        let mut sources: Vec<_> = files.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
        sources.retain(|path| path.extension().is_some_and(|end| end == "cu" || end == "hip"));
        sources.retain(|path| is_chosen(&path.file_name().unwrap().to_string_lossy()));
        assert!(sources.len() > 10);
        sources.par_iter().for_each(|source| {
            let printed =
                Finished::run(workspace().chevronc_command("run --offload-arch=spirv64").arg(source))
                    .success();
            assert_eq!(
                printed,
                fs::read_to_string(source.with_extension("out")).unwrap(),
                "{}",
                source.display()
            );
        });
    }

    #[test]
    #[ignore = "needs OpenCL"]
    fn a_narrowed_integer_widens_again_and_debug_information_does_no_harm() {
        let source =
            "__global__ void k(unsigned long long *p) { const unsigned short low = *p; *p = low == 7; }
        int main() {
            unsigned long long *p;
            cudaMallocManaged(&p, sizeof *p);
            *p = 0x10007;
            k<<<1, 1>>>(p);
            return cudaDeviceSynchronize() || *p != 1;
        }";
        for flags in ["-O0", "-O2", "-g"] {
            Workspace::with(&[("k.cu", source)])
                .chevronc(&format!("run --offload-arch=spirv64 {flags} k.cu"))
                .success();
        }
    }

    #[test]
    #[ignore = "needs OpenCL"]
    fn conversions_shifts_and_divisions_give_a_gpus_answers() {
        for program in ["conversions.cu", "integers.cu"] {
            let run = |flags: &str| {
                let source = test_file(&format!("answers/{program}"));
                workspace().chevronc(&format!("run -w {flags} {source}")).success()
            };
            assert_eq!(run("--offload-arch=spirv64"), run(""));
        }
    }

    #[test]
    #[ignore = "needs OpenCL"]
    fn a_failed_assertion_names_its_thread_and_line() {
        let source = "#include <assert.h>
        __global__ void k() { assert(threadIdx.y != 2 || blockIdx.x == 0); }
        int main() { k<<<2, dim3(1, 3)>>>(); return cudaDeviceSynchronize() != cudaErrorAssert; }";
        let errors =
            Workspace::with(&[("k.cu", source)]).chevronc("run --offload-arch=spirv64 k.cu").failure(0);
        assert_has(&errors, &["kernel 'k', block (1, 0, 0), thread (0, 2, 0): assertion", "k.cu:2"]);
    }
}
