// The SSE intrinsics.
#pragma once

#include <chevronc/x86/floats.h>
#include <mm_malloc.h>
#include <mmintrin.h>

__CHEVRONC_FLOATS(__m128, float, int, ps, ss, 8388608.0f)
__CHEVRONC_SSE_INTEGERS(__m64, pi, pu)

// The instructions approximate these two, each processor in its own way. The exact values are within their bound.
__CHEVRONC_X86 __m128 _mm_rcp_ps(__m128 __a) { return 1.0f / __a; }
__CHEVRONC_X86 __m128 _mm_rsqrt_ps(__m128 __a) { return 1.0f / _mm_sqrt_ps(__a); }
__CHEVRONC_X86 __m128 _mm_rcp_ss(__m128 __a) { return _mm_move_ss(__a, _mm_rcp_ps(__a)); }
__CHEVRONC_X86 __m128 _mm_rsqrt_ss(__m128 __a) { return _mm_move_ss(__a, _mm_rsqrt_ps(__a)); }
__CHEVRONC_X86 __m128 _mm_sqrt_ss(__m128 __a) { return _mm_move_ss(__a, _mm_sqrt_ps(__a)); }

__CHEVRONC_SHUFFLE(__m128, _mm_unpacklo_ps, float, 0, 4, 1, 5)
__CHEVRONC_SHUFFLE(__m128, _mm_unpackhi_ps, float, 2, 6, 3, 7)
__CHEVRONC_SHUFFLE(__m128, _mm_movelh_ps, float, 0, 1, 4, 5)
__CHEVRONC_SHUFFLE(__m128, _mm_movehl_ps, float, 6, 7, 2, 3)

#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
#define _mm_shuffle_ps(a, b, mask)                                                                       \
  __builtin_shufflevector((__m128)(a), (__m128)(b), __CHEVRONC_PICK(mask, 0), __CHEVRONC_PICK(mask, 1),  \
                          4 + __CHEVRONC_PICK(mask, 2), 4 + __CHEVRONC_PICK(mask, 3))
#define _mm_shuffle_pi16(a, mask) \
  ((__m64)__builtin_shufflevector((__v4hi)(__m64)(a), (__v4hi)_mm_setzero_si64(), __CHEVRONC_PICKS(mask, 0)))

#define _MM_TRANSPOSE4_PS(a, b, c, d)                                                  \
  do {                                                                                 \
    __m128 __low_ab = _mm_unpacklo_ps(a, b), __high_ab = _mm_unpackhi_ps(a, b);        \
    __m128 __low_cd = _mm_unpacklo_ps(c, d), __high_cd = _mm_unpackhi_ps(c, d);        \
    (a) = _mm_movelh_ps(__low_ab, __low_cd), (b) = _mm_movehl_ps(__low_cd, __low_ab);  \
    (c) = _mm_movelh_ps(__high_ab, __high_cd), (d) = _mm_movehl_ps(__high_cd, __high_ab); \
  } while (0)

__CHEVRONC_X86 __m128 _mm_setr_ps(float __e0, float __e1, float __e2, float __e3) {
  return __extension__(__m128){__e0, __e1, __e2, __e3};
}
__CHEVRONC_X86 __m128 _mm_set_ps(float __e3, float __e2, float __e1, float __e0) {
  return _mm_setr_ps(__e0, __e1, __e2, __e3);
}
__CHEVRONC_X86 __m128 _mm_loadr_ps(const float *__from) {
  return _mm_set_ps(__from[0], __from[1], __from[2], __from[3]);
}
__CHEVRONC_X86 __m128 _mm_loadl_pi(__m128 __a, const __m64 *__from) { return __builtin_memcpy(&__a, __from, 8), __a; }
__CHEVRONC_X86 __m128 _mm_loadh_pi(__m128 __a, const __m64 *__from) {
  return _mm_movelh_ps(__a, _mm_loadl_pi(__a, __from));
}
__CHEVRONC_X86 void _mm_storer_ps(float *__to, __m128 __a) { _mm_store_ps(__to, _mm_shuffle_ps(__a, __a, 0x1b)); }
__CHEVRONC_X86 void _mm_storel_pi(__m64 *__to, __m128 __a) { __builtin_memcpy(__to, &__a, 8); }
__CHEVRONC_X86 void _mm_storeh_pi(__m64 *__to, __m128 __a) { _mm_storel_pi(__to, _mm_movehl_ps(__a, __a)); }
__CHEVRONC_X86 void _mm_stream_pi(__m64 *__to, __m64 __a) { *__to = __a; }

__CHEVRONC_X86 int _mm_extract_pi16(__m64 __a, int __lane) { return (unsigned short)((__v4hi)__a)[__lane & 3]; }
__CHEVRONC_X86 __m64 _mm_insert_pi16(__m64 __a, int __number, int __lane) {
  __v4hi __x = (__v4hi)__a;
  return __x[__lane & 3] = (short)__number, (__m64)__x;
}

__CHEVRONC_X86 float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
__CHEVRONC_X86 __m64 _mm_cvttps_pi32(__m128 __a) {
  return _mm_setr_pi32(_mm_cvttss_si32(__a), _mm_cvttss_si32(_mm_set_ss(__a[1])));
}
__CHEVRONC_X86 __m64 _mm_cvtps_pi32(__m128 __a) { return _mm_cvttps_pi32(__chevronc_round_ps(__a)); }
__CHEVRONC_X86 __m128 _mm_cvtpi32_ps(__m128 __a, __m64 __b) {
  return _mm_setr_ps((float)((__v2si)__b)[0], (float)((__v2si)__b)[1], __a[2], __a[3]);
}
__CHEVRONC_X86 __m128 _mm_cvtpi16_ps(__m64 __a) { return __builtin_convertvector((__v4hi)__a, __m128); }
__CHEVRONC_X86 __m64 _mm_cvtps_pi16(__m128 __a) {
  return _mm_packs_pi32(_mm_cvtps_pi32(__a), _mm_cvtps_pi32(_mm_movehl_ps(__a, __a)));
}
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss

enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
#define _mm_prefetch(address, hint) __builtin_prefetch(address, (hint) >> 2, (hint) & 3)

__CHEVRONC_X86 void _mm_sfence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
__CHEVRONC_X86 void _mm_pause(void) { __builtin_ia32_pause(); }

__CHEVRONC_X86 unsigned _mm_getcsr(void) {
  unsigned __bits;
  __asm__ __volatile__("stmxcsr %0" : "=m"(__bits));
  return __bits;
}
__CHEVRONC_X86 void _mm_setcsr(unsigned __bits) { __asm__ __volatile__("ldmxcsr %0" : : "m"(__bits) : "memory"); }

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))

#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))

#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))

#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

// As with gcc, it brings SSE2 along.
#include <emmintrin.h>
