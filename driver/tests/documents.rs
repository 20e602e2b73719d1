//! Keeps the outputs that the documents quote true.
//!
//! In a `console` block, each line that starts with `$ ` is run, and must print the lines after it. A line of `...`
//! stands for any number of lines. A block whose opening fence names a file, as in `cpp mistake.hip`, is saved first.

use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

use crate::support::{Finished, Workspace, repository};

/// A reader's clone, as far as the documents use it.
fn clone_of_samples() -> Workspace {
    let workspace = Workspace::with(&[]);
    let entries = WalkDir::new(repository().join("samples")).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(repository()).unwrap();
        workspace.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    workspace
}

/// Both output streams, as a terminal shows them.
fn run(workspace: &Workspace, command: &str) -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_chevronc")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
    Finished::run(workspace.command("sh", "-c").arg(format!("exec 2>&1; {command}")).env("PATH", path)).stdout
}

fn matches(quoted: &[&str], printed: &[&str]) -> bool {
    match quoted.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Returns how many commands the document has.
fn check(document: &Path) -> usize {
    let (text, workspace) = (fs::read_to_string(document).unwrap(), clone_of_samples());
    let mut commands = 0;
    for block in text.split("\n```").skip(1).step_by(2) {
        let (fence, contents) = block.split_once('\n').unwrap_or((block, ""));
        if let Some((_, file)) = fence.split_once(' ') {
            workspace.write(file, format!("{contents}\n"));
        }
        let transcript = format!("\n{contents}");
        for exchange in transcript.split("\n$ ").skip(1).filter(|_| fence == "console") {
            let lines: Vec<_> = exchange.trim_end().lines().collect();
            let printed = run(&workspace, lines[0]);
            let is_true = matches(&lines[1..], &printed.lines().collect::<Vec<_>>());
            assert!(is_true, "{} quotes\n$ {exchange}\n\nbut it prints\n{printed}", document.display());
            commands += 1;
        }
    }
    commands
}

#[test]
fn every_quoted_output_is_what_its_command_prints() {
    let files =
        [repository().to_owned(), repository().join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let documents = paths.filter(|path| path.extension().is_some_and(|end| end == "md"));
    assert!(documents.map(|document| check(&document)).sum::<usize>() >= 15);
}
