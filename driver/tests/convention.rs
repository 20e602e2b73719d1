//! On every target, a function's signature in LLVM IR is clang's.

use crate::support::{Workspace, test_file};

/// They inform the optimiser, and change nothing about how a value is passed.
const HINTS: [&str; 3] = ["dso_local", "dead_on_unwind", "writable"];

/// The `define` lines, in sorted order, without hints and without the names of parameters.
fn signatures(module: &str) -> Vec<String> {
    let signature = |line: &str| {
        let line = line.strip_prefix("define ")?.trim_end_matches(|end| end != ')');
        let (result, parameters) = line.trim_end_matches(" addrspace(4)").split_once('(')?;
        let unnamed = parameters
            .split(", ")
            .map(|parameter| parameter.rsplit_once(" %").map_or(parameter, |parts| parts.0));
        let whole = format!("{result}( {} )", unnamed.collect::<Vec<_>>().join(", "));
        Some(whole.split(' ').filter(|word| !HINTS.contains(word)).collect::<Vec<_>>().join(" "))
    };
    let mut signatures: Vec<_> = module.lines().filter_map(signature).collect();
    signatures.sort();
    signatures
}

fn assert_clangs_signatures(flags: &str) {
    let workspace = Workspace::with(&[]);
    let arguments = format!("-cc1 -w {flags} -emit-llvm {} -o -", test_file("convention/signatures.hip"));
    let ours = signatures(&workspace.chevronc(&arguments).success());
    let clangs = signatures(&workspace.tool("clang-22", &arguments).success());
    assert!(!clangs.is_empty());
    assert_eq!(ours.len(), clangs.len());
    ours.iter().zip(&clangs).for_each(|(ours, clangs)| assert_eq!(ours, clangs));
}

#[test]
fn x86_64() {
    assert_clangs_signatures("-triple x86_64-unknown-linux-gnu -x c++");
}

#[test]
fn nvptx() {
    assert_clangs_signatures("-triple nvptx64-nvidia-cuda -x cuda -fcuda-is-device");
}

#[test]
fn amdgpu() {
    assert_clangs_signatures("-triple amdgcn-amd-amdhsa -x hip -fcuda-is-device");
}

#[test]
fn spirv() {
    assert_clangs_signatures("-triple spirv64-amd-amdhsa -x hip -fcuda-is-device");
}
