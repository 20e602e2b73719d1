// The mathematics that CUDA and HIP add to C's, on both sides.
#pragma once

#include <chevronc/device/special.h>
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

#define __CHEVRONC_UNARY(name)                                            \
  __CHEVRONC_MATH double name(double x) { return __chevronc_##name(x); } \
  __CHEVRONC_MATH float name##f(float x) { return __chevronc_##name##f(x); }
#define __CHEVRONC_IRREGULAR(T, suffix)                                                                             \
  __CHEVRONC_MATH T rhypot##suffix(T x, T y) { return __chevronc_rhypot##suffix(x, y); }                            \
  __CHEVRONC_MATH T norm3d##suffix(T x, T y, T z) { return __chevronc_norm3d##suffix(x, y, z); }                    \
  __CHEVRONC_MATH T rnorm3d##suffix(T x, T y, T z) { return __chevronc_rnorm3d##suffix(x, y, z); }                  \
  __CHEVRONC_MATH T norm4d##suffix(T x, T y, T z, T w) { return __chevronc_norm4d##suffix(x, y, z, w); }            \
  __CHEVRONC_MATH T rnorm4d##suffix(T x, T y, T z, T w) { return __chevronc_rnorm4d##suffix(x, y, z, w); }          \
  __CHEVRONC_MATH T norm##suffix(int count, const T *values) { return __chevronc_length(count, values, false); }    \
  __CHEVRONC_MATH T rnorm##suffix(int count, const T *values) { return __chevronc_length(count, values, true); }    \
  __CHEVRONC_MATH void sincospi##suffix(T x, T *sine, T *cosine) {                                                \
    *sine = sinpi##suffix(x), *cosine = cospi##suffix(x);                                                           \
  }

__CHEVRONC_UNARY_SPECIALS(__CHEVRONC_UNARY)
__CHEVRONC_IRREGULAR(float, f)
__CHEVRONC_IRREGULAR(double, )
__CHEVRONC_MATH float rsqrt(float x) { return rsqrtf(x); }
__CHEVRONC_MATH float fdividef(float x, float y) { return x / y; }
__CHEVRONC_MATH double fdivide(double x, double y) { return x / y; }
#ifdef __HIP__
__CHEVRONC_MATH double powi(double x, int n) { return pow(x, (double)n); }
__CHEVRONC_MATH float powif(float x, int n) { return powi(x, n); }
#endif

// Classification under the names of C libraries' own helpers, as overloads beside glibc's.
#define __CHEVRONC_CLASSIFY(name, T, test) __CHEVRONC_DEVICE int name(T x) { return __builtin_##test(x) != 0; }
__CHEVRONC_CLASSIFY(__finitef, float, isfinite) __CHEVRONC_CLASSIFY(__finite, double, isfinite)
__CHEVRONC_CLASSIFY(__isinff, float, isinf) __CHEVRONC_CLASSIFY(__isinf, double, isinf)
__CHEVRONC_CLASSIFY(__isnanf, float, isnan) __CHEVRONC_CLASSIFY(__isnan, double, isnan)
__CHEVRONC_CLASSIFY(__signbitf, float, signbit) __CHEVRONC_CLASSIFY(__signbit, double, signbit)
__CHEVRONC_CLASSIFY(__isfinitef, float, isfinite) __CHEVRONC_CLASSIFY(__isfinited, double, isfinite)
__CHEVRONC_CLASSIFY(__isfinite, double, isfinite) __CHEVRONC_CLASSIFY(__isinfd, double, isinf)
__CHEVRONC_CLASSIFY(__isnand, double, isnan) __CHEVRONC_CLASSIFY(__signbitd, double, signbit)

// The overloads for `float` that C++ lacks. As templates they leave an integer to the function for `double`, and
// yield to a program's own.
template <class T> struct __chevronc_if_float {};
template <> struct __chevronc_if_float<float> { typedef float type; };
#define __CHEVRONC_FOR_FLOAT(name) \
  template <class T> __CHEVRONC_HOST_DEVICE typename __chevronc_if_float<T>::type name(T x) { return name##f(x); }
__CHEVRONC_FOR_FLOAT(exp10)
__CHEVRONC_UNARY_SPECIALS(__CHEVRONC_FOR_FLOAT)
#ifndef __HIP__
__CHEVRONC_FOR_FLOAT(j0) __CHEVRONC_FOR_FLOAT(j1) __CHEVRONC_FOR_FLOAT(y0) __CHEVRONC_FOR_FLOAT(y1)
template <class T> __CHEVRONC_HOST_DEVICE typename __chevronc_if_float<T>::type jn(int n, T x) { return jnf(n, x); }
template <class T> __CHEVRONC_HOST_DEVICE typename __chevronc_if_float<T>::type yn(int n, T x) { return ynf(n, x); }
#endif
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
#undef __CHEVRONC_UNARY
#undef __CHEVRONC_IRREGULAR
#undef __CHEVRONC_CLASSIFY
