//! `--emit-c`: the files' stubs, handles, shadows, registration and launches as one C program.
//!
//! The program has a small model of the runtime and no device code, so it needs only a C compiler. Its `main` makes
//! each launch once, with zeros for arguments, and the model prints the steps.

mod declarations;
mod launches;
mod spelling;

use std::collections::HashMap;
use std::fmt::Write;

use chevronc_cir::Dialect;

use self::spelling::{Identifiers, comment};
use super::compilation::Compilation;
use super::model::Explanation;
use crate::failure::Failure;

/// Written with HIP's prefix.
const RUNTIME: &str = include_str!("runtime.c");

/// A kernel's names in the C program.
struct Kernel {
    /// The `typedef` of its function type.
    ty: String,
    stub: String,
    handle: Option<String>,
    /// A zero for each parameter.
    zeros: Vec<String>,
}

/// A symbol, and its file if no other can name it.
type Key<'e> = (Option<&'e str>, &'e str);

struct Writer<'e> {
    text: String,
    dialect: Dialect,
    identifiers: Identifiers,
    kernels: Vec<Kernel>,
    /// Positions in `kernels`, by each symbol of a kernel.
    positions: HashMap<Key<'e>, usize>,
    shadows: HashMap<(&'e str, &'e str), String>,
}

/// `hosts` and `files` are in step.
pub fn render(hosts: &[&Compilation], files: &[Explanation]) -> Result<String, Failure> {
    let dialect = hosts[0].dialect();
    if hosts.iter().any(|host| host.dialect() != dialect) {
        return Err(Failure::usage("--emit-c needs files that are all CUDA or all HIP")
            .with_help("choose one with -x cuda or -x hip"));
    }
    let mut writer = Writer {
        text: String::new(),
        dialect,
        identifiers: Identifiers::default(),
        kernels: Vec::new(),
        positions: HashMap::new(),
        shadows: HashMap::new(),
    };
    writer.prelude(files);
    for (host, file) in hosts.iter().zip(files) {
        writer.declarations(&host.account, file);
    }
    files.iter().for_each(|file| writer.registration(file));
    writer.main(files);
    Ok(writer.text)
}

impl<'e> Writer<'e> {
    fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "{}", line.as_ref()).unwrap();
    }

    fn prelude(&mut self, files: &[Explanation]) {
        let names: Vec<_> = files.iter().map(|file| file.file.as_str()).collect();
        self.line(comment(&format!("What the kernels of {} become on the host, as C", names.join(", "))));
        self.line(format!("// {}", files[0].summary));
        self.line("// Any C compiler builds this. It has no device code, so it prints the steps and runs no kernel's body.\n");
        let entries: usize = files.iter().map(|file| file.kernels.len() + file.variables.len()).sum();
        // It leaves room for the reader's own experiments.
        let runtime = RUNTIME.replace("REGISTRY_SIZE", &(entries + 16).to_string());
        self.text += &runtime.replace("hip", self.dialect.into());
    }

    /// The kernel that `symbol` means in `file`, if one of the files defines it.
    fn kernel(&self, file: &'e Explanation, symbol: &'e str) -> Option<&Kernel> {
        let own = self.positions.get(&(Some(file.file.as_str()), symbol));
        own.or(self.positions.get(&(None, symbol))).map(|&position| &self.kernels[position])
    }
}

impl Kernel {
    fn stub_address(&self) -> String {
        format!("(const void *){}", self.stub)
    }

    /// What the runtime knows the kernel by.
    fn key(&self) -> String {
        self.handle.as_ref().map_or_else(|| self.stub_address(), |handle| format!("&{handle}"))
    }
}
