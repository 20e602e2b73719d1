//! `chevronc explain`: what each kernel, kernel address and launch of some files became, and why.
//!
//! `compilation` compiles a file, `survey` reads the results into the `model`, and `text`, `compare`, `c_program` and
//! `page` present that.

mod c_program;
mod compare;
mod compilation;
mod model;
pub mod page;
mod reasons;
mod survey;
mod text;

use std::ffi::OsString;
use std::path::PathBuf;

use chevronc_cir::Dialect;
use clap::Args;
use serde::Serialize;

use self::compilation::{Compilation, Subject};
use self::model::Explanation;
use crate::failure::Failure;
use crate::flags::{self, DriverFlags, Invocation};
use crate::input::{Input, Kind};
use crate::names;
use crate::output::{self, Destination};
use crate::settings::{Goal, Registration};

const HELP: &str = include_str!("help.txt");

#[derive(Args, Debug)]
pub struct ExplainFlags {
    #[command(flatten)]
    driver: DriverFlags,
    /// Set HIP and CUDA side by side, and show only what differs
    #[arg(long)]
    compare: bool,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    /// Print the stubs, handles, registration and launches as a C program
    #[arg(long, conflicts_with_all = ["compare", "json", "html"])]
    emit_c: bool,
    /// Write a page with the source, its CIR and LLVM IR, and a drawing of its launches
    #[arg(long, value_name = "OUT", conflicts_with_all = ["compare", "json", "output"])]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
struct BothDialects {
    hip: Explanation,
    cuda: Explanation,
}

#[derive(Serialize)]
struct SeveralFiles<'a, T> {
    files: &'a [T],
}

/// One of the files that are explained, compiled as the command line says.
pub struct Unit {
    subject: Subject,
    host: Compilation,
}

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, matches) = flags::parse::<ExplainFlags>(arguments, HELP)?;
    let Invocation { inputs, output, settings, .. } = flags.driver.invocation(&matches)?;
    if settings.goal != Goal::Program {
        return Err(Failure::usage("'chevronc explain' only explains")
            .with_help("leave out 'explain' to compile the file"));
    }
    if settings.registration != Registration::Vendor {
        return Err(Failure::usage("'chevronc explain' knows only the vendors' registration")
            .with_help("leave out --registration"));
    }
    let path = flags.html.as_ref().or(output.as_ref());
    for input in &inputs {
        refuse_other_languages(input)?;
        path.map_or(Ok(()), |path| output::refuse_to_overwrite(path, input))?;
    }

    let compile = |input| {
        let subject = Subject::read(input, settings.clone())?;
        Ok(Unit { host: subject.host_or_report()?, subject })
    };
    // Each file gets its errors, even after another's.
    let units: Vec<Result<_, Failure>> = inputs.iter().map(compile).collect();
    let units: Vec<_> = units.into_iter().collect::<Result<_, _>>()?;
    let text = flags.render(&units)?;
    path.map_or(Destination::StandardOutput, |path| Destination::named(path)).write(text.as_bytes())
}

impl ExplainFlags {
    fn render(&self, units: &[Unit]) -> Result<String, Failure> {
        if self.html.is_some() {
            return Ok(page::render(units));
        }
        if self.compare {
            let files = both_dialects(units)?;
            let texts = files.iter().map(|it| (it.hip.file.as_str(), compare::render(&it.hip, &it.cuda)));
            return Ok(if self.json { json(&files) } else { text::under_names(texts) });
        }
        let hosts: Vec<_> = units.iter().map(|unit| &unit.host).collect();
        let files = survey::explain(&hosts);
        if self.emit_c {
            return c_program::render(&hosts, &files);
        }
        let texts = files.iter().map(|it| (it.file.as_str(), text::render(it)));
        Ok(if self.json { json(&files) } else { text::under_names(texts) })
    }
}

fn refuse_other_languages(input: &Input) -> Result<(), Failure> {
    match input.kind {
        Kind::GpuSource => Ok(()),
        Kind::Source(language) if language.is_gpu() => Ok(()),
        _ => Err(Failure::usage(format!("'{}' is not a CUDA or HIP source", input.name().display()))
            .with_help("if it is one, pass -x cuda or -x hip")),
    }
}

fn both_dialects(units: &[Unit]) -> Result<Vec<BothDialects>, Failure> {
    let explain = |dialect| {
        let translate = |Unit { subject, host }: &Unit| {
            let other = || subject.translated(host.dialect(), dialect).without_warnings().host_or_report();
            (dialect != host.dialect()).then(other).transpose().map_err(|_| {
                let (file, dialect) = (&host.module.name, names::dialect(dialect));
                Failure::error(format!("cannot compare: '{file}' does not compile as {dialect}"))
            })
        };
        let others: Vec<_> = units.iter().map(translate).collect::<Result<_, _>>()?;
        let hosts: Vec<_> =
            others.iter().zip(units).map(|(other, unit)| other.as_ref().unwrap_or(&unit.host)).collect();
        Ok::<_, Failure>(survey::explain(&hosts))
    };
    let (hip, cuda) = (explain(Dialect::Hip)?, explain(Dialect::Cuda)?);
    Ok(hip.into_iter().zip(cuda).map(|(hip, cuda)| BothDialects { hip, cuda }).collect())
}

fn json(files: &[impl Serialize]) -> String {
    let text = match files {
        [file] => serde_json::to_string_pretty(file),
        _ => serde_json::to_string_pretty(&SeveralFiles { files }),
    };
    text.expect("an explanation is plain data") + "\n"
}
