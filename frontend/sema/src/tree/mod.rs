//! The typed tree: a translation unit with every name resolved and every conversion spelled out.
//!
//! Entities live in the tables of a [`Program`] and are named by 32-bit ids. Expressions and
//! statements never change once built, and live in the unit's arena.

mod complexity;
mod constant;
mod device_variable;
mod entity;
mod expression;
mod statement;
mod template;
mod types;
pub(crate) mod walk;

pub use chevronc_syntax::ast::{
    Access, ArithmeticOperator, BinaryOperator, CastStyle, Comparison, Fixity, FloatKind, IntegerKind,
    LanguageLinkage, LogicalOperator, MemberOperator, Operator, Qualifiers, RecordKey, ReferenceKind,
    Signedness, Step, Trait, UnaryOperator,
};
pub use chevronc_syntax::{Language, Symbol, TokenId, Unit, builtins};
pub(crate) use complexity::Complexity;
pub use constant::*;
pub use entity::*;
pub use expression::*;
pub use statement::*;
pub use template::*;
pub use types::*;

use chevronc_syntax::Arena;
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use crate::limits::StackGauge;

/// Which of a GPU program's two compilations this is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Host,
    Device,
}

pub struct Program<'a> {
    pub unit: &'a Unit,
    pub arena: &'a Arena,
    pub side: Side,
    pub types: Types<'a>,
    pub namespaces: PrimaryMap<NamespaceId, Namespace<'a>>,
    pub records: PrimaryMap<RecordId, Record<'a>>,
    pub fields: PrimaryMap<FieldId, Field>,
    pub enums: PrimaryMap<EnumId, Enum>,
    pub enumerators: Vec<(Symbol, i128)>,
    pub functions: PrimaryMap<FunctionId, Function<'a>>,
    pub variables: PrimaryMap<VariableId, Variable<'a>>,
    pub templates: PrimaryMap<TemplateId, Template<'a>>,
    /// The functions and the non-local variables that the unit defines, for either side, in source
    /// order. Instances of templates stand where they were instantiated. An explicit one may lack a body.
    pub definitions: Vec<Definition>,
    /// Set only while a name is spelled for a debugger.
    pub(crate) shows_inline_namespaces: std::cell::Cell<bool>,
    /// The runtime function that stubs call, such as `hipLaunchKernel`. Present on the host side
    /// whenever a kernel is defined.
    pub launch_function: Option<FunctionId>,
    /// Each launch, and each other place that names a kernel, whether or not code comes of it. A launch through a
    /// pointer names none.
    pub kernel_mentions: Vec<(Option<FunctionId>, TokenId)>,
    /// For each constructor that stands for a base's, that one.
    pub inherited_constructors: FxHashMap<FunctionId, FunctionId>,
    /// The least alignment that a typedef gives each of these unqualified types, where that is below its own.
    pub lowered_alignments: FxHashMap<Type, u32>,
    /// Each `asm` outside a function.
    pub assembly: Vec<&'a str>,
    pub(crate) stack: StackGauge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    Function(FunctionId),
    Variable(VariableId),
}

impl<'a> Program<'a> {
    pub(crate) fn new(unit: &'a Unit, arena: &'a Arena, side: Side) -> Self {
        let mut namespaces = PrimaryMap::new();
        namespaces.push(Namespace::new(None, None, false));
        Self {
            unit,
            arena,
            side,
            types: Types::new(),
            namespaces,
            records: PrimaryMap::new(),
            fields: PrimaryMap::new(),
            enums: PrimaryMap::new(),
            enumerators: Vec::new(),
            functions: PrimaryMap::new(),
            variables: PrimaryMap::new(),
            templates: PrimaryMap::new(),
            definitions: Vec::new(),
            launch_function: None,
            kernel_mentions: Vec::new(),
            shows_inline_namespaces: false.into(),
            inherited_constructors: FxHashMap::default(),
            lowered_alignments: FxHashMap::default(),
            assembly: Vec::new(),
            stack: StackGauge::here(),
        }
    }

    pub fn text(&self, symbol: Symbol) -> &'a str {
        self.unit.symbols.text(symbol)
    }

    pub fn signature(&self, function: FunctionId) -> &'a Signature<'a> {
        self.types.signature(self[function].ty).expect("a function has a function type")
    }

    pub fn enumerators(&self, enumeration: EnumId) -> &[(Symbol, i128)] {
        let [start, end] = self[enumeration].enumerators;
        &self.enumerators[start as usize..end as usize]
    }

    /// What encloses `owner`, or nothing for the global namespace.
    pub fn parent(&self, owner: Owner) -> Option<Owner> {
        match owner {
            Owner::Namespace(namespace) => self[namespace].parent.map(Owner::Namespace),
            Owner::Record(record) => Some(self[record].name.owner),
            Owner::Function(function) => Some(self[function].owner),
        }
    }

    /// The width and sign of `bool`, an integer type or an enumeration.
    pub fn integer_shape(&self, ty: Type) -> Option<IntegerShape> {
        match self.types.kind(ty) {
            TypeKind::Bool => Some(IntegerShape { bits: 1, signedness: Signedness::Unsigned }),
            TypeKind::Integer(kind) => Some(IntegerShape::of(kind)),
            TypeKind::BitInt(shape) => Some(shape),
            TypeKind::Enum(id) => self.integer_shape(self[id].underlying),
            _ => None,
        }
    }
}

macro_rules! tables {
    ($($table:ident: $id:ty => $entity:ty,)*) => {$(
        impl<'a> std::ops::Index<$id> for Program<'a> {
            type Output = $entity;

            #[inline]
            fn index(&self, id: $id) -> &$entity {
                &self.$table[id]
            }
        }

        impl<'a> std::ops::IndexMut<$id> for Program<'a> {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $entity {
                &mut self.$table[id]
            }
        }
    )*};
}

tables! {
    namespaces: NamespaceId => Namespace<'a>,
    records: RecordId => Record<'a>,
    fields: FieldId => Field,
    enums: EnumId => Enum,
    functions: FunctionId => Function<'a>,
    variables: VariableId => Variable<'a>,
    templates: TemplateId => Template<'a>,
}
