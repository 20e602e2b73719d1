//! Unit tests, and the helpers that read and print their modules.

mod building;
mod layout;
mod text;
mod verifier;

use crate::{Locations, Module, parse, print};

const ALIASES: &str = "!s32i = !cir.int<s, 32> !u8i = !cir.int<u, 8> !u64i = !cir.int<u, 64> ";

/// Reads `text`, in which the common integer aliases are defined.
fn module(text: &str) -> Module {
    parse("test.cir", &format!("{ALIASES}\n{text}")).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// Prints a module, having checked that the text reads back to itself.
fn printed(module: &Module, locations: Locations) -> String {
    let text = print(module, locations);
    let again = parse("printed.cir", &text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(print(&again, locations), text);
    text
}
