// The vector types from `char1` to `double4`, their `make_` functions, and `dim3`.
#pragma once

#include <chevronc/qualifiers.h>

// Plain C++ that includes HIP's headers must mangle the vectors as a HIP source does.
#if defined(__HIP__) || (defined(__HIP_PLATFORM_AMD__) && defined(__cplusplus) && !defined(__CUDA__))
#define __CHEVRONC_HIP_VECTORS
#include <chevronc/hip/vector_type.h>

#define __CHEVRONC_VECTOR_TYPES(name, T) \
  typedef HIP_vector_type<T, 1> name##1; \
  typedef HIP_vector_type<T, 2> name##2; \
  typedef HIP_vector_type<T, 3> name##3; \
  typedef HIP_vector_type<T, 4> name##4;
#else
#define __CHEVRONC_VECTOR_TYPES(name, T)                                   \
  struct name##1 { T x; };                                                 \
  struct name##2 { __align__(2 * sizeof(T)) T x; T y; };                   \
  struct name##3 { T x, y, z; };                                           \
  struct name##4 { __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) T x; T y, z, w; }; \
  __CHEVRONC_NAME_STRUCT(name##1) __CHEVRONC_NAME_STRUCT(name##2)          \
  __CHEVRONC_NAME_STRUCT(name##3) __CHEVRONC_NAME_STRUCT(name##4)
#endif

#ifdef __cplusplus
#define __CHEVRONC_NAME_STRUCT(name)
#define __CHEVRONC_MAKE(type, ...) return type{__VA_ARGS__};
#else
#define __CHEVRONC_NAME_STRUCT(name) typedef struct name name;
#define __CHEVRONC_MAKE(type, ...) return (type){__VA_ARGS__};
#endif

#define __CHEVRONC_VECTORS(name, T)                                                                          \
  __CHEVRONC_VECTOR_TYPES(name, T)                                                                           \
  static __CHEVRONC_HOST_DEVICE name##1 make_##name##1(T x) { __CHEVRONC_MAKE(name##1, x) }                  \
  static __CHEVRONC_HOST_DEVICE name##2 make_##name##2(T x, T y) { __CHEVRONC_MAKE(name##2, x, y) }          \
  static __CHEVRONC_HOST_DEVICE name##3 make_##name##3(T x, T y, T z) { __CHEVRONC_MAKE(name##3, x, y, z) }  \
  static __CHEVRONC_HOST_DEVICE name##4 make_##name##4(T x, T y, T z, T w) { __CHEVRONC_MAKE(name##4, x, y, z, w) }

#ifdef __CHEVRONC_HIP_VECTORS
__CHEVRONC_VECTORS(char, char)
#else
__CHEVRONC_VECTORS(char, signed char)
#endif
__CHEVRONC_VECTORS(uchar, unsigned char)
__CHEVRONC_VECTORS(short, short)
__CHEVRONC_VECTORS(ushort, unsigned short)
__CHEVRONC_VECTORS(int, int)
__CHEVRONC_VECTORS(uint, unsigned int)
__CHEVRONC_VECTORS(long, long)
__CHEVRONC_VECTORS(ulong, unsigned long)
__CHEVRONC_VECTORS(longlong, long long)
__CHEVRONC_VECTORS(ulonglong, unsigned long long)
__CHEVRONC_VECTORS(float, float)
__CHEVRONC_VECTORS(double, double)

// CUDA 13 says in their names how the vectors of 32 bytes are aligned.
#ifndef __CHEVRONC_HIP_VECTORS
#define __CHEVRONC_ALIGNED_VECTOR(name, T, bytes)      \
  struct name { __align__(bytes) T x; T y, z, w; };    \
  __CHEVRONC_NAME_STRUCT(name)                         \
  static __CHEVRONC_HOST_DEVICE name make_##name(T x, T y, T z, T w) { __CHEVRONC_MAKE(name, x, y, z, w) }
#define __CHEVRONC_WIDE_VECTORS(name, T) \
  __CHEVRONC_ALIGNED_VECTOR(name##4_16a, T, 16) __CHEVRONC_ALIGNED_VECTOR(name##4_32a, T, 32)
__CHEVRONC_WIDE_VECTORS(long, long)
__CHEVRONC_WIDE_VECTORS(ulong, unsigned long)
__CHEVRONC_WIDE_VECTORS(longlong, long long)
__CHEVRONC_WIDE_VECTORS(ulonglong, unsigned long long)
__CHEVRONC_WIDE_VECTORS(double, double)
#undef __CHEVRONC_ALIGNED_VECTOR
#undef __CHEVRONC_WIDE_VECTORS
#endif

struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned int x = 1, unsigned int y = 1, unsigned int z = 1) : x(x), y(y), z(z) {}
  __host__ __device__ constexpr dim3(uint3 extent) : x(extent.x), y(extent.y), z(extent.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
};
__CHEVRONC_NAME_STRUCT(dim3)

#undef __CHEVRONC_VECTOR_TYPES
#undef __CHEVRONC_NAME_STRUCT
#undef __CHEVRONC_MAKE
#undef __CHEVRONC_VECTORS
