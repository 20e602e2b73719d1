//! Unqualified, qualified and argument-dependent name look-up.

use super::EVERYWHERE;
use crate::prelude::*;

/// The kinds of entity that a look-up considers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interest {
    Anything,
    /// The name follows `struct` or `enum`.
    Tags,
    /// The name comes before `::`.
    Containers,
    /// An operator's non-member candidates, which no member hides.
    FreeFunctions,
}

/// What a qualifier names.
#[derive(Clone, Copy)]
pub(crate) enum Container {
    Scope(ScopeId),
    Dependent(Type),
}

impl<'a> Sema<'a> {
    pub fn key_of(&self, segment: &ast::Segment<'a>) -> Result<Key> {
        match segment.id {
            ast::Identifier::Plain(symbol) => Ok(Key::Word(symbol)),
            ast::Identifier::Operator(operator) => Ok(Key::Operator(operator)),
            ast::Identifier::Conversion(_) => Ok(Key::Conversion),
            ast::Identifier::Destructor(_) => Err(self.unsupported(
                segment.at,
                "destructors",
                "release resources in a method that you call",
            )),
            ast::Identifier::LiteralOperator(_) => {
                Err(self.unsupported(segment.at, "user-defined literals", "use an ordinary function"))
            }
            ast::Identifier::Decltype(_) => bail!(self, segment.at, "expected a name"),
        }
    }

    /// What a name means, ignoring its last template arguments. Empty if it is not declared.
    pub fn lookup_name(&mut self, name: &ast::Name<'a>, interest: Interest) -> Result<Entities<'a>> {
        let key = self.key_of(&name.last)?;
        match self.container(name.qualifier)? {
            None => self.lookup(key, name.last.at, interest),
            Some(Container::Scope(scope)) => self.lookup_in(scope, key, name.last.at, interest),
            Some(Container::Dependent(_)) => Err(Error::Dependent),
        }
    }

    pub fn lookup(&mut self, key: Key, at: TokenId, interest: Interest) -> Result<Entities<'a>> {
        let mut found = Entities::new();
        // A nominated namespace's names appear in the nearest scope that encloses both it and the directive.
        let mut nominated: SmallVec<[NamespaceId; 4]> = SmallVec::new();
        let mut next = Some(self.context.scope);
        while let Some(scope) = next.filter(|_| found.is_empty()) {
            self.collect(scope, key, at, interest, &mut found);
            self.add_nominated(scope, at, &mut nominated);
            if let ScopeKind::Namespace(enclosing) = self.scopes[scope].kind {
                for &namespace in &nominated {
                    if self.encloses(enclosing, namespace) {
                        self.collect(self.scopes.of_namespace[namespace], key, at, interest, &mut found);
                    }
                }
            }
            next = self.scopes[scope].parent;
        }
        self.unambiguous(found, key, at)
    }

    pub fn lookup_in(
        &mut self,
        scope: ScopeId,
        key: Key,
        at: TokenId,
        interest: Interest,
    ) -> Result<Entities<'a>> {
        let mut found = Entities::new();
        let mut queue: SmallVec<[ScopeId; 4]> = SmallVec::from_slice(&[scope]);
        let mut done = 0;
        while let Some(&scope) = queue.get(done) {
            done += 1;
            let is_here = self.collect(scope, key, at, interest, &mut found);
            for &(_, namespace) in self.scopes[scope].directives.iter().filter(|(from, _)| *from <= at) {
                let inner = self.scopes.of_namespace[namespace];
                if (!is_here || self.program[namespace].is_inline) && !queue.contains(&inner) {
                    queue.push(inner);
                }
            }
        }
        self.unambiguous(found, key, at)
    }

    /// A complete class's members under `key`.
    pub fn members(&self, record: RecordId, key: Key) -> Entities<'a> {
        self.scopes[self.records[record].scope].bindings(key).iter().map(|binding| binding.entity).collect()
    }

    /// Adds what `scope` itself declares, and says whether that is anything.
    fn collect(
        &mut self,
        scope: ScopeId,
        key: Key,
        at: TokenId,
        interest: Interest,
        found: &mut Entities<'a>,
    ) -> bool {
        self.load_library(scope, key, at);
        let scope = &self.scopes[scope];
        let bindings = scope.bindings(key);
        if bindings.is_empty() {
            return false;
        }
        let sees_all = matches!(scope.kind, ScopeKind::Record(_) | ScopeKind::TemplateParameters);
        let visible =
            bindings.iter().filter(|binding| sees_all || binding.at <= at).map(|binding| binding.entity);
        let mut here: Entities<'a> =
            visible.filter(|&entity| self.is_of_interest(entity, interest)).collect();
        if here.iter().any(|entity| !matches!(entity, Entity::Tag(_))) {
            here.retain(|entity| !matches!(entity, Entity::Tag(_)));
        }
        let earlier = found.len();
        for &entity in &here {
            if !found[..earlier].contains(&entity) {
                found.push(entity);
            }
        }
        !here.is_empty()
    }

    fn is_of_interest(&self, entity: Entity<'a>, interest: Interest) -> bool {
        match (interest, entity) {
            (Interest::Anything, Entity::Tag(_)) => !self.is_c(),
            (Interest::Anything, _) => true,
            (Interest::Tags, Entity::Tag(_) | Entity::TypeTemplate(_)) => true,
            (Interest::Tags, _) => false,
            (Interest::FreeFunctions, entity) => self.is_free_function(entity),
            (Interest::Containers, entity) => matches!(
                entity,
                Entity::Namespace(_)
                    | Entity::Tag(_)
                    | Entity::Alias(_)
                    | Entity::TypeTemplate(_)
                    | Entity::Invalid
            ),
        }
    }

    fn add_nominated(&self, scope: ScopeId, at: TokenId, nominated: &mut SmallVec<[NamespaceId; 4]>) {
        for &(from, namespace) in &self.scopes[scope].directives {
            if from <= at && !nominated.contains(&namespace) {
                nominated.push(namespace);
                self.add_nominated(self.scopes.of_namespace[namespace], at, nominated);
            }
        }
    }

    fn encloses(&self, outer: NamespaceId, inner: NamespaceId) -> bool {
        std::iter::successors(Some(inner), |&namespace| self.program[namespace].parent)
            .any(|one| one == outer)
    }

    fn unambiguous(&self, mut found: Entities<'a>, key: Key, at: TokenId) -> Result<Entities<'a>> {
        if found.contains(&Entity::Invalid) {
            return Err(Error::Reported);
        }
        if found.len() > 1 && !found.iter().all(|entity| entity.is_function()) {
            let named_type = |entity: &Entity<'a>| match *entity {
                Entity::Tag(ty) | Entity::Alias(ty) => Some(ty),
                _ => None,
            };
            if !found
                .iter()
                .all(|entity| named_type(entity).is_some() && named_type(entity) == named_type(&found[0]))
            {
                bail!(self, at, "reference to '{}' is ambiguous", self.key_text(key));
            }
            found.truncate(1);
        }
        Ok(found)
    }

    /// Resolves a qualifier, completing each class on the way. Nothing for an empty one.
    pub fn container(&mut self, qualifier: ast::Qualifier<'a>) -> Result<Option<Container>> {
        let mut container = qualifier.is_global.then_some(Container::Scope(ScopeId::GLOBAL));
        for segment in qualifier.segments {
            container = Some(self.inner_container(container, segment)?);
        }
        Ok(container)
    }

    fn inner_container(&mut self, outer: Option<Container>, segment: &ast::Segment<'a>) -> Result<Container> {
        if let ast::Identifier::Decltype(expression) = segment.id {
            let ty = self.decltype(expression)?;
            return self.container_of_type(ty, segment.at);
        }
        let key = self.key_of(segment)?;
        let found = match outer {
            None => self.lookup(key, segment.at, Interest::Containers)?,
            Some(Container::Scope(scope)) => self.lookup_in(scope, key, segment.at, Interest::Containers)?,
            Some(Container::Dependent(ty)) => {
                return self.dependent_member_type(ty, segment).map(Container::Dependent);
            }
        };
        match found.first() {
            None => Err(self.undeclared(outer, key, segment.at, "identifier")),
            Some(&Entity::Namespace(namespace)) => Ok(Container::Scope(self.scopes.of_namespace[namespace])),
            Some(&entity) => {
                let ty = self.type_named(entity, segment)?;
                self.container_of_type(ty, segment.at)
            }
        }
    }

    fn container_of_type(&mut self, ty: Type, at: TokenId) -> Result<Container> {
        match self.kind(ty) {
            TypeKind::Record(record) => {
                if !self.records[record].is_being_defined {
                    self.require_complete(ty, at, "a nested name specifier names")?;
                }
                Ok(Container::Scope(self.records[record].scope))
            }
            TypeKind::Enum(id) => Ok(Container::Scope(self.scopes.of_enum[id])),
            _ if self.is_dependent(ty) => Ok(Container::Dependent(ty.unqualified())),
            _ => bail!(
                self,
                at,
                "type {} cannot be used prior to '::' because it has no members",
                self.quoted(ty)
            ),
        }
    }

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

    /// Adds the functions called `key` in the namespaces of the arguments' types.
    pub fn add_argument_dependent(&mut self, key: Key, arguments: &[Source<'a>], found: &mut Entities<'a>) {
        let mut namespaces = SmallVec::new();
        for argument in arguments {
            if let Source::Value(value) = argument {
                self.add_associated(value.ty, &mut namespaces);
            }
        }
        for namespace in namespaces {
            let mut here = Entities::new();
            self.collect(self.scopes.of_namespace[namespace], key, EVERYWHERE, Interest::Anything, &mut here);
            here.retain(|entity| entity.is_function() && !found.contains(entity));
            found.extend(here);
        }
    }

    fn add_associated(&self, ty: Type, namespaces: &mut SmallVec<[NamespaceId; 4]>) {
        match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                self.add_associated(inner, namespaces);
            }
            TypeKind::Function(signature) => {
                for &part in signature.parameters.iter().chain([&signature.result]) {
                    self.add_associated(part, namespaces);
                }
            }
            TypeKind::Enum(id) => self.add_namespace_of(self.program[id].name.owner, namespaces),
            TypeKind::Record(record) => {
                self.add_namespace_of(self.program[record].name.owner, namespaces);
                for argument in self.program[record].instance.iter().flat_map(|instance| instance.arguments) {
                    if let TemplateArgument::Type(argument) = *argument {
                        self.add_associated(argument, namespaces);
                    }
                }
            }
            _ => {}
        }
    }

    /// An inline namespace and its parent are associated together.
    fn add_namespace_of(&self, owner: Owner, namespaces: &mut SmallVec<[NamespaceId; 4]>) {
        let Owner::Namespace(namespace) = owner else {
            return self.add_namespace_of(self.program.parent(owner).unwrap_or(Owner::GLOBAL), namespaces);
        };
        if namespaces.contains(&namespace) {
            return;
        }
        namespaces.push(namespace);
        let directives = &self.scopes[self.scopes.of_namespace[namespace]].directives;
        for inner in directives.iter().map(|&(_, inner)| inner).chain([namespace]) {
            if let Namespace { is_inline: true, parent: Some(parent), .. } = self.program[inner]
                && (inner == namespace || parent == namespace)
            {
                self.add_namespace_of(Owner::Namespace(inner), namespaces);
                self.add_namespace_of(Owner::Namespace(parent), namespaces);
            }
        }
    }
}
