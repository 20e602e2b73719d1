//! Scopes and their bindings.
//!
//! A scope is never discarded, because deferred bodies and templates re-enter it. Each binding records
//! where it was made, so that such a body sees only what was visible where it was written.

use cranelift_entity::{PrimaryMap, entity_impl};

use super::filter::KeyFilter;
use crate::prelude::*;
use crate::templates::Pack;

/// A position from which every declaration is visible.
pub(crate) const EVERYWHERE: TokenId = TokenId(u32::MAX - 1);
/// The position that is given to a hidden friend: one that is declared only in its class, and so is found only by
/// argument-dependent look-up.
pub(crate) const HIDDEN: TokenId = TokenId(u32::MAX);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScopeId(u32);
entity_impl!(ScopeId);

impl ScopeId {
    pub const GLOBAL: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    Namespace(NamespaceId),
    Record(RecordId),
    Enum,
    TemplateParameters,
    Prototype,
    /// A function's parameters and the outermost block of its body.
    Function(FunctionId),
    Block,
}

/// What a binding is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Word(Symbol),
    Operator(Operator),
    Literal(Symbol),
    /// All of a class's conversion functions.
    Conversion,
    Constructor,
    Destructor,
    /// The deduction guides of the class template of this name.
    Guide(Symbol),
    /// The template parameter that the `auto` of a function's parameter at this position stands for.
    Invented(TokenId),
}

impl Key {
    /// The key under which a function of this name is bound.
    pub fn of_function(name: FunctionName) -> Option<Self> {
        Some(match name {
            FunctionName::Identifier(symbol) => Self::Word(symbol),
            FunctionName::Operator(operator) => Self::Operator(operator),
            FunctionName::Literal(suffix) => Self::Literal(suffix),
            FunctionName::Conversion => Self::Conversion,
            FunctionName::Constructor => Self::Constructor,
            FunctionName::Destructor => Self::Destructor,
            FunctionName::Invoker => return None,
        })
    }
    pub fn function_name(self) -> FunctionName {
        match self {
            Self::Word(symbol) | Self::Guide(symbol) => FunctionName::Identifier(symbol),
            Self::Operator(operator) => FunctionName::Operator(operator),
            Self::Literal(suffix) => FunctionName::Literal(suffix),
            Self::Conversion => FunctionName::Conversion,
            Self::Constructor => FunctionName::Constructor,
            Self::Destructor => FunctionName::Destructor,
            Self::Invented(_) => unreachable!("it is the key of a type"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entity<'a> {
    Namespace(NamespaceId),
    /// The name of a class or enumeration, which any other entity of the same scope hides.
    Tag(Type),
    /// A typedef, or a template's type parameter.
    Alias(Type),
    Variable(VariableId),
    Field(FieldId),
    Function(FunctionId),
    FunctionTemplate(TemplateId),
    VariableTemplate(TemplateId),
    TypeTemplate(TemplateName),
    Concept(TemplateId),
    /// An enumerator, or a template's value parameter.
    Value(&'a TemplateArgument<'a>),
    /// A function's parameter within its own declarator, by position.
    PrototypeParameter(u32, Type),
    Pack(&'a Pack<'a>),
    /// Its declaration had an error.
    Invalid,
}

impl Entity<'_> {
    pub fn is_function(self) -> bool {
        matches!(self, Self::Function(_) | Self::FunctionTemplate(_))
    }
}

/// The result of a look-up: one entity, or several functions.
pub(crate) type Entities<'a> = SmallVec<[Entity<'a>; 2]>;

#[derive(Clone, Copy)]
pub(crate) struct Binding<'a> {
    pub entity: Entity<'a>,
    pub at: TokenId,
    /// What it means may depend on the parameters of a template around it.
    pub(super) is_dependent: bool,
}

#[derive(Clone)]
pub(crate) struct Scope<'a> {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    /// How many scopes are around it.
    pub depth: u32,
    /// What an entity declared here is a member of.
    pub owner: Owner,
    /// It lies within a template, or within an instance of one.
    pub is_templated: bool,
    pub(super) has_lazy_declarations: bool,
    /// It is a namespace that some using-directive names.
    is_nominated: bool,
    /// It binds template parameters to their dependent stand-ins.
    pub has_stand_ins: bool,
    /// It is a block with a function's declaration, which turns argument-dependent look-up off.
    pub(super) declares_function: bool,
    bindings: FxHashMap<Key, SmallVec<[Binding<'a>; 1]>>,
    /// The keys of the bindings, and of the declarations that wait to be analysed.
    keys: KeyFilter,
    /// The using-directives here. Inline and unnamed namespaces come with one.
    pub directives: Vec<(TokenId, NamespaceId)>,
}

impl<'a> Scope<'a> {
    #[inline]
    pub fn bindings(&self, key: Key) -> &[Binding<'a>] {
        if self.may_declare(key) { self.bindings.get(&key).map_or(&[], SmallVec::as_slice) } else { &[] }
    }

    #[inline]
    pub(super) fn may_declare(&self, key: Key) -> bool {
        self.keys.may_contain(key)
    }

    pub fn words(&self) -> impl Iterator<Item = Symbol> {
        self.bindings.keys().filter_map(|key| if let Key::Word(symbol) = key { Some(*symbol) } else { None })
    }

    /// Every binding, in the order of their declarations.
    pub fn in_order(&self) -> Vec<(Key, Binding<'a>)> {
        let mut all: Vec<_> = self
            .bindings
            .iter()
            .flat_map(|(&key, bindings)| bindings.iter().map(move |&one| (key, one)))
            .collect();
        all.sort_by_key(|(_, binding)| binding.at);
        all
    }
}

pub(crate) struct Scopes<'a> {
    scopes: PrimaryMap<ScopeId, Scope<'a>>,
    /// The keys of every namespace that some using-directive names.
    nominated_keys: KeyFilter,
    pub of_namespace: PrimaryMap<NamespaceId, ScopeId>,
    pub of_enum: PrimaryMap<EnumId, ScopeId>,
    /// Where to point when a template parameter turns up in a place that has no position of its own.
    pub last_template_head: TokenId,
}

impl<'a> Scopes<'a> {
    pub fn new() -> Self {
        let global = Scope {
            parent: None,
            depth: 0,
            kind: ScopeKind::Namespace(NamespaceId::GLOBAL),
            owner: Owner::GLOBAL,
            is_templated: false,
            has_lazy_declarations: false,
            is_nominated: false,
            has_stand_ins: false,
            declares_function: false,
            bindings: FxHashMap::default(),
            keys: KeyFilter::for_scope(ScopeKind::Namespace(NamespaceId::GLOBAL)),
            directives: Vec::new(),
        };
        Self {
            scopes: PrimaryMap::from_iter([global]),
            nominated_keys: KeyFilter::for_scope(ScopeKind::Namespace(NamespaceId::GLOBAL)),
            of_namespace: PrimaryMap::from_iter([ScopeId::GLOBAL]),
            of_enum: PrimaryMap::new(),
            last_template_head: TokenId::default(),
        }
    }

    pub fn open(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        let owner = match kind {
            ScopeKind::Namespace(namespace) => Owner::Namespace(namespace),
            ScopeKind::Record(record) => Owner::Record(record),
            ScopeKind::Function(function) => Owner::Function(function),
            _ => self[parent].owner,
        };
        self.scopes.push(Scope {
            parent: Some(parent),
            kind,
            depth: self[parent].depth + 1,
            owner,
            is_templated: self[parent].is_templated || kind == ScopeKind::TemplateParameters,
            has_lazy_declarations: false,
            is_nominated: false,
            has_stand_ins: false,
            declares_function: false,
            bindings: FxHashMap::default(),
            keys: KeyFilter::for_scope(kind),
            directives: Vec::new(),
        })
    }

    pub fn bind(&mut self, scope: ScopeId, key: Key, entity: Entity<'a>, at: TokenId) {
        self.note_key(scope, key);
        let scope = &mut self.scopes[scope];
        scope.bindings.entry(key).or_default().push(Binding { entity, at, is_dependent: scope.is_templated });
    }

    fn note_key(&mut self, scope: ScopeId, key: Key) {
        self.scopes[scope].keys.insert(key);
        if self.scopes[scope].is_nominated {
            self.nominated_keys.insert(key);
        }
    }

    /// False if no using-directive could bring a name `key` anywhere.
    #[inline]
    pub fn may_be_nominated(&self, key: Key) -> bool {
        self.nominated_keys.may_contain(key)
    }

    /// Notes that the latest binding of `name` means the same in every instance.
    pub fn clear_dependence(&mut self, scope: ScopeId, name: Symbol) {
        let bindings = self.scopes[scope].bindings.get_mut(&Key::Word(name));
        if let Some(binding) = bindings.and_then(|all| all.last_mut()) {
            binding.is_dependent = false;
        }
    }

    pub fn note_function_declaration(&mut self, scope: ScopeId) {
        self.scopes[scope].declares_function = true;
    }

    pub fn note_stand_ins(&mut self, scope: ScopeId) {
        self.scopes[scope].has_stand_ins = true;
    }

    pub(super) fn note_lazy_declaration(&mut self, scope: ScopeId, key: Key) {
        self.note_key(scope, key);
        self.scopes[scope].has_lazy_declarations = true;
    }

    /// Changes what a name means, and keeps its position.
    pub fn rebind(&mut self, scope: ScopeId, key: Key, entity: Entity<'a>) {
        if let Some(binding) = self.scopes[scope].bindings.get_mut(&key).and_then(|all| all.last_mut()) {
            binding.entity = entity;
        }
    }

    pub fn keep_only(&mut self, scope: ScopeId, key: Key, entity: Entity<'a>) {
        if let Some(bindings) = self.scopes[scope].bindings.get_mut(&key) {
            bindings.retain(|binding| binding.entity == entity);
        }
    }

    /// Makes a hidden friend visible from `at` on.
    pub fn reveal(&mut self, scope: ScopeId, key: Key, entity: Entity<'a>, at: TokenId) {
        let bindings = self.scopes[scope].bindings.get_mut(&key).into_iter().flatten();
        bindings
            .filter(|binding| binding.entity == entity)
            .for_each(|binding| binding.at = binding.at.min(at));
    }

    pub fn add_directive(&mut self, scope: ScopeId, namespace: NamespaceId, at: TokenId) {
        if self[scope].directives.iter().all(|&(_, known)| known != namespace) {
            self.scopes[scope].directives.push((at, namespace));
            let nominated = &mut self.scopes[self.of_namespace[namespace]];
            nominated.is_nominated = true;
            self.nominated_keys.insert_all(&nominated.keys);
        }
    }

    pub fn set_parent(&mut self, scope: ScopeId, parent: ScopeId) {
        self.scopes[scope].parent = Some(parent);
        self.scopes[scope].is_templated = self[parent].is_templated;
    }

    /// `scope` and those around it, innermost first.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn innermost(&self, from: ScopeId, accepts: impl Fn(ScopeKind) -> bool) -> ScopeId {
        self.outwards(from).find(|&scope| accepts(self[scope].kind)).unwrap_or(ScopeId::GLOBAL)
    }

    /// The scope for the rest of a declaration in `lexical` whose name is qualified by `home`: it sees the
    /// declaration's own template parameters, and then `home`.
    pub fn enter(&mut self, home: ScopeId, lexical: ScopeId) -> ScopeId {
        let scope = &self[lexical];
        match (scope.kind, scope.parent) {
            (ScopeKind::TemplateParameters, Some(outer)) => {
                let parent = Some(self.enter(home, outer));
                self.scopes.push(Scope { parent, owner: self[home].owner, ..self[lexical].clone() })
            }
            _ => home,
        }
    }
}

impl<'a> std::ops::Index<ScopeId> for Scopes<'a> {
    type Output = Scope<'a>;

    fn index(&self, scope: ScopeId) -> &Scope<'a> {
        &self.scopes[scope]
    }
}

impl<'a> Sema<'a> {
    /// The scope that an unqualified declaration at this point adds its name to.
    pub fn declaring_scope(&self) -> ScopeId {
        self.scopes.innermost(self.context.scope, |kind| kind != ScopeKind::TemplateParameters)
    }

    pub fn enclosing_namespace(&self) -> ScopeId {
        self.scopes.innermost(self.context.scope, |kind| matches!(kind, ScopeKind::Namespace(_)))
    }

    pub fn record_of_scope(&self, scope: ScopeId) -> Option<RecordId> {
        if let ScopeKind::Record(record) = self.scopes[scope].kind { Some(record) } else { None }
    }

    pub fn is_local_scope(&self, scope: ScopeId) -> bool {
        matches!(self.scopes[scope].kind, ScopeKind::Function(_) | ScopeKind::Block)
    }

    /// Binds a name that may not be declared twice. A tag of the same name is no obstacle.
    pub fn declare_name(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        entity: Entity<'a>,
        at: TokenId,
    ) -> Result<()> {
        match self.previous_declaration(scope, name, at) {
            Some(previous) if previous.entity == entity => {}
            // `using a::T;` may bring a class beside its own typedef.
            Some(Binding { entity: Entity::Alias(ty), .. }) if entity == Entity::Tag(ty) => {}
            Some(previous) => return Err(self.redefinition(Key::Word(name), at, previous.at)),
            None => self.scopes.bind(scope, Key::Word(name), entity, at),
        }
        Ok(())
    }

    /// The scope's own binding of `name` to something other than a tag.
    pub fn previous_declaration(&mut self, scope: ScopeId, name: Symbol, at: TokenId) -> Option<Binding<'a>> {
        self.load_declarations(scope, Key::Word(name), at);
        let bindings = self.scopes[scope].bindings(Key::Word(name));
        bindings.iter().copied().find(|binding| !matches!(binding.entity, Entity::Tag(_) | Entity::Invalid))
    }

    pub fn redefinition(&self, key: Key, at: TokenId, previous: TokenId) -> Error {
        self.conflict(at, diag::Redefinition(key), previous)
    }

    pub fn declare_invalid(&mut self, name: Symbol, at: TokenId) {
        self.scopes.bind(self.declaring_scope(), Key::Word(name), Entity::Invalid, at);
    }
}
