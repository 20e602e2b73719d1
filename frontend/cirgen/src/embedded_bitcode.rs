//! `-fembed-bitcode=marker`: the two sections that say where an object's bitcode would lie, and how it was compiled.

use chevronc_cir::{Align, ConstantValue, Linkage, Location, Retention, Symbol, TypeId};

use crate::generator::Generator;

impl Generator<'_> {
    pub fn embed_bitcode_marker(&mut self) {
        let Some(command) = &self.options.embedded_command else { return };
        self.embed("llvm.embedded.module", ".llvmbc", &[]);
        self.embed("llvm.cmdline", ".llvmcmd", command);
    }

    fn embed(&mut self, name: &str, section: &str, bytes: &[u8]) {
        let ty = self.module.types.array(TypeId::U8, bytes.len() as u64);
        let mut symbol = Symbol::global(self.unused_name(name), ty, Location::UNKNOWN);
        symbol.align = Some(Align::ONE);
        symbol.section = Some(section.into());
        symbol.retention = Some(Retention::CompilerUsed);
        symbol.global_mut().constant = true;
        symbol.global_mut().initializer =
            Some(self.module.constants.intern(ty, ConstantValue::Bytes(bytes.into())));
        self.add_local_symbol(symbol, Linkage::Private);
    }
}
