// The functions that only CUDA has, or that it got in another release than HIP. chevronc/api.h reads this file.
#pragma once

#include <chevronc/cuda/advice.h>

__CHEVRONC_BEGIN_C

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream __GPU_DEFAULT(0),
                                     unsigned int flags __GPU_DEFAULT(0)) __GPU_QUEUED(EventRecordWithFlags);
// The driver API's handle for a kernel of this program.
typedef struct CUfunc_st *cudaFunction_t;
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel);
#if __CHEVRONC_CUDA_SINCE(12, 0)
cudaError_t cudaInitDevice(int device, unsigned int device_flags, unsigned int flags);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) __GPU_QUEUED(StreamGetId);
enum { cudaInitDeviceFlagsAreValid = 1 };
#endif
#if __CHEVRONC_CUDA_SINCE(12, 8)
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) __GPU_QUEUED(StreamGetDevice);
#endif

// CUDA 13 has removed these old names, which books and courses still use.
cudaError_t cudaThreadSynchronize(void) __asm__("cudaDeviceSynchronize");
cudaError_t cudaThreadExit(void) __asm__("cudaDeviceReset");

#ifdef __cplusplus
// What `kernel<<<...>>>(...)` calls before the kernel's stub, and what the stub calls with per-thread streams.
unsigned int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0);
cudaError_t cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                                  cudaStream_t stream);
#endif

__CHEVRONC_END_C
