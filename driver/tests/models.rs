//! The GPUs that the CPU device plays.
