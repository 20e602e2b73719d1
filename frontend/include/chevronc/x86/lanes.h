// What the MMX, SSE and SSE2 headers share: the views of a register as lanes, and the integer instructions, which
// are the same for 64 and for 128 bits. An intrinsic is written as what its instruction computes, and LLVM finds the
// instruction again.
#pragma once

#define __CHEVRONC_X86 static __inline__ __attribute__((__always_inline__, __unused__))
#define __CHEVRONC_VECTOR(T, length) T __attribute__((__vector_size__((length) * sizeof(T))))

typedef __CHEVRONC_VECTOR(long long, 1) __m64;
typedef __CHEVRONC_VECTOR(float, 4) __m128;
typedef __CHEVRONC_VECTOR(double, 2) __m128d;
typedef __CHEVRONC_VECTOR(long long, 2) __m128i;

// gcc's names, which programs use too.
typedef __CHEVRONC_VECTOR(float, 4) __v4sf;
typedef __CHEVRONC_VECTOR(double, 2) __v2df;
typedef __CHEVRONC_VECTOR(char, 8) __v8qi;
typedef __CHEVRONC_VECTOR(short, 4) __v4hi;
typedef __CHEVRONC_VECTOR(int, 2) __v2si;
typedef __CHEVRONC_VECTOR(char, 16) __v16qi;
typedef __CHEVRONC_VECTOR(short, 8) __v8hi;
typedef __CHEVRONC_VECTOR(int, 4) __v4si;
typedef __CHEVRONC_VECTOR(long long, 2) __v2di;

// Of a register `R` as lanes of type `T`: their count, their vector, and as many of the type `W`.
#define __CHEVRONC_COUNT(R, T) (sizeof(R) / sizeof(T))
#define __CHEVRONC_LANES(R, T) __CHEVRONC_VECTOR(T, __CHEVRONC_COUNT(R, T))
#define __CHEVRONC_WIDE(R, T, W) __CHEVRONC_VECTOR(W, __CHEVRONC_COUNT(R, T))

// An intrinsic of two registers. The formula has their lanes as `__x` and `__y`, whose type is `__L`.
#define __CHEVRONC_BINARY(R, name, T, ...)    \
  __CHEVRONC_X86 R name(R __a, R __b) {       \
    typedef __CHEVRONC_LANES(R, T) __L;       \
    __L __x = (__L)__a, __y = (__L)__b;       \
    return (R)(__VA_ARGS__);                  \
  }

// The same, but computed in lanes of the wider type `W` and cut back.
#define __CHEVRONC_WIDENING(R, name, T, W, ...)                        \
  __CHEVRONC_X86 R name(R __a, R __b) {                                \
    typedef __CHEVRONC_LANES(R, T) __L;                                \
    typedef __CHEVRONC_WIDE(R, T, W) __W;                              \
    __W __x = __builtin_convertvector((__L)__a, __W);                  \
    __W __y = __builtin_convertvector((__L)__b, __W);                  \
    return (R) __builtin_convertvector(__VA_ARGS__, __L);              \
  }

#define __CHEVRONC_CLAMP(lanes, least, most)              \
  __extension__({                                         \
    __typeof__(lanes) __value = (lanes);                  \
    __value = __value > (most) ? (most) : __value;        \
    __value < (least) ? (least) : __value;                \
  })

// Both registers, with each lane saturated to the narrower type `N`.
#define __CHEVRONC_PACK(R, name, T, N, least, most)                                       \
  __CHEVRONC_X86 R name(R __a, R __b) {                                                   \
    typedef __CHEVRONC_VECTOR(T, __CHEVRONC_COUNT(R, N)) __Both;                          \
    __Both __both = (__Both)__CHEVRONC_JOIN_##R(__a, __b);                                \
    return (R) __builtin_convertvector(__CHEVRONC_CLAMP(__both, least, most), __CHEVRONC_LANES(R, N)); \
  }
#define __CHEVRONC_JOIN___m64(a, b) __builtin_shufflevector(a, b, 0, 1)
#define __CHEVRONC_JOIN___m128i(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3)

// A shift by a register, and by a number. A count of the lane's width or more shifts everything out.
#define __CHEVRONC_SHIFT(R, by_register, by_number, T, operator, too_far)                         \
  __CHEVRONC_X86 R by_register(R __a, R __b) {                                                    \
    __CHEVRONC_LANES(R, T) __x = (__CHEVRONC_LANES(R, T))__a;                                     \
    return (R)((unsigned long long)__b[0] < 8 * sizeof(T) ? __x operator(T) __b[0] : (too_far));  \
  }                                                                                               \
  __CHEVRONC_X86 R by_number(R __a, int __count) { return by_register(__a, __extension__(R){(unsigned)__count}); }
#define __CHEVRONC_LOGICAL_SHIFTS(R, suffix, T)                                \
  __CHEVRONC_SHIFT(R, _mm_sll_##suffix, _mm_slli_##suffix, T, <<, __x ^ __x)   \
  __CHEVRONC_SHIFT(R, _mm_srl_##suffix, _mm_srli_##suffix, T, >>, __x ^ __x)

#define __CHEVRONC_FOR_EACH_WIDTH(R, suffix, T, U)                \
  __CHEVRONC_BINARY(R, _mm_add_##suffix, U, __x + __y)            \
  __CHEVRONC_BINARY(R, _mm_sub_##suffix, U, __x - __y)            \
  __CHEVRONC_BINARY(R, _mm_cmpeq_##suffix, T, __x == __y)         \
  __CHEVRONC_BINARY(R, _mm_cmpgt_##suffix, T, __x > __y)

#define __CHEVRONC_SATURATING(R, suffix, T, W, least, most)                                   \
  __CHEVRONC_WIDENING(R, _mm_adds_##suffix, T, W, __CHEVRONC_CLAMP(__x + __y, least, most))   \
  __CHEVRONC_WIDENING(R, _mm_subs_##suffix, T, W, __CHEVRONC_CLAMP(__x - __y, least, most))

#define __CHEVRONC_BITWISE(R, suffix)                               \
  __CHEVRONC_BINARY(R, _mm_and_##suffix, int, __x & __y)            \
  __CHEVRONC_BINARY(R, _mm_andnot_##suffix, int, ~__x & __y)        \
  __CHEVRONC_BINARY(R, _mm_or_##suffix, int, __x | __y)             \
  __CHEVRONC_BINARY(R, _mm_xor_##suffix, int, __x ^ __y)

// The sign of each lane, as a bit.
#define __CHEVRONC_SIGNS(R, name, T)                                                  \
  __CHEVRONC_X86 int name(R __a) {                                                    \
    __CHEVRONC_LANES(R, T) __x = (__CHEVRONC_LANES(R, T))__a;                         \
    int __bits = 0;                                                                   \
    unsigned __lane;                                                                  \
    for (__lane = 0; __lane < __CHEVRONC_COUNT(R, T); ++__lane) __bits |= (__x[__lane] < 0) << __lane; \
    return __bits;                                                                    \
  }

// The product gathers the eight signs in its top byte.
__CHEVRONC_X86 int __chevronc_signs_of_bytes(unsigned long long __bytes) {
  return (int)((__bytes & 0x8080808080808080) * 0x0002040810204081 >> 56);
}

// The integer instructions of MMX. The names have `pi` and `pu` for 64 bits, and `epi` and `epu` for 128.
#define __CHEVRONC_MMX_INTEGERS(R, i, u)                                              \
  __CHEVRONC_FOR_EACH_WIDTH(R, i##8, signed char, unsigned char)                      \
  __CHEVRONC_FOR_EACH_WIDTH(R, i##16, short, unsigned short)                          \
  __CHEVRONC_FOR_EACH_WIDTH(R, i##32, int, unsigned)                                  \
  __CHEVRONC_SATURATING(R, i##8, signed char, short, -128, 127)                       \
  __CHEVRONC_SATURATING(R, u##8, unsigned char, short, 0, 255)                        \
  __CHEVRONC_SATURATING(R, i##16, short, int, -32768, 32767)                          \
  __CHEVRONC_SATURATING(R, u##16, unsigned short, int, 0, 65535)                      \
  __CHEVRONC_PACK(R, _mm_packs_##i##16, short, signed char, -128, 127)                \
  __CHEVRONC_PACK(R, _mm_packs_##i##32, int, short, -32768, 32767)                    \
  __CHEVRONC_LOGICAL_SHIFTS(R, i##16, unsigned short)                                 \
  __CHEVRONC_LOGICAL_SHIFTS(R, i##32, unsigned)                                       \
  __CHEVRONC_SHIFT(R, _mm_sra_##i##16, _mm_srai_##i##16, short, >>, __x >> 15)        \
  __CHEVRONC_SHIFT(R, _mm_sra_##i##32, _mm_srai_##i##32, int, >>, __x >> 31)          \
  __CHEVRONC_BINARY(R, _mm_mullo_##i##16, unsigned short, __x * __y)                  \
  __CHEVRONC_WIDENING(R, _mm_mulhi_##i##16, short, int, __x * __y >> 16)

// Those that SSE added.
#define __CHEVRONC_SSE_INTEGERS(R, i, u)                                              \
  __CHEVRONC_BINARY(R, _mm_max_##i##16, short, __x > __y ? __x : __y)                 \
  __CHEVRONC_BINARY(R, _mm_min_##i##16, short, __x < __y ? __x : __y)                 \
  __CHEVRONC_BINARY(R, _mm_max_##u##8, unsigned char, __x > __y ? __x : __y)          \
  __CHEVRONC_BINARY(R, _mm_min_##u##8, unsigned char, __x < __y ? __x : __y)          \
  __CHEVRONC_WIDENING(R, _mm_avg_##u##8, unsigned char, short, (__x + __y + 1) >> 1)  \
  __CHEVRONC_WIDENING(R, _mm_avg_##u##16, unsigned short, int, (__x + __y + 1) >> 1)  \
  __CHEVRONC_WIDENING(R, _mm_mulhi_##u##16, unsigned short, unsigned, __x * __y >> 16) \
  __CHEVRONC_X86 int _mm_movemask_##i##8(R __a) {                                     \
    int __low = __chevronc_signs_of_bytes(__a[0]);                                    \
    return sizeof(R) == 8 ? __low : __low | __chevronc_signs_of_bytes(__a[sizeof(R) / 16]) << 8; \
  }                                                                                   \
  __CHEVRONC_X86 R _mm_sad_##u##8(R __a, R __b) {                                     \
    typedef __CHEVRONC_LANES(R, unsigned char) __L;                                   \
    __L __distances = (__L)_mm_max_##u##8(__a, __b) - (__L)_mm_min_##u##8(__a, __b);  \
    R __sums = {0};                                                                   \
    unsigned __lane;                                                                  \
    for (__lane = 0; __lane < sizeof(R); ++__lane) __sums[__lane / 8] += __distances[__lane]; \
    return __sums;                                                                    \
  }

#define __CHEVRONC_SHUFFLE(R, name, T, ...) __CHEVRONC_BINARY(R, name, T, __builtin_shufflevector(__x, __y, __VA_ARGS__))

// `pmaddwd`: the sums of the products of neighbouring lanes.
#define __CHEVRONC_MULTIPLY_ADD(R, name, evens, odds)                                                        \
  __CHEVRONC_X86 R name(R __a, R __b) {                                                                      \
    typedef __CHEVRONC_LANES(R, short) __L;                                                                  \
    typedef __CHEVRONC_WIDE(R, short, unsigned) __W;                                                         \
    __W __products = __builtin_convertvector((__L)__a, __W) * __builtin_convertvector((__L)__b, __W);        \
    return (R)(__builtin_shufflevector(__products, __products, __CHEVRONC_LIST evens) +                      \
               __builtin_shufflevector(__products, __products, __CHEVRONC_LIST odds));                       \
  }
#define __CHEVRONC_LIST(...) __VA_ARGS__

// The index that two bits of an instruction's immediate operand give.
#define __CHEVRONC_PICK(mask, position) (((mask) >> 2 * (position)) & 3)
#define __CHEVRONC_PICKS(mask, first)                                                             \
  (first) + __CHEVRONC_PICK(mask, 0), (first) + __CHEVRONC_PICK(mask, 1),                         \
      (first) + __CHEVRONC_PICK(mask, 2), (first) + __CHEVRONC_PICK(mask, 3)
