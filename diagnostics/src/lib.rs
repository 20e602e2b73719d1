//! Source files, locations, and how a message is shown. Internal to chevronc.

mod catalogue;
mod diagnostic;
mod render;
mod source_map;
mod source_text;
#[cfg(test)]
mod tests;
mod warning;

pub use catalogue::{NamedError, Spell};
pub use diagnostic::{Diagnostic, Note, Severity};
pub use render::{Colour, Place, Renderer};
pub use source_map::{ExpansionId, Extent, FileId, Layer, Location, Position, RecentLine, SourceMap};
pub use source_text::SourceText;
pub use warning::{Warning, WarningLevels};
