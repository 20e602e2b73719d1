//! `chevronc explain`, and the warnings that come of knowing what a pointer holds.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::support::{Finished, Workspace, repository};

const KERNELS: &str = "\
__global__ void first(int *p) {}
__global__ void second(int *p) {}
void plain(int *p) {}
using Kernel = void (*)(int *);
";

/// The explanation of `text`, whose lines are numbered from 1 and can use [`KERNELS`].
fn explain(flags: &str, text: &str) -> Value {
    let workspace = Workspace::with(&[("kernels.h", KERNELS), ("a.hip", text)]);
    let output = workspace.chevronc(&format!("explain --json -w -include kernels.h {flags} a.hip")).success();
    serde_json::from_str(&output).unwrap()
}

fn items<'a>(explanation: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    explanation[list].as_array().unwrap().iter()
}

/// For each item of a list, the values at these JSON pointers.
fn select(explanation: &Value, list: &str, pointers: &[&str]) -> Value {
    let values = |item: &Value| pointers.iter().map(|it| item.pointer(it).cloned()).collect::<Vec<_>>();
    json!(items(explanation, list).map(values).collect::<Vec<_>>())
}

fn handle_programs() -> Vec<PathBuf> {
    let folder = repository().join("tests/programs");
    let files = WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
    let is_source = |path: &PathBuf| path.extension().is_some_and(|end| end == "cu" || end == "hip");
    let is_wanted =
        |path: &PathBuf| path.strip_prefix(&folder).unwrap().to_string_lossy().starts_with("handle_");
    files.filter(is_source).filter(is_wanted).collect()
}

fn symbols_in(line: &str) -> impl Iterator<Item = &str> {
    line.split('@').skip(1).filter_map(|rest| rest.split([' ', '(', '>']).next())
}

fn takes_a_kernel(function: &str) -> bool {
    ["LaunchKernel", "FuncGetAttributes"].iter().any(|name| function.contains(name))
}

/// The numbers of the lines on which the user's code names one of `kernel_symbols`, or hands a kernel to the runtime.
fn lines_to_explain(cir: &str, kernel_symbols: &BTreeSet<&str>) -> BTreeSet<u64> {
    let (mut owner, mut lines) = ("", BTreeSet::new());
    for (number, line) in (1..).zip(cir.lines()) {
        let mut symbols = symbols_in(line);
        if line.starts_with("  cir.") {
            owner = symbols.next().unwrap();
        }
        let is_users = !kernel_symbols.contains(owner)
            && !takes_a_kernel(owner)
            && !owner.ends_with("_register_globals");
        if is_users && symbols.any(|symbol| kernel_symbols.contains(symbol) || takes_a_kernel(symbol)) {
            lines.insert(number);
        }
    }
    lines
}

/// Reads the source and the output of `-emit-cir` as text, and so shares nothing with the code that explains.
fn assert_accounts_for_everything(source: &Path, flags: &str) {
    let workspace = Workspace::with(&[]);
    let call = |mode: &str| {
        Finished::run(workspace.chevronc_command(&format!("{mode} {flags}")).arg(source)).success()
    };
    let (cir, explanation) = (call("-emit-cir"), serde_json::from_str(&call("explain --json")).unwrap());
    let context = format!("{} {flags}", source.display());
    let named =
        |field| items(&explanation, "kernels").filter_map(move |kernel: &Value| kernel[field].as_str());
    let uses = |kinds: &'static [&str]| {
        items(&explanation, "uses").filter(|it| kinds.iter().any(|kind| it["kind"] == *kind))
    };
    let lines_of = |it| items(it, "cir_lines").map(|line| line.as_u64().unwrap());

    let stubs = cir.lines().filter(|line| line.starts_with("  cir.func")).flat_map(symbols_in);
    let stubs: BTreeSet<_> = stubs.filter(|name| name.contains("__device_stub__")).collect();
    assert_eq!(named("stub").collect::<BTreeSet<_>>(), stubs, "{context}");
    for kernel in items(&explanation, "kernels").filter(|kernel| kernel["is_defined"] == true) {
        let registered = if explanation["dialect"] == "hip" { "handle" } else { "stub" };
        assert_eq!(kernel["registration"]["address"]["symbol"], kernel[registered], "{context}");
    }

    let explained =
        uses(&["address", "constant", "direct_launch", "api_launch", "api_query"]).flat_map(lines_of);
    let expected = lines_to_explain(&cir, &named("stub").chain(named("handle")).collect());
    assert_eq!(explained.collect::<BTreeSet<_>>(), expected, "{context}");

    let pushes =
        cir.lines().filter(|line| line.contains("cir.call") && line.contains("PushCallConfiguration"));
    assert_eq!(uses(&["direct_launch", "indirect_launch"]).count(), pushes.count(), "{context}");
    for launch in uses(&["indirect_launch"]) {
        let call = lines_of(launch).last().and_then(|number| cir.lines().nth(number as usize - 1));
        assert!(call.is_some_and(|call| call.contains("cir.call %")), "{context}: {launch}");
    }

    for (number, line) in (1..).zip(fs::read_to_string(source).unwrap().lines()) {
        let has_launch = line.split("//").next().unwrap().contains("<<<");
        assert!(
            !has_launch || items(&explanation, "uses").any(|it| it["place"]["line"] == number),
            "{context}:{number}"
        );
    }
}

#[test]
fn every_kernel_reference_and_launch_in_the_module_is_accounted_for() {
    let sources = handle_programs();
    assert!(sources.len() >= 9);
    sources.par_iter().for_each(|source| {
        let header = if source.extension().unwrap() == "cu" { "cuda_runtime.h" } else { "hip/hip_runtime.h" };
        for flags in ["-x hip", "-x cuda", "-x hip --kernel-address=stub"] {
            assert_accounts_for_everything(source, &format!("{flags} -include {header}"));
        }
    });
}

#[test]
fn each_context_has_its_meaning_in_each_dialect() {
    let text = "\
Kernel stored = first;
void run(Kernel pointer, int *p) {
  stored = second;
  first<<<1, 1>>>(p);
  pointer<<<1, 1>>>(p);
}";
    let meanings = |flags| select(&explain(flags, text), "uses", &["/kind", "/becomes"]);
    let table = |address, indirect| {
        json!([
            ["constant", address],
            ["address", address],
            ["direct_launch", "stub"],
            ["indirect_launch", indirect]
        ])
    };
    assert_eq!(meanings("-x hip"), table("handle", "stub_from_handle"));
    assert_eq!(meanings("-x cuda"), table("stub", "stub"));
    assert_eq!(meanings("-x hip --kernel-address=stub"), table("stub", "stub"));
}

#[test]
fn the_entries_of_a_table_stand_where_they_are_written() {
    let text = "\
constexpr Kernel table[] = {
  first,
  plain, second,
  first,
};
Kernel copy[] = {table[0]};
Kernel again = first;
const Kernel *keep = table;";
    let explanation = explain("", text);
    assert_eq!(
        select(&explanation, "uses", &["/place/line", "/place/column", "/kernel", "/within"]),
        json!([
            [2, 3, "first", "table"],
            [3, 10, "second", "table"],
            [4, 3, "first", "table"],
            [6, 8, "first", "copy"],
            [7, 16, "first", "again"]
        ])
    );
    let entries = select(&explanation["tables"][0], "entries", &["/index", "/address/of"]);
    assert_eq!(entries, json!([[0, "first"], [2, "second"], [3, "first"]]));
}

#[test]
fn kernels_that_are_overloaded_declared_or_unused_are_told_apart() {
    let text = "\
__global__ void step(int) {}
__global__ void step(float) {}
__global__ void elsewhere();
static __global__ void unused() {}
static void never() { unused<<<1, 1>>>(); }
void run() { elsewhere<<<1, 1>>>(); }";
    let explanation = explain("", text);
    let kernels =
        select(&explanation, "kernels", &["/name", "/handle", "/is_defined", "/registration/function"]);
    assert_eq!(
        kernels.as_array().unwrap()[2..],
        [
            json!(["step(int)", "_Z4stepi", true, "__hipRegisterFunction"]),
            json!(["step(float)", "_Z4stepf", true, "__hipRegisterFunction"]),
            json!(["elsewhere", "_Z9elsewherev", false, null]),
            json!(["unused", null, false, null]),
        ]
    );
    assert_eq!(
        select(&explanation, "uses", &["/kind", "/kernel"]),
        json!([["idle", "unused"], ["direct_launch", "elsewhere"]])
    );
}

#[test]
fn a_pointer_is_followed_only_as_far_as_is_certain() {
    let text = "\
struct Row { Kernel host, device; };
const Row rows[] = {{plain, first}, {plain, second}};
Kernel changing = first;
void change(Kernel *);
void run(int i, int *p) {
  rows[1].device<<<1, 1>>>(p);
  rows[i].device<<<1, 1>>>(p);
  (i ? second : first)<<<1, 1>>>(p);
  changing<<<1, 1>>>(p);
  Kernel escapes = first;
  change(&escapes);
  escapes<<<1, 1>>>(p);
}";
    let explanation = explain("", text);
    let launches = items(&explanation, "uses").filter(|it| it["kind"] == "indirect_launch");
    let held: Vec<Vec<_>> = launches.map(|it| items(it, "addresses").map(|it| &it["of"]).collect()).collect();
    assert_eq!(json!(held), json!([["second"], ["first", "second"], ["second", "first"], [], []]));
}

#[test]
fn compare_shows_what_differs_and_nothing_else() {
    let text = "\
void run(int *p) {
  first<<<1, 1>>>(p);
#ifdef __HIP__
  second<<<1, 1>>>(p);
#endif
  cudaFuncSetCacheConfig(first, cudaFuncCachePreferL1);
}";
    let workspace = Workspace::with(&[("a.cu", &format!("{KERNELS}{text}")), ("none.cu", "int main() {}")]);
    let output = workspace.chevronc("explain --compare a.cu").success();
    let output = output.split_whitespace().collect::<Vec<_>>().join(" ");
    for row in [
        "handle @_Z5firstPi | none",
        "compiled yes | no",
        "pointer the handle of 'first' | the stub of 'first'",
    ] {
        assert!(output.contains(row), "{output}");
    }
    assert!(!output.contains("launch of 'first'") && !output.contains("device name"), "{output}");

    let both: Value =
        serde_json::from_str(&workspace.chevronc("explain --compare --json a.cu").success()).unwrap();
    assert_eq!([&both["hip"]["kernel_address"], &both["cuda"]["kernel_address"]], ["handle", "stub"]);
    assert_eq!(
        workspace.chevronc("explain --compare none.cu").success(),
        "HIP and CUDA differ in nothing here.\n"
    );
}

#[test]
fn wrong_calls_and_wrong_sources_are_refused() {
    let only_hip = "#ifndef __HIP__\n#error HIP only\n#endif\n";
    let workspace = Workspace::with(&[("a.hip", only_hip), ("bad.cu", "int x = y;"), ("a.c", "")]);
    assert!(workspace.chevronc("explain a.hip").success().contains("a.hip has no kernels"));
    assert!(workspace.chevronc("explain --compare a.hip").failure(1).contains("does not compile as CUDA"));
    assert!(workspace.chevronc("explain bad.cu --html out.html").failure(1).starts_with("bad.cu:1:9: error"));
    assert!(!workspace.path("out.html").exists());
    for arguments in ["a.hip bad.cu", "a.c", "a.hip -c", "a.hip --html a.hip", "a.hip --json --html out.html"]
    {
        workspace.chevronc(&format!("explain {arguments}")).failure(2);
    }
}

/// The first line of each warning about the body of `void run(int i, int *p)`, with no place.
fn warnings(dialect: &str, body: &str) -> Vec<String> {
    let text =
        format!("{KERNELS}const Kernel table[] = {{first, plain}};\nvoid run(int i, int *p) {{ {body} }}");
    let finished = Workspace::with(&[("a.cu", &text)]).chevronc(&format!("-fsyntax-only {dialect} a.cu"));
    let messages = finished.failure(0);
    messages
        .lines()
        .filter_map(|line| {
            Some(line.split_once("warning: ")?.1.strip_suffix(" [-Wwrong-callee]")?.to_owned())
        })
        .collect()
}

#[test]
fn a_plain_call_through_a_handle_gets_a_warning() {
    let expected = ["call through the address of the kernel 'first' would jump into data"];
    for body in [
        "Kernel k = first; k(p);",
        "table[0](p);",
        "((Kernel)(void *)first)(p);",
        "void (&k)(int *) = first; k(p);",
    ] {
        assert_eq!(warnings("-x hip", body), expected, "{body}");
        assert_eq!(warnings("-x cuda", body), [""; 0], "{body}");
    }
    for body in
        ["table[1](p);", "table[i](p);", "Kernel k = first; k = plain; k(p);", "(*(Kernel *)first)(p);"]
    {
        assert_eq!(warnings("-x hip", body), [""; 0], "{body}");
    }
}

#[test]
fn a_launch_of_something_else_gets_a_warning() {
    let expected = ["launch through a pointer to 'plain', which is not a kernel"];
    for dialect in ["-x hip", "-x cuda"] {
        for body in ["Kernel k = plain; k<<<1, 1>>>(p);", "table[1]<<<1, 1>>>(p);"] {
            assert_eq!(warnings(dialect, body), expected, "{body}");
        }
        assert_eq!(
            warnings(dialect, "((Kernel)&table)<<<1, 1>>>(p);"),
            ["launch through a pointer to data, which is not a kernel"]
        );
        for body in ["table[0]<<<1, 1>>>(p);", "table[i]<<<1, 1>>>(p);", "(i ? first : plain)<<<1, 1>>>(p);"]
        {
            assert_eq!(warnings(dialect, body), [""; 0], "{body}");
        }
    }
}
