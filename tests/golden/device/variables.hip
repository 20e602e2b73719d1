// A device variable lives in its address space, and the host has a shadow of it with no value.
// GOLDEN host-cir: -cc1 -x hip -fhip-new-launch-api -emit-cir
// GOLDEN host-llvm: -cc1 -x hip -fhip-new-launch-api -emit-llvm
// GOLDEN amd-cir: -cc1 -triple amdgcn-amd-amdhsa -x hip -fcuda-is-device -emit-cir
// GOLDEN amd-llvm: -cc1 -triple amdgcn-amd-amdhsa -x hip -fcuda-is-device -emit-llvm
// KEEP: total weights tile *progress* *copied_by_host read_progress
#include "../Inputs/runtime.h"

__device__ long total = 7;
__constant__ float weights[3] = {0.25f, 0.5f};
__shared__ int tile[32];
__managed__ int progress = 1;

// The runtime must find this one by name, so it is not local to the device's module.
static __device__ int copied_by_host;
void *address_for_copy() { return &copied_by_host; }

__host__ __device__ int read_progress() { return progress; }
