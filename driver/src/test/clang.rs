//! Has clang do what a run asks of chevronc, as far as it can.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::case::{Case, Expectation, Run};
use super::compiler::{self, Compiler, SUBCOMMANDS};
use super::process::{Deadline, Finished};
use crate::generate::sdk;
use crate::output;
use crate::scratch::Scratch;

const NO_CIR: &str = "this clang was built without CIR";
const ONLY_OURS: &str = "only chevronc can run it";

/// The words by which clang's driver says that it lacks a flag, a target or an SDK.
const REFUSALS: [&str; 6] = [
    "unknown argument",
    "unsupported option",
    "unsupported CUDA gpu architecture",
    "unsupported HIP gpu architecture",
    "invalid target ID",
    "cannot find ",
];

/// The words by which clang shows that a case needs more of an SDK than our headers have.
const MISSING_NAMES: [&str; 3] = ["undeclared identifier", "unknown type name", "file not found"];

pub struct Clang {
    /// `-cc1` must be told where clang's own headers are.
    pub headers: PathBuf,
    pub has_cir: bool,
}

impl Clang {
    /// Why it cannot make the run.
    pub fn obstacle(&self, case: &Case, run: &Run) -> Option<&'static str> {
        let flags = run.complete_flags();
        if SUBCOMMANDS.contains(&flags[0]) || is_cir(&case.path) {
            return Some(ONLY_OURS);
        }
        (flags.contains(&"-emit-cir") && !self.has_cir).then_some(NO_CIR)
    }

    pub fn obstacle_to_script(&self, case: &Case) -> Option<&'static str> {
        let mentions = |text: &str| case.script.iter().any(|(_, command)| command.contains(text));
        if SUBCOMMANDS.iter().any(|name| mentions(&format!("%chevronc {name} "))) || is_cir(&case.path) {
            return Some(ONLY_OURS);
        }
        ((mentions("-emit-cir") || mentions("-fclangir")) && !self.has_cir).then_some(NO_CIR)
    }

    /// Adds what it must be told to do as chevronc does by default.
    pub fn add_flags(&self, command: &mut Command, case: &Case, flags: &[&str]) {
        command.args(flags.contains(&"-emit-cir").then_some("-fclangir"));
        if flags.first() == Some(&"-cc1") {
            command.arg("-internal-isystem").arg(&self.headers);
            return;
        }
        command.args(["-Qunused-arguments", "-nogpulib"]);
        if flags.contains(&"-emit-llvm") || flags.contains(&"-emit-cir") {
            command.arg("-S");
        }
        let names_a_side =
            flags.iter().any(|flag| flag.ends_with("-host-only") || flag.ends_with("-device-only"));
        if !names_a_side && !flags.contains(&"-fsyntax-only") {
            command.arg("--cuda-host-only");
        }
        let is_device = flags.iter().any(|flag| flag.ends_with("-device-only"));
        let states_visibility = flags.iter().any(|flag| flag.starts_with("-fvisibility="));
        match (is_hip(case, flags), is_device) {
            // In CUDA it registers nothing unless it has an image.
            (false, false) => {
                _ = command.args(["-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"])
            }
            (true, true) if !states_visibility => _ = command.arg("-fvisibility=default"),
            _ => {}
        }
    }
}

fn is_cir(case: &Path) -> bool {
    case.extension().is_some_and(|extension| extension == "cir")
}

/// The message of a clang that did not get as far as the case, or could not read its SDK.
pub fn refusal(finished: &Finished) -> Option<&str> {
    let is_refusal = |&(place, message): &(&str, &str)| {
        let is_from_driver =
            place.matches(':').count() <= 1 && REFUSALS.iter().any(|words| message.starts_with(words));
        let is_in_sdk = place.starts_with('/') && (place.contains("/hip/") || place.contains("cuda"));
        is_from_driver || is_in_sdk || message.starts_with("'hip/") && message.ends_with("file not found")
    };
    errors(finished).find(is_refusal).map(|(_, message)| message)
}

/// The place and the message of each.
fn errors(finished: &Finished) -> impl Iterator<Item = (&str, &str)> {
    finished.stderr.lines().filter_map(|line| line.split_once("error: "))
}

/// Compiles with the SDK that clang finds, or failing that with our headers. Returns the command that counts.
pub fn compile(
    case: &Case,
    run: &Run,
    compiler: &Compiler,
    deadline: Deadline,
) -> Result<(Command, Finished), String> {
    let flags = run.complete_flags();
    let uses_driver = flags[0] != "-cc1";
    let mut command = compiler.command(case, run);
    // clang includes CUDA's runtime by itself, as chevronc does, but not HIP's.
    if uses_driver && is_hip(case, &flags) {
        command.args(["-include", "hip/hip_runtime.h"]);
    }
    let finished = compiler::execute(&mut command, deadline)?;
    let expects_errors = run.expects == Expectation::Diagnostics;
    if !uses_driver || finished.status.success() || expects_errors && refusal(&finished).is_none() {
        return Ok((command, finished));
    }
    let scratch = Scratch::new().map_err(super::message)?;
    sdk::write_headers(scratch.path()).map_err(super::message)?;
    let header = scratch.join("without_sdk.h");
    output::write_in_place(&header, include_bytes!("without_sdk.h")).map_err(super::message)?;
    let mut bare = compiler.command(case, run);
    // Without a version, clang launches as CUDA did before 9.2, and knows no recent GPU.
    bare.args(["-Xclang", "-target-sdk-version=12.6", "--cuda-feature=+ptx87"]);
    bare.args(["-nogpuinc", "-isystem"]).arg(scratch.join("include")).arg("-include").arg(header);
    let second = compiler::execute(&mut bare, deadline)?;
    let is_about_headers = |(place, message): (&str, &str)| {
        Path::new(place).starts_with(scratch.path())
            || MISSING_NAMES.iter().any(|words| message.contains(words))
    };
    let needs_more = errors(&second).any(is_about_headers);
    let counts = second.status.success() || refusal(&finished).is_some() && !needs_more;
    Ok(if counts { (bare, second) } else { (command, finished) })
}

fn is_hip(case: &Case, flags: &[&str]) -> bool {
    let attached =
        flags.iter().filter_map(|flag| flag.strip_prefix("-x")).find(|language| !language.is_empty());
    let stated = flags.windows(2).find(|pair| pair[0] == "-x").map(|pair| pair[1]).or(attached);
    stated.or_else(|| case.path.extension()?.to_str()) == Some("hip")
}
