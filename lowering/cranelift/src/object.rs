//! Compiles a module to a position-independent ELF object, for any x86-64 processor.

use chevronc_cir::{self as cir, Module, Structor, Symbol, Visibility};
use cranelift_codegen::isa;
use cranelift_module::{DataDescription, Linkage};
use cranelift_object::{ObjectBuilder, ObjectModule};

use crate::types::POINTER;
use crate::unit::{Unit, instruction_set};
use crate::{Result, exports, needs_llvm, unwind};

pub fn compile(module: &Module) -> Result<Vec<u8>> {
    let processor = isa::lookup_by_name(cir::Target::HOST_TRIPLE).expect("Cranelift is built for x86-64");
    let libcall_names = cranelift_module::default_libcall_names();
    let isa = instruction_set(processor, true);
    let builder = ObjectBuilder::new(isa.clone(), module.name.as_str(), libcall_names)?;
    let mut object = ObjectModule::new(builder);
    let mut unit = Unit::lower(module, &*isa, &mut object, linkage)?;
    list_structors(&mut unit, ".init_array", &module.constructors)?;
    list_structors(&mut unit, ".fini_array", &module.destructors)?;

    let common = isa.create_systemv_cie().expect("x86-64 has System V's unwind tables");
    let Unit { frames, symbols, .. } = unit;
    let mut product = object.finish();
    exports::complete(&mut product, module, &symbols);
    unwind::add_frames(&mut product, common, &frames);
    product.emit().or(needs_llvm("an object file this large"))
}

fn linkage(symbol: &Symbol) -> Result<Linkage> {
    use cir::Linkage::*;
    Ok(match (symbol.linkage, symbol.visibility) {
        (External, _) if !symbol.is_definition() => Linkage::Import,
        (AvailableExternally, _) => Linkage::Import,
        (Internal | Private, _) => Linkage::Local,
        (External, Visibility::Default | Visibility::Protected) => Linkage::Export,
        (External, Visibility::Hidden) => Linkage::Hidden,
        (Linkonce | LinkonceOdr | Weak | WeakOdr, _) => Linkage::Preemptible,
        _ => return needs_llvm("a symbol with this linkage and visibility"),
    })
}

/// The linker sorts these sections by the priority in their names.
fn list_structors(unit: &mut Unit, section: &str, structors: &[Structor]) -> Result<()> {
    for structor in structors {
        let mut entry = DataDescription::new();
        entry.define(vec![0; POINTER.bytes() as usize].into());
        entry.set_align(POINTER.bytes().into());
        match structor.priority {
            Structor::DEFAULT_PRIORITY => entry.set_custom_section(section),
            priority => entry.set_custom_section(&format!("{section}.{priority:05}")),
        }
        let function = entry.import_function(unit.symbols.target(structor.function));
        entry.write_function_addr(0, function);
        let data = unit.output.declare_anonymous_data(true, false)?;
        unit.output.define_data(data, &entry)?;
    }
    Ok(())
}
