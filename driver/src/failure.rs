//! The ways in which a command ends early, and their exit statuses.

use chevronc_diagnostics::{Diagnostic, Renderer, SourceMap};

use crate::console;

pub const BUG_HELP: &str = "this is a bug in chevronc; please report it with the command and its input";

#[derive(Debug)]
pub enum Failure {
    /// The input has errors, and they have been shown. Status 1.
    Reported,
    /// An error that belongs to no source line, such as a file that cannot be read. Status 1.
    Error(Diagnostic),
    /// The command line is wrong. Status 2.
    Usage(Diagnostic),
    /// Nothing is wrong and nothing is left to do, as after `--help` or once a pipe's reader has gone. Status 0.
    Done,
}

impl Failure {
    pub fn error(message: impl Into<String>) -> Self {
        Self::Error(Diagnostic::error(None, message))
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(Diagnostic::error(None, message))
    }

    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        match self {
            Self::Error(diagnostic) => Self::Error(diagnostic.with_help(help)),
            Self::Usage(diagnostic) => Self::Usage(diagnostic.with_help(help)),
            Self::Reported | Self::Done => self,
        }
    }

    /// Shows the message, if there is one, and returns the exit status.
    pub fn announce(self) -> u8 {
        if let Self::Error(diagnostic) | Self::Usage(diagnostic) = &self {
            let sources = SourceMap::default();
            console::show(&Renderer::new(&sources, console::colour()).render(diagnostic));
        }
        match self {
            Self::Done => 0,
            Self::Reported | Self::Error(_) => 1,
            Self::Usage(_) => 2,
        }
    }
}

/// What the system says about a failed call, without Rust's "(os error 2)".
pub fn reason(error: &std::io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
