//! Tests of the lexer and the preprocessor.

mod against_clang;
mod cache;
mod errors;
mod features;
mod headers;
mod tokens;

use chevronc_diagnostics::{Colour, Diagnostic, Renderer, SourceMap, SourceText};

use super::{Input, Options, preprocess};
use crate::{Language, TokenKind, Unit};

fn input(source: impl AsRef<[u8]>) -> Input {
    Input::new("test.cu", SourceText::decode(source.as_ref().to_vec()))
}

fn cuda() -> Options {
    Options::new(Language::Cuda)
}

/// The unit of a source that must draw no diagnostic.
fn unit(input: &Input, options: &Options) -> Unit {
    let (unit, diagnostics) = preprocess(input, options);
    assert_eq!(headings(&unit.sources, &diagnostics), [""; 0]);
    unit
}

fn spellings(unit: &Unit) -> Vec<&str> {
    let tokens = unit.tokens.iter().filter(|token| token.kind != TokenKind::End);
    tokens.map(|token| token.kind.spelling(&unit.symbols)).collect()
}

fn expanded(source: impl AsRef<[u8]>, options: &Options) -> String {
    spellings(&unit(&input(source), options)).join(" ")
}

/// The first line of each diagnostic.
fn headings(sources: &SourceMap, diagnostics: &[Diagnostic]) -> Vec<String> {
    let renderer = Renderer::new(sources, Colour::Never);
    let heading = |text: String| text.lines().find(|line| !line.starts_with("In file")).unwrap().to_owned();
    diagnostics.iter().map(|diagnostic| heading(renderer.render(diagnostic))).collect()
}

fn messages(source: impl AsRef<[u8]>) -> Vec<String> {
    let (unit, diagnostics) = preprocess(&input(source), &cuda());
    headings(&unit.sources, &diagnostics)
}
