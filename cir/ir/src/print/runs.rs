//! Prints a module as runs of symbols, each on a thread of its own. Only a large module has more than one.
//!
//! Where two records ask for the same alias, the first to be used gets it, which a thread cannot know. So each
//! starts with no aliases, and if their choices clash, all start again with the aliases that have been settled.

use std::num::NonZero;
use std::{panic, thread};

use super::aliases::Aliases;
use super::{Locations, Printer};
use crate::{Module, Symbol};

/// A few milliseconds' work.
const OPS_PER_THREAD: usize = 20_000;
/// Enough for most code, whose text then never moves.
const BYTES_PER_OP: usize = 80;
/// Printing recurses into regions, which nest as deeply as the source does.
const STACK_SIZE: usize = 256 << 20;

/// How many operations each thread should take.
pub(super) fn ops_per_run(module: &Module) -> usize {
    let total: usize = module.symbols.iter().map(|(_, symbol)| op_count(symbol)).sum();
    match total / OPS_PER_THREAD {
        0 | 1 => usize::MAX,
        wanted => total / wanted.min(thread::available_parallelism().map_or(1, NonZero::get)) + 1,
    }
}

fn op_count(symbol: &Symbol) -> usize {
    symbol.body().map_or(0, |body| body.ops.len())
}

pub(crate) fn print(module: &Module, locations: Locations, ops_per_run: usize) -> Vec<String> {
    let runs = split(module, ops_per_run);
    let mut whole = Printer::new(module, locations);
    let debug_entries = whole.capture(Printer::debug_entries);
    let mut parts = print_each(&whole, &runs, &Aliases::default());
    if parts.iter().filter(|part| !whole.adopt_aliases(&part.aliases)).count() > 0 {
        parts = print_each(&whole, &runs, &whole.aliases);
    }
    let header = whole.close_module();
    let texts = parts.into_iter().map(|part| part.out);
    [header, debug_entries].into_iter().chain(texts).chain([whole.out]).collect()
}

fn split(module: &Module, ops_per_run: usize) -> Vec<Vec<&Symbol>> {
    let mut runs: Vec<Vec<&Symbol>> = Vec::new();
    let mut room = 0;
    for (_, symbol) in module.symbols.iter() {
        if room == 0 {
            runs.push(Vec::new());
            room = ops_per_run;
        }
        runs.last_mut().expect("a run has been started").push(symbol);
        room = room.saturating_sub(op_count(symbol));
    }
    runs
}

fn print_each<'m>(whole: &Printer<'m>, runs: &[Vec<&'m Symbol>], aliases: &Aliases) -> Vec<Printer<'m>> {
    let print = |run: &[&'m Symbol]| {
        let mut printer = Printer { aliases: aliases.clone(), ..Printer::new(whole.module, whole.locations) };
        printer.out.reserve(run.iter().map(|symbol| op_count(symbol) * BYTES_PER_OP).sum());
        run.iter().for_each(|symbol| printer.symbol(symbol));
        printer
    };
    let Some((first, others)) = runs.split_first() else { return Vec::new() };
    thread::scope(|scope| {
        let spawn =
            |run| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || print(run));
        let others = others.iter().map(|run| spawn(run).expect("the system should allow one more thread"));
        let others: Vec<_> = others.collect();
        let others =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        [print(first)].into_iter().chain(others).collect()
    })
}
