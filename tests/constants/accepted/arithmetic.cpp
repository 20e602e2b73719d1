// Operators, conversions and built-in functions.

static_assert(7 / -2 == -3 && -7 % 2 == -1 && -7 >> 1 == -4);
static_assert(0u - 1 == 4294967295 && 65536u * 65536u == 0 && -1u == ~0u);
static_assert(1 << 31 == -2147483647 - 1 && 1ul << 63 >> 63 == 1);
static_assert((-1 < 0u) == false && -1 < 0l && (0xf0 & 0x3c | 1) == 0x31 && (5 ^ 3) == 6);
static_assert((char)200 == -56 && (unsigned short)-1 == 65535 && (bool)256 && !0 == 1);
static_assert((false && 1 / 0) == false && (true || 1 / 0) && (true ? 1 : 1 / 0) == 1);

constexpr unsigned __int128 all_ones = ~(unsigned __int128)0;
static_assert(all_ones > 0 && all_ones >> 127 == 1 && all_ones / 2 > 1 && all_ones % 10 == 5);
static_assert(all_ones + 1 == 0 && (double)all_ones == 0x1p128 && (__int128)all_ones == -1);
static_assert((unsigned _BitInt(5))33 == 1 && (_BitInt(5))17 == -15);

static_assert(0.1 + 0.2 != 0.3 && 0.1f + 0.2f == 0.3f && 0.1f != 0.1 && (float)0.1 == 0.1f);
static_assert(0x1.8p1 == 3 && 1e-320 > 0 && 1.e2 == 100 && .5f == 0.5 && -0.0 == 0.0);
static_assert(1.0L + 0x1p-63L > 1 && 1.0L + 0x1p-64L == 1 && 0.1L != 0.1 && 1.0L / 3 * 3 == 1);
static_assert((int)-2.9 == -2 && (unsigned)-0.5 == 0 && (unsigned long)1e19 == 10000000000000000000u);
static_assert((float)16777217 == 16777216 && (double)~0ul == 0x1p64 && (bool)0.1 && !(bool)-0.0);
static_assert((_Float16)2049 == 2048 && (__bf16)257.0f == 256 && (float)(_Float16)0.1 != 0.1f);

constexpr double not_a_number = __builtin_nan("");
static_assert(not_a_number != not_a_number && !(not_a_number < 1) && !(not_a_number >= 1) && (bool)not_a_number);
static_assert(__builtin_inff() > 3e38f && __builtin_huge_val() == __builtin_infl() && __builtin_fabs(-2.0) == 2);
static_assert(__builtin_popcountll(~0ull) == 64 && __builtin_clz(1) == 31 && __builtin_ctzl(1ul << 40) == 40);
static_assert(__builtin_bswap16(0x1234) == 0x3412 && __builtin_bitreverse32(1) == 0x80000000);
static_assert(__builtin_strlen("four") == 4 && __builtin_strcmp("a", "b") < 0 && __builtin_expect(3, 0) == 3);

enum class Level : unsigned char { Low = 1, High = 255 };
static_assert(Level::High > Level::Low && (int)Level::High == 255 && Level(1) == Level::Low);

const int readable = 6;
extern const int defined_later;
const int defined_later = readable * 7;
static_assert(defined_later == 42);

template <int N> constexpr int factorial = N * factorial<N - 1>;
template <> constexpr int factorial<0> = 1;
static_assert(factorial<10> == 3628800);
