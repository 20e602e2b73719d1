//! The compiler under test, and the command that a run's flags come to for it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::case::{Case, Expectation, Run};
use super::clang::Clang;
use super::condition::{self, Features};
use super::process::{self, Deadline, Finished};
use crate::failure::{Failure, reason};
use crate::listing::Syntax;

/// The first flags that make a run a subcommand of chevronc, which prints to standard output by itself.
pub const SUBCOMMANDS: [&str; 3] = ["opt", "run", "explain"];
const IR_ACTIONS: [&str; 3] = ["opt", "-emit-cir", "-emit-llvm"];
const OTHER_ACTIONS: [&str; 7] = ["run", "explain", "-E", "-S", "--ptx", "-ptx", "-fsyntax-only"];

pub struct Compiler {
    pub path: PathBuf,
    /// `None` for any build of chevronc.
    pub clang: Option<Clang>,
    driver_flags: Vec<String>,
}

impl Run {
    /// The stated flags, and the default action if they name none.
    pub fn complete_flags(&self) -> Vec<&str> {
        let mut flags: Vec<_> = self.flags.iter().map(String::as_str).collect();
        if !flags.iter().any(|flag| IR_ACTIONS.contains(flag) || OTHER_ACTIONS.contains(flag)) {
            flags.push(if self.expects == Expectation::Output { "-emit-cir" } else { "-fsyntax-only" });
        }
        flags
    }

    /// The language of what the run has printed, if that is a module.
    pub fn syntax(&self, printed: &str) -> Option<Syntax> {
        let flags = self.complete_flags();
        let is_ptx =
            || !flags.contains(&"run") && printed.lines().any(|line| line.starts_with(".target sm_"));
        match self.expects {
            Expectation::Output if flags.iter().any(|flag| IR_ACTIONS.contains(flag)) => Some(Syntax::Ir),
            Expectation::Output if is_ptx() => Some(Syntax::Ptx),
            _ => None,
        }
    }
}

impl Compiler {
    pub fn this() -> Result<Compiler, Failure> {
        let path = std::env::current_exe();
        let path = path.map_err(|error| {
            Failure::error(format!("cannot find chevronc's own file: {}", reason(&error)))
        })?;
        Ok(Compiler { path, clang: None, driver_flags: Vec::new() })
    }

    pub fn other(named: &Path, driver_flags: Vec<String>) -> Result<Compiler, Failure> {
        let failure = |error| Failure::error(format!("cannot run '{}': {}", named.display(), reason(&error)));
        // Cases run in their own folders. A bare name is left for the search path.
        let path = if named.components().count() > 1 {
            std::path::absolute(named).map_err(failure)?
        } else {
            named.into()
        };
        let ask =
            |flags: &[&str]| Command::new(&path).args(flags).stdin(Stdio::null()).output().map_err(failure);
        let answer =
            |flag| Ok::<_, Failure>(String::from_utf8_lossy(&ask(&[flag])?.stdout).trim().to_owned());
        let mut clang = None;
        if answer("--version")?.contains("clang version") {
            let headers = Path::new(&answer("-print-resource-dir")?).join("include");
            let has_cir =
                ask(&["-cc1", "-fclangir", "-emit-cir", "-x", "c", "-", "-o", "-"])?.status.success();
            clang = Some(Clang { headers, has_cir });
        }
        Ok(Compiler { path, clang, driver_flags })
    }

    /// What `REQUIRES` can ask of it, and what the command line has `stated`.
    pub fn features(&self, stated: &[String]) -> Features {
        let name = if self.clang.is_some() { condition::CLANG } else { condition::CHEVRONC };
        let has_cir = self.clang.as_ref().is_none_or(|clang| clang.has_cir);
        let cir = condition::CIR.into_iter().filter(|_| has_cir);
        Features::new(stated.iter().map(String::as_str).chain([name]).chain(cir))
    }

    /// The command runs in the case's folder and names only the file, so that no path reaches the output.
    pub fn command(&self, case: &Case, run: &Run) -> Command {
        let flags = run.complete_flags();
        let (flags, program_arguments) =
            flags.split_at(flags.iter().position(|&flag| flag == "--").unwrap_or(flags.len()));
        let is_subcommand = flags.first().is_some_and(|first| SUBCOMMANDS.contains(first));
        let is_cc1 = flags.first() == Some(&"-cc1");
        let mut command = Command::new(&self.path);
        command.current_dir(case.folder()).args(flags);
        if let Some(clang) = &self.clang {
            clang.add_flags(&mut command, case, flags);
        }
        if !is_subcommand && !is_cc1 {
            command.args(&self.driver_flags);
        }
        if !is_subcommand && !flags.contains(&"-fsyntax-only") {
            command.args(["-o", "-"]);
        }
        command.arg(file_argument(&case.path)).args(program_arguments);
        command
    }
}

fn file_argument(case: &Path) -> OsString {
    let name = case.file_name().unwrap_or_default();
    if name.as_encoded_bytes().starts_with(b"-") { Path::new(".").join(name).into() } else { name.into() }
}

pub fn execute(command: &mut Command, deadline: Deadline) -> Result<Finished, String> {
    process::run(command, deadline).map_err(|problem| format!("{problem}\n$ {}", spelling(command)))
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
