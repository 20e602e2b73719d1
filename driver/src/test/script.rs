//! Runs a case's `RUN:` lines as LLVM's lit does: each in a shell, until one fails.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::case::Case;
use super::compiler::Compiler;
use super::process::{self, Deadline, Finished};
use super::summary::Outcome;
use crate::failure::reason;
use crate::scratch::Scratch;

/// Where Debian puts FileCheck. `LLVM_BIN` names another folder, which is then searched first.
const LLVM_TOOLS: &str = "/usr/lib/llvm-22/bin";

/// As in LLVM, `not` wants an orderly failure: neither a crash (101 is a panic) nor a missing program.
const PRELUDE: &str = r#"set -eo pipefail; not() { local s=0; "$@" || s=$?; ((s > 125)) && return $s; ((s > 0 && s != 101)); }; "#;

const COMMAND_NOT_FOUND: i32 = 127;

/// Each pattern stands for a shell variable, so that a path is never read as shell syntax. Longer ones first.
const VARIABLES: [(&str, &str); 7] = [
    ("%clang_cc1", "CHEVRONC_TEST_COMPILER"),
    ("%chevronc", "CHEVRONC_TEST_COMPILER"),
    ("%clang", "CHEVRONC_TEST_COMPILER"),
    ("%s", "CHEVRONC_TEST_CASE"),
    ("%S", "CHEVRONC_TEST_FOLDER"),
    ("%p", "CHEVRONC_TEST_FOLDER"),
    ("%t", "CHEVRONC_TEST_SCRATCH"),
];

/// An error is a failure that `XFAIL` does not excuse, since it is not the compiler's.
pub fn check(case: &Case, compiler: &Compiler, deadline: Deadline) -> Result<Outcome, String> {
    if let Some(obstacle) = compiler.clang.as_ref().and_then(|clang| clang.obstacle_to_script(case)) {
        return Ok(Outcome::Skipped(obstacle.into()));
    }
    let cannot = |what: &str, error| format!("cannot {what}: {}", reason(&error));
    let scratch =
        Scratch::inside(&env::temp_dir()).map_err(|error| cannot("make a temporary folder", error))?;
    let path = std::path::absolute(&case.path).map_err(|error| cannot("find the case", error))?;
    let cc1_flags = if compiler.clang.is_some() {
        r#" -cc1 -internal-isystem "$CHEVRONC_TEST_HEADERS""#
    } else {
        " -cc1"
    };
    for (line, command) in &case.script {
        let mut shell = Command::new("bash");
        shell
            .args(["-c", &format!("{PRELUDE}exec 2>&1; {}", substitute(command, cc1_flags)), "RUN"])
            .current_dir(scratch.path())
            .env("PATH", search_path()?)
            .env("CHEVRONC_TEST_COMPILER", &compiler.path)
            .env(
                "CHEVRONC_TEST_HEADERS",
                compiler.clang.as_ref().map_or(Path::new(""), |clang| &clang.headers),
            )
            .env("CHEVRONC_TEST_CASE", &path)
            .env("CHEVRONC_TEST_FOLDER", super::case::folder_of(&path))
            .env("CHEVRONC_TEST_SCRATCH", scratch.join("t"));
        let finished =
            process::run(&mut shell, deadline).map_err(|problem| format!("{problem}\n$ {command}"))?;
        if finished.status.success() {
            continue;
        }
        let Finished { status, stdout, stderr } = finished;
        let failure = format!("the RUN line at line {line} failed ({status})\n$ {command}\n{stdout}{stderr}");
        if status.code() == Some(COMMAND_NOT_FOUND) {
            return Err(
                failure + "help: LLVM_BIN names the folder that holds FileCheck and LLVM's other tools\n"
            );
        }
        return Ok(Outcome::Failed(failure));
    }
    Ok(Outcome::Passed)
}

fn search_path() -> Result<std::ffi::OsString, String> {
    let stated = env::var_os("LLVM_BIN").and_then(|folder| std::path::absolute(folder).ok());
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders = stated.into_iter().chain(env::split_paths(&inherited)).chain([PathBuf::from(LLVM_TOOLS)]);
    env::join_paths(folders).map_err(|error| format!("LLVM_BIN cannot join the search path: {error}"))
}

/// Replaces each pattern with its variable, quoted as suits the place where it stands.
fn substitute(command: &str, cc1_flags: &str) -> String {
    let mut script = String::new();
    let mut quote = None;
    let mut rest = command;
    while let Some(character) = rest.chars().next() {
        if let Some((pattern, variable)) = VARIABLES.iter().find(|(pattern, _)| rest.starts_with(pattern)) {
            let (open, close) = match quote {
                Some('"') => ("", ""),
                Some(_) => ("'\"", "\"'"),
                None => ("\"", "\""),
            };
            script.extend([
                open,
                "${",
                variable,
                "}",
                close,
                if *pattern == "%clang_cc1" { cc1_flags } else { "" },
            ]);
            rest = &rest[pattern.len()..];
            continue;
        }
        script.push(character);
        rest = &rest[character.len_utf8()..];
        match (character, quote) {
            ('%', _) => rest = rest.strip_prefix('%').unwrap_or(rest),
            ('\\', None | Some('"')) if rest.starts_with(['"', '\'', '\\']) => {
                script.push_str(&rest[..1]);
                rest = &rest[1..];
            }
            ('"' | '\'', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    script
}
