//! The forms that C++20 adds, traits, and the expressions that wait for their class to be complete.

use super::{check, dumps, unit_with};
use crate::preprocessor::Options;
use crate::{Language, Standard};

const PRELUDE: &str = "
    typedef int T; int a, b;
    template <class> concept C = true; template <class, class> concept D = true; struct End;";

fn declarations(source: &str, language: Language) -> String {
    let options = Options { standard: Some(Standard::Cxx20), ..Options::new(language) };
    let text = dumps(&unit_with(&format!("{PRELUDE}\n#line 1\n{source}"), &options)).join(" ");
    text.split_once(" (struct End) ").map_or(text.as_str(), |(_, own)| own).to_owned()
}

#[track_caller]
fn check_all(cases: &[(&str, &str)]) {
    check(declarations, Language::Cxx, cases);
}

#[test]
fn concepts_and_requires_clauses() {
    check_all(&[
        (
            "template <class U> concept E = C<U> && sizeof(U) > 1;",
            "template<type U> (concept E (&& C<[U]> (> (sizeof [U]) 1)))",
        ),
        ("template <C U, D<T>... V> void f();", "template<C type U, D<[T]> type ... V> (void f: fn())"),
        (
            "template <class U> requires C<U> || (a > b) U f();",
            "template<type U> requires[(|| C<[U]> (> a b))] (U f: fn())",
        ),
        ("template <class U> requires C<U> auto f();", "template<type U> requires[C<[U]>] (auto f: fn())"),
        (
            "template <class U> void f(U u) requires C<U> { u; }",
            "template<type U> (void f: fn(U u) requires[C<[U]>] {u})",
        ),
        ("C auto f(const D<T> auto &u);", "(C auto f: fn(const D<[T]> auto u: &))"),
    ]);
}

#[test]
fn requires_expressions() {
    check_all(&[
        ("bool r = requires(T t) { t * a; };", "(bool r = (requires fn(T t) (* t a)))"),
        (
            "bool r = requires { { a } noexcept -> D<T>; { b }; };",
            "(bool r = (requires a noexcept -> D<[T]>; b))",
        ),
        (
            "template <class U> bool r = requires { typename U::type; requires C<U>; };",
            "template<type U> (bool r = (requires [U::type]; requires C<[U]>))",
        ),
    ]);
}

#[test]
fn traits_take_types_and_values() {
    check_all(&[
        ("bool r = __is_same(T, int *);", "(bool r = issame([T] [int *]))"),
        ("float r = __builtin_bit_cast(float, a + 1);", "(float r = builtinbitcast([float] (+ a 1)))"),
        (
            "template <class U> struct __is_pointer; int __is_same;",
            "template<type U> (struct __is_pointer) (int __is_same)",
        ),
    ]);
}

#[test]
fn members_may_use_what_is_declared_after_them() {
    check_all(&[
        (
            "struct S { int n = U(1); typedef int U; };",
            "(struct S {(int n = ([U] init(1))) (typedef int U)})",
        ),
        (
            "struct S { void f(int n = U(1), int m = 2); typedef int U; };",
            "(struct S {(void f: fn(int n = ([U] init(1)), int m = 2)) (typedef int U)})",
        ),
    ]);
}

#[test]
fn lambdas() {
    check_all(&[
        ("auto l = []<class U>(U u) { U *p; };", "(auto l = (lambda [] <type U> fn(U u) {(U p: *)}))"),
        ("auto l = [...p = a]() consteval {};", "(auto l = (lambda [...p = a] fn() consteval {}))"),
        (
            "auto l = []<class U> requires C<U> (U) requires true {};",
            "(auto l = (lambda [] <type U> requires[C<[U]>] fn(U) requires[true] {}))",
        ),
    ]);
}

#[test]
fn small_forms() {
    check_all(&[
        ("consteval int f(); constinit int n;", "(constexpr consteval int f: fn()) (constinit int n)"),
        ("struct S { explicit(a > b) S(); };", "(struct S {(explicit((> a b)) S: fn())})"),
        ("namespace n::inline m {}", "(namespace n::inline m {})"),
        ("enum class E {}; using enum E;", "(enum class E {}) (using enum E)"),
        ("void f() { for (T n; T m : a) b; }", "(void f: fn() {(for (T n); (T m) in a b)})"),
        ("bool r = a <=> b < 0;", "(bool r = (< (<=> a b) 0))"),
    ]);
}
