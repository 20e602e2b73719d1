//! Device intrinsics, and their code for GPUs.
