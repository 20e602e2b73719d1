//! Each form of expression and statement.

use super::{check, statements};
use crate::Language::{C, Cuda};

#[test]
fn precedence_and_associativity() {
    check(
        statements,
        Cuda,
        &[
            (
                "a || b && c | x ^ a & b == c < x << a + b * c .* p;",
                "(|| a (&& b (| c (^ x (& a (== b (< c (<< x (+ a (* b (.* c p)))))))))))",
            ),
            ("a - b - c; a / b % c; a = b += c;", "(- (- a b) c) (% (/ a b) c) (= a (+= b c))"),
            ("a ? b, c : x = 1; a ?: b ? c : x;", "(? a (, b c) (= x 1)) (? a (? b c x))"),
            (
                "-*p++; !~+&a; --p[0];",
                "(- (* (postfix increment p))) (! (~ (+ (& a)))) (prefix decrement (index p 0))",
            ),
            ("a and not b;", "(&& a (! b))"),
        ],
    );
}

#[test]
fn primary_expressions() {
    check(
        statements,
        Cuda,
        &[
            (
                r#"p("a" "b", 'c', 1.5f, true, nullptr, __null, this);"#,
                r#"(call p "a""b" 'c' 1.5f true nullptr gnunull this)"#,
            ),
            ("::ns::g<T>(x); decltype(m)::lo;", "(call ::ns::g<[T]> x) decltype(m)::lo"),
            (
                "p->~T(); m.operator()(1); m.operator int*();",
                "(call (arrow p ~T)) (call (dot m operator()) 1) (call (dot m operator[int *]))",
            ),
            ("operator>>=(a); operator< <T>(a);", "(call operator>>= a) (call operator<<[T]> a)"),
            ("alignof(T) + __alignof__ a + noexcept(a);", "(+ (+ (alignof [T]) (alignof a)) (noexcept a))"),
            ("typeid(T); typeid(a); a ? throw : throw b;", "(typeid [T]) (typeid a) (? a (throw) (throw b))"),
            ("a = {1, {},}; p[{1}]; return {a};", "(= a {1 {}}) (index p {1}) (return {a})"),
        ],
    );
}

#[test]
fn allocation() {
    check(
        statements,
        Cuda,
        &[
            (
                "new T; new int *[a][2]; new V<T>(1);",
                "(new [T]) (new [int [a] [2] *]) (new [V<[T]>] init(1))",
            ),
            ("::new (p) T{1}; new (T *)(p);", "(:: new p [T] init{1}) (new [T *] init(p))"),
            ("new (p, 1) (T); new unsigned long[a]();", "(new p 1 [T]) (new [unsignedlong [a]] init())"),
            ("delete p; ::delete[] p;", "(delete p) (:: delete [] p)"),
        ],
    );
}

#[test]
fn packs_and_folds() {
    check(
        statements,
        Cuda,
        &[
            (
                "p(a..., sizeof...(a)); f<T..., a...>({a...});",
                "(call p a... (sizeof... a)) (call f<[T ...] a...> {a...})",
            ),
            ("(a + ...); (... && a); (p(a), ...);", "(fold + a ...) (fold && ... a) (fold , (call p a) ...)"),
            (
                "(b >> ... >> a); (f<T &&...>(a) * ...);",
                "(fold >> b ... a) (fold * (call f<[T ... &&]> a) ...)",
            ),
        ],
    );
}

#[test]
fn lambdas() {
    check(
        statements,
        Cuda,
        &[
            ("[] {}();", "(call (lambda [] {}))"),
            (
                "[=, &a, b..., c = 1, &x{a}, this, *this] {};",
                "(lambda [default, &a, b..., c = 1, &x init{a}, &this, this] {})",
            ),
            (
                "[&](auto y) mutable noexcept -> T * { y; };",
                "(lambda [&default] fn(auto y) noexcept -> [T *] mutable {y})",
            ),
            ("[=] __attribute__((device)) (int) {};", "(lambda [default] @device fn(int) {})"),
            ("p({[a] {}, [b]() {}});", "(call p {(lambda [a] {}) (lambda [b] fn() {})})"),
        ],
    );
}

#[test]
fn c_and_gnu_expressions() {
    check(
        statements,
        C,
        &[
            (
                "(struct S){.a = 1, .b[2].c = {3}, [4] = 5}.a;",
                "(dot (literal [struct S] {.a=1 .b[2].c={3} [4]=5}) a)",
            ),
            ("a = __extension__ ({ T y; y; });", "(= a ({(T y) y}))"),
            ("_Generic(a, T *: 1, struct S: 2, default: 3);", "(generic a [T *]:1 [struct S]:2 :3)"),
            (
                "__builtin_va_arg(a, T *); __builtin_offsetof(struct S, T.b[1]);",
                "(va_arg a [T *]) (offsetof [struct S] .T.b[1])",
            ),
            ("__builtin_types_compatible_p(typeof(a), typeof(T));", "(compatible [typeof(a)] [typeof([T])])"),
        ],
    );
}

#[test]
fn each_kind_of_statement() {
    check(
        statements,
        Cuda,
        &[
            (
                "if constexpr (T y = 1; y) ; if (a; T y{1}) ;",
                "(if constexpr (T y = 1); y empty) (if a; (T y init{1}) empty)",
            ),
            ("switch (a) { case 1 ... 2: default: break; }", "(switch a {(case 1 2) default break})"),
            ("while (T *y = p) continue; do a; while (b); c;", "(while (T y: * = p) continue) (do a b) c"),
            (
                "for (a = 0, b = 1; a < b; ++a) {}",
                "(for (, (= a 0) (= b 1));(< a b);(prefix increment a) {})",
            ),
            (
                "for (const auto &y : {1}) ; for (auto &[y, z] : p) ;",
                "(for (const auto y: &) in {1} empty) (for (auto & bind[y z]) in p empty)",
            ),
            ("auto [y, z] = m; auto [u](m);", "(auto bind[y z] = m) (auto bind[u] init(m))"),
            (
                "try { a; } catch (const T &e) { b; } catch (...) {} c;",
                "(try a (catch const T e: & b) (catch)) c",
            ),
            (r#"asm volatile("x" : "=r"(a) :: "memory"); l: ;"#, r#"(asm "x" "=r"a) l: empty"#),
            ("[[likely]] if (a) [[unlikely]] b; __attribute__((fallthrough));", "(if a b) empty"),
            ("__attribute__((shared)) float y[2]; using U = T;", "(@shared float y: [2]) (alias U [T])"),
        ],
    );
}
