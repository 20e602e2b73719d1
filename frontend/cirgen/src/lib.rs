//! Turns the typed tree into CIR. Internal to chevronc.
