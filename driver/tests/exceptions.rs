//! Exceptions that end a program, cross to and from g++'s code, or meet the device.

use std::os::unix::process::ExitStatusExt;

use crate::support::{Finished, Workspace};

const UNCAUGHT: &str = r#"
    #include <stdio.h>
    #include <exception>
    struct Failure : std::exception { const char *what() const noexcept override { return "no memory"; } };
    struct Local { ~Local() { puts("destroyed"); } };
    void fail() { Local local; printf("so far"); throw Failure(); }
    void promise() noexcept { fail(); }
"#;

fn assert_terminates(rest: &str, flags: &str) -> String {
    let workspace = Workspace::with(&[("a.cpp", &format!("{UNCAUGHT} {rest}"))]);
    let output = workspace.chevronc_command(&format!("run {flags} a.cpp")).output().unwrap();
    let (signal, Finished { stdout, stderr, .. }) = (output.status.signal(), output.into());
    assert_eq!(signal, Some(libc::SIGABRT), "{stderr}");
    assert_eq!(stderr, "terminate called after throwing an instance of 'Failure'\n  what():  no memory\n");
    stdout
}

#[test]
fn the_handlers_that_tidy_a_container_need_no_llvm() {
    let source = "#include <string>
        #include <vector>
        int main() { std::vector<std::string> list(2); list.push_back(\"a\"); return list.size() - 3; }";
    Workspace::with(&[("a.cpp", source)]).chevronc("run --backend=cranelift a.cpp").success();
}

#[test]
fn a_stream_catches_what_its_buffer_throws() {
    let source = "#include <ostream>
        struct Local { ~Local() { puts(\"destroyed\"); } };
        struct Full : std::streambuf { int overflow(int) override { Local local; throw 1; } };
        int main() { Full full; std::ostream out(&full); out.put('x'); return !out.bad(); }";
    assert_eq!(Workspace::with(&[("a.cpp", source)]).chevronc("run a.cpp").success(), "destroyed\n");
}

#[test]
fn a_program_that_catches_nothing_stays_on_cranelift() {
    let rest = "void unused() { try { fail(); } catch (...) {} } int main() { promise(); }";
    assert_eq!(assert_terminates(rest, "--backend=cranelift"), "so far");
    assert_eq!(assert_terminates(rest, "-O2"), "so far");
}

#[test]
fn an_exception_that_no_handler_matches_ends_the_program() {
    let caught_elsewhere = "int attempt() { try { fail(); } catch (int) {} return 0; }";
    for rest in [
        "int main() { attempt(); }",
        "int early = attempt(); int main() {}",
        r#"extern "C" int atexit(int (*)()); int main() { atexit(attempt); }"#,
    ] {
        assert_eq!(assert_terminates(&format!("{caught_elsewhere} {rest}"), ""), "so far");
    }
}

#[test]
fn no_exception_leaves_a_noexcept_function_or_a_destructor_that_unwinding_runs() {
    for main in [
        "int main() { try { promise(); } catch (...) {} }",
        "struct Bad { ~Bad() { fail(); } }; int main() { try { Bad(); } catch (...) {} }",
        "struct Bad { ~Bad() noexcept(false) { fail(); } }; int main() { try { Bad bad; throw 1; } catch (...) {} }",
    ] {
        // Whether destructors run first is left to the implementation.
        assert!(assert_terminates(main, "").starts_with("so far"));
    }
}

#[test]
fn exceptions_cross_to_and_from_gccs_code() {
    let shared = r#"
        #include <stdio.h>
        struct Base { virtual ~Base() {} int code = 7; };
        struct Local { const char *name; ~Local() { printf("~%s ", name); } };
        void raise_here(), pass_on(), raise_again();"#;
    let thrower = r#"
        #include "shared.h"
        struct Derived : Base {};
        void raise_here() { Local local{"thrower"}; throw Derived(); }
        void raise_again() { try { pass_on(); } catch (Base &base) { base.code++; throw; } }"#;
    let catcher = r#"
        #include "shared.h"
        void pass_on() { Local local{"between"}; raise_here(); }
        int main() { try { raise_again(); } catch (const Base &base) { printf("%d", base.code); } }"#;
    let workspace =
        Workspace::with(&[("shared.h", shared), ("thrower.cpp", thrower), ("catcher.cpp", catcher)]);
    workspace.tool("g++", "-c thrower.cpp catcher.cpp").success();
    for inputs in ["thrower.o catcher.cpp", "-O2 thrower.cpp catcher.o", "thrower.cpp catcher.cpp"] {
        let output = workspace.chevronc(&format!("run {inputs}")).success();
        assert_eq!(output, "~thrower ~between 8", "with {inputs}");
    }
}

#[test]
fn the_device_refuses_exceptions_only_in_code_that_it_needs() {
    let source = "__host__ __device__ void check(int value) {\n  STATEMENT\n}\n\
        __global__ void kernel() { USE; }\nint main() { try { check(1); } catch (int) { return 0; } return 1; }";
    let workspace = Workspace::with(&[]);
    for (keyword, statement) in [("throw", "throw value;"), ("try", "try { throw 1; } catch (char) {}")] {
        workspace.write("a.cu", format!("inline {}", source.replace("STATEMENT", statement)));
        workspace.chevronc("run -DUSE= a.cu").success();
        let errors = workspace.chevronc("run -DUSE=check(1) a.cu").failure(1);
        assert!(errors.contains(&format!("device code does not support '{keyword}'")), "{errors}");
        assert!(errors.contains("a.cu:2:3"), "{errors}");
    }
}

#[test]
fn exceptions_can_be_disabled() {
    let workspace = Workspace::with(&[("a.cpp", "void fail() { throw 1; }")]);
    for flags in ["-fno-exceptions -emit-llvm", "-cc1 -emit-llvm -o -"] {
        let errors = workspace.chevronc(&format!("{flags} a.cpp")).failure(1);
        assert!(errors.contains("cannot use 'throw' with exceptions disabled"), "{errors}");
    }
    assert!(
        workspace.chevronc("-cc1 -fcxx-exceptions -emit-llvm -o - a.cpp").success().contains("__cxa_throw")
    );
}

#[test]
fn calls_that_cannot_throw_get_no_landing_pad() {
    let source = "void promised() noexcept; struct Local { ~Local(); };
        void recursive(int depth) { if (depth) recursive(depth - 1); promised(); }
        void quiet() noexcept { Local local; recursive(3); }";
    let code = Workspace::with(&[("a.cpp", source)]).chevronc("-emit-llvm a.cpp").success();
    assert!(code.contains("@_Z5quietv") && !code.contains("personality"), "{code}");
}
