/* Moves LLVM's static constructors out of .init_array, so that a run which never uses LLVM never pays for
   them. lowering/llvm/src/startup.rs calls them before the first use. */
SECTIONS {
    llvm_core_constructors : {
        KEEP(*libLLVMCore.a:*(.init_array))
        KEEP(*libLLVMAsmParser.a:*(.init_array))
        KEEP(*(llvm_core_constructors))
    }
    llvm_constructors : { KEEP(*libLLVM*.a:*(.init_array)) KEEP(*(llvm_constructors)) }
} INSERT AFTER .data;
