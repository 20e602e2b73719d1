// The x86 intrinsics that every x86-64 processor has: MMX, SSE, SSE2 and the time-stamp counter.
#pragma once

#include <emmintrin.h>

__CHEVRONC_X86 unsigned long long __rdtsc(void) { return __builtin_ia32_rdtsc(); }
__CHEVRONC_X86 unsigned long long __rdtscp(unsigned *__processor) {
  unsigned __low, __high;
  __asm__ __volatile__("rdtscp" : "=a"(__low), "=d"(__high), "=c"(*__processor));
  return (unsigned long long)__high << 32 | __low;
}
#define _rdtsc __rdtsc
#define __pause _mm_pause
