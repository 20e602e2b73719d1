//! What the page's script is given: for each file its source, and the CIR and LLVM IR of each dialect and side.

use std::thread;

use chevronc_cir::{Dialect, Line, Module, Side};
use chevronc_cirgen::KernelAddress;
use indexmap::IndexSet;
use serde::Serialize;

use super::links::{Link, Links};
use super::symbols;
use crate::explain::compilation::{Compilation, Subject};
use crate::explain::model::Explanation;
use crate::explain::{Unit, survey};
use crate::stack;

/// A position of the dialect switch: its name, and how it compiles the host side.
type Mode = (&'static str, Dialect, KernelAddress);

const MODES: [Mode; 3] = [
    ("hip", Dialect::Hip, KernelAddress::Handle),
    ("cuda", Dialect::Cuda, KernelAddress::Handle),
    ("bug", Dialect::Hip, KernelAddress::Stub),
];

#[derive(Serialize)]
pub struct Data {
    /// The mode that the command line compiles the first file in.
    mode: &'static str,
    files: Vec<File>,
    /// Rows name their texts by position here, since most lines recur in several listings.
    texts: Vec<String>,
}

#[derive(Serialize)]
struct File {
    name: String,
    source: Vec<Row>,
    hosts: Vec<View>,
    devices: Vec<View>,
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

/// A line's text, the file, line and column that it came from, its symbol, 1 if it is the user's code, its operation,
/// and the operation whose instructions do its work. A source line has the file that it stands in for its symbol.
type Row = [usize; 8];

/// One file in one mode.
struct Attempt {
    name: &'static str,
    subject: Subject,
    compiled: Result<Compilation, String>,
    explanation: Option<Explanation>,
}

struct Gatherer<'a> {
    subject: &'a Subject,
    texts: &'a mut IndexSet<String>,
    /// The user's files that some code came from.
    files: IndexSet<String>,
}

pub fn gather(units: &[Unit]) -> Data {
    let (dialect, address) = (units[0].host.dialect(), units[0].host.kernel_address);
    let mut modes = MODES.to_vec();
    if address.is_handle() != address.loads_stub() {
        modes.push(("half", Dialect::Hip, address));
    }
    let own = modes.iter().find(|mode| mode.1 == dialect && (dialect == Dialect::Cuda || mode.2 == address));
    let mode = own.expect("the modes cover every way to compile").0;

    let in_dialect = |unit: &Unit, dialect| unit.subject.translated(unit.host.dialect(), dialect);
    let mut hosts = Vec::new();
    for unit in units {
        let subjects = modes.iter().map(|it| (it.0, in_dialect(unit, it.1).with_kernel_address(it.2)));
        hosts.push(compile_all(subjects, Side::Host));
    }
    (0..modes.len()).for_each(|mode| explain_together(hosts.iter_mut().map(|attempts| &mut attempts[mode])));

    let mut texts = IndexSet::from([String::new()]);
    let mut files = Vec::new();
    for (unit, hosts) in units.iter().zip(hosts) {
        let subjects = [Dialect::Hip, Dialect::Cuda].map(|it| (it.into(), in_dialect(unit, it).for_gpu(it)));
        let name = unit.host.module.name.clone();
        let gatherer = Gatherer { subject: &unit.subject, texts: &mut texts, files: [name.clone()].into() };
        files.push(gatherer.file(name, hosts, compile_all(subjects.into_iter(), Side::Device)));
    }
    Data { mode, files, texts: texts.into_iter().collect() }
}

fn compile_all(subjects: impl Iterator<Item = (&'static str, Subject)>, side: Side) -> Vec<Attempt> {
    let compile = |(name, subject): (_, Subject)| {
        move || Attempt { name, compiled: subject.quietly(side), subject, explanation: None }
    };
    thread::scope(|scope| {
        let threads: Vec<_> = subjects.map(|subject| stack::spawn(scope, compile(subject))).collect();
        threads.into_iter().map(stack::join).collect()
    })
}

fn explain_together<'a>(attempts: impl Iterator<Item = &'a mut Attempt>) {
    let compiled = attempts.filter_map(|it| Some((it.compiled.as_ref().ok()?, &mut it.explanation)));
    let (compilations, slots): (Vec<_>, Vec<_>) = compiled.unzip();
    for (slot, explanation) in slots.into_iter().zip(survey::explain(&compilations)) {
        *slot = Some(explanation);
    }
}

impl Gatherer<'_> {
    fn file(mut self, name: String, mut hosts: Vec<Attempt>, mut devices: Vec<Attempt>) -> File {
        let [host_views, device_views] =
            [&mut hosts, &mut devices].map(|side| side.iter_mut().map(|it| self.view(it)).collect());
        let compilations: Vec<_> =
            hosts.into_iter().chain(devices).filter_map(|it| it.compiled.ok()).collect();
        File { name, source: self.source(&compilations), hosts: host_views, devices: device_views }
    }

    fn view(&mut self, attempt: &mut Attempt) -> View {
        let explanation = attempt.explanation.take();
        let module = attempt.compiled.as_ref().ok().map(|compilation| &compilation.module);
        let (cir, llvm) = match &attempt.compiled {
            Ok(compilation) => self.listings(&attempt.subject, compilation),
            Err(error) => (Err(error.clone()), Err(error.clone())),
        };
        View {
            name: attempt.name,
            target: module.and_then(|module| module.target.cpu.clone()).unwrap_or_else(|| "x86-64".into()),
            symbols: module.map(|module| symbols::describe(module, explanation.as_ref())).unwrap_or_default(),
            explanation,
            cir,
            llvm,
        }
    }

    fn listings(
        &mut self,
        subject: &Subject,
        compilation: &Compilation,
    ) -> (Result<Vec<Row>, String>, Result<Vec<Row>, String>) {
        let (module, links) = (&compilation.module, Links::new(compilation));
        let llvm = links.lower(subject, compilation);
        let folded = llvm.as_ref().map(|llvm| links.folded(module, llvm)).unwrap_or_default();
        let cir = compilation.cir.iter().map(|line| {
            let link = links.of(line);
            self.row(module, line, link, folded.get(&link).copied().unwrap_or(link))
        });
        let cir = cir.collect();
        let llvm = llvm.map(|llvm| {
            llvm.lines.iter().map(|(line, link)| self.row(&llvm.module, line, *link, *link)).collect()
        });
        (Ok(cir), llvm)
    }

    fn row(&mut self, module: &Module, Line { text, origin }: &Line, operation: Link, worker: Link) -> Row {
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
            operation,
            worker,
        ]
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
                rows.push([text, named, position.line as usize, 0, self.text(&file), 1, 0, 0]);
            }
        }
        rows
    }

    fn text(&mut self, text: &str) -> usize {
        self.texts.get_index_of(text).unwrap_or_else(|| self.texts.insert_full(text.to_owned()).0)
    }
}
