//! Writes an object's `.eh_frame`, so that other compilers' exceptions pass through our frames and debuggers
//! walk them. Cranelift's own writer uses absolute addresses, which position-independent code cannot have.

use cranelift_codegen::gimli::write::{
    Address, CommonInformationEntry, EhFrame, EndianVec, FrameTable, RelocateWriter, Relocation,
    RelocationTarget,
};
use cranelift_codegen::gimli::{DW_EH_PE_pcrel, DW_EH_PE_sdata4, LittleEndian};
use cranelift_codegen::isa::unwind::systemv::UnwindInfo;
use cranelift_module::FuncId;
use cranelift_object::ObjectProduct;
use cranelift_object::object::write::{self, StandardSection};
use cranelift_object::object::{RelocationFlags, elf};

/// `common` describes a frame at the moment of a call.
pub fn add_frames(
    product: &mut ObjectProduct,
    mut common: CommonInformationEntry,
    frames: &[(FuncId, UnwindInfo)],
) {
    common.fde_address_encoding = DW_EH_PE_pcrel | DW_EH_PE_sdata4;
    let mut table = FrameTable::default();
    let common = table.add_cie(common);
    for (index, (_, frame)) in frames.iter().enumerate() {
        table.add_fde(common, frame.to_fde(Address::Symbol { symbol: index, addend: 0 }));
    }
    let mut written = EhFrame(Section { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
    table.write_eh_frame(&mut written).expect("Cranelift's frames can be written");

    let section = product.object.section_id(StandardSection::EhFrame);
    product.object.append_section_data(section, written.0.bytes.slice(), 8);
    for relocation in written.0.relocations {
        let RelocationTarget::Symbol(index) = relocation.target else { continue };
        // Another definition may take a function's name, so the entry names a place in its section.
        let function = product.object.symbol(product.function_symbol(frames[index].0));
        let (code, addend) = (function.section.id().expect("the function is defined"), function.value as i64);
        let relocation = write::Relocation {
            offset: relocation.offset as u64,
            symbol: product.object.section_symbol(code),
            addend,
            flags: RelocationFlags::Elf { r_type: elf::R_X86_64_PC32 },
        };
        product.object.add_relocation(section, relocation).expect("ELF has this relocation");
    }
}

struct Section {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<Relocation>,
}

impl RelocateWriter for Section {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}
