//! How the linker sees a symbol: its linkage, comdat and visibility, and whether it can be preempted.

use chevronc_cir::{self as cir, Architecture, Relocation, Retention, Symbol, SymbolId};
use chevronc_sema::tree::{Linkage, SymbolAttributes, Visibility};

use crate::generator::Generator;

/// What decides a symbol's appearance to the linker.
#[derive(Clone, Copy)]
pub struct Exposure<'a> {
    /// The linkage of this unit's definition. With none, the symbol is only declared.
    pub definition: Option<cir::Linkage>,
    pub attributes: &'a SymbolAttributes<'a>,
    /// A kernel or a variable of the device, which the runtime finds by name and so must not be hidden.
    pub is_found_by_runtime: bool,
}

pub fn lower_linkage(linkage: Linkage, attributes: &SymbolAttributes) -> cir::Linkage {
    match linkage {
        Linkage::Internal => cir::Linkage::Internal,
        _ if attributes.is_weak => cir::Linkage::Weak,
        Linkage::External => cir::Linkage::External,
        Linkage::LinkonceOdr => cir::Linkage::LinkonceOdr,
        Linkage::WeakOdr => cir::Linkage::WeakOdr,
        Linkage::AvailableExternally => cir::Linkage::AvailableExternally,
    }
}

/// Whether a definition is emitted even if nothing in the unit refers to it.
pub fn is_always_emitted(linkage: Linkage, attributes: &SymbolAttributes) -> bool {
    matches!(linkage, Linkage::External | Linkage::WeakOdr) || attributes.is_used
}

impl Generator<'_> {
    pub fn expose(&self, symbol: &mut Symbol, exposure: Exposure) {
        let declaration =
            if exposure.attributes.is_weak { cir::Linkage::ExternWeak } else { cir::Linkage::External };
        symbol.linkage = exposure.definition.unwrap_or(declaration);
        symbol.private = symbol.linkage.is_local();
        symbol.comdat = matches!(symbol.linkage, cir::Linkage::LinkonceOdr | cir::Linkage::WeakOdr);
        symbol.visibility = self.visibility(exposure);
        symbol.dso_local = self.is_dso_local(symbol, exposure);
    }

    /// Applies the attributes that say where a function or variable goes, and that it stays.
    pub fn place_in_object(&self, symbol: &mut Symbol, exposure: Exposure) {
        symbol.section = exposure.attributes.section.map(Into::into);
        if exposure.attributes.is_used && exposure.definition.is_some() {
            symbol.retention = Some(Retention::CompilerUsed);
        }
    }

    /// Adds a definition that the source does not declare.
    pub fn add_local_symbol(&mut self, mut symbol: Symbol, linkage: cir::Linkage) -> SymbolId {
        symbol.linkage = linkage;
        symbol.private = true;
        symbol.dso_local = true;
        self.module.symbols.add(symbol)
    }

    pub fn has_relocatable_device_code(&self) -> bool {
        self.module.offload.as_ref().is_some_and(|offload| offload.relocatable_device_code)
    }

    /// Relocatable device code is merged with other units', where what is `static` needs a name of its own. The
    /// suffixes are clang's; `ptxas` allows no dot in a name.
    pub fn with_unit_suffix(&self, name: String, word: &str) -> String {
        let offload = self.module.offload.as_ref().filter(|offload| offload.relocatable_device_code);
        match offload.and_then(|offload| offload.unit_hash()) {
            Some(hash) if self.is_hip() => format!("{name}.{word}.{hash}"),
            Some(hash) => format!("{name}__{word}__{hash}"),
            None => name,
        }
    }

    fn visibility(&self, exposure: Exposure) -> cir::Visibility {
        if exposure.definition.is_some_and(cir::Linkage::is_local) {
            return cir::Visibility::Default;
        }
        let follows_option = exposure.definition.is_some() || self.options.visibility_covers_declarations;
        let visibility = match exposure.attributes.visibility {
            None if follows_option => self.options.visibility,
            None | Some(Visibility::Default) => cir::Visibility::Default,
            Some(Visibility::Hidden) => cir::Visibility::Hidden,
            Some(Visibility::Protected) => cir::Visibility::Protected,
        };
        match visibility {
            cir::Visibility::Hidden if exposure.is_found_by_runtime => cir::Visibility::Protected,
            visibility => visibility,
        }
    }

    /// A visibility other than the default implies the mark, and upstream then states it only of functions.
    fn is_dso_local(&self, symbol: &Symbol, exposure: Exposure) -> bool {
        if symbol.linkage.is_local() || symbol.visibility != cir::Visibility::Default {
            return symbol.linkage.is_local()
                || symbol.as_function().is_some() && exposure.definition.is_some();
        }
        // Nothing can be preempted in SPIR-V, and clang does not say so.
        if self.targets(Architecture::Spirv) {
            return false;
        }
        let is_defined =
            exposure.definition.is_some_and(|linkage| linkage != cir::Linkage::AvailableExternally);
        match self.module.target.relocation {
            Relocation::Static => is_defined || !symbol.as_global().is_some_and(|global| global.thread_local),
            Relocation::Pie => is_defined,
            Relocation::Pic => false,
            Relocation::Unspecified => {
                symbol.as_function().is_some() && exposure.definition == Some(cir::Linkage::External)
            }
        }
    }
}
