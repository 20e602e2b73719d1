//! An explanation as text: a paragraph for each kernel, table and use.

use std::fmt::Write;

use super::model::{Explanation, Kernel, Outcome, Role, Table, Use, UseKind};
use super::reasons;

const LABEL_WIDTH: usize = 12;

pub struct Paragraph {
    pub heading: String,
    pub source: Option<String>,
    /// A label and its value. A value that continues has an empty label.
    pub facts: Vec<(String, String)>,
    pub why: Option<&'static str>,
}

pub fn render(explanation: &Explanation) -> String {
    let mut text = format!("{}\n", explanation.summary);
    let paragraphs = paragraphs(explanation);
    if paragraphs.is_empty() {
        writeln!(text, "\n{} has no kernels and no launches.", printable(&explanation.file)).unwrap();
    }
    for paragraph in paragraphs {
        write_heading(&mut text, &paragraph);
        paragraph.facts.iter().for_each(|(label, value)| write_row(&mut text, label, value));
        paragraph.why.inspect(|why| write_row(&mut text, "why", why));
    }
    text
}

pub fn write_heading(text: &mut String, paragraph: &Paragraph) {
    writeln!(text, "\n{}", printable(&paragraph.heading)).unwrap();
    if let Some(source) = paragraph.source.as_ref().filter(|source| !source.is_empty()) {
        write_row(text, "source", source);
    }
}

pub fn write_row(text: &mut String, label: &str, value: &str) {
    writeln!(text, "  {label:LABEL_WIDTH$} {}", printable(value).trim_end()).unwrap();
}

/// The user's text must not drive the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn paragraphs(explanation: &Explanation) -> Vec<Paragraph> {
    let Explanation { kernels, tables, uses, .. } = explanation;
    kernels.iter().map(kernel).chain(tables.iter().map(table)).chain(uses.iter().map(mention)).collect()
}

fn fact(label: &str, value: impl Into<String>) -> (String, String) {
    (label.into(), value.into())
}

/// One fact of several lines.
fn lines(label: &str, values: impl Iterator<Item = String>) -> impl Iterator<Item = (String, String)> {
    values.enumerate().map(move |(index, value)| fact(if index == 0 { label } else { "" }, value))
}

fn kernel(kernel: &Kernel) -> Paragraph {
    let symbol = |name: &Option<String>| name.as_ref().map_or("none".into(), |name| format!("@{name}"));
    let mut facts = vec![
        fact("stub", symbol(&kernel.stub)),
        fact("handle", symbol(&kernel.handle)),
        fact("device name", &kernel.device_name),
    ];
    if let Some(linkage) = kernel.linkage {
        facts.push(fact("linkage", format!("{linkage}: {}", reasons::linkage(linkage, kernel.is_defined))));
    }
    let registration = match (&kernel.registration, &kernel.stub) {
        (Some(registration), _) => {
            let role = if registration.address.role == Role::Handle { "handle" } else { "stub" };
            format!("its {role}, by {}", registration.function)
        }
        (None, Some(_)) => "not here, but by the file that defines it".into(),
        (None, None) => "not here, as no host code of this file needs it".into(),
    };
    facts.push(fact("registered", registration));
    Paragraph {
        heading: format!("{}: kernel '{}'", kernel.place, kernel.name),
        source: None,
        facts,
        why: None,
    }
}

fn table(table: &Table) -> Paragraph {
    let facts = table.entries.iter().map(|entry| {
        (entry.index.map_or("holds".into(), |index| format!("[{index}]")), entry.address.to_string())
    });
    let noun = if table.entries[0].index.is_some() { "table" } else { "variable" };
    let heading = format!("{}: {noun} '{}'", table.place, table.name);
    Paragraph { heading, source: None, facts: facts.collect(), why: None }
}

fn mention(it: &Use) -> Paragraph {
    let becomes = match (it.kind, it.becomes) {
        (UseKind::DirectLaunch, _) => "a call of the stub",
        (UseKind::IndirectLaunch, Outcome::Stub) => "a call of the pointer",
        (_, Outcome::StubFromHandle) => "a load of the stub, and a call",
        (_, Outcome::Handle) => "the handle",
        (_, Outcome::Stub) => "the stub",
        (_, Outcome::LookUp) => "a look-up in the runtime",
        (_, Outcome::Nothing) => "no code",
    };
    let within = it.within.as_ref().map(|within| format!(", in '{within}'")).unwrap_or_default();
    let mut facts = vec![fact("becomes", becomes)];
    facts.extend(lines("CIR", it.cir.iter().cloned()));
    let label = if it.addresses.len() > 1 { "one of" } else { "pointer" };
    facts.extend(lines(label, it.addresses.iter().map(ToString::to_string)));
    let heading = format!("{}: {}{within}", it.place, it.what);
    Paragraph { heading, source: Some(it.source.clone()), facts, why: Some(it.why) }
}
