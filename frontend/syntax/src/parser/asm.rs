//! GNU's `asm` statement. The grammar does not see inside it, because its `::` is two colons and no qualifier.

use super::error::Parsed;
use super::item::Item;
use super::terminal::Entry;
use crate::Punctuator::*;
use crate::ast::{Asm, AsmOperand, TokenRange};
use crate::{Keyword, TokenId, diag};

const OUTPUTS: u32 = 1;
const INPUTS: u32 = 2;
const CLOBBERS: u32 = 3;

impl<'a> Item<'a, '_> {
    /// The statement whose keyword stands at `keyword`, and whose `(` at `open`.
    pub(super) fn asm(&self, keyword: TokenId, open: TokenId) -> Parsed<&'a Asm<'a>> {
        let tokens = self.tokens;
        let has = |qualifier: Keyword| (keyword.0..open.0).any(|at| tokens.is(TokenId(at), qualifier));
        if has(Keyword::Goto) {
            return Err(self.failure(keyword, diag::UnsupportedAsmGoto));
        }
        let mut rest = tokens.contents(open);
        let template = self.take_strings(&mut rest)?;
        let (mut outputs, mut inputs, mut clobbers) = (Vec::new(), Vec::new(), Vec::new());
        let mut section = 0;
        while !rest.is_empty() {
            match tokens.punctuator(rest.start) {
                Some(Colon) => section += 1,
                Some(ColonColon) => section += 2,
                Some(Comma) if section > 0 => {}
                _ => return Err(self.expected(rest.start, diag::Wanted::Token(RightParenthesis))),
            }
            rest.start = rest.start.next();
            match section {
                _ if rest.is_empty() || matches!(tokens.punctuator(rest.start), Some(Colon | ColonColon)) => {
                }
                OUTPUTS => outputs.push(self.take_operand(&mut rest)?),
                INPUTS => inputs.push(self.take_operand(&mut rest)?),
                CLOBBERS => clobbers.push(self.take_strings(&mut rest)?),
                _ => return Err(self.expected(rest.start, diag::Wanted::Token(RightParenthesis))),
            }
        }
        let arena = self.parser.arena;
        Ok(self.keep(Asm {
            template,
            is_basic: section == 0,
            is_volatile: has(Keyword::Volatile),
            outputs: arena.alloc_slice_copy(&outputs),
            inputs: arena.alloc_slice_copy(&inputs),
            clobbers: arena.alloc_slice_copy(&clobbers),
        }))
    }

    fn take_operand(&self, rest: &mut TokenRange) -> Parsed<AsmOperand<'a>> {
        let tokens = self.tokens;
        let mut name = None;
        if tokens.is(rest.start, LeftBracket) {
            let word = rest.start.next();
            name =
                Some(tokens.identifier(word).ok_or_else(|| self.expected(word, diag::Wanted::Identifier))?);
            rest.start = tokens.after(rest.start);
        }
        let constraint = self.take_strings(rest)?;
        if !tokens.is(rest.start, LeftParenthesis) {
            return Err(self.expected(rest.start, diag::Wanted::AsmOperand));
        }
        let value = self.run(Entry::Expression, tokens.contents(rest.start))?.0.expression();
        rest.start = tokens.after(rest.start);
        Ok(AsmOperand { name, constraint, value })
    }

    fn take_strings(&self, rest: &mut TokenRange) -> Parsed<TokenRange> {
        if !self.tokens.is_string(rest.start) {
            return Err(self.expected(rest.start, diag::Wanted::AsmString));
        }
        let end = self.tokens.skip_strings(rest.start);
        Ok(super::take_until(rest, end))
    }
}
