//! LLVM IR line by line, with the source location that each line came from.
//!
//! LLVM prints globals, functions and instructions in the order in which the module lists them, each starting a
//! line of its own kind, so the text and the module are walked together.

use std::cell::RefCell;
use std::collections::HashMap;

use chevronc_cir::{self as cir, Line, Location, Origin};
use inkwell::values::{FunctionValue, GlobalValue, InstructionValue};

use crate::machine::Machine;
use crate::{Optimization, Result, startup, unit};

/// The last instruction of each operation, and the operation's location.
pub type Milestones<'ctx> = RefCell<HashMap<InstructionValue<'ctx>, Location>>;

/// The unoptimised IR of a valid module at the `flat` stage.
pub fn listing(module: &cir::Module) -> Result<Vec<Line>> {
    let context = startup::new_context();
    let machine = Machine::new(&module.target, Optimization::O0)?;
    let unit::Lowered { llvm, milestones, .. } =
        unit::lower_with(&context, module, module.symbols.bodies(), &machine, Some(Milestones::default()))?;
    let milestones = milestones.unwrap_or_default().into_inner();
    let origin_of = |global: GlobalValue| {
        let symbol = module.symbols.find(&global.get_name().to_string_lossy());
        symbol.map_or(Origin::MODULE, |symbol| Origin::of_symbol(module, symbol))
    };

    let (mut globals, mut functions) = (llvm.get_globals(), llvm.get_functions());
    let (mut function, mut instruction) = (Origin::MODULE, Origin::MODULE);
    let mut locations = Vec::new();
    let mut lines = Vec::new();
    for text in llvm.to_string().lines() {
        let indentation = text.len() - text.trim_start().len();
        let origin = if text.starts_with('@') {
            globals.next().map_or(Origin::MODULE, origin_of)
        } else if text.starts_with("define ") || text.starts_with("declare ") {
            let next = functions.next().expect("each printed function is in the module");
            (function, locations) = (origin_of(next.as_global_value()), last_first(next, &milestones));
            function
        } else if indentation == 2 && text != "  ]" {
            instruction = Origin { location: locations.pop().unwrap_or(Location::UNKNOWN), ..function };
            instruction
        } else if indentation > 0 {
            instruction
        } else if text == "}" {
            function
        } else if let Some(&location) = locations.last() {
            // A block's label, or the empty line before it.
            Origin { location: if text.is_empty() { Location::UNKNOWN } else { location }, ..function }
        } else {
            Origin::MODULE
        };
        lines.push(Line { text: text.into(), origin });
    }
    Ok(lines)
}

/// The locations of a function's instructions, in reverse. An instruction works towards the next milestone.
fn last_first<'ctx>(
    function: FunctionValue<'ctx>,
    milestones: &HashMap<InstructionValue<'ctx>, Location>,
) -> Vec<Location> {
    let instructions: Vec<_> =
        function.get_basic_block_iter().flat_map(|block| block.get_instructions()).collect();
    let locations = instructions.iter().rev().scan(Location::UNKNOWN, |location, instruction| {
        *location = milestones.get(instruction).copied().unwrap_or(*location);
        Some(*location)
    });
    locations.collect()
}
