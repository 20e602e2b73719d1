// The mathematical functions of a format. See family.h.

#define __PAIRED(name) __FUNCTION __TWO h2##name(__TWO pair) { return {h##name(pair.x), h##name(pair.y)}; }

#define __WHOLE(name, ptx)                                                                      \
  __FUNCTION __ONE h##name(__ONE a) {                                                           \
    __PTX_ONE(__BY_FORMAT(0, 900), "cvt." ptx __PTX_TYPE __PTX_TYPE " %0, %1;", __H(a))         \
    return __NARROW(__builtin_##name##f(__WIDEN(a)));                                           \
  }                                                                                             \
  __PAIRED(name)
__WHOLE(floor, "rmi") __WHOLE(ceil, "rpi") __WHOLE(trunc, "rzi") __WHOLE(rint, "rni")

// NVIDIA's approximations of these three have digits to spare.
#ifdef __NVPTX__
#define __ALGEBRAIC(name, result)                                                   \
  __FUNCTION __ONE h##name(__ONE a) {                                               \
    float x = __WIDEN(a);                                                           \
    asm(#name __BY_FORMAT(".approx.ftz", ".approx") ".f32 %0, %0;" : "+f"(x));      \
    return __NARROW(x);                                                             \
  }                                                                                 \
  __PAIRED(name)
#else
#define __ALGEBRAIC(name, result)     \
  __FUNCTION __ONE h##name(__ONE a) { \
    const float x = __WIDEN(a);       \
    return __NARROW(result);          \
  }                                   \
  __PAIRED(name)
#endif
__ALGEBRAIC(sqrt, __builtin_sqrtf(x)) __ALGEBRAIC(rcp, 1 / x) __ALGEBRAIC(rsqrt, 1 / __builtin_sqrtf(x))

// A float's result is off by a few units at most, which matters only beside a midpoint of the format. There, for about
// one argument in a thousand, a double decides.
#define __ELEMENTARY(name)                                                                              \
  inline __host__ __device__ __attribute__((noinline)) float __NAME(__chevronc_exact_##name##_, )(float x) { \
    return __chevronc_to_odd(name(double(x)));                                                          \
  }                                                                                                     \
  __FUNCTION __ONE h##name(__ONE a) {                                                                   \
    const float x = __WIDEN(a), near = name##f(x), doubt = 1.0f / (1 << 21);                            \
    const unsigned short bits = __FORMAT::narrow(near * (1 - doubt));                                   \
    if (bits == __FORMAT::narrow(near * (1 + doubt))) return __FROM_BITS(bits);                         \
    return __NARROW(__NAME(__chevronc_exact_##name##_, )(x));                                           \
  }                                                                                                     \
  __PAIRED(name)
__ELEMENTARY(exp) __ELEMENTARY(exp2) __ELEMENTARY(exp10)
__ELEMENTARY(log) __ELEMENTARY(log2) __ELEMENTARY(log10)
__ELEMENTARY(sin) __ELEMENTARY(cos) __ELEMENTARY(tanh)

__FUNCTION __ONE htanh_approx(__ONE a) {
  __PTX_ONE(__BY_FORMAT(750, 900), "tanh.approx" __PTX_TYPE " %0, %1;", __H(a))
  return htanh(a);
}
__FUNCTION __TWO h2tanh_approx(__TWO a) {
  __PTX_TWO(__BY_FORMAT(750, 900), "tanh.approx" __PTX_PAIR " %0, %1;", __R(a))
  return h2tanh(a);
}

#undef __PAIRED
#undef __WHOLE
#undef __ALGEBRAIC
#undef __ELEMENTARY
