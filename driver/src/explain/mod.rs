//! `chevronc explain`: what each kernel, kernel address and launch of a file became, and why.
//!
//! `compilation` compiles the file, `survey` reads the result into the `model`, and `text`, `compare` and `page`
//! present that.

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
use crate::input::Kind;
use crate::names;
use crate::output::{self, Destination};
use crate::settings::Goal;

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
    /// Write a page with the source, its CIR and LLVM IR, and a drawing of its launches
    #[arg(long, value_name = "OUT", conflicts_with_all = ["compare", "json", "output"])]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
struct BothDialects {
    hip: Explanation,
    cuda: Explanation,
}

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, matches) = flags::parse::<ExplainFlags>(arguments, HELP)?;
    let Invocation { inputs, output, settings, .. } = flags.driver.invocation(&matches)?;
    let [input] = &inputs[..] else {
        return Err(Failure::usage("'chevronc explain' takes one file")
            .with_help("each file has its own stubs and registration, so explain them one at a time"));
    };
    if !matches!(input.kind, Kind::GpuSource)
        && !matches!(input.kind, Kind::Source(language) if language.is_gpu())
    {
        return Err(Failure::usage(format!("'{}' is not a CUDA or HIP source", input.name().display()))
            .with_help("if it is one, pass -x cuda or -x hip"));
    }
    if settings.goal != Goal::Program {
        return Err(Failure::usage("'chevronc explain' only explains")
            .with_help("leave out 'explain' to compile the file"));
    }
    let path = flags.html.as_ref().or(output.as_ref());
    path.map_or(Ok(()), |path| output::refuse_to_overwrite(path, input))?;

    let subject = Subject::read(input, settings)?;
    let host = subject.host_or_report()?;
    let text = match (&flags.html, flags.compare, flags.json) {
        (Some(_), ..) => page::render(&subject, &host),
        (None, false, false) => text::render(&survey::explain(&host)),
        (None, false, true) => json(&survey::explain(&host)),
        (None, true, false) => {
            both_dialects(&subject, &host).map(|both| compare::render(&both.hip, &both.cuda))?
        }
        (None, true, true) => json(&both_dialects(&subject, &host)?),
    };
    path.map_or(Destination::StandardOutput, |path| Destination::named(path)).write(text.as_bytes())
}

fn both_dialects(subject: &Subject, own: &Compilation) -> Result<BothDialects, Failure> {
    let explain = |dialect| {
        if dialect == own.dialect() {
            return Ok(survey::explain(own));
        }
        let other = subject.translated(own.dialect(), dialect).without_warnings().host_or_report();
        other.map(|other| survey::explain(&other)).map_err(|_| {
            Failure::error(format!(
                "cannot compare: the file does not compile as {}",
                names::dialect(dialect)
            ))
        })
    };
    Ok(BothDialects { hip: explain(Dialect::Hip)?, cuda: explain(Dialect::Cuda)? })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("an explanation is plain data") + "\n"
}
