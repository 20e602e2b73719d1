// Reading a constexpr local of any type needs no capture, and a generic lambda sees its true address.
// JUDGE: clang
#include "../test.h"

struct Point { int x, y; };

int main() {
  constexpr Point point{1, 2};
  constexpr int items[] = {3, 4};
  const int number = 5;
  SHOW([](int n) { static_assert(point.y == 2); return point.x + items[n]; }(1));
  auto reads = [&] { return point.x + number; };
  SHOW(sizeof reads);
  SHOW([&](auto) { return &number; }(0) == &number);
  SHOW([&] { return [&] { char text[number]; return &point + sizeof text - 5; }(); }() == &point);
  SHOW([=] { return &point; }() != &point);
}
