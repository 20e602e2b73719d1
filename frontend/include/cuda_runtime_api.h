// The CUDA runtime API. Most of it is shared with HIP, and is in chevronc/api/.
#pragma once

#include <chevronc/cuda/types.h>
#include <chevronc/vectors.h>

#define CUDART_VERSION 12060
#define CUDART_CB
#define CUDARTAPI
#define cudaStreamDefault 0  // A flag, which programs also pass as the null stream.
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

// NVIDIA's helper headers offer their functions only when they see the guards of NVIDIA's own.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

// NVIDIA's function of the plain name fills only the fields that CUDA 11 had.
#define cudaGetDeviceProperties cudaGetDeviceProperties_v2

#define __GPU(name) cuda##name
#define __GPU_MAKE(name) make_cuda##name
#define __GPU_ERROR_TAG cudaError
#define __GPU_PROPERTIES cudaDeviceProp
#define __GPU_ATTRIBUTE cudaDeviceAttr
#define __GPU_POINTER_ATTRIBUTES cudaPointerAttributes
#define __GPU_LIMIT cudaLimit
#define __GPU_CACHE cudaFuncCache
#define __GPU_OWN_ERRORS                                                                                \
  cudaErrorCudartUnloading = 4, cudaErrorInvalidHostPointer = 16, cudaErrorDevicesUnavailable = 46,     \
  cudaErrorInvalidKernelImage = 200, cudaErrorNoKernelImageForDevice = 209, cudaErrorSymbolNotFound = 500, \
  cudaErrorLaunchTimeout = 702, cudaErrorIllegalInstruction = 715, cudaErrorMisalignedAddress = 716,    \
  cudaErrorDeviceUninitialized = 201, cudaErrorNotPermitted = 800
#define __GPU_OWN_LIMITS                                                          \
  cudaLimitDevRuntimeSyncDepth = 3, cudaLimitDevRuntimePendingLaunchCount = 4,    \
  cudaLimitMaxL2FetchGranularity = 5, cudaLimitPersistingL2CacheSize = 6
#define __GPU_OWN_ADVICE
#include <chevronc/api.h>

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100
};

enum { cudaHostRegisterReadOnly = 8 };
enum { cudaEventWaitDefault = 0, cudaPeerAccessDefault = 0 };
enum { cudaDeviceSyncMemops = 0x80, cudaDeviceMask = 0xff };

// Old names that books and courses still use.
#define cudaDeviceBlockingSync cudaDeviceScheduleBlockingSync

__CHEVRONC_BEGIN_C
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
__CHEVRONC_END_C

#ifdef __cplusplus
// What `kernel<<<...>>>(...)` calls before the kernel's stub, and what the stub calls with per-thread streams.
extern "C" unsigned int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                    cudaStream_t stream = 0);
extern "C" cudaError_t cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                             size_t shared_bytes, cudaStream_t stream);

// CUDA 13 names a location where earlier versions take a device.
extern "C++" {
inline int __chevronc_device_at(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}
inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation location) {
  return cudaMemAdvise(pointer, size, advice, __chevronc_device_at(location));
}
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation location, unsigned int,
                                        cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(pointer, size, __chevronc_device_at(location), stream);
}
}
#endif
