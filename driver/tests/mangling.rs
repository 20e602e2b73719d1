//! Symbols have the names and the linkage that clang gives them, so that objects of both link together.

use std::collections::BTreeSet;

use crate::support::{Workspace, test_file};

/// Without `-mconstructor-aliases`, clang too calls the complete-object constructor.
const FLAGS: &str = "-cc1 -triple x86_64-unknown-linux-gnu -fhip-new-launch-api -w -emit-llvm -o -";

const LINKAGES: [&str; 6] =
    ["private", "internal", "linkonce_odr", "weak_odr", "weak", "available_externally"];

/// The line's symbol and its linkage, if it declares or defines one.
fn symbol(line: &str) -> Option<(&str, &str)> {
    let (before, rest) = line.split_once('@')?;
    let (name, after) = rest.split_once([' ', '('])?;
    let mut words = match before.split(' ').next()? {
        _ if before.is_empty() => after.split(' '),
        "define" => before.split(' '),
        "declare" => return Some((name, "external")),
        _ => return None,
    };
    let linkage = words.find(|word| LINKAGES.contains(word) || *word == "external");
    Some((name, linkage.unwrap_or("defined")))
}

/// Leaves out what no declaration names, such as strings and the runtime's functions, and the
/// base-object constructors that clang's complete-object ones call.
fn symbols(module: &str) -> BTreeSet<(&str, &str)> {
    let is_declared = |name: &str| {
        !["llvm.", "__cx", "__hip", "_GLOBAL__", "atexit"].iter().any(|prefix| name.starts_with(prefix))
    };
    let is_base_constructor = |name: &str| name.contains("C2E") || name.contains("C2I");
    module
        .lines()
        .filter_map(symbol)
        .filter(|&(name, linkage)| linkage != "private" && is_declared(name) && !is_base_constructor(name))
        .collect()
}

fn agrees_with_clang(name: &str) {
    let workspace = Workspace::with(&[]);
    let arguments = format!("{FLAGS} {}", test_file(&format!("mangling/{name}")));
    let (ours, clangs) =
        (workspace.chevronc(&arguments).success(), workspace.tool("clang-22", &arguments).success());
    let (ours, clangs) = (symbols(&ours), symbols(&clangs));
    assert!(!clangs.is_empty());
    let (extra, missing) = (&ours - &clangs, &clangs - &ours);
    assert!(ours == clangs, "only ours: {extra:?}\nonly clang's: {missing:?}");
}

#[test]
fn types() {
    agrees_with_clang("types.cpp");
}

#[test]
fn scopes_and_local_entities() {
    agrees_with_clang("names.cpp");
}

#[test]
fn operators() {
    agrees_with_clang("operators.cpp");
}

#[test]
fn template_arguments() {
    agrees_with_clang("arguments.cpp");
}

#[test]
fn dependent_signatures() {
    agrees_with_clang("signatures.cpp");
}

#[test]
fn local_statics_in_c() {
    agrees_with_clang("locals.c");
}

#[test]
fn kernels_and_stubs() {
    agrees_with_clang("kernels.hip");
}
