//! GNU's `asm`: checks the operands, and finds them in the template.

use crate::prelude::*;

/// The constraints that allow memory, and those that allow a register or a constant, on x86-64.
const MEMORY_LETTERS: &str = "moV<>gX";
const REGISTER_LETTERS: &str = "rgXpabcdSDAqQRlftuxvyYk@";
const CONSTANT_LETTERS: &str = "inseEFGCIJKLMNOZ";
const MODIFIERS: &str = "&%,?!*# ";

/// libstdc++'s <iostream> names this symbol only so that the linker refuses an older library.
const LIBRARY_CHECK: &str = ".globl _ZSt21ios_base_library_initv";

impl<'a> Sema<'a> {
    pub fn file_scope_asm(&mut self, strings: TokenRange) -> Result<()> {
        let unit = self.program.unit;
        let is_string = |at| matches!(unit[TokenId(at)].kind, chevronc_syntax::TokenKind::String(_));
        if strings.is_empty() || !(strings.start.0..strings.end.0).all(is_string) {
            bail!(self, strings.start, diag::AsmAtFileScope);
        }
        let text = self.string_text(strings)?;
        if self.options.side == Side::Host && !text.trim().is_empty() && text != LIBRARY_CHECK {
            self.program.assembly.push(text);
        }
        Ok(())
    }

    /// PTX and AMD's assembly have constraints and registers of their own, which LLVM checks.
    fn is_asm_for_gpu(&self) -> bool {
        match self.context.space {
            ExecutionSpace::Host => false,
            ExecutionSpace::HostDevice => self.options.side == Side::Device,
            ExecutionSpace::Device | ExecutionSpace::Kernel => true,
        }
    }

    pub(super) fn asm_statement(&mut self, syntax: &'a ast::Asm<'a>) -> Result<StatementKind<'a>> {
        let text = self.string_text(syntax.template)?;
        let template =
            if syntax.is_basic { vec![AsmPiece::Text(text)] } else { self.asm_template(text, syntax)? };
        let asm = Asm {
            template: self.alloc_slice(&template),
            is_volatile: syntax.is_volatile,
            outputs: self.map_slice(syntax.outputs, Self::asm_output)?,
            inputs: self.map_slice(syntax.inputs, |sema, input| sema.asm_input(input, syntax))?,
            clobbers: self.map_slice(syntax.clobbers, |sema, name| sema.asm_clobber(name))?,
        };
        Ok(StatementKind::Asm(self.alloc(asm)))
    }

    fn asm_output(&mut self, syntax: ast::AsmOperand<'a>) -> Result<AsmOperand<'a>> {
        let written = self.string_text(syntax.constraint)?;
        let has = |letters: &str| written.contains(|letter| letters.contains(letter));
        let Some(constraint) = written.strip_prefix(['=', '+']) else {
            bail!(self, syntax.constraint.start, diag::AsmOutputConstraint);
        };
        let value = self.expression(syntax.value)?;
        self.check_modifiable_by_asm(value)?;
        let place = if has(MEMORY_LETTERS)
            && !(has(REGISTER_LETTERS) && self.is_worth_a_register(constraint, value.ty))
        {
            self.asm_memory(value)?
        } else {
            self.asm_register(value, syntax.constraint)?
        };
        let constraint = self.narrowed_constraint(constraint, value.ty);
        Ok(AsmOperand { constraint, place, is_updated: written.starts_with('+'), value })
    }

    fn check_modifiable_by_asm(&mut self, value: Operand<'a>) -> Result<()> {
        if value.category != Category::Lvalue || self.is_function(value.ty) {
            bail!(self, value.at, diag::AsmOutputNotLvalue);
        }
        if value.ty.is_const() {
            bail!(self, value.at, diag::ReadOnlyAssignment(value.ty));
        }
        Ok(())
    }

    fn asm_input(&mut self, syntax: ast::AsmOperand<'a>, asm: &ast::Asm<'a>) -> Result<AsmOperand<'a>> {
        let (constraint, at) = (self.string_text(syntax.constraint)?, syntax.constraint.start);
        let has = |letters: &str| constraint.contains(|letter| letters.contains(letter));
        let written = self.expression(syntax.value)?;
        let operand = |place, value| Ok(AsmOperand { constraint, place, is_updated: false, value });

        if let Some((output, _)) = self.operand_named(constraint.trim_start_matches('%'), asm) {
            if output >= asm.outputs.len() {
                bail!(self, at, diag::AsmTieToNoOutput(constraint.into()));
            }
            let value = self.rvalue(written)?;
            self.check_fits_register(value)?;
            return operand(AsmPlace::Tied(output), value);
        }
        let decayed = self.decayed(written.ty);
        let takes_value = has(REGISTER_LETTERS) || has(CONSTANT_LETTERS);
        if has(MEMORY_LETTERS) && !(takes_value && self.is_worth_a_register(constraint, decayed)) {
            return operand(self.asm_memory(written)?, self.materialized(written));
        }
        let mut value = self.rvalue(written)?;
        let place =
            self.asm_register(if decayed == written.ty { written } else { value }, syntax.constraint)?;
        if let Some(Constant::Integer(number)) = has(CONSTANT_LETTERS).then(|| self.fold(value)).flatten() {
            value = self.integer(value.ty, number, value.at);
        }
        Ok(AsmOperand {
            constraint: self.narrowed_constraint(constraint, value.ty),
            place,
            is_updated: false,
            value,
        })
    }

    /// LLVM takes the first kind of register that a constraint names, even if the value does not fit it.
    fn narrowed_constraint(&self, constraint: &'a str, ty: Type) -> &'a str {
        match (self.is_vector(ty) || self.is_float(ty)) && constraint.contains(['x', 'v']) {
            _ if self.is_asm_for_gpu() => constraint,
            true if constraint.contains('&') => "&x",
            true => "x",
            false => constraint,
        }
    }

    /// LLVM would ignore a name that it does not know.
    fn asm_clobber(&self, strings: TokenRange) -> Result<&'a str> {
        let name = self.string_text(strings)?.trim_start_matches('%');
        if self.context.space == ExecutionSpace::Host && !can_be_clobbered(&name.to_ascii_lowercase()) {
            bail!(self, strings.start, diag::AsmUnknownRegister(name.into()));
        }
        Ok(name)
    }

    fn asm_memory(&self, value: Operand<'a>) -> Result<AsmPlace<'a>> {
        if self.is_bit_field(value) {
            bail!(self, value.at, diag::AsmBitFieldInMemory);
        }
        Ok(AsmPlace::InMemory)
    }

    fn asm_register(&mut self, value: Operand<'a>, constraint: TokenRange) -> Result<AsmPlace<'a>> {
        let text = self.string_text(constraint)?.trim_start_matches(['=', '+']);
        let is_known = |letter: char| {
            [MEMORY_LETTERS, REGISTER_LETTERS, CONSTANT_LETTERS, MODIFIERS]
                .iter()
                .any(|it| it.contains(letter))
        };
        // A function that only the device calls may be `__host__ __device__` all the same.
        let is_exempt = self.context.space != ExecutionSpace::Host || text.starts_with(['@', 'Y']);
        if !is_exempt && (!text.contains(char::is_alphabetic) || !text.chars().all(is_known)) {
            bail!(self, constraint.start, diag::AsmInvalidConstraint(text.into()));
        }
        self.check_fits_register(value)?;
        Ok(match value.kind {
            ExpressionKind::Variable(id)
                if let Some(register) = self.program[id].symbol.label
                    && self.program[id].is_automatic() =>
            {
                AsmPlace::InRegister(register.trim_start_matches('%'))
            }
            _ => AsmPlace::Constrained,
        })
    }

    fn check_fits_register(&self, value: Operand<'a>) -> Result<()> {
        if !self.fits_register(value.ty) {
            bail!(self, value.at, diag::AsmOperandTooLarge(value.ty));
        }
        Ok(())
    }

    /// Whether an operand that may also be in memory fits a register of the kinds that its constraint allows.
    fn is_worth_a_register(&self, constraint: &str, ty: Type) -> bool {
        let size = self.program.layout_of(ty).map_or(u64::MAX, |layout| layout.size);
        if self.is_vector(ty) {
            size <= 16 && constraint.contains(['x', 'v'])
        } else {
            size <= 8 && self.fits_register(ty)
        }
    }

    /// A small aggregate goes as the integer of its size.
    fn fits_register(&self, ty: Type) -> bool {
        let is_small =
            || self.program.layout_of(ty).is_some_and(|layout| matches!(layout.size, 1 | 2 | 4 | 8));
        match self.kind(ty) {
            TypeKind::Record(id) => self.program[id].is_trivial_for_calls && is_small(),
            TypeKind::Array(..) | TypeKind::Complex(_) | TypeKind::MemberPointer { .. } => is_small(),
            kind => kind != TypeKind::Void,
        }
    }

    /// The position of the operand that `text` starts with, as `3` or `[name]`, and the rest of the text.
    fn operand_named<'t>(&self, text: &'t str, asm: &ast::Asm<'a>) -> Option<(usize, &'t str)> {
        if let Some((name, rest)) = text.strip_prefix('[').and_then(|inner| inner.split_once(']')) {
            let is_named = |operand: &ast::AsmOperand| operand.name.is_some_and(|it| self.text(it) == name);
            return Some((asm.outputs.iter().chain(asm.inputs).position(is_named)?, rest));
        }
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }

    /// Of x86's `{att|intel}` only the first is kept. In PTX, braces make a scope or a vector.
    fn asm_template(&self, mut rest: &'a str, asm: &ast::Asm<'a>) -> Result<Vec<AsmPiece<'a>>> {
        let (mut pieces, mut is_in_braces) = (Vec::new(), false);
        while let Some(special) = rest.find(['%', '{', '|', '}']) {
            pieces.push(AsmPiece::Text(&rest[..special]));
            let (mark, after) = rest[special..].split_at(1);
            rest = after;
            match mark {
                "%" => pieces.push(self.asm_escape(&mut rest, asm)?),
                "{" if !self.is_asm_for_gpu() => is_in_braces = true,
                "|" if is_in_braces => rest = &rest[rest.find('}').unwrap_or(rest.len())..],
                "}" if is_in_braces => is_in_braces = false,
                _ => pieces.push(AsmPiece::Text(mark)),
            }
        }
        pieces.push(AsmPiece::Text(rest));
        Ok(pieces)
    }

    /// Takes what follows a `%`.
    fn asm_escape(&self, rest: &mut &'a str, asm: &ast::Asm<'a>) -> Result<AsmPiece<'a>> {
        let text = *rest;
        if let Some(after) = text.strip_prefix(['%', '{', '|', '}', '=']) {
            *rest = after;
            return Ok(if text.starts_with('=') {
                AsmPiece::UniqueNumber
            } else {
                AsmPiece::Text(&text[..1])
            });
        }
        let modifier = text.chars().next().filter(char::is_ascii_alphabetic);
        match self.operand_named(&text[usize::from(modifier.is_some())..], asm) {
            Some((position, after)) if position < asm.outputs.len() + asm.inputs.len() => {
                *rest = after;
                Ok(AsmPiece::Operand { position, modifier })
            }
            // PTX's `%laneid` is often written with one sign.
            _ if self.context.space != ExecutionSpace::Host => Ok(AsmPiece::Text("%")),
            _ => Err(self.error(asm.template.start, diag::AsmUnknownOperand)),
        }
    }
}

fn can_be_clobbered(name: &str) -> bool {
    matches!(name, "memory" | "cc" | "redzone") || is_host_register(name)
}

pub(crate) fn is_host_register(name: &str) -> bool {
    let is_numbered = |prefix, suffixes: &[char], count| {
        let number =
            name.strip_prefix(prefix).map(|rest: &str| rest.trim_end_matches(suffixes).parse::<u32>());
        number.is_some_and(|number| number.is_ok_and(|number| number < count))
    };
    let legacy = name.strip_prefix(['r', 'e']).unwrap_or(name);
    matches!(name, "flags" | "dirflag" | "fpsr" | "fpcr" | "mxcsr" | "st")
        || matches!(legacy, "ax" | "bx" | "cx" | "dx" | "si" | "di" | "bp" | "sp")
        || matches!(
            name,
            "al" | "bl" | "cl" | "dl" | "ah" | "bh" | "ch" | "dh" | "sil" | "dil" | "bpl" | "spl"
        )
        || (is_numbered("r", &['d', 'w', 'b'], 16) && !is_numbered("r", &['d', 'w', 'b'], 8))
        || is_numbered("st(", &[')'], 8)
        || ["mm", "k"].into_iter().any(|prefix| is_numbered(prefix, &[], 8))
        || ["xmm", "ymm", "zmm"].into_iter().any(|prefix| is_numbered(prefix, &[], 32))
}
