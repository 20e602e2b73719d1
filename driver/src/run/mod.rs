//! `chevronc run`: compiles a program and becomes it.

mod imports;
mod in_memory;
mod linked;
mod process;
mod thread_locals;
mod uncaught;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use chevronc_runtime::{Settings, parse_count, parse_seconds, parse_size};
use clap::Args;

use crate::failure::Failure;
use crate::flags::{self, DriverFlags, Invocation, Linking, Part, Product};
use crate::input::Kind;
use crate::program;
use crate::settings::Goal;
use crate::target::Runtime;

const HELP: &str = include_str!("help.txt");
/// Libraries that this process has already loaded, or loads when a program needs them.
const SYSTEM_LIBRARIES: &[&str] = &["c", "m", "dl", "rt", "pthread", "stdc++", "stdc++fs", "atomic"];

#[derive(Args, Debug)]
pub struct RunFlags {
    #[command(flatten)]
    driver: DriverFlags,
    /// How many devices the program sees; 1 by default
    #[arg(long, value_name = "COUNT", value_parser = parse_count)]
    devices: Option<NonZero<usize>>,
    /// How much each device can allocate; 4G by default
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    device_memory: Option<usize>,
    /// How many blocks run at once; 1 makes runs repeatable
    #[arg(long, value_name = "COUNT", value_parser = parse_count)]
    threads: Option<NonZero<usize>>,
    /// Stop the program after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Describe each registration and each step of a launch, on standard error
    #[arg(long)]
    trace: bool,
    /// Write what --check finds to this file too
    #[arg(long, value_name = "FILE", requires = "check")]
    json: Option<PathBuf>,
}

/// Returns only if the program cannot be started.
pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let mut parts = arguments.splitn(2, |argument| argument == "--");
    let (flags, matches) = flags::parse::<RunFlags>(parts.next().unwrap_or_default(), HELP)?;
    let mut invocation = flags.driver.invocation(&matches)?;
    let link = &flags.driver.linking(&matches);
    if invocation.settings.goal != Goal::Program
        || invocation.output.is_some()
        || link.product != Product::Executable
    {
        return Err(Failure::usage("'run' writes no file").with_help("leave out 'run' to compile only"));
    }
    let device = flags.device_settings()?;
    invocation.settings.traces = device.traces;
    let name = invocation.inputs[0].name().with_extension("").into_os_string();
    let command_line = [&[name], parts.next().unwrap_or_default()].concat();

    let loaded =
        if needs_linker(&invocation, link) { None } else { in_memory::load(&invocation, link.backend)? };
    let Some(loaded) = loaded else { return linked::run(&invocation, link, &device, &command_line) };
    crate::memory::retire_freed_blocks();
    invocation.settings.stand_in.inspect(|stand_in| stand_in.announce(invocation.settings.diagnostics));
    loaded.run(device, command_line)
}

impl RunFlags {
    /// A flag overrides its environment variable.
    fn device_settings(&self) -> Result<Settings, Failure> {
        let defaults = Settings::from_environment().map_err(Failure::usage)?;
        Ok(Settings {
            devices: self.devices.unwrap_or(defaults.devices),
            device_memory: self.device_memory.unwrap_or(defaults.device_memory),
            threads: self.threads.or(defaults.threads),
            timeout: self.timeout.or(defaults.timeout),
            traces: self.trace || defaults.traces,
            json: self.json.clone().or(defaults.json),
        })
    }
}

fn needs_linker(invocation: &Invocation, linking: &Linking) -> bool {
    let is_at_hand = |part: &Part| match part {
        Part::Input(index) => invocation.inputs[*index].kind != Kind::LinkerInput,
        Part::Library(name) => {
            SYSTEM_LIBRARIES.iter().any(|system| name == system) || program::is_vendor_runtime(name)
        }
        Part::LinkerOption(_) => false,
    };
    invocation.settings.runtime() != Runtime::Own || !linking.parts.iter().all(is_at_hand)
}
