//! The flags that say what is linked, and into what.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgMatches, Args};

use super::positioned;
use crate::backend::Backend;

#[derive(Args, Debug)]
#[command(next_help_heading = "Linking")]
pub struct LinkFlags {
    /// Link a library. The vendors' runtimes stand for chevronc's
    #[arg(short = 'l', value_name = "LIBRARY")]
    libraries: Vec<OsString>,
    /// Look for libraries in FOLDER
    #[arg(short = 'L', value_name = "FOLDER")]
    pub library_folders: Vec<PathBuf>,
    /// Make a shared library
    #[arg(long = "shared")]
    pub is_shared: bool,
    /// Make a static library
    #[arg(long = "lib", conflicts_with = "is_shared")]
    is_archive: bool,
    /// Make the object of nvcc's device link, which is empty: the last link joins device code too
    #[arg(long = "dlink", alias = "device-link", conflicts_with = "is_archive")]
    is_device_link: bool,
    /// Pass OPTION to the linker; so does -Wl,OPTION
    #[arg(long = "Xlinker", value_name = "OPTION")]
    linker_options: Vec<OsString>,
    /// Link OpenMP's library if another compiler's objects need it. Sources still run on one thread
    #[arg(long)]
    fopenmp: bool,
    /// The code generator for sources that are linked or run
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    backend: Backend,
}

#[derive(Clone, Debug)]
pub struct Linking {
    pub product: Product,
    /// In the order of the command line.
    pub parts: Vec<Part>,
    pub library_folders: Vec<PathBuf>,
    pub has_openmp: bool,
    pub backend: Backend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Executable,
    SharedLibrary,
    Archive,
    DeviceLink,
}

#[derive(Clone, Debug)]
pub enum Part {
    /// The index of one of the invocation's inputs.
    Input(usize),
    Library(OsString),
    LinkerOption(OsString),
}

impl LinkFlags {
    pub fn linking(&self, matches: &ArgMatches) -> Linking {
        let inputs = matches.indices_of("inputs").into_iter().flatten().zip((0..).map(Part::Input));
        let libraries = positioned(matches, "libraries", &self.libraries);
        let options = positioned(matches, "linker_options", &self.linker_options);
        let mut parts: Vec<_> = inputs
            .chain(libraries.map(|(at, library)| (at, Part::Library(library.clone()))))
            .chain(options.map(|(at, option)| (at, Part::LinkerOption(option.clone()))))
            .collect();
        parts.sort_by_key(|&(position, _)| position);
        Linking {
            product: self.product(),
            parts: parts.into_iter().map(|(_, part)| part).collect(),
            library_folders: self.library_folders.clone(),
            has_openmp: self.fopenmp,
            backend: self.backend,
        }
    }

    fn product(&self) -> Product {
        match self {
            Self { is_device_link: true, .. } => Product::DeviceLink,
            Self { is_archive: true, .. } => Product::Archive,
            Self { is_shared: true, .. } => Product::SharedLibrary,
            _ => Product::Executable,
        }
    }
}
