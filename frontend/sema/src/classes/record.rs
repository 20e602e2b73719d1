//! Structs, classes and unions: their names and definitions.

use std::cell::OnceCell;

use super::special::Triviality;
use crate::declarations::Head;
use crate::lambdas::Closure;
use crate::names::{Friend, LookupKind, NestedName};
use crate::prelude::*;
use crate::templates::Instantiation;

pub(crate) struct RecordFacts<'a> {
    pub scope: ScopeId,
    /// The name that its constructors have, which a typedef does not give.
    pub own_name: Option<Symbol>,
    /// The access of the next member to be declared.
    pub access: Access,
    /// Where each access comes into force, in order.
    pub sections: SmallVec<[(TokenId, Access); 2]>,
    pub is_being_defined: bool,
    /// For an instance, whether its name is this unit's alone. Its arguments may repeat a type many times over.
    pub is_unique: OnceCell<bool>,
    pub has_errors: bool,
    pub is_aggregate: bool,
    pub is_final: bool,
    pub(super) has_implicit_members: bool,
    /// The triviality of its own special members, and that of its bases' and fields' alone.
    pub triviality: Triviality,
    pub(super) field_triviality: Triviality,
    pub anonymous: Option<Anonymous>,
    pub friends: Vec<Friend>,
    /// Its members that a using-declaration names, each with the derived class and the access that it has there.
    pub exposed: Vec<(Entity<'a>, RecordId, Access)>,
    /// The bases that its template writes in terms of its parameters.
    pub dependent_bases: Vec<RecordId>,
    /// Its own versions of the constructors that it inherits, by the base's.
    pub(super) inherited: Vec<(FunctionId, FunctionId)>,
    /// Direct and indirect, once for each path.
    pub(super) base_count: usize,
    pub(super) wants_vtable: bool,
    pub closure: Option<Box<Closure<'a>>>,
    pub default_members: Vec<(FieldId, ast::Initializer<'a>)>,
    pub instantiation: Instantiation<'a>,
}

/// The unnamed object whose fields an anonymous struct or union lends to the scope around it.
#[derive(Clone, Copy)]
pub(crate) enum Anonymous {
    Field(FieldId),
    Variable(VariableId),
}

impl<'a> Sema<'a> {
    pub fn new_record(&mut self, name: TagName, key: RecordKey, scope: ScopeId, at: TokenId) -> RecordId {
        let id = self.program.records.next_key();
        let ty = self.program.types.intern(TypeKind::Record(id));
        self.program.records.push(Record::new(name, key, ty, at));
        let facts = RecordFacts {
            scope: self.scopes.open(scope, ScopeKind::Record(id)),
            own_name: if let TagSpelling::Named(name) = name.spelling { Some(name) } else { None },
            access: Access::Public,
            sections: SmallVec::new(),
            is_being_defined: false,
            is_unique: OnceCell::new(),
            has_errors: false,
            is_aggregate: true,
            is_final: false,
            has_implicit_members: false,
            triviality: Triviality::ALL,
            field_triviality: Triviality::ALL,
            anonymous: None,
            friends: Vec::new(),
            exposed: Vec::new(),
            dependent_bases: Vec::new(),
            inherited: Vec::new(),
            base_count: 0,
            wants_vtable: false,
            closure: None,
            default_members: Vec::new(),
            instantiation: Instantiation::new(self.is_templated(name.owner)),
        };
        self.records.push(facts)
    }

    pub fn tag_name(&mut self, spelling: TagSpelling, owner: Owner) -> TagName {
        let count = self.tag_counts.entry((owner, spelling)).or_default();
        *count += 1;
        TagName { spelling, owner, ordinal: *count - 1 }
    }

    /// `typedef struct { ... } Name;`
    pub fn name_for_linkage(&mut self, ty: Type, name: Symbol) {
        let tag = match self.kind(ty) {
            TypeKind::Record(id) => &mut self.program[id].name,
            TypeKind::Enum(id) => &mut self.program[id].name,
            _ => return,
        };
        if tag.spelling == TagSpelling::Unnamed {
            self.tag_counts.insert((tag.owner, tag.spelling), tag.ordinal);
            *tag = TagName { spelling: TagSpelling::Named(name), ordinal: 0, ..*tag };
        }
    }

    /// The scope of a tag that is declared here. C has no nested types.
    pub fn tag_scope(&self) -> ScopeId {
        if self.is_c() { self.outside_classes() } else { self.declaring_scope() }
    }

    fn outside_classes(&self) -> ScopeId {
        let is_outside =
            |kind| matches!(kind, ScopeKind::Namespace(_) | ScopeKind::Function(_) | ScopeKind::Block);
        self.scopes.innermost(self.context.scope, is_outside)
    }

    /// The type that an earlier declaration gave the tag that is being declared.
    pub fn previous_tag(&mut self, name: &ast::Name<'a>) -> Result<Option<Type>> {
        let (key, at) = (self.key_of(&name.last)?, name.last.at);
        let found = match self.nested_name(name.qualifier)? {
            Some(nested_name @ NestedName::Scope(scope)) => {
                let found = self.lookup_in(scope, key, at, LookupKind::Tags)?;
                Some(found.first().copied().ok_or_else(|| self.unknown_type(Some(nested_name), key, at))?)
            }
            _ => {
                self.load_declarations(self.tag_scope(), key, at);
                let mut entities =
                    self.scopes[self.tag_scope()].bindings(key).iter().map(|binding| binding.entity);
                entities.find(|entity| {
                    matches!(entity, Entity::Tag(_) | Entity::Alias(_) | Entity::TypeTemplate(_))
                })
            }
        };
        match found {
            Some(Entity::Tag(ty)) => Ok(Some(ty)),
            Some(_) if !self.is_c() => {
                bail!(self, at, diag::RedefinitionAsOtherType(key))
            }
            _ => Ok(self.scopes[self.tag_scope()].bindings(key).iter().find_map(|binding| {
                match binding.entity {
                    Entity::Tag(ty) => Some(ty),
                    _ => None,
                }
            })),
        }
    }

    /// A declaration with no declarators: `struct S;`, a definition, a friend or an anonymous member.
    pub fn tag_declaration(&mut self, specifiers: &'a ast::Specifiers<'a>, head: Head) -> Result<()> {
        match (specifiers.ty, head) {
            (ast::TypeSpecifier::Record(syntax), Head::Specialization) => self.specialize_class(syntax),
            (ast::TypeSpecifier::Record(syntax), Head::Instantiation(linkage)) => {
                self.instantiate_class(syntax, linkage)
            }
            _ if specifiers.is_friend => {
                let friend = self.specifier_type(specifiers)?;
                if let Some(record) = self.program.types.record(friend) {
                    self.befriend(Friend::Record(record));
                }
                Ok(())
            }
            (ast::TypeSpecifier::Record(syntax @ ast::RecordSpecifier { members: None, .. }), _) => {
                self.declare_record(syntax).map(drop)
            }
            (ast::TypeSpecifier::Record(syntax @ ast::RecordSpecifier { name: None, .. }), _) => {
                let record = self.declare_record(syntax)?;
                self.define_record(record, syntax)?;
                self.declare_anonymous(record, specifiers.qualifiers, syntax.at)
            }
            _ => self.specifier_type(specifiers).map(drop),
        }
    }

    pub fn befriend(&mut self, friend: Friend) {
        if let Some(record) = self.record_of_scope(self.declaring_scope()) {
            self.records[record].friends.push(friend);
            self.friendships.entry(friend).or_default().push(record);
        }
    }

    pub fn start_section(&mut self, record: RecordId, access: Access, at: TokenId) {
        self.records[record].access = access;
        self.records[record].sections.push((at, access));
    }

    pub fn record_type(&mut self, syntax: &'a ast::RecordSpecifier<'a>) -> Result<Type> {
        let record = match (syntax.name, syntax.members) {
            (Some(name), None) => match self.lookup_name(name, LookupKind::Tags) {
                Err(Error::Dependent) => return self.named_type(name),
                found => match found?.first() {
                    Some(&Entity::Tag(ty)) if self.is_enum(ty) => {
                        bail!(self, name.last.at, diag::DeclaredAsEnum(ty))
                    }
                    Some(&entity) => return self.type_named(entity, &name.last),
                    None => self.in_scope(self.outside_classes(), |sema| sema.declare_record(syntax))?,
                },
            },
            _ => {
                let record = self.declare_record(syntax)?;
                if !self.defer_class(record, syntax) {
                    self.define_record(record, syntax)?;
                }
                record
            }
        };
        Ok(self.program[record].ty)
    }

    fn declare_record(&mut self, syntax: &'a ast::RecordSpecifier<'a>) -> Result<RecordId> {
        let at = syntax.name.map_or(syntax.at, |name| name.last.at);
        if syntax.name.is_some_and(|name| name.last.arguments.is_some()) {
            bail!(self, at, diag::SpecializationWithoutHead);
        }
        if let Some(previous) = syntax.name.map(|name| self.previous_tag(name)).transpose()?.flatten() {
            let record = self.program.types.record(previous);
            return record.ok_or_else(|| self.error(at, diag::DeclaredAsEnum(previous)));
        }
        let (word, scope) = (syntax.name.and_then(ast::Name::as_identifier), self.tag_scope());
        let name =
            self.tag_name(word.map_or(TagSpelling::Unnamed, TagSpelling::Named), self.scopes[scope].owner);
        let record = self.new_record(name, syntax.key, self.context.scope, at);
        if let Some(word) = word {
            self.scopes.bind(scope, Key::Word(word), Entity::Tag(self.program[record].ty), at);
        }
        if syntax.members.is_none() || self.is_templated(name.owner) {
            self.apply_record_attributes(record, syntax.attributes)?;
        }
        Ok(record)
    }

    pub fn define_record(&mut self, record: RecordId, syntax: &'a ast::RecordSpecifier<'a>) -> Result<()> {
        let at = syntax.name.map_or(syntax.at, |name| name.last.at);
        if self.program[record].layout.is_some() || self.records[record].is_being_defined {
            return Err(self.conflict(at, diag::ClassRedefinition(record), self.program[record].at));
        }
        let errors_before = self.reports.error_count;
        let started = self.start_record(record, syntax, at);
        self.recover(started);
        let first_deferred = self.body.deferred_methods.len();
        let context = Context {
            scope: self.records[record].scope,
            object: None,
            is_redoing_declaration: false,
            ..self.context
        };
        self.in_context(context, |sema| {
            syntax.members.into_iter().for_each(|members| sema.declarations(members))
        });

        self.records[record].has_errors = self.reports.error_count > errors_before;
        self.finish_record(record);
        let is_nested = matches!(self.program[record].name.owner, Owner::Record(outer) if self.records[outer].is_being_defined);
        self.check_overrider_exceptions(record, is_nested);
        if !is_nested {
            for method in self.body.deferred_methods.split_off(first_deferred) {
                self.define_function_now(method, at);
            }
        }
        Ok(())
    }

    pub fn finish_record(&mut self, record: RecordId) {
        self.select_destructor(record);
        if self.is_cxx20() {
            self.declare_implicit_equality(record);
        }
        self.records[record].is_being_defined = false;
        self.settle_destructor(record);
        self.settle_special_members(record);
        self.program.lay_out(record);
        self.settle_passing(record);
    }

    fn start_record(
        &mut self,
        record: RecordId,
        syntax: &'a ast::RecordSpecifier<'a>,
        at: TokenId,
    ) -> Result<()> {
        let (scope, ty) = (self.records[record].scope, self.program[record].ty);
        let outer = match syntax.name.map(|name| self.nested_name(name.qualifier)) {
            Some(Ok(Some(NestedName::Scope(home)))) => self.scopes.enter(home, self.context.scope),
            _ => self.context.scope,
        };
        self.scopes.set_parent(scope, outer);
        if let Some(name) = self.records[record].own_name.filter(|_| !self.is_c()) {
            self.scopes.bind(scope, Key::Word(name), Entity::Tag(ty), at);
        }
        self.records[record].is_being_defined = true;
        self.records[record].is_final = syntax.is_final;
        if syntax.key == RecordKey::Class {
            self.start_section(record, Access::Private, syntax.members.map_or(at, |members| members.start));
        }
        self.apply_record_attributes(record, syntax.attributes)?;
        let packing = self.program.unit.packing(at);
        let entry = &mut self.program[record];
        (entry.at, entry.key, entry.packing) = (at, syntax.key, packing);
        self.in_scope(outer, |sema| sema.declare_bases(record, syntax))
            .inspect_err(|_| self.records[record].has_errors = true)
    }
}
