//! The default arguments of a template template parameter. In `template <template <class, class = void> class S>`,
//! `S<int>` is `S<int, void>`, whatever defaults the template that `S` stands for may have.

use super::Head;
use super::arguments::ExplicitArgument;
use crate::prelude::*;

/// The template template parameters that have defaults, which are few, by name.
pub(crate) type DefaultedParameters<'a> = FxHashMap<Symbol, Vec<&'a ast::TemplateParameter<'a>>>;

impl<'a> Sema<'a> {
    pub(super) fn note_parameter_defaults(&mut self, parameter: &'a ast::TemplateParameter<'a>) {
        if let (ast::TemplateParameterKind::Template(inner), Some(name)) = (parameter.kind, parameter.name)
            && inner.iter().any(|it| it.default.is_some())
        {
            let known = self.defaulted_parameters.entry(name).or_default();
            if known.iter().all(|it| it.at != parameter.at) {
                known.push(parameter);
            }
        }
    }

    /// Completes `written` if `segment` names such a parameter.
    pub fn with_parameter_defaults(
        &mut self,
        segment: &ast::Segment<'a>,
        written: &'a [ExplicitArgument<'a>],
    ) -> Result<&'a [ExplicitArgument<'a>]> {
        let Some(head) = self.defaulted_head(segment) else { return Ok(written) };
        if written.iter().any(|it| matches!(it, ExplicitArgument::Expansion(_))) {
            return Ok(written);
        }
        let mut all = written.to_vec();
        while let Some(default) = head.parameters.get(all.len()).and_then(|it| it.default) {
            let earlier = self.map_slice(&all, Self::unchecked_argument)?;
            all.push(self.substituting(head, earlier, |sema| sema.written_argument(default))?);
        }
        Ok(self.alloc_slice(&all))
    }

    fn defaulted_head(&self, segment: &ast::Segment<'a>) -> Option<Head<'a>> {
        let ast::Identifier::Plain(name) = segment.id else { return None };
        let candidates = self.defaulted_parameters.get(&name)?;
        self.unqualified_word(segment.at)?;
        let declaration = |scope| Some((scope, self.scopes[scope].bindings(Key::Word(name)).first()?.at));
        let (scope, at) = self.scopes.outwards(self.context.scope).find_map(declaration)?;
        match candidates.iter().find(|it| it.at == at)?.kind {
            ast::TemplateParameterKind::Template(parameters) => {
                Some(Head { scope, parameters, requires: None })
            }
            _ => None,
        }
    }
}
