// Any other callee is evaluated after the push. HIP then loads the stub from the handle; CUDA calls the value.
// GOLDEN hip-cir: -cc1 -x hip -fhip-new-launch-api -emit-cir
// GOLDEN hip-llvm: -cc1 -x hip -fhip-new-launch-api -emit-llvm
// GOLDEN cuda-cir: -cc1 -x cuda -target-sdk-version=12.3 -emit-cir
// KEEP: from_table by_pointer_parameter
#include "../Inputs/runtime.h"

using Step = void (*)(int);
__global__ void sharpen(int passes);
extern Step steps[];

void from_table(dim3 grid, long index) { steps[index]<<<grid, grid>>>(1); }

template <Step Kernel> void by_pointer_parameter(dim3 grid) { Kernel<<<grid, grid>>>(2); }
template void by_pointer_parameter<sharpen>(dim3);
