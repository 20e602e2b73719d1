//! `chevronc test`: runs cases in parallel and reports them in a fixed order.
//!
//! A case's golden runs go through `golden.rs`, and its `RUN:` lines through `script.rs`.

mod case;
mod compiler;
mod discovery;
mod golden;
mod keep;
mod listing;
mod messages;
mod portable;
mod script;
mod stable;
mod summary;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{fs, io};

use chevronc_diagnostics::SourceText;
use rayon::prelude::*;

use self::case::Case;
use self::compiler::Compiler;
use self::golden::Mode;
use self::summary::{Outcome, Report};
use crate::failure::{Failure, reason};
use crate::flags;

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
    let mode = match flags {
        TestFlags { bless: true, .. } => Mode::Bless,
        TestFlags { compiler: Some(_), .. } => Mode::ComparePortably,
        _ => Mode::Compare,
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(flags.jobs.map_or(0, NonZero::get)).build();
    let pool = pool.map_err(|error| Failure::error(format!("cannot start threads: {error}")))?;
    let check = |found: Result<PathBuf, Report>| match found {
        Ok(path) => check_case(&path, &compiler, mode),
        Err(report) => vec![report],
    };
    let reports: Vec<_> =
        pool.install(|| discovery::cases(&flags.paths).into_par_iter().flat_map(check).collect());
    summary::show(&reports, flags.verbose)
}

fn check_case(path: &Path, compiler: &Compiler, mode: Mode) -> Vec<Report> {
    let text = read_text(path).map_err(|error| format!("cannot read the case: {}", reason(&error)));
    let case = match text.and_then(|text| Case::parse(path, &text)) {
        Ok(case) => case,
        Err(problem) => return vec![Report::new(path, None, Outcome::Failed(problem))],
    };
    let goldens = case.runs.par_iter().map(|run| {
        Report::new(
            path,
            run.name.as_deref(),
            golden::check(&case, run, compiler, mode).unwrap_or_else(Outcome::Failed),
        )
    });
    let script = (!case.script.is_empty()).then_some(&case).into_par_iter().map(|case| {
        Report::new(
            path,
            Some("RUN"),
            script::check(case, compiler).map_or_else(Outcome::Failed, |()| Outcome::Passed),
        )
    });
    goldens.chain(script).collect()
}

/// A text file, whichever byte order mark and line endings it was saved with.
fn read_text(path: &Path) -> io::Result<String> {
    Ok(SourceText::decode(fs::read(path)?).to_text().into_owned())
}
