// The runtime API and the device's functions. Every HIP source includes this header implicitly.
#pragma once

#include <hip/hip_common.h>

#include <chevronc/runtime.h>
#include <hip/hip_runtime_api.h>

// HIP_KERNEL_NAME hides the commas of template arguments from the launch macro.
#define HIP_KERNEL_NAME(...) __VA_ARGS__
// The arguments are expanded before they are counted, so one macro may stand for the whole configuration.
#define hipLaunchKernelGGL(kernel, ...) __CHEVRONC_LAUNCH((kernel), __VA_ARGS__)
#define __CHEVRONC_LAUNCH(kernel, grid, block, shared_bytes, stream, ...) \
  do {                                                                    \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);   \
  } while (0)

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)

#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)

#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)

#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
