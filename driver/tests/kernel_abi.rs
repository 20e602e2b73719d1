//! Compares the host side of `tests/kernel_abi/*.cu` with clang's, in HIP and in CUDA: stubs, handles,
//! shadows, linkage, signatures, who refers to which handle or stub, and the registration calls.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use crate::support::{Workspace, repository};

/// What the two compilers name or shape differently by design, following ClangIR or having no base classes.
const DIFFERENT_BY_DESIGN: [&str; 6] =
    ["@llvm.", "_fatbin", "__hip_cuid_", "@__const.", "@_ZN4dim3C", "_gpubin_handle"];

/// Words that only inform the optimiser.
const HINTS: [&str; 4] = ["unnamed_addr", "dead_on_return", "dead_on_unwind", "writable"];

/// A line's words, without the names of values, attribute groups and hints.
fn canonical(line: &str) -> String {
    let spaced = line.replace(',', " ,").replace('(', "( ").replace(')', " )");
    let is_value = |word: &str| word.starts_with('%') && !word.starts_with("%struct.");
    let words = spaced
        .split_whitespace()
        .filter(|word| !is_value(word) && !word.starts_with('#') && !HINTS.contains(word));
    words.collect::<Vec<_>>().join(" ")
}

fn symbols(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', '(', ')']).filter(|word| word.starts_with('@'))
}

fn is_runtime_function(symbol: &str) -> bool {
    ["@hip", "@cuda", "@__hip", "@__cuda"].iter().any(|prefix| symbol.starts_with(prefix))
        && !symbol.contains("_module_")
}

/// What a module of LLVM IR tells the linker and the runtime, one fact a line.
fn facts(module: &str) -> BTreeSet<String> {
    let is_string =
        |line: &&str| line.starts_with('@') && line.contains(" private ") && line.contains(" c\"");
    let strings: HashMap<&str, &str> = module
        .lines()
        .filter(is_string)
        .map(|line| (symbols(line).next().unwrap(), line.split('"').rev().nth(1).unwrap()))
        .collect();

    let mut facts = BTreeSet::new();
    let mut function = "";
    for line in module.lines().filter(|line| !is_string(line)) {
        if line.starts_with("define ") {
            function = symbols(line).next().unwrap();
        }
        let calls_runtime = line.contains("call ") && symbols(line).next().is_some_and(is_runtime_function);
        if calls_runtime {
            let call = canonical(&line[line.rfind("call ").unwrap()..]);
            let words: Vec<_> = call.split(' ').map(|word| *strings.get(word).unwrap_or(&word)).collect();
            facts.insert(format!("{function}: {}", words.join(" ")));
        } else if line.starts_with("declare ") && symbols(line).any(is_runtime_function) {
            // clang declares some that it never calls, and the calls show the types.
        } else if line.starts_with('@') && line.contains(" = internal ") {
            // clang leaves the shadow of a template's instance in a comdat, so two units that use it cannot be linked.
            facts.insert(canonical(&line.replace(", comdat", "")));
        } else if line.starts_with(['@', 'd']) && !line.ends_with(':') {
            facts.insert(canonical(line));
        } else if line.starts_with(' ') {
            facts.extend(symbols(line).map(|symbol| format!("{function} refers to {symbol}")));
        }
    }
    facts.retain(|fact| !DIFFERENT_BY_DESIGN.iter().any(|name| fact.contains(name)));
    facts
}

fn compare_with_clang(dialect: &str) {
    let header = fs::read_to_string(repository().join("tests/golden/Inputs/runtime.h")).unwrap();
    let workspace = Workspace::with(&[("runtime.h", &header), ("image", "device code")]);
    let mut compared = 0;
    for entry in fs::read_dir(repository().join("tests/kernel_abi")).unwrap() {
        let source = entry.unwrap().path();
        workspace.write("case.cu", fs::read(&source).unwrap());
        let arguments = format!(
            "-cc1 -triple x86_64-unknown-linux-gnu {dialect} -fcuda-include-gpubinary image -emit-llvm case.cu -o -"
        );
        let ours = facts(&workspace.chevronc(&arguments).success());
        let clangs = facts(&workspace.tool("clang-22", &arguments).success());
        assert!(clangs.iter().any(|fact| fact.contains("_register_globals: call")), "{clangs:#?}");
        let (extra, missing): (Vec<_>, Vec<_>) =
            (ours.difference(&clangs).collect(), clangs.difference(&ours).collect());
        assert!(ours == clangs, "{}\nonly ours: {extra:#?}\nonly clang's: {missing:#?}", source.display());
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
fn hip_host_code_agrees_with_clang() {
    compare_with_clang("-x hip -fhip-new-launch-api");
}

#[test]
fn cuda_host_code_agrees_with_clang() {
    compare_with_clang("-x cuda -target-sdk-version=12.3");
}

#[test]
fn legacy_stubs_agree_with_clang() {
    compare_with_clang("-x hip");
    compare_with_clang("-x cuda -target-sdk-version=8.0");
}
