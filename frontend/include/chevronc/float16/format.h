// The bits of the two 16-bit floating-point formats. Integer arithmetic does the rounding, so every target agrees.
#pragma once

#include <chevronc/qualifiers.h>
#include <math.h>

// Has `type` only for the types that a 16-bit float converts from.
template <class T> struct __chevronc_number {};
#define __CHEVRONC_NUMBER(T, floating) \
  template <> struct __chevronc_number<T> { typedef T type; static constexpr bool is_floating = floating; };
#define __CHEVRONC_INTEGERS(T) __CHEVRONC_NUMBER(signed T, false) __CHEVRONC_NUMBER(unsigned T, false)
__CHEVRONC_NUMBER(bool, false) __CHEVRONC_NUMBER(char, false)
__CHEVRONC_INTEGERS(char) __CHEVRONC_INTEGERS(short) __CHEVRONC_INTEGERS(int)
__CHEVRONC_INTEGERS(long) __CHEVRONC_INTEGERS(long long)
__CHEVRONC_NUMBER(float, true) __CHEVRONC_NUMBER(double, true) __CHEVRONC_NUMBER(long double, true)
#undef __CHEVRONC_INTEGERS
#undef __CHEVRONC_NUMBER

enum class __chevronc_rounding { nearest, zero, up, down };

template <class To, class From> __CHEVRONC_HOST_DEVICE To __chevronc_bits_as(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

template <int FractionBits> struct __chevronc_format16 {
  using Rounding = __chevronc_rounding;
  using Wide = unsigned long long;

  static constexpr int bias = (1 << (14 - FractionBits)) - 1;
  static constexpr unsigned int sign_bit = 0x8000, nan = 0x7fff, infinity = nan >> FractionBits << FractionBits;

  // The bits for `significand` times two to the `exponent`.
  static __host__ __device__ unsigned short round(bool negative, Wide significand, int exponent, Rounding rounding) {
    const unsigned int sign = negative ? sign_bit : 0;
    if (significand == 0) return sign;
    const int zeros = __builtin_clzll(significand), leading = exponent + 63 - zeros;
    const int stored = leading < 1 - bias ? 1 - bias : leading;
    const int shift = 63 - FractionBits + stored - leading;
    significand <<= zeros;

    const Wide kept = shift < 64 ? significand >> shift : 0, half = 1ULL << 63;
    const Wide lost = shift <= 64 ? significand << (64 - shift) : 1;
    const bool nearest = rounding == Rounding::nearest;
    const bool outward = rounding == (negative ? Rounding::down : Rounding::up);
    const bool grows = nearest ? lost > half || (lost == half && kept % 2 == 1) : outward && lost != 0;

    // The leading one of `kept` adds one to the exponent's field, and so does a carry out of the fraction.
    const Wide bits = (Wide(stored + bias - 1) << FractionBits) + kept + grows;
    return sign | (bits < infinity ? bits : nearest || outward ? infinity : infinity - 1);
  }

  template <class T> static __host__ __device__ unsigned short narrow(T value, Rounding rounding = Rounding::nearest) {
    if constexpr (!__chevronc_number<T>::is_floating) {
      return round(value < 0, value < 0 ? 0 - Wide(value) : Wide(value), 0, rounding);
    } else {
      const Wide bits = __chevronc_bits_as<Wide>(double(value)), one = 1ULL << 52, fraction = bits % one;
      const int exponent = bits >> 52 & 0x7ff;
      if (exponent == 0x7ff) return fraction ? nan : (bits >> 48 & sign_bit) | infinity;
      return round(bits >> 63, exponent ? one + fraction : fraction, exponent - 1075, rounding);
    }
  }

  static __CHEVRONC_HOST_DEVICE float widen(unsigned int bits) {
    // In place within a float, the bits are right but for the bias of the exponent.
    const unsigned int placed = (bits & sign_bit) << 16 | (bits & ~sign_bit) << (23 - FractionBits);
    if ((bits & infinity) == infinity) return __chevronc_bits_as<float>(placed | 0x7f800000);
    return __chevronc_bits_as<float>(placed) * __chevronc_bits_as<float>((254 - bias) << 23);
  }

  // a * b + c, with one rounding. The product is exact; an inexact sum is made odd, so that it cannot look like a tie.
  static __host__ __device__ unsigned short multiply_add(double a, double b, double c) {
    const double product = a * b, sum = product + c, part = sum - product;
    const double error = (product - (sum - part)) + (c - part);
    Wide bits = __chevronc_bits_as<Wide>(sum);
    if ((error < 0 || error > 0) && bits % 2 == 0) bits += (error < 0) == (sum < 0) ? 1 : -1;
    return narrow(__chevronc_bits_as<double>(bits));
  }
};
