//! The catalogue of the errors that only code generation can find.

pub(crate) use Problem::*;
use chevronc_diagnostics::{errors, phrases};
use chevronc_sema::tree::{ExecutionSpace, FunctionId, Program, Symbol};
use strum::VariantNames;

errors! {
    pub(crate) enum Problem in Program<'_> {
        // What a `__host__ __device__` function mentions, on a side that turns out to need the function.
        EmittedCallOfUserFunction(space: ExecutionSpace, callee: Callee, user: User, guard: Guard) =
            "reference to {space} function '{callee}' in {user}",
            help "declare '{callee}' __host__ __device__, or put this code under '{guard}'";
        EmittedCallOfSystemFunction(space: ExecutionSpace, callee: Callee, user: User, guard: Guard) =
            "reference to {space} function '{callee}' in {user}",
            help "put this code under '{guard}'";
        EmittedHostVariable(name: Option<Symbol>, user: User) = "reference to __host__ variable '{name}' in {user}",
            help "pass '{name}' as an argument, or declare it __device__ or constexpr";
        EmittedBuiltinVariable(name: Option<Symbol>, user: User, guard: Guard) =
            "reference to __device__ variable '{name}' in {user}",
            help "put this code under '{guard}'";

        // What only the host has.
        DeviceVariadicFunction = "device code does not support reading variadic arguments", help "use overloads or a template";
        DeviceDynamicCast = "device code does not support dynamic_cast", help "use static_cast, or a virtual function";
        DeviceTypeid = "device code does not support typeid", help "tell types apart with a virtual function";
        DeviceException(keyword: ExceptionKeyword, guard: Guard) = "device code does not support '{keyword}'",
            help "use assert(), or put this code under '{guard}'";
        DeviceVariableLengthArray = "device code does not support variable-length arrays",
            help "make the length a constant expression";
        DeviceAlloca = "device code does not support alloca", help "use an array of constant length";
        DeviceLongDouble = "device code does not support 'long double'", help "use 'double'";
        DeviceAtomicSize(size: u64) = "device code does not support atomic operations on {size} bytes",
            help "use an object of 1, 2, 4 or 8 bytes";
        DeviceLaunch = "device code does not support launching kernels", help "launch the kernel from host code";
        DeviceLacksBuiltin(builtin: FunctionId, needed: NeededGpu) = "'{builtin}' needs {needed}";
        DeviceLacksClusters = "__cluster_dims__ needs an NVIDIA GPU of sm_90 or later";
        UnknownAtomicOption = "the options are remote_memory, fine_grained_memory and ignore_denormal_mode, with or without 'no_'";
        UnknownScopeName = r#"the scope must be "", "agent", "workgroup", "wavefront" or "singlethread""#;
        PtxOperandSize(size: u64, room: u64) = "this operand has {size} bytes, and its constraint names a register of {room}",
            help r#"use "h" for 2 bytes, "r" or "f" for 4, and "l" or "d" for 8"#;
        DeviceAsm = "inline assembly and PTX statements are not supported on this device",
            help "use an intrinsic function or plain C++; if __CUDA_ARCH__ chose this code, --device=cpu gives it 700";

        // Variables that would need code to run when the device starts or stops.
        DeviceVariableDestructor = "a variable in device memory cannot have a destructor that does anything",
            help "the device never destroys its variables; call a function to clean up";
        SharedVariableConstructor = "initialization is not supported for __shared__ variables",
            help "let one thread assign the value, then call __syncthreads()";
        DeviceVariableInitializer = "dynamic initialization is not supported for __device__, __constant__, __shared__, \
            and __managed__ variables",
            help "use a constant expression, or set the value at run time";

        // Either side.
        MisdeclaredRuntimeFunction(function: FunctionId) = "'{function}' is not declared as the runtime defines it";
        DuplicateSymbol(name: String) = "definition with same mangled name '{name}' as another definition";
        AliasWithoutDefinition = "an alias must name a definition of the same kind in this file";
        StackObjectTooLarge(most: u64) = "an object on the stack exceeds the limit of {most} bytes";
        InitializedObjectTooLarge(most: u64) =
            "an object that does not start as zero exceeds the limit of {most} bytes";
        ExceptionsDisabled(keyword: ExceptionKeyword) = "cannot use '{keyword}' with exceptions disabled";
        OveralignedException = "cannot throw an object that is aligned to more than 16 bytes";
        BitFieldAddress = "a bit-field is not supported here, because it has no address";
        BitFieldSpan = "a bit-field that spans more than 16 bytes is not supported";
        AsmTiedOperandType = "this input cannot share a register with its output";

        UnsizedArrayInitializer = "this initializer needs an array of constant length";
        ClassPassedToBuiltin(builtin: VariadicBuiltin) = "cannot pass a class object to {builtin}";
        AtomicObjectSize(size: u64) =
            "an _Atomic object of {size} bytes can only be used through <stdatomic.h>'s functions";
        VariadicCovariantThunk = "a variadic overrider whose result needs adjusting is not supported";
    }
}

phrases! {
    pub(crate) enum Callee in Program<'_> {
        Plain(name: Symbol) = "{name}";
        Qualified(function: FunctionId) = "{function}";
    }

    /// The code that is being emitted.
    pub(crate) enum User in Program<'_> {
        Function(space: ExecutionSpace) = "{space} function";
        Initializer = "global initializer";
    }

    /// The directive that limits code to one side.
    pub(crate) enum Guard in Program<'_> {
        CudaHost = "#ifndef __CUDA_ARCH__";
        CudaDevice = "#ifdef __CUDA_ARCH__";
        HipHost = "#ifndef __HIP_DEVICE_COMPILE__";
        HipDevice = "#ifdef __HIP_DEVICE_COMPILE__";
    }

    pub(crate) enum NeededGpu in Program<'_> {
        Nvidia = "an NVIDIA GPU";
        NvidiaSince(capability: u32) = "an NVIDIA GPU of sm_{capability} or later";
        Amd = "an AMD GPU";
        AmdFamilies(families: String) = "an AMD GPU whose name starts with one of {families}";
    }

    pub(crate) enum ExceptionKeyword in Program<'_> {
        Throw = "throw";
        Try = "try";
    }

    pub(crate) enum VariadicBuiltin in Program<'_> {
        DevicePrintf = "printf in device code";
        Other = "this built-in";
    }
}

/// The name of every error that code generation can report.
pub fn error_names() -> &'static [&'static str] {
    Problem::VARIANTS
}
