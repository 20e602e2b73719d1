//! Adds functions and lines to the debug information of a SPIR-V image, in which LLVM has written only a unit.
//!
//! The image was compiled from a module whose lines were [marked with calls](chevronc_passes::mark_opencl_lines). Each
//! call becomes a `DebugLine` of `NonSemantic.Shader.DebugInfo.100`, and a function's first also describes the function.

use std::collections::HashMap;

use chevronc_abi::spirv::{self, Instruction};
use chevronc_cir::Module;
use chevronc_passes::LineMarks;

use crate::names;

const OP_NAME: u16 = 5;
const OP_STRING: u16 = 7;
const OP_EXT_INST: u16 = 12;
const OP_TYPE_INT: u16 = 21;
const OP_CONSTANT: u16 = 43;
const OP_FUNCTION: u16 = 54;
const OP_FUNCTION_END: u16 = 56;
const OP_FUNCTION_CALL: u16 = 57;

const DEBUG_COMPILATION_UNIT: u32 = 1;
const DEBUG_TYPE_FUNCTION: u32 = 8;
const DEBUG_FUNCTION: u32 = 20;
const DEBUG_SCOPE: u32 = 23;
const DEBUG_SOURCE: u32 = 35;
const DEBUG_FUNCTION_DEFINITION: u32 = 101;
const DEBUG_LINE: u32 = 103;

const FLAG_IS_DEFINITION: u32 = 1 << 3;

type Id = u32;

struct Writer<'a> {
    image: &'a mut spirv::Module,
    files: Vec<&'a str>,
    /// The result type and the set of every debug instruction.
    void: Id,
    set: Id,
    unit: Id,
    /// The type of 32-bit integers, and its constants.
    word: Id,
    numbers: HashMap<Id, u32>,
    /// By the name of the file.
    sources: HashMap<String, Id>,
    declarations: Vec<Instruction>,
}

pub fn add(image: &mut spirv::Module, module: &Module, marks: &LineMarks) {
    let symbols = image.texts(OP_NAME);
    let marker_name = module.symbols[marks.marker].name();
    let Some(&marker) = symbols.iter().find(|(_, name)| *name == marker_name).map(|(id, _)| id) else {
        return;
    };
    let first_function = image.instructions.iter().take_while(|it| it.opcode != OP_FUNCTION).count();
    let functions = image.instructions.split_off(first_function);
    image.instructions.retain(|it| it.opcode != OP_NAME || it.operands[0] != marker);

    let mut writer = Writer::new(image, marks.files.iter().map(|&file| &module.names[file]).collect());
    let mut code = Vec::new();
    for function in functions.split_inclusive(|it| it.opcode == OP_FUNCTION_END) {
        let id = function[0].operands[1];
        if id != marker {
            writer.function(function, symbols.get(&id).map_or("", String::as_str), marker, &mut code);
        }
    }
    let declarations = writer.declarations;
    image.instructions.extend(declarations.into_iter().chain(code));
}

impl<'a> Writer<'a> {
    fn new(image: &'a mut spirv::Module, files: Vec<&'a str>) -> Self {
        let strings = image.texts(OP_STRING);
        let (mut unit, mut word) = (None, None);
        let (mut numbers, mut sources) = (HashMap::new(), HashMap::new());
        for Instruction { opcode, operands } in &image.instructions {
            match (*opcode, &operands[..]) {
                (OP_TYPE_INT, &[ty, 32, _]) => word = Some(ty),
                (OP_CONSTANT, &[ty, id, number]) if Some(ty) == word => _ = numbers.insert(id, number),
                (OP_EXT_INST, &[_, id, _, DEBUG_SOURCE, file]) => {
                    _ = sources.insert(strings[&file].clone(), id)
                }
                (OP_EXT_INST, &[void, id, set, DEBUG_COMPILATION_UNIT, ..]) => unit = Some((void, set, id)),
                _ => {}
            }
        }
        let ((void, set, unit), word) = unit.zip(word).expect("LLVM has described the unit");
        Writer { image, files, void, set, unit, word, numbers, sources, declarations: Vec::new() }
    }

    fn function(&mut self, function: &[Instruction], symbol: &str, marker: Id, code: &mut Vec<Instruction>) {
        let mut scope = None;
        for instruction in function {
            let (file, line) = match (instruction.opcode, &instruction.operands[..]) {
                (OP_FUNCTION_CALL, &[_, _, callee, file, line]) if callee == marker => (file, line),
                _ => {
                    code.push(instruction.clone());
                    continue;
                }
            };
            let source = self.source(self.files[self.numbers[&file] as usize]);
            let scope = *scope.get_or_insert_with(|| {
                let described = self.describe_function(symbol, source, line);
                code.push(self.instruction(DEBUG_FUNCTION_DEFINITION, &[described, function[0].operands[1]]));
                described
            });
            let no_column = self.number(0);
            code.push(self.instruction(DEBUG_SCOPE, &[scope]));
            code.push(self.instruction(DEBUG_LINE, &[source, line, line, no_column, no_column]));
        }
    }

    fn describe_function(&mut self, symbol: &str, source: Id, line: Id) -> Id {
        let [name, linkage_name] = [&names::short(symbol), symbol].map(|text| self.image.add_string(text));
        let [zero, flags] = [0, FLAG_IS_DEFINITION].map(|number| self.number(number));
        let ty = self.declare(DEBUG_TYPE_FUNCTION, &[zero, self.void]);
        self.declare(DEBUG_FUNCTION, &[name, ty, source, line, zero, self.unit, linkage_name, flags, line])
    }

    fn source(&mut self, file: &str) -> Id {
        if let Some(&source) = self.sources.get(file) {
            return source;
        }
        let name = self.image.add_string(file);
        let source = self.declare(DEBUG_SOURCE, &[name]);
        self.sources.insert(file.to_owned(), source);
        source
    }

    fn number(&mut self, number: u32) -> Id {
        let known = self.numbers.iter().filter(|&(_, &known)| known == number).map(|(&id, _)| id).min();
        known.unwrap_or_else(|| {
            let id = self.image.new_id();
            self.declarations
                .push(Instruction { opcode: OP_CONSTANT, operands: vec![self.word, id, number] });
            self.numbers.insert(id, number);
            id
        })
    }

    fn declare(&mut self, kind: u32, operands: &[Id]) -> Id {
        let instruction = self.instruction(kind, operands);
        let id = instruction.operands[1];
        self.declarations.push(instruction);
        id
    }

    fn instruction(&mut self, kind: u32, operands: &[Id]) -> Instruction {
        let opening = [self.void, self.image.new_id(), self.set, kind];
        Instruction { opcode: OP_EXT_INST, operands: [&opening, operands].concat() }
    }
}
