//! `chevronc -rtc`: compiles the device side of one source for a running program, which has started this command.
//!
//! [`chevronc_abi::rtc`] has the request and the reply. Messages go to standard error as usual, which is the log.

mod names;
mod options;

use std::ffi::{CString, OsStr};
use std::io::{self, Read};
use std::mem;
use std::os::unix::ffi::OsStrExt;

use chevronc_abi::rtc::{COMMAND, Compiled, File, Reply, Request};
use chevronc_diagnostics::SourceText;
use chevronc_llvm::Format;
use chevronc_syntax::preprocessor::MacroFlag;

use self::options::Plan;
use crate::failure::Failure;
use crate::input::Input;
use crate::phases::Job;
use crate::settings::Settings;
use crate::target::OffloadArch;
use crate::{console, output};

pub fn main() -> Result<(), Failure> {
    allow_waiting_for_tools();
    let mut bytes = Vec::new();
    let request = io::stdin().read_to_end(&mut bytes).ok().and_then(|_| Request::decode(&bytes));
    let request = request.ok_or_else(|| {
        Failure::usage(format!("'{COMMAND}' got no request that this release of chevronc understands"))
            .with_help("link the program again, or name the chevronc that linked it in CHEVRONC_COMPILER")
    })?;
    let refuse = |failure: Failure, reply| {
        failure.announce();
        reply
    };
    let reply = match Plan::new(&request) {
        Ok(plan) => {
            compile(&request, plan).map_or_else(|failure| refuse(failure, Reply::Failed), Reply::Compiled)
        }
        Err(failure) => refuse(failure, Reply::InvalidOption),
    };
    output::to_standard_output(&reply.encode())
}

/// The program may ignore SIGCHLD. Having inherited that, this process could not learn how `ptxas` or `lld` ended.
#[allow(unsafe_code)]
fn allow_waiting_for_tools() {
    // SAFETY: the default action is valid for any signal.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

fn compile(request: &Request, plan: Plan) -> Result<Compiled, Failure> {
    let Plan { mut settings, kind, format, has_ptx } = plan;
    let Some(format) = format else { return Ok(Compiled::default()) };
    chevronc_llvm::start_in_background(format, settings.optimization);
    let given = |header: &File| (header.name.to_string_lossy().into_owned(), decode(header.text.as_bytes()));
    settings.preprocessor.given_headers = request.headers.iter().map(given).collect();
    let input = Input { path: OsStr::from_bytes(request.source.name.as_bytes()).into(), kind };
    let text = decode(&names::append(request.source.text.as_bytes(), &request.name_expressions));

    let attempt = |settings: &Settings| {
        console::holding_back(|| {
            build(Job::of_text(&input, text.clone(), settings), settings, request, format)
                .map_err(Failure::announce)
        })
    };
    let (mut outcome, mut log) = attempt(&settings);
    if outcome.is_err() {
        let (second_outcome, second_log) = attempt(&without_libraries(&settings));
        if second_outcome.is_ok() || is_better(&second_log, &log) {
            (outcome, log) = (second_outcome, second_log);
        }
    }
    console::show(&log);
    let (image, lowered_names) = outcome.or(Err(Failure::Reported))?;
    Ok(Compiled { image, lowered_names, has_ptx })
}

/// The vendors give such a source neither the C nor the C++ library, so some define `uint64_t` or a `namespace std` of
/// their own. Others count on having both, and those are tried first.
fn without_libraries(settings: &Settings) -> Settings {
    let mut settings = settings.clone();
    settings.preprocessor.cxx_library = None;
    settings.preprocessor.macros.push(MacroFlag::Define("__CHEVRONC_BARE_PRELUDE".into()));
    settings
}

/// Whether a log has fewer errors, and not because a missing header has cut it short.
fn is_better(log: &str, other: &str) -> bool {
    let errors = |log: &str| log.matches("error: ").count();
    errors(log) < errors(other) && !log.contains("fatal error: ")
}

fn decode(text: &[u8]) -> SourceText {
    SourceText::decode(text.to_vec())
}

/// The image, and the symbol of each name expression.
fn build(
    mut job: Job,
    settings: &Settings,
    request: &Request,
    format: Format,
) -> Result<(Vec<u8>, Vec<CString>), Failure> {
    job.ends_process = true;
    let mut module = job.detached_module()?;
    let lowered_names = names::take(&mut module, &request.name_expressions)?;
    job.lower(&mut module)?;
    let image = match settings.device {
        OffloadArch::Cpu => job.loadable(&mut module)?,
        OffloadArch::Gpu(_) => job.emit(&mut module, format)?,
    };
    // Freeing these would only delay the program.
    mem::forget((job, module));
    Ok((image, lowered_names))
}
