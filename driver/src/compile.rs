//! The main command and `-cc1`: each input is compiled by itself, and its result is written.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{mem, thread};

use chevronc_cir::Stage;
use chevronc_llvm::Format;

use crate::failure::Failure;
use crate::flags::{self, Cc1Flags, DriverFlags, Invocation};
use crate::input::{Input, Kind};
use crate::link;
use crate::output::{self, Destination};
use crate::phases::Job;
use crate::settings::{Goal, Settings};

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, matches) = flags::parse::<DriverFlags>(arguments, flags::HELP)?;
    let invocation = flags.invocation(&matches)?;
    match invocation.settings.goal {
        Goal::Program => link::main(&invocation, &flags.link_flags()),
        _ => compile_each(&invocation),
    }
}

pub fn cc1(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, matches) = flags::parse::<Cc1Flags>(arguments, flags::HELP)?;
    compile_each(&flags.invocation(&matches)?)
}

/// An error in one input does not keep the others from being compiled.
fn compile_each(invocation: &Invocation) -> Result<(), Failure> {
    let Invocation { inputs, settings, .. } = invocation;
    let destinations =
        inputs.iter().map(|input| destination(input, invocation)).collect::<Result<Vec<_>, _>>()?;
    thread::scope(|scope| {
        if let Goal::Llvm(_) = settings.goal {
            // LLVM takes as long to start as the front end takes over a small file.
            scope.spawn(chevronc_llvm::start);
        }
        let mut outcome = Ok(());
        for (index, (input, destination)) in inputs.iter().zip(destinations).enumerate() {
            match compile(input, settings, &destination, index + 1 == inputs.len()) {
                Ok(()) => {}
                Err(Failure::Done) => break,
                Err(failure) => {
                    failure.announce();
                    outcome = Err(Failure::Reported);
                }
            }
        }
        outcome
    })
}

fn compile(
    input: &Input,
    settings: &Settings,
    destination: &Destination,
    is_last: bool,
) -> Result<(), Failure> {
    let mut job = Job::new(input, settings)?;
    let (bytes, module) = match settings.goal {
        Goal::Preprocessed(style) => return destination.write(&job.preprocess(style)?),
        Goal::Checked => return job.check(),
        Goal::Cir(stage) => {
            let module = job.module(stage)?;
            (chevronc_cir::print(&module, settings.locations).into_bytes(), module)
        }
        Goal::Llvm(format) => {
            let module = job.module(Stage::Flat)?;
            (job.emit(&module, format)?, module)
        }
        Goal::Program => unreachable!("a program has no destination for each input"),
    };
    if is_last {
        // The process is about to end, which frees these faster.
        mem::forget((job, module));
    }
    destination.write(&bytes)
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
