//! The passes on CIR texts. What the resulting code computes is tested with whole programs, in the driver.

mod convention;
mod cpu;
mod flatten;
mod registration;
mod target;

use chevronc_cir::{Locations, Module, Stage, parse, print, verify};

use crate::{Options, PassError, Pipeline};

const HOST: &str = "x86_64-unknown-linux-gnu";
const NVPTX: &str = "nvptx64-nvidia-cuda";
const AMDGPU: &str = "amdgcn-amd-amdhsa";
const SPIRV: &str = "spirv64-amd-amdhsa";

const ALIASES: &str = "!void = !cir.void !s8i = !cir.int<s, 8> !u8i = !cir.int<u, 8> !s16i = !cir.int<s, 16> \
    !s32i = !cir.int<s, 32> !u32i = !cir.int<u, 32> !s64i = !cir.int<s, 64> !u64i = !cir.int<u, 64> \
    !s128i = !cir.int<s, 128> !f = !cir.float !d = !cir.double !ld = !cir.long_double<!cir.f80> \
    !p = !cir.ptr<!s32i>";

/// A module's text before it is wrapped in `module { }`.
#[derive(Clone, Copy)]
struct Source<'a> {
    triple: &'a str,
    hip: bool,
    device: bool,
    aliases: &'a str,
}

impl<'a> Source<'a> {
    fn host() -> Self {
        Source { triple: HOST, hip: true, device: false, aliases: "" }
    }

    fn device(triple: &'a str) -> Self {
        Source { triple, hip: triple != NVPTX, device: true, aliases: "" }
    }

    fn with(self, aliases: &'a str) -> Self {
        Source { aliases, ..self }
    }

    fn module(self, symbols: &str) -> Module {
        let Source { triple, hip, device, aliases } = self;
        let text = format!(
            "{ALIASES} {aliases} module @test attributes {{cir.lowering_lang_options = \
             #cir.lowering_lang_options<exceptions = false, cuda = true, cuda_is_device = {device}, hip = {hip}, \
             gpu_rdc = false>, cir.stage = #cir.stage<source>, cir.triple = \"{triple}\"}} {{\n{symbols}\n}}"
        );
        let module = parse("test.cir", &text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        verify(&module).map(drop).unwrap_or_else(|violations| panic!("{violations:?} in\n{text}"));
        module
    }

    fn try_lower(self, symbols: &str, stage: Stage) -> Result<Module, PassError> {
        let mut module = self.module(symbols);
        Pipeline::new(&Options::default()).run_to(&mut module, stage).map(|()| module)
    }

    fn lower(self, symbols: &str, stage: Stage) -> String {
        text_of(&self.try_lower(symbols, stage).unwrap_or_else(|error| panic!("{error}")))
    }
}

fn text_of(module: &Module) -> String {
    print(module, Locations::Hidden)
}

/// Checks that `text` has these fragments, in this order.
#[track_caller]
fn assert_has(text: &str, fragments: &[&str]) {
    let mut rest = text;
    for fragment in fragments {
        let (_, after) =
            rest.split_once(fragment).unwrap_or_else(|| panic!("no `{fragment}` in its place in\n{text}"));
        rest = after;
    }
}
