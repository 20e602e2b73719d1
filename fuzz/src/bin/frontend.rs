//! Any source gets messages, or CIR that is valid and stays so through the passes.
//!
//! The first byte chooses the language and the side, as the `seed` script spells it.
#![no_main]

use chevronc_cir::{Dialect, Offload, Side, Target};
use chevronc_diagnostics::SourceText;
use chevronc_fuzz::{mutate_words, names_a_path, on_large_stack, passes, run_passes};
use chevronc_sema::tree;
use chevronc_syntax::preprocessor::{self, Device, Input, Options};
use chevronc_syntax::{Arena, Language};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const PRELUDE: &str = include_str!("prelude.h");
const TRACE: &str = include_str!("../../../tests/language/trace.h");

fuzz_target!(|bytes: &[u8]| if let Some((&kind, source)) = bytes.split_first()
    && !names_a_path(source)
{
    let (language, side) = match kind {
        b'c' => (Language::C, Side::Host),
        b'u' => (Language::Cuda, Side::Host),
        b'h' => (Language::Hip, Side::Host),
        b'd' => (Language::Cuda, Side::Device),
        _ => (Language::Cxx, Side::Host),
    };
    on_large_stack(|| compile(source, language, side));
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_words(buffer, size, most, seed)
});

fn compile(source: &[u8], language: Language, side: Side) {
    let is_device = side == Side::Device;
    let device = is_device.then(|| Device::Nvptx { architecture: "sm_70".into() });
    // The real headers would take most of each run's time.
    let bundled_headers = |name: &str| Some(if name == "trace.h" { TRACE } else { "" });
    let options = Options { device, bundled_headers, ..Options::new(language) };
    let input = Input::new("fuzzed", SourceText::decode([PRELUDE.as_bytes(), source].concat()));
    let (unit, diagnostics) = preprocessor::preprocess(&input, &options);
    if !passes(&unit.sources, &diagnostics) {
        return;
    }
    let arena = Arena::default();
    let options = chevronc_sema::Options {
        side: if is_device { tree::Side::Device } else { tree::Side::Host },
        ..Default::default()
    };
    let (program, diagnostics) = chevronc_sema::analyze(&unit, &arena, options);
    if !passes(&unit.sources, &diagnostics) {
        return;
    }
    let target = if is_device { Target::new("nvptx64-nvidia-cuda") } else { Target::host() };
    let dialect = if language == Language::Hip { Dialect::Hip } else { Dialect::Cuda };
    let options = chevronc_cirgen::Options {
        offload: language.is_gpu().then(|| Offload::new(dialect, side)),
        exceptions: true,
        ..chevronc_cirgen::Options::new("fuzzed", target)
    };
    if let Ok(mut generated) = chevronc_cirgen::generate(&program, &options) {
        if let Err(violations) = chevronc_cir::verify(&generated.module) {
            panic!("the generated CIR is invalid: {:?}", violations[0]);
        }
        run_passes(&mut generated.module);
    }
}
