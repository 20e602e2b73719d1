//! Loads the image through MLIR's GPU runtime interface, which is told the image's size.
//!
//! That interface knows functions but no handles, so the runtime's `__chevronc_bind_*` tie the two together.

use chevronc_cir::{
    Access, Align, ConstantValue, DeviceVariableKind, Location, Module, Retention, Structor, SymbolId,
    TypeId, ValueId,
};

use super::image::binary_variable;
use super::kernels::registered_symbol;
use super::{Runtime, device_name};
use crate::MgpuImage;
use crate::offload::registered::{Kernel, Variable, managed_pointer};
use crate::support::rewrite::Rewriter;
use crate::support::symbols::{define, internal_function, private_constant, untyped_address};

/// The section of the records `{start, size}` by which tools find such images.
pub const SECTION: &str = ".mgpuImages";

pub(super) fn register_at_startup(
    module: &mut Module,
    runtime: Runtime,
    image: &MgpuImage,
    location: Location,
    kernels: &[Kernel],
    variables: &[Variable],
) {
    // What is compiled at run time gets a terminator, and the size counts it.
    let bytes: Box<[u8]> = image.bytes.iter().copied().chain(image.jit_level.map(|_| 0)).collect();
    let size = bytes.len() as u64;
    let data = embed(module, bytes);
    let loaded = binary_variable(module, runtime, TypeId::VOID_POINTER);

    let destructor = internal_function(module, &runtime.name("_module_dtor"), &[], location);
    define(module, destructor, |rewriter| {
        let loaded = rewriter.get_global(loaded);
        let loaded = rewriter.load(loaded, Access::NATURAL);
        rewriter.call_library("mgpuModuleUnload", &[loaded], TypeId::VOID);
    });
    let constructor = internal_function(module, &runtime.name("_module_ctor"), &[], location);
    define(module, constructor, |rewriter| {
        let (data, size) = (untyped_address(rewriter, data), rewriter.int(TypeId::U64, size.into()));
        let unit = match image.jit_level.map(|level| rewriter.int(TypeId::S32, level.into())) {
            Some(level) => handle_from(rewriter, "mgpuModuleLoadJIT", &[data, level, size]),
            None => handle_from(rewriter, "mgpuModuleLoad", &[data, size]),
        };
        let loaded = rewriter.get_global(loaded);
        rewriter.store(unit, loaded, Access::NATURAL);
        kernels.iter().for_each(|kernel| bind_kernel(rewriter, runtime, unit, kernel));
        variables.iter().for_each(|variable| bind_variable(rewriter, unit, variable));
        let destructor = rewriter.get_global(destructor);
        rewriter.call_library("atexit", &[destructor], TypeId::S32);
    });
    module.constructors.insert(0, Structor { function: constructor, priority: Structor::DEFAULT_PRIORITY });
}

fn embed(module: &mut Module, bytes: Box<[u8]>) -> SymbolId {
    let size = bytes.len() as u64;
    let ty = module.types.array(TypeId::U8, size);
    let bytes = module.constants.intern(ty, ConstantValue::Bytes(bytes));
    let data = private_constant(module, "__mgpu_image", bytes);
    module.symbols[data].align = Some(Align::new(8));

    let ty = module.types.tuple(&[TypeId::VOID_POINTER, TypeId::U64]);
    let fields = [
        module.address_constant(TypeId::VOID_POINTER, data, 0),
        module.int_constant(TypeId::U64, size.into()),
    ];
    let record = module.constants.intern(ty, ConstantValue::Record(fields.into()));
    let record = private_constant(module, "__mgpu_image_record", record);
    module.symbols[record].section = Some(SECTION.into());
    module.symbols[record].retention = Some(Retention::CompilerUsed);
    data
}

fn bind_kernel(rewriter: &mut Rewriter, runtime: Runtime, unit: ValueId, kernel: &Kernel) {
    let name = device_name(rewriter, kernel.device_name);
    let function = handle_from(rewriter, "mgpuModuleGetFunction", &[unit, name]);
    let handle = registered_symbol(rewriter.module, runtime.dialect, kernel);
    let handle = untyped_address(rewriter, handle);
    rewriter.call_library("__chevronc_bind_kernel", &[unit, handle, function], TypeId::VOID);
}

fn bind_variable(rewriter: &mut Rewriter, unit: ValueId, variable: &Variable) {
    let name = device_name(rewriter, variable.device_name);
    let shadow = untyped_address(rewriter, variable.symbol);
    if variable.kind == DeviceVariableKind::Managed {
        let pointer = managed_pointer(rewriter.module, variable.symbol);
        let pointer = untyped_address(rewriter, pointer);
        rewriter.call_library("__chevronc_bind_managed", &[unit, pointer, shadow, name], TypeId::VOID);
    } else {
        rewriter.call_library("__chevronc_bind_variable", &[unit, shadow, name], TypeId::VOID);
    }
}

fn handle_from(rewriter: &mut Rewriter, function: &str, arguments: &[ValueId]) -> ValueId {
    rewriter.call_library(function, arguments, TypeId::VOID_POINTER).expect("the function has a result")
}
