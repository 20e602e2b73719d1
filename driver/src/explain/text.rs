//! An explanation as text: a paragraph for each kernel, table, device variable and use.

use std::fmt::Write;

use super::model::{
    Binding, Explanation, Kernel, Outcome, Role, Table, Use, UseKind, Variable, VariableOutcome, VariableUse,
};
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

/// The texts of several files, each under its name.
pub fn under_names<'a>(texts: impl ExactSizeIterator<Item = (&'a str, String)>) -> String {
    let is_alone = texts.len() == 1;
    let titled = texts
        .map(|(file, text)| if is_alone { text } else { format!("==> {} <==\n{text}", printable(file)) });
    titled.collect::<Vec<_>>().join("\n")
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
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn paragraphs(explanation: &Explanation) -> Vec<Paragraph> {
    let mut paragraphs: Vec<_> = explanation.kernels.iter().map(kernel).collect();
    paragraphs.extend(explanation.tables.iter().map(table));
    paragraphs.extend(explanation.uses.iter().map(mention));
    paragraphs.extend(explanation.variables.iter().map(variable));
    paragraphs.extend(explanation.variable_uses.iter().map(variable_use));
    paragraphs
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
    facts.extend(reasons::linkage(kernel).map(|linkage| fact("linkage", linkage)));
    let registration = match (&kernel.registration, &kernel.stub) {
        (Some(registration), _) => {
            let role = if registration.address.role == Role::Handle { "handle" } else { "stub" };
            format!("its {role}, by {}", registration.function)
        }
        (None, Some(_)) if kernel.is_defined => registered_as(kernel.alias_of.as_deref()),
        (None, Some(_)) => registered_elsewhere(kernel.defined_in.as_deref()),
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

fn registered_as(original: Option<&str>) -> String {
    original.map_or("not under this name".into(), |name| format!("as '{name}', which it is another name for"))
}

fn registered_elsewhere(file: Option<&str>) -> String {
    format!("not here, but by {}", file.unwrap_or("the file that defines it"))
}

fn variable(variable: &Variable) -> Paragraph {
    let mut facts = vec![fact("shadow", format!("@{}", variable.shadow))];
    facts.extend(variable.pointer.as_ref().map(|pointer| fact("pointer", format!("@{pointer}"))));
    facts.push(fact("device name", &variable.device_name));
    let plural = if variable.size == 1 { "" } else { "s" };
    facts.extend(variable.is_defined.then(|| fact("size", format!("{} byte{plural}", variable.size))));
    let registration = match (&variable.registration, &variable.binding) {
        (Some(registration), _) => format!("its shadow, by {}", registration.function),
        _ if variable.is_defined => registered_as(variable.alias_of.as_deref()),
        (_, Binding::Shadow) => registered_elsewhere(variable.defined_in.as_deref()),
        (_, Binding::KeptBy(file)) => format!("not for this file: {file} shares it only with -fgpu-rdc"),
        (_, Binding::HostSymbolOf(file)) => format!("no: what {file} defines is no device variable"),
        (_, Binding::Unknown) => "not here; a file that defines it shares it only with -fgpu-rdc".into(),
    };
    facts.push(fact("registered", registration));
    let heading = format!("{}: __{}__ variable '{}'", variable.place, variable.kind, variable.name);
    Paragraph { heading, source: None, facts, why: None }
}

fn variable_use(it: &VariableUse) -> Paragraph {
    let becomes = match it.becomes {
        VariableOutcome::LookUp => "a look-up in the runtime",
        VariableOutcome::Shadow => "the shadow",
        VariableOutcome::ManagedPointer => "a load of the pointer",
    };
    let mut facts = vec![fact("becomes", becomes)];
    facts.extend(lines("CIR", it.cir.iter().cloned()));
    let heading = format!("{}: {}, in '{}'", it.place, it.what, it.within);
    Paragraph { heading, source: Some(it.source.clone()), facts, why: Some(it.why) }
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
