// The SSE2 intrinsics.
#pragma once

#include <xmmintrin.h>

// The alignment of a pointer's type does not matter to the unaligned loads and stores.
typedef __m128i __m128i_u;

// ---- Doubles

__CHEVRONC_FLOATS(__m128d, double, long long, pd, sd, 4503599627370496.0)
__CHEVRONC_X86 __m128d _mm_sqrt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_sqrt_pd(__b)); }

__CHEVRONC_SHUFFLE(__m128d, _mm_unpacklo_pd, double, 0, 2)
__CHEVRONC_SHUFFLE(__m128d, _mm_unpackhi_pd, double, 1, 3)
#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))
#define _mm_shuffle_pd(a, b, mask) __builtin_shufflevector((__m128d)(a), (__m128d)(b), (mask) & 1, 2 + ((mask) >> 1 & 1))

__CHEVRONC_X86 __m128d _mm_setr_pd(double __e0, double __e1) { return __extension__(__m128d){__e0, __e1}; }
__CHEVRONC_X86 __m128d _mm_set_pd(double __e1, double __e0) { return _mm_setr_pd(__e0, __e1); }
__CHEVRONC_X86 __m128d _mm_loadr_pd(const double *__from) { return _mm_set_pd(__from[0], __from[1]); }
__CHEVRONC_X86 __m128d _mm_loadl_pd(__m128d __a, const double *__from) { return __a[0] = *__from, __a; }
__CHEVRONC_X86 __m128d _mm_loadh_pd(__m128d __a, const double *__from) { return __a[1] = *__from, __a; }
__CHEVRONC_X86 void _mm_storer_pd(double *__to, __m128d __a) { _mm_store_pd(__to, _mm_set_pd(__a[0], __a[1])); }
__CHEVRONC_X86 void _mm_storel_pd(double *__to, __m128d __a) { *__to = __a[0]; }
__CHEVRONC_X86 void _mm_storeh_pd(double *__to, __m128d __a) { *__to = __a[1]; }

// ---- Integers

__CHEVRONC_MMX_INTEGERS(__m128i, epi, epu)
__CHEVRONC_SSE_INTEGERS(__m128i, epi, epu)
__CHEVRONC_BITWISE(__m128i, si128)
__CHEVRONC_LOGICAL_SHIFTS(__m128i, epi64, unsigned long long)
__CHEVRONC_BINARY(__m128i, _mm_add_epi64, unsigned long long, __x + __y)
__CHEVRONC_BINARY(__m128i, _mm_sub_epi64, unsigned long long, __x - __y)
__CHEVRONC_BINARY(__m128i, _mm_mul_epu32, unsigned long long, (__x & 0xffffffff) * (__y & 0xffffffff))
__CHEVRONC_BINARY(__m64, _mm_mul_su32, unsigned long long, (__x & 0xffffffff) * (__y & 0xffffffff))
__CHEVRONC_BINARY(__m128i, _mm_cmplt_epi8, signed char, __x < __y)
__CHEVRONC_BINARY(__m128i, _mm_cmplt_epi16, short, __x < __y)
__CHEVRONC_BINARY(__m128i, _mm_cmplt_epi32, int, __x < __y)
__CHEVRONC_PACK(__m128i, _mm_packus_epi16, short, unsigned char, 0, 255)
__CHEVRONC_MULTIPLY_ADD(__m128i, _mm_madd_epi16, (0, 2, 4, 6), (1, 3, 5, 7))

__CHEVRONC_SHUFFLE(__m128i, _mm_unpacklo_epi8, char, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
__CHEVRONC_SHUFFLE(__m128i, _mm_unpackhi_epi8, char, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
__CHEVRONC_SHUFFLE(__m128i, _mm_unpacklo_epi16, short, 0, 8, 1, 9, 2, 10, 3, 11)
__CHEVRONC_SHUFFLE(__m128i, _mm_unpackhi_epi16, short, 4, 12, 5, 13, 6, 14, 7, 15)
__CHEVRONC_SHUFFLE(__m128i, _mm_unpacklo_epi32, int, 0, 4, 1, 5)
__CHEVRONC_SHUFFLE(__m128i, _mm_unpackhi_epi32, int, 2, 6, 3, 7)
__CHEVRONC_SHUFFLE(__m128i, _mm_unpacklo_epi64, long long, 0, 2)
__CHEVRONC_SHUFFLE(__m128i, _mm_unpackhi_epi64, long long, 1, 3)

__CHEVRONC_X86 __m128i _mm_setr_epi8(char __e0, char __e1, char __e2, char __e3, char __e4, char __e5, char __e6,
    char __e7, char __e8, char __e9, char __e10, char __e11, char __e12, char __e13, char __e14, char __e15) {
  return (__m128i) __extension__(__v16qi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11,
    __e12, __e13, __e14, __e15};
}
__CHEVRONC_X86 __m128i _mm_set_epi8(char __e15, char __e14, char __e13, char __e12, char __e11, char __e10, char __e9,
    char __e8, char __e7, char __e6, char __e5, char __e4, char __e3, char __e2, char __e1, char __e0) {
  return _mm_setr_epi8(__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7, __e8, __e9, __e10, __e11, __e12, __e13, __e14,
    __e15);
}
__CHEVRONC_X86 __m128i _mm_set1_epi8(char __number) { return (__m128i)(__extension__(__v16qi){0} + __number); }
__CHEVRONC_X86 __m128i _mm_setr_epi16(short __e0, short __e1, short __e2, short __e3, short __e4, short __e5,
    short __e6, short __e7) {
  return (__m128i) __extension__(__v8hi){__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7};
}
__CHEVRONC_X86 __m128i _mm_set_epi16(short __e7, short __e6, short __e5, short __e4, short __e3, short __e2,
    short __e1, short __e0) {
  return _mm_setr_epi16(__e0, __e1, __e2, __e3, __e4, __e5, __e6, __e7);
}
__CHEVRONC_X86 __m128i _mm_set1_epi16(short __number) { return (__m128i)(__extension__(__v8hi){0} + __number); }
__CHEVRONC_X86 __m128i _mm_setr_epi32(int __e0, int __e1, int __e2, int __e3) {
  return (__m128i) __extension__(__v4si){__e0, __e1, __e2, __e3};
}
__CHEVRONC_X86 __m128i _mm_set_epi32(int __e3, int __e2, int __e1, int __e0) {
  return _mm_setr_epi32(__e0, __e1, __e2, __e3);
}
__CHEVRONC_X86 __m128i _mm_set1_epi32(int __number) { return (__m128i)(__extension__(__v4si){0} + __number); }
__CHEVRONC_X86 __m128i _mm_set_epi64x(long long __e1, long long __e0) { return __extension__(__m128i){__e0, __e1}; }
__CHEVRONC_X86 __m128i _mm_set1_epi64x(long long __number) { return _mm_set_epi64x(__number, __number); }
__CHEVRONC_X86 __m128i _mm_set_epi64(__m64 __e1, __m64 __e0) { return _mm_set_epi64x(__e1[0], __e0[0]); }
__CHEVRONC_X86 __m128i _mm_setr_epi64(__m64 __e0, __m64 __e1) { return _mm_set_epi64(__e1, __e0); }
__CHEVRONC_X86 __m128i _mm_set1_epi64(__m64 __a) { return _mm_set_epi64(__a, __a); }
__CHEVRONC_X86 __m128i _mm_setzero_si128(void) { return _mm_set1_epi64x(0); }
__CHEVRONC_X86 __m128i _mm_undefined_si128(void) { return _mm_setzero_si128(); }

#define __CHEVRONC_PERMUTE(L, a, ...) \
  ((__m128i)__builtin_shufflevector((L)(__m128i)(a), (L)_mm_setzero_si128(), __VA_ARGS__))
#define _mm_shuffle_epi32(a, mask) __CHEVRONC_PERMUTE(__v4si, a, __CHEVRONC_PICKS(mask, 0))
#define _mm_shufflelo_epi16(a, mask) __CHEVRONC_PERMUTE(__v8hi, a, __CHEVRONC_PICKS(mask, 0), 4, 5, 6, 7)
#define _mm_shufflehi_epi16(a, mask) __CHEVRONC_PERMUTE(__v8hi, a, 0, 1, 2, 3, __CHEVRONC_PICKS(mask, 4))

// The 16 bytes from `first` on. Any that lies outside the register is zero.
#define __CHEVRONC_BYTE(index) ((unsigned)(index) < 16 ? (index) : 16)
#define __CHEVRONC_FOUR_BYTES(first) \
  __CHEVRONC_BYTE(first), __CHEVRONC_BYTE(first + 1), __CHEVRONC_BYTE(first + 2), __CHEVRONC_BYTE(first + 3)
#define __CHEVRONC_BYTES_FROM(a, first)                                                           \
  __CHEVRONC_PERMUTE(__v16qi, a, __CHEVRONC_FOUR_BYTES(first), __CHEVRONC_FOUR_BYTES(first + 4),  \
                     __CHEVRONC_FOUR_BYTES(first + 8), __CHEVRONC_FOUR_BYTES(first + 12))
#define _mm_srli_si128(a, count) __CHEVRONC_BYTES_FROM(a, (int)(count))
#define _mm_slli_si128(a, count) __CHEVRONC_BYTES_FROM(a, -(int)(count))
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_bslli_si128 _mm_slli_si128

__CHEVRONC_X86 int _mm_extract_epi16(__m128i __a, int __lane) { return (unsigned short)((__v8hi)__a)[__lane & 7]; }
__CHEVRONC_X86 __m128i _mm_insert_epi16(__m128i __a, int __number, int __lane) {
  __v8hi __x = (__v8hi)__a;
  return __x[__lane & 7] = (short)__number, (__m128i)__x;
}

// The first bytes of a register, at any alignment. A load clears the rest.
#define __CHEVRONC_MOVE_BYTES(load, store, Object, size)                                             \
  __CHEVRONC_X86 __m128i load(const Object *__from) {                                                \
    __m128i __a = _mm_setzero_si128();                                                               \
    return __builtin_memcpy(&__a, __from, size), __a;                                                \
  }                                                                                                  \
  __CHEVRONC_X86 void store(Object *__to, __m128i __a) { __builtin_memcpy(__to, &__a, size); }
__CHEVRONC_MOVE_BYTES(_mm_loadu_si128, _mm_storeu_si128, __m128i, 16)
__CHEVRONC_MOVE_BYTES(_mm_loadl_epi64, _mm_storel_epi64, __m128i, 8)
__CHEVRONC_MOVE_BYTES(_mm_loadu_si64, _mm_storeu_si64, void, 8)
__CHEVRONC_MOVE_BYTES(_mm_loadu_si32, _mm_storeu_si32, void, 4)
__CHEVRONC_MOVE_BYTES(_mm_loadu_si16, _mm_storeu_si16, void, 2)

__CHEVRONC_X86 __m128i _mm_load_si128(const __m128i *__from) { return *__from; }
__CHEVRONC_X86 void _mm_store_si128(__m128i *__to, __m128i __a) { *__to = __a; }
__CHEVRONC_X86 void _mm_stream_si128(__m128i *__to, __m128i __a) { *__to = __a; }
__CHEVRONC_X86 void _mm_stream_si32(int *__to, int __number) { *__to = __number; }
__CHEVRONC_X86 void _mm_stream_si64(long long *__to, long long __number) { *__to = __number; }
__CHEVRONC_X86 void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__to) {
  int __lane;
  for (__lane = 0; __lane < 16; ++__lane)
    if (((__v16qi)__mask)[__lane] & 0x80) __to[__lane] = ((__v16qi)__a)[__lane];
}

// ---- Conversions

#define __CHEVRONC_CAST(From, name, To) __CHEVRONC_X86 To name(From __a) { return (To)__a; }
__CHEVRONC_CAST(__m128, _mm_castps_pd, __m128d)
__CHEVRONC_CAST(__m128, _mm_castps_si128, __m128i)
__CHEVRONC_CAST(__m128d, _mm_castpd_ps, __m128)
__CHEVRONC_CAST(__m128d, _mm_castpd_si128, __m128i)
__CHEVRONC_CAST(__m128i, _mm_castsi128_ps, __m128)
__CHEVRONC_CAST(__m128i, _mm_castsi128_pd, __m128d)

__CHEVRONC_X86 __m128i _mm_cvtsi32_si128(int __number) { return _mm_setr_epi32(__number, 0, 0, 0); }
__CHEVRONC_X86 __m128i _mm_cvtsi64_si128(long long __number) { return _mm_set_epi64x(0, __number); }
__CHEVRONC_X86 int _mm_cvtsi128_si32(__m128i __a) { return ((__v4si)__a)[0]; }
__CHEVRONC_X86 long long _mm_cvtsi128_si64(__m128i __a) { return __a[0]; }
__CHEVRONC_X86 __m128i _mm_move_epi64(__m128i __a) { return _mm_cvtsi64_si128(__a[0]); }
__CHEVRONC_X86 __m128i _mm_movpi64_epi64(__m64 __a) { return _mm_cvtsi64_si128(__a[0]); }
__CHEVRONC_X86 __m64 _mm_movepi64_pi64(__m128i __a) { return (__m64)__a[0]; }
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64

__CHEVRONC_X86 double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
__CHEVRONC_X86 __m128 _mm_cvtsd_ss(__m128 __a, __m128d __b) { return __a[0] = (float)__b[0], __a; }
__CHEVRONC_X86 __m128d _mm_cvtss_sd(__m128d __a, __m128 __b) { return __a[0] = __b[0], __a; }
__CHEVRONC_X86 __m128 _mm_cvtpd_ps(__m128d __a) { return _mm_setr_ps((float)__a[0], (float)__a[1], 0, 0); }
__CHEVRONC_X86 __m128d _mm_cvtps_pd(__m128 __a) { return _mm_setr_pd(__a[0], __a[1]); }
__CHEVRONC_X86 __m128 _mm_cvtepi32_ps(__m128i __a) { return __builtin_convertvector((__v4si)__a, __m128); }
__CHEVRONC_X86 __m128d _mm_cvtpi32_pd(__m64 __a) { return __builtin_convertvector((__v2si)__a, __m128d); }
__CHEVRONC_X86 __m128d _mm_cvtepi32_pd(__m128i __a) { return _mm_cvtpi32_pd(_mm_movepi64_pi64(__a)); }

// The least integer stands for whatever is out of range.
__CHEVRONC_X86 __m128i _mm_cvttps_epi32(__m128 __a) {
  const float __least = -2147483648.0f;
  return (__m128i) __builtin_convertvector((__a >= __least) & (__a < -__least) ? __a : __least, __v4si);
}
__CHEVRONC_X86 __m64 _mm_cvttpd_pi32(__m128d __a) {
  return _mm_setr_pi32(_mm_cvttsd_si32(__a), _mm_cvttsd_si32(_mm_set_sd(__a[1])));
}
__CHEVRONC_X86 __m128i _mm_cvttpd_epi32(__m128d __a) { return _mm_movpi64_epi64(_mm_cvttpd_pi32(__a)); }
__CHEVRONC_X86 __m128i _mm_cvtps_epi32(__m128 __a) { return _mm_cvttps_epi32(__chevronc_round_ps(__a)); }
__CHEVRONC_X86 __m128i _mm_cvtpd_epi32(__m128d __a) { return _mm_cvttpd_epi32(__chevronc_round_pd(__a)); }
__CHEVRONC_X86 __m64 _mm_cvtpd_pi32(__m128d __a) { return _mm_cvttpd_pi32(__chevronc_round_pd(__a)); }

// ---- Memory order

__CHEVRONC_X86 void _mm_mfence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
__CHEVRONC_X86 void _mm_lfence(void) { __asm__ __volatile__("lfence" : : : "memory"); }
__CHEVRONC_X86 void _mm_clflush(const void *__line) { __asm__ __volatile__("clflush (%0)" : : "r"(__line) : "memory"); }
