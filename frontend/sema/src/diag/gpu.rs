//! Errors against the rules of CUDA and HIP: execution spaces, memory spaces, kernels and launches.

use chevronc_diagnostics::errors;

use super::{Amount, Caller};
use crate::prelude::*;

errors! {
    pub(crate) enum GpuError in Program<'_> {
        WrongSideFunction(space: ExecutionSpace, callee: FunctionId, from: ExecutionSpace, caller: Caller) =
            "reference to {space} function '{callee}' in {from} {caller}";
        HostVariableOnDevice(name: TokenId, space: ExecutionSpace) =
            "reference to __host__ variable '{name}' in {space} function",
            help "pass its value as a kernel argument, or declare it __device__, __constant__ or constexpr";
        BuiltinVariableOnHost(name: TokenId) =
            "reference to __device__ variable '{name}' in __host__ function",
            help "it has a value only in a __global__ or __device__ function";
        ConstantMemoryWrite(variable: VariableId) =
            "device code cannot write to __constant__ variable '{variable}'";
        ConflictingExecutionSpaces(later: ExecutionSpace, earlier: ExecutionSpace) =
            "{later} and {earlier} attributes are not compatible",
            help "a kernel is only __global__";
        ConflictingMemorySpaces(later: MemorySpace, earlier: MemorySpace) =
            "{later} and {earlier} attributes are not compatible",
            help "a variable lives in one kind of memory";
        KernelOverload(new: ExecutionSpace, name: Key, old: ExecutionSpace) =
            "{new} function '{name}' cannot overload {old} function '{name}'",
            help "mark every declaration of a kernel __global__";
        KernelReturnType(ty: Type) = "kernel function type '{ty}' must have void return type",
            help "return results through a pointer to device memory";
        KernelIsMethod(name: FunctionName) = "kernel function '{name}' must be a free function or static member function";
        MisplacedGridConstant = "__grid_constant__ is only allowed on const-qualified kernel parameters",
            help "the parameter itself must be const, so it cannot be a reference";
        VariadicKernel = "a kernel cannot be variadic";
        UnconfiguredKernelCall(kernel: FunctionId) = "call to global function '{kernel}' not configured";
        LaunchOfNonKernel(function: FunctionId) = "kernel call to non-global function '{function}'",
            help "declare '{function}' as __global__, or call it without <<<...>>>";
        LaunchOfNonVoid(ty: Type) = "a kernel function must have void return type, and this one returns '{ty}'";
        LaunchOutsideGpuLanguage = "a kernel launch needs CUDA or HIP",
            help "give the file the extension .cu or .hip, or pass -x cuda or -x hip";
        LaunchConfigurationCount(amount: Amount) = "too {amount} execution configuration arguments to kernel function call",
            help "write <<<grid, block>>>, and optionally the shared bytes and the stream";
        MissingRuntimeFunction(name: String) = "can't find declaration for {name}",
            help "include the runtime's header";
        SharedInitializer = "initialization is not supported for __shared__ variables",
            help "assign to it in the kernel, and then call __syncthreads()";
        SharedInHostFunction = "__shared__ local variables not allowed in __host__ functions";
        VariableLengthShared = "the size of a __shared__ array must be a constant",
            help "declare it 'extern __shared__ T name[];' and give its bytes as the launch's third argument";
        AutomaticDeviceVariable =
            "__constant__, __device__, and __managed__ are not allowed on non-static local variables";
        DeviceLambdaReferenceCapture(name: Symbol) =
            "a __device__ lambda in host code cannot capture '{name}' by reference",
            help "capture it by value, with [=]: the device cannot reach the host's stack";
        ExceptionOnDevice(keyword: TokenId, space: ExecutionSpace) = "cannot use '{keyword}' in {space} function",
            help "device code has no exceptions: use assert(), or report the failure through memory";
        TypeInformationOnDevice(keyword: TokenId) = "cannot use '{keyword}' in device code",
            help "the device has no run-time type information: keep a tag in the object, or use a virtual function";

        // Only by clang's rules.
        SideOverload(new: ExecutionSpace, name: Key, old: ExecutionSpace) =
            "{new} function '{name}' cannot overload {old} function '{name}'",
            help "mark every declaration of '{name}' in the same way";
        ExternSharedVariable(name: Key) = "__shared__ variable '{name}' cannot be 'extern'",
            help "make it an array with no length, or pass -fgpu-rdc";
        EmittedReferenceCapture(name: Symbol) =
            "capture host variable '{name}' by reference in device or host device lambda function",
            help "capture it by value, with [=]: the device cannot reach the host's stack";
        ConfigureResultNotScalar(name: Key) = "CUDA special function '{name}' must have scalar return type";
        DynamicDeviceVariable = "dynamic initialization is not supported for __device__, __constant__, __shared__, \
            and __managed__ variables",
            help "give it a constant value, and no destructor that does anything";
        VaArgInKernel = "CUDA device code does not support va_arg", help "use overloads or a template";
        AliasInOldCuda = "CUDA older than 10.0 does not support .alias";
    }
}
