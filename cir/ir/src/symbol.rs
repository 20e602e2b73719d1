//! Globals and functions, and the table that names and orders them.

use cranelift_entity::PrimaryMap;

use crate::{
    AddressSpace, Align, Body, CallAttributes, ConstantId, FxIndexMap, Inlining, Linkage, Location,
    Retention, TypeId, VariableRegistration, Visibility, id,
};

id! {
    /// A global or a function. It stays valid when symbols are renamed, reordered or removed.
    SymbolId, "symbol"
}

#[derive(Clone, Debug)]
pub struct Symbol {
    name: Box<str>,
    /// A global's value type, or a function's function type.
    pub ty: TypeId,
    pub location: Location,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// It is in a comdat group, which has the symbol's name unless `comdat_name` gives another.
    pub comdat: bool,
    pub comdat_name: Option<Box<str>>,
    pub dso_local: bool,
    pub unnamed_addr: bool,
    /// MLIR's `private` mark on a definition. Declarations always print it. It has no effect on the code.
    pub private: bool,
    pub align: Option<Align>,
    pub section: Option<Box<str>>,
    pub retention: Option<Retention>,
    /// The definition that this is another name for. An alias has no contents, and no placement, of its own.
    pub aliasee: Option<SymbolId>,
    pub kind: SymbolKind,
}

#[derive(Clone, Debug)]
pub enum SymbolKind {
    Global(Global),
    Function(Function),
}

#[derive(Clone, Debug, Default)]
pub struct Global {
    /// `None` for a declaration.
    pub initializer: Option<ConstantId>,
    pub constant: bool,
    pub thread_local: bool,
    pub space: AddressSpace,
    /// The host or the loader may change it before the code runs.
    pub externally_initialized: bool,
    pub registration: Option<VariableRegistration>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    /// `None` for a declaration.
    pub body: Option<Box<Body>>,
    pub inlining: Option<Inlining>,
    pub attributes: CallAttributes,
    pub execution: Option<Box<KernelExecution>>,
}

/// OpenCL's attributes of a kernel, which LLVM takes as metadata.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KernelExecution {
    pub required_block: Option<[u32; 3]>,
    pub hinted_block: Option<[u32; 3]>,
    /// A number or a vector of numbers.
    pub hinted_type: Option<TypeId>,
}

impl Symbol {
    /// The declaration of an external variable.
    pub fn global(name: impl Into<Box<str>>, ty: TypeId, location: Location) -> Symbol {
        Symbol::new(name.into(), ty, location, SymbolKind::Global(Global::default()))
    }

    /// The declaration of an external function.
    pub fn function(name: impl Into<Box<str>>, ty: TypeId, location: Location) -> Symbol {
        Symbol::new(name.into(), ty, location, SymbolKind::Function(Function::default()))
    }

    fn new(name: Box<str>, ty: TypeId, location: Location, kind: SymbolKind) -> Symbol {
        Symbol {
            name,
            ty,
            location,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            comdat: false,
            comdat_name: None,
            dso_local: false,
            unnamed_addr: false,
            private: false,
            align: None,
            section: None,
            retention: None,
            aliasee: None,
            kind,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn as_global(&self) -> Option<&Global> {
        if let SymbolKind::Global(global) = &self.kind { Some(global) } else { None }
    }

    pub fn as_function(&self) -> Option<&Function> {
        if let SymbolKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    /// # Panics
    /// If this is a function.
    pub fn global_mut(&mut self) -> &mut Global {
        let SymbolKind::Global(global) = &mut self.kind else { panic!("@{} is a function", self.name) };
        global
    }

    /// # Panics
    /// If this is a global.
    pub fn function_mut(&mut self) -> &mut Function {
        let SymbolKind::Function(function) = &mut self.kind else { panic!("@{} is a global", self.name) };
        function
    }

    #[inline]
    pub fn body(&self) -> Option<&Body> {
        self.as_function()?.body.as_deref()
    }

    pub fn is_definition(&self) -> bool {
        self.has_contents() || self.aliasee.is_some()
    }

    /// Whether it has a body or an initializer.
    pub fn has_contents(&self) -> bool {
        match &self.kind {
            SymbolKind::Global(global) => global.initializer.is_some(),
            SymbolKind::Function(function) => function.body.is_some(),
        }
    }

    /// The address space that the symbol lives in.
    pub fn space(&self) -> AddressSpace {
        self.as_global().map_or(AddressSpace::Default, |global| global.space)
    }
}

/// A module's symbols, in the order that they are printed and emitted in.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    symbols: PrimaryMap<SymbolId, Symbol>,
    order: FxIndexMap<Box<str>, SymbolId>,
}

impl Symbols {
    /// Adds a symbol at the end.
    ///
    /// # Panics
    /// If the name is taken.
    pub fn add(&mut self, symbol: Symbol) -> SymbolId {
        let taken = self.order.insert(symbol.name.clone(), self.symbols.next_key());
        assert!(taken.is_none(), "@{} is already in the module", symbol.name);
        self.symbols.push(symbol)
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.order.get(name).copied()
    }

    /// Whether the symbol has not been removed.
    pub fn contains(&self, id: SymbolId) -> bool {
        self.find(&self[id].name) == Some(id)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (SymbolId, &Symbol)> + ExactSizeIterator {
        self.order.values().map(|&id| (id, &self.symbols[id]))
    }

    /// A snapshot of the order, for walking the module while changing it.
    pub fn ids(&self) -> Vec<SymbolId> {
        self.order.values().copied().collect()
    }

    /// Gives a symbol a name that is not taken. It keeps its place.
    pub fn rename(&mut self, id: SymbolId, name: impl Into<Box<str>>) {
        let name = name.into();
        let place = self.order.get_index_of(&self.symbols[id].name).expect("the symbol is in the module");
        assert!(self.order.replace_index(place, name.clone()).is_ok(), "@{name} is already in the module");
        self.symbols[id].name = name;
    }

    /// Puts another symbol in this one's place and under its name, so that every reference now means the new one.
    pub fn replace(&mut self, id: SymbolId, symbol: Symbol) {
        self.symbols[id] = Symbol { name: std::mem::take(&mut self.symbols[id].name), ..symbol };
    }

    /// Puts these symbols first, in this order. It takes time in proportion to the whole table, so do it once.
    pub fn move_to_front(&mut self, front: &[SymbolId]) {
        let front = front.iter().map(|&id| (self.symbols[id].name.clone(), id)).collect();
        let others = std::mem::replace(&mut self.order, front);
        self.order.extend(others);
    }

    /// Removes the symbols that `keep` rejects. Nothing may refer to them any more.
    pub fn retain(&mut self, mut keep: impl FnMut(SymbolId, &Symbol) -> bool) {
        self.order.retain(|_, &mut id| keep(id, &self.symbols[id]));
    }

    /// Takes a function's body out, so that the body and the module can change together.
    pub fn take_body(&mut self, id: SymbolId) -> Option<Body> {
        let SymbolKind::Function(function) = &mut self[id].kind else { return None };
        function.body.take().map(|body| *body)
    }

    /// Takes every body, and leaves a blank in its place, so that its function still counts as defined.
    pub fn take_bodies(&mut self) -> Vec<(SymbolId, Body)> {
        let ids = self.ids();
        let take = |id| match &mut self[id].kind {
            SymbolKind::Function(Function { body: Some(body), .. }) => {
                Some((id, std::mem::take(&mut **body)))
            }
            _ => None,
        };
        ids.into_iter().filter_map(take).collect()
    }

    pub fn bodies(&self) -> impl Iterator<Item = (SymbolId, &Body)> {
        self.iter().filter_map(|(id, symbol)| Some((id, symbol.body()?)))
    }

    pub fn set_body(&mut self, id: SymbolId, body: Body) {
        self[id].function_mut().body = Some(Box::new(body));
    }
}

impl std::ops::Index<SymbolId> for Symbols {
    type Output = Symbol;

    #[inline]
    fn index(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id]
    }
}

impl std::ops::IndexMut<SymbolId> for Symbols {
    #[inline]
    fn index_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.symbols[id]
    }
}
