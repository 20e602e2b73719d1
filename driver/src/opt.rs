//! `chevronc opt`: reads a CIR module, verifies it, runs the named passes and prints it.

use std::ffi::OsString;

use chevronc_cir::{Locations, Module};
use chevronc_passes::Pass;

use crate::failure::Failure;
use crate::flags::{self, DriverFlags, Invocation};
use crate::input::Input;
use crate::output::Destination;
use crate::phases::Job;
use crate::settings::Goal;

const HELP: &str = "\
Reads a CIR module, verifies it, runs passes on it and prints it.

Usage: chevronc opt [FLAGS] FILE.cir      - is standard input

Flags:
  --passes=PASS,...     the passes to run, in this order; with none, the module is unchanged
  --print-after-all     show the module after each pass, on standard error
  -g                    print locations, even if the input has none
  -o FILE               write the result to FILE
  -h, --help            show this text

Passes, in the order of a whole compilation:
";

#[derive(clap::Args, Debug)]
pub struct OptFlags {
    /// The passes to run, in this order
    #[arg(long, value_name = "PASS", value_delimiter = ',', value_parser = pass_named)]
    passes: Vec<Pass>,
    #[command(flatten)]
    driver: DriverFlags,
}

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let help = format!("{HELP}  {}\n", pass_names());
    // The input is CIR whatever its name.
    let arguments = [&["-xcir".into()], arguments].concat();
    let (flags, matches) = flags::parse::<OptFlags>(&arguments, &help)?;
    let Invocation { inputs, output, settings, .. } = flags.driver.invocation(&matches)?;
    let [input] = &inputs[..] else { return Err(Failure::usage("'chevronc opt' takes one file")) };
    if settings.goal != Goal::Program {
        return Err(Failure::usage("'chevronc opt' only prints CIR")
            .with_help("leave out 'opt' to compile the module"));
    }
    let module = Job::new(input, &settings)?.after_passes(&flags.passes)?;
    let locations = if states_locations(&module, input) { Locations::Shown } else { settings.locations };
    let destination = output.map_or(Destination::StandardOutput, |path| Destination::named(&path));
    destination.write(chevronc_cir::print(&module, locations).as_bytes())
}

/// Whether the text had `loc(...)`. Without it, the parser locates each symbol in the text itself.
fn states_locations(module: &Module, input: &Input) -> bool {
    let mut locations =
        module.symbols.iter().map(|(_, symbol)| symbol.location).filter(|location| location.is_known());
    locations.any(|location| module.names[location.file] != input.name().to_string_lossy())
}

fn pass_named(name: &str) -> Result<Pass, String> {
    name.parse().map_err(|_| format!("the passes are {}", pass_names()))
}

fn pass_names() -> String {
    Pass::ALL.iter().map(Pass::to_string).collect::<Vec<_>>().join(", ")
}
