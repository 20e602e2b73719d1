//! The conventions of device code. SPIR-V for AMD's runtime follows AMDGPU's, in its own address spaces.

use chevronc_cir::{AddressSpace, Architecture, Indirection, Module, Type, TypeId, Types};

use super::plan::{Passing, Piece, Pieces, Plan, Signature};
use super::shape::{data_members, is_aggregate, is_empty, single_element, stored_members};
use crate::support::platform::{architecture, is_opencl};
use crate::support::spaces::Spaces;

/// How many 32-bit registers an AMDGPU function has for its arguments, and as many for its result.
const AMDGPU_REGISTERS: u64 = 16;

/// Kernels and other functions alike take an aggregate as a copy in memory, and return it as it is.
pub fn nvptx(types: &Types, signature: &Signature) -> Plan {
    let argument = |&ty: &TypeId| {
        if is_aggregate(types, ty) {
            in_memory(types, ty, Indirection::ByValue, AddressSpace::Default)
        } else {
            Passing::promoted(types, ty)
        }
    };
    Plan {
        result: Passing::promoted(types, signature.result),
        arguments: signature.arguments.iter().map(argument).collect(),
    }
}

/// A kernel of the `cpu` device copies an aggregate straight from where the launch keeps it.
pub fn cpu_kernel(types: &Types, signature: &Signature) -> Plan {
    let argument = |&ty: &TypeId| {
        if is_aggregate(types, ty) {
            in_memory(types, ty, Indirection::ByReference, AddressSpace::Default)
        } else {
            Passing::Direct(None)
        }
    };
    Plan { result: Passing::Direct(None), arguments: signature.arguments.iter().map(argument).collect() }
}

/// Aggregates stay in memory. A kernel reads them from where the launch keeps them.
pub fn opencl(types: &mut Types, spaces: Spaces, signature: &Signature) -> Plan {
    let space = if signature.kernel { spaces.global } else { spaces.stack };
    let argument = |&ty: &TypeId| match ty {
        _ if is_aggregate(types, ty) => in_memory(types, ty, Indirection::ByReference, space),
        _ if signature.kernel && types.address_space(ty) == Some(spaces.generic) => {
            Passing::Converted(pointer_into(types, ty, spaces.global))
        }
        _ => Passing::Direct(None),
    };
    let arguments = signature.arguments.iter().map(argument).collect();
    let result = match is_aggregate(types, signature.result) {
        true => in_memory(types, signature.result, Indirection::StructReturn, spaces.stack),
        false => Passing::Direct(None),
    };
    Plan { result, arguments }
}

pub fn amdgpu(types: &mut Types, spaces: Spaces, signature: &Signature) -> Plan {
    let mut free = AMDGPU_REGISTERS;
    let argument = |(index, &ty): (usize, &TypeId)| match index {
        _ if signature.kernel => kernel_argument(types, spaces, ty),
        0 if signature.has_result_address => Passing::Converted(pointer_into(types, ty, spaces.stack)),
        _ if index >= signature.fixed => Passing::Direct(None),
        _ => function_argument(types, spaces, ty, &mut free),
    };
    let arguments = signature.arguments.iter().enumerate().map(argument).collect();
    Plan { result: function_result(types, spaces, signature.result), arguments }
}

/// Whatever its type, a `__grid_constant__` argument stays in the memory where the launch put it.
pub fn grid_constant(module: &Module, spaces: Spaces, ty: TypeId) -> Passing {
    let (indirection, space) = match architecture(module) {
        Architecture::Nvptx => (Indirection::ByValue, AddressSpace::Default),
        Architecture::X86_64 => (Indirection::ByReference, AddressSpace::Default),
        Architecture::Spirv if is_opencl(module) => (Indirection::ByReference, spaces.global),
        Architecture::Amdgpu | Architecture::Spirv => (Indirection::ByReference, spaces.kernel_arguments),
    };
    Passing::Memory { indirection, ty, align: module.types.source_align_of(ty), space, is_constant: true }
}

/// Arguments lie in one buffer that the host fills, so a pointer among them points to global memory.
fn kernel_argument(types: &mut Types, spaces: Spaces, ty: TypeId) -> Passing {
    let Some(element) = single_element(types, ty) else {
        return in_memory(types, ty, Indirection::ByReference, spaces.kernel_arguments);
    };
    let is_generic = types.address_space(element) == Some(spaces.generic);
    match (is_aggregate(types, ty), is_generic) {
        (false, false) => Passing::Direct(None),
        (false, true) => Passing::Converted(pointer_into(types, ty, spaces.global)),
        (true, false) => Passing::one_piece(element),
        // On these targets a global address is also the generic address of the same object.
        (true, true) => Passing::one_piece(pointer_into(types, element, spaces.global)),
    }
}

fn function_argument(types: &mut Types, spaces: Spaces, ty: TypeId, free: &mut u64) -> Passing {
    let needed = registers(types, ty);
    if !is_aggregate(types, ty) {
        *free = free.saturating_sub(needed);
        return Passing::promoted(types, ty);
    }
    if let Some(unwrapped) = unwrapped(types, ty) {
        return unwrapped;
    }
    if let Some(packed) = packed(types, ty) {
        *free = free.saturating_sub(types.size_of(ty).div_ceil(4));
        return packed;
    }
    if *free == 0 || needed > *free {
        return in_memory(types, ty, Indirection::ByReference, spaces.stack);
    }
    *free -= needed;
    let fields = stored_members(types, ty).into_iter();
    Passing::Pieces(fields.map(|(offset, member)| Piece { ty: in_storage(member.ty), offset }).collect())
}

fn function_result(types: &mut Types, spaces: Spaces, ty: TypeId) -> Passing {
    if !is_aggregate(types, ty) {
        return Passing::promoted(types, ty);
    }
    unwrapped(types, ty).or_else(|| packed(types, ty)).unwrap_or_else(|| {
        if registers(types, ty) <= AMDGPU_REGISTERS {
            Passing::Direct(None)
        } else {
            in_memory(types, ty, Indirection::StructReturn, spaces.stack)
        }
    })
}

/// An aggregate that holds nothing is not passed, and one that holds one thing is passed as that.
fn unwrapped(types: &Types, ty: TypeId) -> Option<Passing> {
    if is_empty(types, ty) {
        return Some(Passing::Pieces(Pieces::new()));
    }
    single_element(types, ty).map(Passing::one_piece)
}

/// A small aggregate is packed into one or two registers.
fn packed(types: &mut Types, ty: TypeId) -> Option<Passing> {
    Some(Passing::one_piece(match types.size_of(ty) {
        ..=2 => TypeId::U16,
        3..=4 => TypeId::U32,
        5..=8 => types.array(TypeId::U32, 2),
        _ => return None,
    }))
}

fn registers(types: &Types, ty: TypeId) -> u64 {
    match types[ty] {
        Type::Void => 0,
        Type::Vector { element, length } if types.size_of(element) == 2 => u64::from(length).div_ceil(2),
        Type::Vector { element, length } => registers(types, element) * u64::from(length),
        Type::Record(_) => data_members(types, ty).map(|(_, member)| registers(types, member.ty)).sum(),
        _ => types.size_of(ty).div_ceil(4),
    }
}

fn in_storage(ty: TypeId) -> TypeId {
    if ty == TypeId::BOOL { TypeId::U8 } else { ty }
}

fn in_memory(types: &Types, ty: TypeId, indirection: Indirection, space: AddressSpace) -> Passing {
    Passing::Memory { indirection, ty, align: types.source_align_of(ty), space, is_constant: false }
}

fn pointer_into(types: &mut Types, pointer: TypeId, space: AddressSpace) -> TypeId {
    let pointee = types.pointee(pointer).expect("the type is a pointer");
    types.pointer_in(pointee, space)
}
