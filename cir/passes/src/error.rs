//! Why a pass gave up.

use chevronc_cir::Location;

use crate::Pass;

#[derive(Clone, Debug, thiserror::Error)]
pub enum PassError {
    /// The program asks for something that cannot be done. The location's file is a name in the module.
    #[error("{message}")]
    Input { message: String, location: Option<Location> },
    /// A file that an option names cannot be read.
    #[error("cannot open file '{path}': {reason}")]
    Unreadable { path: String, reason: String },
    /// Our bug: the verifier rejects what a pass made.
    #[error("the pass '{pass}' broke the IR: {message}")]
    Broken { pass: Pass, message: String, location: Option<Location> },
}

impl PassError {
    pub(crate) fn at(location: Location, message: impl Into<String>) -> PassError {
        PassError::Input { message: message.into(), location: location.is_known().then_some(location) }
    }

    pub(crate) fn relocated(mut self, relocate: impl FnOnce(Location) -> Location) -> PassError {
        if let PassError::Input { location, .. } | PassError::Broken { location, .. } = &mut self {
            *location = location.map(relocate);
        }
        self
    }

    pub fn location(&self) -> Option<Location> {
        match self {
            PassError::Input { location, .. } | PassError::Broken { location, .. } => *location,
            PassError::Unreadable { .. } => None,
        }
    }
}
