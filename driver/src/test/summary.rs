//! What came of each run, and how that is shown.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use chevronc_diagnostics::Colour;
use clap::builder::styling::{AnsiColor, Style};

use crate::failure::Failure;
use crate::{console, output};

pub enum Outcome {
    Passed,
    /// This golden was written. It counts as passed.
    Blessed(PathBuf),
    /// The other compiler cannot do what the run asks.
    Skipped,
    /// The reason, on one line, and then any details.
    Failed(String),
}

pub struct Report {
    title: String,
    outcome: Outcome,
}

impl Report {
    pub fn new(case: &Path, run: Option<&str>, outcome: Outcome) -> Report {
        let run = run.map(|name| format!(" [{name}]")).unwrap_or_default();
        Report { title: format!("{}{run}", case.display()), outcome }
    }
}

/// Fails if a run failed, or if none was made.
pub fn show(reports: &[Report], lists_passes: bool) -> Result<(), Failure> {
    let colour = if io::stdout().is_terminal() { console::colour() } else { Colour::Never };
    let paint = |shade: AnsiColor, text: &str| {
        let style = if colour == Colour::Always { shade.on_default() } else { Style::new() };
        format!("{style}{text}{style:#}")
    };
    let mut text = String::new();
    for Report { title, outcome } in reports {
        let _ = match outcome {
            Outcome::Passed if !lists_passes => continue,
            Outcome::Passed => writeln!(text, "{} {title}", paint(AnsiColor::Green, "PASS")),
            Outcome::Blessed(golden) => {
                writeln!(text, "{} {}", paint(AnsiColor::Yellow, "BLESSED"), golden.display())
            }
            Outcome::Skipped => {
                writeln!(text, "{} {title}: only chevronc can run it", paint(AnsiColor::Yellow, "SKIP"))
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
    let count = |is: fn(&Outcome) -> bool| reports.iter().filter(|report| is(&report.outcome)).count();
    let passed = count(|outcome| matches!(outcome, Outcome::Passed | Outcome::Blessed(_)));
    let failed = count(|outcome| matches!(outcome, Outcome::Failed(_)));
    let _ = writeln!(text, "{passed} passed, {failed} failed");
    let written = output::to_standard_output(text.as_bytes());
    if failed > 0 || passed == 0 { Err(Failure::Reported) } else { written }
}

fn shade_of(diff_line: &str) -> Option<AnsiColor> {
    match diff_line.chars().next()? {
        '-' => Some(AnsiColor::Red),
        '+' => Some(AnsiColor::Green),
        '@' => Some(AnsiColor::Cyan),
        _ => None,
    }
}
