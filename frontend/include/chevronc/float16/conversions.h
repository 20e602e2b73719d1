// The conversions of a format, and the functions that make pairs and take them apart. See family.h.

// Bits.
__CHEVRONC_HOST_DEVICE short __NAME(__, _as_short)(__ONE value) { return value.__x; }
__CHEVRONC_HOST_DEVICE unsigned short __NAME(__, _as_ushort)(__ONE value) { return value.__x; }
__CHEVRONC_HOST_DEVICE __ONE __NAME(__short_as_, )(short bits) { return __FROM_BITS(bits); }
__CHEVRONC_HOST_DEVICE __ONE __NAME(__ushort_as_, )(unsigned short bits) { return __FROM_BITS(bits); }

// Floats. NVIDIA gives one float for every NaN of `half`, and only moves the bits of a `bfloat16`.
__CHEVRONC_HOST_DEVICE float __NAME(__, 2float)(__ONE value) {
  const float wide = __WIDEN(value);
#if __BY_FORMAT(1, 0) && !defined(__NVPTX__) && !defined(__AMDGCN__)
  if (__IS_NAN(value)) return __builtin_bit_cast(float, 0x7fffffff);
#endif
  return wide;
}
__CHEVRONC_HOST_DEVICE __ONE __NAME(__float2, )(float value) { return __NARROW(value); }
__CHEVRONC_HOST_DEVICE __ONE __NAME(__double2, )(double value) {
  __PTX_ONE(__BY_FORMAT(0, 900), "cvt.rn" __PTX_TYPE ".f64 %0, %1;", "d"(value))
  return __NARROW(__chevronc_to_odd(value));
}

// An integer that a float cannot hold is far beyond the range of `half`, so it needs no care there.
#define __FROM(name, T, ptx, input, wide, rounding, ptx_rounding, since)                                  \
  __CHEVRONC_HOST_DEVICE __ONE __NAME(__##name##2, _##rounding)(T value) {                                          \
    __PTX_ONE(__BY_FORMAT(0, since), "cvt." ptx_rounding __PTX_TYPE ptx " %0, %1;", input(value))         \
    return __FROM_BITS((__chevronc_round16<__FORMAT, __chevronc_rounding::rounding>(wide(value))));       \
  }
#define __FROM_EACH_WAY(name, T, ptx, input, wide, since)                                                 \
  __FROM(name, T, ptx, input, wide, rn, "rn", since) __FROM(name, T, ptx, input, wide, rz, "rz", since)   \
  __FROM(name, T, ptx, input, wide, ru, "rp", 900) __FROM(name, T, ptx, input, wide, rd, "rm", 900)
__FROM_EACH_WAY(float, float, ".f32", "f", float, 800)

#define __TO(name, T, ptx, output, rounding, ptx_rounding, whole)                                         \
  __CHEVRONC_HOST_DEVICE T __NAME(__, 2##name##_##rounding)(__ONE value) {                                          \
    __PTX(__BY_FORMAT(0, 900), T, T, output, "cvt." ptx_rounding ptx __PTX_TYPE " %0, %1;", __H(value))   \
    return __chevronc_float16_to_integer<T>(whole(__WIDEN(value)));                                       \
  }
#define __INTEGER(name, T, ptx, letter)                                                                 \
  __FROM_EACH_WAY(name, T, ptx, letter, __BY_FORMAT(float, __chevronc_to_odd), 900)                     \
  __TO(name, T, ptx, "=" letter, rn, "rni", __builtin_rintf)                                            \
  __TO(name, T, ptx, "=" letter, rz, "rzi", float)                                                      \
  __TO(name, T, ptx, "=" letter, ru, "rpi", __builtin_ceilf)                                            \
  __TO(name, T, ptx, "=" letter, rd, "rmi", __builtin_floorf)
__INTEGER(short, short, ".s16", "h") __INTEGER(ushort, unsigned short, ".u16", "h")
__INTEGER(int, int, ".s32", "r") __INTEGER(uint, unsigned int, ".u32", "r")
__INTEGER(ll, long long, ".s64", "l") __INTEGER(ull, unsigned long long, ".u64", "l")

__CHEVRONC_HOST_DEVICE signed char __NAME(__, 2char_rz)(__ONE value) {
  const short whole = __NAME(__, 2short_rz)(value);
  return whole < -128 ? -128 : whole > 127 ? 127 : whole;
}
__CHEVRONC_HOST_DEVICE unsigned char __NAME(__, 2uchar_rz)(__ONE value) {
  const unsigned short whole = __NAME(__, 2ushort_rz)(value);
  return whole > 255 ? 255 : whole;
}

// Pairs.
__FUNCTION __TWO __NAME(__floats2, 2_rn)(float x, float y) {
  __PTX_TWO(800, "cvt.rn" __PTX_PAIR ".f32 %0, %2, %1;", "f"(x), "f"(y))
  return {__NARROW(x), __NARROW(y)};
}
__FUNCTION __TWO __NAME(__float2, 2_rn)(float both) { return __NAME(__floats2, 2_rn)(both, both); }
__FUNCTION __TWO __NAME(__float22, 2_rn)(float2 pair) { return __NAME(__floats2, 2_rn)(pair.x, pair.y); }
__FUNCTION float __low2float(__TWO pair) { return __NAME(__, 2float)(pair.x); }
__FUNCTION float __high2float(__TWO pair) { return __NAME(__, 2float)(pair.y); }
__FUNCTION float2 __NAME(__, 22float2)(__TWO pair) { return make_float2(__low2float(pair), __high2float(pair)); }

__FUNCTION __TWO __NAME(make_, 2)(__ONE x, __ONE y) { return {x, y}; }
__FUNCTION __TWO __NAME(__halves2, 2)(__ONE x, __ONE y) { return {x, y}; }
__FUNCTION __TWO __TWICE(__ONE both) { return {both, both}; }
__FUNCTION __ONE __NAME(__low2, )(__TWO pair) { return pair.x; }
__FUNCTION __ONE __NAME(__high2, )(__TWO pair) { return pair.y; }
__FUNCTION __TWO __NAME(__low2, 2)(__TWO pair) { return {pair.x, pair.x}; }
__FUNCTION __TWO __NAME(__high2, 2)(__TWO pair) { return {pair.y, pair.y}; }
__FUNCTION __TWO __NAME(__lows2, 2)(__TWO a, __TWO b) { return {a.x, b.x}; }
__FUNCTION __TWO __NAME(__highs2, 2)(__TWO a, __TWO b) { return {a.y, b.y}; }
__FUNCTION __TWO __lowhigh2highlow(__TWO pair) { return {pair.y, pair.x}; }

#undef __FROM
#undef __FROM_EACH_WAY
#undef __TO
#undef __INTEGER
