//! Response files: `@FILE` stands for the arguments in that file.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use chevronc_diagnostics::SourceText;

use crate::failure::Failure;
use crate::image::read_file;

const DEPTH_LIMIT: usize = 32;

/// As in gcc, `@NAME` is an ordinary argument if there is no such file.
pub fn expand(arguments: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    let mut expanded = Vec::new();
    expand_into(&mut expanded, arguments, 0).map(|()| expanded)
}

/// The arguments in a file, with those of the files that it names.
pub fn read(file: &Path) -> Result<Vec<OsString>, Failure> {
    let mut expanded = Vec::new();
    read_into(&mut expanded, file, 0).map(|()| expanded)
}

/// Parts `text` as a shell does, but expands nothing. `origin` names it in a message.
pub fn split(text: &[u8], origin: &str) -> Result<Vec<OsString>, Failure> {
    let words = shlex::bytes::split(text);
    let words = words.ok_or_else(|| Failure::usage(format!("a quote is not closed in '{origin}'")))?;
    Ok(words.into_iter().map(OsString::from_vec).collect())
}

fn expand_into(expanded: &mut Vec<OsString>, arguments: Vec<OsString>, depth: usize) -> Result<(), Failure> {
    for argument in arguments {
        let file = argument.as_bytes().strip_prefix(b"@").map(|name| Path::new(OsStr::from_bytes(name)));
        match file.filter(|file| file.exists()) {
            Some(file) => read_into(expanded, file, depth)?,
            None => expanded.push(argument),
        }
    }
    Ok(())
}

fn read_into(expanded: &mut Vec<OsString>, file: &Path, depth: usize) -> Result<(), Failure> {
    let name = file.to_string_lossy();
    if depth == DEPTH_LIMIT {
        return Err(Failure::usage(format!(
            "response files are nested more than {DEPTH_LIMIT} deep in '{name}'"
        )));
    }
    let text = SourceText::decode(read_file(file)?);
    let lines = text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    expand_into(expanded, split(&lines.collect::<Vec<_>>().join(&b'\n'), &name)?, depth + 1)
}
