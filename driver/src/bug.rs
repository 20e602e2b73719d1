//! Reports a panic, which is a bug of ours: a short message at once, and the position in the user's code as
//! the stack unwinds past something that can name it. Results are written whole or not at all, so none is left.

use std::borrow::Borrow;
use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use chevronc_cir::Module;
use chevronc_diagnostics::{Location, SourceMap};

use crate::failure::{BUG_HELP, Failure};
use crate::{console, memory};

// Both sides of a file usually meet the same bug, on two threads.
static MESSAGE: Once = Once::new();
static POSITION: Once = Once::new();

pub fn explain_panics() {
    let standard_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or("no message");
        let place = panic.location().map(|place| format!(" ({}:{})", place.file(), place.line()));
        let place = place.unwrap_or_default();
        let text = format!("chevronc: internal error: {message}{place}\nhelp: {BUG_HELP}\n");
        MESSAGE.call_once(|| console::show(&text));
        if env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") {
            standard_hook(panic);
        }
    }));
}

/// LLVM cannot return from some errors, such as an instruction that the GPU lacks, and would abort.
pub fn explain_llvm_errors() {
    chevronc_llvm::on_fatal_error(|reason| {
        let first_line = reason.lines().next().unwrap_or_default();
        memory::exit(Failure::error(format!("LLVM cannot compile the code: {first_line}")).announce())
    });
}

/// Runs a part of the front end.
pub fn in_sources<T>(sources: &SourceMap, work: impl FnOnce() -> T) -> T {
    // An earlier input's location would mean something else here.
    Location::take_current();
    blaming(sources, |_| work(), |sources| source_position(sources))
}

/// Runs passes or a back end.
pub fn in_module<M: Borrow<Module>, T>(module: M, work: impl FnOnce(&mut M) -> T) -> T {
    chevronc_cir::Location::take_current();
    blaming(module, work, |module| module_position(module.borrow()))
}

fn blaming<S, T>(
    mut subject: S,
    work: impl FnOnce(&mut S) -> T,
    position: impl FnOnce(&S) -> Option<String>,
) -> T {
    panic::catch_unwind(AssertUnwindSafe(|| work(&mut subject))).unwrap_or_else(|panic| {
        if let Some(position) = position(&subject) {
            POSITION.call_once(|| console::show(&format!("{position}: note: chevronc was working here\n")));
        }
        panic::resume_unwind(panic)
    })
}

fn source_position(sources: &SourceMap) -> Option<String> {
    let position = sources.position(Location::take_current()?);
    Some(format!("{}:{}:{}", sources.name(position.file), position.line, position.column))
}

fn module_position(module: &Module) -> Option<String> {
    let location = chevronc_cir::Location::take_current()?;
    Some(format!("{}:{}:{}", module.names.get(location.file)?, location.line, location.column))
}

#[cfg(test)]
mod tests {
    use chevronc_syntax::{Arena, Language, preprocessor};

    use super::*;

    #[test]
    fn the_position_is_that_of_the_statement_last_started() {
        let input = preprocessor::Input::new("add.cpp", "int add(int a, int b) {\n  return a + b;\n}");
        let (unit, _) = preprocessor::preprocess(&input, &preprocessor::Options::new(Language::Cxx));
        chevronc_sema::analyze(&unit, &Arena::default(), chevronc_sema::Options::default());
        assert_eq!(source_position(&unit.sources).unwrap(), "add.cpp:2:3");
    }
}
