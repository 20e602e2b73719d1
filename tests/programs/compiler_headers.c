// The headers that a compiler supplies, read as C. The expected output is gcc's.
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <math.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define FLOATING(P)                                                                                          \
  printf("%d %d %d %d %d %d %d %La %La %La %La\n", P##_MANT_DIG, P##_DIG, P##_DECIMAL_DIG, P##_MIN_EXP,      \
         P##_MAX_EXP, P##_MIN_10_EXP, P##_MAX_10_EXP, P##_EPSILON * 1.0L, P##_MIN * 1.0L, P##_TRUE_MIN * 1.0L, \
         P##_MAX * 1.0L)

struct pair {
  bool first;
  alignas(32) wchar_t second;
};

static double sum(int count, ...) {
  va_list numbers;
  va_start(numbers, count);
  double total = 0;
  while (count--) total += va_arg(numbers, double);
  va_end(numbers);
  return total;
}

int main(void) {
  FLOATING(FLT);
  FLOATING(DBL);
  FLOATING(LDBL);
  printf("%d %d %d %u %ld %lld %llu %d\n", CHAR_MIN, USHRT_MAX, INT_MIN, UINT_MAX, LONG_MAX, LLONG_MIN, ULLONG_MAX, PATH_MAX);
  printf("%zu %zu %zu %d\n", offsetof(struct pair, second), alignof(max_align_t), sizeof(ptrdiff_t), true and not false);
  printf("%d %d %d %d %d\n", not isnan(NAN), not isinf(HUGE_VAL), not signbit(-0.0f), not isnormal(1e-40f), not isnormal(1e-40));
  printf("%g %a %a\n", sum(2, 1.5, sqrt(4)), M_PI, M_2_SQRTPI);
  return 0;
}
