//! Shows a diagnostic: a first line in clang's format, then the source line and a caret.

use std::fmt::Write;

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Level, Snippet};

use crate::{Diagnostic, Location, Note, Severity, SourceMap};

/// Deeper chains of macros are shown by their two ends.
const MACRO_NOTES_AT_EACH_END: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Never,
    Always,
}

/// A place that is known only by name, as in a CIR module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy)]
pub struct Renderer<'a> {
    sources: &'a SourceMap,
    colour: Colour,
    shows_names: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Main(Severity),
    Note,
    Help,
}

impl Kind {
    fn look(self) -> (&'static str, AnsiColor) {
        match self {
            Self::Main(Severity::Fatal) => ("fatal error", AnsiColor::BrightRed),
            Self::Main(Severity::Error) => ("error", AnsiColor::BrightRed),
            Self::Main(Severity::Warning) => ("warning", AnsiColor::Yellow),
            Self::Main(Severity::Remark) => ("remark", AnsiColor::BrightBlue),
            Self::Note => ("note", AnsiColor::BrightGreen),
            Self::Help => ("help", AnsiColor::BrightCyan),
        }
    }

    fn level(self) -> Level<'static> {
        match self {
            Self::Main(Severity::Fatal | Severity::Error) => Level::ERROR,
            Self::Main(Severity::Warning) => Level::WARNING,
            Self::Main(Severity::Remark) | Self::Note => Level::NOTE,
            Self::Help => Level::HELP,
        }
    }
}

impl<'a> Renderer<'a> {
    pub fn new(sources: &'a SourceMap, colour: Colour) -> Self {
        Self { sources, colour, shows_names: false }
    }

    /// Whether an error that has a name ends with it, in brackets.
    #[must_use]
    pub fn showing_names(self, shows_names: bool) -> Self {
        Self { shows_names, ..self }
    }

    /// The whole text of a diagnostic, ending with a line break.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let mut out = String::new();
        let kind = Kind::Main(diagnostic.severity);
        let message = match diagnostic.warning {
            Some(warning) if diagnostic.is_error() => {
                format!("{} [-Werror,-W{}]", diagnostic.message, warning.name())
            }
            Some(warning) => format!("{} [-W{}]", diagnostic.message, warning.name()),
            None => self.named(&diagnostic.message, diagnostic.name),
        };
        match diagnostic.location {
            Some(location) => {
                self.include_stack(&mut out, location);
                self.located(&mut out, kind, location, &message);
                self.macro_notes(&mut out, location);
            }
            None => self.heading(&mut out, "chevronc: ", kind, &message),
        }
        self.notes(&mut out, &diagnostic.notes);
        out
    }

    /// Shows a diagnostic at `place` instead of its own location. The source line appears if the
    /// source map holds that file.
    pub fn render_at(&self, place: Place<'_>, diagnostic: &Diagnostic) -> String {
        let mut out = String::new();
        let kind = Kind::Main(diagnostic.severity);
        let Place { file, line, column } = place;
        self.heading(&mut out, &format!("{file}:{line}:{column}: "), kind, &diagnostic.message);
        if let Some(location) = self.sources.find(file, line, column) {
            self.snippet(&mut out, kind, location);
        }
        self.notes(&mut out, &diagnostic.notes);
        out
    }

    fn named(&self, message: &str, name: Option<&str>) -> String {
        match name {
            Some(name) if self.shows_names => format!("{message} [{name}]"),
            _ => message.to_owned(),
        }
    }

    fn notes(&self, out: &mut String, notes: &[Note]) {
        for note in notes {
            let message = self.named(&note.message, note.name);
            match note.location {
                Some(location) => self.located(out, Kind::Note, location, &message),
                None => self.heading(out, "", Kind::Help, &message),
            }
        }
    }

    fn include_stack(&self, out: &mut String, location: Location) {
        let includes: Vec<_> =
            std::iter::successors(self.sources.included_at(location), |&at| self.sources.included_at(at))
                .collect();
        let mut positions: Vec<_> = includes.iter().rev().map(|&at| self.sources.position(at)).collect();
        // A file that includes itself would otherwise fill the screen.
        positions.dedup();
        for position in positions {
            let _ = writeln!(
                out,
                "In file included from {}:{}:",
                self.sources.name(position.file),
                position.line
            );
        }
    }

    fn macro_notes(&self, out: &mut String, location: Location) {
        let steps: Vec<_> = std::iter::successors(self.sources.macro_step(location), |step| {
            self.sources.macro_step(step.used_at)
        })
        .collect();
        let hidden = MACRO_NOTES_AT_EACH_END..steps.len().saturating_sub(MACRO_NOTES_AT_EACH_END);
        for (depth, step) in steps.iter().rev().enumerate() {
            if !hidden.contains(&depth) {
                let (_, definition) = self.sources.line_around(step.definition);
                let definition = String::from_utf8_lossy(definition);
                let message = format!("expanded from macro '{}'", first_word(&definition));
                self.located(out, Kind::Note, step.written_at, &message);
            } else if depth == hidden.start {
                self.heading(out, "", Kind::Note, &format!("(skipping {} expansions)", hidden.len()));
            }
        }
    }

    fn located(&self, out: &mut String, kind: Kind, location: Location, message: &str) {
        let position = self.sources.position(location);
        let prefix = format!("{}:{}:{}: ", self.sources.name(position.file), position.line, position.column);
        self.heading(out, &prefix, kind, message);
        self.snippet(out, kind, location);
    }

    fn heading(&self, out: &mut String, prefix: &str, kind: Kind, message: &str) {
        let (label, colour) = kind.look();
        let (bold, coloured) = match self.colour {
            Colour::Always => (Style::new().bold(), colour.on_default().bold()),
            Colour::Never => (Style::new(), Style::new()),
        };
        let _ = writeln!(out, "{bold}{prefix}{bold:#}{coloured}{label}:{coloured:#} {bold}{message}{bold:#}");
    }

    fn snippet(&self, out: &mut String, kind: Kind, location: Location) {
        let (before, after) = self.sources.line_around(location);
        let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(after));
        let marked = before.len()..before.len() + first_word(&after).len();
        let snippet = Snippet::source(format!("{before}{after}"))
            .line_start(self.sources.position(location).line as usize)
            .annotation(AnnotationKind::Primary.span(marked));
        let renderer = match self.colour {
            Colour::Always => annotate_snippets::Renderer::styled(),
            Colour::Never => annotate_snippets::Renderer::plain(),
        };
        let text = renderer.render(&[Group::with_level(kind.level()).element(snippet)]);
        let _ = writeln!(out, "{text}");
    }
}

/// The name or number that `text` starts with, or else its first character.
fn first_word(text: &str) -> &str {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let word = text.find(|character| !is_word(character)).unwrap_or(text.len());
    &text[..word.max(text.chars().next().map_or(0, char::len_utf8))]
}
