//! Runs: a run is all that one `#include` of a bundled or system header brings in, with the headers that it includes
//! in turn. It is what the [`super::cache`] keeps, and what the parser may pass over in one step.

use std::sync::OnceLock;

use chevronc_diagnostics::{Layer, Location};

use super::Preprocessor;
use super::cache::{Journal, Words};
use super::search::Found;
use crate::ast::TokenRange;
use crate::token::{Punctuator, Token, TokenId, TokenKind};

/// Deeper brackets are left to the parser, which has a limit to enforce.
const DEEPEST_NESTING: usize = 128;

/// A run whose brackets are balanced, and which holds nothing from the user's files.
#[derive(Debug)]
pub struct HeaderRun {
    pub tokens: TokenRange,
    /// The offsets of each opening bracket and of its partner.
    pub(super) brackets: Words,
    pub(super) index: OnceLock<Words>,
}

impl HeaderRun {
    /// What `derive` makes of the run, now or in an earlier compile. The words must follow from the run's tokens
    /// alone: they may hold offsets from its first token, but no `TokenId` and no `Symbol`.
    #[expect(clippy::should_implement_trait, reason = "the name is a noun")]
    pub fn index(&self, derive: impl FnOnce() -> Vec<u32>) -> &[u32] {
        self.index.get_or_init(|| derive().into())
    }

    /// Each opening bracket, with the one that closes it.
    pub(crate) fn bracket_pairs(&self) -> impl Iterator<Item = [TokenId; 2]> {
        self.brackets
            .as_chunks()
            .0
            .iter()
            .map(|pair| pair.map(|offset| TokenId(self.tokens.start.0 + offset)))
    }
}

/// A run that is being read from its files.
pub(super) struct OpenRun {
    /// How many files wait under its first.
    depth: usize,
    first_token: usize,
    has_user_file: bool,
    /// Absent if the run is not going to be cached.
    pub journal: Option<Journal>,
}

impl Preprocessor<'_> {
    /// Called before each header is opened. Returns true if the cache has done the header's work.
    pub(super) fn begin_header(&mut self, header: &Found, included_at: Option<Location>) -> bool {
        let is_system = self.headers.is_in_system_folder(header);
        match &mut self.run {
            Some(run) => run.has_user_file |= !is_system,
            None if is_system => {
                if self.replay_cached_run(header, included_at) {
                    return true;
                }
                self.run = Some(OpenRun {
                    depth: self.include_depth(),
                    first_token: self.output.tokens.len(),
                    has_user_file: false,
                    journal: self.start_journal(header),
                });
            }
            None => {}
        }
        if is_system {
            self.journal_inclusion(header, included_at);
        } else {
            self.headers.content_mut(header.content).is_read_as_users = true;
        }
        false
    }

    /// Called after each file is closed.
    pub(super) fn end_header(&mut self) {
        let depth = self.include_depth();
        let Some(run) = self.run.take_if(|run| run.depth == depth) else { return };
        let tokens = TokenRange { start: TokenId::new(run.first_token), end: self.output.next_id() };
        let brackets = bracket_pairs(&self.output.tokens[run.first_token..]).filter(|_| !run.has_user_file);
        if let Some(journal) = run.journal {
            self.end_journal(journal, tokens, brackets.as_deref());
        }
        if let Some(brackets) = brackets {
            self.output.runs.push(HeaderRun { tokens, brackets: brackets.into(), index: OnceLock::new() });
        }
    }

    /// Where a header that is opened now belongs.
    pub(super) fn current_layer(&self) -> Layer {
        if self.run.is_some() { Layer::System } else { Layer::User }
    }
}

/// Gives `None` unless the brackets are balanced.
fn bracket_pairs(tokens: &[Token]) -> Option<Vec<u32>> {
    use Punctuator::*;
    let (mut pairs, mut open) = (Vec::new(), Vec::new());
    for (offset, token) in (0..).zip(tokens) {
        let TokenKind::Punctuator(punctuator) = token.kind else { continue };
        match punctuator {
            LeftParenthesis => open.push((offset, RightParenthesis)),
            LeftBracket => open.push((offset, RightBracket)),
            LeftBrace => open.push((offset, RightBrace)),
            RightParenthesis | RightBracket | RightBrace => {
                let (opener, wanted) = open.pop()?;
                if wanted != punctuator || open.len() >= DEEPEST_NESTING {
                    return None;
                }
                pairs.extend([opener, offset]);
            }
            _ => {}
        }
    }
    open.is_empty().then_some(pairs)
}
