//! The main command and `-cc1`: each input is compiled by itself, and its result is written.

use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};

use chevronc_cir::{Side, Stage};
use chevronc_diagnostics::Colour;
use chevronc_llvm::Format;
use chevronc_syntax::preprocessor::TextStyle;

use crate::dependencies::Prerequisites;
use crate::expected::{self, clang::Request};
use crate::failure::Failure;
use crate::flags::{self, Cc1Flags, DriverFlags, Invocation};
use crate::frontend::Run;
use crate::generate::sdk;
use crate::input::{Input, Kind};
use crate::output::{self, Destination};
use crate::phases::Job;
use crate::report::Policy;
use crate::settings::{Goal, Sides};
use crate::{console, link, parallel};

/// A result, in the pieces in which it was made.
type Parts = Vec<Vec<u8>>;

pub fn main(arguments: &[OsString]) -> Result<(), Failure> {
    if arguments.iter().any(|argument| argument == "-v")
        && let Some(folder) = sdk::current()
    {
        console::show(&sdk::description(&folder));
    }
    let (flags, matches) = flags::parse::<DriverFlags>(arguments, flags::HELP)?;
    let invocation = flags.invocation(&matches)?;
    let outcome = match invocation.settings.goal {
        Goal::Program => link::main(&invocation, &flags.linking(&matches)),
        _ => compile_each(&invocation),
    };
    outcome.inspect(|()| invocation.settings.times.show())
}

pub fn cc1(arguments: &[OsString]) -> Result<(), Failure> {
    let (flags, matches) = flags::parse::<Cc1Flags>(arguments, flags::HELP)?;
    let invocation = flags.invocation(&matches)?;
    match flags.verify.request() {
        Some(request) => verify_each(invocation, &request),
        None => compile_each(&invocation).inspect(|()| invocation.settings.times.show()),
    }
}

/// An input that gets the errors that it expects has no result, and that is no failure.
fn verify_each(mut invocation: Invocation, request: &Request) -> Result<(), Failure> {
    let policy = invocation.settings.diagnostics;
    invocation.settings.diagnostics = Policy { colour: Colour::Never, error_limit: 0, ..policy };
    let settings = &invocation.settings;
    for input in &invocation.inputs {
        let text = input.read()?;
        if input.is_standard_input() || !input.path.is_file() || !matches!(input.kind, Kind::Source(_)) {
            return Err(Failure::usage("-verify needs a source file"));
        }
        let destination = destination(input, &invocation)?;
        let (parts, printed) =
            console::holding_back(|| compile(input, &invocation, &destination).map_err(Failure::announce));
        let is_device =
            settings.sides == Sides::Device && matches!(input.kind, Kind::Source(it) if it.is_gpu());
        let side = if is_device { Side::Device } else { Side::Host };
        let skipped = Run { input, text: &text, side, settings }.skipped_lines();
        let file = input.name().to_string_lossy();
        expected::report(
            request.mismatches(&text.to_text(), &skipped, &file, &printed),
            &file,
            text,
            policy,
        )?;
        if let Ok(parts) = parts {
            destination.write_parts(&parts)?;
        }
    }
    Ok(())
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
        |(input, destination)| (compile(input, invocation, &destination), destination),
        |(parts, destination)| {
            let write = |parts: Parts| {
                settings.times.measure(Side::Host, "write", || destination.write_parts(&parts))
            };
            if let Err(failure) = parts.and_then(write)
                && failure.announce() != 0
            {
                outcome = Err(Failure::Reported);
            }
        },
    );
    outcome
}

fn compile(input: &Input, invocation: &Invocation, destination: &Destination) -> Result<Parts, Failure> {
    let settings = &invocation.settings;
    let mut job = Job::new(input, settings)?;
    job.ends_process = invocation.inputs.len() == 1;
    let (parts, module) = match settings.goal {
        Goal::Preprocessed(style) => (vec![job.preprocess(style)?], None),
        Goal::Dependencies => (vec![job.preprocess(TextStyle::Macros)?], None),
        Goal::Checked => (job.check().map(|()| Vec::new())?, None),
        Goal::Cir(stage) => {
            let module = job.module(stage)?;
            (job.print(&module).into_iter().map(String::into_bytes).collect(), Some(module))
        }
        Goal::Llvm(Format::Object) if settings.makes_module => {
            let mut module = job.detached_module()?;
            job.lower(&mut module)?;
            (vec![job.loadable(&mut module)?], Some(module))
        }
        Goal::Llvm(format) => {
            let mut module = job.module(Stage::Flat)?;
            if let Some(stand_in) = &settings.stand_in
                && module.offload.is_some()
                && matches!(format, Format::Object | Format::Assembly)
            {
                stand_in.record_in(&mut module);
            }
            (vec![job.emit(&mut module, format)?], Some(module))
        }
        Goal::Program => unreachable!("a program has no destination for each input"),
    };
    let parts = settings.only.cut(parts)?;
    let rule = dependencies(input, &job, invocation, destination)?;
    if job.ends_process {
        mem::forget((job, module));
    }
    Ok(rule.map_or(parts, |rule| vec![rule]))
}

/// Writes the rule of `-MD`, or returns that of `-M`.
fn dependencies(
    input: &Input,
    job: &Job,
    invocation: &Invocation,
    destination: &Destination,
) -> Result<Option<Vec<u8>>, Failure> {
    let flags = &invocation.dependencies;
    let prerequisites = || Prerequisites::of([(input, job.headers())], flags);
    let object = || default_name(input, "o");
    match destination {
        _ if flags.replace_result() => return prerequisites().rule(&object(), flags).map(Some),
        _ if !flags.accompany_result() => {}
        Destination::File(result) => prerequisites().write_beside(result, invocation)?,
        Destination::StandardOutput => prerequisites().write_beside(&object(), invocation)?,
    }
    Ok(None)
}

fn destination(input: &Input, invocation: &Invocation) -> Result<Destination, Failure> {
    let goal = invocation.settings.goal;
    let name = input.name().display();
    let rule_file = invocation.dependencies.rule_file.as_ref();
    if rule_file.is_some() && invocation.inputs.len() > 1 {
        return Err(Failure::usage("-MF names one file, but each input gives a rule of its own"));
    }
    let output = rule_file.filter(|_| goal == Goal::Dependencies).or(invocation.output.as_ref());
    let destination = match (output, input.kind, goal) {
        (_, Kind::LinkerInput, _) => return Err(Failure::usage(format!("'{name}' can only be linked"))),
        (_, Kind::Cir, Goal::Preprocessed(_) | Goal::Dependencies) => {
            return Err(Failure::usage(format!("'{name}' cannot be preprocessed")));
        }
        (_, _, Goal::Checked) => Destination::StandardOutput,
        (Some(_), ..) if invocation.inputs.len() > 1 => {
            return Err(Failure::usage("-o names one file, but each input gives a result of its own"));
        }
        (Some(path), ..) => Destination::named(path),
        (None, ..)
            if let Some(extension) = invocation.extension
                && !input.is_standard_input() =>
        {
            Destination::File(default_name(input, extension))
        }
        (None, ..) => Destination::StandardOutput,
    };
    if let Destination::File(path) = &destination {
        output::refuse_to_overwrite(path, input)?;
    }
    Ok(destination)
}

/// As in clang: the input's name with a new extension, in the working folder.
fn default_name(input: &Input, extension: &str) -> PathBuf {
    Path::new(input.path.file_name().unwrap_or_default()).with_extension(extension)
}
