//! The flags and pragmas that choose warnings.

use super::{shell, with_names};

const SOURCE: &str = "#define A 1\n#define A 2\n#if A\n#endif A\n";

/// The severity and the name of each message, and whether the compile succeeded.
fn outcome(source: &str, flags: &str) -> String {
    let workspace = with_names(&[("a.c", source)]);
    let finished = shell(&workspace, &format!("chevronc -fsyntax-only {flags} a.c"));
    let named = finished.stderr.lines().filter(|line| line.starts_with("a.c:") && line.ends_with(']'));
    let mut words: Vec<_> = named
        .map(|line| format!("{} {}", line.split(": ").nth(1).unwrap(), line.rsplit(' ').next().unwrap()))
        .collect();
    words.push(if finished.status == Some(0) { "passes" } else { "fails" }.into());
    words.join(", ")
}

#[test]
fn flags_choose_warnings_by_name() {
    let (redefined, extra) = ("warning [-Wmacro-redefined]", "warning [-Wextra-tokens]");
    let fatal = "error [-Werror,-Wextra-tokens]";
    for (flags, expected) in [
        ("-Wall -Wextra -Wshadow -Werror=vla", format!("{redefined}, {extra}, passes")),
        ("-Wno-macro-redefined -Wall", format!("{extra}, passes")),
        ("-Wno-macro-redefined -Wmacro-redefined", format!("{redefined}, {extra}, passes")),
        ("-Werror=extra-tokens", format!("{redefined}, {fatal}, fails")),
        ("-Wno-error=macro-redefined -Werror", format!("{redefined}, {fatal}, fails")),
        ("-Werror -Wno-error", format!("{redefined}, {extra}, passes")),
        ("-Xcompiler -Wno-macro-redefined,-Werror=extra-tokens", format!("{fatal}, fails")),
        ("-Werror=extra-tokens -w", "passes".into()),
    ] {
        assert_eq!(outcome(SOURCE, flags), expected, "{flags}");
    }
}

#[test]
fn pragmas_override_flags_until_they_are_popped() {
    let source = "#define A 1\n#pragma GCC diagnostic push\n\
                  _Pragma(\"clang diagnostic ignored \\\"-Wmacro-redefined\\\"\")\n#define A 2\n\
                  #pragma GCC diagnostic warning \"-Wmacro-redefined\"\n#define A 3\n\
                  #pragma GCC diagnostic pop\n#define A 4\n";
    let expected = "warning [-Wmacro-redefined], error [-Werror,-Wmacro-redefined], fails";
    assert_eq!(outcome(source, "-Werror"), expected);
}
