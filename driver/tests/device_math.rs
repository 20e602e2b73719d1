//! The math functions of kernels: within CUDA's errors, the same on every path, and the vendors' own on their GPUs.

use rayon::prelude::*;

use crate::answers::paths;
use crate::support::{Workspace, test_file};

fn results(flags: &str, random_operands: u32) -> String {
    let source = test_file("math/results.cu");
    let finished =
        Workspace::with(&[]).chevronc(&format!("run -Rpass=vectorize {flags} {source} -- {random_operands}"));
    assert!(!finished.stderr.contains("is not vectorised"), "{}", finished.stderr);
    finished.success()
}

#[test]
fn errors_are_within_cudas_limits() {
    let workspace = Workspace::with(&[("results", &results("", 1500))]);
    workspace.tool("g++", &format!("{} -o judge -lquadmath", test_file("math/judge.cpp"))).success();
    workspace.tool(workspace.path("judge"), "results").success();
}

#[test]
fn every_path_gives_the_same_bits() {
    let outputs: Vec<_> = paths().into_par_iter().map(|path| (results(&path, 500), path)).collect();
    for (output, path) in &outputs[1..] {
        let difference = output.lines().zip(outputs[0].0.lines()).find(|(line, first)| line != first);
        assert_eq!(difference, None, "{path}");
        assert_eq!(output.len(), outputs[0].0.len(), "{path}");
    }
}
