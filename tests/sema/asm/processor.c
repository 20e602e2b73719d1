// The headers that are written in assembly: <cpuid.h>, and SSE's control register.
#include <cpuid.h>
#include <stdio.h>
#include <x86intrin.h>

int main(void) {
  unsigned a, b, c, d;
  int is_known = __get_cpuid(1, &a, &b, &c, &d);
  printf("%d %d %d\n", is_known, (d & bit_SSE2) != 0, __get_cpuid(0x7fffffff, &a, &b, &c, &d));

  volatile float half = 2.5f;
  int nearest = _mm_cvtss_si32(_mm_set_ss(half));
  printf("%d\n", nearest);
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  printf("%x %d %d\n", _MM_GET_ROUNDING_MODE(), _mm_cvtss_si32(_mm_set_ss(half)), _mm_cvtss_si32(_mm_set_ss(-half)));
}
