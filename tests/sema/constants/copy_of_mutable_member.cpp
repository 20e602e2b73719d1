// A copy of a `constexpr` object with a `mutable` member is made at run time.
// JUDGE: clang
#include "../test.h"
struct Counter { mutable int count; };
struct Outer { Counter counters[1]; };
constexpr Counter counter{1};
constexpr Outer outer{{{1}}};
int main() {
  counter.count = outer.counters[0].count = 5;
  static Counter copy = counter;
  static Outer outer_copy = outer;
  printf("%d %d\n", copy.count, outer_copy.counters[0].count);
}
