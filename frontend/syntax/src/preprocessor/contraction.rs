//! `#pragma STDC FP_CONTRACT` and `#pragma clang fp contract`, which hold to the end of the braces around them.

use super::Preprocessor;
use crate::lexer::Lexeme;
use crate::token::{Punctuator, Token, TokenId, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contraction {
    /// The command line decides.
    Default,
    Off,
}

impl Preprocessor<'_> {
    pub(super) fn contraction(&mut self, operands: &[Lexeme]) {
        let words: Vec<&str> = operands.iter().map(|&operand| self.spelling(operand)).collect();
        let mode = match words.iter().position(|&word| word == "contract") {
            Some(position) => words.get(position + 2),
            None if words[0] == "FP_CONTRACT" => words.get(1),
            None => None,
        };
        if let Some(mode) = mode {
            let is_off = mode.eq_ignore_ascii_case("off");
            self.pragmas.contraction = Some(if is_off { Contraction::Off } else { Contraction::Default });
        }
    }
}

/// The changes that the pragmas make, together with those that the ends of their scopes make.
pub(super) fn changes(tokens: &[Token], pragmas: &[(TokenId, Contraction)]) -> Vec<(TokenId, Contraction)> {
    let mut changes = Vec::new();
    // The pragmas in force, each with the number of braces that are open around it.
    let mut in_force: Vec<(u32, Contraction)> = Vec::new();
    let mut depth = 0;
    for (number, &(first, contraction)) in pragmas.iter().enumerate() {
        changes.push((first, contraction));
        in_force.push((depth, contraction));
        let end = pragmas.get(number + 1).map_or(tokens.len(), |(next, _)| next.index());
        for (position, token) in tokens.iter().enumerate().take(end).skip(first.index()) {
            match token.kind {
                TokenKind::Punctuator(Punctuator::LeftBrace) => depth += 1,
                TokenKind::Punctuator(Punctuator::RightBrace) => {
                    let count = in_force.partition_point(|&(opened, _)| opened < depth);
                    if count < in_force.len() {
                        in_force.truncate(count);
                        let outer = in_force.last().map_or(Contraction::Default, |&(_, outer)| outer);
                        changes.push((TokenId::new(position + 1), outer));
                    }
                    if in_force.is_empty() {
                        break;
                    }
                    depth -= 1;
                }
                _ => {}
            }
        }
    }
    changes
}
