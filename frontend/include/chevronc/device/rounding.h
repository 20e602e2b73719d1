// Arithmetic that rounds toward zero, up or down, for the devices whose instructions only round to nearest.
//
// Each operation takes the nearest result, finds the sign of its error with an error-free transformation (Dekker 1971,
// Shewchuk 1997), and steps to the neighbouring number if the exact value lies on the wrong side. For 1 + 1e-30 the
// nearest sum is 1 and the error is positive, so rounding up gives the number after 1. An overflow is the same case:
// the step back from infinity is the greatest number. An error that is a NaN means that an operand was not finite.
#pragma once

#include <chevronc/device/bits.h>
#include <math.h>

enum __chevronc_direction { __chevronc_rz, __chevronc_ru, __chevronc_rd };

// What to add to the bits of a nearest result. `error` has the sign of the exact value minus that result.
__CHEVRONC_DEVICE int __chevronc_step(bool is_negative, double error, __chevronc_direction direction) {
  const bool rounds_outward = direction == (is_negative ? __chevronc_rd : __chevronc_ru);
  const double outward_error = is_negative ? -error : error;
  return rounds_outward ? outward_error > 0 : -(outward_error < 0);
}

__CHEVRONC_DEVICE double __chevronc_redirect(double nearest, double error, __chevronc_direction direction) {
  const long long bits = __double_as_longlong(nearest);
  return __longlong_as_double(bits + __chevronc_step(bits < 0, error, direction));
}

__CHEVRONC_DEVICE float __chevronc_narrow(double x, __chevronc_direction direction) {
#pragma clang fp contract(off)
  const float nearest = x;
  const int bits = __float_as_int(nearest);
  return __int_as_float(bits + __chevronc_step(bits < 0, x - nearest, direction));
}

// Exactly `x + y - sum`, where `sum` is the nearest number to `x + y`.
__CHEVRONC_DEVICE double __chevronc_sum_error(double x, double y, double sum) {
#pragma clang fp contract(off)
  return __builtin_fabs(x) >= __builtin_fabs(y) ? y - (sum - x) : x - (sum - y);
}

__CHEVRONC_DEVICE double __chevronc_add(double x, double y, __chevronc_direction direction) {
#pragma clang fp contract(off)
  // Terms that cancel give -0 when rounding down.
  const double sum = direction == __chevronc_rd ? -(-x - y) : x + y;
  return __chevronc_redirect(sum, __chevronc_sum_error(x, y, sum), direction);
}

// The error of an operation on a tiny number could underflow to zero, so such a number is first made larger by this.
__CHEVRONC_DEVICE double __chevronc_magnifier(double x) { return __builtin_fabs(x) < 1e-270 ? 1ull << 63 : 1; }

__CHEVRONC_DEVICE double __chevronc_multiply(double x, double y, __chevronc_direction direction) {
#pragma clang fp contract(off)
  const double product = x * y, root = __chevronc_magnifier(product), scale = root * root;
  const bool vanished = product == 0 && x != 0 && y != 0;
  const double error = vanished ? __builtin_copysign(1, product) : fma(x * scale, y, -product * scale);
  return __chevronc_redirect(product, error, direction);
}

__CHEVRONC_DEVICE double __chevronc_divide(double x, double y, __chevronc_direction direction) {
#pragma clang fp contract(off)
  const double quotient = x / y, root = __chevronc_magnifier(x), scale = root * root;
  const double remainder = fma(-quotient * scale, y, x * scale);
  return __chevronc_redirect(quotient, y < 0 ? -remainder : remainder, direction);
}

__CHEVRONC_DEVICE double __chevronc_square_root(double x, __chevronc_direction direction) {
#pragma clang fp contract(off)
  const double root = sqrt(x), scale = __chevronc_magnifier(x);
  return __chevronc_redirect(root, fma(-root * scale, root * scale, x * scale * scale), direction);
}

// The exponent of a finite number that is not zero.
__CHEVRONC_DEVICE int __chevronc_exponent(double x) {
  const long long magnitude = __double_as_longlong(__builtin_fabs(x));
  return magnitude >> 52 ? (int)(magnitude >> 52) - 1023 : -1011 - __clzll(magnitude);
}

// `x` times a power of two, which may be too large or too small to be a number itself.
__CHEVRONC_DEVICE double __chevronc_scale(double x, int power) {
  const double third = __longlong_as_double((power / 3 + 1023ll) << 52);
  return x * third * third * __longlong_as_double((power - power / 3 * 2 + 1023ll) << 52);
}

// A number with the sign of `x * y + z - nearest`. All four are finite, and neither factor is zero.
__CHEVRONC_DEVICE double __chevronc_fused_error(double x, double y, double z, double nearest) {
#pragma clang fp contract(off)
  // Scaled so that the product is near 1. A term that is this many bits smaller than the other counts only by its sign.
  const int negligible = 120, power = -__chevronc_exponent(x) - __chevronc_exponent(y);
  x = __chevronc_scale(x, -__chevronc_exponent(x));
  y = __chevronc_scale(y, -__chevronc_exponent(y));
  const int lead = z == 0 ? 0 : __chevronc_exponent(z) + power;
  if (lead > negligible) return x * y;
  z = lead < -negligible ? __builtin_copysign(1e-60, z) : __chevronc_scale(z, power);

  // Each term is added into the earlier ones, which keeps them in order of size with no bits in common.
  double terms[] = {fma(x, y, -(x * y)), x * y, z, -__chevronc_scale(nearest, power)};
  for (int added = 2; added < 4; added++) {
    for (int i = 0; i < added; i++) {
      const double sum = terms[added] + terms[i];
      terms[i] = __chevronc_sum_error(terms[added], terms[i], sum);
      terms[added] = sum;
    }
  }
  return terms[3] != 0 ? terms[3] : terms[2] != 0 ? terms[2] : terms[1] != 0 ? terms[1] : terms[0];
}

__CHEVRONC_DEVICE double __chevronc_fuse(double x, double y, double z, __chevronc_direction direction) {
  const double nearest = direction == __chevronc_rd ? -fma(-x, y, -z) : fma(x, y, z);
  const bool are_finite = __builtin_isfinite(x) && __builtin_isfinite(y) && __builtin_isfinite(z);
  if (!are_finite || x == 0 || y == 0) return nearest;
  const double error = __builtin_isinf(nearest) ? -nearest : __chevronc_fused_error(x, y, z, nearest);
  return __chevronc_redirect(nearest, error, direction);
}

// Each half of a 64-bit integer is exactly a `double`.
template <class Integer> __CHEVRONC_DEVICE double __chevronc_from_integer(Integer x, __chevronc_direction direction) {
  return __chevronc_add(x - (unsigned int)x, (unsigned int)x, direction);
}
