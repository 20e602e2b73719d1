//! Carries source lines through LLVM's back end for SPIR-V, which drops them, as calls of a function that does nothing.
//!
//! `__chevronc_line(file, line)` opens each function and stands before the code of each line. The driver turns these
//! calls into debug information in the finished image.

use chevronc_cir::{BlockId, Body, Location, Module, Name, Op, SymbolId, TypeId};
use indexmap::IndexSet;

use crate::support::platform::{architecture, function_convention, is_bundled};
use crate::support::rewrite::{Rewriter, edit, for_each_body};
use crate::support::symbols::{define, internal_function};

pub struct LineMarks {
    /// The function that is called.
    pub marker: SymbolId,
    /// A call gives its file as a position in this list.
    pub files: IndexSet<Name>,
}

/// The module is flat.
pub fn mark_lines(module: &mut Module) -> LineMarks {
    let marker = internal_function(module, "__chevronc_line", &[TypeId::U32; 2], Location::UNKNOWN);
    module.symbols[marker].function_mut().attributes.convention = function_convention(architecture(module));
    let mut marks = LineMarks { marker, files: IndexSet::new() };
    for_each_body(module, |module, function, body| {
        let start = module.symbols[function].location;
        // The code of our own headers belongs to the line that calls it.
        if !start.is_known() || is_bundled(module, start) {
            return body;
        }
        edit(module, body, |rewriter| {
            for block in rewriter.body[Body::ROOT].blocks.clone() {
                mark_block(rewriter, block, &mut marks);
            }
            let entry = rewriter.body.entry();
            rewriter.prepend(entry, |rewriter| mark(rewriter, start, &mut marks));
        })
    });
    define(module, marker, |_| {});
    marks
}

fn mark_block(rewriter: &mut Rewriter, block: BlockId, marks: &mut LineMarks) {
    // A mark in a block that only returns would keep LLVM from turning a recursion into a loop.
    let only_leaves = |op: &Op| matches!(op, Op::Load { .. } | Op::Br { .. } | Op::Return { .. });
    if rewriter.body[block].ops.iter().all(|&op| only_leaves(&rewriter.body[op].op)) {
        return;
    }
    rewriter.switch_to(block);
    let mut marked = None;
    for op in std::mem::take(&mut rewriter.body[block].ops) {
        let location = rewriter.body[op].location;
        let has_code =
            !matches!(rewriter.body[op].op, Op::Alloca { .. } | Op::Br { .. } | Op::Describe { .. });
        let line = Some((location.file, location.line));
        if has_code && location.is_known() && !is_bundled(rewriter.module, location) && marked != line {
            mark(rewriter, location, marks);
            marked = line;
        }
        rewriter.place(op);
    }
}

fn mark(rewriter: &mut Rewriter, location: Location, marks: &mut LineMarks) {
    rewriter.location = location;
    let (file, _) = marks.files.insert_full(location.file);
    let arguments = [file as i128, location.line.into()].map(|number| rewriter.int(TypeId::U32, number));
    rewriter.call(marks.marker, &arguments);
}
