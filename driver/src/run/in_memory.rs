//! Compiles a program that is made of sources into this process's memory.

use std::mem;

use chevronc_cir::{Linkage, Location, Module, Side, Structor, SymbolId};
use chevronc_llvm::Format;
use chevronc_passes::Clash;

use super::imports::Libraries;
use super::process::Loaded;
use super::thread_locals;
use crate::backend::Backend;
use crate::failure::Failure;
use crate::flags::Invocation;
use crate::phases::Job;
use crate::program;

/// Nothing if the program turns out to need a linker.
pub fn load(invocation: &Invocation, backend: Backend) -> Result<Option<Loaded>, Failure> {
    let (settings, times) = (&invocation.settings, &invocation.settings.times);
    if backend.starts_with_llvm(settings.optimization) {
        chevronc_llvm::start_in_background(Format::Object, settings.optimization);
    }
    let sources = program::compile_sources(invocation, |job, module| Ok((job, module)))?;
    let (jobs, mut modules): (Vec<Job>, Vec<Module>) = sources.into_iter().unzip();
    let optimization =
        modules.iter().map(|module| settings.optimization_of(module)).max().unwrap_or_default();
    let mut module =
        chevronc_passes::link(&mut modules).map_err(|clash| report_clash(&jobs, &modules, clash))?;

    if module.symbols.iter().any(|(_, symbol)| !symbol.is_definition() && is_section_bound(symbol.name())) {
        return Ok(None);
    }

    let main = module.symbols.find("main").filter(|&main| module.symbols[main].body().is_some());
    let main = main.ok_or_else(|| Failure::error("the program has no function 'main'"))?;
    chevronc_passes::keep_reachable(&mut module, main);
    let imports = resolve(&jobs, &mut module, &Libraries::new(settings))?;
    let (constructors, destructors) = (by_priority(&module.constructors), by_priority(&module.destructors));
    let wanted = [&[main], &constructors[..], &destructors[..]].concat();

    let with_llvm = |module| {
        times
            .measure(Side::Host, "LLVM", || chevronc_llvm::load(module, optimization, &imports, &wanted))
            .map_err(|error| fail(&jobs, module, error.location, error.message))
    };
    let with_cranelift = |module: &&Module| {
        times.measure(Side::Host, "Cranelift", || chevronc_cranelift::load(module, &imports, &wanted))
    };
    let addresses = crate::bug::in_module(&module, |&mut module| {
        backend.suited_to(module).compile(module, optimization, with_cranelift, with_llvm)
    })?;
    // Freeing these would only delay the program.
    mem::forget((jobs, module));
    times.show();
    let (constructors, destructors) = addresses[1..].split_at(constructors.len());
    Ok(Some(Loaded {
        main: addresses[0],
        constructors: constructors.to_vec(),
        destructors: destructors.to_vec(),
    }))
}

/// A linker defines these at the two ends of each named section.
fn is_section_bound(name: &str) -> bool {
    name.starts_with("__start_") || name.starts_with("__stop_")
}

fn by_priority(structors: &[Structor]) -> Vec<SymbolId> {
    let mut structors = structors.to_vec();
    structors.sort_by_key(|structor| structor.priority);
    structors.iter().map(|structor| structor.function).collect()
}

/// Finds the address of each declaration, or reports all that have none.
fn resolve(
    jobs: &[Job],
    module: &mut Module,
    libraries: &Libraries,
) -> Result<Vec<(SymbolId, usize)>, Failure> {
    let redirected = thread_locals::redirect(module, libraries);
    let mut resolved = Vec::new();
    let (mut is_complete, mut lacks_device_code) = (true, false);
    for (id, symbol) in module.symbols.iter().filter(|(_, symbol)| !symbol.is_definition()) {
        if module.assembly.iter().any(|assembly| defines(assembly, symbol.name())) {
            continue;
        }
        let found = redirected.get(&id).copied().or_else(|| libraries.find(symbol.name()));
        match found.or((symbol.linkage == Linkage::ExternWeak).then_some(0)) {
            Some(address) => resolved.push((id, address)),
            None => {
                let message = format!("undefined reference to '{}'", source_name(symbol.name()));
                fail(jobs, module, chevronc_passes::first_use(module, id), message).announce();
                is_complete = false;
                lacks_device_code |= symbol.name().starts_with(chevronc_passes::DEVICE_PREFIX);
            }
        }
    }
    match (is_complete, lacks_device_code) {
        (true, _) => Ok(resolved),
        (false, true) => Err(Failure::error("linking failed").with_help(program::DEVICE_LINK_HELP)),
        (false, false) => Err(Failure::Reported),
    }
}

/// Whether an `asm` at file scope has `name` as a label, or as the subject of a directive that defines it.
fn defines(assembly: &str, name: &str) -> bool {
    assembly.split(['\n', ';']).any(|statement| {
        let mut labels = statement.rsplit(':').skip(1);
        let mut words = statement.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        labels.any(|label| label.trim() == name)
            || matches!(words.next(), Some(".set" | ".equ" | ".comm" | ".lcomm"))
                && words.next() == Some(name)
    })
}

fn report_clash(jobs: &[Job], modules: &[Module], clash: Clash) -> Failure {
    let [(first, _), (second, symbol)] = clash.definitions;
    let symbol = &modules[second].symbols[symbol];
    let message = format!("'{}' is also defined in '{}'", source_name(symbol.name()), modules[first].name);
    jobs[second].fail(&modules[second], symbol.location, message)
}

/// Reports through a job that has read the file, and so can show the line.
fn fail(jobs: &[Job], module: &Module, location: Location, message: String) -> Failure {
    let job = jobs.iter().find(|job| job.has_read(&module.names[location.file])).unwrap_or(&jobs[0]);
    job.fail(module, location, message)
}

/// A kernel's stub and a device function go by the names that the source gives them.
fn source_name(symbol: &str) -> String {
    chevronc_abi::source_signature(symbol).replace("__device_stub__", "")
}
