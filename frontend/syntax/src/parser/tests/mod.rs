//! Tests of the parser, driven by a stand-in for sema that only tracks scopes.

mod ambiguities;
mod cxx20;
mod declarations;
mod driver;
mod dump;
mod dump_code;
mod errors;
mod expressions;
mod gnu;
mod headers;
mod instalments;
mod skimming;

use self::driver::Driver;
use crate::preprocessor::{Input, Options};
use crate::{Arena, Language, Parser, Unit, preprocess};

/// The names that the cases use.
const PRELUDE: &str = "
    typedef int T; struct dim3 {}; int a, b, c, x, *p;
    template <class> struct V { typedef int type; static int n; };
    template <int> struct I { static int n; };
    template <class> void f(int); template <class> void k(int); template <class> int W;
    namespace ns { struct Q {}; int q; template <class> void g(int); }
    struct M { template <int> int get(int); int lo; } m;
";

fn unit(source: &str, language: Language) -> Unit {
    unit_with(source, &Options::new(language))
}

fn unit_with(source: &str, options: &Options) -> Unit {
    let (unit, diagnostics) = preprocess(&Input::new("test.cu", source.to_owned()), options);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    unit
}

/// The dump of each declaration in the unit, with each error in its item's place.
fn dumps(unit: &Unit) -> Vec<String> {
    let arena = Arena::new();
    let parser = Parser::new(unit, &arena);
    match parser.whole_unit() {
        Ok(all) => Driver::new(unit, &parser).declarations(all),
        Err(error) => vec![driver::error_text(unit, &error)],
    }
}

/// The dump of declarations that start on line 1, after the prelude.
fn declarations(source: &str, language: Language) -> String {
    let prelude = if language.is_cxx() { PRELUDE } else { "typedef int T; int a, b, c, x, *p;" };
    let all = dumps(&unit(&format!("{prelude}\nstruct End;\n#line 1\n{source}"), language));
    let text = all.join(" ");
    text.split_once(" (struct End) ").map_or(text.as_str(), |(_, own)| own).to_owned()
}

fn statements(source: &str, language: Language) -> String {
    let text = declarations(&format!("void test() {{\n#line 1\n{source}\n}}"), language);
    let body = text.strip_prefix("(void test: fn() {").and_then(|rest| rest.strip_suffix("})"));
    body.unwrap_or(&text).to_owned()
}

#[track_caller]
fn check(dump: fn(&str, Language) -> String, language: Language, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(source, expected)| {
        let actual = dump(source, language);
        (actual != expected)
            .then(|| format!("\n  source: {source}\nexpected: {expected}\n  actual: {actual}\n"))
    });
    let report: String = wrong.collect();
    assert!(report.is_empty(), "{report}");
}
