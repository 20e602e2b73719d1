// The mathematics that CUDA and HIP add to C's, on both sides. Nearly all of it is built on <math.h>, so a new target
// needs to supply nothing else.
#pragma once

#include <chevronc/qualifiers.h>
#include <math.h>

#define __CHEVRONC_MATH __CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE

// min and max. Mixed signedness compares as unsigned, and a NaN loses to a number.
#define __CHEVRONC_MIN_MAX(Result, A, B)                                       \
  __CHEVRONC_MATH Result min(A a, B b) { return (Result)a < (Result)b ? a : b; } \
  __CHEVRONC_MATH Result max(A a, B b) { return (Result)a > (Result)b ? a : b; }
#define __CHEVRONC_INTEGER_MIN_MAX(T)                    \
  __CHEVRONC_MIN_MAX(T, T, T)                            \
  __CHEVRONC_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  __CHEVRONC_MIN_MAX(unsigned T, unsigned T, T)          \
  __CHEVRONC_MIN_MAX(unsigned T, T, unsigned T)
#define __CHEVRONC_FLOATING_MIN_MAX(Result, A, B)                             \
  __CHEVRONC_MATH Result min(A a, B b) { return fmin((Result)a, (Result)b); } \
  __CHEVRONC_MATH Result max(A a, B b) { return fmax((Result)a, (Result)b); }

__CHEVRONC_INTEGER_MIN_MAX(int)
__CHEVRONC_INTEGER_MIN_MAX(long)
__CHEVRONC_INTEGER_MIN_MAX(long long)
__CHEVRONC_FLOATING_MIN_MAX(float, float, float)
__CHEVRONC_FLOATING_MIN_MAX(double, double, double)
__CHEVRONC_FLOATING_MIN_MAX(double, float, double)
__CHEVRONC_FLOATING_MIN_MAX(double, double, float)

__CHEVRONC_MATH unsigned int umin(unsigned int a, unsigned int b) { return a < b ? a : b; }
__CHEVRONC_MATH unsigned int umax(unsigned int a, unsigned int b) { return a > b ? a : b; }
__CHEVRONC_MATH long long llmin(long long a, long long b) { return a < b ? a : b; }
__CHEVRONC_MATH long long llmax(long long a, long long b) { return a > b ? a : b; }
__CHEVRONC_MATH unsigned long long ullmin(unsigned long long a, unsigned long long b) { return a < b ? a : b; }
__CHEVRONC_MATH unsigned long long ullmax(unsigned long long a, unsigned long long b) { return a > b ? a : b; }

// Reciprocals and norms.
#if defined(__NVPTX__) || defined(__AMDGPU__)
// These GPUs have an instruction for it.
extern "C" __host__ __device__ float __chevronc_rsqrtf(float x);
extern "C" __host__ __device__ double __chevronc_rsqrt(double x);
__CHEVRONC_MATH double rsqrt(double x) { return __chevronc_rsqrt(x); }
#else
// The vectoriser knows this name.
extern "C" __CHEVRONC_HOST_DEVICE float __chevronc_rsqrtf(float x) { return 1 / sqrtf(x); }
__CHEVRONC_MATH double rsqrt(double x) { return 1 / sqrt(x); }
#endif
__CHEVRONC_MATH float rsqrtf(float x) { return __chevronc_rsqrtf(x); }
__CHEVRONC_MATH float rsqrt(float x) { return rsqrtf(x); }
__CHEVRONC_MATH float fdividef(float x, float y) { return x / y; }
__CHEVRONC_MATH double rcbrt(double x) { return 1 / cbrt(x); }
__CHEVRONC_MATH double rhypot(double x, double y) { return 1 / hypot(x, y); }
__CHEVRONC_MATH float rhypotf(float x, float y) { return rhypot(x, y); }
__CHEVRONC_MATH double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
__CHEVRONC_MATH float norm3df(float x, float y, float z) { return norm3d(x, y, z); }
__CHEVRONC_MATH double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
__CHEVRONC_MATH float rnorm3df(float x, float y, float z) { return rnorm3d(x, y, z); }
__CHEVRONC_MATH double norm4d(double x, double y, double z, double w) { return hypot(hypot(x, y), hypot(z, w)); }
__CHEVRONC_MATH float norm4df(float x, float y, float z, float w) { return norm4d(x, y, z, w); }
__CHEVRONC_MATH double rnorm4d(double x, double y, double z, double w) { return 1 / norm4d(x, y, z, w); }
__CHEVRONC_MATH float rnorm4df(float x, float y, float z, float w) { return rnorm4d(x, y, z, w); }

// Angles in half turns. They are reduced before the multiplication by pi, so that whole numbers give exact results.
__CHEVRONC_MATH double sinpi(double x) {
  double angle = remainder(x, 2.0);
  return sin(M_PI * (fabs(angle) > 0.5 ? copysign(1 - fabs(angle), angle) : angle));
}
__CHEVRONC_MATH double cospi(double x) { return sin(M_PI * (0.5 - fabs(remainder(x, 2.0)))); }
__CHEVRONC_MATH void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
__CHEVRONC_MATH void sincospif(float x, float *sine, float *cosine) { *sine = sinpi(x), *cosine = cospi(x); }

// Solves erfc(x) = y for 0 <= y <= 1 by Newton's method on the logarithm, which converges from above.
__host__ __device__ inline double __chevronc_erfc_root(double y) {
  if (y == 0) return INFINITY;
  double x = sqrt(-log(y));
  for (int step = 0; step < 8 && erfc(x) > 0; step++) x += log(erfc(x) / y) * erfc(x) / (M_2_SQRTPI * exp(-x * x));
  return x;
}

// Solves erf(x) = y for |y| <= 1/2, where 1 - y would lose the low digits.
__host__ __device__ inline double __chevronc_erf_root(double y) {
  double x = y / M_2_SQRTPI;
  for (int step = 0; step < 5; step++) x -= (erf(x) - y) / (M_2_SQRTPI * exp(-x * x));
  return x;
}

__CHEVRONC_MATH double erfinv(double y) {
  return fabs(y) <= 0.5 ? __chevronc_erf_root(y) : copysign(__chevronc_erfc_root(1 - fabs(y)), y);
}
__CHEVRONC_MATH double erfcinv(double y) { return y < 0.5 ? __chevronc_erfc_root(y) : erfinv(1 - y); }
__CHEVRONC_MATH double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
__CHEVRONC_MATH double normcdfinv(double p) { return -M_SQRT2 * erfcinv(2 * p); }

#define __CHEVRONC_THROUGH_DOUBLE(name) __CHEVRONC_MATH float name##f(float x) { return name(x); }
__CHEVRONC_THROUGH_DOUBLE(rcbrt)
__CHEVRONC_THROUGH_DOUBLE(sinpi)
__CHEVRONC_THROUGH_DOUBLE(cospi)
__CHEVRONC_THROUGH_DOUBLE(erfinv)
__CHEVRONC_THROUGH_DOUBLE(erfcinv)
__CHEVRONC_THROUGH_DOUBLE(normcdf)
__CHEVRONC_THROUGH_DOUBLE(normcdfinv)

// The overloads for `float` that C++ lacks. As templates they leave an integer to the function for `double`, and
// yield to a program's own.
template <class T> struct __chevronc_if_float {};
template <> struct __chevronc_if_float<float> { typedef float type; };
#define __CHEVRONC_FOR_FLOAT(name) \
  template <class T> __CHEVRONC_HOST_DEVICE typename __chevronc_if_float<T>::type name(T x) { return name##f(x); }
__CHEVRONC_FOR_FLOAT(exp10) __CHEVRONC_FOR_FLOAT(rsqrt) __CHEVRONC_FOR_FLOAT(rcbrt) __CHEVRONC_FOR_FLOAT(sinpi)
__CHEVRONC_FOR_FLOAT(cospi) __CHEVRONC_FOR_FLOAT(erfinv) __CHEVRONC_FOR_FLOAT(erfcinv) __CHEVRONC_FOR_FLOAT(normcdf)
__CHEVRONC_FOR_FLOAT(normcdfinv)
template <class T> __CHEVRONC_HOST_DEVICE void sincos(typename __chevronc_if_float<T>::type x, T *sine, T *cosine) {
  sincosf(x, sine, cosine);
}
template <class T> __CHEVRONC_HOST_DEVICE void sincospi(typename __chevronc_if_float<T>::type x, T *sine, T *cosine) {
  sincospif(x, sine, cosine);
}

// The standard puts the suffixed names in `std` too, but libstdc++ 12 leaves out the older ones.
#define __CHEVRONC_SUFFIXED(name) using ::name##f; using ::name##l;
namespace std {
__CHEVRONC_UNARY_MATH(__CHEVRONC_SUFFIXED)
__CHEVRONC_BINARY_MATH(__CHEVRONC_SUFFIXED)
__CHEVRONC_SUFFIXED(frexp) __CHEVRONC_SUFFIXED(ldexp) __CHEVRONC_SUFFIXED(modf)
}

#undef __CHEVRONC_FOR_FLOAT
#undef __CHEVRONC_SUFFIXED
#undef __CHEVRONC_MATH
#undef __CHEVRONC_MIN_MAX
#undef __CHEVRONC_INTEGER_MIN_MAX
#undef __CHEVRONC_FLOATING_MIN_MAX
#undef __CHEVRONC_THROUGH_DOUBLE
