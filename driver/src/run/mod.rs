//! `chevronc run`: compiles a program and becomes it.

mod imports;
mod in_memory;
mod linked;
mod process;
mod uncaught;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use chevronc_runtime::{Settings, parse_count, parse_seconds, parse_size};
use clap::Args;

use crate::failure::Failure;
use crate::flags::{self, DriverFlags, Invocation, LinkFlags};
use crate::input::Kind;
use crate::program;
use crate::settings::Goal;
use crate::target::Runtime;

const HELP: &str = include_str!("help.txt");
/// Libraries that this process has already loaded, or loads when a program needs them.
const SYSTEM_LIBRARIES: &[&str] = &["c", "m", "dl", "rt", "pthread", "stdc++"];

#[derive(Args, Debug)]
struct RunFlags {
    #[command(flatten)]
    driver: DriverFlags,
    #[arg(long, value_name = "COUNT", value_parser = parse_count)]
    devices: Option<NonZero<usize>>,
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    device_memory: Option<usize>,
    #[arg(long, value_name = "COUNT", value_parser = parse_count)]
    threads: Option<NonZero<usize>>,
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    #[arg(long)]
    trace: bool,
    #[arg(long, value_name = "FILE", requires = "check")]
    json: Option<PathBuf>,
}

/// Returns only if the program cannot be started.
pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let mut parts = arguments.splitn(2, |argument| argument == "--");
    let (flags, matches) = flags::parse::<RunFlags>(parts.next().unwrap_or_default(), HELP)?;
    let mut invocation = flags.driver.invocation(&matches)?;
    let link = &flags.driver.link_flags();
    if invocation.settings.goal != Goal::Program || invocation.output.is_some() || link.is_shared {
        return Err(Failure::usage("'run' writes no file").with_help("leave out 'run' to compile only"));
    }
    let device = flags.device_settings()?;
    invocation.settings.traces = device.traces;
    let name = invocation.inputs[0].name().with_extension("").into_os_string();
    let command_line = [&[name], parts.next().unwrap_or_default()].concat();

    if needs_linker(&invocation, link) {
        return linked::run(&invocation, link, &device, &command_line);
    }
    in_memory::load(&invocation, link.backend)?.run(device, command_line)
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

fn needs_linker(invocation: &Invocation, flags: &LinkFlags) -> bool {
    let is_at_hand =
        |library: &str| SYSTEM_LIBRARIES.contains(&library) || program::is_vendor_runtime(library);
    invocation.inputs.iter().any(|input| input.kind == Kind::LinkerInput)
        || invocation.settings.runtime() != Runtime::Own
        || !flags.libraries.iter().all(|library| is_at_hand(library))
        || !flags.linker_options.is_empty()
}
