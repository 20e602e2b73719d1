//! The error for a name that look-up does not find, with the nearest spelling that it would.

use super::Container;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The error for a name that look-up did not find. `what` is "identifier" or "type name".
    pub fn undeclared(&self, container: Option<Container>, key: Key, at: TokenId, what: &str) -> Error {
        let name = self.key_text(key);
        let (message, searched): (_, Vec<ScopeId>) = match container {
            Some(Container::Scope(scope)) => {
                let owner = match self.scopes[scope].kind {
                    ScopeKind::Namespace(NamespaceId::GLOBAL) => "the global namespace".to_owned(),
                    ScopeKind::Enum => "the enumeration".to_owned(),
                    _ => format!("'{}'", self.program.display_owner(self.scopes[scope].owner)),
                };
                (format!("no member named '{name}' in {owner}"), vec![scope])
            }
            _ if what == "identifier" => (
                format!("use of undeclared identifier '{name}'"),
                self.scopes.outwards(self.context.scope).collect(),
            ),
            _ => (format!("unknown {what} '{name}'"), Vec::new()),
        };
        match self.closest_name(&name, &searched) {
            Some(closest) => self.error(at, format!("{message}; did you mean '{closest}'?")),
            None => self.error(at, message),
        }
    }

    fn closest_name(&self, name: &str, scopes: &[ScopeId]) -> Option<&'a str> {
        let words =
            scopes.iter().flat_map(|&scope| self.scopes[scope].words().chain(self.library.words(scope)));
        let scored = words.map(|word| self.text(word)).map(|word| (strsim::osa_distance(name, word), word));
        let (distance, closest) = scored.filter(|&(distance, _)| distance > 0).min()?;
        (distance * 4 <= name.len()).then_some(closest)
    }
}
