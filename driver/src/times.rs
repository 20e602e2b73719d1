//! `-ftime-report`: how long each phase takes.

use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use chevronc_cir::Side;
use indexmap::IndexMap;

use crate::console;

/// A copy adds to the same report. The default one measures nothing.
#[derive(Clone, Debug, Default)]
pub struct Times(Option<Arc<Report>>);

#[derive(Debug)]
struct Report {
    start: Instant,
    /// In the order in which they first ended, with the time of the host side and that of the device side.
    phases: Mutex<IndexMap<String, [Option<Duration>; 2]>>,
}

impl Times {
    pub fn start() -> Self {
        Self(Some(Arc::new(Report { start: Instant::now(), phases: Mutex::default() })))
    }

    pub fn measure<T>(&self, side: Side, phase: impl Display, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add(side, phase, start.elapsed());
        result
    }

    pub fn add(&self, side: Side, phase: impl Display, time: Duration) {
        let Some(report) = &self.0 else { return };
        let mut phases = report.phases.lock().expect("adding a time cannot panic");
        let sides = phases.entry(phase.to_string()).or_default();
        *sides[usize::from(side == Side::Device)].get_or_insert_default() += time;
    }

    pub fn show(&self) {
        let Some(report) = &self.0 else { return };
        let mut text = row("milliseconds", ["host".into(), "device".into()]);
        for (phase, sides) in &*report.phases.lock().expect("adding a time cannot panic") {
            text += &row(phase, sides.map(|time| time.map(milliseconds).unwrap_or_default()));
        }
        text += &row("elapsed", [milliseconds(report.start.elapsed()), String::new()]);
        console::show(&text);
    }
}

fn row(phase: &str, [host, device]: [String; 2]) -> String {
    format!("{phase:<20}{host:>10}{device:>10}").trim_end().to_owned() + "\n"
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2}", time.as_secs_f64() * 1e3)
}
