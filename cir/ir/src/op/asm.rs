//! Inline assembly. The template and the constraints are in LLVM's notation, not GCC's.
//!
//! `asm("addl %2, %0" : "+r"(a), "=m"(b) : "r"(c))` has the constraints `=r,=*m,r,0`. It takes the address of `b` as an
//! output, `c` as an input and `a` as an input that is tied to an output, and it yields the new `a`.

use crate::{ValueId, keywords};

#[derive(Clone, Debug, PartialEq)]
pub struct Asm {
    pub flavor: AsmFlavor,
    /// `$0` names an operand, and `$$` is a dollar sign.
    pub template: String,
    /// Those of the outputs, then one for each of `inputs` and `in_outs`, then the clobbers.
    pub constraints: String,
    /// The addresses of the outputs in memory. The others are the result, which for several is a struct.
    pub outputs: Vec<AsmOperand>,
    pub inputs: Vec<AsmOperand>,
    /// What each operand that is both read and written holds before.
    pub in_outs: Vec<AsmOperand>,
    /// It is `volatile`, or has no outputs.
    pub side_effects: bool,
}

keywords! {
    pub enum AsmFlavor {
        /// Also stands for the only syntax of another target.
        #[strum(serialize = "x86_att")]
        Att,
        #[strum(serialize = "x86_intel")]
        Intel,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AsmOperand {
    pub value: ValueId,
    /// The value is the operand's address, and its constraint has a `*`.
    pub is_in_memory: bool,
}

/// What one constraint stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// A part of the result.
    Result,
    /// The next operand, which is an address.
    Memory,
    /// The next operand. It may start in the place of the output with this number.
    Input {
        tied_to: Option<usize>,
    },
    Clobber {
        is_memory: bool,
    },
}

impl Constraint {
    fn parse(text: &str) -> Constraint {
        if let Some(clobbered) = text.strip_prefix('~') {
            Constraint::Clobber { is_memory: clobbered == "{memory}" }
        } else if text.trim_start_matches(['=', '&', '%']).starts_with('*') {
            Constraint::Memory
        } else if text.starts_with('=') {
            Constraint::Result
        } else {
            let first_alternative = text.trim_start_matches('%').split('|').next();
            Constraint::Input { tied_to: first_alternative.and_then(|number| number.parse().ok()) }
        }
    }

    pub fn takes_operand(self) -> bool {
        matches!(self, Constraint::Memory | Constraint::Input { .. })
    }
}

impl Asm {
    /// In the order of their constraints.
    pub fn operands(&self) -> impl Iterator<Item = AsmOperand> {
        [&self.outputs, &self.inputs, &self.in_outs].into_iter().flatten().copied()
    }

    pub fn constraints(&self) -> impl Iterator<Item = Constraint> {
        self.constraints.split_terminator(',').map(Constraint::parse)
    }

    /// It has no instructions, and only restrains the optimiser.
    pub fn is_empty(&self) -> bool {
        self.template.trim().is_empty()
    }

    pub fn touches_memory(&self) -> bool {
        self.constraints()
            .any(|it| matches!(it, Constraint::Memory | Constraint::Clobber { is_memory: true }))
    }

    /// For each part of the result, the input that starts in its place. An empty template leaves it there.
    pub fn tied_inputs(&self) -> Vec<Option<ValueId>> {
        let tied_to = |output| {
            let mut inputs = self.constraints().filter(|it| it.takes_operand()).zip(self.operands());
            inputs
                .find(|&(it, _)| it == Constraint::Input { tied_to: Some(output) })
                .map(|(_, input)| input.value)
        };
        let results = self.constraints().enumerate().filter(|&(_, it)| it == Constraint::Result);
        results.map(|(output, _)| tied_to(output)).collect()
    }
}
