//! The names of the device library, and its 16-bit floats.
