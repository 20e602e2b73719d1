//! `chevronc opt`: reads a CIR module, verifies it, runs the named passes and prints it.

use std::ffi::OsString;

use chevronc_cir::{Locations, Module};
use chevronc_diagnostics::Colour;
use chevronc_passes::Pass;

use crate::failure::Failure;
use crate::flags::{self, DriverFlags, Invocation};
use crate::input::Input;
use crate::output::{self, Destination};
use crate::phases::Job;
use crate::scratch::Scratch;
use crate::settings::{Goal, Settings};
use crate::{console, expected};

const HELP: &str = "\
Reads a CIR module, verifies it, runs passes on it and prints it.

Usage: chevronc opt [FLAGS] FILE.cir      - is standard input

Flags:
  --passes=PASS,...     the passes to run, in this order; with none, the module is unchanged
  --verify-diagnostics  succeed if the messages are just those that expected-error comments name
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
    /// Succeed if the messages are just those that expected-error comments name
    #[arg(long)]
    verify_diagnostics: bool,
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
    let printed = if flags.verify_diagnostics {
        verify_diagnostics(input, &settings, &flags.passes)?
    } else {
        transform(input, &settings, &flags.passes)?
    };
    let destination = output.map_or(Destination::StandardOutput, |path| Destination::named(&path));
    destination.write(printed.as_bytes())
}

fn transform(input: &Input, settings: &Settings, passes: &[Pass]) -> Result<String, Failure> {
    let module = Job::new(input, settings)?.after_passes(passes)?;
    let locations = if states_locations(&module, input) { Locations::Shown } else { settings.locations };
    Ok(chevronc_cir::print(&module, locations))
}

/// Returns the module, or nothing after the errors that were expected.
fn verify_diagnostics(input: &Input, settings: &Settings, passes: &[Pass]) -> Result<String, Failure> {
    let source = input.read()?;
    // A pipe can be read only once.
    let scratch = (input.is_standard_input() || !input.path.is_file()).then(Scratch::new).transpose()?;
    let mut readable = input.clone();
    if let Some(scratch) = &scratch {
        readable.path = scratch.join("input.cir");
        output::write_in_place(&readable.path, source.to_text().as_bytes())?;
    }
    let mut plain = settings.clone();
    plain.diagnostics.colour = Colour::Never;
    let (module, messages) =
        console::holding_back(|| transform(&readable, &plain, passes).map_err(Failure::announce));
    let mismatches =
        expected::mlir::mismatches(&source.to_text(), &readable.name().to_string_lossy(), &messages);
    expected::report(mismatches, &input.name().to_string_lossy(), source, settings.diagnostics)?;
    Ok(module.unwrap_or_default())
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
