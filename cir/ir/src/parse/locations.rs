//! Positions in the text, `loc(...)`, and attribute aliases, which MLIR may define after their uses.

use rustc_hash::FxHashMap;

use super::{Parser, Result};
use crate::Location;

/// Where each line starts.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub(super) fn new(text: &str) -> Lines {
        Lines(std::iter::once(0).chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect())
    }

    pub(super) fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.0.partition_point(|&start| start <= offset);
        (line as u32, (offset - self.0[line - 1] + 1) as u32)
    }
}

/// Finds the lines of the form `#alias = ...`.
pub(super) fn find_attribute_aliases(text: &str) -> FxHashMap<&str, usize> {
    let mut aliases = FxHashMap::default();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        if let Some(definition) = line.trim_ascii_start().strip_prefix('#')
            && let Some((alias, value)) = definition.split_once('=')
        {
            aliases.insert(alias.trim_ascii(), end - value.len());
        }
    }
    aliases
}

impl<'t> Parser<'t> {
    pub(super) fn skip_attribute_alias(&mut self) -> Result<()> {
        let (line, _) = self.lines.position(self.offset);
        self.between("#", Self::word, "=")?;
        while !self.is_at_end() && self.lines.position(self.offset).0 == line {
            self.skip_token_tree()?;
        }
        Ok(())
    }

    /// Reads an attribute with `parse`, either here or where the alias that stands here is defined.
    pub(super) fn through_alias<T>(&mut self, parse: fn(&mut Self) -> Result<T>) -> Result<T> {
        if !self.is_at("#") || self.text[self.offset..].starts_with("#cir.") {
            return parse(self);
        }
        let start = self.offset;
        let alias = self.after("#", Self::word)?;
        let Some(&definition) = self.attribute_aliases.get(alias) else {
            return self.fail_at(start, format!("undefined alias '#{alias}'"));
        };
        let resume = std::mem::replace(&mut self.offset, definition);
        self.skip_trivia();
        let parsed = self.nested(|parser| parser.through_alias(parse))?;
        self.offset = resume;
        Ok(parsed)
    }

    /// The `loc(...)` that stands here, or else the position of `start`.
    pub(super) fn location(&mut self, start: usize) -> Result<Location> {
        if self.is_at("loc") {
            return self.location_value();
        }
        Ok(self.position(start))
    }

    pub(super) fn position(&self, offset: usize) -> Location {
        let (line, column) = self.lines.position(offset);
        Location::new(self.file, line, column)
    }

    fn location_value(&mut self) -> Result<Location> {
        let inner = |parser: &mut Self| parser.nested(|parser| parser.through_alias(Self::location_value));
        if self.eat("loc") {
            let location = self.after("(", inner)?;
            let scope = self.optional("in", Self::debug_id)?.unwrap_or(location.scope);
            self.expect(")").map(|()| Location { scope, ..location })
        } else if self.eat("unknown") {
            Ok(Location::UNKNOWN)
        } else if self.eat("fused") {
            // Upstream fuses the two ends of a range.
            Ok(self.list("[", inner, "]")?.first().copied().unwrap_or(Location::UNKNOWN))
        } else {
            Ok(Location::new(self.name()?, self.after(":", Self::integer)?, self.after(":", Self::integer)?))
        }
    }
}
