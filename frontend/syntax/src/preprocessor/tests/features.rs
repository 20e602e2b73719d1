//! The questions that libraries ask, and the pragmas that they rely on.

use super::{cuda, expanded, input, messages, unit};
use crate::preprocessor::Options;
use crate::unit::{PragmaVisibility, SymbolPragma};
use crate::{Language, Standard, TokenId};

#[test]
fn questions_are_answered_for_the_chosen_language() {
    let source = "__has_feature(cxx_generic_lambdas) __has_extension(cxx_generic_lambdas) __has_feature(c_alignas) \
                  __has_extension(__c_alignas__) __has_feature(cxx_exceptions) __is_identifier(class)";
    let cxx11 = Options { standard: Some(Standard::Cxx11), has_exceptions: false, ..cuda() };
    assert_eq!(expanded(source, &cuda()), "1 1 0 1 1 0");
    assert_eq!(expanded(source, &cxx11), "0 1 0 1 0 0");
    assert_eq!(expanded(source, &Options::new(Language::C)), "0 0 1 1 0 1");
    assert_eq!(expanded("__cpp_constexpr __cpp_exceptions", &cxx11), "200704 __cpp_exceptions");
}

#[test]
fn what_is_absent_is_denied() {
    let source = r#"__has_attribute(__packed__) __has_attribute(objc_root_class) __has_cpp_attribute(nodiscard)
        __has_cpp_attribute(__gnu__::__cold__) __has_cpp_attribute(msvc::cold) __has_feature(modules)
        __has_warning("-Wformat") __has_warning("-Wshadow")"#;
    assert_eq!(expanded(source, &cuda()), "1 0 201907 1 0 0 1 0");
}

#[test]
fn visibility_follows_its_stack() {
    let source = "a\n#pragma GCC visibility push(hidden)\nb _Pragma(\"GCC visibility push(default)\") c\n\
                  #pragma GCC visibility pop\nd\n#pragma GCC visibility pop\ne";
    let unit = unit(&input(source), &cuda());
    let (hidden, default) = (Some(PragmaVisibility::Hidden), Some(PragmaVisibility::Default));
    assert_eq!([0, 1, 2, 3, 4].map(|at| unit.visibility(TokenId(at))), [None, hidden, default, hidden, None]);
}

#[test]
fn pragmas_on_symbols_reach_the_unit() {
    let unit = unit(&input("#pragma weak a\n#pragma redefine_extname a b"), &cuda());
    let [name, label] = ["a", "b"].map(|word| unit.symbols.get(word).unwrap());
    assert_eq!(unit.symbol_pragmas, [SymbolPragma::Weak { name }, SymbolPragma::Renamed { name, label }]);
}

#[test]
fn a_pragma_that_would_change_the_program_is_not_dropped() {
    for (pragma, expected) in [
        ("ms_struct on", "'#pragma ms_struct on' is not supported"),
        ("clang section bss=\"mine\"", "'#pragma clang section' is not supported"),
        ("clang attribute push", "'#pragma clang attribute' is not supported"),
        ("options align=packed", "'#pragma options align' is not supported"),
        ("weak a = b", "an alias in '#pragma weak' is not supported"),
        ("redefine_extname a", "malformed '#pragma redefine_extname'"),
        ("GCC visibility push(secret)", "malformed '#pragma GCC visibility'"),
        ("GCC visibility pop", "'#pragma GCC visibility pop' has no matching push"),
    ] {
        assert_eq!(messages(format!("#pragma {pragma}")), [format!("test.cu:1:9: error: {expected}")]);
    }
}

#[test]
fn a_suffix_can_be_pasted_to_a_literal() {
    let unit = unit(&input("#define _km 1\n#define F(s) s ## _km\nF(\"a\")"), &cuda());
    assert_eq!(unit.spelling(TokenId(1)), "_km");
    assert!(unit[TokenId(1)].touches_previous());
}

#[test]
fn a_comment_ends_at_its_first_star_and_slash() {
    let source = "a /*/ b */ c /* *\\\n\\ \r\n/ d /* *\n/ *\\\n\n/ */ e /**/ f";
    assert_eq!(expanded(source, &cuda()), "a c d e f");
}

#[test]
fn a_line_marker_can_start_a_system_header() {
    let unit = unit(&input("a\n# 1 \"vector\" 1 3\nb\n# 2 \"test.cu\" 2\nc"), &cuda());
    assert_eq!([0, 1, 2].map(|at| unit.is_system(TokenId(at))), [false, true, false]);
}
