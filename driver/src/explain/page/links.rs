//! Links each operation of a CIR listing to the instructions of LLVM IR that it becomes.
//!
//! Source positions cannot do that, since many operations share one. So a copy of the module is lowered in which each
//! operation's location is its own line in the listing, and every pass carries that along.

use std::collections::{HashMap, HashSet};

use chevronc_cir::{Body, Line, Location, Module, OpId, SymbolId};

use crate::explain::compilation::{Compilation, Subject};

/// No file can have this name.
const LISTING: &str = "\0";

/// The number of the line in the CIR listing on which an operation starts, or 0 for no operation.
pub type Link = usize;

pub struct LlvmListing {
    pub module: Module,
    /// Each line has its source location again.
    pub lines: Vec<(Line, Link)>,
}

pub struct Links(HashMap<(SymbolId, OpId), Link>);

impl Links {
    pub fn new(compilation: &Compilation) -> Self {
        let mut links = HashMap::new();
        for (number, line) in (1..).zip(&compilation.cir) {
            if let Some(operation) = line.origin.symbol.zip(line.origin.op) {
                links.entry(operation).or_insert(number);
            }
        }
        Self(links)
    }

    pub fn of(&self, line: &Line) -> Link {
        line.origin.symbol.zip(line.origin.op).map_or(0, |operation| self.0[&operation])
    }

    pub fn lower(&self, subject: &Subject, compilation: &Compilation) -> Result<LlvmListing, String> {
        let mut module = compilation.module.clone();
        let file = module.names.intern(LISTING);
        for symbol in module.symbols.ids() {
            let Some(mut body) = module.symbols.take_body(symbol) else { continue };
            for (op, operation) in body.ops.iter_mut() {
                if let Some(&link) = self.0.get(&(symbol, op)) {
                    operation.location = Location::new(file, link as u32, 1);
                }
            }
            module.symbols.set_body(symbol, body);
        }
        let (module, lines) = subject.llvm_listing(module)?;
        let restore = |mut line: Line| {
            let location = &mut line.origin.location;
            let link = if location.file == file { location.line as Link } else { 0 };
            if link > 0 {
                *location = compilation.cir[link - 1].origin.location;
            }
            // A block's label is no instruction.
            let link = if line.text.starts_with(' ') { link } else { 0 };
            (line, link)
        };
        Ok(LlvmListing { module, lines: lines.into_iter().map(restore).collect() })
    }

    /// An operation such as `cir.get_global` becomes no instruction, but an operand. This maps each of those to the
    /// first operation that uses its value and does become one.
    pub fn folded(&self, module: &Module, llvm: &LlvmListing) -> HashMap<Link, Link> {
        let lowered: HashSet<_> = llvm.lines.iter().map(|&(_, link)| link).collect();
        let mut folded = HashMap::new();
        for (symbol, body) in module.symbols.bodies() {
            let definitions = body.definitions();
            let link = |op| self.0.get(&(symbol, op)).copied();
            body.walk(Body::ROOT, &mut |user, _| {
                let Some(instruction) = link(user).filter(|link| lowered.contains(link)) else { return };
                let mut pending = vec![user];
                while let Some(op) = pending.pop() {
                    body[op].op.for_each_operand(|operand| {
                        if let Some(source) = definitions[operand]
                            && let Some(source_link) = link(source)
                            && !lowered.contains(&source_link)
                            && !folded.contains_key(&source_link)
                        {
                            folded.insert(source_link, instruction);
                            pending.push(source);
                        }
                    });
                }
            });
        }
        folded
    }
}
