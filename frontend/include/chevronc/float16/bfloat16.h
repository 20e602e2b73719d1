// `bfloat16` and its pair. The structs have the names that their dialect mangles.
#pragma once

#include <chevronc/float16/shared.h>

#ifdef __CHEVRONC_HIP_FLOAT16
#define __ONE __hip_bfloat16
#define __TWO __hip_bfloat162
#define __RAW __hip_bfloat16_raw
#define __RAW2 __hip_bfloat162_raw
#else
// NVIDIA's header brings `half` with it.
#include <chevronc/float16/half.h>

#if defined(__CUDA_NO_BFLOAT16_CONVERSIONS__)
#define __NO_CONVERSIONS
#endif
#if defined(__CUDA_BF16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__) && !defined(__CUDACC__)
#define __NO_INTEGERS
#endif
#if defined(__CUDA_NO_BFLOAT16_OPERATORS__)
#define __NO_OPERATORS
#endif
#if defined(__CUDA_NO_BFLOAT162_OPERATORS__)
#define __NO_PAIR_OPERATORS
#endif

#define __ONE __nv_bfloat16
#define __TWO __nv_bfloat162
#define __RAW __nv_bfloat16_raw
#define __RAW2 __nv_bfloat162_raw
#endif

#define __FORMAT __chevronc_bfloat16
#define __NAME(before, after) before##bfloat16##after
#define __TWICE __bfloat162bfloat162
#define __BY_FORMAT(half, bfloat16) bfloat16
#include <chevronc/float16/family.h>

#ifdef __CHEVRONC_HIP_FLOAT16
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#else
#ifndef __CUDA_NO_HALF_CONVERSIONS__
__CHEVRONC_HOST_DEVICE __half::__half(__nv_bfloat16 value) : __half(__bfloat162float(value)) {}
#endif

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#define __CUDA_BF16_TYPES_EXIST__
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#endif
