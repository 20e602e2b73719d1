// The HIP runtime API. Most of it is shared with CUDA, and is in chevronc/api/.
#pragma once

#include <chevronc/hip/types.h>
#include <chevronc/vectors.h>
#include <hip/hip_common.h>
#include <hip/hip_version.h>

#define hipStreamDefault 0  // A flag, which programs also pass as the null stream.
#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define HIP_SYMBOL(...) __VA_ARGS__

#define __GPU(name) hip##name
#define __GPU_MAKE(name) make_hip##name
#define __GPU_ERROR_TAG hipError_t
#define __GPU_PROPERTIES hipDeviceProp_t
#define __GPU_ATTRIBUTE hipDeviceAttribute_t
#define __GPU_POINTER_ATTRIBUTES hipPointerAttribute_t
#define __GPU_LIMIT hipLimit_t
#define __GPU_CACHE hipFuncCache_t
#define __GPU_OWN_ERRORS                                                                                          \
  hipErrorOutOfMemory = 2, hipErrorNotInitialized = 3, hipErrorDeinitialized = 4, hipErrorInvalidImage = 200,     \
  hipErrorInvalidContext = 201, hipErrorNoBinaryForGpu = 209, hipErrorInvalidHandle = 400, hipErrorNotFound = 500, \
  hipErrorLaunchTimeOut = 702
#define __GPU_OWN_LIMITS
#define __GPU_OWN_ADVICE hipMemAdviseSetCoarseGrain = 100, hipMemAdviseUnsetCoarseGrain = 101
#include <chevronc/api.h>

enum {
  hipHostMallocDefault = 0,
  hipHostMallocPortable = 1,
  hipHostMallocMapped = 2,
  hipHostMallocWriteCombined = 4,
  hipHostMallocNumaUser = 0x20000000,
  hipHostMallocCoherent = 0x40000000
};
#define hipHostMallocNonCoherent 0x80000000u
#define hipExtHostRegisterCoarseGrained 8
#define hipEventReleaseToDevice 0x40000000u
#define hipEventReleaseToSystem 0x80000000u

__CHEVRONC_BEGIN_C
hipError_t hipInit(unsigned int flags);
hipError_t hipDeviceGet(hipDevice_t *device, int ordinal);
hipError_t hipDeviceGetName(char *name, int capacity, hipDevice_t device);
hipError_t hipDeviceTotalMem(size_t *size, hipDevice_t device);

hipError_t hipHostMalloc(void **pointer, size_t size, unsigned int flags);
hipError_t hipHostFree(void *pointer);

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream);
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void *from, size_t size);
hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t size);
hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t size);
__CHEVRONC_END_C

#ifdef __cplusplus
// What `kernel<<<...>>>(...)` calls before the kernel's stub, and what the stub calls with per-thread streams.
extern "C" hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                 hipStream_t stream = 0);
extern "C" hipError_t hipLaunchKernel_spt(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                          size_t shared_bytes, hipStream_t stream);

extern "C++" {
template <class T> inline hipError_t hipHostMalloc(T **pointer, size_t size, unsigned int flags = 0) {
  return hipHostMalloc((void **)pointer, size, flags);
}
}
#endif
