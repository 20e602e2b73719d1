//! The flags that choose a C++ library.

use std::path::{Path, PathBuf};

use chevronc_syntax::preprocessor::CxxLibrary;
use clap::Args;

use crate::image::toolkit;

#[derive(Args, Debug)]
#[command(next_help_heading = "Source")]
pub struct ToolchainFlags {
    /// Use the newest libstdc++ that is installed under FOLDER
    #[arg(long, value_name = "FOLDER", value_parser = newest_under)]
    gcc_toolchain: Option<CxxLibrary>,
    /// Use the libstdc++ that belongs to this compiler, or to the compilers in this folder
    #[arg(long, alias = "compiler-bindir", value_name = "COMPILER")]
    ccbin: Option<PathBuf>,
    /// Do not look for libstdc++'s headers; so does -nostdinc++
    #[arg(long)]
    no_cxx_headers: bool,
}

impl ToolchainFlags {
    pub fn cxx_library(&self) -> Option<CxxLibrary> {
        if self.no_cxx_headers {
            return None;
        }
        let chosen = self.gcc_toolchain.clone().or_else(|| library_of(self.ccbin.as_ref()?));
        chosen.or_else(CxxLibrary::of_system)
    }
}

fn newest_under(folder: &str) -> Result<CxxLibrary, String> {
    let prefix = std::path::absolute(folder).map_err(|error| error.to_string())?;
    CxxLibrary::all_under(&prefix)
        .pop()
        .ok_or_else(|| "it has no headers of libstdc++ in include or lib/gcc".into())
}

/// A compiler that has no library of its own, as clang or a wrapper, uses the system's.
fn library_of(compiler: &Path) -> Option<CxxLibrary> {
    let is_bare_name = compiler.parent() == Some(Path::new("")) && !compiler.is_dir();
    let named = if is_bare_name { toolkit::on_path(compiler.to_str()?)? } else { compiler.into() };
    let program = if named.is_dir() { named.join("g++") } else { named };
    // Debian's `g++` is a link to `x86_64-linux-gnu-g++-12`.
    let real = program
        .canonicalize()
        .or_else(|_| program.parent().unwrap_or(&program).canonicalize().map(|bin| bin.join("g++")))
        .ok()?;
    let mut libraries = CxxLibrary::all_under(real.parent()?.parent()?);
    let name = real.file_name()?.to_string_lossy();
    let version = name.rsplit_once("g++-").or(name.rsplit_once("gcc-")).map(|(_, version)| version);
    let is_meant = |library: &CxxLibrary| {
        version.is_some_and(|version| format!("{}.", library.version).starts_with(&format!("{version}.")))
    };
    match libraries.iter().rposition(is_meant) {
        Some(position) => Some(libraries.swap_remove(position)),
        None => libraries.pop(),
    }
}
