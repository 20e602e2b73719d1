//! Compares the tokens of the files in `tests/preprocessor` with those of `clang -E`.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{input, spellings, unit};
use crate::preprocessor::{CxxLibrary, Input, MacroFlag, Options, TextStyle, print};
use crate::{Language, Standard};

const BOTH: &[Language] = &[Language::C, Language::Cxx];

fn clang(arguments: &[&str]) -> Vec<u8> {
    let output = Command::new("clang-22").args(arguments).output().expect("the tests need clang-22");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn assert_same(ours: &[&str], expected: &[&str], what: &str) {
    let same = ours.iter().zip(expected).take_while(|(ours, expected)| ours == expected).count();
    let around = |tokens: &[&str]| tokens[same.saturating_sub(8)..tokens.len().min(same + 8)].join(" ");
    assert_eq!(around(ours), around(expected), "{what} differs at token {same}");
}

/// clang is given our predefined macros, so that both take the same branches.
fn compare(name: &str, languages: &[Language], adjust: impl Fn(&mut Options)) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/preprocessor").join(name);
    for &language in languages {
        let flag = if language.is_cxx() { "-xc++" } else { "-xc" };
        let mut options = Options::new(language);
        adjust(&mut options);
        let predefined = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&predefined, print(&input(""), &options, TextStyle::Macros).text).unwrap();
        let (predefined, file) = (predefined.path().to_str().unwrap(), path.to_str().unwrap());
        let library = if options.cxx_library.is_some() { "-stdlib=libstdc++" } else { "-nostdinc++" };
        let theirs = clang(&[flag, "-E", "-P", "-w", "-undef", library, "-include", predefined, file]);

        let source = Input::read(&path).unwrap();
        let ours = unit(&source, &options);
        let reread = |text: &[u8]| {
            let without_macros = Options::new(language);
            unit(&input(text), &without_macros)
        };
        assert!(ours.tokens.len() > 10);
        assert_same(&spellings(&ours), &spellings(&reread(&theirs)), name);
        let printed = print(&source, &options, TextStyle::WithLineMarkers).text;
        assert_same(&spellings(&reread(&printed)), &spellings(&ours), "the printed text");
    }
}

#[test]
fn macros() {
    compare("macros.c", BOTH, |_| {});
}

#[test]
fn conditions() {
    compare("conditions.c", BOTH, |_| {});
}

/// Both compilers get clang's own headers, and the same answers to what system headers ask.
fn as_clang(options: &mut Options) {
    let resources = String::from_utf8(clang(&["-print-resource-dir"])).unwrap();
    options.system_folders.push(PathBuf::from(resources.trim()).join("include"));
    let questions = ["attribute", "builtin", "cpp_attribute", "extension", "feature"];
    options.macros.extend(questions.map(|question| MacroFlag::Define(format!("__has_{question}(x)=0"))));
    options.macros.extend(
        ["__building_module(x)=0", "__is_identifier(x)=1"].map(|text| MacroFlag::Define(text.into())),
    );
}

#[test]
fn glibc() {
    compare("glibc.c", BOTH, as_clang);
}

#[test]
fn libstdcxx() {
    compare("libstdcxx.cpp", &[Language::Cxx], |options| {
        as_clang(options);
        options.cxx_library = Some(CxxLibrary::of_system().expect("the tests need libstdc++"));
    });
}

#[test]
fn predefined_macros_have_clangs_values() {
    let theirs = String::from_utf8(clang(&["-xc++", "-std=gnu++20", "-dM", "-E", "/dev/null"])).unwrap();
    let options = Options { standard: Some(Standard::Cxx20), ..Options::new(Language::Cxx) };
    let ours = String::from_utf8(print(&input(""), &options, TextStyle::Macros).text).unwrap();
    let ours_alone = ours.lines().filter(|line| theirs.lines().all(|theirs| theirs != *line));
    let names: Vec<_> = ours_alone.map(|line| line.split(' ').nth(1).unwrap()).collect();
    let own = "__FLT_EVAL_METHOD__ __VERSION__ __chevronc__ __clang_patchlevel__ __clang_version__";
    // clang has later forms of these features.
    let older = "__cpp_char8_t __cpp_consteval __cpp_static_assert __cpp_structured_bindings";
    assert_eq!(names.join(" "), format!("{own} {older}"));
}
