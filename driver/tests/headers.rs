//! The bundled headers. Their declarations are normally analysed only when used, so these tests ask for all of them.

use walkdir::WalkDir;

use crate::support::{Workspace, repository};

/// The headers that programs may include, which are all but those under `chevronc/`.
fn public_headers() -> Vec<String> {
    let root = repository().join("frontend/include");
    let entries = WalkDir::new(&root).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    let names = files.map(|file| file.path().strip_prefix(&root).unwrap().display().to_string());
    let names: Vec<_> = names.filter(|name| !name.starts_with("chevronc/")).collect();
    assert!(names.iter().any(|name| name == "hip/hip_runtime.h"));
    names
}

#[track_caller]
fn check(headers: &[String], file: &str, flags: &str) {
    let source: String = headers.iter().map(|name| format!("#include <{name}>\n")).collect();
    let workspace = Workspace::with(&[(file, &source)]);
    let finished = workspace.chevronc(&format!("{flags} -fsyntax-only -fcheck-bundled-headers {file}"));
    assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""), "{source}");
}

#[test]
fn all_compile_together_on_both_sides_of_both_dialects() {
    let all = public_headers();
    let without_hip: Vec<_> = all.iter().filter(|name| !name.starts_with("hip/")).cloned().collect();
    for side in ["--cuda-host-only", "--cuda-device-only"] {
        check(&without_hip, "all.cu", side);
        check(&all, "all.hip", side);
    }
}

#[test]
fn each_compiles_alone_in_plain_cxx() {
    for header in public_headers() {
        check(&[header], "alone.cpp", "-cc1 -x c++");
    }
}

#[test]
fn each_c_header_compiles_alone_in_c() {
    for header in public_headers().into_iter().filter(|name| name.ends_with(".h")) {
        check(&[header], "alone.c", "");
    }
}
