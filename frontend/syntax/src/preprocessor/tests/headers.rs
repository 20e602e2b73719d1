//! Where headers are found, and what bundled ones see.

use std::fs;

use tempfile::TempDir;

use super::{cuda, expanded, headings, input, messages, spellings, unit};
use crate::preprocessor::{Input, MacroFlag, Options, Prelude, preprocess};
use crate::{Language, TokenId};

fn bundled(name: &str) -> Option<&'static str> {
    Some(match name {
        "chevronc/builtins.h" => "#pragma once\nint __builtin_popcount(unsigned);",
        "cuda_runtime.h" => "#pragma once\ncuda",
        "hip/hip_runtime.h" => "#pragma once\nhip",
        "layer.h" => "bundled\n#include_next <layer.h>",
        "library.h" => "#define OWN inner\n#define SHARED library\nN OWN SHARED NDEBUG __INT_MAX__",
        _ => return None,
    })
}

fn with_bundled() -> Options {
    Options { bundled_headers: bundled, ..cuda() }
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("héad ers").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn folders_are_searched_in_order() {
    let folder = folder_with(&[
        ("layer.h", "beside\n#include_next <layer.h>"),
        ("own/layer.h", "own\n#include_next <layer.h>"),
        ("sdk/layer.h", "sdk\n#include_next <layer.h>"),
        ("sdk/crt/host_defines.h", ""),
        ("system/layer.h", "system"),
    ]);
    let path = |name| folder.path().join(name);
    let options = Options {
        include_folders: vec![path("sdk"), path("own")],
        system_folders: vec![path("system")],
        ..with_bundled()
    };
    let unit = unit(&Input::new(path("main.cu"), "#define NAME \"layer.h\"\n#include NAME\nmain"), &options);
    assert_eq!(spellings(&unit), ["beside", "own", "bundled", "sdk", "system", "main"]);
    let marked = |is: fn(&crate::Unit, TokenId) -> bool| {
        (0..6).filter(|&index| is(&unit, TokenId(index))).collect::<Vec<_>>()
    };
    assert_eq!(marked(crate::Unit::is_library), [2]);
    assert_eq!(marked(crate::Unit::is_system), [2, 3, 4]);
}

#[test]
fn a_header_is_skipped_only_when_it_asks_to_be() {
    let folder = folder_with(&[
        ("once.h", "#pragma once\nonce"),
        ("sub/guarded.h", "// comment\n#if !defined(G)\n#define G\nguarded\n#endif\n"),
        ("before.h", "before\n#ifndef B\n#define B\n#endif"),
        ("after.h", "#ifndef A\n#define A\n#endif\nafter"),
        ("else.h", "#ifndef E\n#define E\n#else\nelse\n#endif"),
    ]);
    let twice = ["once.h", "sub/guarded.h", "before.h", "after.h", "else.h"]
        .map(|name| format!("#include <{name}>\n#include <sub/../{name}>\n"))
        .concat();
    let options = Options { include_folders: vec![folder.path().into()], ..cuda() };
    let text = expanded(twice + "#undef G\n#include <sub/guarded.h>", &options);
    assert_eq!(text, "once guarded before before after after else guarded");
}

#[test]
fn a_users_macros_do_not_reach_into_bundled_headers() {
    let source = "#define N 1\n#define inner 2\n#define SHARED user\n#undef __INT_MAX__\n#include <library.h>\n\
                  OWN SHARED N";
    let options = Options { macros: vec![MacroFlag::Define("NDEBUG=7".into())], ..with_bundled() };
    assert_eq!(expanded(source, &options), "N inner library 7 2147483647 inner user 1");
}

#[test]
fn the_prelude_and_forced_includes_come_first() {
    let folder = folder_with(&[("a.h", "a"), ("b.h", "b")]);
    let forced_includes = vec![folder.path().join("a.h"), folder.path().join("b.h")];
    let options = Options { prelude: Prelude::Runtime, forced_includes, ..with_bundled() };
    let source = "__CUDACC__ __has_builtin(__builtin_offsetof) __has_builtin(__builtin_pop)";
    assert_eq!(expanded(source, &options), "int __builtin_popcount ( unsigned ) ; cuda a b 1 1 0");
}

#[test]
fn a_hip_header_restarts_a_unit_of_unstated_dialect() {
    let source = input("__HIP__\n#include <hip/hip_runtime.h>");
    let outcome = |detects_hip| {
        let unit = unit(&source, &Options { prelude: Prelude::Runtime, detects_hip, ..with_bundled() });
        (unit.language, spellings(&unit)[6..].join(" "))
    };
    assert_eq!(outcome(true), (Language::Hip, "hip 1".into()));
    assert_eq!(outcome(false), (Language::Cuda, "cuda __HIP__ hip".into()));
}

#[test]
fn a_missing_header_is_explained_once() {
    for (header, reason) in [
        ("nowhere.h", ""),
        ("vector", ": the headers of libstdc++ are not installed"),
        ("thrust/sort.h", ": it belongs to Thrust, a library that chevronc does not provide"),
        ("hip/hip_fp16.h", ": chevronc does not provide this part of CUDA or HIP"),
    ] {
        let expected = format!("test.cu:1:10: fatal error: '{header}' file not found{reason}");
        assert_eq!(messages(format!("#include <{header}>\n#error never reached")), [expected]);
    }
}

#[test]
fn a_name_that_only_windows_finds_gets_a_suggestion() {
    let folder = folder_with(&[("common/Book.h", "")]);
    let (_, diagnostics) =
        preprocess(&Input::new(folder.path().join("a.cu"), r#"#include "common\book.h""#), &cuda());
    assert_eq!(diagnostics[0].notes[0].message, "did you mean \"common/Book.h\"?");
}

#[test]
fn a_header_that_includes_itself_meets_the_depth_limit() {
    let folder = folder_with(&[("loop.h", "#include \"loop.h\"\n#include \"loop.h\"")]);
    let (unit, diagnostics) = preprocess(&Input::read(&folder.path().join("loop.h")).unwrap(), &cuda());
    let messages = headings(&unit.sources, &diagnostics);
    assert!(
        matches!(&messages[..], [only] if only.ends_with("#include nested more than 200 deep")),
        "{messages:?}"
    );
}
