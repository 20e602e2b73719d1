// What `chevronc test` has clang read first when chevronc's headers stand in for CUDA's or ROCm's.
//
// To clang, chevronc's built-ins are functions that no file defines. That will do, since bodies are not compared.
#pragma clang system_header
#if defined(__CUDA__) || defined(__HIP__)

#include <chevronc/qualifiers.h>

// clang does not let <math.h> declare a function of both sides again, so the device gets overloads of its own.
#define __CHEVRONC_BOTH_SIDES __device__

#if defined(__CUDA__) && !defined(__HIP__)
#define __CUDACC__ 1
#include <cuda_runtime.h>
#else
#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
#define __chevronc_warp_size__ 32
#else
#define __chevronc_warp_size__ 64
#endif

// The headers define these for chevronc, and clang, which has them built in, refuses that.
#define __builtin_nontemporal_load __chevronc_nontemporal_load
#define __builtin_nontemporal_store __chevronc_nontemporal_store
#include <hip/hip_runtime.h>
#undef __builtin_nontemporal_load
#undef __builtin_nontemporal_store
#endif
#endif
