//! `asm` statements, which go from GCC's notation to LLVM's.
//!
//! `asm("addl %k1, %0" : "+r"(sum) : "g"(n) : "cc")` becomes the template `addl ${1:k}, ${0}` with the constraints
//! `=r,ir,0,~{cc}`. Sema has chosen between memory and a register, so a constraint keeps only the letters for that.

use std::fmt::Write;

use chevronc_cir::{
    self as cir, Access, Architecture, AsmFlavor, IntType, Op, SpecialRegister, TypeId, ValueId,
};
use chevronc_sema::tree::{Asm, AsmOperand, AsmPiece, AsmPlace};

use super::{BodyGenerator, Place};
use crate::diag;
use crate::generator::Generator;

/// What gcc takes any x86 assembly to change.
const ALWAYS_CLOBBERED: [&str; 3] = ["dirflag", "fpsr", "flags"];

/// The operands of one of [`cir::Asm`]'s lists, with their constraints.
#[derive(Default)]
struct List {
    operands: Vec<cir::AsmOperand>,
    constraints: Vec<String>,
}

impl List {
    fn add(&mut self, constraint: impl Into<String>, value: ValueId) {
        let constraint = constraint.into();
        self.operands.push(cir::AsmOperand { value, is_in_memory: constraint.contains('*') });
        self.constraints.push(constraint);
    }
}

/// An output that the assembly leaves in a register.
#[derive(Clone, Copy)]
struct Output {
    place: Place,
    /// What the place holds, and what the register does. The second is wider if a tied input is.
    stored: TypeId,
    register: TypeId,
}

impl Generator<'_> {
    fn has_assembler(&self) -> bool {
        !self.is_device() || self.targets(Architecture::Nvptx) || self.targets(Architecture::Amdgpu)
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn asm(&mut self, asm: &Asm<'a>) {
        let template = template(asm.template);
        let is_portable = template.trim().is_empty() || SpecialRegister::moved_by(&template).is_some();
        if !self.unit.has_assembler() && !is_portable {
            return self.unit.reject_on_device(self.at, diag::DeviceAsm);
        }
        if self.unit.targets(Architecture::Nvptx) {
            asm.outputs.iter().chain(asm.inputs).for_each(|operand| self.check_ptx_register(operand));
        }
        let (mut outputs, mut inputs, mut in_outs) = (List::default(), List::default(), List::default());
        let mut results = Vec::with_capacity(asm.outputs.len());
        for (position, output) in asm.outputs.iter().enumerate() {
            results.push(self.asm_output(position, output, &mut outputs, &mut in_outs));
        }
        for input in asm.inputs {
            let value = self.asm_input(input, &mut results);
            inputs.add(self.constraint(input), value);
        }

        let implied = if self.unit.is_device() { &[][..] } else { &ALWAYS_CLOBBERED };
        let clobbers = asm.clobbers.iter().chain(implied).map(|name| format!("~{{{name}}}")).collect();
        let op = cir::Asm {
            flavor: AsmFlavor::Att,
            template,
            constraints: [outputs.constraints, inputs.constraints, in_outs.constraints, clobbers]
                .concat()
                .join(","),
            outputs: outputs.operands,
            inputs: inputs.operands,
            in_outs: in_outs.operands,
            side_effects: asm.is_volatile || asm.outputs.is_empty(),
        };
        self.run_asm(op, &results.into_iter().flatten().collect::<Vec<_>>());
    }

    /// LLVM would cut off what does not fit, such as the high half of a pointer.
    fn check_ptx_register(&mut self, operand: &AsmOperand) {
        let room = match operand.constraint.trim_start_matches('&') {
            "h" => 2,
            "r" | "f" => 4,
            "l" | "d" => 8,
            _ => return,
        };
        let size = self.unit.size_of(operand.value.ty);
        if size > room {
            self.unit.report(operand.value.at, diag::PtxOperandSize(size, room));
        }
    }

    /// Nothing for one in memory.
    fn asm_output(
        &mut self,
        position: usize,
        output: &AsmOperand<'a>,
        outputs: &mut List,
        in_outs: &mut List,
    ) -> Option<Output> {
        if output.place == AsmPlace::InMemory {
            let address = self.address(output.value);
            outputs.add("=*m", address);
            if output.is_updated {
                in_outs.add("*m", address);
            }
            return None;
        }
        let mut place = self.place(output.value);
        if self.unit.is_aggregate(output.value.ty) {
            place = self.as_integer(place);
        }
        let stored = place.bits.map_or_else(|| self.build().pointee_of(place.address), |(_, ty)| ty);
        let early = if output.constraint.contains('&') { "&" } else { "" };
        outputs.constraints.push(format!("={early}{}", self.constraint(output)));
        if output.is_updated {
            let old = self.load(place);
            in_outs.add(position.to_string(), self.convert(old, in_register(stored)));
        }
        Some(Output { place, stored, register: in_register(stored) })
    }

    fn asm_input(&mut self, input: &AsmOperand<'a>, results: &mut [Option<Output>]) -> ValueId {
        if input.place == AsmPlace::InMemory {
            return self.address(input.value);
        }
        let value = if self.unit.is_aggregate(input.value.ty) {
            let place = self.aggregate_in_memory(input.value);
            let place = self.as_integer(place);
            self.load(place)
        } else {
            let value = self.value(input.value);
            self.convert(value, in_register(self.cursor.type_of(value)))
        };
        let AsmPlace::Tied(output) = input.place else { return value };
        match results[output].as_mut().and_then(|result| self.tie(value, result)) {
            Some(value) => value,
            None => {
                self.unit.report(input.value.at, diag::AsmTiedOperandType);
                value
            }
        }
    }

    /// Gives an input and its output one type.
    fn tie(&mut self, value: ValueId, result: &mut Output) -> Option<ValueId> {
        let (types, own) = (&self.unit.module.types, self.cursor.type_of(value));
        let is_word = |ty| types.as_int(ty).is_some() || types.pointee(ty).is_some();
        let (size, room) = (types.size_of(own), types.size_of(result.register));
        let are_floats = types.as_float(own).and(types.as_float(result.register)).is_some();
        if (is_word(own) && is_word(result.register)) || are_floats {
            result.register = if size > room { own } else { result.register };
            return Some(self.convert(value, result.register));
        }
        let can_be_recast = size == room && types.pointee(own).or(types.pointee(result.register)).is_none();
        can_be_recast.then(|| self.build().bitcast(value, result.register))
    }

    fn run_asm(&mut self, asm: cir::Asm, results: &[Output]) {
        let registers: Vec<_> = results.iter().map(|result| result.register).collect();
        let ty = match registers[..] {
            [] => TypeId::VOID,
            [only] => only,
            _ => self.unit.module.types.tuple(&registers),
        };
        let Some(all) = self.build().value_or_void(Op::Asm(Box::new(asm)), ty) else { return };
        let slot = (results.len() > 1 && self.unit.targets_vendor_gpu()).then(|| {
            let slot = self.private_slot(self.slot_block, ty, "__asm_result");
            self.build().store(all, slot, Access::NATURAL);
            slot
        });
        for (index, result) in (0..).zip(results) {
            let value = match results {
                [_] => all,
                _ if let Some(slot) = slot => {
                    let member = self.build().get_member(slot, index, "");
                    self.build().load(member, Access::NATURAL)
                }
                _ => self.build().value(Op::ExtractMember { record: all, index }, result.register),
            };
            let value = self.convert(value, result.stored);
            self.store(value, result.place);
        }
    }

    /// Without the marks of an output. The alternatives of `"r,i"` are merged, as if each operand could choose alone.
    fn constraint(&self, operand: &AsmOperand) -> String {
        let written = operand.constraint.trim_start_matches(['&', '%']);
        match operand.place {
            AsmPlace::InMemory => "*m".to_owned(),
            AsmPlace::InRegister(name) => format!("{{{name}}}"),
            AsmPlace::Tied(output) => output.to_string(),
            AsmPlace::Constrained if self.unit.is_device() => written.replace(',', ""),
            AsmPlace::Constrained if written.starts_with('@') => format!("{{{written}}}"),
            AsmPlace::Constrained if written.starts_with('Y') => format!("^{written}"),
            AsmPlace::Constrained => {
                written.chars().map(|letter| translate(letter, operand.value.is_glvalue())).collect()
            }
        }
    }

    fn as_integer(&mut self, place: Place) -> Place {
        let mut builder = self.build();
        let size = builder.module.types.size_of(builder.pointee_of(place.address));
        let integer = builder.module.types.int(IntType::unsigned(8 * size as u8));
        Place { address: builder.cast_pointee(place.address, integer), ..place }
    }
}

fn in_register(ty: TypeId) -> TypeId {
    if ty == TypeId::BOOL { TypeId::U8 } else { ty }
}

fn template(pieces: &[AsmPiece]) -> String {
    let mut text = String::new();
    for piece in pieces {
        _ = match *piece {
            AsmPiece::Text(plain) => write!(text, "{}", plain.replace('$', "$$")),
            AsmPiece::Operand { position, modifier: None } => write!(text, "${{{position}}}"),
            AsmPiece::Operand { position, modifier: Some(letter) } => {
                write!(text, "${{{position}:{letter}}}")
            }
            AsmPiece::UniqueNumber => write!(text, "${{:uid}}"),
        };
    }
    text
}

/// From GCC's letters for x86.
fn translate(letter: char, is_output: bool) -> String {
    let translated = match letter {
        'a' => "{ax}",
        'b' => "{bx}",
        'c' => "{cx}",
        'd' => "{dx}",
        'S' => "{si}",
        'D' => "{di}",
        't' => "{st}",
        'u' => "{st(1)}",
        'g' | 'X' if is_output => "r",
        'g' => "ir",
        'm' | 'o' | 'V' => "",
        _ if letter.is_ascii_alphabetic() => return letter.to_string(),
        _ => "",
    };
    translated.to_owned()
}
