// The right side of a built-in assignment is evaluated, and read, before the left.
// JUDGE: clang
#include "../test.h"

struct Point { int x, y; };

int main() {
  int number = 1;
  Point point{1, 2}, other{3, 4};
  CASE("=") say("left", number) = say("right", 2);
  CASE("+=") say("left", number) += say("right", 2);
  CASE("trivial class") say("left", point) = say("right", other);
  int items[3] = {}, index = 0;
  items[index] = ++index;
  SHOW(items[1]);
}
