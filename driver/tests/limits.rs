//! Input past each limit of docs/limits.md gets an ordinary error, under a cap on memory and time.

use crate::support::{Finished, Workspace, compiler};

const KILOBYTES_TOUCHED: u64 = 500_000;
/// The hard cap, which also counts what the stack and the allocator merely reserve.
const BYTES_RESERVED: u64 = 2 << 30;
/// Of processor time. An unoptimised compiler is ten times slower, and shares the caches with other tests.
const SECONDS: u32 = if cfg!(debug_assertions) { 60 } else { 2 };

#[track_caller]
fn assert_refused(source: &str, message: &str) {
    let workspace = Workspace::with(&[("runaway.cpp", source)]);
    let mut command = workspace
        .command("prlimit", &format!("--data={BYTES_RESERVED} --cpu={SECONDS} time -q -f %M -o peak"));
    command.arg(compiler()).args(["-c", "-xc++", "-ferror-limit=0", "runaway.cpp"]);
    let messages = Finished::run(&mut command).failure(1);
    assert!(
        messages.lines().any(|line| line.starts_with("runaway.cpp:") && line.contains(message)),
        "{messages}"
    );
    assert!(!workspace.path("runaway.o").exists());
    let peak: u64 = String::from_utf8(workspace.read("peak")).unwrap().trim().parse().unwrap();
    assert!(peak < KILOBYTES_TOUCHED, "it took {peak} kB");
}

/// `first`, and then `step` for each number from 1, with `$N` as the number and `$P` as the one before.
fn chain(first: &str, step: &str, length: usize) -> String {
    let step =
        |number: usize| step.replace("$N", &number.to_string()).replace("$P", &(number - 1).to_string());
    std::iter::once(first.to_owned()).chain((1..=length).map(step)).collect::<Vec<_>>().join("\n") + "\n"
}

#[test]
fn includes() {
    assert_refused("#include __FILE__", "nested more than 200 deep");
    assert_refused(
        "#if __INCLUDE_LEVEL__ < 99\n#include __FILE__\n#include __FILE__\n#endif",
        "32768 headers",
    );
}

#[test]
fn macros() {
    let doubling = chain("#define M0 ;", "#define M$N M$P M$P", 60);
    assert_refused(&format!("{doubling}M60"), "2097152 tokens in one use");
    assert_refused(&format!("{doubling}{}", "M18\n".repeat(1000)), "4194304 tokens in one file");
    let nested = |depth| format!("{}a{}", "F(".repeat(depth), ")".repeat(depth));
    assert_refused(&format!("#define F(x) x\n{}", nested(300)), "more than 256 deep");
    assert_refused(
        &format!("#define P(x) x##x\n#define F(x) P(x)\n{}", nested(60)),
        "longer than 4194304 bytes",
    );
}

#[test]
fn brackets_and_statements() {
    assert_refused(&format!("int x = {};", "(".repeat(100_000)), "maximum of 1024");
    assert_refused(&format!("void f() {{ {}; }}", "for (;;)\n".repeat(100_000)), "maximum of 1024");
    let nested = format!("{}int{}", "A<".repeat(1000), ">".repeat(1000));
    assert_refused(&format!("template <class> struct A; {nested} x;"), "maximum of 256");
    assert_refused(&format!("void f(bool x) {{ {}; }}", "if (x); else\n".repeat(10_000)), "8192 scopes");
    assert_refused(&format!("namespace a{} {{}}", "::a".repeat(100_000)), "256 qualifiers");
}

#[test]
fn operator_chains() {
    for (prefix, suffix) in [("", "+ 1\n"), ("!\n", ""), ("x ? x :\n", ""), ("", "->next\n"), ("x =\n", "")] {
        let chain = format!("{}x{}", prefix.repeat(100_000), suffix.repeat(100_000));
        assert_refused(&format!("struct S {{ S *next; }} *x; void f() {{ {chain}; }}"), "8192 operators");
    }
    assert_refused(&format!("template <int N> char (&f())[N{}];", "+ N\n".repeat(100_000)), "8192 operators");
    assert_refused(
        &(chain("int f0();", "int f$N(int = f$P());", 10_000) + "int x = f10000();"),
        "8192 operators",
    );
    assert_refused("struct A { A operator->(); }; int f(A a) { return a->x; }", "256 calls");
}

#[test]
fn types() {
    assert_refused(&format!("int {}x;", "*".repeat(100_000)), "2048 levels");
    assert_refused(&chain("struct S0 {};", "struct S$N { S$P inner; };", 3000), "2048 levels");
    assert_refused(&chain("struct S0 {};", "struct S$N : S$P {};", 3000), "2048 levels");
    assert_refused(&chain("typedef int T0;", "typedef void (*T$N)(T$P, T$P);", 60), "262144 parts");
    let diamonds = "struct L$N : S$P { int l; }; struct R$N : S$P { int r; }; struct S$N : L$N, R$N {};";
    assert_refused(&chain("struct S0 { int x; };", diamonds, 60), "16384 direct and indirect bases");
}

#[test]
fn templates() {
    assert_refused("template <int N> struct A : A<N + 1> {}; A<0> a;", "1024 levels");
    assert_refused("template <class... T> struct A : A<A<T..., T...>> {}; A<int> a;", "262144 parts");
    assert_refused("template <class... T> struct A : A<T..., T...> {}; A<int> a;", "16384 elements");
    let branching = "template <long N> void f() { f<2 * N>(); f<2 * N + 1>(); } void g() { f<1>(); }";
    assert_refused(branching, "65536 instances");
    assert_refused(
        &(chain("int f0();", "int f$N(int = f$P() + f$P());", 60) + "int x = f60();"),
        "1048576 expressions",
    );
}

#[test]
fn constant_evaluation() {
    let evaluated = |body: &str| format!("constexpr int f(int x) {{ {body} }} static_assert(f(500));");
    assert_refused(&evaluated("for (;;) {}"), "step limit of 1048576");
    assert_refused(&evaluated("return f(x);"), "depth of 512 calls");
    assert_refused(&evaluated(&format!("for (;;) x = x{};", " + 0\n".repeat(1000))), "16777216 operations");
    let copies = "struct { int a[9999] = {}; } s; for (int &a : s.a) a = 1; for (;;) { auto copy = s; }";
    assert_refused(&evaluated(copies), "16777216 operations");
    assert_refused(
        &evaluated(&format!("return x ? f(x - 1){} : 0;", " + 1\n".repeat(8000))),
        "compiler's stack",
    );
    assert_refused("struct A { int x = 1; }; constexpr A a[1 << 20][1 << 20] = {};", "too large");
}

#[test]
fn objects() {
    assert_refused("char a[1L << 61];", "array is too large");
    assert_refused("char a[1L << 40] = {1};", "268435456 bytes");
    assert_refused("char a[1L << 40] = \"text\";", "268435456 bytes");
    assert_refused("struct S; int S::*members[1L << 32];", "268435456 bytes");
    assert_refused("void f() { char a[1L << 40]; }", "1073741824 bytes");
}

#[test]
fn errors() {
    assert_refused(&chain("", "int a$N = b$N;", 20_000), "1000 errors");
}

#[test]
fn code_just_within_the_limits_of_nesting_runs() {
    let (sum, choices) = (" + x\n".repeat(8000), chain("", "if (x == $N) return $N; else", 2000));
    let source = format!(
        "int sum(int x) {{ return 0 {sum}; }} int find(int x) {{ {choices} return 0; }}
         int main() {{ return sum(2) != 16000 || find(1999) != 1999; }}"
    );
    Workspace::with(&[("deep.cpp", &source)]).chevronc("run deep.cpp").success();
}
