//! What a case's comments ask for.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^\s*(?://+|/?\*+)\s*(GOLDEN|DIAGNOSTICS|KEEP|RUN)(?:\s+([\w-]+))?\s*:(.*?)(?:\*/)?\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Debug)]
pub struct Case {
    pub path: PathBuf,
    pub runs: Vec<Run>,
    /// The `RUN:` commands, with the lines that they start on.
    pub script: Vec<(usize, String)>,
}

/// One compilation whose result is compared with a golden.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub name: Option<String>,
    pub expects: Expectation,
    pub flags: Vec<String>,
    /// Patterns for the symbols to compare. With none, everything is compared.
    pub keep: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// The compiler succeeds, and the golden is what it prints.
    Output,
    /// The golden is the errors and warnings, of which there is at least one.
    Diagnostics,
}

struct Directive<'a> {
    line: usize,
    keyword: &'a str,
    name: Option<&'a str>,
    text: String,
}

impl Case {
    pub fn parse(path: &Path, text: &str) -> Result<Case, String> {
        let mut case = Case { path: path.into(), runs: Vec::new(), script: Vec::new() };
        // A directive that was pasted with no-break spaces must not pass for a comment.
        let text = &text.replace('\u{a0}', " ");
        let (keeps, others): (Vec<_>, Vec<_>) =
            directives(text)?.into_iter().partition(|found| found.keyword == "KEEP");
        let at = |directive: &Directive, problem| format!("line {}: {problem}", directive.line);
        for directive in &others {
            case.add(directive).map_err(|problem| at(directive, problem))?;
        }
        if others.is_empty() {
            case.runs.push(Run {
                name: None,
                expects: Expectation::Output,
                flags: Vec::new(),
                keep: Vec::new(),
            });
        }
        for directive in &keeps {
            case.keep(directive).map_err(|problem| at(directive, problem))?;
        }
        Ok(case)
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// The case's whole name is part of it, so that `a.cu` and `a.hip` can stand side by side.
    pub fn golden(&self, run: &Run) -> PathBuf {
        let named =
            run.name.as_ref().map_or_else(|| self.path.clone(), |name| self.path.with_added_extension(name));
        named.with_added_extension("golden")
    }

    fn add(&mut self, directive: &Directive) -> Result<(), String> {
        let name = directive.name.map(str::to_owned);
        let expects = match directive.keyword {
            "GOLDEN" => Expectation::Output,
            "DIAGNOSTICS" => Expectation::Diagnostics,
            _ if name.is_some() => return Err("a RUN line takes no name".into()),
            _ if directive.text.is_empty() => return Err("the RUN line has no command".into()),
            _ => {
                self.script.push((directive.line, directive.text.clone()));
                return Ok(());
            }
        };
        if self.runs.iter().any(|run| run.name == name) {
            return Err(format!(
                "two runs would share a golden; name them apart, as in '{} hip:'",
                directive.keyword
            ));
        }
        self.runs.push(Run { name, expects, flags: words(&directive.text)?, keep: Vec::new() });
        Ok(())
    }

    fn keep(&mut self, directive: &Directive) -> Result<(), String> {
        let patterns = words(&directive.text)?;
        if patterns.is_empty() {
            return Err("KEEP names no function or global".into());
        }
        let applies = |run: &&mut Run| {
            run.expects == Expectation::Output
                && (directive.name.is_none() || directive.name == run.name.as_deref())
        };
        let runs: Vec<_> = self.runs.iter_mut().filter(applies).collect();
        if runs.is_empty() {
            return Err("KEEP applies to no GOLDEN run".into());
        }
        runs.into_iter().for_each(|run| run.keep.extend_from_slice(&patterns));
        Ok(())
    }
}

/// The folder that holds a file, as a path that can be entered.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Splits at spaces, with the shell's quoting and none of its expansions.
pub fn words(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text).ok_or_else(|| format!("a quote is not closed in: {text}"))
}

/// A directive that ends in `\` goes on in the next one, which has the same keyword.
fn directives(text: &str) -> Result<Vec<Directive<'_>>, String> {
    let mut directives: Vec<Directive> = Vec::new();
    let unfinished = |open: &Directive| {
        format!("line {}: the {} line ends in '\\', but nothing continues it", open.line, open.keyword)
    };
    for (line, found) in
        (1..).zip(text.lines()).filter_map(|(line, text)| Some((line, DIRECTIVE.captures(text)?)))
    {
        let group = |index| found.get(index).map(|group| group.as_str().trim());
        let (keyword, text) = (group(1).unwrap_or_default(), group(3).unwrap_or_default());
        match directives.last_mut().filter(|last| last.text.ends_with('\\')) {
            Some(open) if open.keyword != keyword => return Err(unfinished(open)),
            Some(open) => {
                open.text.pop();
                open.text = format!("{} {text}", open.text.trim_end());
            }
            None => directives.push(Directive { line, keyword, name: group(2), text: text.into() }),
        }
    }
    match directives.last().filter(|last| last.text.ends_with('\\')) {
        Some(open) => Err(unfinished(open)),
        None => Ok(directives),
    }
}
