//! Calls, structured control flow and terminators.

use super::ops::{Parsed, effect, yielding};
use super::{Parser, Result};
use crate::{Asm, AsmOperand, Call, CallAttributes, Callee, FunctionFlag, Op, TypeId, ValueId};

impl Parser<'_> {
    pub(super) fn call_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        Ok(Some(match name {
            "call" => {
                let (callee, arguments) = self.callee_and_arguments()?;
                self.rest_of_call(callee, arguments, Op::Call)?
            }
            "call_llvm_intrinsic" => {
                let op = Op::CallIntrinsic { name: self.name()?, arguments: self.operand_list()? };
                self.signature(op)?
            }
            "asm" => self.asm()?,
            "offload.printf" => {
                let arguments = self.list("(", Self::value, ")")?.into();
                self.signature(Op::Printf { arguments })?
            }
            "va_start" => effect(Op::VaStart { list: self.typed()? }),
            "va_end" => effect(Op::VaEnd { list: self.typed()? }),
            "va_copy" => {
                let (source, destination) = (self.value()?, self.after("to", Self::value)?);
                self.after(":", |parser| parser.types_of(&[destination, source]))?;
                effect(Op::VaCopy { destination, source })
            }
            "va_arg" => {
                let list = self.value()?;
                self.signature(Op::VaArg { list })?
            }
            _ => return Ok(None),
        }))
    }

    fn asm(&mut self) -> Result<Parsed> {
        let operand = |parser: &mut Self| {
            let value = parser.typed()?;
            let mark = parser.optional("(", |parser| parser.expect("maybe_memory )"))?;
            Ok(AsmOperand { value, is_in_memory: mark.is_some() })
        };
        let asm = Asm {
            flavor: self.after("(", Self::keyword)?,
            outputs: self.list(", out = [", operand, "]")?,
            inputs: self.list(", in = [", operand, "]")?,
            in_outs: self.list(", in_out = [", operand, "]")?,
            template: self.after(", {", Self::string)?,
            constraints: self.between("", Self::string, "} )")?,
            side_effects: self.eat("side_effects"),
        };
        Ok(yielding(Op::Asm(Box::new(asm)), self.optional("->", Self::ty)?.unwrap_or(TypeId::VOID)))
    }

    pub(super) fn callee_and_arguments(&mut self) -> Result<(Callee, Vec<ValueId>)> {
        let callee = if self.is_at("%") {
            Callee::Indirect(self.value()?)
        } else {
            Callee::Direct(self.symbol_use()?)
        };
        Ok((callee, self.list("(", Self::value, ")")?))
    }

    /// The attributes and the signature.
    pub(super) fn rest_of_call(
        &mut self,
        callee: Callee,
        arguments: Vec<ValueId>,
        op: impl FnOnce(Box<Call>) -> Op,
    ) -> Result<Parsed> {
        let mut attributes = CallAttributes::default();
        attributes
            .flags
            .extend(FunctionFlag::CALL_KEYWORDS.into_iter().filter(|&flag| self.eat(flag.into())));
        attributes.convention = self.clause("cc", Self::keyword)?.unwrap_or_default();
        if self.is_at("{") {
            self.dictionary(|parser, key| parser.call_attribute(key, &mut attributes))?;
        }
        self.expect(": (")?;
        let mut separator = "";
        if let Callee::Indirect(pointer) = callee {
            self.type_of(pointer)?;
            separator = ",";
        }
        for &argument in &arguments {
            self.after(std::mem::replace(&mut separator, ","), |parser| parser.type_of(argument))?;
            attributes.parameters.push(self.parameter_attributes()?);
        }
        let result;
        (result, attributes.result) = self.after(") ->", Self::result)?;
        Ok(yielding(op(Box::new(Call { callee, arguments, attributes })), result))
    }

    pub(super) fn control_op(&mut self, name: &str) -> Result<Option<Parsed>> {
        Ok(Some(effect(match name {
            "scope" => {
                let body = self.region()?;
                return self.optional_result(Op::Scope { body }).map(Some);
            }
            "ternary" => {
                let condition = self.after("(", Self::value)?;
                let if_true = self.after(", true", Self::region)?;
                let if_false = self.between(", false", Self::region, ")")?;
                return self.signature(Op::Ternary { condition, if_true, if_false }).map(Some);
            }
            "cleanup.scope" => Op::CleanupScope {
                body: self.region()?,
                kind: self.after("cleanup", Self::keyword)?,
                cleanup: self.region()?,
            },
            "if" => Op::If {
                condition: self.value()?,
                then: self.region()?,
                otherwise: self.optional("else", Self::region)?,
            },
            "while" => Op::While { condition: self.region()?, body: self.after("do", Self::region)? },
            "do" => Op::DoWhile { body: self.region()?, condition: self.after("while", Self::region)? },
            "for" => Op::For {
                condition: self.after(": cond", Self::region)?,
                body: self.after("body", Self::region)?,
                step: self.after("step", Self::region)?,
            },
            "switch" => Op::Switch { value: self.between("(", Self::typed, ")")?, body: self.region()? },
            "case" => Op::Case {
                kind: self.between("(", Self::keyword, ",")?,
                values: self.constants("[", "]")?,
                body: self.after(")", Self::region)?,
            },
            "label" => Op::Label { name: self.name()? },
            _ => return Ok(self.terminator(name)?.map(effect)),
        })))
    }

    fn terminator(&mut self, name: &str) -> Result<Option<Op>> {
        Ok(Some(match name {
            "yield" => Op::Yield { value: self.optional_operand()? },
            "return" => Op::Return { value: self.optional_operand()? },
            "condition" => Op::Condition { condition: self.between("(", Self::value, ")")? },
            "break" => Op::Break,
            "continue" => Op::Continue,
            "goto" => Op::Goto { label: self.name()? },
            "br" => Op::Br { target: self.successor()?, arguments: self.branch_arguments()? },
            "brcond" => Op::BrCond {
                condition: self.value()?,
                if_true: self.plain_successor()?,
                if_false: self.after(",", Self::plain_successor)?,
            },
            "switch.flat" => self.flat_switch()?,
            "trap" => Op::Trap,
            "unreachable" => Op::Unreachable,
            _ => return Ok(None),
        }))
    }

    fn optional_operand(&mut self) -> Result<Option<ValueId>> {
        self.is_at("%").then(|| self.typed()).transpose()
    }

    fn branch_arguments(&mut self) -> Result<Box<[ValueId]>> {
        if !self.eat("(") {
            return Ok(Box::new([]));
        }
        let arguments = self.operand_list()?;
        self.between(":", |parser| parser.types_of(&arguments), ")")?;
        Ok(arguments)
    }

    fn plain_successor(&mut self) -> Result<crate::BlockId> {
        let block = self.successor()?;
        if self.is_at("(") {
            return self.fail("only 'cir.br' passes arguments; branch to a block that holds one");
        }
        Ok(block)
    }

    fn flat_switch(&mut self) -> Result<Op> {
        let value = self.value()?;
        let ty = self.annotation(value)?;
        let default = self.after(",", Self::plain_successor)?;
        let case =
            |parser: &mut Self| Ok((parser.bare_integer(ty)?, parser.after(":", Self::plain_successor)?));
        Ok(Op::SwitchFlat { value, default, cases: self.list("[", case, "]")?.into() })
    }
}
