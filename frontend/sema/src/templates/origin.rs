//! Why each instantiation happens: the chain behind its notes and its depth limit.

use chevronc_diagnostics::Diagnostic;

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
        self.check_limit(Limit::Instances, self.instances.len(), at)?;
        self.check_stack(at)?;
        self.in_context(Context { origin: Some(self.alloc(origin)), ..self.context }, work)
    }

    /// Whether a template's declaration is being tried, so that an error only rules the template out. What
    /// GNU C++ lets pass elsewhere must fail then, since programs test for it.
    pub fn is_trying_template(&self) -> bool {
        let kind = |origin: &Origin| match origin.subject {
            Subject::Template(id) => Some(self.program[id].kind),
            _ => None,
        };
        let mut kinds = std::iter::successors(self.context.origin, |origin| origin.outer).map_while(kind);
        matches!(
            kinds.find(|&kind| kind != TemplateKind::Alias),
            Some(TemplateKind::Function(_) | TemplateKind::Class | TemplateKind::Variable)
        )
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
                Subject::Function(id) => sema.define_function_now(id, at),
                Subject::Variable(id) => sema.define_variable_now(id, at),
                Subject::Record(_) | Subject::Template(_) => unreachable!("only definitions are wanted"),
            });
        }
    }

    pub fn with_instantiation_notes(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let chain: Vec<&Origin<'a>> =
            std::iter::successors(self.context.origin, |origin| origin.outer).collect();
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
