//! Finds the `asm` statement that one of LLVM's errors is about.
//!
//! LLVM's C interface gives only the text of an error. That quotes the instruction, or the constraint, at fault.

use chevronc_cir::{Asm, Location};

use crate::Error;

const FROM_ASSEMBLER: &str = "<inline asm>:";

#[derive(Default)]
pub struct Statements(Vec<(Asm, Location)>);

impl Statements {
    pub fn add(&mut self, asm: &Asm, location: Location) {
        self.0.push((asm.clone(), location));
    }

    /// Gives the error a location, if the statements that it fits all have the same one.
    pub fn blame(&self, error: Error) -> Error {
        let fits = |asm: &Asm| match error.message.starts_with(FROM_ASSEMBLER) {
            true => mnemonic_in(&error.message)
                .is_some_and(|it| asm.template.split_whitespace().any(|word| word == it)),
            false => constraint_in(&error.message).is_some_and(|it| asm.constraints.contains(it)),
        };
        let mut suspects = self.0.iter().filter(|(asm, _)| fits(asm)).map(|&(_, location)| location);
        match suspects.next().filter(|&first| suspects.all(|other| other == first)) {
            Some(location) => Error { location, ..error },
            None => error,
        }
    }
}

/// The assembler shows the instruction on the second line.
fn mnemonic_in(message: &str) -> Option<&str> {
    message.lines().nth(1)?.split_whitespace().next()
}

fn constraint_in(message: &str) -> Option<&str> {
    message.split_once("constraint '")?.1.split('\'').next()
}
