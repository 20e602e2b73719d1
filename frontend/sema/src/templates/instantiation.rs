//! Why each instantiation happens: the chain behind its notes and its depth limit.

use chevronc_diagnostics::{Diagnostic, Note};

use crate::prelude::*;

/// A note cuts a name short after this many characters.
const LONGEST_NAME: usize = 1000;
/// Of a long chain, the notes show this many steps at each end.
const NOTES_AT_EACH_END: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct InstantiationContext<'a> {
    subject: Instantiated,
    at: TokenId,
    outer: Option<&'a InstantiationContext<'a>>,
    depth: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Instantiated {
    Function(FunctionId),
    Variable(VariableId),
    Record(RecordId),
    /// Arguments are being substituted into its declaration.
    Template(TemplateId),
}

impl<'a> Sema<'a> {
    fn instantiation_context(&self, subject: Instantiated, at: TokenId) -> InstantiationContext<'a> {
        let outer = self.context.instantiation;
        InstantiationContext { subject, at, outer, depth: outer.map_or(0, |outer| outer.depth) + 1 }
    }

    pub fn instantiating<T>(
        &mut self,
        subject: Instantiated,
        at: TokenId,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let link = self.instantiation_context(subject, at);
        self.check_limit(Limit::InstantiationDepth, link.depth as usize, at)?;
        let beyond_allowance = self.instances.len().saturating_sub(self.program.unit.tokens.len());
        self.check_limit(Limit::Instances, beyond_allowance, at)?;
        self.check_stack(at)?;
        // Only an error in the immediate context of a substitution is a substitution failure.
        let errors =
            if let Instantiated::Template(_) = subject { self.context.errors } else { ErrorMode::Report };
        self.in_context(Context { instantiation: Some(self.alloc(link)), errors, ..self.context }, work)
    }

    /// The template whose declaration is being given its arguments.
    pub fn template_in_progress(&self) -> Option<TemplateId> {
        if let Instantiated::Template(id) = self.context.instantiation?.subject { Some(id) } else { None }
    }

    pub fn mark_odr_used(&mut self, definition: Definition, at: TokenId) {
        let subject = match definition {
            Definition::Function(id) => Instantiated::Function(id),
            Definition::Variable(id) => Instantiated::Variable(id),
        };
        self.pending_definitions.push_back(self.instantiation_context(subject, at));
    }

    /// The end of the unit is a point of instantiation for everything, and sees every definition.
    pub fn define_pending(&mut self) {
        while !self.usage.has_stopped
            && let Some(InstantiationContext { subject, at, outer, .. }) =
                self.pending_definitions.pop_front()
        {
            self.location(at).mark_as_current();
            self.in_context(Context { instantiation: outer, ..self.context }, |sema| match subject {
                Instantiated::Function(id) if sema.is_instantiated_elsewhere(id) => {}
                Instantiated::Function(id) => sema.define_function_now(id, at),
                Instantiated::Variable(id) => sema.define_variable_now(id, at),
                Instantiated::Record(_) | Instantiated::Template(_) => {
                    unreachable!("only definitions are wanted")
                }
            });
        }
    }

    pub fn with_instantiation_notes(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let chain: Vec<&InstantiationContext<'a>> =
            std::iter::successors(self.context.instantiation, |link| link.outer).collect();
        // The user can change only their own code, so an error within a library is shown where they asked for it.
        let unit = self.program.unit;
        let is_in_library = diagnostic.location.is_some_and(|location| {
            unit.tokens
                .iter()
                .position(|token| token.location == location)
                .is_some_and(|at| unit.is_system(TokenId::new(at)))
        });
        // An implicit member has no line of its own, so the place that matters is its use.
        let is_written = |link: &InstantiationContext<'a>| {
            let within = link.outer.map(|outer| outer.subject);
            !matches!(within, Some(Instantiated::Function(id)) if self.is_implicit(Entity::Function(id)))
        };
        if let Some(own) =
            chain.iter().find(|link| is_in_library && !unit.is_system(link.at) && is_written(link))
            && let Some(within) = diagnostic.location.replace(self.location(own.at))
        {
            let message = "the error is here, within a system header";
            diagnostic.notes.insert(0, Note::new(within, message));
        }
        for (index, link) in chain.iter().enumerate() {
            if index >= NOTES_AT_EACH_END && index + NOTES_AT_EACH_END < chain.len() {
                continue;
            }
            let mut name = match link.subject {
                Instantiated::Function(id) => self.program.display_function(id),
                Instantiated::Variable(id) => self.program.display_variable(id),
                Instantiated::Record(id) => self.program.display_record(id),
                Instantiated::Template(id) => self.program.display_template(id),
            };
            if let Some((end, _)) = name.char_indices().nth(LONGEST_NAME) {
                name.replace_range(end.., "...");
            }
            diagnostic = diagnostic
                .with_note(self.location(link.at), format!("in instantiation of '{name}' requested here"));
        }
        diagnostic
    }
}
