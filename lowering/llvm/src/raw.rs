//! The parts of LLVM's C interface that inkwell does not wrap, or wraps too narrowly.
//!
//! Every call here is sound for one reason: inkwell's lifetimes keep the handles alive, and each array is
//! passed with its own length. LLVM's verifier checks the rest.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_void};
use std::mem::ManuallyDrop;
use std::ptr;

use inkwell::builder::Builder;
use inkwell::context::ContextRef;
use inkwell::llvm_sys::bit_reader::LLVMGetBitcodeModuleInContext2;
use inkwell::llvm_sys::comdat::LLVMSetComdat;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::LLVMStripModuleDebugInfo;
use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMGetErrorMessage};
use inkwell::llvm_sys::linker::LLVMLinkModules2;
use inkwell::llvm_sys::prelude::{LLVMDiagnosticInfoRef, LLVMModuleRef, LLVMNamedMDNodeRef, LLVMValueRef};
use inkwell::llvm_sys::transforms::pass_builder::LLVMRunPasses;
use inkwell::llvm_sys::{LLVMDiagnosticSeverity, LLVMGEPNoWrapFlags};
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::support::LLVMString;
use inkwell::targets::TargetMachine;
use inkwell::types::{AnyTypeEnum, AsTypeRef, BasicTypeEnum, FloatType};
use inkwell::values::{AsValueRef, BasicValue, FunctionValue, GlobalValue, InstructionValue};
use inkwell::{AtomicOrdering, AtomicRMWBinOp};

use crate::builder::Value;

fn handles(values: &[Value]) -> Vec<LLVMValueRef> {
    values.iter().map(AsValueRef::as_value_ref).collect()
}

/// inkwell's arrays end at 2³² elements.
pub fn array_type(element: BasicTypeEnum<'_>, length: u64) -> BasicTypeEnum<'_> {
    // SAFETY: see the module's comment.
    unsafe { BasicTypeEnum::new(LLVMArrayType2(element.as_type_ref(), length)) }
}

pub fn constant_array<'ctx>(element: BasicTypeEnum<'ctx>, elements: &[Value<'ctx>]) -> Value<'ctx> {
    let mut elements = handles(elements);
    // SAFETY: see the module's comment.
    unsafe {
        Value::new(LLVMConstArray2(element.as_type_ref(), elements.as_mut_ptr(), elements.len() as u64))
    }
}

/// An array of integers or floats of at most 64 bits, from their bytes.
pub fn constant_data_array<'ctx>(element: BasicTypeEnum<'ctx>, bytes: &[u8]) -> Value<'ctx> {
    // SAFETY: see the module's comment.
    unsafe { Value::new(LLVMConstDataArray(element.as_type_ref(), bytes.as_ptr().cast(), bytes.len())) }
}

pub fn constant_float(ty: FloatType<'_>, bits: u128) -> Value<'_> {
    let words = [bits as u64, (bits >> 64) as u64];
    // SAFETY: no floating-point type is wider than these two words.
    unsafe { Value::new(LLVMConstFPFromBits(ty.as_type_ref(), words.as_ptr())) }
}

pub fn undef(ty: BasicTypeEnum<'_>) -> Value<'_> {
    // SAFETY: see the module's comment.
    unsafe { Value::new(LLVMGetUndef(ty.as_type_ref())) }
}

pub fn poison(ty: BasicTypeEnum<'_>) -> Value<'_> {
    // SAFETY: see the module's comment.
    unsafe { Value::new(LLVMGetPoison(ty.as_type_ref())) }
}

pub fn is_constant(value: Value) -> bool {
    // SAFETY: see the module's comment.
    unsafe { LLVMIsConstant(value.as_value_ref()) != 0 }
}

/// Whether the value is a constant whose bits are all zero.
pub fn is_zero(value: Value) -> bool {
    // SAFETY: see the module's comment.
    unsafe { LLVMIsNull(value.as_value_ref()) != 0 }
}

pub fn delete_unused(global: GlobalValue) {
    assert!(global.as_pointer_value().get_first_use().is_none(), "the global is in use");
    // SAFETY: nothing in the module refers to it.
    unsafe { global.delete() }
}

pub fn leave_comdat(global: GlobalValue) {
    // SAFETY: null stands for no comdat.
    unsafe { LLVMSetComdat(global.as_value_ref(), ptr::null_mut()) }
}

/// `base`, which is a constant, plus a number of bytes.
pub fn constant_offset<'ctx>(
    context: ContextRef<'ctx>,
    base: Value<'ctx>,
    bytes: i64,
    flags: LLVMGEPNoWrapFlags,
) -> Value<'ctx> {
    let mut offset = context.i64_type().const_int(bytes as u64, true).as_value_ref();
    // SAFETY: any number of bytes is a valid index.
    unsafe {
        Value::new(LLVMConstGEPWithNoWrapFlags(
            context.i8_type().as_type_ref(),
            base.as_value_ref(),
            &raw mut offset,
            1,
            flags,
        ))
    }
}

/// `getelementptr`. inkwell's cannot set `nuw`.
pub fn element_address<'ctx>(
    builder: &Builder<'ctx>,
    pointee: BasicTypeEnum<'ctx>,
    base: Value<'ctx>,
    indices: &[Value<'ctx>],
    flags: LLVMGEPNoWrapFlags,
) -> Value<'ctx> {
    let mut indices = handles(indices);
    // SAFETY: CIR's verifier has checked that the indices lead into `pointee`.
    unsafe {
        Value::new(LLVMBuildGEPWithNoWrapFlags(
            builder.as_mut_ptr(),
            pointee.as_type_ref(),
            base.as_value_ref(),
            indices.as_mut_ptr(),
            indices.len() as u32,
            c"".as_ptr(),
            flags,
        ))
    }
}

/// `atomicrmw`. inkwell's takes only integers.
pub fn read_modify_write<'ctx>(
    builder: &Builder<'ctx>,
    operation: AtomicRMWBinOp,
    address: Value<'ctx>,
    value: Value<'ctx>,
    ordering: AtomicOrdering,
) -> Value<'ctx> {
    let (address, value) = (address.as_value_ref(), value.as_value_ref());
    // SAFETY: see the module's comment.
    unsafe {
        Value::new(LLVMBuildAtomicRMW(
            builder.as_mut_ptr(),
            operation.into(),
            address,
            value,
            ordering.into(),
            0,
        ))
    }
}

/// `cmpxchg`. inkwell's refuses a failure ordering that is stronger than the other, which C++17 allows.
pub fn compare_exchange<'ctx>(
    builder: &Builder<'ctx>,
    [address, expected, desired]: [Value<'ctx>; 3],
    [success, failure]: [AtomicOrdering; 2],
    weak: bool,
) -> Value<'ctx> {
    // SAFETY: see the module's comment.
    unsafe {
        let exchange = LLVMBuildAtomicCmpXchg(
            builder.as_mut_ptr(),
            address.as_value_ref(),
            expected.as_value_ref(),
            desired.as_value_ref(),
            success.into(),
            failure.into(),
            0,
        );
        LLVMSetWeak(exchange, weak.into());
        Value::new(exchange)
    }
}

pub fn freeze<'ctx>(builder: &Builder<'ctx>, value: Value<'ctx>) -> Value<'ctx> {
    // SAFETY: see the module's comment.
    unsafe { Value::new(LLVMBuildFreeze(builder.as_mut_ptr(), value.as_value_ref(), c"".as_ptr())) }
}

/// Narrows an atomic instruction to one of the target's scopes. The empty name is the whole system.
pub fn set_sync_scope(context: ContextRef, atomic: InstructionValue, scope: &str) {
    // SAFETY: callers pass an instruction that they have just made atomic.
    unsafe {
        let id = LLVMGetSyncScopeID(context.raw(), scope.as_ptr().cast(), scope.len());
        LLVMSetAtomicSyncScopeID(atomic.as_value_ref(), id);
    }
}

/// Runs a pipeline of passes. inkwell's needs a target machine, and not every target has one.
pub fn run_passes(
    module: &Module,
    pipeline: &CStr,
    machine: Option<&TargetMachine>,
    options: &PassBuilderOptions,
) {
    let machine = machine.map_or(ptr::null_mut(), TargetMachine::as_mut_ptr);
    // SAFETY: LLVM accepts a null target machine, and the message is read before it is freed.
    unsafe {
        let error = LLVMRunPasses(module.as_mut_ptr(), pipeline.as_ptr(), machine, options.as_mut_ptr());
        if !error.is_null() {
            let message = LLVMGetErrorMessage(error);
            let text = CStr::from_ptr(message).to_string_lossy().into_owned();
            LLVMDisposeErrorMessage(message);
            panic!("LLVM does not know the pipeline {pipeline:?}: {text}");
        }
    }
}

pub fn as_function(global: GlobalValue<'_>) -> Option<FunctionValue<'_>> {
    // SAFETY: null stands for a value of another kind, and gives `None`.
    unsafe { FunctionValue::new(LLVMIsAFunction(global.as_value_ref())) }
}

/// Attaches a node of one constant. inkwell passes nodes as values, and as a value such a node becomes the constant.
pub fn attach_constants(context: ContextRef, global: GlobalValue, kind: &str, constants: &[Value]) {
    // SAFETY: see the module's comment.
    unsafe {
        let mut operands: Vec<_> =
            constants.iter().map(|constant| LLVMValueAsMetadata(constant.as_value_ref())).collect();
        let node = LLVMMDNodeInContext2(context.raw(), operands.as_mut_ptr(), operands.len());
        LLVMGlobalSetMetadata(global.as_value_ref(), context.get_kind_id(kind), node);
    }
}

pub fn find_alias<'ctx>(module: &Module<'ctx>, name: &str) -> Option<GlobalValue<'ctx>> {
    // SAFETY: see the module's comment.
    unsafe {
        let alias = LLVMGetNamedGlobalAlias(module.as_mut_ptr(), name.as_ptr().cast(), name.len());
        (!alias.is_null()).then(|| GlobalValue::new(alias))
    }
}

pub fn add_alias<'ctx>(
    module: &Module<'ctx>,
    name: &str,
    ty: AnyTypeEnum<'ctx>,
    aliasee: GlobalValue<'ctx>,
) -> GlobalValue<'ctx> {
    let name = CString::new(name).expect("the verifier checks names");
    // SAFETY: see the module's comment.
    unsafe {
        GlobalValue::new(LLVMAddAlias2(
            module.as_mut_ptr(),
            ty.as_type_ref(),
            0,
            aliasee.as_value_ref(),
            name.as_ptr(),
        ))
    }
}

pub fn is_used(global: GlobalValue) -> bool {
    // SAFETY: see the module's comment.
    unsafe { !LLVMGetFirstUse(global.as_value_ref()).is_null() }
}

/// A function that holds a use of `global`, if its latest use is an instruction.
pub fn some_caller(global: GlobalValue<'_>) -> Option<GlobalValue<'_>> {
    // SAFETY: each handle is tested before it is used.
    unsafe {
        let first = ptr::NonNull::new(LLVMGetFirstUse(global.as_value_ref()))?;
        let user = ptr::NonNull::new(LLVMIsAInstruction(LLVMGetUser(first.as_ptr())))?;
        Some(GlobalValue::new(LLVMGetBasicBlockParent(LLVMGetInstructionParent(user.as_ptr()))))
    }
}

/// `variable` has no uses.
pub fn delete_variable(variable: GlobalValue) {
    // SAFETY: callers keep no other handle to it.
    unsafe { variable.delete() }
}

pub fn erase_named_metadata(module: &Module, name: &str) {
    unsafe extern "C" {
        /// `llvm::Module::eraseNamedMetadata`, which the C interface lacks. Its handles are the C++ pointers.
        #[link_name = "_ZN4llvm6Module18eraseNamedMetadataEPNS_11NamedMDNodeE"]
        fn erase(module: LLVMModuleRef, node: LLVMNamedMDNodeRef);
    }
    // SAFETY: the node is this module's, and nothing else holds it.
    unsafe {
        let node = LLVMGetNamedMetadata(module.as_mut_ptr(), name.as_ptr().cast(), name.len());
        if !node.is_null() {
            erase(module.as_mut_ptr(), node);
        }
    }
}

/// Reads text or bitcode. The functions in bitcode are decoded only when the linker takes them.
pub fn read_module<'ctx>(context: ContextRef<'ctx>, contents: &[u8]) -> Result<Module<'ctx>, String> {
    const BITCODE_MAGICS: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];
    let buffer = MemoryBuffer::create_from_memory_range_copy(contents, "");
    if !BITCODE_MAGICS.iter().any(|magic| contents.starts_with(magic)) {
        let first_line = |error: LLVMString| error.to_string().lines().next().unwrap_or_default().to_owned();
        let parsed = context.create_module_from_ir(buffer);
        return parsed
            .map_err(|error| format!("it is not LLVM IR ({})", first_line(error).trim_start_matches(':')));
    }
    let (buffer, mut module) = (ManuallyDrop::new(buffer), ptr::null_mut());
    // SAFETY: LLVM takes the buffer, and gives a module whenever it reports no error.
    unsafe {
        catch_errors(context, || {
            LLVMGetBitcodeModuleInContext2(context.raw(), buffer.as_mut_ptr(), &raw mut module)
        })?;
        LLVMStripModuleDebugInfo(module);
        Ok(Module::new(module))
    }
}

/// Fails on a warning too, which would mean that the two modules describe different machines.
pub fn link<'ctx>(module: &Module<'ctx>, library: Module<'ctx>) -> Result<(), String> {
    let library = ManuallyDrop::new(library);
    // SAFETY: the linker takes the library.
    let link = || unsafe { LLVMLinkModules2(module.as_mut_ptr(), library.as_mut_ptr()) };
    catch::<{ LLVMDiagnosticSeverity::LLVMDSWarning as u32 }, _>(module.get_context(), link).map(drop)
}

/// Runs `work`, and fails with the first error that LLVM reports meanwhile. Left alone, LLVM would print the
/// error and end the process.
pub fn catch_errors<T>(context: ContextRef, work: impl FnOnce() -> T) -> Result<T, String> {
    catch::<{ LLVMDiagnosticSeverity::LLVMDSError as u32 }, T>(context, work)
}

fn catch<const MILDEST: u32, T>(context: ContextRef, work: impl FnOnce() -> T) -> Result<T, String> {
    extern "C" fn keep_first<const MILDEST: u32>(diagnostic: LLVMDiagnosticInfoRef, slot: *mut c_void) {
        // SAFETY: `slot` is the cell below, which outlives the handler's registration.
        unsafe {
            if LLVMGetDiagInfoSeverity(diagnostic) as u32 <= MILDEST {
                let description = LLVMGetDiagInfoDescription(diagnostic);
                let text = CStr::from_ptr(description).to_string_lossy().trim_end().to_owned();
                LLVMDisposeMessage(description);
                (*slot.cast::<RefCell<Option<String>>>()).borrow_mut().get_or_insert(text);
            }
        }
    }

    let first_error = RefCell::new(None::<String>);
    let slot = (&raw const first_error).cast_mut().cast();
    // SAFETY: the handler is removed before `first_error` goes away.
    unsafe { LLVMContextSetDiagnosticHandler(context.raw(), Some(keep_first::<MILDEST>), slot) };
    let result = work();
    // SAFETY: no handler is the default.
    unsafe { LLVMContextSetDiagnosticHandler(context.raw(), None, ptr::null_mut()) };
    first_error.into_inner().map_or(Ok(result), Err)
}
