//! Prints a module as upstream ClangIR does.
//!
//! The text depends only on what the module means, never on the order in which its ids were made, so what is
//! read back prints the same. A module that fails verification prints too, for debugging.

mod aliases;
mod attributes;
mod constants;
mod emit;
mod ops;
mod regions;
mod symbols;

pub(crate) use emit::Emit;
use emit::emit;

use crate::{Body, Location, Module, TypeId};

/// Whether `loc(...)` follows each operation and symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locations {
    Hidden,
    Shown,
}

pub fn print(module: &Module, locations: Locations) -> String {
    let mut printer = Printer::new(module, locations);
    printer.depth = 1;
    for (_, symbol) in module.symbols.iter() {
        printer.symbol(symbol);
    }
    printer.out.push_str("}\n");
    // Only now is it known which aliases the text uses.
    let header = printer.capture(|printer| {
        printer.alias_definitions();
        printer.module_header();
    });
    printer.out.insert_str(0, &header);
    printer.out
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
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module, locations: Locations) -> Self {
        Printer {
            module,
            locations,
            out: String::new(),
            depth: 0,
            aliases: aliases::Aliases::default(),
            body: None,
            numbers: regions::Numbers::default(),
        }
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

    fn indent(&mut self) {
        for _ in 0..self.depth {
            self.out.push_str("  ");
        }
    }

    fn end_line(&mut self, location: Location) {
        if self.locations == Locations::Shown {
            if location.is_known() {
                emit!(self, " loc(", location.file, ":", location.line, ":", location.column, ")");
            } else {
                emit!(self, " loc(unknown)");
            }
        }
        self.out.push('\n');
    }
}
