//! What errors say, where they point, and where parsing carries on.

use super::{check, declarations, statements};
use crate::Language::Cuda;

#[test]
fn a_missing_semicolon_loses_only_its_own_item() {
    check(
        statements,
        Cuda,
        &[
            ("a = 1\nb = 2;", "<1:6 expected ';' after expression> (= b 2)"),
            ("int y = 1\nif (a) {} b;", "<1:10 expected ';' at end of declaration> (if a {}) b"),
            ("return a", "<1:9 expected ';' after return statement>"),
            ("do a; while (b)\nc;", "<1:16 expected ';' after do/while statement> c"),
            ("if (a) b else c; x;", "(if a <1:9 expected ';' after expression>) x"),
            ("for (int i = 0 i < 2; ) {} a;", "<1:16 expected ';' in 'for' statement specifier> a"),
        ],
    );
    check(
        declarations,
        Cuda,
        &[
            ("struct S {}\nint y;", "<1:12 expected ';' after struct> (int y)"),
            ("int y\nvoid h() {}", "<1:6 expected ';' after top level declarator> (void h: fn() {})"),
        ],
    );
}

#[test]
fn messages_name_one_thing_that_was_expected() {
    check(
        statements,
        Cuda,
        &[
            ("a = b + ; c;", "<1:9 expected expression> c"),
            ("p(a b); p[a b]; a = {1 2};", "<1:5 expected ')'> <1:13 expected ']'> <1:24 expected '}'>"),
            ("a ? b; V<int y;", "<1:6 expected ':'> <1:14 type-id cannot have a name>"),
            ("k<<<a, b>>(x); k<<<a, b>>>;", "<1:14 expected '>>>'> <1:27 expected '('>"),
            (
                "a = T; int 3;",
                "<1:6 expected '(' for function-style cast or type construction> <1:12 expected unqualified-id>",
            ),
            ("else a; if (a)", "<1:1 'else' without a previous 'if'> <2:1 expected statement>"),
            (
                "case: a; void h() {} b;",
                "<1:5 expected expression> a <1:19 function definition is not allowed here> b",
            ),
            ("while (int y) ;", "<1:8 a condition may declare only one variable, with an initializer>"),
        ],
    );
    check(
        declarations,
        Cuda,
        &[
            ("for (;;) {} int y;", "<1:1 expected a declaration> (int y)"),
            (
                "int float y; unsigned double z;",
                "<1:5 cannot combine with previous 'int' declaration specifier> <1:14 'unsigned double' is invalid>",
            ),
            ("void h(int, ) { a; } int y;", "<1:13 expected a type> (int y)"),
            ("[[one]] template <class> void h();", "<1:3 an attribute cannot appear here>"),
            ("struct S { S() : a(1) b(2) { c; } };", "(struct S {(S: fn() <1:23 expected ','>{c})})"),
        ],
    );
}

#[test]
fn unknown_names_where_only_a_type_or_template_fits() {
    check(
        statements,
        Cuda,
        &[
            (
                "U y; U *z = p; (U *)p; (U)a;",
                "<1:1 unknown type name 'U'> <1:6 unknown type name 'U'> <1:17 unknown type name 'U'> <1:25 unknown type name 'U'>",
            ),
            (
                "ns::U y; no::U z; new U;",
                "<1:5 no type named 'U' in 'ns'> <1:10 use of undeclared identifier 'no'> <1:23 unknown type name 'U'>",
            ),
            (
                "vector<int> y; ns::g2<1>(a);",
                "<1:1 no template named 'vector'> <1:20 no template named 'g2' in 'ns'>",
            ),
            ("u(a); u < a; a = (u * b);", "(call u a) (< u a) (= a (* u b))"),
        ],
    );
    check(
        declarations,
        Cuda,
        &[
            (
                "void h(U *y) {} main() {}",
                "<1:8 unknown type name 'U'> <1:17 a type specifier is required for all declarations>",
            ),
            (
                "template <class U> U::t h();",
                "template<type U> <1:23 missing 'typename' prior to dependent type name 't'>",
            ),
        ],
    );
}

#[test]
fn what_a_broken_item_declares_draws_no_more_errors() {
    check(
        declarations,
        Cuda,
        &[(
            "typedef U B; B y; void h(B, B *z) { B *w; (B)a; B<int> v; a = B * b; }",
            "<1:9 unknown type name 'U'> (B y) (void h: fn(B, B z: *) {(B w: *) (c-cast [B] a) (B<[int]> v) (= a (* B b))})",
        )],
    );
}

#[test]
fn unsupported_syntax_is_named() {
    check(
        declarations,
        Cuda,
        &[
            ("template <class U> concept C = true;", "template<type U> <1:20 'concept' needs C++20>"),
            ("void h() requires a {}", "<1:10 'requires' needs C++20>"),
            ("int y = a <=> b;", "<1:11 '<=>' needs C++20>"),
            ("int requires; int y = requires +;", "(int requires) <1:33 expected expression>"),
        ],
    );
}

#[test]
fn unbalanced_brackets_point_at_the_culprit() {
    check(
        declarations,
        Cuda,
        &[
            ("void h() {\n  p(a;\n  b;\n}", "<2:6 expected ')', see 2:4>"),
            ("void h() {\n  p(a));\n}", "<2:7 extraneous closing ')'>"),
            ("void h() {\n  if (a) {\n    b;\n}\nvoid g() {\n}", "<4:1 expected '}', see 2:10>"),
            ("void h() {\n  if (a)\n    b;\n  }\n}", "<5:1 extraneous closing '}', see 4:3>"),
        ],
    );
}

#[test]
fn nesting_is_limited() {
    let deep = |open: &str, close: &str, depth| format!("{}a{};", open.repeat(depth), close.repeat(depth));
    let parse = move || {
        assert!(statements(&deep("(", ")", 2000), Cuda).contains("bracket nesting level exceeded"));
        assert!(statements(&deep("W<", ">", 2000), Cuda).contains("template nesting level exceeded"));
        assert!(statements(&deep("if (a) ", "", 2000), Cuda).contains("statement nesting level exceeded"));
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(parse).unwrap().join().unwrap();
}

/// Every prefix of a program, and the program less any one token, must be got through without a panic.
#[test]
fn damage_stays_within_its_function() {
    const BODY: &str = "template < class U > struct S : V < U > { S ( ) : a { 1 } { } operator const T * ( ) ; \
        ~ S ( ) ; int y : 2 ; } s ; enum class E : T { A = 1 } ; using U = decltype ( a ) :: t ; \
        for ( T i = 0 ; i < a ; ++ i ) if ( a ) k < T > << < 1 , b >> > ( new decltype ( a ) [ 2 ] ) ; else \
        do m . get < 1 > ( ( T ) a ) ; while ( b ) ; switch ( a ) { case 1 : l : goto l ; } \
        try { [ & ] ( T y ) -> T { return { . a = 1 } ; } ; } catch ( ... ) { } \
        __attribute__ ( ( aligned ( 8 ) ) ) T ( * z ) ( int ) = static_cast < T > ( a ) ;";
    let words: Vec<_> = BODY.split_whitespace().collect();
    for index in 0..words.len() {
        declarations(&words[..index].join(" "), Cuda);
        if !"()[]{}".contains(words[index]) {
            let damaged = [&words[..index], &words[index + 1..]].concat().join(" ");
            let dump = declarations(&format!("void h() {{ {damaged} }} int y;"), Cuda);
            assert!(dump.ends_with("}) (int y)"), "{damaged}\n{dump}");
        }
    }
}
