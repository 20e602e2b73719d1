//! The main command and `-cc1`: each input is compiled by itself, and its result is written.

use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};

use chevronc_cir::{Side, Stage};
use chevronc_llvm::Format;

use crate::failure::Failure;
use crate::flags::{self, Cc1Flags, DriverFlags, Invocation};
use crate::input::{Input, Kind};
use crate::output::{self, Destination};
use crate::phases::Job;
use crate::settings::Goal;
use crate::{link, parallel};

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, matches) = flags::parse::<DriverFlags>(arguments, flags::HELP)?;
    let invocation = flags.invocation(&matches)?;
    let outcome = match invocation.settings.goal {
        Goal::Program => link::main(&invocation, &flags.link_flags()),
        _ => compile_each(&invocation),
    };
    outcome.inspect(|()| invocation.settings.times.show())
}

pub fn cc1(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, matches) = flags::parse::<Cc1Flags>(arguments, flags::HELP)?;
    let invocation = flags.invocation(&matches)?;
    compile_each(&invocation).inspect(|()| invocation.settings.times.show())
}

/// An error in one input does not keep the others from being compiled.
fn compile_each(invocation: &Invocation) -> Result<(), Failure> {
    let Invocation { inputs, settings, .. } = invocation;
    let tasks = inputs.iter().map(|input| Ok((input, destination(input, invocation)?)));
    let tasks = tasks.collect::<Result<Vec<_>, _>>()?;
    if let Goal::Llvm(format) = settings.goal {
        chevronc_llvm::start_in_background(format, settings.optimization);
    }
    let mut outcome = Ok(());
    parallel::for_each(
        tasks,
        |(input, destination)| (compile(input, invocation), destination),
        |(bytes, destination)| {
            let write =
                |bytes: Vec<u8>| settings.times.measure(Side::Host, "write", || destination.write(&bytes));
            if let Err(failure) = bytes.and_then(write)
                && failure.announce() != 0
            {
                outcome = Err(Failure::Reported);
            }
        },
    );
    outcome
}

fn compile(input: &Input, invocation: &Invocation) -> Result<Vec<u8>, Failure> {
    let settings = &invocation.settings;
    let mut job = Job::new(input, settings)?;
    job.ends_process = invocation.inputs.len() == 1;
    let (bytes, module) = match settings.goal {
        Goal::Preprocessed(style) => return job.preprocess(style),
        Goal::Checked => return job.check().map(|()| Vec::new()),
        Goal::Cir(stage) => {
            let module = job.module(stage)?;
            (job.print(&module).into_bytes(), module)
        }
        Goal::Llvm(format) => {
            let module = job.module(Stage::Flat)?;
            (job.emit(&module, format)?, module)
        }
        Goal::Program => unreachable!("a program has no destination for each input"),
    };
    if job.ends_process {
        mem::forget((job, module));
    }
    Ok(bytes)
}

fn destination(input: &Input, invocation: &Invocation) -> Result<Destination, Failure> {
    let goal = invocation.settings.goal;
    let name = input.name().display();
    let destination = match (&invocation.output, input.kind, goal) {
        (_, Kind::LinkerInput, _) => return Err(Failure::usage(format!("'{name}' can only be linked"))),
        (_, Kind::Cir, Goal::Preprocessed(_)) => {
            return Err(Failure::usage(format!("'{name}' cannot be preprocessed")));
        }
        (_, _, Goal::Checked) => Destination::StandardOutput,
        (Some(_), ..) if invocation.inputs.len() > 1 => {
            return Err(Failure::usage("-o names one file, but each input gives a result of its own"));
        }
        (Some(path), ..) => Destination::named(path),
        (None, ..) if invocation.names_files && !input.is_standard_input() => {
            Destination::File(default_name(&input.path, goal))
        }
        (None, ..) => Destination::StandardOutput,
    };
    if let Destination::File(path) = &destination {
        output::refuse_to_overwrite(path, input)?;
    }
    Ok(destination)
}

/// As in clang: the input's name with a new extension, in the working folder.
fn default_name(input: &Path, goal: Goal) -> PathBuf {
    Path::new(input.file_name().unwrap_or_default()).with_extension(match goal {
        Goal::Llvm(Format::Text) => "ll",
        Goal::Llvm(Format::Bitcode) => "bc",
        Goal::Llvm(Format::Assembly) => "s",
        Goal::Llvm(Format::Object) | Goal::Program => "o",
        Goal::Cir(_) => "cir",
        Goal::Preprocessed(_) | Goal::Checked => "i",
    })
}
