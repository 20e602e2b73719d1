// The functions that CUDA and HIP add to C's, built on <math.h>. They serve the host, the CPU device and OpenCL, and
// the few that a vendor's library lacks serve its GPUs too. docs/device-math.md has their errors.
#pragma once

#include <chevronc/qualifiers.h>
#include <math.h>

#define __CHEVRONC_SPECIAL __host__ __device__ inline

// The number `high + low`, to about 100 bits, for sums and products whose rounding errors would add up.
struct __chevronc_pair {
  double high, low;

  __CHEVRONC_SPECIAL __chevronc_pair plus(__chevronc_pair other) const {
#pragma clang fp contract(off)
    double sum = high + other.high, part = sum - high;
    return {sum, (high - (sum - part)) + (other.high - part) + (low + other.low)};
  }
  __CHEVRONC_SPECIAL __chevronc_pair times(__chevronc_pair other) const {
#pragma clang fp contract(off)
    double product = high * other.high;
    return {product, fma(high, other.high, -product) + (high * other.low + low * other.high)};
  }
  __CHEVRONC_SPECIAL __chevronc_pair over(double divisor) const {
    double quotient = high / divisor;
    return {quotient, (fma(-quotient, divisor, high) + low) / divisor};
  }
  __CHEVRONC_SPECIAL double short_of_one() const { return (1 - high) - low; }
};

__CHEVRONC_SPECIAL __chevronc_pair __chevronc_square(double x) { return __chevronc_pair{x, 0}.times({x, 0}); }

// Norms. An infinite coordinate outweighs a NaN.
template <class T> __CHEVRONC_SPECIAL T __chevronc_largest(int count, const T *values) {
  T largest = 0;
  for (int i = 0; i < count; i++) largest = fabs(values[i]) > largest ? fabs(values[i]) : largest;
  return largest;
}

__CHEVRONC_SPECIAL double __chevronc_length(int count, const float *values, bool is_reciprocal) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += (double)values[i] * values[i];
  double length = __chevronc_largest(count, values) == INFINITY ? INFINITY : sqrt(sum);
  return is_reciprocal ? 1 / length : length;
}

__CHEVRONC_SPECIAL double __chevronc_length(int count, const double *values, bool is_reciprocal) {
  double largest = __chevronc_largest(count, values);
  if (largest == INFINITY) return is_reciprocal ? 0 : largest;
  // These are 2 to the power of -600 and 600, which keep the squares in range.
  double scale = largest > 1e90 ? 2.409919865102884e-181 : largest < 1e-90 ? 4.149515568880993e+180 : 1;
  __chevronc_pair sum = {0, 0};
  for (int i = 0; i < count; i++) sum = sum.plus(__chevronc_square(values[i] * scale));
  double length = sqrt(sum.high + sum.low);
  if (!is_reciprocal) return length / scale;
  double guess = 1 / length;
  return length == 0 ? guess : (guess + guess / 2 * sum.times(__chevronc_square(guess)).short_of_one()) * scale;
}

#ifdef __AMDGPU__
// OCML has Bessel functions of the first two orders only. The rest follow from f(n + 1) = 2n/x f(n) - f(n - 1).
__device__ inline double __chevronc_bessel_upwards(int order, double x, double zeroth, double first) {
  for (int n = 1; n < order && fabs(first) < INFINITY; n++) {
    double next = 2.0 * n / x * first - zeroth;
    zeroth = first, first = next;
  }
  return order < 0 ? NAN : order == 0 ? zeroth : first;
}

__device__ inline double yn(int order, double x) { return __chevronc_bessel_upwards(order, x, y0(x), y1(x)); }

// Past x the recurrence is stable only downwards, where it gives the ratios of neighbours.
__device__ inline double jn(int order, double x) {
  int stable = fabs(x) < order ? (int)fabs(x) : order;
  double ratio = 0, product = 1;
  for (long long n = order + 30 + 10 * cbrt(order); stable < order && n > stable; n--) {
    ratio = x / (2 * n - x * ratio);
    if (n <= order) product *= ratio;
  }
  return product * __chevronc_bessel_upwards(stable, x, j0(x), j1(x));
}

__device__ inline float jnf(int order, float x) { return jn(order, (double)x); }
__device__ inline float ynf(int order, float x) { return yn(order, (double)x); }
#endif

#define __CHEVRONC_UNARY_SPECIALS(X) \
  X(rsqrt) X(rcbrt) X(sinpi) X(cospi) X(erfinv) X(erfcinv) X(erfcx) X(normcdf) X(normcdfinv) \
  X(cyl_bessel_i0) X(cyl_bessel_i1)

#if defined(__NVPTX__) || defined(__AMDGPU__)
#define __CHEVRONC_FROM_VENDOR(name)                              \
  extern "C" __host__ __device__ double __chevronc_##name(double); \
  extern "C" __host__ __device__ float __chevronc_##name##f(float);
#define __CHEVRONC_NORMS(T, suffix)                                        \
  extern "C" __host__ __device__ T __chevronc_rhypot##suffix(T, T);        \
  extern "C" __host__ __device__ T __chevronc_norm3d##suffix(T, T, T);     \
  extern "C" __host__ __device__ T __chevronc_rnorm3d##suffix(T, T, T);    \
  extern "C" __host__ __device__ T __chevronc_norm4d##suffix(T, T, T, T);  \
  extern "C" __host__ __device__ T __chevronc_rnorm4d##suffix(T, T, T, T);
__CHEVRONC_UNARY_SPECIALS(__CHEVRONC_FROM_VENDOR)
#undef __CHEVRONC_FROM_VENDOR
#else

#define __CHEVRONC_LENGTH(T, count, is_reciprocal, ...)    \
  {                                                        \
    const T values[] = {__VA_ARGS__};                      \
    return __chevronc_length(count, values, is_reciprocal); \
  }
#define __CHEVRONC_NORMS(T, suffix)                                                                                  \
  __CHEVRONC_SPECIAL T __chevronc_rhypot##suffix(T x, T y) __CHEVRONC_LENGTH(T, 2, true, x, y)                       \
  __CHEVRONC_SPECIAL T __chevronc_norm3d##suffix(T x, T y, T z) __CHEVRONC_LENGTH(T, 3, false, x, y, z)              \
  __CHEVRONC_SPECIAL T __chevronc_rnorm3d##suffix(T x, T y, T z) __CHEVRONC_LENGTH(T, 3, true, x, y, z)              \
  __CHEVRONC_SPECIAL T __chevronc_norm4d##suffix(T x, T y, T z, T w) __CHEVRONC_LENGTH(T, 4, false, x, y, z, w)      \
  __CHEVRONC_SPECIAL T __chevronc_rnorm4d##suffix(T x, T y, T z, T w) __CHEVRONC_LENGTH(T, 4, true, x, y, z, w)

__CHEVRONC_HOST_DEVICE double __chevronc_rsqrt(double x) { return 1 / sqrt(x); }
__CHEVRONC_HOST_DEVICE float __chevronc_rsqrtf(float x) { return 1 / sqrtf(x); }

__CHEVRONC_SPECIAL float __chevronc_rcbrtf(float x) { return 1 / cbrt((double)x); }
__CHEVRONC_SPECIAL double __chevronc_rcbrt(double x) {
  double guess = 1 / cbrt(x);
  double error = __chevronc_pair{x, 0}.times({guess, 0}).times(__chevronc_square(guess)).short_of_one();
  return error == error ? guess + guess / 3 * error : guess;
}

// Angles in half turns. They are reduced before the multiplication by pi, so that whole numbers give exact results.
__CHEVRONC_SPECIAL double __chevronc_within_a_half_turn(double x) { return fabs(x) - 2 * rint(fabs(x) / 2); }
__CHEVRONC_SPECIAL double __chevronc_sinpi(double x) {
  double angle = __chevronc_within_a_half_turn(x), mirrored = copysign(1.0, angle) - angle;
  return copysign(1.0, x) * sin(M_PI * (fabs(angle) > 0.5 ? mirrored : angle));
}
__CHEVRONC_SPECIAL double __chevronc_cospi(double x) {
  return sin(M_PI * (0.5 - fabs(__chevronc_within_a_half_turn(x))));
}

// erfc(t) / 2, where t = -x / sqrt(2). In the tail, what rounding took from t matters, and the slope of log(erfc)
// makes up for it.
template <class T> __CHEVRONC_SPECIAL T __chevronc_normal_tail(T t, T lost) {
  T tail = erfc(t), slope = t + sqrt(t * t + (T)1.5);
  return (t > 0 && t < 30 ? tail - tail * (slope * lost) : tail) / 2;
}
__CHEVRONC_SPECIAL double __chevronc_normcdf(double x) {
  __chevronc_pair t = __chevronc_pair{x, 0}.times({-M_SQRT1_2, 4.833646656726457e-17});
  return __chevronc_normal_tail(t.high, t.low);
}
__CHEVRONC_SPECIAL float __chevronc_normcdff(float x) {
  double t = x * -M_SQRT1_2;
  return __chevronc_normal_tail<float>(t, t - (float)t);
}

__CHEVRONC_SPECIAL double __chevronc_exp_of_square(double x) {
  __chevronc_pair square = __chevronc_square(x);
  double power = exp(square.high);
  return power < INFINITY ? power + power * square.low : power;
}

// erfcx(x) is the integral of x/pi exp(-t^2) / (t^2 + x^2). This is the midpoint rule with steps of a half, and the
// share of the poles while they are near. The weights are exp(-t^2) / pi.
__CHEVRONC_SPECIAL double __chevronc_positive_erfcx(double x) {
  if (x > 1e8) return M_2_SQRTPI / 2 / x;
  const double weights[] = {
      0.29902446510372366, 0.18136750608957886, 0.06672137678689243, 0.014887551487783037, 0.002014810997298772,
      0.00016538575794068584, 8.234072037663923e-06, 2.4864743044832886e-07, 4.55413654670324e-09,
      5.059188713200906e-11, 3.4088545407919113e-13, 1.3931209375186925e-15, 3.4532015562339372e-18};
  double sum = 0;
  for (int k = 12; k >= 0; k--) sum += weights[k] / ((k + 0.5) * (k + 0.5) / 4 + x * x);
  return x * sum + (x < 2 * M_PI ? 2 * exp(x * x) / (1 + exp(4 * M_PI * x)) : 0);
}
__CHEVRONC_SPECIAL double __chevronc_erfcx(double x) {
  double positive = __chevronc_positive_erfcx(fabs(x));
  return x < 0 ? 2 * __chevronc_exp_of_square(x) - positive : positive;
}

// Solves erf(x) = y, where `complement` is 1 - y and the smaller of the two is exact. Winitzki's approximation gives
// two digits, and each step of Halley's method triples them. The tail uses log(erfc(x)), which cannot underflow.
__CHEVRONC_SPECIAL double __chevronc_erf_root(double y, double complement, int steps) {
  if (!(complement > 0)) return complement == 0 ? INFINITY : NAN;
  double logarithm = log(complement * (1 + y)), middle = 4.33 + logarithm / 2;
  double x = y < 0.01 ? y / M_2_SQRTPI : sqrt(sqrt(middle * middle - logarithm / 0.147) - middle);
  for (int step = 0; step < steps; step++) {
    if (complement > 0.125) {
      double error = y < 0.5 ? y - erf(x) : (1 - erf(x)) - complement;
      double newton = error * exp(x * x) / M_2_SQRTPI;
      x += newton / (1 - newton * x);
    } else {
      double scaled = __chevronc_positive_erfcx(x), slope = M_2_SQRTPI / scaled;
      double newton = (log(scaled) - (x * x + log(complement))) / slope;
      x += newton / (1 + newton * (slope / 2 - x));
    }
  }
  return x;
}
template <class T> __CHEVRONC_SPECIAL double __chevronc_inverse_erf(T y) {
  return copysign(__chevronc_erf_root(fabs(y), 1.0 - fabs(y), sizeof(T) / 4), (double)y);
}
template <class T> __CHEVRONC_SPECIAL double __chevronc_inverse_erfc(T y) {
  return copysign(__chevronc_erf_root(fabs(1.0 - y), y > 1 ? 2 - y : y, sizeof(T) / 4), 1.0 - y);
}
__CHEVRONC_SPECIAL double __chevronc_erfinv(double y) { return __chevronc_inverse_erf(y); }
__CHEVRONC_SPECIAL float __chevronc_erfinvf(float y) { return __chevronc_inverse_erf(y); }
__CHEVRONC_SPECIAL double __chevronc_erfcinv(double y) { return __chevronc_inverse_erfc(y); }
__CHEVRONC_SPECIAL float __chevronc_erfcinvf(float y) { return __chevronc_inverse_erfc(y); }
// Subtracting from zero makes the median +0.
__CHEVRONC_SPECIAL double __chevronc_normcdfinv(double p) { return 0 - M_SQRT2 * __chevronc_inverse_erfc(2 * p); }
__CHEVRONC_SPECIAL float __chevronc_normcdfinvf(float p) { return 0 - M_SQRT2 * __chevronc_inverse_erfc(2 * p); }

// The modified Bessel function of order 0 or 1, for x >= 0: its power series, and from 20 its asymptotic one.
__CHEVRONC_SPECIAL double __chevronc_bessel_i(int order, double x) {
  if (x < 20) {
    __chevronc_pair sum = {1, 0}, square = __chevronc_square(x / 2);
    for (int k = 36; k > 0; k--) sum = sum.times(square).over(k * (k + order)).plus({1, 0});
    return (sum.high + sum.low) * (order == 0 ? 1 : x / 2);
  }
  double sum = 1;
  for (int k = 30; k > 0; k--) sum = 1 + sum * ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * x);
  // The factor is exp(16) / sqrt(2 pi), since exp(x) would overflow before the result does.
  return x == INFINITY ? x : exp(x - 16) * (sum * 3545045.1949505727 / sqrt(x));
}
__CHEVRONC_SPECIAL double __chevronc_cyl_bessel_i0(double x) { return __chevronc_bessel_i(0, fabs(x)); }
__CHEVRONC_SPECIAL double __chevronc_cyl_bessel_i1(double x) { return copysign(__chevronc_bessel_i(1, fabs(x)), x); }

#define __CHEVRONC_THROUGH_DOUBLE(name) \
  __CHEVRONC_SPECIAL float __chevronc_##name##f(float x) { return __chevronc_##name(x); }
__CHEVRONC_THROUGH_DOUBLE(sinpi)
__CHEVRONC_THROUGH_DOUBLE(cospi)
__CHEVRONC_THROUGH_DOUBLE(erfcx)
__CHEVRONC_THROUGH_DOUBLE(cyl_bessel_i0)
__CHEVRONC_THROUGH_DOUBLE(cyl_bessel_i1)
#undef __CHEVRONC_THROUGH_DOUBLE
#endif

__CHEVRONC_NORMS(float, f)
__CHEVRONC_NORMS(double, )

#undef __CHEVRONC_SPECIAL
#undef __CHEVRONC_LENGTH
#undef __CHEVRONC_NORMS
