// What float16.cu tries on one format.

#define EACH_WAY(before, x) \
  TRY(NAME(before, _rn)(x)) TRY(NAME(before, _rz)(x)) TRY(NAME(before, _ru)(x)) TRY(NAME(before, _rd)(x))
#define TO_INTEGER(name)                                                       \
  TRY(NAME(__, 2##name##_rz)(a))                                               \
  TRY_AS(NAME(__, 2##name##_rn)(a), NAME(__, 2##name##_rz)(ONE(rintf(a))))     \
  TRY_AS(NAME(__, 2##name##_ru)(a), NAME(__, 2##name##_rz)(ONE(ceilf(a))))     \
  TRY_AS(NAME(__, 2##name##_rd)(a), NAME(__, 2##name##_rz)(ONE(floorf(a))))
#define BASIC(name) \
  TRY(name(a, b)) TRY(name##_rn(a, b)) TRY(name##_sat(a, b)) \
  TRY(name##2(p, q)) TRY(name##2_rn(p, q)) TRY(name##2_sat(p, q))
#define EXTREME(name)                                                \
  TRY(name(a, b)) TRY(name##2(p, q))                                 \
  TRY_AS(name##_nan(a, b), unless_nan(a, b, name(a, b)))             \
  TRY_AS(name##2_nan(p, q), TWO(unless_nan(a, b, name(a, b)), unless_nan(c, a, name(c, a))))
#define RELATION(name) \
  TRY(__h##name(a, b)) TRY(__h##name##2(p, q)) TRY(__h##name##2_mask(p, q)) TRY(__hb##name##2(p, q))
#define MATH(name, reference) TRY_AS(h##name(a), ONE(double(reference)))

#define FROM_INTEGER(name, x)                                     \
  TRY(NAME(__##name##2, _rn)(x))                                  \
  TRY_AS(NAME(__##name##2, _rz)(x), NAME(__float2, _rz)(to_float(x, FE_TOWARDZERO))) \
  TRY_AS(NAME(__##name##2, _ru)(x), NAME(__float2, _ru)(to_float(x, FE_UPWARD)))     \
  TRY_AS(NAME(__##name##2, _rd)(x), NAME(__float2, _rd)(to_float(x, FE_DOWNWARD)))

struct FORMAT {
  template <Group group> static __host__ __device__ void run(unsigned index, Recorder recorder) {
    const Bits random = mix(mix(index + 1));
    const unsigned short infinity = bits_of(ONE(INFINITY));
    const ONE a = NAME(__ushort_as_, )(index), b = NAME(__ushort_as_, )(partner(index, random, infinity));
    const ONE c = NAME(__ushort_as_, )(partner(bits_of(__hmul_rn(a, b)), mix(random), infinity));
    const TWO p(a, c), q(b, a);

    if constexpr (group == Group::arithmetic) {
      BASIC(__hadd) BASIC(__hsub) BASIC(__hmul) EXTREME(__hmin) EXTREME(__hmax)
      TRY(__hdiv(a, b)) TRY(__h2div(p, q)) TRY(__hneg(a)) TRY(__hneg2(p)) TRY(__habs(a)) TRY(__habs2(p))
      TRY_AS(__hfma(a, b, c), fused(a, b, c))
      TRY_AS(__hfma2(p, q, p), TWO(fused(a, b, a), fused(c, a, c)))
      TRY_AS(__hfma_sat(a, b, c), __hmin(__hmax(fused(a, b, c), ONE(0)), ONE(1)))
      TRY_AS(__hfma_relu(a, b, c), unless_nan(fused(a, b, c), a, __hmax(fused(a, b, c), ONE(0))))
      TRY_AS(__hcmadd(p, q, q), TWO(fused(-c, a, fused(a, b, b)), fused(c, b, fused(a, a, a))))
      ONE x = a;
      TWO pair = p;
      TRY(x++) TRY(--x) TRY(x /= b) TRY(-a - b) TRY(++pair) TRY(pair--) TRY(pair *= q)
    }
    if constexpr (group == Group::comparisons) {
      RELATION(eq) RELATION(ne) RELATION(lt) RELATION(le) RELATION(gt) RELATION(ge)
      RELATION(equ) RELATION(neu) RELATION(ltu) RELATION(leu) RELATION(gtu) RELATION(geu)
      TRY(a == b) TRY(a != b) TRY(a < b) TRY(a <= b) TRY(a > b) TRY(a >= b)
      TRY(p == q) TRY(p != q) TRY(p < q) TRY(p <= q) TRY(p > q) TRY(p >= q)
      TRY(__hisnan(a)) TRY(__hisnan2(p)) TRY(__hisinf(a))
    }
    if constexpr (group == Group::from_float16) {
      TO_INTEGER(short) TO_INTEGER(ushort) TO_INTEGER(int) TO_INTEGER(uint) TO_INTEGER(ll) TO_INTEGER(ull)
      TRY(float(a)) TRY(bool(a)) TRY(char(a)) TRY((signed char)a) TRY((unsigned char)a) TRY(short(a)) TRY(unsigned(a))
      TRY(long(a)) TRY((unsigned long)a) TRY(half(a)) TRY(nv_bfloat16(a))
      TRY(__low2float(p)) TRY(NAME(__, 22float2)(p).y) TRY(__lowhigh2highlow(p))
      TRY(NAME(__lows2, 2)(p, q)) TRY(NAME(__highs2, 2)(p, q)) TRY(NAME(__high2, 2)(p))
    }
    if constexpr (group == Group::to_float16) {
      // At and around each number of the format, and each midpoint.
      const ONE next = NAME(__ushort_as_, )(index + (random >> 20 & 1));
      const double point = (double(float(a)) + float(next)) / 2;
      const bool is_finite = index % 0x8000 + 1 < infinity;
      const float single = as<float>(unsigned(is_finite ? bits_of(float(point)) + wobble(random) : random));
      const double wide = as<double>(is_finite ? as<Bits>(point) + wobble(random) : random);
      const long long whole = (Bits(short(index)) << (random >> 8) % 49) + wobble(random);
      const int word = (unsigned(short(index)) << (random >> 8) % 17) + wobble(random);
      EACH_WAY(__float2, single) TRY(ONE(wide)) TRY(ONE(as<float>(unsigned(random)))) TRY(ONE(as<double>(random)))
      TRY(NAME(__floats2, 2_rn)(single, float(b)))
      FROM_INTEGER(short, short(index)) FROM_INTEGER(ushort, (unsigned short)index)
      FROM_INTEGER(int, word) FROM_INTEGER(uint, unsigned(word)) FROM_INTEGER(ll, whole) FROM_INTEGER(ull, Bits(whole))
    }
    if constexpr (group == Group::mathematics) {
      [[maybe_unused]] const double x = float(a);
      MATH(floor, floor(x)) MATH(ceil, ceil(x)) MATH(trunc, trunc(x)) MATH(rint, rint(x))
      MATH(sqrt, sqrt(x)) MATH(rsqrt, 1 / sqrt(x)) MATH(rcp, 1 / x)
      MATH(exp, exp(x)) MATH(exp2, exp2(x)) MATH(exp10, exp10(x))
      MATH(log, log(x)) MATH(log2, log2(x)) MATH(log10, log10(x))
      MATH(sin, sin(x)) MATH(cos, cos(x)) MATH(tanh, tanh(x))
    }
  }
};

#undef NAME
#undef FORMAT
#undef ONE
#undef TWO
