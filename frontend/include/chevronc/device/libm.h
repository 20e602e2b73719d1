// The functions of the C math library that devices have too. The system's <math.h> comes after this and declares them
// again, which leaves them on both sides.
#pragma once

// The functions of one and of two floating arguments, as lists that math_overloads.h reuses.
#define __CHEVRONC_UNARY_MATH(X)                                                                   \
  X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)  \
  X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(logb) X(sqrt) X(cbrt)        \
  X(erf) X(erfc) X(lgamma) X(tgamma) X(fabs) X(ceil) X(floor) X(trunc) X(round) X(rint) X(nearbyint)
#define __CHEVRONC_BINARY_MATH(X)                                                                  \
  X(pow) X(atan2) X(hypot) X(fmod) X(remainder) X(fmin) X(fmax) X(fdim) X(copysign) X(nextafter)

#define __CHEVRONC_UNARY(name)                       \
  __CHEVRONC_BOTH_SIDES float name##f(float);        \
  __CHEVRONC_BOTH_SIDES double name(double);
#define __CHEVRONC_BINARY(name)                      \
  __CHEVRONC_BOTH_SIDES float name##f(float, float); \
  __CHEVRONC_BOTH_SIDES double name(double, double);

// The functions with other shapes, for one floating type.
#define __CHEVRONC_IRREGULAR(sides, T, suffix)       \
  sides T fma##suffix(T, T, T);                      \
  sides T frexp##suffix(T, int *);                   \
  sides T ldexp##suffix(T, int);                     \
  sides T scalbn##suffix(T, int);                    \
  sides T scalbln##suffix(T, long);                  \
  sides T modf##suffix(T, T *);                      \
  sides T remquo##suffix(T, T, int *);               \
  sides T nan##suffix(const char *);                 \
  sides int ilogb##suffix(T);                        \
  sides long lrint##suffix(T);                       \
  sides long lround##suffix(T);                      \
  sides long long llrint##suffix(T);                 \
  sides long long llround##suffix(T);                \
  sides void sincos##suffix(T, T *, T *);            \
  sides T j0##suffix(T);                             \
  sides T j1##suffix(T);                             \
  sides T y0##suffix(T);                             \
  sides T y1##suffix(T);

__CHEVRONC_BEGIN_C
__CHEVRONC_UNARY_MATH(__CHEVRONC_UNARY)
__CHEVRONC_BINARY_MATH(__CHEVRONC_BINARY)
__CHEVRONC_IRREGULAR(__CHEVRONC_BOTH_SIDES, float, f)
__CHEVRONC_IRREGULAR(__CHEVRONC_BOTH_SIDES, double, )
// For AMD's GPUs, special.h defines these.
#ifndef __AMDGPU__
__CHEVRONC_BOTH_SIDES float jnf(int, float);
__CHEVRONC_BOTH_SIDES float ynf(int, float);
__CHEVRONC_BOTH_SIDES double jn(int, double);
__CHEVRONC_BOTH_SIDES double yn(int, double);
#endif
__CHEVRONC_END_C

#undef __CHEVRONC_UNARY
#undef __CHEVRONC_BINARY
#undef __CHEVRONC_IRREGULAR
