//! GNU's additions to statements and expressions, and C's old definitions.

use super::{check, declarations, statements};
use crate::Language;

#[test]
fn labels_operators_and_assembly() {
    check(
        statements,
        Language::C,
        &[
            ("__label__ l, m; p = &&l; goto *p;", "(labels l m) (= p (&& l)) (goto * p)"),
            ("a = __real__ b;", "(= a (real b))"),
            ("__builtin_convertvector(a, T);", "(convertvector a [T])"),
            (r#"asm volatile("op" : "=r"(a) : "r"(b), "m"(c) : "memory");"#, r#"(asm "op" "=r"a "r"b "m"c)"#),
        ],
    );
}

#[test]
fn old_style_definitions() {
    check(
        declarations,
        Language::C,
        &[("int h(u, v) int u; int v; { a; }", "(int h: fn(int u, int v) {a})")],
    );
}
