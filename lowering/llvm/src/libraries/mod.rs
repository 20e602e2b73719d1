//! Links device libraries into a GPU's module: ours, the vendors', and those that the user names.
//!
//! Wherever a library comes from, [`adopt`] makes it fit the module first. Only what the module uses is linked.

mod fit;
mod math;
mod support;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use chevronc_cir::{Architecture, Target};
use inkwell::GlobalVisibility;
use inkwell::module::{Linkage, Module};
use inkwell::values::GlobalValue;

use crate::machine::Machine;
use crate::{Error, Result, raw};

/// What a library says about its own making, which is not true of the kernel. With `opencl.ocl.version`, AMD's
/// metadata would call the kernel OpenCL C, and a flag such as the code object's version would clash.
const DROPPED_METADATA: [&str; 3] = ["llvm.ident", "opencl.ocl.version", "llvm.module.flags"];
/// These would pull in code that nothing uses.
const DROPPED_GLOBALS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];
/// What NVIDIA's driver supplies when it loads an image.
const PTX_SYSTEM_CALLS: [&str; 5] = ["vprintf", "malloc", "free", "__assertfail", "__nvvm_reflect"];
const SHARED_SPACE: u16 = 3;

/// The vendors' bitcode that the build was pointed at, by file name: see `build.rs`.
const PACKAGED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/packaged_libraries.rs"));

/// LLVM IR, as bitcode or as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Library {
    File(PathBuf),
    Packaged { name: &'static str, contents: Cow<'static, [u8]> },
}

impl Library {
    /// The copy of a vendor's library, such as `ocml.bc`, that is inside this build.
    pub fn packaged(file_name: &str) -> Option<Library> {
        let &(name, contents) = PACKAGED.iter().find(|(name, _)| *name == file_name)?;
        Some(Library::Packaged { name, contents: contents.into() })
    }

    fn contents(&self) -> std::io::Result<Cow<'_, [u8]>> {
        match self {
            Library::File(path) => fs::read(path).map(Cow::Owned),
            Library::Packaged { contents, .. } => Ok(Cow::Borrowed(contents)),
        }
    }

    fn name(&self) -> Cow<'_, str> {
        match self {
            Library::File(path) => path.to_string_lossy(),
            Library::Packaged { name, .. } => Cow::Borrowed(name),
        }
    }
}

/// `named` libraries come first and are always read. Those of the `vendor` are read only while something is missing.
pub fn link(module: &Module, machine: &Machine, named: &[Library], vendor: &[Library]) -> Result<()> {
    let own: BTreeSet<_> = globals(module).filter(|global| !global.is_declaration()).map(name_of).collect();
    named.iter().try_for_each(|library| link_one(module, machine, library))?;

    // A library may need one that came before it.
    let mut missing = undefined(module, machine);
    while !missing.is_empty() {
        let ours = [support::library(machine), math::library(machine, &missing), support::strings(machine)];
        for library in ours.iter().chain(named).chain(vendor) {
            if !undefined(module, machine).is_empty() {
                link_one(module, machine, library)?;
            }
        }
        if std::mem::replace(&mut missing, undefined(module, machine)) == missing {
            break;
        }
    }
    globals(module).filter(|&global| !own.contains(&name_of(global))).for_each(make_internal);
    Ok(())
}

fn link_one(module: &Module, machine: &Machine, library: &Library) -> Result<()> {
    let fail = |reason: String| {
        Error::general(format!("cannot link the device library '{}': {reason}", library.name()))
    };
    let contents = library.contents().map_err(|error| fail(error.kind().to_string()))?;
    let parsed = raw::read_module(module.get_context(), &contents).map_err(fail)?;
    adopt(&parsed, module, machine)
        .and_then(|()| fit::check_symbols(&parsed, module, machine))
        .map_err(fail)?;
    raw::link(module, parsed).and_then(|()| fit::check_processors(module, machine)).map_err(fail)?;
    match library {
        Library::File(_) => module.verify().map_err(|problem| {
            fail(format!("LLVM rejects it: {}", problem.to_string().lines().next().unwrap_or_default()))
        }),
        Library::Packaged { .. } => Ok(()),
    }
}

/// Gives a library the module's triple and data layout, and drops what would describe the kernel wrongly.
///
/// Another LLVM spells the same machine differently, and may know more address spaces.
fn adopt(library: &Module, module: &Module, machine: &Machine) -> std::result::Result<(), String> {
    let triple = library.get_triple().as_str().to_string_lossy().into_owned();
    if !triple.is_empty() && Target::new(&*triple).architecture() != Some(machine.architecture) {
        return Err(format!("it is for {triple}, and the code is for {}", machine.triple));
    }
    library.set_triple(&module.get_triple());
    library.set_data_layout(&module.get_data_layout());
    DROPPED_METADATA.iter().for_each(|name| raw::erase_named_metadata(library, name));
    DROPPED_GLOBALS.iter().filter_map(|name| library.get_global(name)).for_each(raw::delete_variable);
    // The linker takes a definition of this kind only if it is used, and if the module has none.
    for global in globals(library).filter(|&global| is_shared_definition(global)) {
        global.set_linkage(Linkage::LinkOnceODR);
    }
    Ok(())
}

pub fn globals<'ctx>(module: &Module<'ctx>) -> impl Iterator<Item = GlobalValue<'ctx>> + use<'ctx> {
    module.get_functions().map(|function| function.as_global_value()).chain(module.get_globals())
}

pub fn name_of(global: GlobalValue) -> String {
    global.get_name().to_string_lossy().into_owned()
}

fn is_shared_definition(global: GlobalValue) -> bool {
    !global.is_declaration()
        && !matches!(global.get_linkage(), Linkage::Internal | Linkage::Private | Linkage::Appending)
}

pub fn make_internal(global: GlobalValue) {
    if is_shared_definition(global) {
        global.set_visibility(GlobalVisibility::Default);
        global.set_linkage(Linkage::Internal);
        raw::leave_comdat(global);
    }
}

/// The symbols that the module uses, and that neither it nor the target defines.
pub fn undefined(module: &Module, machine: &Machine) -> BTreeSet<String> {
    let is_supplied = |name: &str| match machine.architecture {
        _ if name.starts_with("llvm.") => true,
        Architecture::Nvptx => PTX_SYSTEM_CALLS.contains(&name),
        Architecture::Spirv => name.starts_with("_Z") && name.contains("__spirv_"),
        Architecture::Amdgpu | Architecture::X86_64 => false,
    };
    let is_wanted = |global: &GlobalValue| {
        let is_dynamic_shared =
            global.as_pointer_value().get_type().get_address_space() == SHARED_SPACE.into();
        global.is_declaration() && !is_dynamic_shared && raw::is_used(*global)
    };
    globals(module).filter(is_wanted).map(name_of).filter(|name| !is_supplied(name)).collect()
}
