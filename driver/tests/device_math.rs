//! The device's math functions.
