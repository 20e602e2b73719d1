//! Symbols have the names and the linkage that clang gives them, so that objects of both link together.

use std::collections::BTreeSet;

use crate::support::{Workspace, test_file};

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

/// Leaves out what no declaration names, such as strings and the runtime's functions.
fn symbols(module: &str) -> BTreeSet<(String, &str)> {
    let is_declared = |name: &str| {
        !["llvm.", "__cx", "__hip", "_GLOBAL__", "atexit", "_ZdlPv"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let symbols = module.lines().filter_map(symbol);
    symbols.filter(|&(name, linkage)| linkage != "private" && is_declared(name)).map(normalized).collect()
}

/// Removes the differences that no other object can see. Each unit picks which variants of an inline
/// constructor or destructor it needs, and a thunk may be weak.
fn normalized<'a>((name, linkage): (&str, &'a str)) -> (String, &'a str) {
    match linkage {
        "linkonce_odr" => (
            name.replace("C2E", "C1E").replace("C2I", "C1I").replace("CI2", "CI1").replace("D2E", "D1E"),
            linkage,
        ),
        "weak_odr" if ["_ZTh", "_ZTv", "_ZTc"].iter().any(|thunk| name.starts_with(thunk)) => {
            (name.to_owned(), "defined")
        }
        _ => (name.to_owned(), linkage),
    }
}

fn agrees_with_clang(name: &str) {
    agrees_with_flags("", name);
}

fn agrees_with_flags(flags: &str, name: &str) {
    let workspace = Workspace::with(&[]);
    let arguments = format!("{FLAGS} {flags} {}", test_file(&format!("mangling/{name}")));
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
fn abi_tags() {
    agrees_with_clang("tags.cpp");
}

#[test]
fn vtables_are_defined_in_the_same_units() {
    agrees_with_clang("vtables.cpp");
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

#[test]
fn polymorphic_classes() {
    agrees_with_clang("classes.cpp");
}

#[test]
fn closures() {
    agrees_with_clang("closures.cpp");
}

#[test]
fn constraints() {
    agrees_with_flags("-std=c++20", "constraints.cpp");
}

#[test]
fn packs() {
    agrees_with_clang("packs.cpp");
}
