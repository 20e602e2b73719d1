//! Turns bytes into tokens, and tokens into syntax. Internal to chevronc.
