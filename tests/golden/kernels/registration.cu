// The module's constructor registers the kernels and variables that this unit defines, and no others.
// GOLDEN hip-cir: -cc1 -x hip -fhip-new-launch-api -fcuda-include-gpubinary ../Inputs/image.bin -emit-cir
// GOLDEN hip-llvm: -cc1 -x hip -fhip-new-launch-api -fcuda-include-gpubinary ../Inputs/image.bin -emit-llvm
// GOLDEN cuda-llvm: -cc1 -x cuda -target-sdk-version=12.3 -fcuda-include-gpubinary ../Inputs/image.bin -emit-llvm
// KEEP: *_register_globals *_module_ctor *_module_dtor *_fatbin_wrapper
#include "../Inputs/runtime.h"

__global__ void defined_here() {}
__global__ void defined_elsewhere();
static __global__ void never_mentioned() {}

__constant__ float weights[9];
extern __device__ int total_elsewhere;

const void *mentioned[] = {(const void *)defined_elsewhere, &total_elsewhere};
