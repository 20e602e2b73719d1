//! Takes a flat device module to what a GPU's driver loads.

use std::fs;
use std::process::Command;

use chevronc_cir::{Architecture, Locations, Module};
use chevronc_llvm::{Format, GpuOptions, Library, SPIRV_DEBUG_EXTENSION, Undefined};

use super::toolkit::{self, Tool};
use super::{DeviceImage, bare, read_file, spirv};
use crate::explain::names;
use crate::failure::{Failure, reason};
use crate::phases::Job;
use crate::scratch::Scratch;
use crate::settings::Sides;

/// The images that a host module carries for one device.
///
/// NVIDIA's driver compiles PTX, also for later GPUs. A cubin spares it that, and is added if the user has said where
/// `ptxas` is: the output never depends on what happens to be installed.
pub fn embedded(job: &Job, module: &Module) -> Result<Vec<DeviceImage>, Failure> {
    let flags = &job.settings().images;
    let files = match module.target.architecture() {
        Some(Architecture::Nvptx) => {
            let ptx = compile(job, module, Format::Assembly)?;
            let wants_cubin = flags.cuda_path.is_some() || flags.ptxas_path.is_some();
            let cubin = wants_cubin.then(|| assemble(job, module, &ptx)).transpose()?;
            std::iter::once(ptx).chain(cubin).collect()
        }
        _ => vec![compile(job, module, Format::Object)?],
    };
    let read =
        |file: Vec<u8>| bare::read(&file).map_err(|damage| Failure::error(format!("the new image {damage}")));
    files.into_iter().map(read).collect()
}

/// An object is a cubin, a linked code object or a SPIR-V module.
pub fn compile(job: &Job, module: &Module, format: Format) -> Result<Vec<u8>, Failure> {
    match (module.target.architecture(), format) {
        (Some(Architecture::Nvptx), Format::Object) => {
            assemble(job, module, &through_llvm(job, module, Format::Assembly)?)
        }
        (Some(Architecture::Amdgpu), Format::Object) if !is_linked_later(job) => {
            let object = through_llvm(job, module, format)?;
            run(toolkit::lld()?, &["-shared", "--no-undefined"], &object)
        }
        (Some(Architecture::Spirv), Format::Object) => {
            Ok(spirv::finish(module, &through_llvm(job, module, format)?))
        }
        _ => through_llvm(job, module, format),
    }
}

fn is_linked_later(job: &Job) -> bool {
    job.settings().gpu.has_relocatable_code && job.settings().sides == Sides::Device
}

fn through_llvm(job: &Job, module: &Module, format: Format) -> Result<Vec<u8>, Failure> {
    let (settings, flags) = (job.settings(), &job.settings().images);
    let has_debug_information = settings.locations == Locations::Shown;
    let is_spirv = module.target.architecture() == Some(Architecture::Spirv);
    if is_spirv && has_debug_information && !flags.has_spirv_extension(SPIRV_DEBUG_EXTENSION) {
        return Err(Failure::error(format!("{SPIRV_DEBUG_EXTENSION} extension not available"))
            .with_help(format!("leave out -g, or allow it with --spirv-ext=+{SPIRV_DEBUG_EXTENSION}")));
    }
    let gpu = GpuOptions {
        named_libraries: flags.mlink_builtin_bitcode.iter().cloned().map(Library::File).collect(),
        vendor_libraries: toolkit::device_libraries(&module.target, flags),
        is_linked_later: is_linked_later(job),

        has_debug_information,
    };
    let options = chevronc_llvm::Options::new(format, settings.optimization);
    chevronc_llvm::compile_with(module, &options, &gpu).map_err(|error| match error.undefined {
        Some(undefined) => explain_undefined(job, module, &undefined, &gpu),
        None => job.fail(module, error.location, error.message),
    })
}

fn explain_undefined(job: &Job, module: &Module, undefined: &Undefined, gpu: &GpuOptions) -> Failure {
    let wanted = undefined.wanted_by.map_or(&*undefined.name, |symbol| module.symbols[symbol].name());
    let wanted = names::full(wanted);
    let device = module.target.cpu.as_deref().unwrap_or("spirv64");
    let (message, help) = match toolkit::supplier_of(&undefined.name) {
        Some(supplier) if gpu.vendor_libraries.is_empty() => {
            let subject = if wanted.starts_with("__ockl_printf") { "printf" } else { &wanted };
            (
                format!("'{subject}' on {device} needs {}, which was not found", supplier.name),
                supplier.how_to_get,
            )
        }
        Some(supplier) => {
            (format!("the copy of {} in use lacks '{}'", supplier.name, undefined.name), supplier.how_to_get)
        }
        None => (
            format!(
                "device code uses '{wanted}', which neither this file nor the libraries for {device} define"
            ),
            "a GPU's image is built from one source file, so define it here or in a header",
        ),
    };
    let location = undefined.wanted_by.map(|symbol| chevronc_passes::first_use(module, symbol));
    job.fail_with_help(module, location, message, help)
}

fn assemble(job: &Job, module: &Module, ptx: &[u8]) -> Result<Vec<u8>, Failure> {
    let processor = module.target.cpu.as_ref().map(|processor| format!("--gpu-name={processor}"));
    let options = processor.as_deref().into_iter().chain(is_linked_later(job).then_some("--compile-only"));
    run(toolkit::ptxas(&job.settings().images)?, &options.collect::<Vec<_>>(), ptx)
}

/// Has a tool turn one file into another. The tool shows its own messages.
fn run(tool: Tool, options: &[&str], input: &[u8]) -> Result<Vec<u8>, Failure> {
    let scratch = Scratch::new()?;
    let name = tool.path.display();
    let cannot_run =
        |error| Failure::error(format!("cannot run '{name}': {}", reason(&error))).with_help(tool.how_to_get);
    fs::write(scratch.path().join("device"), input).map_err(cannot_run)?;
    // Relative names keep the folder's random name out of the image.
    let mut command = Command::new(std::path::absolute(&tool.path).map_err(cannot_run)?);
    command.args(options).args(["device", "-o", "image"]).current_dir(scratch.path());
    match command.status().map_err(cannot_run)?.success() {
        true => read_file(&scratch.path().join("image")),
        false => Err(Failure::error(format!("'{name}' rejects the device code"))),
    }
}
