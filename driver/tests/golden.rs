//! `chevronc test`, and the project's own goldens.

use crate::support::{Finished, Workspace, repository};

const MODULE: &str = r#"!s8i = !cir.int<s, 8>
cir.global "private" constant cir_private @".str.4" = #cir.const_array<"hi", trailing_zeros> : !cir.array<!s8i x 3>
cir.func @_Z5greetv() -> !cir.ptr<!s8i> attributes {nothrow} {
  %text = cir.get_global @".str.4" : !cir.ptr<!s8i>
  cir.return %text : !cir.ptr<!s8i>
}
"#;

/// The report of a call that must have ended with `closing` and the status that goes with it.
#[track_caller]
fn report(finished: Finished, closing: &str) -> String {
    assert_eq!(finished.stdout.lines().last(), Some(closing), "{finished:#?}");
    assert_eq!(finished.status, Some(i32::from(!closing.ends_with(" 0 failed"))), "{finished:#?}");
    finished.stdout
}

fn text(workspace: &Workspace, name: &str) -> String {
    String::from_utf8(workspace.read(name)).unwrap()
}

#[test]
fn the_projects_goldens_match() {
    let finished =
        Finished::run(Workspace::with(&[]).chevronc_command("test tests/golden").current_dir(repository()));
    assert_eq!(finished.status, Some(0), "{}{}", finished.stdout, finished.stderr);
}

#[test]
fn a_golden_is_missing_then_blessed_then_matched_then_missed() {
    let workspace = Workspace::with(&[("cases/a.cir", MODULE)]);
    let missing = report(workspace.chevronc("test cases"), "0 passed, 1 failed");
    assert!(missing.contains("'cases/a.cir.golden' is missing; --bless writes it"), "{missing}");
    let blessed = workspace.chevronc("test cases --bless").success();
    assert_eq!(blessed, "BLESSED cases/a.cir.golden\n1 passed, 0 failed\n");
    assert_eq!(workspace.chevronc("test cases cases/a.cir --bless").success(), "1 passed, 0 failed\n");

    workspace.write("cases/a.cir", MODULE.replace("\"hi\"", "\"ho\""));
    let differing = report(workspace.chevronc("test cases"), "0 passed, 1 failed");
    let has_line = |sign, word| differing.lines().any(|line| line.starts_with(sign) && line.contains(word));
    assert!(has_line("-  cir.global", "\"hi\"") && has_line("+  cir.global", "\"ho\""), "{differing}");
}

#[test]
fn goldens_outlast_moves_unrelated_edits_and_windows_editors() {
    let directives = "// GOLDEN cir:\n// GOLDEN llvm: -emit-llvm\n// KEEP: greet\n";
    let workspace = Workspace::with(&[("old/a.cir", &format!("{directives}{MODULE}"))]);
    workspace.chevronc("test old --bless").success();

    let earlier = "cir.global cir_private @\".str\" = #cir.zero : !cir.array<!cir.float x 1>\n\
                   cir.func @other() attributes {cold} { cir.return }\n";
    workspace
        .write("new place/-b.cir", format!("{earlier}{directives}{}", MODULE.replace(".str.4", ".str.9")));
    for run in ["cir", "llvm"] {
        let golden = text(&workspace, &format!("old/a.cir.{run}.golden"));
        assert!(golden.contains("\"hi"), "{golden}");
        workspace.write(
            &format!("new place/-b.cir.{run}.golden"),
            format!("\u{feff}{}", golden.trim_end().replace('\n', "\r\n")),
        );
    }
    report(workspace.chevronc("test 'new place' -j 1"), "2 passed, 0 failed");
}

#[test]
fn blessing_cannot_hide_a_failure() {
    let workspace = Workspace::with(&[
        ("broken.cir", "cir.leap"),
        ("misnamed.cir", &format!("// KEEP: great\n{MODULE}")),
        ("silent.cir", &format!("// DIAGNOSTICS:\n{MODULE}")),
        ("wrong_flag.cir", &format!("// DIAGNOSTICS: -no-such-flag\n{MODULE}")),
    ]);
    let report = report(workspace.chevronc("test . --bless"), "0 passed, 4 failed");
    for reason in ["broken.cir:1:1: error:", "did you mean 'greet'?", "and there are none", "exit status: 2"]
    {
        assert!(report.contains(reason), "{reason} is not in {report}");
    }
    assert_eq!(std::fs::read_dir(workspace.path("")).unwrap().count(), 4);
}

#[test]
fn diagnostics_quote_their_line_in_place_of_its_number() {
    let case = "// DIAGNOSTICS:\ncir.func @f() {\n\tcir.scope { cir.leap }\n}\n";
    let workspace = Workspace::with(&[("a.cir", case)]);
    workspace.chevronc("test a.cir --bless").success();
    let expected =
        "a.cir: error: unknown operation 'cir.leap'\n    cir.scope { cir.leap }\n                ^\n";
    assert_eq!(text(&workspace, "a.cir.golden"), expected);
    workspace.write("a.cir", format!("// A new line.\n{case}"));
    report(workspace.chevronc("test a.cir"), "1 passed, 0 failed");
}

#[test]
fn a_path_with_no_case_fails() {
    let workspace = Workspace::with(&[("empty/notes.txt", ""), ("empty/Inputs/helper.cu", "")]);
    let report = report(workspace.chevronc("test empty absent"), "0 passed, 2 failed");
    assert!(
        report.contains("FAIL empty: it holds no case") && report.contains("FAIL absent: cannot read it"),
        "{report}"
    );
    workspace.chevronc("test").failure(2);
}

#[test]
fn run_lines_go_through_filecheck_and_paths_stay_text() {
    let script = "// RUN: %chevronc opt %s \\\n// RUN:   -o %t.cir\n\
                  // RUN: FileCheck --input-file=\"%t.cir\" '%s'\n\
                  // RUN: not %clang_cc1 -emit-cir %S/Inputs/bad.cir -o - 2>&1 | FileCheck %s --check-prefix=BAD\n\
                  // RUN: test \"$(printf %%s 'a')\" = a\n\
                  // CHECK: cir.func @_Z5greetv()\n// BAD: bad.cir:1:1: error:\n";
    let folder = "it's \"a\" $HOME; %s";
    let workspace = Workspace::with(&[
        (&format!("{folder}/a.cir"), &format!("{script}{MODULE}")),
        (&format!("{folder}/Inputs/bad.cir"), "cir.leap"),
    ]);
    report(workspace.chevronc("test ."), "1 passed, 0 failed");

    workspace.write(&format!("{folder}/a.cir"), format!("{script}{}", MODULE.replace("greet", "other")));
    let report = report(workspace.chevronc("test . --bless"), "0 passed, 1 failed");
    assert!(report.contains("line 3 failed") && report.contains("expected string not found"), "{report}");
}

#[test]
fn a_failure_anywhere_in_a_run_line_counts() {
    let commands =
        ["false | true", "false; true", "not true", "not no-such-program", "not sh -c 'kill -SEGV $$'"];
    let workspace = Workspace::with(&[]);
    for (index, command) in commands.iter().enumerate() {
        workspace.write(&format!("{index}.cu"), format!("// RUN: {command}\n"));
    }
    report(workspace.chevronc("test ."), "0 passed, 5 failed");
}

#[test]
fn another_compiler_is_held_to_the_interface_of_a_golden() {
    let golden = "define dso_local void @set(ptr noundef %to) #{ nounwind } {\nentry:\n  %to.addr = alloca ptr, align 8\n  \
                  store ptr %to, ptr %to.addr, align 8\n  ret void\n}\n";
    let workspace = Workspace::with(&[
        ("a.c", "// GOLDEN: -emit-llvm\n// KEEP: set\nvoid set(int *to) {}\n"),
        ("a.c.golden", golden),
        ("only_ours.cir", MODULE),
    ]);
    let call = "test . --compiler=/usr/lib/llvm-22/bin/clang";
    assert!(report(workspace.chevronc(call), "1 passed, 0 failed").contains("SKIP ./only_ours.cir"));
    workspace.write("a.c.golden", golden.replace("ptr noundef", "i64"));
    report(workspace.chevronc(call), "0 passed, 1 failed");
    workspace.chevronc(&format!("{call} --bless")).failure(2);
    assert!(workspace.chevronc("test . --compiler=./absent").failure(1).contains("cannot run './absent'"));
}

const CLANG: &str = "--compiler=/usr/lib/llvm-22/bin/clang";

#[test]
fn clang_agrees_on_kernels_with_no_sdk_and_finds_a_wrong_address() {
    let case = "// GOLDEN cuda: -x cuda -emit-llvm\n// GOLDEN hip: -emit-llvm\n// GOLDEN cpu: --offload-arch=cpu -emit-llvm\n\
                // DIAGNOSTICS call: -DCALL\n\
                int add(int a, int b) { return a + b; }\n\
                __global__ void fill(int *out) {}\n\
                void *address() { return (void *)fill; }\n\
                #ifdef CALL\nvoid call() { fill(0); }\n#endif\n";
    let workspace = Workspace::with(&[("a.hip", case)]);
    workspace.chevronc("test . --bless").success();
    let call = format!("test . {CLANG}");
    assert!(report(workspace.chevronc(&call), "3 passed, 0 failed").contains("SKIP ./a.hip [cpu]"));

    workspace.write("a.hip", case.replace("(void *)fill", "0"));
    let report = report(workspace.chevronc(&format!("{call} --filter=hip]")), "0 passed, 1 failed");
    assert!(report.contains("\n-  mentions @_Z4fillPi\n"), "{report}");
}

#[test]
fn clang_is_given_our_headers_and_may_share_destructors() {
    let case = "// GOLDEN cuda: -x cuda -emit-llvm\n// GOLDEN hip: -emit-llvm -O2\n\
                #include <cuda_runtime.h>\n\
                struct Inline { virtual ~Inline() {} } first;\n\
                struct Base { Base(char); virtual ~Base(); };\nBase::Base(char) {}\nBase::~Base() {}\n\
                struct Shared : virtual Inline { Shared(); };\nShared::Shared() {}\n\
                struct Derived : Base { ~Derived(); };\nDerived::~Derived() {}\n\
                __global__ void sum(float4 *p) { atomicAdd(&p->x, sqrtf(__shfl_xor_sync(__activemask(), p->y, 1))); }\n\
                void start(float4 *p) { cudaMalloc(&p, 16); sum<<<1, 32>>>(p); }\n";
    let workspace = Workspace::with(&[("a.hip", case)]);
    workspace.chevronc("test . --bless").success();
    let call = format!("test . {CLANG}");
    report(workspace.chevronc(&call), "2 passed, 0 failed");
    workspace.write("a.hip", case.replace("virtual ~Inline() {}", "virtual void other() {}"));
    report(workspace.chevronc(&format!("{call} --filter=cuda]")), "0 passed, 1 failed");
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    let case = |edit: &str| {
        let loops = "for (int i = 0; i < n; i++) if (p[i] > 1) s += p[i];\n".repeat(6);
        format!(
            "// GOLDEN cir:\n// GOLDEN llvm: -emit-llvm\nvoid say(const char *);\n\
             int sum(int *p, int n) {{ {edit} int s = 0;\n{loops} say(\"a\"); say(\"b\"); return s; }}\n"
        )
    };
    let workspace = Workspace::with(&[("a.c", &case(""))]);
    workspace.chevronc("test . --bless").success();
    let before = ["cir", "llvm"].map(|run| text(&workspace, &format!("a.c.{run}.golden")));
    workspace.write("a.c", case("int more = 0; if (n) say(\"c\");"));
    let report = report(workspace.chevronc("test ."), "0 passed, 2 failed");
    assert!(!report.contains("\n- "), "{report}");

    workspace.chevronc("test . --bless").success();
    for (run, before) in ["cir", "llvm"].into_iter().zip(before) {
        let after = text(&workspace, &format!("a.c.{run}.golden"));
        let mut rest = after.lines();
        assert!(before.lines().all(|line| rest.any(|later| later == line)), "{before}\n{after}");
    }
}

#[test]
fn a_golden_states_its_form_and_the_first_form_still_passes() {
    let workspace = Workspace::with(&[("a.cir", &format!("// KEEP: greet\n{MODULE}"))]);
    workspace.chevronc("test . --bless").success();
    let golden = text(&workspace, "a.cir.golden");
    let unmarked = golden.strip_prefix("// chevronc golden, form 2\n").unwrap();
    assert!(unmarked.contains("cir.return %get_global"), "{golden}");
    workspace.write("a.cir.golden", unmarked.replace("%get_global", "%0"));
    assert_eq!(workspace.chevronc("test . --bless").success(), "1 passed, 0 failed\n");
    workspace.write("a.cir.golden", golden.replace("form 2", "form 3"));
    assert!(report(workspace.chevronc("test . --bless"), "0 passed, 1 failed").contains("a newer chevronc"));
}

#[test]
fn a_golden_that_no_run_owns_fails() {
    let workspace = Workspace::with(&[("a.cir", MODULE), ("Inputs/data.golden", "")]);
    workspace.chevronc("test . --bless").success();
    report(workspace.chevronc("test a.cir a.cir.golden"), "1 passed, 0 failed");
    workspace.write("a.cir.old.golden", "");
    workspace.write("gone.cir.golden", "");
    let whole = report(workspace.chevronc("test . --bless"), "1 passed, 2 failed");
    assert!(whole.contains("FAIL ./gone.cir.golden: this golden has no case"), "{whole}");
    let single = report(workspace.chevronc("test a.cir"), "1 passed, 1 failed");
    assert!(single.contains("a.cir.old.golden: no run of"), "{single}");
}

#[test]
fn conditions_skip_a_run_or_expect_it_to_fail() {
    let workspace = Workspace::with(&[
        ("gpu.cu", "// REQUIRES: gpu, x86-registered-target\n// RUN: false\n"),
        ("not_ours.cu", "// UNSUPPORTED: chevronc\n// RUN: false\n"),
        ("wanted.cir", &format!("// XFAIL: !gpu\n{MODULE}")),
        ("wanted.cir.golden", "what it should print\n"),
    ]);
    let shown = report(workspace.chevronc("test . --bless"), "0 passed, 0 failed");
    assert!(
        shown.contains("SKIP ./gpu.cu [RUN]: REQUIRES: gpu")
            && shown.contains("2 skipped, 1 failed as expected"),
        "{shown}"
    );
    assert_eq!(text(&workspace, "wanted.cir.golden"), "what it should print\n");

    report(workspace.chevronc("test . --bless --feature=gpu"), "1 passed, 1 failed");
    assert!(report(workspace.chevronc("test ."), "0 passed, 1 failed").contains("it passes, but XFAIL"));
}

#[test]
fn a_filter_chooses_runs_and_must_choose_one() {
    let workspace = Workspace::with(&[("a.cir", &format!("// GOLDEN one:\n// GOLDEN two:\n{MODULE}"))]);
    let blessed = workspace.chevronc("test a.cir --bless --filter=two").success();
    assert_eq!(blessed, "BLESSED a.cir.two.golden\n1 passed, 0 failed\n");
    report(workspace.chevronc("test a.cir --filter=one"), "0 passed, 1 failed");
    assert!(workspace.chevronc("test . --filter=three").failure(1).contains("no run matches"));
    workspace.chevronc("test . '--filter=('").failure(2);
}

#[test]
fn the_time_limit_ends_a_whole_pipeline() {
    let script = "// XFAIL: *\n// RUN: (echo $BASHPID > %S/id; exec sleep 100) | cat\n";
    let workspace = Workspace::with(&[("a.cu", script)]);
    assert!(
        report(workspace.chevronc("test . --timeout=1.5"), "0 passed, 1 failed")
            .contains("timed out after 1.5 s")
    );
    let state = || std::fs::read_to_string(format!("/proc/{}/stat", text(&workspace, "id").trim()));
    let has_ended = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        state().map_or(true, |state| state.contains(") Z "))
    };
    assert!((0..250).any(has_ended), "{:?}", state());
}

#[test]
fn a_junit_report_has_every_run_and_keeps_text_as_text() {
    let workspace = Workspace::with(&[
        ("<a&b>.cu", "// RUN: printf '\\033]]>'; false\n"),
        ("passes.cu", "// RUN: true\n"),
        ("skipped.cu", "// REQUIRES: gpu\n"),
    ]);
    report(workspace.chevronc("test . --junit=reports/all.xml"), "1 passed, 1 failed");
    let xml = text(&workspace, "reports/all.xml");
    let parts = [
        r#"<testsuite name="chevronc" tests="3" failures="1" errors="0" skipped="1""#,
        r#"name="./&lt;a&amp;b&gt;.cu [RUN]""#,
        "\u{fffd}]]&gt;</failure>",
        r#"<skipped message="REQUIRES: gpu"/>"#,
    ];
    assert!(parts.iter().all(|part| xml.contains(part)), "{xml}");
}

const CALLS: &str = "struct Pair { int a, b; };\n\
                     __device__ int total;\n\
                     __host__ __device__ int unrelated() { return 7; }\n\
                     __host__ __device__ inline int leaf(Pair pair) { return pair.a; }\n\
                     static __host__ __device__ int middle(int x) { return leaf({x, 2}); }\n\
                     __global__ void top() { total = middle(unrelated()); }\n";

#[test]
fn keep_takes_ptx_and_follows_calls() {
    let directives = "// GOLDEN alone: --ptx -O0\n// KEEP alone: middle\n\
                      // GOLDEN calls: --ptx -O0\n// KEEP calls: --follow-calls middle\n";
    let workspace = Workspace::with(&[("a.cu", &format!("{directives}{CALLS}"))]);
    workspace.chevronc("test . --bless").success();
    for (run, count) in [("alone", 1), ("calls", 2)] {
        let golden = text(&workspace, &format!("a.cu.{run}.golden"));
        assert_eq!(golden.matches(".func ").count(), count, "{golden}");
    }
    let earlier = "__global__ void earlier(int *p) { if (*p) printf(\"%d\", *p); }\n";
    workspace.write("a.cu", format!("{directives}{earlier}{CALLS}"));
    report(workspace.chevronc("test ."), "2 passed, 0 failed");
    workspace.write("a.cu", format!("{directives}{}", CALLS.replace("pair.a", "pair.b")));
    assert!(report(workspace.chevronc("test ."), "1 passed, 1 failed").contains("[calls]"));
}

#[test]
fn only_prints_a_module_of_the_named_functions() {
    let workspace = Workspace::with(&[("a.hip", &format!("{CALLS}int outer() {{ return middle(1); }}\n"))]);
    for (flags, bodies) in
        [("--only=outer", 1), ("-g --only=outer --only='lea*'", 2), ("--only=outer --follow-calls", 3)]
    {
        workspace.chevronc(&format!("-emit-llvm {flags} a.hip -o part.ll")).success();
        workspace.tool("/usr/lib/llvm-22/bin/llvm-as", "part.ll").success();
        workspace.chevronc(&format!("-emit-cir {flags} a.hip -o part.cir")).success();
        for printed in [text(&workspace, "part.ll"), workspace.chevronc("-emit-llvm part.cir").success()] {
            assert_eq!(printed.matches("\ndefine ").count(), bodies, "{printed}");
            assert!(!printed.contains("unrelated"), "{printed}");
        }
    }
    assert!(workspace.chevronc("-emit-cir --only=outre a.hip").failure(1).contains("did you mean 'outer'?"));
    assert!(workspace.chevronc("-c --only=outer a.hip").failure(2).contains("applies to printed IR"));
}

#[test]
fn only_knows_the_cpu_devices_symbols_and_every_letter() {
    let text =
        "__global__ void größe(int *p) { p[threadIdx.x] = 1; }\nextern \"C\" __global__ void plain() {}\n";
    let workspace = Workspace::with(&[("a.cu", text)]);
    for (flags, bodies) in [
        ("--cuda-device-only --only=plain", 1),
        ("--cuda-device-only --only=größe", 1),
        ("--cuda-device-only --only=_Z7größePi", 1),
        ("--cuda-device-only --only=größe -O2", 3),
        ("--only=größe", 1),
    ] {
        let printed = workspace.chevronc(&format!("-emit-llvm {flags} a.cu")).success();
        assert_eq!(printed.matches("\ndefine ").count(), bodies, "{flags}: {printed}");
    }
}
