// The C math library, for the host and the device. glibc's own header is ten times as long, and has no device side.
#pragma once

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define HUGE_VALL __builtin_huge_vall()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define MAXFLOAT 3.40282347e+38F

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)

#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling (MATH_ERRNO | MATH_ERREXCEPT)

typedef float float_t;
typedef double double_t;

// The functions of one and of two floating arguments, as lists that the C++ overloads reuse.
#define __CHEVRONC_UNARY_MATH(X)                                                                   \
  X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)  \
  X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(logb) X(sqrt) X(cbrt)        \
  X(erf) X(erfc) X(lgamma) X(tgamma) X(fabs) X(ceil) X(floor) X(trunc) X(round) X(rint) X(nearbyint)
#define __CHEVRONC_BINARY_MATH(X)                                                                  \
  X(pow) X(atan2) X(hypot) X(fmod) X(remainder) X(fmin) X(fmax) X(fdim) X(copysign) X(nextafter)

// A device has no `long double`.
#define __CHEVRONC_UNARY(name)                       \
  __CHEVRONC_BOTH_SIDES float name##f(float);        \
  __CHEVRONC_BOTH_SIDES double name(double);         \
  long double name##l(long double);
#define __CHEVRONC_BINARY(name)                      \
  __CHEVRONC_BOTH_SIDES float name##f(float, float); \
  __CHEVRONC_BOTH_SIDES double name(double, double); \
  long double name##l(long double, long double);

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
  sides T jn##suffix(int, T);                        \
  sides T y0##suffix(T);                             \
  sides T y1##suffix(T);                             \
  sides T yn##suffix(int, T);                        \
  T nexttoward##suffix(T, long double);              \
  int finite##suffix(T);                             \
  int __fpclassify##suffix(T);                       \
  int __signbit##suffix(T);

__CHEVRONC_BEGIN_C
__CHEVRONC_UNARY_MATH(__CHEVRONC_UNARY)
__CHEVRONC_BINARY_MATH(__CHEVRONC_BINARY)
__CHEVRONC_IRREGULAR(__CHEVRONC_BOTH_SIDES, float, f)
__CHEVRONC_IRREGULAR(__CHEVRONC_BOTH_SIDES, double, )
__CHEVRONC_IRREGULAR(, long double, l)
__CHEVRONC_END_C

#undef __CHEVRONC_UNARY
#undef __CHEVRONC_BINARY
#undef __CHEVRONC_IRREGULAR

#ifdef __cplusplus
#include <chevronc/math_overloads.h>
#else
#define __CHEVRONC_BY_TYPE(name, x)                          \
  __builtin_choose_expr(sizeof(x) == sizeof(float), name##f, \
                        __builtin_choose_expr(sizeof(x) > sizeof(double), name##l, name))(x)

#define fpclassify(x) __CHEVRONC_BY_TYPE(__fpclassify, x)
#define signbit(x) __CHEVRONC_BY_TYPE(__signbit, x)
#define isfinite(x) (fpclassify(x) > FP_INFINITE)
#define isinf(x) (fpclassify(x) == FP_INFINITE)
#define isnan(x) (fpclassify(x) == FP_NAN)
#define isnormal(x) (fpclassify(x) == FP_NORMAL)

#define isgreater(x, y) ((x) > (y))
#define isgreaterequal(x, y) ((x) >= (y))
#define isless(x, y) ((x) < (y))
#define islessequal(x, y) ((x) <= (y))
#define isunordered(x, y) (isnan(x) | isnan(y))
#endif
