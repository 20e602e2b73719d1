//! What the fuzzers share. A finding is a panic, a hang, or a broken promise about CIR.

mod mutate;

use std::thread;

use chevronc_cir::{Module, Stage};
use chevronc_diagnostics::{Colour, Diagnostic, Renderer, SourceMap};
use chevronc_passes::{Image, PassError, Pipeline};
pub use mutate::mutate_words;

/// As much as the driver gives the compiler.
const STACK_SIZE: usize = 256 << 20;

pub fn on_large_stack(work: impl FnOnce() + Send) {
    thread::scope(|scope| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).map(drop))
        .unwrap();
}

/// Whether a source might include a file by a path of its own, outside the folders of headers.
pub fn names_a_path(source: &[u8]) -> bool {
    source.windows(2).any(|pair| matches!(pair, b"\"/" | b"</" | b"./"))
}

/// Renders the first few messages, and says whether the input has passed.
pub fn passes(sources: &SourceMap, diagnostics: &[Diagnostic]) -> bool {
    let renderer = Renderer::new(sources, Colour::Never);
    diagnostics.iter().take(3).for_each(|diagnostic| drop(renderer.render(diagnostic)));
    !diagnostics.iter().any(Diagnostic::is_error)
}

/// The passes either refuse a valid module with a message, or keep it valid. They run the verifier themselves.
pub fn run_passes(module: &mut Module) {
    let options = chevronc_passes::Options { image: Image::External, ..Default::default() };
    if let Err(error @ PassError::Broken { .. }) = Pipeline::new(&options).run_to(module, Stage::Flat) {
        panic!("{error}");
    }
}
