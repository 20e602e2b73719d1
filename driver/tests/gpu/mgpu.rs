//! Images that are loaded through MLIR's interface.

use super::{assert_has, build_image, workspace};
use crate::support::test_file;

#[test]
fn each_load_states_the_true_size() {
    let workspace = workspace();
    for (device, terminator) in [("spirv64", 1), ("sm_90", 1), ("gfx90a", 0)] {
        let size = build_image(&workspace, device, "-O1 fill.hip").len() + terminator;
        let ir = workspace
            .chevronc(&format!("-emit-llvm -O1 --registration=mgpu --offload-arch={device} fill.hip"))
            .success();
        let line_with = |part| ir.lines().find(|line| line.contains(part)).unwrap_or_else(|| panic!("{ir}"));
        let (image, load) = (line_with("@__mgpu_image = "), line_with("call ptr @mgpuModuleLoad"));
        assert_has(image, &[&format!("[{size} x i8]")]);
        if terminator == 1 {
            assert_has(image, &["\\00\", align"]);
            assert_has(load, &["@mgpuModuleLoadJIT(", &format!("@__mgpu_image, i32 1, i64 {size})")]);
        } else {
            assert_has(load, &["@mgpuModuleLoad(", &format!("@__mgpu_image, i64 {size})")]);
        }
        assert!(!ir.contains("__hipRegister"));
    }
}

#[test]
fn a_bad_image_is_an_error_and_no_crash() {
    let workspace = workspace();
    ["spirv64", "gfx90a", "sm_90"]
        .iter()
        .for_each(|device| drop(build_image(&workspace, device, "fill.hip")));
    let finished = workspace.chevronc(&format!("run {}", test_file("gpu/bad_images.c")));
    let problems = [
        "size of zero",
        "size of zero",
        "does not end in a NUL",
        "4-byte words",
        "4-byte words",
        "AMDGPU image cannot",
    ];
    assert_eq!(finished.stderr.lines().count(), problems.len(), "{}", finished.stderr);
    finished.stderr.lines().zip(problems).for_each(|(line, problem)| assert_has(line, &[problem]));
    let outcomes: Vec<_> = finished.success().lines().map(|line| line.ends_with("loaded")).collect();
    assert_eq!(outcomes, [false, false, false, false, false, false, true, true]);
}

#[test]
fn there_must_be_one_image() {
    for devices in ["", "--offload-arch=sm_70,sm_90"] {
        assert_has(
            &workspace().chevronc(&format!("-c --registration=mgpu {devices} fill.cu")).failure(2),
            &["one image"],
        );
    }
}

mod vendors {
    use super::*;

    #[test]
    #[ignore = "needs OpenCL"]
    fn spirv_runs_when_loaded_this_way() {
        let call = format!("run --registration=mgpu --offload-arch=spirv64 {}", test_file("gpu/services.cu"));
        assert_eq!(workspace().chevronc(&call).success(), include_str!("../../../tests/gpu/services.out"));
    }
}
