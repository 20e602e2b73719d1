// The HIP runtime API. Most of it is shared with CUDA, and is in chevronc/api/.
#pragma once

// First, since it decides which vectors plain C++ gets.
#include <hip/hip_common.h>

#include <chevronc/hip/types.h>
#include <chevronc/vectors.h>
#include <hip/hip_version.h>

#define hipStreamDefault 0  // A flag, which programs also pass as the null stream.
#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define HIP_SYMBOL(...) __VA_ARGS__

// ROCm 6 kept the symbol of hipPointerGetAttributes and changed its answers. chevronc's runtime has one for each.
#if HIP_VERSION_MAJOR >= 6
#define __GPU_PROPERTIES_SYMBOL __asm__("hipGetDevicePropertiesR0600")
#define __GPU_CHOICE_SYMBOL __asm__("hipChooseDeviceR0600")
#else
#define __GPU_PROPERTIES_SYMBOL
#define __GPU_CHOICE_SYMBOL
#endif
#ifdef __CHEVRONC_HIP_MAJOR
#define __GPU_POINTER_SYMBOL
#else
#define __GPU_POINTER_SYMBOL __asm__("hipPointerGetAttributesR0600")
#endif

#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM) || defined(__HIP_API_PER_THREAD_DEFAULT_STREAM__)
#define __GPU_IS_PER_THREAD 1
#define __GPU_QUEUED(name) __asm__("hip" #name "_spt")
#else
#define __GPU_IS_PER_THREAD 0
#define __GPU_QUEUED(name)
#endif
#if __CHEVRONC_HIP_SINCE(5, 3)
#define __GPU_QUEUED_SINCE_ROCM_5_3 __GPU_QUEUED
#else
#define __GPU_QUEUED_SINCE_ROCM_5_3(name)
#endif
#define __GPU_QUEUED_IN_CUDA(name)
#define __GPU_BLOCKING __GPU_QUEUED

#define __GPU(name) hip##name
#define __GPU_MAKE(name) make_hip##name
#define __GPU_ERROR_TAG hipError_t
#define __GPU_PROPERTIES hipDeviceProp_t
#define __GPU_ATTRIBUTE hipDeviceAttribute_t
#define __GPU_POINTER_ATTRIBUTES hipPointerAttribute_t
#define __GPU_LIMIT hipLimit_t
#define __GPU_CACHE hipFuncCache_t
#define __GPU_WARP_SIZE hipDeviceAttributeWarpSize
#define __GPU_MULTIPROCESSORS hipDeviceAttributeMultiprocessorCount
#define __GPU_OWN_ERRORS                                                                                          \
  hipErrorOutOfMemory = 2, hipErrorNotInitialized = 3, hipErrorDeinitialized = 4, hipErrorInvalidImage = 200,     \
  hipErrorInvalidContext = 201, hipErrorNoBinaryForGpu = 209, hipErrorInvalidHandle = 400, hipErrorNotFound = 500, \
  hipErrorLaunchTimeOut = 702
#define __GPU_OWN_LIMITS
#define __GPU_OWN_ADVICE hipMemAdviseSetCoarseGrain = 100, hipMemAdviseUnsetCoarseGrain = 101
#define __GPU_OWN_FUNCTIONS <chevronc/hip/functions.h>
#include <chevronc/api.h>
#include <chevronc/hip/modules.h>

enum {
  hipHostMallocDefault = 0,
  hipHostMallocPortable = 1,
  hipHostMallocMapped = 2,
  hipHostMallocWriteCombined = 4,
  hipHostMallocUncached = 0x10000000,
  hipHostMallocNumaUser = 0x20000000,
  hipHostMallocCoherent = 0x40000000
};
#define hipHostMallocNonCoherent 0x80000000u
#define hipExtHostRegisterCoarseGrained 8
#define hipEventDisableSystemFence 0x20000000u
#define hipEventReleaseToDevice 0x40000000u
#define hipEventReleaseToSystem 0x80000000u

enum { hipDeviceMallocDefault = 0, hipDeviceMallocFinegrained = 1, hipDeviceMallocUncached = 3 };
