//! Each form of declaration.

use super::{check, declarations};
use crate::Language::{C, Cuda};

#[test]
fn specifiers_come_in_any_order() {
    check(
        declarations,
        Cuda,
        &[
            ("long static const unsigned long int y;", "(static const unsignedlonglong y)"),
            ("char y; signed char z; short unsigned u;", "(char y) (signedchar z) (unsignedshort u)"),
            ("double long y; _Complex float z; _Float16 h;", "(longdouble y) (complex(float) z) (half h)"),
            ("unsigned __int128 y; unsigned _BitInt(7) z;", "(unsignedint128 y) (unsigned(7) z)"),
            (
                "T const typedef U; inline constexpr decltype(auto) y = a;",
                "(typedef const T U) (inline constexpr decltypeauto y = a)",
            ),
        ],
    );
}

#[test]
fn declarators() {
    check(
        declarations,
        Cuda,
        &[
            ("int *const y[2][3], (*z)[4], *&r = p;", "(int y: [2] [3] *const, z: * [4], r: & * = p)"),
            ("void (*signal(int, void (*)(int)))(int);", "(void signal: fn(int, void * fn(int)) * fn(int))"),
            ("int M::*y, (V<T>::*const z)(int) const &;", "(int y: M::*, z: V<[T]>::*const fn(int) const &)"),
            (
                "void h(int = 1, ...), g(...), i(const char *...);",
                "(void h: fn(int = 1 etc), g: fn(etc), i: fn(const char ... *))",
            ),
            ("void h(int &__restrict__ y);", "(void h: fn(int y: &))"),
            ("void h(T *y...), g(int, T......);", "(void h: fn(T y: * etc), g: fn(int, T ... etc))"),
            ("V<T (M::*)() & noexcept> y;", "(V<[T M::* fn() & noexcept]> y)"),
            ("void h() throw(), g() noexcept(a);", "(void h: fn() noexcept, g: fn() noexcept(a))"),
            (r#"int h(void) asm("" "g");"#, r#"(int h: fn(void) asm("""g"))"#),
            ("int y[] = {[0 ... 1] = 2};", "(int y: [] = {[0 ... 1]=2})"),
            ("auto (*y)() -> auto (*)() -> int;", "(auto y: * fn() -> [auto * fn() -> [int]])"),
            (
                "void *operator new[](T); bool operator>=(M, M);",
                "(void operator new[]: fn(T) *) (bool operator>=: fn(M, M))",
            ),
        ],
    );
    check(
        declarations,
        C,
        &[(
            "void h(int n, int y[static restrict n], int [*]);",
            "(void h: fn(int n, int y: [restrict n], int []))",
        )],
    );
}

#[test]
fn classes_and_enums() {
    check(
        declarations,
        Cuda,
        &[
            (
                "class D final : public virtual M, V<T> { public: };",
                "(class D : virtual public M : V<[T]> {public})",
            ),
            (
                "struct final {} y; union { int n : 2, : 0; } z;",
                "(struct final {} y) (union {(int n bits(2), bits(0))} z)",
            ),
            (
                "enum class E : unsigned char; enum F : T { A = 1, B, };",
                "(enum class E : unsignedchar) (enum F : T {A=1 B})",
            ),
            (
                "struct S { explicit S(int); S(const S &) = delete; virtual ~S() = default; S (*next)(); };",
                "(struct S {(explicit S: fn(int)) (S: fn(const S &) delete) (virtual ~S: fn() default) (S next: * fn())})",
            ),
            (
                "struct S { operator const T *() const; void h() const override final {} int final = 1; };",
                "(struct S {(operator[const T *]: fn() const) (void h: fn() const {}) (int final = 1)})",
            ),
            (
                "struct S { auto h() -> T override = 0; friend class M; };",
                "(struct S {(auto h: fn() -> [T] = 0) (friend class M)})",
            ),
            (
                "M::M() : lo(1) {} M::~M() {} M::operator T() {}",
                "(M::M: fn() (lo init(1)){}) (M::~M: fn() {}) (M::operator[T]: fn() {})",
            ),
        ],
    );
}

#[test]
fn namespaces_and_linkage() {
    check(
        declarations,
        Cuda,
        &[
            (
                "namespace n::o { int y; } inline namespace i {} namespace {}",
                "(namespace n::o {(int y)}) (namespace inline i {}) (namespace  {})",
            ),
            (
                "namespace n = ::ns; using namespace ns; using ns::q, ns::g;",
                "(namespace n = ::ns) (using namespace ns) (using ns::q ns::g)",
            ),
            (r#"extern "C" { int y; } extern "C++" int z;"#, "(extern c (int y)) (extern cxx) (int z)"),
            (r#"static_assert(a); static_assert(b, "c" "d"); ;"#, r#"(assert a) (assert b "c""d") empty"#),
        ],
    );
}

#[test]
fn templates() {
    check(
        declarations,
        Cuda,
        &[
            (
                "template <class, typename U = V<int>, int... N> struct S;",
                "template<type, type U = [V<[int]>], int ...N> (struct S)",
            ),
            (
                "template <class U, typename U::t N = (1 > 0)> int y;",
                "template<type U, U::t N = (> 1 0)> (int y)",
            ),
            (
                "template <template <class> class... U, class M *> int y;",
                "template<template<type> ... U, class M *> (int y)",
            ),
            (
                "template <class... U> void h(U &&...u, U...);",
                "template<type ... U> (void h: fn(U ...u: &&, U ...))",
            ),
            (
                "template <> struct V<T *> {}; template <> void f<T>(int);",
                "template<> (struct V<[T *]> {}) template<> (void f<[T]>: fn(int))",
            ),
            (
                "template struct V<T>; extern template void f<T>(int);",
                "instantiate (struct V<[T]>) extern instantiate (void f<[T]>: fn(int))",
            ),
            (
                "template <class U> using A = typename V<U>::template B<U>;",
                "template<type U> (alias A [V<[U]>::B<[U]>])",
            ),
            ("template <class U> V(U) -> V<U>;", "template<type U> (V: fn(U) -> [V<[U]>])"),
        ],
    );
}

#[test]
fn attributes_go_to_the_construct_around_them() {
    check(
        declarations,
        Cuda,
        &[
            (
                "#define A(...) __attribute__((__VA_ARGS__))\nA(global) static void A(launch_bounds(a, 2)) h(int A(unused) y) A(cold, const);",
                "(@global @launch_bounds(a 2) static void h: fn(@unused int y) @cold)",
            ),
            (
                "#define A(x) __attribute__((x))\nint *A(one) y, A(two) z A(three) = 1;",
                "(int y: * @one, z @two @three = 1)",
            ),
            (
                "#define A(x) __attribute__((x))\nA(device) struct alignas(T) S {} A(packed) y; struct S A(shared) z;",
                "(@device struct @alignas([T]) @packed S {} y) (@shared struct S z)",
            ),
            (
                "[[nodiscard, gnu::aligned(8)]] int y [[deprecated(?)]];",
                "(@nodiscard @aligned(8) int y @deprecated)",
            ),
            (r#"[[one]] extern "C" [[two]] int y;"#, "(extern c) (@one @two int y)"),
            ("enum [[one]] E { A [[two]] = 1, B [[three]] };", "(enum @one E {A=1 B})"),
            ("using U __attribute__((__vector_size__(8))) = int;", "(alias U [int @__vector_size__(8)])"),
            (
                "struct S { [[one]] S(); int y : 1 [[two]]; };",
                "(struct S {(@one S: fn()) (int y @two bits(1))})",
            ),
        ],
    );
}
