//! `chevronc generate`: makes the files that go with an installation.

mod reference;
pub mod sdk;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use clap_complete::Shell;

use crate::failure::Failure;
use crate::flags;
use crate::output::Destination;

const HELP: &str = "\
Makes the files that go with an installation.

Usage: chevronc generate WHAT [-o PATH]

  man                 the manual page, on standard output unless -o names a file
  bash, zsh, fish     that shell's completions, likewise
  sdk                 the folder that -o names, with nvcc, hipcc, and headers and libraries for gcc and CMake

docs/existing-builds.md has more.
";

#[derive(Args, Debug)]
struct GenerateFlags {
    /// The manual page, a shell's completions, or a folder that stands in for the vendors' SDKs
    #[arg(value_name = "WHAT")]
    what: Generated,
    /// Where it goes; standard output by default
    #[arg(short = 'o', value_name = "PATH")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
    Sdk,
}

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let (GenerateFlags { what, output }, _) = flags::parse(arguments, HELP)?;
    let text = match what {
        Generated::Man => reference::manual_page(),
        Generated::Bash => reference::completions(Shell::Bash),
        Generated::Zsh => reference::completions(Shell::Zsh),
        Generated::Fish => reference::completions(Shell::Fish),
        Generated::Sdk => {
            return sdk::write(&output.ok_or_else(|| Failure::usage("name the SDK's folder with -o"))?);
        }
    };
    output.map_or(Destination::StandardOutput, |path| Destination::named(&path)).write(text.as_bytes())
}
