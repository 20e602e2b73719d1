//! Errors as values.
//!
//! An error travels up to the nearest statement or declaration, which reports it, or to a template
//! deduction, which drops it. A name whose declaration failed is bound to [`Entity::Invalid`], so one
//! mistake gives one message. What each error says is in [`crate::diag`].

use chevronc_diagnostics::{Diagnostic, Location, Spell, Warning};
use chevronc_syntax::SyntaxError;
use rustc_hash::FxHashSet;

use crate::diag::Problem;
use crate::prelude::*;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub(crate) enum Error {
    New(Box<Report>),
    /// The parser has put it into words already.
    Syntax(Box<Diagnostic>),
    /// Nobody will read why, so the cause was not kept.
    Rejected,
    /// The cause has been reported already.
    Reported,
    /// The expression depends on a template parameter, so it has no type or value yet.
    Dependent,
    /// The pattern being expanded names a pack with no elements, so it stands for nothing.
    EmptyPack,
}

/// An error that has not been put into words.
#[derive(Debug)]
pub(crate) struct Report {
    at: TokenId,
    pub problem: Problem,
    /// One without a place is advice.
    notes: Vec<(Option<TokenId>, Note)>,
}

impl Report {
    fn new(at: TokenId, problem: impl Into<Problem>) -> Self {
        Self { at, problem: problem.into(), notes: Vec::new() }
    }

    fn to_diagnostic(&self, program: &Program) -> Diagnostic {
        let mut diagnostic =
            self.problem.named().to_diagnostic(Some(program.unit.location(self.at)), program);
        let notes = self.notes.iter().map(|(at, note)| chevronc_diagnostics::Note {
            location: at.map(|at| program.unit.location(at)),
            message: note.spell(program),
            name: if let Note::FailedSubstitution(cause) = note { Some(cause.named().name()) } else { None },
        });
        // The catalogue's advice comes last.
        diagnostic.notes.splice(0..0, notes);
        diagnostic.is_once_per_file = matches!(self.problem, Problem::Unsupported(_));
        diagnostic
    }
}

/// What becomes of an error in the code being analysed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ErrorMode {
    Report,
    /// It only rules out a template. What GNU C++ lets pass elsewhere must fail here, since programs test for it.
    Substitution,
    /// The same, but a note will say why.
    ExplainedSubstitution,
    /// It only shows that a conversion does not exist.
    Probe,
}

impl ErrorMode {
    pub fn is_quiet(self) -> bool {
        matches!(self, Self::Substitution | Self::Probe)
    }

    pub fn is_substitution(self) -> bool {
        matches!(self, Self::Substitution | Self::ExplainedSubstitution)
    }
}

/// Returns an error of the catalogue. Its fields are not even computed if nobody will read them.
macro_rules! bail {
    ($sema:expr, $at:expr, $problem:expr $(,)?) => {
        return Err(match $sema.context.errors.is_quiet() {
            true => $crate::error::Error::Rejected,
            false => $sema.error($at, $problem),
        })
    };
}
pub(crate) use bail;

impl Error {
    pub fn with_note(self, at: TokenId, note: Note) -> Self {
        self.followed_by(Some(at), note)
    }

    pub fn with_help(self, advice: Note) -> Self {
        self.followed_by(None, advice)
    }

    fn followed_by(mut self, at: Option<TokenId>, note: Note) -> Self {
        if let Self::New(report) = &mut self {
            report.notes.push((at, note));
        }
        self
    }
}

#[derive(Default)]
pub(crate) struct Reports {
    pub diagnostics: Vec<Diagnostic>,
    /// Several instances of a template often make the same mistake.
    seen: FxHashSet<(Option<Location>, String)>,
    /// Repeats included.
    pub error_count: usize,
    /// Repeats left out.
    errors_emitted: usize,
}

impl<'a> Sema<'a> {
    pub fn location(&self, at: TokenId) -> Location {
        self.program.unit.location(at)
    }

    pub fn with_errors<T>(&mut self, errors: ErrorMode, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(Context { errors, ..self.context }, work)
    }

    /// Runs `work` in a SFINAE context.
    pub fn in_sfinae_context<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_errors(ErrorMode::Substitution, work)
    }

    pub fn error(&self, at: TokenId, problem: impl Into<Problem>) -> Error {
        if self.context.errors.is_quiet() {
            return Error::Rejected;
        }
        Error::New(Box::new(Report::new(at, problem)))
    }

    /// An error that points at an earlier declaration.
    pub fn conflict(&self, at: TokenId, problem: impl Into<Problem>, previous: TokenId) -> Error {
        self.error(at, problem).with_note(previous, Note::PreviousDeclaration)
    }

    pub fn warn(&mut self, warning: Warning, at: TokenId, text: impl Spell<Program<'a>>) {
        if self.context.errors.is_substitution() {
            return;
        }
        if let Some(diagnostic) = self.program.unit.warning(warning, at, text.spell(&self.program)) {
            self.emit(diagnostic);
        }
    }

    pub fn report(&mut self, error: Error) {
        self.reports.error_count += usize::from(!matches!(error, Error::EmptyPack));
        let report = match error {
            Error::New(report) => *report,
            Error::Rejected => Report::new(self.usage.latest_item, diag::SubstitutionFailure),
            Error::Dependent => Report::new(self.scopes.last_template_head, diag::DependentValue),
            Error::Syntax(diagnostic) => return self.emit(*diagnostic),
            Error::Reported | Error::EmptyPack => return,
        };
        self.emit(report.to_diagnostic(&self.program));
    }

    /// Reports a failure, so that the caller can carry on with what follows.
    pub fn recover<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// Silences later uses of what a broken item would have declared.
    pub fn syntax_error(&mut self, error: SyntaxError, item: TokenRange) -> Error {
        let absent = self.absent_feature_in(item, &error.declared);
        for symbol in error.declared {
            self.declare_invalid(symbol, item.start);
        }
        absent.unwrap_or(Error::Syntax(error.diagnostic))
    }

    fn emit(&mut self, diagnostic: Diagnostic) {
        let place = diagnostic.location.filter(|_| !diagnostic.is_once_per_file);
        if self.reports.seen.insert((place, diagnostic.message.clone())) {
            self.reports.errors_emitted += usize::from(diagnostic.is_error());
            if self.check_limit(Limit::Errors, self.reports.errors_emitted, self.usage.latest_item).is_ok() {
                let diagnostic = self.with_instantiation_notes(diagnostic);
                self.reports.diagnostics.push(diagnostic);
            }
        }
    }
}
