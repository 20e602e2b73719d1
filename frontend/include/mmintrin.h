// The MMX intrinsics. They use the SSE registers, so nothing needs emptying.
#pragma once

#include <chevronc/x86/lanes.h>

__CHEVRONC_X86 void _mm_empty(void) {}

__CHEVRONC_MMX_INTEGERS(__m64, pi, pu)
__CHEVRONC_BITWISE(__m64, si64)
__CHEVRONC_LOGICAL_SHIFTS(__m64, si64, unsigned long long)
__CHEVRONC_BINARY(__m64, _mm_add_si64, unsigned long long, __x + __y)
__CHEVRONC_BINARY(__m64, _mm_sub_si64, unsigned long long, __x - __y)
__CHEVRONC_PACK(__m64, _mm_packs_pu16, short, unsigned char, 0, 255)
__CHEVRONC_MULTIPLY_ADD(__m64, _mm_madd_pi16, (0, 2), (1, 3))

__CHEVRONC_SHUFFLE(__m64, _mm_unpacklo_pi8, char, 0, 8, 1, 9, 2, 10, 3, 11)
__CHEVRONC_SHUFFLE(__m64, _mm_unpackhi_pi8, char, 4, 12, 5, 13, 6, 14, 7, 15)
__CHEVRONC_SHUFFLE(__m64, _mm_unpacklo_pi16, short, 0, 4, 1, 5)
__CHEVRONC_SHUFFLE(__m64, _mm_unpackhi_pi16, short, 2, 6, 3, 7)
__CHEVRONC_SHUFFLE(__m64, _mm_unpacklo_pi32, int, 0, 2)
__CHEVRONC_SHUFFLE(__m64, _mm_unpackhi_pi32, int, 1, 3)

__CHEVRONC_X86 __m64 _mm_setr_pi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6,
    char __e7) {
  return (__m64) __extension__(__v8qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__CHEVRONC_X86 __m64 _mm_set_pi8(char __e7, char __e6, char __e5, char __e4, char __e3, char __e2, char __e1,
    char __e0) {
  return _mm_setr_pi8(__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7);
}
__CHEVRONC_X86 __m64 _mm_set1_pi8(char __number) { return (__m64)(__extension__(__v8qi){0} + __number); }
__CHEVRONC_X86 __m64 _mm_setr_pi16(short __e0, short __e1, short __e2, short __e3) {
  return (__m64) __extension__(__v4hi){__e0, __e1, __e2, __e3};
}
__CHEVRONC_X86 __m64 _mm_set_pi16(short __e3, short __e2, short __e1, short __e0) {
  return _mm_setr_pi16(__e0, __e1, __e2, __e3);
}
__CHEVRONC_X86 __m64 _mm_set1_pi16(short __number) { return (__m64)(__extension__(__v4hi){0} + __number); }
__CHEVRONC_X86 __m64 _mm_setr_pi32(int __e0, int __e1) {
  return (__m64) __extension__(__v2si){__e0, __e1};
}
__CHEVRONC_X86 __m64 _mm_set_pi32(int __e1, int __e0) {
  return _mm_setr_pi32(__e0, __e1);
}
__CHEVRONC_X86 __m64 _mm_set1_pi32(int __number) { return (__m64)(__extension__(__v2si){0} + __number); }

__CHEVRONC_X86 __m64 _mm_cvtsi64_m64(long long __number) { return (__m64)__number; }
__CHEVRONC_X86 __m64 _mm_cvtsi32_si64(int __number) { return _mm_setr_pi32(__number, 0); }
__CHEVRONC_X86 __m64 _mm_setzero_si64(void) { return _mm_cvtsi64_m64(0); }
__CHEVRONC_X86 long long _mm_cvtm64_si64(__m64 __a) { return __a[0]; }
__CHEVRONC_X86 int _mm_cvtsi64_si32(__m64 __a) { return (int)__a[0]; }
