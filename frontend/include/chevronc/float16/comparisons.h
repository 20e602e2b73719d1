// The comparisons of a format. See family.h.

// LLVM turns a comparison of two widened values into a GPU's 16-bit one. On pairs, the results are 1.0 or 0.0 in
// each half, or with `_mask` all ones or zeros, or with `b` in the name whether both are true.
#define __COMPARISON(name, ptx, holds)                                                                    \
  __FUNCTION bool __h##name(__ONE left, __ONE right) {                                                    \
    const float a = __WIDEN(left), b = __WIDEN(right);                                                    \
    return holds;                                                                                         \
  }                                                                                                       \
  __FUNCTION unsigned int __h##name##2_mask(__TWO a, __TWO b) {                                           \
    __PTX(__BY_FORMAT(530, 900), unsigned int, unsigned int, "=r", "set." ptx ".u32" __PTX_PAIR " %0, %1, %2;", \
          __R(a), __R(b))                                                                                 \
    return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u;                             \
  }                                                                                                       \
  __FUNCTION __TWO __h##name##2(__TWO a, __TWO b) {                                                       \
    __PTX_TWO(__BY_FORMAT(530, 900), "set." ptx __PTX_PAIR __PTX_PAIR " %0, %1, %2;", __R(a), __R(b))     \
    return {__ONE_IF(__h##name(a.x, b.x)), __ONE_IF(__h##name(a.y, b.y))};                                \
  }                                                                                                       \
  __FUNCTION bool __hb##name##2(__TWO a, __TWO b) { return __h##name##2_mask(a, b) == 0xffffffff; }
#define __ONE_IF(condition) __FROM_BITS((condition) * __FORMAT::one)

// A name that ends in `u` is true if the operands are unordered, and so is HIP's `__hne`.
__COMPARISON(eq, "eq", a == b) __COMPARISON(equ, "equ", !((a < b) | (a > b)))
__COMPARISON(lt, "lt", a < b) __COMPARISON(ltu, "ltu", !(a >= b))
__COMPARISON(le, "le", a <= b) __COMPARISON(leu, "leu", !(a > b))
__COMPARISON(gt, "gt", a > b) __COMPARISON(gtu, "gtu", !(a <= b))
__COMPARISON(ge, "ge", a >= b) __COMPARISON(geu, "geu", !(a < b))
__COMPARISON(neu, "neu", a != b)
#ifdef __CHEVRONC_HIP_FLOAT16
__COMPARISON(ne, "neu", a != b)
#else
__COMPARISON(ne, "ne", (a < b) | (a > b))
#endif

__FUNCTION bool __hisnan(__ONE a) { return __IS_NAN(a); }
__FUNCTION __TWO __hisnan2(__TWO a) { return __hneu2(a, a); }

#ifdef __CHEVRONC_HIP_FLOAT16
__FUNCTION bool __hisinf(__ONE a) { return (a.__x & __FORMAT::magnitude) == __FORMAT::infinity; }
__FUNCTION __TWO __hisinf2(__TWO a) { return {__ONE_IF(__hisinf(a.x)), __ONE_IF(__hisinf(a.y))}; }
#else
__FUNCTION int __hisinf(__ONE a) {
  return (a.__x == __FORMAT::infinity) - (a.__x == __FORMAT::sign + __FORMAT::infinity);
}
#endif

#undef __COMPARISON
#undef __ONE_IF
