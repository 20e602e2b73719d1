// With a default stream for each thread, a stub calls another entry point of the runtime.
// RUN: %clang_cc1 -x hip -fhip-new-launch-api -fgpu-default-stream=per-thread -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=HIP
// RUN: %clang_cc1 -x cuda -target-sdk-version=12.3 -fgpu-default-stream=per-thread -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=CUDA
#include "../Inputs/runtime.h"

// HIP: call {{.*}} @hipLaunchKernel_spt(ptr noundef @_Z4tickv,
// CUDA: call {{.*}} @cudaLaunchKernel_ptsz(ptr noundef @_Z19__device_stub__tickv,
__global__ void tick() {}
