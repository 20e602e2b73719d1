//! What a run does to the preprocessor. Each `write_` function here has a `replay_` function that reads its words.

use chevronc_diagnostics::{Layer, Location};

use super::conditions::CheckedFile;
use super::spellings::{Decoder, Encoder};
use super::words::{Reader, Writer};
use super::{Journal, ORIGINS};
use crate::ast::TokenRange;
use crate::preprocessor::Preprocessor;
use crate::preprocessor::contraction::Contraction;
use crate::preprocessor::macros::{Audience, Change, Form, Macro, Parameters};
use crate::preprocessor::search::Probes;
use crate::symbol::SymbolSet;
use crate::token::TokenId;
use crate::unit::{PragmaVisibility, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    DefineObject,
    DefineFunction,
    Undefine,
    Save,
    Restore,
}

const ACTIONS: [Action; 5] =
    [Action::DefineObject, Action::DefineFunction, Action::Undefine, Action::Save, Action::Restore];

const CONTRACTIONS: [Contraction; 2] = [Contraction::Default, Contraction::Off];

const VISIBILITIES: [Option<PragmaVisibility>; 4] = [
    None,
    Some(PragmaVisibility::Default),
    Some(PragmaVisibility::Hidden),
    Some(PragmaVisibility::Protected),
];

impl Preprocessor<'_> {
    pub(super) fn write_effects(
        &self,
        entry: &mut Writer,
        journal: &Journal,
        interned: SymbolSet,
        probes: &Probes,
        tokens: TokenRange,
    ) {
        // The tables come first in the entry, but are complete only at the end.
        let mut encoder = Encoder::new(interned, &self.reserved_words);
        let mut words = Writer::default();
        self.write_files(&mut words, &mut encoder, journal, probes);
        words.count(journal.changes.len());
        for &change in &journal.changes {
            self.write_change(&mut words, &mut encoder, change);
        }
        words.word(self.next_counter - journal.counter);
        self.write_settings(&mut words, journal, tokens.start);
        let tokens = encoder.tokens(&self.output.tokens[tokens.start.index()..]);
        encoder.write(entry, &self.symbols);
        entry.0.extend(words.0);
        entry.words(&tokens);
    }

    /// `files` are those that the entry's conditions have named.
    pub(super) fn replay_effects(
        &mut self,
        entry: &mut Reader<'_>,
        files: Vec<CheckedFile<'_>>,
        included_at: Option<Location>,
    ) {
        let start = self.output.next_id();
        let decoder = Decoder::read(entry, &mut self.symbols, self.standard);
        self.replay_files(entry, &decoder, files, included_at);
        for _ in 0..entry.count() {
            self.replay_change(entry, &decoder);
        }
        self.next_counter += entry.word();
        self.replay_settings(entry, start);
        decoder.append_tokens(entry.words(), &self.reserved_words, &mut self.output.tokens);
    }

    fn write_files(&self, words: &mut Writer, encoder: &mut Encoder<'_>, journal: &Journal, probes: &Probes) {
        for header in &probes.found {
            let content = self.headers.content(header.content);
            words.count(content.text.size());
            words.flag(content.is_once);
            words.words(&encoder.lexemes(content.guard.as_slice()));
        }
        words.count(journal.inclusions.len());
        for &(file, included_at) in &journal.inclusions {
            words.count(file);
            words.word(included_at.map_or(0, Location::to_bits));
        }
        self.sources.export_expansions(journal.extent).iter().for_each(|table| words.words(table));
    }

    fn replay_files(
        &mut self,
        entry: &mut Reader<'_>,
        decoder: &Decoder,
        files: Vec<CheckedFile<'_>>,
        run_included_at: Option<Location>,
    ) {
        let mut texts = Vec::with_capacity(files.len());
        for file in &files {
            let content = self.headers.adopt(file.path, file.stamp, entry.count());
            content.is_once = entry.flag();
            content.guard = decoder.lexemes(entry.words()).next();
            texts.push(content.text.clone());
        }
        for _ in 0..entry.count() {
            let (file, bits) = (entry.count(), entry.word());
            let included_at = if bits == 0 { run_included_at } else { Some(Location::from_bits(bits)) };
            let name = files[file].path.to_string_lossy();
            self.sources.add_file_to(Layer::System, &name, texts[file].clone(), included_at);
        }
        self.sources.import_expansions(Layer::System, [entry.words(), entry.words()]);
    }

    fn write_change(&self, words: &mut Writer, encoder: &mut Encoder<'_>, change: Change) {
        let action = match change {
            Change::Define(id) if self.macros.get(id).form == Form::Object => Action::DefineObject,
            Change::Define(_) => Action::DefineFunction,
            Change::Undefine(..) => Action::Undefine,
            Change::Save(..) => Action::Save,
            Change::Restore(..) => Action::Restore,
        };
        words.choice(&ACTIONS, action);
        words.word(encoder.symbol(self.macros.subject(change)));
        match change {
            Change::Undefine(_, origin) | Change::Restore(_, origin) => words.choice(&ORIGINS, origin),
            Change::Save(_, audience) => words.choice(&Audience::BOTH, audience),
            Change::Define(id) => {
                let definition = self.macros.get(id);
                if let Form::Function(parameters) = &definition.form {
                    words.count(parameters.names.len());
                    parameters.names.iter().for_each(|&name| words.word(encoder.symbol(name)));
                    words.flag(parameters.is_variadic);
                }
                words.word(definition.location.to_bits());
                words.choice(&ORIGINS, definition.origin);
                words.words(&encoder.lexemes(&self.macros.bodies[definition.body.clone()]));
            }
        }
    }

    fn replay_change(&mut self, entry: &mut Reader<'_>, decoder: &Decoder) {
        let (action, name) = (entry.choice(&ACTIONS), decoder.symbol(entry.word()));
        let change = match action {
            Action::Undefine => Change::Undefine(name, entry.choice(&ORIGINS)),
            Action::Restore => Change::Restore(name, entry.choice(&ORIGINS)),
            Action::Save => Change::Save(name, entry.choice(&Audience::BOTH)),
            Action::DefineObject | Action::DefineFunction => {
                let mut form = Form::Object;
                if action == Action::DefineFunction {
                    let names = entry.words().iter().map(|&name| decoder.symbol(name)).collect();
                    form = Form::Function(Parameters { names, is_variadic: entry.flag() });
                }
                let (location, origin) = (Location::from_bits(entry.word()), entry.choice(&ORIGINS));
                let start = self.macros.bodies.len();
                self.macros.bodies.extend(decoder.lexemes(entry.words()));
                let body = start..self.macros.bodies.len();
                Change::Define(self.macros.add(Macro {
                    name,
                    location,
                    origin,
                    form,
                    body,
                    is_expanding: false,
                }))
            }
        };
        self.macros.apply(change, Layer::System);
    }

    fn write_settings(&self, words: &mut Writer, journal: &Journal, start: TokenId) {
        let changes = &self.output.setting_changes[journal.setting_change_count..];
        words.count(changes.len());
        for &(first, Settings { packing, visibility, .. }) in changes {
            words.word(first.0 - start.0);
            words.word(packing.unwrap_or(0));
            words.choice(&VISIBILITIES, visibility);
        }
        let pragmas = &self.output.contraction_pragmas[journal.contraction_pragma_count..];
        words.count(pragmas.len());
        for &(first, contraction) in pragmas {
            words.word(first.0 - start.0);
            words.choice(&CONTRACTIONS, contraction);
        }
    }

    fn replay_settings(&mut self, entry: &mut Reader<'_>, start: TokenId) {
        for _ in 0..entry.count() {
            let first = TokenId(start.0 + entry.word());
            let packing = Some(entry.word()).filter(|&bytes| bytes != 0);
            self.output.setting_changes.push((
                first,
                Settings { packing, visibility: entry.choice(&VISIBILITIES), ..Settings::default() },
            ));
        }
        for _ in 0..entry.count() {
            let first = TokenId(start.0 + entry.word());
            self.output.contraction_pragmas.push((first, entry.choice(&CONTRACTIONS)));
        }
    }
}
