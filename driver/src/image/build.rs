//! Takes a flat device module to what a GPU's driver loads.

use std::fs;
use std::process::Command;

use chevronc_cir::{Architecture, Location, Locations, Module};
use chevronc_diagnostics::Diagnostic;
use chevronc_llvm::{Format, GpuOptions, Library, SPIRV_DEBUG_EXTENSION, Undefined};

use super::toolkit::{self, Tool};
use super::{DeviceImage, bare, read_file, spirv};
use crate::failure::{Failure, reason};
use crate::names;
use crate::scratch::Scratch;
use crate::settings::{Settings, Sides};

pub struct Build<'a> {
    pub module: &'a Module,
    pub settings: &'a Settings,
    /// Shows an error at a location of the module.
    pub fail: &'a dyn Fn(Location, Diagnostic) -> Failure,
}

impl Build<'_> {
    /// The images that a host module carries for one device.
    ///
    /// NVIDIA's driver compiles PTX, also for later GPUs. A cubin spares it that, and is added if the user has
    /// said where `ptxas` is: the output never depends on what happens to be installed.
    pub fn embedded(&self) -> Result<Vec<DeviceImage>, Failure> {
        let flags = &self.settings.images;
        let files = match self.module.target.architecture() {
            Some(Architecture::Nvptx) => {
                let ptx = self.compile(Format::Assembly)?;
                let wants_cubin = flags.cuda_path.is_some() || flags.ptxas_path.is_some();
                let cubin = wants_cubin.then(|| self.assemble(&ptx)).transpose()?;
                std::iter::once(ptx).chain(cubin).collect()
            }
            _ => vec![self.compile(Format::Object)?],
        };
        let read = |file: Vec<u8>| {
            bare::read(&file).map_err(|damage| Failure::error(format!("the new image {damage}")))
        };
        files.into_iter().map(read).collect()
    }

    /// An object is a cubin, a linked code object or a SPIR-V module.
    pub fn compile(&self, format: Format) -> Result<Vec<u8>, Failure> {
        match (self.module.target.architecture(), format) {
            (Some(Architecture::Nvptx), Format::Object) => {
                self.assemble(&self.through_llvm(Format::Assembly)?)
            }
            (Some(Architecture::Amdgpu), Format::Object) if !self.is_linked_later() => {
                let object = self.through_llvm(format)?;
                run(toolkit::lld()?, &["-shared", "--no-undefined"], &object)
            }
            (Some(Architecture::Spirv), Format::Object) if self.settings.locations == Locations::Shown => {
                let mut module = self.module.clone();
                let marks = chevronc_passes::mark_opencl_lines(&mut module);
                let bytes = Build { module: &module, ..*self }.through_llvm(format)?;
                Ok(spirv::finish(&module, &bytes, Some(&marks)))
            }
            (Some(Architecture::Spirv), Format::Object) => {
                Ok(spirv::finish(self.module, &self.through_llvm(format)?, None))
            }
            _ => self.through_llvm(format),
        }
    }

    fn is_linked_later(&self) -> bool {
        self.settings.gpu.has_relocatable_code && self.settings.sides == Sides::Device
    }

    fn through_llvm(&self, format: Format) -> Result<Vec<u8>, Failure> {
        let (settings, flags) = (self.settings, &self.settings.images);
        let has_debug_information = settings.locations == Locations::Shown;
        let is_spirv = self.module.target.architecture() == Some(Architecture::Spirv);
        if is_spirv && has_debug_information && !flags.has_spirv_extension(SPIRV_DEBUG_EXTENSION) {
            return Err(Failure::error(format!("{SPIRV_DEBUG_EXTENSION} extension not available"))
                .with_help(format!("leave out -g, or allow it with --spirv-ext=+{SPIRV_DEBUG_EXTENSION}")));
        }
        let gpu = GpuOptions {
            named_libraries: flags.mlink_builtin_bitcode.iter().cloned().map(Library::File).collect(),
            vendor_libraries: toolkit::device_libraries(&self.module.target, flags),
            is_linked_later: self.is_linked_later(),
            has_debug_information,
        };
        let options = chevronc_llvm::Options::new(format, settings.optimization_of(self.module));
        chevronc_llvm::compile_with(self.module, &options, &gpu).map_err(|error| match error.undefined {
            Some(undefined) => self.explain_undefined(&undefined, &gpu),
            None => (self.fail)(error.location, Diagnostic::error(None, error.message)),
        })
    }

    fn explain_undefined(&self, undefined: &Undefined, gpu: &GpuOptions) -> Failure {
        let wanted =
            undefined.wanted_by.map_or(&*undefined.name, |symbol| self.module.symbols[symbol].name());
        let wanted = names::full(wanted);
        let device = self.module.target.cpu.as_deref().unwrap_or("spirv64");
        let (message, help) = match toolkit::supplier_of(&undefined.name) {
            Some(supplier) if gpu.vendor_libraries.is_empty() => {
                let subject = if wanted.starts_with("__ockl_printf") { "printf" } else { &wanted };
                (
                    format!("'{subject}' on {device} needs {}, which was not found", supplier.name),
                    supplier.how_to_get,
                )
            }
            Some(supplier) => (
                format!("the copy of {} in use lacks '{}'", supplier.name, undefined.name),
                supplier.how_to_get,
            ),
            None if wanted != names::full(&undefined.name) && !gpu.named_libraries.is_empty() => (
                format!(
                    "a library's '{wanted}' uses '{}', which nothing defines",
                    names::full(&undefined.name)
                ),
                "name the library that has it with another -mlink-builtin-bitcode",
            ),
            None => (
                format!(
                    "device code uses '{wanted}', which neither this file nor the libraries for {device} define"
                ),
                "a GPU's image is built from one source file, so define it here or in a header",
            ),
        };
        let location = undefined.wanted_by.map(|symbol| chevronc_passes::first_use(self.module, symbol));
        (self.fail)(location.unwrap_or(Location::UNKNOWN), Diagnostic::error(None, message).with_help(help))
    }

    fn assemble(&self, ptx: &[u8]) -> Result<Vec<u8>, Failure> {
        let processor = self.module.target.cpu.as_ref().map(|processor| format!("--gpu-name={processor}"));
        let options =
            processor.as_deref().into_iter().chain(self.is_linked_later().then_some("--compile-only"));
        run(toolkit::ptxas(&self.settings.images)?, &options.collect::<Vec<_>>(), ptx)
    }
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
