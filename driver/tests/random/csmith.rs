//! Csmith's programs print what they do under gcc, on each back end, as host code and inside a kernel.

use std::fs;
use std::path::Path;

use super::seeds;
use crate::support::{Finished, Workspace, compiler, repository};

/// Small programs, so that thousands can be run, in a form that is C++ and usually C too.
const SHAPE: &str =
    "--lang-cpp --no-argc --concise --max-funcs 4 --max-block-depth 4 --max-array-len-per-dim 4";
const FLAGS: &str = "-w -Wno-narrowing";
const BACK_ENDS: [&str; 3] = ["--backend=cranelift", "--backend=llvm", "-O2"];

#[derive(Default)]
struct Tally {
    programs: usize,
    /// Programs that Cranelift declines, as it may. Users then get LLVM at `-O0`.
    left_to_llvm: usize,
    differences: Vec<String>,
}

struct Case {
    workspace: Workspace,
    seed: u64,
    /// The program as host code, and inside a kernel.
    files: [&'static str; 2],
}

impl Case {
    fn generate(seed: u64) -> Self {
        let header = fs::read_to_string(repository().join("tests/differential/Inputs/csmith.h")).unwrap();
        let workspace = Workspace::with(&[("csmith.h", &header)]);
        let text = workspace.tool("csmith", &format!("{SHAPE} --seed {seed}")).success();
        let files = [if text.contains("operator=") { "host.cpp" } else { "host.c" }, "kernel.cu"];
        let text: String = text.lines().map(for_either_side).collect();
        files.iter().for_each(|file| workspace.write(file, &text));
        Self { workspace, seed, files }
    }

    /// Nothing if the program never ends, or is one of the few that g++ refuses.
    fn output_with_gcc(&self) -> Option<String> {
        self.workspace
            .tool("gcc", &format!("{FLAGS} -x c++ kernel.cu -o by_gcc"))
            .status
            .filter(|&it| it == 0)?;
        let finished = self.workspace.tool("timeout", "0.25 ./by_gcc");
        (finished.status == Some(0)).then_some(finished.stdout)
    }

    fn chevronc(&self, arguments: &str) -> Finished {
        self.workspace.tool(compiler(), arguments)
    }

    fn compare(&self, expected: &str, tally: &mut Tally) {
        let mut is_declined = false;
        for (file, back_end) in self.files.iter().flat_map(|file| BACK_ENDS.map(|back_end| (file, back_end)))
        {
            let command = format!("run {FLAGS} {back_end} {file}");
            let Finished { status, stdout, stderr } = self.chevronc(&command);
            if stderr.contains("Cranelift cannot compile") {
                is_declined = true;
            } else if status != Some(0) || stdout != expected {
                let how = match expected.lines().zip(stdout.lines()).find(|(gcc, ours)| gcc != ours) {
                    Some((gcc, ours)) => format!("'{ours}', but gcc has '{gcc}'"),
                    None => format!("status {status:?}: {}", stderr.lines().next().unwrap_or_default()),
                };
                tally.differences.push(format!("{}: {command}: {how}", self.keep()));
            }
        }
        tally.programs += 1;
        tally.left_to_llvm += usize::from(is_declined);
    }

    /// Copies the program to a folder that outlasts the test, and names that.
    fn keep(&self) -> String {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("csmith-{}", self.seed));
        fs::create_dir_all(&folder).unwrap();
        for file in self.files.into_iter().chain(["csmith.h"]) {
            fs::write(folder.join(file), self.workspace.read(file)).unwrap();
        }
        folder.display().to_string()
    }
}

fn for_either_side(line: &str) -> String {
    if line.starts_with("int main") {
        "SIDE static int program(void)\n".to_owned()
    } else if line.starts_with("static ") || line.contains("operator=") {
        format!("SIDE {line}\n")
    } else {
        format!("{line}\n")
    }
}

#[test]
#[expect(clippy::print_stdout, reason = "a long run shows its findings as it goes")]
fn programs_print_as_with_gcc() {
    let mut tally = Tally::default();
    for case in seeds(0..6).map(Case::generate) {
        let Some(expected) = case.output_with_gcc() else { continue };
        let known = tally.differences.len();
        case.compare(&expected, &mut tally);
        let Tally { programs, left_to_llvm, differences } = &tally;
        differences[known..].iter().for_each(|difference| println!("{difference}"));
        println!(
            "seed {}: {programs} programs, {left_to_llvm} left to LLVM, {} differences",
            case.seed,
            differences.len()
        );
    }
    assert!(tally.programs > tally.left_to_llvm);
    assert!(tally.differences.is_empty(), "{}", tally.differences.join("\n"));
}

/// Reading a module runs the verifier, so this also checks what the passes before each stage leave.
#[test]
fn cir_reads_back_at_each_stage_and_compiles_the_same() {
    let mut cases =
        seeds(2..5).map(Case::generate).filter(|case| case.output_with_gcc().is_some()).peekable();
    assert!(cases.peek().is_some(), "every seed was passed over");
    for case in cases {
        let [host, kernel] = case.files;
        for source in [host.to_owned(), format!("--cuda-device-only --offload-arch=sm_70 {kernel}")] {
            let direct = case.chevronc(&format!("{FLAGS} -emit-llvm {source}")).success();
            let commands = [
                format!("{FLAGS} -emit-cir -clangir-disable-passes {source}"),
                format!("{FLAGS} -emit-cir {source}"),
                "opt --passes=flatten printed.cir".to_owned(),
            ];
            for command in commands {
                let printed = case.chevronc(&command).success();
                case.workspace.write("printed.cir", &printed);
                let reread = case.chevronc("opt printed.cir").success();
                assert!(reread == printed, "{}: '{command}' reads back differently", case.keep());
                let resumed = case.chevronc("-emit-llvm printed.cir").success();
                assert!(resumed == direct, "{}: '{command}' compiles differently", case.keep());
            }
        }
    }
}
