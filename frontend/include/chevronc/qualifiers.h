// The qualifiers of CUDA and HIP. They mean nothing in plain C or C++, so a host file can share a kernel's header.
#pragma once

#if defined(__CUDA__) || defined(__HIP__)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(count) __attribute__((maxnreg(count)))
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#define __grid_constant__ __attribute__((grid_constant))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __cluster_dims__(...)
#define __grid_constant__
#endif

// Another compiler reads the API's headers from the folder that `chevronc generate sdk` makes, without builtins.h.
#if !defined(__chevronc__) && defined(__cplusplus)
#define __CHEVRONC_BEGIN_C extern "C" {
#define __CHEVRONC_END_C }
#elif !defined(__chevronc__)
#define __CHEVRONC_BEGIN_C
#define __CHEVRONC_END_C
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline __attribute__((always_inline))
#define __inline_hint__

// libstdc++ writes `__attribute__((__noinline__))`, which only chevronc shields from the macro.
#ifdef __chevronc__
#define __noinline__ __attribute__((noinline))
#endif

// How the bundled headers define their own small functions. Every unit expands these a thousand times.
#if defined(__CUDA__) || defined(__HIP__)
#define __CHEVRONC_DEVICE inline __attribute__((device, always_inline))
#define __CHEVRONC_HOST_DEVICE inline __attribute__((host, device, always_inline))
#else
#define __CHEVRONC_DEVICE __forceinline__
#define __CHEVRONC_HOST_DEVICE __forceinline__
#endif

// Marks a function that programs often define for themselves. A template loses to a plain function with the same
// parameters, so the program's definition is chosen and is no redefinition.
#define __CHEVRONC_REPLACEABLE template <int = 0>

#ifdef __cplusplus
// A parameter of type `typename __chevronc_same<T>::type` converts to `T`, and takes no part in deducing it.
extern "C++" {
template <class T> struct __chevronc_same { typedef T type; };
}
#endif
