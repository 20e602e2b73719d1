//! What declarations declare. Every redeclaration of an entity updates the same table entry.

use chevronc_syntax::ast::TokenRange;
use cranelift_entity::entity_impl;

use super::{
    Access, Constant, Expression, Handler, Instance, LanguageLinkage, Operator, RecordKey, Side, Statement,
    Symbol, TokenId, Type,
};
pub use crate::layout::{BaseOffset, Hierarchy, Overrider, Subobject, SubobjectIndex};

macro_rules! ids {
    ($($id:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(u32);
        entity_impl!($id);
    )*};
}

ids!(NamespaceId, RecordId, FieldId, EnumId, FunctionId, VariableId, TemplateId);

impl NamespaceId {
    pub const GLOBAL: Self = Self(0);
}

/// What an entity is a member of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Namespace(NamespaceId),
    Record(RecordId),
    Function(FunctionId),
}

impl Owner {
    pub const GLOBAL: Self = Self::Namespace(NamespaceId::GLOBAL);
}

#[derive(Clone, Copy, Debug)]
pub struct Namespace<'a> {
    pub name: Option<Symbol>,
    pub parent: Option<NamespaceId>,
    pub is_inline: bool,
    /// Its members have these tags without showing them in their names.
    pub abi_tags: &'a [&'a str],
    /// A `visibility` attribute covers only the body that follows it.
    pub visibilities: &'a [(TokenRange, Visibility)],
}

impl Namespace<'_> {
    pub fn new(name: Option<Symbol>, parent: Option<NamespaceId>, is_inline: bool) -> Self {
        Self { name, parent, is_inline, abi_tags: &[], visibilities: &[] }
    }
}

/// How a class or enumeration is known, to the linker and in messages.
#[derive(Clone, Copy, Debug)]
pub struct TagName {
    pub spelling: TagSpelling,
    pub owner: Owner,
    /// How many earlier types of the owner have this spelling: local classes, and unnamed ones.
    pub ordinal: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TagSpelling {
    /// Its own name, or else that of the typedef that defines it.
    Named(Symbol),
    Unnamed,
    /// A lambda's class, by a function type that has its parameters and nothing else. A generic
    /// lambda's `auto`s are template parameters there.
    Closure(Type, Option<ClosureContext>),
    /// `__va_list_tag`. A `va_list` is an array of one.
    VaList,
}

/// What a lambda's initialiser belongs to, where every unit must give the lambda the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClosureContext {
    /// An inline variable, or a template's.
    Variable(VariableId),
    Field(FieldId),
    /// A method's default argument, by how many parameters follow it.
    Parameter(FunctionId, u32),
}

#[derive(Debug)]
pub struct Record<'a> {
    pub name: TagName,
    pub at: TokenId,
    pub key: RecordKey,
    pub ty: Type,
    pub instance: Option<Instance<'a>>,
    /// For a closure, the template parameters that its lambda spells out.
    pub lambda_head: &'a [super::TemplateParameter<'a>],
    /// Direct ones, in order.
    pub bases: Vec<Base>,
    /// Direct and indirect ones, each once, in the order of their construction.
    pub virtual_bases: Vec<VirtualBase>,
    /// A closure's are its captures.
    pub fields: Vec<FieldId>,
    /// The virtual functions that it declares, overriders too, in order. An implicit destructor is last.
    pub virtuals: Vec<FunctionId>,
    /// The final overriders that are pure. With any, the class is abstract.
    pub pure_functions: Vec<FunctionId>,
    /// It or a base has a virtual function.
    pub is_polymorphic: bool,
    /// Absent when destroying it does nothing.
    pub destructor: Option<FunctionId>,
    /// The `operator delete` that its virtual destructor calls.
    pub deallocator: Option<FunctionId>,
    /// A POD as C++03 has them, whose tail padding a derived class leaves alone.
    pub is_plain_old_data: bool,
    /// The greatest alignment that a field may have, from `#pragma pack`.
    pub packing: Option<u32>,
    /// `__attribute__((packed))`
    pub is_packed: bool,
    /// From `alignas` or `aligned`.
    pub minimum_alignment: Option<u32>,
    /// Present once the record is complete.
    pub layout: Option<Layout>,
    /// Set with `layout`.
    pub as_base: BaseLayout,
    /// False when a copy runs a constructor or there is a destructor. Calls then pass and return the class
    /// by address, and the caller destroys an argument.
    pub is_trivial_for_calls: bool,
    /// The unit that defines this function also defines the class's vtable and type information.
    pub key_function: Option<FunctionId>,
    /// `Discardable`, unless an explicit instantiation has made it `Merged` or `Elsewhere`.
    pub linkage: Linkage,
    pub symbol: SymbolAttributes<'a>,
}

impl Record<'_> {
    /// An incomplete record with no members.
    pub fn new(name: TagName, key: RecordKey, ty: Type, at: TokenId) -> Self {
        Self {
            name,
            at,
            key,
            ty,
            instance: None,
            lambda_head: &[],
            bases: Vec::new(),
            virtual_bases: Vec::new(),
            fields: Vec::new(),
            virtuals: Vec::new(),
            pure_functions: Vec::new(),
            is_polymorphic: false,
            destructor: None,
            deallocator: None,
            is_plain_old_data: true,
            packing: None,
            is_packed: false,
            minimum_alignment: None,
            layout: None,
            as_base: BaseLayout::default(),
            is_trivial_for_calls: true,
            key_function: None,
            linkage: Linkage::LinkonceOdr,
            symbol: SymbolAttributes::default(),
        }
    }

    /// Whether its objects point to a vtable.
    pub fn is_dynamic(&self) -> bool {
        self.is_polymorphic || !self.virtual_bases.is_empty()
    }

    pub fn non_virtual_bases(&self) -> impl DoubleEndedIterator<Item = &Base> {
        self.bases.iter().filter(|base| !base.is_virtual)
    }

    /// The virtual bases that its constructors and destructors take care of. An abstract class is never a
    /// complete object, so it has none.
    pub fn constructed_virtual_bases(&self) -> &[VirtualBase] {
        if self.pure_functions.is_empty() { &self.virtual_bases } else { &[] }
    }

    /// A base and its offset in a complete object. The virtual bases are numbered after the direct ones.
    pub fn base_at(&self, position: usize) -> (RecordId, u64) {
        match position.checked_sub(self.bases.len()) {
            Some(position) => (self.virtual_bases[position].record, self.virtual_bases[position].offset),
            None => (self.bases[position].record, self.bases[position].offset),
        }
    }

    /// Where a virtual base lies in a complete object of this class.
    pub fn virtual_base_offset(&self, base: RecordId) -> Option<u64> {
        self.virtual_bases.iter().find(|known| known.record == base).map(|known| known.offset)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Base {
    pub record: RecordId,
    pub access: Access,
    pub is_virtual: bool,
    /// In bytes. Set when the derived class is laid out. A virtual base is there only in a complete object.
    pub offset: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct VirtualBase {
    pub record: RecordId,
    /// In bytes, within a complete object. Set when the derived class is laid out.
    pub offset: u64,
}

/// How a class is laid out as the base of another.
#[derive(Clone, Copy, Debug, Default)]
pub struct BaseLayout {
    /// The bytes that a derived class leaves to it, unless it is empty. Only a POD keeps its tail padding.
    pub size: u64,
    /// Like `size`, it leaves out the virtual bases.
    pub alignment: u32,
    /// The bytes that are left to it as a `[[no_unique_address]]` field, which has its virtual bases with it.
    pub data_size: u64,
    /// It has no data and no vtable pointer, so it may overlap other parts.
    pub is_empty: bool,
    pub has_overlapping_fields: bool,
    pub primary: Option<PrimaryBase>,
}

/// The base whose vtable pointer a class shares. Any vtable pointer is at offset zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrimaryBase {
    Direct(RecordId),
    /// It has no data but that pointer. In a larger object another class may have taken it.
    Virtual(RecordId),
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub alignment: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Absent for an anonymous struct or union, an unnamed bit-field, and the fields of `__va_list_tag`.
    pub name: Option<Symbol>,
    pub at: TokenId,
    pub ty: Type,
    pub record: RecordId,
    /// Its position among the record's fields.
    pub index: u32,
    pub access: Access,
    pub is_mutable: bool,
    pub is_packed: bool,
    /// `[[no_unique_address]]` on a field of class type: it shares room with other parts, as a base does.
    pub may_overlap: bool,
    /// In a closure: the constant reference to a variable of the host that this field captures.
    pub captured_reference: Option<VariableId>,
    pub bit_width: Option<u32>,
    pub minimum_alignment: Option<u32>,
    /// Set when the record is laid out.
    pub bit_offset: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Enum {
    pub name: TagName,
    pub at: TokenId,
    pub ty: Type,
    pub is_scoped: bool,
    /// It is scoped, or its underlying type is written.
    pub has_fixed_type: bool,
    pub underlying: Type,
    /// What a value becomes in arithmetic.
    pub promoted: Type,
    /// Where its enumerators start and end among the program's.
    pub enumerators: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionName {
    Identifier(Symbol),
    Operator(Operator),
    /// `operator""_km`, by its suffix.
    Literal(Symbol),
    /// To the function's result type.
    Conversion,
    Constructor,
    Destructor,
    /// The static member that a lambda with no captures converts to.
    Invoker,
}

#[derive(Clone, Copy, Debug)]
pub struct Virtual<'a> {
    /// The nearest function of each line of bases that it overrides.
    pub overrides: &'a [FunctionId],
    pub is_pure: bool,
    /// Set when its class is complete.
    pub is_deleted: bool,
}

/// Where a function can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExecutionSpace {
    Host,
    Device,
    HostDevice,
    Kernel,
}

impl ExecutionSpace {
    /// Whether the function's own body is compiled for `side`. On the host a kernel has only its stub.
    pub fn runs_on(self, side: Side) -> bool {
        match self {
            Self::Host => side == Side::Host,
            Self::Device | Self::Kernel => side == Side::Device,
            Self::HostDevice => true,
        }
    }
}

/// The language's linkage, which each side adjusts for kernels and device variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    /// Declared `static`, a `const` variable, or made unique to the unit by an unnamed namespace.
    Internal,
    /// An inline entity or an implicit instance: each unit that uses it emits it.
    LinkonceOdr,
    /// An explicit instantiation: emitted even if unused, and merged with other units' copies.
    WeakOdr,
    /// `extern template`, or an inline definition in C: another unit emits it.
    AvailableExternally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

/// What the attributes of a function or variable say about its symbol.
#[derive(Clone, Copy, Debug, Default)]
pub struct SymbolAttributes<'a> {
    /// From `asm("name")`.
    pub label: Option<&'a str>,
    pub section: Option<&'a str>,
    /// From `target("...")`, as it is written.
    pub target: Option<&'a str>,
    pub visibility: Option<Visibility>,
    pub is_weak: bool,
    pub is_used: bool,
    /// `chevronc_builtin`: the compiler knows the entity by its name.
    pub is_builtin: bool,
    /// A kernel's parameter that all threads read where the launch put it.
    pub is_grid_constant: bool,
    pub abi_tags: &'a [&'a str],
    /// From `maybe_unused` or `unused`.
    pub may_be_unused: bool,
    /// From `alias` or `weakref`: the symbol that it is another name for.
    pub aliasee: Option<&'a str>,
    /// `weakref`: it has no symbol of its own, and its aliasee need not exist.
    pub is_weak_reference: bool,
    /// Of a variable's dynamic initialisation. Lower ones come first.
    pub init_priority: Option<u16>,
    /// Called with a local variable's address when its scope ends.
    pub cleanup: Option<FunctionId>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FunctionAttributes {
    pub inlining: Option<Inlining>,
    /// `gnu_inline` swaps the meanings of `inline` and `extern inline` in C.
    pub is_gnu_inline: bool,
    /// In C, it is defined in the old style or as `f()`, so a call may pass any number of arguments.
    pub lacks_prototype: bool,
    pub never_returns: bool,
    pub returns_twice: bool,
    pub never_throws: bool,
    pub launch_bounds: Option<LaunchBounds>,
    /// From `__maxnreg__`.
    pub most_registers: Option<u32>,
    /// From `__cluster_dims__`: the blocks of a cluster along each axis.
    pub cluster: Option<[u32; 3]>,
    pub amd: AmdBounds,
    /// OpenCL's `reqd_work_group_size`, `work_group_size_hint` and `vec_type_hint`.
    pub required_block: Option<[u32; 3]>,
    pub hinted_block: Option<[u32; 3]>,
    pub hinted_type: Option<Type>,
    /// `__attribute__((constructor))` and `destructor`, with their priorities.
    pub runs_at_start: Option<u16>,
    pub runs_at_exit: Option<u16>,
    pub format: Option<FormatAttribute>,
}

/// `__attribute__((format(family, string, first_argument)))`. The positions count from 1 and include `this`; a
/// `first_argument` of 0 means that the values come in a `va_list`.
#[derive(Clone, Copy, Debug)]
pub struct FormatAttribute {
    pub family: FormatFamily,
    pub string: u8,
    pub first_argument: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatFamily {
    Printf,
    Scanf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Always,
    Never,
}

/// A bound of zero is no bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LaunchBounds {
    pub threads_per_block: u32,
    pub blocks_per_multiprocessor: u32,
    pub blocks_per_cluster: u32,
}

/// What the `amdgpu_` attributes state. A bound of zero is no bound, and a pair is a minimum and a maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AmdBounds {
    pub threads_per_block: [u32; 2],
    pub warps_per_unit: [u32; 2],
    pub scalar_registers: u32,
    pub vector_registers: u32,
    pub blocks_per_grid: [u32; 3],
}

#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    pub name: FunctionName,
    pub owner: Owner,
    /// The definition's name, or else the first declaration's.
    pub at: TokenId,
    pub ty: Type,
    pub space: ExecutionSpace,
    pub linkage: Linkage,
    pub language: LanguageLinkage,
    pub access: Access,
    /// A constructor or a method that is not `static`.
    pub has_this: bool,
    pub virtuality: Option<Virtual<'a>>,
    /// Declared `static` in a namespace, which its mangled name shows.
    pub is_static: bool,
    pub is_inline: bool,
    pub is_constexpr: bool,
    /// Its result is declared `auto`.
    pub has_deduced_result: bool,
    pub instance: Option<Instance<'a>>,
    pub attributes: FunctionAttributes,
    pub symbol: SymbolAttributes<'a>,
    pub body: Option<&'a Body<'a>>,
}

impl Function<'_> {
    /// A host function with C's linkage that the program uses without a declaration.
    pub fn undeclared(name: FunctionName, ty: Type, at: TokenId) -> Self {
        Self {
            name,
            owner: Owner::GLOBAL,
            at,
            ty,
            space: ExecutionSpace::Host,
            linkage: Linkage::External,
            language: LanguageLinkage::C,
            access: Access::Public,
            has_this: false,
            virtuality: None,
            is_static: false,
            is_inline: false,
            is_constexpr: false,
            has_deduced_result: false,
            instance: None,
            attributes: FunctionAttributes::default(),
            symbol: SymbolAttributes::default(),
            body: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub parameters: &'a [VariableId],
    /// A constructor's start by initialising its bases and fields. A destructor's are only those written:
    /// the fields and bases are destroyed after them.
    pub statements: &'a [Statement<'a>],
    /// Those of a constructor's or destructor's function try block. They run once its bases and fields are destroyed.
    pub handlers: &'a [Handler<'a>],
    /// The handlers that enforce `throw(T)`, around all of the above.
    pub exception_list: &'a [Handler<'a>],
    /// The local that every `return` returns. It may live in the result's place, and then those
    /// statements' values are not evaluated.
    pub named_result: Option<VariableId>,
    pub closing_brace: TokenId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Automatic,
    Parameter,
    /// Local `__shared__` variables too.
    Static,
    Thread,
}

/// A local `static` in a function that runs on the device is `Device` on the device side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemorySpace {
    Host,
    Device,
    Shared,
    Constant,
    Managed,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    /// Absent for unnamed parameters and for variables that sema makes. Those with static storage (a
    /// compound literal, or a temporary bound to a static reference) are private to the unit.
    pub name: Option<Symbol>,
    pub owner: Owner,
    pub at: TokenId,
    pub ty: Type,
    pub storage: Storage,
    pub space: MemorySpace,
    /// A local `static` shares its function's, whatever this says.
    pub linkage: Linkage,
    pub language: LanguageLinkage,
    pub access: Access,
    /// How many earlier local statics of its function have its name.
    pub ordinal: u32,
    pub is_defined: bool,
    pub is_constexpr: bool,
    /// A temporary that a static reference is bound to. Its `Declare` stands within that reference's initialiser.
    pub is_extended_temporary: bool,
    /// For such a temporary, the variable that holds the reference, and which of its temporaries this is.
    pub holder: Option<(VariableId, u32)>,
    /// Code that runs on the host needs this device variable, so both sides must emit it.
    pub is_used_by_host: bool,
    pub minimum_alignment: Option<u32>,
    pub instance: Option<Instance<'a>>,
    pub symbol: SymbolAttributes<'a>,
    /// For a variable-length array, how many innermost fixed-size elements it has.
    pub dynamic_length: Option<&'a Expression<'a>>,
    /// With none, an automatic variable is left as it is and any other is zero.
    pub initializer: Option<&'a Expression<'a>>,
    /// The initialiser's value, if it is a constant and the variable is static or `const`. A static
    /// variable with an initialiser and no value is initialised at run time.
    pub value: Option<Constant<'a>>,
}

impl Variable<'_> {
    pub fn is_automatic(&self) -> bool {
        matches!(self.storage, Storage::Automatic | Storage::Parameter)
    }
}
