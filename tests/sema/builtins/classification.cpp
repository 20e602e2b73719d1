// JUDGE: clang
// Classification and the quiet comparisons, in each format, folded or not.
#include <stdio.h>

template <class T> constexpr long describe(T x, T y) {
  const int answers[] = {
      __builtin_isnan(x),          __builtin_isinf(x),             __builtin_isfinite(x),
      __builtin_isnormal(x),       __builtin_issubnormal(x),       __builtin_iszero(x),
      __builtin_signbit(x) != 0,   __builtin_isinf_sign(x) + 1,    __builtin_fpclassify(0, 1, 2, 3, 4, x),
      __builtin_isless(x, y),      __builtin_islessequal(x, y),    __builtin_isgreater(x, 1),
      __builtin_isgreaterequal(x, y), __builtin_islessgreater(x, y), __builtin_isunordered(y, x),
      __builtin_isfpclass(x, 0x3c), __builtin_issignaling(x),
  };
  long digits = 1;
  for (int answer : answers) digits = digits * 10 + answer;
  return digits;
}

#define SHOW(x)                                         \
  {                                                     \
    constexpr auto number = x;                          \
    constexpr long folded = describe(number, T(1));     \
    volatile T copy = number;                           \
    printf("%ld %ld\n", folded, describe<T>(copy, 1));  \
  }
#define SHOW_ALL(Type, suffix, tiny)                                                   \
  {                                                                                    \
    using T = Type;                                                                    \
    SHOW(T(0)) SHOW(-T(0)) SHOW(T(1)) SHOW(T(-2)) SHOW(T(3)) SHOW(tiny) SHOW(-tiny)    \
    SHOW(__builtin_inf##suffix()) SHOW(-__builtin_huge_val##suffix())                  \
    SHOW(__builtin_nan##suffix("")) SHOW(-__builtin_nan##suffix("0x7")) SHOW(__builtin_nans##suffix("")) \
  }

int main() {
  SHOW_ALL(float, f, 1e-42f)
  SHOW_ALL(double, , 1e-310)
#ifndef WORDS_ONLY
  SHOW_ALL(long double, l, 1e-4940L)
#endif
}
