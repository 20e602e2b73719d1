// What the headers of both 16-bit formats start with.
#pragma once

#include <chevronc/float16/format.h>
#include <chevronc/runtime.h>
#include <chevronc/vectors.h>
#include <math.h>

// A HIP source gets HIP's types, whichever header it names. In plain C++ the header's name decides.
#if defined(__HIP__) && !defined(__CHEVRONC_HIP_FLOAT16)
#define __CHEVRONC_HIP_FLOAT16
#endif

#if defined(__HIP__) || defined(__AMDGCN__)
typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
typedef __bf16 __bf16_2 __attribute__((ext_vector_type(2)));
#endif

#ifdef __AMDGCN__
#define __CHEVRONC_INTRINSICS(T)                                       \
  __device__ T __chevronc_amd_fma(T, T, T) asm("llvm.fma");            \
  __device__ T __chevronc_amd_abs(T) asm("llvm.fabs");                 \
  __device__ T __chevronc_amd_min(T, T) asm("llvm.minimumnum");        \
  __device__ T __chevronc_amd_max(T, T) asm("llvm.maximumnum");
__CHEVRONC_INTRINSICS(_Float16)
__CHEVRONC_INTRINSICS(_Float16_2)
#undef __CHEVRONC_INTRINSICS
#endif

#ifndef __CHEVRONC_HIP_FLOAT16
struct __half;
struct __nv_bfloat16;
#endif
