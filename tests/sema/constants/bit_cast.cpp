// `__builtin_bit_cast` is constant for numbers, arrays and structs.
// FLAGS: -std=c++20
#include "../test.h"

struct Low { unsigned char bytes[2]; };
struct Halves : Low { short high; };
struct Fields { unsigned low : 4; int middle : 12; unsigned high : 16; };

int main() {
  constexpr Halves halves = __builtin_bit_cast(Halves, -1.5f);
  constexpr Fields fields = __builtin_bit_cast(Fields, 0x1234fff5);
  constexpr unsigned joined = __builtin_bit_cast(unsigned, Halves{{{1, 2}}, -3});
  constexpr double real = __builtin_bit_cast(double, 0x4009'0000'0000'0000);
  printf("%d %d %d %d %x %x %g\n", halves.bytes[1], halves.high, fields.low, fields.middle, fields.high, joined, real);
}
