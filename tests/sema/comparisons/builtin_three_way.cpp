// <=> of integers, enumerations and pointers is a strong ordering, and of floats a partial one.
// FLAGS: -std=c++20
#include <compare>

#include "../test.h"

enum class Level { low, high };

template <class Ordering> void show(Ordering order) {
  printf("%s: %d %d %d\n", same<Ordering, std::strong_ordering> ? "strong" : "partial", order < 0, order == 0,
         order > 0);
}

static_assert((1 <=> 2) < 0 && 1 << 1 <=> 2 == 0);

int main() {
  int items[2];
  show(-1 <=> 1L);
  show(~0U <=> 1U);
  show(Level::high <=> Level::high);
  show(items + 1 <=> items + 0);
  show(1 <=> 1.5);
  show(-0.0 <=> 0.0);
  show(1.0 <=> __builtin_nan(""));
}
