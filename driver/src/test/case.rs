//! What a case's directives ask for.

use std::path::{Path, PathBuf};

use super::condition::Features;
use super::directive::{self, Directive, Keyword};
use crate::listing::Keep;

/// What the `RUN:` lines are called, as one run.
pub const SCRIPT_NAME: &str = "RUN";
const FOLLOW_CALLS: &str = "--follow-calls";

#[derive(Debug)]
pub struct Case {
    pub path: PathBuf,
    pub runs: Vec<Run>,
    /// The `RUN:` commands, with the lines that they start on.
    pub script: Vec<(usize, String)>,
    pub script_conditions: Conditions,
}

/// One compilation whose result is compared with a golden.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub name: Option<String>,
    pub expects: Expectation,
    pub flags: Vec<String>,
    pub keep: Keep,
    pub conditions: Conditions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// The compiler succeeds, and the golden is what it prints.
    Output,
    /// The golden is the errors and warnings, of which there is at least one.
    Diagnostics,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// The directive that rules the run out.
    pub skipped_by: Option<String>,
    pub must_fail: bool,
}

impl Run {
    fn new(name: Option<String>, expects: Expectation, flags: Vec<String>) -> Run {
        Run { name, expects, flags, keep: Keep::default(), conditions: Conditions::default() }
    }
}

impl Case {
    pub fn parse(path: &Path, text: &str, features: &Features) -> Result<Case, String> {
        let mut case = Case {
            path: path.into(),
            runs: Vec::new(),
            script: Vec::new(),
            script_conditions: Conditions::default(),
        };
        // A directive that was pasted with no-break spaces must not pass for a comment.
        let text = &text.replace('\u{a0}', " ");
        let adds_run = |found: &Directive| {
            matches!(found.keyword, Keyword::Golden | Keyword::Diagnostics | Keyword::Run)
        };
        let (runs, others): (Vec<_>, Vec<_>) = directive::read(text)?.into_iter().partition(adds_run);
        let at = |directive: &Directive, problem| format!("line {}: {problem}", directive.line);
        for directive in &runs {
            case.add(directive).map_err(|problem| at(directive, problem))?;
        }
        if runs.is_empty() {
            case.runs.push(Run::new(None, Expectation::Output, Vec::new()));
        }
        for directive in &others {
            let outcome = match directive.keyword {
                Keyword::Keep => case.keep(directive),
                _ => case.restrict(directive, features),
            };
            outcome.map_err(|problem| at(directive, problem))?;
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
            Keyword::Golden => Expectation::Output,
            Keyword::Diagnostics => Expectation::Diagnostics,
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
        self.runs.push(Run::new(name, expects, words(&directive.text)?));
        Ok(())
    }

    fn keep(&mut self, directive: &Directive) -> Result<(), String> {
        let (options, patterns): (Vec<_>, Vec<_>) =
            words(&directive.text)?.into_iter().partition(|word| word.starts_with('-'));
        if let Some(unknown) = options.iter().find(|option| *option != FOLLOW_CALLS) {
            return Err(format!("KEEP has no option '{unknown}', only {FOLLOW_CALLS}"));
        }
        if patterns.is_empty() {
            return Err("KEEP names no function or global".into());
        }
        let applies =
            |run: &&mut Run| run.expects == Expectation::Output && concerns(directive, run.name.as_deref());
        let runs: Vec<_> = self.runs.iter_mut().filter(applies).collect();
        if runs.is_empty() {
            return Err("KEEP applies to no GOLDEN run".into());
        }
        for run in runs {
            run.keep.patterns.extend_from_slice(&patterns);
            run.keep.follows_calls |= !options.is_empty();
        }
        Ok(())
    }

    /// Applies `REQUIRES`, `UNSUPPORTED` or `XFAIL`.
    fn restrict(&mut self, directive: &Directive, features: &Features) -> Result<(), String> {
        let Directive { keyword, text, .. } = directive;
        let values = features.evaluate(text).map_err(|problem| format!("{keyword}: {problem}"))?;
        let runs = self.runs.iter_mut().map(|run| (run.name.as_deref(), &mut run.conditions));
        let script = (!self.script.is_empty()).then_some((Some(SCRIPT_NAME), &mut self.script_conditions));
        let concerned: Vec<_> = runs.chain(script).filter(|(name, _)| concerns(directive, *name)).collect();
        if concerned.is_empty() {
            return Err(format!("{keyword} applies to no run"));
        }
        for (_, conditions) in concerned {
            if *keyword == Keyword::Xfail {
                conditions.must_fail |= values.contains(&true);
            } else if values.contains(&(*keyword == Keyword::Unsupported)) {
                conditions.skipped_by = Some(format!("{keyword}: {text}"));
            }
        }
        Ok(())
    }
}

/// A directive without a name concerns every run.
fn concerns(directive: &Directive, run: Option<&str>) -> bool {
    directive.name.is_none() || directive.name == run
}

/// The folder that holds a file, as a path that can be entered.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Splits at spaces, with the shell's quoting and none of its expansions.
pub fn words(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text).ok_or_else(|| format!("a quote is not closed in: {text}"))
}
