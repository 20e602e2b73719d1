//! How the linker sees a kernel's stub and handle.
//!
//! Each file registers its own copy of a template's instance. If the loader merged the stubs of two shared libraries,
//! one would launch the other's kernel, which sees the other's device variables. So in position-independent code an
//! instance, or an inline kernel, is `protected`: others can name it, and the library itself always means its own.

use chevronc_cir::{self as cir, Relocation, Symbol};
use chevronc_sema::tree::{FunctionId, Owner, SymbolAttributes, TemplateArgument, TypeKind, Visibility};

use crate::generator::Generator;
use crate::linkage::Exposure;

/// nvcc's flags for the host's symbols of kernels and device variables.
#[derive(Clone, Copy, Debug, Default)]
pub struct KernelLinkage {
    /// `-static-global-template-stub`
    pub has_static_instances: bool,
    /// `-device-entity-has-hidden-visibility`, if it is given.
    pub is_hidden: Option<bool>,
}

impl Generator<'_> {
    /// `symbol` is the kernel's stub or its handle.
    pub fn expose_kernel(&self, kernel: FunctionId, symbol: &mut Symbol) {
        let mut exposure = self.function_exposure(kernel);
        let is_static = self.options.kernel_linkage.has_static_instances
            && self.is_instance(kernel)
            && !self.has_relocatable_device_code();
        if is_static && exposure.definition.is_some_and(|it| it != cir::Linkage::AvailableExternally) {
            exposure.definition = Some(cir::Linkage::Internal);
        }
        let visibility = exposure.attributes.visibility.or_else(|| self.implied_visibility(kernel));
        let attributes = SymbolAttributes { visibility, ..*exposure.attributes };
        self.expose(symbol, Exposure { attributes: &attributes, ..exposure });
    }

    /// `symbol` is the shadow of a device variable that has these attributes.
    pub fn hide_shadow_if_asked(&self, symbol: &mut Symbol, exposure: Exposure) {
        if self.options.kernel_linkage.is_hidden == Some(true) && exposure.attributes.visibility.is_none() {
            let attributes =
                SymbolAttributes { visibility: Some(Visibility::Hidden), ..*exposure.attributes };
            self.expose(symbol, Exposure { attributes: &attributes, ..exposure });
        }
    }

    fn implied_visibility(&self, kernel: FunctionId) -> Option<Visibility> {
        let is_hidden = self.options.kernel_linkage.is_hidden;
        let arguments = self.program[kernel].instance.map_or(&[][..], |instance| instance.arguments);
        if is_hidden == Some(true) || arguments.iter().any(|argument| self.is_hidden_argument(argument)) {
            return Some(Visibility::Hidden);
        }
        let could_be_replaced = self.module.target.relocation == Relocation::Pic
            && self.options.visibility == cir::Visibility::Default
            && (self.is_instance(kernel) || self.program[kernel].is_inline)
            && self.can_define(kernel);
        (could_be_replaced && is_hidden.is_none()).then_some(Visibility::Protected)
    }

    fn is_instance(&self, kernel: FunctionId) -> bool {
        let kernel = &self.program[kernel];
        kernel.instance.is_some()
            || matches!(kernel.owner, Owner::Record(class) if self.program[class].instance.is_some())
    }

    /// An instance is no more visible than its arguments.
    fn is_hidden_argument(&self, argument: &TemplateArgument) -> bool {
        let is_hidden = |symbol: &SymbolAttributes| symbol.visibility == Some(Visibility::Hidden);
        match *argument {
            TemplateArgument::Type(mut ty) => loop {
                match self.program.types.kind(ty) {
                    TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                        ty = inner;
                    }
                    TypeKind::Record(id) => {
                        let record = &self.program[id];
                        let arguments = record.instance.map_or(&[][..], |instance| instance.arguments);
                        break is_hidden(&record.symbol)
                            || arguments.iter().any(|argument| self.is_hidden_argument(argument));
                    }
                    _ => break false,
                }
            },
            TemplateArgument::Function(_, id) => is_hidden(&self.program[id].symbol),
            TemplateArgument::Variable(_, id) => is_hidden(&self.program[id].symbol),
            TemplateArgument::Pack(elements) => {
                elements.iter().any(|element| self.is_hidden_argument(element))
            }
            _ => false,
        }
    }
}
