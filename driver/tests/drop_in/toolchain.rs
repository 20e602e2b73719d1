//! Which compiler chevronc claims to be, and which C++ library it uses.

use super::{HELLO, shell, with_names};

const VERSION: &str = "#include <bits/c++config.h>\nVERSION\n";

#[test]
fn flags_choose_a_library_in_any_of_its_layouts() {
    let workspace = with_names(&[
        ("version.cpp", VERSION),
        ("debian/include/c++/9/backward/strstream", ""),
        ("debian/include/c++/10/backward/strstream", ""),
        ("debian/include/c++/v1/vector", ""),
        ("debian/include/x86_64-linux-gnu/c++/9/bits/c++config.h", "#define VERSION nine"),
        ("debian/include/x86_64-linux-gnu/c++/10/bits/c++config.h", "#define VERSION ten"),
        ("debian/bin/x86_64-linux-gnu-g++-9", ""),
        ("fedora/include/c++/14/x86_64-redhat-linux/bits/c++config.h", "#define VERSION fedora"),
        (
            "conda/lib/gcc/x86_64-conda-linux-gnu/15.2.0/include/c++/x86_64-conda-linux-gnu/bits/c++config.h",
            "#define VERSION conda",
        ),
        (
            "older/x86_64-conda-linux-gnu/include/c++/12.3.0/x86_64-conda-linux-gnu/bits/c++config.h",
            "#define VERSION older",
        ),
    ]);
    shell(&workspace, "chmod +x debian/bin/*; ln -s x86_64-linux-gnu-g++-9 debian/bin/g++; mkdir conda/bin")
        .success();
    for (flags, expected) in [
        ("--gcc-toolchain=debian", "ten"),
        ("--gcc-toolchain=fedora", "fedora"),
        ("--gcc-toolchain conda", "conda"),
        ("--gcc-toolchain=older -ccbin debian/bin", "older"),
        ("-ccbin debian/bin/g++", "nine"),
        ("-ccbin x86_64-linux-gnu-g++-9", "nine"),
        ("--compiler-bindir=conda/bin", "conda"),
        ("-ccbin no-such-compiler", "VERSION"),
    ] {
        let line = format!("PATH=$PATH:$PWD/debian/bin chevronc -xc++ -E -P {flags} version.cpp | tail -1");
        assert_eq!(shell(&workspace, &line).success().trim(), expected, "{flags}");
    }
    let message = shell(&workspace, "chevronc --gcc-toolchain=bin version.cpp").failure(2);
    assert!(message.contains("no headers of libstdc++"), "{message}");
}

#[test]
fn a_chosen_library_is_the_one_that_is_linked_and_run() {
    let workspace = with_names(&[
        ("gcc/include/c++/99/x86_64-pc-linux-gnu/bits/c++config.h", ""),
        ("library.c", "int only_in_this_library(void) { return 42; }"),
        ("main.c", "int only_in_this_library(void); int main(void) { return only_in_this_library() - 42; }"),
    ]);
    let line =
        "mkdir gcc/lib64 && gcc -shared -Wl,-soname=libstdc++.so.6 library.c -o gcc/lib64/libstdc++.so.6 &&
                chevronc run --gcc-toolchain=gcc main.c && chevronc --gcc-toolchain=gcc main.c && ./a.out";
    shell(&workspace, line).success();
}

#[test]
fn without_the_library_only_a_program_that_needs_it_fails() {
    let workspace = with_names(&[("hello.cu", HELLO), ("list.cu", "#include <list>")]);
    assert_eq!(shell(&workspace, "chevronc run -nostdinc++ hello.cu").success(), "hello\n");
    let message = shell(&workspace, "chevronc -c -nostdinc++ list.cu").failure(1);
    assert!(message.contains("install the package g++"), "{message}");
}

#[test]
fn a_program_in_memory_shares_a_librarys_thread_local_variables() {
    let source = r#"
        #include <cstdio>
        #include <mutex>
        #include <thread>
        std::once_flag first, second;
        int main() {
            std::thread([] { std::call_once(first, [] { std::puts("other"); }); }).join();
            for (auto *flag : {&first, &second, &second}) std::call_once(*flag, [] { std::puts("main"); });
        }"#;
    let workspace = with_names(&[("once.cpp", source)]);
    for level in ["-O0", "-O2"] {
        assert_eq!(
            shell(&workspace, &format!("chevronc run -xc++ {level} once.cpp")).success(),
            "other\nmain\n"
        );
    }
}

#[test]
fn a_program_in_memory_finds_what_its_assembly_defines() {
    let source = r#"
        asm(".globl answer; answer: movl $42, %eax; ret\n.globl again\n.set again, answer");
        int answer(void), again(void), answers(void);
        int main(void) { return answer() + NEXT() - 84; }"#;
    let workspace = with_names(&[("main.c", source)]);
    shell(&workspace, "chevronc run -DNEXT=again main.c").success();
    let message = shell(&workspace, "chevronc run -DNEXT=answers main.c").failure(1);
    assert!(message.contains("undefined reference to 'answers'"), "{message}");
}

#[test]
fn cmake_takes_it_for_clang_and_mixes_it_with_gcc() {
    let list = "cmake_minimum_required(VERSION 3.20)\nproject(app C CXX)\n\
                set(CMAKE_CXX_STANDARD 14)\nfind_package(Threads REQUIRED)\n\
                add_library(number SHARED number.c)\nadd_library(text STATIC text.cpp)\n\
                add_executable(app main.cpp)\ntarget_link_libraries(app number text Threads::Threads)\n\
                message(NOTICE \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SIZEOF_VOID_P}\")\n";
    let main = r#"
        #include <stdio.h>
        extern "C" int number(void);
        const char *text();
        int main() { printf("%d %s %ld", number(), text(), __cplusplus); }"#;
    let workspace = with_names(&[
        ("CMakeLists.txt", list),
        ("number.c", "int number(void) { return 7; }"),
        ("text.cpp", "const char *text() { return \"days\"; }"),
        ("main.cpp", main),
    ]);
    for (c, kind) in [("chevronc", "Release"), ("gcc", "Debug")] {
        let configure = format!("CC={c} CXX=chevronc cmake -G Ninja -B {kind} -DCMAKE_BUILD_TYPE={kind}");
        let finished = shell(&workspace, &format!("{configure} >&2 && ninja -C {kind} >&2 && {kind}/app"));
        assert!(finished.stderr.contains("Clang 22.1.0 8"), "{}", finished.stderr);
        assert_eq!(finished.success(), "7 days 201402");
    }
}
