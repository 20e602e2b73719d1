// The operators of a format, which a program may turn off in order to write its own. See family.h.

#define __ARITHMETIC(T, op, function)                                                          \
  __CHEVRONC_HOST_DEVICE T operator op(const T &a, const T &b) { return function(a, b); }      \
  __CHEVRONC_HOST_DEVICE T &operator op##=(T &a, const T &b) { return a = function(a, b); }
#define __STEP(T, op, function, one)                                                           \
  __CHEVRONC_HOST_DEVICE T &operator op(T &a) { return a = function(a, one); }                 \
  __CHEVRONC_HOST_DEVICE T operator op(T &a, int) {                                            \
    const T old = a;                                                                           \
    op a;                                                                                      \
    return old;                                                                                \
  }
#define __SIGNS(T, negate)                                                                     \
  __CHEVRONC_HOST_DEVICE T operator+(const T &a) { return a; }                                 \
  __CHEVRONC_HOST_DEVICE T operator-(const T &a) { return negate(a); }
#define __RELATION(T, op, function) \
  __CHEVRONC_HOST_DEVICE bool operator op(const T &a, const T &b) { return function(a, b); }
#define __UNIT __FROM_BITS(__FORMAT::one)

#ifndef __NO_OPERATORS
__ARITHMETIC(__ONE, +, __hadd) __ARITHMETIC(__ONE, -, __hsub)
__ARITHMETIC(__ONE, *, __hmul) __ARITHMETIC(__ONE, /, __hdiv)
__STEP(__ONE, ++, __hadd, __UNIT) __STEP(__ONE, --, __hsub, __UNIT)
__SIGNS(__ONE, __hneg)
__RELATION(__ONE, <, __hlt) __RELATION(__ONE, <=, __hle) __RELATION(__ONE, ==, __heq)
__RELATION(__ONE, >, __hgt) __RELATION(__ONE, >=, __hge) __RELATION(__ONE, !=, __hneu)
#endif

#ifndef __NO_PAIR_OPERATORS
__ARITHMETIC(__TWO, +, __hadd2) __ARITHMETIC(__TWO, -, __hsub2)
__ARITHMETIC(__TWO, *, __hmul2) __ARITHMETIC(__TWO, /, __h2div)
__STEP(__TWO, ++, __hadd2, __TWICE(__UNIT)) __STEP(__TWO, --, __hsub2, __TWICE(__UNIT))
__SIGNS(__TWO, __hneg2)
__RELATION(__TWO, <, __hblt2) __RELATION(__TWO, <=, __hble2) __RELATION(__TWO, ==, __hbeq2)
__RELATION(__TWO, >, __hbgt2) __RELATION(__TWO, >=, __hbge2)

// For CUDA both halves must differ, and for HIP either.
#ifdef __CHEVRONC_HIP_FLOAT16
__RELATION(__TWO, !=, !__hbeq2)
#else
__RELATION(__TWO, !=, __hbneu2)
#endif
#endif

#undef __ARITHMETIC
#undef __STEP
#undef __SIGNS
#undef __RELATION
#undef __UNIT
