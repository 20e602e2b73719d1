//! Source files, locations, and how a message is shown. Internal to chevronc.
