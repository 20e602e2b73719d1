//! What the tokens of a declaration show without parsing it.

use super::{check, unit};
use crate::Language::Cuda;
use crate::ast::Identifier;
use crate::{Arena, Language, Parser, Skimmed, SkimmedRole, Unit};

fn describe(unit: &Unit, found: Skimmed<'_>) -> String {
    let text = |name: &Identifier<'_>| match *name {
        Identifier::Plain(symbol) => unit.symbols.text(symbol),
        Identifier::Operator(operator) => operator.spelling(),
        _ => unreachable!("only words and operators are indexed"),
    };
    let names = found.names.iter().map(text).collect::<Vec<_>>().join(",");
    if found.role == SkimmedRole::Declares { names } else { format!("{:?}({names})", found.role) }
}

/// The names that each declaration is found to declare, until one cannot be skimmed.
fn skimmed(source: &str, language: Language) -> String {
    let (unit, arena) = (unit(source, language), Arena::new());
    let parser = Parser::new(&unit, &arena);
    let mut cursor = parser.whole_unit().unwrap();
    let names: Vec<_> =
        std::iter::from_fn(|| parser.skim(&mut cursor)).map(|found| describe(&unit, found)).collect();
    format!("{} | {}", names.join(" "), unit.spelling(cursor.start))
}

/// The names of a member that can wait for a look-up, or else nothing.
fn skimmed_member(source: &str, language: Language) -> String {
    let (unit, arena) = (unit(source, language), Arena::new());
    let parser = Parser::new(&unit, &arena);
    parser.skim_member(parser.whole_unit().unwrap()).map_or_else(String::new, |found| describe(&unit, found))
}

fn is_inert(source: &str) -> bool {
    let (unit, arena) = (unit(source, Cuda), Arena::new());
    let parser = Parser::new(&unit, &arena);
    parser.tokens.outline(parser.whole_unit().unwrap()).is_inert()
}

#[test]
fn skimming_finds_the_declared_names() {
    check(
        skimmed,
        Cuda,
        &[
            (
                "size_t f(int a, int b) noexcept; static T *g() { x; } constexpr int a = h<1, 2>(), b[2]{};",
                "f g a,b | ",
            ),
            ("typedef struct S *P; typedef void (*F)(int); typedef struct { int x; } A, *B;", "S,P F A,B | "),
            ("extern struct alignas(8) S final : B<1, 2> {} s; struct T; struct tm *now();", "S,s T now | "),
            ("enum E : int { A = f(1, 2), B, }; enum class F { C };", "E,A,B F | "),
            (
                r#"extern "C" __attribute__((device)) unsigned long f(); using U = V<1, 2>; using ::a, n::b;"#,
                "f U a,b | ",
            ),
            ("template <class T, int N = (1 > 2)> typename A<T>::t f(T) { } auto g() -> V<1, 2>;", "f g | "),
            (
                "template <class T> V<T> operator+(V<T>); bool operator<(A a, A b); void *operator new[](T n);",
                "+ <  new[] | ",
            ),
            (
                "T (max)(T a); extern int (S::*p)(); extern decltype(a) b; constexpr auto l = [] {};",
                "max p b l | ",
            ),
            ("int f(); namespace n {}", "f | namespace"),
            ("inline namespace n {}", " | inline"),
            (r#"extern "C" { int a; }"#, " | extern"),
            ("using namespace n;", " | using"),
            ("static_assert(a);", " | static_assert"),
            ("int f(); int a = f();", "f | int"),
            // Only a look-up of `A` can tell this from a variable.
            ("T f(A);", " | T"),
        ],
    );
}

#[test]
fn skimming_finds_the_role() {
    check(
        skimmed,
        Cuda,
        &[
            (
                "template <> struct H<int> {}; template <class T> struct H<T *> {};",
                "Extends(H) Extends(H) | ",
            ),
            ("template <class T> A<T>::A() : x{1}, y(2) {} inline A::~A() {}", "Extends(A) Extends(A) | "),
            ("template <class T> constexpr bool v<T &> = true;", "Extends(v) | "),
            ("template <class T> V(T, T) -> V<T>;", "Guides(V) | "),
            ("extern template class V<int>; template class V<long>;", "Instantiates(V) | template"),
        ],
    );
}

#[test]
fn members_that_shape_no_class_can_wait() {
    check(
        skimmed_member,
        Cuda,
        &[
            ("int size() const { return n; }", "size"),
            ("bool operator==(S) const;", "=="),
            ("template <class T> void f(T);", "f"),
            ("typedef int a, *b;", "a,b"),
            ("using type = int;", "type"),
            ("int field;", ""),
            ("int (*pointer)(int);", ""),
            ("virtual void f();", ""),
            ("friend void f(S);", ""),
            ("using Base::f;", ""),
            ("struct Inner {};", ""),
        ],
    );
}

#[test]
fn what_the_unit_need_not_emit_is_inert() {
    for source in [
        "int f(int);",
        "inline int f() { return 1; }",
        "static int f() { return 1; }",
        "constexpr int f() { return 1; }",
        "extern int a;",
        "constexpr int a = 1;",
        "typedef int T;",
        "struct S { int f() { return 1; } };",
        "template <class T> int f(T) { return 1; }",
        "template <class T> int v = g();",
        "extern template class V<int>;",
    ] {
        assert!(is_inert(source), "{source}");
    }
}

#[test]
fn a_definition_or_an_effect_is_not_inert() {
    for source in [
        "int f() { return 1; }",
        "int a;",
        "extern int a = 1;",
        "static Init init;",
        "inline int a = g();",
        "int A::n = 1;",
        "struct S {} s;",
        "struct S { static inline int n = g(); };",
        "template class V<int>;",
        "template <> int f<int>(int) { return 1; }",
        "__attribute__((constructor)) static void f() {}",
        "static void f() __attribute__((used));",
        r#"int f() __attribute__((alias("g")));"#,
    ] {
        assert!(!is_inert(source), "{source}");
    }
}
