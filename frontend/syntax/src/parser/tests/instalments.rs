//! How items are handed out: once each, without parsing what can wait, and in linear time.

use super::{check, declarations, unit};
use crate::Language::Cuda;
use crate::ast::{Classification, Expression, MemberOperator, NameKind, Names, Qualifier, StatementKind};
use crate::{Arena, Parser, Symbol, TokenId, Unit};

/// Knows the type `T` and the template `I`, and counts the questions that it is asked.
struct Counter<'a> {
    unit: &'a Unit,
    questions: usize,
}

impl<'a> Names<'a> for Counter<'a> {
    fn classify(&mut self, _: Qualifier<'a>, symbol: Symbol, _: TokenId, _: Qualifier<'a>) -> Classification {
        self.questions += 1;
        match self.unit.symbols.text(symbol) {
            "T" => NameKind::Type,
            "I" => NameKind::TypeTemplate,
            _ => NameKind::Value,
        }
        .into()
    }

    fn may_be_current_instantiation(&mut self, _: Qualifier<'a>, _: Qualifier<'a>) -> bool {
        false
    }

    fn is_member_template(&mut self, _: &'a Expression<'a>, _: MemberOperator, _: Symbol) -> Option<bool> {
        None
    }
}

/// How many names are classified in parsing one statement.
fn questions(source: &str) -> usize {
    let (unit, arena) = (unit(source, Cuda), Arena::new());
    let (parser, mut counter) = (Parser::new(&unit, &arena), Counter { unit: &unit, questions: 0 });
    parser.statement(&mut parser.whole_unit().unwrap(), &mut counter).unwrap();
    counter.questions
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
