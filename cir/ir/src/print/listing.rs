//! A module's text line by line, with what each line stands for.

use super::{Locations, Printer};
use crate::{Location, Module, OpId, SymbolId};

#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub origin: Origin,
}

/// The lines that close an operation or a function have its origin too.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub symbol: Option<SymbolId>,
    pub op: Option<OpId>,
    pub location: Location,
}

impl Origin {
    /// Of a line that belongs to the module as a whole.
    pub const MODULE: Origin = Origin { symbol: None, op: None, location: Location::UNKNOWN };

    pub fn of_symbol(module: &Module, symbol: SymbolId) -> Origin {
        Origin { symbol: Some(symbol), op: None, location: module.symbols[symbol].location }
    }
}

/// The lines of what [`print`](super::print) gives with hidden locations.
pub fn listing(module: &Module) -> Vec<Line> {
    let mut printer = Printer::new(module, Locations::Hidden);
    printer.line_origins = Some(Vec::new());
    let header = printer.module();
    let mut lines: Vec<_> =
        header.lines().map(|text| Line { text: text.into(), origin: Origin::MODULE }).collect();

    let mut origins = printer.line_origins.into_iter().flatten().peekable();
    let (mut origin, mut end) = (Origin::MODULE, 0);
    for text in printer.out.split_terminator('\n') {
        end += text.len() + 1;
        while let Some((_, next)) = origins.next_if(|&(start, _)| start < end) {
            origin = next;
        }
        lines.push(Line { text: text.into(), origin });
    }
    lines
}
