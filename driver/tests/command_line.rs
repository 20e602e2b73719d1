//! Flags, exit statuses, messages and output files.

use std::fs::{self, File};
use std::io;

use crate::support::{Finished, Workspace, repository};

/// The last line that `-E` prints for `source`, which is the first after the bundled headers.
fn preprocessed(name: &str, source: &str, flags: &str) -> String {
    let text = Workspace::with(&[(name, source)]).chevronc(&format!("-E -P {flags} {name}")).success();
    text.lines().last().unwrap().to_owned()
}

#[test]
fn help_and_version_go_to_standard_output() {
    let workspace = Workspace::with(&[]);
    assert!(workspace.chevronc("--help").success().contains("Host and device:"));
    assert_eq!(workspace.chevronc("-h").success(), workspace.chevronc("-help").success());
    assert_eq!(
        workspace.chevronc("--version").success(),
        format!("chevronc {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn every_flag_in_the_manual_exists() {
    let page = |name| fs::read_to_string(repository().join("docs").join(name)).unwrap();
    let manual = page("command-line.md") + &page("existing-builds.md");
    let workspace = Workspace::with(&[]);
    let quoted = manual.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2));
    let flags: Vec<_> = quoted.filter(|text| text.starts_with('-') && !text.contains("PASS")).collect();
    assert!(flags.len() > 80);
    for flag in flags.into_iter().filter(|flag| !matches!(*flag, "-cc1" | "-before-all" | "-after-all")) {
        let is_known = |mode| {
            let messages = workspace.chevronc(&format!("{mode} {}", flag.replace("[no-]", "no-"))).stderr;
            !messages.contains("unknown flag")
        };
        assert!(is_known("") || is_known("-cc1"), "{flag}");
    }
}

#[test]
fn a_wrong_call_has_status_2_and_says_what_to_do() {
    let workspace = Workspace::with(&[("a.cu", ""), ("b.cu", "")]);
    for (arguments, expected) in [
        ("", "no input files\nhelp: 'chevronc --help' shows how to call it"),
        ("-E", "no input files"),
        ("-emit-cri a.cu", "unknown flag '-emit-cri'\nhelp: did you mean '-emit-cir'?"),
        (
            "-offload-arc=sm_90 a.cu",
            "unknown flag '-offload-arc=sm_90'\nhelp: did you mean '-offload-arch=sm_90'?",
        ),
        ("-fzzzzzz a.cu", "unknown flag '-fzzzzzz'\nhelp: 'chevronc --help' lists the flags"),
        ("-E a.cu -o", "'-o' needs a value"),
        (
            "-E -std=c++5 a.cu",
            "invalid value 'c++5' for '-std <STANDARD>': name a standard such as c++17 or c11",
        ),
        ("-E -O7 a.cu", "invalid value '7' for '-O [<LEVEL>]': the levels are 0, 1, 2 and 3"),
        ("-emit-cir -emit-llvm a.cu", "the argument '-emit-cir' cannot be used with '-emit-llvm'"),
        (
            "-c --cuda-device-only -arch sm_70 -arch sm_90 a.cu",
            "--cuda-device-only gives the code of one --offload-arch at a time",
        ),
        ("-c a.cu b.cu -o a.o", "-o names one file, but each input gives a result of its own"),
        ("-E a.cu -o ./a.cu", "the result would overwrite 'a.cu'\nhelp: name another file with -o"),
        ("-c a.o", "'a.o' can only be linked"),
    ] {
        assert_eq!(workspace.chevronc(arguments).failure(2), format!("chevronc: error: {expected}\n"));
    }
    assert!(
        workspace.chevronc("-E notes.txt").failure(2).contains("cannot tell the language of 'notes.txt'")
    );
}

#[test]
fn a_file_that_cannot_be_read_or_written_has_status_1() {
    let workspace = Workspace::with(&[("a.c", "")]);
    let expected = "chevronc: error: cannot read 'b.c': No such file or directory\n";
    assert_eq!(workspace.chevronc("-E b.c").failure(1), expected);
    let expected = "chevronc: error: cannot write 'none/a.i': No such file or directory\n";
    assert_eq!(workspace.chevronc("-E a.c -o none/a.i").failure(1), expected);
}

#[test]
fn an_error_shows_its_line_and_leaves_no_output() {
    let workspace = Workspace::with(&[("a.c", "int a;\n#include \"b.h\"\n"), ("b.h", "#error stop here\n")]);
    let expected =
        "In file included from a.c:2:\nb.h:1:2: error: stop here\n  |\n1 | #error stop here\n  |  ^^^^^\n";
    assert_eq!(workspace.chevronc("-c a.c").failure(1), expected);
    assert!(!workspace.path("a.o").exists());
}

#[test]
fn a_message_from_both_sides_appears_once() {
    let source = "#error both\n#ifdef __CUDA_ARCH__\n#error device\n#endif\n";
    let messages = Workspace::with(&[("a.cu", source)]).chevronc("-fsyntax-only a.cu").failure(1);
    let headings: Vec<_> = messages.lines().filter(|line| line.starts_with("a.cu")).collect();
    assert_eq!(headings, ["a.cu:1:2: error: both", "a.cu:3:2: error: device"]);
}

#[test]
fn warnings_can_be_hidden_or_made_errors() {
    let workspace = Workspace::with(&[("a.c", "#warning careful")]);
    let outcome = |flags| {
        let finished = workspace.chevronc(&format!("-E {flags} a.c"));
        (finished.status.unwrap(), finished.stderr.lines().next().unwrap_or_default().to_owned())
    };
    assert_eq!(outcome("-g -Wall -O -W"), (0, "a.c:1:2: warning: careful [-W#warnings]".into()));
    assert_eq!(outcome("-Werror"), (1, "a.c:1:2: error: careful [-Werror,-W#warnings]".into()));
    assert_eq!(outcome("-Werror -Wno-error").0, 0);
    assert_eq!(outcome("-w -Werror"), (0, String::new()));
    assert!(outcome("-fcolor-diagnostics").1.starts_with("\x1b[1m"));
}

#[test]
fn errors_stop_at_the_limit() {
    let messages =
        Workspace::with(&[("a.c", &"#error\n".repeat(5))]).chevronc("-E -ferror-limit=2 a.c").failure(1);
    assert_eq!(messages.matches(":2: error").count(), 2);
    assert_eq!(messages.matches("too many errors").count(), 1);
}

#[test]
fn an_error_in_one_input_does_not_stop_the_next() {
    let finished = Workspace::with(&[("a.c", "#error"), ("b.c", "second")]).chevronc("-E a.c b.c");
    assert!(finished.stdout.ends_with("second\n"));
    finished.failure(1);
}

#[test]
fn macro_flags_apply_in_order() {
    assert_eq!(
        preprocessed("a.c", "A B C D", "-DA -D B=2 -UA -UC -DC=c=d '-DD=-emit-cir x'"),
        "A 2 c=d -emit-cir x"
    );
}

#[test]
fn headers_come_from_the_named_folders() {
    let workspace = Workspace::with(&[
        ("a.c", "#include <one.h>\n#include <two.h>"),
        ("my dir/one.h", "one"),
        ("system/two.h", "two"),
        ("first.h", "first"),
    ]);
    let text = workspace.chevronc("-E -P '-Imy dir' -isystem system -include first.h a.c").success();
    assert!(text.ends_with("first\none\ntwo\n"), "{text}");
}

#[test]
fn the_dialect_follows_the_flag_the_extension_or_a_hip_header() {
    let probe = "#if __HIPCC__\nhip\n#elif __CUDA__\ncuda\n#elif __cplusplus\nc++\n#else\nc\n#endif";
    let including = format!("#include <hip/hip_runtime.h>\n{probe}");
    for (name, source, flags, expected) in [
        ("a.cu", probe, "", "cuda"),
        ("a.cpp", probe, "", "cuda"),
        ("a.hip", probe, "", "hip"),
        ("a.c", probe, "-std=c++17", "c"),
        ("a.cu", probe, "-x hip", "hip"),
        ("a.cu", probe, "-xc++", "c++"),
        ("a.cpp", &including, "", "hip"),
    ] {
        assert_eq!(preprocessed(name, source, flags), expected, "{name} {flags}");
    }
    let workspace = Workspace::with(&[("a.cpp", probe)]);
    assert!(workspace.chevronc("-cc1 -E a.cpp").success().ends_with("\nc++\n"));
    assert!(workspace.chevronc("-cc1 -E a.cpp -x hip").success().ends_with("\nhip\n"));
}

#[test]
fn the_side_and_the_device_set_their_macros() {
    for (flags, expected) in [
        ("--offload-arch=sm_90", "__CUDA_ARCH__"),
        ("--cuda-device-only", "700"),
        ("--offload-device-only -arch=compute_86", "860"),
        ("--cuda-device-only --cuda-host-only", "__CUDA_ARCH__"),
    ] {
        assert_eq!(preprocessed("a.cu", "__CUDA_ARCH__", flags), expected);
    }
}

#[test]
fn only_the_driver_includes_the_runtime_header() {
    let workspace = Workspace::with(&[("a.cu", "")]);
    assert!(workspace.chevronc("-E a.cu").success().contains("cudaMalloc"));
    assert!(!workspace.chevronc("-cc1 -E a.cu").success().contains("cudaMalloc"));
}

#[test]
fn standard_input_is_an_input() {
    let workspace = Workspace::with(&[("text", "__FILE__ __DATE__")]);
    let mut command = workspace.chevronc_command("-E -P -x c -");
    command.stdin(File::open(workspace.path("text")).unwrap()).env("SOURCE_DATE_EPOCH", "0");
    assert!(Finished::run(&mut command).success().ends_with("\"<stdin>\" \"Jan  1 1970\"\n"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let workspace = Workspace::with(&[("a.cu", "")]);
    let finished = Finished::run(workspace.chevronc_command("-E a.cu").stdout(writer));
    assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""));
}

const ANSWER: &str = "!s32i = !cir.int<s, 32>
cir.func @main() -> !s32i {
  %answer = cir.const #cir.int<42> : !s32i
  cir.return %answer : !s32i
}";

#[test]
fn results_are_named_as_clang_names_them() {
    let workspace = Workspace::with(&[("src/a.b.cir", ANSWER)]);
    for (flags, name, start) in [
        ("-c", "a.b.o", &b"\x7fELF"[..]),
        ("-c -emit-llvm", "a.b.bc", b"BC\xc0\xde"),
        ("-S -emit-llvm", "a.b.ll", b"; ModuleID"),
        ("-S -emit-cir", "a.b.cir", b"!s32i"),
        ("-S -O2", "a.b.s", b"\t."),
    ] {
        assert_eq!(workspace.chevronc(&format!("{flags} src/a.b.cir")).success(), "");
        assert!(workspace.read(name).starts_with(start), "{name}");
    }
    workspace.tool("cc", "a.b.o -o answer").success();
    workspace.tool(workspace.path("answer"), "").failure(42);
}

#[test]
fn printed_cir_compiles_as_its_source_does() {
    let workspace = Workspace::with(&[("source.cir", ANSWER)]);
    let expected = workspace.chevronc("-emit-llvm source.cir").success();
    for flags in ["", "-g", "-clangir-disable-passes"] {
        workspace.chevronc(&format!("-emit-cir {flags} source.cir -o a.cir")).success();
        assert_eq!(workspace.chevronc("-emit-llvm a.cir").success(), expected);
    }
    let dumps = workspace.chevronc("-emit-llvm --print-after-all a.cir").stderr;
    assert!(dumps.contains("IR Dump After flatten"), "{dumps}");
}

#[test]
fn an_error_in_cir_shows_its_line() {
    let messages = Workspace::with(&[("a.cir", "\n  nonsense\n")]).chevronc("-emit-llvm a.cir").failure(1);
    assert!(messages.starts_with("a.cir:2:3: error: ") && messages.contains("2 |   nonsense"), "{messages}");
}
