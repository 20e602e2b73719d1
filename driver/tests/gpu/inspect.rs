//! `chevronc inspect` on each kind of file.

use super::{assert_has, build_image, workspace};

const KERNEL: &str = "kernel fill(int*, int) [_Z4fillPii]";

#[test]
fn every_kind_of_file_gives_back_the_image_that_went_in() {
    let workspace = workspace();
    workspace.write("main.c", "int main(void) { return 0; }");
    for (device, source, form) in
        [("sm_90", "fill.cu", "PTX"), ("gfx90a", "fill.hip", "code object"), ("spirv64", "fill.cu", "SPIR-V")]
    {
        let image = build_image(&workspace, device, source);
        let listing = workspace.chevronc(&format!("inspect {device}")).success();
        let title = format!("image 0: {device}, {form}, {} bytes", image.len());
        assert_has(&listing, &[&title, KERNEL, "variable offset, 4 bytes"]);

        for flags in ["-c", "-c --registration=mgpu", "main.c --registration=mgpu"] {
            workspace.chevronc(&format!("{flags} --offload-arch={device} {source} -o host")).success();
            assert_eq!(workspace.chevronc("inspect host").success(), listing, "{flags}");
            workspace.chevronc("inspect host --extract=0 -o extracted").success();
            assert!(workspace.read("extracted") == image, "{device} {flags}");
        }
    }
}

#[test]
fn a_program_lists_each_of_its_devices() {
    let workspace = workspace();
    workspace.write("main.c", "int main(void) { return 0; }");
    for level in ["-O0", "-O2"] {
        workspace.chevronc(&format!("{level} --offload-arch=cpu,sm_90,spirv64 fill.cu main.c")).success();
        let listing = workspace.chevronc("inspect a.out").success();
        assert_has(&listing, &["image 0: cpu, linked", "image 1: sm_90, PTX", "image 2: spirv64, SPIR-V"]);
        assert_eq!((listing.matches(KERNEL).count(), listing.matches("max_threads: 64").count()), (3, 3));
    }
    assert_has(
        &workspace.chevronc("inspect a.out --extract=0 -o image").failure(1),
        &["no bytes of its own"],
    );
    assert_has(&workspace.chevronc("inspect a.out --extract=3 -o image").failure(2), &["has no image 3"]);
    workspace.chevronc("-c main.c").success();
    assert_eq!(workspace.chevronc("inspect main.o").success(), "no device images\n");
}

#[test]
fn a_truncated_or_foreign_file_is_an_error() {
    let workspace = workspace();
    workspace.chevronc("-c --offload-arch=sm_90 fill.cu").success();
    let images = ["sm_90", "gfx90a", "spirv64"].map(|device| build_image(&workspace, device, "fill.hip"));
    for whole in images.into_iter().chain([workspace.read("fill.o")]) {
        for length in [whole.len() - 40, whole.len() - 1] {
            workspace.write("cut", &whole[..length]);
            assert_has(&workspace.chevronc("inspect cut").failure(1), &["'cut' is cut short"]);
        }
    }
    assert_has(&workspace.chevronc("inspect fill.cu").failure(1), &["'fill.cu' is not a device image"]);
}
