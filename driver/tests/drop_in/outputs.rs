//! Results are whole or absent, and the same every time.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};

use super::{HELLO, shell, shell_command, with_names};
use crate::support::{Workspace, repository};

fn workspace() -> Workspace {
    let workspace = with_names(&[("hello.cu", HELLO), ("out/result", "old")]);
    fs::create_dir(workspace.path("tmp")).unwrap();
    workspace
}

fn assert_untouched(workspace: &Workspace) {
    assert_eq!(shell(workspace, "find out tmp -mindepth 1").success(), "out/result\n");
    assert_eq!(workspace.read("out/result"), b"old");
}

/// Shell commands for a tool that sends a signal, and fails once chevronc has received it.
fn interruption(kill: &str) -> String {
    format!(
        r"trap '' INT; kill {kill}; while grep -q '^ShdPnd:.*[1-9a-f]' /proc/$PPID/status; do :; done; exit 1"
    )
}

#[test]
fn a_full_disk_leaves_the_old_file() {
    let workspace = workspace();
    for flags in ["-E", "-c", "-lib", ""] {
        let line = format!("trap '' XFSZ; ulimit -f 1; TMPDIR=tmp chevronc {flags} hello.cu -o out/result");
        assert!(shell(&workspace, &line).failure(1).contains("File too large"));
        assert_untouched(&workspace);
    }
    for line in ["chevronc -c hello.cu -o /dev/full", "chevronc -emit-cir hello.cu > /dev/full"] {
        assert!(shell(&workspace, line).failure(1).contains("No space left on device"));
    }
}

#[test]
fn an_interrupted_link_leaves_the_old_file() {
    let workspace = workspace();
    // Ctrl-C reaches the whole group, and `kill` only chevronc. This linker has written half of its result by then.
    for (kill, signal) in [("-INT 0", libc::SIGINT), ("-TERM $PPID", libc::SIGTERM)] {
        workspace
            .write("bin/cc", format!("#!/bin/bash\necho half > \"${{@: -1}}\"\n{}\n", interruption(kill)));
        fs::set_permissions(workspace.path("bin/cc"), Permissions::from_mode(0o755)).unwrap();
        let line = "TMPDIR=tmp exec env --default-signal chevronc hello.cu -o out/result";
        let ended = shell_command(&workspace, line).process_group(0).output().unwrap();
        assert_eq!(ended.status.signal(), Some(signal), "{ended:?}");
        assert_untouched(&workspace);
    }
}

#[test]
fn an_interrupted_test_leaves_no_files() {
    let workspace = workspace();
    workspace.write("case.c", format!("// RUN: touch %t; {}", interruption("-INT 0")));
    let line = "TMPDIR=tmp exec env --default-signal chevronc test case.c";
    let ended = shell_command(&workspace, line).process_group(0).output().unwrap();
    assert_eq!(ended.status.signal(), Some(libc::SIGINT), "{ended:?}");
    assert_untouched(&workspace);
}

#[test]
fn links_and_devices_are_written_through() {
    let workspace = with_names(&[("a.c", "word"), ("real", "")]);
    let line =
        "ln -s real link && chevronc -E -P a.c -o link && chevronc -E -P a.c -o /dev/stdout | cmp - real";
    shell(&workspace, line).success();
    assert!(workspace.path("link").is_symlink() && workspace.read("real").ends_with(b"word\n"));
}

#[test]
fn every_run_gives_the_same_bytes() {
    let sample = fs::read_to_string(repository().join("samples/kernel_table.hip")).unwrap();
    let [first, second] = [(); 2].map(|()| Workspace::with(&[("a.hip", &sample)]));
    for flags in [
        "",
        "-O2 -shared -fgpu-rdc",
        "-lib",
        "-c --check",
        "-c -O2 --offload-arch=gfx90a --offload-arch=spirv64",
        "-emit-cir",
        "-c -emit-llvm",
        "-E",
    ] {
        let result = |workspace: &Workspace| {
            workspace.chevronc(&format!("{flags} a.hip -o result")).success();
            workspace.read("result")
        };
        assert!(result(&first) == result(&second), "{flags}");
    }
    assert!(first.read("libchevronrt.so") == second.read("libchevronrt.so"));
}

#[test]
fn file_names_stay_text() {
    let names = ["$(touch x);é 'a\".cu", "@at.cu", "-Wl,a,b.cu"];
    let workspace = Workspace::with(&[(names[0], HELLO), (names[1], ""), (names[2], "")]);
    let mut link = workspace.chevronc_command("-o '@a, $b' --");
    assert!(link.args(names).status().unwrap().success());
    assert_eq!(workspace.tool(workspace.path("@a, $b"), "").success(), "hello\n");

    let mut print = workspace.chevronc_command("-g -emit-llvm -o a.ll");
    assert!(print.arg(names[0]).status().unwrap().success());
    workspace.tool("opt-22", "-passes=verify -disable-output a.ll").success();
    assert!(!workspace.path("x").exists());
}
