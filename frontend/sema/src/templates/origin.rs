//! Why each instantiation happens: the chain behind its notes and its depth limit.

use chevronc_diagnostics::{Diagnostic, Note};

use crate::prelude::*;

/// A note cuts a name short after this many characters.
const LONGEST_NAME: usize = 1000;
/// Of a long chain, the notes show this many steps at each end.
const NOTES_AT_EACH_END: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    subject: Subject,
    at: TokenId,
    outer: Option<&'a Origin<'a>>,
    depth: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Function(FunctionId),
    Variable(VariableId),
    Record(RecordId),
    /// Arguments are being substituted into its declaration.
    Template(TemplateId),
}

impl<'a> Sema<'a> {
    fn origin(&self, subject: Subject, at: TokenId) -> Origin<'a> {
        let outer = self.context.origin;
        Origin { subject, at, outer, depth: outer.map_or(0, |outer| outer.depth) + 1 }
    }

    pub fn instantiating<T>(
        &mut self,
        subject: Subject,
        at: TokenId,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let origin = self.origin(subject, at);
        self.check_limit(Limit::InstantiationDepth, origin.depth as usize, at)?;
        let beyond_allowance = self.instances.len().saturating_sub(self.program.unit.tokens.len());
        self.check_limit(Limit::Instances, beyond_allowance, at)?;
        self.check_stack(at)?;
        // Only an error in the immediate context of a substitution is a substitution failure.
        let errors = if let Subject::Template(_) = subject { self.context.errors } else { ErrorMode::Report };
        self.in_context(Context { origin: Some(self.alloc(origin)), errors, ..self.context }, work)
    }

    /// The template whose declaration is being given its arguments.
    pub fn template_in_progress(&self) -> Option<TemplateId> {
        if let Subject::Template(id) = self.context.origin?.subject { Some(id) } else { None }
    }

    pub fn want(&mut self, definition: Definition, at: TokenId) {
        let subject = match definition {
            Definition::Function(id) => Subject::Function(id),
            Definition::Variable(id) => Subject::Variable(id),
        };
        self.wanted.push_back(self.origin(subject, at));
    }

    /// The end of the unit is a point of instantiation for everything, and sees every definition.
    pub fn define_wanted(&mut self) {
        while !self.usage.has_stopped
            && let Some(Origin { subject, at, outer, .. }) = self.wanted.pop_front()
        {
            self.location(at).mark_as_current();
            self.in_context(Context { origin: outer, ..self.context }, |sema| match subject {
                Subject::Function(id) if sema.is_instantiated_elsewhere(id) => {}
                Subject::Function(id) => sema.define_function_now(id, at),
                Subject::Variable(id) => sema.define_variable_now(id, at),
                Subject::Record(_) | Subject::Template(_) => unreachable!("only definitions are wanted"),
            });
        }
    }

    pub fn with_instantiation_notes(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let chain: Vec<&Origin<'a>> =
            std::iter::successors(self.context.origin, |origin| origin.outer).collect();
        // The user can change only their own code, so an error within a library is shown where they asked for it.
        let unit = self.program.unit;
        let is_in_library = diagnostic.location.is_some_and(|location| {
            unit.tokens
                .iter()
                .position(|token| token.location == location)
                .is_some_and(|at| unit.is_system(TokenId::new(at)))
        });
        if let Some(own) = chain.iter().find(|origin| is_in_library && !unit.is_system(origin.at))
            && let Some(within) = diagnostic.location.replace(self.location(own.at))
        {
            let message = "the error is here, within a system header";
            diagnostic.notes.insert(0, Note::new(within, message));
        }
        for (index, origin) in chain.iter().enumerate() {
            if index >= NOTES_AT_EACH_END && index + NOTES_AT_EACH_END < chain.len() {
                continue;
            }
            let mut name = match origin.subject {
                Subject::Function(id) => self.program.display_function(id),
                Subject::Variable(id) => self.program.display_variable(id),
                Subject::Record(id) => self.program.display_record(id),
                Subject::Template(id) => self.program.display_template(id),
            };
            if let Some((end, _)) = name.char_indices().nth(LONGEST_NAME) {
                name.replace_range(end.., "...");
            }
            diagnostic = diagnostic
                .with_note(self.location(origin.at), format!("in instantiation of '{name}' requested here"));
        }
        diagnostic
    }
}
