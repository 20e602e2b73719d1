//! Who may name a `private` or `protected` member.

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Friend {
    Record(RecordId),
    Function(FunctionId),
    /// All the instances of this template are friends.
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
        let template = match member {
            Entity::Function(id) => program[id].instance.map(|it| Entity::FunctionTemplate(it.template)),
            _ => None,
        };
        let is_exposed = |&(exposed, by, access): &(Entity<'a>, RecordId, Access)| {
            (exposed == member || Some(exposed) == template) && self.is_accessible(by, access)
        };
        if self.is_accessible(record, access) || self.records[record].exposed.iter().any(is_exposed) {
            return Ok(());
        }

        Err(self
            .error(at, diag::InaccessibleMember(declared_at, access, record))
            .with_note(declared_at, Note::DeclaredWithAccess(access)))
    }

    /// Checks that `object.member` reaches its member through bases that the code may use.
    pub fn check_inherited_access(&self, object: Type, key: Key, at: TokenId) -> Result<()> {
        let Some(record) = self.program.types.record(object) else { return Ok(()) };
        match self.class_declaring(record, key) {
            Some(home) if home != record && !self.has_accessible_path(record, home) => {
                bail!(self, at, diag::MemberOfInaccessibleBase(key, home, object.unqualified()))
            }
            _ => Ok(()),
        }
    }

    fn has_accessible_path(&self, derived: RecordId, base: RecordId) -> bool {
        let leads_there = |direct: &Base| {
            self.has_accessible_path(direct.record, base) && self.is_accessible(derived, direct.access)
        };
        derived == base || self.program[derived].bases.iter().any(leads_there)
    }

    /// [class.protected]: a derived class reaches its base's protected member only in objects of its own kind.
    pub fn check_protected_object(&self, member: Entity<'a>, object: Type, at: TokenId) -> Result<()> {
        let (home, declared_at) = match member {
            Entity::Field(id) if self.program[id].access == Access::Protected => {
                (self.program[id].record, self.program[id].at)
            }
            Entity::Function(id)
                if let Function {
                    access: Access::Protected,
                    has_this: true,
                    owner: Owner::Record(home),
                    at,
                    ..
                } = self.program[id] =>
            {
                (home, at)
            }
            _ => return Ok(()),
        };
        let Some(record) = self.program.types.record(object) else { return Ok(()) };
        if self.records[home].anonymous.is_some()
            || !self.records[home].exposed.is_empty()
            || self.is_insider_between(record, home)
        {
            return Ok(());
        }
        bail!(self, at, diag::ProtectedMemberOfOtherClass(declared_at, home))
    }

    /// Whether the code is a member or a friend of `derived`, of `base`, or of a class between them.
    fn is_insider_between(&self, derived: RecordId, base: RecordId) -> bool {
        self.derives_from(derived, base)
            && (self.is_accessible(derived, Access::Private)
                || self.bases_of(derived).any(|next| self.is_insider_between(next, base)))
    }

    /// Checks `Class::name` for a type. The check is made where the context is known in full: in a function's
    /// body, and in a deduction. A declaration may name a private type before it shows that it is a member.
    pub(super) fn check_type_access(&self, scope: ScopeId, key: Key, at: TokenId) -> Result<()> {
        match self.record_of_scope(scope) {
            Some(record)
                if self.member_access(record, key) != Some(Access::Public)
                    && (self.context.function.is_some() || self.context.errors.is_substitution())
                    && !self.may_name(record, key) =>
            {
                bail!(self, at, diag::NonPublicMember(key, record))
            }
            _ => Ok(()),
        }
    }

    /// [class.access.base]
    fn may_name(&self, record: RecordId, key: Key) -> bool {
        let is_inherited = self.scopes[self.records[record].scope].bindings(key).is_empty();
        let through =
            |base: &Base| self.is_accessible(record, base.access) && self.may_name(base.record, key);
        self.member_access(record, key).is_some_and(|access| self.is_accessible(record, access))
            || (is_inherited && self.program[record].bases.iter().any(through))
    }

    /// The access of a name as a member of `record`. It has none if it is private to a base.
    fn member_access(&self, record: RecordId, key: Key) -> Option<Access> {
        let facts = &self.records[record];
        if let Some(binding) = self.scopes[facts.scope].bindings(key).first() {
            let section = facts.sections.iter().rfind(|&&(start, _)| start <= binding.at);
            return Some(section.map_or(Access::Public, |&(_, access)| access));
        }
        let inherited = |base: &Base| match self.member_access(base.record, key)? {
            Access::Private => None,
            access => Some(access.max(base.access)),
        };
        self.program[record].bases.iter().filter_map(inherited).min()
    }

    /// A friend of a derived class may name its bases' protected members.
    fn is_friend_of_derived(&self, base: RecordId) -> bool {
        let mut own = SmallVec::<[Friend; 4]>::new();
        own.extend(self.template_in_progress().map(Friend::Template));
        for scope in self.scopes.outwards(self.context.scope) {
            let (friend, instance) = match self.scopes[scope].kind {
                ScopeKind::Record(id) => (Friend::Record(id), self.program[id].instance),
                ScopeKind::Function(id) => (Friend::Function(id), self.program[id].instance),
                _ => continue,
            };
            own.push(friend);
            own.extend(instance.map(|instance| Friend::Template(instance.template)));
        }
        let mut grantors = own.iter().filter_map(|friend| self.friendships.get(friend)).flatten();
        grantors.any(|&class| self.derives_from(class, base))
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
            || (access == Access::Protected && self.is_friend_of_derived(record))
            || self
                .template_in_progress()
                .is_some_and(|template| friends.contains(&Friend::Template(template)))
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
