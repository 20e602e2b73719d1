// `half` and `half2`.
#pragma once

#include <chevronc/float16/shared.h>

#ifdef __CHEVRONC_HIP_FLOAT16
#if defined(__HIP_NO_HALF_CONVERSIONS__)
#define __NO_CONVERSIONS
#endif
#if defined(__HIP_NO_HALF_OPERATORS__)
#define __NO_OPERATORS
#define __NO_PAIR_OPERATORS
#endif
#else
#if defined(__CUDA_NO_HALF_CONVERSIONS__)
#define __NO_CONVERSIONS
#endif
#if defined(__CUDA_FP16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__) && !defined(__CUDACC__)
#define __NO_INTEGERS
#endif
#if defined(__CUDA_NO_HALF_OPERATORS__)
#define __NO_OPERATORS
#endif
#if defined(__CUDA_NO_HALF2_OPERATORS__)
#define __NO_PAIR_OPERATORS
#endif
#endif

#define __ONE __half
#define __TWO __half2
#define __RAW __half_raw
#define __RAW2 __half2_raw
#define __FORMAT __chevronc_binary16
#define __NAME(before, after) before##half##after
#define __TWICE __half2half2
#define __BY_FORMAT(half, bfloat16) half
#include <chevronc/float16/family.h>

#ifdef __CHEVRONC_HIP_FLOAT16
typedef __half half;
typedef __half2 half2;

#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)

__CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE float amd_mixed_dot(__half2 a, __half2 b, float sum, bool saturates) {
  const float2 left = __half22float2(a), right = __half22float2(b);
  const float total = fmaf(left.x, right.x, fmaf(left.y, right.y, sum));
  return saturates ? fminf(fmaxf(total, 0), 1) : total;
}

#else
#ifndef CUDA_NO_HALF
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#endif

#define __CUDA_FP16_TYPES_EXIST__
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#endif
