//! Finishes the SPIR-V that LLVM writes: mends what a validator would reject, and adds the notes on its kernels.

use std::collections::HashSet;

use chevronc_abi::spirv::{self, Instruction};
use chevronc_cir::Module;
use chevronc_passes::LineMarks;

use super::spirv_lines;

const OP_TYPE_INT: u16 = 21;
const OP_CONSTANT: u16 = 43;
const OP_CONSTANT_NULL: u16 = 46;
const OP_CONSTANT_COMPOSITE: u16 = 44;
const OP_SPEC_CONSTANT_COMPOSITE: u16 = 51;
const OP_SPEC_CONSTANT_OP: u16 = 52;

pub fn finish(module: &Module, bytes: &[u8], lines: Option<&LineMarks>) -> Vec<u8> {
    let mut image = spirv::Module::read(bytes).expect("LLVM writes whole modules");
    mark_specialized_composites(&mut image.instructions);
    spell_out_zeros(&mut image.instructions);
    if let Some(marks) = lines {
        spirv_lines::add(&mut image, module, marks);
    }
    let (entries, property_sets) = chevronc_passes::describe_opencl(module);
    image.add_notes(&entries, &property_sets);
    image.to_bytes()
}

/// A table that holds a converted address is a specialization constant. LLVM 22 calls it a plain one, which is invalid.
fn mark_specialized_composites(instructions: &mut [Instruction]) {
    let mut specialized = HashSet::new();
    for Instruction { opcode, operands } in instructions {
        if *opcode == OP_CONSTANT_COMPOSITE && operands[2..].iter().any(|part| specialized.contains(part)) {
            *opcode = OP_SPEC_CONSTANT_COMPOSITE;
        }
        if matches!(*opcode, OP_SPEC_CONSTANT_COMPOSITE | OP_SPEC_CONSTANT_OP) {
            specialized.insert(operands[1]);
        }
    }
}

/// The numbers in debug information must be `OpConstant`, and LLVM 22 writes a zero as `OpConstantNull`.
fn spell_out_zeros(instructions: &mut [Instruction]) {
    let mut word_types = HashSet::new();
    for Instruction { opcode, operands } in instructions {
        match (*opcode, &operands[..]) {
            (OP_TYPE_INT, &[ty, 32, _]) => _ = word_types.insert(ty),
            (OP_CONSTANT_NULL, [ty, _]) if word_types.contains(ty) => {
                *opcode = OP_CONSTANT;
                operands.push(0);
            }
            _ => {}
        }
    }
}
