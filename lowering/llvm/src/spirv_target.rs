//! LLVM's back end for SPIR-V, which inkwell does not know, and the debug information that it can write.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ptr;
use std::sync::Once;

use inkwell::debug_info::{DWARFEmissionKind, DWARFSourceLanguage};
use inkwell::llvm_sys::support::LLVMParseCommandLineOptions;
use inkwell::module::Module;

use crate::debug;

/// The extension that carries debug information. It is the only one that our SPIR-V ever declares.
pub const DEBUG_EXTENSION: &str = "SPV_KHR_non_semantic_info";

/// An OpenCL driver optimises for its own device. LLVM's usual passes would only make types and intrinsics that
/// SPIR-V lacks. What is left here removes the recursion that OpenCL forbids, where that is a loop, splits
/// vectors, of which SPIR-V has few lengths, and gives each loop one entry, as drivers expect.
pub const PIPELINE: &CStr =
    c"always-inline,function(mem2reg,scalarizer<load-store>,early-cse,simplifycfg,tailcallelim,unreachableblockelim,\
                             lower-switch,fix-irreducible),globaldce";

unsafe extern "C" {
    safe fn LLVMInitializeSPIRVTargetInfo();
    safe fn LLVMInitializeSPIRVTarget();
    safe fn LLVMInitializeSPIRVTargetMC();
    safe fn LLVMInitializeSPIRVAsmPrinter();
}

pub fn initialize() {
    static INITIALIZED: Once = Once::new();
    INITIALIZED.call_once(|| {
        LLVMInitializeSPIRVTargetInfo();
        LLVMInitializeSPIRVTarget();
        LLVMInitializeSPIRVTargetMC();
        LLVMInitializeSPIRVAsmPrinter();
        // The back end takes these only as options of the process. They affect no module without a compile unit.
        let options =
            [c"chevronc", c"--spirv-ext=+SPV_KHR_non_semantic_info", c"--spv-emit-nonsemantic-debug-info"];
        let options = options.map(CStr::as_ptr);
        // SAFETY: the array holds that many C strings, which are never freed.
        unsafe { LLVMParseCommandLineOptions(options.len() as i32, options.as_ptr(), ptr::null()) };
    });
}

/// Adds a compile unit. The back end writes neither functions nor lines, so nothing more would reach the image.
pub fn name_source_file(module: &Module, file: &str) {
    debug::state_versions(module, debug::DWARF_VERSION);
    let (language, detail) = (DWARFSourceLanguage::CPlusPlus14, DWARFEmissionKind::LineTablesOnly);
    let (builder, _) = module.create_debug_info_builder(
        false, language, file, "", "chevronc", false, "", 0, "", detail, 0, false, false, "", "",
    );
    builder.finalize();
}
