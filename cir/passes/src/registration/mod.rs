//! Registration: the code that tells the runtime, before `main`, what a host address stands for on the device.
//!
//! [`kernels`] registers each kernel's handle, [`variables`] each shadow, and [`image`] the device code that
//! they are looked up in. Names, types and order are those of upstream ClangIR.

mod image;
mod kernels;
mod managed;
mod mgpu;
mod variables;

use chevronc_cir::{
    Architecture, DeviceImage, DeviceVariableKind, Dialect, Module, Name, Op, SdkVersion, Side, SymbolKind,
    TypeId, ValueId,
};
pub use mgpu::SECTION as MGPU_SECTION;

use crate::offload::descriptors;
use crate::offload::registered::{Variable, defined_kernels, defined_variables};
use crate::support::platform::architecture;
use crate::support::rewrite::{Rewriter, for_each_body};
use crate::support::symbols::{make_local, private_constant, untyped_address};
use crate::{Image, PassError};

pub fn register(module: &mut Module, option: &Image) -> Result<(), PassError> {
    let Some(offload) = &mut module.offload else { return Ok(()) };
    let (side, own_image) = (offload.side, offload.image.take());
    let runtime =
        Runtime { dialect: offload.dialect, sdk_version: offload.sdk_version, loads_at_once: false };
    // PTX has managed variables of its own.
    if architecture(module) != Architecture::Nvptx {
        managed::split_variables(module)?;
    }
    if side == Side::Device {
        return Ok(());
    }
    let (kernels, variables) = (defined_kernels(module), defined_variables(module));
    let first =
        kernels.first().map(|kernel| kernel.stub).or(variables.first().map(|variable| variable.symbol));
    if let Some(first) = first {
        let known = module.symbols.iter().len();
        let location = module.symbols[first].location;
        if let Image::Mgpu(image) = option {
            mgpu::register_at_startup(module, runtime, image, location, &kernels, &variables);
        } else if let Some(image) = own_image.map(Ok).or_else(|| load(module, option)).transpose()? {
            let is_managed = |variable: &Variable| variable.kind == DeviceVariableKind::Managed;
            let is_for_nvidia = runtime.dialect == Dialect::Cuda && matches!(option, Image::Bytes(_));
            let runtime =
                Runtime { loads_at_once: is_for_nvidia && variables.iter().any(is_managed), ..runtime };
            image::register_at_startup(module, runtime, image, location, |rewriter, binary| {
                kernels::register(rewriter, runtime, binary, &kernels);
                variables::register(rewriter, runtime, binary, &variables);
            });
        }
        // Upstream puts each new symbol at the top of the module.
        let newest_first: Vec<_> = module.symbols.ids().drain(known..).rev().collect();
        module.symbols.move_to_front(&newest_first);
    }
    if !matches!(option, Image::None | Image::External) {
        remove_marks(module);
    }
    Ok(())
}

fn load(module: &mut Module, option: &Image) -> Option<Result<DeviceImage, PassError>> {
    Some(match option {
        Image::None | Image::Mgpu(_) => return None,
        Image::External => Ok(DeviceImage::External),
        Image::Bytes(bytes) => Ok(DeviceImage::Embedded(bytes.clone())),
        Image::File(path) => std::fs::read(path).map(DeviceImage::Embedded).map_err(|reason| {
            PassError::Unreadable { path: path.display().to_string(), reason: reason.to_string() }
        }),
        Image::Described(images) => {
            let descriptors = descriptors::define(module, None, images)?;
            make_local(&mut module.symbols[descriptors]);
            Ok(DeviceImage::External)
        }
    })
}

/// Once the device code is in the module, nothing is left to match with it.
fn remove_marks(module: &mut Module) {
    for id in module.symbols.ids() {
        match &mut module.symbols[id].kind {
            SymbolKind::Global(global) => global.registration = None,
            SymbolKind::Function(function) => function.attributes.kernel_name = None,
        }
    }
    for_each_body(module, |_, _, mut body| {
        for operation in body.ops.values_mut() {
            if let Op::Call(call) = &mut operation.op {
                call.attributes.kernel_name = None;
            }
        }
        body
    });
}

/// The vendor's interface that the module speaks.
#[derive(Clone, Copy)]
struct Runtime {
    dialect: Dialect,
    sdk_version: Option<SdkVersion>,
    /// NVIDIA's runtime sets the pointers to managed variables when it loads the image, which it would put off.
    loads_at_once: bool,
}

impl Runtime {
    /// `__cudaRegisterVar` for `RegisterVar`, and `__hip_module_ctor` for `_module_ctor`.
    fn name(self, stem: &str) -> String {
        format!("__{}{stem}", self.dialect)
    }

    fn is_cuda_since(self, major: u32, minor: u32) -> bool {
        self.dialect == Dialect::Cuda && self.sdk_version >= Some(SdkVersion { major, minor })
    }
}

/// The address of a string that holds a symbol's name on the device.
fn device_name(rewriter: &mut Rewriter, name: Name) -> ValueId {
    let module = &mut *rewriter.module;
    let name = module.names[name].to_owned();
    let text = module.string_constant(TypeId::U8, name.as_bytes());
    // Upstream joins the two directly, but `.strtab` is the name of a section in every object file.
    let joint = if name == "tab" { "." } else { "" };
    let string = private_constant(module, &format!(".str{joint}{name}"), text);
    untyped_address(rewriter, string)
}
