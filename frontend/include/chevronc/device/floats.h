// Floating-point intrinsics: the fast approximations, arithmetic that rounds to nearest, and conversions.
#pragma once

#include <chevronc/qualifiers.h>
#include <math.h>

__CHEVRONC_DEVICE float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

#define __CHEVRONC_NEAREST(T, prefix)                                \
  __CHEVRONC_DEVICE T prefix##add_rn(T x, T y) { return x + y; }     \
  __CHEVRONC_DEVICE T prefix##sub_rn(T x, T y) { return x - y; }     \
  __CHEVRONC_DEVICE T prefix##mul_rn(T x, T y) { return x * y; }     \
  __CHEVRONC_DEVICE T prefix##div_rn(T x, T y) { return x / y; }     \
  __CHEVRONC_DEVICE T prefix##rcp_rn(T x) { return 1 / x; }          \
  __CHEVRONC_DEVICE T prefix##sqrt_rn(T x) { return sqrt(x); }

__CHEVRONC_NEAREST(float, __f)
__CHEVRONC_NEAREST(double, __d)
__CHEVRONC_DEVICE float __frsqrt_rn(float x) { return 1 / sqrt((double)x); }
__CHEVRONC_DEVICE float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
__CHEVRONC_DEVICE double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

// A GPU's conversions to integers saturate, where C's are undefined.
template <class Integer> __CHEVRONC_DEVICE Integer __chevronc_saturate(double whole) {
  const Integer top_bit = (Integer)1 << (8 * sizeof(Integer) - 1);
  const Integer least = top_bit < 0 ? top_bit : 0, greatest = ~least;
  return whole <= least ? least : whole >= greatest ? greatest : whole == whole ? (Integer)whole : 0;
}

#define __CHEVRONC_TO_INTEGER(T, name, Integer)                                                    \
  __CHEVRONC_DEVICE Integer name##_rn(T x) { return __chevronc_saturate<Integer>(rint(x)); }       \
  __CHEVRONC_DEVICE Integer name##_rz(T x) { return __chevronc_saturate<Integer>(x); }             \
  __CHEVRONC_DEVICE Integer name##_ru(T x) { return __chevronc_saturate<Integer>(ceil(x)); }       \
  __CHEVRONC_DEVICE Integer name##_rd(T x) { return __chevronc_saturate<Integer>(floor(x)); }

#define __CHEVRONC_CONVERSIONS(name, Integer)                           \
  __CHEVRONC_TO_INTEGER(float, __float2##name, Integer)                 \
  __CHEVRONC_TO_INTEGER(double, __double2##name, Integer)               \
  __CHEVRONC_DEVICE float __##name##2float_rn(Integer x) { return x; }  \
  __CHEVRONC_DEVICE double __##name##2double_rn(Integer x) { return x; }

__CHEVRONC_CONVERSIONS(int, int)
__CHEVRONC_CONVERSIONS(uint, unsigned int)
__CHEVRONC_CONVERSIONS(ll, long long)
__CHEVRONC_CONVERSIONS(ull, unsigned long long)
__CHEVRONC_DEVICE float __double2float_rn(double x) { return x; }

#undef __CHEVRONC_NEAREST
#undef __CHEVRONC_TO_INTEGER
#undef __CHEVRONC_CONVERSIONS
