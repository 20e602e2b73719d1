//! The places where C++ has two readings of the same tokens.

use super::{check, declarations, statements};
use crate::Language::{C, Cuda};

#[test]
fn scopes_decide_between_a_product_and_a_pointer() {
    check(
        statements,
        Cuda,
        &[
            ("T * y; a * b;", "(T y: *) (* a b)"),
            ("typedef int U; U * y;", "(typedef int U) (U y: *)"),
            ("{ int T; T * x; } T * y;", "{(int T) (* T x)} (T y: *)"),
            ("for (int T = 0;;) T * x; T * y;", "(for (int T = 0);; (* T x)) (T y: *)"),
            ("if (int T = 1) T * x; else T * b; T * y;", "(if (int T = 1) (* T x) else (* T b)) (T y: *)"),
            ("ns::Q * y; ns::q * a;", "(ns::Q y: *) (* ns::q a)"),
            ("V<T>::type * y; V<T>::n * a;", "(V<[T]>::type y: *) (* V<[T]>::n a)"),
            ("m.T * a; p->T * a;", "(* (dot m T) a) (* (arrow p T) a)"),
            ("T: T * y; goto T;", "T: (T y: *) (goto T)"),
        ],
    );
}

#[test]
fn an_item_sees_what_it_has_declared_so_far() {
    check(
        statements,
        Cuda,
        &[
            ("T T = sizeof(T);", "(T T = (sizeof T))"),
            ("T T[sizeof(T)];", "(T T: [(sizeof [T])])"),
            ("int T, y = (T) * x;", "(int T, y = (* T x))"),
            ("typedef int U, F(U);", "(typedef int U, F: fn(U))"),
            ("for (int f = 0; f < 2;) ; f<int>(x);", "(for (int f = 0);(< f 2); empty) (call f<[int]> x)"),
            ("enum { T, B = (T) - 1 };", "(enum {T B=(- T 1)})"),
            ("enum class E { T } e = (T) - 1;", "(enum class E {T} e = (c-cast [T] (- 1)))"),
            ("void h(int T, int[(T) * 2]), g(T);", "(void h: fn(int T, int [(* T 2)]), g: fn(T))"),
            ("auto h(int T) -> decltype((T) - 1);", "(auto h: fn(int T) -> [decltype((- T 1))])"),
            ("void h(void g(int T), T y);", "(void h: fn(void g: fn(int T), T y))"),
            (
                "a = [](int T) { T * x; }, (T) - 1;",
                "(, (= a (lambda [] fn(int T) {(* T x)})) (c-cast [T] (- 1)))",
            ),
            ("struct D : V<D> {} d = D();", "(struct D : V<[D]> {} d = ([D] init()))"),
        ],
    );
    check(
        declarations,
        Cuda,
        &[
            ("template <class U, U N = U()> int v;", "template<type U, U N = ([U] init())> (int v)"),
            ("template <int N> int v = v<N - 1>;", "template<int N> (int v = v<(- N 1)>)"),
            (
                "struct S { typedef int U; }; void S::h(U u);",
                "(struct S {(typedef int U)}) (void S::h: fn(U u))",
            ),
        ],
    );
}

#[test]
fn angles_close_lists_or_join_into_operators() {
    check(
        statements,
        Cuda,
        &[
            ("a < b > (c);", "(> (< a b) c)"),
            ("f<int>(x) < a;", "(< (call f<[int]> x) a)"),
            ("V<V<V<int>>> y;", "(V<[V<[V<[int]>]>]> y)"),
            ("I<(8 >> 1)> y; a >> b; a >>= b; a >= b;", "(I<(>> 8 1)> y) (>> a b) (>>= a b) (>= a b)"),
            ("I<a >= 3> y; I<a < 3> z;", "(I<(>= a 3)> y) (I<(< a 3)> z)"),
            ("void h(V<V<int>>= {});", "(void h: fn(V<[V<[int]>]> = {}))"),
            ("static_cast<V<T>*>(p) > a;", "(> (static-cast [V<[T]> *] p) a)"),
            ("I<T(1)> y; V<T(int)> z; V<T()> w;", "(I<([T] init(1))> y) (V<[T fn(int)]> z) (V<[T fn()]> w)"),
            ("V<::T> y; f<>(x);", "(V<[::T]> y) (call f<> x)"),
            ("m.get<1>(x); m.lo < a > (b);", "(call (dot m get<1>) x) (> (< (dot m lo) a) b)"),
            ("m.get < a; m.f < a > (b);", "(< (dot m get) a) (> (< (dot m f) a) b)"),
            ("m.template z<1>(); m.V<T>::n;", "(call (dot m z<1>)) (dot m V<[T]>::n)"),
            ("a > > b;", "<1:5 expected expression>"),
        ],
    );
}

#[test]
fn launches() {
    check(
        statements,
        Cuda,
        &[
            ("k<<<a, b>>>(x);", "(launch k [a b] x)"),
            ("k << <a, b >> > (x); k<<<a, b> > >();", "(launch k [a b] x) (launch k [a b])"),
            ("k<V<V<T>>><<<a >> 1, b > c>>>(x);", "(launch k<[V<[V<[T]>]>]> [(>> a 1) (> b c)] x)"),
            ("k<<<a, W<V<T>>>>>(x);", "(launch k [a W<[V<[T]>]>] x)"),
            ("k<<<dim3(a, b), {c}>>>(x);", "(launch k [([dim3] init(a b)) {c}] x)"),
            (
                "(*p)<<<1, 1 << a>>>(); m.get<1><<<1, 1>>>();",
                "(launch (* p) [1 (<< 1 a)]) (launch (dot m get<1>) [1 1])",
            ),
        ],
    );
}

#[test]
fn what_can_be_a_declaration_is_one() {
    check(
        statements,
        Cuda,
        &[
            ("T(x); T(*y)[3]; T(a), (b) = 1;", "(T x) (T y: * [3]) (T a, b = 1)"),
            ("dim3(T); T * x;", "(dim3 T) (* T x)"),
            ("T(x) + 1; T{x};", "(+ ([T] init(x)) 1) ([T] init{x})"),
            ("T(a), b + 1;", "(, ([T] init(a)) (+ b 1))"),
            ("T(p(a)).x;", "(dot ([T] init((call p a))) x)"),
            ("dim3(1, 2).x; dim3(a).x;", "(dot ([dim3] init(1 2)) x) (dot ([dim3] init(a)) x)"),
            ("V<T>()(x);", "(call ([V<[T]>] init()) x)"),
            ("if (T(x)) ; while (bool(a)) ;", "(if ([T] init(x)) empty) (while ([bool] init(a)) empty)"),
            ("for (T(i) = 0; bool(i); ) ;", "(for (T i = 0);([bool] init(i)); empty)"),
            ("dim3 g(a, b), h(T, T), i();", "(dim3 g init(a b), h: fn(T, T), i: fn())"),
            ("dim3 g(T(a), T(b));", "(dim3 g: fn(T a, T b))"),
            ("dim3 g(unsigned(a), 2);", "(dim3 g init(([unsignedint] init(a)) 2))"),
            ("dim3 g(T(a) / 2), h{1, 2};", "(dim3 g init((/ ([T] init(a)) 2)), h init{1 2})"),
            (
                "dim3 g(T(ns::q)), h(T(m.lo));",
                "(dim3 g init(([T] init(ns::q))), h init(([T] init((dot m lo)))))",
            ),
            ("int *q(p), (*r)(int)(0);", "(int q: * init(p), r: * fn(int) init(0))"),
            ("void h(int(T), int(x), int(*), int());", "(void h: fn(int fn(T), int x, int *, int fn()))"),
        ],
    );
}

#[test]
fn what_can_be_a_type_is_one() {
    check(
        statements,
        Cuda,
        &[
            ("(T)(x); (a)(x); (T) - x; (a) - x;", "(c-cast [T] x) (call a x) (c-cast [T] (- x)) (- a x)"),
            ("(float(x)) * a; a = (T());", "(* ([float] init(x)) a) (= a ([T] init()))"),
            ("(float (*)(int))p; (T(&)[2])a;", "(c-cast [float * fn(int)] p) (c-cast [T & [2]] a)"),
            ("(float(*p));", "([float] init((* p)))"),
            (
                "sizeof(T) * a; sizeof(a) * b; sizeof (a)[p];",
                "(* (sizeof [T]) a) (* (sizeof a) b) (sizeof (index a p))",
            ),
            ("sizeof(T){1};", "(sizeof (literal [T] {1}))"),
        ],
    );
}

#[test]
fn else_belongs_to_the_nearest_if() {
    check(
        statements,
        Cuda,
        &[
            ("if (a) if (b) c; else x;", "(if a (if b c else x))"),
            ("if (a) for (;;) if (b) c; else x; else p;", "(if a (for ;; (if b c else x)) else p)"),
            ("if (a) do if (b) c; while (x); else p; a;", "(if a (do (if b c) x) else p) a"),
            ("if (a) b; else if (c) x; else p; a;", "(if a b else (if c x else p)) a"),
            ("if (a) l: case b ? 1 : 2: c; x;", "(if a l: (case (? b 1 2)) c) x"),
            ("if (a) try {} catch (...) {} else b;", "(if a (try (catch)) else b)"),
        ],
    );
}

#[test]
fn bodies_see_the_whole_class() {
    check(
        declarations,
        Cuda,
        &[(
            "struct S { S() : v{1}, w(U(2)) { U * y; T * x; } typedef int U; int T; };",
            "(struct S {(S: fn() (v init{1})(w init(([U] init(2)))){(U y: *) (* T x)}) (typedef int U) (int T)})",
        )],
    );
}

#[test]
fn dependent_names_are_values_unless_marked() {
    check(
        declarations,
        Cuda,
        &[(
            "template <class U> void h() { typename U::t * y; U::v * a; U::v < b; U::template z<1>(); }",
            "template<type U> (void h: fn() {(U::t y: *) (* U::v a) (< U::v b) (call U::z<1>)})",
        )],
    );
}

#[test]
fn c_keeps_tags_apart_and_has_no_functional_casts() {
    check(
        statements,
        C,
        &[
            ("struct a { int n; } *q; a * b;", "(struct a {(int n)} q: *) (* a b)"),
            ("T (new), (class)(T);", "(T new, class: fn(T))"),
            ("unsigned T; auto int y;", "(unsignedint T) (automatic int y)"),
            (
                "struct { const T : 2; unsigned T : 3; enum e : 4; } s;",
                "(struct {(const T bits(2)) (unsignedint T bits(3)) (enum e bits(4))} s)",
            ),
            ("a = int(b);", "<1:5 expected expression>"),
        ],
    );
}
