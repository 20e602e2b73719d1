//! Prints a module as upstream ClangIR does.
//!
//! The text depends only on what the module means, never on the order in which its ids were made, so what is
//! read back prints the same. A module that fails verification prints too, for debugging.

mod aliases;
mod attributes;
mod constants;
mod debug;
mod emit;
mod exceptions;
mod listing;
mod ops;
mod pieces;
mod regions;
pub(crate) mod runs;
mod symbols;

pub(crate) use emit::Emit;
use emit::emit;
pub use listing::{Line, Origin, listing};

use crate::{Body, DebugId, Location, Module, TypeId};

/// Whether `loc(...)` follows each operation and symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locations {
    Hidden,
    Shown,
}

/// Debug information is nothing without the locations, so they are shown with it.
pub fn print(module: &Module, locations: Locations) -> String {
    print_in_parts(module, locations).concat()
}

/// The text of [`print()`], for a caller that can spare joining it.
pub fn print_in_parts(module: &Module, locations: Locations) -> Vec<String> {
    let locations = if module.debug.is_some() { Locations::Shown } else { locations };
    runs::print(module, locations, runs::ops_per_run(module))
}

/// A type as it is printed, for messages.
pub fn print_type(module: &Module, ty: TypeId) -> String {
    Printer::new(module, Locations::Hidden).capture(|printer| ty.emit(printer))
}

pub(crate) struct Printer<'m> {
    module: &'m Module,
    locations: Locations,
    out: String,
    depth: usize,
    aliases: aliases::Aliases,
    /// The function that is being printed.
    body: Option<&'m Body>,
    numbers: regions::Numbers,
    /// What is being printed.
    origin: Origin,
    /// For a listing: where each line starts, and its origin.
    line_origins: Option<Vec<(usize, Origin)>>,
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module, locations: Locations) -> Self {
        Printer {
            module,
            locations,
            out: String::new(),
            depth: 1,
            aliases: aliases::Aliases::default(),
            body: None,
            numbers: regions::Numbers::default(),
            origin: Origin::MODULE,
            line_origins: None,
        }
    }

    /// Prints the symbols, and returns what goes before them: only then is it known which aliases they use.
    fn module(&mut self) -> String {
        self.debug_entries();
        for (id, symbol) in self.module.symbols.iter() {
            self.origin = Origin::of_symbol(self.module, id);
            self.symbol(symbol);
        }
        self.close_module()
    }

    fn close_module(&mut self) -> String {
        self.origin = Origin::MODULE;
        self.start_line();
        self.out.push_str("}\n");
        self.capture(|printer| {
            printer.alias_definitions();
            printer.module_header();
        })
    }

    fn body(&self) -> &'m Body {
        self.body.expect("values and regions are printed within a function")
    }

    /// Returns what `write` prints, and leaves it out of the output.
    fn capture(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        self.out.split_off(start)
    }

    fn start_line(&mut self) {
        if let Some(origins) = &mut self.line_origins {
            origins.push((self.out.len(), self.origin));
        }
    }

    fn indent(&mut self) {
        self.start_line();
        for _ in 0..self.depth {
            self.out.push_str("  ");
        }
    }

    fn end_line(&mut self, location: Location) {
        if self.locations == Locations::Shown {
            if location.is_known() {
                emit!(self, " loc(", location.file, ":", location.line, ":", location.column);
            } else {
                emit!(self, " loc(unknown");
            }
            emit!(self, (location.scope != DebugId::NONE).then_some((" in ", location.scope)), ")");
        }
        self.out.push('\n');
    }
}
