//! `chevronc run --trace`, and the bug that `--kernel-address=stub` puts back.

use std::fs;

use crate::support::{Finished, Workspace, repository};

const INDIRECT: &str = "\
__global__ void scale(int *p) {}
void (*pointer)(int *) = scale;
int main() {
  pointer<<<2, dim3(4, 8), 16>>>(nullptr);
}";

fn trace(workspace: &Workspace, arguments: &str) -> Vec<String> {
    let lines = workspace.chevronc(&format!("run --trace {arguments}")).failure(0);
    lines.lines().map(|line| line.strip_prefix("trace: ").expect(line).to_owned()).collect()
}

fn program(name: &str) -> Workspace {
    let text = fs::read_to_string(repository().join("tests/programs").join(name)).unwrap();
    Workspace::with(&[(name, &text)])
}

#[test]
fn a_launch_through_a_handle_has_five_steps_however_it_is_compiled() {
    let workspace = Workspace::with(&[("a.hip", INDIRECT)]);
    for flags in ["", "-O2", "-Wl,--as-needed"] {
        assert_eq!(
            trace(&workspace, &format!("{flags} a.hip")),
            [
                "register a device image with 1 kernel",
                "a.hip:1: register the handle of 'scale' as \"_Z5scalePi\"",
                "a.hip:4: push the configuration: grid (2, 1, 1), block (4, 8, 1), 16 shared bytes",
                "a.hip:4: load the stub from the handle of 'scale'",
                "a.hip:4: call the stub of 'scale'",
                "a.hip:4: look up the handle of 'scale': found",
                "a.hip:4: run 'scale': 2 blocks of 32 threads",
            ],
            "{flags}"
        );
    }
    assert_eq!(workspace.chevronc("run a.hip").failure(0), "");
}

#[test]
fn cuda_and_the_bug_load_nothing() {
    let workspace = Workspace::with(&[("a.hip", INDIRECT)]);
    for (flags, registered) in [("-x cuda", "stub"), ("--kernel-address=stub", "handle")] {
        let look_up = format!("a.hip:4: look up the {registered} of 'scale': found");
        assert_eq!(
            trace(&workspace, &format!("{flags} a.hip"))[3..],
            ["a.hip:4: call the stub of 'scale'", &look_up, "a.hip:4: run 'scale': 2 blocks of 32 threads"]
        );
    }
}

#[test]
fn the_bug_fails_a_query_and_the_trace_names_the_cause() {
    let workspace = program("attribute_query.hip");
    assert_eq!(workspace.chevronc("run attribute_query.hip").success(), "48\n");
    assert_eq!(workspace.chevronc("run --kernel-address=stub attribute_query.hip").success(), "-1\n");
    assert_eq!(
        trace(&workspace, "--kernel-address=stub attribute_query.hip").last().unwrap(),
        "attribute_query.hip:15: look-up fails: the address is the stub of 'idle'; HIP registers the handle"
    );
}

#[test]
fn neither_the_bug_nor_the_trace_changes_what_launches_compute() {
    let expected = fs::read_to_string(repository().join("tests/programs/handle_indirect.out")).unwrap();
    let workspace = program("handle_indirect.cu");
    for flags in ["--kernel-address=stub", "--trace"] {
        let arguments = format!("run -x hip -include cuda_runtime.h {flags} handle_indirect.cu");
        assert_eq!(workspace.chevronc(&arguments).success(), expected);
    }
}

#[test]
fn a_failure_says_what_the_address_was() {
    let text = "\
__global__ void scale() {}
__device__ int total;
void plain() {}
void (*pointer)() = scale;
int main() {
  hipFuncAttributes attributes;
  hipFuncGetAttributes(&attributes, plain);
  hipLaunchKernel((const void *)&pointer, 1, 1, nullptr, 0, 0);
  hipLaunchKernel((const void *)nullptr, 1, 1, nullptr, 0, 0);
  hipLaunchKernel(scale, 1, 5000, nullptr);
}";
    assert_eq!(
        trace(&Workspace::with(&[("a.hip", text)]), "a.hip")[2..],
        [
            "a.hip:2: register the variable 'total' as \"total\"",
            "a.hip:7: look-up fails: the address is the ordinary function 'plain'; only kernels are registered",
            "a.hip:8: look-up fails: the address is the variable 'pointer'; only kernels are registered",
            "a.hip:9: look-up fails: the address is null; no kernel is registered under it",
            "a.hip:10: look up the handle of 'scale': found",
            "a.hip:10: refuse the launch: invalid configuration argument",
        ]
    );
}

#[test]
fn a_built_program_traces_what_the_runtime_sees() {
    let workspace = Workspace::with(&[("a.hip", INDIRECT)]);
    workspace.chevronc("a.hip -o app").success();
    let lines =
        Finished::run(workspace.command(workspace.path("app"), "").env("CHEVRONC_TRACE", "1")).failure(0);
    assert!(
        lines.contains("trace: look up 0x") && lines.ends_with("run 'scale': 2 blocks of 32 threads\n"),
        "{lines}"
    );
}

#[test]
fn each_half_of_the_fix_alone_breaks_a_launch_through_a_pointer() {
    let workspace = Workspace::with(&[("a.hip", INDIRECT)]);
    for (mode, report) in [
        ("handle-without-load", "the host called the handle of the kernel 'scale'"),
        ("stub-with-load", "a.hip:4: launch through the stub of the kernel 'scale'"),
    ] {
        let errors = workspace.chevronc(&format!("run --kernel-address={mode} a.hip")).failure(70);
        assert!(errors.contains(report), "{errors}");
    }
}

#[test]
fn names_outside_ascii_are_spelt_as_in_the_source() {
    let workspace = Workspace::with(&[("a.hip", &INDIRECT.replace("scale", "größe"))]);
    assert_eq!(trace(&workspace, "a.hip").last().unwrap(), "a.hip:4: run 'größe': 2 blocks of 32 threads");
    let errors = workspace.chevronc("run --kernel-address=stub-with-load a.hip").failure(70);
    assert!(errors.contains("the stub of the kernel 'größe'"), "{errors}");
}
