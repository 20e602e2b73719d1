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
    for arguments in ["a.hip a.c", "a.c", "a.hip -c", "a.hip --html a.hip", "a.hip --json --html out.html"] {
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

#[test]
fn instances_that_print_alike_have_names_of_their_own() {
    let text = "\
template <class F> __global__ void each(F) {}
template <class T> void füll(T) { each<<<1, 1>>>([] __device__ {}); }
void run() { füll(1), füll(1.f), füll('c'); }";
    let explanation = explain("", text);
    let names: BTreeSet<_> = items(&explanation, "kernels").map(|kernel| kernel["name"].as_str()).collect();
    assert_eq!((names.len(), items(&explanation, "uses").count()), (5, 3));
    assert_eq!(explanation["uses"][0]["within"], "füll<int>");
    for launch in items(&explanation, "uses") {
        let kernel =
            items(&explanation, "kernels").find(|kernel| kernel["name"] == launch["kernel"]).unwrap();
        assert_eq!(launch["cir"][0], format!("cir.call @{}(...)", kernel["stub"].as_str().unwrap()));
    }
}

#[test]
fn what_a_plain_declaration_means_is_left_open_until_its_file_is_given() {
    let main = "#include <cuda_runtime.h>\nvoid first(int *), plain(int *);\nint main() {\n\
        cudaLaunchKernel((void *)first, 1, 1, nullptr, 0, 0);\n\
        cudaLaunchKernel((void *)plain, 1, 1, nullptr, 0, 0);\n\
        auto pointer = first; pointer<<<1, 1>>>(nullptr); }";
    let workspace = Workspace::with(&[("main.cu", main), ("kernels.cu", KERNELS)]);
    for (dialect, role) in [("hip", "handle"), ("cuda", "stub")] {
        let alone = workspace.chevronc(&format!("explain -Werror -x {dialect} main.cu")).success();
        assert!(
            !alone.contains("fails") && !alone.contains("ordinary") && !alone.contains("holds no"),
            "{alone}"
        );

        let both = workspace.chevronc(&format!("explain --json -x {dialect} main.cu kernels.cu")).success();
        let main = &serde_json::from_str::<Value>(&both).unwrap()["files"][0];
        let held = select(main, "uses", &["/addresses/0/role", "/addresses/0/defined_in"]);
        assert_eq!(held, json!([[role, "kernels.cu"], ["function", "kernels.cu"], [role, "kernels.cu"]]));
        let fails: Vec<_> =
            items(main, "uses").map(|it| it["why"].as_str().unwrap().contains("fails")).collect();
        assert_eq!(fails, [false, true, false]);
    }
}

const VARIABLES: &str = "\
__device__ int total;
__constant__ float weights[3];
__managed__ long both;
extern __device__ int elsewhere;
void *table[] = {&total};
int main() {
  hipMemcpyToSymbol(weights, &both, 4);
  hipMemcpyFromSymbol(table, (const void *)&total, 4);
  return elsewhere;
}";

#[test]
fn device_variables_have_shadows_and_uses() {
    let explanation = explain("-fgpu-rdc", VARIABLES);
    assert_eq!(
        select(&explanation, "variables", &["/kind", "/shadow", "/size", "/registration/function"]),
        json!([
            ["device", "total", 4, "__hipRegisterVar"],
            ["constant", "weights", 12, "__hipRegisterVar"],
            ["managed", "both.managed", 8, "__hipRegisterManagedVar"],
            ["device", "elsewhere", 4, null],
        ])
    );
    assert_eq!(
        select(&explanation, "variable_uses", &["/place/line", "/variable", "/becomes"]),
        json!([
            [5, "total", "shadow"],
            [7, "weights", "look_up"],
            [7, "both", "managed_pointer"],
            [8, "total", "look_up"],
            [9, "elsewhere", "shadow"],
        ])
    );
}

/// Builds the C program for these arguments with gcc, and runs it.
fn run_as_c(workspace: &Workspace, arguments: &str) -> Finished {
    workspace.chevronc(&format!("explain --emit-c -w -o host.c {arguments}")).success();
    workspace.tool("gcc", "-std=c11 -Wall -Wextra -Werror host.c -o host").success();
    workspace.tool(workspace.path("host"), "")
}

/// What follows `start` in each line that has it, without quotes.
fn after<'a>(start: &str, text: &'a str) -> Vec<&'a str> {
    text.lines().filter_map(|line| line.split_once(start)).map(|(_, rest)| rest.trim_matches('"')).collect()
}

#[test]
fn the_c_program_registers_and_launches_what_the_real_one_does() {
    let text = r#"
#include <cuda_runtime.h>
struct alignas(32) Pair { double a, b; };
enum class Colour : char { red };
namespace n { __global__ void größe(Pair grid, Colour restrict, const float *__restrict__ _int, Pair *, bool) {} }
template <class... T> __global__ void pack(T... stream) {}
static __global__ void main_() {}
__device__ int total;
void (*const table[])() = {main_, pack<>};
int main() {
  n::größe<<<1, 1>>>({}, {}, nullptr, nullptr, true);  // "quotes" ??/ */
  pack<<<1, 1>>>(1, 2.f, Pair{});
  table[1]<<<1, 1>>>();
  cudaLaunchKernel((const void *)main_, 1, 1, nullptr, 0, 0);
  cudaMemcpyToSymbol(total, table, 4);
}"#;
    let workspace = Workspace::with(&[("a.cu", text)]);
    for (flags, launches) in [("-x hip", 4), ("-x cuda", 4), ("-x hip --kernel-address=stub", 3)] {
        let steps = run_as_c(&workspace, &format!("{flags} a.cu")).success();
        let trace = workspace.chevronc(&format!("run --trace -w {flags} a.cu")).failure(0);
        let sorted = |mut names: Vec<&str>| {
            names.sort_unstable();
            names.join(" ")
        };
        assert_eq!(sorted(after("register ", &steps)), sorted(after("' as ", &trace)), "{flags}");
        assert_eq!(
            [after("would now run", &steps).len(), after(": run ", &trace).len()],
            [launches; 2],
            "{flags}"
        );
        assert!(steps.ends_with("look up: found total\n"), "{steps}");
    }
}

#[test]
fn the_c_program_joins_several_files() {
    let shared = "template <class T> __global__ void both(T) {}\nstatic __global__ void own() {}\n";
    let first = format!(
        "{shared}__global__ void other();\nvoid f() {{ both<<<1, 1>>>(1); own<<<1, 1>>>(); other<<<1, 1>>>(); }}"
    );
    let second =
        format!("{shared}__global__ void other() {{}}\nvoid g() {{ both<<<1, 1>>>(1); own<<<1, 1>>>(); }}");
    let workspace = Workspace::with(&[("first.hip", &first), ("second.hip", &second)]);
    assert_eq!(after("would now run", &run_as_c(&workspace, "first.hip second.hip").success()).len(), 5);
    let text = String::from_utf8(workspace.read("host.c")).unwrap();
    assert_eq!(text.matches("_type *const ").count(), 4, "{text}");
    assert!(run_as_c(&workspace, "first.hip").success().ends_with("which another file defines\n"));
}

#[test]
fn an_alias_reaches_its_original() {
    let text = r#"
__global__ void kernel() {}
__global__ void other() __attribute__((alias("_Z6kernelv")));
__device__ int total;
extern __device__ int sum __attribute__((alias("total")));
void use(int *p) {
  other<<<1, 1>>>();
  hipLaunchKernel((void *)other, 1, 1, 0, 0, 0);
  hipMemcpyFromSymbol(p, sum, 4);
}"#;
    let workspace = Workspace::with(&[("a.hip", text)]);
    for flags in ["", "-x cuda -include hip/hip_runtime.h"] {
        let steps = run_as_c(&workspace, &format!("{flags} a.hip")).success();
        assert_eq!(after("register ", &steps), ["_Z6kernelv", "total"]);
        assert_eq!(after("look up: found ", &steps), ["_Z6kernelv", "_Z6kernelv", "total"]);
    }
    assert_eq!(select(&explain("", text), "variables", &["/alias_of"]), json!([[null], ["total"]]));

    workspace.write("a.hip", text.replace("__global__ void kernel", "void kernel"));
    assert!(run_as_c(&workspace, "a.hip").success().contains("'other', which is defined but not registered"));
}

#[test]
fn another_files_variable_is_found_only_if_that_file_shares_it() {
    let user = "extern __device__ int v;\nint main() { int x; return hipMemcpyFromSymbol(&x, v, 4) != 0; }";
    let workspace =
        Workspace::with(&[("user.hip", user), ("device.hip", "__device__ int v;"), ("host.hip", "int v;")]);
    for (others, works, why, step) in [
        ("-fgpu-rdc device.hip", true, "the runtime finds", "look up: found v"),
        ("device.hip", false, "This does not link", "does not link"),
        ("host.hip", false, "no file registers", "not as a device variable"),
        ("", false, "If another file defines", "another file must define"),
    ] {
        let files = format!("user.hip {others}");
        assert_eq!(workspace.chevronc(&format!("run {files}")).status == Some(0), works, "{files}");
        let text = workspace.chevronc(&format!("explain {files}")).success();
        assert!(text.contains(why), "{text}");
        let steps = run_as_c(&workspace, &files).success();
        assert!(steps.contains(step), "{steps}");
    }
}
