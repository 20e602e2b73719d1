//! The preprocessor: a main file and its flags become a [`Unit`], or the text that `-E` prints.
//!
//! Lexemes come from a stack of open files, unless a macro has left some in `pending`. Each file
//! here adds one part of the work to [`Preprocessor`].

mod builtin_macro;
mod cache;
mod condition;
mod conditional;
mod contraction;
mod cxx_library;
mod define;
mod directive;
mod expand;
mod features;
mod header_run;
mod include;
mod macros;
mod missing_header;
mod options;
mod packing;
mod pragma;
mod predefined;
mod print;
mod search;
mod stamp;
mod substitute;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

pub(crate) use contraction::Contraction;

pub use cache::HeaderCache;
pub(crate) use cache::UnsavedRun;
use chevronc_diagnostics::{Diagnostic, Location, Severity, SourceMap, Warning};
pub use cxx_library::CxxLibrary;
pub use header_run::HeaderRun;
pub use options::{BundledHeaders, Device, Input, MacroFlag, Options, Prelude};
pub use print::{Printed, TextStyle, print};
pub use search::Header;

use crate::diag;
use crate::lexer::{Kind, Lexeme, Marks};
use crate::symbol::Interner;
use crate::unit::{Language, Standard, Unit};

/// How deep macro arguments, and parentheses in `#if`, may nest.
const NESTING_LIMIT: usize = 256;
const ERROR_LIMIT: usize = 1000;

/// Preprocesses one side of a source file. After an error the unit is not worth parsing.
pub fn preprocess(input: &Input, options: &Options) -> (Unit, Vec<Diagnostic>) {
    let ((), preprocessor) = run(input, options, Preprocessor::read_tokens);
    let Preprocessor { symbols, sources, language, standard, diagnostics, headers, pragmas, output, .. } =
        preprocessor;
    let unit = Unit {
        contraction_changes: contraction::changes(&output.tokens, &output.contraction_pragmas),
        tokens: output.tokens,
        symbols,
        sources,
        headers: headers.on_disk,
        header_runs: output.runs,
        unsaved_runs: output.unsaved_runs,
        language,
        standard,
        symbol_pragmas: pragmas.on_symbols,
        setting_changes: output.setting_changes,
        warning_changes: output.warning_changes,
    };
    (unit, diagnostics)
}

/// The lines of the main file that conditionals leave out, each run without the directives around it.
pub fn skipped_lines(input: &Input, options: &Options) -> Vec<Range<u32>> {
    let ((), Preprocessor { skipped, sources, .. }) = run(input, options, Preprocessor::read_tokens);
    let line = |location| sources.position(location).line;
    skipped.into_iter().map(|range| line(range.start) + 1..line(range.end)).collect()
}

/// Lets `consume` read the whole unit, and starts over if it turns out to be HIP.
fn run<'a, T>(
    input: &Input,
    options: &'a Options,
    consume: impl Fn(&mut Preprocessor<'a>) -> T,
) -> (T, Preprocessor<'a>) {
    let mut language = options.language;
    loop {
        let mut preprocessor = Preprocessor::new(input, options, language);
        let result = consume(&mut preprocessor);
        if preprocessor.stop != Some(Stop::RestartAsHip) {
            return (result, preprocessor);
        }
        language = Language::Hip;
    }
}

/// Who wrote a file. It decides which macros the file sees, and whether it is warned about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    User,
    /// Found through `-isystem`.
    ThirdParty,
    /// The C and C++ libraries' headers, and the predefined macros.
    Platform,
    /// A bundled header.
    Library,
}

/// Why a unit is not read to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    FatalError,
    RestartAsHip,
}

struct Preprocessor<'a> {
    options: &'a Options,
    language: Language,
    standard: Standard,
    symbols: Interner,
    sources: SourceMap,
    reserved_words: tokens::ReservedWords,
    diagnostics: Vec<Diagnostic>,
    error_count: usize,
    stop: Option<Stop>,
    headers: search::Headers,
    /// The file being read, and under it those that wait for it to end.
    file: include::OpenFile,
    waiting_files: Vec<include::OpenFile>,
    /// The `-include` files that have yet to be read.
    forced_includes: std::slice::Iter<'a, std::path::PathBuf>,
    macros: macros::Macros,
    /// Lexemes to be read before the file goes on, last first.
    pending: Vec<Lexeme>,
    expansion: expand::Progress,
    pragmas: pragma::Pragmas,
    /// In the main file, from each directive whose branch is not taken to the next directive that counts.
    skipped: Vec<Range<Location>>,
    next_counter: u32,
    output: tokens::Output,
    run: Option<header_run::OpenRun>,
    /// Absent once the cache is of no more use to this unit.
    chain: Option<cache::Chain<'a>>,
}

impl<'a> Preprocessor<'a> {
    fn new(input: &Input, options: &'a Options, language: Language) -> Self {
        let stated = options.standard.filter(|standard| standard.is_cxx() == language.is_cxx());
        let standard = stated.unwrap_or(Standard::default_for(language));
        let mut symbols = Interner::default();
        let mut sources = SourceMap::default();
        let reserved_words = tokens::ReservedWords::new(standard, &mut symbols);
        let mut preprocessor = Self {
            options,
            language,
            standard,
            reserved_words,
            diagnostics: Vec::new(),
            error_count: 0,
            stop: None,
            headers: search::Headers::new(options, language),
            file: include::OpenFile::empty(&mut sources, standard),
            waiting_files: Vec::new(),
            forced_includes: options.forced_includes.iter(),
            macros: macros::Macros::new(&mut symbols),
            pending: Vec::new(),
            expansion: expand::Progress::default(),
            pragmas: pragma::Pragmas::new(options.warnings),
            skipped: Vec::new(),
            next_counter: 0,
            output: tokens::Output::new(options.warnings),
            run: None,
            chain: None,
            symbols,
            sources,
        };
        preprocessor.define_builtin_macros();
        preprocessor.open_unit(input);
        preprocessor
    }

    /// The next lexeme of the unit, with directives obeyed and macros expanded.
    #[inline(always)]
    fn next(&mut self) -> Lexeme {
        loop {
            let lexeme = self.next_expanded();
            match lexeme.kind {
                Kind::Directive => self.directive(lexeme),
                Kind::Identifier(name) if name == self.macros.pragma_operator => self.pragma_operator(lexeme),
                Kind::End if self.close_file() => {}
                _ => return lexeme,
            }
        }
    }

    /// The next lexeme as it was written, or as an expansion left it.
    #[inline(always)]
    fn next_unexpanded(&mut self) -> Lexeme {
        if self.stop.is_some() {
            return self.end_marker();
        }
        while let Some(lexeme) = self.pending.pop() {
            match lexeme.kind {
                Kind::MacroEnd(index) => self.macros.end_expansion(index),
                _ => return lexeme,
            }
        }
        self.expansion.resume_file();
        self.file.lexer.next(&mut self.symbols)
    }

    fn end_marker(&self) -> Lexeme {
        Lexeme { kind: Kind::End, location: self.file.lexer.location(), marks: Marks::empty() }
    }

    /// Lets `read` consume `lexemes`, followed by `End`, and drops what it leaves.
    fn reading<T>(&mut self, lexemes: &[Lexeme], read: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.pending.len();
        self.pending.push(self.end_marker());
        self.pending.extend(lexemes.iter().rev());
        let result = read(self);
        while self.pending.len() > depth && self.stop.is_none() {
            self.next_unexpanded();
        }
        result
    }

    /// Takes the next lexeme if `is_wanted` accepts it. An `End` must never be lost, so that
    /// nothing reads past the line or argument that it ends.
    fn take_if(
        &mut self,
        next: fn(&mut Self) -> Lexeme,
        is_wanted: impl FnOnce(Lexeme) -> bool,
    ) -> Option<Lexeme> {
        let lexeme = next(self);
        if !lexeme.is_end() && is_wanted(lexeme) {
            return Some(lexeme);
        }
        self.pending.push(lexeme);
        None
    }

    fn spelling(&self, lexeme: Lexeme) -> &str {
        lexeme.spelling(&self.symbols)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.stop.is_some() {
            return;
        }
        self.spoil_run();
        self.error_count += usize::from(diagnostic.is_error());
        let is_fatal = diagnostic.severity == Severity::Fatal;
        self.diagnostics.push(diagnostic);
        if is_fatal {
            self.stop = Some(Stop::FatalError);
        } else if self.error_count == ERROR_LIMIT {
            self.report(diag::PreprocessorLimit(diag::Excess::Errors(ERROR_LIMIT)).fatal_at(None));
        }
    }

    /// Reports a warning, unless the user cannot change the file that it is about.
    fn warn(&mut self, warning: Warning, diagnostic: Diagnostic) {
        if self.file.origin == Origin::User {
            self.warn_anywhere(warning, diagnostic);
        }
    }

    fn warn_anywhere(&mut self, warning: Warning, diagnostic: Diagnostic) {
        self.spoil_run();
        if let Some(severity) = self.pragmas.warnings.severity(Some(warning)) {
            self.report(Diagnostic { severity, warning: Some(warning), ..diagnostic });
        }
    }
}
