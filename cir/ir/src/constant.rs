//! Constants, interned: what `cir.const` yields and what globals start with.

use cranelift_entity::EntityRef;

use crate::{FxIndexSet, Module, SymbolId, Type, TypeId, id};

id! {
    /// A constant in a module's [`Constants`].
    ConstantId, "constant"
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub value: ConstantValue,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantValue {
    Bool(bool),
    /// As [`IntType::wrap`](crate::IntType::wrap) leaves it.
    Int(i128),
    /// The bits of the type's format.
    Float(u128),
    /// An address given as a number; 0 is null.
    Pointer(u64),
    /// All bits zero, for any type with a size.
    Zero,
    Undef,
    Poison,
    /// The first elements of an array. The others are zero.
    Array(Box<[ConstantId]>),
    /// The first elements of an array of 8-bit integers. The others are zero.
    Bytes(Box<[u8]>),
    /// Every member of a struct, padding included. For a union, one value of any member's type.
    Record(Box<[ConstantId]>),
    Vector(Box<[ConstantId]>),
    /// An address in or of a symbol, as any pointer type or as a 64-bit integer.
    GlobalView(GlobalView),
    /// A pointer to the class's member with this index, or null.
    DataMember(Option<u32>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GlobalView {
    pub symbol: SymbolId,
    pub displacement: Displacement,
}

/// How far into its symbol a [`GlobalView`] points. [`Module::view_offset`] gives either form in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Displacement {
    Bytes(i64),
    /// Element and member indices, starting from the symbol's type.
    Path(Box<[i64]>),
}

#[derive(Clone, Debug, Default)]
pub struct Constants(FxIndexSet<Constant>);

impl Constants {
    pub fn intern(&mut self, ty: TypeId, value: ConstantValue) -> ConstantId {
        ConstantId::new(self.0.insert_full(Constant { ty, value }).0)
    }

    /// Every constant, in the order of creation, so an aggregate follows its parts.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ConstantId> + use<> {
        (0..self.0.len()).map(ConstantId::new)
    }
}

impl std::ops::Index<ConstantId> for Constants {
    type Output = Constant;

    fn index(&self, id: ConstantId) -> &Constant {
        &self.0[id.index()]
    }
}

impl Module {
    pub fn bool_constant(&mut self, value: bool) -> ConstantId {
        self.constants.intern(TypeId::BOOL, ConstantValue::Bool(value))
    }

    /// `value`, wrapped to the integer type `ty`.
    pub fn int_constant(&mut self, ty: TypeId, value: i128) -> ConstantId {
        let int = self.types.as_int(ty).expect("an integer constant has an integer type");
        self.constants.intern(ty, ConstantValue::Int(int.wrap(value)))
    }

    /// `value`, rounded to the floating-point type `ty`.
    pub fn float_constant(&mut self, ty: TypeId, value: f64) -> ConstantId {
        let bits = self.types.as_float(ty).expect("a float constant has a floating-point type").round(value);
        self.constants.intern(ty, ConstantValue::Float(bits))
    }

    /// The value of a zero-initialised object, in the form that suits its type.
    pub fn zero_constant(&mut self, ty: TypeId) -> ConstantId {
        let value = match self.types[ty] {
            Type::Bool => ConstantValue::Bool(false),
            Type::Int(_) => ConstantValue::Int(0),
            Type::Float(_) => ConstantValue::Float(0),
            Type::Pointer { .. } => ConstantValue::Pointer(0),
            Type::DataMember { .. } => ConstantValue::DataMember(None),
            _ => ConstantValue::Zero,
        };
        self.constants.intern(ty, value)
    }

    /// `text` and a terminating zero, as an array of the 8-bit type `element`.
    pub fn string_constant(&mut self, element: TypeId, text: &[u8]) -> ConstantId {
        let ty = self.types.array(element, text.len() as u64 + 1);
        self.constants.intern(ty, ConstantValue::Bytes(text.into()))
    }

    /// The address `offset` bytes into `symbol`, as a `ty`.
    pub fn address_constant(&mut self, ty: TypeId, symbol: SymbolId, offset: i64) -> ConstantId {
        let view = GlobalView { symbol, displacement: Displacement::Bytes(offset) };
        self.constants.intern(ty, ConstantValue::GlobalView(view))
    }

    /// How many bytes into its symbol a view of a verified module points.
    pub fn view_offset(&self, view: &GlobalView) -> i64 {
        match &view.displacement {
            Displacement::Bytes(offset) => *offset,
            Displacement::Path(path) => {
                self.types.path_offset(self.symbols[view.symbol].ty, path).expect("the verifier checks paths")
            }
        }
    }
}
