//! Recognises the use of a macro, collects its arguments, and queues its expansion to be read again.

use std::ops::Range;

use chevronc_diagnostics::Diagnostic;
use smallvec::SmallVec;

use super::macros::{Form, MacroId};
use super::{NESTING_LIMIT, Preprocessor};
use crate::diag;
use crate::lexer::{Kind, Lexeme, Marks};
use crate::token::Punctuator;

/// Limits on the lexemes that macros produce, so that one which doubles at each step ends in an error.
const LEXEMES_PER_USE: usize = 1 << 21;
/// A unit may have one more for each of its bytes.
const LEXEMES_PER_UNIT: usize = 1 << 22;
const LONGEST_MADE_TOKEN: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Progress {
    produced_in_use: usize,
    produced_in_unit: usize,
    depth: usize,
    /// The white space before a macro that expanded to nothing, for the next lexeme.
    spacing: Marks,
    pub is_collecting_arguments: bool,
    /// In an `#if`, whose tokens go no further.
    pub is_in_condition: bool,
    /// Empty lists with room in them, so that an expansion allocates nothing.
    spare_lists: Vec<Vec<Lexeme>>,
}

impl Progress {
    #[inline]
    pub fn resume_file(&mut self) {
        self.produced_in_use = 0;
    }

    fn spare_list(&mut self) -> Vec<Lexeme> {
        self.spare_lists.pop().unwrap_or_default()
    }

    fn keep_list(&mut self, mut list: Vec<Lexeme>) {
        if list.capacity() > 0 {
            list.clear();
            self.spare_lists.push(list);
        }
    }
}

#[derive(Default)]
pub(super) struct Arguments {
    pub lexemes: Vec<Lexeme>,
    pub each: SmallVec<[Argument; 4]>,
    /// Whether the call had no comma before its variable arguments: `f(a)` rather than `f(a,)`.
    pub omits_variable_part: bool,
}

/// Ranges of [`Arguments::lexemes`].
pub(super) struct Argument {
    pub written: Range<usize>,
    /// Filled in at first need.
    expanded: Option<Range<usize>>,
}

impl Arguments {
    fn end_argument(&mut self) {
        let start = self.each.last().map_or(0, |previous| previous.written.end);
        self.each.push(Argument { written: start..self.lexemes.len(), expanded: None });
    }
}

impl Preprocessor<'_> {
    /// The next lexeme that is no use of a macro.
    #[inline(always)]
    pub(super) fn next_expanded(&mut self) -> Lexeme {
        loop {
            let mut lexeme = self.next_unexpanded();
            lexeme.marks |= std::mem::take(&mut self.expansion.spacing);
            match self.expandable(&mut lexeme) {
                Some(id) if self.expand(id, lexeme) => {}
                _ => return lexeme,
            }
        }
    }

    /// All of `lexemes` with their macros expanded.
    pub(super) fn expand_all(&mut self, lexemes: &[Lexeme]) -> Vec<Lexeme> {
        self.reading(lexemes, |this| {
            std::iter::from_fn(|| this.take_if(Self::next_expanded, |_| true)).collect()
        })
    }

    /// The range that holds an argument with its macros expanded.
    pub(super) fn expanded_argument(&mut self, arguments: &mut Arguments, index: usize) -> Range<usize> {
        let Argument { written, expanded } = &mut arguments.each[index];
        let lexemes = &mut arguments.lexemes;
        let range = expanded.get_or_insert_with(|| {
            let argument = &lexemes[written.clone()];
            let Some(first_macro) = argument.iter().find(|&&lexeme| self.macros.named_by(lexeme).is_some())
            else {
                return written.clone();
            };
            let result = self.nested(*first_macro, |this| this.expand_all(argument));
            let start = lexemes.len();
            lexemes.extend(result);
            start..lexemes.len()
        });
        range.clone()
    }

    /// Runs a step that may expand further macros on the native stack.
    pub(super) fn nested<T>(&mut self, cause: Lexeme, step: impl FnOnce(&mut Self) -> T) -> T {
        self.expansion.depth += 1;
        if self.expansion.depth > NESTING_LIMIT {
            let error = diag::PreprocessorLimit(diag::Excess::ArgumentDepth(NESTING_LIMIT));
            self.report(error.fatal_at(cause.location));
        }
        let result = step(self);
        self.expansion.depth -= 1;
        result
    }

    /// Counts lexemes that a macro is about to produce, and returns whether it may.
    pub(super) fn may_produce(&mut self, count: usize, cause: Lexeme) -> bool {
        self.expansion.produced_in_use += count;
        self.expansion.produced_in_unit += count;
        let (limit, scope) = match self.expansion {
            Progress { produced_in_use: LEXEMES_PER_USE.., .. } => (LEXEMES_PER_USE, "one use"),
            Progress { produced_in_unit: produced @ LEXEMES_PER_UNIT.., .. }
                if produced - LEXEMES_PER_UNIT > self.sources.byte_count() =>
            {
                (LEXEMES_PER_UNIT, "one file")
            }
            _ => return true,
        };
        let error = diag::PreprocessorLimit(diag::Excess::Expansion(limit, scope.into()));
        self.report(error.fatal_at(self.sources.expansion_point(cause.location)));
        false
    }

    /// Stops `#` and `##` from doubling the length of one token without end.
    pub(super) fn check_made_token(&mut self, text: &str, cause: Lexeme) {
        if text.len() > LONGEST_MADE_TOKEN {
            let error = diag::PreprocessorLimit(diag::Excess::TokenLength(LONGEST_MADE_TOKEN));
            self.report(error.fatal_at(self.sources.expansion_point(cause.location)));
        }
    }

    /// The macro that `lexeme` may expand. A name met inside its own expansion is painted instead.
    #[inline]
    fn expandable(&self, lexeme: &mut Lexeme) -> Option<MacroId> {
        let id = self.macros.named_by(*lexeme)?;
        if self.macros.get(id).is_expanding {
            lexeme.marks |= Marks::PAINTED;
        }
        (!lexeme.marks.contains(Marks::PAINTED)).then_some(id)
    }

    /// Returns false if `name` stays as it is, because it names a function-like macro and no `(` follows.
    #[inline(never)]
    fn expand(&mut self, id: MacroId, name: Lexeme) -> bool {
        let mut arguments = Arguments::default();
        match self.macros.get(id).form {
            Form::Object => {}
            Form::Builtin(builtin) => {
                let kind = self.nested(name, |this| this.builtin_value(builtin, name));
                self.pending.push(name.replaced_by(kind));
                return true;
            }
            Form::Function(ref parameters) => {
                let (count, is_variadic) = (parameters.names.len(), parameters.is_variadic);
                if self.take_if(Self::next_unexpanded, |next| next.is(Punctuator::LeftParenthesis)).is_none()
                {
                    return false;
                }
                match self.arguments(name, count, is_variadic) {
                    Ok(collected) => arguments = collected,
                    Err(error) => {
                        let note = format!("macro '{}' defined here", self.spelling(name));
                        self.report(error.with_note(self.macros.get(id).location, note));
                        return true;
                    }
                }
            }
        }
        let mut replacement = self.expansion.spare_list();
        self.replace(id, name, &mut arguments, &mut replacement);
        match replacement.first_mut() {
            Some(first) => first.set_spacing(name.marks),
            None => self.expansion.spacing = name.marks & Marks::SPACING,
        }
        let end = self.macros.begin_expansion(id);
        self.pending.push(name.replaced_by(end));
        self.pending.extend(replacement.iter().rev());
        self.expansion.keep_list(replacement);
        self.expansion.keep_list(arguments.lexemes);
        true
    }

    /// Reads what follows the `(` of a macro that has `count` parameters.
    fn arguments(&mut self, name: Lexeme, count: usize, is_variadic: bool) -> Result<Arguments, Diagnostic> {
        let was_collecting = std::mem::replace(&mut self.expansion.is_collecting_arguments, true);
        let arguments = self.split_arguments(if is_variadic { count } else { usize::MAX });
        self.expansion.is_collecting_arguments = was_collecting;

        let mut arguments = arguments.ok_or_else(|| diag::UnterminatedMacroCall.at(name.location))?;
        if arguments.lexemes.is_empty() && arguments.each.len() == 1 && count == usize::from(is_variadic) {
            arguments.each.clear();
        }
        if is_variadic && arguments.each.len() + 1 == count {
            arguments.omits_variable_part = true;
            arguments.end_argument();
        }
        match arguments.each.len().cmp(&count) {
            std::cmp::Ordering::Equal => Ok(arguments),
            std::cmp::Ordering::Less => Err(diag::TooFewMacroArguments.at(name.location)),
            std::cmp::Ordering::Greater => Err(diag::TooManyMacroArguments.at(name.location)),
        }
    }

    /// Splits at commas into at most `most` arguments. Returns `None` if the `)` is missing.
    fn split_arguments(&mut self, most: usize) -> Option<Arguments> {
        let mut arguments = Arguments { lexemes: self.expansion.spare_list(), ..Arguments::default() };
        let mut depth = 0usize;
        loop {
            let mut lexeme = self.take_if(Self::next_unexpanded, |_| true)?;
            match lexeme.kind {
                Kind::Directive => {
                    self.directive(lexeme);
                    continue;
                }
                Kind::Punctuator(Punctuator::Comma) if depth == 0 && arguments.each.len() + 1 < most => {
                    arguments.end_argument();
                    continue;
                }
                Kind::Punctuator(Punctuator::RightParenthesis) if depth == 0 => {
                    arguments.end_argument();
                    return Some(arguments);
                }
                Kind::Punctuator(Punctuator::RightParenthesis) => depth -= 1,
                Kind::Punctuator(Punctuator::LeftParenthesis) => depth += 1,
                // The expansion that this name is part of may end before the arguments do.
                _ => _ = self.expandable(&mut lexeme),
            }
            lexeme.marks -= Marks::STARTS_LINE;
            arguments.lexemes.push(lexeme);
        }
    }
}
