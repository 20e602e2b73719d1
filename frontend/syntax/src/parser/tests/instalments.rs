//! How items are handed out: once each, without parsing what can wait, and in linear time.

use super::{check, declarations, unit};
use crate::Language::Cuda;
use crate::ast::{Identifier, NameKind, Names, Qualifier, StatementKind};
use crate::{Arena, Language, Parser, Symbol, TokenId, Unit};

/// Knows the type `T` and the template `I`, and counts the questions that it is asked.
struct Counter<'a> {
    unit: &'a Unit,
    questions: usize,
}

impl<'a> Names<'a> for Counter<'a> {
    fn classify(&mut self, _: Qualifier<'a>, symbol: Symbol, _: TokenId, _: Qualifier<'a>) -> NameKind {
        self.questions += 1;
        match self.unit.symbols.text(symbol) {
            "T" => NameKind::Type,
            "I" => NameKind::TypeTemplate,
            _ => NameKind::Value,
        }
    }
}

/// How many names are classified in parsing one statement.
fn questions(source: &str) -> usize {
    let (unit, arena) = (unit(source, Cuda), Arena::new());
    let (parser, mut counter) = (Parser::new(&unit, &arena), Counter { unit: &unit, questions: 0 });
    parser.statement(&mut parser.whole_unit().unwrap(), &mut counter).unwrap();
    counter.questions
}

/// The names that each declaration is found to declare, until one cannot be skimmed.
fn skimmed(source: &str, language: Language) -> String {
    let (unit, arena) = (unit(source, language), Arena::new());
    let parser = Parser::new(&unit, &arena);
    let mut cursor = parser.whole_unit().unwrap();
    let text = |name: &Identifier<'_>| match *name {
        Identifier::Plain(symbol) => unit.symbols.text(symbol),
        Identifier::Operator(operator) => operator.spelling(),
        _ => unreachable!("only words and operators are indexed"),
    };
    let names = std::iter::from_fn(|| parser.skim(&mut cursor)).map(|found| found.names.iter().map(text));
    let names: Vec<_> = names.map(|names| names.collect::<Vec<_>>().join(",")).collect();
    format!("{} | {}", names.join(" "), unit.spelling(cursor.start))
}

#[test]
fn an_item_is_parsed_once() {
    let (unit, arena) = (unit("T y = a; b +;", Cuda), Arena::new());
    let (parser, mut counter) = (Parser::new(&unit, &arena), Counter { unit: &unit, questions: 0 });
    let mut read = || {
        let mut cursor = parser.whole_unit().unwrap();
        let (sound, broken) =
            (parser.statement(&mut cursor, &mut counter), parser.statement(&mut cursor, &mut counter));
        assert!(cursor.is_empty());
        (std::ptr::from_ref(sound.unwrap()), broken.unwrap_err().diagnostic, counter.questions)
    };
    assert_eq!(read(), read());
}

#[test]
fn substatements_are_not_classified_with_their_statement() {
    assert_eq!(questions("if constexpr (a) T * b; else { c(x); }"), 1);
}

#[test]
fn nesting_does_not_multiply_the_work() {
    let nested =
        |open: &str, close: &str| questions(&format!("{}a + 1{};", open.repeat(40), close.repeat(40)));
    assert!(nested("I<", ">::n") <= 3 * 40);
    assert!(nested("T(", ")") <= 6 * 40);
}

#[test]
fn a_long_chain_of_else_if_is_not_nesting() {
    let (unit, arena) = (unit(&format!("{} c;", "if (a) b; else ".repeat(20_000)), Cuda), Arena::new());
    let (parser, mut counter) = (Parser::new(&unit, &arena), Counter { unit: &unit, questions: 0 });
    let mut cursor = parser.whole_unit().unwrap();
    while let StatementKind::If(link) = parser.statement(&mut cursor, &mut counter).unwrap().kind {
        cursor = link.otherwise.unwrap();
    }
    assert_eq!(counter.questions, 20_001);
}

#[test]
fn skimming_finds_the_declared_names() {
    check(
        skimmed,
        Cuda,
        &[
            (
                "size_t f(int a, int b) noexcept; static T *g() { x; } int a = h<1, 2>(), b[2]{};",
                "f g a,b | ",
            ),
            ("typedef struct S *P; typedef void (*F)(int); typedef struct { int x; } A, *B;", "S,P F A,B | "),
            ("struct alignas(8) S final : B<1, 2> {} s; struct T; struct tm *now();", "S,s T now | "),
            ("enum E : int { A = f(1, 2), B, }; enum class F { C };", "E,A,B F | "),
            (
                r#"extern "C" __attribute__((device)) unsigned long f(); using U = V<1, 2>; using ::a, n::b;"#,
                "f U a,b | ",
            ),
            (
                "template <class T, int N = (1 > 2)> typename A<T>::t f(T) { } template <> struct H<int> {};",
                "f H | ",
            ),
            (
                "template <class T> V<T> operator+(V<T>); bool operator<(A, A); void *operator new[](T);",
                "+ <  new[] | ",
            ),
            (
                "template <class T> A<T>::A() : x{1}, y(2) {} A::~A() {} int A::n = 1; auto f() -> V<1, 2> {}",
                "A A A f | ",
            ),
            ("T (max)(T); int (S::*p)(); decltype(a) b; auto l = [] {};", "max p b l | "),
            ("int a; namespace n {}", "a | namespace"),
            ("inline namespace n {}", " | inline"),
            (r#"extern "C" { int a; }"#, " | extern"),
            ("using namespace n;", " | using"),
            ("static_assert(a);", " | static_assert"),
        ],
    );
}

#[test]
fn members_of_class_templates_wait_for_their_class() {
    let member = |source: &str, language| {
        let text = declarations(&format!("template <class U> {source} int y;"), language);
        text.trim_start_matches("template<type U> ").trim_end_matches(" (int y)").to_owned()
    };
    check(
        member,
        Cuda,
        &[
            ("typename V<U>::type V<U>::h(unknown z) { ? }", "(dependent V<[U]>::h)"),
            ("V<U>::V() : a{1} {}", "(dependent V<[U]>::V)"),
            ("V<U>::~V() {}", "(dependent V<[U]>::~V)"),
            ("int V<U>::n = 0;", "(dependent V<[U]>::n)"),
            ("struct V<U>::B { unknown z; };", "(dependent V<[U]>::B)"),
            ("V<U> &V<U>::operator+=(V) {}", "(dependent V<[U]>::operator+=)"),
            ("V<U>::operator type() {}", "(dependent V<[U]>::operator[type])"),
            ("template <class X> void V<U>::B<X *>::h() {}", "(dependent V<[U]>::B<[X *]>::h)"),
            ("typename V<U>::type h() {}", "(V<[U]>::type h: fn() {})"),
            ("void M::get(U) {}", "(void M::get: fn(U) {})"),
        ],
    );
}
