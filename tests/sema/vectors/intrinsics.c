// The MMX, SSE and SSE2 intrinsics give the bits that the instructions give. Each line is a digest of one
// intrinsic's results for many operands: random bits, and the numbers at the edges of each type.
#include <math.h>
#include <stdio.h>
#include <x86intrin.h>

enum { ROUNDS = 400 };

typedef union {
  __m128 ps;
  __m128d pd;
  __m128i si;
  __m64 pi;
  float floats[4];
  double doubles[2];
  long long longs[2];
  int ints[4];
  short shorts[8];
  char bytes[16];
} Register;

static Register operands[ROUNDS][2], a, b;
static unsigned long long digest;

static unsigned long long next(void) {
  static unsigned long long state = 1;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

static void fill(Register *to, int kind) {
  static const double edges[] = {0, -0.0, 0.5, -1.5, 2.5, 3, 8388607.5, 2147483647.5, -2147483648.5, 3e9, -1e19, INFINITY, NAN};
  static const short limits[] = {0, 1, -1, 127, 128, 255, 256, 32767, -32768};
  for (int lane = 0; lane < 8; ++lane) {
    if (kind == 0) to->shorts[lane] = (short)next();
    if (kind == 1) to->shorts[lane] = limits[next() % 9];
    if (kind == 2) to->floats[lane % 4] = (float)edges[next() % 13];
    if (kind == 3) to->doubles[lane % 2] = edges[next() % 13];
    if (kind == 4) to->longs[lane % 2] = next() % 70;
  }
}

static void absorb(const void *result, size_t size) {
  for (size_t index = 0; index < size; ++index) digest = (digest ^ ((const unsigned char *)result)[index]) * 1099511628211u;
}

// Which of two NaNs comes out depends on the order that the compiler gives the operands.
static __m128 without_nan_ps(__m128 x) { return _mm_andnot_ps(_mm_cmpunord_ps(x, x), x); }
static __m128d without_nan_pd(__m128d x) { return _mm_andnot_pd(_mm_cmpunord_pd(x, x), x); }

#define CHECK(...)                                     \
  digest = 0;                                          \
  for (int round = 0; round < ROUNDS; ++round) {       \
    a = operands[round][0], b = operands[round][1];    \
    __auto_type result = (__VA_ARGS__);                \
    absorb(&result, sizeof result);                    \
  }                                                    \
  printf("%016llx %s\n", digest, #__VA_ARGS__);

#define SAME(name, view) CHECK(_mm_##name(a.view, b.view))
#define BOTH(name, type) SAME(name##_p##type, pi) SAME(name##_ep##type, si)
#define SHIFT(name, type) BOTH(name, type) CHECK(_mm_##name##i_ep##type(a.si, b.ints[0] & 63))
#define FLOATS(name) SAME(name##_ps, ps) SAME(name##_ss, ps) SAME(name##_pd, pd) SAME(name##_sd, pd)
#define ARITHMETIC(name)                                                                          \
  CHECK(without_nan_ps(_mm_##name##_ps(a.ps, b.ps))) \
  CHECK(without_nan_ps(_mm_##name##_ss(a.ps, b.ps)))   \
  CHECK(without_nan_pd(_mm_##name##_pd(a.pd, b.pd))) \
  CHECK(without_nan_pd(_mm_##name##_sd(a.pd, b.pd)))
#define BITWISE(name) SAME(name##_si64, pi) SAME(name##_si128, si) SAME(name##_ps, ps) SAME(name##_pd, pd)
#define WIDTHS(name) BOTH(name, i8) BOTH(name, i16) BOTH(name, i32)
#define SATURATING(name) BOTH(name, i8) BOTH(name, u8) BOTH(name, i16) BOTH(name, u16)
#define UNARY(name, view) CHECK(_mm_##name(a.view))
#define STORE(name, to, view) CHECK(_mm_##name(to, b.view), a.si)

static void integers(void) {
  WIDTHS(add) WIDTHS(sub) WIDTHS(cmpeq) WIDTHS(cmpgt) WIDTHS(unpacklo) WIDTHS(unpackhi) SATURATING(adds)
  SATURATING(subs)
  BOTH(packs, i16) BOTH(packs, i32) SAME(packs_pu16, pi) SAME(packus_epi16, si)
  BOTH(mullo, i16) BOTH(mulhi, i16) BOTH(mulhi, u16) BOTH(madd, i16) SAME(mul_epu32, si) SAME(mul_su32, pi)
  BOTH(max, i16) BOTH(min, i16) BOTH(max, u8) BOTH(min, u8) BOTH(avg, u8) BOTH(avg, u16) BOTH(sad, u8)
  SHIFT(sll, i16) SHIFT(sll, i32) SHIFT(srl, i16) SHIFT(srl, i32) SHIFT(sra, i16) SHIFT(sra, i32)
  SAME(sll_epi64, si) SAME(srl_epi64, si) SAME(sll_si64, pi) SAME(srl_si64, pi)
  SAME(add_epi64, si) SAME(sub_epi64, si) SAME(add_si64, pi) SAME(sub_si64, pi)
  SAME(cmplt_epi8, si) SAME(cmplt_epi16, si) SAME(cmplt_epi32, si) SAME(unpacklo_epi64, si) SAME(unpackhi_epi64, si)
  BITWISE(and) BITWISE(andnot) BITWISE(or) BITWISE(xor)
  UNARY(movemask_epi8, si) UNARY(movemask_pi8, pi) UNARY(movemask_ps, ps) UNARY(movemask_pd, pd)
}

static void floats(void) {
  ARITHMETIC(add) ARITHMETIC(sub) ARITHMETIC(mul) ARITHMETIC(div) FLOATS(min) FLOATS(max)
  FLOATS(cmpeq) FLOATS(cmpneq) FLOATS(cmplt) FLOATS(cmple) FLOATS(cmpgt) FLOATS(cmpge) FLOATS(cmpord) FLOATS(cmpunord)
  FLOATS(cmpnlt) FLOATS(cmpnle) FLOATS(cmpngt) FLOATS(cmpnge) SAME(comigt_ss, ps) SAME(ucomige_sd, pd)
  CHECK(without_nan_ps(_mm_sqrt_ps(a.ps))) CHECK(without_nan_ps(_mm_sqrt_ss(a.ps)))
  CHECK(without_nan_pd(_mm_sqrt_sd(a.pd, b.pd)))
  CHECK(fabsf(_mm_cvtss_f32(_mm_rsqrt_ss(_mm_rcp_ps(_mm_set1_ps(9)))) - 3) < 0.01f)
}

static void conversions(void) {
  UNARY(cvtss_si32, ps) UNARY(cvttss_si32, ps) UNARY(cvtss_si64, ps) UNARY(cvttss_si64, ps)
  UNARY(cvtsd_si32, pd) UNARY(cvttsd_si32, pd) UNARY(cvtsd_si64, pd) UNARY(cvttsd_si64, pd)
  UNARY(cvtps_epi32, ps) UNARY(cvttps_epi32, ps) UNARY(cvtpd_epi32, pd) UNARY(cvttpd_epi32, pd)
  UNARY(cvtps_pi32, ps) UNARY(cvttps_pi32, ps) UNARY(cvtpd_pi32, pd) UNARY(cvtps_pi16, ps) UNARY(cvtpi16_ps, pi)
  UNARY(cvtepi32_ps, si) UNARY(cvtepi32_pd, si) UNARY(cvtpd_ps, pd) UNARY(cvtps_pd, ps) UNARY(cvtsi128_si32, si)
  CHECK(_mm_cvtsi32_ss(a.ps, b.ints[0])) CHECK(_mm_cvtsi64_sd(a.pd, b.longs[0])) CHECK(_mm_cvtpi32_ps(a.ps, b.pi))
  CHECK(_mm_cvtsd_ss(a.ps, b.pd)) CHECK(_mm_cvtss_sd(a.pd, b.ps)) UNARY(move_epi64, si) UNARY(cvtsi32_si128, ints[0])
}

static void moves(void) {
  SAME(unpacklo_ps, ps) SAME(unpackhi_ps, ps) SAME(unpacklo_pd, pd) SAME(unpackhi_pd, pd)
  SAME(movelh_ps, ps) SAME(movehl_ps, ps) SAME(move_ss, ps) SAME(move_sd, pd)
  CHECK(_mm_shuffle_ps(a.ps, b.ps, _MM_SHUFFLE(0, 3, 1, 2))) CHECK(_mm_shuffle_pd(a.pd, b.pd, 1))
  CHECK(_mm_shuffle_epi32(a.si, 0x4d)) CHECK(_mm_shufflelo_epi16(a.si, 0x4d)) CHECK(_mm_shufflehi_epi16(a.si, 0x4d))
  CHECK(_mm_shuffle_pi16(a.pi, 0x4d)) CHECK(_mm_slli_si128(a.si, 3)) CHECK(_mm_srli_si128(a.si, 5))
  CHECK(_mm_srli_si128(a.si, 20))
  CHECK(_mm_extract_epi16(a.si, 5)) CHECK(_mm_insert_epi16(a.si, b.ints[0], 6))
  CHECK(_mm_insert_pi16(a.pi, b.ints[0], 2))
  UNARY(set1_ps, floats[1]) UNARY(set1_pd, doubles[1]) UNARY(set1_epi8, bytes[1]) UNARY(set1_epi16, shorts[1])
  UNARY(set1_pi32, ints[1])
  CHECK(_mm_set_epi16(1, 2, 3, 4, 5, 6, 7, a.shorts[0])) CHECK(_mm_set_pi8(1, 2, 3, 4, 5, 6, 7, 8))
  CHECK(_mm_set_ps(1, 2, 3, 4))
  UNARY(loadr_ps, floats) UNARY(loadr_pd, doubles) UNARY(load_ss, floats) UNARY(load1_pd, doubles)
  UNARY(loadu_si64, bytes + 3)
  CHECK(_mm_loadu_si128((const __m128i *)(operands[round][0].bytes + 1)))
  CHECK(_mm_loadu_ps(operands[round][0].floats + 1))
  CHECK(_mm_loadl_pi(a.ps, &b.pi)) CHECK(_mm_loadh_pi(a.ps, &b.pi)) CHECK(_mm_loadh_pd(a.pd, b.doubles))
  STORE(storer_ps, a.floats, ps) STORE(storer_pd, a.doubles, pd) STORE(store1_ps, a.floats, ps)
  STORE(storeh_pd, a.doubles, pd)
  STORE(storeh_pi, &a.pi, ps) STORE(storel_epi64, &a.si, si) STORE(storeu_si32, a.bytes + 1, si)
  CHECK(_mm_maskmoveu_si128(b.si, a.si, a.bytes), _mm_sfence(), a.si)
  CHECK(({ __m128 c = _mm_set1_ps(1), d = _mm_setr_ps(2, 3, 4, 5); _MM_TRANSPOSE4_PS(a.ps, b.ps, c, d); _mm_xor_ps(b.ps, d); }))
}

int main(void) {
  for (int round = 0; round < ROUNDS; ++round) {
    fill(&operands[round][0], round % 4);
    fill(&operands[round][1], round % 3 ? round % 4 : 4);
  }
  integers();
  floats();
  conversions();
  moves();
  _mm_prefetch(a.bytes, _MM_HINT_T0);
  void *aligned = _mm_malloc(100, 64);
  printf("%d\n", (int)((size_t)aligned % 64));
  _mm_free(aligned);
}
