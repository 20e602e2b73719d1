// The instructions that SSE has for floats and SSE2 for doubles. `p` ends the names of those that work on every lane,
// and `s` of those that work on the first and keep the others.
#pragma once

#include <chevronc/x86/lanes.h>

#define __CHEVRONC_FLOAT_BINARY(R, T, name, p, s, ...)      \
  __CHEVRONC_BINARY(R, name##p, T, __VA_ARGS__)             \
  __CHEVRONC_X86 R name##s(R __a, R __b) { return _mm_move##s(__a, name##p(__a, __b)); }

#define __CHEVRONC_FLOAT_ARITHMETIC(R, T, name, p, s, operator)   \
  __CHEVRONC_BINARY(R, name##p, T, __x operator __y)              \
  __CHEVRONC_X86 R name##s(R __a, R __b) { return __a[0] = __a[0] operator __b[0], __a; }

#define __CHEVRONC_FLOAT_RELATION(R, T, name, p, s, operator)                                       \
  __CHEVRONC_FLOAT_BINARY(R, T, _mm_cmp##name, p, s, __x operator __y)                              \
  __CHEVRONC_X86 int _mm_comi##name##s(R __a, R __b) { return __a[0] operator __b[0]; }             \
  __CHEVRONC_X86 int _mm_ucomi##name##s(R __a, R __b) { return __a[0] operator __b[0]; }

#define __CHEVRONC_FLOAT_ORDER(R, T, name, p, s, operator)    \
  __CHEVRONC_FLOAT_RELATION(R, T, name, p, s, operator)       \
  __CHEVRONC_FLOAT_BINARY(R, T, _mm_cmpn##name, p, s, ~(__x operator __y))

// A conversion to an integer gives the least one for whatever is out of range.
#define __CHEVRONC_TO_INTEGER(R, T, name, s, I, least, rounded)                                    \
  __CHEVRONC_X86 I _mm_cvtt##s##_##name(R __a) {                                                   \
    return __a[0] >= (T)(least) && __a[0] < -(T)(least) ? (I)__a[0] : (least);                     \
  }                                                                                                \
  __CHEVRONC_X86 I _mm_cvt##s##_##name(R __a) { return _mm_cvtt##s##_##name(rounded(__a)); }       \
  __CHEVRONC_X86 R _mm_cvt##name##_##s(R __a, I __number) { return __a[0] = (T)__number, __a; }

// `Bits` is the integer of `T`'s size. Every `T` from `whole` up is an integer, so adding it rounds as MXCSR says.
#define __CHEVRONC_FLOATS(R, T, Bits, p, s, whole)                                                 \
  __CHEVRONC_X86 R _mm_move_##s(R __a, R __b) { return __a[0] = __b[0], __a; }                     \
  __CHEVRONC_FLOAT_ARITHMETIC(R, T, _mm_add, _##p, _##s, +)                                        \
  __CHEVRONC_FLOAT_ARITHMETIC(R, T, _mm_sub, _##p, _##s, -)                                        \
  __CHEVRONC_FLOAT_ARITHMETIC(R, T, _mm_mul, _##p, _##s, *)                                        \
  __CHEVRONC_FLOAT_ARITHMETIC(R, T, _mm_div, _##p, _##s, /)                                        \
  __CHEVRONC_FLOAT_BINARY(R, T, _mm_min, _##p, _##s, __x < __y ? __x : __y)                        \
  __CHEVRONC_FLOAT_BINARY(R, T, _mm_max, _##p, _##s, __x > __y ? __x : __y)                        \
  __CHEVRONC_FLOAT_RELATION(R, T, eq, _##p, _##s, ==)                                              \
  __CHEVRONC_FLOAT_RELATION(R, T, neq, _##p, _##s, !=)                                             \
  __CHEVRONC_FLOAT_ORDER(R, T, lt, _##p, _##s, <)                                                  \
  __CHEVRONC_FLOAT_ORDER(R, T, le, _##p, _##s, <=)                                                 \
  __CHEVRONC_FLOAT_ORDER(R, T, gt, _##p, _##s, >)                                                  \
  __CHEVRONC_FLOAT_ORDER(R, T, ge, _##p, _##s, >=)                                                 \
  __CHEVRONC_FLOAT_BINARY(R, T, _mm_cmpord, _##p, _##s, (__x == __x) & (__y == __y))               \
  __CHEVRONC_FLOAT_BINARY(R, T, _mm_cmpunord, _##p, _##s, (__x != __x) | (__y != __y))             \
  __CHEVRONC_BITWISE(R, p)                                                                         \
  __CHEVRONC_SIGNS(R, _mm_movemask_##p, Bits)                                                      \
  __CHEVRONC_X86 R _mm_sqrt_##p(R __a) { return __builtin_elementwise_sqrt(__a); }                 \
                                                                                                   \
  __CHEVRONC_X86 R _mm_setzero_##p(void) { return __extension__(R){0}; }                           \
  __CHEVRONC_X86 R _mm_undefined_##p(void) { return _mm_setzero_##p(); }                           \
  __CHEVRONC_X86 R _mm_set_##s(T __number) { return __extension__(R){__number}; }                  \
  __CHEVRONC_X86 R _mm_set1_##p(T __number) {                                                      \
    return __builtin_shuffle(_mm_set_##s(__number), (__CHEVRONC_LANES(R, Bits))_mm_setzero_##p()); \
  }                                                                                                \
  __CHEVRONC_X86 R _mm_set_##p##1(T __number) { return _mm_set1_##p(__number); }                   \
  __CHEVRONC_X86 R _mm_load_##p(const T *__from) { return *(const R *)__from; }                    \
  __CHEVRONC_X86 R _mm_loadu_##p(const T *__from) {                                                \
    R __a;                                                                                         \
    return __builtin_memcpy(&__a, __from, sizeof __a), __a;                                        \
  }                                                                                                \
  __CHEVRONC_X86 R _mm_load_##s(const T *__from) { return _mm_set_##s(*__from); }                  \
  __CHEVRONC_X86 R _mm_load1_##p(const T *__from) { return _mm_set1_##p(*__from); }                \
  __CHEVRONC_X86 R _mm_load_##p##1(const T *__from) { return _mm_set1_##p(*__from); }              \
  __CHEVRONC_X86 void _mm_store_##p(T *__to, R __a) { *(R *)__to = __a; }                          \
  __CHEVRONC_X86 void _mm_stream_##p(T *__to, R __a) { *(R *)__to = __a; }                         \
  __CHEVRONC_X86 void _mm_storeu_##p(T *__to, R __a) { __builtin_memcpy(__to, &__a, sizeof __a); } \
  __CHEVRONC_X86 void _mm_store_##s(T *__to, R __a) { *__to = __a[0]; }                            \
  __CHEVRONC_X86 void _mm_store1_##p(T *__to, R __a) { _mm_storeu_##p(__to, _mm_set1_##p(__a[0])); } \
  __CHEVRONC_X86 void _mm_store_##p##1(T *__to, R __a) { _mm_store1_##p(__to, __a); }              \
                                                                                                   \
  __CHEVRONC_X86 R __chevronc_round_##p(R __a) {                                                   \
    R __sign = _mm_and_##p(__a, _mm_set1_##p(-0.0)), __offset = _mm_or_##p(__sign, _mm_set1_##p(whole)); \
    return _mm_xor_##p(__a, __sign) < (whole) ? __a + __offset - __offset : __a;                   \
  }                                                                                                \
  __CHEVRONC_TO_INTEGER(R, T, si32, s, int, -__INT_MAX__ - 1, __chevronc_round_##p)                \
  __CHEVRONC_TO_INTEGER(R, T, si64, s, long long, -__LONG_LONG_MAX__ - 1, __chevronc_round_##p)
