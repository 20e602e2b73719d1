// The fast forms of math functions. On NVIDIA's and AMD's GPUs they are the hardware's approximations. Elsewhere they
// are the accurate functions, except where the vendors document another result.
#pragma once

#include <chevronc/qualifiers.h>
#include <math.h>

#if defined(__NVPTX__)
__device__ float __chevronc_fast_sin(float x) asm("llvm.nvvm.sin.approx.f");
__device__ float __chevronc_fast_cos(float x) asm("llvm.nvvm.cos.approx.f");
__device__ float __chevronc_fast_exp2(float x) asm("llvm.nvvm.ex2.approx");
__device__ float __chevronc_fast_log2(float x) asm("llvm.nvvm.lg2.approx.f");
__device__ float __chevronc_fast_divide(float x, float y) asm("llvm.nvvm.div.approx.f");
__CHEVRONC_DEVICE float __logf(float x) { return __chevronc_fast_log2(x) * (float)M_LN2; }
__CHEVRONC_DEVICE float __log10f(float x) { return __chevronc_fast_log2(x) * (float)(M_LN2 / M_LN10); }
#elif defined(__AMDGPU__)
__device__ float __chevronc_fast_sin(float x) asm("llvm.sin");
__device__ float __chevronc_fast_cos(float x) asm("llvm.cos");
__device__ float __chevronc_fast_exp2(float x) asm("llvm.amdgcn.exp2");
__device__ float __chevronc_fast_log2(float x) asm("llvm.amdgcn.log");
__device__ float __chevronc_fast_log(float x) asm("llvm.log");
__device__ float __chevronc_fast_log10(float x) asm("llvm.log10");
__device__ float __chevronc_fast_reciprocal(float x) asm("llvm.amdgcn.rcp");
__CHEVRONC_DEVICE float __chevronc_fast_divide(float x, float y) { return x * __chevronc_fast_reciprocal(y); }
__CHEVRONC_DEVICE float __logf(float x) { return __chevronc_fast_log(x); }
__CHEVRONC_DEVICE float __log10f(float x) { return __chevronc_fast_log10(x); }
#endif

#if defined(__NVPTX__) || defined(__AMDGPU__)
__CHEVRONC_DEVICE float __sinf(float x) { return __chevronc_fast_sin(x); }
__CHEVRONC_DEVICE float __cosf(float x) { return __chevronc_fast_cos(x); }
__CHEVRONC_DEVICE float __tanf(float x) { return __chevronc_fast_divide(__sinf(x), __cosf(x)); }
__CHEVRONC_DEVICE float __expf(float x) { return __chevronc_fast_exp2(x * (float)M_LOG2E); }
__CHEVRONC_DEVICE float __exp10f(float x) { return __chevronc_fast_exp2(x * (float)(M_LN10 / M_LN2)); }
__CHEVRONC_DEVICE float __log2f(float x) { return __chevronc_fast_log2(x); }
#else
__CHEVRONC_DEVICE float __sinf(float x) { return sinf(x); }
__CHEVRONC_DEVICE float __cosf(float x) { return cosf(x); }
__CHEVRONC_DEVICE float __tanf(float x) { return tanf(x); }
__CHEVRONC_DEVICE float __expf(float x) { return expf(x); }
__CHEVRONC_DEVICE float __exp10f(float x) { return exp10f(x); }
__CHEVRONC_DEVICE float __logf(float x) { return logf(x); }
__CHEVRONC_DEVICE float __log2f(float x) { return log2f(x); }
__CHEVRONC_DEVICE float __log10f(float x) { return log10f(x); }
#endif

__CHEVRONC_DEVICE void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x), *cosine = __cosf(x); }

__CHEVRONC_DEVICE float __tanhf(float x) {
#if defined(__NVPTX__) && __CUDA_ARCH__ >= 750
  asm("tanh.approx.f32 %0, %1;" : "=f"(x) : "f"(x));
  return x;
#else
  return tanhf(x);
#endif
}

#if defined(__NVPTX__)
__CHEVRONC_DEVICE float __powf(float x, float y) { return __chevronc_fast_exp2(y * __log2f(x)); }
__CHEVRONC_DEVICE float __fdividef(float x, float y) { return __chevronc_fast_divide(x, y); }
#elif defined(__HIP__)
__CHEVRONC_DEVICE float __powf(float x, float y) { return powf(x, y); }
__CHEVRONC_DEVICE float __fdividef(float x, float y) { return x / y; }
#else
// CUDA's is exp2(y * log2(x)), so a negative number has no power, nor has zero a zeroth. Zero is common, and log2f is
// slow for it.
__CHEVRONC_DEVICE float __powf(float x, float y) { return exp2f(y * (x == 0 ? -INFINITY : log2f(x))); }
// CUDA's multiplies by the reciprocal, which is zero for a divisor beyond 2 to the power of 126.
__CHEVRONC_DEVICE float __fdividef(float x, float y) { return x / (fabsf(y) > 8.50705917e37f ? y * INFINITY : y); }
#endif
