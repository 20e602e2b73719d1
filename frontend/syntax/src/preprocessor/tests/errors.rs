//! Each mistake gets one message, at its place.

use super::messages;

#[test]
fn mistakes_in_directives() {
    for (source, expected) in [
        ("#defin A", "1:2: error: invalid preprocessing directive '#defin'"),
        ("#define", "1:8: error: macro name missing"),
        ("#undef 1", "1:8: error: macro name must be an identifier"),
        ("#define defined", "1:9: error: 'defined' cannot be used as a macro name"),
        ("#define F(a, a)", "1:14: error: duplicate macro parameter name 'a'"),
        ("#define F(a", "1:12: error: missing ')' in macro parameter list"),
        ("#define F(a,)", "1:13: error: expected a macro parameter name"),
        ("#define F(a) #b", "1:14: error: '#' is not followed by a macro parameter"),
        ("#define A ## b", "1:11: error: '##' cannot appear at start of macro expansion"),
        ("#define A b ##", "1:13: error: '##' cannot appear at end of macro expansion"),
        ("#define F(...) __VA_OPT__(a", "1:16: error: missing ')' after __VA_OPT__"),
        ("#define A 1\n#define A 1\n#define A 2", "3:9: warning: 'A' macro redefined [-Wmacro-redefined]"),
        ("#if 1", "1:1: error: unterminated conditional directive"),
        ("#if 0\n#if 1", "1:1: error: unterminated conditional directive"),
        ("#endif", "1:2: error: #endif without #if"),
        ("#else", "1:2: error: #else without #if"),
        ("#if 0\n#else\n#elif 1\n#endif", "3:2: error: #elif after #else"),
        ("#if 1\n#endif A", "2:8: warning: extra tokens at end of #endif directive [-Wextra-tokens]"),
        ("#error don't  do /**/ that", "1:2: error: don't  do /**/ that"),
        ("#warning take   care", "1:2: warning: take care [-W#warnings]"),
        ("#line x", "1:7: error: #line requires a line number"),
        ("#include", "1:9: fatal error: expected \"FILENAME\" or <FILENAME>"),
        ("#pragma pack(3)", "1:9: error: malformed '#pragma pack'"),
        ("#pragma message(\"a\" \"b\")", "1:9: warning: ab [-W#pragma-messages]"),
        (
            "#pragma omp for\n#pragma omp for",
            "1:9: warning: OpenMP pragmas are ignored: their code runs on one thread [-Wsource-uses-openmp]",
        ),
        ("_Pragma(1)", "1:1: error: _Pragma takes a parenthesized string literal"),
    ] {
        assert_eq!(messages(source), [format!("test.cu:{expected}")], "{source}");
    }
}

#[test]
fn mistakes_in_conditions() {
    for (condition, expected) in [
        ("", "5: error: expected value in preprocessor expression"),
        ("(1", "7: error: expected ')' in preprocessor expression"),
        ("1 = 1", "7: error: '=' is not a binary operator in a preprocessor expression"),
        ("1 / 0", "7: error: division by zero in preprocessor expression"),
        ("1.0", "5: error: floating point literal in preprocessor expression"),
        ("F(1)", "5: error: function-like macro 'F' is not defined"),
        ("defined", "5: error: 'defined' requires a macro name"),
        ("__has_include", "5: error: missing '(' after '__has_include'"),
    ] {
        assert_eq!(messages(format!("#if {condition}\n#endif")), [format!("test.cu:1:{expected}")]);
    }
}

#[test]
fn mistakes_in_the_use_of_a_macro() {
    for (usage, expected) in [
        ("F(1)", "1: error: too few arguments provided to function-like macro invocation"),
        ("F(1, 2, 3)", "1: error: too many arguments provided to function-like macro invocation"),
        ("F(1, (2)", "1: error: unterminated function-like macro invocation"),
        ("F(/, /)", "3: error: pasting formed '//', an invalid preprocessing token"),
    ] {
        assert_eq!(messages(format!("#define F(a, b) a ## b\n{usage}")), [format!("test.cu:2:{expected}")]);
    }
}

#[test]
fn text_that_is_no_token() {
    for (source, expected) in [
        (&b"a /* b"[..], "3: error: unterminated /* comment"),
        (b"a \"b\nc", "3: error: missing terminating \" character"),
        (b"R\"x(b)\"", "1: error: malformed or unterminated raw string literal"),
        (b"a @ @", "3: error: unexpected character '@'"),
        (b"a \x93", "3: error: unexpected byte 0x93, which is not UTF-8"),
        (b"a\0b\0", "2: fatal error: unexpected null byte"),
        ("f(“a)".as_bytes(), "3: error: unexpected character U+201C (left double quotation mark)"),
        (
            "a\u{a0}b\u{a0}c".as_bytes(),
            "2: warning: treating U+00A0 (no-break space) as a space [-Wunicode-whitespace]",
        ),
    ] {
        assert_eq!(messages(source), [format!("test.cu:1:{expected}")]);
    }
}

#[test]
fn runaway_input_meets_a_stated_limit() {
    let doubling: String = (0..12)
        .map(|level| format!("#define A{level} {}\n", format!("A{} ", level + 1).repeat(50)))
        .collect();
    let nested = |open: &str, depth| format!("{}1{}", open.repeat(depth), ")".repeat(depth));
    for (source, expected) in [
        (format!("{doubling}A0"), "macro expansion exceeds the limit of 2097152 tokens in one use"),
        (format!("#define F(x) x\n{}", nested("F(", 300)), "macro arguments are nested more than 256 deep"),
        (format!("#if {}\n#endif", nested("(", 300)), "preprocessor expression is nested more than 256 deep"),
        (
            format!("#define P(x) x##x\n#define F(x) P(x)\n{}", nested("F(", 40)),
            "macro expansion makes a token longer than 4194304 bytes",
        ),
    ] {
        let messages = messages(source);
        assert!(matches!(&messages[..], [only] if only.ends_with(expected)), "{messages:?}");
    }
}

#[test]
fn a_flood_of_errors_is_cut_off() {
    let messages = messages("#bad\n".repeat(2000));
    assert_eq!(messages[1000..], ["chevronc: fatal error: preprocessing stops after 1000 errors"]);
}

#[test]
fn no_prefix_of_a_source_makes_the_preprocessor_panic() {
    let source = include_str!("../../../../../tests/preprocessor/conditions.c").to_owned()
        + "#define F(a, ...) #a __VA_OPT__(a##a) _Pragma(#a)\nF(pack(push, 1), R\"x(é)x\" \\\n)";
    let failures = (0..source.len()).filter(|&length| !messages(&source.as_bytes()[..length]).is_empty());
    assert!(failures.count() > 0);
}
