//! Kernels become entries of the `cpu` device.

use chevronc_cir::Stage;

use super::{HOST, Source, assert_has, text_of};
use crate::{Options, Pipeline};

fn kernel(parameters: &str, body: &str) -> String {
    format!("cir.func @kernel({parameters}) attributes {{cu.kernel}} {{ {body} cir.return }}")
}

fn refusal(symbols: &str) -> String {
    Source::device(HOST).try_lower(symbols, Stage::Flat).unwrap_err().to_string()
}

const WAITS: &str = "cir.func @waits() { cir.gpu.barrier cir.return }";

#[test]
fn a_kernel_that_never_waits_is_a_plain_loop() {
    let body = "%0 = cir.gpu.thread_id x : !u32i cir.store %0, %arg0 : !u32i, !cir.ptr<!u32i>";
    let text = Source::device(HOST).lower(&kernel("%arg0: !cir.ptr<!u32i>", body), Stage::Flat);
    assert_has(&text, &["@__chevronc_cpu.kernel(%arg0: !cir.ptr<!void>", "@__hip_fatbin"]);
    assert!(!text.contains("cir.gpu") && !text.contains("cir.switch"), "{text}");
}

#[test]
fn a_function_that_waits_is_inlined_and_cut() {
    let calls = "cir.call @waits() : () -> () ".repeat(2);
    let text = Source::device(HOST).lower(&format!("{WAITS} {}", kernel("", &calls)), Stage::Flat);
    assert_has(&text, &["cir.switch.flat", "1: ^bb", "2: ^bb"]);
    assert!(!text.contains("cir.gpu") && !text.contains("waits"), "{text}");
}

#[test]
fn a_barrier_that_inlining_cannot_reach_is_refused() {
    let recursive = "cir.func @waits() { cir.gpu.barrier cir.call @waits() : () -> () cir.return }";
    let direct = kernel("", "cir.call @waits() : () -> ()");
    let indirect = kernel(
        "",
        "%0 = cir.get_global @waits : !cir.ptr<!cir.func<()>> cir.call %0() : (!cir.ptr<!cir.func<()>>) -> ()",
    );
    for symbols in [format!("{recursive} {direct}"), format!("{WAITS} {indirect}")] {
        assert_has(&refusal(&symbols), &["cannot run a barrier"]);
    }
}

#[test]
fn a_device_function_of_another_file_needs_relocatable_code() {
    let symbols = format!("cir.func private @_Z1fv() {}", kernel("", "cir.call @_Z1fv() : () -> ()"));
    assert_has(&refusal(&symbols), &["'_Z1fv'", "-fgpu-rdc"]);
}

fn join(stub_parameters: &str, device: &str) -> Result<String, String> {
    let mut host = Source::host().module(&format!(
        "cir.func private @sinf(!s32i) -> !s32i
         cir.func @stub({stub_parameters}) attributes {{cu.kernel_name = #cir.cu.kernel_name<\"kernel\">}} {{
           cir.return
         }}"
    ));
    let joined =
        Pipeline::new(&Options::default()).join_cpu_device(&mut host, Source::device(HOST).module(device));
    joined.map(|()| text_of(&host)).map_err(|error| error.to_string())
}

#[test]
fn the_host_registers_the_descriptors_of_the_joined_device() {
    let device = kernel("%arg0: !f", "%0 = cir.call @sinf(%arg0) : (!f) -> !f");
    let text = join("%arg0: !f", &format!("cir.func private @sinf(!f) -> !f {device}")).unwrap();
    assert_has(
        &text,
        &["internal dso_local @__hip_fatbin = ", "@__hip_fatbin_wrapper", "@__chevronc_cpu.kernel("],
    );
}

#[test]
fn the_two_sides_must_agree() {
    assert_has(&join("", "").unwrap_err(), &["the kernel 'kernel' exists on the host but not on the device"]);
    let error = join("%arg0: !p, %arg1: !f", &kernel("%arg0: !p, %arg1: !d", "")).unwrap_err();
    assert_has(&error, &["parameter 2 of the kernel 'kernel'"]);
}
