//! The controls of the CPU device. A built program reads them from its environment, and `chevronc run` passes them.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, thread};

use crate::kernel::report;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub devices: NonZero<usize>,
    /// The bytes that each device can allocate.
    pub device_memory: usize,
    /// The most blocks that run at once. `None` is one for each processor.
    pub threads: Option<NonZero<usize>>,
    /// How long the whole program may run.
    pub timeout: Option<Duration>,
    /// Whether registrations and launches are described on standard error.
    pub traces: bool,
    /// Where a program that is compiled for `--check` writes its reports.
    pub json: Option<PathBuf>,
}

impl Settings {
    /// The defaults, changed by whichever of the environment variables are set.
    pub fn from_environment() -> Result<Self, String> {
        Ok(Self {
            devices: variable("CHEVRONC_DEVICES", parse_count)?.unwrap_or(NonZero::<usize>::MIN),
            device_memory: variable("CHEVRONC_DEVICE_MEMORY", parse_size)?.unwrap_or(4 << 30),
            threads: variable("CHEVRONC_THREADS", parse_count)?,
            timeout: variable("CHEVRONC_TIMEOUT", parse_seconds)?,
            traces: variable("CHEVRONC_TRACE", parse_switch)?.unwrap_or(false),
            json: env::var_os("CHEVRONC_JSON").map(PathBuf::from),
        })
    }

    /// The variables from which [`Settings::from_environment`] reads these settings.
    pub fn to_environment(&self) -> impl Iterator<Item = (&'static str, String)> {
        let variables = [
            ("CHEVRONC_DEVICES", Some(self.devices.to_string())),
            ("CHEVRONC_DEVICE_MEMORY", Some(self.device_memory.to_string())),
            ("CHEVRONC_THREADS", self.threads.map(|threads| threads.to_string())),
            ("CHEVRONC_TIMEOUT", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
            ("CHEVRONC_TRACE", self.traces.then(|| "1".to_owned())),
            ("CHEVRONC_JSON", self.json.as_ref().map(|path| path.to_string_lossy().into_owned())),
        ];
        variables.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}

fn variable<T>(name: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    let Some(text) = env::var_os(name) else { return Ok(None) };
    let text = text.to_string_lossy();
    parse(&text).map(Some).map_err(|problem| format!("invalid value '{text}' for {name}: {problem}"))
}

fn parse_switch(text: &str) -> Result<bool, String> {
    matches!(text, "0" | "1").then(|| text == "1").ok_or_else(|| "expected 0 or 1".to_owned())
}

pub fn parse_count(text: &str) -> Result<NonZero<usize>, String> {
    let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= 1024);
    count.ok_or_else(|| "expected a whole number from 1 to 1024".to_owned())
}

/// Reads `4096`, `512M`, `512MB` or `2GiB`. Every unit is a power of 1024.
pub fn parse_size(text: &str) -> Result<usize, String> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit: Option<usize> = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => Some(1),
        "K" | "KB" | "KIB" => Some(1 << 10),
        "M" | "MB" | "MIB" => Some(1 << 20),
        "G" | "GB" | "GIB" => Some(1 << 30),
        _ => None,
    };
    let size = unit.and_then(|unit| unit.checked_mul(digits.parse().ok()?));
    size.ok_or_else(|| "expected a size such as 512M or 2G".to_owned())
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "expected a positive number of seconds".to_owned())
}

static SETTINGS: OnceLock<Settings> = OnceLock::new();

/// Starts the runtime, and the clock of the time-out. Without this call, first use starts it from the environment.
pub fn start(settings: Settings) {
    SETTINGS.get_or_init(|| watched(settings));
}

pub(crate) fn current() -> &'static Settings {
    SETTINGS.get_or_init(|| {
        watched(Settings::from_environment().unwrap_or_else(|error| report::wrong_call(&error)))
    })
}

fn watched(settings: Settings) -> Settings {
    report::watch(settings.timeout);
    settings
}

pub(crate) fn threads() -> usize {
    static THREADS: OnceLock<usize> = OnceLock::new();
    *THREADS.get_or_init(|| {
        current().threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
    })
}
