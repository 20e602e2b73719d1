//! What the page's script is given: the source, and the CIR and LLVM IR of each dialect and side.

use std::thread;

use chevronc_cir::{Dialect, Line, Module, Side};
use chevronc_cirgen::KernelAddress;
use indexmap::IndexSet;
use serde::Serialize;

use super::symbols;
use crate::explain::compilation::{Compilation, Subject};
use crate::explain::model::Explanation;
use crate::explain::survey;
use crate::stack;

/// The dialect switch: each position's name, and how it compiles the host side.
const MODES: [(&str, Dialect, KernelAddress); 3] = [
    ("hip", Dialect::Hip, KernelAddress::Handle),
    ("cuda", Dialect::Cuda, KernelAddress::Handle),
    ("bug", Dialect::Hip, KernelAddress::Stub),
];

#[derive(Serialize)]
pub struct Data {
    file: String,
    /// The mode that the command line compiles in.
    mode: &'static str,
    source: Vec<Row>,
    hosts: Vec<View>,
    devices: Vec<View>,
    /// Rows name their texts by position here, since most lines recur in several listings.
    texts: Vec<String>,
}

/// One side in one mode.
#[derive(Serialize)]
struct View {
    name: &'static str,
    target: String,
    explanation: Option<Explanation>,
    /// What each symbol is, in words.
    symbols: Vec<(String, String)>,
    /// A listing, or why there is none.
    cir: Result<Vec<Row>, String>,
    llvm: Result<Vec<Row>, String>,
}

/// A line's text, the file, line and column that it came from, its symbol, and 1 if it is the user's code.
/// A source line has the file that it stands in for its symbol.
type Row = [usize; 6];

struct Gatherer<'a> {
    subject: &'a Subject,
    texts: IndexSet<String>,
    /// The user's files that some code came from.
    files: IndexSet<String>,
}

pub fn gather(subject: &Subject, own: &Compilation) -> Data {
    let in_dialect = |dialect| subject.translated(own.dialect(), dialect);
    let hosts =
        MODES.map(|(name, dialect, address)| (name, in_dialect(dialect).with_kernel_address(address)));
    let devices =
        [Dialect::Hip, Dialect::Cuda].map(|dialect| (dialect.into(), in_dialect(dialect).for_gpu(dialect)));

    let file = own.module.name.clone();
    let mut gatherer = Gatherer { subject, texts: [String::new()].into(), files: [file.clone()].into() };
    let mut compilations = Vec::new();
    let mut views = |subjects: &[(&'static str, Subject)], side| -> Vec<View> {
        let compiled = compile_all(subjects, side);
        let views =
            subjects.iter().zip(&compiled).map(|((name, subject), it)| gatherer.view(name, subject, it));
        let views = views.collect();
        compilations.extend(compiled.into_iter().flatten());
        views
    };
    let (hosts, devices) = (views(&hosts, Side::Host), views(&devices, Side::Device));
    let source = gatherer.source(&compilations);

    let is_own = |dialect, address| {
        dialect == own.dialect() && (dialect == Dialect::Cuda || address == own.kernel_address)
    };
    let (mode, ..) =
        *MODES.iter().find(|mode| is_own(mode.1, mode.2)).expect("the modes cover both dialects");
    Data { file, mode, source, hosts, devices, texts: gatherer.texts.into_iter().collect() }
}

fn compile_all(subjects: &[(&str, Subject)], side: Side) -> Vec<Result<Compilation, String>> {
    thread::scope(|scope| {
        let threads: Vec<_> =
            subjects.iter().map(|(_, subject)| stack::spawn(scope, move || subject.quietly(side))).collect();
        threads.into_iter().map(stack::join).collect()
    })
}

impl Gatherer<'_> {
    fn view(
        &mut self,
        name: &'static str,
        subject: &Subject,
        compiled: &Result<Compilation, String>,
    ) -> View {
        let compilation = compiled.as_ref().map_err(String::clone);
        let module = compilation.as_ref().ok().map(|compilation| &compilation.module);
        let host = compiled.as_ref().ok().filter(|compilation| !compilation.module.is_device());
        let explanation = host.map(survey::explain);
        let llvm = compilation.clone().and_then(|compilation| subject.llvm_listing(compilation));
        View {
            name,
            target: module.and_then(|module| module.target.cpu.clone()).unwrap_or_else(|| "x86-64".into()),
            symbols: module.map(|module| symbols::describe(module, explanation.as_ref())).unwrap_or_default(),
            explanation,
            cir: compilation.map(|compilation| self.rows(&compilation.module, &compilation.cir)),
            llvm: llvm.map(|(module, lines)| self.rows(&module, &lines)),
        }
    }

    fn rows(&mut self, module: &Module, lines: &[Line]) -> Vec<Row> {
        let rows = lines.iter().map(|Line { text, origin }| {
            let symbol = origin.symbol.map(|symbol| &module.symbols[symbol]);
            let home = symbol.map(|symbol| &module.names[symbol.location.file]);
            let is_users = home.is_some_and(|file| self.note_file(file));
            [
                self.text(text),
                self.text(&module.names[origin.location.file]),
                origin.location.line as usize,
                origin.location.column as usize,
                self.text(symbol.map_or("", |symbol| symbol.name())),
                is_users.into(),
            ]
        });
        rows.collect()
    }

    /// Returns whether the file is one of the user's.
    fn note_file(&mut self, file: &str) -> bool {
        if self.files.contains(file) {
            return true;
        }
        !file.is_empty()
            && !self.subject.settings.preprocessor.is_system_header(file.as_ref())
            && self.files.insert(file.to_owned())
    }

    fn source(&mut self, compilations: &[Compilation]) -> Vec<Row> {
        let mut rows = Vec::new();
        for file in std::mem::take(&mut self.files) {
            let mut maps = compilations.iter().map(|compilation| &compilation.sources);
            let Some(sources) = maps.find(|sources| sources.has_file(&file)) else { continue };
            for (position, text) in sources.lines(&file) {
                let (text, named) =
                    (self.text(&String::from_utf8_lossy(text)), self.text(sources.name(position.file)));
                rows.push([text, named, position.line as usize, 0, self.text(&file), 1]);
            }
        }
        rows
    }

    fn text(&mut self, text: &str) -> usize {
        self.texts.get_index_of(text).unwrap_or_else(|| self.texts.insert_full(text.to_owned()).0)
    }
}
