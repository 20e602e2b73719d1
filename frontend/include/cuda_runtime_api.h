// The CUDA runtime API. Most of it is shared with HIP, and is in chevronc/api/.
#pragma once

#include <chevronc/cuda/types.h>
#include <chevronc/vectors.h>

#define CUDART_CB
#define CUDARTAPI
#define cudaStreamDefault 0  // A flag, which programs also pass as the null stream.
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

// NVIDIA's helper headers offer their functions only when they see the guards of NVIDIA's own.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

// The plain name has one layout in CUDA 11, and another in CUDA 13.
#if CUDART_VERSION / 1000 == 12
#define __GPU_PROPERTIES_SYMBOL __asm__("cudaGetDeviceProperties_v2")
#else
#define __GPU_PROPERTIES_SYMBOL
#endif
#define __GPU_CHOICE_SYMBOL
#define __GPU_POINTER_SYMBOL

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __GPU_IS_PER_THREAD 1
#define __GPU_BLOCKING(name) __asm__("cuda" #name "_ptds")
#define __GPU_QUEUED(name) __asm__("cuda" #name "_ptsz")
#else
#define __GPU_IS_PER_THREAD 0
#define __GPU_BLOCKING(name)
#define __GPU_QUEUED(name)
#endif
#define __GPU_QUEUED_SINCE_ROCM_5_3 __GPU_QUEUED
#define __GPU_QUEUED_IN_CUDA __GPU_QUEUED

#define __GPU(name) cuda##name
#define __GPU_MAKE(name) make_cuda##name
#define __GPU_ERROR_TAG cudaError
#define __GPU_PROPERTIES cudaDeviceProp
#define __GPU_ATTRIBUTE cudaDeviceAttr
#define __GPU_POINTER_ATTRIBUTES cudaPointerAttributes
#define __GPU_LIMIT cudaLimit
#define __GPU_CACHE cudaFuncCache
#define __GPU_WARP_SIZE cudaDevAttrWarpSize
#define __GPU_MULTIPROCESSORS cudaDevAttrMultiProcessorCount
#define __GPU_OWN_ERRORS                                                                                \
  cudaErrorCudartUnloading = 4, cudaErrorInvalidHostPointer = 16, cudaErrorDevicesUnavailable = 46,     \
  cudaErrorInvalidKernelImage = 200, cudaErrorNoKernelImageForDevice = 209, cudaErrorSymbolNotFound = 500, \
  cudaErrorLaunchTimeout = 702, cudaErrorIllegalInstruction = 715, cudaErrorMisalignedAddress = 716,    \
  cudaErrorDeviceUninitialized = 201, cudaErrorNotPermitted = 800
#define __GPU_OWN_LIMITS                                                          \
  cudaLimitDevRuntimeSyncDepth = 3, cudaLimitDevRuntimePendingLaunchCount = 4,    \
  cudaLimitMaxL2FetchGranularity = 5, cudaLimitPersistingL2CacheSize = 6
#define __GPU_OWN_ADVICE
#define __GPU_OWN_FUNCTIONS <chevronc/cuda/functions.h>
#include <chevronc/api.h>

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100
};

enum { cudaHostRegisterReadOnly = 8 };
enum { cudaPeerAccessDefault = 0 };
enum { cudaDeviceSyncMemops = 0x80, cudaDeviceMask = 0xff };

// Old names that books and courses still use.
#define cudaDeviceBlockingSync cudaDeviceScheduleBlockingSync
