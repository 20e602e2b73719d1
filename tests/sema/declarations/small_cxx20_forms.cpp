// Small additions of C++20: an initialiser in a range-based `for`, a bit-field's default, and others.
// FLAGS: -std=c++20
#include "../test.h"

namespace outer::inline inner { int value = 1; }

struct Bits { int low : 4 = 3, high : 4 {5}; };
struct Point { int x, y; };

#define CALL(function, ...) function(0 __VA_OPT__(, ) __VA_ARGS__)
int sum(int first, int second = 10) { return first + second; }

int main() {
  for (int items[] = {1, 2}, index = 0; int item : items) printf("%d:%d ", index++, item);
  static auto [x, y] = Point{6, 7};
  int bounded[2] = {8, 9}, (&unbounded)[] = bounded;
  int *counted = new int[]{1, 2, 3};
  if (outer::value) [[likely]] printf("%d %d %d\n", Bits().low, Bits().high, x + y);
  printf("%d %d %d %d\n", CALL(sum), CALL(sum, 2), unbounded[1], counted[2]);
}
