// In an expression a kernel's address is its handle in HIP, and its stub in CUDA. On the device it is the kernel.
// GOLDEN hip-cir: -cc1 -x hip -fhip-new-launch-api -emit-cir
// GOLDEN cuda-cir: -cc1 -x cuda -target-sdk-version=12.3 -emit-cir
// GOLDEN device-cir: -cc1 -triple amdgcn-amd-amdhsa -x hip -fcuda-is-device -emit-cir
// KEEP hip-cir: pass compare bind either_side
// KEEP cuda-cir: pass compare bind either_side
// KEEP device-cir: either_side
#include "../Inputs/runtime.h"

__global__ void blur(float *image) {}
void query(const void *kernel);
void inspect(void (&kernel)(float *));

void pass() { query((const void *)&blur); }
bool compare(void (*step)(float *)) { return step == blur; }
void bind() { inspect(blur); }
__host__ __device__ auto either_side() { return blur; }
