//! Shows each bug when it first happens, counts its repetitions, and sums up as text and as JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::site::{self, Place, Site};
use crate::kernel::report;
use crate::{lock, platform};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Problem {
    OutOfBounds,
    Misaligned,
    WriteToConstant,
    NullPointer,
    UseAfterFree,
    DoubleFree,
    InvalidFree,
    CopyOverrun,
    CopyDirection,
    HostPointerInKernel,
    DevicePointerOnHost,
    UninitializedRead,
    DataRace,
    MissingSynchronization,
    UnorderedStreams,
    DivergentBarrier,
    AbsentLane,
    WideShuffle,
    DivisionByZero,
    Leak,
    UnreadLaunchError,
    WarpLockstep,
}

impl Problem {
    /// Counts one occurrence at the first site; a second site tells bugs apart. Only a new bug is worded.
    pub fn report(self, sites: [Site; 2], word: impl FnOnce(Report) -> Report) {
        self.report_as(sites, sites[0], word);
    }

    /// As [`Problem::report`], for a bug that is told from others by lines other than its own.
    pub fn report_as(self, identity: [Site; 2], site: Site, word: impl FnOnce(Report) -> Report) {
        let mut lines = identity.map(site::line_key);
        lines.sort_unstable();
        let mut log = lock(&LOG);
        let next = log.reports.len();
        let position = *log.positions.entry((self, lines)).or_insert(next);
        if position == next {
            let report =
                word(Report { problem: self, remarks: Vec::new(), count: 0 }.note(site, String::new()));
            platform::flush_output();
            platform::write_error(report.to_string().as_bytes());
            log.reports.push(report);
        }
        log.reports[position].count += 1;
    }

    fn is_error(self) -> bool {
        !matches!(self, Self::Leak | Self::UnreadLaunchError | Self::WarpLockstep)
    }

    fn severity(self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }
}

/// The variant's name in kebab case.
impl Display for Problem {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        format!("{self:?}").char_indices().try_for_each(|(position, letter)| {
            let hyphen = if position > 0 && letter.is_ascii_uppercase() { "-" } else { "" };
            write!(formatter, "{hyphen}{}", letter.to_ascii_lowercase())
        })
    }
}

pub struct Actor {
    pub kernel: String,
    pub block: [u32; 3],
    pub thread: [u32; 3],
}

struct Remark {
    place: Option<Place>,
    message: String,
    actor: Option<Actor>,
}

pub struct Report {
    problem: Problem,
    /// The finding, and then its notes.
    remarks: Vec<Remark>,
    count: u64,
}

impl Report {
    pub fn saying(mut self, message: String) -> Self {
        self.remarks[0].message = message;
        self
    }

    pub fn note(mut self, site: Site, message: String) -> Self {
        if site.is_some() || self.remarks.is_empty() {
            self.remarks.push(Remark { place: site::place(site), message, actor: None });
        }
        self
    }

    /// Names the thread that the latest remark is about.
    pub fn by(mut self, actor: Option<Actor>) -> Self {
        if let Some(remark) = self.remarks.last_mut().filter(|remark| remark.actor.is_none()) {
            remark.actor = actor;
        }
        self
    }

    fn to_json(&self) -> String {
        let notes: Vec<_> =
            self.remarks[1..].iter().map(|note| format!("{{{}}}", note.json_fields())).collect();
        let Report { problem, count, .. } = self;
        let (severity, fields, notes) = (problem.severity(), self.remarks[0].json_fields(), notes.join(", "));
        format!(
            r#"{{"kind": "{problem}", "severity": "{severity}", "count": {count}, {fields}, "notes": [{notes}]}}"#
        )
    }
}

impl Remark {
    fn heading(&self) -> String {
        let named = |Place { file, line, column, .. }: &Place| format!("{file}:{line}:{column}");
        self.place.as_ref().map_or_else(|| "chevronc".to_owned(), named)
    }

    fn json_fields(&self) -> String {
        let mut fields = vec![format!(r#""message": {}"#, Quoted(&self.message))];
        fields.extend(self.place.as_ref().map(|Place { file, line, column, text }| {
            format!(
                r#""file": {}, "line": {line}, "column": {column}, "source": {}"#,
                Quoted(file),
                Quoted(text)
            )
        }));
        fields.extend(self.actor.as_ref().map(|Actor { kernel, block, thread }| {
            format!(r#""kernel": {}, "block": {block:?}, "thread": {thread:?}"#, Quoted(kernel))
        }));
        fields.join(", ")
    }
}

impl Display for Report {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        for (position, remark) in self.remarks.iter().enumerate() {
            let (heading, message, problem) = (remark.heading(), &remark.message, self.problem);
            match position {
                0 => writeln!(formatter, "{heading}: {}: {message} [{problem}]", problem.severity())?,
                _ => writeln!(formatter, "{heading}: note: {message}")?,
            }
            if let Some(Place { line, text, .. }) = &remark.place {
                writeln!(formatter, "{line:5} | {text}")?;
            }
            if let Some(Actor { kernel, block, thread }) = &remark.actor {
                let [block, thread] = [*block, *thread].map(<(u32, u32, u32)>::from);
                writeln!(formatter, "      = in kernel '{kernel}', block {block:?}, thread {thread:?}")?;
            }
        }
        Ok(())
    }
}

/// A JSON string. A serialisation library would be linked into every program for the sake of these few lines.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_char('"')?;
        self.0.chars().try_for_each(|letter| match letter {
            '"' | '\\' => write!(formatter, "\\{letter}"),
            ..' ' => write!(formatter, "\\u{:04x}", letter as u32),
            _ => formatter.write_char(letter),
        })?;
        formatter.write_char('"')
    }
}

type LinePair = [(usize, u32); 2];

struct Log {
    reports: Vec<Report>,
    positions: BTreeMap<(Problem, LinePair), usize>,
    json: Option<PathBuf>,
}

static LOG: Mutex<Log> = Mutex::new(Log { reports: Vec::new(), positions: BTreeMap::new(), json: None });

/// Creates the file at once, so that a wrong path shows before the run and an old result cannot pass for a new one.
pub fn write_json_to(path: Option<&Path>) {
    let Some(path) = path else { return };
    match std::fs::write(path, "").and_then(|()| std::path::absolute(path)) {
        Ok(path) => lock(&LOG).json = Some(path),
        Err(error) => report::wrong_call(&format!("cannot write '{}': {error}", path.display())),
    }
}

/// Returns whether the run has failed.
pub fn sum_up() -> bool {
    let log = lock(&LOG);
    let errors = log.reports.iter().filter(|report| report.problem.is_error()).count();
    let warnings = log.reports.len() - errors;
    let mut text = String::new();
    if !log.reports.is_empty() {
        text = format!(
            "chevronc: --check found {} and {}\n",
            counted(errors, "error"),
            counted(warnings, "warning")
        );
    }
    for Report { problem, remarks, count } in &log.reports {
        text += &format!("  {}: {problem}, {}\n", remarks[0].heading(), counted(*count as usize, "time"));
    }
    let mut has_failed = errors > 0;
    if let Some(path) = &log.json {
        let reports: Vec<_> = log.reports.iter().map(|report| format!("\n  {}", report.to_json())).collect();
        let json = format!(
            "{{\"errors\": {errors}, \"warnings\": {warnings}, \"reports\": [{}\n]}}\n",
            reports.join(",")
        );
        if let Err(error) = std::fs::write(path, json) {
            text += &format!("chevronc: error: cannot write '{}': {error}\n", path.display());
            has_failed = true;
        }
    }
    platform::flush_output();
    platform::write_error(text.as_bytes());
    has_failed
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
