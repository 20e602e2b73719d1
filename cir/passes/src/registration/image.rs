//! The device image, its wrapper, and the module constructor and destructor that load and unload it.

use chevronc_cir::{
    Access, Align, ConstantValue, DeviceImage, Dialect, Linkage, Location, Module, Op, Predicate, Structor,
    Symbol, SymbolId, TypeId, ValueId,
};

use super::Runtime;
use crate::offload::descriptors::external_image_name;
use crate::support::rewrite::{Rewriter, declare};
use crate::support::symbols::{define, internal_function, private_constant, untyped_address, unused_name};

const WRAPPER_VERSION: i128 = 1;

/// How a vendor's tools recognise device code in a host binary.
struct Container {
    magic: i128,
    image_section: &'static str,
    image_align: Align,
    wrapper_section: &'static str,
}

impl Container {
    fn of(dialect: Dialect) -> Container {
        match dialect {
            Dialect::Cuda => Container {
                magic: 0x4662_43B1,
                image_section: ".nv_fatbin",
                image_align: Align::new(8),
                wrapper_section: ".nvFatBinSegment",
            },
            Dialect::Hip => Container {
                magic: 0x4849_5046,
                image_section: ".hip_fatbin",
                image_align: Align::new(4096),
                wrapper_section: ".hipFatBinSegment",
            },
        }
    }
}

/// Adds the constructor that registers `image`, and then runs what `register_globals` appends, given the value
/// by which the runtime knows the image.
pub(super) fn register_at_startup(
    module: &mut Module,
    runtime: Runtime,
    image: DeviceImage,
    location: Location,
    register_globals: impl FnOnce(&mut Rewriter, ValueId),
) {
    let binary_type = module.types.pointer(TypeId::VOID_POINTER);
    let constructor = internal_function(module, &runtime.name("_module_ctor"), &[], location);
    let register_type = module.types.function(&[TypeId::VOID_POINTER], binary_type);
    declare(module, &runtime.name("RegisterFatBinary"), register_type);
    let binary = binary_variable(module, runtime, binary_type);
    let wrapper = wrap(module, runtime, image);
    let globals = internal_function(module, &runtime.name("_register_globals"), &[binary_type], location);
    define(module, globals, |rewriter| register_globals(rewriter, rewriter.body.parameters()[0]));
    define(module, constructor, |rewriter| {
        let loaded = match runtime.dialect {
            Dialect::Cuda => load_image(rewriter, runtime, wrapper, binary),
            Dialect::Hip => load_image_once(rewriter, runtime, wrapper, binary),
        };
        rewriter.call(globals, &[loaded]);
        if runtime.is_cuda_since(10, 1) {
            rewriter.call_library("__cudaRegisterFatBinaryEnd", &[loaded], TypeId::VOID);
        }
        if runtime.loads_at_once {
            rewriter.call_library("__cudaInitModule", &[loaded], TypeId::S8);
        }
        // The runtime tears itself down through `atexit` too, before `llvm.global_dtors` would run.
        let destructor = destructor(rewriter.module, runtime, binary, location);
        let destructor = rewriter.get_global(destructor);
        rewriter.call_library("atexit", &[destructor], TypeId::S32);
    });
    // The program's own constructors may launch kernels.
    module.constructors.insert(0, Structor { function: constructor, priority: Structor::DEFAULT_PRIORITY });
}

pub(super) fn binary_variable(module: &mut Module, runtime: Runtime, ty: TypeId) -> SymbolId {
    let mut symbol =
        Symbol::global(unused_name(module, &runtime.name("_gpubin_handle")), ty, Location::UNKNOWN);
    symbol.linkage = Linkage::Internal;
    symbol.private = true;
    symbol.global_mut().initializer = Some(module.zero_constant(ty));
    module.symbols.add(symbol)
}

/// The record `{magic, version, image, null}` that the runtime is given.
fn wrap(module: &mut Module, runtime: Runtime, image: DeviceImage) -> SymbolId {
    let container = Container::of(runtime.dialect);
    let ty = module.types.tuple(&[TypeId::S32, TypeId::S32, TypeId::VOID_POINTER, TypeId::VOID_POINTER]);
    let unfinished = module.zero_constant(ty);
    let wrapper = private_constant(module, &runtime.name("_fatbin_wrapper"), unfinished);
    let image = image_symbol(module, runtime, image, &container);
    let fields = [
        module.int_constant(TypeId::S32, container.magic),
        module.int_constant(TypeId::S32, WRAPPER_VERSION),
        module.address_constant(TypeId::VOID_POINTER, image, 0),
        module.zero_constant(TypeId::VOID_POINTER),
    ];
    let symbol = &mut module.symbols[wrapper];
    symbol.global_mut().initializer = Some(module.constants.intern(ty, ConstantValue::Record(fields.into())));
    symbol.private = false;
    symbol.section = Some(container.wrapper_section.into());
    wrapper
}

fn image_symbol(
    module: &mut Module,
    runtime: Runtime,
    image: DeviceImage,
    container: &Container,
) -> SymbolId {
    let image = match image {
        DeviceImage::Embedded(bytes) => {
            let ty = module.types.array(TypeId::U8, bytes.len() as u64);
            let bytes = module.constants.intern(ty, ConstantValue::Bytes(bytes.into()));
            let image = private_constant(module, &runtime.name("_fatbin_str"), bytes);
            module.symbols[image].align = Some(container.image_align);
            image
        }
        DeviceImage::External => {
            let name = external_image_name(runtime.dialect);
            if let Some(defined_here) = module.symbols.find(&name) {
                return defined_here;
            }
            let mut declaration = Symbol::global(name, TypeId::U8, Location::UNKNOWN);
            declaration.global_mut().constant = true;
            module.symbols.add(declaration)
        }
    };
    module.symbols[image].section = Some(container.image_section.into());
    image
}

fn load_image(rewriter: &mut Rewriter, runtime: Runtime, wrapper: SymbolId, binary: SymbolId) -> ValueId {
    let wrapper = untyped_address(rewriter, wrapper);
    let ty = rewriter.module.symbols[binary].ty;
    let loaded = rewriter.call_library(&runtime.name("RegisterFatBinary"), &[wrapper], ty);
    let loaded = loaded.expect("the function has a result");
    write(rewriter, loaded, binary);
    loaded
}

/// HIP's units may share one image, which the first of them loads.
fn load_image_once(
    rewriter: &mut Rewriter,
    runtime: Runtime,
    wrapper: SymbolId,
    binary: SymbolId,
) -> ValueId {
    compare_with_null(rewriter, binary, Predicate::Eq, |rewriter, _, _| {
        load_image(rewriter, runtime, wrapper, binary);
    });
    read(rewriter, binary)
}

fn destructor(module: &mut Module, runtime: Runtime, binary: SymbolId, location: Location) -> SymbolId {
    let destructor = internal_function(module, &runtime.name("_module_dtor"), &[], location);
    let unregister = runtime.name("UnregisterFatBinary");
    define(module, destructor, |rewriter| match runtime.dialect {
        Dialect::Cuda => {
            let loaded = read(rewriter, binary);
            rewriter.call_library(&unregister, &[loaded], TypeId::VOID);
        }
        Dialect::Hip => compare_with_null(rewriter, binary, Predicate::Ne, |rewriter, loaded, null| {
            rewriter.call_library(&unregister, &[loaded], TypeId::VOID);
            write(rewriter, null, binary);
        }),
    });
    destructor
}

/// Runs what `then` appends if the comparison holds. It is given the variable's value, and null.
fn compare_with_null(
    rewriter: &mut Rewriter,
    variable: SymbolId,
    predicate: Predicate,
    then: impl FnOnce(&mut Rewriter, ValueId, ValueId),
) {
    let value = read(rewriter, variable);
    let ty = rewriter.type_of(value);
    let null = rewriter.zero(ty);
    let condition = rewriter.compare(predicate, value, null);
    let (if_true, end) = (rewriter.new_block(), rewriter.new_block());
    rewriter.effect(Op::BrCond { condition, if_true, if_false: end });
    rewriter.switch_to(if_true);
    then(rewriter, value, null);
    rewriter.branch(end);
    rewriter.switch_to(end);
}

fn read(rewriter: &mut Rewriter, variable: SymbolId) -> ValueId {
    let address = rewriter.get_global(variable);
    rewriter.load(address, Access::NATURAL)
}

fn write(rewriter: &mut Rewriter, value: ValueId, variable: SymbolId) {
    let address = rewriter.get_global(variable);
    rewriter.store(value, address, Access::NATURAL);
}
