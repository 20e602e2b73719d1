//! The compiler under test, and the command that a run's flags come to for it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::case::{Case, Expectation, Run};
use crate::failure::{Failure, reason};

/// The first flags that make a run a subcommand of chevronc, which prints to standard output by itself.
const SUBCOMMANDS: [&str; 3] = ["opt", "run", "explain"];
const IR_ACTIONS: [&str; 3] = ["opt", "-emit-cir", "-emit-llvm"];
const OTHER_ACTIONS: [&str; 5] = ["run", "explain", "-E", "-S", "-fsyntax-only"];

pub struct Compiler {
    pub path: PathBuf,
    /// clang's `-cc1` must be told where its own headers are. `None` for chevronc.
    pub clang_headers: Option<PathBuf>,
    driver_flags: Vec<String>,
}

impl Run {
    /// The stated flags, and the default action if they name none.
    fn complete_flags(&self) -> Vec<&str> {
        let mut flags: Vec<_> = self.flags.iter().map(String::as_str).collect();
        if !flags.iter().any(|flag| IR_ACTIONS.contains(flag) || OTHER_ACTIONS.contains(flag)) {
            flags.push(if self.expects == Expectation::Output { "-emit-cir" } else { "-fsyntax-only" });
        }
        flags
    }

    pub fn prints_ir(&self) -> bool {
        self.complete_flags().iter().any(|flag| IR_ACTIONS.contains(flag))
    }
}

impl Compiler {
    pub fn this() -> Result<Compiler, Failure> {
        let path = std::env::current_exe();
        let path = path.map_err(|error| {
            Failure::error(format!("cannot find chevronc's own file: {}", reason(&error)))
        })?;
        Ok(Compiler { path, clang_headers: None, driver_flags: Vec::new() })
    }

    pub fn other(named: &Path, driver_flags: Vec<String>) -> Result<Compiler, Failure> {
        let failure = |error| Failure::error(format!("cannot run '{}': {}", named.display(), reason(&error)));
        // Cases run in their own folders. A bare name is left for the search path.
        let path = if named.components().count() > 1 {
            std::path::absolute(named).map_err(failure)?
        } else {
            named.into()
        };
        let answer = |flag| {
            let output = Command::new(&path).arg(flag).stdin(Stdio::null()).output().map_err(failure)?;
            Ok::<_, Failure>(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        let is_clang = answer("--version")?.contains("clang version");
        let clang_headers = is_clang.then(|| answer("-print-resource-dir")).transpose()?;
        let clang_headers = clang_headers.map(|resources| Path::new(&resources).join("include"));
        Ok(Compiler { path, clang_headers, driver_flags })
    }

    /// `None` if only chevronc has what the run asks for.
    ///
    /// The command runs in the case's folder and names only the file, so that no path reaches the output.
    pub fn command(&self, case: &Case, run: &Run) -> Option<Command> {
        let flags = run.complete_flags();
        let (flags, program_arguments) =
            flags.split_at(flags.iter().position(|&flag| flag == "--").unwrap_or(flags.len()));
        let is_subcommand = flags.first().is_some_and(|first| SUBCOMMANDS.contains(first));
        let is_cc1 = flags.first() == Some(&"-cc1");
        let mut command = Command::new(&self.path);
        command.current_dir(case.folder()).stdin(Stdio::null()).args(flags);
        if let Some(headers) = &self.clang_headers {
            if is_subcommand || case.path.extension().is_some_and(|extension| extension == "cir") {
                return None;
            }
            command.args(flags.contains(&"-emit-cir").then_some("-fclangir"));
            if is_cc1 {
                command.arg("-internal-isystem").arg(headers);
            } else {
                command.args(clang_driver_flags(flags));
            }
        }
        if !is_subcommand && !is_cc1 {
            command.args(&self.driver_flags);
        }
        if !is_subcommand && !flags.contains(&"-fsyntax-only") {
            command.args(["-o", "-"]);
        }
        command.arg(file_argument(&case.path)).args(program_arguments);
        Some(command)
    }
}

/// What clang's driver must be told to do as chevronc does by default.
fn clang_driver_flags(flags: &[&str]) -> Vec<&'static str> {
    let mut added = vec!["-Qunused-arguments"];
    if flags.contains(&"-emit-llvm") || flags.contains(&"-emit-cir") {
        added.push("-S");
    }
    let names_a_side =
        flags.iter().any(|flag| flag.ends_with("-host-only") || flag.ends_with("-device-only"));
    if !names_a_side && !flags.contains(&"-fsyntax-only") {
        added.push("--cuda-host-only");
    }
    added
}

fn file_argument(case: &Path) -> OsString {
    let name = case.file_name().unwrap_or_default();
    if name.as_encoded_bytes().starts_with(b"-") { Path::new(".").join(name).into() } else { name.into() }
}

/// A command as it could be typed.
pub fn spelling(command: &Command) -> String {
    let quote = |word: &std::ffi::OsStr| {
        let word = word.to_string_lossy();
        shlex::try_quote(&word).map_or_else(|_| word.to_string(), String::from)
    };
    let words: Vec<_> = std::iter::once(command.get_program()).chain(command.get_args()).map(quote).collect();
    let folder = command.get_current_dir().unwrap_or(Path::new("."));
    format!("cd {} && {}", quote(folder.as_os_str()), words.join(" "))
}
