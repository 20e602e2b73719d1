//! `#include`, and the stack of open files.

use std::io;
use std::path::{Path, PathBuf};

use chevronc_diagnostics::{Diagnostic, Layer, Location, Severity, SourceMap, SourceText, Warning};

use super::conditional::Conditional;
use super::search::{self, ContentId, Found};
use super::{Input, Origin, Preprocessor, Stop, missing_header, predefined};
use crate::diag;
use crate::lexer::{self, Kind, Lexeme, Lexer, Marks};
use crate::token::Punctuator;
use crate::unit::{Language, Standard};

const DEPTH_LIMIT: usize = 200;
/// A header that its guard keeps out does not count.
const INCLUSION_LIMIT: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lookup {
    First,
    /// After the folder in which the current file was found.
    Next,
}

pub(super) struct HeaderName {
    pub text: String,
    pub is_quoted: bool,
    pub location: Location,
}

pub(super) struct OpenFile {
    pub lexer: Lexer,
    pub origin: Origin,
    path: PathBuf,
    /// `None` for the main file and the text that precedes it.
    pub header: Option<ContentId>,
    next_folder: usize,
    pub conditionals: Vec<Conditional>,
    pub has_conditional: bool,
}

impl OpenFile {
    /// What the preprocessor reads until the unit has been opened.
    pub fn empty(sources: &mut SourceMap, standard: Standard) -> Self {
        let start = sources
            .add_file_to(Layer::System, predefined::FILE_NAME, "".into(), None)
            .expect("the map is empty");
        Self::new(Lexer::new("".into(), start, standard, Marks::empty()), PathBuf::new(), Origin::Platform)
    }

    fn new(lexer: Lexer, path: PathBuf, origin: Origin) -> Self {
        Self {
            lexer,
            origin,
            path,
            header: None,
            next_folder: 0,
            conditionals: Vec::new(),
            has_conditional: false,
        }
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

impl Preprocessor<'_> {
    /// Stacks the main file and, to be read before it, the predefined macros, the flags and the prelude.
    pub(super) fn open_unit(&mut self, input: &Input) {
        let options = self.options;
        self.open(input.path.clone(), input.text.clone(), Origin::User, Layer::User, None);
        self.waiting_files.clear();
        let prelude = predefined::prelude(options.prelude, self.language);
        self.open(predefined::FILE_NAME.into(), prelude.into(), Origin::Library, Layer::User, None);
        for flag in options.macros.iter().rev() {
            self.open(
                "<command line>".into(),
                predefined::directive_for(flag).into(),
                Origin::User,
                Layer::User,
                None,
            );
        }
        let macros = predefined::macros(options, self.language, self.standard);
        self.start_chain(&macros);
        self.open(predefined::FILE_NAME.into(), macros.into(), Origin::Platform, Layer::System, None);
    }

    /// Leaves a file that has ended. Returns false if that ends the unit.
    pub(super) fn close_file(&mut self) -> bool {
        if self.stop.is_some() {
            return false;
        }
        for diagnostic in self.file.lexer.diagnostics().collect::<Vec<_>>() {
            if diagnostic.is_error() {
                self.report(diagnostic)
            } else {
                self.warn(Warning::UnicodeWhitespace, diagnostic)
            }
        }
        for conditional in std::mem::take(&mut self.file.conditionals) {
            self.report(diag::UnterminatedConditional.at(conditional.location));
        }
        let Some(waiting) = self.waiting_files.pop() else { return false };
        self.file = waiting;
        self.end_header();
        while self.waiting_files.is_empty()
            && let Some(path) = self.forced_includes.next()
        {
            self.force_include(path.clone());
        }
        true
    }

    pub(super) fn main_file_name(&self) -> String {
        self.main_file().path.to_string_lossy().into_owned()
    }

    pub(super) fn main_file_size(&self) -> usize {
        self.main_file().lexer.size()
    }

    fn main_file(&self) -> &OpenFile {
        self.waiting_files.first().unwrap_or(&self.file)
    }

    pub(super) fn include_depth(&self) -> usize {
        self.waiting_files.len()
    }

    pub(super) fn include(&mut self, directive: Lexeme, lookup: Lookup) -> Result<(), Diagnostic> {
        let name = self.header_name()?;
        if self.expansion.is_collecting_arguments {
            return Err(diag::IncludeInMacroArguments.fatal_at(directive.location));
        }
        if self.turns_unit_into_hip(&name.text) {
            self.stop = Some(Stop::RestartAsHip);
            return Ok(());
        }
        if self.include_depth() >= DEPTH_LIMIT {
            let error =
                diag::PreprocessorLimit(diag::Excess::IncludeDepth(DEPTH_LIMIT)).fatal_at(name.location);
            return Err(
                error.with_help("a header that includes itself needs '#pragma once' or an include guard")
            );
        }
        if self.sources.inclusion_count() > INCLUSION_LIMIT {
            return Err(
                diag::PreprocessorLimit(diag::Excess::Inclusions(INCLUSION_LIMIT)).fatal_at(name.location)
            );
        }
        let found =
            self.find_header(&name, lookup).map_err(|error| unreadable(&name.text, name.location, &error))?;
        let found = found.ok_or_else(|| {
            missing_header::error(&name, self.file.folder(), self.language, self.options.cxx_library.as_ref())
        })?;
        self.enter(found, Some(name.location));
        Ok(())
    }

    pub(super) fn find_header(&mut self, name: &HeaderName, lookup: Lookup) -> io::Result<Option<Found>> {
        let OpenFile { origin, next_folder, .. } = self.file;
        if lookup == Lookup::Next {
            return self.headers.search(&name.text, next_folder);
        }
        if let Some(given) = self.headers.given(&name.text).filter(|_| origin == Origin::User) {
            return Ok(Some(given));
        }
        if name.is_quoted {
            let beside = self.file.folder().join(search::path_of(&name.text));
            if let Some(found) = self.headers.try_path(beside, origin, next_folder)? {
                return Ok(Some(found));
            }
        }
        // A user's own `string.h` must not stand in for the one that a bundled header means.
        if origin == Origin::Library {
            return self.headers.search(&name.text, self.headers.bundled_folder);
        }
        self.headers.search_everywhere(&name.text)
    }

    /// The header that `lexemes` name, after expanding them unless they are a name already.
    pub(super) fn header_name_in(
        &mut self,
        lexemes: &[Lexeme],
        location: Location,
    ) -> Result<HeaderName, Diagnostic> {
        let is_written_out = lexemes.first().is_some_and(|first| !matches!(first.kind, Kind::Identifier(_)));
        let lexemes = if is_written_out { lexemes.to_vec() } else { self.expand_all(lexemes) };
        let closing = lexemes.iter().position(|lexeme| lexeme.is(Punctuator::Greater));
        match (lexemes.first(), closing) {
            (Some(&first), _)
                if matches!(first.kind, Kind::String(_)) && self.spelling(first).starts_with('"') =>
            {
                let text = self.spelling(first);
                Ok(HeaderName { text: text[1..text.len() - 1].to_owned(), is_quoted: true, location })
            }
            (Some(first), Some(closing)) if first.is(Punctuator::Less) => Ok(HeaderName {
                text: lexer::spell(&lexemes[1..closing], &self.symbols),
                is_quoted: false,
                location,
            }),
            (Some(&first), _) if matches!(first.kind, Kind::Stray(_)) && !self.spelling(first).is_ascii() => {
                Err(Diagnostic {
                    severity: Severity::Fatal,
                    ..lexer::stray::error(self.spelling(first), first.location)
                })
            }
            _ => Err(diag::ExpectedHeaderName.fatal_at(location)),
        }
    }

    fn header_name(&mut self) -> Result<HeaderName, Diagnostic> {
        let location = self.file.lexer.next_location_in_line();
        if let Some(text) = self.file.lexer.angled_header_name() {
            self.end_directive("include");
            return Ok(HeaderName { text, is_quoted: false, location });
        }
        let line = self.rest_of_line();
        self.header_name_in(&line, location)
    }

    fn turns_unit_into_hip(&self, header: &str) -> bool {
        self.options.detects_hip
            && self.language == Language::Cuda
            && header.starts_with("hip/")
            && self.stop.is_none()
    }

    /// Opens a `-include` file, which is looked for in the working folder and then in the search path.
    fn force_include(&mut self, path: PathBuf) {
        let name = path.to_string_lossy().into_owned();
        if self.turns_unit_into_hip(&name) {
            self.stop = Some(Stop::RestartAsHip);
            return;
        }
        if let Some(given) = self.headers.given(&name) {
            return self.enter(given, None);
        }
        let found = match self.headers.try_path(path, Origin::User, 0) {
            Ok(None) => self.headers.search_everywhere(&name),
            found => found,
        };
        match found {
            Ok(Some(found)) => self.enter(found, None),
            Ok(None) => self.report(diag::HeaderNotFound(name.clone(), None).fatal_at(None)),
            Err(error) => self.report(unreadable(&name, None, &error)),
        }
    }

    fn enter(&mut self, found: Found, included_at: Option<Location>) {
        let content = self.headers.content(found.content);
        if content.is_once || content.guard.is_some_and(|guard| self.macros.named_by(guard).is_some()) {
            return;
        }
        let text = content.text.clone();
        if self.begin_header(&found, included_at) {
            return;
        }
        self.open(found.path, text, found.origin, self.current_layer(), included_at);
        self.file.header = Some(found.content);
        self.file.next_folder = found.next_folder;
    }

    fn open(
        &mut self,
        path: PathBuf,
        text: SourceText,
        origin: Origin,
        layer: Layer,
        included_at: Option<Location>,
    ) {
        let Some(start) = self.sources.add_file_to(layer, &path.to_string_lossy(), text.clone(), included_at)
        else {
            return self.report(diag::PreprocessorLimit(diag::Excess::SourceSize).fatal_at(included_at));
        };
        let marks = if origin == Origin::Library { Marks::FROM_LIBRARY } else { Marks::empty() };
        let file = OpenFile::new(Lexer::new(text, start, self.standard, marks), path, origin);
        self.waiting_files.push(std::mem::replace(&mut self.file, file));
    }
}

fn unreadable(name: &str, location: impl Into<Option<Location>>, error: &io::Error) -> Diagnostic {
    diag::UnreadableHeader(name.into(), error.to_string()).fatal_at(location)
}
