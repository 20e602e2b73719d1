//! The cache of system headers, as builds meet it.

use super::{HELLO, shell, with_names};

const PROGRAM: &str = r#"
    #include <vector>
    #define COUNT 3
    #include <algorithm>
    __global__ void twice(int *values) { values[threadIdx.x] *= 2; }
    int most() { std::vector<int> values(COUNT); return *std::max_element(values.begin(), values.end()); }"#;

#[test]
fn results_rules_and_messages_are_the_same_with_and_without_it() {
    let mistake = format!("{PROGRAM}\nstruct Plain {{}}; Plain least(Plain a) {{ return std::min(a, a); }}");
    let workspace = with_names(&[("good.cu", PROGRAM), ("bad.cu", &mistake)]);
    let line = "mkdir $name; chevronc -g -c -MD -MF $name/rule good.cu && mv good.o $name
                chevronc -fsyntax-only bad.cu 2> $name/messages";
    let each = format!(
        "export CHEVRONC_CACHE=off; name=off; {line}
         test ! -e off/cache; CHEVRONC_CACHE=cache; for name in cold warm; do {line}; ls -i cache > $name.list; done
         diff -r off cold && diff -r off warm && diff cold.list warm.list && cat warm.list off/rule off/messages"
    );
    let printed = shell(&workspace, &each).success();
    for expected in [".headers", "/usr/include/stdio.h", "error:"] {
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn it_lies_with_the_users_other_caches() {
    let workspace = with_names(&[("hello.cu", HELLO)]);
    let line = "unset CHEVRONC_CACHE XDG_CACHE_HOME; export HOME=$PWD/home
                CHEVRONC_CACHE=off chevronc run hello.cu && CHEVRONC_CACHE_SIZE=0 chevronc run hello.cu &&
                test ! -e home && test ! -e off &&
                chevronc run hello.cu && XDG_CACHE_HOME=$PWD/caches chevronc run hello.cu &&
                stat -c %a home/.cache/chevronc caches/chevronc";
    assert_eq!(shell(&workspace, line).success(), "hello\n".repeat(4) + "700\n700\n");
}

#[test]
fn a_limit_on_the_size_of_files_does_not_end_a_compile() {
    let workspace = with_names(&[("hello.cu", HELLO)]);
    let line = "ulimit -f 8; CHEVRONC_CACHE=cache chevronc run hello.cu";
    assert_eq!(shell(&workspace, line).success(), "hello\n");
}

/// The cache is too small for all the variants, so entries are removed while others read them.
#[test]
fn two_hundred_compiles_share_one() {
    let source = "#include <stdio.h>\n#include <assert.h>\n#include <string.h>\n\
                  int main(void) { assert(EOF < 0); return strlen(\"\") + BUFSIZ; }";
    let workspace = with_names(&[("main.c", source)]);
    let line = r#"
        flags=(-DUNRELATED -DNDEBUG -D_GNU_SOURCE -std=c99)
        for kind in 0 1 2 3; do CHEVRONC_CACHE=off chevronc -emit-llvm ${flags[kind]} main.c -o $kind.ll; done
        export CHEVRONC_CACHE=cache CHEVRONC_CACHE_SIZE=400K
        for job in {1..200}; do
            chevronc -emit-llvm ${flags[job % 4]} main.c | cmp - $((job % 4)).ll && echo same &
        done
        wait
        test $(cat cache/* | wc -c) -le 409600 -a $(ls cache | wc -l) -gt 0"#;
    assert_eq!(shell(&workspace, line).success(), "same\n".repeat(200));
}
