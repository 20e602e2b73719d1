//! Cases that say in their own comments how they are judged. `docs/testing.md` describes the comments.
//!
//! A case is a program, which must print and exit as it does under its judge, or a file with marked lines, which
//! must get exactly those messages.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use rayon::prelude::*;
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::support::{Finished, Workspace, compiler, repository};

/// What went wrong with a case, for a person to read.
type Verdict<T = ()> = Result<T, String>;

/// The ways in which chevronc turns a program into its output.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    Run,
    RunOptimized,
    Build,
}

#[derive(Clone, Copy, PartialEq)]
enum Judge {
    Gcc,
    Clang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    Error,
    Warning,
}

/// A message about a line of the case: one that a compiler gave, or the part of one that a comment asks for.
#[derive(Debug)]
struct Message {
    line: usize,
    severity: Severity,
    text: String,
}

struct Case {
    path: PathBuf,
    /// Absent for a rule of chevronc's own, which no other compiler here has.
    judge: Option<Judge>,
    flags: String,
    /// They follow the source, for the linker's sake.
    libraries: String,
    marks: Vec<Message>,
    workspace: Workspace,
}

/// Checks every case below `tests/FOLDER`, or those whose path contains the value of `CASES`.
pub fn check_folder(folder: &str, routes: &[Route]) {
    let mut paths = sources_below(&repository().join("tests").join(folder));
    assert!(!paths.is_empty(), "there is no case in tests/{folder}");
    if let Ok(filter) = env::var("CASES") {
        paths.retain(|path| shown(path).contains(&filter));
        assert!(!paths.is_empty(), "no case in tests/{folder} matches CASES={filter}");
    }
    let failure = |path: &PathBuf| {
        let fault = Case::read(path).check(routes).err()?;
        Some(format!("FAILED {}: {}\n\n", shown(path), fault.trim_end()))
    };
    let failures: Vec<String> = paths.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}{} of {} cases failed", failures.concat(), failures.len(), paths.len());
}

/// The text of every mark in the cases below `tests/FOLDER`.
pub fn marked_texts(folder: &str) -> Vec<String> {
    let paths = sources_below(&repository().join("tests").join(folder));
    paths.iter().flat_map(|path| Case::read(path).marks).map(|mark| mark.text).collect()
}

/// The names of the errors that the marked cases below `tests/FOLDER` get.
pub fn provoked_errors(folder: &str) -> BTreeSet<String> {
    let names_in = |path: &PathBuf| {
        let case = Case::read(path);
        if !case.marks.iter().any(|mark| mark.severity == Severity::Error) {
            return Vec::new();
        }
        let ours = case.chevronc("", "-fsyntax-only -w -ferror-limit=0 -fdiagnostics-show-name");
        names_of_errors(&ours.stderr)
    };
    sources_below(&repository().join("tests").join(folder)).par_iter().flat_map_iter(names_in).collect()
}

/// The names that `-fdiagnostics-show-name` has put in `messages`.
pub fn names_of_errors(messages: &str) -> Vec<String> {
    let name = Regex::new(r"(?m)^\S+ (?:fatal error|error|note): .* \[([a-z0-9-]+)\]$").unwrap();
    name.captures_iter(messages).map(|found| found[1].to_owned()).collect()
}

fn sources_below(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| ["c", "cpp", "cu", "hip"].contains(&extension(path))).collect()
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or("")
}

fn shown(path: &Path) -> String {
    path.strip_prefix(repository()).unwrap().display().to_string()
}

impl Severity {
    fn named(word: &str) -> Self {
        if word == "warning" { Self::Warning } else { Self::Error }
    }
}

impl Case {
    fn read(path: &Path) -> Self {
        let source = fs::read_to_string(path).unwrap();
        let setting = |prefix| source.lines().find_map(|line| line.strip_prefix(prefix)).map(str::trim);
        let judge = match setting("// JUDGE:") {
            Some("gcc") => Some(Judge::Gcc),
            Some("clang") => Some(Judge::Clang),
            Some("none") => None,
            Some(other) => panic!("{}: unknown judge '{other}'", shown(path)),
            None if ["cu", "hip"].contains(&extension(path)) => Some(Judge::Clang),
            None => Some(Judge::Gcc),
        };
        let mark = Regex::new("// (error|warning): (.+)").unwrap();
        let mut marks = Vec::new();
        for (line, text) in (1..).zip(source.lines()) {
            if let Some(found) = mark.captures(text) {
                marks.push(Message { line, severity: Severity::named(&found[1]), text: found[2].to_owned() });
            }
        }
        Self {
            path: path.to_owned(),
            judge,
            flags: setting("// FLAGS:").unwrap_or("").to_owned(),
            libraries: setting("// LIBRARIES:").unwrap_or("").to_owned(),
            marks,
            workspace: Workspace::with(&[]),
        }
    }

    fn check(&self, routes: &[Route]) -> Verdict {
        if self.marks.is_empty() { self.check_program(routes) } else { self.check_messages() }
    }

    fn check_program(&self, routes: &[Route]) -> Verdict {
        let expected = self.expected_run()?;
        for &route in routes {
            let ours = match route {
                Route::Run => self.chevronc("run", "-w"),
                Route::RunOptimized => self.chevronc("run", "-w -O2"),
                Route::Build => self.run_built(self.chevronc("", "-w"))?,
            };
            if ours.status != expected.status {
                let (status, expected) = (ours.status, expected.status);
                return Err(format!("{route:?} ends with {status:?}, not {expected:?}\n{}", ours.stderr));
            }
            if ours.stdout != expected.stdout {
                let difference = similar::TextDiff::from_lines(&expected.stdout, &ours.stdout);
                return Err(difference.unified_diff().header("expected", &format!("{route:?}")).to_string());
            }
        }
        Ok(())
    }

    /// A `.out` file stands in for the judge. With `REJUDGE` set, the judge must confirm it, if it can run the program.
    fn expected_run(&self) -> Verdict<Finished> {
        let recorded = fs::read_to_string(self.path.with_extension("out")).ok();
        let can_run = !self.is_gpu() || self.judge == Some(Judge::Gcc);
        let asks_judge = can_run && (recorded.is_none() || env::var_os("REJUDGE").is_some());
        let Some(judge) = self.judge.filter(|_| asks_judge) else {
            let stdout = recorded.ok_or("no judge can run it, so it needs a .out file")?;
            return Ok(Finished { status: Some(0), stdout, stderr: String::new() });
        };
        let judged =
            self.run_built(self.ask(judge, "-w")).map_err(|fault| format!("under the judge, {fault}"))?;
        if judged.status != Some(0) {
            return Err(format!("under the judge, it ends with {:?}\n{}", judged.status, judged.stderr));
        }
        match recorded {
            Some(recorded) if recorded != judged.stdout => {
                Err(format!("the judge prints\n{}", judged.stdout))
            }
            _ => Ok(judged),
        }
    }

    fn run_built(&self, build: Finished) -> Verdict<Finished> {
        if build.status != Some(0) {
            return Err(format!("it does not build\n{}", build.stderr));
        }
        Ok(self.workspace.tool("timeout", "100 ./a.out"))
    }

    /// Warnings count only in a case that marks one.
    fn check_messages(&self) -> Verdict {
        let marks_any = |severity| self.marks.iter().any(|mark| mark.severity == severity);
        let status = Some(i32::from(marks_any(Severity::Error)));
        let mode = if marks_any(Severity::Warning) { "-fsyntax-only" } else { "-fsyntax-only -w" };
        let marked = places(&self.marks);

        if let Some(judge) = self.judge {
            let judged = self.ask(judge, mode);
            // Compilers differ on the line of some errors, but the judge must mention each marked line.
            let agrees = match marks_any(Severity::Warning) {
                true => places(&self.messages_in(&judged)) == marked,
                false => self.marks.iter().all(|mark| judged.stderr.contains(&self.prefix_of(mark.line))),
            };
            if judged.status != status || !agrees {
                return Err(format!("the judge disagrees with the marks\n{}", judged.stderr));
            }
        }

        let ours = self.chevronc("", &format!("{mode} -ferror-limit=0"));
        let given = self.messages_in(&ours);
        if ours.status != status || places(&given) != marked {
            return Err(format!("expected {marked:?}, and got status {:?}\n{}", ours.status, ours.stderr));
        }
        if marks_any(Severity::Warning) && given.len() != marked.len() {
            return Err(format!("a line has more than one message\n{}", ours.stderr));
        }
        for mark in &self.marks {
            let mut at_line = given.iter().filter(|message| message.line == mark.line);
            if !at_line.all(|message| message.text.contains(&mark.text)) {
                return Err(format!("line {} should say \"{}\"\n{}", mark.line, mark.text, ours.stderr));
            }
        }
        Ok(())
    }

    fn prefix_of(&self, line: usize) -> String {
        format!("{}:{line}:", self.path.display())
    }

    /// The errors and warnings about the case's own lines.
    fn messages_in(&self, finished: &Finished) -> Vec<Message> {
        let form = Regex::new(r"^:(\d+):\d+: (?:fatal )?(error|warning): (.*)").unwrap();
        let path = self.path.to_str().unwrap();
        let found = finished.stderr.lines().filter_map(|line| form.captures(line.strip_prefix(path)?));
        found
            .map(|parts| Message {
                line: parts[1].parse().unwrap(),
                severity: Severity::named(&parts[2]),
                text: parts[3].to_owned(),
            })
            .collect()
    }

    fn is_gpu(&self) -> bool {
        ["cu", "hip"].contains(&extension(&self.path))
    }

    /// The case's own flags come early, since `-cc1` must be first.
    fn chevronc(&self, subcommand: &str, mode: &str) -> Finished {
        self.compile(self.workspace.command(compiler(), &format!("{subcommand} {} {mode}", self.flags)))
    }

    fn ask(&self, judge: Judge, mode: &str) -> Finished {
        if self.flags.starts_with("-cc1") {
            return self.compile(self.workspace.command("clang-22", &format!("{} {mode}", self.flags)));
        }
        let (program, dialect) = match (judge, extension(&self.path)) {
            (Judge::Gcc, "c") => ("gcc", "-std=gnu17"),
            (Judge::Gcc, _) => ("g++", "-std=gnu++17"),
            (Judge::Clang, "c") => ("clang-22", "-std=gnu17 -ferror-limit=0"),
            (Judge::Clang, _) => ("clang++-22", "-std=gnu++17 -ferror-limit=0"),
        };
        let mut command = self.workspace.command(program, &format!("{dialect} {mode} {}", self.flags));
        if self.is_gpu() && judge == Judge::Gcc {
            command.args(["-x", "c++"]);
        } else if self.is_gpu() {
            command.args(["-x", "cuda", "-nogpuinc", "-nogpulib", "-Wno-unknown-cuda-version", "-include"]);
            command.arg(repository().join("tests/sema/clang_cuda.h"));
        }
        self.compile(command)
    }

    fn compile(&self, mut command: Command) -> Finished {
        command.arg(&self.path).args(self.libraries.split_whitespace());
        Finished::run(&mut command)
    }
}

fn places(messages: &[Message]) -> BTreeSet<(usize, Severity)> {
    messages.iter().map(|message| (message.line, message.severity)).collect()
}
