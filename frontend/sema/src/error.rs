//! Errors as values.
//!
//! An error travels up to the nearest statement or declaration, which reports it, or to a template
//! deduction, which drops it. A name whose declaration failed is bound to [`Entity::Invalid`], so one
//! mistake gives one message.

use chevronc_diagnostics::{Diagnostic, Location, Warning};
use chevronc_syntax::SyntaxError;
use rustc_hash::FxHashSet;

use crate::prelude::*;

const UNSUPPORTED: &str = " are not supported";

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub(crate) enum Error {
    New(Box<Diagnostic>),
    /// Nobody will read why, so nothing was put into words.
    Rejected,
    /// The cause has been reported already.
    Reported,
    /// The expression depends on a template parameter, so it has no type or value yet.
    Dependent,
    /// The pattern being expanded names a pack with no elements, so it stands for nothing.
    EmptyPack,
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

macro_rules! bail {
    ($sema:expr, $at:expr, $($message:tt)+) => {
        return Err(match $sema.context.errors.is_quiet() {
            true => $crate::error::Error::Rejected,
            false => $sema.error($at, format!($($message)+)),
        })
    };
}
pub(crate) use bail;

impl Error {
    pub fn with_note(self, location: Location, message: impl Into<String>) -> Self {
        self.map(|diagnostic| diagnostic.with_note(location, message))
    }

    pub fn with_help(self, message: impl Into<String>) -> Self {
        self.map(|diagnostic| diagnostic.with_help(message))
    }

    fn map(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        match self {
            Self::New(diagnostic) => change(*diagnostic).into(),
            other => other,
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::New(Box::new(diagnostic))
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
    pub fn tentatively<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_errors(ErrorMode::Substitution, work)
    }

    /// A type as messages spell it, with its quotes.
    pub fn quoted(&self, ty: Type) -> String {
        if self.context.errors.is_quiet() {
            return String::new();
        }
        format!("'{}'", self.program.display_type(ty))
    }

    pub fn error(&self, at: TokenId, message: impl Into<String>) -> Error {
        if self.context.errors.is_quiet() {
            return Error::Rejected;
        }
        Diagnostic::error(self.location(at), message).into()
    }

    /// `feature` is a plural, such as "graphs".
    pub fn unsupported(&self, at: TokenId, feature: &str, instead: &str) -> Error {
        self.error(at, format!("{feature}{UNSUPPORTED}")).with_help(instead)
    }

    pub fn conflict(&self, at: TokenId, message: String, previous: TokenId) -> Error {
        self.error(at, message).with_note(self.location(previous), "previous declaration is here")
    }

    pub fn warn(&mut self, warning: Warning, at: TokenId, message: impl Into<String>) {
        let is_wanted = !self.context.errors.is_substitution();
        if let Some(diagnostic) = self.program.unit.warning(warning, at, message).filter(|_| is_wanted) {
            self.emit(diagnostic);
        }
    }

    pub fn report(&mut self, error: Error) {
        self.reports.error_count += usize::from(!matches!(error, Error::EmptyPack));
        match error {
            Error::New(diagnostic) => self.emit(*diagnostic),
            Error::Reported | Error::EmptyPack => {}
            Error::Rejected => {
                let at = self.location(self.usage.latest_item);
                self.emit(Diagnostic::error(at, "this is not valid with these template arguments"));
            }
            Error::Dependent => {
                let message = "a template parameter is used where its value must already be known";
                self.emit(Diagnostic::error(self.location(self.scopes.last_template_head), message));
            }
        }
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
        absent.unwrap_or(Error::New(error.diagnostic))
    }

    fn emit(&mut self, diagnostic: Diagnostic) {
        // A missing feature is named once, however often the program uses it.
        let place = diagnostic.location.filter(|_| !diagnostic.message.ends_with(UNSUPPORTED));
        if self.reports.seen.insert((place, diagnostic.message.clone())) {
            self.reports.errors_emitted += usize::from(diagnostic.is_error());
            if self.check_limit(Limit::Errors, self.reports.errors_emitted, self.usage.latest_item).is_ok() {
                let diagnostic = self.with_instantiation_notes(diagnostic);
                self.reports.diagnostics.push(diagnostic);
            }
        }
    }
}
