//! A message to the user, as plain data.

use crate::{Location, Warning};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// What the user has asked to be told.
    Remark,
    Warning,
    Error,
    /// An error after which nothing more can be understood, such as a missing header.
    Fatal,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub location: Option<Location>,
    pub message: String,
    pub notes: Vec<Note>,
    /// The warning that this is, though a flag may have made it an error.
    pub warning: Option<Warning>,
    /// The name of the error in its catalogue.
    pub name: Option<&'static str>,
    /// It names a missing feature, which is said once however often the file uses it.
    pub is_once_per_file: bool,
}

/// More about a diagnostic. With a location it points at related code; without one it says what to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    pub location: Option<Location>,
    pub message: String,
    /// The name of the error that the note quotes, such as the one that ruled out a template.
    pub name: Option<&'static str>,
}

impl Note {
    pub fn new(location: impl Into<Option<Location>>, message: impl Into<String>) -> Self {
        Self { location: location.into(), message: message.into(), name: None }
    }
}

impl Diagnostic {
    pub fn new(
        severity: Severity,
        location: impl Into<Option<Location>>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            severity,
            location: location.into(),
            message: message.into(),
            notes: Vec::new(),
            warning: None,
            name: None,
            is_once_per_file: false,
        }
    }

    pub fn error(location: impl Into<Option<Location>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, location, message)
    }

    pub fn warning(location: impl Into<Option<Location>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, location, message)
    }

    pub fn fatal(location: impl Into<Option<Location>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Fatal, location, message)
    }

    #[must_use]
    pub fn with_note(mut self, location: Location, message: impl Into<String>) -> Self {
        self.notes.push(Note::new(location, message));
        self
    }

    #[must_use]
    pub fn with_help(mut self, message: impl Into<String>) -> Self {
        self.notes.push(Note::new(None, message));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity >= Severity::Error
    }
}
