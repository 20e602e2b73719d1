//! Writes the rules that tell `make` and ninja which files a result was made from.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use chevronc_syntax::preprocessor::Header;
use indexmap::IndexSet;

use crate::failure::Failure;
use crate::flags::{DependencyFlags, Invocation};
use crate::input::Input;
use crate::output::{self, Destination};

/// The files that went into one result.
#[derive(Default)]
pub struct Prerequisites {
    sources: Vec<PathBuf>,
    headers: IndexSet<PathBuf>,
}

impl Prerequisites {
    /// Each source comes with the headers that it included.
    pub fn of<'a>(
        units: impl IntoIterator<Item = (&'a Input, &'a [Header])>,
        flags: &DependencyFlags,
    ) -> Self {
        let mut all = Self::default();
        for (source, headers) in units {
            all.sources.extend((!source.is_standard_input()).then(|| source.path.clone()));
            let listed = headers.iter().filter(|header| flags.cover_system_headers() || !header.is_system);
            all.headers.extend(listed.map(|header| header.path.clone()));
        }
        all
    }

    /// For `-MD`. `result` is the rule's target and gives its file a name, unless flags say otherwise.
    pub fn write_beside(&self, result: &Path, invocation: &Invocation) -> Result<(), Failure> {
        let flags = &invocation.dependencies;
        let file = flags.rule_file.clone().unwrap_or_else(|| result.with_extension("d"));
        invocation.inputs.iter().try_for_each(|input| output::refuse_to_overwrite(&file, input))?;
        Destination::named(&file).write(&self.rule(result, flags)?)
    }

    pub fn rule(&self, result: &Path, flags: &DependencyFlags) -> Result<Vec<u8>, Failure> {
        let mut targets: Vec<_> = flags.targets.iter().map(|target| target.as_bytes().to_vec()).collect();
        targets.extend(escape_all(&flags.target_files)?);
        if targets.is_empty() {
            targets.push(escape(result)?);
        }
        let headers = escape_all(&self.headers)?;
        let prerequisites = [escape_all(&self.sources)?, headers.clone()].concat().join(&b" \\\n  "[..]);
        let mut rule = [&targets.join(&b' ')[..], b": ", &prerequisites, b"\n"].concat();
        for header in headers.iter().filter(|_| flags.has_empty_rules) {
            rule.extend([b"\n", &header[..], b":\n"].concat());
        }
        Ok(rule)
    }
}

fn escape_all<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Result<Vec<Vec<u8>>, Failure> {
    files.into_iter().map(|file| escape(file)).collect()
}

/// In the way that both `make` and ninja read.
fn escape(file: &Path) -> Result<Vec<u8>, Failure> {
    let mut escaped = Vec::new();
    for &byte in file.strip_prefix(".").unwrap_or(file).as_os_str().as_bytes() {
        match byte {
            b'\n' | b'\r' => return Err(Failure::error(format!("a rule for make cannot name {file:?}"))),
            b'$' => escaped.push(b'$'),
            b'#' | b':' => escaped.push(b'\\'),
            b' ' | b'\t' => {
                // Backslashes are special only before a blank.
                let backslashes = escaped.iter().rev().take_while(|&&byte| byte == b'\\').count();
                escaped.extend(std::iter::repeat_n(b'\\', backslashes + 1));
            }
            _ => {}
        }
        escaped.push(byte);
    }
    Ok(escaped)
}
