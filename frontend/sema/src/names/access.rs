//! Who may name a `private` or `protected` member.

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Friend {
    Record(RecordId),
    Function(FunctionId),
    /// Every instance of it.
    Template(TemplateId),
}

impl<'a> Sema<'a> {
    pub fn check_access(&self, member: Entity<'a>, at: TokenId) -> Result<()> {
        let program = &self.program;
        let (access, owner, declared_at) = match member {
            Entity::Field(id) => (program[id].access, Owner::Record(program[id].record), program[id].at),
            Entity::Function(id) => (program[id].access, program[id].owner, program[id].at),
            Entity::Variable(id) => (program[id].access, program[id].owner, program[id].at),
            _ => return Ok(()),
        };
        let Owner::Record(record) = owner else { return Ok(()) };
        if self.is_accessible(record, access) || self.records[record].exposed.contains(&member) {
            return Ok(());
        }
        let access = if access == Access::Private { "private" } else { "protected" };
        let name = program.unit.spelling(declared_at);
        Err(self
            .error(at, format!("'{name}' is a {access} member of '{}'", program.display_record(record)))
            .with_note(self.location(declared_at), format!("declared {access} here")))
    }

    /// Whether the code being analysed may name a member of `record` that has this access.
    pub fn is_accessible(&self, record: RecordId, access: Access) -> bool {
        let friends = &self.records[record].friends;
        let is_befriended = |friend, instance: Option<Instance<'_>>| {
            friends.contains(&friend)
                || instance.is_some_and(|instance| friends.contains(&Friend::Template(instance.template)))
        };
        let is_within =
            |inner| inner == record || (access == Access::Protected && self.derives_from(inner, record));
        access == Access::Public
            || self.scopes.outwards(self.context.scope).any(|scope| match self.scopes[scope].kind {
                ScopeKind::Record(inner) => {
                    is_within(inner) || is_befriended(Friend::Record(inner), self.program[inner].instance)
                }
                ScopeKind::Function(inner) => {
                    is_befriended(Friend::Function(inner), self.program[inner].instance)
                }
                _ => false,
            })
    }
}
