//! How each value of a call travels, and the signature that follows from that.

use chevronc_cir::{
    AddressSpace, Align, CallAttributes, Extension, FunctionFlag, FunctionType, Indirection,
    ParameterAttributes, Type, TypeId, Types,
};

use smallvec::{SmallVec, smallvec};

/// A part of a value's bytes, read as a type that registers hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub ty: TypeId,
    pub offset: u64,
}

pub type Pieces = SmallVec<[Piece; 2]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// As it is.
    Direct(Option<Extension>),
    /// A pointer, as this pointer type of another address space.
    Converted(TypeId),
    /// As one argument for each piece; an empty class has none. The pieces of a result form a tuple.
    Pieces(Pieces),
    /// As the address of a copy. For a result, that address is a new first argument. The callee never
    /// writes one that `is_constant`.
    Memory { indirection: Indirection, ty: TypeId, align: Align, space: AddressSpace, is_constant: bool },
}

impl Passing {
    /// As it is, widened to 32 bits if it is a smaller integer.
    pub fn promoted(types: &Types, ty: TypeId) -> Passing {
        Passing::Direct(match types[ty] {
            Type::Bool => Some(Extension::Zero),
            Type::Int(int) if int.bits < 32 => {
                Some(if int.signed { Extension::Sign } else { Extension::Zero })
            }
            _ => None,
        })
    }

    pub fn one_piece(ty: TypeId) -> Passing {
        Passing::Pieces(smallvec![Piece { ty, offset: 0 }])
    }

    /// Whether the value's bytes travel, rather than the value.
    pub fn goes_through_memory(&self) -> bool {
        matches!(self, Passing::Pieces(_) | Passing::Memory { .. })
    }

    /// The types of the arguments that stand for a value of type `ty`.
    pub fn argument_types(&self, types: &mut Types, ty: TypeId) -> SmallVec<[TypeId; 2]> {
        match *self {
            Passing::Direct(_) => smallvec![ty],
            Passing::Converted(pointer) => smallvec![pointer],
            Passing::Pieces(ref pieces) => pieces.iter().map(|piece| piece.ty).collect(),
            Passing::Memory { space, .. } => smallvec![types.pointer_in(ty, space)],
        }
    }

    /// The type that a function returns in place of `ty`.
    pub fn result_type(&self, types: &mut Types, ty: TypeId) -> TypeId {
        match (self, &self.argument_types(types, ty)[..]) {
            (Passing::Memory { .. }, _) | (_, []) => TypeId::VOID,
            (_, &[only]) => only,
            (_, several) => types.tuple(several),
        }
    }

    fn attributes(&self, source: ParameterAttributes) -> SmallVec<[ParameterAttributes; 2]> {
        match *self {
            Passing::Direct(extension) => smallvec![ParameterAttributes { extension, ..source }],
            Passing::Converted(_) => smallvec![source],
            Passing::Pieces(ref pieces) => smallvec![ParameterAttributes::NONE; pieces.len()],
            Passing::Memory { indirection, ty, align, .. } => smallvec![ParameterAttributes {
                noundef: indirection != Indirection::StructReturn,
                noalias: indirection == Indirection::StructReturn,
                grid_constant: source.grid_constant,
                align: Some(align),
                indirection: Some((indirection, ty)),
                ..ParameterAttributes::NONE
            }],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub result: Passing,
    /// One for each argument, variadic ones included.
    pub arguments: Vec<Passing>,
}

impl Plan {
    /// Whether all values stay as they are, and at most attributes change.
    pub fn is_direct(&self) -> bool {
        self.arguments.iter().chain([&self.result]).all(|passing| matches!(passing, Passing::Direct(_)))
    }

    pub fn returns_in_memory(&self) -> bool {
        matches!(self.result, Passing::Memory { .. })
    }

    pub fn lower_type(&self, types: &mut Types, function: TypeId) -> TypeId {
        if self.is_direct() {
            return function;
        }
        let source = function_type(types, function).clone();
        let mut parameters = Vec::new();
        if self.returns_in_memory() {
            parameters.extend(self.result.argument_types(types, source.result));
        }
        for (passing, &ty) in self.arguments.iter().zip(&source.parameters) {
            parameters.extend(passing.argument_types(types, ty));
        }
        let result = self.result.result_type(types, source.result);
        types.intern(Type::Function(FunctionType { parameters: parameters.into(), result, ..source }))
    }

    pub fn lower_attributes(&self, attributes: &mut CallAttributes) {
        let mut parameters = Vec::with_capacity(self.arguments.len());
        let result = self.result.attributes(std::mem::take(&mut attributes.result));
        if self.returns_in_memory() {
            parameters.extend(result);
        } else {
            attributes.result = result.first().copied().unwrap_or_default();
        }
        for (index, passing) in self.arguments.iter().enumerate() {
            parameters.extend(passing.attributes(attributes.parameter(index)));
        }
        attributes.parameters = parameters;
    }
}

pub fn function_type(types: &Types, ty: TypeId) -> &FunctionType {
    types.as_function(ty).expect("the verifier checks that a callee is a function")
}

/// All that a plan depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    pub arguments: SmallVec<[TypeId; 8]>,
    /// How many of the arguments the function names.
    pub fixed: usize,
    pub kernel: bool,
    /// The positions of a kernel's `__grid_constant__` arguments.
    pub grid_constants: SmallVec<[u16; 4]>,
    /// The front end has made the first argument the address of the result.
    pub has_result_address: bool,
}

impl Signature {
    pub fn new(
        types: &Types,
        function: TypeId,
        arguments: impl Iterator<Item = TypeId>,
        attributes: &CallAttributes,
    ) -> Signature {
        let function = function_type(types, function);
        Signature {
            result: function.result,
            arguments: arguments.collect(),
            fixed: function.parameters.len(),
            kernel: attributes.convention.is_kernel() || attributes.has(FunctionFlag::Kernel),
            grid_constants: (0..)
                .zip(&attributes.parameters)
                .filter(|(_, it)| it.grid_constant)
                .map(|(index, _)| index)
                .collect(),
            has_result_address: matches!(
                attributes.parameter(0).indirection,
                Some((Indirection::StructReturn, _))
            ),
        }
    }

    pub fn is_sized(&self, types: &Types) -> bool {
        let result = Some(&self.result).filter(|&&result| result != TypeId::VOID);
        self.arguments.iter().chain(result).all(|&ty| types.layout(ty).is_some())
    }

    pub fn unchanged(&self) -> Plan {
        Plan { result: Passing::Direct(None), arguments: vec![Passing::Direct(None); self.arguments.len()] }
    }
}
