//! The `chevronc` command.

fn main() {}
