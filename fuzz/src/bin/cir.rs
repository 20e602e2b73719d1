//! Any text gets an error, or is a module. A valid one reads back as it prints, and stays valid through the passes.
#![no_main]

use chevronc_cir::{Locations, parse, print, verify};
use chevronc_fuzz::{mutate_words, on_large_stack, run_passes};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|text: &[u8]| on_large_stack(|| read(&String::from_utf8_lossy(text))));

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_words(buffer, size, most, seed)
});

fn read(text: &str) {
    let Some(mut module) = parse("fuzzed", text).ok().filter(|module| verify(module).is_ok()) else { return };
    let printed = print(&module, Locations::Hidden);
    let reread =
        parse("fuzzed", &printed).unwrap_or_else(|error| panic!("printed CIR does not read back: {error:?}"));
    assert!(print(&reread, Locations::Hidden) == printed, "printed CIR reads back as something else");
    run_passes(&mut module);
}
