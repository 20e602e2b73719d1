//! Takes a flat module of the `cpu` device to an image that a program can load while it runs.

mod linker;

use chevronc_cir::Module;
use chevronc_llvm::Format;

use crate::backend::Backend;
use crate::failure::Failure;
use crate::phases::Job;
use crate::settings::Settings;

/// The module must have been compiled as for a shared library, and may lose its bodies.
pub fn build(job: &Job, module: &mut Module, settings: &Settings) -> Result<Vec<u8>, Failure> {
    let descriptors = chevronc_passes::detach_from_host(module);
    let optimization = settings.optimization_of(module);
    let object = Backend::Auto.suited_to(module).compile(
        module,
        optimization,
        |module| crate::bug::in_module(&**module, |it| chevronc_cranelift::compile(it)),
        |module| job.emit(module, Format::Object),
    )?;
    let architecture = settings.source_architecture().unwrap_or_default();
    let image = linker::link(&object, descriptors.as_deref(), architecture);
    Ok(image
        .map_err(|problem| Failure::error(format!("cannot make an image for the CPU: {problem}")))?
        .to_text(b""))
}
