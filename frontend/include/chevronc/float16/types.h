// A 16-bit floating-point type and its pair. This file is included once for each format, which first defines:
//
//   __ONE, __TWO, __RAW    the type, the pair, and the struct of the type's bits
//   __FORMAT               a `__chevronc_format16`
//   __NAME(before, after)  the type's name within that of a function, such as __float2half_rn
//   __TWICE                the function that makes a pair of one value
//
// A float has over twice the digits of either format, so an operation done in float is still correctly rounded.

struct __RAW { unsigned short x; };

struct __ONE {
  unsigned short __x;

  __ONE() = default;
  constexpr __ONE(__RAW raw) : __x(raw.x) {}
  template <class T, class = typename __chevronc_number<T>::type>
  __CHEVRONC_HOST_DEVICE __ONE(T value) : __x(__FORMAT::narrow(value)) {}

  __CHEVRONC_HOST_DEVICE operator float() const { return __FORMAT::widen(__x); }
  constexpr operator __RAW() const { return __RAW{__x}; }

  __CHEVRONC_HOST_DEVICE __ONE operator+() const { return *this; }
  __CHEVRONC_HOST_DEVICE __ONE operator-() const { return __RAW{(unsigned short)(__x ^ __FORMAT::sign_bit)}; }
};

struct alignas(4) __TWO {
  __ONE x, y;

  __TWO() = default;
  constexpr __TWO(__ONE x, __ONE y) : x(x), y(y) {}

  __CHEVRONC_HOST_DEVICE __TWO operator+() const { return *this; }
  __CHEVRONC_HOST_DEVICE __TWO operator-() const { return {-x, -y}; }
};

#define __FUNCTION __CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE

// Arithmetic. The name of a function on pairs ends in 2.
#define __BINARY(name, result)                                    \
  __FUNCTION __ONE name(__ONE a, __ONE b) { return result; }      \
  __FUNCTION __TWO name##2(__TWO a, __TWO b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define __ARITHMETIC(name, op, op_assign)                                                             \
  __BINARY(name, float(a) op float(b))                                                                \
  __CHEVRONC_HOST_DEVICE __ONE operator op(__ONE a, __ONE b) { return name(a, b); }                   \
  __CHEVRONC_HOST_DEVICE __TWO operator op(__TWO a, __TWO b) { return name##2(a, b); }                \
  __CHEVRONC_HOST_DEVICE __ONE &operator op_assign(__ONE &a, __ONE b) { return a = name(a, b); }      \
  __CHEVRONC_HOST_DEVICE __TWO &operator op_assign(__TWO &a, __TWO b) { return a = name##2(a, b); }
__ARITHMETIC(__hadd, +, +=)
__ARITHMETIC(__hsub, -, -=)
__ARITHMETIC(__hmul, *, *=)
__ARITHMETIC(__hdiv, /, /=)
__BINARY(__hmin, fminf(a, b))
__BINARY(__hmax, fmaxf(a, b))

__FUNCTION __TWO __h2div(__TWO a, __TWO b) { return a / b; }
__FUNCTION __ONE __hneg(__ONE a) { return -a; }
__FUNCTION __TWO __hneg2(__TWO a) { return -a; }
__FUNCTION __ONE __habs(__ONE a) { return a.__x & __FORMAT::sign_bit ? -a : a; }
__FUNCTION __TWO __habs2(__TWO a) { return {__habs(a.x), __habs(a.y)}; }
__FUNCTION __ONE __hfma(__ONE a, __ONE b, __ONE c) { return __RAW{__FORMAT::multiply_add(a, b, c)}; }
__FUNCTION __TWO __hfma2(__TWO a, __TWO b, __TWO c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }

#define __MATH(name, result)                                             \
  __FUNCTION __ONE h##name(__ONE value) { float x = value; return result; } \
  __FUNCTION __TWO h2##name(__TWO pair) { return {h##name(pair.x), h##name(pair.y)}; }
__MATH(sqrt, sqrtf(x)) __MATH(rsqrt, 1 / sqrtf(x)) __MATH(rcp, 1 / x)
__MATH(exp, expf(x)) __MATH(exp2, exp2f(x)) __MATH(exp10, exp10f(x))
__MATH(log, logf(x)) __MATH(log2, log2f(x)) __MATH(log10, log10f(x))
__MATH(sin, sinf(x)) __MATH(cos, cosf(x)) __MATH(tanh, tanhf(x))
__MATH(floor, floorf(x)) __MATH(ceil, ceilf(x)) __MATH(trunc, truncf(x)) __MATH(rint, rintf(x))

// Comparisons. The functions are all false for a NaN, `__hne` too; on pairs they give ones and zeros, or with `b` in
// the name whether both are true.
#define __COMPARISON(name, op)                                                                           \
  __CHEVRONC_HOST_DEVICE bool operator op(__ONE a, __ONE b) { return float(a) op float(b); }             \
  __FUNCTION bool __h##name(__ONE a, __ONE b) { return a op b && !isunordered(float(a), float(b)); }     \
  __FUNCTION __TWO __h##name##2(__TWO a, __TWO b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
  __FUNCTION bool __hb##name##2(__TWO a, __TWO b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
__COMPARISON(eq, ==) __COMPARISON(ne, !=) __COMPARISON(lt, <)
__COMPARISON(le, <=) __COMPARISON(gt, >) __COMPARISON(ge, >=)

__CHEVRONC_HOST_DEVICE bool operator==(__TWO a, __TWO b) { return __hbeq2(a, b); }
__FUNCTION bool __hisnan(__ONE a) { return a != a; }
__FUNCTION int __hisinf(__ONE a) { return (float(a) == INFINITY) - (float(a) == -INFINITY); }

// Conversions.
__FUNCTION float __NAME(__, 2float)(__ONE value) { return value; }
__FUNCTION __ONE __NAME(__float2, )(float value) { return value; }
__FUNCTION __ONE __NAME(__double2, )(double value) { return value; }
__FUNCTION short __NAME(__, _as_short)(__ONE value) { return value.__x; }
__FUNCTION unsigned short __NAME(__, _as_ushort)(__ONE value) { return value.__x; }
__FUNCTION __ONE __NAME(__short_as_, )(short bits) { return __RAW{(unsigned short)bits}; }
__FUNCTION __ONE __NAME(__ushort_as_, )(unsigned short bits) { return __RAW{bits}; }

#define __FROM(name, T, suffix, rounding)              \
  __FUNCTION __ONE __NAME(__##name##2, suffix)(T value) { \
    return __RAW{__FORMAT::narrow(value, __chevronc_rounding::rounding)}; \
  }
#define __FROM_EACH_WAY(name, T) \
  __FROM(name, T, _rn, nearest) __FROM(name, T, _rz, zero) __FROM(name, T, _ru, up) __FROM(name, T, _rd, down)
__FROM_EACH_WAY(float, float)
__FROM_EACH_WAY(int, int)
__FROM_EACH_WAY(uint, unsigned int)
__FROM_EACH_WAY(ll, long long)
__FROM_EACH_WAY(ull, unsigned long long)

// Pairs.
__FUNCTION __TWO __NAME(make_, 2)(__ONE x, __ONE y) { return {x, y}; }
__FUNCTION __TWO __NAME(__halves2, 2)(__ONE x, __ONE y) { return {x, y}; }
__FUNCTION __TWO __TWICE(__ONE both) { return {both, both}; }
__FUNCTION __TWO __NAME(__float2, 2_rn)(float both) { return {both, both}; }
__FUNCTION __TWO __NAME(__floats2, 2_rn)(float x, float y) { return {x, y}; }
__FUNCTION __TWO __NAME(__float22, 2_rn)(float2 pair) { return {pair.x, pair.y}; }
__FUNCTION float2 __NAME(__, 22float2)(__TWO pair) { return make_float2(pair.x, pair.y); }
__FUNCTION __ONE __NAME(__low2, )(__TWO pair) { return pair.x; }
__FUNCTION __ONE __NAME(__high2, )(__TWO pair) { return pair.y; }
__FUNCTION float __low2float(__TWO pair) { return pair.x; }
__FUNCTION float __high2float(__TWO pair) { return pair.y; }
__FUNCTION __TWO __NAME(__low2, 2)(__TWO pair) { return {pair.x, pair.x}; }
__FUNCTION __TWO __NAME(__high2, 2)(__TWO pair) { return {pair.y, pair.y}; }
__FUNCTION __TWO __NAME(__lows2, 2)(__TWO a, __TWO b) { return {a.x, b.x}; }
__FUNCTION __TWO __NAME(__highs2, 2)(__TWO a, __TWO b) { return {a.y, b.y}; }
__FUNCTION __TWO __lowhigh2highlow(__TWO pair) { return {pair.y, pair.x}; }

#if defined(__CUDA__) || defined(__HIP__)
#define __TO(name, T, suffix) \
  __CHEVRONC_DEVICE T __NAME(__, 2##name##suffix)(__ONE value) { return __float2##name##suffix(value); }
#define __TO_EACH_WAY(name, T) __TO(name, T, _rn) __TO(name, T, _rz) __TO(name, T, _ru) __TO(name, T, _rd)
__TO_EACH_WAY(int, int)
__TO_EACH_WAY(uint, unsigned int)
__TO_EACH_WAY(ll, long long)
__TO_EACH_WAY(ull, unsigned long long)

// Shuffles and atomic addition work on the bits.
#define __SHUFFLE(name, Selector, T, Bits)                                                                  \
  __CHEVRONC_DEVICE T name##_sync(__chevronc_mask mask, T value, Selector selector, int width = warpSize) { \
    return __chevronc_bits_as<T>(name##_sync(mask, __chevronc_bits_as<Bits>(value), selector, width));      \
  }                                                                                                         \
  __CHEVRONC_DEVICE T name(T value, Selector selector, int width = warpSize) {                              \
    return name##_sync(__activemask(), value, selector, width);                                             \
  }
#define __ON_BITS(T, Bits)                                                                                       \
  __SHUFFLE(__shfl, int, T, Bits) __SHUFFLE(__shfl_up, unsigned int, T, Bits)                                    \
  __SHUFFLE(__shfl_xor, int, T, Bits) __SHUFFLE(__shfl_down, unsigned int, T, Bits)                              \
  __CHEVRONC_DEVICE T atomicAdd(T *address, T value) {                                                           \
    for (Bits seen = __chevronc_bits_as<Bits>(*address);;) {                                                     \
      const Bits expected = seen;                                                                                \
      seen = atomicCAS((Bits *)address, expected, __chevronc_bits_as<Bits>(__chevronc_bits_as<T>(seen) + value)); \
      if (seen == expected) return __chevronc_bits_as<T>(seen);                                                  \
    }                                                                                                            \
  }
__ON_BITS(__ONE, unsigned short)
__ON_BITS(__TWO, unsigned int)

#undef __TO
#undef __TO_EACH_WAY
#undef __SHUFFLE
#undef __ON_BITS
#endif

#undef __FUNCTION
#undef __BINARY
#undef __ARITHMETIC
#undef __MATH
#undef __COMPARISON
#undef __FROM
#undef __FROM_EACH_WAY
#undef __ONE
#undef __TWO
#undef __RAW
#undef __FORMAT
#undef __NAME
#undef __TWICE
