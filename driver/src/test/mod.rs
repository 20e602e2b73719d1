//! `chevronc test`: runs cases in parallel and reports them in a fixed order.
//!
//! A case's golden runs go through `golden.rs`, and its `RUN:` lines through `script.rs`.

mod case;
mod clang;
mod compiler;
mod condition;
mod directive;
mod discovery;
mod filecheck;
mod golden;
mod interface;
mod junit;
mod messages;
mod names;
mod orphans;
mod process;
mod script;
mod stable;
mod summary;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use chevronc_diagnostics::SourceText;
use rayon::prelude::*;
use regex_lite::Regex;

use self::case::{Case, Run};
use self::compiler::Compiler;
use self::condition::Features;
use self::golden::Mode;
pub use self::messages::Message;
use self::process::Deadline;
use self::summary::{Outcome, Report};
use crate::failure::{Failure, reason};
use crate::flags;
use crate::output::Destination;

#[derive(clap::Args, Debug)]
pub struct TestFlags {
    /// Cases, or folders that are searched for cases
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the goldens from the current output
    #[arg(long, conflicts_with = "compiler")]
    bless: bool,
    /// Run the cases with clang, a ClangIR build or another chevronc
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
    /// More flags for that compiler's driver
    #[arg(long, value_name = "FLAGS", requires = "compiler")]
    compiler_flags: Option<String>,
    /// Make only the runs whose path or name matches this regular expression
    #[arg(long, value_name = "REGEX", value_parser = Regex::new)]
    filter: Option<Regex>,
    /// A feature that holds for REQUIRES, UNSUPPORTED and XFAIL; may be repeated
    #[arg(long = "feature", value_name = "NAME", value_delimiter = ',')]
    features: Vec<String>,
    /// Fail a run that takes longer; 0 is no limit
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, default_value = "300")]
    timeout: Duration,
    /// Also write the results to FILE, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many runs at a time; one for each core by default
    #[arg(short, long, value_name = "COUNT")]
    jobs: Option<NonZero<usize>>,
    /// List the runs that pass, too
    #[arg(short, long)]
    verbose: bool,
}

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, _) = flags::parse::<TestFlags>(arguments, include_str!("help.txt"))?;
    let compiler = match &flags.compiler {
        Some(path) => {
            let extra =
                case::words(flags.compiler_flags.as_deref().unwrap_or_default()).map_err(Failure::usage)?;
            Compiler::other(path, extra)?
        }
        None => Compiler::this()?,
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(flags.jobs.map_or(0, NonZero::get)).build();
    let pool = pool.map_err(|error| Failure::error(format!("cannot start threads: {error}")))?;
    let start = Instant::now();
    let reports = pool.install(|| check_all(&flags, &compiler));
    if reports.is_empty() {
        return Err(Failure::error(match &flags.filter {
            Some(filter) => format!("no run matches --filter={filter}"),
            None => "the paths name goldens, but no case".into(),
        }));
    }
    let verdict = summary::show(&reports, flags.verbose);
    if let Some(path) = &flags.junit {
        // A CI service names a folder for reports, and leaves its making to the tool. If that fails, so does the write.
        let _ = fs::create_dir_all(case::folder_of(path));
        Destination::named(path).write(junit::xml(&reports, start.elapsed()).as_bytes())?;
    }
    verdict
}

fn time_limit(seconds: &str) -> Result<Duration, &'static str> {
    let limit = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let limit = limit.ok_or("it is not a number of seconds")?;
    Ok(if limit.is_zero() { Duration::MAX } else { limit })
}

/// Reports the paths and cases that cannot be read, then the runs, then the orphaned goldens.
fn check_all(flags: &TestFlags, compiler: &Compiler) -> Vec<Report> {
    let is_chosen = |title: &str| flags.filter.as_ref().is_none_or(|filter| filter.is_match(title));
    let found = discovery::search(&flags.paths);
    let features = compiler.features(&flags.features);
    let read: Vec<_> = found.cases.par_iter().map(|path| read_case(path, &features)).collect();
    let mut reports = found.failures;
    let mut cases = Vec::new();
    for (path, case) in found.cases.iter().zip(read) {
        match case {
            Ok(case) => cases.push(case),
            // The filter may mean one of its runs, whose names are not known.
            Err(problem) => reports.push(Report::new(path, None, Outcome::Failed(problem))),
        }
    }
    let tasks: Vec<_> = cases.iter().flat_map(Task::all_of).filter(|task| is_chosen(&task.title())).collect();
    reports.par_extend(tasks.par_iter().with_max_len(1).map(|task| task.check(compiler, flags)));
    reports.extend(
        orphans::reports(&found.goldens, &cases).into_iter().filter(|report| is_chosen(&report.title)),
    );
    reports
}

fn read_case(path: &Path, features: &Features) -> Result<Case, String> {
    let text = read_text(path).map_err(|error| format!("cannot read the case: {}", reason(&error)))?;
    Case::parse(path, &text, features)
}

/// One of a case's golden runs, or without one its `RUN:` lines.
struct Task<'a> {
    case: &'a Case,
    run: Option<&'a Run>,
}

impl<'a> Task<'a> {
    fn all_of(case: &'a Case) -> impl Iterator<Item = Task<'a>> {
        let script = (!case.script.is_empty()).then_some(None);
        case.runs.iter().map(Some).chain(script).map(move |run| Task { case, run })
    }

    fn name(&self) -> Option<&str> {
        self.run.map_or(Some(case::SCRIPT_NAME), |run| run.name.as_deref())
    }

    fn title(&self) -> String {
        summary::title(&self.case.path, self.name())
    }

    fn check(&self, compiler: &Compiler, flags: &TestFlags) -> Report {
        let start = Instant::now();
        let deadline = Deadline::after(flags.timeout);
        let mode = if flags.bless { Mode::Bless } else { Mode::Compare };
        let conditions = self.run.map_or(&self.case.script_conditions, |run| &run.conditions);
        let outcome = match (&conditions.skipped_by, self.run) {
            (Some(directive), _) => Ok(Outcome::Skipped(directive.clone())),
            (None, Some(run)) => golden::check(self.case, run, compiler, mode, deadline),
            (None, None) => script::check(self.case, compiler, deadline),
        };
        let outcome = match outcome {
            Ok(Outcome::Failed(reason)) if conditions.must_fail => Outcome::FailedAsExpected(reason),
            Ok(Outcome::Passed) if conditions.must_fail => {
                Outcome::Failed("it passes, but XFAIL says that it fails".into())
            }
            other => other.unwrap_or_else(Outcome::Failed),
        };
        Report { time: start.elapsed(), ..Report::new(&self.case.path, self.name(), outcome) }
    }
}

/// What a failure to write a file says, as the reason why a run fails.
fn message(failure: Failure) -> String {
    if let Failure::Error(error) = failure { error.message } else { String::new() }
}

/// A text file, whichever byte order mark and line endings it was saved with.
fn read_text(path: &Path) -> io::Result<String> {
    Ok(SourceText::decode(fs::read(path)?).to_text().into_owned())
}
