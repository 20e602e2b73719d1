// `hip_bfloat16`, the older of HIP's two types for the upper half of a float, which rocBLAS uses.
#pragma once

#ifndef __cplusplus
typedef struct { unsigned short data; } hip_bfloat16;
#else
#include <chevronc/float16/format.h>
#include <cmath>
#include <ostream>

struct hip_bfloat16 {
  unsigned short data;

  enum truncate_t { truncate };

  hip_bfloat16() = default;

  // Unlike the other types, this one keeps the sign and the leading bits of a NaN.
  __CHEVRONC_HOST_DEVICE explicit hip_bfloat16(float value, truncate_t) {
    const unsigned int bits = __builtin_bit_cast(unsigned int, value);
    data = bits >> 16 | (value != value && (bits & 0xffff) != 0);
  }
  __CHEVRONC_HOST_DEVICE explicit hip_bfloat16(float value)
      : data(value != value ? hip_bfloat16(value, truncate).data : __chevronc_bfloat16::narrow(value)) {}

  __CHEVRONC_HOST_DEVICE hip_bfloat16 &operator=(float value) { return *this = hip_bfloat16(value); }
  __CHEVRONC_HOST_DEVICE operator float() const { return __chevronc_bfloat16::widen(data); }

  static __CHEVRONC_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float value) { return hip_bfloat16(value); }
  static __CHEVRONC_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float value, truncate_t) {
    return hip_bfloat16(value, truncate);
  }
};

typedef struct { unsigned short data; } hip_bfloat16_public;

#define __ARITHMETIC(op)                                                                                   \
  __CHEVRONC_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) {                        \
    return hip_bfloat16(float(a) op float(b));                                                             \
  }                                                                                                        \
  __CHEVRONC_HOST_DEVICE hip_bfloat16 &operator op##=(hip_bfloat16 &a, hip_bfloat16 b) { return a = a op b; }
__ARITHMETIC(+) __ARITHMETIC(-) __ARITHMETIC(*) __ARITHMETIC(/)
#undef __ARITHMETIC

#define __STEP(op, step)                                                                                   \
  __CHEVRONC_HOST_DEVICE hip_bfloat16 &operator op(hip_bfloat16 &a) { return a = float(a) + step; }        \
  __CHEVRONC_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 &a, int) {                                  \
    const hip_bfloat16 old = a;                                                                            \
    op a;                                                                                                  \
    return old;                                                                                            \
  }
__STEP(++, 1) __STEP(--, -1)
#undef __STEP

__CHEVRONC_HOST_DEVICE hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
__CHEVRONC_HOST_DEVICE hip_bfloat16 operator-(hip_bfloat16 a) {
  a.data ^= __chevronc_bfloat16::sign;
  return a;
}

// As in ROCm, `<=` and `>=` are true for a NaN.
#define __RELATION(op, holds)                                                      \
  __CHEVRONC_HOST_DEVICE bool operator op(hip_bfloat16 left, hip_bfloat16 right) { \
    const float a = left, b = right;                                               \
    return holds;                                                                  \
  }
__RELATION(<, a < b) __RELATION(<=, !(a > b)) __RELATION(==, a == b)
__RELATION(>, a > b) __RELATION(>=, !(a < b)) __RELATION(!=, a != b)
#undef __RELATION

inline std::ostream &operator<<(std::ostream &stream, const hip_bfloat16 &value) { return stream << float(value); }

namespace std {
__host__ __device__ constexpr bool iszero(hip_bfloat16 a) { return (a.data & 0x7fff) == 0; }
__host__ __device__ constexpr bool isinf(hip_bfloat16 a) { return (a.data & 0x7fff) == __chevronc_bfloat16::infinity; }
__host__ __device__ constexpr bool isnan(hip_bfloat16 a) { return (a.data & 0x7fff) > __chevronc_bfloat16::infinity; }
}
#endif
