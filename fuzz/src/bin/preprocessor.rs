//! Any bytes become tokens or messages, and so does the text of `-E`.
#![no_main]

use chevronc_diagnostics::SourceText;
use chevronc_fuzz::{mutate_words, names_a_path, on_large_stack, passes};
use chevronc_syntax::Language;
use chevronc_syntax::preprocessor::{self, Input, Options, TextStyle};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

/// What every `#include` finds.
const HEADER: &str = "#ifndef GUARD\n#define GUARD(x) #x x##x\n#endif\n";

fuzz_target!(|source: &[u8]| if !names_a_path(source) {
    on_large_stack(|| preprocess(source));
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_words(buffer, size, most, seed)
});

fn preprocess(source: &[u8]) {
    let language = if source.len().is_multiple_of(2) { Language::C } else { Language::Cuda };
    let options = Options { bundled_headers: |_| Some(HEADER), detects_hip: true, ..Options::new(language) };
    let input = Input::new("fuzzed", SourceText::decode(source.to_vec()));
    let (unit, diagnostics) = preprocessor::preprocess(&input, &options);
    if passes(&unit.sources, &diagnostics) {
        let printed = preprocessor::print(&input, &options, TextStyle::WithLineMarkers);
        passes(&printed.sources, &printed.diagnostics);
    }
}
