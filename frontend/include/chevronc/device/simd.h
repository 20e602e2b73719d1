// SIMD in a word: arithmetic on the two halves or four bytes of an `unsigned int`, and dot products of such lanes.
#pragma once

#include <chevronc/vectors.h>

// Where the GPU is new enough, a function that starts with this line is that PTX, on up to three words.
#if defined(__NVPTX__) && defined(__CUDA_ARCH__)
#define __CHEVRONC_IN_PTX(since, text, a, b, c)       \
  if constexpr (__CUDA_ARCH__ >= since) {             \
    unsigned int word;                                \
    asm(text : "=r"(word) : "r"(a), "r"(b), "r"(c));  \
    return word;                                      \
  }
#else
#define __CHEVRONC_IN_PTX(since, text, a, b, c)
#endif

// The GPUs of AMD that have dot products of bytes.
#if defined(__AMDGCN__) && (defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__) ||  \
                            defined(__gfx942__) || defined(__gfx950__) || defined(__gfx1030__) || \
                            defined(__gfx1031__) || defined(__gfx1032__))
#define __CHEVRONC_HAS_AMD_DOT
__device__ int __chevronc_amd_sdot4(int, int, int, bool) asm("llvm.amdgcn.sdot4");
__device__ unsigned int __chevronc_amd_udot4(int, int, int, bool) asm("llvm.amdgcn.udot4");
#elif defined(__AMDGCN__) && (defined(__GFX11__) || defined(__gfx1200__) || defined(__gfx1201__))
#define __CHEVRONC_HAS_AMD_DOT
__device__ int __chevronc_amd_sudot4(bool, int, bool, int, int, bool) asm("llvm.amdgcn.sudot4");
__device__ unsigned int __chevronc_amd_udot4(int, int, int, bool) asm("llvm.amdgcn.udot4");
#define __chevronc_amd_sdot4(a, b, sum, clamps) __chevronc_amd_sudot4(true, a, true, b, sum, clamps)
#endif

template <class Lane> __CHEVRONC_HOST_DEVICE int __chevronc_lane(unsigned int word, int index) {
  return (Lane)(word >> 8 * sizeof(Lane) * index);
}

// The dot product of bytes, plus `sum`. It wraps around.
template <class Byte> __CHEVRONC_DEVICE unsigned int __chevronc_dot4(unsigned int a, unsigned int b, unsigned int sum) {
  if constexpr (Byte(-1) < 0) {
    __CHEVRONC_IN_PTX(610, "dp4a.s32.s32 %0, %1, %2, %3;", a, b, sum)
  } else {
    __CHEVRONC_IN_PTX(610, "dp4a.u32.u32 %0, %1, %2, %3;", a, b, sum)
  }
#ifdef __CHEVRONC_HAS_AMD_DOT
  return Byte(-1) < 0 ? __chevronc_amd_sdot4(a, b, sum, false) : __chevronc_amd_udot4(a, b, sum, false);
#else
  const auto product = [=](int index) { return __chevronc_lane<Byte>(a, index) * __chevronc_lane<Byte>(b, index); };
  return sum + product(0) + product(1) + product(2) + product(3);
#endif
}

#define __WORD(vector) __builtin_bit_cast(unsigned int, vector)
#define __FUNCTION __CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE

#ifdef __HIP__
template <class T> __CHEVRONC_DEVICE T __chevronc_accumulate(T sum, long long products, bool saturates) {
  const long long exact = sum + products, least = T(-1) < 0 ? -0x80000000LL : 0, greatest = least + 0xffffffffLL;
  return !saturates ? exact : exact < least ? least : exact > greatest ? greatest : exact;
}

// Of pairs, of bytes, and of the eight nibbles of two words.
#define __MIXED_DOTS(T, Pair, Bytes, Byte)                                                   \
  __FUNCTION T amd_mixed_dot(Pair a, Pair b, T sum, bool saturates) {                        \
    return __chevronc_accumulate(sum, (long long)a.x * b.x + (long long)a.y * b.y, saturates); \
  }                                                                                          \
  __FUNCTION T amd_mixed_dot(Bytes a, Bytes b, T sum, bool saturates) {                      \
    const T products = __chevronc_dot4<Byte>(__WORD(a), __WORD(b), saturates ? 0 : sum);     \
    return saturates ? __chevronc_accumulate(sum, products, true) : products;                \
  }                                                                                          \
  __FUNCTION T amd_mixed_dot(T a, T b, T sum, bool saturates) {                              \
    T products = 0;                                                                          \
    for (int shift = 0; shift < 32; shift += 4)                                              \
      products += ((T)((unsigned)a << shift) >> 28) * ((T)((unsigned)b << shift) >> 28);     \
    return __chevronc_accumulate(sum, products, saturates);                                  \
  }
__MIXED_DOTS(int, short2, char4, signed char)
__MIXED_DOTS(unsigned int, ushort2, uchar4, unsigned char)
#undef __MIXED_DOTS

#else
// Two halves of `a` times the low or the high two bytes of `b`.
#define __DOT2(T, Pair, Bytes, Half, Byte, type, part, first)                           \
  __FUNCTION T __dp2a_##part(T a, T b, T sum) {                                         \
    __CHEVRONC_IN_PTX(610, "dp2a." #part type type " %0, %1, %2, %3;", a, b, sum)       \
    return (unsigned int)sum + __chevronc_lane<Half>(a, 0) * __chevronc_lane<Byte>(b, first) + \
           __chevronc_lane<Half>(a, 1) * __chevronc_lane<Byte>(b, first + 1);           \
  }                                                                                     \
  __FUNCTION T __dp2a_##part(Pair a, Bytes b, T sum) { return __dp2a_##part((T)__WORD(a), (T)__WORD(b), sum); }
#define __DOTS(T, Pair, Bytes, Half, Byte, type)                                                         \
  __FUNCTION T __dp4a(T a, T b, T sum) { return __chevronc_dot4<Byte>(a, b, sum); }                      \
  __FUNCTION T __dp4a(Bytes a, Bytes b, T sum) { return __chevronc_dot4<Byte>(__WORD(a), __WORD(b), sum); } \
  __DOT2(T, Pair, Bytes, Half, Byte, type, lo, 0)                                                        \
  __DOT2(T, Pair, Bytes, Half, Byte, type, hi, 2)
__DOTS(int, short2, char4, short, signed char, ".s32")
__DOTS(unsigned int, ushort2, uchar4, unsigned short, unsigned char, ".u32")

enum class __chevronc_simd {
  add, subtract, add_saturated, subtract_saturated, distance, distance_saturated, average, average_down, min, max,
  eq, ne, lt, le, gt, ge
};

template <__chevronc_simd operation, class Lane> __CHEVRONC_HOST_DEVICE unsigned int __chevronc_in_lane(int a, int b) {
  using Is = __chevronc_simd;
  constexpr int mask = (1 << 8 * sizeof(Lane)) - 1, least = Lane(-1) < 0 ? ~(mask / 2) : 0;
  int result;
  if constexpr (operation == Is::add || operation == Is::add_saturated) result = a + b;
  if constexpr (operation == Is::subtract || operation == Is::subtract_saturated) result = a - b;
  if constexpr (operation == Is::distance || operation == Is::distance_saturated) result = a < b ? b - a : a - b;
  if constexpr (operation == Is::average) result = (a + b + (a + b >= 0)) >> 1;
  if constexpr (operation == Is::average_down) result = (a + b) >> 1;
  if constexpr (operation == Is::min) result = a < b ? a : b;
  if constexpr (operation == Is::max) result = a > b ? a : b;
  if constexpr (operation == Is::eq) result = a == b;
  if constexpr (operation == Is::ne) result = a != b;
  if constexpr (operation == Is::lt) result = a < b;
  if constexpr (operation == Is::le) result = a <= b;
  if constexpr (operation == Is::gt) result = a > b;
  if constexpr (operation == Is::ge) result = a >= b;
  if constexpr (operation == Is::add_saturated || operation == Is::subtract_saturated ||
                operation == Is::distance_saturated)
    result = result < least ? least : result > least + mask ? least + mask : result;
  return result & mask;
}

// The result's lanes from `index` up.
template <__chevronc_simd operation, class Lane, int index = 0>
__CHEVRONC_HOST_DEVICE unsigned int __chevronc_lanewise(unsigned int a, unsigned int b) {
  using Is = __chevronc_simd;
  constexpr bool is_signed = Lane(-1) < 0, is_byte = sizeof(Lane) == 1;
  if constexpr (operation == Is::distance && is_byte && !is_signed) {
    __CHEVRONC_IN_PTX(500, "vabsdiff4.u32.u32.u32 %0, %1, %2, %3;", a, b, 0)
  } else if constexpr (operation == Is::add && !is_byte) {
    __CHEVRONC_IN_PTX(900, "add.s16x2 %0, %1, %2;", a, b, 0)
  } else if constexpr (operation == Is::min && !is_byte && is_signed) {
    __CHEVRONC_IN_PTX(900, "min.s16x2 %0, %1, %2;", a, b, 0)
  } else if constexpr (operation == Is::max && !is_byte && is_signed) {
    __CHEVRONC_IN_PTX(900, "max.s16x2 %0, %1, %2;", a, b, 0)
  } else if constexpr (operation == Is::min && !is_byte) {
    __CHEVRONC_IN_PTX(900, "min.u16x2 %0, %1, %2;", a, b, 0)
  } else if constexpr (operation == Is::max && !is_byte) {
    __CHEVRONC_IN_PTX(900, "max.u16x2 %0, %1, %2;", a, b, 0)
  }

  // Without each lane's top bit, no carry crosses into the next lane.
  constexpr unsigned int tops = is_byte ? 0x80808080 : 0x80008000;
  if constexpr (operation == Is::add) return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
  else if constexpr (operation == Is::subtract) return ((a | tops) - (b & ~tops)) ^ ((a ^ ~b) & tops);
  else if constexpr (index * sizeof(Lane) == 4) return 0;
  else {
    const unsigned int lane =
        __chevronc_in_lane<operation, Lane>(__chevronc_lane<Lane>(a, index), __chevronc_lane<Lane>(b, index));
    return lane << 8 * sizeof(Lane) * index | __chevronc_lanewise<operation, Lane, index + 1>(a, b);
  }
}

#define __LANEWISE(operation, Lane, a, b) __chevronc_lanewise<__chevronc_simd::operation, Lane>(a, b)

// A name ends in the number of lanes.
#define __UNARY(name, operation)                                                                          \
  __FUNCTION unsigned int name##2(unsigned int a) { return __LANEWISE(operation, short, 0, a); }          \
  __FUNCTION unsigned int name##4(unsigned int a) { return __LANEWISE(operation, signed char, 0, a); }
#define __BINARY(name, operation, sign)                                                                          \
  __FUNCTION unsigned int name##2(unsigned int a, unsigned int b) { return __LANEWISE(operation, sign short, a, b); } \
  __FUNCTION unsigned int name##4(unsigned int a, unsigned int b) { return __LANEWISE(operation, sign char, a, b); }
#define __EACH_SIGN(name, operation) __BINARY(name##s, operation, signed) __BINARY(name##u, operation, unsigned)
__UNARY(__vabs, distance) __UNARY(__vabsss, distance_saturated)
__UNARY(__vneg, subtract) __UNARY(__vnegss, subtract_saturated)
__BINARY(__vadd, add, unsigned) __BINARY(__vsub, subtract, unsigned) __BINARY(__vhaddu, average_down, unsigned)
__BINARY(__vaddss, add_saturated, signed) __BINARY(__vsubss, subtract_saturated, signed)
__BINARY(__vaddus, add_saturated, unsigned) __BINARY(__vsubus, subtract_saturated, unsigned)
__EACH_SIGN(__vabsdiff, distance) __EACH_SIGN(__vavg, average) __EACH_SIGN(__vmin, min) __EACH_SIGN(__vmax, max)

// `__vset` puts 1 in a lane where the relation holds, and `__vcmp` sets all of its bits.
#define __COMPARISON(name, operation, sign)                                                                     \
  __BINARY(__vset##name, operation, sign)                                                                       \
  __FUNCTION unsigned int __vcmp##name##2(unsigned int a, unsigned int b) { return __vset##name##2(a, b) * 0xffff; } \
  __FUNCTION unsigned int __vcmp##name##4(unsigned int a, unsigned int b) { return __vset##name##4(a, b) * 0xff; }
#define __ORDER(name) __COMPARISON(name##s, name, signed) __COMPARISON(name##u, name, unsigned)
__COMPARISON(eq, eq, unsigned) __COMPARISON(ne, ne, unsigned) __ORDER(lt) __ORDER(le) __ORDER(gt) __ORDER(ge)

#define __SUM_OF_DISTANCES(sign)                                                 \
  __FUNCTION unsigned int __vsad##sign##2(unsigned int a, unsigned int b) {      \
    const unsigned int distances = __vabsdiff##sign##2(a, b);                    \
    return (distances & 0xffff) + (distances >> 16);                             \
  }                                                                              \
  __FUNCTION unsigned int __vsad##sign##4(unsigned int a, unsigned int b) {      \
    __CHEVRONC_IN_PTX(500, "vabsdiff4.u32." #sign "32." #sign "32.add %0, %1, %2, %3;", a, b, 0) \
    return __chevronc_dot4<unsigned char>(__vabsdiff##sign##4(a, b), 0x01010101, 0); \
  }
__SUM_OF_DISTANCES(s) __SUM_OF_DISTANCES(u)

// The DPX functions, for dynamic programming, which the host has too. ptxas makes one instruction of each.
#undef __FUNCTION
#define __FUNCTION __CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE

#define __WHOLE(operation, T, a, b) \
  ((__chevronc_simd::operation == __chevronc_simd::min) == (T(a) < T(b)) ? T(a) : T(b))
#define __WHOLE_SUM(T, a, b) ((unsigned int)a + b)
#define __LANEWISE_SUM(Lane, a, b) __LANEWISE(add, Lane, a, b)

#define __DPX(extreme, type, T, Lane, how)                                                          \
  __FUNCTION T __vi##extreme##3_##type(T a, T b, T c) {                                             \
    const T first = how(extreme, Lane, a, b);                                                       \
    return how(extreme, Lane, first, c);                                                            \
  }                                                                                                 \
  __FUNCTION T __viadd##extreme##_##type(T a, T b, T c) { return how(extreme, Lane, how##_SUM(Lane, a, b), c); }
#define __DPX_RELU(extreme, type, T, Lane, how)                                                     \
  __FUNCTION T __vi##extreme##_##type##_relu(T a, T b) {                                            \
    const T result = how(extreme, Lane, a, b);                                                      \
    return how(max, Lane, result, 0);                                                               \
  }                                                                                                 \
  __FUNCTION T __vi##extreme##3_##type##_relu(T a, T b, T c) {                                      \
    return __vi##extreme##_##type##_relu(how(extreme, Lane, a, b), c);                              \
  }                                                                                                 \
  __FUNCTION T __viadd##extreme##_##type##_relu(T a, T b, T c) {                                    \
    return __vi##extreme##_##type##_relu(how##_SUM(Lane, a, b), c);                                 \
  }

// These also tell whether the first operand was chosen.
#define __DPX_CHOICE(extreme, sign, T, Half)                                                                    \
  __FUNCTION T __vib##extreme##_##sign##32(T a, T b, bool *is_first) {                                          \
    const T result = __WHOLE(extreme, T, a, b);                                                                 \
    *is_first = result == a;                                                                                    \
    return result;                                                                                              \
  }                                                                                                             \
  __FUNCTION unsigned int __vib##extreme##_##sign##16x2(unsigned int a, unsigned int b, bool *high, bool *low) { \
    const unsigned int result = __LANEWISE(extreme, Half, a, b);                                                \
    *high = result >> 16 == a >> 16;                                                                            \
    *low = (result & 0xffff) == (a & 0xffff);                                                                   \
    return result;                                                                                              \
  }

#define __DPX_FAMILY(extreme)                                                                                  \
  __DPX(extreme, s32, int, int, __WHOLE) __DPX(extreme, u32, unsigned int, unsigned, __WHOLE)                  \
  __DPX(extreme, s16x2, unsigned int, short, __LANEWISE)                                                      \
  __DPX(extreme, u16x2, unsigned int, unsigned short, __LANEWISE)                                             \
  __DPX_RELU(extreme, s32, int, int, __WHOLE) __DPX_RELU(extreme, s16x2, unsigned int, short, __LANEWISE)      \
  __DPX_CHOICE(extreme, s, int, short) __DPX_CHOICE(extreme, u, unsigned, unsigned short)
__DPX_FAMILY(min)
__DPX_FAMILY(max)

#undef __DOT2
#undef __DOTS
#undef __LANEWISE
#undef __UNARY
#undef __BINARY
#undef __EACH_SIGN
#undef __COMPARISON
#undef __ORDER
#undef __SUM_OF_DISTANCES
#undef __WHOLE
#undef __WHOLE_SUM
#undef __LANEWISE_SUM
#undef __DPX
#undef __DPX_RELU
#undef __DPX_CHOICE
#undef __DPX_FAMILY
#endif

#undef __WORD
#undef __FUNCTION
#undef __CHEVRONC_IN_PTX
