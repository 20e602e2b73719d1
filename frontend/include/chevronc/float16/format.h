// The bits of the two 16-bit floating-point formats, and how they convert.
//
// A format has one exact conversion to float, and one rounding from it. Every other result reaches that rounding as a
// float that is exact or *odd*: cut toward zero, with its last bit set. Such a float lies on the same side of every
// 16-bit number and midpoint as the exact result, so it rounds alike in every direction (Boldo and Melquiond,
// "Emulation of FMA and correctly rounded sums", 2008).
#pragma once

#include <chevronc/qualifiers.h>

#ifdef __chevronc_cpu_device__
// The runtime uses F16C if the processor has it, and the vectoriser knows both by name.
extern "C" {
__device__ __attribute__((const)) float __chevronc_widen_half(unsigned short bits) noexcept;
__device__ __attribute__((const)) unsigned short __chevronc_narrow_half(float value) noexcept;
}
#endif

// What the formats share. Whatever NaN goes into one of NVIDIA's instructions, `nan` comes out.
struct __chevronc_float16 {
  static constexpr unsigned short sign = 0x8000, magnitude = 0x7fff, nan = 0x7fff;
};

// IEEE 754's binary16: 5 bits of exponent and 10 of fraction.
struct __chevronc_binary16 : __chevronc_float16 {
  static constexpr unsigned short one = 0x3c00, infinity = 0x7c00;

  // A type that holds any product exactly, and its bits.
  typedef float Product;
  typedef unsigned int ProductBits;

  static __CHEVRONC_HOST_DEVICE float widen(unsigned short bits) {
#if defined(__chevronc_cpu_device__)
    return __chevronc_widen_half(bits);
#elif defined(__NVPTX__) || defined(__AMDGCN__)
    return __builtin_bit_cast(_Float16, bits);
#else
    const unsigned int size = bits & magnitude, smallest_normal = 0x400;
    unsigned int wide = (size << 13) + ((size < infinity ? 127 - 15 : 255 - 31) << 23);
    if (size < smallest_normal) wide = __builtin_bit_cast(unsigned int, float(size) / (1 << 24));
    return __builtin_bit_cast(float, (unsigned int)(bits & sign) << 16 | wide);
#endif
  }

  static __CHEVRONC_HOST_DEVICE unsigned short narrow(float value) {
#if defined(__chevronc_cpu_device__)
    return __chevronc_narrow_half(value);
#elif defined(__NVPTX__)
    unsigned short bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#elif defined(__AMDGCN__)
    return __builtin_bit_cast(unsigned short, _Float16(value));
#else
    const unsigned int wide = __builtin_bit_cast(unsigned int, value), size = wide & 0x7fffffff;
    const int exponent = int(size >> 23) - 127;
    if (size > 0x7f800000) return nan;
    if (exponent > 15) return (wide >> 16 & sign) | infinity;
    if (exponent < -25) return wide >> 16 & sign;

    // A carry out of the fraction raises the exponent, at last to that of infinity.
    const bool is_normal = exponent >= -14;
    const unsigned int digits = is_normal ? size - ((127 - 15) << 23) : 1 << 23 | (size & 0x7fffff);
    const int lost = is_normal ? 13 : -1 - exponent;
    return (wide >> 16 & sign) | (digits + (1 << (lost - 1)) - 1 + (digits >> lost & 1)) >> lost;
#endif
  }
};

// The upper half of a float.
struct __chevronc_bfloat16 : __chevronc_float16 {
  static constexpr unsigned short one = 0x3f80, infinity = 0x7f80;

  typedef double Product;
  typedef unsigned long long ProductBits;

  static __CHEVRONC_HOST_DEVICE float widen(unsigned short bits) {
#ifdef __NVPTX__
    return __builtin_bit_cast(__bf16, bits);
#else
    return __builtin_bit_cast(float, (unsigned int)bits << 16);
#endif
  }

  static __CHEVRONC_HOST_DEVICE unsigned short narrow(float value) {
#if defined(__NVPTX__) && __CUDA_ARCH__ >= 800
    unsigned short bits;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
#elif defined(__AMDGCN__) && !defined(__SPIRV__)
    return __builtin_bit_cast(unsigned short, __bf16(value));
#else
    const unsigned int wide = __builtin_bit_cast(unsigned int, value);
    const unsigned int rounded = (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
    return (wide & 0x7fffffff) > 0x7f800000 ? nan : rounded;
#endif
  }
};

// A float that is exact or odd.
__CHEVRONC_HOST_DEVICE float __chevronc_to_odd(float value) { return value; }

__CHEVRONC_HOST_DEVICE float __chevronc_to_odd(double value) {
  const float near = float(value);
  const unsigned int cut = __builtin_bit_cast(unsigned int, near) - (__builtin_fabs(near) > __builtin_fabs(value));
  return __builtin_bit_cast(float, cut | (near != value));
}

// A double holds the integer once its lowest 11 bits are folded into the next.
template <class Integer> __CHEVRONC_HOST_DEVICE float __chevronc_to_odd(Integer value) {
  if (sizeof value < 4) return float(value);
  const long long low = 0x7ff;
  const bool is_long = sizeof value == 8 && __builtin_fabs(double(value)) >= double(1LL << 53);
  return __chevronc_to_odd(double(is_long ? Integer((value | ((value & low) + low)) & ~low) : value));
}

// `a * b + c`, exact or odd. Knuth's TwoSum finds what the sum lost.
template <class Product, class Bits>
__CHEVRONC_HOST_DEVICE Product __chevronc_odd_multiply_add(Product a, Product b, Product c) {
  const Product product = a * b, sum = product + c, part = sum - product;
  const Product error = (product - (sum - part)) + (c - part);
  const Bits cut = __builtin_bit_cast(Bits, sum) - (error * sum < 0);
  return __builtin_bit_cast(Product, cut | (error < 0) | (error > 0));
}

enum class __chevronc_rounding { rn, rz, ru, rd };

// A directed result is the nearest number or its neighbour, whose bits differ by one.
template <class Format, __chevronc_rounding rounding>
__CHEVRONC_HOST_DEVICE unsigned short __chevronc_round16(float value) {
  typedef __chevronc_rounding Rounding;
  const unsigned short near = Format::narrow(value);
  if (rounding == Rounding::rn) return near;
  const float got = __builtin_fabsf(Format::widen(near)), wanted = __builtin_fabsf(value);
  const bool is_outward = rounding == (value < 0 ? Rounding::rd : Rounding::ru);
  return is_outward ? near + (got < wanted) : near - (got > wanted);
}

// Cuts toward zero and saturates. A NaN gives 0, or in 64 bits the top bit alone.
template <class Integer> __CHEVRONC_HOST_DEVICE Integer __chevronc_float16_to_integer(float value) {
  const Integer top_bit = Integer(1ULL << (8 * sizeof(Integer) - 1));
  const Integer least = Integer(-1) < Integer(1) ? top_bit : 0, greatest = Integer(~least);
  if (value != value) return sizeof(Integer) == 8 ? top_bit : 0;
  return value <= float(least) ? least : value >= float(greatest) ? greatest : Integer(value);
}
