//! The text that `-E` prints.

use std::fmt::Write;

use chevronc_diagnostics::{Diagnostic, FileId, Position, SourceMap};

use super::macros::{Form, Macro, Parameters};
use super::search::BUNDLED_FOLDER;
use super::substitute::quoted;
use super::{Header, Input, Options, Origin, Preprocessor};
use crate::lexer::{self, Kind, Lexeme, Marks};
use crate::spelling;

/// A longer run of empty lines is replaced by a line marker.
const MOST_EMPTY_LINES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextStyle {
    WithLineMarkers,
    /// `-P`
    Plain,
    /// `-dM`: only the macros that are defined at the end.
    Macros,
}

#[derive(Debug)]
pub struct Printed {
    pub text: Vec<u8>,
    pub sources: SourceMap,
    pub headers: Vec<Header>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn print(input: &Input, options: &Options, style: TextStyle) -> Printed {
    // The cache holds the parser's tokens, which have lost their pragmas and some of their spellings.
    let options = Options { cache: None, ..options.clone() };
    let (text, preprocessor) = super::run(input, &options, |preprocessor| preprocessor.text(style));
    let Preprocessor { sources, diagnostics, headers, .. } = preprocessor;
    Printed { text: spelling::to_bytes(&text).into_owned(), sources, headers: headers.on_disk, diagnostics }
}

struct Page {
    text: String,
    style: TextStyle,
    /// The source line that the line being written stands for.
    line: Option<(FileId, u32)>,
}

impl Page {
    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
            self.pass_lines(1);
        }
    }

    fn pass_lines(&mut self, count: usize) {
        self.line = self.line.map(|(file, line)| (file, line.saturating_add(count as u32)));
    }

    fn start_line(&mut self, position: Position, sources: &SourceMap, origin: Origin) {
        self.end_line();
        if self.style != TextStyle::WithLineMarkers {
            return;
        }
        let same_file = self.line.filter(|&(file, _)| file == position.file);
        match same_file.and_then(|(_, line)| position.line.checked_sub(line)) {
            Some(gap @ ..=MOST_EMPTY_LINES) => self.text.extend((0..gap).map(|_| '\n')),
            _ => {
                self.text += &line_marker(position.line, sources.name(position.file), origin != Origin::User);
            }
        }
        self.line = Some((position.file, position.line));
    }
}

/// ccache looks on the disk for each file that a marker names, unless the whole name is in angle brackets.
fn line_marker(line: u32, file: &str, is_system: bool) -> String {
    let bundled = file.strip_prefix(BUNDLED_FOLDER).map(|name| format!("<chevronc{name}>"));
    format!("# {line} {}{}\n", quoted(bundled.as_deref().unwrap_or(file)), if is_system { " 3" } else { "" })
}

impl Preprocessor<'_> {
    fn text(&mut self, style: TextStyle) -> String {
        let mut page = Page { text: String::new(), style, line: None };
        // The lexeme before this one on the line.
        let mut previous: Option<Lexeme> = None;
        loop {
            let lexeme = self.next();
            let position = self.sources.position(lexeme.location);
            match (lexeme.kind, previous.filter(|_| !lexeme.marks.contains(Marks::STARTS_LINE))) {
                (Kind::End, _) => break,
                (Kind::Pragma(text), _) => {
                    page.start_line(position, &self.sources, self.file.origin);
                    let _ = write!(page.text, "#pragma {}", self.symbols.text(text));
                    previous = None;
                    continue;
                }
                (_, None) => {
                    page.start_line(position, &self.sources, self.file.origin);
                    page.text.extend((1..position.column).map(|_| ' '));
                }
                (_, Some(previous)) => {
                    let (left, right) = (self.spelling(previous), self.spelling(lexeme));
                    if lexeme.is_spaced() || lexer::would_fuse(left, right, self.standard) {
                        page.text.push(' ');
                    }
                }
            }
            page.text.push_str(self.spelling(lexeme));
            page.pass_lines(self.spelling(lexeme).matches('\n').count());
            previous = Some(lexeme);
        }
        page.end_line();
        match style {
            TextStyle::Macros => self.definitions(),
            TextStyle::Plain => page.text,
            TextStyle::WithLineMarkers => self.roll_call() + &page.text,
        }
    }

    /// Names every file at the start, since ccache must also learn of the headers that hold only macros.
    fn roll_call(&self) -> String {
        let marker = |header: &Header| line_marker(1, &header.path.to_string_lossy(), header.is_system);
        let main = self.headers.on_disk.first().map(|_| line_marker(1, &self.main_file_name(), false));
        main.into_iter().chain(self.headers.on_disk.iter().map(marker)).collect()
    }

    fn definitions(&self) -> String {
        let mut lines: Vec<_> =
            self.macros.visible().filter_map(|definition| self.definition(definition)).collect();
        lines.sort();
        lines.concat()
    }

    fn definition(&self, definition: &Macro) -> Option<String> {
        let none = Parameters::default();
        let (parameters, list) = match &definition.form {
            Form::Builtin(_) => return None,
            Form::Object => (&none, String::new()),
            Form::Function(parameters) => (parameters, self.parameter_list(parameters)),
        };
        let body = self.body_text(&self.macros.bodies[definition.body.clone()], parameters);
        Some(format!("#define {}{list} {body}\n", self.symbols.text(definition.name)))
    }

    fn parameter_list(&self, parameters: &Parameters) -> String {
        let names: Vec<_> = parameters.names.iter().map(|&name| self.symbols.text(name)).collect();
        let ellipsis = if parameters.is_variadic { "..." } else { "" };
        format!("({}{ellipsis})", names.join(",").trim_end_matches("__VA_ARGS__"))
    }

    fn body_text(&self, mut body: &[Lexeme], parameters: &Parameters) -> String {
        let mut text = String::new();
        while let Some(&item) = body.split_off_first() {
            let mark = |mark, spelling| if item.marks.contains(mark) { spelling } else { "" };
            text.extend([mark(Marks::AFTER_SPACE, " "), mark(Marks::STRINGIFIED, "#")]);
            match item.kind {
                Kind::Parameter(index) => text.push_str(self.symbols.text(parameters.names[index as usize])),
                Kind::Optional(length) => {
                    let content;
                    (content, body) = body.split_at(length as usize);
                    let _ = write!(text, "__VA_OPT__({})", self.body_text(content, parameters));
                }
                _ => text.push_str(self.spelling(item)),
            }
            text.push_str(mark(Marks::PASTES, "##"));
        }
        text
    }
}
