//! What came of each run, and how that is shown.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use chevronc_diagnostics::Colour;
use clap::builder::styling::{AnsiColor, Style};

use crate::failure::Failure;
use crate::{console, output};

pub enum Outcome {
    Passed,
    /// This golden was written. It counts as passed.
    Blessed(PathBuf),
    /// The case rules the run out, or the other compiler cannot make it, for this reason.
    Skipped(String),
    /// The reason, on one line, and then any details.
    Failed(String),
    /// As `XFAIL` says that it does.
    FailedAsExpected(String),
}

pub struct Report {
    pub path: PathBuf,
    pub title: String,
    pub outcome: Outcome,
    pub time: Duration,
}

impl Report {
    pub fn new(path: &Path, run: Option<&str>, outcome: Outcome) -> Report {
        Report { path: path.into(), title: title(path, run), outcome, time: Duration::ZERO }
    }
}

pub fn title(path: &Path, run: Option<&str>) -> String {
    format!("{}{}", path.display(), run.map(|name| format!(" [{name}]")).unwrap_or_default())
}

#[derive(Default)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub expected_failures: usize,
}

impl Totals {
    pub fn of(reports: &[Report]) -> Totals {
        let mut totals = Totals::default();
        for report in reports {
            match report.outcome {
                Outcome::Passed | Outcome::Blessed(_) => totals.passed += 1,
                Outcome::Skipped(_) => totals.skipped += 1,
                Outcome::Failed(_) => totals.failed += 1,
                Outcome::FailedAsExpected(_) => totals.expected_failures += 1,
            }
        }
        totals
    }
}

/// Fails if a run failed.
pub fn show(reports: &[Report], lists_passes: bool) -> Result<(), Failure> {
    let colour = if io::stdout().is_terminal() { console::colour() } else { Colour::Never };
    let paint = |shade: AnsiColor, text: &str| {
        let style = if colour == Colour::Always { shade.on_default() } else { Style::new() };
        format!("{style}{text}{style:#}")
    };
    let mut text = String::new();
    for Report { title, outcome, .. } in reports {
        let _ = match outcome {
            Outcome::Passed if !lists_passes => continue,
            Outcome::Passed => writeln!(text, "{} {title}", paint(AnsiColor::Green, "PASS")),
            Outcome::Blessed(golden) => {
                writeln!(text, "{} {}", paint(AnsiColor::Yellow, "BLESSED"), golden.display())
            }
            Outcome::Skipped(reason) => {
                writeln!(text, "{} {title}: {reason}", paint(AnsiColor::Yellow, "SKIP"))
            }
            Outcome::FailedAsExpected(reason) => {
                let reason = reason.lines().next().unwrap_or_default();
                writeln!(text, "{} {title}: {reason}", paint(AnsiColor::Yellow, "XFAIL"))
            }
            Outcome::Failed(reason) => {
                let lines =
                    reason.lines().map(|line| shade_of(line).map_or(line.into(), |shade| paint(shade, line)));
                writeln!(
                    text,
                    "{} {title}: {}\n",
                    paint(AnsiColor::Red, "FAIL"),
                    lines.collect::<Vec<_>>().join("\n")
                )
            }
        };
    }
    let Totals { passed, failed, skipped, expected_failures } = Totals::of(reports);
    if skipped + expected_failures > 0 {
        let _ = writeln!(text, "{skipped} skipped, {expected_failures} failed as expected");
    }
    let _ = writeln!(text, "{passed} passed, {failed} failed");
    let written = output::to_standard_output(text.as_bytes());
    if failed > 0 { Err(Failure::Reported) } else { written }
}

fn shade_of(diff_line: &str) -> Option<AnsiColor> {
    match diff_line.chars().next()? {
        '-' => Some(AnsiColor::Red),
        '+' => Some(AnsiColor::Green),
        '@' => Some(AnsiColor::Cyan),
        _ => None,
    }
}
