//! Function types, and what the language promises about each parameter and result.
//!
//! Records travel by value, and a later pass applies the target's convention. The exception is a class
//! whose copy constructor must run: C++ passes and returns that by address on every target.

use chevronc_cir::{
    AddressSpace, Architecture, CallAttributes, FunctionType, Indirection, LanguageSpace,
    ParameterAttributes, Type as CirType, TypeId,
};
use chevronc_sema::tree::{
    Arity, ExecutionSpace, FunctionId, LanguageLinkage, Owner, Signature, Type, TypeKind,
};

use crate::generator::Generator;

/// A function's CIR type, with the attributes that it and its calls share.
pub struct LoweredSignature {
    pub ty: TypeId,
    pub attributes: CallAttributes,
}

impl Generator<'_> {
    pub fn is_passed_by_address(&self, ty: Type) -> bool {
        self.program.types.record(ty).is_some_and(|record| !self.program[record].is_trivial_for_calls)
    }

    /// A kernel receives the bytes that the runtime copied for it, whatever their class.
    pub fn receives_by_address(&self, function: Option<FunctionId>, ty: Type) -> bool {
        let is_kernel =
            function.is_some_and(|function| self.program[function].space == ExecutionSpace::Kernel);
        self.is_passed_by_address(ty) && !(is_kernel && self.is_device())
    }

    /// The class that `this` points to.
    pub fn this_class(&self, function: FunctionId) -> Option<Type> {
        match self.program[function].owner {
            Owner::Record(record) if self.program[function].has_this => Some(self.program[record].ty),
            _ => None,
        }
    }

    /// The parameters are the result's address, if it has one, then `this`, then the declared ones.
    pub fn name_function_type(&mut self, signature: &Signature, function: Option<FunctionId>) -> TypeId {
        let result_slot = Some(signature.result).filter(|&result| self.is_passed_by_address(result));
        let class = function.and_then(|function| self.this_class(function));
        let mut parameters = Vec::with_capacity(signature.parameters.len() + 1);
        for pointee in result_slot.into_iter().chain(class) {
            let pointee = self.name_type(pointee);
            parameters.push(self.module.types.pointer(pointee));
        }
        for &parameter in signature.parameters {
            let ty = self.name_passed_type(parameter);
            let by_address = self.receives_by_address(function, parameter);
            parameters.push(if by_address { self.module.types.pointer(ty) } else { ty });
        }
        let result =
            if result_slot.is_some() { TypeId::VOID } else { self.name_passed_type(signature.result) };
        // Device code cannot read further arguments, so none are passed.
        let variadic = signature.arity != Arity::Fixed && !self.is_device();
        self.module.types.intern(CirType::Function(FunctionType {
            parameters: parameters.into(),
            result,
            variadic,
        }))
    }

    /// A function that takes or returns an incomplete class is never called here, and only its address matters.
    fn name_passed_type(&mut self, ty: Type) -> TypeId {
        let is_incomplete =
            self.program.types.record(ty).is_some_and(|class| self.program[class].layout.is_none());
        if is_incomplete { TypeId::VOID_POINTER } else { self.name_type(ty) }
    }

    /// `function` is absent for a call through a pointer.
    pub fn lower_signature(
        &mut self,
        signature: &Signature,
        function: Option<FunctionId>,
    ) -> LoweredSignature {
        let ty = self.name_function_type(signature, function);
        self.finish_records();

        let mut attributes = CallAttributes::default();
        if self.is_passed_by_address(signature.result) {
            attributes.parameters.push(ParameterAttributes {
                indirection: Some((Indirection::StructReturn, self.lower_type(signature.result))),
                align: Some(self.align_of(signature.result)),
                ..ParameterAttributes::NONE
            });
        } else if self.is_cxx() && !function.is_some_and(|id| self.program[id].language == LanguageLinkage::C)
        {
            // C lets a function return nothing as long as the caller does not look.
            attributes.result = self.value_attributes(signature.result);
        }
        if let Some(class) = function.and_then(|function| self.this_class(function)) {
            attributes.parameters.push(self.reference_attributes(class));
        }
        attributes.parameters.extend(signature.parameters.iter().map(|&parameter| {
            if self.receives_by_address(function, parameter) {
                ParameterAttributes::NOUNDEF
            } else {
                self.value_attributes(parameter)
            }
        }));
        LoweredSignature { ty, attributes }
    }

    /// Makes `signature` that of a method, which is called through a pointer to member.
    pub fn insert_this(&mut self, signature: &mut LoweredSignature, this: TypeId) {
        let position = usize::from(signature.attributes.parameter(0).indirection.is_some());
        self.insert_parameter(signature, position, this);
    }

    /// Makes `signature` that of the constructor or destructor of a base that has virtual bases.
    pub fn insert_vtt(&mut self, signature: &mut LoweredSignature) {
        let vtt = self.module.types.pointer_in(TypeId::VOID_POINTER, self.vtt_space());
        self.insert_parameter(signature, 1, vtt);
    }

    /// Where a base's constructor knows its VTT to lie.
    pub fn vtt_space(&self) -> AddressSpace {
        if self.targets_vendor_gpu() {
            AddressSpace::Language(LanguageSpace::OffloadGlobal)
        } else {
            AddressSpace::Default
        }
    }

    fn insert_parameter(&mut self, signature: &mut LoweredSignature, position: usize, ty: TypeId) {
        let function = self.module.types.as_function(signature.ty).expect("it is a function type").clone();
        let mut parameters = function.parameters.to_vec();
        parameters.insert(position, ty);
        signature.ty = self
            .module
            .types
            .intern(CirType::Function(FunctionType { parameters: parameters.into(), ..function }));
        signature.attributes.parameters.insert(position, ParameterAttributes::NOUNDEF);
    }

    pub fn value_attributes(&self, ty: Type) -> ParameterAttributes {
        match self.program.types.kind(ty) {
            TypeKind::Reference(referent, _) => self.reference_attributes(referent),
            TypeKind::Void | TypeKind::NullPointer | TypeKind::Record(_) | TypeKind::MemberPointer { .. } => {
                ParameterAttributes::NONE
            }
            _ => ParameterAttributes::NOUNDEF,
        }
    }

    fn reference_attributes(&self, referent: Type) -> ParameterAttributes {
        let is_object = self.program.types.signature(referent).is_none();
        // As a base, a class need not be followed by its virtual bases.
        let size = match self.program.types.record(referent).map(|class| &self.program[class]) {
            Some(class) if !class.virtual_bases.is_empty() => class.as_base.size,
            _ => self.size_of(referent),
        };
        ParameterAttributes {
            // In SPIR-V's generic address space, an object may lie at zero.
            nonnull: !self.targets(Architecture::Spirv),
            align: is_object.then(|| self.align_behind_pointer(referent)),
            dereferenceable: Some(size).filter(|&size| is_object && size > 0),
            ..ParameterAttributes::NOUNDEF
        }
    }
}
