// Arithmetic and conversions that name their rounding: `_rn` to nearest, `_rz` toward zero, `_ru` up and `_rd` down.
// None of them is ever fused with another operation.
#pragma once

#include <chevronc/qualifiers.h>
#include <math.h>

#ifdef __NVPTX__

__CHEVRONC_DEVICE float __saturatef(float x) { return __nvvm_saturate_f(x); }

// `mode` is PTX's name for the rounding.
#define __CHEVRONC_ARITHMETIC(T, prefix, fused, suffix, mode)                           \
  __CHEVRONC_DEVICE T prefix##add##suffix(T x, T y) { return __nvvm_add##mode(x, y); }  \
  __CHEVRONC_DEVICE T prefix##sub##suffix(T x, T y) { return __nvvm_add##mode(x, -y); } \
  __CHEVRONC_DEVICE T prefix##mul##suffix(T x, T y) { return __nvvm_mul##mode(x, y); }  \
  __CHEVRONC_DEVICE T prefix##div##suffix(T x, T y) { return __nvvm_div##mode(x, y); }  \
  __CHEVRONC_DEVICE T prefix##rcp##suffix(T x) { return __nvvm_rcp##mode(x); }          \
  __CHEVRONC_DEVICE T prefix##sqrt##suffix(T x) { return __nvvm_sqrt##mode(x); }        \
  __CHEVRONC_DEVICE T fused##suffix(T x, T y, T z) { return __nvvm_fma##mode(x, y, z); }

#define __CHEVRONC_CONVERSIONS(Integer, name, letters, suffix, mode)                                    \
  __CHEVRONC_DEVICE Integer __float2##name##suffix(float x) { return __nvvm_f2##letters##mode(x); }     \
  __CHEVRONC_DEVICE Integer __double2##name##suffix(double x) { return __nvvm_d2##letters##mode(x); }   \
  __CHEVRONC_DEVICE float __##name##2float##suffix(Integer x) { return __nvvm_##letters##2f##mode(x); } \
  __CHEVRONC_DEVICE double __##name##2double##suffix(Integer x) { return __nvvm_##letters##2d##mode(x); }

#define __CHEVRONC_ROUNDING(suffix, mode)                                                  \
  __CHEVRONC_ARITHMETIC(float, __f, __fmaf, suffix, mode##_f)                              \
  __CHEVRONC_ARITHMETIC(double, __d, __fma, suffix, mode##_d)                              \
  __CHEVRONC_CONVERSIONS(int, int, i, suffix, mode)                                        \
  __CHEVRONC_CONVERSIONS(unsigned int, uint, ui, suffix, mode)                             \
  __CHEVRONC_CONVERSIONS(long long, ll, ll, suffix, mode)                                  \
  __CHEVRONC_CONVERSIONS(unsigned long long, ull, ull, suffix, mode)                       \
  __CHEVRONC_DEVICE float __double2float##suffix(double x) { return __nvvm_d2f##mode(x); } \
  __CHEVRONC_DEVICE float __fmaf_ieee##suffix(float x, float y, float z) { return __fmaf##suffix(x, y, z); }

__CHEVRONC_ROUNDING(_rn, _rn)
__CHEVRONC_ROUNDING(_rz, _rz)
__CHEVRONC_ROUNDING(_ru, _rp)
__CHEVRONC_ROUNDING(_rd, _rm)

#else

#include <chevronc/device/rounding.h>

__CHEVRONC_DEVICE float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

#define __CHEVRONC_UNFUSED _Pragma("clang fp contract(off)")

#define __CHEVRONC_ARITHMETIC(T, prefix, fused)                                     \
  __CHEVRONC_DEVICE T prefix##add_rn(T x, T y) { __CHEVRONC_UNFUSED return x + y; } \
  __CHEVRONC_DEVICE T prefix##sub_rn(T x, T y) { __CHEVRONC_UNFUSED return x - y; } \
  __CHEVRONC_DEVICE T prefix##mul_rn(T x, T y) { __CHEVRONC_UNFUSED return x * y; } \
  __CHEVRONC_DEVICE T prefix##div_rn(T x, T y) { __CHEVRONC_UNFUSED return x / y; } \
  __CHEVRONC_DEVICE T prefix##rcp_rn(T x) { __CHEVRONC_UNFUSED return 1 / x; }      \
  __CHEVRONC_DEVICE T prefix##sqrt_rn(T x) { return sqrt(x); }                      \
  __CHEVRONC_DEVICE T fused##_rn(T x, T y, T z) { return fma(x, y, z); }

__CHEVRONC_ARITHMETIC(float, __f, __fmaf)
__CHEVRONC_ARITHMETIC(double, __d, __fma)
__CHEVRONC_DEVICE float __fmaf_ieee_rn(float x, float y, float z) { return __fmaf_rn(x, y, z); }
__CHEVRONC_DEVICE float __double2float_rn(double x) { return x; }

// In device code a cast is PTX's `cvt`, which clamps.
#define __CHEVRONC_TO_INTEGER(T, name, Integer)                \
  __CHEVRONC_DEVICE Integer name##_rn(T x) { return rint(x); } \
  __CHEVRONC_DEVICE Integer name##_rz(T x) { return x; }       \
  __CHEVRONC_DEVICE Integer name##_ru(T x) { return ceil(x); } \
  __CHEVRONC_DEVICE Integer name##_rd(T x) { return floor(x); }

#define __CHEVRONC_CONVERSIONS(Integer, name)                          \
  __CHEVRONC_TO_INTEGER(float, __float2##name, Integer)                \
  __CHEVRONC_TO_INTEGER(double, __double2##name, Integer)              \
  __CHEVRONC_DEVICE float __##name##2float_rn(Integer x) { return x; } \
  __CHEVRONC_DEVICE double __##name##2double_rn(Integer x) { return x; }

__CHEVRONC_CONVERSIONS(int, int)
__CHEVRONC_CONVERSIONS(unsigned int, uint)
__CHEVRONC_CONVERSIONS(long long, ll)
__CHEVRONC_CONVERSIONS(unsigned long long, ull)

// A `float` goes through `double`: two roundings in one direction are the same as one. A product of two is exact there,
// and a quotient or a root is never near enough to a `float` to be rounded onto it.
#define __CHEVRONC_ROUNDING(suffix, way)                                                                             \
  __CHEVRONC_DEVICE double __dadd##suffix(double x, double y) { return __chevronc_add(x, y, way); }                  \
  __CHEVRONC_DEVICE double __dsub##suffix(double x, double y) { return __chevronc_add(x, -y, way); }                 \
  __CHEVRONC_DEVICE double __dmul##suffix(double x, double y) { return __chevronc_multiply(x, y, way); }             \
  __CHEVRONC_DEVICE double __ddiv##suffix(double x, double y) { return __chevronc_divide(x, y, way); }               \
  __CHEVRONC_DEVICE double __drcp##suffix(double x) { return __chevronc_divide(1, x, way); }                         \
  __CHEVRONC_DEVICE double __dsqrt##suffix(double x) { return __chevronc_square_root(x, way); }                      \
  __CHEVRONC_DEVICE double __fma##suffix(double x, double y, double z) { return __chevronc_fuse(x, y, z, way); }     \
  __CHEVRONC_DEVICE double __ll2double##suffix(long long x) { return __chevronc_from_integer(x, way); }              \
  __CHEVRONC_DEVICE double __ull2double##suffix(unsigned long long x) { return __chevronc_from_integer(x, way); }    \
  __CHEVRONC_DEVICE float __double2float##suffix(double x) { return __chevronc_narrow(x, way); }                     \
  __CHEVRONC_DEVICE float __fadd##suffix(float x, float y) { return __chevronc_narrow(__dadd##suffix(x, y), way); }  \
  __CHEVRONC_DEVICE float __fsub##suffix(float x, float y) { return __fadd##suffix(x, -y); }                         \
  __CHEVRONC_DEVICE float __fmul##suffix(float x, float y) { return __chevronc_narrow(__dmul_rn(x, y), way); }       \
  __CHEVRONC_DEVICE float __fdiv##suffix(float x, float y) { return __chevronc_narrow(__ddiv_rn(x, y), way); }       \
  __CHEVRONC_DEVICE float __frcp##suffix(float x) { return __fdiv##suffix(1, x); }                                   \
  __CHEVRONC_DEVICE float __fsqrt##suffix(float x) { return __chevronc_narrow(__dsqrt_rn(x), way); }                 \
  __CHEVRONC_DEVICE float __fmaf##suffix(float x, float y, float z) {                                                \
    return __chevronc_narrow(__dadd##suffix(__dmul_rn(x, y), z), way);                                               \
  }                                                                                                                  \
  __CHEVRONC_DEVICE float __fmaf_ieee##suffix(float x, float y, float z) { return __fmaf##suffix(x, y, z); }         \
  __CHEVRONC_DEVICE float __int2float##suffix(int x) { return __chevronc_narrow(x, way); }                           \
  __CHEVRONC_DEVICE float __uint2float##suffix(unsigned int x) { return __chevronc_narrow(x, way); }                 \
  __CHEVRONC_DEVICE float __ll2float##suffix(long long x) { return __chevronc_narrow(__ll2double##suffix(x), way); } \
  __CHEVRONC_DEVICE float __ull2float##suffix(unsigned long long x) {                                                \
    return __chevronc_narrow(__ull2double##suffix(x), way);                                                          \
  }

__CHEVRONC_ROUNDING(_rz, __chevronc_rz)
__CHEVRONC_ROUNDING(_ru, __chevronc_ru)
__CHEVRONC_ROUNDING(_rd, __chevronc_rd)

#undef __CHEVRONC_UNFUSED
#undef __CHEVRONC_TO_INTEGER

#endif

#undef __CHEVRONC_ARITHMETIC
#undef __CHEVRONC_CONVERSIONS
#undef __CHEVRONC_ROUNDING

#if defined(__NVPTX__) || defined(__AMDGCN__)

// A step of third order toward 1 / sqrt(x). From within one place of the answer, it gives the nearest number.
__CHEVRONC_DEVICE float __chevronc_refine_rsqrt(float x, float guess) {
  const float square = __fmul_rn(guess, guess);
  const float error = __fmaf_rn(-x, __fmaf_rn(guess, guess, -square), __fmaf_rn(-x, square, 1));
  return __fmaf_rn(__fmul_rn(guess, error), __fmaf_rn(error, 0.375f, 0.5f), guess);
}

// Most GPUs are slow with `double`. The scale keeps every step away from subnormal numbers.
__CHEVRONC_DEVICE float __frsqrt_rn(float x) {
  const float scale = x < 1 ? 1ull << 32 : 1.f / (1ull << 32), scaled = x * (scale * scale);
#ifdef __NVPTX__
  const float guess = __nvvm_rsqrt_approx_ftz_f(scaled);
#else
  const float guess = __builtin_amdgcn_rsqf(scaled);
#endif
  const float nearest = __chevronc_refine_rsqrt(scaled, __chevronc_refine_rsqrt(scaled, guess));
  return __fmul_rn(nearest == nearest ? nearest : guess, scale);
}

#else
__CHEVRONC_DEVICE float __frsqrt_rn(float x) { return __drcp_rn(__dsqrt_rn(x)); }
#endif
