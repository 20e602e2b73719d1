// Parentheses initialise an aggregate too. They allow narrowing, and extend no temporary's life.
// FLAGS: -std=c++20
#include "../test.h"

struct Point { int x, y = 7, z; };
struct Holder { const Trace &trace; };

template <class T, class... A> T make(A... arguments) { return T(arguments...); }

int main() {
  Point point(1.5, 2), made = make<Point>(3), *allocated = new Point(4, 5, 6);
  int items[](1, 2, 3);
  printf("%d %d %d %d %d %zu\n", point.x, point.z, made.x, made.y, allocated->z, sizeof items);
  SHOW(__is_constructible(Point, int, int));
  SHOW(__is_constructible(Point, int, int, int, int));
  Holder holder(Trace(1));
  printf("after ");
}
