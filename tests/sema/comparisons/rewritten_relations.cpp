// A relation is rewritten as a comparison of <=> with zero, which is mirrored if the operands are swapped.
// FLAGS: -std=c++20
#include "../test.h"

struct Number {
  int value;
  int operator<=>(int other) const { return value - other; }
};
template <class T> concept HasEquality = requires(T value) { value == 1; };

int main() {
  Number two{2};
  printf("%d %d %d %d\n", two < 3, two <= 2, two > 3, two >= 3);
  printf("%d %d %d %d\n", 3 < two, 2 <= two, 3 > two, 3 >= two);
  printf("%d\n", HasEquality<Number>);
}
