// The functions of <bit> work at run time and in constant expressions.
// FLAGS: -std=c++20
#include <bit>
#include <cstdio>

struct Halves { unsigned short low, high; };

static_assert(std::bit_cast<unsigned>(1.0f) == 0x3f800000);
static_assert(std::bit_cast<Halves>(0x12345678).high == 0x1234);
static_assert(std::popcount(255U) == 8 && std::endian::native == std::endian::little);

int main(int count, char **) {
  unsigned value = 40 * count;
  printf("%d %d %d\n", std::popcount(value), std::countl_zero(value), std::countr_zero(value));
  printf("%u %u %d\n", std::bit_ceil(value), std::bit_floor(value), std::has_single_bit(value));
  printf("%x %g\n", std::rotr(value, 4), std::bit_cast<float>(value << 25));
}
