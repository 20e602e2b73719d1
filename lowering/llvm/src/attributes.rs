//! LLVM's attributes and calling conventions for CIR's. A function and each call of it share this code.

use chevronc_cir::{
    CallAttributes, CallingConvention, Extension, FunctionFlag, Indirection, Inlining, ParameterAttributes,
};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::llvm_sys::LLVMCallConv;
use inkwell::types::AnyType;

use crate::unit::Unit;

pub fn calling_convention(convention: CallingConvention) -> u32 {
    let convention = match convention {
        CallingConvention::C => LLVMCallConv::LLVMCCallConv,
        CallingConvention::PtxKernel => LLVMCallConv::LLVMPTXKernelCallConv,
        CallingConvention::AmdgpuKernel => LLVMCallConv::LLVMAMDGPUKERNELCallConv,
        CallingConvention::SpirKernel => LLVMCallConv::LLVMSPIRKERNELCallConv,
        CallingConvention::SpirFunction => LLVMCallConv::LLVMSPIRFUNCCallConv,
    };
    convention as u32
}

impl Unit<'_> {
    pub fn for_each_attribute(
        &self,
        attributes: &CallAttributes,
        mut add: impl FnMut(AttributeLoc, Attribute),
    ) {
        for attribute in attributes.flags.iter().filter_map(|&flag| self.flag_attribute(flag)) {
            add(AttributeLoc::Function, attribute);
        }
        for (key, value) in &attributes.target {
            add(AttributeLoc::Function, self.context.create_string_attribute(key, value));
        }
        let parameters = (0..).map(AttributeLoc::Param).zip(&attributes.parameters);
        for (place, parameter) in parameters.chain([(AttributeLoc::Return, &attributes.result)]) {
            let mut known = self.parameter_attributes.borrow_mut();
            let lowered =
                known.entry(*parameter).or_insert_with(|| self.lower_parameter(parameter).collect());
            lowered.iter().for_each(|&attribute| add(place, attribute));
        }
    }

    pub fn inlining_attribute(&self, inlining: Inlining) -> Attribute {
        self.attribute(match inlining {
            Inlining::NoInline => "noinline",
            Inlining::AlwaysInline => "alwaysinline",
            Inlining::InlineHint => "inlinehint",
        })
    }

    pub fn attribute(&self, name: &str) -> Attribute {
        self.number_attribute(name, 0)
    }

    /// `memory(none)`
    pub fn no_memory_access(&self) -> Attribute {
        self.number_attribute("memory", 0)
    }

    pub fn number_attribute(&self, name: &str, number: u64) -> Attribute {
        self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), number)
    }

    fn flag_attribute(&self, flag: FunctionFlag) -> Option<Attribute> {
        Some(match flag {
            FunctionFlag::Cold => self.attribute("cold"),
            FunctionFlag::Convergent => self.attribute("convergent"),
            FunctionFlag::Hot => self.attribute("hot"),
            FunctionFlag::Kernel => return None,
            FunctionFlag::MustProgress => self.attribute("mustprogress"),
            FunctionFlag::NoBuiltin => self.attribute("nobuiltin"),
            FunctionFlag::NoRecurse => self.attribute("norecurse"),
            FunctionFlag::NoReturn => self.attribute("noreturn"),
            FunctionFlag::NoThrow | FunctionFlag::NoUnwind => self.attribute("nounwind"),
            FunctionFlag::ReturnsTwice => self.attribute("returns_twice"),
            FunctionFlag::UniformWorkGroupSize => {
                self.context.create_string_attribute("uniform-work-group-size", "true")
            }
        })
    }

    fn lower_parameter(&self, parameter: &ParameterAttributes) -> impl Iterator<Item = Attribute> {
        let extension = |extension| match extension {
            Extension::Sign => self.attribute("signext"),
            Extension::Zero => self.attribute("zeroext"),
        };
        let indirection = |(indirection, ty)| {
            let kind = Attribute::get_named_enum_kind_id(match indirection {
                Indirection::ByValue => "byval",
                Indirection::ByReference => "byref",
                Indirection::StructReturn => "sret",
            });
            self.context.create_type_attribute(kind, self.types.memory(ty).as_any_type_enum())
        };
        let is_grid_constant =
            parameter.grid_constant && matches!(parameter.indirection, Some((Indirection::ByValue, _)));
        let dereferenceable = parameter.dereferenceable.filter(|&bytes| bytes > 0);
        [
            parameter.noundef.then(|| self.attribute("noundef")),
            parameter.nonnull.then(|| self.attribute("nonnull")),
            parameter.noalias.then(|| self.attribute("noalias")),
            is_grid_constant.then(|| self.context.create_string_attribute("nvvm.grid_constant", "")),
            parameter.extension.map(extension),
            parameter.align.map(|align| self.number_attribute("align", align.bytes())),
            dereferenceable.map(|bytes| self.number_attribute("dereferenceable", bytes)),
            parameter.indirection.map(indirection),
        ]
        .into_iter()
        .flatten()
    }
}
