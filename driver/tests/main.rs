//! Tests of the `chevronc` binary, as its users call it. They form one program, so that it links once.

mod back_ends;
mod checking;
mod command_line;
mod constants;
mod convention;
mod documents;
mod exceptions;
mod explain;
mod golden;
mod gpu;
mod headers;
mod ill_formed;
mod interop;
mod kernel_abi;
mod language;
mod layout;
mod linking;
mod mangling;
mod opt;
mod page;
mod programs;
mod random;
mod running;
mod standard_library;
mod support;
mod trace;
