//! Unqualified and qualified name look-up.

use super::EVERYWHERE;
use super::scope::Binding;
use crate::prelude::*;

/// The kinds of entity that a look-up considers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LookupKind {
    Anything,
    /// The name follows `struct` or `enum`.
    Tags,
    /// The name comes before `::`.
    NestedNames,
    /// An operator's non-member candidates, which no member hides.
    FreeFunctions,
    /// Anything, and a pack as itself where it would be its current element.
    WholePacks,
}

/// What a nested-name-specifier, the `a::b::` before a name, denotes.
#[derive(Clone, Copy)]
pub(crate) enum NestedName {
    Scope(ScopeId),
    Dependent(Type),
}

impl<'a> Sema<'a> {
    pub fn key_of(&self, segment: &ast::Segment<'a>) -> Result<Key> {
        match segment.id {
            ast::Identifier::Plain(symbol) => Ok(Key::Word(symbol)),
            ast::Identifier::Operator(operator) => Ok(Key::Operator(operator)),
            ast::Identifier::Conversion(_) => Ok(Key::Conversion),
            ast::Identifier::Destructor(_) => Ok(Key::Destructor),
            ast::Identifier::LiteralOperator(suffix) => Ok(Key::Literal(suffix)),
            ast::Identifier::Decltype(_) | ast::Identifier::Trait(..) => {
                bail!(self, segment.at, diag::ExpectedName)
            }
        }
    }

    /// What a name means, ignoring its last template arguments. Empty if it is not declared.
    pub fn lookup_name(&mut self, name: &ast::Name<'a>, lookup_kind: LookupKind) -> Result<Entities<'a>> {
        let key = self.key_of(&name.last)?;
        match self.nested_name(name.qualifier)? {
            None => self.lookup(key, name.last.at, lookup_kind),
            Some(NestedName::Scope(scope)) => self.lookup_in(scope, key, name.last.at, lookup_kind),
            Some(NestedName::Dependent(_)) => Err(Error::Dependent),
        }
    }

    pub fn lookup(&mut self, key: Key, at: TokenId, lookup_kind: LookupKind) -> Result<Entities<'a>> {
        let mut found = Entities::new();
        // A nominated namespace's names appear in the nearest scope that encloses both it and the directive.
        let mut nominated: SmallVec<[NamespaceId; 4]> = SmallVec::new();
        let mut next = Some(self.context.scope);
        let mut is_in_declaration = self.context.is_redoing_declaration;
        while let Some(scope) = next.filter(|_| found.is_empty()) {
            let record = self.record_of_scope(scope);
            // The bodies and initialisers of members see the whole class.
            let sees_all = record.is_some() && !is_in_declaration;
            // A local class or a lambda stands within such a body or initialiser.
            is_in_declaration = is_in_declaration
                && !record.is_some_and(|it| {
                    self.records[it].closure.is_some()
                        || matches!(self.program[it].name.owner, Owner::Function(_))
                });
            let horizon = if sees_all { EVERYWHERE } else { at };
            if self.collect_bindings(scope, key, horizon, lookup_kind, &mut found) {
                if self.scopes[scope].is_templated
                    && self.scopes[scope].bindings(key).iter().any(|it| it.is_dependent)
                {
                    self.dependence.taint();
                }
            } else if let Some(record) = record.filter(|&it| !self.program[it].bases.is_empty()) {
                self.collect_unqualified_in_bases(record, key, lookup_kind, &mut found);
            }
            if !self.scopes[scope].directives.is_empty() && self.scopes.may_be_nominated(key) {
                self.add_nominated(scope, at, &mut nominated);
            }
            if let ScopeKind::Namespace(enclosing) = self.scopes[scope].kind {
                for &namespace in &nominated {
                    let inner = self.scopes.of_namespace[namespace];
                    if self.scopes[inner].may_declare(key) && self.encloses(enclosing, namespace) {
                        self.collect_bindings(inner, key, at, lookup_kind, &mut found);
                    }
                }
            }
            next = self.scopes[scope].parent;
        }
        match found[..] {
            [Entity::Pack(pack)] if lookup_kind != LookupKind::WholePacks => {
                Ok(Entities::from_slice(&[self.current_pack_element(pack, at)?]))
            }
            [only] if !matches!(only, Entity::Invalid) => Ok(found),
            _ => self.unambiguous(found, key, at),
        }
    }

    /// A base that depends on a template's parameters is searched only by a qualified name.
    fn collect_unqualified_in_bases(
        &mut self,
        record: RecordId,
        key: Key,
        kind: LookupKind,
        found: &mut Entities<'a>,
    ) {
        let dependent = &self.records[record].dependent_bases;
        let searches_all =
            dependent.is_empty() && self.scopes[self.records[record].scope].bindings(key).is_empty();
        let searched: SmallVec<[_; 4]> =
            self.bases_of(record).filter(|base| !dependent.contains(base)).collect();
        for &base in &searched {
            self.load_members(base, key);
        }
        if searches_all {
            self.collect_member(record, key, kind, found);
        } else {
            searched.iter().for_each(|&base| self.collect_member(base, key, kind, found));
        }
    }

    pub fn lookup_in(
        &mut self,
        scope: ScopeId,
        key: Key,
        at: TokenId,
        lookup_kind: LookupKind,
    ) -> Result<Entities<'a>> {
        let mut found = Entities::new();
        if let Some(record) = self.record_of_scope(scope) {
            if key == Key::Operator(Operator::Binary(BinaryOperator::Assign)) {
                self.declare_implicit_members(record);
            }
            self.load_members(record, key);
            self.collect_member(record, key, lookup_kind, &mut found);
            if found.len() > 1 && found[0].is_function() && self.is_in_several_bases(record, key) {
                bail!(self, at, diag::NameInSeveralBases(key));
            }
            return self.unambiguous(found, key, at);
        }
        // A template may name the enumerators of a type that is declared after it.
        let at = if self.scopes[scope].kind == ScopeKind::Enum { EVERYWHERE } else { at };
        let mut queue: SmallVec<[ScopeId; 4]> = SmallVec::from_slice(&[scope]);
        let mut done = 0;
        while let Some(&scope) = queue.get(done) {
            done += 1;
            let is_here = self.collect_bindings(scope, key, at, lookup_kind, &mut found);
            for &(_, namespace) in self.scopes[scope].directives.iter().filter(|(from, _)| *from <= at) {
                let inner = self.scopes.of_namespace[namespace];
                if (!is_here || self.program[namespace].is_inline) && !queue.contains(&inner) {
                    queue.push(inner);
                }
            }
        }
        self.unambiguous(found, key, at)
    }

    /// A qualified look-up of a type, which must be accessible.
    pub fn lookup_type_in(
        &mut self,
        scope: ScopeId,
        key: Key,
        at: TokenId,
        lookup_kind: LookupKind,
    ) -> Result<Entities<'a>> {
        let found = self.lookup_in(scope, key, at, lookup_kind)?;
        if !found.is_empty() {
            self.check_type_access(scope, key, at)?;
        }
        Ok(found)
    }

    /// What a class itself declares under `key`, which must be that of a field or of a special member function:
    /// other members may still wait for a look-up.
    pub fn declared_members(&self, record: RecordId, key: Key) -> Entities<'a> {
        self.scopes[self.records[record].scope].bindings(key).iter().map(|binding| binding.entity).collect()
    }

    /// A class's members under `key`, its own or else inherited.
    pub fn visible_members(&mut self, record: RecordId, key: Key) -> Entities<'a> {
        self.load_members(record, key);
        let mut found = Entities::new();
        self.collect_member(record, key, LookupKind::Anything, &mut found);
        found
    }

    /// Functions of different bases do not overload each other.
    fn is_in_several_bases(&self, record: RecordId, key: Key) -> bool {
        let declares = |class: RecordId| !self.scopes[self.records[class].scope].bindings(key).is_empty();
        if key == Key::Conversion || declares(record) {
            return false;
        }
        let bases = self.bases_declaring(record, &declares);
        bases.iter().any(|&base| self.declared_members(base, key) != self.declared_members(bases[0], key))
    }

    /// The class or base that declares `key`. For a using-declaration, that is the class in which it stands.
    pub fn class_declaring(&self, record: RecordId, key: Key) -> Option<RecordId> {
        if !self.scopes[self.records[record].scope].bindings(key).is_empty() {
            return Some(record);
        }
        self.bases_of(record).find_map(|base| self.class_declaring(base, key))
    }

    fn collect_member(&self, record: RecordId, key: Key, lookup_kind: LookupKind, found: &mut Entities<'a>) {
        let is_own = self.collect_loaded(self.records[record].scope, key, EVERYWHERE, lookup_kind, found);
        if key == Key::Conversion {
            return self.collect_inherited_conversions(record, found);
        }
        if is_own || matches!(key, Key::Constructor | Key::Destructor) {
            return;
        }
        if self.program[record].virtual_bases.is_empty() {
            self.bases_of(record).for_each(|base| self.collect_member(base, key, lookup_kind, found));
        } else {
            let declares = |base| !self.declared_members(base, key).is_empty();
            for base in self.bases_declaring(record, &declares) {
                self.collect_member(base, key, lookup_kind, found);
            }
        }
    }

    /// All conversion functions share one key, but each hides only those of its bases that give the same type.
    fn collect_inherited_conversions(&self, record: RecordId, found: &mut Entities<'a>) {
        let mut inherited = Entities::new();
        for base in self.bases_of(record) {
            self.collect_member(base, Key::Conversion, LookupKind::Anything, &mut inherited);
        }
        let own = self.declared_members(record, Key::Conversion);
        let result =
            |function: Entity<'a>| function.is_function().then(|| self.signature_of(function).result);
        for conversion in inherited {
            if !own.iter().any(|&it| result(it) == result(conversion)) && !found.contains(&conversion) {
                found.push(conversion);
            }
        }
    }

    /// Adds what `scope` itself declares, and says whether that is anything.
    #[inline]
    pub(super) fn collect_bindings(
        &mut self,
        scope: ScopeId,
        key: Key,
        at: TokenId,
        lookup_kind: LookupKind,
        found: &mut Entities<'a>,
    ) -> bool {
        self.scopes[scope].may_declare(key) && {
            self.load_declarations(scope, key, at);
            self.collect_loaded(scope, key, at, lookup_kind, found)
        }
    }

    fn collect_loaded(
        &self,
        scope: ScopeId,
        key: Key,
        at: TokenId,
        lookup_kind: LookupKind,
        found: &mut Entities<'a>,
    ) -> bool {
        let scope = &self.scopes[scope];
        let bindings = scope.bindings(key);
        if bindings.is_empty() {
            return false;
        }
        let sees_all = scope.kind == ScopeKind::TemplateParameters;
        let is_visible = |binding: &Binding| sees_all || binding.at <= at;
        if let ([only], true) = (bindings, found.is_empty()) {
            let is_found = is_visible(only) && self.is_of_interest(only.entity, lookup_kind);
            if is_found {
                found.push(only.entity);
            }
            return is_found;
        }
        let visible = bindings.iter().filter(|binding| is_visible(binding)).map(|binding| binding.entity);
        let mut here: Entities<'a> =
            visible.filter(|&entity| self.is_of_interest(entity, lookup_kind)).collect();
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

    fn is_of_interest(&self, entity: Entity<'a>, lookup_kind: LookupKind) -> bool {
        match (lookup_kind, entity) {
            (LookupKind::Anything, Entity::Tag(_)) => !self.is_c(),
            (LookupKind::Anything | LookupKind::WholePacks, _) => true,
            (LookupKind::Tags, Entity::Tag(_) | Entity::TypeTemplate(_)) => true,
            (LookupKind::Tags, _) => false,
            (LookupKind::FreeFunctions, entity) => self.is_free_function(entity),
            (LookupKind::NestedNames, entity) => matches!(
                entity,
                Entity::Namespace(_)
                    | Entity::Tag(_)
                    | Entity::Alias(_)
                    | Entity::TypeTemplate(_)
                    | Entity::Pack(_)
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
            let is_one_type = |entity: &Entity<'a>| {
                named_type(entity).is_some() && named_type(entity) == named_type(&found[0])
            };
            // [temp.local]: the injected names of several instances of one template stand for that template.
            let template = |entity: &Entity<'a>| match *entity {
                Entity::Tag(ty) => self.template_of(ty),
                _ => None,
            };
            let is_one_template =
                |entity: &Entity<'a>| template(entity).is_some() && template(entity) == template(&found[0]);
            let has_arguments = at != EVERYWHERE && self.program.unit.spelling(at.next()) == "<";
            let is_one_variable = |entity: &Entity<'a>| match (*entity, found[0]) {
                (Entity::Variable(one), Entity::Variable(other)) => {
                    [one, other].iter().all(|&id| self.program[id].language == LanguageLinkage::C)
                }
                _ => false,
            };
            let is_one_thing = found.iter().all(is_one_type)
                || (has_arguments && found.iter().all(is_one_template))
                || found.iter().all(is_one_variable);
            if !is_one_thing {
                bail!(self, at, diag::AmbiguousName(key));
            }
            found.truncate(1);
        }
        Ok(found)
    }

    /// Resolves a qualifier, completing each class on the way. Nothing for an empty one.
    pub fn nested_name(&mut self, qualifier: ast::Qualifier<'a>) -> Result<Option<NestedName>> {
        let mut nested_name = qualifier.is_global.then_some(NestedName::Scope(ScopeId::GLOBAL));
        for segment in qualifier.segments {
            nested_name = Some(self.inner_nested_name(nested_name, segment)?);
        }
        Ok(nested_name)
    }

    fn inner_nested_name(
        &mut self,
        outer: Option<NestedName>,
        segment: &ast::Segment<'a>,
    ) -> Result<NestedName> {
        if let Some(ty) = self.computed_type(segment)? {
            return self.nested_name_of_type(ty, segment.at);
        }
        let key = self.key_of(segment)?;
        let found = match outer {
            None => self.lookup(key, segment.at, LookupKind::NestedNames)?,
            Some(NestedName::Scope(scope)) => {
                self.lookup_type_in(scope, key, segment.at, LookupKind::NestedNames)?
            }
            Some(NestedName::Dependent(ty)) => {
                return self.dependent_member_type(ty, segment).map(NestedName::Dependent);
            }
        };
        match found.first() {
            None => Err(self.undeclared(outer, key, segment.at)),
            Some(&Entity::Namespace(namespace)) => Ok(NestedName::Scope(self.scopes.of_namespace[namespace])),
            Some(&entity) => {
                let ty = self.type_named(entity, segment)?;
                self.nested_name_of_type(ty, segment.at)
            }
        }
    }

    fn nested_name_of_type(&mut self, ty: Type, at: TokenId) -> Result<NestedName> {
        match self.kind(ty) {
            TypeKind::Record(record) => {
                if !self.records[record].is_being_defined {
                    self.require_complete(ty, at, diag::TypeUse::Qualifier)?;
                }
                Ok(NestedName::Scope(self.records[record].scope))
            }
            TypeKind::Enum(id) => Ok(NestedName::Scope(self.enum_scope(id))),
            _ if self.is_dependent(ty) => Ok(NestedName::Dependent(ty.unqualified())),
            _ => bail!(self, at, diag::QualifierWithoutMembers(ty)),
        }
    }

    /// A name in `std` that the language relies on, if it has been declared.
    pub fn standard_name(&mut self, name: &str) -> Option<Entity<'a>> {
        let mut find = |scope, name| {
            let key = Key::Word(self.known_symbol(name)?);
            self.lookup_in(scope, key, EVERYWHERE, LookupKind::NestedNames).ok()?.first().map(|&entity| {
                match entity {
                    Entity::Namespace(namespace) => (entity, self.scopes.of_namespace[namespace]),
                    _ => (entity, scope),
                }
            })
        };
        let (_, standard) = find(ScopeId::GLOBAL, "std")?;
        Some(find(standard, name)?.0)
    }

    /// The identifier at `at`, unless what precedes it makes it a member's name.
    pub fn unqualified_word(&self, at: TokenId) -> Option<Symbol> {
        use chevronc_syntax::{Punctuator, TokenKind};
        match (self.program.unit[at.previous()].kind, self.program.unit[at].kind) {
            (TokenKind::Punctuator(Punctuator::Dot | Punctuator::Arrow | Punctuator::ColonColon), _) => None,
            (_, TokenKind::Identifier(word)) => Some(word),
            _ => None,
        }
    }
}
