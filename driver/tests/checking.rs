//! `--check`. In `tests/checking/faults`, a comment names the report that a line must get, and `-DMENDED=1` removes
//! every bug. The programs in `tests/checking/idioms` are correct.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Finished, Workspace, repository, test_file};

const FAULT_STATUS: i32 = 70;
const BACK_ENDS: [&str; 2] = ["-O0", "-O2"];

const OVERRUN: &str = "__global__ void fill(int *p) {
  p[threadIdx.x] = '\"';
}
int main() {
  int *cells;
  cudaMalloc(&cells, 8);
  fill<<<1, 5>>>(cells);
  cudaFree(cells);
}
";

fn programs(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(repository().join("tests/checking").join(folder)).unwrap();
    let names = entries.map(|entry| format!("checking/{folder}/{}", entry.unwrap().file_name().display()));
    let names: Vec<_> = names.collect();
    assert!(!names.is_empty());
    names
}

/// The line and the kind of each report that the program asks for.
fn marks(program: &str) -> BTreeSet<(u64, String)> {
    let text = fs::read_to_string(repository().join("tests").join(program)).unwrap();
    let marked =
        (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, line.split_once(" // ")?)));
    marked
        .filter(|(_, (code, _))| !code.trim().is_empty())
        .map(|(line, (_, kind))| (line, kind.to_owned()))
        .collect()
}

fn check(program: &str, flags: &str) -> (Finished, Value) {
    let workspace = Workspace::with(&[]);
    let finished =
        workspace.chevronc(&format!("run --check --json=found.json -w {flags} {}", test_file(program)));
    let found = serde_json::from_slice(&workspace.read("found.json"));
    let found = found.unwrap_or_else(|error| panic!("{program}: {error}\n{}", finished.stderr));
    (finished, found)
}

fn assert_clean(program: &str, flags: &str) {
    let (finished, _) = check(program, flags);
    assert_eq!((finished.status, &*finished.stderr), (Some(0), ""), "{program} {flags}");
}

#[test]
fn each_bug_is_reported_at_its_line() {
    for (program, level) in
        programs("faults").iter().flat_map(|program| BACK_ENDS.map(|level| (program, level)))
    {
        let (finished, found) = check(program, &format!("{level} -DMENDED=0"));
        let reports = found["reports"].as_array().unwrap().iter();
        let reports =
            reports.map(|it| (it["line"].as_u64().unwrap(), it["kind"].as_str().unwrap().to_owned()));
        assert_eq!(
            reports.collect::<BTreeSet<_>>(),
            marks(program),
            "{program} {level}\n{}",
            finished.stderr
        );
        let status = if found["errors"] == 0 { 0 } else { FAULT_STATUS };
        assert_eq!(finished.status, Some(status), "{program} {level}");
    }
}

#[test]
fn mended_programs_and_idioms_raise_no_alarm() {
    for program in [programs("faults"), programs("idioms")].concat() {
        BACK_ENDS.iter().for_each(|level| assert_clean(&program, &format!("{level} -DMENDED=1")));
    }
}

#[test]
fn the_manual_shows_each_kind() {
    let manual = fs::read_to_string(repository().join("docs/checking.md")).unwrap();
    for (_, kind) in programs("faults").iter().flat_map(|program| marks(program)) {
        assert!(manual.contains(&format!("`{kind}`")), "{kind}");
    }
}

#[test]
fn a_built_program_reports_without_its_source() {
    let workspace = Workspace::with(&[("fill.cu", OVERRUN)]);
    workspace.chevronc("--check fill.cu -o fill").success();
    fs::remove_file(workspace.path("fill.cu")).unwrap();
    let mut command = workspace.command(workspace.path("fill"), "");
    let report = Finished::run(command.env("CHEVRONC_JSON", "found.json")).failure(FAULT_STATUS);
    let expected = "\
fill.cu:2:18: error: write of 4 bytes at offset 8 is outside device allocation 'cells', which has 8 bytes [out-of-bounds]
    2 |   p[threadIdx.x] = '\"';
      = in kernel 'fill', block (0, 0, 0), thread (2, 0, 0)
fill.cu:6:3: note: device allocation 'cells' of 8 bytes is made here
    6 |   cudaMalloc(&cells, 8);
chevronc: --check found 1 error and 0 warnings
  fill.cu:2:18: out-of-bounds, 3 times
";
    assert_eq!(report, expected);
    let found: Value = serde_json::from_slice(&workspace.read("found.json")).unwrap();
    assert_eq!(found["reports"][0]["count"], 3);
    assert_eq!(found["reports"][0]["source"], "  p[threadIdx.x] = '\"';");
}

#[test]
fn wrong_calls_are_refused() {
    let workspace = Workspace::with(&[("fill.cu", OVERRUN)]);
    let refusal = |arguments| workspace.chevronc(arguments).failure(2);
    assert!(refusal("run --json=found.json fill.cu").contains("--check"));
    assert!(refusal("run --check --json=missing/found.json fill.cu").contains("cannot write"));
    assert!(refusal("--check --offload-arch=sm_90 -c fill.cu").contains("only on the cpu device"));
}
