// What C++ adds to <math.h>, for a system that lacks libstdc++'s headers: each function for `float` and `long double`
// under its plain name, and a template that takes integers and mixed arguments as `double`.
#pragma once

#include <chevronc/abs.h>
#include <chevronc/qualifiers.h>

#undef fpclassify
#undef isfinite
#undef isgreater
#undef isgreaterequal
#undef isinf
#undef isless
#undef islessequal
#undef islessgreater
#undef isnan
#undef isnormal
#undef isunordered
#undef signbit


extern "C++" {

// The type in which two arguments of different types are combined.
template <class A, class B> struct __chevronc_wider { typedef double type; };
template <class A> struct __chevronc_wider<A, long double> { typedef long double type; };
template <class B> struct __chevronc_wider<long double, B> { typedef long double type; };
template <> struct __chevronc_wider<long double, long double> { typedef long double type; };

#define __CHEVRONC_UNARY(name)                                                 \
  __CHEVRONC_HOST_DEVICE float name(float x) { return name##f(x); }            \
  inline long double name(long double x) { return name##l(x); }                \
  template <class T> __CHEVRONC_HOST_DEVICE double name(T x) { return name((double)x); }

#define __CHEVRONC_BINARY(name)                                                                              \
  __CHEVRONC_HOST_DEVICE float name(float x, float y) { return name##f(x, y); }                              \
  inline long double name(long double x, long double y) { return name##l(x, y); }                            \
  template <class A, class B> __CHEVRONC_HOST_DEVICE typename __chevronc_wider<A, B>::type name(A x, B y) {  \
    typedef typename __chevronc_wider<A, B>::type Wider;                                                     \
    return name((Wider)x, (Wider)y);                                                                         \
  }

#define __CHEVRONC_IRREGULAR(prefix, T, suffix)                                                   \
  prefix T fma(T x, T y, T z) { return fma##suffix(x, y, z); }                                    \
  prefix T frexp(T x, int *exponent) { return frexp##suffix(x, exponent); }                       \
  prefix T ldexp(T x, int exponent) { return ldexp##suffix(x, exponent); }                        \
  prefix T scalbn(T x, int exponent) { return scalbn##suffix(x, exponent); }                      \
  prefix T scalbln(T x, long exponent) { return scalbln##suffix(x, exponent); }                   \
  prefix T modf(T x, T *whole) { return modf##suffix(x, whole); }                                 \
  prefix T remquo(T x, T y, int *quotient) { return remquo##suffix(x, y, quotient); }             \
  prefix int ilogb(T x) { return ilogb##suffix(x); }                                              \
  prefix long lrint(T x) { return lrint##suffix(x); }                                             \
  prefix long lround(T x) { return lround##suffix(x); }                                           \
  prefix long long llrint(T x) { return llrint##suffix(x); }                                      \
  prefix long long llround(T x) { return llround##suffix(x); }                                    \
  prefix void sincos(T x, T *sine, T *cosine) { sincos##suffix(x, sine, cosine); }

__CHEVRONC_UNARY_MATH(__CHEVRONC_UNARY)
__CHEVRONC_BINARY_MATH(__CHEVRONC_BINARY)
__CHEVRONC_IRREGULAR(__CHEVRONC_HOST_DEVICE, float, f)
__CHEVRONC_IRREGULAR(inline, long double, l)

#undef __CHEVRONC_UNARY
#undef __CHEVRONC_BINARY
#undef __CHEVRONC_IRREGULAR

template <class T> __CHEVRONC_HOST_DEVICE double frexp(T x, int *exponent) { return frexp((double)x, exponent); }
template <class T> __CHEVRONC_HOST_DEVICE double ldexp(T x, int exponent) { return ldexp((double)x, exponent); }
template <class T> __CHEVRONC_HOST_DEVICE double scalbn(T x, int exponent) { return scalbn((double)x, exponent); }
template <class T> __CHEVRONC_HOST_DEVICE int ilogb(T x) { return ilogb((double)x); }
template <class T> __CHEVRONC_HOST_DEVICE long lrint(T x) { return lrint((double)x); }
template <class T> __CHEVRONC_HOST_DEVICE long lround(T x) { return lround((double)x); }
template <class T> __CHEVRONC_HOST_DEVICE long long llrint(T x) { return llrint((double)x); }
template <class T> __CHEVRONC_HOST_DEVICE long long llround(T x) { return llround((double)x); }

template <class A, class B, class C>
__CHEVRONC_HOST_DEVICE typename __chevronc_wider<A, typename __chevronc_wider<B, C>::type>::type fma(A x, B y, C z) {
  typedef typename __chevronc_wider<A, typename __chevronc_wider<B, C>::type>::type Wider;
  return fma((Wider)x, (Wider)y, (Wider)z);
}

// Classification and comparison.
__CHEVRONC_HOST_DEVICE bool __chevronc_is_tiny(float magnitude) { return magnitude < 1.17549435e-38F; }
__CHEVRONC_HOST_DEVICE bool __chevronc_is_tiny(double magnitude) { return magnitude < 2.2250738585072014e-308; }
inline bool __chevronc_is_tiny(long double magnitude) { return magnitude < 3.36210314311209350626e-4932L; }

template <class T> __CHEVRONC_HOST_DEVICE bool isnan(T x) { return x != x; }
template <class T> __CHEVRONC_HOST_DEVICE bool isinf(T x) { return fabs(x) == INFINITY; }
template <class T> __CHEVRONC_HOST_DEVICE bool isfinite(T x) { return fabs(x) < INFINITY; }
template <class T> __CHEVRONC_HOST_DEVICE bool isnormal(T x) { return isfinite(x) && !__chevronc_is_tiny(fabs(x)); }
template <class T> __CHEVRONC_HOST_DEVICE bool signbit(T x) { return copysign(T(1), x) < 0; }

template <class T> __CHEVRONC_HOST_DEVICE int fpclassify(T x) {
  if (!isfinite(x)) return isnan(x) ? FP_NAN : FP_INFINITE;
  return x == 0 ? FP_ZERO : isnormal(x) ? FP_NORMAL : FP_SUBNORMAL;
}

template <class A, class B> __CHEVRONC_HOST_DEVICE bool isgreater(A x, B y) { return x > y; }
template <class A, class B> __CHEVRONC_HOST_DEVICE bool isgreaterequal(A x, B y) { return x >= y; }
template <class A, class B> __CHEVRONC_HOST_DEVICE bool isless(A x, B y) { return x < y; }
template <class A, class B> __CHEVRONC_HOST_DEVICE bool islessequal(A x, B y) { return x <= y; }
template <class A, class B> __CHEVRONC_HOST_DEVICE bool islessgreater(A x, B y) { return x < y || x > y; }
template <class A, class B> __CHEVRONC_HOST_DEVICE bool isunordered(A x, B y) { return isnan(x) || isnan(y); }
}
