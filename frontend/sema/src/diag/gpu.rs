//! Errors against the rules of CUDA and HIP: execution spaces, memory spaces, kernels and launches.

use chevronc_diagnostics::errors;

use super::Caller;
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
        ConflictingExecutionSpaces = "a __global__ function cannot also be __host__ or __device__";
        KernelOverload(new: ExecutionSpace, name: Key, old: ExecutionSpace) =
            "{new} function '{name}' cannot overload {old} function '{name}'",
            help "mark every declaration of a kernel __global__";
        KernelReturnType(ty: Type) = "kernel function type '{ty}' must have void return type",
            help "return results through a pointer to device memory";
        KernelIsMethod = "a kernel must be a free function or a static member function";
        MisplacedGridConstant = "__grid_constant__ is only for a const parameter of a kernel that is not a reference";
        VariadicKernel = "a kernel cannot be variadic";
        UnconfiguredKernelCall(kernel: FunctionId) = "call to global function '{kernel}' not configured";
        LaunchOfNonKernel(function: FunctionId) = "kernel call to non-global function '{function}'",
            help "declare '{function}' as __global__, or call it without <<<...>>>";
        LaunchOfNonVoid(ty: Type) = "cannot launch a function that returns '{ty}': a kernel returns void";
        LaunchOutsideGpuLanguage = "a kernel launch needs CUDA or HIP",
            help "give the file the extension .cu or .hip, or pass -x cuda or -x hip";
        LaunchConfigurationCount(given: usize) = "a launch takes 2 to 4 configuration arguments, not {given}",
            help "write <<<grid, block>>>, and optionally the shared bytes and the stream";
        MissingRuntimeFunction(name: String) = "can't find declaration for {name}",
            help "include the runtime's header";
        SharedInitializer = "initialization is not supported for __shared__ variables",
            help "assign to it in the kernel, and then call __syncthreads()";
        SharedInHostFunction = "__shared__ local variables are not allowed in __host__ functions";
        VariableLengthShared = "the size of a __shared__ array must be a constant",
            help "declare it 'extern __shared__ T name[];' and give its bytes as the launch's third argument";
        AutomaticDeviceVariable =
            "__constant__, __device__ and __managed__ are not allowed on non-static local variables";
        DeviceLambdaReferenceCapture(name: Symbol) =
            "a __device__ lambda in host code cannot capture '{name}' by reference",
            help "capture it by value, with [=]: the device cannot reach the host's stack";
        ExceptionOnDevice(keyword: TokenId, space: ExecutionSpace) = "cannot use '{keyword}' in {space} function",
            help "device code has no exceptions: use assert(), or report the failure through memory";
        TypeInformationOnDevice(keyword: TokenId) = "cannot use '{keyword}' in device code",
            help "the device has no run-time type information: keep a tag in the object, or use a virtual function";
    }
}
