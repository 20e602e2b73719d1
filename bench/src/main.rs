//! Measures the figures of docs/performance.md, and prints them as its tables. `scripts/bench` runs it.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod compiling;
mod kernels;
mod process;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Flags {
    /// What to measure; everything by default
    parts: Vec<Part>,
    /// The binary to measure
    #[arg(long, value_name = "FILE")]
    chevronc: PathBuf,
    /// A folder with a conda prefix for each OpenCL runtime
    #[arg(long, value_name = "FOLDER")]
    peers: PathBuf,
    /// How many turns each tool gets; its best counts
    #[arg(long, default_value_t = 3)]
    rounds: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Compiling,
    Growth,
    Kernels,
}

struct Bench {
    flags: Flags,
    scratch: tempfile::TempDir,
}

impl Bench {
    fn scratch_file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }
}

fn main() -> ExitCode {
    match run(Flags::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: Flags) -> Result<()> {
    let bench = Bench { flags, scratch: tempfile::tempdir()? };
    let parts = &bench.flags.parts;
    for part in Part::value_variants().iter().filter(|part| parts.is_empty() || parts.contains(part)) {
        match part {
            Part::Compiling => compiling::beside_clang(&bench)?,
            Part::Growth => compiling::growth(&bench)?,
            Part::Kernels => kernels::beside_opencl(&bench)?,
        }
    }
    Ok(())
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// In the order of their names.
fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().unwrap_or_default() == extension);
    files.sort();
    Ok(files)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn geometric_mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    (numbers.map(f64::ln).sum::<f64>() / count).exp()
}

fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
