//! The flags that say how source files are read.

use std::env;
use std::path::PathBuf;
use std::time::SystemTime;

use chevronc_syntax::preprocessor::{self, MacroFlag, Prelude};
use chevronc_syntax::{Language, Standard};
use clap::{ArgMatches, Args};

use super::toolchain::ToolchainFlags;
use super::{Persona, positioned};
use crate::failure::Failure;
use crate::header_cache;
use crate::input::{Input, Kind};

#[derive(Args, Debug)]
#[command(next_help_heading = "Source")]
pub struct SourceFlags {
    /// Sources (.cu, .hip, .cpp, .c, .cir, or - for standard input), objects and libraries
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Read the files as cuda, hip, c++, c or cir, whatever their extensions
    #[arg(short = 'x', long = "language", value_parser = Kind::from_name)]
    language: Vec<Kind>,
    /// Look for headers in FOLDER
    #[arg(short = 'I', value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    /// Look for system headers in FOLDER
    #[arg(long, value_name = "FOLDER")]
    isystem: Vec<PathBuf>,
    /// Read FILE first
    #[arg(long, value_name = "FILE")]
    include: Vec<PathBuf>,
    /// Define a macro, as NAME or NAME=VALUE
    #[arg(short = 'D', value_name = "MACRO")]
    define: Vec<String>,
    /// Remove a macro
    #[arg(short = 'U', value_name = "MACRO")]
    undefine: Vec<String>,
    /// The edition of the language: c++17 (the default), c++20, c11, ...
    #[arg(long, value_name = "STANDARD", value_parser = standard)]
    std: Option<Standard>,
    #[command(flatten)]
    toolchain: ToolchainFlags,
}

impl SourceFlags {
    /// A `-x` holds for the files after it, as in clang, and the first also for those before it, as in nvcc.
    pub fn inputs(&self, matches: &ArgMatches) -> Result<Vec<Input>, Failure> {
        if self.inputs.is_empty() {
            return Err(Failure::usage("no input files"));
        }
        let languages: Vec<_> = positioned(matches, "language", &self.language).collect();
        let inputs = positioned(matches, "inputs", &self.inputs).map(|(position, path)| {
            let stated = languages.iter().rfind(|&&(flag, _)| flag < position).or(languages.first());
            let input = Input::new(path.clone(), stated.map(|&(_, &kind)| kind))?;
            Ok(match input.kind {
                Kind::GpuSource => {
                    Input { kind: Persona::current().kind_of_gpu_source(input.has_cuda_extension()), ..input }
                }
                _ => input,
            })
        });
        inputs.collect()
    }

    pub fn preprocessor(&self, prelude: Prelude, matches: &ArgMatches) -> preprocessor::Options {
        let defined = positioned(matches, "define", &self.define)
            .map(|(at, text)| (at, MacroFlag::Define(text.clone())));
        let undefined = positioned(matches, "undefine", &self.undefine)
            .map(|(at, text)| (at, MacroFlag::Undefine(text.clone())));
        let mut macros: Vec<_> = defined.chain(undefined).collect();
        macros.sort_by_key(|&(position, _)| position);
        preprocessor::Options {
            standard: self.std,
            prelude,
            bundled_headers: chevronc_sema::bundled_header,
            cxx_library: self.toolchain.cxx_library(),
            include_folders: self.include_folders.clone(),
            system_folders: self.isystem.clone(),
            forced_includes: self.include.clone(),
            macros: macros.into_iter().map(|(_, flag)| flag).collect(),
            cache: header_cache::from_environment(),
            time: time_of_compilation(),
            ..preprocessor::Options::new(Language::Cuda)
        }
    }
}

/// Reproducible builds fix the time through `SOURCE_DATE_EPOCH`.
fn time_of_compilation() -> u64 {
    let fixed = env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.parse().ok());
    fixed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs()))
}

fn standard(name: &str) -> Result<Standard, String> {
    Ok(match name.strip_prefix("gnu").or(name.strip_prefix('c')).unwrap_or_default() {
        "89" | "90" => Standard::C89,
        "99" => Standard::C99,
        "11" => Standard::C11,
        "17" | "18" => Standard::C17,
        "23" | "2x" => Standard::C23,
        // Programs in the older C++ are compiled as the C++11 programs that nearly all of them also are.
        "++98" | "++03" | "++0x" | "++11" => Standard::Cxx11,
        "++14" | "++1y" => Standard::Cxx14,
        "++17" | "++1z" => Standard::Cxx17,
        "++20" | "++2a" => Standard::Cxx20,
        "++23" | "++2b" => Standard::Cxx23,
        _ => return Err("name a standard such as c++17 or c11".into()),
    })
}
