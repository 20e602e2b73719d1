// The arithmetic of a format. See family.h.
//
// A float has over twice the digits of either format, so a sum, product or quotient that is rounded first to float is
// still correctly rounded.

// Each defines a function of single values and one of pairs. Without the PTX, they start with the statements that
// `shortcut` makes for ONE or TWO of the remaining arguments.
#define __UNARY(one, two, since, ptx, result, shortcut, ...)                    \
  __FUNCTION __ONE one(__ONE a) {                                               \
    __PTX_ONE(since, ptx __PTX_TYPE " %0, %1;", __H(a))                         \
    shortcut(ONE, __VA_ARGS__) return result;                                   \
  }                                                                             \
  __FUNCTION __TWO two(__TWO a) {                                               \
    __PTX_TWO(since, ptx __PTX_PAIR " %0, %1;", __R(a))                         \
    shortcut(TWO, __VA_ARGS__) return {one(a.x), one(a.y)};                     \
  }
#define __BINARY(one, two, since, ptx, result, shortcut, ...)                   \
  __FUNCTION __ONE one(__ONE a, __ONE b) {                                      \
    __PTX_ONE(since, ptx __PTX_TYPE " %0, %1, %2;", __H(a), __H(b))             \
    shortcut(ONE, __VA_ARGS__) return result;                                   \
  }                                                                             \
  __FUNCTION __TWO two(__TWO a, __TWO b) {                                      \
    __PTX_TWO(since, ptx __PTX_PAIR " %0, %1, %2;", __R(a), __R(b))             \
    shortcut(TWO, __VA_ARGS__) return {one(a.x, b.x), one(a.y, b.y)};           \
  }
#define __TERNARY(one, two, since, ptx, result, shortcut, ...)                  \
  __FUNCTION __ONE one(__ONE a, __ONE b, __ONE c) {                             \
    __PTX_ONE(since, ptx __PTX_TYPE " %0, %1, %2, %3;", __H(a), __H(b), __H(c)) \
    shortcut(ONE, __VA_ARGS__) return result;                                   \
  }                                                                             \
  __FUNCTION __TWO two(__TWO a, __TWO b, __TWO c) {                             \
    __PTX_TWO(since, ptx __PTX_PAIR " %0, %1, %2, %3;", __R(a), __R(b), __R(c)) \
    shortcut(TWO, __VA_ARGS__) return {one(a.x, b.x, c.x), one(a.y, b.y, c.y)}; \
  }
#define __NONE(...)
#define __ON_AMD(kind, ...) __AMD_##kind(__VA_ARGS__)

// Signs.
#define __WITH_BITS(bits) __FROM_BITS(__IS_NAN(a) ? __FORMAT::nan : bits)
__UNARY(__hneg, __hneg2, __BY_FORMAT(530, 800), "neg", __WITH_BITS(a.__x ^ __FORMAT::sign), __ON_AMD, -native(a))
__UNARY(__habs, __habs2, __BY_FORMAT(530, 800), "abs", __WITH_BITS(a.__x & __FORMAT::magnitude), __ON_AMD,
        __chevronc_amd_abs(native(a)))

// The lesser and the greater, with -0 below +0. A number beats a NaN, except in the `_nan` forms.
#define __RANK(value) (short(value.__x) ^ (short(value.__x) >> 15 & __FORMAT::magnitude))
#define __EXTREME(name, beats)                                                                                  \
  __BINARY(__h##name, __h##name##2, 800, #name,                                                                 \
           __FROM_BITS(__IS_NAN(b) ? (__IS_NAN(a) ? __FORMAT::nan : a.__x)                                      \
                       : (__IS_NAN(a) | (__RANK(b) beats __RANK(a))) ? b.__x : a.__x),                          \
           __ON_AMD, __chevronc_amd_##name(native(a), native(b)))                                               \
  __BINARY(__h##name##_nan, __h##name##2_nan, 800, #name ".NaN",                                                \
           (__IS_NAN(a) | __IS_NAN(b)) ? __FROM_BITS(__FORMAT::nan) : __h##name(a, b), __NONE, )
__EXTREME(min, <)
__EXTREME(max, >)

// Clamps to the range from +0 to 1. A NaN gives +0.
__CHEVRONC_HOST_DEVICE __ONE __chevronc_saturated(__ONE a) {
  return __FROM_BITS(a.__x > __FORMAT::infinity ? 0 : a.__x > __FORMAT::one ? __FORMAT::one : a.__x);
}

// `a * b + c` with one rounding. Copies of this in every caller would cost the CPU's general path more in compile time
// than they save, and the vectoriser inlines it all the same.
inline __host__ __device__ __attribute__((noinline, const)) unsigned short __NAME(__chevronc_fused_, )(
    unsigned short a, unsigned short b, unsigned short c) {
  return __FORMAT::narrow(__chevronc_to_odd(__chevronc_odd_multiply_add<__FORMAT::Product, __FORMAT::ProductBits>(
      __FORMAT::widen(a), __FORMAT::widen(b), __FORMAT::widen(c))));
}

__TERNARY(__hfma, __hfma2, __BY_FORMAT(530, 800), "fma.rn",
          __FROM_BITS(__NAME(__chevronc_fused_, )(a.__x, b.__x, c.__x)),
          __ON_AMD, __chevronc_amd_fma(native(a), native(b), native(c)))
__TERNARY(__hfma_sat, __hfma2_sat, __BY_FORMAT(530, __NEVER), "fma.rn.sat",
          __chevronc_saturated(__hfma(a, b, c)), __NONE, )
__TERNARY(__hfma_relu, __hfma2_relu, 800, "fma.rn.relu", __hmax_nan(__hfma(a, b, c), __FROM_BITS(0)), __NONE, )

// The same for complex numbers, whose real parts are the low halves.
__FUNCTION __TWO __hcmadd(__TWO a, __TWO b, __TWO c) {
  return __hfma2(__TWO(__hneg(a.y), a.y), __TWO(b.y, b.x), __hfma2(__TWO(a.x, a.x), b, c));
}

// Before sm_90, NVIDIA's only arithmetic for `bfloat16` is the fused one. `k` is its constant: 1 for a sum.
#if __BY_FORMAT(0, 1)
#define __BY_FMA_ONE(k, operands) \
  __PTX_ONE(800, "{.reg .b16 k; mov.b16 k, 0x" k "; fma.rn.bf16 %0, " operands ";}", __H(a), __H(b))
#define __BY_FMA_TWO(k, operands) \
  __PTX_TWO(800, "{.reg .b32 k; mov.b32 k, 0x" k k "; fma.rn.bf16x2 %0, " operands ";}", __R(a), __R(b))
#else
#define __BY_FMA_ONE(k, operands)
#define __BY_FMA_TWO(k, operands)
#endif

// A GPU may fuse a plain product with a sum, and never fuses the `_rn` forms.
#ifdef __chevronc__
#define __NEVER_FUSED _Pragma("clang fp contract(off)")
#else
#define __NEVER_FUSED
#endif
#define __PLAIN(kind, op, k, operands) __BY_FMA_##kind(k, operands) __AMD_##kind(native(a) op native(b))
#define __ROUNDED(kind, op, k, operands) __NEVER_FUSED __PLAIN(kind, op, k, operands)
#define __BASIC(name, op, k, operands)                                                                          \
  __BINARY(__h##name, __h##name##2, __BY_FORMAT(530, 900), #name, __NARROW(__WIDEN(a) op __WIDEN(b)),           \
           __PLAIN, op, k, operands)                                                                            \
  __BINARY(__h##name##_rn, __h##name##2_rn, __BY_FORMAT(530, 900), #name ".rn", __NARROW(__WIDEN(a) op __WIDEN(b)), \
           __ROUNDED, op, k, operands)                                                                          \
  __BINARY(__h##name##_sat, __h##name##2_sat, __BY_FORMAT(530, __NEVER), #name ".sat",                          \
           __chevronc_saturated(__h##name(a, b)), __NONE, )
__BASIC(add, +, "3f80", "%1, k, %2")
__BASIC(sub, -, "bf80", "%2, k, %1")
__BASIC(mul, *, "8000", "%1, %2, k")

__FUNCTION __ONE __hdiv(__ONE a, __ONE b) { return __NARROW(__WIDEN(a) / __WIDEN(b)); }
__FUNCTION __TWO __h2div(__TWO a, __TWO b) { return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)}; }

#undef __UNARY
#undef __BINARY
#undef __TERNARY
#undef __NONE
#undef __ON_AMD
#undef __WITH_BITS
#undef __RANK
#undef __EXTREME
#undef __BY_FMA_ONE
#undef __BY_FMA_TWO
#undef __NEVER_FUSED
#undef __PLAIN
#undef __ROUNDED
#undef __BASIC
