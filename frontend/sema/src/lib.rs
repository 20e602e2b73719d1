//! Turns syntax into a typed tree. Internal to chevronc.
