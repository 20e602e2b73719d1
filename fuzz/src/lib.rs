//! What the fuzzers share. A finding is a panic, a hang, or a broken promise about CIR.

mod mutate;

use std::sync::Once;

use chevronc_cir::{Module, Stage};
use chevronc_diagnostics::{Colour, Diagnostic, Renderer, SourceMap};
use chevronc_passes::{Image, PassError, Pipeline};
pub use mutate::mutate_words;

/// As much as the driver gives the compiler.
const STACK_SIZE: usize = 256 << 20;

pub fn on_large_stack(work: impl FnOnce()) {
    static SIGNAL_STACK: Once = Once::new();
    SIGNAL_STACK.call_once(give_signals_a_stack);
    stacker::grow(STACK_SIZE, work);
}

/// Without one, libFuzzer could not save the input that overflows the stack.
fn give_signals_a_stack() {
    let room = Vec::leak(vec![0_u8; 1 << 20]);
    let stack = libc::stack_t { ss_sp: room.as_mut_ptr().cast(), ss_flags: 0, ss_size: room.len() };
    // SAFETY: the room is never freed, and nothing else uses it.
    assert_eq!(unsafe { libc::sigaltstack(&stack, std::ptr::null_mut()) }, 0);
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
